//! The built-in puzzles, attempts at them, and puzzles from a player's own positions.

mod naive;

use std::collections::HashSet;

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_analysis::puzzles::{Attempt, KINDS, Puzzle, Theme};
use visavis_bots::Referee;
use visavis_i18n::Words;
use visavis_rules::{Color, Fouls, Game, Kind, Move, Opening, Point, Variant};

const ROWS: [Kind; 2] = [Kind::Gomoku, Kind::Renju];

fn english() -> Words {
    Words::for_languages(["en"])
}

fn all(kind: Kind) -> Vec<Puzzle> {
    (1..=Puzzle::ratings(kind).len() as u32).map(|number| Puzzle::get(kind, number).unwrap()).collect()
}

fn sample(kind: Kind, count: usize, fits: impl Fn(&Puzzle) -> bool) -> Vec<Puzzle> {
    let fitting: Vec<Puzzle> = all(kind).into_iter().filter(fits).collect();
    assert!(fitting.len() >= count, "{kind} has only {}", fitting.len());
    fitting.sample(&mut StdRng::seed_from_u64(1), count).cloned().collect()
}

fn name(puzzle: &Puzzle) -> String {
    format!("{} {}", puzzle.start.variant().kind(), puzzle.number)
}

fn set(variant: Variant, black: &str, white: &str, to_move: Color) -> Game {
    let stones = |list, color| variant.parse_points(list).unwrap().into_iter().map(move |point| (point, color));
    let stones: Vec<_> = stones(black, Color::Black).chain(stones(white, Color::White)).collect();
    Game::with_stones(variant, &stones, to_move).unwrap()
}

#[test]
fn each_game_has_enough_of_every_theme_and_difficulty() {
    use Theme::*;
    let themes = [
        &[OneMove, Endgame, Corner, Sacrifice, Pass][..],
        &[OneMove, Fours, Threes, Defense],
        &[OneMove, Fours, Threes, Defense, Foul],
    ];
    for (kind, themes) in KINDS.into_iter().zip(themes) {
        let (puzzles, ratings) = (all(kind), Puzzle::ratings(kind));
        assert!(puzzles.len() >= 500, "{kind}");
        for theme in themes {
            assert!(puzzles.iter().filter(|puzzle| puzzle.themes.contains(theme)).count() >= 30, "{kind} {theme}");
        }
        assert!(puzzles.iter().map(|puzzle| puzzle.rating).eq(ratings.iter().copied()));
        for band in [600..900, 900..1200, 1200..1500, 1500..1800, 1800..2401] {
            assert!(ratings.iter().filter(|rating| band.contains(*rating)).count() >= 10, "{kind} {band:?}");
        }
        assert_eq!([0, puzzles.len() as u32 + 1, u32::MAX].map(|number| Puzzle::get(kind, number)), [None, None, None]);
    }
    assert!(Puzzle::ratings(Kind::Dice).is_empty() && Puzzle::get(Kind::TicTacToe, 1).is_none());
}

#[test]
fn no_two_are_the_same_under_symmetry() {
    let mut seen = HashSet::new();
    for puzzle in KINDS.into_iter().flat_map(all) {
        let board = puzzle.start.board().unwrap();
        let mut stones: Vec<_> =
            board.stones().map(|(point, color)| (point.column, point.row, color.index())).collect();
        let mut images = Vec::new();
        // Swapping and mirroring by turns goes through all eight.
        for step in 0..8 {
            for (column, row, _) in &mut stones {
                (*column, *row) = if step % 2 == 0 { (*row, *column) } else { (board.size() - 1 - *column, *row) };
            }
            stones.sort();
            images.push(stones.clone());
        }
        assert!(seen.insert(images.into_iter().min()), "{}", name(&puzzle));
    }
}

#[test]
fn every_solution_solves_its_puzzle() {
    for puzzle in KINDS.into_iter().flat_map(all) {
        let (mut attempt, mut shown) = (Attempt::new(&puzzle), Vec::new());
        while !attempt.is_solved() {
            assert_eq!(attempt.game().to_move(), puzzle.start.to_move(), "{}", name(&puzzle));
            let response = attempt.answer(puzzle.solution[shown.len()], english());
            assert!(response.is_right, "{}", name(&puzzle));
            shown.extend(response.line.iter().map(|(mv, _)| *mv));
            assert_eq!(attempt.rest_of_solution(), puzzle.solution[shown.len()..]);
        }
        assert_eq!(shown, puzzle.solution);
        if !puzzle.themes.contains(&Theme::Defense) {
            assert_eq!(naive::winner(attempt.game()), puzzle.start.to_move(), "{}", name(&puzzle));
        }
        assert!(!attempt.answer(puzzle.solution[0], english()).is_right);
    }
}

