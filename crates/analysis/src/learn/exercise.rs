//! One step of a lesson, or one puzzle, as the player works on it.

use visavis_i18n::Words;
use visavis_rules::{Kind, Move};
use visavis_view::{Cue, PositionCode};

use super::LearningBoard;
use crate::{
    Response,
    lessons::Lesson,
    puzzles::{Attempt, Puzzle},
};

pub(super) enum Task {
    Lesson { lesson: &'static Lesson, step: usize },
    Puzzle(Box<PuzzleTask>),
}

pub(super) struct PuzzleTask {
    pub puzzle: Puzzle,
    pub attempt: Attempt,
    /// Set if it is from one of the player's games.
    pub mistake: Option<PositionCode>,
    /// The player's rating before and after, once this go has counted.
    pub ratings: Option<(u16, u16)>,
    pub has_counted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Asking,
    Wrong,
    Done,
    /// The player has asked for the solution.
    Shown,
}

pub(super) struct Exercise {
    pub task: Task,
    pub board: LearningBoard,
    pub phase: Phase,
    /// To the last try.
    pub answer: Option<String>,
}

impl Exercise {
    pub(super) fn of_lesson(lesson: &'static Lesson, step: usize) -> Option<Self> {
        Self::new(Task::Lesson { lesson, step })
    }

    pub(super) fn of_puzzle(puzzle: Puzzle, mistake: Option<PositionCode>) -> Option<Self> {
        let attempt = Attempt::new(&puzzle);
        Self::new(Task::Puzzle(Box::new(PuzzleTask { puzzle, attempt, mistake, ratings: None, has_counted: false })))
    }

    fn new(task: Task) -> Option<Self> {
        Some(Self { board: task.board()?, task, phase: Phase::Asking, answer: None })
    }

    pub(super) fn kind(&self) -> Kind {
        self.board.game.variant().kind()
    }

    /// Back to the position in which a move is asked for.
    pub(super) fn ask_again(&mut self) {
        if let Some(board) = self.task.board() {
            (self.board, self.phase, self.answer) = (board, Phase::Asking, None);
        }
    }

    pub(super) fn try_move(&mut self, mv: Move, words: Words) -> Vec<Cue> {
        let (response, is_last) = match &mut self.task {
            Task::Lesson { lesson, step } => (lesson.steps()[*step].answer(mv, words), true),
            Task::Puzzle(task) => (task.attempt.answer(mv, words), task.attempt.is_solved()),
        };
        self.phase = match (response.is_right, is_last) {
            (true, true) => Phase::Done,
            // A move that the rules refuse is no try.
            (false, _) if !response.line.is_empty() => Phase::Wrong,
            _ => Phase::Asking,
        };
        self.show(response)
    }

    pub(super) fn reveal(&mut self, words: Words) -> Vec<Cue> {
        self.ask_again();
        let response = match &self.task {
            Task::Lesson { lesson, step } => {
                let step = &lesson.steps()[*step];
                step.solution().map(|mv| step.answer(mv, words)).unwrap_or_default()
            }
            Task::Puzzle(task) => {
                let line = Response::line_of(task.attempt.game(), task.attempt.rest_of_solution());
                let names: Vec<_> = line.iter().map(|(mv, game)| words.move_name(game.variant(), *mv)).collect();
                Response { text: names.join(" "), line, ..Response::default() }
            }
        };
        self.phase = Phase::Shown;
        self.show(response)
    }

    fn show(&mut self, response: Response) -> Vec<Cue> {
        let cues = self.board.play_out(&response);
        self.answer = Some(response.text);
        cues
    }
}

impl Task {
    fn board(&self) -> Option<LearningBoard> {
        Some(match self {
            Self::Lesson { lesson, step } => {
                let step = lesson.steps().get(*step)?;
                LearningBoard::new(step.start()?, step.last_move(), step.marked())
            }
            Self::Puzzle(task) => LearningBoard::new(task.attempt.game().clone(), None, Vec::new()),
        })
    }
}
