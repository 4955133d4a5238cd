//! Going over a game: its variations, the computer's verdicts on its moves, and hints. Also lessons and puzzles.
//!
//! Nothing here does I/O or starts a thread. The searches block, so a front end runs them in the background.
//!
//! ```
//! use visavis_analysis::{Review, Severity, Study, findings};
//! use visavis_bots::Limit;
//! use visavis_records::Record;
//! use visavis_rules::{Game, Variant};
//!
//! let moves = ["b2", "b1"].map(|name| Variant::TicTacToe.parse_move(name).unwrap());
//! let study = Study::from(Record::new(Game::new(Variant::TicTacToe)?, moves.to_vec()));
//! let mut review = Review::new(study.clone());
//! for (position, finding) in findings(&study, &Limit::none()) {
//!     review.add(position, finding);
//! }
//! assert_eq!(review.faults(None), [1]);
//! assert_eq!(review.judgment(1).and_then(|judgment| judgment.severity), Some(Severity::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod advice;
mod board;
mod database;
mod finding;
mod judgment;
pub mod learn;
pub mod lessons;
mod look;
mod opening_names;
pub mod puzzles;
mod reasons;
mod response;
mod review;
mod study;
mod symmetry;
mod tree;

pub use advice::{HINT_TIME, Hint, finding_text, move_text, score_text, signed};
pub use board::{
    AnalysisAction, AnalysisBoard, AnalysisCard, AnalysisControl, BoardSigns, CANDIDATES, CandidateRow, CardTone,
    PointLabel, Search, SearchNews,
};
pub use database::{Continuation, Database};
pub use finding::{Examiner, Finding, findings};
pub use judgment::{Judgment, Severity};
pub use look::{Look, candidates};
pub use opening_names::NamedOpening;
pub use response::Response;
pub use review::Review;
pub use study::Study;
pub use tree::{Node, Tree};
