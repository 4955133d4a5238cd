//! One position of any game, behind one interface.

use strum::Display;

use crate::{
    Board, Color, Dice, Five, IllegalMove, Line, Move, Opening, OptionError, Outcome, Point, Score, Variant,
    reversi::Reversi, tictactoe::TicTacToe,
};

/// What a game's module provides. `Game` makes sure that a finished game gets no further moves.
pub(crate) trait Rules {
    fn to_move(&self) -> Color;
    fn outcome(&self) -> Option<Outcome>;
    /// None if the game counts nothing, or nobody plays that color.
    fn score(&self, color: Color) -> Option<Score>;
    fn pieces(&self) -> Pieces<'_>;
    fn legal_moves(&self) -> Vec<Move>;
    /// Leaves the position as it was if the move is refused.
    fn play(&mut self, mv: Move) -> Result<(), IllegalMove>;
    /// Appends the game's own part of the state, as docs/protocol.md lays it out.
    fn write_state(&self, state: &mut Vec<u8>);

    fn winning_lines(&self) -> &[Line] {
        &[]
    }

    fn forced_pass(&self) -> Option<Color> {
        None
    }
}

/// What a game is played with. Only a new game adds to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces<'a> {
    Board(&'a Board),
    Dice(&'a Dice),
}

/// A player as the rules know them. An opening can change a player's color, never the role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Starter,
    Second,
}

