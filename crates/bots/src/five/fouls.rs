//! Black's forbidden points in Renju, from the shape tables. A test holds this to the rules crate.

use visavis_rules::Color;

use super::{
    cell::{Cell, Direction},
    crossing::Crossing,
    lines::Lines,
    shape::{Shape, Shapes},
    worth::{Threat, threat},
};

/// Tries stones on `lines`, and takes them off again.
pub(super) fn is_foul(lines: &mut Lines, cell: Cell) -> bool {
    match black_threat(lines, cell) {
        (_, false) => false,
        // An overline or two fours.
        (Threat::None, _) => true,
        _ => {
            lines.toggle(cell, Color::Black);
            let threes = Direction::ALL.into_iter().filter(|direction| is_true_three(lines, cell, *direction)).count();
            lines.toggle(cell, Color::Black);
            threes > 1
        }
    }
}

fn black_threat(lines: &Lines, cell: Cell) -> (Threat, bool) {
    let shapes = Direction::ALL.map(|direction| Shapes::for_rule(true).of(lines.window(cell, direction, Color::Black)));
    threat(Crossing::new(shapes), true)
}

/// A three counts only if Black may make it an open four, and does not make a five in doing so.
fn is_true_three(lines: &mut Lines, cell: Cell, direction: Direction) -> bool {
    let shapes = Shapes::for_rule(true);
    let window = lines.window(cell, direction, Color::Black);
    shapes.of(window) == Shape::OpenThree
        && shapes.completions(window, Shape::OpenFour).any(|offset| {
            let next = cell.step(direction, offset);
            black_threat(lines, next).0 != Threat::Five && !is_foul(lines, next)
        })
}
