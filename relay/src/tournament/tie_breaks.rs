//! What parts players who have the same points. All figures are in quarters.

use std::cmp::Ordering;

use visavis_protocol::{Basis, CrossCell, System, TieBreak};

use super::{PairedBoard, Tournament, standings::is_forfeit_loss};

const ALL_DISCS: u32 = 64;

/// What an opponent's point is worth in discs, as at the world championship.
const BRIGHTWELL_WEIGHT: u32 = 6;

/// The half points that count for a player's opponents. The rounds that they were not paired in count as draws, if they
/// never came to play again (FIDE C.07, 16.3).
fn adjusted_half_points(record: &[CrossCell], half_points: u16) -> u16 {
    let gone = record.iter().rev().take_while(|cell| **cell == CrossCell::Unpaired || is_forfeit_loss(cell));
    half_points + gone.filter(|cell| **cell == CrossCell::Unpaired).count() as u16
}

/// By side. A game that was not played to its end has no count of its own.
fn discs_at(board: &PairedBoard) -> Option<[u32; 2]> {
    let result = board.result?;
    let half_points = result.score.half_points();
    let agrees =
        |[first, second]: &[u16; 2]| half_points != [0, 0] && first.cmp(second) == half_points[0].cmp(&half_points[1]);
    if let Some(discs) = board.final_score.filter(agrees) {
        return Some(discs.map(u32::from));
    }
    let half = ALL_DISCS / 2;
    let [won, lost] = match result.basis {
        Basis::Played => [ALL_DISCS, 0],
        Basis::Forfeit => [half, 0],
        Basis::Organizer => [half + 1, half - 1],
    };
    Some(match half_points[0].cmp(&half_points[1]) {
        Ordering::Greater => [won, lost],
        Ordering::Less => [lost, won],
        Ordering::Equal if half_points == [0, 0] => [0, 0],
        Ordering::Equal => [half, half],
    })
}

impl Tournament {
    /// By player, from their records and half points.
    pub(super) fn tie_breaks(&self, records: &[Vec<CrossCell>], points: &[u16]) -> Vec<[u32; 2]> {
        let results = self.results_against(records, points);
        let sum = |value: fn(u32, u32) -> u32| -> Vec<u32> {
            results.iter().map(|rounds| rounds.iter().map(|(own, theirs)| value(*own, *theirs)).sum()).collect()
        };
        let [first, second] = self.terms.tie_breaks().map(|tie_break| match tie_break {
            TieBreak::Buchholz => sum(|_, theirs| 2 * theirs),
            TieBreak::SonnebornBerger => sum(|own, theirs| own * theirs),
            TieBreak::Wins => sum(|own, _| if own == 2 { 4 } else { 0 }),
            TieBreak::Discs => self.discs().iter().map(|rounds| 4 * rounds.iter().flatten().sum::<u32>()).collect(),
            TieBreak::Brightwell => self.brightwell_quotients(records, points),
        });
        first.into_iter().zip(second).map(<[u32; 2]>::from).collect()
    }

    /// Of each player's rounds: the half points that they won, and those that their opponent counts for.
    ///
    /// In a Swiss, a round without a game counts as one against somebody with the player's own points. After a forfeit
    /// these are capped at the opponent's, and otherwise at a draw a round (FIDE C.07 of March 2026, 16.4).
    fn results_against(&self, records: &[Vec<CrossCell>], points: &[u16]) -> Vec<Vec<(u32, u32)>> {
        let adjusts = self.terms.system == System::Swiss && !self.has_first_tie_breaks;
        let counted = |(record, points): (&Vec<CrossCell>, &u16)| {
            if adjusts { adjusted_half_points(record, *points) } else { *points }
        };
        let counted: Vec<u16> = records.iter().zip(points).map(counted).collect();
        let of_round = |cell: CrossCell, own: u16| match cell {
            CrossCell::Game { opponent, result, .. } => {
                let ((won, basis), theirs) = (result?, counted[usize::from(opponent)]);
                Some((won, if adjusts && basis == Basis::Forfeit { own.min(theirs) } else { theirs }))
            }
            _ if !adjusts => None,
            _ => Some((if cell == CrossCell::Bye { 2 } else { 0 }, own.min(self.rounds.len() as u16))),
        };
        let of_player = |(record, own): (&Vec<CrossCell>, &u16)| {
            let rounds = record.iter().filter_map(|cell| of_round(*cell, *own));
            rounds.map(|(won, theirs)| (won.into(), theirs.into())).collect()
        };
        records.iter().zip(points).map(of_player).collect()
    }

    /// By player and round. None for a round that does not count: a game that is not over, or a round robin's bye.
    fn discs(&self) -> Vec<Vec<Option<u32>>> {
        let mut discs = vec![vec![Some(0); self.rounds.len()]; self.players.len()];
        for (number, round) in self.rounds.iter().enumerate() {
            if let Some(player) = round.bye {
                discs[player][number] = (self.terms.system == System::Swiss).then_some(ALL_DISCS / 2);
            }
            for board in &round.boards {
                for (side, player) in board.players.into_iter().enumerate() {
                    discs[player][number] = discs_at(board).map(|both| both[side]);
                }
            }
        }
        discs
    }

    /// A player's discs, and a multiple of their opponents' points. A round without a game counts their own points for
    /// the opponent's. So does a game against somebody who has left, with half of the discs.
    fn brightwell_quotients(&self, records: &[Vec<CrossCell>], points: &[u16]) -> Vec<u32> {
        let of_round = |player: usize, cell: CrossCell, discs: u32| {
            let (discs, opponent) = match cell {
                CrossCell::Game { opponent, result: Some((_, Basis::Played | Basis::Organizer)), .. } => {
                    let opponent = usize::from(opponent);
                    let has_left = self.has_left_early(opponent, &records[opponent]);
                    if has_left { (ALL_DISCS / 2, player) } else { (discs, opponent) }
                }
                _ => (discs, player),
            };
            4 * discs + 2 * BRIGHTWELL_WEIGHT * u32::from(points[opponent])
        };
        let of_player = |(player, discs): (usize, Vec<Option<u32>>)| {
            records[player].iter().zip(discs).filter_map(|(cell, discs)| Some(of_round(player, *cell, discs?))).sum()
        };
        self.discs().into_iter().enumerate().map(of_player).collect()
    }
}
