//! What the lobby shows of a room: to everybody if it is public, and to its players.

use visavis_protocol::OwnGame;
use visavis_session::Presence;
use visavis_table::{Due, MatchId, PublicKey, Seat, Timestamp};

use super::Room;
use crate::{
    mail::{ForLobby, RoomListing},
    people::Blocks,
    rooms::own_games::IndexedGame,
};

/// Cheap to compare after every message.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listed {
    id: Option<MatchId>,
    spectators: u16,
    is_running: bool,
}

/// Of a match that is among its players' games. Their lists change when this does.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RoomSummary {
    id: MatchId,
    is_running: bool,
    /// Of a slow game's log.
    slow_length: Option<u32>,
    revision: u32,
    are_seated: [bool; 2],
    /// Whose turn it is, while somebody is not there to see it.
    mover: Option<Seat>,
}

impl Room {
    /// Tells whether it has changed.
    pub fn update_summary(&mut self) -> bool {
        let summary = self.summarize();
        std::mem::replace(&mut self.summary, summary) != summary
    }

    pub fn has_new_summary(&self) -> bool {
        self.summary != self.summarize()
    }

    pub(in crate::rooms) fn indexed(&self) -> Option<IndexedGame> {
        let RoomSummary { is_running, slow_length, .. } = self.summary?;
        Some(IndexedGame { players: self.owners().cloned().collect(), is_slow: slow_length.is_some(), is_running })
    }

    fn summarize(&self) -> Option<RoomSummary> {
        let is_running = self.running().is_some();
        let table = self.table.as_ref()?;
        if self.is_closed || !(is_running || self.holds_anything()) {
            return None;
        }
        let are_seated = self.chairs.each_ref().map(|chair| chair.peer.is_some());
        Some(RoomSummary {
            id: table.id(),
            is_running,
            slow_length: table.terms().is_slow().then_some(table.length()),
            revision: self.revision,
            are_seated,
            mover: if are_seated == [true; 2] { None } else { table.awaited() },
        })
    }

    /// For the seat's player, who is at this key. None for a finished game in which nothing waits for them.
    pub fn own_game(&self, seat: Seat, key: PublicKey, blocks: &Blocks, now: Timestamp) -> Option<OwnGame> {
        let table = self.table.as_ref()?;
        let mover = table.due().map(Due::seat);
        let countdown = self.countdown().map(|countdown| countdown.until.since(now));
        let mut absence = self.chairs[seat.index()].absence;
        let holes = if self.has_blocked_opponent(seat, blocks) { None } else { self.pigeonholes.as_deref() };
        let length_here = if self.may_know_more(seat) && self.chairs[seat.index()].peer.is_none() {
            Some(0)
        } else {
            self.is_at(seat, key).then_some(table.length())
        };
        let game = OwnGame {
            id: table.id(),
            seat,
            opponent: table.terms().name(seat.other()).clone(),
            // The lobby knows the ratings, and fills them in.
            opponent_ratings: Vec::new(),
            setup: table.terms().setup,
            your_turn: mover == Some(seat),
            time_left: countdown.or(table.clocks().zip(mover).map(|(clocks, mover)| clocks.left(mover, now))),
            is_seated: self.chairs[seat.index()].peer.is_some(),
            may_wait: mover.is_none()
                || table.is_slow()
                || absence.presence(seat, Some(table), now) == Presence::PutAside,
            is_over: mover.is_none(),
            length_here,
            offer: holes.and_then(|holes| holes.question_for(seat)),
            unread: holes.map_or(0, |holes| holes.lines[seat.index()].len() as u8),
        };
        (!game.is_over || game.needs_player()).then_some(game)
    }

    /// Tells the lobby, if anything has changed.
    pub(super) fn update_listing(&mut self, now: Timestamp) {
        let is_listed = self.is_public() && self.is_worth_watching(now);
        let is_running = self.running().is_some();
        let listed =
            is_listed.then(|| Listed { id: self.match_ids()[0], spectators: self.spectator_count(), is_running });
        if listed != self.listed {
            self.listed = listed;
            let listing = if is_listed { self.listing() } else { None };
            self.out.lobby(ForLobby::Listed(self.secrets.watch, listing));
        }
    }

    fn listing(&self) -> Option<RoomListing> {
        let [zero, one] = self.chairs.each_ref().map(|chair| chair.holder.clone());
        Some(RoomListing {
            setup: self.setup(),
            players: [zero?, one?],
            spectators: self.spectator_count(),
            is_running: self.running().is_some(),
            is_over: self.table.is_some() && self.running().is_none(),
        })
    }

    fn is_worth_watching(&mut self, now: Timestamp) -> bool {
        if self.is_closed {
            return false;
        }
        match self.chairs.iter().filter(|chair| chair.peer.is_some()).count() {
            _ if self.table.is_none() => true,
            1 if self.running().is_some() => self.put_aside(now) == [false; 2],
            present => present == 2,
        }
    }
}
