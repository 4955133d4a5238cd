//! What must hold for every game, and the words that name the choices.

use visavis_rules::{Color, Face, Fouls, Game, Kind, Opening, Options, Row, Score, Variant};

fn usual(kind: Kind) -> Variant {
    Variant::new(kind, Options::default()).unwrap()
}

#[test]
fn a_variant_is_made_again_from_its_kind_and_options() {
    for &kind in Kind::ALL {
        assert_eq!(usual(kind).kind(), kind);
        assert_eq!(Variant::new(kind, usual(kind).options()), Ok(usual(kind)));
        for &opening in Opening::ALL {
            let made = Variant::new(kind, Options { opening: Some(opening), ..Options::default() });
            assert_eq!(made.is_ok(), kind.facts().openings.contains(&opening), "{kind} {opening}");
        }
    }
}

#[test]
fn the_facts_say_where_chance_takes_part() {
    for &kind in Kind::ALL {
        let mut game = Game::new(usual(kind)).unwrap();
        let mut has_waited = false;
        while let Some(&mv) = game.legal_moves().first() {
            game.play(mv).unwrap();
            has_waited |= game.awaits_chance();
            game.resolve_chance(&[7; 32]);
        }
        assert_eq!(has_waited, kind.facts().has_chance, "{kind}");
    }
}

#[test]
fn counting_games_have_a_score() {
    let scores = |game: &Game| Color::BOTH.map(|color| game.score(color));
    let mut reversi = Game::new(Variant::Reversi).unwrap();
    reversi.play_list("f5").unwrap();
    assert_eq!(scores(&reversi), [Some(Score::Discs(4)), Some(Score::Discs(1))]);
    assert_eq!(scores(&Game::new(Variant::Dice { solo: true }).unwrap()), [Some(Score::Points(0)), None]);
    assert_eq!(scores(&Game::new(Variant::TicTacToe).unwrap()), [None, None]);
}

#[test]
fn words_are_padded_and_read_forgivingly() {
    let written = format!("{:<10}|{:>6}|{:>3}|{}", Kind::TicTacToe, Row::Full, Face::Ten, Opening::Taraguchi10);
    assert_eq!(written, "tictactoe |  full| 10|taraguchi10");
    assert_eq!(" Tic-Tac_Toe".parse(), Ok(Kind::TicTacToe));
    assert_eq!("x".parse::<Fouls>().unwrap_err().to_string(), "\"x\" is not one of: blocked, lose, claim");
}
