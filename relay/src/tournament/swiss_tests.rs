//! FIDE's basic rules, as properties of seeded events.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::CrossCell;

use super::{
    tests::{begun, with_results},
    *,
};

/// What the rules need to know of a player. It is worked out here apart from the code that pairs.
#[derive(Default)]
struct Past {
    opponents: Vec<usize>,
    moved_first: Vec<bool>,
    had_free_point: bool,
}

impl Past {
    fn of(record: Vec<CrossCell>) -> Self {
        let mut past = Self::default();
        for cell in record {
            match cell {
                CrossCell::Bye | CrossCell::Game { result: Some((2, Basis::Forfeit)), .. } => {
                    past.had_free_point = true
                }
                CrossCell::Game { opponent, moved_first, result: Some((_, Basis::Played)) } => {
                    past.opponents.push(opponent.into());
                    past.moved_first.push(moved_first);
                }
                _ => {}
            }
        }
        past
    }

    fn may_have(&self, color: bool) -> bool {
        let same = self.moved_first.iter().filter(|it| **it == color).count();
        !self.moved_first.ends_with(&[color; 2]) && same + 1 < self.moved_first.len() - same + 3
    }
}

/// By trying everything. Unless it `is_strict`, only a second game between two is ruled out.
fn can_be_paired(players: &[usize], pasts: &[Past], is_strict: bool) -> bool {
    let Some((first, rest)) = players.split_first() else { return true };
    let past = &pasts[*first];
    let fits = |other: &&usize| {
        let colors_fit = [true, false].iter().any(|color| past.may_have(*color) && pasts[**other].may_have(!color));
        !past.opponents.contains(other) && (colors_fit || !is_strict)
    };
    let leaving = |out: &usize| -> Vec<usize> { rest.iter().copied().filter(|player| player != out).collect() };
    (players.len() % 2 == 1 && !(is_strict && past.had_free_point) && can_be_paired(rest, pasts, is_strict))
        || rest.iter().filter(fits).any(|other| can_be_paired(&leaving(other), pasts, is_strict))
}

/// Checks a round against the rules, and says whether it had to break that of the colors.
fn check(tournament: &Tournament, round: &Round, pasts: &[Past], expected: &[usize]) -> bool {
    let mut seated: Vec<usize> = round.boards.iter().flat_map(|board| board.players).chain(round.bye).collect();
    seated.sort_unstable();
    assert!(seated.is_sorted_by(|one, other| one < other), "somebody is paired twice");
    assert!(seated.iter().all(|player| !tournament.players[*player].has_withdrawn));
    assert!(round.bye.is_none_or(|player| !pasts[player].had_free_point && expected.contains(&player)));
    let mut breaks_colors = false;
    for PairedBoard { players: [first, second], .. } in &round.boards {
        assert!(!pasts[*first].opponents.contains(second), "{first} and {second} play again");
        breaks_colors |= !pasts[*first].may_have(true) || !pasts[*second].may_have(false);
    }
    let left_out: Vec<&usize> = expected.iter().filter(|player| !seated.contains(player)).collect();
    assert!(left_out.len() <= 1 && left_out.iter().all(|player| pasts[**player].had_free_point));
    if breaks_colors || seated != expected {
        assert!(expected.len() < 2 || !can_be_paired(expected, pasts, true), "a pairing within the rules was missed");
    }
    breaks_colors
}

