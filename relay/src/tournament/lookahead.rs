//! Whether the rounds that are left of a small Swiss can still be paired.
//!
//! The search is bounded, and knows nothing of points. So the plan that it has found after one round is found again
//! before the next, whatever the results were.

use std::iter;

use super::colors::ColorHistory;

/// In a larger field, everybody has half of the others left to meet in each of the most rounds that there can be.
pub(super) const LARGEST_FIELD: usize = 40;

/// Many short searches find a plan sooner than a long one, which can be stuck with a bad first round.
const SEARCHES: u32 = 24;
const STEPS_A_SEARCH: u32 = 1500;

/// Which rules a plan may set aside. Nobody ever plays the same opponent again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Concession {
    Nothing,
    ColorsInLastRound,
    ColorsAndByes,
}

/// One round, by the players' indices. The first of a board moves first.
#[derive(Clone, Default)]
pub(super) struct Lineup {
    pub(super) boards: Vec<[usize; 2]>,
    pub(super) left_over: Option<usize>,
}

/// What limits the pairings to come. A set of players has a bit for each.
#[derive(Clone)]
pub(super) struct Outlook {
    pub(super) unmet: Vec<u64>,
    pub(super) colors: Vec<ColorHistory>,
    pub(super) may_take_bye: u64,
}

pub(super) fn set_of(players: impl IntoIterator<Item = usize>) -> u64 {
    players.into_iter().fold(0, |set, player| set | 1 << player)
}

/// From the one at `start` or above, and around.
fn members(set: u64, start: u32) -> impl Iterator<Item = usize> {
    let mut rest = set.rotate_right(start);
    iter::from_fn(move || {
        let lowest = rest.trailing_zeros();
        rest &= rest.checked_sub(1)?;
        Some(((lowest + start) % u64::BITS) as usize)
    })
}

impl Outlook {
    /// No plan has more rounds than this.
    pub(super) fn most_rounds(&self) -> usize {
        let opponents = self.unmet.iter().map(|unmet| unmet.count_ones() as usize);
        match self.unmet.len() {
            count if count.is_multiple_of(2) || count == 1 => opponents.min().unwrap_or(0),
            count => opponents.sum::<usize>() / (count - 1),
        }
    }

    pub(super) fn after(&self, lineup: &Lineup) -> Self {
        let mut next = self.clone();
        lineup.boards.iter().for_each(|board| next.play(*board));
        next.may_take_bye &= !set_of(lineup.left_over);
        next
    }

    fn play(&mut self, [first, second]: [usize; 2]) {
        for (player, opponent) in [(first, second), (second, first)] {
            self.unmet[player] &= !(1 << opponent);
            self.colors[player] = self.colors[player].after(player == first);
        }
    }

    /// The first round of a plan for so many.
    pub(super) fn plan(&self, rounds: usize, concession: Concession) -> Option<Lineup> {
        let lacks_byes = self.unmet.len() % 2 == 1 && (self.may_take_bye.count_ones() as usize) < rounds;
        if rounds > self.most_rounds() || (lacks_byes && concession != Concession::ColorsAndByes) {
            return None;
        }
        (0..SEARCHES).find_map(|seed| {
            let (outlook, first_round) = (self.clone(), Lineup::default());
            let mut search = PlanSearch { outlook, concession, rounds, seed, steps: STEPS_A_SEARCH, first_round };
            search.pair_round(rounds).then_some(search.first_round)
        })
    }
}

struct PlanSearch {
    outlook: Outlook,
    concession: Concession,
    rounds: usize,
    seed: u32,
    steps: u32,
    first_round: Lineup,
}

impl PlanSearch {
    /// A number that only varies the order in which things are tried.
    fn shuffle(&self, rounds_left: usize, player: usize) -> u32 {
        let mixed = (self.seed << 16 | (rounds_left << 8 | player) as u32).wrapping_mul(0x9e37_79b9);
        (mixed ^ mixed >> 15).wrapping_mul(0x9e37_79b9) >> 16
    }

    fn pair_round(&mut self, rounds_left: usize) -> bool {
        let count = self.outlook.unmet.len();
        let everybody = set_of(0..count);
        if rounds_left == 0 {
            return true;
        }
        if count.is_multiple_of(2) {
            return self.pair_rest(everybody, rounds_left);
        }
        let may_take_bye = self.outlook.may_take_bye;
        let candidates = if self.concession == Concession::ColorsAndByes { everybody } else { may_take_bye };
        for player in members(candidates, self.shuffle(rounds_left, count) % count as u32) {
            self.outlook.may_take_bye = may_take_bye & !(1 << player);
            if self.pair_rest(everybody & !(1 << player), rounds_left) {
                // The search unwinds from the last round to the first.
                self.first_round.left_over = Some(player);
                return true;
            }
        }
        self.outlook.may_take_bye = may_take_bye;
        false
    }

    /// Goes on with the player who has the least choice.
    fn pair_rest(&mut self, rest: u64, rounds_left: usize) -> bool {
        let choices = members(rest, 0).map(|player| (player, self.opponents(player, rest, rounds_left)));
        let Some((player, opponents)) = choices.min_by_key(|(_, opponents)| opponents.count_ones()) else {
            return self.pair_round(rounds_left - 1);
        };
        let shuffle = self.shuffle(rounds_left, player);
        let (own, start) = (self.outlook.colors[player], shuffle / 2 % self.outlook.unmet.len() as u32);
        let clashing = set_of(members(opponents, 0).filter(|other| own.clashes_with(self.outlook.colors[*other])));
        for opponent in members(opponents & !clashing, start).chain(members(clashing, start)) {
            let Some(steps) = self.steps.checked_sub(1) else { return false };
            self.steps = steps;
            let theirs = self.outlook.colors[opponent];
            let moves_first = (own.claim_to_first_move(), shuffle % 2) > (theirs.claim_to_first_move(), 0);
            let board = if moves_first { [player, opponent] } else { [opponent, player] };
            self.outlook.play(board);
            if self.pair_rest(rest & !set_of(board), rounds_left) {
                if rounds_left == self.rounds {
                    self.first_round.boards.push(board);
                }
                return true;
            }
            for (one, colors, other) in [(player, own, opponent), (opponent, theirs, player)] {
                self.outlook.colors[one] = colors;
                self.outlook.unmet[one] |= 1 << other;
            }
        }
        false
    }

    fn opponents(&self, player: usize, among: u64, rounds_left: usize) -> u64 {
        let Outlook { unmet, colors, .. } = &self.outlook;
        let keeps_colors = match self.concession {
            Concession::Nothing => true,
            Concession::ColorsInLastRound => rounds_left > 1,
            Concession::ColorsAndByes => false,
        };
        let (own, unmet) = (colors[player], unmet[player] & among);
        if !keeps_colors || (own.may_move_first() && own.may_move_second()) {
            return unmet;
        }
        set_of(members(unmet, 0).filter(|other| own.may_meet(colors[*other])))
    }
}
