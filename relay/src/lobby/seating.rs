//! At the tables: sitting down, getting ready, and standing up.

use visavis_protocol::{FromLobby, LobbyRefusal, Secret, Sitter, TableCard, TableNumber};
use visavis_session::LinkId;
use visavis_table::{Seat, Setup, Timestamp};

use super::{Lobby, pairing::Venue, tables::Occupant};
use crate::{
    mail::{RoomListing, SeatHolder},
    people::Who,
};

/// For each table, of those whom its owner has sent away.
const REMEMBERED: usize = 10;

impl Lobby {
    /// Lists what is being played in a public room, or that nothing is any more.
    pub(super) fn show_game(&mut self, room: Secret, game: Option<RoomListing>, now: Timestamp) {
        let number = match (self.tables.of_room(room), &game) {
            (Some(number), _) => number,
            (None, Some(game)) => self.add_table(game.setup),
            (None, None) => return,
        };
        self.tables.set_game(number, room, game);
        self.table_changed(number, now);
    }

    pub(super) fn open_table(
        &mut self,
        link: LinkId,
        who: &Who,
        setup: Setup,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        self.check_may_play(link, setup)?;
        self.check_not_playing(link)?;
        if self.tables.is_full() {
            return Err(LobbyRefusal::TooManyTables);
        }
        self.stand(link, now);
        let number = self.add_table(setup);
        self.sit(link, who, number, now)
    }

    fn add_table(&mut self, setup: Setup) -> TableNumber {
        let number = self.next_number();
        self.tables.add(number, setup);
        number
    }

    pub(super) fn clear_other_seat(&mut self, link: LinkId, now: Timestamp) -> Result<(), LobbyRefusal> {
        let other = self.guest_at_table_of(link).ok_or(LobbyRefusal::NotOwner)?;
        if let Some(table) = self.table_of(link).and_then(|number| self.tables.get_mut(number))
            && let Some(visitor) = self.visitors.get(other)
        {
            table.cleared.truncate(REMEMBERED - 1);
            table.cleared.insert(0, visitor.who.clone());
        }
        self.send_from_table(other, now);
        Ok(())
    }

    /// One has blocked the other, so whoever is not the owner leaves any table that they share.
    pub(super) fn separate(&mut self, links: [LinkId; 2], now: Timestamp) {
        for (owner, other) in [(links[0], links[1]), (links[1], links[0])] {
            if self.guest_at_table_of(owner) == Some(other) {
                self.send_from_table(other, now);
            }
        }
    }

    fn send_from_table(&mut self, link: LinkId, now: Timestamp) {
        self.send(link, FromLobby::SeatCleared);
        self.stand(link, now);
    }

    /// Who has the other seat, if this visitor owns a table at which nothing is being played.
    fn guest_at_table_of(&self, link: LinkId) -> Option<LinkId> {
        let table = self.tables.get(self.table_of(link)?).filter(|table| !table.is_playing())?;
        table.occupants[table.owner.index()].filter(|owner| owner.link == link)?;
        Some(table.occupants[table.owner.other().index()]?.link)
    }

    pub(super) fn sit(
        &mut self,
        link: LinkId,
        who: &Who,
        number: TableNumber,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        let table = self.tables.get(number).ok_or(LobbyRefusal::NoSuchTable)?;
        if self.table_of(link) == Some(number) {
            return Ok(());
        }
        let seat = table.free_seat().ok_or(LobbyRefusal::TableFull)?;
        let mut others = table.occupants.iter().flatten().filter_map(|occupant| self.visitors.get(occupant.link));
        if let Some(other) = others.find(|other| self.directory.blocks.are_apart(who, &other.who)) {
            return Err(LobbyRefusal::Blocked(other.who.name.clone()));
        }
        if table.cleared.iter().any(|cleared| cleared.key == who.key || cleared.is(who)) {
            return Err(LobbyRefusal::Cleared);
        }
        self.check_may_play(link, table.first_setup)?;
        self.check_not_playing(link)?;
        self.drop_wishes(link);
        self.stand(link, now);
        if let Some(visitor) = self.visitors.get_mut(link)
            && let Some(table) = self.tables.get_mut(number)
        {
            visitor.table = Some(number);
            table.occupants[seat.index()] = Some(Occupant { link, is_ready: false });
        }
        self.table_changed(number, now);
        Ok(())
    }

    pub(super) fn stand(&mut self, link: LinkId, now: Timestamp) {
        let Some(number) = self.visitors.get_mut(link).and_then(|visitor| visitor.table.take()) else {
            return;
        };
        if let Some(table) = self.tables.get_mut(number) {
            table.occupants = table.occupants.map(|seat| seat.filter(|occupant| occupant.link != link));
            if table.occupants[table.owner.index()].is_none() {
                table.owner = table.owner.other();
                table.cleared.clear();
            }
            // Whoever stays was ready for this opponent, and not for the next.
            table.clear_readiness();
        }
        self.send(link, FromLobby::Seat(None));
        self.table_changed(number, now);
    }

    pub(super) fn get_ready(&mut self, link: LinkId, is_ready: bool, now: Timestamp) -> Result<(), LobbyRefusal> {
        self.check_not_playing(link)?;
        let number = self.table_of(link).ok_or(LobbyRefusal::NotSeated)?;
        let table = self.tables.get_mut(number).filter(|table| table.game.is_none()).ok_or(LobbyRefusal::Occupied)?;
        for occupant in table.occupants.iter_mut().flatten() {
            if occupant.link == link {
                occupant.is_ready = is_ready;
            }
        }
        match table.occupants {
            [Some(zero), Some(one)] if zero.is_ready && one.is_ready => {
                let setup = table.first_setup;
                self.start_between([zero.link, one.link], setup, Venue::Table(number), now);
            }
            _ => self.table_changed(number, now),
        }
        Ok(())
    }

    /// Those who sit there hear of it at once, and everybody else with their next batch.
    pub(super) fn table_changed(&mut self, number: TableNumber, now: Timestamp) {
        self.lists.clear();
        let Some((table, card)) = self.tables.get(number).zip(self.card(number)) else {
            return;
        };
        if !table.is_occupied() && table.game.is_none() {
            self.queue.drop_table(number);
            return self.tables.remove(number);
        }
        for (occupant, seat) in table.occupants.into_iter().zip(Seat::BOTH) {
            if let Some(occupant) = occupant {
                self.send(occupant.link, FromLobby::Seat(Some((card.clone(), seat))));
            }
        }
        self.queue_table_if_ready(number, now);
    }

    pub(super) fn card(&self, number: TableNumber) -> Option<TableCard> {
        let table = self.tables.get(number)?;
        let setup = table.setup();
        let kind = setup.variant.kind();
        let playing = |holder: &SeatHolder| {
            let rating = self.directory.holders_rating(holder, kind, self.wall);
            Some(Sitter { name: holder.name.clone(), rating, ready: false })
        };
        let waiting = |occupant: Occupant| {
            let who = &self.visitors.get(occupant.link)?.who;
            let rating = self.directory.rating(who, kind, self.wall);
            Some(Sitter { name: who.name.clone(), rating, ready: occupant.is_ready })
        };
        let seats = match &table.game {
            Some(game) => game.players.each_ref().map(playing),
            None => table.occupants.map(|seat| seat.and_then(waiting)),
        };
        let spectators = table.game.as_ref().map_or(0, |game| game.spectators);
        Some(TableCard { number, setup, seats, owner: table.owner, playing: table.is_playing(), spectators })
    }

    pub(super) fn table_of(&self, link: LinkId) -> Option<TableNumber> {
        self.visitors.get(link)?.table
    }
}
