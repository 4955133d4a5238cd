//! Points, places and the crosstable.

use std::cmp::Reverse;

use visavis_protocol::{Basis, CrossCell, Placing, System};

use super::Tournament;

pub(super) fn is_forfeit_loss(cell: &CrossCell) -> bool {
    matches!(cell, CrossCell::Game { result: Some((0, Basis::Forfeit)), .. })
}

impl Tournament {
    /// Each player's rounds, in which an opponent is named by their index.
    pub(super) fn records(&self) -> Vec<Vec<CrossCell>> {
        let mut records = vec![vec![CrossCell::Unpaired; self.rounds.len()]; self.players.len()];
        for (number, round) in self.rounds.iter().enumerate() {
            if let Some(player) = round.bye {
                records[player][number] = CrossCell::Bye;
            }
            for board in &round.boards {
                for side in 0..2 {
                    records[board.players[side]][number] = CrossCell::Game {
                        opponent: board.players[1 - side] as u16,
                        moved_first: side == 0,
                        result: board.result.map(|result| (result.score.half_points()[side], result.basis)),
                    };
                }
            }
        }
        records
    }

    /// In a round robin everybody has the same byes, so they count for nothing.
    pub(super) fn half_points(&self, record: &[CrossCell]) -> u16 {
        let of_round = |cell: &CrossCell| match cell {
            CrossCell::Bye if self.terms.system == System::Swiss => 2,
            CrossCell::Game { result: Some((half_points, _)), .. } => u16::from(*half_points),
            _ => 0,
        };
        record.iter().map(of_round).sum()
    }

    /// Somebody who withdraws after their last game has not.
    pub(super) fn has_left_early(&self, player: usize, record: &[CrossCell]) -> bool {
        let last = record.iter().rfind(|cell| **cell != CrossCell::Bye);
        self.players[player].has_withdrawn && last.is_none_or(|it| *it == CrossCell::Unpaired || is_forfeit_loss(it))
    }

    /// The best first.
    pub fn standings(&self) -> Vec<Placing> {
        let records = self.records();
        let points: Vec<u16> = records.iter().map(|record| self.half_points(record)).collect();
        let tie_breaks = self.tie_breaks(&records, &points);
        // In a round robin, whoever has walked away from a game loses a tie with somebody who has stayed.
        let rewards_staying = self.terms.system == System::RoundRobin && !self.has_first_tie_breaks;
        let has_stayed = |player: usize| !rewards_staying || !self.has_left_early(player, &records[player]);
        let merit = |player: usize| Reverse((points[player], has_stayed(player), tie_breaks[player]));
        let mut order: Vec<usize> = (0..records.len()).collect();
        order.sort_by_key(|player| merit(*player));
        let mut lines = vec![0; order.len()];
        for (line, player) in (1..).zip(&order) {
            lines[*player] = line;
        }
        let with_line = |mut cell: CrossCell| {
            if let CrossCell::Game { opponent, .. } = &mut cell {
                *opponent = lines[usize::from(*opponent)];
            }
            cell
        };
        let placing = |&player: &usize| Placing {
            place: order.partition_point(|other| merit(*other) < merit(player)) as u16 + 1,
            name: self.players[player].name.clone(),
            rating: self.players[player].rating,
            half_points: points[player],
            tie_breaks: tie_breaks[player],
            has_withdrawn: self.players[player].has_withdrawn,
            rounds: records[player].iter().copied().map(with_line).collect(),
        };
        order.iter().map(placing).collect()
    }
}
