//! What a player's progress means for puzzles: their rating, and which one comes next.

use std::collections::BTreeMap;

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};
use visavis_rules::{Game, Kind};
use visavis_view::{PositionCode, Progress, ProgressEntry, PuzzleResult};

use crate::puzzles::Puzzle;

/// Low, so that the first puzzles are easy ones.
const FIRST_RATING: f64 = 900.0;

/// How sure a puzzle's own rating is taken to be.
const PUZZLE_DEVIATION: f64 = 100.0;

/// A failed puzzle comes back after so many others, or on another day.
const PUZZLES_BETWEEN: usize = 5;

/// Of one game's mistakes, so many are looked at: the last, where most can be proved.
const MISTAKES_TRIED: usize = 6;

/// One player's puzzles in one game.
pub struct PuzzleRecord {
    kind: Kind,
    strength: Glicko2Rating,
    /// By number: the last go at it, and how many goes at any puzzle came before that.
    last: BTreeMap<u32, (PuzzleResult, usize)>,
    goes: usize,
}

impl PuzzleRecord {
    /// Only the first go at each puzzle is rated.
    pub fn new(progress: &Progress, kind: Kind) -> Self {
        let strength = Glicko2Rating { rating: FIRST_RATING, ..Glicko2Rating::new() };
        let mut record = Self { kind, strength, last: BTreeMap::new(), goes: 0 };
        for entry in &progress.0 {
            if let ProgressEntry::Puzzle(result) = entry
                && result.kind == kind
            {
                if record.last.insert(result.number, (*result, record.goes)).is_none() {
                    record.rate(result);
                }
                record.goes += 1;
            }
        }
        record
    }

    fn rate(&mut self, result: &PuzzleResult) {
        // The file can be edited, and Glicko-2 need not come to an end with absurd figures.
        let rating = f64::from(result.rating.min(3000));
        let puzzle = Glicko2Rating { rating, deviation: PUZZLE_DEVIATION, ..Glicko2Rating::new() };
        let outcome = if result.is_solved { Outcomes::WIN } else { Outcomes::LOSS };
        self.strength = glicko2(&self.strength, &puzzle, &outcome, &Glicko2Config::new()).0;
    }

    pub fn rating(&self) -> u16 {
        self.strength.rating.round() as u16
    }

    pub fn solved(&self) -> usize {
        self.last.values().filter(|(result, _)| result.is_solved).count()
    }

    pub fn last_go(&self, number: u32) -> Option<PuzzleResult> {
        self.last.get(&number).map(|(result, _)| *result)
    }

    /// Every other time, a failed one that is due. Or else the new one that is nearest to the rating, and
    /// when none is left, the one that has rested longest.
    pub fn next(&self, today: u32) -> Option<Puzzle> {
        let oldest = |is_wanted: &dyn Fn(&PuzzleResult, usize) -> bool| {
            let wanted = self.last.values().filter(|(result, place)| is_wanted(result, self.goes - place - 1));
            let mut wanted: Vec<_> = wanted.collect();
            wanted.sort_by_key(|(_, place)| *place);
            wanted.into_iter().find_map(|(result, _)| Puzzle::get(self.kind, result.number))
        };
        let due = || oldest(&|result, since| !result.is_solved && (since >= PUZZLES_BETWEEN || result.day != today));
        let new = || {
            let untried = Puzzle::ratings(self.kind).into_iter().zip(1..).filter(|(_, it)| !self.last.contains_key(it));
            let (_, number) = untried.min_by_key(|(rating, _)| rating.abs_diff(self.rating()))?;
            Puzzle::get(self.kind, number)
        };
        let failed = if self.goes.is_multiple_of(2) { due() } else { None };
        failed.or_else(new).or_else(|| oldest(&|_, _| true))
    }
}

/// Those of a review's mistakes that make a puzzle. It searches for up to a second for each.
pub fn provable_mistakes(positions: &[Game]) -> Vec<ProgressEntry> {
    let puzzles = positions.iter().rev().take(MISTAKES_TRIED).filter_map(Puzzle::from_position);
    puzzles.filter_map(|puzzle| PositionCode::of(&puzzle.start)).map(ProgressEntry::Mistake).collect()
}

/// The newest first.
pub(super) fn open_mistakes(progress: &Progress, kind: Kind) -> Vec<(PositionCode, Game)> {
    let open = progress.0.iter().rev().filter_map(|entry| match entry {
        ProgressEntry::Mistake(code) if !progress.0.contains(&ProgressEntry::Mended(code.clone())) => {
            Some((code.clone(), code.game()?))
        }
        _ => None,
    });
    open.filter(|(_, game)| game.variant().kind() == kind).collect()
}
