//! What the threats on the board leave the mover free to do. Every proof rests on these two functions.

use super::{
    cell::{Cell, CellSet},
    position::Position,
    score::{self, Score},
    worth::Threat,
};

/// A first move and the score that it is proved to reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    pub cell: Cell,
    pub score: Score,
}

pub(super) enum Situation {
    Won(Win),
    /// The opponent makes five next, whatever the mover does.
    Lost(Score),
    MustBlock(Cell),
    Open,
}

impl Position {
    pub(super) fn situation(&mut self) -> Situation {
        let mover = self.to_move();
        let fives = self.threats(mover, Threat::Five);
        if let Some(cell) = fives.into_iter().next() {
            return Situation::Won(Win { cell, score: score::win_in(1) });
        }
        let mut their_fives = self.threats(!mover, Threat::Five).into_iter();
        if let Some(cell) = their_fives.next() {
            let can_block = their_fives.next().is_none() && self.allows(cell);
            return if can_block { Situation::MustBlock(cell) } else { Situation::Lost(-score::win_in(2)) };
        }
        match self.threats(mover, Threat::WinningFour).into_iter().find(|cell| self.allows(*cell)) {
            Some(cell) => Situation::Won(Win { cell, score: score::win_in(3) }),
            None => Situation::Open,
        }
    }

    /// In an open situation where the opponent threatens a winning four: the only cells that might stop it.
    /// Any other move loses in four plies, unless it is one of the mover's own `fours`.
    pub(super) fn blocks(&self) -> Option<CellSet> {
        let opponent = !self.to_move();
        self.threats(opponent, Threat::WinningFour)
            .into_iter()
            // A distant stone can turn a false three into a true one, and so forbid a suspect point.
            .filter(|cell| !self.worth(*cell, opponent).suspect)
            .map(|cell| {
                let mut blocks = self.fives_after(cell, opponent);
                blocks.insert(cell);
                blocks
            })
            .reduce(|common, blocks| common & blocks)
    }

    /// The mover's fours in an open situation, where none of them wins outright.
    pub(super) fn fours(&self) -> CellSet {
        self.threats(self.to_move(), Threat::BareFour) | self.threats(self.to_move(), Threat::BuildingFour)
    }
}
