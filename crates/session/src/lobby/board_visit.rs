//! What the lobby's side knows of the player's second link.

use visavis_protocol::{Activity, Denial, LobbyRefusal};

use crate::{
    BoardPurpose, Command, DeliveryCause, Goal, Holder, Problem, RecordName, RelayTask, Situation, StoreError,
};

/// What a [`LobbySession`](super::LobbySession) wants the dialer to do beside the lobby.
pub(crate) enum BoardOrder {
    /// Run a machine of its own for this, and hand back all its events, up to `Closed`.
    Begin(Goal),
    /// For the one that was begun last.
    Command(Command),
    /// Leave that one, without handing back any more of its events.
    Abandon,
    /// Bring a saved match in step with the relay.
    Deliver(RecordName, DeliveryCause),
}

/// Playing, watching or waiting for a game, while staying in the lobby.
pub(super) struct BoardVisit {
    goal: Goal,
    /// False for a game that the lobby has led back to by itself.
    pub(super) is_asked_for: bool,
    pub(super) situation: Situation,
    pub(super) leaving: bool,
}

impl BoardVisit {
    pub(super) fn new(goal: Goal) -> Self {
        Self { goal, is_asked_for: true, situation: Situation::default(), leaving: false }
    }

    pub(super) fn task(&self) -> Option<RelayTask> {
        match self.goal {
            Goal::AtRelay(_, task) => Some(task),
            Goal::Reopen(_, setup, ..) => Some(RelayTask::Host(setup)),
            _ => None,
        }
    }

    /// As the front end is told it.
    pub(super) fn purpose(&self) -> BoardPurpose {
        match self.goal {
            Goal::Local(setup, ..) => BoardPurpose::Seeking(setup),
            _ => self.task().map_or(BoardPurpose::Joining, RelayTask::purpose),
        }
    }

    /// Whether it is a game against the computer.
    pub(super) fn is_practice(&self) -> bool {
        match &self.goal {
            Goal::Resume(record) => record.holder() == Holder::Computer,
            goal => matches!(goal, Goal::Local(..)),
        }
    }

    /// Whether it is a game that leaving would harm.
    pub(super) fn is_playing(&self) -> bool {
        let may_wait = self.situation.view.as_ref().is_some_and(|view| view.is_local || view.is_slow());
        !self.leaving && self.situation.is_playing() && !may_wait
    }

    pub(super) fn is_at(&self, record: &RecordName) -> bool {
        match &self.situation.view {
            _ if self.leaving => false,
            Some(view) => RecordName::new(view.id, record.holder()) == *record,
            None => match &self.goal {
                Goal::Resume(wanted) => wanted == record,
                Goal::Return(id, seat) => RecordName::new(*id, Holder::Seat(*seat)) == *record,
                _ => false,
            },
        }
    }

    pub(super) fn activity(&self) -> Activity {
        match (self.purpose(), &self.situation.view) {
            _ if self.is_practice() => Activity::Free,
            (BoardPurpose::Watching, _) => Activity::Watching,
            (BoardPurpose::Seeking(_) | BoardPurpose::Hosting(_), None) => Activity::Seeking,
            (_, Some(view)) if view.verdict.is_some() || view.is_slow() => Activity::Free,
            _ => Activity::Playing,
        }
    }

    /// What to tell the player of the problem that has ended this visit.
    pub(super) fn explain(&self, failure: Problem) -> Option<Problem> {
        match failure {
            // Another program on this data folder has the game.
            Problem::Store(StoreError::OpenElsewhere) if !self.is_asked_for => None,
            // Whoever is kicked is kicked from the lobby too, and hears it there.
            Problem::Kicked | Problem::LoggedOut | Problem::Denied(Denial::BannedFor(_)) => None,
            // No code was typed, so none is to be checked.
            Problem::Denied(Denial::NoSuchRoom)
                if matches!(self.task(), Some(RelayTask::Ticket(_) | RelayTask::WatchTicket(_))) =>
            {
                Some(LobbyRefusal::GameGone.into())
            }
            failure => Some(failure),
        }
    }
}
