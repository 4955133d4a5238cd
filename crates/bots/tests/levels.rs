//! Levels 1 to 4 keep playing the same moves, whatever level 5 learns.

use rand::{SeedableRng, rngs::StdRng};
use visavis_bots::{Level, Limit, choose};
use visavis_rules::{Fouls, Game, Opening, Variant};

/// A checksum of the moves of some games that each of the four levels plays with itself.
fn checksums(variant: Variant) -> [u32; 4] {
    std::array::from_fn(|level| {
        let mut sum = 0_u32;
        for seed in 0..5 {
            let (mut game, mut rng) = (Game::new(variant).unwrap(), StdRng::seed_from_u64(seed));
            while let Some(mv) = choose(&game, Level::ALL[level], &Limit::none(), &mut rng) {
                game.play(mv).unwrap();
                for byte in variant.move_name(mv).bytes() {
                    sum = sum.wrapping_mul(31).wrapping_add(byte.into());
                }
            }
        }
        sum
    })
}

#[test]
fn gomoku_is_played_as_pinned() {
    let variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };
    assert_eq!(checksums(variant), [2596669287, 25656553, 3052245132, 1891767186]);
}

#[test]
fn exact_five_is_played_as_pinned() {
    let variant = Variant::Gomoku { size: 20, exact_five: true, opening: Opening::Swap2 };
    assert_eq!(checksums(variant), [918362159, 833641742, 2539197762, 1669604987]);
}

#[test]
fn renju_is_played_as_pinned() {
    let variant = Variant::Renju { opening: Opening::Taraguchi10, fouls: Fouls::Blocked };
    assert_eq!(checksums(variant), [2648983599, 1988147463, 455337167, 1031791868]);
}

#[test]
fn reversi_is_played_as_pinned() {
    let variant = Variant::Reversi;
    assert_eq!(checksums(variant), [1640182336, 3364578383, 895283584, 4222632704]);
}
