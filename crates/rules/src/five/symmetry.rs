//! Whether two fifth moves are the same, given the symmetries of the stones already placed.

use crate::{Board, Color, Point};

type Place = (i32, i32);

/// The eight rotations and reflections of the plane that keep the grid.
const TURNS: [fn(Place) -> Place; 8] = [
    |(x, y)| (x, y),
    |(x, y)| (-x, y),
    |(x, y)| (x, -y),
    |(x, y)| (-x, -y),
    |(x, y)| (y, x),
    |(x, y)| (-y, x),
    |(x, y)| (y, -x),
    |(x, y)| (-y, -x),
];

/// Whether a symmetry of the stones' pattern, the edges ignored, takes `point` to one of `others`.
pub(super) fn mirrors_any(board: &Board, point: Point, others: &[Point]) -> bool {
    // Every symmetry keeps the centroid, so measure from there, scaled to stay in whole numbers.
    let count = board.stones().count() as i32;
    let sum = board.stones().fold((0, 0), |(x, y), (at, _)| (x + i32::from(at.column), y + i32::from(at.row)));
    let centered = |at: Point| (i32::from(at.column) * count - sum.0, i32::from(at.row) * count - sum.1);
    let pattern: Vec<(Place, Color)> = board.stones().map(|(at, color)| (centered(at), color)).collect();
    TURNS
        .iter()
        .filter(|turn| pattern.iter().all(|&(at, color)| pattern.contains(&(turn(at), color))))
        .any(|turn| others.iter().any(|other| centered(*other) == turn(centered(point))))
}
