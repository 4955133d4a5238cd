//! Seeded random games of every variant.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use visavis_rules::*;

fn variants() -> impl Strategy<Value = Variant> {
    let any_opening = prop::sample::select(Opening::ALL);
    let gomoku_opening = prop::sample::select(&Opening::ALL[..3]);
    prop_oneof![
        Just(Variant::TicTacToe),
        Just(Variant::Reversi),
        any::<bool>().prop_map(|solo| Variant::Dice { solo }),
        (9..=20u8, any::<bool>(), gomoku_opening).prop_map(|(size, exact_five, opening)| Variant::Gomoku {
            size,
            exact_five,
            opening
        }),
        (any_opening, prop::sample::select(Fouls::ALL)).prop_map(|(opening, fouls)| Variant::Renju { opening, fouls }),
    ]
}

fn games() -> impl Strategy<Value = Vec<Game>> {
    (variants(), prop::collection::vec(any::<(Index, [u8; 32])>(), 0..70)).prop_map(|(variant, choices)| {
        let mut positions = vec![Game::new(variant).unwrap()];
        for (choice, entropy) in choices {
            let mut game = positions.last().unwrap().clone();
            let moves = game.legal_moves();
            if moves.is_empty() {
                break;
            }
            game.play(*choice.get(&moves)).unwrap();
            game.resolve_chance(&entropy);
            positions.push(game);
        }
        positions
    })
}

fn candidates() -> impl Iterator<Item = Move> {
    let points = (0..22).flat_map(|row| (0..22).map(move |column| Move::Place(Point::new(column, row))));
    let keeps = (0..32).map(|bits| (0..5).filter(|die| bits >> die & 1 == 1).fold(Keep::NONE, Keep::toggled));
    points
        .chain([Move::Pass, Move::Place(Point::new(255, 255))])
        .chain(Color::BOTH.map(Move::Choose))
        .chain(keeps.map(Move::Roll))
        .chain(Row::ALL.iter().copied().map(Move::Score))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn exactly_the_listed_moves_are_accepted_and_a_refusal_changes_nothing(positions in games(), at: Index) {
        let game = at.get(&positions);
        let legal = game.legal_moves();
        prop_assert_eq!(legal.is_empty(), game.outcome().is_some());
        for mv in candidates() {
            let mut next = game.clone();
            let accepted = next.play(mv).is_ok();
            prop_assert_eq!(accepted, legal.contains(&mv), "{:?}", mv);
            prop_assert_eq!(accepted, next.hash() != game.hash());
            prop_assert_eq!(accepted, next != *game);
        }
    }

    #[test]
    fn names_of_moves_read_back_in_any_case(positions in games(), at: Index) {
        let game = at.get(&positions);
        for mv in game.legal_moves() {
            let typed = format!(" {} ", game.variant().move_name(mv).to_uppercase());
            prop_assert_eq!(game.variant().parse_move(&typed), Ok(mv));
        }
    }

    #[test]
    fn stones_are_never_lost(positions in games()) {
        let stones = |game: &Game| game.board().map_or(0, |board| board.stones().count());
        for pair in positions.windows(2) {
            prop_assert!((stones(&pair[0])..=stones(&pair[0]) + 1).contains(&stones(&pair[1])));
        }
    }

    #[test]
    fn a_refused_list_names_one_of_its_moves(variant in variants(), list in "[a-j0-9 ,.é五-]{0,24}") {
        if let Err(error) = Game::new(variant).unwrap().play_list(&list) {
            prop_assert!(list.contains(&error.text));
        }
    }
}
