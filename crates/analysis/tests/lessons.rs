//! Plays every lesson through with every move, and matches the steps with their messages.

use std::collections::BTreeSet;

use visavis_analysis::{
    Response,
    lessons::{Lesson, Step},
};
use visavis_i18n::Words;
use visavis_rules::{Color, Game, IllegalMove, Keep, Kind, Move, Point, Row};

const FILES: [&str; 3] = [
    include_str!("../../../assets/locales/lessons/en.ftl"),
    include_str!("../../../assets/locales/lessons/de.ftl"),
    include_str!("../../../assets/locales/lessons/zh-CN.ftl"),
];

const CODE: &str = concat!(include_str!("../src/lessons/step.rs"), include_str!("../src/lessons/sequel.rs"));

fn languages() -> [Words; 3] {
    Words::languages().map(|tag| Words::for_languages([tag]))
}

fn lessons() -> impl Iterator<Item = &'static Lesson> {
    Kind::ALL.iter().flat_map(|kind| Lesson::of(*kind))
}

/// Those of all games, with points off the board.
fn all_moves(game: &Game) -> Vec<Move> {
    let size = game.variant().size().unwrap_or(0);
    let points = (0..=size).flat_map(|row| (0..=size).map(move |column| Point::new(column, row)));
    let mut moves: Vec<Move> = points.chain([Point::new(255, 255)]).map(Move::Place).collect();
    let keep = |bits: usize| (0..5).filter(|die| bits >> die & 1 == 1).fold(Keep::NONE, Keep::toggled);
    moves.extend((0..32).map(keep).map(Move::Roll));
    moves.extend(Row::ALL.iter().copied().map(Move::Score));
    moves.extend([Move::Pass, Move::ClaimFoul, Move::Choose(Color::Black), Move::Choose(Color::White)]);
    moves
}

fn check_text(text: &str) {
    assert!(!text.is_empty() && !text.contains("lesson-") && !text.contains('{'), "{text}");
    assert!(text.chars().count() <= 160, "too long: {text}");
}

fn check_answer(step: &Step, start: &Game, mv: Move, response: &Response) {
    let at = format!("{}, {mv:?}: {}", step.name(), response.text);
    check_text(&response.text);
    if let Err(refusal) = start.clone().play(mv) {
        assert!(!response.is_right && response.line.is_empty(), "{at}");
        assert_eq!(response.foul.is_some(), matches!(refusal, IllegalMove::Forbidden(_)), "{at}");
        return;
    }
    assert_eq!(response.line[0].0, mv, "{at}");
    let mut game = start.clone();
    for (mv, shown) in &response.line {
        game.play(*mv).unwrap();
        assert!(!shown.awaits_chance(), "{at}");
        assert!(game.awaits_chance() || game == *shown, "{at}");
    }
    assert_eq!(response.foul.as_ref(), game.five().and_then(|five| five.losing_foul()), "{at}");
    if response.text.starts_with("That lets") {
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        assert_eq!(winner, start.to_move().map(|learner| !learner), "{at}");
    }
}

/// English gets every move. The other languages get the solution and a sample.
fn play_through(kind: Kind) {
    let [english, others @ ..] = languages();
    for step in Lesson::of(kind).iter().flat_map(Lesson::steps) {
        let (Some(start), Some(solution)) = (step.start(), step.solution()) else { panic!("{}", step.name()) };
        assert_eq!(start.variant().kind(), kind);
        assert!(start.to_move().is_some() && !start.awaits_chance(), "{}", step.name());
        if let Some(point) = step.last_move().and_then(Move::point) {
            let is_offered = start.five().is_some_and(|five| five.offered().contains(&point));
            assert!(is_offered || start.board().unwrap().get(point).is_some(), "{}", step.name());
        }
        assert!(!step.task(english).contains("marked") || !step.marked().is_empty(), "{}", step.name());
        for mv in all_moves(&start) {
            check_answer(step, &start, mv, &step.answer(mv, english));
        }
        for words in languages() {
            check_text(&step.task(words));
            assert!(step.answer(solution, words).is_right, "{}", step.name());
        }
        let legal = start.legal_moves();
        for words in others {
            for mv in legal.iter().copied().step_by(legal.len() / 50 * 10 + 1).chain([solution, Move::ClaimFoul]) {
                check_answer(step, &start, mv, &step.answer(mv, words));
            }
        }
    }
}

#[test]
fn every_move_is_answered_in_renju() {
    play_through(Kind::Renju);
}

#[test]
fn every_move_is_answered_in_the_other_games() {
    for kind in [Kind::TicTacToe, Kind::Gomoku, Kind::Reversi, Kind::Dice] {
        play_through(kind);
    }
}

#[test]
fn each_game_starts_with_its_rules_and_lessons_are_short() {
    for kind in Kind::ALL {
        let (rules, others) = Lesson::of(*kind).split_first().unwrap();
        assert_eq!(rules.id, format!("{kind}-rules"));
        assert!((4..=7).contains(&rules.steps().len()));
        assert!(others.iter().all(|lesson| lesson.kind == *kind && (3..=5).contains(&lesson.steps().len())));
    }
    for lesson in lessons() {
        assert!((2..=4).contains(&lesson.title(languages()[0]).split(' ').count()), "{}", lesson.id);
    }
}

#[test]
fn the_ids_that_progress_stores_stay() {
    let stored = "tictactoe-rules tictactoe-forks gomoku-rules gomoku-threes gomoku-fours gomoku-double-threats \
                  gomoku-swap2 renju-rules renju-double-three renju-double-four renju-overline renju-traps renju-rif \
                  renju-taraguchi10 reversi-rules reversi-corners reversi-beside-corners reversi-mobility \
                  reversi-parity dice-rules dice-keeping";
    for id in stored.split(' ') {
        assert_eq!(lessons().filter(|lesson| lesson.id == id).count(), 1, "{id}");
    }
}

#[test]
fn every_message_is_used_and_none_is_missing() {
    let literals = CODE.split('"').filter(|text| text.starts_with("lesson-") && !text.contains('{'));
    let mut used: BTreeSet<String> = literals.map(str::to_owned).collect();
    used.extend(lessons().map(|lesson| format!("lesson-title-{}", lesson.id)));
    for step in lessons().flat_map(Lesson::steps) {
        assert!(used.insert(format!("lesson-{}", step.name())), "{} is there twice", step.name());
        used.insert(format!("lesson-{}-right", step.name()));
        if step.start().unwrap().legal_moves().into_iter().any(|mv| !step.answer(mv, languages()[0]).is_right) {
            used.insert(format!("lesson-{}-wrong", step.name()));
        }
    }
    for file in FILES {
        let messages = file.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let defined: BTreeSet<String> = messages.map(|line| line.split(" =").next().unwrap().to_owned()).collect();
        assert_eq!(defined.symmetric_difference(&used).collect::<Vec<_>>(), [""; 0]);
    }
}
