//! Moves as people type them.

use crate::{Color, Game, IllegalMove, Keep, Move, Point, UnknownWord, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("that is not a move; type a point as b2, or as row-column such as 2-2")]
    NotAMove,
    #[error("the dice to keep are numbered 1 to 5, as in: roll 1 4")]
    NotADie,
    #[error(transparent)]
    NotARow(#[from] UnknownWord),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// The first bad move of a list, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({text:?}): {cause}")]
pub struct ListError {
    pub number: usize,
    pub text: String,
    pub cause: NotationError,
}

impl Variant {
    /// The number printed beside a row. Five in a row counts from the bottom, the others from the top.
    pub fn row_number(self, row: u8) -> u8 {
        match self.size() {
            Some(size) if self.kind().facts().counts_rows_upward => size.saturating_sub(row),
            _ => row.saturating_add(1),
        }
    }

    pub fn column_letter(column: u8) -> char {
        ('a'..='z').nth(usize::from(column)).unwrap_or('?')
    }

    pub fn point_name(self, point: Point) -> String {
        format!("{}{}", Self::column_letter(point.column), self.row_number(point.row))
    }

    /// The move as `parse_move` reads it, in lower case.
    pub fn move_name(self, mv: Move) -> String {
        match mv {
            Move::Place(point) => self.point_name(point),
            Move::Pass => "pass".to_owned(),
            Move::Choose(color) => color.to_string(),
            Move::ClaimFoul => "claim".to_owned(),
            Move::Roll(keep) => {
                let kept = (0..5).filter(|die| keep.contains(*die));
                kept.fold("roll".to_owned(), |text, die| format!("{text} {}", die + 1))
            }
            Move::Score(row) => format!("score {row}"),
        }
    }

    /// Reads one move, in any letter case and with any spacing.
    pub fn parse_move(self, text: &str) -> Result<Move, NotationError> {
        let text = text.trim().to_lowercase();
        if let Some(dice) = text.strip_prefix("roll") {
            return parse_keep(dice).map(Move::Roll);
        } else if let Some(row) = text.strip_prefix("score") {
            return Ok(Move::Score(row.trim().parse()?));
        }
        match text.as_str() {
            "pass" => Ok(Move::Pass),
            "claim" => Ok(Move::ClaimFoul),
            "black" => Ok(Move::Choose(Color::Black)),
            "white" => Ok(Move::Choose(Color::White)),
            point => self.parse_point(&point.replace(char::is_whitespace, "")).map(Move::Place),
        }
    }

    /// Reads a list of points, such as the stones of a set position.
    pub fn parse_points(self, list: &str) -> Result<Vec<Point>, ListError> {
        let parse = |(text, number): (String, usize)| {
            self.parse_point(&text).map_err(|cause| ListError { number, text, cause })
        };
        split_list(list).into_iter().zip(1..).map(parse).collect()
    }

    fn parse_point(self, text: &str) -> Result<Point, NotationError> {
        let number = |digits: &str| {
            let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            plain.then(|| digits.parse::<u8>().unwrap_or(u8::MAX)).ok_or(NotationError::NotAMove)
        };
        let (column, row) = match (text.split_once('-'), text.bytes().next()) {
            (Some((row, column)), _) => (number(column)?, number(row)?),
            (None, Some(letter @ b'a'..=b'z')) => (letter - b'a' + 1, number(&text[1..])?),
            _ => return Err(NotationError::NotAMove),
        };
        let size = self.size().ok_or(IllegalMove::NotInThisGame)?;
        match (0..size).find(|index| self.row_number(*index) == row) {
            Some(row) if (1..=size).contains(&column) => Ok(Point::new(column - 1, row)),
            _ => Err(IllegalMove::OffBoard.into()),
        }
    }
}

fn parse_keep(dice: &str) -> Result<Keep, NotationError> {
    let mut digits = dice.chars().filter(|c| !c.is_whitespace() && *c != ',');
    digits.try_fold(Keep::NONE, |keep, digit| match digit.to_digit(10) {
        Some(die @ 1..=5) if keep.contains(die as usize - 1) => Ok(keep),
        Some(die @ 1..=5) => Ok(keep.toggled(die as usize - 1)),
        _ => Err(NotationError::NotADie),
    })
}

impl Game {
    /// Plays a list of moves, stopping at the first bad one. Forced passes may be left out.
    pub fn play_list(&mut self, list: &str) -> Result<(), ListError> {
        self.follow_list(list, |_| {})
    }

    /// As [`Self::play_list`], showing the position after each move.
    pub fn follow_list(&mut self, list: &str, mut show: impl FnMut(&Self)) -> Result<(), ListError> {
        let mut pass_is_due = self.forced_pass().is_some();
        for (text, number) in split_list(list).into_iter().zip(1..) {
            let played = self.variant().parse_move(&text).and_then(|mv| {
                if mv == Move::Pass && pass_is_due {
                    return Ok(false);
                }
                self.play(mv)?;
                show(self);
                Ok(self.forced_pass().is_some())
            });
            pass_is_due = played.map_err(|cause| ListError { number, text, cause })?;
        }
        Ok(())
    }
}

/// Splits at white space and commas, drops move numbers, and separates run-together moves.
fn split_list(list: &str) -> Vec<String> {
    let mut moves = Vec::new();
    for word in list.to_lowercase().split(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}') {
        let mut rest = match word.split_once('.') {
            Some((number, rest)) if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) => {
                rest.trim_start_matches('.')
            }
            _ => word,
        };
        while !rest.is_empty() {
            let (first, tail) = rest.split_at(first_move_length(rest));
            moves.push(first.to_owned());
            rest = tail;
        }
    }
    moves
}

/// Anything that is no keyword or lettered point is taken whole, so that an error can quote it.
fn first_move_length(text: &str) -> usize {
    let keyword = ["pass", "black", "white", "claim"].into_iter().find(|keyword| text.starts_with(keyword));
    let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let lettered = text.starts_with(|c: char| c.is_ascii_lowercase()) && digits > 0;
    keyword.map(str::len).or(lettered.then_some(1 + digits)).unwrap_or(text.len())
}
