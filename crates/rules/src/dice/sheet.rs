//! Faces, rows, and what a throw scores.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::UnknownWord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Face {
    #[strum(to_string = "9")]
    Nine,
    #[strum(to_string = "10")]
    Ten,
    #[strum(to_string = "J")]
    Jack,
    #[strum(to_string = "Q")]
    Queen,
    #[strum(to_string = "K")]
    King,
    #[strum(to_string = "A")]
    Ace,
}

impl Face {
    pub const ALL: [Self; 6] = [Self::Nine, Self::Ten, Self::Jack, Self::Queen, Self::King, Self::Ace];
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

/// A row of the score sheet. The first six are in the order of the faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Row {
    Nines,
    Tens,
    Jacks,
    Queens,
    Kings,
    Aces,
    Straight,
    Full,
    Poker,
    Grande,
}

impl FromStr for Row {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find(word, Self::ALL)
    }
}

impl Row {
    pub const ALL: &[Self] = Self::VARIANTS;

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
