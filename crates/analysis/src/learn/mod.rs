//! The screens for learning, without a toolkit: an overview for each game, its lessons and its puzzles.
//!
//! [`Trainer`] says what to draw, and each control carries a [`LearnAction`] back to it. A front end stores the entries
//! that come out, and sends [`LearnAction::Advance`] after [`MOVE_PAUSE`] while the board is playing something out.

mod board;
mod cards;
mod exercise;
mod overview;
mod record;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use board::LearningBoard;
pub use exercise::Phase;
use exercise::{Exercise, Task};
pub use overview::{DailyPuzzle, Overview};
pub use record::{PuzzleRecord, provable_mistakes};
use serde::{Deserialize, Serialize};
use visavis_i18n::Words;
use visavis_records::Record;
use visavis_rules::{Kind, Move, Point};
use visavis_view::{Control, Cue, Progress, ProgressEntry, PuzzleResult};

use crate::{lessons::Lesson, puzzles::Puzzle};

/// Between two moves that are played out.
pub const MOVE_PAUSE: Duration = Duration::from_millis(750);

pub type LearnControl = Control<LearnAction>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LearnPlace {
    Overview(Kind),
    /// By its place in the game's list, and the step.
    Lesson(Kind, u8, u8),
    /// A step of the rules lesson, for a guest whose host is waiting.
    BeforeGame(Kind, u8),
    /// Whichever is next for the player.
    Puzzles(Kind),
    Puzzle(Kind, u32),
    Daily,
    Mistakes(Kind),
}

impl LearnPlace {
    /// None where the day decides.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Overview(kind)
            | Self::Lesson(kind, ..)
            | Self::BeforeGame(kind, _)
            | Self::Puzzles(kind)
            | Self::Puzzle(kind, _)
            | Self::Mistakes(kind) => Some(kind),
            Self::Daily => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LearnAction {
    Open(LearnPlace),
    /// To the overview, or from there out.
    Back,
    Try(Move),
    /// A finger on the board, whose first tap on small cells only aims.
    Tap(Point),
    ToggleDie(u8),
    Advance,
    Again,
    Reveal,
    Analyze,
    /// Against this level.
    Play(Kind, u8),
}

/// What only a front end can do.
pub enum LearnExit {
    Leave,
    Analyze(Box<Record>),
    Play(Kind, u8),
}

/// What an action has led to.
#[derive(Default)]
pub struct LearnOutput {
    /// To be stored.
    pub entry: Option<ProgressEntry>,
    pub cues: Vec<Cue>,
    pub exit: Option<LearnExit>,
}

pub struct Trainer {
    pub progress: Progress,
    /// As [`day_of`](visavis_view::day_of) counts.
    pub today: u32,
    place: LearnPlace,
    /// None in an overview.
    exercise: Option<Exercise>,
}

impl Trainer {
    /// At the game's overview if there is no such place.
    pub fn new(place: LearnPlace, progress: Progress, today: u32) -> Self {
        let mut trainer = Self { progress, today, place, exercise: None };
        trainer.open(place);
        trainer
    }

    /// What a reload is to come back to.
    pub fn place(&self) -> LearnPlace {
        self.place
    }

    /// None in an overview.
    pub fn board(&self) -> Option<&LearningBoard> {
        self.exercise.as_ref().map(|exercise| &exercise.board)
    }

    pub fn phase(&self) -> Option<Phase> {
        self.exercise.as_ref().map(|exercise| exercise.phase)
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        if let Task::Puzzle(task) = &self.exercise.as_ref()?.task { Some(&task.puzzle) } else { None }
    }

    /// What the last try has been answered.
    pub fn answer(&self) -> Option<&str> {
        self.exercise.as_ref()?.answer.as_deref()
    }

    /// Whether a click on the board makes a move.
    pub fn is_playable(&self) -> bool {
        self.phase() == Some(Phase::Asking) && self.board().is_some_and(|board| !board.is_playing_out())
    }

    fn kind(&self) -> Kind {
        self.place.kind().unwrap_or_else(|| Puzzle::daily(self.today).start.variant().kind())
    }

    fn open(&mut self, place: LearnPlace) {
        let lesson =
            |kind, index: u8, step: u8| Exercise::of_lesson(Lesson::of(kind).get(usize::from(index))?, step.into());
        let listed = |puzzle: Option<Puzzle>| Exercise::of_puzzle(puzzle?, None);
        self.exercise = match place {
            LearnPlace::Overview(_) => None,
            LearnPlace::Lesson(kind, index, step) => lesson(kind, index, step),
            LearnPlace::BeforeGame(kind, step) => lesson(kind, 0, step),
            LearnPlace::Puzzles(kind) => listed(PuzzleRecord::new(&self.progress, kind).next(self.today)),
            LearnPlace::Puzzle(kind, number) => listed(Puzzle::get(kind, number)),
            LearnPlace::Daily => listed(Some(Puzzle::daily(self.today))),
            LearnPlace::Mistakes(kind) => self.next_mistake(kind),
        };
        self.place = match (place, self.puzzle()) {
            (LearnPlace::Puzzles(kind), Some(puzzle)) => LearnPlace::Puzzle(kind, puzzle.number),
            _ => place,
        };
        if self.exercise.is_none() {
            self.place = LearnPlace::Overview(self.kind());
        }
    }

