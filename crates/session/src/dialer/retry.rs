//! Whether calling again can help, and how soon.

use std::ops::Range;

use visavis_protocol::{Denial, NetError};
use visavis_table::{Millis, Timestamp};

use crate::{Problem, ViewerQueue};

/// Each pause is drawn from a range, so that those who have lost a relay do not all call at once.
pub(super) const PAUSE_AFTER_LINK: Range<Millis> = 150..450;
const PAUSE_AFTER_FAILURE: Range<Millis> = 400..1200;
/// Any faster would use up the guesses that a relay allows this address.
const PAUSE_AFTER_DENIAL: Range<Millis> = 6000..7500;

/// A relay that does not know a room for this many calls, about two minutes, is not going to.
const MOST_CALLS_FOR_NO_ROOM: u8 = 18;

/// No call and its pause take longer. The rest of a longer gap is a page that was frozen.
const LONGEST_CALL: Millis = 30_000;

/// What becomes of a call that has failed.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Retry {
    /// It is made again after this pause. If it is news, the player is told why.
    NotYet { pause: Range<Millis>, is_news: bool },
    /// The visit ends, with the reason.
    Never,
}

/// What the caller would lose by giving up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stake {
    /// A guest who has saved nothing yet.
    Nothing,
    /// A room, a seek, a ticket, or a place among the spectators.
    Place,
    /// A match, or a stay in a lobby.
    Match,
}

/// How the earlier calls of a visit have gone.
#[derive(Default)]
pub(super) struct CallHistory {
    /// Until then the player is waiting for an answer, and any refusal is that answer.
    pub(super) has_answered: bool,
    /// Silence never ends the visit.
    pub(super) is_patient: bool,
    /// Since the last answer.
    pub(super) has_failed: bool,
    calls_for_no_room: u8,
    /// From lining up until the game begins, or the place is lost.
    is_in_line: bool,
    /// When a call to the line failed last, and for how long they have been failing.
    line_missed: Option<(Timestamp, Millis)>,
    last_refusal: Option<Problem>,
}

impl CallHistory {
    pub(super) fn note_answer(&mut self, has_lined_up: bool) {
        let is_in_line = self.is_in_line || has_lined_up;
        *self = Self { has_answered: true, is_patient: self.is_patient, is_in_line, ..Self::default() };
    }

    pub(super) fn is_in_line(&self) -> bool {
        self.is_in_line
    }

    pub(super) fn leave_line(&mut self) {
        self.is_in_line = false;
    }

    /// Notes that a call has failed. Tells whether the line has been out of reach for longer than it waits for its host.
    pub(super) fn has_lost_line(&mut self, now: Timestamp) -> bool {
        let so_far =
            self.line_missed.map_or(0, |(last, so_far)| so_far.saturating_add(now.since(last).min(LONGEST_CALL)));
        self.line_missed = Some((now, so_far));
        self.is_in_line && so_far >= ViewerQueue::HOST_TIME
    }

    pub(super) fn judge(&mut self, problem: &Problem, stake: Stake) -> Retry {
        self.has_failed = true;
        if *problem == Denial::NoSuchRoom.into() {
            self.calls_for_no_room += 1;
            if self.calls_for_no_room >= MOST_CALLS_FOR_NO_ROOM {
                return Retry::Never;
            }
        }
        if let Problem::Net(error @ (NetError::NoAnswer | NetError::Lost)) = problem {
            let is_worth_waiting = stake != Stake::Nothing || self.is_in_line || *error == NetError::Lost;
            if self.is_patient || (self.has_answered && is_worth_waiting) {
                return Retry::NotYet { pause: PAUSE_AFTER_FAILURE, is_news: false };
            }
            return Retry::Never;
        }
        let is_news = self.last_refusal.replace(problem.clone()).as_ref() != Some(problem);
        match problem {
            _ if !self.has_answered => Retry::Never,
            Problem::Net(NetError::Version(_)) => Retry::Never,
            // A relay that has lost its database has no line, and at first no room, until the host is back.
            Problem::Denied(Denial::NoSuchRoom | Denial::Full | Denial::InviteUsed) if self.is_in_line => {
                Retry::NotYet { pause: PAUSE_AFTER_DENIAL, is_news: false }
            }
            // The host is back with another link.
            Problem::Denied(Denial::WrongSecret) if self.is_in_line => Retry::Never,
            Problem::Denied(denial) if may_pass(*denial, stake, is_news) => {
                Retry::NotYet { pause: PAUSE_AFTER_DENIAL, is_news }
            }
            Problem::Denied(_) => Retry::Never,
            _ => Retry::NotYet { pause: PAUSE_AFTER_FAILURE, is_news },
        }
    }
}

/// For a caller who has been let in before.
fn may_pass(denial: Denial, stake: Stake, is_first_time: bool) -> bool {
    use Denial::*;
    match denial {
        // Somebody has decided against this player.
        Removed | Banned | BannedFor(_) | HasPlayed | LineClosed | LineEnded | LoggedOut | SeatStays => false,
        // A limit has been reached for now, or the other side can still put it right.
        Busy | TooManySpectators | LineFull | CannotOpen | OtherMatch | PasswordNeeded | WrongPassword
        | TooManyGuesses | TooManyPasswords | QueueFull | AddressFull | RelayFull | RelayBusy | TooManyInvites => true,
        // The seat may be held by this player's own link, until the host finds that it has gone silent.
        InviteUsed | Full => stake == Stake::Match || is_first_time,
        // A match is worth waiting for until the host resumes it, or the relay's database is restored.
        WrongSecret | NoSuchRoom | NotARelay | Declined | NameTaken | RatedNeedsAccount | TooManySlowGames => {
            stake == Stake::Match
        }
    }
}
