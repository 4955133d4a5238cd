//! The moves that lead to a step's position.

use visavis_rules::{Game, Move, Variant};

/// The position and the last move. A board game's script is a list of moves. A dice script has commas between its
/// moves, and after each throw the seed that decides it.
pub(super) fn play(variant: Variant, script: &str) -> Option<(Game, Option<Move>)> {
    let mut game = Game::new(variant).ok()?;
    let separator = if game.dice().is_some() { ',' } else { ' ' };
    let mut last = None;
    for word in script.split_terminator(separator) {
        if game.awaits_chance() {
            land(&mut game, word.trim().parse().ok()?);
        } else {
            let mv = variant.parse_move(word).ok()?;
            game.play(mv).ok()?;
            last = Some(mv);
        }
    }
    Some((game, last))
}

/// Completes a throw, if one is under way.
pub(super) fn land(game: &mut Game, seed: u16) {
    let mut entropy = [0; 32];
    entropy[..2].copy_from_slice(&seed.to_le_bytes());
    game.resolve_chance(&entropy);
}