#[test]
fn a_sample_is_proved_afresh_and_a_wrong_solution_is_not() {
    for mut puzzle in KINDS.into_iter().flat_map(|kind| sample(kind, 20, |_| true)) {
        assert!(puzzle.is_proved(), "{}", name(&puzzle));
        let attempt = Attempt::new(&puzzle);
        let mistake = puzzle.start.legal_moves().into_iter().find(|mv| !attempt.accepts(*mv)).unwrap();
        puzzle.solution = attempt.clone().answer(mistake, english()).line.into_iter().map(|(mv, _)| mv).collect();
        assert!(!puzzle.is_proved(), "{}", name(&puzzle));
    }
}

/// Tries every move, and goes on with any that is right, so that it also takes the detours.
#[test]
fn every_move_is_accepted_or_refuted_on_the_board() {
    let mut rng = StdRng::seed_from_u64(2);
    for puzzle in KINDS.into_iter().flat_map(|kind| sample(kind, 8, |puzzle| puzzle.solution.len() < 12)) {
        let (mut attempt, solver) = (Attempt::new(&puzzle), puzzle.start.to_move());
        for _ in 0..4 {
            let (right, wrong): (Vec<Move>, _) =
                attempt.game().legal_moves().into_iter().partition(|mv| attempt.accepts(*mv));
            for mv in wrong {
                let before = attempt.game().clone();
                let response = attempt.answer(mv, english());
                let outcome = response.line.last().and_then(|(_, end)| end.outcome());
                assert!(outcome.is_some_and(|outcome| outcome.winner != solver), "{} {mv:?}", name(&puzzle));
                assert!(!response.is_right && *attempt.game() == before);
            }
            assert!(attempt.answer(*right.choose(&mut rng).unwrap(), english()).is_right);
            if attempt.is_solved() {
                assert!(puzzle.themes.contains(&Theme::Defense) || naive::winner(attempt.game()) == solver);
                break;
            }
        }
    }
}

#[test]
fn trying_every_endgame_finds_the_same_winning_moves() {
    for puzzle in sample(Kind::Reversi, 40, |puzzle| puzzle.start.board().unwrap().stones().count() >= 55) {
        let (mut attempt, solver) = (Attempt::new(&puzzle), puzzle.start.to_move().unwrap());
        while let Some(&right) = attempt.rest_of_solution().first() {
            for mv in attempt.game().legal_moves() {
                let wins = naive::wins_endgame(&naive::after(attempt.game(), mv).unwrap(), solver);
                assert_eq!(attempt.clone().answer(mv, english()).is_right, wins, "{} {mv:?}", name(&puzzle));
            }
            attempt.answer(right, english());
        }
    }
}

#[test]
fn every_win_by_fours_that_a_plain_search_finds_is_accepted() {
    let is_short = |puzzle: &Puzzle| puzzle.themes.contains(&Theme::Fours) && puzzle.solution.len() <= 9;
    for puzzle in ROWS.into_iter().flat_map(|kind| sample(kind, 15, is_short)) {
        let mut wins = puzzle.start.legal_moves();
        wins.retain(|mv| naive::starts_win_by_fours(&puzzle.start, *mv, 5));
        assert!(wins.contains(&puzzle.solution[0]), "{}", name(&puzzle));
        assert!(wins.into_iter().all(|mv| Attempt::new(&puzzle).answer(mv, english()).is_right), "{}", name(&puzzle));
    }
}

