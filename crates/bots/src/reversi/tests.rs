use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_rules::{Color, Game, Move, Point, Variant};

use super::{
    ending::Ending,
    evaluation::{DISC, STAGES, TRAINED},
    instructions::{Instructions, Portable, with_fastest},
    patterns::PATTERNS,
    position::Position,
    shallow::{self, ShallowSearch},
    square::squares,
    stability::stable_opponents,
};
use crate::{Level, Limit, analyze, choose, solve};

/// Every position of a random game but the last.
fn random_game(seed: u64) -> Vec<Game> {
    let mut rng = StdRng::seed_from_u64(seed);
    let next = |game: &Game| Some(after(game, *game.legal_moves().choose(&mut rng)?));
    std::iter::successors(Game::new(Variant::Reversi).ok(), next).filter(|game| game.to_move().is_some()).collect()
}

fn random_endgame(seed: u64, empties: u32) -> Option<Game> {
    random_game(seed).into_iter().find(|game| position(game).empties() == empties)
}

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

fn position(game: &Game) -> Position {
    Position::of(game).unwrap()
}

/// By the rules crate alone.
fn minimax(game: &Game, viewer: Color) -> i32 {
    if let Some(outcome) = game.outcome() {
        return i32::from(outcome.score[viewer.index()]) - i32::from(outcome.score[(!viewer).index()]);
    }
    let margins = game.legal_moves().into_iter().map(|mv| minimax(&after(game, mv), viewer));
    if game.to_move() == Some(viewer) { margins.max() } else { margins.min() }.unwrap()
}

/// Plain alpha-beta, for endgames that minimax is too slow for.
fn alpha_beta(position: Position, mut alpha: i32, beta: i32) -> i32 {
    if position.moves() == 0 {
        let passed = position.after_pass();
        return if passed.moves() == 0 { position.final_margin() } else { -alpha_beta(passed, -beta, -alpha) };
    }
    for square in squares(position.moves()) {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(position.after(square), -beta, -alpha));
        }
    }
    alpha
}

fn assert_solved_like_minimax(game: &Game) {
    let (found, mover) = (solve(game, &Limit::none()).unwrap(), game.to_move().unwrap());
    assert_eq!(found.score, minimax(game, mover), "{:?}", position(game));
    assert_eq!(found.score, minimax(&after(game, found.best), mover));
    assert_eq!(found.forced_win, found.score > 0);
    assert_eq!(found.chance.total_cmp(&0.5), found.score.cmp(&0));
}

#[test]
fn moves_and_flips_agree_with_the_rules() {
    assert_eq!(position(&random_game(0)[0]), Position::START);
    for game in (0..40).flat_map(random_game) {
        let before = position(&game);
        assert_eq!(squares(before.moves()).map(Move::from).collect::<Vec<_>>(), game.legal_moves());
        for square in squares(before.empty() & !before.moves()) {
            assert_eq!(before.flips(square), 0);
        }
        for square in squares(before.moves()) {
            let (next, ours) = (after(&game, square.into()), before.after(square));
            if let Some(theirs) = Position::of(&next) {
                assert_eq!(if next.forced_pass().is_some() { ours.after_pass() } else { ours }, theirs);
            }
        }
    }
}

#[test]
fn the_fastest_instructions_agree_with_the_portable_ones() {
    // Boards of every density and balance, for long runs and runs that reach the edge.
    let mut rng = StdRng::seed_from_u64(0);
    for _ in 0..5_000 {
        let mut set = |share: f64| (0..64).map(|at| u64::from(rng.random_bool(share)) << at).sum::<u64>();
        for (filled, share) in [(0.5, 0.5), (0.9, 0.15), (0.9, 0.5)] {
            let (discs, own) = (set(filled), set(share));
            let position = Position { own: discs & own, other: discs & !own };
            assert_eq!(with_fastest!(|cpu| cpu.moves(position)), position.moves(), "{position:?}");
            for square in squares(position.empty()) {
                assert_eq!(with_fastest!(|cpu| cpu.flips(position, square)), position.flips(square), "{position:?}");
            }
        }
    }
}

#[test]
fn the_last_squares_give_true_bounds_with_any_instructions() {
    // One search for all, so that what it remembers is put to the test.
    let mut search = ShallowSearch::default();
    search.prepare();
    for game in (0..150).filter_map(|seed| random_endgame(seed, 1 + seed as u32 % shallow::MOST_EMPTIES)) {
        let (ending, moves) = (Ending::new(position(&game)), position(&game).moves());
        let margin = alpha_beta(ending.position, -65, 65);
        for alpha in [margin + 9, margin - 1, margin - 12, margin, margin + 1, margin - 2] {
            let portable = search.test(Portable, ending, moves, alpha);
            let fastest = with_fastest!(|cpu| search.test(cpu, ending, moves, alpha));
            let true_bounds = if margin > alpha { alpha + 1..=margin } else { margin..=alpha };
            assert!(true_bounds.contains(&portable) && true_bounds.contains(&fastest), "{:?}", ending.position);
        }
    }
}

