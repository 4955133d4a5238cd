//! What the computer points out on the board.

use visavis_bots::Variation;
use visavis_rules::{Color, Game, Kind, Move, Point};

use super::AnalysisBoard;
use crate::{Severity, signed};

#[derive(Default)]
pub struct BoardSigns {
    /// The one ring: the best move in this position.
    pub best: Option<Point>,
    /// In Reversi each legal square has its score, and in five in a row each candidate its rank.
    pub labels: Vec<PointLabel>,
    /// The stones of a line that is expected, in their order. They take the place of the two above.
    pub expected: Vec<(Point, Color)>,
    /// Where that color threatens to play.
    pub threats: Vec<(Point, Color)>,
    /// The last move, if it is no good one.
    pub fault: Option<(Point, Severity)>,
    /// The points that its reason speaks of.
    pub evidence: Vec<Point>,
}

pub struct PointLabel {
    pub point: Point,
    pub text: String,
    pub is_exact: bool,
}

pub(super) fn rank_letter(rank: u8) -> char {
    char::from(b'A' + rank % 26)
}

impl AnalysisBoard {
    /// In five in a row, the candidate that is `pointed` at is played out, or else a forced win for either side.
    pub fn signs(&self, pointed: Option<usize>) -> BoardSigns {
        let (game, lines, index) = (self.tree.game(), self.lines(), self.tree.current());
        let mut signs = BoardSigns::default();
        if !self.gives_advice() {
            return signs;
        }
        signs.threats = visavis_bots::threats(game);
        if let Some((_, severity)) = self.review.fault_before(index) {
            let last = self.tree.node(index).origin.and_then(|(_, mv)| mv.point());
            signs.fault = last.map(|point| (point, severity));
            signs.evidence = self.review.shown_points(index - 1);
        }
        let proved = lines.first().filter(|line| line.analysis.is_exact);
        if game.five().is_some()
            && let Some(line) = pointed.and_then(|rank| lines.get(rank)).or(proved)
        {
            signs.expected = stones_of(game, line);
        }
        if signs.expected.is_empty() {
            signs.best = lines.first().and_then(|line| line.analysis.best.point());
            signs.labels = lines.iter().zip(0..).filter_map(|(line, rank)| label(game, line, rank)).collect();
        }
        signs
    }
}

fn label(game: &Game, line: &Variation, rank: u8) -> Option<PointLabel> {
    let text = match game.variant().kind() {
        Kind::Reversi => signed(line.analysis.score),
        Kind::Gomoku | Kind::Renju => rank_letter(rank).to_string(),
        Kind::TicTacToe | Kind::Dice => return None,
    };
    Some(PointLabel { point: line.analysis.best.point()?, text, is_exact: line.analysis.is_exact })
}

fn stones_of(game: &Game, line: &Variation) -> Vec<(Point, Color)> {
    let mut game = game.clone();
    let place = |mv: &Move| {
        let color = game.next_piece()?;
        game.play(*mv).ok()?;
        Some((game.stone_placed_by(*mv)?, color))
    };
    line.moves.iter().filter_map(place).collect()
}
