//! The page's analysis board, hints, lessons and puzzles. They run in workers of their own, in a program that is fetched only when one is
//! asked for: a [`StudyDesk`] draws the screen, and two more workers do its [`ComputerJob`]s.

mod desk;
mod job;
mod learning;
mod screen;

pub use desk::{DeskOutput, StudyDesk};
pub use job::ComputerJob;
use serde::{Deserialize, Serialize};
use visavis_analysis::{
    AnalysisAction, Study,
    learn::{LearnAction, LearnPlace},
};
use visavis_rules::{Color, Game, Move, Variant};
use visavis_session::{Holder, MatchView, Record};
use visavis_view::{Cue, PositionCode};

/// A game, as it travels between the workers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GameCopy {
    /// With the players, Black first.
    Moves(Variant, Vec<Move>, [String; 2]),
    /// A stored match. Only that tells what the dice have shown.
    Record(Vec<u8>),
    /// A puzzle's.
    Position(PositionCode),
}

impl GameCopy {
    pub(crate) fn of_moves(view: &MatchView) -> Self {
        let moves = view.plies.iter().map(|ply| ply.mv).collect();
        Self::Moves(view.start.variant(), moves, Color::BOTH.map(|color| view.name_of(color).to_string()))
    }

    fn study(&self) -> Option<Study> {
        Some(match self {
            Self::Moves(variant, moves, players) => {
                let record = visavis_records::Record::new(Game::new(*variant).ok()?, moves.clone());
                visavis_records::Record { players: players.clone().map(Some), ..record }.into()
            }
            Self::Position(code) => visavis_records::Record::new(code.game()?, Vec::new()).into(),
            Self::Record(bytes) => (&MatchView::new(&Record::parse(bytes).ok()?.table, Holder::Spectator, None)).into(),
        })
    }
}

/// From the player's worker to the desk.
#[derive(Serialize, Deserialize)]
pub(crate) enum DeskRequest {
    /// With the player's color at its end, if they have played it, and a fresh seed.
    Open(GameCopy, Option<Color>, [u8; 32]),
    Act(AnalysisAction),
    /// For the game's last position. Its number comes back with the answer.
    Hint(GameCopy, u32),
    /// With the day, and the progress as its lines. The first begins at the place that it opens.
    Learn(LearnAction, u32, String),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum DeskAnswer {
    /// What the analysis board's `main` holds.
    Screen(String),
    Hint(u32, Move, String),
    /// Lines to add to the progress.
    Progress(String),
    Learned {
        place: LearnPlace,
        cues: Vec<Cue>,
        is_playing_out: bool,
    },
    Leave,
}
