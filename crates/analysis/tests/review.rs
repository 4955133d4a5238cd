//! Verdicts, their reasons, and their agreement with deeper looks.

use std::thread;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_analysis::{Examiner, Hint, Look, Review, Severity, Study, candidates, findings};
use visavis_bots::{Level, Limit, choose, lines};
use visavis_i18n::Words;
use visavis_records::Record;
use visavis_rules::{Color, Fouls, Game, Kind, Move, Opening, Options, Variant};

const GOMOKU: Variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };

/// The computer's level 4 against itself, with 22 squares left.
const CLOSE_ENDING: &str = "e6 f4 f3 d6 f5 e7 c7 f6 c5 c4 d7 c6 d3 g5 g4 f7 h6 e8 g6 c8 b3 c3 b5 b4 a4 d2 e2 e3 b6 f1 \
                            f2 g3 c1 d1 h4 h3 e1 b1";

fn variant(kind: Kind) -> Variant {
    Variant::new(kind, Options::default()).unwrap()
}

fn english() -> Words {
    Words::for_languages(["en"])
}

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant).unwrap();
    game.play_list(moves).unwrap();
    game
}

fn review_of(start: &Game, moves: &[Move]) -> Review {
    let study = Study::from(Record::new(start.clone(), moves.to_vec()));
    assert_eq!(study.moves(), moves);
    let mut review = Review::new(study.clone());
    findings(&study, &Limit::none()).for_each(|(position, finding)| review.add(position, finding));
    assert!(review.is_done());
    review
}

/// Of `moves`, from the position after `before`.
fn reviewed(variant: Variant, before: &str, moves: &str) -> Review {
    let moves: Vec<Move> = moves.split(' ').map(|name| variant.parse_move(name).unwrap()).collect();
    review_of(&played(variant, before), &moves)
}

fn severity(review: &Review, position: usize) -> Option<Severity> {
    review.judgment(position).unwrap().severity
}

/// Black's level first. Level 0 plays at random.
fn self_play(variant: Variant, levels: [u8; 2], seed: u64) -> Study {
    let start = Game::new(variant).unwrap();
    let (mut game, mut moves, mut rng) = (start.clone(), Vec::new(), StdRng::seed_from_u64(seed));
    while let Some(mover) = game.to_move() {
        let mv = match Level::new(levels[mover.index()]) {
            Some(level) => choose(&game, level, &Limit::none(), &mut rng).unwrap(),
            None => *game.legal_moves().choose(&mut rng).unwrap(),
        };
        game.play(mv).unwrap();
        moves.push(mv);
    }
    Study::from(Record::new(start, moves))
}

#[test]
fn playing_the_corners_and_never_blocking_is_blunder_after_blunder() {
    for variant in [GOMOKU, variant(Kind::Renju)] {
        let review = reviewed(variant, "", "h8 a1 h9 a15 h10 o1 h11 o15 h12");
        assert_eq!((review.faults(None), review.count(Color::White, Severity::Blunder)), (vec![1, 3, 5], 3));
        assert_eq!([1, 5].map(|position| review.reason(position)), [Some("strays"), Some("allows-open-four")]);
        assert!(review.accuracy(Color::White) < Some(40) && review.accuracy(Color::Black) > Some(90));
        let (first, answer) = (variant.parse_move("h8").unwrap(), review.judgment(1).unwrap().best);
        assert_eq!(answer.point().unwrap().distance(first.point().unwrap()), 1);
    }
}

#[test]
fn a_random_player_of_reversi_gets_a_low_figure_and_verdicts_to_the_end() {
    let study = self_play(Variant::Reversi, [0, 3], 1);
    let review = review_of(study.position(0), study.moves());
    assert_eq!(study.outcome().unwrap().winner, Some(Color::White));
    assert!(review.accuracy(Color::Black) < Some(40) && review.accuracy(Color::White) > review.accuracy(Color::Black));
    let faults = review.faults(Some(Color::Black));
    assert!([22..38, 38..60].iter().all(|stage| faults.iter().any(|fault| stage.contains(fault))), "{faults:?}");
    assert!(faults.contains(&review.turning_point().unwrap()));
    for position in review.faults(None) {
        assert!(review.why(position, english()).is_some() && !review.shown_points(position).is_empty());
        assert!(review.cost_text(position, english()).unwrap().ends_with(" discs"));
    }
}

#[test]
fn the_move_that_loses_a_won_ending_with_22_squares_left_is_a_blunder() {
    let review = reviewed(Variant::Reversi, CLOSE_ENDING, "h5");
    assert_eq!(review.study().position(0).board().unwrap().stones().count(), 64 - 22);
    let judgment = review.judgment(0).unwrap();
    assert_eq!((judgment.severity, judgment.loss, judgment.is_exact), (Some(Severity::Blunder), 12.0, true));
    assert_eq!(review.cost_text(0, english()).unwrap(), "12 discs");
}

