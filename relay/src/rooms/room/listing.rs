//! What the lobby shows of a room: to everybody if it is public, and to its players.

use visavis_protocol::OwnGame;
use visavis_session::Presence;
use visavis_table::{MatchId, PublicKey, Seat, Timestamp};

use super::Room;
use crate::mail::{ForLobby, RoomListing};

/// Cheap to compare after every message.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listed {
    id: Option<MatchId>,
    spectators: u16,
    is_running: bool,
}

/// Of a running match. Its players' lists change when this does.
#[derive(Clone, Copy, PartialEq)]
pub struct RoomSummary {
    pub keys: [PublicKey; 2],
    /// Of a slow game's log.
    pub slow_length: Option<u32>,
    id: MatchId,
    are_seated: [bool; 2],
    /// Whose turn it is, while somebody is not there to see it.
    mover: Option<Seat>,
}

impl Room {
    /// Gives the last one, and the new.
    pub fn update_summary(&mut self) -> [Option<RoomSummary>; 2] {
        let summary = self.summarize();
        [std::mem::replace(&mut self.summary, summary), summary]
    }

    pub fn has_new_summary(&self) -> bool {
        self.summary != self.summarize()
    }

    fn summarize(&self) -> Option<RoomSummary> {
        if self.is_closed {
            return None;
        }
        let are_seated = self.chairs.each_ref().map(|chair| chair.peer.is_some());
        self.running().map(|table| RoomSummary {
            keys: Seat::BOTH.map(|seat| table.terms().players[seat.index()].key),
            slow_length: table.terms().is_slow().then_some(table.length()),
            id: table.id(),
            are_seated,
            mover: if are_seated == [true; 2] { None } else { table.awaited() },
        })
    }

    pub fn own_game(&self, key: PublicKey, now: Timestamp) -> Option<OwnGame> {
        let table = self.running()?;
        let seat = Seat::BOTH.into_iter().find(|seat| self.holder(*seat, key).is_some())?;
        let mover = table.due()?.seat();
        let countdown = self.countdown().map(|countdown| countdown.until.since(now));
        let mut absence = self.chairs[seat.index()].absence;
        Some(OwnGame {
            id: table.id(),
            seat,
            opponent: table.terms().name(seat.other()).clone(),
            // The lobby knows the ratings, and fills them in.
            opponent_ratings: Vec::new(),
            setup: table.terms().setup,
            your_turn: mover == seat,
            time_left: countdown.or(table.clocks().map(|clocks| clocks.left(mover, now))),
            is_seated: self.chairs[seat.index()].peer.is_some(),
            may_wait: table.is_slow() || absence.presence(seat, Some(table), now) == Presence::PutAside,
        })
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
