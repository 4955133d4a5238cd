use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use visavis_rules::{Color, Fouls, Game, Move, Opening, Point, Reason, Step, Variant};

use super::{
    cell::Cell,
    crossing::{CLASSES, Crossing},
    decide,
    effort::Effort,
    evaluation::{Player, TRAINED, WEIGHTS},
    position::Position,
    root::Verdict,
    score,
};
use crate::{Level, Limit, analyze, choose};

const GOMOKU: Variant = gomoku(15, false);
const RENJU: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Blocked };
/// Full strength, but counted in nodes.
const BRIEF: Effort = Effort { nodes: Some(3_000), prover_nodes: 3_000, ..Effort::ANALYSIS };

const fn gomoku(size: u8, exact_five: bool) -> Variant {
    Variant::Gomoku { size, exact_five, opening: Opening::Free }
}

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

fn set_up(variant: Variant, black: &str, white: &str, to_move: Color) -> Game {
    let stones = |list, color| variant.parse_points(list).unwrap().into_iter().map(move |point| (point, color));
    let stones: Vec<_> = stones(black, Color::Black).chain(stones(white, Color::White)).collect();
    Game::with_stones(variant, &stones, to_move).unwrap()
}

/// Stones in a square of nine by nine somewhere on the board. The game may be over.
fn scatter(variant: Variant, stones: usize, black_share: f64, to_move: Color, rng: &mut StdRng) -> Game {
    let [left, top] = [(); 2].map(|()| rng.random_range(0..=variant.size().unwrap() - 9));
    let mut points: Vec<Point> = (0..81).map(|index| Point::new(left + index % 9, top + index / 9)).collect();
    points.shuffle(rng);
    let mut color = || if rng.random_bool(black_share) { Color::Black } else { Color::White };
    let stones: Vec<_> = points[..stones].iter().map(|point| (*point, color())).collect();
    Game::with_stones(variant, &stones, to_move).unwrap()
}

fn position(game: &Game) -> Position {
    Position::new(game.variant(), game.board().unwrap(), game.five().unwrap().next_stone(), &TRAINED)
}

fn chosen(game: &Game, number: u8, seed: u64) -> String {
    game.variant().move_name(choose(game, level(number), &Limit::none(), &mut rng(seed)).unwrap())
}

fn brief_look(game: &Game) -> Verdict {
    decide(game, BRIEF, &Limit::none(), &mut rng(0)).unwrap()
}

fn every_variant() -> Vec<Variant> {
    let mut variants = Vec::new();
    for opening in [Opening::Free, Opening::Center, Opening::Swap2] {
        for (size, exact_five) in [(9, false), (10, true), (15, true), (20, false)] {
            variants.push(Variant::Gomoku { size, exact_five, opening });
        }
    }
    for &opening in Opening::ALL {
        variants.extend(Fouls::ALL.iter().map(|&fouls| Variant::Renju { opening, fouls }));
    }
    variants
}

#[test]
fn forbidden_points_agree_with_the_rules() {
    let (mut rng, mut fouls, mut false_alarms) = (rng(1), 0, 0);
    for round in 0..3_000 {
        let game = scatter(RENJU, 10 + round % 25, 0.8, Color::Black, &mut rng);
        let mut position = position(&game);
        for cell in position.empty() {
            let is_foul = game.five().unwrap().foul_at(cell.point()).is_some();
            assert_eq!(position.allows(cell), !is_foul, "{cell:?} in {game:?}");
            fouls += usize::from(is_foul);
            false_alarms += usize::from(!is_foul && position.worth(cell, Color::Black).suspect);
        }
    }
    assert!(fouls > 1_000 && false_alarms > 100, "{fouls} fouls, {false_alarms} false alarms");
}

#[test]
fn placing_and_taking_back_match_a_fresh_position() {
    let view = |position: &Position| {
        let shapes = |cell| Color::BOTH.map(|color| position.shapes(cell, color));
        (position.estimate(), position.fours(), position.empty().into_iter().map(shapes).collect::<Vec<_>>())
    };
    let mut rng = rng(2);
    for variant in [gomoku(9, true), gomoku(20, false), RENJU] {
        let mut game = Game::new(variant).unwrap();
        let mut kept = position(&game);
        while let Some(&mv @ Move::Place(point)) = game.legal_moves().choose(&mut rng) {
            let before = view(&kept);
            kept.place(Cell::from(point));
            kept.take_back(Cell::from(point));
            assert_eq!(view(&kept), before);
            kept.place(Cell::from(point));
            game.play(mv).unwrap();
            assert_eq!(view(&kept), view(&position(&game)));
        }
    }
}

#[test]
fn the_weights_fit_the_classes() {
    assert_eq!(Crossing::classes().count(), CLASSES);
    assert_eq!(include_bytes!("weights.bin").len(), 2 * Player::ALL.len() * WEIGHTS);
}

