//! At the tables: sitting down, getting ready, watching, and standing up.

use visavis_protocol::{FromLobby, LobbyRefusal, Secret, Sitter, TableCard, TableNumber, Ticket};
use visavis_session::LinkId;
use visavis_table::{Seat, Setup, Timestamp};

use super::{Lobby, tables::Occupant};
use crate::{
    mail::{Holder, Listing},
    people::Who,
};

impl Lobby {
    /// Lists what is being played in a public room, or that nothing is any more.
    pub(super) fn show_game(&mut self, room: Secret, game: Option<Listing>, now: Timestamp) {
        let number = match (self.tables.of_room(room), &game) {
            (Some(number), _) => number,
            (None, Some(game)) => self.tables.add(game.setup),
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
        let number = self.tables.add(setup);
        self.sit(link, who, number, now)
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
        let mut others = table.occupants.iter().flatten().filter_map(|occupant| self.visitors.get(&occupant.link));
        if let Some(other) = others.find(|other| self.directory.blocks.are_apart(who, &other.who)) {
            return Err(LobbyRefusal::Blocked(other.who.name.clone()));
        }
        self.check_may_play(link, table.first_setup)?;
        self.check_not_playing(link)?;
        self.stand(link, now);
        if let Some(visitor) = self.visitors.get_mut(&link)
            && let Some(table) = self.tables.get_mut(number)
        {
            visitor.table = Some(number);
            table.occupants[seat.index()] = Some(Occupant { link, is_ready: false });
        }
        self.table_changed(number, now);
        Ok(())
    }

    pub(super) fn stand(&mut self, link: LinkId, now: Timestamp) {
        let Some(number) = self.visitors.get_mut(&link).and_then(|visitor| visitor.table.take()) else {
            return;
        };
        if let Some(table) = self.tables.get_mut(number) {
            table.occupants = table.occupants.map(|seat| seat.filter(|occupant| occupant.link != link));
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
                table.clear_readiness();
                let setup = table.first_setup;
                self.start_game([zero.link, one.link], setup, Some(number), now);
            }
            _ => self.table_changed(number, now),
        }
        Ok(())
    }

    pub(super) fn watch(&mut self, link: LinkId, number: TableNumber) -> Result<(), LobbyRefusal> {
        let table = self.tables.get(number).ok_or(LobbyRefusal::NoSuchTable)?;
        let room = table.room.filter(|_| table.game.is_some()).ok_or(LobbyRefusal::NothingToWatch)?;
        self.check_knows(link, table.setup())?;
        self.send(link, FromLobby::Ticket(Ticket::Watch { room }));
        Ok(())
    }

    /// Those who sit there hear of it at once, and everybody else with their next batch.
    pub(super) fn table_changed(&mut self, number: TableNumber, now: Timestamp) {
        self.lists.clear();
        let Some((table, card)) = self.tables.get(number).zip(self.card(number, now)) else {
            return;
        };
        if !table.is_occupied() && table.game.is_none() {
            return self.tables.remove(number);
        }
        for (occupant, seat) in table.occupants.into_iter().zip(Seat::BOTH) {
            if let Some(occupant) = occupant {
                self.send(occupant.link, FromLobby::Seat(Some((card.clone(), seat))));
            }
        }
    }

    pub(super) fn card(&self, number: TableNumber, now: Timestamp) -> Option<TableCard> {
        let table = self.tables.get(number)?;
        let setup = table.setup();
        let kind = setup.variant.kind();
        let playing = |holder: &Holder| {
            let rating = self.directory.holders_rating(holder, kind, now);
            Some(Sitter { name: holder.name.clone(), rating, ready: false })
        };
        let waiting = |occupant: Occupant| {
            let who = &self.visitors.get(&occupant.link)?.who;
            let rating = self.directory.rating(who, kind, now);
            Some(Sitter { name: who.name.clone(), rating, ready: occupant.is_ready })
        };
        let seats = match &table.game {
            Some(game) => game.players.each_ref().map(playing),
            None => table.occupants.map(|seat| seat.and_then(waiting)),
        };
        let spectators = table.game.as_ref().map_or(0, |game| game.spectators);
        Some(TableCard { number, setup, seats, playing: table.game.is_some(), spectators })
    }

    fn table_of(&self, link: LinkId) -> Option<TableNumber> {
        self.visitors.get(&link)?.table
    }
}
