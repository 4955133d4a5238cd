//! The built-in puzzles, in the format of docs/puzzles.md. Players' progress holds their numbers, so the files are
//! only ever appended to.

use std::ops::RangeInclusive;

use visavis_rules::{Color, Game, Kind, Move, Opening, Options, Point, Variant};

use super::{KINDS, Puzzle, Theme};

/// Daily puzzles come from each game's first so many, which keeps them the same in a release that has more.
const DAILY_NUMBERS: usize = 500;
const DAILY_RATINGS: RangeInclusive<u16> = 700..=1600;
const PASS: u8 = u8::MAX;

impl Puzzle {
    /// By number, less one. Empty for a game without puzzles.
    pub fn ratings(kind: Kind) -> Vec<u16> {
        records(kind).map(|record| record.first_chunk().map_or(0, |bytes| u16::from_le_bytes(*bytes))).collect()
    }

    pub fn get(kind: Kind, number: u32) -> Option<Self> {
        read(kind, number, records(kind).nth(number.checked_sub(1)? as usize)?)
    }

    /// For so many days since 1970. The games take turns.
    pub fn daily(day: u32) -> Self {
        Self::daily_in(KINDS[day as usize % KINDS.len()], day)
    }

    /// One of [`KINDS`] has its own each day, whether it is its turn or not.
    pub fn daily_in(kind: Kind, day: u32) -> Self {
        let rated = (1u32..).zip(Self::ratings(kind)).take(DAILY_NUMBERS);
        let mut numbers: Vec<u32> =
            rated.filter(|(_, rating)| DAILY_RATINGS.contains(rating)).map(|(number, _)| number).collect();
        // A game's turns are three days apart, and would reach only a third of a list that three divides.
        if numbers.len().is_multiple_of(KINDS.len()) {
            numbers.pop();
        }
        // Neighbors in a file are often alike. A prime beyond any length reaches every number once.
        let place = (u64::from(day) * 7919).checked_rem(numbers.len() as u64).unwrap_or(0);
        let number = numbers.get(place as usize).copied().unwrap_or(1);
        Self::get(kind, number).expect("a test reads every built-in puzzle")
    }

    /// The record to append to its game's file. None if the format cannot hold it.
    pub fn to_record(&self) -> Option<Vec<u8>> {
        let board = self.start.board()?;
        if Some(self.start.variant()) != variant(self.start.variant().kind()) {
            return None;
        }
        let index = |point: Point| point.row * board.size() + point.column;
        let themes = self.themes.iter().fold(0u16, |bits, theme| bits | 1 << *theme as u16);
        let mut record = [self.rating.to_le_bytes(), themes.to_le_bytes()].concat();
        record.extend([self.solver().index() as u8, self.asked, u8::try_from(self.solution.len()).ok()?]);
        record.extend(self.solution.iter().map(|mv| mv.point().map_or(PASS, index)));
        let stones = Color::BOTH.map(|color| {
            board.stones().filter(|stone| stone.1 == color).map(|(point, _)| index(point)).collect::<Vec<u8>>()
        });
        if self.start.variant() == Variant::Reversi {
            for discs in stones {
                record.extend(discs.into_iter().fold(0u64, |bits, index| bits | 1 << index).to_le_bytes());
            }
        } else {
            record.push(u8::try_from(stones[0].len()).ok()?);
            record.extend(stones.concat());
        }
        record.insert(0, u8::try_from(record.len()).ok()?);
        Some(record)
    }
}

fn variant(kind: Kind) -> Option<Variant> {
    let opening = (kind != Kind::Reversi).then_some(Opening::Free);
    Variant::new(kind, Options { opening, ..Options::default() }).ok()
}

/// Each without the byte that gives its length.
fn records(kind: Kind) -> impl Iterator<Item = &'static [u8]> {
    // Statics, so that the program holds each file once.
    static REVERSI: &[u8] = include_bytes!("reversi.bin");
    static GOMOKU: &[u8] = include_bytes!("gomoku.bin");
    static RENJU: &[u8] = include_bytes!("renju.bin");
    let mut file = match kind {
        Kind::Reversi => REVERSI,
        Kind::Gomoku => GOMOKU,
        Kind::Renju => RENJU,
        Kind::TicTacToe | Kind::Dice => &[],
    };
    std::iter::from_fn(move || take_counted(&mut file))
}

/// Takes a length, and so many bytes, off the front.
fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = *bytes.split_off_first()?;
    bytes.split_off(..usize::from(length))
}

fn read(kind: Kind, number: u32, record: &[u8]) -> Option<Puzzle> {
    let (rating, rest) = record.split_first_chunk()?;
    let (themes, rest) = rest.split_first_chunk()?;
    let (&[solver, asked], mut rest) = rest.split_first_chunk()?;
    let variant = variant(kind)?;
    let size = variant.size()?;
    let point = |index: u8| Point::new(index % size, index / size);
    let moves = take_counted(&mut rest)?.iter();
    let solution = moves.map(|&index| if index == PASS { Move::Pass } else { Move::Place(point(index)) }).collect();
    let mut stones = Vec::new();
    if kind == Kind::Reversi {
        for (color, bytes) in Color::BOTH.into_iter().zip(rest.as_chunks().0) {
            let discs = (0..64).filter(|index| u64::from_le_bytes(*bytes) >> index & 1 == 1);
            stones.extend(discs.map(|index| (point(index), color)));
        }
    } else {
        stones.extend(take_counted(&mut rest)?.iter().map(|index| (point(*index), Color::Black)));
        stones.extend(rest.iter().map(|index| (point(*index), Color::White)));
    }
    let start = Game::with_stones(variant, &stones, *Color::BOTH.get(usize::from(solver))?).ok()?;
    let has_theme = |theme: &Theme| u16::from_le_bytes(*themes) >> *theme as u16 & 1 == 1;
    let themes = Theme::ALL.iter().copied().filter(has_theme).collect();
    Some(Puzzle { number, rating: u16::from_le_bytes(*rating), themes, start, solution, asked })
}
