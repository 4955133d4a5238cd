//! Export followed by import gives the same game, and no input makes the reader panic.

use std::{fs, path::Path};

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use visavis_records::{ExportObstacle, Format, Hints, Record, WriteError, read_text, write};
use visavis_rules::{Color, Fouls, Game, Kind, Move, Opening, Outcome, Point, Reason, Variant};

fn variants() -> impl Strategy<Value = Variant> {
    let gomoku = (Variant::GOMOKU_SIZES, any::<bool>(), select(&[Opening::Free, Opening::Center, Opening::Swap2][..]));
    prop_oneof![
        1 => Just(Variant::TicTacToe),
        4 => Just(Variant::Reversi),
        3 => gomoku.prop_map(|(size, exact_five, opening)| Variant::Gomoku { size, exact_five, opening }),
        5 => (select(Opening::ALL), select(Fouls::ALL)).prop_map(|(opening, fouls)| Variant::Renju { opening, fouls }),
    ]
}

fn starts() -> impl Strategy<Value = Game> {
    let stones = prop::collection::btree_map((0..8u8, 0..8u8), select(&Color::BOTH[..]), 0..40);
    let setup = prop::option::weighted(0.25, (stones, select(&Color::BOTH[..])));
    (variants(), setup).prop_map(|(variant, setup)| {
        let set = setup.and_then(|(stones, to_move)| {
            let stones = stones.into_iter().map(|((column, row), color)| (Point::new(column, row), color));
            Game::with_stones(variant, &stones.collect::<Vec<_>>(), to_move).ok()
        });
        set.unwrap_or_else(|| Game::new(variant).unwrap())
    })
}

/// Five in a row keeps to the middle, so that fives, fouls, claims, passes and choices all come up.
fn candidates(game: &Game) -> Vec<Move> {
    let mut moves = game.legal_moves();
    if let (Some(_), Some(size)) = (game.five(), game.variant().size()) {
        let middle = Point::new(size / 2, size / 2);
        moves.retain(|mv| !matches!(mv, Move::Place(point) if point.distance(middle) > 3));
    }
    if game.clone().play(Move::ClaimFoul).is_ok() {
        moves.extend(vec![Move::ClaimFoul; moves.len()]);
    }
    moves
}

fn records() -> impl Strategy<Value = Record> {
    let label = || prop::option::of("[A-Za-z0-9é五\"(;-]{1,6}( [a-z,]{1,4})?");
    let ending = prop::option::of((select(&Color::BOTH[..]), select(&[Reason::Resigned, Reason::Time][..])));
    let choices = prop::collection::vec(any::<Index>(), 0..90);
    (starts(), choices, [label(), label(), label(), label()], ending).prop_map(|(start, choices, labels, ending)| {
        let mut game = start.clone();
        let play = |choice: &Index| {
            let mv = *choice.get(&Some(candidates(&game)).filter(|moves| !moves.is_empty())?);
            game.play(mv).ok().map(|()| mv)
        };
        let moves = choices.iter().map_while(play).collect();
        let [black, white, event, date] = labels;
        let ending = if game.outcome().is_none() { ending } else { None };
        let ending = ending.map(|(winner, reason)| Outcome::new(Some(winner), reason));
        let mut record = Record::new(start, moves);
        (record.players, record.event, record.date, record.ending) = ([black, white], event, date, ending);
        record
    })
}

fn import(text: &str) -> Vec<Record> {
    read_text(text, &Hints::default()).unwrap().into_iter().map(Result::unwrap).collect()
}