/// The kind of decision that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    Play,
    Place,
    Choose,
    Offer,
    Pick,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Options(#[from] OptionError),
    #[error("this game has no board to put stones on")]
    NoBoard,
    #[error("a set position has no opening: use --opening free")]
    Opening,
    #[error("the stone on {0} cannot be set: {1}")]
    Stone(String, IllegalMove),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Position {
    TicTacToe(TicTacToe),
    Five(Five),
    Reversi(Reversi),
    Dice(Dice),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    variant: Variant,
    position: Position,
}

impl Game {
    pub fn new(variant: Variant) -> Result<Self, OptionError> {
        variant.check()?;
        let position = match variant {
            Variant::TicTacToe => Position::TicTacToe(TicTacToe::new(Board::new(3), Color::Black)),
            Variant::Gomoku { .. } | Variant::Renju { .. } => Position::Five(Five::new(variant)),
            Variant::Reversi => Position::Reversi(Reversi::start()),
            Variant::Dice { solo } => Position::Dice(Dice::new(solo)),
        };
        Ok(Self { variant, position })
    }

    /// A position with the given stones in place of the usual start. The counts need not balance.
    pub fn with_stones(variant: Variant, stones: &[(Point, Color)], to_move: Color) -> Result<Self, SetupError> {
        variant.check()?;
        if variant.opening().is_some_and(|opening| opening != Opening::Free) {
            return Err(SetupError::Opening);
        }
        let mut board = Board::new(variant.size().ok_or(SetupError::NoBoard)?);
        for &(point, color) in stones {
            board.check_free(point).map_err(|why| SetupError::Stone(variant.point_name(point), why))?;
            board.set(point, Some(color));
        }
        let position = match variant {
            Variant::TicTacToe => Position::TicTacToe(TicTacToe::new(board, to_move)),
            Variant::Gomoku { .. } | Variant::Renju { .. } => Position::Five(Five::with_board(variant, board, to_move)),
            Variant::Reversi => Position::Reversi(Reversi::new(board, to_move)),
            Variant::Dice { .. } => return Err(SetupError::NoBoard),
        };
        Ok(Self { variant, position })
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// What lies on the table.
    pub fn pieces(&self) -> Pieces<'_> {
        self.rules().pieces()
    }

    pub fn board(&self) -> Option<&Board> {
        match self.pieces() {
            Pieces::Board(board) => Some(board),
            Pieces::Dice(_) => None,
        }
    }

    /// Where the move that led here has put a piece. A fifth stone that is only offered is none.
    pub fn stone_placed_by(&self, mv: Move) -> Option<Point> {
        mv.point().filter(|point| self.board().is_some_and(|board| board.get(*point).is_some()))
    }

    /// The color of the piece that is placed next, which in an opening need not be its player's.
    pub fn next_piece(&self) -> Option<Color> {
        self.to_move().map(|player| self.five().map_or(player, Five::next_stone))
    }

    /// Whether the move that has led here gets a number in a list: a placed stone does, and a turn of dice once.
    pub fn numbers(&self, mv: Move) -> bool {
        self.stone_placed_by(mv).is_some() || matches!(mv, Move::Score(_))
    }

    /// The details of a Gomoku or Renju position.
    pub fn five(&self) -> Option<&Five> {
        match &self.position {
            Position::Five(five) => Some(five),
            _ => None,
        }
    }

    /// The details of a dice position.
    pub fn dice(&self) -> Option<&Dice> {
        match &self.position {
            Position::Dice(dice) => Some(dice),
            _ => None,
        }
    }

    /// The color of the player who must act, which in an opening need not be the next stone's.
    pub fn to_move(&self) -> Option<Color> {
        self.outcome().is_none().then(|| self.rules().to_move())
    }

    /// Who holds `color` at the moment.
    pub fn role_of(&self, color: Color) -> Role {
        let swapped = self.five().is_some_and(Five::swapped);
        if (color == Color::Black) != swapped { Role::Starter } else { Role::Second }
    }

    pub fn phase(&self) -> Phase {
        self.five().map_or(Phase::Play, |five| five.step().phase())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.rules().outcome()
    }

    /// What `color` has now. None if the game counts nothing, and for White in a game alone.
    pub fn score(&self, color: Color) -> Option<Score> {
        self.rules().score(color)
    }

    pub fn winning_lines(&self) -> &[Line] {
        self.rules().winning_lines()
    }

    /// The color that had no move and was passed for on the way to this position.
    pub fn forced_pass(&self) -> Option<Color> {
        self.rules().forced_pass()
    }

    /// Every move that `play` accepts, except a claim: listing that would give the foul away.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() { Vec::new() } else { self.rules().legal_moves() }
    }

    /// Makes the move, and any pass that it forces. A refused move changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        match &mut self.position {
            Position::TicTacToe(rules) => rules.play(mv),
            Position::Five(rules) => rules.play(mv),
            Position::Reversi(rules) => rules.play(mv),
            Position::Dice(rules) => rules.play(mv),
        }
    }

    /// Whether the last move started a throw that `resolve_chance` has yet to complete.
    pub fn awaits_chance(&self) -> bool {
        match &self.position {
            Position::Dice(dice) => dice.is_rolling(),
            Position::TicTacToe(_) | Position::Five(_) | Position::Reversi(_) => false,
        }
    }

    /// Completes a throw with dice drawn from `entropy`. Does nothing if none is under way.
    pub fn resolve_chance(&mut self, entropy: &[u8; 32]) {
        match &mut self.position {
            Position::Dice(dice) => dice.land(entropy),
            Position::TicTacToe(_) | Position::Five(_) | Position::Reversi(_) => {}
        }
    }

    /// BLAKE3 of the whole state, in the layout of docs/protocol.md.
    pub fn hash(&self) -> [u8; 32] {
        let mut state = b"visavis state 1\0".to_vec();
        self.variant.write_state(&mut state);
        let outcome = self.outcome();
        state.extend([
            Color::code(self.to_move()),
            self.phase() as u8,
            outcome.as_ref().map_or(0, |outcome| outcome.reason as u8 + 1),
            Color::code(outcome.and_then(|outcome| outcome.winner)),
        ]);
        self.rules().write_state(&mut state);
        blake3::hash(&state).into()
    }

    /// Counts the leaves of the move tree. A forced pass is a ply, and a finished game a leaf.
    pub fn perft(&self, depth: u32) -> u64 {
        let moves = if depth == 0 { Vec::new() } else { self.legal_moves() };
        if moves.is_empty() || depth == 1 {
            return moves.len().max(1) as u64;
        }
        let leaves_after = |mv| {
            let mut next = self.clone();
            next.play(mv).ok()?;
            Some(next.perft(depth - 1 - u32::from(next.forced_pass().is_some())))
        };
        moves.into_iter().filter_map(leaves_after).sum()
    }

    fn rules(&self) -> &dyn Rules {
        match &self.position {
            Position::TicTacToe(rules) => rules,
            Position::Five(rules) => rules,
            Position::Reversi(rules) => rules,
            Position::Dice(rules) => rules,
        }
    }
}
