//! What a player has done alone. It is stored as lines that are only ever added, so that two windows or tabs lose
//! nothing of each other's. Stored: a line keeps its meaning, and one that is not understood is left alone.

use std::fmt;

use data_encoding::BASE64URL_NOPAD;
use visavis_rules::{Color, Game, Kind, Point, Variant};
use visavis_session::{Computer, MatchView};
use visavis_table::{Seat, Timestamp, decode, encode};

use crate::Persona;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProgressEntry {
    /// Finished, by its id.
    Lesson(String),
    /// A win against this level.
    Beaten(Kind, u8),
    Puzzle(PuzzleResult),
    /// The position before a mistake in one of the player's games.
    Mistake(PositionCode),
    /// The right move has been found there.
    Mended(PositionCode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleResult {
    pub kind: Kind,
    pub number: u32,
    /// The puzzle's, at the time.
    pub rating: u16,
    /// Without a wrong move.
    pub is_solved: bool,
    /// As [`day_of`] counts.
    pub day: u32,
}

/// Days since 1970, in UTC, so that everybody has the same daily puzzle.
pub fn day_of(time: Timestamp) -> u32 {
    (time.0 / 86_400_000) as u32
}

/// A board and the side to move, as one word.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PositionCode(String);

impl PositionCode {
    pub fn of(game: &Game) -> Option<Self> {
        let position = (game.variant(), Vec::from_iter(game.board()?.stones()), game.to_move()?);
        Some(Self(BASE64URL_NOPAD.encode(&encode(&position))))
    }

    pub fn game(&self) -> Option<Game> {
        let (variant, stones, to_move): (Variant, Vec<(Point, Color)>, Color) =
            decode(&BASE64URL_NOPAD.decode(self.0.as_bytes()).ok()?)?;
        Game::with_stones(variant, &stones, to_move).ok()
    }
}

impl ProgressEntry {
    /// None unless the player has won this match against one of the levels.
    pub fn of_win(view: &MatchView, computer: Option<&Computer>) -> Option<Self> {
        let Computer::Level(level) = computer? else { return None };
        let has_won = view.is_against_computer() && view.verdict.as_ref()?.winner == Some(Seat::Zero);
        has_won.then_some(Self::Beaten(view.terms.setup.variant.kind(), *level))
    }

    fn parse(line: &str) -> Option<Self> {
        Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["lesson", id] => Self::Lesson(id.to_owned()),
            ["beaten", kind, level] => Self::Beaten(kind.parse().ok()?, level.parse().ok()?),
            ["puzzle", kind, number, rating, day, result @ ("solved" | "failed")] => Self::Puzzle(PuzzleResult {
                kind: kind.parse().ok()?,
                number: number.parse().ok()?,
                rating: rating.parse().ok()?,
                is_solved: result == "solved",
                day: day.parse().ok()?,
            }),
            ["mistake", code] => Self::Mistake(PositionCode(code.to_owned())),
            ["mended", code] => Self::Mended(PositionCode(code.to_owned())),
            _ => return None,
        })
    }
}

impl fmt::Display for ProgressEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lesson(id) => write!(f, "lesson {id}"),
            Self::Beaten(kind, level) => write!(f, "beaten {kind} {level}"),
            // The word comes last, so that a line that is cut short is not taken for another.
            Self::Puzzle(PuzzleResult { kind, number, rating, is_solved, day }) => {
                write!(f, "puzzle {kind} {number} {rating} {day} {}", if *is_solved { "solved" } else { "failed" })
            }
            Self::Mistake(PositionCode(code)) => write!(f, "mistake {code}"),
            Self::Mended(PositionCode(code)) => write!(f, "mended {code}"),
        }
    }
}

/// The oldest first.
#[derive(Clone, Debug, Default)]
pub struct Progress(pub Vec<ProgressEntry>);

impl Progress {
    pub fn parse(text: &str) -> Self {
        Self(text.lines().filter_map(ProgressEntry::parse).collect())
    }

    /// Tells whether it is news. Each go at a puzzle is.
    pub fn add(&mut self, entry: &ProgressEntry) -> bool {
        let is_news = matches!(entry, ProgressEntry::Puzzle(_)) || !self.0.contains(entry);
        if is_news {
            self.0.push(entry.clone());
        }
        is_news
    }

    pub fn has_finished(&self, lesson: &str) -> bool {
        self.0.iter().any(|entry| matches!(entry, ProgressEntry::Lesson(id) if id == lesson))
    }

    pub fn knows_rules(&self, kind: Kind) -> bool {
        self.has_finished(&format!("{kind}-rules"))
    }

    /// The highest level that has been beaten, or 0.
    pub fn level_beaten(&self, kind: Kind) -> u8 {
        let levels = self.0.iter().filter_map(|entry| match entry {
            ProgressEntry::Beaten(game, level) if *game == kind => Some(*level),
            _ => None,
        });
        levels.max().unwrap_or(0)
    }

    /// The one that the player has learned or won in last. Gomoku is the easiest to begin with.
    pub fn last_game(&self) -> Kind {
        let game = |entry: &ProgressEntry| match entry {
            ProgressEntry::Lesson(id) => id.split('-').next()?.parse().ok(),
            ProgressEntry::Beaten(kind, _) | ProgressEntry::Puzzle(PuzzleResult { kind, .. }) => Some(*kind),
            ProgressEntry::Mistake(_) | ProgressEntry::Mended(_) => None,
        };
        self.0.iter().rev().find_map(game).unwrap_or(Kind::Gomoku)
    }

    /// The last one stays.
    pub fn next_opponent(&self, kind: Kind) -> Persona {
        Persona::at(self.level_beaten(kind).saturating_add(1))
    }
}

#[test]
fn every_line_keeps_its_bytes_and_an_unknown_one_costs_nothing() {
    let stored =
        "lesson renju-rules\nbeaten reversi 2\npuzzle gomoku 17 1240 20818 failed\nmistake AAEBAQAB\nmended AAEBAQAB\n";
    let progress = Progress::parse(&format!("from a later release\n{stored}puzzle gomoku 18 1240 20818 solv"));
    assert_eq!(progress.0.iter().map(|entry| format!("{entry}\n")).collect::<String>(), stored);
    assert!(progress.knows_rules(Kind::Renju) && !progress.knows_rules(Kind::Gomoku));
    assert_eq!([Kind::Reversi, Kind::Dice].map(|kind| progress.next_opponent(kind).level()), [3, 1]);

    let game = Game::with_stones(Variant::TicTacToe, &[(Point::new(1, 1), Color::Black)], Color::White).unwrap();
    assert_eq!(progress.0[3], ProgressEntry::Mistake(PositionCode::of(&game).unwrap()));
    assert_eq!(PositionCode::of(&game).unwrap().game(), Some(game));
}