/// A position is compared by its hash, which leaves out whose turn it would have been in a finished game.
fn essence(record: &Record) -> impl PartialEq + std::fmt::Debug {
    (record.start.hash(), &record.moves, &record.players, &record.event, &record.date, &record.ending)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn move_lists_sgf_and_ggf_keep_everything(records in prop::collection::vec(records(), 1..4)) {
        let holds = |format, kind| match format {
            Format::Sgf => kind != Kind::TicTacToe,
            Format::Ggf => kind == Kind::Reversi,
            _ => true,
        };
        for format in [Format::MoveList, Format::Sgf, Format::Ggf] {
            let mut held = records.clone();
            held.retain(|record| holds(format, record.start.variant().kind()));
            let is_written = |record: &&Record| write(std::slice::from_ref(*record), format).is_ok();
            prop_assert_eq!(records.iter().filter(is_written).count(), held.len());
            if !held.is_empty() {
                let text = write(&held, format).unwrap();
                let read = import(&text);
                prop_assert_eq!(Vec::from_iter(read.iter().map(essence)), Vec::from_iter(held.iter().map(essence)));
            }
        }
    }

    #[test]
    fn sgf_keeps_any_comment_on_any_move(
        mut record in records(),
        comments in prop::collection::vec((any::<Index>(), r#"[\[\]();:\\"{}a-zBWé五]{1,8}([ \n](\(;GM\[|[\]\\a-z]{1,4})){0,3}"#), 1..9),
    ) {
        record.comments = comments.into_iter().map(|(at, text)| (at.index(record.moves.len() + 1), text)).collect();
        if let Ok(text) = write(std::slice::from_ref(&record), Format::Sgf) {
            let read = import(&text).remove(0);
            prop_assert_eq!((read.comments, read.notes), (record.comments, Vec::new()), "{}", text);
        }
    }

    #[test]
    fn a_move_list_without_names_keeps_the_variant(record in records()) {
        let record = Record::new(record.start, record.moves);
        let read = import(&write(std::slice::from_ref(&record), Format::MoveList).unwrap());
        prop_assert_eq!(Vec::from_iter(read.iter().map(essence)), [essence(&record)]);
    }

    #[test]
    fn psq_keeps_the_stones_the_result_and_the_players(record in records()) {
        let variant = record.start.variant();
        match write(std::slice::from_ref(&record), Format::Psq) {
            Ok(text) => {
                let read = import(&text).remove(0);
                let (before, after) = (record.game(), read.game());
                prop_assert_eq!(after.variant().kind(), variant.kind());
                prop_assert_eq!(after.board(), before.board());
                prop_assert_eq!(after.outcome(), before.outcome());
                prop_assert_eq!(read.players, record.players);
            }
            Err(WriteError::CannotHold { obstacle, .. }) => prop_assert!(match obstacle {
                ExportObstacle::Game(_) => record.start.five().is_none(),
                ExportObstacle::Position => record.start != Game::new(variant).unwrap(),
                ExportObstacle::Pass => record.moves.contains(&Move::Pass),
                ExportObstacle::UnclaimedFoul => variant.fouls() == Some(Fouls::Claim),
                _ => false,
            }, "{obstacle}"),
            Err(error) => prop_assert!(false, "{error}"),
        }
    }

    #[test]
    fn a_damaged_file_gives_errors_or_legal_games(
        record in records(),
        edits in prop::collection::vec((any::<Index>(), "[\\[\\]();:,.\"{}\\\\\n a-z0-9BWé\u{1b}]{0,3}"), 1..5),
    ) {
        for text in Format::ALL.into_iter().filter_map(|format| write(std::slice::from_ref(&record), format).ok()) {
            let mut pieces: Vec<String> = text.chars().map(String::from).collect();
            for (at, replacement) in &edits {
                at.get_mut(&mut pieces).clone_from(replacement);
            }
            for entry in read_text(&pieces.concat(), &Hints::default()).unwrap_or_default() {
                match entry {
                    Ok(read) => prop_assert!(write(&[read], Format::MoveList).is_ok()),
                    Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
                }
            }
        }
    }

    #[test]
    fn what_is_read_of_a_damaged_sample_can_be_saved(
        edits in prop::collection::vec((any::<Index>(), "[-<>/&%=\\[\\];\"\n a-h0-9XO五]{0,3}"), 1..5),
    ) {
        let folder = |name| fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)).unwrap();
        for sample in folder("reported").chain(folder("reported-more")) {
            let text = String::from_utf8_lossy(&fs::read(sample.unwrap().path()).unwrap()).into_owned();
            let mut pieces: Vec<String> = text.chars().map(String::from).collect();
            for (at, replacement) in &edits {
                at.get_mut(&mut pieces).clone_from(replacement);
            }
            for record in read_text(&pieces.concat(), &Hints::default()).unwrap_or_default().into_iter().flatten() {
                let saved = import(&write(std::slice::from_ref(&record), Format::MoveList).unwrap());
                prop_assert_eq!(Vec::from_iter(saved.iter().map(essence)), [essence(&record)]);
            }
        }
    }
}

#[test]
fn every_game_without_chance_comes_back_from_a_move_list() {
    for &kind in Kind::ALL {
        let start = Game::new(Variant::new(kind, Default::default()).unwrap()).unwrap();
        let record = Record::new(start.clone(), start.legal_moves()[..1].to_vec());
        match write(std::slice::from_ref(&record), Format::MoveList) {
            Ok(text) => {
                let read = import(&text).into_iter().map(|read| Record { notes: Vec::new(), ..read });
                assert_eq!(Vec::from_iter(read), [record], "{kind}");
            }
            Err(error) => assert!(kind.facts().has_chance, "{kind}: {error}"),
        }
    }
}
