//! Checking a file's moves against the rules while they become a record.

use std::fmt::Display;

use visavis_rules::{Color, Game, Kind, Move, Outcome, Point, SetupError, Variant};

use crate::{MoveFault, Record, RecordFault, Unsupported, text::quote};

#[derive(Clone)]
pub(crate) struct Replay {
    record: Record,
    game: Game,
    /// Who may still spell out a pass that the rules have already made.
    pass_due: Option<Color>,
    moves_read: usize,
}

impl Replay {
    pub(crate) fn new(start: Game) -> Self {
        let pass_due = start.forced_pass();
        Self { game: start.clone(), record: Record::new(start, Vec::new()), pass_due, moves_read: 0 }
    }

    pub(crate) fn from_stones(
        variant: Variant,
        stones: &[(Point, Color)],
        to_move: Color,
    ) -> Result<Self, RecordFault> {
        Game::with_stones(variant, stones, to_move).map(Self::new).map_err(|error| match error {
            SetupError::Options(error) => error.into(),
            SetupError::Opening => Unsupported::PositionWithOpening.into(),
            SetupError::Stone(point, why) => RecordFault::BadStone { text: point, cause: why.into() },
            _ => Unsupported::Game(variant.kind().to_string()).into(),
        })
    }

    /// Plays the move that `text` was read as. `color` is the mover's, if the format names it.
    ///
    /// A game may end in an illegal move, so that is an error only once another follows, or if it is the first.
    pub(crate) fn play(
        &mut self,
        text: impl Display,
        color: Option<Color>,
        mv: Result<Move, MoveFault>,
    ) -> Result<(), RecordFault> {
        if let Some(problem) = &self.record.illegal_move {
            return Err(problem.clone());
        }
        self.moves_read += 1;
        let Err(cause) = mv.and_then(|mv| self.apply(mv, color)) else { return Ok(()) };
        let problem = RecordFault::BadMove { number: self.moves_read, text: quote(&text.to_string()), cause };
        if cause == MoveFault::NotAMove || self.moves_read == 1 {
            return Err(problem);
        }
        self.record.illegal_move = Some(problem);
        Ok(())
    }

    /// Whether the last move was legal too.
    pub(crate) fn is_legal(&self) -> bool {
        self.record.illegal_move.is_none()
    }

    /// Without the passes that the rules make by themselves.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.record.moves
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The file's `ending` counts only where the board has no result.
    pub(crate) fn finish(self, ending: Option<Outcome>) -> Record {
        let ending = if self.game.outcome().is_none() { ending } else { None };
        Record { ending, ..self.record }
    }

    fn apply(&mut self, mv: Move, color: Option<Color>) -> Result<(), MoveFault> {
        if mv == Move::Pass && self.pass_due.take().is_some_and(|due| color.is_none_or(|color| color == due)) {
            return Ok(());
        }
        if let Some(color) = color {
            match next_stone(&self.game) {
                Some(due) if due != color => return Err(MoveFault::OutOfTurn(color)),
                // Some programs close a game of Reversi with both sides' passes.
                None if mv == Move::Pass && self.game.variant().kind() == Kind::Reversi => return Ok(()),
                _ => {}
            }
        }
        self.game.play(mv)?;
        self.record.moves.push(mv);
        self.pass_due = self.game.forced_pass();
        Ok(())
    }
}

/// The color that files give the next move: the stone's, which in an opening need not be the player's.
pub(crate) fn next_stone(game: &Game) -> Option<Color> {
    game.to_move().map(|player| game.five().map_or(player, |five| five.next_stone()))
}

/// A move in typed notation, or `pa` or `--`, as other programs write a pass.
pub(crate) fn typed_move(variant: Variant, text: &str) -> Result<Move, MoveFault> {
    let is_pass = ["pa", "--"].iter().any(|pass| text.trim().eq_ignore_ascii_case(pass));
    if is_pass { Ok(Move::Pass) } else { Ok(variant.parse_move(text)?) }
}

/// The point of a stone in a set position, from the move that `text` was read as.
pub(crate) fn stone_point(text: &str, mv: Result<Move, MoveFault>) -> Result<Point, RecordFault> {
    match mv {
        Ok(Move::Place(point)) => Ok(point),
        other => Err(RecordFault::BadStone { text: quote(text), cause: other.err().unwrap_or(MoveFault::NotAMove) }),
    }
}
