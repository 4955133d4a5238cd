//! What the lobby's side knows of the player's second link.

use visavis_protocol::{Activity, Denial, LobbyRefusal};

use visavis_table::{MatchId, Name, Setup};

use crate::{Command, LobbyTrip, Problem, RecordName, RelayTask, Situation, StoreError};

/// Tells one trip from those before it, which may still be saying goodbye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TripId(pub(super) u32);

/// What a [`LobbySession`](crate::LobbySession) wants its driver to do on a second link.
#[derive(Debug)]
pub enum TripOrder {
    /// Dial the relay for this with a machine of its own, and hand back all its events, up to `Closed`.
    Begin(TripId, RelayTask),
    /// The same, with a machine that carries on with this saved match.
    Return(TripId, RecordName),
    /// The same, with a game against the computer of this level and name, which needs no link.
    Practice(TripId, Setup, u8, Name),
    /// For the trip that was begun last.
    Command(Command),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    Task(RelayTask),
    Return { id: MatchId, is_asked_for: bool },
    Practice(Setup),
}

impl Errand {
    pub(super) fn trip(self) -> LobbyTrip {
        match self {
            Self::Task(task) => task.trip(),
            Self::Return { .. } => LobbyTrip::Joining,
            Self::Practice(setup) => LobbyTrip::Seeking(setup),
        }
    }
}

pub(super) struct Trip {
    pub(super) id: TripId,
    pub(super) errand: Errand,
    pub(super) situation: Situation,
    pub(super) leaving: bool,
}

impl Trip {
    pub(super) fn new(id: TripId, errand: Errand) -> Self {
        Self { id, errand, situation: Situation::default(), leaving: false }
    }

    /// Whether it is a game that leaving would harm.
    pub(super) fn is_playing(&self) -> bool {
        let may_wait = self.situation.view.as_ref().is_some_and(|view| view.is_local || view.is_slow());
        !self.leaving && self.situation.is_playing() && !may_wait
    }

    pub(super) fn is_at(&self, game: MatchId) -> bool {
        let is_on_the_way = matches!(self.errand, Errand::Return { id, .. } if id == game);
        !self.leaving && self.situation.view.as_ref().map_or(is_on_the_way, |view| view.id == game)
    }

    pub(super) fn activity(&self) -> Activity {
        match (self.errand.trip(), &self.situation.view) {
            _ if matches!(self.errand, Errand::Practice(_)) => Activity::Free,
            (LobbyTrip::Watching, _) => Activity::Watching,
            (LobbyTrip::Seeking(_) | LobbyTrip::Hosting(_), None) => Activity::Seeking,
            (_, Some(view)) if view.verdict.is_some() || view.is_slow() => Activity::Free,
            _ => Activity::Playing,
        }
    }

    /// What to tell the player of the problem that has ended this trip.
    pub(super) fn explain(&self, failure: Problem) -> Option<Problem> {
        match (failure, self.errand) {
            // Another program on this data folder has the game.
            (Problem::Store(StoreError::OpenElsewhere), Errand::Return { is_asked_for: false, .. }) => None,
            // Whoever is kicked is kicked from the lobby too, and hears it there.
            (Problem::Kicked, _) => None,
            // No code was typed, so none is to be checked.
            (Problem::Denied(Denial::NoSuchRoom), Errand::Task(RelayTask::Ticket(_) | RelayTask::WatchTicket(_))) => {
                Some(LobbyRefusal::GameGone.into())
            }
            (failure, _) => Some(failure),
        }
    }
}
