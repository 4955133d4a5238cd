//! A tournament's figures, which are the same in every language.

use visavis_protocol::{Basis, CrossCell};

/// Such as `2½`, from quarters of a point.
pub fn describe_points(quarters: u32) -> String {
    let fraction = ["", "¼", "½", "¾"][quarters as usize % 4];
    if (1..4).contains(&quarters) { fraction.to_owned() } else { format!("{}{fraction}", quarters / 4) }
}

/// The result and the opponent's line, such as `+4`. `f` marks a forfeit, and `*` the organizer's decision.
pub fn describe_cell(cell: CrossCell) -> String {
    let CrossCell::Game { opponent, result, .. } = cell else {
        return if cell == CrossCell::Bye { "○" } else { "·" }.to_owned();
    };
    let Some((half_points, basis)) = result else {
        return format!("…{opponent}");
    };
    let mark = match basis {
        Basis::Played => "",
        Basis::Forfeit => "f",
        Basis::Organizer => "*",
    };
    format!("{}{opponent}{mark}", ["−", "=", "+"][usize::from(half_points.min(2))])
}

#[test]
fn points_and_cells_read_as_in_a_crosstable() {
    assert_eq!([0, 2, 4, 11].map(describe_points), ["0", "½", "1", "2¾"]);
    let cell = |result| describe_cell(CrossCell::Game { opponent: 4, moved_first: true, result });
    assert_eq!([None, Some((2, Basis::Forfeit)), Some((1, Basis::Organizer))].map(cell), ["…4", "+4f", "=4*"]);
}
