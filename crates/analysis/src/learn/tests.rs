use visavis_view::PositionCode;

use super::*;
use crate::puzzles::KINDS;

const TODAY: u32 = 20_818;

fn act(trainer: &mut Trainer, action: LearnAction) -> LearnOutput {
    let output = trainer.act(action, Words::for_languages(["en"]));
    while trainer.board().is_some_and(LearningBoard::is_playing_out) {
        trainer.act(LearnAction::Advance, Words::for_languages(["en"]));
    }
    output
}

fn press(trainer: &mut Trainer, id: &str) -> LearnOutput {
    let card = trainer.card(Words::for_languages(["en"])).unwrap();
    act(trainer, card.controls.iter().flatten().find(|control| control.id == id).expect(id).action)
}

fn right_move(trainer: &Trainer) -> Move {
    match &trainer.exercise.as_ref().unwrap().task {
        Task::Lesson { lesson, step } => lesson.steps()[*step].solution().unwrap(),
        Task::Puzzle(task) => task.attempt.rest_of_solution()[0],
    }
}

fn solve(trainer: &mut Trainer) -> Option<ProgressEntry> {
    let mut entry = None;
    while trainer.phase() == Some(Phase::Asking) {
        entry = act(trainer, LearnAction::Try(right_move(trainer))).entry.or(entry);
    }
    entry
}

fn rating(trainer: &Trainer, kind: Kind) -> u16 {
    PuzzleRecord::new(&trainer.progress, kind).rating()
}

#[test]
fn the_buttons_lead_through_every_lesson_of_a_game_and_on_to_the_first_opponent() {
    for kind in Kind::ALL.iter().copied() {
        let mut trainer = Trainer::new(LearnPlace::Lesson(kind, 0, 0), Progress::default(), TODAY);
        for (index, lesson) in Lesson::of(kind).iter().enumerate() {
            if index > 0 {
                press(&mut trainer, "learn-next-lesson");
            }
            for _ in 1..lesson.steps().len() {
                assert_eq!(solve(&mut trainer), None);
                press(&mut trainer, "learn-next");
            }
            assert_eq!(solve(&mut trainer), Some(ProgressEntry::Lesson(lesson.id.to_owned())));
        }
        assert!(trainer.progress.knows_rules(kind));
        assert!(matches!(press(&mut trainer, "learn-play").exit, Some(LearnExit::Play(game, 1)) if game == kind));
    }
}

#[test]
fn solving_raises_the_rating_and_the_puzzles_follow_it() {
    for kind in KINDS {
        let mut trainer = Trainer::new(LearnPlace::Puzzles(kind), Progress::default(), TODAY);
        let first = trainer.puzzle().unwrap().rating;
        for _ in 0..4 {
            let before = rating(&trainer, kind);
            assert!(trainer.puzzle().unwrap().rating.abs_diff(before) < 150);
            solve(&mut trainer);
            assert!(rating(&trainer, kind) > before);
            press(&mut trainer, "learn-next-puzzle");
        }
        assert!(trainer.puzzle().unwrap().rating > first + 200);
    }
}

#[test]
fn a_failed_puzzle_counts_once_and_comes_back_unrated() {
    let kind = Kind::Gomoku;
    let mut trainer = Trainer::new(LearnPlace::Puzzles(kind), Progress::default(), TODAY);
    let failed = trainer.puzzle().unwrap().clone();
    let taken = failed.start.board().unwrap().stones().next().unwrap().0;
    assert!(act(&mut trainer, LearnAction::Try(Move::Place(taken))).entry.is_none(), "a slip is no try");
    assert!(act(&mut trainer, LearnAction::Analyze).exit.is_none(), "no help before it has counted");
    assert!(act(&mut trainer, LearnAction::Try(Move::Place(Point::new(0, 0)))).entry.is_some());
    assert_eq!(trainer.phase(), Some(Phase::Wrong));
    assert!(press(&mut trainer, "learn-analyze").exit.is_some());
    press(&mut trainer, "learn-again");
    assert_eq!((solve(&mut trainer), rating(&trainer, kind) < 900), (None, true));

    for _ in 0..5 {
        press(&mut trainer, "learn-next-puzzle");
        assert_ne!(trainer.puzzle().unwrap().number, failed.number);
        solve(&mut trainer);
    }
    press(&mut trainer, "learn-next-puzzle");
    let before = rating(&trainer, kind);
    assert_eq!(trainer.puzzle().unwrap().number, failed.number);
    assert!(solve(&mut trainer).is_some() && rating(&trainer, kind) == before);
}

#[test]
fn a_mistake_stays_until_it_is_mended_without_help() {
    let start = Puzzle::get(Kind::Reversi, 1).unwrap().start;
    let entries = provable_mistakes(std::slice::from_ref(&start));
    assert_eq!(entries, [ProgressEntry::Mistake(PositionCode::of(&start).unwrap())]);
    let mut trainer = Trainer::new(LearnPlace::Mistakes(Kind::Reversi), Progress(entries), TODAY);
    assert!(press(&mut trainer, "learn-reveal").entry.is_none());
    press(&mut trainer, "learn-next-puzzle");
    assert!(matches!(solve(&mut trainer), Some(ProgressEntry::Mended(_))));
    press(&mut trainer, "learn-next-puzzle");
    assert_eq!(trainer.place(), LearnPlace::Overview(Kind::Reversi));
}
