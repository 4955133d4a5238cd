//! Which game is played, and with which options.

use std::{ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::{Kind, UnknownWord};

/// How the first stones of Gomoku or Renju are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Opening {
    Free,
    Center,
    Swap2,
    Rif,
    Taraguchi10,
}

impl Opening {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl FromStr for Opening {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find(word, Self::ALL)
    }
}

/// What happens when Black plays a forbidden point in Renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Fouls {
    /// The move is refused.
    Blocked,
    /// Black loses at once.
    Lose,
    /// Black loses if White claims the foul before moving.
    Claim,
}

impl Fouls {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl FromStr for Fouls {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find(word, Self::ALL)
    }
}

/// A game with its options. Part of the wire and file formats: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Variant {
    TicTacToe,
    Gomoku { size: u8, exact_five: bool, opening: Opening },
    Renju { opening: Opening, fouls: Fouls },
    Reversi,
    Dice { solo: bool },
}

/// Options as a person gives them: any may be missing, and some may not fit the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub size: Option<u8>,
    pub exact_five: bool,
    pub opening: Option<Opening>,
    pub fouls: Option<Fouls>,
    pub solo: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("a Gomoku board has 9 to 20 lines, not {0}")]
    SizeOutOfRange(u8),
    #[error("--size is for gomoku: {0} has a fixed board")]
    FixedSize(Kind),
    #[error("--exact-five is for gomoku, not {0}")]
    ExactFive(Kind),
    #[error("--opening is for gomoku and renju, not {0}")]
    NoOpenings(Kind),
    #[error("the {0} opening is for renju only")]
    RenjuOpening(Opening),
    #[error("--fouls is for renju: {0} has no forbidden points")]
    NoFouls(Kind),
    #[error("--solo is for dice: {0} needs two players")]
    NotSolo(Kind),
}

impl Variant {
    pub const GOMOKU_SIZES: RangeInclusive<u8> = 9..=20;
    const STANDARD_SIZE: u8 = 15;

    /// Fills in the defaults, and refuses options that do not fit the game.
    pub fn new(kind: Kind, options: Options) -> Result<Self, OptionError> {
        let variant = match kind {
            Kind::TicTacToe => Self::TicTacToe,
            Kind::Gomoku => Self::Gomoku {
                size: options.size.unwrap_or(Self::STANDARD_SIZE),
                exact_five: options.exact_five,
                opening: options.opening.unwrap_or(Opening::Free),
            },
            Kind::Renju => Self::Renju {
                opening: options.opening.unwrap_or(Opening::Center),
                fouls: options.fouls.unwrap_or(Fouls::Blocked),
            },
            Kind::Reversi => Self::Reversi,
            Kind::Dice => Self::Dice { solo: options.solo },
        };
        let taken = variant.options();
        if options.size.is_some() && options.size != variant.size() {
            Err(OptionError::FixedSize(kind))
        } else if options.exact_five && !taken.exact_five {
            Err(OptionError::ExactFive(kind))
        } else if options.opening.is_some() && taken.opening.is_none() {
            Err(OptionError::NoOpenings(kind))
        } else if options.fouls.is_some() && taken.fouls.is_none() {
            Err(OptionError::NoFouls(kind))
        } else if options.solo && !taken.solo {
            Err(OptionError::NotSolo(kind))
        } else {
            variant.check().map(|()| variant)
        }
    }

    pub(crate) fn check(self) -> Result<(), OptionError> {
        match self {
            Self::Gomoku { size, .. } if !Self::GOMOKU_SIZES.contains(&size) => Err(OptionError::SizeOutOfRange(size)),
            Self::Gomoku { opening, .. } if !self.openings().contains(&opening) => {
                Err(OptionError::RenjuOpening(opening))
            }
            Self::TicTacToe | Self::Gomoku { .. } | Self::Renju { .. } | Self::Reversi | Self::Dice { .. } => Ok(()),
        }
    }

    /// The options that this game lets one choose, as they are chosen here. [`Self::new`] makes it again from them.
    pub fn options(self) -> Options {
        let none = Options::default();
        match self {
            Self::TicTacToe | Self::Reversi => none,
            Self::Gomoku { size, exact_five, opening } => {
                Options { size: Some(size), exact_five, opening: Some(opening), ..none }
            }
            Self::Renju { opening, fouls } => Options { opening: Some(opening), fouls: Some(fouls), ..none },
            Self::Dice { solo } => Options { solo, ..none },
        }
    }

    /// Those that this game can be played with.
    pub fn openings(self) -> &'static [Opening] {
        self.kind().facts().openings
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::TicTacToe => Kind::TicTacToe,
            Self::Gomoku { .. } => Kind::Gomoku,
            Self::Renju { .. } => Kind::Renju,
            Self::Reversi => Kind::Reversi,
            Self::Dice { .. } => Kind::Dice,
        }
    }

    /// The length of the board's side, if the game has a board.
    pub fn size(self) -> Option<u8> {
        match self {
            Self::TicTacToe => Some(3),
            Self::Gomoku { size, .. } => Some(size),
            Self::Renju { .. } => Some(Self::STANDARD_SIZE),
            Self::Reversi => Some(8),
            Self::Dice { .. } => None,
        }
    }

    pub fn opening(self) -> Option<Opening> {
        self.options().opening
    }

    pub fn fouls(self) -> Option<Fouls> {
        self.options().fouls
    }

    pub fn is_solo(self) -> bool {
        self.options().solo
    }

    /// Six bytes: game, size, exact five, opening, fouls, solo.
    pub(crate) fn write_state(self, state: &mut Vec<u8>) {
        state.extend([
            self.kind() as u8,
            self.size().unwrap_or(0),
            u8::from(self.options().exact_five),
            self.opening().map_or(0, |opening| opening as u8),
            self.fouls().map_or(0, |fouls| fouls as u8),
            u8::from(self.is_solo()),
        ]);
    }
}
