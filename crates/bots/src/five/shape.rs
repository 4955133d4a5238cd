//! What one more stone would make on one line.

use std::sync::LazyLock;

/// Far enough to see whether a five through the middle is really an overline.
pub(super) const REACH: i16 = 5;
const WIDTH: usize = 2 * REACH as usize + 1;
const MIDDLE: u32 = 1 << REACH;
const WINDOWS: usize = 3usize.pow(WIDTH as u32 - 1);

/// An open shape can grow into an open four; the others only into a four that one stone stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    #[default]
    Dead,
    /// Six or more, where that does not win.
    Overline,
    One,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two fours on the same line, such as `X.XXX.X`.
    TwoFours,
    OpenFour,
    Five,
}

impl Shape {
    pub(super) const ALL: [Self; 12] = {
        use Shape::*;
        [Dead, Overline, One, OpenOne, Two, OpenTwo, Three, OpenThree, Four, TwoFours, OpenFour, Five]
    };

    /// The shape that is one stone short of this one.
    fn predecessor(self) -> Self {
        match self {
            Self::Five => Self::Four,
            Self::OpenFour => Self::OpenThree,
            Self::Four | Self::TwoFours => Self::Three,
            Self::OpenThree => Self::OpenTwo,
            Self::Three => Self::Two,
            Self::OpenTwo => Self::OpenOne,
            Self::Two => Self::One,
            _ => Self::Dead,
        }
    }
}

/// The points around a middle one on a line, as one color sees them. Bits beyond its width are ignored.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub own: u32,
    pub empty: u32,
}

/// Each mask read as a number in base three, without the middle.
static TERNARY: [u16; 1 << WIDTH] = {
    let mut numbers = [0; 1 << WIDTH];
    let mut mask = 1usize;
    while mask < numbers.len() {
        let bit = mask.trailing_zeros();
        let digit = if 1 << bit == MIDDLE { 0 } else { 3u16.pow(bit - (1 << bit > MIDDLE) as u32) };
        numbers[mask] = numbers[mask & (mask - 1)] + digit;
        mask += 1;
    }
    numbers
};

impl Window {
    const MASK: u32 = (1 << WIDTH) - 1;

    /// With an own stone on the empty point at `offset`.
    pub(super) fn with(self, offset: i16) -> Self {
        let bit = 1 << (offset + REACH);
        Self { own: self.own | bit, empty: self.empty & !bit }
    }

    /// The offsets of the empty points other than the middle.
    pub(super) fn gaps(self) -> impl Iterator<Item = i16> {
        let mut rest = self.empty & Self::MASK & !MIDDLE;
        std::iter::from_fn(move || {
            let offset = (rest != 0).then(|| rest.trailing_zeros() as i16 - REACH)?;
            rest &= rest - 1;
            Some(offset)
        })
    }

    /// Without what lies behind the nearest blocked point on either side, which is on no row with the middle.
    pub(super) fn unblocked(self) -> Self {
        let free = self.own | self.empty | MIDDLE;
        let (below, above) = ((free << (32 - REACH)).leading_ones(), (free >> REACH).trailing_ones());
        let mask = (MIDDLE << above) - (MIDDLE >> below);
        Self { own: self.own & mask, empty: self.empty & mask }
    }

    fn index(self) -> usize {
        let number = |mask: u32| usize::from(TERNARY[(mask & Self::MASK) as usize]);
        2 * number(self.own) + number(self.empty)
    }

    fn row_length(self) -> u32 {
        (self.own << (32 - REACH)).leading_ones() + 1 + (self.own >> (REACH + 1)).trailing_ones()
    }
}

/// The shape that a stone in the middle makes, for every window.
pub(super) struct Shapes(Box<[Shape]>);

impl Shapes {
    pub(super) fn for_rule(exact_five: bool) -> &'static Self {
        static EXACT: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(true));
        static FIVE_OR_MORE: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(false));
        if exact_five { &EXACT } else { &FIVE_OR_MORE }
    }

    pub(super) fn of(&self, window: Window) -> Shape {
        self.0[window.index()]
    }

    /// The offsets at which a second stone makes `shape` together with the middle one.
    pub(super) fn completions(&self, window: Window, shape: Shape) -> impl Iterator<Item = i16> {
        window.gaps().filter(move |offset| self.of(window.with(*offset)) == shape)
    }

    fn new(exact_five: bool) -> Self {
        let mut shapes = Self(vec![Shape::Dead; WINDOWS].into());
        // Downward, so that every window with one more stone is known already.
        for own in (0..=Window::MASK).rev().filter(|own| own & MIDDLE == 0) {
            let free = Window::MASK & !MIDDLE & !own;
            for empty in std::iter::successors(Some(free), |subset| Some(subset.checked_sub(1)? & free)) {
                let window = Window { own, empty };
                shapes.0[window.index()] = shapes.derive(window, exact_five);
            }
        }
        shapes
    }

    fn derive(&self, window: Window, exact_five: bool) -> Shape {
        match window.row_length() {
            6.. if exact_five => Shape::Overline,
            5.. => Shape::Five,
            length => match window.gaps().map(|offset| self.of(window.with(offset)).predecessor()).max() {
                Some(Shape::Four) if self.completions(window, Shape::Five).count() == 1 => Shape::Four,
                Some(Shape::Four) if length == 4 => Shape::OpenFour,
                Some(Shape::Four) => Shape::TwoFours,
                shape => shape.unwrap_or_default(),
            },
        }
    }
}
