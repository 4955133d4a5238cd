//! Who plays whom in a Swiss, and who moves first, by FIDE's basic rules (C.04.1).

use std::cmp::Reverse;

use petgraph::{algo::maximum_matching, graph::UnGraph};
use serde::{Deserialize, Serialize};
use visavis_protocol::{Basis, CrossCell};

use super::{
    PairedBoard, Round, Tournament,
    colors::ColorHistory,
    lookahead::{Concession, LARGEST_FIELD, Lineup, Outlook, set_of},
    standings::is_forfeit_loss,
};

/// So many pairings, the best first, are asked whether they leave the later rounds possible.
const MOST_TRIED: usize = 120;

#[derive(Debug, Serialize, Deserialize)]
struct Contender {
    player: usize,
    half_points: u16,
    colors: ColorHistory,
    opponents: Vec<usize>,
    /// Those whom they were to play. They may be paired again.
    forfeit_opponents: Vec<usize>,
    /// They have had neither a bye nor a point by forfeit.
    may_take_bye: bool,
    /// They are not there, or have forfeited their last game.
    is_doubtful: bool,
    /// They have missed a game and are not back. They are paired only if the others need an opponent.
    is_missing: bool,
}

/// The players of a Swiss round, the best first.
#[derive(Debug, Serialize, Deserialize)]
pub struct Field {
    contenders: Vec<Contender>,
    round: usize,
    /// With this one.
    rounds_left: usize,
}

