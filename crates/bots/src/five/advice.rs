//! What a learner is told beside the best move: the other candidates, the threats, and what a stone makes.

use rand::{SeedableRng, rngs::StdRng};
use visavis_rules::{Color, Game, Move, Point};

use super::{
    cell::{Cell, CellSet},
    effort::Effort,
    evaluation::TRAINED,
    forcing::Situation,
    position::Position,
    root,
    shape::Shape,
    worth::Threat,
};
use crate::{Limit, StoneEffect};

fn position(game: &Game) -> Option<Position> {
    game.to_move()?;
    Some(Position::new(game.variant(), game.board()?, game.five()?.next_stone(), &TRAINED))
}

/// The points on which a color would make five, or a four that one stone cannot stop. Empty in other games.
pub fn threats(game: &Game) -> Vec<(Point, Color)> {
    let Some(position) = position(game) else { return Vec::new() };
    let mut found = Vec::new();
    for color in Color::BOTH {
        let fives = position.threats(color, Threat::Five);
        let cells = if fives.is_empty() { position.threats(color, Threat::WinningFour) } else { fives };
        let allowed = cells.into_iter().filter(|cell| !position.worth(*cell, color).suspect);
        found.extend(allowed.map(|cell| (cell.point(), color)));
    }
    found
}

pub(crate) fn stone_effect(game: &Game, point: Point, color: Color) -> Option<StoneEffect> {
    if color == Color::Black && game.five()?.foul_at(point).is_some() {
        return None;
    }
    let shapes = position(game)?.shapes(point.into(), color);
    let count = |wanted| shapes.iter().filter(|shape| **shape == wanted).count();
    Some(StoneEffect {
        wins: count(Shape::Five) > 0,
        is_open_four: count(Shape::OpenFour) > 0,
        fours: count(Shape::Four) + count(Shape::OpenFour) + 2 * count(Shape::TwoFours),
        threes: count(Shape::OpenThree),
        twos: count(Shape::OpenTwo),
    })
}

pub(crate) fn blocks(game: &Game) -> Option<Vec<Point>> {
    let mut position = position(game)?;
    match position.situation() {
        Situation::MustBlock(cell) => Some(vec![cell.point()]),
        Situation::Open => {
            Some(position.blocks()?.into_iter().filter(|cell| position.allows(*cell)).map(Cell::point).collect())
        }
        Situation::Won(_) | Situation::Lost(_) => None,
    }
}

/// The best move, and then each time the best of the others.
pub(crate) fn shortlist(game: &Game, count: usize, limit: &Limit) -> Vec<Move> {
    let mut others = game.legal_moves();
    let mut moves = Vec::from_iter(super::analyze(game, &limit.share(2)).map(|analysis| analysis.best));
    others.retain(|mv| !moves.contains(mv));
    if count > others.len() {
        moves.extend(others);
        return moves;
    }
    moves.extend(others.iter().filter(|mv| matches!(mv, Move::Choose(_))));
    let Some(position) = position(game) else { return moves };
    let mut cells = CellSet::default();
    for point in others.into_iter().filter_map(Move::point) {
        cells.insert(point.into());
    }
    while moves.len() < count {
        let limit = limit.share(count);
        let effort = Effort { prover_nodes: 0, ..Effort::of_analysis(game, &limit) };
        let best = root::think_among(position.clone(), cells, effort, &limit, &mut StdRng::seed_from_u64(0)).best;
        let Some(point) = best.point() else { break };
        cells.remove(point.into());
        moves.push(best);
    }
    moves
}
