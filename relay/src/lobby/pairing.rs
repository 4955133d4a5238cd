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
    /// None for the player of a slow game who is not here, or is busy.
    pub(super) link: Option<LinkId>,
    pub(super) holder: SeatHolder,
    /// Whether they take their seat on this link. A visitor gets a ticket for another.
    pub(super) waits_on_link: bool,
}

impl Party {
    pub(super) fn visitor(link: LinkId, who: &Who) -> Self {
        Self { link: Some(link), holder: who.into(), waits_on_link: false }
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
        let [zero, one] = links.map(|link| Some(Party::visitor(link, &self.visitors.get(link)?.who)));
        Some(self.start_game([zero?, one?], setup, venue, now))
    }

    /// For a slow game. Its player is led to the board only if they are here and have nothing else to do.
    pub(super) fn party_of(&self, holder: SeatHolder) -> Party {
        let is_free = |link: &LinkId| matches!(self.activity_of(*link), Some(Activity::Free | Activity::Watching));
        Party {
            link: self.visitors.links_of_player(&holder.player).into_iter().find(is_free),
            holder,
            waits_on_link: false,
        }
    }

    /// The game is listed at once, so that its table is taken before the room has answered.
    pub(super) fn start_game(&mut self, parties: [Party; 2], setup: Setup, venue: Venue, now: Timestamp) -> Secret {
        for link in parties.iter().filter_map(|party| party.link) {
            self.drop_wishes(link);
            // Nobody sits at a table for days.
            if setup.is_slow() || self.table_of(link).map(Venue::Table) != Some(venue) {
                self.stand(link, now);
            }
        }
        let watch = self.rng.random();
        let holders = parties.each_ref().map(|party| party.holder.clone());
        let seekers = parties.each_ref().map(|party| if party.waits_on_link { party.link } else { None });
        let is_board = venue == Venue::Tournament;
        self.out.rooms(ForRooms::OpenPublic { watch, setup, holders: holders.clone(), seekers, is_board });
        let number = if let Venue::Table(number) = venue { number } else { self.next_number() };
        self.tables.add(number, setup).clear_readiness();
        let listing = RoomListing { setup, players: holders, spectators: 0, is_running: false, is_over: false };
        self.tables.set_game(number, watch, Some(listing));
        self.table_changed(number, now);
        for (party, seat) in parties.into_iter().zip(Seat::BOTH) {
            if let Some(link) = party.link
                && let Some(visitor) = self.visitors.get_mut(link)
            {
                let ticket = Ticket { room: watch, seat, setup };
                // They will say so themselves, but a challenge must not get in first.
                visitor.doing = Activity::Playing;
                visitor.ticket = Some(ticket);
                self.lapse_challenge(link);
                self.send(link, FromLobby::Ticket(ticket));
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
