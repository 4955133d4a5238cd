//! Who plays whom in a round robin.

use super::{PairedBoard, Round};

/// Round `round`, counted from 0, of Berger's tables.
pub fn round_robin(players: usize, round: usize) -> Round {
    let circle = players - 1 + players % 2;
    let mut paired = Round::default();
    for player in 0..circle {
        let other = (round + circle - player) % circle;
        if other != player {
            if (player + circle - other) % circle % 2 == 1 {
                paired.boards.push(PairedBoard::between(player, other));
            }
        } else if circle == players {
            paired.bye = Some(player);
        } else if round.is_multiple_of(2) {
            paired.boards.push(PairedBoard::between(player, circle));
        } else {
            paired.boards.push(PairedBoard::between(circle, player));
        }
    }
    paired
}
