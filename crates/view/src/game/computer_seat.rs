//! When the computer is asked for a move, how long it may think, and when its move is shown.

use std::sync::Arc;

use visavis_rules::Move;
use visavis_session::{Command, Computer, Decision, EngineFault, Event, MatchView};
use visavis_table::{Due, MatchId, Millis, Seat, TimeControl, Timestamp};

/// How long the best level thinks without a clock, and at most with one.
const THINKING_TIME: Millis = 1500;

/// Follows a client's events. The front end does the thinking, on a thread or in a worker.
#[derive(Default)]
pub struct ComputerSeat {
    computer: Option<Computer>,
    /// The match, the length of its log and whether it was over, in the last task.
    last: Option<(MatchId, u32, bool)>,
}

/// A new position against the computer. It makes all earlier tasks void.
pub struct ComputerTask {
    pub computer: Computer,
    pub view: Arc<MatchView>,
    pub thinking_time: Millis,
    /// Its move waits until then, so that the one before can be seen.
    pub pause_ends: Timestamp,
}

impl ComputerSeat {
    pub fn hear(&mut self, event: &Event, now: Timestamp) -> Option<ComputerTask> {
        match event {
            Event::Computer(computer) => *self = Self { computer: Some(computer.clone()), last: None },
            Event::BoardVisit(_) => *self = Self::default(),
            Event::Match(_, view) if view.is_against_computer() => {
                let position = (view.id, view.entries, view.verdict.is_some());
                if self.last.replace(position) != Some(position) {
                    return Some(ComputerTask::new(self.computer.clone()?, view.clone(), now));
                }
            }
            _ => {}
        }
        None
    }
}

impl ComputerTask {
    fn new(computer: Computer, view: Arc<MatchView>, now: Timestamp) -> Self {
        let left = view.clocks.map_or(0, |clocks| clocks.left(Seat::One, now));
        let share = match view.terms.setup.time {
            TimeControl::None => THINKING_TIME,
            TimeControl::Budget { increment, .. } => (left / 30 + increment / 2).min(left / 4),
            // An opening or a turn of dice is several decisions on one clock.
            TimeControl::PerMove(_) => left / 4,
        };
        let thinking_time = share.min(THINKING_TIME);
        let has_thrown = view.game().dice().is_some_and(|dice| dice.faces().is_some());
        Self { computer, view, thinking_time, pause_ends: now + thinking_time.min(if has_thrown { 1400 } else { 550 }) }
    }

    /// Whether it is the computer's move.
    pub fn is_due(&self) -> bool {
        self.view.due == Some(Due::Move(Seat::One))
    }

    /// The client ignores one that comes after a takeback.
    pub fn answer(&self, choice: Result<Move, EngineFault>) -> Command {
        Command::Computer(Decision { id: self.view.id, entries: self.view.entries, choice })
    }
}
