//! What the lobby shows of a public room.

use visavis_table::{MatchId, Timestamp};

use super::Room;
use crate::lobby::Game;

/// Cheap to compare after every message.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Listed {
    id: Option<MatchId>,
    spectators: u16,
}

impl Room {
    /// Gives none as long as nothing has changed.
    pub fn take_listing(&mut self, now: Timestamp) -> Option<Option<Game>> {
        let listed = (self.is_public() && self.is_worth_watching(now))
            .then(|| Listed { id: self.match_ids()[0], spectators: self.spectators.count() });
        if std::mem::replace(&mut self.listed, listed) == listed {
            return None;
        }
        let setup = self.table.as_ref().map_or(self.setup, |table| table.terms().setup);
        let [zero, one] = self.chairs.each_ref().map(|chair| chair.player.clone());
        Some(listed.and_then(|listed| Some(Game { setup, players: [zero?, one?], spectators: listed.spectators })))
    }

    fn is_worth_watching(&mut self, now: Timestamp) -> bool {
        let present = self.chairs.iter().filter(|chair| chair.link.is_some()).count();
        match self.table.as_ref().map(|table| table.due().is_some()) {
            _ if self.closed => false,
            Some(true) if present == 1 => self.put_aside(now) == [false; 2],
            Some(_) => present == 2,
            None => true,
        }
    }
}
