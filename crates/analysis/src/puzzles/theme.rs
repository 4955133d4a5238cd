//! What a puzzle is about.

use strum::{Display, VariantArray};
use visavis_bots::{blocks, stone_effect};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Foul, Game, Kind, Move, Point};

use super::after;
use crate::Response;

/// Part of the puzzles' file format: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    /// One move wins, or blocks a four.
    OneMove,
    Fours,
    /// The win needs a three, or a still quieter move.
    Threes,
    Defense,
    /// Black may not block White's four.
    Foul,
    Endgame,
    /// The first move takes a corner.
    Corner,
    /// The reply to the first move takes a corner.
    Sacrifice,
    /// The defender runs out of moves.
    Pass,
}

impl Theme {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn text(self, words: Words) -> String {
        match self {
            Self::OneMove => t!(words, "puzzle-theme-one-move"),
            Self::Fours => t!(words, "puzzle-theme-fours"),
            Self::Threes => t!(words, "puzzle-theme-threes"),
            Self::Defense => t!(words, "puzzle-theme-defense"),
            Self::Foul => t!(words, "puzzle-theme-foul"),
            Self::Endgame => t!(words, "puzzle-theme-endgame"),
            Self::Corner => t!(words, "puzzle-theme-corner"),
            Self::Sacrifice => t!(words, "puzzle-theme-sacrifice"),
            Self::Pass => t!(words, "puzzle-theme-pass"),
        }
    }

    /// The themes of a line in which the first player wins.
    pub fn of_win(start: &Game, line: &[Move]) -> Vec<Self> {
        let solver = start.to_move().unwrap_or(Color::Black);
        let steps = Response::line_of(start, line.iter().copied());
        let positions = std::iter::once(start).chain(steps.iter().map(|(_, game)| game));
        let turns: Vec<(&Game, Move)> = positions.zip(line.iter().copied()).collect();
        let is_solvers = |game: &Game| game.to_move() == Some(solver);
        let is_one_move = turns.iter().filter(|(game, _)| is_solvers(game)).count() == 1;
        let mut themes = vec![(Self::OneMove, is_one_move)];
        if start.variant().kind() == Kind::Reversi {
            themes.extend([
                (Self::Endgame, true),
                (Self::Corner, line.first().is_some_and(|mv| is_corner(*mv))),
                (Self::Sacrifice, turns.get(1).is_some_and(|(game, mv)| !is_solvers(game) && is_corner(*mv))),
                (Self::Pass, steps.iter().any(|(_, game)| is_solvers(game) && game.forced_pass().is_some())),
            ]);
        } else {
            let has_three = turns.iter().any(|(game, mv)| is_solvers(game) && is_slower_than_four(game, *mv, solver));
            themes.extend([
                (Self::Fours, !has_three && !is_one_move),
                (Self::Threes, has_three),
                (Self::Foul, forced_foul(start, line).is_some()),
            ]);
        }
        themes.into_iter().filter_map(|(theme, applies)| applies.then_some(theme)).collect()
    }

    /// The themes of a position in which the mover must find the only defense.
    pub fn of_defense(start: &Game) -> Vec<Self> {
        let attacker = !start.to_move().unwrap_or(Color::Black);
        if blocks(start).into_iter().any(|point| stone_effect(start, point, attacker).wins) {
            vec![Self::OneMove, Self::Defense]
        } else {
            vec![Self::Defense]
        }
    }
}

/// The foul that kept Black from blocking White's only five, with which the line ends.
pub(super) fn forced_foul(start: &Game, line: &[Move]) -> Option<Foul> {
    let [earlier @ .., _, Move::Place(five)] = line else { return None };
    let game = after(start, earlier)?;
    let foul = game.five()?.foul_at(*five)?;
    let fives = visavis_bots::threats(&game).into_iter().filter(|(_, color)| *color == Color::White);
    (game.to_move() == Some(Color::Black) && fives.map(|(point, _)| point).eq([*five])).then_some(foul)
}

/// A stone that only blocks a four does not count.
fn is_slower_than_four(game: &Game, mv: Move, color: Color) -> bool {
    let Some(point) = mv.point() else { return true };
    let made = stone_effect(game, point, color);
    !made.wins && made.fours == 0 && (made.threes > 0 || !stone_effect(game, point, !color).wins)
}

fn is_corner(mv: Move) -> bool {
    matches!(mv, Move::Place(Point { column: 0 | 7, row: 0 | 7 }))
}
