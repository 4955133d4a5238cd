//! Endings off the board, and which of several counts.

use serde::{Deserialize, Serialize};
use visavis_rules::{Outcome, Reason};

use crate::{Seat, Signable};

/// A signed note outside the log's numbering. Each seat signs at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The length of the author's log at the time. The author writes no entry from there on.
    pub length: u32,
    pub kind: EndingKind,
}

impl Signable for Ending {
    const DOMAIN: &'static str = "visavis ending 1";
}

/// Part of the wire and file formats: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndingKind {
    Resign,
    /// The author's own time has run out.
    Flag,
    /// The author left a timed game on purpose.
    Leave,
    Abort,
    /// The author says that the other seat's time has run out.
    ClaimTime,
    /// The author says that the other seat has been away too long.
    ClaimAway,
}

impl EndingKind {
    /// A claim rests on the claimant's word alone. Everything else is a concession.
    pub fn is_claim(self) -> bool {
        matches!(self, Self::ClaimTime | Self::ClaimAway)
    }

    pub(crate) fn result(self, author: Seat) -> (Option<Seat>, Reason) {
        match self {
            Self::Resign => (Some(author.other()), Reason::Resigned),
            Self::Flag => (Some(author.other()), Reason::Time),
            Self::Leave => (Some(author.other()), Reason::Abandoned),
            Self::Abort => (None, Reason::Aborted),
            Self::ClaimTime => (Some(author), Reason::Time),
            Self::ClaimAway => (Some(author), Reason::Abandoned),
        }
    }
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub winner: Option<Seat>,
    /// Claimed by the winner, and not confirmed by anything that the loser signed.
    pub one_sided: bool,
}
