//! Whether a player is there, and when the win may be claimed if not. The opponent keeps this in
//! direct play, and the relay keeps it for both seats.

use visavis_protocol::Bye;
use visavis_table::{Due, Millis, Seat, Table, TimeControl, Timestamp};

use crate::Presence;

/// How long a player may be away before the win can be claimed.
pub const AWAY_LIMIT: Millis = 40_000;

/// The same without a clock, where nobody expects an answer at once and a phone may lock meanwhile.
pub const UNTIMED_AWAY_LIMIT: Millis = 600_000;

/// How long a link of the chain may be owed before the opponent is told.
const STALL_NOTICE: Millis = 5000;

/// Starts as awaited: only a link lost during this run can lead to a claim.
#[derive(Clone, Copy, Debug, Default)]
pub struct Absence {
    here: bool,
    lost_at: Option<Timestamp>,
    /// Since when they owe a link of their chain. Reconnecting does not reset it.
    owing_since: Option<Timestamp>,
    /// They left on purpose.
    farewell: Option<Presence>,
}

impl Absence {
    pub fn arrive(&mut self) {
        *self = Self { here: true, owing_since: self.owing_since, ..Self::default() };
    }

    pub fn vanish(&mut self, at: Timestamp) {
        *self = Self { lost_at: Some(at), owing_since: self.owing_since, ..Self::default() };
    }

    /// Walking out of a game that is neither over nor fit to be put aside is like vanishing.
    pub fn say_bye(&mut self, bye: Bye, table: Option<&Table>, now: Timestamp) {
        self.vanish(now);
        let farewell = match (bye, table) {
            (Bye::Left, Some(table)) if table.due().is_none() => Presence::Left,
            (Bye::PutAside, Some(table)) if table.due().is_none() || table.terms().setup.may_be_put_aside() => {
                Presence::PutAside
            }
            _ => return,
        };
        *self = Self { farewell: Some(farewell), ..Self::default() };
    }

    /// Leaves so much of the time until `now` out of the absence.
    pub fn excuse(&mut self, time: Millis, now: Timestamp) {
        for since in [&mut self.lost_at, &mut self.owing_since].into_iter().flatten() {
            *since = now.min(*since + time);
        }
    }

    /// An absence that is being counted begins again.
    pub fn count_anew(&mut self, now: Timestamp) {
        self.excuse(Millis::MAX, now);
    }

    pub fn log_moved(&mut self) {
        self.owing_since = None;
    }

    /// Call it after every change, since it also notes when `seat` has begun to owe a link.
    pub fn presence(&mut self, seat: Seat, table: Option<&Table>, now: Timestamp) -> Presence {
        if table.is_some_and(Table::is_slow) {
            return if self.here { Presence::Here } else { Presence::PutAside };
        }
        let due = table.and_then(Table::due);
        if self.here && due == Some(Due::Link(seat)) {
            self.owing_since.get_or_insert(now);
        }
        let stalling = self.owing_since.filter(|since| due.is_some() && now.since(*since) >= STALL_NOTICE);
        let is_untimed = table.is_some_and(|table| table.terms().setup.time == TimeControl::None);
        let limit = if is_untimed && !self.here { UNTIMED_AWAY_LIMIT } else { AWAY_LIMIT };
        match (self.farewell, stalling.into_iter().chain(self.lost_at).min()) {
            (Some(farewell), _) => farewell,
            (None, Some(since)) => Presence::Away { since, claim_at: due.map(|_| since + limit) },
            (None, None) if self.here => Presence::Here,
            (None, None) => Presence::Awaited,
        }
    }
}
