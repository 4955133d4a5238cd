//! What each move has cost, and how accurately each player has played.

use visavis_i18n::{Words, t};
use visavis_rules::{Color, Game, Move, Point};

use crate::{Finding, Look, Study, move_text};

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

/// A game's review, which fills as the findings come in.
pub struct Review {
    study: Study,
    /// By position.
    findings: Vec<Option<Finding>>,
    searched: usize,
    /// By the position that each move was made in.
    judgments: Vec<Option<Judgment>>,
    /// Black's first, once all is searched.
    accuracy: [Option<f32>; 2],
}

impl Review {
    pub fn new(study: Study) -> Self {
        let (findings, judgments) = (vec![None; study.positions().len()], vec![None; study.moves().len()]);
        Self { study, findings, searched: 0, judgments, accuracy: [None; 2] }
    }

    /// Takes what [`Finding::search`] has given for that position. Each comes once, in any order.
    pub fn add(&mut self, position: usize, finding: Option<Finding>) {
        self.findings[position] = finding;
        self.searched += 1;
        for made_in in position.saturating_sub(1)..self.judgments.len().min(position + 1) {
            self.judgments[made_in] = self.judge(made_in);
        }
        if self.is_done() {
            self.accuracy = Color::BOTH.map(|color| self.mean_accuracy(color));
        }
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The share of the positions that have been searched.
    pub fn progress(&self) -> f32 {
        self.searched as f32 / self.findings.len() as f32
    }

    pub fn is_done(&self) -> bool {
        self.searched == self.findings.len()
    }

    /// About the move that was made in that position. None until the findings are there.
    pub fn judgment(&self, position: usize) -> Option<Judgment> {
        *self.judgments.get(position)?
    }

    /// About the move that has led to this position, if it is no good one.
    pub fn fault_before(&self, position: usize) -> Option<(Judgment, Severity)> {
        let judgment = self.judgment(position.checked_sub(1)?)?;
        Some((judgment, judgment.severity?))
    }

    /// The positions in which this player, or else either, has gone wrong.
    pub fn faults(&self, by: Option<Color>) -> Vec<usize> {
        let is_fault = |judgment: Judgment| judgment.severity.is_some() && by.is_none_or(|by| by == judgment.by);
        (0..self.judgments.len()).filter(|position| self.judgment(*position).is_some_and(is_fault)).collect()
    }

    /// How many of that player's moves have that verdict.
    pub fn count(&self, color: Color, severity: Severity) -> usize {
        self.judgments.iter().flatten().filter(|judged| judged.by == color && judged.severity == Some(severity)).count()
    }

    /// The position in which the move was made that did most to decide the game.
    pub fn turning_point(&self) -> Option<usize> {
        let loss = |position: &usize| self.judgment(*position).map_or(0.0, |judgment| judgment.loss);
        self.faults(None).into_iter().max_by(|one, other| loss(one).total_cmp(&loss(other)))
    }

    /// What is wrong with the move that was made there.
    pub fn why(&self, position: usize, words: Words) -> Option<String> {
        let (judgment, _) = self.fault_before(position + 1)?;
        Some(t!(words, "review-better", what = move_text(self.study.position(position), judgment.best, words)))
    }

    /// What the move that was made there has cost, where a figure means something.
    pub fn cost_text(&self, position: usize, _words: Words) -> Option<String> {
        self.study.position(position).dice()?;
        Some(format!("{:.1}", self.judgment(position)?.loss))
    }

    /// The points that [`Self::why`] speaks of.
    pub fn shown_points(&self, position: usize) -> Vec<Point> {
        self.fault_before(position + 1).and_then(|(judgment, _)| judgment.best.point()).into_iter().collect()
    }

    /// Makes a look at that position and the review agree on the best move.
    pub fn reconcile(&mut self, position: usize, look: &mut Look) {
        if let Some(judgment) = self.judgment(position) {
            look.lines.sort_by_key(|line| line.analysis.best != judgment.best);
        }
    }

    /// In percent, for whoever ends the game with that color. None until the review is done.
    pub fn accuracy(&self, color: Color) -> Option<u8> {
        self.accuracy[color.index()].map(|share| (100.0 * share).round() as u8)
    }

    /// The share of the point that whoever ends the game as Black can expect there.
    pub fn blacks_chance(&self, position: usize) -> Option<f32> {
        let game = self.study.positions().get(position)?;
        let (color, chance) = match game.outcome() {
            Some(outcome) => outcome.winner.map_or((Color::Black, 0.5), |winner| (winner, 1.0)),
            None => (game.to_move()?, self.findings[position]?.analysis.chance),
        };
        Some(if self.study.final_color(position, color) == Color::Black { chance } else { 1.0 - chance })
    }

    fn judge(&self, position: usize) -> Option<Judgment> {
        let (game, played) = (self.study.position(position), self.study.moves()[position]);
        let finding = self.findings[position]?;
        let best = finding.analysis.best;
        let by = self.study.final_color(position, game.to_move()?);
        let loss = if played == best {
            0.0
        } else if game.dice().is_some() {
            // What the dice then did is nobody's mistake.
            visavis_bots::points_given_away(game, played)?
        } else {
            let blacks = self.blacks_chance(position + 1)?;
            let left = if by == Color::Black { blacks } else { 1.0 - blacks };
            (finding.missed.unwrap_or(finding.analysis.chance) - left).max(0.0)
        };
        let grades = [Severity::Blunder, Severity::Mistake, Severity::Inaccuracy];
        let severity = grades.into_iter().find(|severity| loss >= severity.least_loss(game));
        Some(Judgment { by, best, loss, severity })
    }

    /// Moves without an alternative do not count.
    fn mean_accuracy(&self, color: Color) -> Option<f32> {
        let mut each = Vec::new();
        for (judgment, game) in self.judgments.iter().zip(self.study.positions()) {
            if let Some(judgment) = judgment
                && judgment.by == color
                && game.legal_moves().len() > 1
            {
                each.push((-judgment.loss / (ACCURACY_SCALE * Severity::Blunder.least_loss(game))).exp());
            }
        }
        (!each.is_empty()).then(|| each.iter().sum::<f32>() / each.len() as f32)
    }
}