    /// One that was failed just now stays open, and comes after the others.
    fn next_mistake(&self, kind: Kind) -> Option<Exercise> {
        let mut open = record::open_mistakes(&self.progress, kind);
        if let Some(Exercise { task: Task::Puzzle(task), .. }) = &self.exercise
            && let Some(index) = open.iter().position(|(code, _)| Some(code) == task.mistake.as_ref())
        {
            open.rotate_left(index + 1);
        }
        open.into_iter().find_map(|(code, game)| Exercise::of_puzzle(Puzzle::from_position(&game)?, Some(code)))
    }

    pub fn act(&mut self, action: LearnAction, words: Words) -> LearnOutput {
        let mut output = LearnOutput::default();
        let is_playable = self.is_playable();
        match (action, &mut self.exercise) {
            (LearnAction::Open(place), _) => self.open(place),
            (LearnAction::Play(kind, level), _) => output.exit = Some(LearnExit::Play(kind, level)),
            (LearnAction::Back, Some(_)) if !matches!(self.place, LearnPlace::BeforeGame(..) | LearnPlace::Daily) => {
                self.open(LearnPlace::Overview(self.kind()));
            }
            (LearnAction::Back, _) => output.exit = Some(LearnExit::Leave),
            (_, None) => {}
            (LearnAction::Advance, Some(exercise)) => output.cues = exercise.board.advance(),
            (LearnAction::Again, Some(exercise)) if exercise.phase == Phase::Wrong => exercise.ask_again(),
            (LearnAction::Reveal, Some(exercise)) if exercise.phase != Phase::Done => {
                output.cues = exercise.reveal(words)
            }
            (LearnAction::Analyze, Some(Exercise { task: Task::Puzzle(task), .. })) if task.has_counted => {
                output.exit = Some(LearnExit::Analyze(Box::new(Record::new(task.puzzle.start.clone(), Vec::new()))));
            }
            (LearnAction::Again | LearnAction::Reveal | LearnAction::Analyze, _) => {}
            // A click on the board hurries what is being played out, and then takes a wrong try back.
            (_, Some(exercise)) if exercise.board.is_playing_out() => output.cues = exercise.board.advance(),
            (_, Some(exercise)) if exercise.phase == Phase::Wrong => exercise.ask_again(),
            _ if !is_playable => {}
            (LearnAction::ToggleDie(die), Some(Exercise { board, .. })) => {
                board.keep = board.keep.toggled(usize::from(die % 5));
            }
            (LearnAction::Tap(point), Some(Exercise { board, .. }))
                if board.game.five().is_some() && board.aimed != Some(point) =>
            {
                board.aimed = Some(point);
            }
            (LearnAction::Tap(point), _) => return self.act(LearnAction::Try(Move::Place(point)), words),
            (LearnAction::Try(mv), Some(exercise)) => {
                exercise.board.aimed = None;
                output.cues = exercise.try_move(mv, words);
                if exercise.phase == Phase::Done && matches!(exercise.task, Task::Puzzle(_)) {
                    output.cues.push(Cue::Won);
                }
            }
        }
        output.entry = self.count();
        output
    }

    /// A lesson counts at its end. A puzzle counts once: at its end, or at the first wrong move.
    fn count(&mut self) -> Option<ProgressEntry> {
        let exercise = self.exercise.as_mut().filter(|exercise| exercise.phase != Phase::Asking)?;
        let (kind, phase) = (exercise.kind(), exercise.phase);
        let entry = match &mut exercise.task {
            Task::Lesson { lesson, step } if phase != Phase::Wrong && *step + 1 == lesson.steps().len() => {
                ProgressEntry::Lesson(lesson.id.to_owned())
            }
            Task::Puzzle(task) if !task.has_counted => {
                task.has_counted = true;
                let is_solved = phase == Phase::Done;
                match &task.mistake {
                    Some(code) if is_solved => ProgressEntry::Mended(code.clone()),
                    Some(_) => return None,
                    None => {
                        let Puzzle { number, rating, .. } = task.puzzle;
                        ProgressEntry::Puzzle(PuzzleResult { kind, number, rating, is_solved, day: self.today })
                    }
                }
            }
            _ => return None,
        };
        let before = PuzzleRecord::new(&self.progress, kind).rating();
        let is_news = self.progress.add(&entry);
        if let (Task::Puzzle(task), ProgressEntry::Puzzle(_)) = (&mut exercise.task, &entry) {
            task.ratings = Some((before, PuzzleRecord::new(&self.progress, kind).rating()));
        }
        is_news.then_some(entry)
    }
}
