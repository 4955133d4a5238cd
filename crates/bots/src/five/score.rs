//! Scores, always for the player to move. Those beyond `PROVED` are facts, whatever depth or window gave them.

pub(super) type Score = i32;

const WIN: Score = 30_000;
pub(super) const PROVED: Score = 29_000;
/// Worse than any result.
pub(super) const WORST: Score = -WIN;
const LARGEST_ESTIMATE: Score = 10_000;
/// The lead at which the odds are e to one in the training's games, with their hasty and random moves.
pub(super) const ODDS_SCALE: f32 = 300.0;
/// The same in careful play, by the example `calibrate`.
const CHANCE_SCALE: f32 = 200.0;

/// A win that takes at most this many more stones.
pub(super) fn win_in(plies: Score) -> Score {
    WIN - plies
}

pub(super) fn is_win(score: Score) -> bool {
    score > PROVED
}

pub(super) fn is_loss(score: Score) -> bool {
    score < -PROVED
}

pub(super) fn is_proved(score: Score) -> bool {
    score.abs() > PROVED
}

/// The nearest score that claims no proof.
pub(super) fn unproved(score: Score) -> Score {
    score.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
}

/// The same result for the player who moved one ply earlier.
pub(super) fn before_move(score: Score) -> Score {
    if is_proved(score) { score.signum() - score } else { -score }
}

/// Only a proof gives 0 or 1.
pub(super) fn chance(score: Score) -> f32 {
    if is_proved(score) { f32::from(is_win(score)) } else { 0.01 + 0.98 / (1.0 + (-score as f32 / CHANCE_SCALE).exp()) }
}
