//! Whether the opponent is there, and when the win may be claimed if not.

use visavis_net::Bye;
use visavis_table::{Clocks, Due, EndingKind, Millis, Seat, Table, Timestamp};

use super::Session;
use crate::{Event, Presence, Problem};

/// How long an opponent may be away before the win can be claimed.
pub const AWAY_LIMIT: Millis = 40_000;

/// How long a link of the chain may be owed before the player is told.
const STALL_NOTICE: Millis = 5000;

/// Leaving a timed game loses it, but not to an absent opponent whose own time has run out.
pub(crate) fn leaving_loses(clocks: &Clocks, seat: Seat, opponent_is_here: bool, now: Timestamp) -> bool {
    opponent_is_here || clocks.left(seat.other(), now) > 0
}

/// Never saved: only a link lost during this run can lead to a claim.
#[derive(Default)]
pub(super) struct Absence {
    lost_at: Option<Timestamp>,
    /// Since when they owe a link of their chain. Reconnecting does not reset it.
    owing_since: Option<Timestamp>,
    /// They left on purpose.
    farewell: Option<Presence>,
    disputed: bool,
}

impl Absence {
    pub(super) fn arrive(&mut self) {
        *self = Self { owing_since: self.owing_since, ..Self::default() };
    }

    pub(super) fn vanish(&mut self, now: Timestamp) {
        self.lost_at = Some(now);
    }

    pub(super) fn dispute(&mut self) {
        self.disputed = true;
    }

    pub(super) fn log_moved(&mut self) {
        self.owing_since = None;
    }
}

impl Session {
    /// Whether there is any point in reaching the opponent again.
    pub fn wants_link(&self) -> bool {
        !self.is_linked() && !self.absence.disputed && self.absence.farewell != Some(Presence::Left)
    }

    pub(super) fn take_bye(&mut self, bye: Bye, now: Timestamp) {
        self.drop_link(now);
        // Walking out of a game that is neither conceded nor fit to be put aside is like vanishing.
        match bye {
            Bye::PutAside | Bye::Left if self.replica.is_some() && !self.is_running() => {
                self.absence.farewell = Some(if bye == Bye::Left { Presence::Left } else { Presence::PutAside });
            }
            Bye::PutAside if !self.is_timed() => {
                self.absence = Absence { farewell: Some(Presence::PutAside), ..Absence::default() };
            }
            Bye::Mismatch => {
                self.absence.dispute();
                self.out.report_once(Err(Problem::RefusedByPeer));
            }
            _ => {}
        }
    }

    pub(super) fn claim_win(&mut self, now: Timestamp) -> Result<(), Problem> {
        match self.presence(now) {
            Presence::Away { claim_at: Some(at), .. } if now >= at => self.end(EndingKind::ClaimAway, now),
            Presence::Away { claim_at: Some(at), .. } => Err(Problem::ClaimTooEarly(at.since(now).div_ceil(1000))),
            _ => Err(Problem::NothingToClaim),
        }
    }

    pub(super) fn tell_presence(&mut self, now: Timestamp) {
        if self.is_linked() && self.table().and_then(Table::due) == Some(Due::Link(self.seat.other())) {
            self.absence.owing_since.get_or_insert(now);
        }
        let presence = self.presence(now);
        if self.replica.is_some() && std::mem::replace(&mut self.presence_told, presence) != presence {
            self.out.event(Event::Presence(presence));
        }
    }

    fn presence(&self, now: Timestamp) -> Presence {
        let Absence { lost_at, owing_since, farewell, .. } = self.absence;
        let stalling = owing_since.filter(|since| self.is_running() && now.since(*since) >= STALL_NOTICE);
        match (farewell, stalling.into_iter().chain(lost_at).min()) {
            (Some(farewell), _) => farewell,
            (None, Some(since)) => Presence::Away { since, claim_at: self.is_running().then(|| since + AWAY_LIMIT) },
            (None, None) if self.is_linked() => Presence::Here,
            (None, None) => Presence::Awaited,
        }
    }
}
