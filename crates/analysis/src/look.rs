//! Ever deeper looks at one position, and how they come to agree with the review.

use serde::{Deserialize, Serialize};
use visavis_bots::{Analysis, Limit, Variation};
use visavis_rules::{Game, Kind, Move};

use crate::{Finding, finding::is_lost, judgment::cost};

/// The first look takes a blink, and each further one this many times as long as the one before.
const FIRST_NODES: u64 = 40_000;
const GROWTH: u64 = 4;

/// After so many looks the search rests, so that an open board does not drain a battery.
const LOOKS: u32 = 7;

/// From this look on, each candidate is searched more deeply than the review searches a move.
const DEEPER_FROM: u32 = 4;

/// The candidates of one search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The best first.
    pub lines: Vec<Variation>,
    /// From 0. Each look is deeper than the one before.
    pub number: u32,
}

/// So many of the best moves, the best first, from ever deeper looks. In Reversi all moves are given.
pub fn candidates(game: Game, count: usize, limit: Limit) -> impl Iterator<Item = Look> {
    let count = if game.variant().kind() == Kind::Reversi { usize::MAX } else { count };
    let mut is_settled = false;
    (0..LOOKS).map_while(move |number| {
        if is_settled {
            return None;
        }
        let lines = visavis_bots::lines(&game, count, &limit.clone().with_nodes(FIRST_NODES * GROWTH.pow(number)));
        let is_won = game.five().is_some() && lines.first().is_some_and(|line| line.analysis.forced_win);
        is_settled = is_won || lines.iter().all(|line| line.analysis.is_exact);
        (!limit.is_reached()).then_some(Look { lines, number })
    })
}

impl Look {
    /// The finding as this look has it. None if the finding knows as much.
    pub(crate) fn revise(&self, game: &Game, finding: &Finding) -> Option<Finding> {
        let (first, last) = (self.lines.first()?, self.lines.last()?);
        let is_certain = finding.best.analysis.is_exact && finding.played.iter().all(|line| line.analysis.is_exact);
        let is_proof = self.lines.iter().all(|line| line.analysis.is_exact)
            || (game.five().is_some() && first.analysis.forced_win);
        let is_deeper = self.number >= DEEPER_FROM && finding.revised_by < Some(self.number);
        if is_certain || !(is_deeper || is_proof && !finding.best.analysis.is_exact) {
            return None;
        }
        // A proof stands, however deep a look is that has not found it.
        let best = if finding.best.analysis.forced_win && !first.analysis.forced_win { &finding.best } else { first };
        let played = finding.played.as_ref().map(|played| match self.line_of(played.analysis.best) {
            Some(line) if line.analysis.is_exact || !played.analysis.is_exact => line.clone(),
            _ if played.analysis.is_exact => played.clone(),
            _ => unlisted(game, finding, played, best, last),
        });
        Some(Finding { best: best.clone(), played, revised_by: Some(self.number), ..finding.clone() })
    }

    /// Puts `best` first, and lets no other line look better. `known` are the review's ratings.
    pub(crate) fn defer(&mut self, best: Move, known: &[&Variation]) {
        let count = self.lines.len();
        for &rated in known {
            match self.lines.iter_mut().find(|line| line.analysis.best == rated.analysis.best) {
                Some(line) if rated.analysis.is_exact && !line.analysis.is_exact => *line = rated.clone(),
                Some(line) if rated.analysis.is_exact || !line.analysis.is_exact => line.analysis = rated.analysis,
                None if rated.analysis.best == best => self.lines.push(rated.clone()),
                Some(_) | None => {}
            }
        }
        self.lines.sort_by_key(|line| (line.analysis.best != best, -line.analysis.score));
        self.lines.truncate(count);
        let Some(top) = self.lines.first().map(|line| line.analysis) else { return };
        for Variation { analysis, .. } in &mut self.lines {
            if analysis.score > top.score && !analysis.is_exact {
                (analysis.score, analysis.chance) = (top.score, top.chance);
            }
        }
    }

    fn line_of(&self, mv: Move) -> Option<&Variation> {
        self.lines.iter().find(|line| line.analysis.best == mv)
    }
}

/// Rates a played move that is not among a look's candidates. It stays as far behind the best move as the review
/// found it, and is no better than the last candidate.
fn unlisted(game: &Game, finding: &Finding, played: &Variation, best: &Variation, last: &Variation) -> Variation {
    let (was, is) = (&finding.best.analysis, &best.analysis);
    let behind = if was.is_exact || is.is_exact {
        played.analysis
    } else {
        let chance = (is.chance - was.chance + played.analysis.chance).clamp(0.0, 1.0);
        Analysis { score: is.score - was.score + played.analysis.score, chance, ..played.analysis }
    };
    let is_last_worse = cost(game, is, &last.analysis).1 > cost(game, is, &behind).1;
    // The last candidate's proof is not this move's, unless every move loses.
    let analysis = if is_lost(best) || (is_last_worse && !last.analysis.is_exact) { last.analysis } else { behind };
    Variation { analysis: Analysis { best: played.analysis.best, ..analysis }, moves: played.moves.clone() }
}
