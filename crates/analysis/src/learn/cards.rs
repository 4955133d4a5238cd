//! What is said beside the board of a lesson or a puzzle, and its buttons.

use visavis_i18n::{Words, t};
use visavis_rules::{Kind, Move};

use super::{
    LearnAction, LearnControl, LearnPlace, Phase, Trainer,
    exercise::{Exercise, PuzzleTask, Task},
};
use crate::{AnalysisCard, CardTone, Severity, lessons::Lesson, move_text};

/// Labeled by the message of its id.
pub(super) fn control(id: &str, action: LearnAction, words: Words) -> LearnControl {
    LearnControl::new(id, words.get(id), action)
}

impl Trainer {
    /// The title, and a line under it.
    pub fn heading(&self, words: Words) -> (String, String) {
        let game = words.game_name(self.kind());
        match self.exercise.as_ref().map(|exercise| (&exercise.task, exercise.phase)) {
            None => (t!(words, "home-learn"), game),
            Some((Task::Lesson { lesson, step }, _)) => (
                lesson.title(words),
                t!(words, "learn-step", game = game, number = step + 1, total = lesson.steps().len()),
            ),
            Some((Task::Puzzle(task), phase)) => {
                let title = match self.place {
                    LearnPlace::Daily => t!(words, "learn-daily"),
                    LearnPlace::Mistakes(_) => t!(words, "learn-own-title"),
                    _ => t!(words, "learn-numbered", number = task.puzzle.number),
                };
                // The themes would give the solution away.
                let mut details = vec![game];
                if matches!(phase, Phase::Done | Phase::Shown) {
                    details.extend(task.puzzle.themes.iter().map(|theme| theme.text(words)));
                    details
                        .extend(task.mistake.is_none().then(|| t!(words, "learn-rated", rating = task.puzzle.rating)));
                }
                (title, details.join(" · "))
            }
        }
    }

    /// How far a lesson has come, from 0 to 1.
    pub fn share_done(&self) -> Option<f32> {
        let Exercise { task: Task::Lesson { lesson, step }, phase, .. } = self.exercise.as_ref()? else { return None };
        Some((step + usize::from(matches!(phase, Phase::Done | Phase::Shown))) as f32 / lesson.steps().len() as f32)
    }

    /// None in an overview.
    pub fn card(&self, words: Words) -> Option<AnalysisCard<LearnAction>> {
        let exercise = self.exercise.as_ref()?;
        let (id, tone, heading) = match (exercise.phase, &exercise.task) {
            (Phase::Asking, Task::Lesson { lesson, step }) => {
                ("task", CardTone::Task, lesson.steps()[*step].task(words))
            }
            (Phase::Asking, Task::Puzzle(task)) => ("task", CardTone::Task, task.puzzle.task(words)),
            (Phase::Wrong, _) => ("wrong", CardTone::Fault(Severity::Blunder), t!(words, "learn-wrong")),
            (Phase::Done, Task::Lesson { .. }) => ("right", CardTone::Success, t!(words, "learn-right")),
            (Phase::Done, Task::Puzzle(_)) => ("right", CardTone::Success, t!(words, "learn-solved")),
            (Phase::Shown, _) => ("solution", CardTone::Plain, t!(words, "learn-solution")),
        };
        let mut lines = Vec::from_iter(exercise.answer.clone());
        if let Task::Puzzle(task) = &exercise.task
            && let Some((before, after)) = task.ratings.filter(|(before, after)| before != after)
        {
            let change = format!("{:+}", i32::from(after) - i32::from(before));
            lines.push(t!(words, "learn-rating-change", rating = after, change = change));
        }
        let mut controls = self.controls(exercise, words);
        controls.retain(|row| !row.is_empty());
        Some(AnalysisCard { id, tone, heading, lines, controls })
    }

    fn controls(&self, exercise: &Exercise, words: Words) -> Vec<Vec<LearnControl>> {
        let reveal = control("learn-reveal", LearnAction::Reveal, words);
        let again = control("learn-again", LearnAction::Again, words).primary();
        let analyze = control("learn-analyze", LearnAction::Analyze, words);
        match (exercise.phase, &exercise.task) {
            (Phase::Asking, _) => vec![other_moves(exercise, words), vec![reveal.quiet()]],
            (Phase::Wrong, Task::Lesson { .. }) => vec![vec![again, reveal]],
            (Phase::Wrong, Task::Puzzle(_)) => vec![vec![again], vec![reveal, analyze]],
            (_, Task::Lesson { lesson, step }) => vec![self.after_step(lesson, *step, words)],
            (_, Task::Puzzle(task)) => vec![vec![after_puzzle(task, exercise.kind(), words), analyze]],
        }
    }

    fn after_step(&self, lesson: &Lesson, step: usize, words: Words) -> Vec<LearnControl> {
        let (kind, next_step) = (lesson.kind, step as u8 + 1);
        let is_last = step + 1 == lesson.steps().len();
        let next = |place| vec![control("learn-next", LearnAction::Open(place), words).primary()];
        match self.place {
            LearnPlace::BeforeGame(..) if is_last => {
                vec![control("learn-to-invite", LearnAction::Back, words).primary()]
            }
            LearnPlace::Lesson(_, index, _) if is_last => {
                let play = self.play_control(kind, words);
                let Some(following) = Lesson::of(kind).get(usize::from(index) + 1) else { return vec![play.primary()] };
                let label = t!(words, "learn-next-lesson", title = following.title(words));
                let open = LearnAction::Open(LearnPlace::Lesson(kind, index + 1, 0));
                vec![LearnControl::new("learn-next-lesson", label, open).primary(), play]
            }
            LearnPlace::Lesson(_, index, _) => next(LearnPlace::Lesson(kind, index, next_step)),
            _ => next(LearnPlace::BeforeGame(kind, next_step)),
        }
    }

    pub(super) fn play_control(&self, kind: Kind, words: Words) -> LearnControl {
        let opponent = self.progress.next_opponent(kind);
        let label = t!(words, "computer-next", name = opponent.name(words));
        LearnControl::new("learn-play", label, LearnAction::Play(kind, opponent.level()))
    }
}

fn after_puzzle(task: &PuzzleTask, kind: Kind, words: Words) -> LearnControl {
    let place = if task.mistake.is_some() { LearnPlace::Mistakes(kind) } else { LearnPlace::Puzzles(kind) };
    control("learn-next-puzzle", LearnAction::Open(place), words).primary()
}

/// The moves of an opening that are not made on the board.
fn other_moves(exercise: &Exercise, words: Words) -> Vec<LearnControl> {
    let game = &exercise.board.game;
    let choices = game.legal_moves().into_iter().filter(|mv| matches!(mv, Move::Choose(_)));
    let id = |mv| format!("try-{}", game.variant().move_name(mv));
    choices.map(|mv| LearnControl::new(id(mv), move_text(game, mv, words), LearnAction::Try(mv))).collect()
}
