//! Who plays whom, and who moves first.

use std::cmp::Reverse;

use petgraph::{algo::maximum_matching, graph::UnGraph};
use serde::{Deserialize, Serialize};
use visavis_protocol::{Basis, CrossCell};

use super::{PairedBoard, Round, Tournament};

/// By how many one's first moves may outnumber one's second moves, or the other way round.
const MOST_IMBALANCE: i16 = 2;

/// Round `round`, counted from 0, of Berger's tables.
pub fn round_robin(players: usize, round: usize) -> Round {
    let circle = players - 1 + players % 2;
    let mut paired = Round::default();
    for player in 0..circle {
        let other = (round + circle - player) % circle;
        if other != player {
            if (player + circle - other) % circle % 2 == 1 {
                paired.boards.push(PairedBoard::between(player, other));
            }
        } else if circle == players {
            paired.bye = Some(player);
        } else if round.is_multiple_of(2) {
            paired.boards.push(PairedBoard::between(player, circle));
        } else {
            paired.boards.push(PairedBoard::between(circle, player));
        }
    }
    paired
}

#[derive(Debug, Serialize, Deserialize)]
struct Contender {
    player: usize,
    half_points: u16,
    byes: usize,
    /// First moves less second moves.
    imbalance: i16,
    last_moved_first: Option<bool>,
    opponents: Vec<usize>,
}

impl Contender {
    /// Whoever has more of it moves first. Its sign is what they are due.
    fn claim_to_first_move(&self) -> i16 {
        -2 * self.imbalance + self.last_moved_first.map_or(0, |moved_first| if moved_first { -1 } else { 1 })
    }
}

/// The players of a Swiss round, the best first.
#[derive(Debug, Serialize, Deserialize)]
pub struct Field {
    contenders: Vec<Contender>,
    round: usize,
}

impl Tournament {
    /// For the next round among these players.
    pub fn field(&self, players: impl IntoIterator<Item = usize>) -> Field {
        let records = self.records();
        let contender = |player: usize| {
            let half_points = self.half_points(&records[player]);
            let mut it =
                Contender { player, half_points, byes: 0, imbalance: 0, last_moved_first: None, opponents: vec![] };
            for cell in &records[player] {
                match *cell {
                    CrossCell::Unpaired => {}
                    CrossCell::Bye => it.byes += 1,
                    CrossCell::Game { opponent, moved_first, result } => {
                        it.opponents.push(opponent.into());
                        if !matches!(result, Some((_, Basis::Forfeit))) {
                            it.imbalance += if moved_first { 1 } else { -1 };
                            it.last_moved_first = Some(moved_first);
                        }
                    }
                }
            }
            it
        };
        let mut contenders: Vec<Contender> = players.into_iter().map(contender).collect();
        contenders.sort_by_key(|it| (Reverse(it.half_points), it.player));
        Field { contenders, round: self.rounds.len() }
    }
}

/// Who may meet whom, by their places in the field.
struct Allowed(Vec<Vec<bool>>);

impl Allowed {
    fn can_pair_all(&self, places: &[usize]) -> bool {
        // By Dirac's theorem, it is enough that each may meet half of the others.
        let has_choice = |one: &usize| 2 * places.iter().filter(|other| self.0[*one][**other]).count() >= places.len();
        if places.iter().all(has_choice) {
            return true;
        }
        let mut graph = UnGraph::<(), ()>::default();
        let nodes: Vec<_> = places.iter().map(|_| graph.add_node(())).collect();
        for (index, one) in places.iter().enumerate() {
            for earlier in (0..index).filter(|earlier| self.0[*one][places[*earlier]]) {
                graph.add_edge(nodes[earlier], nodes[index], ());
            }
        }
        maximum_matching(&graph).is_perfect()
    }
}

fn without(places: &[usize], left_out: usize) -> Vec<usize> {
    places.iter().copied().filter(|place| *place != left_out).collect()
}

impl Field {
    /// None if somebody would have to meet an opponent again. Colors give way before that.
    pub fn pair(&self) -> Option<Round> {
        self.pair_within(MOST_IMBALANCE).or_else(|| self.pair_within(i16::MAX))
    }

    /// From the top down, each gets the best opponent who leaves the rest pairable.
    fn pair_within(&self, most_imbalance: i16) -> Option<Round> {
        let may_meet = |one: &Contender, other: &Contender| {
            one.player != other.player
                && !one.opponents.contains(&other.player)
                && one.imbalance.min(other.imbalance) < most_imbalance
                && one.imbalance.max(other.imbalance) > -most_imbalance
        };
        let row = |one| self.contenders.iter().map(|other| may_meet(one, other)).collect();
        let allowed = Allowed(self.contenders.iter().map(row).collect());
        let mut rest: Vec<usize> = (0..self.contenders.len()).collect();
        let mut round = Round::default();
        if rest.len() % 2 == 1 {
            let mut candidates = rest.clone();
            candidates.sort_by_key(|place| (self.contenders[*place].byes, Reverse(*place)));
            let bye = candidates.into_iter().find(|place| allowed.can_pair_all(&without(&rest, *place)))?;
            round.bye = Some(self.contenders[bye].player);
            rest = without(&rest, bye);
        } else if !allowed.can_pair_all(&rest) {
            return None;
        }
        while let Some((&top, others)) = rest.split_first() {
            let fits = |other: &usize| allowed.0[top][*other] && allowed.can_pair_all(&without(others, *other));
            let opponent = self.by_preference(top, others).into_iter().find(fits)?;
            round.boards.push(self.board(top, opponent, round.boards.len()));
            rest = without(others, opponent);
        }
        Some(round)
    }

    /// The nearest in points, then one who is due the other color, then the top half against the bottom half.
    fn by_preference(&self, top: usize, others: &[usize]) -> Vec<usize> {
        let top = &self.contenders[top];
        let level = others.iter().filter(|other| self.contenders[**other].half_points == top.half_points).count();
        let ideal = level.saturating_sub(1) / 2;
        let mut ranked: Vec<(usize, usize)> = others.iter().copied().enumerate().collect();
        ranked.sort_by_key(|(index, place)| {
            let other = &self.contenders[*place];
            let clashes = top.claim_to_first_move().signum() * other.claim_to_first_move().signum() > 0;
            (top.half_points - other.half_points, clashes, index.abs_diff(ideal))
        });
        ranked.into_iter().map(|(_, place)| place).collect()
    }

    fn board(&self, higher: usize, lower: usize, index: usize) -> PairedBoard {
        let (higher, lower) = (&self.contenders[higher], &self.contenders[lower]);
        let by_turns = (index + self.round).is_multiple_of(2);
        if (higher.claim_to_first_move(), by_turns) > (lower.claim_to_first_move(), !by_turns) {
            PairedBoard::between(higher.player, lower.player)
        } else {
            PairedBoard::between(lower.player, higher.player)
        }
    }
}