impl Tournament {
    /// For the next round, among those who have not withdrawn.
    pub fn field(&self, is_there: impl Fn(usize) -> bool) -> Field {
        let records = self.records();
        let contender = |player: usize| {
            let (record, is_away) = (&records[player], !is_there(player));
            let mut it = Contender {
                player,
                half_points: self.half_points(record),
                colors: ColorHistory::default(),
                opponents: Vec::new(),
                forfeit_opponents: Vec::new(),
                may_take_bye: !record.contains(&CrossCell::Bye),
                is_doubtful: is_away || record.last().is_some_and(is_forfeit_loss),
                is_missing: is_away && self.players[player].has_missed,
            };
            for cell in record {
                let CrossCell::Game { opponent, moved_first, result } = *cell else { continue };
                if let Some((half_points, Basis::Forfeit)) = result {
                    it.forfeit_opponents.push(opponent.into());
                    it.may_take_bye &= half_points == 0;
                } else {
                    it.opponents.push(opponent.into());
                    it.colors = it.colors.after(moved_first);
                }
            }
            it
        };
        let mut contenders: Vec<Contender> = self.active().map(contender).collect();
        // If all are missing, it may be the relay that is cut off.
        if contenders.iter().all(|it| it.is_missing) {
            contenders.iter_mut().for_each(|it| it.is_missing = false);
        }
        contenders.sort_by_key(|it| (Reverse(it.half_points), it.player));
        let round = self.rounds.len();
        Field { contenders, round, rounds_left: usize::from(self.planned_rounds.unwrap_or(0)).saturating_sub(round) }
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

/// Which rules a try at pairing a round keeps.
#[derive(Clone, Copy)]
struct PairingTerms {
    keeps_colors: bool,
    /// Otherwise the one who is left over may be somebody who can have no bye, and goes without a point.
    gives_bye: bool,
    calls_missing: bool,
}

impl Field {
    /// None if somebody would have to play an opponent again. All else gives way before that.
    pub fn pair(&self) -> Option<Round> {
        let mut tries = Vec::new();
        for keeps_colors in [true, false] {
            for gives_bye in [true, false] {
                tries.extend([false, true].map(|calls_missing| PairingTerms {
                    keeps_colors,
                    gives_bye,
                    calls_missing,
                }));
            }
        }
        // The colors give way last, but in the last round first.
        if self.rounds_left <= 1 {
            tries.sort_by_key(|terms| (!terms.gives_bye, terms.calls_missing));
        }
        tries.into_iter().find_map(|terms| self.pair_by(terms)).map(|lineup| self.round_of(lineup))
    }

    fn pair_by(&self, terms: PairingTerms) -> Option<Lineup> {
        let may_meet = |one: &Contender, other: &Contender| {
            let may_play =
                !one.opponents.contains(&other.player) && (one.colors.may_meet(other.colors) || !terms.keeps_colors);
            // Two who are missing get no board.
            one.player != other.player && (may_play || (one.is_missing && other.is_missing))
        };
        let row = |one| self.contenders.iter().map(|other| may_meet(one, other)).collect();
        let pairer = Pairer { field: self, terms, allowed: Allowed(self.contenders.iter().map(row).collect()) };
        let (missing, expected): (Vec<usize>, Vec<usize>) =
            (0..self.contenders.len()).partition(|place| self.contenders[*place].is_missing);
        if !terms.calls_missing {
            let best = pairer.best(&expected)?;
            return Some(pairer.looking_ahead(&expected).unwrap_or(best));
        }
        let with_one = missing.iter().map(|place| [&expected[..], &[*place]].concat());
        with_one.chain([[&expected[..], &missing].concat()]).find_map(|places| pairer.best(&places))
    }

    fn round_of(&self, lineup: Lineup) -> Round {
        let mut boards = lineup.boards;
        boards.sort_by_key(|[first, second]| *first.min(second));
        let boards = boards.into_iter().map(|places| places.map(|place| &self.contenders[place]));
        let left_over = lineup.left_over.map(|place| &self.contenders[place]);
        let bye = left_over.filter(|it| it.may_take_bye && !it.is_missing).map(|it| it.player);
        let boards = boards.map(|[first, second]| PairedBoard::between(first.player, second.player)).collect();
        Round { boards, bye, is_bye_unclaimed: bye.is_some() }
    }

    /// A new opponent who is expected and whose colors fit. Then the nearest in points, then one who is due the other
    /// color, and then the top half against the bottom half.
    fn by_preference(&self, top: usize, others: &[usize]) -> Vec<usize> {
        let top = &self.contenders[top];
        let level = others.iter().filter(|other| self.contenders[**other].half_points == top.half_points).count();
        let ideal = level.saturating_sub(1) / 2;
        let mut ranked: Vec<(usize, usize)> = others.iter().copied().enumerate().collect();
        ranked.sort_by_cached_key(|(index, place)| {
            let other = &self.contenders[*place];
            let drawbacks =
                [other.is_missing, !top.colors.may_meet(other.colors), top.forfeit_opponents.contains(&other.player)];
            let distance = top.half_points.abs_diff(other.half_points);
            (drawbacks, distance, top.colors.clashes_with(other.colors), index.abs_diff(ideal))
        });
        ranked.into_iter().map(|(_, place)| place).collect()
    }

    /// Of two with the same claim, the higher gets the color that they are due.
    fn board(&self, higher: usize, lower: usize, index: usize) -> [usize; 2] {
        let [claim, rival] = [higher, lower].map(|place| self.contenders[place].colors.claim_to_first_move());
        let moves_first = match claim {
            _ if claim != rival => claim > rival,
            0 => (index + self.round).is_multiple_of(2),
            _ => claim > 0,
        };
        if moves_first { [higher, lower] } else { [lower, higher] }
    }
}

/// Goes through the pairings that these terms allow. Players are named by their places in the field.
struct Pairer<'a> {
    field: &'a Field,
    terms: PairingTerms,
    allowed: Allowed,
}

impl Pairer<'_> {
    fn best(&self, places: &[usize]) -> Option<Lineup> {
        let mut best = self.first_that(places, &mut |_| true)?;
        best.boards.retain(|board| board.iter().any(|place| !self.field.contenders[*place].is_missing));
        (!best.boards.is_empty()).then_some(best)
    }

