//! What there is to learn in one game, and how far the player has come.

use visavis_i18n::{Words, t};
use visavis_rules::Kind;
use visavis_view::{Persona, Picture, Progress};

use super::{LearnAction, LearnControl, LearnPlace, PuzzleRecord, Trainer, cards::control, record::open_mistakes};
use crate::{
    lessons::Lesson,
    puzzles::{KINDS, Puzzle},
};

pub struct Overview {
    pub kind: Kind,
    pub games: Vec<(Kind, LearnControl)>,
    /// Each with whether it has been finished. The first that has not is the main button.
    pub lessons: Vec<(LearnControl, bool)>,
    /// The rating, or why there are no puzzles.
    pub puzzle_text: String,
    pub puzzles: Vec<LearnControl>,
    /// Each with whether they have been beaten.
    pub opponents: Vec<(Persona, bool, LearnAction)>,
    pub next_opponent: Persona,
    pub play: LearnControl,
}

/// For the first screen.
pub struct DailyPuzzle {
    pub kind: Kind,
    pub picture: Picture,
    pub is_solved: bool,
}

impl DailyPuzzle {
    pub fn new(progress: &Progress, today: u32) -> Self {
        let puzzle = Puzzle::daily(today);
        let kind = puzzle.start.variant().kind();
        let last = PuzzleRecord::new(progress, kind).last_go(puzzle.number);
        Self {
            kind,
            is_solved: last.is_some_and(|result| result.is_solved && result.day == today),
            picture: Picture::Board { game: Box::new(puzzle.start), foul: None, hints: false },
        }
    }

    pub fn details(&self, words: Words) -> String {
        let state = if self.is_solved { "solved" } else { "open" };
        t!(words, "learn-daily-detail", game = words.game_name(self.kind), state = state)
    }
}

impl Trainer {
    pub fn overview(&self, words: Words) -> Overview {
        let (kind, progress) = (self.kind(), &self.progress);
        let tab = |other: Kind| {
            let open = LearnAction::Open(LearnPlace::Overview(other));
            (other, LearnControl::new(format!("learn-{other}"), words.game_name(other), open).chosen(other == kind))
        };
        let next = Lesson::of(kind).iter().find(|lesson| !progress.has_finished(lesson.id)).map(|lesson| lesson.id);
        let lessons = Lesson::of(kind).iter().zip(0..).map(|(lesson, index)| {
            let open = LearnAction::Open(LearnPlace::Lesson(kind, index, 0));
            let control = LearnControl::new(format!("lesson-{}", lesson.id), lesson.title(words), open);
            (if next == Some(lesson.id) { control.primary() } else { control }, progress.has_finished(lesson.id))
        });
        let opponent = |persona: Persona| {
            (persona, persona.level() <= progress.level_beaten(kind), LearnAction::Play(kind, persona.level()))
        };
        let (puzzle_text, puzzles) = self.puzzle_choices(kind, words);
        Overview {
            kind,
            games: Kind::ALL.iter().copied().map(tab).collect(),
            lessons: lessons.collect(),
            puzzle_text,
            puzzles,
            opponents: Persona::ALL.map(opponent).into(),
            next_opponent: progress.next_opponent(kind),
            play: self.play_control(kind, words),
        }
    }

    fn puzzle_choices(&self, kind: Kind, words: Words) -> (String, Vec<LearnControl>) {
        let daily = control("learn-daily", LearnAction::Open(LearnPlace::Daily), words);
        if !KINDS.contains(&kind) {
            return (t!(words, "learn-no-puzzles"), vec![daily]);
        }
        let (record, mistakes) = (PuzzleRecord::new(&self.progress, kind), open_mistakes(&self.progress, kind).len());
        let mut text = t!(words, "learn-record", rating = record.rating(), solved = record.solved());
        let mut controls = vec![control("learn-solve", LearnAction::Open(LearnPlace::Puzzles(kind)), words), daily];
        if mistakes > 0 {
            let open = LearnAction::Open(LearnPlace::Mistakes(kind));
            controls.push(LearnControl::new("learn-own", t!(words, "learn-own", count = mistakes), open));
        } else {
            text = format!("{text} {}", t!(words, "learn-own-hint"));
        }
        (text, controls)
    }
}
