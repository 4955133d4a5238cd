//! Tables: sitting down, getting ready, and the public games that are listed as tables too.

use std::collections::{BTreeMap, HashMap};

use visavis_client::LinkId;
use visavis_net::{Activity, FromLobby, LobbyRefusal, Secret, Sitter, TableCard, TableNumber, Ticket};
use visavis_table::{Seat, Setup, Timestamp};

use super::{Effect, Game, Lobby};
use crate::directory::Who;

pub(super) struct Table {
    setup: Setup,
    /// With whether they are ready.
    sitters: [Option<(LinkId, bool)>; 2],
    /// Of the latest game, which may come back after a dropout.
    room: Option<Secret>,
    game: Option<Game>,
}

impl Table {
    pub(super) fn setup(&self) -> Setup {
        self.game.as_ref().map_or(self.setup, |game| game.setup)
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.sitters[seat.index()].is_none() && self.game.is_none())
    }
}

pub(super) struct Tables {
    /// That players may open. Quick matches and challenges are listed regardless.
    limit: usize,
    pub(super) all: BTreeMap<TableNumber, Table>,
    by_room: HashMap<Secret, TableNumber>,
    last_number: u32,
}

impl Tables {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, all: BTreeMap::new(), by_room: HashMap::new(), last_number: 0 }
    }

    pub(super) fn has_game(&self, number: TableNumber) -> bool {
        self.all.get(&number).is_some_and(|table| table.game.is_some())
    }

    fn add(&mut self, setup: Setup) -> TableNumber {
        // Numbers are typed, so they start again whenever they can.
        self.last_number = if self.all.is_empty() { 1 } else { self.last_number.wrapping_add(1) };
        self.all.insert(TableNumber(self.last_number), Table { setup, sitters: [None; 2], room: None, game: None });
        TableNumber(self.last_number)
    }

    fn set_room(&mut self, number: TableNumber, room: Option<Secret>) {
        let before = self.all.get_mut(&number).and_then(|table| std::mem::replace(&mut table.room, room));
        before.into_iter().for_each(|before| _ = self.by_room.remove(&before));
        self.by_room.extend(room.map(|room| (room, number)));
    }
}

pub(super) fn check_setup(setup: Setup, who: &Who) -> Result<(), LobbyRefusal> {
    if setup.check().is_err() || setup.variant.is_solo() {
        Err(LobbyRefusal::Unplayable)
    } else if setup.rated && who.account.is_none() {
        Err(LobbyRefusal::RatedNeedsAccounts)
    } else {
        Ok(())
    }
}

impl Lobby {
    pub fn table_count(&self) -> usize {
        self.tables.all.len()
    }

    /// Lists what is being played in a public room, or that nothing is any more.
    pub fn show_game(&mut self, room: Secret, game: Option<Game>, now: Timestamp) {
        let known = self.tables.by_room.get(&room).copied();
        let Some(number) = known.or_else(|| game.as_ref().map(|game| self.tables.add(game.setup))) else {
            return;
        };
        self.tables.set_room(number, Some(room));
        self.tables.all.entry(number).and_modify(|table| table.game = game);
        self.table_changed(number, now);
    }

