//! One game, apart from any format.

use std::collections::BTreeMap;

use visavis_rules::{Game, Move, Outcome};

use crate::{ReadingNote, RecordFault};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub start: Game,
    /// As `Game::play` takes them: Reversi's forced passes are left out.
    pub moves: Vec<Move>,
    /// Black and White, by the colors that they hold at the end.
    pub players: [Option<String>; 2],
    pub event: Option<String>,
    pub date: Option<String>,
    /// A result that the board does not show, such as a resignation or a time-out.
    pub ending: Option<Outcome>,
    /// The moves of the variations, each with the number of the position that it is made in. The start is 0, each of
    /// `moves` leads to the next number, and each of these to the next after those.
    pub side_moves: Vec<(usize, Move)>,
    /// By the number of their position.
    pub comments: BTreeMap<usize, String>,
    /// The file's last move, if the rules refuse it. It is not among `moves`, and is not saved.
    pub illegal_move: Option<RecordFault>,
    /// What reading the file has left out or assumed. It is not saved.
    pub notes: Vec<ReadingNote>,
}

impl Record {
    pub fn new(start: Game, moves: Vec<Move>) -> Self {
        Self {
            start,
            moves,
            players: [None, None],
            event: None,
            date: None,
            ending: None,
            side_moves: Vec::new(),
            comments: BTreeMap::new(),
            illegal_move: None,
            notes: Vec::new(),
        }
    }

    /// Replays the moves to the final position. It stops at an illegal one, which a record from a file never has.
    pub fn game(&self) -> Game {
        let mut game = self.start.clone();
        for &mv in &self.moves {
            if game.play(mv).is_err() {
                break;
            }
        }
        game
    }

    /// The result on the board or, failing that, the recorded ending. This replays the moves.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game().outcome().or_else(|| self.ending.clone())
    }
}
