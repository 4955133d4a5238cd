//! Whole tournaments with drawn results and withdrawals.

use std::collections::BTreeSet;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::{Basis, BoardScore, CrossCell};
use visavis_rules::Variant;
use visavis_table::Setup;

use super::*;
use crate::wall_time::WallTime;

fn begun(system: System, players: usize, rounds: Option<u16>) -> Tournament {
    let terms = TournamentTerms { rounds, ..TournamentTerms::new(system, Setup::new(Variant::Reversi)) };
    let mut tournament = Tournament::new(TournamentNumber(1), terms, "Ada".parse().unwrap(), WallTime::default());
    let entrant = |number: usize| Entrant::new(&Who::guest(&format!("P{number}"), PublicKey([number as u8; 32])), None);
    tournament.players = (0..players).map(entrant).collect();
    tournament.begin();
    tournament
}

fn play(tournament: &mut Tournament, mut round: Round, mut score: impl FnMut([usize; 2]) -> BoardScore) {
    for board in &mut round.boards {
        board.result = Some(BoardResult { score: score(board.players), basis: Basis::Played });
    }
    tournament.rounds.push(round);
}

fn seated(round: &Round) -> Vec<usize> {
    let mut players: Vec<usize> = round.boards.iter().flat_map(|board| board.players).chain(round.bye).collect();
    players.sort_unstable();
    players
}

/// Asserts that none is repeated.
fn pairings(tournament: &Tournament) -> BTreeSet<[usize; 2]> {
    let mut met = BTreeSet::new();
    for PairedBoard { players: [one, other], .. } in tournament.rounds.iter().flat_map(|round| &round.boards) {
        assert!(met.insert([*one.min(other), *one.max(other)]), "{one} and {other} meet again");
    }
    met
}

fn worst_imbalance(tournament: &Tournament) -> i32 {
    let side = |cell: &CrossCell| match cell {
        CrossCell::Game { moved_first, .. } => 2 * i32::from(*moved_first) - 1,
        _ => 0,
    };
    tournament.records().iter().map(|record| record.iter().map(side).sum::<i32>().abs()).max().unwrap()
}

/// By trying everything.
fn can_be_paired(players: &[usize], met: &BTreeSet<[usize; 2]>) -> bool {
    let Some((first, rest)) = players.split_first() else { return true };
    let leaving = |out: &usize| -> Vec<usize> { rest.iter().copied().filter(|player| player != out).collect() };
    (players.len() % 2 == 1 && can_be_paired(rest, met))
        || rest.iter().any(|other| !met.contains(&[*first, *other]) && can_be_paired(&leaving(other), met))
}

#[test]
fn in_a_round_robin_all_meet_once_with_even_colors() {
    for players in 2..=64 {
        let mut tournament = begun(System::RoundRobin, players, None);
        for number in 0..tournament.planned_rounds.unwrap() {
            let round = round_robin(players, number.into());
            assert_eq!(seated(&round), Vec::from_iter(0..players));
            play(&mut tournament, round, |_| BoardScore::Draw);
            assert!(worst_imbalance(&tournament) <= 2);
        }
        assert_eq!(pairings(&tournament).len(), players * (players - 1) / 2);
        assert!(worst_imbalance(&tournament) <= 1);
    }
}

fn play_swiss(players: usize, rounds: Option<u16>, withdrawals: f64, seed: u64) -> Tournament {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut tournament = begun(System::Swiss, players, rounds);
    for _ in 0..tournament.planned_rounds.unwrap() {
        let active: Vec<usize> = tournament.active().collect();
        let Some(round) = tournament.field(active.clone()).pair() else {
            assert!(!can_be_paired(&active, &pairings(&tournament)), "it has ended too early");
            break;
        };
        assert_eq!(seated(&round), active);
        play(&mut tournament, round, |_| BoardScore::ALL[rng.random_range(0..3)]);
        for player in &mut tournament.players {
            player.has_withdrawn |= rng.random_bool(withdrawals);
        }
    }
    pairings(&tournament);
    tournament
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_swiss_seats_everybody_and_repeats_no_pairing(rounds in 1..=12u16, withdrawals in 0.0..0.2, seed: u64) {
        for players in 2..=64 {
            play_swiss(players, Some(rounds), withdrawals, seed);
        }
    }

    #[test]
    fn a_swiss_of_the_usual_length_has_even_colors_and_no_second_bye(withdrawals in 0.0..0.05, seed: u64) {
        for players in 2..=64 {
            let tournament = play_swiss(players, None, withdrawals, seed);
            prop_assert!(worst_imbalance(&tournament) <= 2);
            let byes: Vec<usize> = tournament.rounds.iter().filter_map(|round| round.bye).collect();
            prop_assert!(tournament.active().count() < 4 || BTreeSet::from_iter(&byes).len() == byes.len());
        }
    }
}

#[test]
fn winners_meet_winners_until_one_is_left() {
    let mut tournament = begun(System::Swiss, 16, None);
    for _ in 0..4 {
        let round = tournament.field(tournament.active()).pair().unwrap();
        play(
            &mut tournament,
            round,
            |[first, second]| if first < second { BoardScore::First } else { BoardScore::Second },
        );
    }
    assert_eq!(tournament.rounds[0].boards[0].players, [0, 8]);
    tournament.finish();
    assert_eq!(tournament.card().winner, Some(("P0".parse().unwrap(), 1)));
    assert_eq!(Vec::from_iter(tournament.standings().iter().take(2).map(|it| it.half_points)), [8, 6]);
}

#[test]
fn ties_are_broken_as_stated() {
    // 0 beats 1 and 2, 1 beats 2 and 3, 2 beats 3, and 3 beats 0.
    let beats = |one: usize, other: usize| [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [3, 0]].contains(&[one, other]);
    let mut tournament = begun(System::RoundRobin, 4, None);
    for number in 0..3 {
        let score =
            |[first, second]: [usize; 2]| if beats(first, second) { BoardScore::First } else { BoardScore::Second };
        play(&mut tournament, round_robin(4, number), score);
    }
    let lines = |tournament: &Tournament| {
        Vec::from_iter(tournament.standings().iter().map(|it| format!("{} {} {:?}", it.place, it.name, it.tie_breaks)))
    };
    assert_eq!(lines(&tournament), ["1 P0 [12, 8]", "2 P1 [8, 8]", "3 P3 [8, 4]", "4 P2 [4, 4]"]);
    tournament.terms.system = System::Swiss;
    assert_eq!(lines(&tournament), ["1 P0 [16, 12]", "2 P1 [16, 8]", "3 P3 [20, 8]", "4 P2 [20, 4]"]);
}
