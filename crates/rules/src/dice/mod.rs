//! Dice poker: turns of up to three throws.

mod sheet;

use serde::{Deserialize, Serialize};
pub use sheet::{Face, Row, Sheet};

use crate::{Color, IllegalMove, Move, Outcome, Pieces, Score, game::Rules};

const THROWS: u8 = 3;

/// The dice that stay on the table during a throw, by their place from 0 to 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Keep(u8);

impl Keep {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11111);

    pub fn contains(self, die: usize) -> bool {
        die < 5 && self.0 >> die & 1 == 1
    }

    #[must_use]
    pub fn toggled(self, die: usize) -> Self {
        if die < 5 { Self(self.0 ^ 1 << die) } else { self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    sheets: Vec<Sheet>,
    to_move: Color,
    faces: Option<[Face; 5]>,
    kept: Keep,
    throws_left: u8,
    rolling: bool,
}

impl Dice {
    pub(crate) fn new(solo: bool) -> Self {
        Self {
            sheets: vec![Sheet::default(); if solo { 1 } else { 2 }],
            to_move: Color::Black,
            faces: None,
            kept: Keep::NONE,
            throws_left: THROWS,
            rolling: false,
        }
    }

    /// The dice on the table; none before a turn's first throw.
    pub fn faces(&self) -> Option<[Face; 5]> {
        self.faces
    }

    /// The dice that sat out the latest throw.
    pub fn kept(&self) -> Keep {
        self.kept
    }

    pub fn throws_left(&self) -> u8 {
        self.throws_left
    }

    /// One sheet for each player, Black's first.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    pub(crate) fn is_rolling(&self) -> bool {
        self.rolling
    }

    pub(crate) fn land(&mut self, entropy: &[u8; 32]) {
        if !std::mem::take(&mut self.rolling) {
            return;
        }
        // All five are drawn whatever is kept, so a die's face depends on its place alone.
        let drawn = draw(entropy);
        let before = self.faces.unwrap_or(drawn);
        self.faces = Some(std::array::from_fn(|die| if self.kept.contains(die) { before[die] } else { drawn[die] }));
    }

    fn roll(&mut self, keep: Keep) -> Result<(), IllegalMove> {
        if self.throws_left == 0 {
            return Err(IllegalMove::NoThrowsLeft);
        } else if self.faces.is_none() && keep != Keep::NONE {
            return Err(IllegalMove::RollFirst);
        } else if keep.0 >= Keep::ALL.0 {
            return Err(IllegalMove::NothingToThrow);
        }
        self.kept = keep;
        self.throws_left -= 1;
        self.rolling = true;
        Ok(())
    }

    fn write_score(&mut self, row: Row) -> Result<(), IllegalMove> {
        let faces = self.faces.ok_or(IllegalMove::RollFirst)?;
        let sheet = &mut self.sheets[self.to_move.index()];
        if sheet.get(row).is_some() {
            return Err(IllegalMove::RowUsed);
        }
        sheet.write(row, faces);
        if self.sheets.len() == 2 {
            self.to_move = !self.to_move;
        }
        (self.faces, self.kept, self.throws_left) = (None, Keep::NONE, THROWS);
        Ok(())
    }
}

/// Five faces from BLAKE3's output stream. Bytes from 252 up are skipped: they would favor low faces.
fn draw(entropy: &[u8; 32]) -> [Face; 5] {
    let mut stream = blake3::Hasher::new_keyed(entropy).update(b"visavis dice 1").finalize_xof();
    std::array::from_fn(|_| {
        loop {
            let mut byte = [0];
            stream.fill(&mut byte);
            if byte[0] < 252 {
                return Face::ALL[usize::from(byte[0] % 6)];
            }
        }
    })
}

impl Rules for Dice {
    fn to_move(&self) -> Color {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        let filled = self.sheets.iter().all(|sheet| sheet.open_rows().next().is_none());
        filled.then(|| Outcome::by_score(self.sheets.iter().map(Sheet::total).collect()))
    }

    fn score(&self, color: Color) -> Option<Score> {
        self.sheets.get(color.index()).map(|sheet| Score::Points(sheet.total()))
    }

    fn pieces(&self) -> Pieces<'_> {
        Pieces::Dice(self)
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.rolling {
            return Vec::new();
        } else if self.faces.is_none() {
            return vec![Move::Roll(Keep::NONE)];
        }
        let scores = self.sheets[self.to_move.index()].open_rows().map(Move::Score);
        if self.throws_left == 0 {
            return scores.collect();
        }
        (0..Keep::ALL.0).map(|keep| Move::Roll(Keep(keep))).chain(scores).collect()
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match mv {
            _ if self.rolling => Err(IllegalMove::DiceRolling),
            Move::Roll(keep) => self.roll(keep),
            Move::Score(row) => self.write_score(row),
            _ => Err(IllegalMove::NotInThisGame),
        }
    }

    fn write_state(&self, state: &mut Vec<u8>) {
        state.extend(self.faces.map_or([0; 5], |faces| faces.map(|face| face as u8 + 1)));
        state.extend([self.kept.0, self.throws_left, u8::from(self.rolling)]);
        for sheet in &self.sheets {
            state.extend(Row::ALL.iter().map(|row| sheet.get(*row).unwrap_or(u8::MAX)));
        }
    }
}
