//! The list of tables. Every public game is listed as one too.

use std::collections::{BTreeMap, HashMap};

use visavis_protocol::{Secret, TableNumber};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::{Seat, Setup};

use crate::{
    mail::RoomListing,
    people::{PlayerId, Who},
};

#[derive(Clone, Copy)]
pub(super) struct Occupant {
    pub(super) link: LinkId,
    pub(super) is_ready: bool,
}

pub(super) struct LobbyTable {
    /// As it was opened. A rematch may be of another.
    pub(super) first_setup: Setup,
    /// By seat.
    pub(super) occupants: [Option<Occupant>; 2],
    /// Of the latest game, which may come back after a dropout.
    pub(super) room: Option<Secret>,
    pub(super) game: Option<RoomListing>,
    /// Whoever has sat there longest.
    pub(super) owner: Seat,
    /// The last few whom its owner has sent away.
    pub(super) cleared: Vec<Who>,
}

impl LobbyTable {
    pub(super) fn setup(&self) -> Setup {
        self.game.as_ref().map_or(self.first_setup, |game| game.setup)
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.occupants[seat.index()].is_none() && self.game.is_none())
    }

    /// Whoever waits there for an opponent.
    pub(super) fn lone_occupant(&self) -> Option<(Seat, Occupant)> {
        let seat = self.free_seat()?.other();
        Some((seat, self.occupants[seat.index()]?))
    }

    pub(super) fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over)
    }

    pub(super) fn is_occupied(&self) -> bool {
        self.occupants.iter().any(Option::is_some)
    }

    pub(super) fn clear_readiness(&mut self) {
        for occupant in self.occupants.iter_mut().flatten() {
            occupant.is_ready = false;
        }
    }
}

pub(super) struct Tables {
    /// That players may open. Quick matches and challenges are listed regardless.
    limit: usize,
    all: BTreeMap<TableNumber, LobbyTable>,
    by_room: HashMap<Secret, TableNumber>,
    last_number: u32,
}

impl Tables {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, all: BTreeMap::new(), by_room: HashMap::new(), last_number: 0 }
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.all.values().filter(|table| table.is_occupied()).count() >= self.limit
    }

    pub(super) fn get(&self, number: TableNumber) -> Option<&LobbyTable> {
        self.all.get(&number)
    }

    pub(super) fn get_mut(&mut self, number: TableNumber) -> Option<&mut LobbyTable> {
        self.all.get_mut(&number)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (TableNumber, &LobbyTable)> {
        self.all.iter().map(|(number, table)| (*number, table))
    }

    pub(super) fn of_room(&self, room: Secret) -> Option<TableNumber> {
        self.by_room.get(&room).copied()
    }

    /// The keys of both players, if this one is in the middle of a rated game that is not a slow one.
    pub(super) fn rated_game_of(&self, player: &PlayerId) -> Option<[&PlayerId; 2]> {
        let games = self.all.values().filter_map(|table| table.game.as_ref());
        let rated = games.filter(|game| game.is_running && game.setup.rated && !game.setup.is_slow());
        rated.map(|game| game.players.each_ref().map(|holder| &holder.player)).find(|players| players.contains(&player))
    }

    pub(super) fn move_occupant(&mut self, number: TableNumber, from: LinkId, to: LinkId) {
        let occupants = self.all.get_mut(&number).into_iter().flat_map(|table| table.occupants.iter_mut().flatten());
        for occupant in occupants.filter(|occupant| occupant.link == from) {
            occupant.link = to;
        }
    }

    /// Of one game or of all, those with a free seat first. A finished game is listed only if somebody sits there.
    pub(super) fn in_order(&self, game: Option<Kind>) -> Vec<TableNumber> {
        let tables = self.all().filter(|(_, table)| game.is_none_or(|game| table.setup().variant.kind() == game));
        let tables = tables.filter(|(_, table)| table.is_playing() || table.is_occupied());
        let (open, full): (Vec<_>, Vec<_>) = tables.partition(|(_, table)| table.free_seat().is_some());
        open.into_iter().chain(full).map(|(number, _)| number).collect()
    }

    pub(super) fn restart_numbers(&mut self) {
        self.last_number = 0;
    }

    pub(super) fn next_number(&self) -> TableNumber {
        TableNumber(self.last_number.wrapping_add(1))
    }

    /// This number is in use, by a table or a seek.
    pub(super) fn note_number(&mut self, number: TableNumber) {
        if number == self.next_number() {
            self.last_number = number.0;
        }
    }

    /// Unless it is there already.
    pub(super) fn add(&mut self, number: TableNumber, setup: Setup) -> &mut LobbyTable {
        self.note_number(number);
        self.all.entry(number).or_insert_with(|| LobbyTable {
            first_setup: setup,
            occupants: [None; 2],
            room: None,
            game: None,
            owner: Seat::Zero,
            cleared: Vec::new(),
        })
    }

    pub(super) fn remove(&mut self, number: TableNumber) {
        if let Some(LobbyTable { room: Some(room), .. }) = self.all.remove(&number) {
            self.by_room.remove(&room);
        }
    }

    pub(super) fn set_game(&mut self, number: TableNumber, room: Secret, game: Option<RoomListing>) {
        let Some(table) = self.all.get_mut(&number) else {
            return;
        };
        table.game = game;
        if let Some(before) = table.room.replace(room) {
            self.by_room.remove(&before);
        }
        self.by_room.insert(room, number);
    }
}