#[test]
fn a_plain_search_agrees_on_short_wins_by_threes_and_on_defenses() {
    let after_first = |puzzle: &Puzzle| naive::after(&puzzle.start, puzzle.solution[0]).unwrap();
    let is_small = |puzzle: &Puzzle| {
        puzzle.themes.contains(&Theme::Threes)
            && puzzle.solution.len() <= 7
            && puzzle.start.board().unwrap().stones().count() < 20
    };
    let advice = |game: &Game, mv| Referee::new(game, 100_000)?.line(mv).get(1).copied();
    for kind in ROWS {
        for puzzle in sample(kind, 2, is_small) {
            assert!(naive::loses(&after_first(&puzzle), &advice), "{}", name(&puzzle));
        }
        for puzzle in sample(kind, 10, |puzzle| puzzle.themes.contains(&Theme::Defense)) {
            assert!(!naive::wins_by_fours(&after_first(&puzzle), 5), "{}", name(&puzzle));
        }
    }
}

#[test]
fn the_daily_puzzle_does_not_repeat_within_a_year() {
    let year: Vec<Puzzle> = (20_800..20_800 + 366).map(Puzzle::daily).collect();
    assert_eq!(year.iter().map(name).collect::<HashSet<_>>().len(), year.len());
    assert!(year.windows(2).all(|days| days[0].start.variant() != days[1].start.variant()));
    assert!(year.iter().chain(&[Puzzle::daily(u32::MAX)]).all(|puzzle| puzzle.rating <= 1600));
}

#[test]
fn a_refused_move_gets_the_rules_reason_and_the_foul() {
    let renju = Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose };
    let game = set(renju, "a1 a2 a3 a4 g8 i8 h7 h9", "o1 o2 o3 o4 m13 m14 m15 m12", Color::Black);
    let mut attempt = Attempt::new(&Puzzle::from_position(&game).unwrap());
    let response = attempt.answer(renju.parse_move("h8").unwrap(), english());
    assert!(!response.is_right && response.line.is_empty() && response.text.contains("double three"));
    assert_eq!(response.foul.map(|foul| renju.point_name(foul.point)).as_deref(), Some("h8"));
    for mv in [Move::Place(Point::new(200, 3)), renju.parse_move("a1").unwrap(), Move::ClaimFoul] {
        assert!(!attempt.accepts(mv) && attempt.answer(mv, english()).line.is_empty());
    }
}

#[test]
fn a_position_of_any_variant_becomes_a_puzzle_if_it_can_be_proved() {
    let gomoku = |exact_five| Variant::Gomoku { size: 9, exact_five, opening: Opening::Free };
    let position = |exact_five| set(gomoku(exact_five), "a1 b1 c1 d1 f1 a3 a4 a5 a6", "d8 e8 f8 g8 a2", Color::Black);
    for (exact_five, six_wins) in [(false, true), (true, false)] {
        let puzzle = Puzzle::from_position(&position(exact_five)).unwrap();
        let accepts = |name| Attempt::new(&puzzle).accepts(gomoku(exact_five).parse_move(name).unwrap());
        assert_eq!((puzzle.number, accepts("a7"), accepts("e1"), accepts("c8")), (0, true, six_wins, false));
    }

    // White must block at l8. That is a puzzle only if it holds.
    let mut lost = Game::new(Variant::Renju { opening: Opening::Center, fouls: Fouls::Claim }).unwrap();
    let mut centered = lost.clone();
    lost.play_list("h8 g8 i8 a1 j8 o1 k8").unwrap();
    assert_eq!(Puzzle::from_position(&lost), None);
    centered.play_list("h8 g8 i8 i9 j8 j7 k8").unwrap();
    let block = Puzzle::from_position(&centered).unwrap();
    assert_eq!(
        (block.themes, block.solution),
        (vec![Theme::OneMove, Theme::Defense], vec![centered.variant().parse_move("l8").unwrap()])
    );

    let swap2 = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Swap2 };
    for variant in [swap2, gomoku(false), Variant::Reversi, Variant::TicTacToe, Variant::Dice { solo: true }] {
        assert_eq!(Puzzle::from_position(&Game::new(variant).unwrap()), None, "{variant:?}");
    }
}

#[test]
fn every_theme_and_task_has_words_in_every_language() {
    for words in Words::languages().map(|tag| Words::for_languages([tag])) {
        let themes: HashSet<String> = Theme::ALL.iter().map(|theme| theme.text(words)).collect();
        let tasks: HashSet<String> = KINDS.into_iter().flat_map(all).map(|puzzle| puzzle.task(words)).collect();
        // Three tasks, for either color.
        assert_eq!((themes.len(), tasks.len()), (Theme::ALL.len(), 6));
    }
}
