//! What a stone is worth, given the shapes that it would make on its four lines.

use std::sync::LazyLock;

use super::shape::Shape;

/// The most forcing thing that a stone would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Threat {
    #[default]
    None,
    Three,
    /// A four that builds nothing on another line.
    BareFour,
    /// A four with at least an open two on another line.
    BuildingFour,
    /// An open four or two fours: one stone cannot stop it.
    WinningFour,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Self::Five as usize + 1;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Worth {
    pub value: i16,
    pub threat: Threat,
    /// Whether it looks like a foul. Only a closer look tells true threes from false ones.
    pub suspect: bool,
}

/// An open three and a four both take the initiative, so they count alike. Stronger shapes count little more,
/// because the search plays them out instead of scoring them.
fn line_value(shape: Shape) -> i16 {
    match shape {
        Shape::Dead | Shape::Overline | Shape::One | Shape::OpenOne => 0,
        Shape::Two => 1,
        Shape::OpenTwo => 4,
        Shape::Three => 5,
        Shape::OpenThree => 14,
        Shape::Four => 15,
        Shape::TwoFours | Shape::OpenFour => 40,
        Shape::Five => 60,
    }
}

/// Games are won where lines cross, so each pair of lines adds the product of their values over this.
const CROSSING_DIVISOR: i16 = 3;

impl Worth {
    fn new(shapes: [Shape; 4], has_fouls: bool) -> Self {
        let mut counts = [0u8; Shape::ALL.len()];
        shapes.iter().for_each(|shape| counts[*shape as usize] += 1);
        let count = |shape| counts[shape as usize];
        let fours = count(Shape::Four) + count(Shape::OpenFour) + 2 * count(Shape::TwoFours);
        let threes = count(Shape::OpenThree);
        let restricted = has_fouls && count(Shape::Five) == 0;
        if restricted && (fours > 1 || count(Shape::Overline) > 0) {
            return Self { value: 0, threat: Threat::None, suspect: true };
        }
        let threat = match fours {
            _ if count(Shape::Five) > 0 => Threat::Five,
            _ if fours > 1 || count(Shape::OpenFour) > 0 => Threat::WinningFour,
            1 if threes + count(Shape::Three) + count(Shape::OpenTwo) > 0 => Threat::BuildingFour,
            1 => Threat::BareFour,
            _ if threes > 0 => Threat::Three,
            _ => Threat::None,
        };
        let suspect = restricted && threes > 1;
        let (mut sum, mut crossings) = (0, 0);
        for value in shapes.map(line_value) {
            crossings += sum * value;
            sum += value;
        }
        Self { value: if suspect { 0 } else { sum + crossings / CROSSING_DIVISOR }, threat, suspect }
    }
}

/// The worth of every four shapes.
pub(super) struct Worths(Box<[Worth]>);

impl Worths {
    const BASE: usize = Shape::ALL.len();

    pub(super) fn for_rule(has_fouls: bool) -> &'static Self {
        static WITH_FOULS: LazyLock<Worths> = LazyLock::new(|| Worths::new(true));
        static FREE: LazyLock<Worths> = LazyLock::new(|| Worths::new(false));
        if has_fouls { &WITH_FOULS } else { &FREE }
    }

    pub(super) fn of(&self, shapes: [Shape; 4]) -> Worth {
        self.0[shapes.iter().fold(0, |index, shape| index * Self::BASE + *shape as usize)]
    }

    fn new(has_fouls: bool) -> Self {
        let mut worths = Vec::with_capacity(Self::BASE.pow(4));
        for across in Shape::ALL {
            for down in Shape::ALL {
                for falling in Shape::ALL {
                    worths.extend(Shape::ALL.map(|rising| Worth::new([across, down, falling, rising], has_fouls)));
                }
            }
        }
        Self(worths.into())
    }
}
