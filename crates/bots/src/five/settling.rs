//! Proofs for either side. Beyond the prover's, they cover a threat that is parried before the attack goes on, and a
//! threat that is neither a four nor a three, against which every point of the board is tried.

use super::{
    cell::{Cell, CellSet},
    forcing::{Situation, Win},
    position::Position,
    score::{self, Score},
    searcher::{Searched, Searcher},
};

/// How many threes and fours an attack may have before it goes on with fours alone.
const THREATS: i16 = 4;
/// Wins by this many fours or fewer are found shortest first.
const FEW_FOURS: i16 = 4;

/// How an attack begins. Most moves of the defender leave it as it is, so it is tried first.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub win: Win,
    threats: i16,
}

/// Every move loses.
pub(super) struct Loss {
    /// The move that holds out longest, apart from fours that only put off the end.
    pub defense: Option<Cell>,
    pub score: Score,
}

impl Position {
    /// The cells that might stop the opponent's four or open three. None if there is no such threat.
    pub(super) fn parries(&mut self) -> Option<CellSet> {
        let mut cells = CellSet::default();
        match self.situation() {
            Situation::Won(_) => return None,
            Situation::Open => return self.blocks(),
            Situation::MustBlock(cell) => cells.insert(cell),
            Situation::Lost(_) => {}
        }
        Some(cells)
    }
}

impl Searcher<'_> {
    /// The mover's win by fours and threes.
    pub(super) fn plan(&mut self) -> Searched<Option<Plan>> {
        if let Some(win) = self.obvious_win(None)? {
            return Ok(Some(Plan { win, threats: 0 }));
        }
        for threats in 1..=THREATS {
            if let Some(win) = self.attack(threats)? {
                return Ok(Some(Plan { win, threats: threats - 1 }));
            }
        }
        Ok(None)
    }

    /// How the opponent would win if the mover passed.
    pub(super) fn threat(&mut self) -> Searched<Option<Plan>> {
        self.position.pass();
        let plan = self.plan();
        self.position.pass();
        plan
    }

    /// A win by fours, or by a plan from a like position.
    pub(super) fn obvious_win(&mut self, plan: Option<Plan>) -> Searched<Option<Win>> {
        if !matches!(self.position.situation(), Situation::Open) {
            return self.attack(0);
        }
        if let Some(win) = self.attack(0)? {
            for fours in 1..=FEW_FOURS {
                if let Some(shorter) = self.win_by_fours(fours, None)? {
                    return Ok(Some(shorter));
                }
            }
            return Ok(Some(win));
        }
        match plan {
            Some(Plan { win, threats })
                if self.position.empty().contains(win.cell) && self.position.allows(win.cell) =>
            {
                self.threaten(win.cell, threats)
            }
            _ => Ok(None),
        }
    }

    /// The mover's win, in which they may stop to parry so many threats.
    pub(super) fn win(&mut self, plan: Option<Plan>, parries: u8) -> Searched<Option<Win>> {
        if plan.is_some()
            && let Some(win) = self.obvious_win(plan)?
        {
            return Ok(Some(win));
        }
        if let Some(plan) = self.plan()? {
            return Ok(Some(plan.win));
        }
        let Some(parries) = parries.checked_sub(1) else { return Ok(None) };
        let cells = self.position.parries().unwrap_or_default();
        for cell in self.ranked(cells) {
            if self.position.allows(cell)
                && let Some(loss) = self.after(cell, |this| this.loss(parries))?
            {
                return Ok(Some(Win { cell, score: score::before_move(loss.score) }));
            }
        }
        Ok(None)
    }

    /// The mover's loss, whatever they play, and if they pass. `parries` are the opponent's.
    pub(super) fn loss(&mut self, parries: u8) -> Searched<Option<Loss>> {
        self.count_node()?;
        let (mut plan, mut fours) = (None, CellSet::default());
        let defenses = match (self.position.situation(), self.position.parries()) {
            (Situation::Won(_), _) => return Ok(None),
            (Situation::Lost(score), _) => return Ok(Some(Loss { defense: None, score })),
            (Situation::MustBlock(_), cells) => cells.unwrap_or_default(),
            (Situation::Open, Some(blocks)) => {
                fours = self.position.fours();
                blocks
            }
            (Situation::Open, None) => {
                plan = self.threat()?;
                if plan.is_none() {
                    return Ok(None);
                }
                self.position.empty()
            }
        };
        let mut longest = Loss { defense: None, score: -score::win_in(4) };
        let mut best_defense = score::WORST;
        for cell in self.ranked(defenses | fours) {
            if !self.position.allows(cell) {
                continue;
            }
            let Some(win) = self.after(cell, |this| this.win(plan, parries))? else { return Ok(None) };
            let score = score::before_move(win.score);
            longest.score = longest.score.max(score);
            if defenses.contains(cell) && score > best_defense {
                (best_defense, longest.defense) = (score, Some(cell));
            }
        }
        Ok(Some(longest))
    }
}
