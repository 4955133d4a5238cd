//! What the lobby's side knows of the player's second link.

use visavis_protocol::{Activity, Denial, LobbyRefusal};

use crate::{Command, LobbyTrip, Problem, RelayTask, Situation};

/// Tells one trip from those before it, which may still be saying goodbye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TripId(pub(super) u32);

/// What a [`LobbySession`](crate::LobbySession) wants its driver to do on a second link.
#[derive(Debug)]
pub enum TripOrder {
    /// Dial the relay for this with a machine of its own, and hand back all its events, up to `Closed`.
    Begin(TripId, RelayTask),
    /// For the trip that was begun last.
    Command(Command),
}

pub(super) struct Trip {
    pub(super) id: TripId,
    pub(super) task: RelayTask,
    pub(super) situation: Situation,
    pub(super) leaving: bool,
}

impl Trip {
    pub(super) fn new(id: TripId, task: RelayTask) -> Self {
        Self { id, task, situation: Situation::default(), leaving: false }
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.leaving && self.situation.is_playing()
    }

    pub(super) fn activity(&self) -> Activity {
        let situation = &self.situation;
        match (self.task.trip(), &situation.view) {
            (LobbyTrip::Watching, _) => Activity::Watching,
            (LobbyTrip::Seeking(_) | LobbyTrip::Hosting(_), None) => Activity::Seeking,
            (_, Some(_)) if !situation.is_playing() && !situation.may_play_again() => Activity::Free,
            _ => Activity::Playing,
        }
    }

    /// What to tell the player of the problem that has ended this trip.
    pub(super) fn explain(&self, failure: Problem) -> Option<Problem> {
        match (failure, self.task) {
            // Whoever is kicked is kicked from the lobby too, and hears it there.
            (Problem::Kicked, _) => None,
            // No code was typed, so none is to be checked.
            (Problem::Denied(Denial::NoSuchRoom), RelayTask::Ticket(_)) => Some(LobbyRefusal::GameGone.into()),
            (failure, _) => Some(failure),
        }
    }
}
