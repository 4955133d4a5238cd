//! The computer, which thinks in a worker of its own.

use rand::RngExt;
use visavis_i18n::t;
use visavis_rules::Move;
use visavis_session::{Command, Computer, EngineFault, Event, Holder, RecordName};
use visavis_table::{MatchId, Timestamp, decode, encode};
use visavis_view::game::{ComputerSeat, ComputerTask};

use super::App;
use crate::{ComputerJob, Effect};

#[derive(Default)]
pub(super) struct ComputerWorker {
    seat: ComputerSeat,
    /// With its answer, once that has come.
    task: Option<(ComputerTask, Option<Command>)>,
}

impl ComputerWorker {
    pub(super) fn answer_due(&self) -> Option<Timestamp> {
        let (task, answer) = self.task.as_ref()?;
        answer.is_some().then_some(task.pause_ends)
    }
}

impl App {
    pub(super) fn tell_computer(&mut self, event: &Event, now: Timestamp) {
        let Some(task) = self.computer.seat.hear(event, now) else { return };
        let view = &task.view;
        if let Computer::Level(level) = task.computer
            && task.is_due()
        {
            let job = ComputerJob::Move {
                id: view.id,
                entries: view.entries,
                record: self.shelf().record(RecordName::new(view.id, Holder::Computer).as_str()).unwrap_or_default(),
                level,
                time: task.thinking_time,
                seed: self.driver.browser.rng.random(),
            };
            self.effects.push_back(Effect::Think(encode(&job)));
        }
        self.computer.task = Some((task, None));
    }

    /// The computer's answer. It is empty if its worker has failed, which costs neither side the game.
    pub fn handle_thought(&mut self, answer: &[u8], now: Timestamp) {
        match (decode::<(MatchId, u32, Option<Move>)>(answer), &mut self.computer.task) {
            (Some((id, entries, choice)), Some((task, answer)))
                if (id, entries) == (task.view.id, task.view.entries) =>
            {
                *answer = Some(task.answer(choice.ok_or(EngineFault::Resigned)));
            }
            (None, _) if self.state.situation.view.as_ref().is_some_and(|view| view.is_local) => {
                self.suspend(t!(self.words(), "page-computer-missing"));
            }
            _ => {}
        }
        self.handle_time(now);
    }

    pub(super) fn decide_if_due(&mut self, now: Timestamp) {
        if self.computer.answer_due().is_some_and(|due| now >= due)
            && let Some((task, Some(answer))) = self.computer.task.take()
            && self.state.situation.view.as_ref().is_some_and(|view| view.id == task.view.id)
        {
            self.driver.handle_command(answer, now);
        }
    }
}
