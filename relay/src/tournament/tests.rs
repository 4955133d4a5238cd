//! Round robins, places and tie-breaks, and ending early.

use std::collections::BTreeSet;

use visavis_protocol::{CrossCell, TieBreak};
use visavis_rules::Variant;
use visavis_table::Setup;

use super::*;
use crate::wall_time::WallTime;

pub(super) fn begun(system: System, players: usize, rounds: Option<u16>) -> Tournament {
    let terms = TournamentTerms { rounds, ..TournamentTerms::new(system, Setup::new(Variant::Reversi)) };
    let mut tournament = Tournament::new(TournamentNumber(1), terms, "Ada".parse().unwrap(), WallTime::default());
    let entrant = |number: usize| Entrant::new(&Who::guest(&format!("P{number}"), PublicKey([number as u8; 32])), None);
    tournament.players = (0..players).map(entrant).collect();
    tournament.begin(WallTime::default());
    tournament
}

pub(super) fn play(tournament: &mut Tournament, mut round: Round, mut score: impl FnMut([usize; 2]) -> BoardScore) {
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

#[test]
fn winners_meet_winners_until_one_is_left() {
    let mut tournament = begun(System::Swiss, 16, None);
    for _ in 0..4 {
        let round = tournament.field(|_| true).pair().unwrap();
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

/// Rounds are parted by `/`. `0>1` is a win, `0=1` a draw, `0f1` a win by forfeit, and a lone number has the bye.
/// The first player's discs may follow a colon.
pub(super) fn with_results(system: System, players: usize, results: &str) -> Tournament {
    let mut tournament = begun(system, players, None);
    for results in results.split('/') {
        let mut round = Round::default();
        for word in results.split_whitespace() {
            let (word, discs) = word.split_once(':').map_or((word, None), |(word, discs)| (word, discs.parse().ok()));
            let (first, sign, second) = match word.as_bytes() {
                [first, sign, second] => (usize::from(first - b'0'), sign, usize::from(second - b'0')),
                _ => {
                    round.bye = word.parse().ok();
                    continue;
                }
            };
            let score = if *sign == b'=' { BoardScore::Draw } else { BoardScore::First };
            round.boards.push(PairedBoard {
                result: Some(BoardResult { score, basis: if *sign == b'f' { Basis::Forfeit } else { Basis::Played } }),
                final_score: discs.map(|discs| [discs, 64 - discs]),
                ..PairedBoard::between(first, second)
            });
        }
        tournament.rounds.push(round);
    }
    tournament
}

/// Place, name, points and both tie-breaks.
fn table(tournament: &Tournament) -> Vec<String> {
    let line = |it: visavis_protocol::Placing| {
        let [first, second] = it.tie_breaks.map(|quarters| f64::from(quarters) / 4.0);
        format!("{} {} {} {first} {second}", it.place, it.name, f32::from(it.half_points) / 2.0)
    };
    tournament.standings().into_iter().map(line).collect()
}

#[test]
fn a_bye_counts_in_buchholz_except_where_the_places_have_been_announced_without_it() {
    let mut tournament = with_results(System::Swiss, 5, "0>2 1>3 4 / 0>4 2>1 3 / 1>0 4>3 2");
    // A bye counts as an opponent with the player's own points, up to 1½ in three rounds.
    assert_eq!(table(&tournament), ["1 P0 2 6 4", "2 P2 2 5.5 3.5", "3 P1 2 5 3", "4 P4 2 4.5 2.5", "5 P3 1 5 1"]);
    tournament.has_first_tie_breaks = true;
    assert_eq!(table(&tournament), ["1 P0 2 6 4", "2 P1 2 5 3", "3 P2 2 4 2", "4 P4 2 3 1", "5 P3 1 4 0"]);
}

#[test]
fn forfeits_and_missed_rounds_count_in_buchholz_as_fide_says() {
    // P3 leaves after a game, and so counts for 1 point. P4 enters late, and their first round counts for nothing.
    let tournament = with_results(System::Swiss, 5, "0>3 1>2 / 0f1 2>4 / 0>2 1=4");
    // P0: P3's 1, the forfeit at P1's 1½, P2's 1. P1: P2's 1, the forfeit at their own 1½, P4's ½.
    assert_eq!(
        table(&tournament),
        ["1 P0 3 3.5 3.5", "2 P1 1.5 3 1.25", "3 P2 1 5 0.5", "4 P4 0.5 3 0.75", "5 P3 0 3 0"]
    );
}

#[test]
fn reversi_counts_discs_and_the_brightwell_quotient() {
    let mut tournament = with_results(System::Swiss, 3, "0>1:40 2 / 2>0:34 1 / 1>2 0");
    // Each has 32 discs for the bye, and 6 times 2 points for each round. P2 has resigned to P1.
    tournament.terms.tie_break = Some(TieBreak::Brightwell);
    assert_eq!(table(&tournament), ["1 P1 2 156 120", "2 P0 2 138 102", "3 P2 2 102 66"]);
    tournament.terms.tie_break = Some(TieBreak::Discs);
    tournament.rounds[0].boards[0].result = Some(BoardResult { score: BoardScore::Second, basis: Basis::Organizer });
    assert_eq!(table(&tournament), ["1 P1 3 129 165", "2 P2 2 66 102", "3 P0 1 93 129"]);

    let mut tournament = with_results(System::Swiss, 3, "0>1:60 2 / 0>2:40");
    tournament.terms.tie_break = Some(TieBreak::Brightwell);
    tournament.players[1].has_withdrawn = true;
    assert_eq!(table(&tournament)[0], "1 P0 2 90 100", "32 + 6 × 2 for the game against P1, and 40 + 6 × 1");
}

#[test]
fn in_a_round_robin_who_has_stayed_wins_a_tie_with_who_has_left() {
    let mut tournament = with_results(System::RoundRobin, 3, "1>0 2 / 0f2 1");
    let mut last = PairedBoard::between(1, 2);
    last.result = forfeit([true; 2]);
    tournament.rounds.push(Round { boards: vec![last], bye: Some(0), ..Round::default() });
    tournament.players[1..].iter_mut().for_each(|player| player.has_withdrawn = true);
    assert_eq!(table(&tournament)[..2], ["1 P0 1 0 1", "2 P1 1 1 1"]);
}

#[test]
fn stopping_leaves_no_board_without_a_result_or_a_game() {
    let mut paired = begun(System::Swiss, 9, None);
    let mut boards = Vec::from([0, 2, 4, 6].map(|first| PairedBoard::between(first, first + 1)));
    boards[3].room = Some(Secret::from([1; 12]));
    paired.rounds.push(Round { boards, bye: Some(8), is_bye_unclaimed: true });

    let mut started = paired.clone();
    started.stop(|player| [1, 4, 5].contains(&player));
    let boards = Vec::from_iter(started.boards().iter().map(|board| (board.players[0], board.result)));
    assert_eq!(boards, [(0, forfeit([true, false])), (2, forfeit([true; 2])), (6, None)]);
    assert_eq!(started.winner, Some(("P1".parse().unwrap(), 1)));

    paired.rounds[0].boards[3].room = None;
    paired.starts_at = Some(WallTime::default());
    paired.stop(|player| player > 0);
    assert_eq!((paired.rounds.len(), paired.winner), (0, None));
}
