//! Faces, rows, and what a throw scores.

use std::{fmt, str::FromStr};

use crate::{UnknownWord, word::word_enum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Face {
    pub const ALL: [Self; 6] = [Self::Nine, Self::Ten, Self::Jack, Self::Queen, Self::King, Self::Ace];
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["9", "10", "J", "Q", "K", "A"][*self as usize])
    }
}

impl FromStr for Face {
    type Err = UnknownWord;

    /// Also reads the German B and D for jack and queen.
    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        match word.trim() {
            "b" | "B" => Ok(Self::Jack),
            "d" | "D" => Ok(Self::Queen),
            word => UnknownWord::find(word, &Self::ALL),
        }
    }
}

word_enum! {
    /// A row of the score sheet. The first six are in the order of the faces.
    Row {
        Nines = "nines",
        Tens = "tens",
        Jacks = "jacks",
        Queens = "queens",
        Kings = "kings",
        Aces = "aces",
        Straight = "straight",
        Full = "full",
        Poker = "poker",
        Grande = "grande",
    }
}

impl Row {
    pub fn score(self, dice: [Face; 5]) -> u8 {
        let counts = Face::ALL.map(|face| dice.iter().filter(|die| **die == face).count() as u8);
        let (met, points) = match self {
            Self::Straight => (counts[..5] == [1; 5] || counts[1..] == [1; 5], 20),
            Self::Full => (counts.contains(&3) && counts.contains(&2), 30),
            Self::Poker => (counts.iter().any(|count| *count >= 4), 40),
            Self::Grande => (counts.contains(&5), 50),
            face => (true, counts[face as usize] * (face as u8 + 1)),
        };
        if met { points } else { 0 }
    }

    /// The best of straight, full house, poker and grande that the dice show.
    pub fn combination(dice: [Face; 5]) -> Option<Self> {
        [Self::Grande, Self::Poker, Self::Full, Self::Straight].into_iter().find(|row| row.score(dice) > 0)
    }
}

/// One player's rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet([Option<u8>; 10]);

impl Sheet {
    pub fn get(&self, row: Row) -> Option<u8> {
        self.0[row as usize]
    }

    pub fn total(&self) -> u16 {
        self.0.iter().flatten().map(|points| u16::from(*points)).sum()
    }

    pub(super) fn open_rows(&self) -> impl Iterator<Item = Row> + '_ {
        Row::ALL.iter().copied().filter(|row| self.get(*row).is_none())
    }

    pub(super) fn write(&mut self, row: Row, dice: [Face; 5]) {
        self.0[row as usize] = Some(row.score(dice));
    }
}
