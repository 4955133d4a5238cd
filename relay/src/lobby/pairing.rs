//! Sending two players to a public room: from a table, a challenge, the queue or a tournament.

use rand::RngExt;
use visavis_protocol::{Activity, FromLobby, Secret, TableNumber, Ticket};
use visavis_session::LinkId;
use visavis_table::{Seat, Setup, Timestamp};

use super::Lobby;
use crate::{
    mail::{ForRooms, RoomListing, SeatHolder},
    people::Who,
};

/// One of a game's players.
pub(super) struct Party {
    pub(super) link: LinkId,
    pub(super) holder: SeatHolder,
    /// Whether they take their seat on this link. A visitor gets a ticket for another.
    pub(super) waits_on_link: bool,
}

impl Party {
    pub(super) fn visitor(link: LinkId, who: &Who) -> Self {
        Self { link, holder: who.into(), waits_on_link: false }
    }
}

/// Where a game is listed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Venue {
    /// Under the number of a table or a seek.
    Table(TableNumber),
    NewTable,
    Tournament,
}

impl Lobby {
    /// With two visitors, by seat. Gives the room.
    pub(super) fn start_between(
        &mut self,
        links: [LinkId; 2],
        setup: Setup,
        venue: Venue,
        now: Timestamp,
    ) -> Option<Secret> {
        let [zero, one] = links.map(|link| Some(Party::visitor(link, &self.visitors.get(&link)?.who)));
        Some(self.start_game([zero?, one?], setup, venue, now))
    }

    /// The game is listed at once, so that its table is taken before the room has answered.
    pub(super) fn start_game(&mut self, parties: [Party; 2], setup: Setup, venue: Venue, now: Timestamp) -> Secret {
        for party in &parties {
            self.drop_wishes(party.link);
            // Nobody sits at a table for days.
            if setup.is_slow() || self.table_of(party.link).map(Venue::Table) != Some(venue) {
                self.stand(party.link, now);
            }
        }
        let watch = self.rng.random();
        let holders = parties.each_ref().map(|party| party.holder.clone());
        let seekers = parties.each_ref().map(|party| party.waits_on_link.then_some(party.link));
        let is_board = venue == Venue::Tournament;
        self.out.rooms(ForRooms::OpenPublic { watch, setup, holders: holders.clone(), seekers, is_board });
        let number = if let Venue::Table(number) = venue { number } else { self.next_number() };
        self.tables.add(number, setup).clear_readiness();
        let listing = RoomListing { setup, players: holders, spectators: 0, is_running: false, is_over: false };
        self.tables.set_game(number, watch, Some(listing));
        self.table_changed(number, now);
        for (party, seat) in parties.into_iter().zip(Seat::BOTH) {
            if let Some(visitor) = self.visitors.get_mut(&party.link) {
                let ticket = Ticket { room: watch, seat, setup };
                // They will say so themselves, but a challenge must not get in first.
                visitor.doing = Activity::Playing;
                visitor.ticket = Some(ticket);
                self.lapse_challenge(party.link);
                self.send(party.link, FromLobby::Ticket(ticket));
            }
        }
        watch
    }

    /// Numbers are typed, so they start again whenever they can.
    pub(super) fn next_number(&mut self) -> TableNumber {
        if self.tables.count() == 0 && self.queue.seekers().next().is_none() {
            self.tables.restart_numbers();
        }
        self.tables.next_number()
    }
}
