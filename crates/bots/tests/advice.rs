//! Candidate lines and threats.

use visavis_bots::{Limit, analyze, lines, solve, threats};
use visavis_rules::{Color, Game, Opening, Variant};

const GOMOKU: Variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant).unwrap();
    game.play_list(moves).unwrap();
    game
}

fn nodes(count: u64) -> Limit {
    Limit::none().with_nodes(count)
}

/// By always taking the first legal move, which brings passes about.
fn reversi_after(moves: usize) -> Game {
    let mut game = played(Variant::Reversi, "");
    for _ in 0..moves {
        game.play(game.legal_moves()[0]).unwrap();
    }
    game
}

#[test]
fn a_search_by_nodes_ends_alike_on_any_number_of_threads() {
    for game in [reversi_after(20), played(GOMOKU, "h8 h9 i7 g9 i9 i8 j7")] {
        assert_eq!(analyze(&game, &nodes(30_000)), analyze(&game, &nodes(30_000).with_threads(4)));
        assert_eq!(lines(&game, 3, &nodes(60_000)), lines(&game, 3, &nodes(60_000).with_threads(4)));
    }
}

#[test]
fn every_solved_line_of_reversi_ends_with_its_score() {
    for moves in 47..58 {
        let game = reversi_after(moves);
        let (found, mover) = (lines(&game, usize::MAX, &Limit::none()), game.to_move().unwrap());
        assert_eq!(found.len(), game.legal_moves().len());
        assert_eq!(found[0].analysis.score, solve(&game, &Limit::none()).unwrap().score);
        assert!(found.is_sorted_by(|better, worse| better.analysis.score >= worse.analysis.score));
        for line in found {
            let mut end = game.clone();
            line.moves.iter().for_each(|mv| end.play(*mv).unwrap());
            let score = end.outcome().unwrap().score;
            let margin = i32::from(score[mover.index()]) - i32::from(score[(!mover).index()]);
            assert!(line.analysis.is_exact && margin == line.analysis.score, "{line:?} after {moves}");
        }
    }
}

#[test]
fn a_forced_win_is_followed_to_its_five() {
    let mut game = played(GOMOKU, "h8 a1 i8 a3 j6 a5 j7 o15");
    let found = lines(&game, 3, &nodes(400_000));
    assert!(found.len() == 3 && found[0].analysis.forced_win, "{found:?}");
    found[0].moves.iter().for_each(|mv| game.play(*mv).unwrap());
    assert_eq!(game.outcome().unwrap().winner, Some(Color::Black));
}

#[test]
fn the_lines_of_an_opening_hold_both_colors() {
    let game = played(Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 }, "h8 a1 h9");
    let found = lines(&game, 3, &nodes(100_000));
    let names: Vec<String> = found.iter().map(|line| game.variant().move_name(line.moves[0])).collect();
    assert!(names[0] == "black" && names.contains(&"white".to_owned()), "{names:?}");
}

#[test]
fn threats_are_the_points_that_win() {
    let named = |moves| {
        let found = threats(&played(GOMOKU, moves));
        found.into_iter().map(|(point, color)| format!("{color} {}", GOMOKU.point_name(point))).collect::<Vec<_>>()
    };
    assert_eq!(named("h8 a1 i8 a3"), [""; 0]);
    assert_eq!(named("h8 a1 i8 a3 j8"), ["black g8", "black k8"]);
    assert_eq!(named("h8 a1 i8 a3 j8 g8 k8"), ["black l8"]);
}
