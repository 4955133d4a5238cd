//! The shapes that one stone would make on its four lines, as one number.

use std::sync::LazyLock;

use super::{cell::Direction, shape::Shape};

const KINDS: usize = Shape::ALL.len();
/// Crossings that differ only in the order of their lines are of one class.
pub(super) const CLASSES: usize = KINDS * (KINDS + 1) * (KINDS + 2) * (KINDS + 3) / 24;

/// Four bits for each line. The default is dead on all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Crossing(u16);

impl Crossing {
    pub(super) fn new(shapes: [Shape; 4]) -> Self {
        Self(shapes.into_iter().rfold(0, |bits, shape| bits << 4 | shape as u16))
    }

    /// One of each class, in the order of the weights.
    pub(super) fn classes() -> impl Iterator<Item = Self> {
        let up_to = |best: Shape| Shape::ALL.into_iter().take(best as usize + 1);
        let pairs = Shape::ALL.into_iter().flat_map(move |d| up_to(d).map(move |c| [c, d]));
        let triples = pairs.flat_map(move |[c, d]| up_to(c).map(move |b| [b, c, d]));
        triples.flat_map(move |[b, c, d]| up_to(b).map(move |a| Self::new([a, b, c, d])))
    }

    fn all() -> impl Iterator<Item = Self> {
        let shape = |number: usize, place: usize| Shape::ALL[number / KINDS.pow(place as u32) % KINDS];
        (0..KINDS.pow(4)).map(move |number| Self::new(std::array::from_fn(|place| shape(number, place))))
    }

    pub(super) fn shapes(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| Shape::ALL[usize::from(self.0 >> (4 * direction as u16) & 15)])
    }

    pub(super) fn with(self, direction: Direction, shape: Shape) -> Self {
        let shift = 4 * direction as u16;
        Self(self.0 & !(15 << shift) | (shape as u16) << shift)
    }
}

/// The number of each crossing's class.
pub(super) struct Classes(Box<[u16; 1 << 16]>);

impl Classes {
    pub(super) fn get() -> &'static Self {
        static CLASSES: LazyLock<Classes> = LazyLock::new(Classes::new);
        &CLASSES
    }

    pub(super) fn of(&self, crossing: Crossing) -> u16 {
        self.0[usize::from(crossing.0)]
    }

    fn new() -> Self {
        let mut numbers: Box<[u16; 1 << 16]> = vec![0; 1 << 16].try_into().expect("the length is the same");
        for (number, crossing) in (0..).zip(Crossing::classes()) {
            numbers[usize::from(crossing.0)] = number;
        }
        for crossing in Crossing::all() {
            let mut shapes = crossing.shapes();
            shapes.sort();
            numbers[usize::from(crossing.0)] = numbers[usize::from(Crossing::new(shapes).0)];
        }
        Self(numbers)
    }
}