#[test]
fn the_estimate_is_the_same_in_a_mirror_and_on_a_larger_board() {
    let estimate = |size, black, white| position(&set_up(gomoku(size, false), black, white, Color::White)).estimate();
    let original = estimate(19, "j10 k9 i10", "j11 k11");
    assert_eq!(estimate(19, "j10 i11 j9", "k10 k11"), original);
    assert_eq!(estimate(20, "j10 k9 i10", "j11 k11"), original);
}

#[test]
fn full_strength_beats_level_4_on_as_many_nodes() {
    let effort = Effort { nodes: Some(6_000), prover_nodes: 1_000, ..Effort::of(Level::BEST) };
    let (mut rng, mut wins) = (rng(7), 0);
    for round in 0..20 {
        let variant = [
            Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Swap2 },
            Variant::Renju { opening: Opening::Swap2, fouls: Fouls::Blocked },
        ][round % 2];
        let trained = Color::BOTH[round / 2 % 2];
        let mut game = Game::new(variant).unwrap();
        while let Some(color) = game.to_move() {
            let is_trained = color == trained && game.five().unwrap().step() == Step::Play;
            let effort = if is_trained { effort } else { Effort::of(level(4)) };
            game.play(decide(&game, effort, &Limit::none(), &mut rng).unwrap().best).unwrap();
        }
        wins += usize::from(game.outcome().unwrap().winner == Some(trained));
    }
    assert!(wins >= 14, "{wins} of 20");
}

#[test]
fn whole_games_have_only_legal_moves_and_no_fouls() {
    let mut rng = rng(3);
    for (round, variant) in every_variant().into_iter().enumerate() {
        let mut game = Game::new(variant).unwrap();
        while let Some(color) = game.to_move() {
            let level = Level::ALL[(round + color.index()) % 4];
            let mv = choose(&game, level, &Limit::none(), &mut rng).unwrap();
            if let (Move::Place(point), Color::Black) = (mv, color) {
                assert_eq!(game.five().unwrap().foul_at(point), None);
            }
            game.play(mv).unwrap_or_else(|why| panic!("{mv:?} in {game:?}: {why}"));
        }
    }
}

#[test]
fn every_branch_of_every_opening_is_analyzed() {
    let mut rng = rng(4);
    let mut steps = Vec::new();
    for variant in every_variant() {
        for chooses in [false, true] {
            let mut game = Game::new(variant).unwrap();
            while game.five().unwrap().step() != Step::Play {
                steps.push(game.five().unwrap().step());
                let glance = Effort { nodes: Some(200), prover_nodes: 50, ..BRIEF };
                game.clone().play(decide(&game, glance, &Limit::none(), &mut rng).unwrap().best).unwrap();
                let mut moves = game.legal_moves();
                moves.shuffle(&mut rng);
                moves.sort_by_key(|mv| matches!(mv, Move::Choose(_)) != chooses);
                game.play(moves[0]).unwrap();
            }
        }
    }
    for step in [Step::Choose, Step::ChooseOrAdd, Step::ChooseOrOffer, Step::Offer { total: 10 }, Step::Pick] {
        assert!(steps.contains(&step), "{step:?}");
    }
}

#[test]
fn a_stopped_search_still_gives_a_legal_move() {
    let (limit, mut rng) = (Limit::none(), rng(5));
    limit.stop();
    for variant in every_variant() {
        let mut game = Game::new(variant).unwrap();
        while game.outcome().is_none() {
            let analysis = analyze(&game, &limit).expect("a move, since the game goes on");
            game.clone().play(analysis.best).unwrap();
            game.play(choose(&game, Level::BEST, &limit, &mut rng).unwrap()).unwrap();
        }
    }
}

#[test]
fn it_makes_five_rather_than_block() {
    let game = set_up(GOMOKU, "a1 b2 c3 d4", "h8 i8 j8 k8", Color::Black);
    (1..=5).for_each(|level| assert_eq!(chosen(&game, level, 0), "e5"));
}

#[test]
fn it_blocks_fours_and_threes() {
    let four = set_up(GOMOKU, "h8 i8 j8 k8", "g8", Color::White);
    (1..=5).for_each(|level| assert_eq!(chosen(&four, level, 0), "l8"));
    let three = set_up(GOMOKU, "h8 i9 j10", "h9 a1", Color::White);
    (2..=4).for_each(|level| assert!(["g7", "k11"].contains(&&*chosen(&three, level, 0))));
}

#[test]
fn the_novice_overlooks_diagonals_more_often_than_rows() {
    let blocked = |black, ends: [&str; 2]| {
        let game = set_up(GOMOKU, black, "h9 h10", Color::White);
        (0..100).filter(|seed| ends.contains(&&*chosen(&game, 1, *seed))).count()
    };
    let (row, diagonal) = (blocked("g8 h8 i8", ["f8", "j8"]), blocked("g7 h8 i9", ["f6", "j10"]));
    assert!(row > diagonal && (10..70).contains(&diagonal), "{row} rows, {diagonal} diagonals");
}