#[test]
fn in_an_ending_every_worse_result_is_marked_and_no_best_move_is() {
    let mut changed = 0;
    for seed in 0..12 {
        let game = self_play(Variant::Reversi, [4, 4], seed).position(48).clone();
        let solved = lines(&game, usize::MAX, &Limit::none());
        for line in &solved {
            let (best, score) = (solved[0].analysis.score, line.analysis.score);
            let judgment = review_of(&game, &[line.analysis.best]).judgment(0).unwrap();
            assert_eq!((judgment.loss, judgment.is_exact), ((best - score) as f32, true));
            if best == score {
                assert_eq!((judgment.severity, judgment.best), (None, line.analysis.best));
            } else if best.signum() != score.signum() {
                assert!(judgment.severity >= Some(Severity::Mistake));
                changed += 1;
            }
        }
    }
    assert!(changed >= 10, "{changed}");
}

/// Whether the ring is the review's best move, and no figure says otherwise.
fn agrees(review: &Review, look: &Look) -> bool {
    look.lines[0].analysis.best == review.judgment(0).unwrap().best
        && look.lines.is_sorted_by(|better, worse| better.analysis.score >= worse.analysis.score)
}

#[test]
fn a_shallow_look_yields_to_the_verdict_and_a_deep_one_revises_it() {
    for (variant, before, fault) in [(Variant::Reversi, "e6 f4 e3 f6", "g5"), (GOMOKU, "h8 h9 i7", "e5")] {
        let mut review = reviewed(variant, before, fault);
        let (game, fault) = (review.study().position(0).clone(), review.study().moves()[0]);
        let verdict = review.judgment(0).unwrap();
        assert!(verdict.severity.is_some());

        let mut praising = candidates(game, 3, Limit::none()).next().unwrap();
        praising.lines.retain(|line| line.analysis.best != fault);
        let mut praised = praising.lines[0].clone();
        (praised.analysis.best, praised.moves) = (fault, vec![fault]);
        praised.analysis.score += 1;
        praising.lines.insert(0, praised);

        let mut shallow = praising.clone();
        review.reconcile(0, &mut shallow);
        assert!(review.judgment(0) == Some(verdict) && agrees(&review, &shallow), "{shallow:?}");

        let mut deep = Look { number: 6, ..praising };
        review.reconcile(0, &mut deep);
        assert!(deep.lines[0].analysis.best == fault && agrees(&review, &deep), "{deep:?}");
        assert_eq!((review.faults(None), review.why(0, english())), (vec![], None));
        assert_eq!(review.accuracy(verdict.by), Some(100));

        // On coming back to the position, the looks start again from the shallowest.
        review.reconcile(0, &mut shallow);
        assert!(shallow.lines[0].analysis.best == fault && agrees(&review, &shallow), "{shallow:?}");
    }
}

#[test]
fn a_deep_look_that_leaves_the_played_move_out_keeps_its_verdict() {
    let mut review = reviewed(GOMOKU, "h8 h9 i7", "e5");
    let look = candidates(review.study().position(0).clone(), 3, Limit::none()).next().unwrap();
    let mut deep = Look { number: 6, ..look };
    review.reconcile(0, &mut deep);
    assert!(agrees(&review, &deep) && review.why(0, english()).is_some());
}