#[test]
fn stable_discs_are_never_turned() {
    for seed in 0..200 {
        let mut stable = [0; 2];
        for game in random_game(seed) {
            let (position, mover) = (position(&game), game.to_move().unwrap());
            stable[(!mover).index()] |= stable_opponents(position);
            assert_eq!(stable[mover.index()] & !position.own, 0);
            assert_eq!(stable[(!mover).index()] & !position.other, 0);
        }
    }
}

#[test]
fn the_solver_agrees_with_minimax() {
    (0..120)
        .filter_map(|seed| random_endgame(seed, 1 + seed as u32 % 8))
        .for_each(|game| assert_solved_like_minimax(&game));
}

#[test]
fn the_solver_counts_passes_and_games_that_end_early() {
    // Boards that are mostly of one color are full of both.
    let mut rng = StdRng::seed_from_u64(0);
    for _ in 0..300 {
        let mut discs: Vec<_> =
            (0..64).map(|at| (Point::new(at % 8, at / 8), Color::BOTH[usize::from(rng.random_bool(0.12))])).collect();
        for _ in 0..rng.random_range(1..8) {
            discs.swap_remove(rng.random_range(0..discs.len()));
        }
        let game = Game::with_stones(Variant::Reversi, &discs, Color::Black).unwrap();
        if game.to_move().is_some() {
            assert_solved_like_minimax(&game);
        }
    }
}

#[test]
fn larger_endgames_are_exact_on_any_number_of_threads() {
    for (seed, empties) in (0..).zip([10, 11, 12, 13, 14, 15, 16]) {
        let game = random_endgame(seed, empties).unwrap();
        let margin = alpha_beta(position(&game), -65, 65);
        for threads in [1, 2] {
            assert_eq!(solve(&game, &Limit::none().with_threads(threads)).unwrap().score, margin);
        }
    }
}

#[test]
fn threads_that_share_the_work_find_a_move_that_keeps_the_score() {
    for game in (0..24).filter_map(|seed| random_endgame(seed, 15 + seed as u32 % 4)) {
        let found = solve(&game, &Limit::none().with_threads(2)).unwrap();
        assert_eq!(found.score, solve(&game, &Limit::none()).unwrap().score);
        let next = after(&game, found.best);
        let score = solve(&next, &Limit::none()).unwrap().score;
        assert_eq!(if next.to_move() == game.to_move() { score } else { -score }, found.score);
    }
}

#[test]
fn a_wipeout_ends_the_search_however_early() {
    let mut game = Game::new(Variant::Reversi).unwrap();
    game.play_list("e6 f4 e3 f6 g5 d6 e7 f5").unwrap();
    let found = analyze(&game, &Limit::none()).unwrap();
    assert_eq!((Variant::Reversi.move_name(found.best).as_str(), found.score, found.forced_win), ("c5", 64, true));
}

#[test]
fn a_stopped_search_still_gives_a_legal_move() {
    let (limit, mut rng) = (Limit::none(), StdRng::seed_from_u64(0));
    limit.stop();
    for game in random_game(1) {
        let analysis = analyze(&game, &limit).unwrap();
        assert!((0.0..=1.0).contains(&analysis.chance));
        let chosen = Level::ALL.map(|level| choose(&game, level, &limit, &mut rng).unwrap());
        assert!(chosen.iter().chain([&analysis.best]).all(|mv| game.legal_moves().contains(mv)));
    }
    assert_eq!(solve(&random_game(1)[20], &limit), None);
}

#[test]
fn the_lower_levels_depend_only_on_the_seed() {
    for game in random_game(2) {
        for &level in &Level::ALL[..4] {
            let chosen = || choose(&game, level, &Limit::none(), &mut StdRng::seed_from_u64(3));
            assert_eq!(chosen(), chosen());
        }
    }
}

#[test]
fn the_weights_fit_the_patterns() {
    assert_eq!(include_bytes!("weights.bin").len(), 2 * STAGES * PATTERNS.weights);
    assert!(PATTERNS.weight_of.len() <= super::patterns::INDICES);
}

#[test]
fn a_move_is_scored_like_the_position_that_it_leads_to() {
    for before in (0..10).flat_map(random_game).map(|game| position(&game)) {
        let scorer = TRAINED.scorer(before);
        for square in squares(before.moves()) {
            let next = before.after(square);
            let is_over = next.own == 0 || next.empty() == 0;
            assert_eq!(
                scorer.after(Portable, square),
                if is_over { next.final_margin() * DISC } else { TRAINED.score(next) }
            );
        }
    }
}

#[test]
fn mirror_images_have_the_same_score() {
    let transposed = |discs| squares(discs).map(|square| 1 << (square.index() % 8 * 8 + square.index() / 8)).sum();
    for game in random_game(3) {
        let original = position(&game);
        for mirror in [u64::swap_bytes, u64::reverse_bits, transposed] {
            let image = Position { own: mirror(original.own), other: mirror(original.other) };
            assert_eq!(TRAINED.score(image), TRAINED.score(original));
        }
    }
}