    /// The best pairing after which the most rounds can follow, with the fewest concessions.
    fn looking_ahead(&self, places: &[usize]) -> Option<Lineup> {
        if places.len() > LARGEST_FIELD {
            return None;
        }
        // In an order that the results do not change.
        let mut seeded = places.to_vec();
        seeded.sort_by_key(|place| self.field.contenders[*place].player);
        let outlook = self.outlook(&seeded);
        let index_of = |place: usize| seeded.iter().take_while(|other| **other != place).count();
        for rounds in (2..=self.field.rounds_left.min(outlook.most_rounds())).rev() {
            for concession in [Concession::Nothing, Concession::ColorsInLastRound, Concession::ColorsAndByes] {
                let Some(planned) = outlook.plan(rounds, concession) else { continue };
                let has_future =
                    |lineup: &Lineup| outlook.after(&renamed(lineup, index_of)).plan(rounds - 1, concession).is_some();
                let mut tried = 0;
                let found = self.first_that(places, &mut |lineup| {
                    tried += 1;
                    tried > MOST_TRIED || has_future(lineup)
                });
                if found.is_some() && tried <= MOST_TRIED {
                    return found;
                }
                // This round is to keep the rules that it can, whatever the later ones need.
                if concession != Concession::ColorsAndByes {
                    return Some(renamed(&planned, |index| seeded[index]));
                }
            }
        }
        None
    }

    fn outlook(&self, places: &[usize]) -> Outlook {
        let players: Vec<&Contender> = places.iter().map(|place| &self.field.contenders[*place]).collect();
        let those = |holds: &dyn Fn(&Contender) -> bool| set_of((0..players.len()).filter(|it| holds(players[*it])));
        let unmet = |one: &&Contender| those(&|it| it.player != one.player && !one.opponents.contains(&it.player));
        Outlook {
            unmet: players.iter().map(unmet).collect(),
            colors: players.iter().map(|it| it.colors).collect(),
            may_take_bye: those(&|it| it.may_take_bye),
        }
    }

    /// Offers the pairings, the best first, until one is taken.
    fn first_that(&self, places: &[usize], takes: &mut dyn FnMut(&Lineup) -> bool) -> Option<Lineup> {
        let contenders = &self.field.contenders;
        let mut candidates = vec![None];
        if places.len() % 2 == 1 {
            let may_be_left = |it: &Contender| it.may_take_bye || it.is_missing || !self.terms.gives_bye;
            let mut left: Vec<usize> = places.iter().copied().filter(|it| may_be_left(&contenders[*it])).collect();
            left.sort_by_key(|place| {
                let it = &contenders[*place];
                // Without a point to give, somebody who may not come is the one to leave out.
                (!it.is_missing, !it.may_take_bye, it.is_doubtful == it.may_take_bye, Reverse(*place))
            });
            candidates = left.into_iter().map(Some).collect();
        }
        candidates.into_iter().find_map(|left_over| {
            let rest = left_over.map_or_else(|| places.to_vec(), |place| without(places, place));
            let mut lineup = Lineup { boards: Vec::new(), left_over };
            (self.allowed.can_pair_all(&rest) && self.complete(&mut lineup, &rest, takes)).then_some(lineup)
        })
    }

    /// From the top down, each gets the best opponent who leaves the rest pairable.
    fn complete(&self, lineup: &mut Lineup, rest: &[usize], takes: &mut dyn FnMut(&Lineup) -> bool) -> bool {
        let Some((&top, others)) = rest.split_first() else { return takes(lineup) };
        for opponent in self.field.by_preference(top, others).into_iter().filter(|other| self.allowed.0[top][*other]) {
            let rest = without(others, opponent);
            if self.allowed.can_pair_all(&rest) {
                lineup.boards.push(self.field.board(top, opponent, lineup.boards.len()));
                if self.complete(lineup, &rest, takes) {
                    return true;
                }
                lineup.boards.pop();
            }
        }
        false
    }
}

fn renamed(lineup: &Lineup, name: impl Fn(usize) -> usize + Copy) -> Lineup {
    Lineup {
        boards: lineup.boards.iter().map(|board| board.map(name)).collect(),
        left_over: lineup.left_over.map(name),
    }
}
