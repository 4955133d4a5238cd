//! Who judges flags and absence.

use visavis_protocol::Message;
use visavis_table::{CheckedEntry, Judge, Millis, PublicKey, Seat, Table, Terms, TimeControl, Timestamp};

#[derive(Clone)]
pub(super) enum Arbiter {
    /// Each program times the other, and signs its own claims.
    Players(Judge),
    /// The relay with this key rules, and nobody signs a claim.
    Relay(PublicKey),
}

impl Arbiter {
    /// Before there is a match, on a direct link.
    pub(super) fn direct(seat: Seat) -> Self {
        Self::Players(Judge::new(seat.other(), TimeControl::None))
    }

    pub(super) fn of_match(terms: &Terms, seat: Seat) -> Self {
        match terms.timekeeper {
            Some(key) => Self::Relay(key),
            None => Self::Players(Judge::new(seat.other(), terms.setup.time)),
        }
    }

    pub(super) fn timekeeper(&self) -> Option<PublicKey> {
        match self {
            Self::Players(_) => None,
            Self::Relay(key) => Some(*key),
        }
    }

    pub(super) fn is_relay(&self) -> bool {
        self.timekeeper().is_some()
    }

    /// Whether the other end of the link has checked this message. Hanging up on a relay over the opponent's
    /// garbage would hand them the win.
    pub(super) fn link_vouches_for(&self, message: &Message) -> bool {
        match self {
            Self::Players(_) => true,
            Self::Relay(_) => !message.is_between_players(),
        }
    }

    pub(super) fn hear(&mut self, table: &Table, silence: Millis, now: Timestamp) {
        if let Self::Players(judge) = self {
            judge.hear(table, silence, now);
        }
    }

    pub(super) fn hear_turn_length(&mut self, theirs: Millis) {
        if let Self::Players(judge) = self {
            judge.hear_turn_length(theirs);
        }
    }

    pub(super) fn note(&mut self, entry: &CheckedEntry) {
        if let Self::Players(judge) = self {
            judge.note(entry);
        }
    }

    /// Whether this program should claim that the opponent is out of time.
    pub(super) fn sees_flag_fall(&self, table: &Table) -> bool {
        match self {
            Self::Players(judge) => judge.sees_flag_fall(table),
            Self::Relay(_) => false,
        }
    }
}
