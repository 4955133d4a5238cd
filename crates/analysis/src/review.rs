//! What each move has cost, and how accurately each player has played.

use visavis_bots::Variation;
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Kind, Point};

use crate::{
    Finding, Judgment, Look, Severity, Study,
    reasons::{Flaw, Reason},
};

/// Accuracy falls by the factor e with each such weight of a player's average move.
const ACCURACY_SCALE: f32 = 0.6;

/// With a smaller chance than this, a player is behind.
const BEHIND: f32 = 0.4;

/// A game's review, which fills as the findings come in.
pub struct Review {
    study: Study,
    /// By position.
    findings: Vec<Option<Finding>>,
    searched: usize,
    /// By the position that each move was made in.
    judgments: Vec<Option<Judgment>>,
    reasons: Vec<Option<Reason<Flaw>>>,
}

impl Review {
    pub fn new(study: Study) -> Self {
        let (findings, moves) = (vec![None; study.positions().len()], study.moves().len());
        Self { study, findings, searched: 0, judgments: vec![None; moves], reasons: vec![None; moves] }
    }

    /// Takes the finding for that position. Each comes once, in any order.
    pub fn add(&mut self, position: usize, finding: Option<Finding>) {
        self.searched += 1;
        self.replace(position, finding);
    }

    /// Makes the review and a look at that position agree. A deeper look revises the judgment of the move made there.
    /// Then the look gets the review's best move first, and no figure that says otherwise.
    ///
    /// Nothing happens until the position's finding is there. It may be called again with the same look.
    pub fn reconcile(&mut self, position: usize, look: &mut Look) {
        let Some(Some(finding)) = self.findings.get(position) else { return };
        if let Some(revised) = look.revise(self.study.position(position), finding) {
            self.replace(position, Some(revised));
        }
        let Some(finding) = &self.findings[position] else { return };
        let best = self.judgment(position).map_or(finding.best.analysis.best, |judgment| judgment.best);
        let played = self.played(position);
        let mut known = vec![&finding.best];
        // In dice the played move has no rating of its own.
        if self.study.position(position).dice().is_none() || best != finding.best.analysis.best {
            known.extend(&played);
        }
        look.defer(best, &known);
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

    /// The position of the loser's last fault that put them behind. Failing that, of their worst, or of the game's
    /// worst if nobody has lost.
    pub fn turning_point(&self) -> Option<usize> {
        let loser = self.study.outcome().and_then(|outcome| outcome.winner).map(|winner| !winner);
        let faults = self.faults(loser);
        let falls_behind = |position: &usize| {
            let chances = self.findings[*position].as_ref().zip(self.played(*position));
            chances.is_some_and(|(finding, played)| {
                (played.analysis.chance..=finding.best.analysis.chance).contains(&BEHIND)
            })
        };
        let weight = |position: &usize| self.judgment(*position).map_or(0.0, |judgment| judgment.weight);
        match faults.iter().copied().rfind(falls_behind) {
            Some(position) if loser.is_some() => Some(position),
            _ => faults.into_iter().rev().max_by(|one, other| weight(one).total_cmp(&weight(other))),
        }
    }

    /// What is wrong with the move that was made there, in a word for programs.
    pub fn reason(&self, position: usize) -> Option<&'static str> {
        Some(self.reason_at(position)?.kind.into())
    }

    /// The same in a sentence.
    pub fn why(&self, position: usize, words: Words) -> Option<String> {
        Some(self.reason_at(position)?.text(self.study.position(position), self.judgment(position)?.best, words))
    }

    /// The points that [`Self::why`] speaks of.
    pub fn shown_points(&self, position: usize) -> Vec<Point> {
        self.reason_at(position).map_or(Vec::new(), |reason| reason.points.clone())
    }

    /// What the move that was made there has cost, in discs or points. None if nothing, or if the game counts neither.
    pub fn cost_text(&self, position: usize, words: Words) -> Option<String> {
        let Judgment { loss, is_exact, .. } = self.judgment(position)?;
        match self.study.position(position).variant().kind() {
            _ if loss < 0.05 => None,
            Kind::Reversi if is_exact => Some(t!(words, "cost-discs", count = loss as u8)),
            Kind::Reversi => Some(t!(words, "cost-about-discs", count = loss as u8)),
            Kind::Dice => Some(t!(words, "cost-points", points = format!("{loss:.1}"))),
            Kind::TicTacToe | Kind::Gomoku | Kind::Renju => None,
        }
    }

    /// In percent, for whoever ends the game with that color. A move that could not be got wrong does not count.
    /// None until the review is done, and without a move that counts.
    pub fn accuracy(&self, color: Color) -> Option<u8> {
        if !self.is_done() {
            return None;
        }
        let (mut weight, mut moves) = (0.0, 0.0);
        for (judgment, finding) in self.judgments.iter().zip(&self.findings) {
            if let (Some(judgment), Some(finding)) = (judgment, finding)
                && judgment.by == color
            {
                weight += judgment.weight;
                moves += finding.stake;
            }
        }
        (moves > 0.0 || weight > 0.0).then(|| (100.0 * (-weight / moves.max(1.0) / ACCURACY_SCALE).exp()).round() as u8)
    }

    /// The share of the point that whoever ends the game as Black can expect there.
    pub fn blacks_chance(&self, position: usize) -> Option<f32> {
        let game = self.study.positions().get(position)?;
        let (color, chance) = match game.outcome() {
            Some(outcome) => outcome.winner.map_or((Color::Black, 0.5), |winner| (winner, 1.0)),
            None => {
                let best = self.findings[position].as_ref()?.best.analysis.chance;
                (game.to_move()?, self.played(position).map_or(best, |played| best.max(played.analysis.chance)))
            }
        };
        Some(if self.study.final_color(position, color) == Color::Black { chance } else { 1.0 - chance })
    }

    fn reason_at(&self, position: usize) -> Option<&Reason<Flaw>> {
        self.reasons.get(position)?.as_ref()
    }

    fn replace(&mut self, position: usize, finding: Option<Finding>) {
        self.findings[position] = finding;
        for made_in in position.saturating_sub(1)..self.judgments.len().min(position + 1) {
            let (judgment, reason) = self.judge(made_in).unzip();
            (self.judgments[made_in], self.reasons[made_in]) = (judgment, reason.flatten());
        }
    }

    fn judge(&self, position: usize) -> Option<(Judgment, Option<Reason<Flaw>>)> {
        let game = self.study.position(position);
        let by = self.study.final_color(position, game.to_move()?);
        Some(Judgment::of(game, by, &self.findings[position].as_ref()?.best, &self.played(position)?))
    }

    /// The rating of the move that was made there. In five in a row, a win that only the next finding has proved is
    /// carried back to it.
    fn played(&self, position: usize) -> Option<Variation> {
        let (game, played) = (self.study.position(position), self.findings[position].as_ref()?.played.as_ref()?);
        if game.five().is_some()
            && !played.analysis.is_exact
            && let Some(Some(next)) = self.findings.get(position + 1)
            && let Some(proved) = Variation::of(game, played.analysis.best, Some(next.best.analysis))
            && proved.analysis.forced_win
        {
            return Some(proved);
        }
        Some(played.clone())
    }
}
