//! Lessons, which are played on the board.
//!
//! Each game's file lists its positions and their right moves. `sequel` works out what follows a try. The words are in
//! assets/locales/lessons.
//!
//! ```
//! use visavis_analysis::lessons::Lesson;
//! use visavis_i18n::Words;
//! use visavis_rules::Kind;
//!
//! let step = &Lesson::of(Kind::Renju)[0].steps()[0];
//! let mv = step.solution().ok_or("no solution")?;
//! assert!(step.answer(mv, Words::for_languages(["en"])).is_right);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dice;
mod gomoku;
mod renju;
mod reversi;
mod script;
mod sequel;
mod step;
mod tictactoe;

pub use step::Step;
use visavis_i18n::Words;
use visavis_rules::Kind;

#[derive(Debug)]
pub struct Lesson {
    /// Stored with a player's progress, so it never changes.
    pub id: &'static str,
    pub kind: Kind,
    steps: &'static [Step],
}

impl Lesson {
    /// In teaching order. The first teaches the rules, and has the id `{kind}-rules`.
    pub fn of(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::TicTacToe => tictactoe::LESSONS,
            Kind::Gomoku => gomoku::LESSONS,
            Kind::Renju => renju::LESSONS,
            Kind::Reversi => reversi::LESSONS,
            Kind::Dice => dice::LESSONS,
        }
    }

    pub fn title(&self, words: Words) -> String {
        words.get(&format!("lesson-title-{}", self.id))
    }

    pub fn steps(&self) -> &'static [Step] {
        self.steps
    }
}
