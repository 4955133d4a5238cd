//! Forced wins by fours and threes. The attacker tries only some moves, the defender every one that could matter,
//! so a win may be missed but is never imagined.

use visavis_rules::Color;

use super::{
    cell::Cell,
    forcing::{Situation, Win},
    score::{self, Score},
    searcher::{Searched, Searcher},
    table::{Bound, Entry},
    worth::Threat,
};

/// Keeps the prover's entries apart from those of alpha-beta and, rotated, from those of its other pass.
const PROVER_KEY: u64 = 0xbb67_ae85_84ca_a73b;
const SHORT_ATTACK: i16 = 3;
const LONG_ATTACK: i16 = 24;

impl Searcher<'_> {
    /// Tries short attacks first, so that it wins directly, and the next turn finds the rest of the same win sooner.
    pub(super) fn prove_win(mut self) -> Searched<Option<Win>> {
        for (most_threats, four_depth) in [(SHORT_ATTACK, 1), (LONG_ATTACK, self.four_depth)] {
            self.four_depth = four_depth;
            for threats in 1..=most_threats {
                if let Some(win) = self.attack(threats)? {
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    /// A win by at most `fours` fours in a row, each in line with the one before. The situation must be open.
    pub(super) fn win_by_fours(&mut self, fours: i16, previous: Option<Cell>) -> Searched<Option<Win>> {
        if fours == 0 {
            return Ok(None);
        }
        let attacker = self.position.to_move();
        // Even a bare four wins if Black may not block it.
        let sets_traps = self.position.is_renju() && attacker == Color::White;
        let cells =
            if sets_traps { self.position.fours() } else { self.position.threats(attacker, Threat::BuildingFour) };
        for cell in cells {
            if previous.is_none_or(|previous| previous.is_in_line_with(cell))
                && self.position.allows(cell)
                && let Some(win) = self.play_four(cell, fours - 1)?
            {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    fn play_four(&mut self, cell: Cell, fours: i16) -> Searched<Option<Win>> {
        self.count_node()?;
        let defender_score = self.after(cell, |this| match this.position.situation() {
            Situation::Lost(score) => Ok(Some(score)),
            Situation::MustBlock(block) => {
                let win = this.after(block, |this| match this.position.situation() {
                    Situation::Won(win) => Ok(Some(win)),
                    Situation::Open => this.win_by_fours(fours, Some(cell)),
                    Situation::MustBlock(next) if this.position.fours().contains(next) => this.play_four(next, fours),
                    _ => Ok(None),
                })?;
                Ok(win.map(|win| score::before_move(win.score)))
            }
            _ => Ok(None),
        })?;
        Ok(defender_score.map(|score| Win { cell, score: score::before_move(score) }))
    }

    /// A win by at most `threats` fours and threes, and then fours alone.
    pub(super) fn attack(&mut self, threats: i16) -> Searched<Option<Win>> {
        self.count_node()?;
        match self.position.situation() {
            Situation::Won(win) => return Ok(Some(win)),
            Situation::Lost(_) => return Ok(None),
            Situation::MustBlock(cell) => return self.threaten(cell, threats),
            Situation::Open => {}
        }
        let key = self.position.key() ^ PROVER_KEY.rotate_left(self.four_depth as u32);
        match self.table.get(key) {
            Some(Entry { best: Some(cell), score, .. }) => return Ok(Some(Win { cell, score })),
            Some(failure) if failure.depth >= threats => return Ok(None),
            _ => {}
        }
        let mut win = self.win_by_fours(self.four_depth, None)?;
        if win.is_none() && threats > 0 {
            let threes = self.position.threats(self.position.to_move(), Threat::Three);
            for cell in self.ranked(self.position.fours() | threes) {
                if self.position.allows(cell) {
                    win = self.threaten(cell, threats - 1)?;
                }
                if win.is_some() {
                    break;
                }
            }
        }
        let (best, score) = (win.map(|win| win.cell), win.map_or(0, |win| win.score));
        self.table.put(key, Entry { score, bound: Bound::AtLeast, depth: threats, best });
        Ok(win)
    }

    pub(super) fn threaten(&mut self, cell: Cell, threats: i16) -> Searched<Option<Win>> {
        let loss = self.after(cell, |this| this.defend(threats))?;
        Ok(loss.map(|score| Win { cell, score: score::before_move(score) }))
    }

    /// The defender's score, if every defense loses.
    fn defend(&mut self, threats: i16) -> Searched<Option<Score>> {
        self.count_node()?;
        let blocks = match self.position.situation() {
            Situation::Won(_) => return Ok(None),
            Situation::Lost(score) => return Ok(Some(score)),
            Situation::MustBlock(cell) => return self.refute(cell, threats),
            Situation::Open => self.position.blocks(),
        };
        let Some(blocks) = blocks else { return Ok(None) };
        let mut longest = -score::win_in(4);
        for cell in self.ranked(blocks | self.position.fours()) {
            if self.position.allows(cell) {
                let Some(loss) = self.refute(cell, threats)? else { return Ok(None) };
                longest = longest.max(loss);
            }
        }
        Ok(Some(longest))
    }

    fn refute(&mut self, defense: Cell, threats: i16) -> Searched<Option<Score>> {
        Ok(self.after(defense, |this| this.attack(threats))?.map(|win| score::before_move(win.score)))
    }
}