#[test]
fn wins_and_blocks_that_are_missed_are_marked_whoever_is_ahead() {
    let losing_fouls = Variant::new(Kind::Renju, Options { fouls: Some(Fouls::Lose), ..Options::default() }).unwrap();
    for (variant, before, mv, reason, point) in [
        // The open four wins all the same.
        (GOMOKU, "h8 a1 i8 a3 j8 a5 k8 g8", "h9", "misses-win", "l8"),
        (GOMOKU, "h8 a1 i8 a3 j8 a5 k8 o15", "h9", "misses-win", ""),
        (GOMOKU, "h8 h9 i8 i9 j8 g10", "a1", "misses-forced-win", ""),
        (GOMOKU, "h8 a1 i8 a3 j8 g8 k8", "h9", "misses-block", "l8"),
        // Black has a four and a three, so the block would only put the loss off.
        (GOMOKU, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o15 k8", "o1", "misses-block", "l8"),
        (GOMOKU, "h8 h9 i8 i9 j8", "j10", "allows-open-four", ""),
        (losing_fouls, "h8 a1 i8 a3 j6 a5 j7 o15", "j8", "foul", "j8"),
        (Variant::TicTacToe, "a1 b2 b1", "a3", "misses-block", "c1"),
        (Variant::TicTacToe, "a1 a2 b1 b2", "c3", "misses-win", "c1"),
        (Variant::TicTacToe, "a1 b2 c3", "a3", "allows-fork", "c1"),
    ] {
        let review = reviewed(variant, before, mv);
        assert_eq!(review.reason(0), Some(reason), "{mv} after {before}");
        let shown = variant.point_name(review.shown_points(0)[0]);
        assert!(point.is_empty() || shown == point, "{shown} after {before}");
        assert!(reason == "foul" || review.why(0, english()).unwrap().contains(&shown.to_uppercase()));
    }
    // Nothing stops an open four, and a block that is overrun is no fault.
    assert_eq!(severity(&reviewed(GOMOKU, "h8 a1 i8 a3 j8 a5 k8", "o15"), 0), None);
    assert_eq!(severity(&reviewed(GOMOKU, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o15 k8", "l8"), 0), None);
}

#[test]
fn a_move_alone_is_judged_as_in_its_game_and_the_better_move_passes() {
    for (variant, moves) in [(GOMOKU, 4..10), (Variant::Reversi, 44..56), (Variant::TicTacToe, 0..5)] {
        let study = self_play(variant, [1, 1], 2);
        let review = review_of(study.position(moves.start), &study.moves()[moves]);
        assert!(!review.faults(None).is_empty());
        for position in review.faults(None) {
            let (game, judgment) = (review.study().position(position), review.judgment(position).unwrap());
            let alone = review_of(game, &review.study().moves()[position..=position]);
            assert_eq!((alone.judgment(0), alone.reason(0)), (Some(judgment), review.reason(position)));
            assert_eq!(severity(&review_of(game, &[judgment.best]), 0), None);
        }
    }
}

#[test]
fn the_findings_are_the_same_on_any_number_of_threads() {
    for (variant, moves) in [(GOMOKU, 2..6), (Variant::Reversi, 20..24), (Variant::Reversi, 44..50)] {
        let whole = self_play(variant, [2, 2], 3);
        let study = Study::from(Record::new(whole.position(moves.start).clone(), whole.moves()[moves].to_vec()));
        let examiner = &Examiner::new(&study, &Limit::none().with_threads(4));
        let at_once: Vec<_> = thread::scope(|scope| {
            let start = |position| scope.spawn(move || (position, examiner.finding(position)));
            let threads: Vec<_> = (0..study.positions().len()).map(start).collect();
            threads.into_iter().rev().map(|thread| thread.join().unwrap()).collect()
        });
        assert_eq!(findings(&study, &Limit::none()).collect::<Vec<_>>(), at_once);
    }
}

#[test]
fn a_stopped_review_gives_no_finding() {
    let limit = Limit::none();
    limit.stop();
    assert_eq!(findings(&self_play(GOMOKU, [1, 1], 1), &limit).count(), 0);
}

#[test]
fn every_fault_in_dice_has_a_reason_and_a_cost() {
    let (mut game, mut rng) = (Game::new(Variant::Dice { solo: true }).unwrap(), StdRng::seed_from_u64(1));
    let mut reasons = Vec::new();
    while let Some(&mv) = game.legal_moves().choose(&mut rng) {
        let review = review_of(&game, &[mv]);
        assert_eq!(review.why(0, english()).is_some(), severity(&review, 0).is_some());
        if let Some(reason) = review.reason(0) {
            assert!(review.cost_text(0, english()).unwrap().ends_with(" points"));
            reasons.push(reason);
        }
        game.play(mv).unwrap();
        game.resolve_chance(&rng.random());
    }
    assert!(["breaks-set", "stops-early"].iter().all(|reason| reasons.contains(reason)), "{reasons:?}");
}

#[test]
fn a_hint_says_why() {
    let swap2 = Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 };
    for (variant, moves, expected) in [
        (Variant::TicTacToe, "a1 a2 b1 b2", "It wins."),
        (Variant::TicTacToe, "a1 b2 b1", "It blocks the winning line."),
        (Variant::TicTacToe, "b2 b1", "It forces a win."),
        (Variant::TicTacToe, "b2", "It starts 2 rows that are still free."),
        (GOMOKU, "", "The center has room"),
        (GOMOKU, "h8 a1 i8 a3 j8", "It stops a winning four."),
        (GOMOKU, "h8 a1 i8 a3 j8 g8 k8", "It blocks the winning line."),
        (GOMOKU, "h8 a1 i8 a3 j8 a5", "It makes an open four, which one stone cannot stop. It forces a win."),
        (swap2, "h8 a1 h9", "That color has the better prospects"),
        (Variant::Reversi, "d3 c3 b3 b2 b1", "It takes a corner."),
        (Variant::Reversi, "", "It keeps your opponent to 3 moves that risk no corner."),
        (Variant::Dice { solo: true }, "", "A turn starts with all five dice. Expect 147 points in the end."),
    ] {
        let game = played(variant, moves);
        let text = Hint::search_within(&game, &Limit::none().with_nodes(20_000)).unwrap().text(&game, english());
        assert!(text.contains(expected), "{text} after {moves}");
    }
}
