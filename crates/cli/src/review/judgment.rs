//! What each move has cost, and how accurately each player has played.

use visavis_rules::{Color, Game, Move};

use super::Analyst;
use crate::Study;

/// How many [`Analyst::mistakes`] lists.
const MISTAKES: usize = 5;

/// A move's accuracy falls by the factor e with each such part of a blunder's loss.
const ACCURACY_SCALE: f32 = 0.75;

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

    fn least_loss(self, game: &Game) -> f32 {
        (if game.dice().is_some() { [1.0, 3.0, 6.0] } else { [0.1, 0.2, 0.3] })[self as usize]
    }
}

/// What the review makes of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgment {
    /// The player's color at the end of the game.
    pub by: Color,
    pub best: Move,
    /// A share of the point or, in dice, points.
    pub loss: f32,
    /// None for a good move.
    pub severity: Option<Severity>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    /// How many moves came before it.
    pub position: usize,
    pub by: Color,
    pub played: Move,
    pub better: Move,
    /// A share of the point or, in dice, points.
    pub loss: f32,
}

impl Analyst {
    /// The move that was made in that position. None until the analysis is there.
    pub fn judge(&self, study: &Study, position: usize) -> Option<Judgment> {
        let (game, played) = (study.position(position), *study.moves().get(position)?);
        let finding = self.finding(position)?;
        let best = finding.analysis.best;
        let by = study.final_color(position, game.to_move()?);
        let loss = if played == best {
            0.0
        } else if game.dice().is_some() {
            // What the dice then did is nobody's mistake.
            visavis_bots::points_given_away(game, played)?
        } else {
            let blacks = self.blacks_chance(study, position + 1)?;
            let left = if by == Color::Black { blacks } else { 1.0 - blacks };
            (finding.missed.unwrap_or(finding.analysis.chance) - left).max(0.0)
        };
        let grades = [Severity::Blunder, Severity::Mistake, Severity::Inaccuracy];
        let severity = grades.into_iter().find(|severity| loss >= severity.least_loss(game));
        Some(Judgment { by, best, loss, severity })
    }

    /// From 0 to 1, for whoever ends the game with that color. Moves without an alternative do not count.
    pub fn accuracy(&self, study: &Study, color: Color) -> Option<f32> {
        let of_move = |position| {
            let game = study.position(position);
            let judgment = self.judge(study, position).filter(|it| it.by == color && game.legal_moves().len() > 1)?;
            Some((-judgment.loss / (ACCURACY_SCALE * Severity::Blunder.least_loss(game))).exp())
        };
        let each: Vec<f32> = (0..study.moves().len()).filter_map(of_move).collect();
        (!each.is_empty()).then(|| each.iter().sum::<f32>() / each.len() as f32)
    }

    /// The worst so far, in the order of play.
    pub fn mistakes(&self, study: &Study) -> Vec<Mistake> {
        let mistake = |(position, played): (usize, &Move)| {
            let Judgment { by, best, loss, severity } = self.judge(study, position)?;
            severity.map(|_| Mistake { position, by, played: *played, better: best, loss })
        };
        let mut mistakes: Vec<Mistake> = study.moves().iter().enumerate().filter_map(mistake).collect();
        mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        mistakes.truncate(MISTAKES);
        mistakes.sort_by_key(|mistake| mistake.position);
        mistakes
    }
}