#[test]
fn six_wins_only_where_the_rules_say_so() {
    for (variant, wins) in [(GOMOKU, true), (gomoku(15, true), false), (RENJU, false)] {
        let game = set_up(variant, "a1 b1 c1 e1 f1", "h8 g1", Color::Black);
        assert_eq!(score::is_win(brief_look(&game).score), wins);
    }
}

#[test]
fn white_wins_by_a_forbidden_point() {
    // Black would have to block the diagonal on h8, with a double three.
    let (black, white) = ("f8 g8 h9 h10 c3", "d4 e5 f6");
    let mut game = set_up(RENJU, black, white, Color::White);
    let analysis = analyze(&game, &Limit::none()).unwrap();
    assert!(analysis.forced_win && analysis.chance == 1.0);
    assert_eq!(RENJU.move_name(analysis.best), "g7");
    game.play(analysis.best).unwrap();
    assert_eq!(analyze(&game, &Limit::none()).unwrap().chance, 0.0);
    assert!(!score::is_win(brief_look(&set_up(GOMOKU, black, white, Color::White)).score));
}

#[test]
fn white_claims_a_foul() {
    let mut game =
        set_up(Variant::Renju { opening: Opening::Free, fouls: Fouls::Claim }, "f8 g8 h9 h10", "a1", Color::Black);
    game.play_list("h8").unwrap();
    for level in Level::ALL {
        assert_eq!(choose(&game, level, &Limit::none(), &mut rng(0)), Some(Move::ClaimFoul));
    }
    assert!(analyze(&game, &Limit::none()).unwrap().forced_win);
}

#[test]
fn black_passes_when_only_a_forbidden_point_is_left() {
    let gap = Point::new(3, 0);
    let color = |point: Point| match point {
        Point { row: 0, column: 0..6 } => Color::Black,
        _ => Color::BOTH[usize::from(point.column / 2 + point.row) % 2],
    };
    let empty = Game::new(RENJU).unwrap();
    let points = empty.board().unwrap().points().filter(|point| *point != gap);
    let stones: Vec<_> = points.map(|point| (point, color(point))).collect();
    for &fouls in Fouls::ALL {
        let game = Game::with_stones(Variant::Renju { opening: Opening::Free, fouls }, &stones, Color::Black).unwrap();
        for level in Level::ALL {
            assert_eq!(choose(&game, level, &Limit::none(), &mut rng(0)), Some(Move::Pass));
        }
    }
}

#[test]
fn a_second_pass_saves_a_lost_game() {
    let mut game = set_up(RENJU, "a1", "h8 i8 j8 k8", Color::White);
    game.play(Move::Pass).unwrap();
    game.play(brief_look(&game).best).unwrap();
    assert_eq!(game.outcome().unwrap().reason, Reason::Passes);
}

#[test]
fn a_counter_four_spoils_two_threes() {
    let looks_won =
        |white| score::is_loss(brief_look(&set_up(GOMOKU, "c3 d3 e3 k10 k11 k12 f7", white, Color::White)).score);
    assert!(looks_won("a1 o1 o15"));
    // The four on f3 stops one three, and leaves time to stop the other.
    assert!(!looks_won("f4 f5 f6"));
}

#[test]
fn proved_wins_are_converted() {
    let (mut rng, mut long_wins) = (rng(6), 0);
    for round in 0..150 {
        let (variant, winner) = ([GOMOKU, gomoku(9, true), RENJU][round % 3], Color::BOTH[round % 2]);
        let mut game = scatter(variant, 16, 0.5, winner, &mut rng);
        if game.outcome().is_some() || !score::is_win(brief_look(&game).score) {
            continue;
        }
        let mut plies = 0;
        while let Some(color) = game.to_move() {
            let verdict = brief_look(&game);
            assert!(color == winner || !score::is_win(verdict.score), "{game:?}");
            game.play(verdict.best).unwrap();
            plies += 1;
        }
        assert_eq!(game.outcome().unwrap().winner, Some(winner), "{game:?}");
        long_wins += usize::from(plies > 5);
    }
    assert!(long_wins > 10, "{long_wins}");
}

#[test]
fn helper_threads_end_with_the_proof() {
    let game = set_up(GOMOKU, "f8 g8 h9 h10", "a1", Color::Black);
    assert!(analyze(&game, &Limit::none().with_threads(3)).unwrap().forced_win);
}

#[test]
fn the_seed_decides_the_game() {
    let game = set_up(GOMOKU, "h8", "", Color::White);
    for level in 1..=4 {
        assert_eq!(chosen(&game, level, 0), chosen(&game, level, 0));
        assert!((1..10).any(|seed| chosen(&game, level, seed) != chosen(&game, level, 0)));
    }
}
