//! What a stone is worth, given the shapes that it would make on its four lines.

use super::{
    crossing::{CLASSES, Crossing},
    shape::Shape,
};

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

/// The weights of an empty cell, by what one color would make there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Values {
    /// What it adds to that color's side of the estimate, when it is to move and when it is not.
    pub moving: i16,
    pub waiting: i16,
    /// What it adds to the cell's appeal, for that color and for the other.
    pub building: i16,
    pub spoiling: i16,
}

impl Values {
    pub(super) const COUNT: usize = 4;
}

impl From<[i16; Self::COUNT]> for Values {
    fn from([moving, waiting, building, spoiling]: [i16; Self::COUNT]) -> Self {
        Self { moving, waiting, building, spoiling }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Worth {
    pub values: Values,
    pub threat: Threat,
    /// Whether it looks like a foul. Only a closer look tells true threes from false ones.
    pub suspect: bool,
}

/// The threat that a stone makes, and whether it is suspect.
pub(super) fn threat(crossing: Crossing, has_fouls: bool) -> (Threat, bool) {
    let mut counts = [0u8; Shape::ALL.len()];
    for shape in crossing.shapes() {
        counts[shape as usize] += 1;
    }
    let count = |shape| counts[shape as usize];
    let fours = count(Shape::Four) + count(Shape::OpenFour) + 2 * count(Shape::TwoFours);
    let threes = count(Shape::OpenThree);
    let restricted = has_fouls && count(Shape::Five) == 0;
    if restricted && (fours > 1 || count(Shape::Overline) > 0) {
        return (Threat::None, true);
    }
    let threat = match fours {
        _ if count(Shape::Five) > 0 => Threat::Five,
        _ if fours > 1 || count(Shape::OpenFour) > 0 => Threat::WinningFour,
        1 if threes + count(Shape::Three) + count(Shape::OpenTwo) > 0 => Threat::BuildingFour,
        1 => Threat::BareFour,
        _ if threes > 0 => Threat::Three,
        _ => Threat::None,
    };
    (threat, restricted && threes > 1)
}

/// The worth of each class of crossings.
pub(super) type Worths = [Worth; CLASSES];

pub(super) fn worths(values: impl Iterator<Item = Values>, has_fouls: bool) -> Worths {
    let mut worths = [Worth::default(); CLASSES];
    for ((worth, crossing), values) in worths.iter_mut().zip(Crossing::classes()).zip(values) {
        let (threat, suspect) = threat(crossing, has_fouls);
        *worth = Worth { values, threat, suspect };
    }
    worths
}