/// `mishaps` is each player's chance in a round of withdrawing, and half of that of being absent. Gives the rounds,
/// counted from 1, in which the colors had to give way.
fn play_event(tournament: &mut Tournament, mishaps: f64, rng: &mut StdRng) -> Vec<usize> {
    let mut exceptions = Vec::new();
    while tournament.has_round_to_come() {
        let is_there: Vec<bool> = tournament.players.iter().map(|_| !rng.random_bool(2.0 * mishaps)).collect();
        let pasts: Vec<Past> = tournament.records().into_iter().map(Past::of).collect();
        let active: Vec<usize> = tournament.active().collect();
        let mut expected = active.clone();
        expected.retain(|player| is_there[*player] || !tournament.players[*player].has_missed);
        let expected = if expected.is_empty() { &active } else { &expected };
        let Some(mut round) = tournament.field(|player| is_there[player]).pair() else {
            assert!(!can_be_paired(&active, &pasts, false), "it has ended too early");
            break;
        };
        if check(tournament, &round, &pasts, expected) {
            exceptions.push(tournament.rounds.len() + 1);
        }
        for board in &mut round.boards {
            let played = BoardResult { score: BoardScore::ALL[rng.random_range(0..3)], basis: Basis::Played };
            board.result = forfeit(board.players.map(|player| !is_there[player])).or(Some(played));
            board.players.into_iter().for_each(|player| tournament.players[player].has_missed = !is_there[player]);
        }
        let has_bye_come = round.bye.is_some_and(|player| is_there[player]);
        tournament.rounds.push(round);
        tournament.settle_bye(has_bye_come);
        assert_eq!(tournament.rounds.last().unwrap().bye.is_some(), has_bye_come);
        tournament.players.iter_mut().for_each(|player| player.has_withdrawn |= rng.random_bool(mishaps));
        if rng.random_bool(5.0 * mishaps) {
            let latecomer = Who::guest(&format!("P{}", tournament.players.len()), PublicKey([0; 32]));
            tournament.players.push(Entrant::new(&latecomer, None));
        }
    }
    exceptions
}

#[test]
fn every_announced_round_is_played_within_the_rules() {
    for players in 3..=10 {
        for rounds in 2..=players - 1 + players % 2 {
            for seed in 0..if rounds <= 5 { 30 } else { 6 } {
                let mut tournament = begun(System::Swiss, players, Some(rounds as u16));
                let exceptions = play_event(&mut tournament, 0.0, &mut StdRng::seed_from_u64(seed));
                let event = format!("{players} players, {rounds} rounds, seed {seed}");
                assert_eq!((tournament.rounds.len(), exceptions), (rounds, vec![]), "{event}");
                assert!(tournament.rounds.iter().all(|round| round.bye.is_some() == (players % 2 == 1)), "{event}");
            }
        }
    }
}

#[test]
fn the_rules_hold_with_withdrawals_absences_and_late_entries() {
    for seed in 0..2000u64 {
        let mut rng = StdRng::seed_from_u64(seed);
        // Most are small, since that is where the rules get in each other's way.
        let players = if seed.is_multiple_of(8) { 3 + seed as usize / 8 % 38 } else { rng.random_range(3..=10) };
        let rounds = rng.random_range(2..=7);
        let mut tournament = begun(System::Swiss, players, Some(rounds));
        let exceptions = play_event(&mut tournament, rng.random_range(0.0..0.08), &mut rng);
        assert!(exceptions.iter().all(|round| *round == tournament.rounds.len()), "seed {seed}");
        if tournament.active().count() >= 3 * usize::from(rounds) {
            assert_eq!((tournament.rounds.len(), exceptions), (rounds.into(), vec![]), "seed {seed}");
        }
    }
}

#[test]
fn two_no_shows_do_not_end_an_event_of_four() {
    for first_round in ["0f2 1f3", "0>1 2f3"] {
        let mut tournament = with_results(System::Swiss, 4, first_round);
        tournament.planned_rounds = Some(3);
        if first_round == "0>1 2f3" {
            tournament.rounds[0].boards[1].result = forfeit([true; 2]);
        }
        tournament.players[2..].iter_mut().for_each(|player| player.has_missed = true);
        while tournament.has_round_to_come() {
            let mut round = tournament.field(|player| player < 2).pair().expect(first_round);
            for board in &mut round.boards {
                let played = BoardResult { score: BoardScore::Draw, basis: Basis::Played };
                board.result = forfeit(board.players.map(|player| player >= 2)).or(Some(played));
            }
            assert!(round.bye.is_none_or(|player| player < 2));
            tournament.rounds.push(round);
        }
        assert_eq!(tournament.rounds.len(), 3);
    }
}

#[test]
fn the_bye_goes_to_the_lowest_who_is_there_and_has_had_no_free_point() {
    assert_eq!(begun(System::Swiss, 5, None).field(|player| player != 4).pair().unwrap().bye, Some(3));
    // P3 has won by forfeit, P4 has had the bye, and P1 has just failed to play.
    let tournament = with_results(System::Swiss, 5, "0>2 3f1 4");
    assert_eq!(tournament.field(|_| true).pair().unwrap().bye, Some(2));
}
