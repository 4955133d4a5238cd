//! Keeps what the player does in lessons, in puzzles, against the computer and in reviews.

use std::sync::mpsc::{self, Receiver, Sender};

use visavis_analysis::learn::provable_mistakes;
use visavis_rules::{Game, Kind};
use visavis_view::{Progress, ProgressEntry};

use super::{Screen, Shell};
use crate::pace::Waker;

pub struct KeptProgress {
    pub progress: Progress,
    /// For what other threads find.
    found: (Sender<ProgressEntry>, Receiver<ProgressEntry>),
}

impl KeptProgress {
    pub fn new(progress: Progress) -> Self {
        Self { progress, found: mpsc::channel() }
    }

    /// Looks for puzzles among a review's mistakes.
    fn search(&self, positions: Vec<Game>, waker: Waker) {
        let found = self.found.0.clone();
        std::thread::spawn(move || {
            for entry in provable_mistakes(&positions) {
                let _ = found.send(entry);
            }
            waker();
        });
    }
}

impl Shell {
    pub(super) fn add_progress(&mut self, entry: ProgressEntry) {
        if !self.kept.progress.add(&entry) {
            return;
        }
        for screen in &mut self.stack {
            if let Screen::Learn(learn) = screen {
                learn.trainer.progress.clone_from(&self.kept.progress);
            }
        }
        let data = self.data.clone();
        self.clerk.save(move || data.add_progress(&entry));
    }

    /// Takes what the screen on top has come to.
    pub(super) fn keep_progress(&mut self) {
        let mut entries: Vec<ProgressEntry> = self.kept.found.1.try_iter().collect();
        match self.stack.last_mut() {
            Some(Screen::Learn(learn)) => {
                for output in learn.outputs.drain(..) {
                    output.cues.into_iter().for_each(|cue| self.sounds.play(cue, self.preferences.get()));
                    entries.extend(output.entry);
                }
            }
            Some(Screen::Review(review)) => {
                if let Some(positions) = review.take_mistakes() {
                    self.kept.search(positions, self.waker.clone());
                }
            }
            _ => {}
        }
        for entry in entries {
            self.add_progress(entry);
        }
    }

    /// The games that the player has neither learned nor played.
    pub(super) fn new_games(&self) -> Vec<Kind> {
        let is_new = |kind: &Kind| !self.kept.progress.knows_rules(*kind) && !self.opponents.played.contains(kind);
        Kind::ALL.iter().copied().filter(is_new).collect()
    }
}
