//! Whole move trees, against published counts.

use std::collections::HashSet;

use visavis_rules::{Color, Game, Variant};

fn walk(game: &Game, results: &mut [u32; 3], positions: &mut HashSet<[u8; 32]>) {
    positions.insert(game.hash());
    if let Some(outcome) = game.outcome() {
        results[outcome.winner.map_or(2, Color::index)] += 1;
    }
    for mv in game.legal_moves() {
        let mut next = game.clone();
        next.play(mv).unwrap();
        walk(&next, results, positions);
    }
}

#[test]
fn tictactoe_has_the_known_games_and_positions() {
    let game = Game::new(Variant::TicTacToe).unwrap();
    let (mut results, mut positions) = ([0; 3], HashSet::new());
    walk(&game, &mut results, &mut positions);
    assert_eq!(results, [131_184, 77_904, 46_080]);
    assert_eq!(positions.len(), 5_478);
    assert_eq!(game.perft(9), 255_168);
}

/// Aart Bik, "Perft for Reversi" (2009). Depth 9 is the first with passes, 10 the first past a game's end.
#[test]
fn reversi_perft() {
    let game = Game::new(Variant::Reversi).unwrap();
    let leaves: Vec<u64> = (0..=10).map(|depth| game.perft(depth)).collect();
    assert_eq!(leaves, [1, 4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284]);
}
