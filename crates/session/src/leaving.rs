//! What leaving does to a running game.

use visavis_table::Timestamp;

use crate::{MatchView, Presence};

/// What leaving would do just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// The game can be finished another day.
    PutsAside,
    /// It has not got under way.
    Aborts,
    /// The opponent has been away too long.
    ClaimsWin,
    /// The opponent is away and out of time. Unless they have moved in time, they lose.
    LeavesOpen,
    Loses,
}

impl Leaving {
    /// `can_save` is false for a player without a disk. A game would not outlast its countdown if it were put aside.
    pub(crate) fn new(
        view: &MatchView,
        opponent: Presence,
        can_save: bool,
        has_countdown: bool,
        now: Timestamp,
    ) -> Self {
        let is_out_of_time = view.clocks.is_some_and(|clocks| clocks.left(view.near_seat().other(), now) == 0);
        match opponent {
            _ if view.is_slow() && can_save => Self::PutsAside,
            _ if has_countdown && view.may_abort => Self::Aborts,
            _ if view.terms.setup.may_be_put_aside() && can_save && view.has_begun => Self::PutsAside,
            _ if view.may_abort && !view.is_local => Self::Aborts,
            Presence::Away { claim_at: Some(at), .. } if now >= at => Self::ClaimsWin,
            _ if opponent != Presence::Here && is_out_of_time && can_save => Self::LeavesOpen,
            _ => Self::Loses,
        }
    }
}
