//! Scoring, turns and the fairness of the derived dice.

use visavis_rules::*;

fn throw(game: &mut Game, text: &str, seed: u32) -> [Face; 5] {
    game.play(game.variant().parse_move(text).unwrap()).unwrap();
    game.resolve_chance(blake3::hash(&seed.to_le_bytes()).as_bytes());
    game.dice().unwrap().faces().unwrap()
}

#[test]
fn all_7776_throws_score_as_a_second_reading_of_the_rules_says() {
    let mut hits = [0; 4];
    for number in 0..7776 {
        let dice: [Face; 5] = std::array::from_fn(|die| Face::ALL[number / 6usize.pow(die as u32) % 6]);
        let mut sorted = dice.map(|face| face as u8);
        sorted.sort_unstable();
        let [a, b, c, d, e] = sorted;
        let combinations = [
            (sorted.windows(2).all(|pair| pair[1] == pair[0] + 1), 20),
            (a == b && d == e && a != e && (c == a || c == e), 30),
            (a == d || b == e, 40),
            (a == e, 50),
        ];
        for (index, (met, points)) in combinations.into_iter().enumerate() {
            assert_eq!(Row::ALL[6 + index].score(dice), if met { points } else { 0 }, "{dice:?}");
            hits[index] += u32::from(met);
        }
        for face in 0..6 {
            let points: u8 = sorted.iter().filter(|die| **die == face).map(|_| face + 1).sum();
            assert_eq!(Row::ALL[usize::from(face)].score(dice), points, "{dice:?}");
        }
    }
    assert_eq!(hits, [240, 300, 156, 6]);
}

#[test]
fn derived_dice_are_uniform_and_independent() {
    const THROWS: u32 = 36 * 2000;
    let mut pairs = [[0u32; 36]; 5];
    for seed in 0..THROWS {
        let dice = throw(&mut Game::new(Variant::Dice { solo: true }).unwrap(), "roll", seed);
        for die in 0..5 {
            pairs[die][dice[die] as usize * 6 + dice[(die + 1) % 5] as usize] += 1;
        }
    }
    for counts in pairs {
        let chi_squared: f64 = counts.iter().map(|count| (f64::from(*count) - 2000.0).powi(2) / 2000.0).sum();
        // The 99.9th percentile with 35 degrees of freedom.
        assert!(chi_squared < 66.6, "{chi_squared}");
    }
}

#[test]
fn a_turn_has_three_throws_and_kept_dice_stay() {
    let mut game = Game::new(Variant::Dice { solo: false }).unwrap();
    assert_eq!(game.play(Move::Score(Row::Aces)), Err(IllegalMove::RollFirst));
    let first = throw(&mut game, "roll", 1);
    let second = throw(&mut game, "roll 1 4", 2);
    assert_eq!((first[0], first[3]), (second[0], second[3]));
    assert_eq!(game.play(Move::Roll(Keep::ALL)), Err(IllegalMove::NothingToThrow));
    let third = throw(&mut game, "roll 2", 3);
    assert_eq!(game.play(Move::Roll(Keep::NONE)), Err(IllegalMove::NoThrowsLeft));
    game.play(Move::Score(Row::Kings)).unwrap();
    assert_eq!(game.dice().unwrap().sheets()[0].get(Row::Kings), Some(Row::Kings.score(third)));
    assert_eq!(game.to_move(), Some(Color::White));
}

#[test]
fn ten_turns_fill_a_sheet() {
    let mut game = Game::new(Variant::Dice { solo: true }).unwrap();
    let mut total = 0;
    for (row, seed) in Row::ALL.iter().zip(0..) {
        total += u16::from(row.score(throw(&mut game, "roll", seed)));
        if seed > 0 {
            assert_eq!(game.play(Move::Score(Row::Nines)), Err(IllegalMove::RowUsed));
        }
        game.play(Move::Score(*row)).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome { winner: None, reason: Reason::Score, score: vec![total] }));
}
