//! The computer's five levels as opponents: a name, a face and a way to play.

use visavis_i18n::{Words, t};
use visavis_session::Computer;
use visavis_table::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Persona(u8);

/// A part of a face, on a square of 100, in a color written as 0xRRGGBB.
#[derive(Clone, Copy)]
pub enum Patch {
    /// Its center, and its two radii.
    Oval([u8; 4], u32),
    Triangle([u8; 6], u32),
}

use Patch::{Oval, Triangle};

const INK: u32 = 0x26_2119;
const CREAM: u32 = 0xfb_f3e2;

const CHICK: &[Patch] = &[
    Oval([50, 50, 50, 50], 0x8f_c9e8),
    Oval([50, 22, 4, 10], 0xf2_b731),
    Oval([42, 25, 4, 7], 0xf2_b731),
    Oval([50, 57, 32, 30], 0xfb_d855),
    Oval([28, 63, 6, 4], 0xf6_a97a),
    Oval([37, 51, 5, 6], INK),
    Oval([38, 49, 2, 2], CREAM),
    Triangle([43, 59, 57, 59, 50, 70], 0xe8_7a24),
];

const BEAR: &[Patch] = &[
    Oval([50, 50, 50, 50], 0xa9_d18e),
    Oval([27, 29, 12, 12], 0x8a_5a35),
    Oval([27, 29, 6, 6], 0xd9_ab7c),
    Oval([50, 56, 33, 30], 0x9c_683e),
    Oval([50, 67, 15, 13], 0xe8_c9a0),
    Oval([36, 50, 4, 4], INK),
    Oval([50, 73, 5, 3], 0xb2_3a28),
    Oval([50, 62, 6, 4], INK),
];

const FOX: &[Patch] = &[
    Oval([50, 50, 50, 50], 0x3f_7f79),
    Triangle([23, 14, 46, 34, 20, 52], 0xe0_6f26),
    Triangle([26, 23, 38, 34, 25, 43], INK),
    Oval([50, 52, 32, 23], 0xee_8433),
    Triangle([17, 54, 50, 60, 50, 87], CREAM),
    Triangle([36, 52, 64, 52, 50, 82], 0xee_8433),
    Oval([36, 51, 4, 3], INK),
    Oval([50, 81, 5, 4], INK),
];

const CAT: &[Patch] = &[
    Oval([50, 50, 50, 50], 0xe9_b0a0),
    Triangle([24, 15, 48, 34, 20, 52], 0x33_323b),
    Triangle([27, 25, 38, 34, 25, 42], 0xc9_7f86),
    Oval([50, 57, 32, 27], 0x33_323b),
    Oval([36, 53, 8, 6], 0xc8_e05a),
    Oval([36, 53, 2, 6], INK),
    Triangle([45, 64, 55, 64, 50, 70], 0xe9_9aa3),
    Triangle([10, 62, 38, 66, 38, 68], CREAM),
    Triangle([13, 75, 38, 69, 38, 71], CREAM),
];

const OWL: &[Patch] = &[
    Oval([50, 50, 50, 50], 0x37_3a6e),
    Triangle([22, 15, 48, 30, 21, 48], 0x9a_8f86),
    Oval([50, 56, 32, 32], 0xaf_a59b),
    Oval([35, 52, 15, 16], CREAM),
    Oval([36, 52, 9, 9], 0xf0_b445),
    Oval([36, 52, 5, 5], INK),
    Triangle([19, 32, 50, 48, 50, 37], 0x6f_655d),
    Triangle([44, 60, 56, 60, 50, 76], 0x5a_4a32),
];

impl Persona {
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Of the nearest level that there is.
    pub fn at(level: u8) -> Self {
        Self(level.clamp(1, 5))
    }

    /// None for another program.
    pub fn of(computer: &Computer) -> Option<Self> {
        if let Computer::Level(level) = computer { Some(Self::at(*level)) } else { None }
    }

    pub fn level(self) -> u8 {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(usize::from(self.0)).copied()
    }

    pub fn name(self, words: Words) -> String {
        t!(words, "computer-name", level = self.0)
    }

    /// For the terms of a match.
    pub fn player_name(self, words: Words) -> Option<Name> {
        self.name(words).parse().ok()
    }

    /// The level and the name.
    pub fn label(self, words: Words) -> String {
        format!("{} {}", self.0, self.name(words))
    }

    /// How they play.
    pub fn line(self, words: Words) -> String {
        t!(words, "computer-line", level = self.0)
    }

    /// From the back. A face is symmetrical, so each patch is followed by its mirror image.
    pub fn face(self) -> impl Iterator<Item = Patch> {
        let left = [CHICK, BEAR, FOX, CAT, OWL][usize::from(self.0 - 1)];
        left.iter().flat_map(|patch| [Some(*patch), patch.mirrored()]).flatten()
    }
}

impl Patch {
    fn mirrored(self) -> Option<Self> {
        match self {
            Oval([50, ..], _) => None,
            Oval([x, y, width, height], color) => Some(Oval([100 - x, y, width, height], color)),
            Triangle([ax, ay, bx, by, cx, cy], color) => {
                Some(Triangle([100 - ax, ay, 100 - cx, cy, 100 - bx, by], color))
            }
        }
    }
}
