//! What the evaluation looks at: the discs in 46 small regions of the board, and both players' mobility.

use std::sync::LazyLock;

use super::{
    instructions::Instructions,
    position::Position,
    square::{Square, squares},
};

/// Each shape is read wherever a symmetry of the board puts it, with the same weights.
const SHAPES: [&[u8]; 11] = [
    &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14], // an edge and the squares diagonally inside its corners
    &[0, 1, 2, 8, 9, 10, 16, 17, 18], // a corner, 3 by 3
    &[0, 1, 2, 3, 8, 9, 10, 11],      // a corner, 4 by 2
    &[8, 9, 10, 11, 12, 13, 14, 15],  // the inner rows
    &[16, 17, 18, 19, 20, 21, 22, 23],
    &[24, 25, 26, 27, 28, 29, 30, 31],
    &[0, 9, 18, 27, 36, 45, 54, 63], // the diagonals
    &[1, 10, 19, 28, 37, 46, 55],
    &[2, 11, 20, 29, 38, 47],
    &[3, 12, 21, 30, 39],
    &[4, 13, 22, 31],
];
/// How many regions have each shape.
const IMAGES: [usize; SHAPES.len()] = [4, 4, 8, 4, 4, 4, 2, 4, 4, 4, 4];
const REGIONS: usize = 46;
/// The regions, the mover's mobility and the opponent's.
pub(super) const FEATURES: usize = REGIONS + 2;
/// Room for any 16-bit code after any first index, which spares the weights their bounds checks.
pub(super) const INDICES: usize = FIRST_INDEX[FEATURES - 1] + (1 << 16);
const MOST_MOBILITY: u32 = 23;

/// Where each feature's values start. Regions of one shape share them.
const FIRST_INDEX: [usize; FEATURES] = {
    let mut first = [0; FEATURES];
    let (mut shape, mut feature, mut index) = (0, 0, 0);
    while shape < SHAPES.len() {
        let end = feature + IMAGES[shape];
        while feature < end {
            first[feature] = index;
            feature += 1;
        }
        index += 3_usize.pow(SHAPES[shape].len() as u32);
        shape += 1;
    }
    (first[REGIONS], first[REGIONS + 1]) = (index, index + 2 * (MOST_MOBILITY as usize + 1));
    first
};

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);

/// A region's discs are a number in base 3: 0 for empty, 1 for the mover's, 2 for the opponent's.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Codes([u16; FEATURES]);

pub(super) struct Patterns {
    /// What the mover's discs in one row add to every region's code. Summing these vectorizes well.
    by_row: Box<[[Codes; 256]; 8]>,
    /// The same for one disc.
    by_square: [Codes; 64],
    /// For each index, its place among the weights. Mirror images share one.
    pub weight_of: Vec<u32>,
    pub weights: usize,
}

impl Codes {
    /// Fills in the two features that are no regions.
    #[inline(always)]
    pub(super) fn with_mobility(mut self, cpu: impl Instructions, position: Position) -> Self {
        let mobility = |moves: u64| moves.count_ones().min(MOST_MOBILITY) as u16;
        // Moving last is worth something, so an odd number of empty squares has weights of its own.
        self.0[REGIONS] = 2 * mobility(cpu.moves(position)) + position.empties() as u16 % 2;
        self.0[REGIONS + 1] = mobility(cpu.moves(position.after_pass()));
        self
    }

    #[inline(always)]
    pub(super) fn index(&self, feature: usize) -> usize {
        FIRST_INDEX[feature] + usize::from(self.0[feature])
    }

    #[inline(always)]
    fn add(&mut self, added: Self) {
        for feature in 0..FEATURES {
            self.0[feature] = self.0[feature].wrapping_add(added.0[feature]);
        }
    }
}

impl Patterns {
    #[inline(always)]
    pub(super) fn codes(&self, position: Position) -> Codes {
        let mut codes = Codes([0; FEATURES]);
        for discs in [position.other, position.own] {
            codes.add(codes);
            for (row, discs) in self.by_row.iter().zip(discs.to_le_bytes()) {
                codes.add(row[usize::from(discs)]);
            }
        }
        codes
    }

    /// The codes after a move, from those after a pass. That is quicker than reading the whole board again.
    #[inline(always)]
    pub(super) fn codes_after(&self, passed: &Codes, square: Square, flips: u64) -> Codes {
        let mut codes = self.by_square[square.index()];
        codes.add(codes);
        codes.add(*passed);
        for flipped in squares(flips) {
            codes.add(self.by_square[flipped.index()]);
        }
        codes
    }

    fn new() -> Self {
        let by_row = vec![[Codes([0; FEATURES]); 256]; 8].try_into().ok().expect("there are eight rows");
        let by_square = [Codes([0; FEATURES]); 64];
        let mut patterns = Self { by_row, by_square, weight_of: Vec::new(), weights: 0 };
        let mut feature = 0;
        for shape in SHAPES {
            let (regions, mirrored) = images(shape);
            for region in regions {
                patterns.add_region(feature, &region);
                feature += 1;
            }
            patterns.add_weights(mirrored_codes(shape, &mirrored));
        }
        for (feature, values) in [(REGIONS, 2 * (MOST_MOBILITY + 1)), (REGIONS + 1, MOST_MOBILITY + 1)] {
            assert_eq!(FIRST_INDEX[feature], patterns.weight_of.len());
            patterns.add_weights((0..values).collect());
        }
        patterns
    }

    fn add_region(&mut self, feature: usize, region: &[u8]) {
        assert_eq!(FIRST_INDEX[feature], self.weight_of.len());
        for (digit, square) in (0..).zip(region) {
            self.by_square[usize::from(*square)].0[feature] = 3_u16.pow(digit);
            for (discs, codes) in self.by_row[usize::from(square / 8)].iter_mut().enumerate() {
                codes.0[feature] += (discs as u16 >> (square % 8) & 1) * 3_u16.pow(digit);
            }
        }
    }

    fn add_weights(&mut self, mirrored_codes: Vec<u32>) {
        let first = self.weight_of.len();
        for (code, mirrored) in (0..).zip(mirrored_codes) {
            if mirrored < code {
                self.weight_of.push(self.weight_of[first + mirrored as usize]);
            } else {
                self.weight_of.push(self.weights as u32);
                self.weights += 1;
            }
        }
    }
}

/// The different regions that have this shape, and its own squares in mirrored order if it is symmetric.
fn images(shape: &[u8]) -> (Vec<Vec<u8>>, Vec<u8>) {
    let set = |region: &[u8]| region.iter().map(|square| 1_u64 << square).sum::<u64>();
    let (mut regions, mut mirrored) = (vec![shape.to_vec()], shape.to_vec());
    for transposed in [false, true] {
        for reflection in [0o00, 0o07, 0o70, 0o77] {
            let moved = |&square: &u8| reflection ^ if transposed { square % 8 * 8 + square / 8 } else { square };
            let image: Vec<u8> = shape.iter().map(moved).collect();
            if regions.iter().all(|region| set(region) != set(&image)) {
                regions.push(image);
            } else if set(&image) == set(shape) && image != shape {
                mirrored = image;
            }
        }
    }
    (regions, mirrored)
}

/// For each code of the shape, the code of its mirror image.
fn mirrored_codes(shape: &[u8], mirrored: &[u8]) -> Vec<u32> {
    shape.iter().fold(vec![0], |codes, square| {
        let place = 3_u32.pow(mirrored.iter().take_while(|image| *image != square).count() as u32);
        (0..3).flat_map(|digit| codes.iter().map(move |code| code + digit * place)).collect()
    })
}