    pub(super) fn open_table(
        &mut self,
        link: LinkId,
        who: &Who,
        setup: Setup,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        check_setup(setup, who)?;
        self.check_not_playing(link)?;
        if self.tables.all.values().filter(|table| table.sitters != [None; 2]).count() >= self.tables.limit {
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
        let table = self.tables.all.get(&number).ok_or(LobbyRefusal::NoSuchTable)?;
        let mut sitters = table.sitters.iter().flatten().filter_map(|(link, _)| self.visitors.get(link));
        if self.visitors.get(&link).is_some_and(|visitor| visitor.table == Some(number)) {
            return Ok(());
        }
        let seat = table.free_seat().ok_or(LobbyRefusal::TableFull)?;
        if let Some(other) = sitters.find(|other| self.directory.are_apart(who, &other.who)) {
            return Err(LobbyRefusal::Blocked(other.who.name.clone()));
        }
        check_setup(table.setup, who)?;
        self.check_not_playing(link)?;
        self.stand(link, now);
        self.visitors.entry(link).and_modify(|visitor| visitor.table = Some(number));
        self.tables.all.entry(number).and_modify(|table| table.sitters[seat.index()] = Some((link, false)));
        self.table_changed(number, now);
        Ok(())
    }

    pub(super) fn stand(&mut self, link: LinkId, now: Timestamp) {
        let Some(number) = self.visitors.get_mut(&link).and_then(|visitor| visitor.table.take()) else {
            return;
        };
        // Whoever stays was ready for this opponent, and not for the next.
        let without = |sitter: Option<(LinkId, bool)>| Some((sitter.filter(|(other, _)| *other != link)?.0, false));
        self.tables.all.entry(number).and_modify(|table| table.sitters = table.sitters.map(without));
        self.send(link, FromLobby::Seat(None));
        self.table_changed(number, now);
    }

    pub(super) fn get_ready(&mut self, link: LinkId, ready: bool, now: Timestamp) -> Result<(), LobbyRefusal> {
        self.check_not_playing(link)?;
        let number = self.visitors.get(&link).and_then(|visitor| visitor.table).ok_or(LobbyRefusal::NotSeated)?;
        let table =
            self.tables.all.get_mut(&number).filter(|table| table.game.is_none()).ok_or(LobbyRefusal::Occupied)?;
        table.sitters.iter_mut().flatten().filter(|(other, _)| *other == link).for_each(|sitter| sitter.1 = ready);
        if let [Some((zero, true)), Some((one, true))] = table.sitters {
            let setup = table.setup;
            table.sitters = [Some((zero, false)), Some((one, false))];
            let room = self.start_game([zero, one], setup);
            self.tables.set_room(number, room);
        } else {
            self.table_changed(number, now);
        }
        Ok(())
    }

    pub(super) fn watch(&mut self, link: LinkId, number: TableNumber) -> Result<(), LobbyRefusal> {
        let table = self.tables.all.get(&number).ok_or(LobbyRefusal::NoSuchTable)?;
        let room = table.room.filter(|_| table.game.is_some()).ok_or(LobbyRefusal::NothingToWatch)?;
        self.send(link, FromLobby::Ticket(Ticket::Watch { room }));
        Ok(())
    }

    pub(super) fn start_game(&mut self, links: [LinkId; 2], setup: Setup) -> Option<Secret> {
        let [zero, one] = links.map(|link| Some(self.visitors.get(&link)?.who.clone()));
        let room = Secret::random();
        self.effects.push(Effect::Start { room, setup, players: Box::new([zero?, one?]) });
        for (link, seat) in links.into_iter().zip(Seat::BOTH) {
            // They will say so themselves, but a challenge must not get in first.
            self.visitors.entry(link).and_modify(|visitor| visitor.doing = Activity::Playing);
            self.lapse_challenge(link);
            self.send(link, FromLobby::Ticket(Ticket::Play { room, seat, setup }));
        }
        self.lists.clear();
        Some(room)
    }

    pub(super) fn check_not_playing(&self, link: LinkId) -> Result<(), LobbyRefusal> {
        if self.activity_of(link) == Some(Activity::Playing) { Err(LobbyRefusal::Occupied) } else { Ok(()) }
    }

    /// Those who sit there hear of it at once, and everybody else with their next batch.
    pub(super) fn table_changed(&mut self, number: TableNumber, now: Timestamp) {
        self.lists.clear();
        let Some((table, card)) = self.tables.all.get(&number).zip(self.card(number, now)) else {
            return;
        };
        if table.sitters == [None; 2] && table.game.is_none() {
            self.tables.set_room(number, None);
            return drop(self.tables.all.remove(&number));
        }
        for (sitter, seat) in table.sitters.into_iter().zip(Seat::BOTH) {
            sitter.into_iter().for_each(|(link, _)| self.send(link, FromLobby::Seat(Some((card.clone(), seat)))));
        }
    }

    pub(super) fn card(&self, number: TableNumber, now: Timestamp) -> Option<TableCard> {
        let table = self.tables.all.get(&number)?;
        let setup = table.setup();
        let sitter = |who: &Who, ready| Sitter {
            name: who.name.clone(),
            rating: self.directory.rating(who, setup.variant.kind(), now),
            ready,
        };
        let seats = match &table.game {
            Some(game) => game.players.each_ref().map(|who| Some(sitter(who, false))),
            None => table
                .sitters
                .map(|seat| seat.and_then(|(link, ready)| Some(sitter(&self.visitors.get(&link)?.who, ready)))),
        };
        let spectators = table.game.as_ref().map_or(0, |game| game.spectators);
        Some(TableCard { number, setup, seats, playing: table.game.is_some(), spectators })
    }
}
