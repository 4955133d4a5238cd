//! Sending two players to a public room: from a table, after a challenge, or from the queue.

use rand::RngExt;
use visavis_protocol::{Activity, Denial, FromLobby, Secret, TableNumber, Ticket};
use visavis_session::LinkId;
use visavis_table::{Seat, Setup, Starter, Timestamp};

use super::{Lobby, queue::Seeker};
use crate::mail::{ForGateway, ForRooms, Holder, Listing, Peer, Place};

impl Lobby {
    /// Two visitors, by seat, get tickets. Without a table of their own, the game is listed as a new one.
    pub(super) fn start_game(&mut self, links: [LinkId; 2], setup: Setup, table: Option<TableNumber>, now: Timestamp) {
        let [Some(zero), Some(one)] = links.map(|link| self.visitors.get(&link)) else {
            return;
        };
        let holders = [zero, one].map(|visitor| Holder::from(&visitor.who));
        let room = self.open_room(setup, holders, None, table, now);
        for (link, seat) in links.into_iter().zip(Seat::BOTH) {
            let ticket = Ticket::Play { room, seat, setup };
            // They will say so themselves, but a challenge must not get in first.
            if let Some(visitor) = self.visitors.get_mut(&link) {
                visitor.doing = Activity::Playing;
                visitor.ticket = Some(ticket);
            }
            self.lapse_challenge(link);
            self.send(link, FromLobby::Ticket(ticket));
        }
        self.lists.clear();
    }

    pub(super) fn seek(&mut self, Peer { link, who, .. }: Peer, setup: Setup, now: Timestamp) {
        // Strangers cannot both have their way about who starts.
        let setup = Setup { starter: Starter::Random, ..setup };
        if !self.queue.has_room_for(&setup) {
            return self.out.gateway(ForGateway::Refuse(link, Denial::QueueFull.into()));
        }
        self.out.gateway(ForGateway::Admit(link, Place::Queue));
        let points = match self.directory.rating(&who, setup.variant.kind(), now) {
            Some(rating) if setup.rated => rating.points,
            _ => 0,
        };
        if let Some(pair) = self.queue.join(Seeker::new(link, who, setup, points, now), &self.directory.blocks) {
            self.seat_seekers(&pair, now);
        }
    }

    pub(super) fn pair_those_who_have_waited(&mut self, now: Timestamp) {
        for pair in self.queue.widen(&self.directory.blocks, now) {
            self.seat_seekers(&pair, now);
        }
    }

    fn seat_seekers(&mut self, pair: &[Seeker; 2], now: Timestamp) {
        let holders = pair.each_ref().map(|seeker| Holder::from(&seeker.who));
        let links = pair.each_ref().map(|seeker| seeker.link);
        self.open_room(pair[0].setup, holders, Some(links), None, now);
    }

    /// The game is listed at once, so that its table is taken before the room has answered.
    fn open_room(
        &mut self,
        setup: Setup,
        holders: [Holder; 2],
        seekers: Option<[LinkId; 2]>,
        table: Option<TableNumber>,
        now: Timestamp,
    ) -> Secret {
        let watch = self.rng.random();
        self.out.rooms(ForRooms::OpenPublic { watch, setup, holders: holders.clone(), seekers });
        let number = table.unwrap_or_else(|| self.tables.add(setup));
        self.tables.set_game(
            number,
            watch,
            Some(Listing { setup, players: holders, spectators: 0, is_running: false }),
        );
        self.table_changed(number, now);
        watch
    }
}
