//! Checking a file's moves against the rules while they become a record.

use std::{cmp::Ordering, fmt::Display};

use visavis_rules::{Color, Game, Kind, Move, Outcome, Point, SetupError, Variant};

use crate::{Hints, MoveFault, ReadingNote, Record, RecordFault, Unsupported, rule::Rule, text::quote};

/// How programs write a pass. A longer one comes before its beginning.
pub(crate) const PASSES: [&str; 4] = ["pass", "pa", "pp", "--"];

#[derive(Clone)]
pub(crate) struct Replay {
    record: Record,
    game: Game,
    /// Who may still spell out a pass that the rules have already made.
    pass_due: Option<Color>,
    moves_read: usize,
    /// The file's result, and whom it names as the winner.
    stated: Option<(String, Option<Color>)>,
}

impl Replay {
    pub(crate) fn new(start: Game) -> Self {
        let pass_due = start.forced_pass();
        Self { game: start.clone(), record: Record::new(start, Vec::new()), pass_due, moves_read: 0, stated: None }
    }

    pub(crate) fn reversi(hints: &Hints) -> Result<Self, RecordFault> {
        Ok(Self::new(Game::new(hints.variant(Rule::of(Kind::Reversi))?)?))
    }

    /// If the file does not say who is `to_move`, it is Black, unless the number of stones shows that Black has moved.
    pub(crate) fn from_stones(
        variant: Variant,
        stones: &[(Point, Color)],
        to_move: Option<Color>,
    ) -> Result<Self, RecordFault> {
        let black = stones.iter().filter(|(_, color)| *color == Color::Black).count();
        let likeliest =
            if variant != Variant::Reversi && 2 * black > stones.len() { Color::White } else { Color::Black };
        let start = Game::with_stones(variant, stones, to_move.unwrap_or(likeliest)).map_err(|error| match error {
            SetupError::Options(error) => error.into(),
            SetupError::Opening => Unsupported::PositionWithOpening.into(),
            SetupError::Stone(point, why) => RecordFault::BadStone { text: point, cause: why.into() },
            _ => Unsupported::Game(variant.kind().to_string()).into(),
        })?;
        let is_assumed = to_move.is_none() && Game::new(variant).as_ref() != Ok(&start);
        let mut replay = Self::new(start);
        replay.note(is_assumed.then_some(ReadingNote::AssumedTurn(likeliest)));
        Ok(replay)
    }

    /// The usual start, or its stones with White to move.
    pub(crate) fn from_start(variant: Variant, to_move: Option<Color>) -> Result<Self, RecordFault> {
        let usual = Game::new(variant)?;
        match usual.board() {
            Some(board) if to_move == Some(Color::White) => {
                Self::from_stones(variant, &board.stones().collect::<Vec<_>>(), to_move)
            }
            _ => Ok(Self::new(usual)),
        }
    }

    pub(crate) fn note(&mut self, notes: impl IntoIterator<Item = ReadingNote>) {
        for note in notes {
            if !self.record.notes.contains(&note) {
                self.record.notes.push(note);
            }
        }
    }

    /// Notes the variant if neither the file's `rule` nor the user has settled it.
    pub(crate) fn note_rule(&mut self, rule: Rule, hints: &Hints) {
        let variant = self.game.variant();
        if rule.is_assumed && hints.game.is_none() {
            self.note([ReadingNote::AssumedRule { kind: variant.kind(), size: variant.size().unwrap_or_default() }]);
        }
    }

    /// The file's `result` names this `winner`, or a draw. It is noted unless the game ends so.
    pub(crate) fn expect_result(&mut self, result: &str, winner: Option<Color>) {
        self.stated = Some((quote(result), winner));
    }

    pub(crate) fn expect_discs(&mut self, black: u8, white: u8) {
        let winner = match black.cmp(&white) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        };
        self.expect_result(&format!("{black}-{white}"), winner);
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
    pub(crate) fn finish(mut self, ending: Option<Outcome>) -> Record {
        let on_board = self.game.outcome();
        let ending = if on_board.is_none() { ending } else { None };
        if let Some((result, winner)) = self.stated
            && on_board.as_ref().or(ending.as_ref()).is_none_or(|outcome| outcome.winner != winner)
        {
            self.record.notes.push(ReadingNote::SkippedResult(result));
        }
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

/// A move in typed notation, or a pass as other programs write it.
pub(crate) fn typed_move(variant: Variant, text: &str) -> Result<Move, MoveFault> {
    let is_pass = PASSES.iter().any(|pass| text.trim().eq_ignore_ascii_case(pass));
    if is_pass { Ok(Move::Pass) } else { Ok(variant.parse_move(text)?) }
}

/// The point of a stone in a set position, from the move that `text` was read as.
pub(crate) fn stone_point(text: &str, mv: Result<Move, MoveFault>) -> Result<Point, RecordFault> {
    match mv {
        Ok(Move::Place(point)) => Ok(point),
        other => Err(RecordFault::BadStone { text: quote(text), cause: other.err().unwrap_or(MoveFault::NotAMove) }),
    }
}
