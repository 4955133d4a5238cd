//! The openings: who places which stone where, and when colors are chosen.

use super::{Five, symmetry};
use crate::{Color, IllegalMove, Move, Opening, Phase, Point};

/// What the opening asks for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The opening is over.
    Play,
    /// Place a stone, within a central square of this side if one is given.
    Place {
        zone: Option<u8>,
    },
    Choose,
    /// Swap2: choose a color, or add two stones and hand the choice back.
    ChooseOrAdd,
    /// Taraguchi-10: choose a color, or stay Black and offer ten fifth stones.
    ChooseOrOffer,
    Offer {
        total: u8,
    },
    /// Keep one of the offered stones.
    Pick,
}

const ANYWHERE: Step = Step::Place { zone: None };

const fn within(side: u8) -> Step {
    Step::Place { zone: Some(side) }
}

impl Step {
    pub(super) fn first(opening: Opening) -> Self {
        match opening {
            Opening::Free => Self::Play,
            Opening::Swap2 => ANYWHERE,
            Opening::Center | Opening::Rif | Opening::Taraguchi10 => within(1),
        }
    }

    pub fn phase(self) -> Phase {
        match self {
            Self::Play => Phase::Play,
            Self::Place { .. } => Phase::Place,
            Self::Choose | Self::ChooseOrAdd | Self::ChooseOrOffer => Phase::Choose,
            Self::Offer { .. } => Phase::Offer,
            Self::Pick => Phase::Pick,
        }
    }

    /// With the phase, this byte tells every step apart in the state hash.
    pub(super) fn parameter(self) -> u8 {
        match self {
            Self::Place { zone: Some(number) } | Self::Offer { total: number } => number,
            Self::ChooseOrAdd => 1,
            Self::ChooseOrOffer => 2,
            _ => 0,
        }
    }
}

impl Five {
    pub(super) fn opening_moves(&self) -> Vec<Move> {
        let points = self.board.empty_points().filter(|point| self.check_opening_stone(*point).is_ok());
        let mut moves: Vec<Move> = points.map(Move::Place).collect();
        if self.step.phase() == Phase::Choose {
            moves.extend(Color::BOTH.map(Move::Choose));
        }
        moves
    }

    pub(super) fn place_in_opening(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check_opening_stone(point)?;
        match self.step {
            Step::ChooseOrOffer => self.offer(point, 10),
            Step::Offer { total } => self.offer(point, total),
            _ => {
                self.board.set(point, Some(self.next_stone()));
                self.offered.clear();
                (self.step, self.to_move) = self.after_stone();
            }
        }
        Ok(())
    }

    pub(super) fn choose(&mut self, color: Color) -> Result<(), IllegalMove> {
        if self.step.phase() != Phase::Choose {
            return Err(IllegalMove::NothingToChoose);
        }
        self.swapped ^= color != self.to_move;
        self.to_move = self.next_stone();
        self.step = match (self.opening(), self.stone_count()) {
            (Opening::Rif, _) => ANYWHERE,
            (Opening::Taraguchi10, stones @ 1..=4) => within(2 * stones as u8 + 1),
            _ => Step::Play,
        };
        Ok(())
    }

    /// The step that follows the stone just placed, and the color of the player who takes it.
    fn after_stone(&self) -> (Step, Color) {
        use Color::{Black, White};
        match (self.opening(), self.stone_count()) {
            _ if self.step == Step::Pick => (Step::Play, White),
            (Opening::Swap2, 1 | 2) => (ANYWHERE, Black),
            (Opening::Swap2, 3) => (Step::ChooseOrAdd, White),
            (Opening::Swap2, 4) => (ANYWHERE, White),
            (Opening::Swap2, _) => (Step::Choose, Black),
            (Opening::Rif, 1) => (within(3), Black),
            (Opening::Rif, 2) => (within(5), Black),
            (Opening::Rif, 3) => (Step::Choose, White),
            (Opening::Rif, _) => (Step::Offer { total: 2 }, Black),
            (Opening::Taraguchi10, 4) => (Step::ChooseOrOffer, Black),
            (Opening::Taraguchi10, _) => (Step::Choose, !self.to_move),
            (Opening::Free | Opening::Center, _) => (Step::Play, White),
        }
    }

    fn offer(&mut self, point: Point, total: u8) {
        self.offered.push(point);
        (self.step, self.to_move) = if self.offered.len() == usize::from(total) {
            (Step::Pick, Color::White)
        } else {
            (Step::Offer { total }, Color::Black)
        };
    }

    fn check_opening_stone(&self, point: Point) -> Result<(), IllegalMove> {
        self.board.check_free(point)?;
        match self.step {
            Step::Choose => Err(IllegalMove::MustChoose),
            Step::Place { zone: Some(side) } if !self.is_central(point, side) => {
                Err(if side == 1 { IllegalMove::NotCenter } else { IllegalMove::OutsideZone(side) })
            }
            Step::Pick if !self.offered.contains(&point) => Err(IllegalMove::NotOffered),
            Step::Offer { .. } if self.offered.contains(&point) => Err(IllegalMove::AlreadyOffered),
            Step::Offer { .. } if symmetry::mirrors_any(&self.board, point, &self.offered) => {
                Err(IllegalMove::SymmetricOffer)
            }
            _ => Ok(()),
        }
    }

    /// On a board of even size, all four middle points count as the center.
    fn is_central(&self, point: Point, side: u8) -> bool {
        [point.column, point.row].iter().all(|line| (2 * line).abs_diff(self.board.size() - 1) <= side)
    }
}
