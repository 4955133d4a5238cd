//! How bad one move is.
//!
//! Its weight adds what it has lost on the board, which counts whoever is ahead, to the chance that it has thrown away.

use visavis_bots::{Analysis, Variation, moves_to_win};
use visavis_rules::{Color, Game, Kind, Move, Phase};

use crate::{
    finding::is_lost,
    reasons::{Flaw, Reason},
};

/// In Reversi, losing this many discs weighs as much as a blunder.
const BLUNDER_DISCS: f32 = 13.0;
/// What the whole point weighs in Reversi while the result is only an estimate. A certain one weighs 1.
const ESTIMATED_POINT: f32 = 0.6;

/// In five in a row: the weight of the whole point, and of one step of [`standing`].
const FIVE_POINT: f32 = 1.0;
const FIVE_STANDING: f32 = 0.3;

const BLUNDER_POINTS: f32 = 6.0;

/// No loss weighs more, so that one slip does not hide a good game.
const HEAVIEST: f32 = 2.0;

/// In five in a row, the weight of overlooking a win that anybody can see, and one that hardly anybody can.
const PLAIN_OVERSIGHT: f32 = 5.0;
const DEEP_OVERSIGHT: f32 = 0.2;
const PLAIN_MOVES: f32 = 3.0;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    fn least_weight(self, kind: Kind) -> f32 {
        let weights = match kind {
            Kind::Dice => [1.0 / BLUNDER_POINTS, 0.5, 1.0],
            // Every move that changes the result is a blunder, however far off the end is.
            Kind::TicTacToe => [0.2, 0.3, 0.4],
            Kind::Reversi | Kind::Gomoku | Kind::Renju => [0.3, 0.6, 1.0],
        };
        weights[self as usize]
    }
}

/// What the review makes of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgment {
    /// The player's color at the end of the game.
    pub by: Color,
    /// The played move, if none is better.
    pub best: Move,
    /// In Reversi discs, in dice points, and elsewhere a share of the game's point.
    pub loss: f32,
    /// Whether the loss is certain.
    pub is_exact: bool,
    /// None for a good move.
    pub severity: Option<Severity>,
    /// What it counts against its player's accuracy: 0 for the best move, and about 1 for a blunder.
    pub(crate) weight: f32,
}

impl Judgment {
    /// With the reason for its verdict, if it has one.
    pub(crate) fn of(game: &Game, by: Color, best: &Variation, played: &Variation) -> (Self, Option<Reason<Flaw>>) {
        let (kind, mv) = (game.variant().kind(), played.analysis.best);
        let is_exact = best.analysis.is_exact && played.analysis.is_exact;
        let faultless = Self { by, best: mv, loss: 0.0, is_exact, severity: None, weight: 0.0 };
        if mv == best.analysis.best {
            return (faultless, None);
        }
        let reason = Flaw::of(game, best, played);
        let (loss, weight) = cost(game, &best.analysis, &played.analysis);
        let least = reason.kind.least_severity().map_or(0.0, |severity| severity.least_weight(kind));
        let weight = weight.clamp(least, HEAVIEST);
        if weight == 0.0 && played.analysis.score >= best.analysis.score {
            return (faultless, None);
        }
        // A long win that slips away gets the verdict that it deserves, but says little about the player.
        let oversight = oversight(game, best, played, reason.kind);
        let (gravity, weight) = (weight.max(oversight.unwrap_or(0.0)), oversight.unwrap_or(weight));
        let grades = [Severity::Blunder, Severity::Mistake, Severity::Inaccuracy];
        let severity = grades.into_iter().find(|severity| gravity >= severity.least_weight(kind));
        (Self { best: best.analysis.best, loss, severity, weight, ..faultless }, severity.and(Some(reason)))
    }
}

/// The weight of a forced win of five in a row that was missed or allowed. The shorter the win, the heavier.
fn oversight(game: &Game, best: &Variation, played: &Variation, flaw: Flaw) -> Option<f32> {
    game.five()?;
    let is_missed = best.analysis.forced_win && !played.analysis.forced_win;
    let is_allowed = is_lost(played) && flaw.least_severity().is_some();
    let overlooked = [(is_missed, best), (is_allowed, played)].into_iter().filter(|(applies, _)| *applies);
    let moves = overlooked.filter_map(|(_, line)| moves_to_win(game, &line.analysis)).min()?;
    Some((PLAIN_OVERSIGHT * (PLAIN_MOVES / moves as f32).powi(3)).clamp(DEEP_OVERSIGHT, PLAIN_OVERSIGHT))
}

/// The loss and the weight of playing one move in place of the other.
pub(crate) fn cost(game: &Game, best: &Analysis, played: &Analysis) -> (f32, f32) {
    let chance = (best.chance - played.chance).max(0.0);
    match game.variant().kind() {
        Kind::Dice => {
            let points = visavis_bots::points_given_away(game, played.best).unwrap_or(0.0);
            (points, points / BLUNDER_POINTS)
        }
        Kind::Reversi if played.score >= best.score => (0.0, 0.0),
        Kind::Reversi => {
            let discs = (best.score - played.score) as f32;
            let result = if best.is_exact && played.is_exact {
                (best.score.signum() - played.score.signum()) as f32 / 2.0
            } else {
                ESTIMATED_POINT * chance
            };
            (discs, discs / BLUNDER_DISCS + result)
        }
        Kind::TicTacToe => {
            // The nearer the end that was overlooked, the worse.
            let nearness = |analysis: &Analysis| {
                moves_to_win(game, analysis).map_or(0.0, |moves| analysis.score.signum() as f32 / moves as f32)
            };
            let matters = chance > 0.0 || nearness(played) == -1.0;
            (chance, if matters { HEAVIEST * (nearness(best) - nearness(played)) } else { 0.0 })
        }
        // An opening's steps are searched too roughly for more than the chance.
        Kind::Gomoku | Kind::Renju if game.phase() != Phase::Play => (chance, FIVE_POINT * chance),
        Kind::Gomoku | Kind::Renju => {
            (chance, FIVE_POINT * chance + FIVE_STANDING * (standing(best) - standing(played)).max(0.0))
        }
    }
}

/// A score of five in a row, on a scale that flattens as the lead grows but never levels off as a chance does.
fn standing(analysis: &Analysis) -> f32 {
    const EVEN_RANGE: f32 = 200.0;
    const LARGEST_LEAD: f32 = 1_200.0;
    const PROVED_LEAD: f32 = 2_000.0;
    let most = if analysis.is_exact { PROVED_LEAD } else { LARGEST_LEAD };
    ((analysis.score as f32).clamp(-most, most) / EVEN_RANGE).asinh()
}
