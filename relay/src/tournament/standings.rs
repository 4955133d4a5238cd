//! Points, tie-breaks and the crosstable.

use std::cmp::Reverse;

use visavis_protocol::{CrossCell, Placing, System};

use super::Tournament;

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

    /// The best first.
    pub fn standings(&self) -> Vec<Placing> {
        let records = self.records();
        let points: Vec<u16> = records.iter().map(|record| self.half_points(record)).collect();
        let tie_breaks: Vec<[u32; 2]> = records.iter().map(|record| self.tie_breaks(record, &points)).collect();
        let merit = |player: usize| Reverse((points[player], tie_breaks[player]));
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

    /// In quarters.
    fn tie_breaks(&self, record: &[CrossCell], points: &[u16]) -> [u32; 2] {
        let (mut buchholz, mut sonneborn_berger, mut wins) = (0, 0, 0);
        for cell in record {
            if let CrossCell::Game { opponent, result: Some((own, _)), .. } = *cell {
                let theirs = u32::from(points[usize::from(opponent)]);
                buchholz += 2 * theirs;
                sonneborn_berger += u32::from(own) * theirs;
                wins += if own == 2 { 4 } else { 0 };
            }
        }
        match self.terms.system {
            System::Swiss => [buchholz, sonneborn_berger],
            System::RoundRobin => [sonneborn_berger, wins],
        }
    }
}
