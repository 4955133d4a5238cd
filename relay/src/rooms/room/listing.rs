//! What the lobby shows of a public room.

use visavis_table::{MatchId, Timestamp};

use super::Room;
use crate::mail::{ForLobby, Listing};

/// Cheap to compare after every message.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listed {
    id: Option<MatchId>,
    spectators: u16,
    is_running: bool,
}

impl Room {
    /// Tells the lobby, if anything has changed.
    pub fn update_listing(&mut self, now: Timestamp) {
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

    fn listing(&self) -> Option<Listing> {
        let [zero, one] = self.chairs.each_ref().map(|chair| chair.holder.clone());
        Some(Listing {
            setup: self.setup(),
            players: [zero?, one?],
            spectators: self.spectator_count(),
            is_running: self.running().is_some(),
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
