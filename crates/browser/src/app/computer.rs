//! The computer's seat. It thinks in a worker of its own.

use rand::RngExt;
use visavis_i18n::t;
use visavis_rules::Move;
use visavis_session::{Command, Computer, Decision, EngineFault, Event, Holder, RecordName};
use visavis_table::{Due, MatchId, Seat, Timestamp, decode, encode};

use super::App;
use crate::{Effect, Thought};

#[derive(Default)]
pub(super) struct ComputerSeat {
    level: u8,
    /// The match and the length of its log, when it was asked last.
    asked: Option<(MatchId, u32)>,
    /// No sooner is its move shown.
    pause_ends: Timestamp,
    decision: Option<Decision>,
}

impl ComputerSeat {
    pub(super) fn decision_due(&self) -> Option<Timestamp> {
        self.decision.as_ref().map(|_| self.pause_ends)
    }
}

impl App {
    pub(super) fn tell_computer(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::Computer(Computer::Level(level)) => {
                self.computer = ComputerSeat { level: *level, ..Default::default() }
            }
            Event::Match(_, view) if view.is_against_computer() && view.due == Some(Due::Move(Seat::One)) => {
                let question = Some((view.id, view.entries));
                if self.computer.asked == question {
                    return;
                }
                self.computer.asked = question;
                self.computer.pause_ends = now + Computer::pause(view, now);
                let thought = Thought {
                    id: view.id,
                    entries: view.entries,
                    record: self
                        .shelf()
                        .record(RecordName::new(view.id, Holder::Computer).as_str())
                        .unwrap_or_default(),
                    level: self.computer.level,
                    time: Computer::thinking_time(view, now),
                    seed: self.driver.browser.rng.random(),
                };
                self.effects.push_back(Effect::Think(encode(&thought)));
            }
            _ => {}
        }
    }

    /// The computer's answer. It is empty if its worker has failed, which costs neither side the game.
    pub fn handle_thought(&mut self, answer: &[u8], now: Timestamp) {
        match decode::<(MatchId, u32, Option<Move>)>(answer) {
            Some((id, entries, choice)) => {
                self.computer.decision = Some(Decision { id, entries, choice: choice.ok_or(EngineFault::Resigned) });
            }
            None if self.state.situation.view.as_ref().is_some_and(|view| view.is_local) => {
                self.suspend(t!(self.words(), "page-computer-missing"));
            }
            None => {}
        }
        self.handle_time(now);
    }

    pub(super) fn decide_if_due(&mut self, now: Timestamp) {
        if now >= self.computer.pause_ends
            && let Some(decision) = self.computer.decision.take()
            && self.state.situation.view.as_ref().is_some_and(|view| view.id == decision.id)
        {
            self.driver.handle_command(Command::Computer(decision), now);
        }
    }
}
