//! What somebody with an invite is shown before they decide.

use serde::{Deserialize, Serialize};
use visavis_table::{Name, Setup};

use crate::{Answer, Denial};

/// Follows [`Answer::Preview`](crate::Answer::Preview).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    pub host: Name,
    /// None until a match has begun.
    pub guest: Option<Name>,
    pub setup: Setup,
    pub seat: GuestSeat,
}

impl Preview {
    pub fn new(host: Name, guest: Option<Name>, setup: Setup, seat: GuestSeat) -> Self {
        Self { host, guest, setup, seat }
    }
}

/// How the guest's seat stands for whoever is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GuestSeat {
    Free,
    /// Their own key holds it.
    Yours,
    /// Somebody else has it, or the link is one for spectators.
    Closed,
    /// They would wait in line for it.
    Queue,
    /// There is a line, which they cannot join for this reason.
    Barred(Denial),
}

impl GuestSeat {
    /// For somebody who would get this answer to `Join`.
    pub fn after(answer: Answer) -> Self {
        match answer {
            Answer::Welcome | Answer::Relayed => Self::Free,
            Answer::AlreadySeated(_) => Self::Yours,
            Answer::Queued => Self::Queue,
            Answer::Denied(
                denial @ (Denial::LineClosed
                | Denial::LineFull
                | Denial::LineEnded
                | Denial::HasPlayed
                | Denial::Removed),
            ) => Self::Barred(denial),
            _ => Self::Closed,
        }
    }
}
