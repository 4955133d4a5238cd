//! Lessons, puzzles and the computer's five faces, on a phone.

use visavis_analysis::{lessons::Lesson, puzzles::Puzzle};
use visavis_rules::{Game, Kind, Move};

use crate::{
    CLUB, Club, RELAY,
    browser::{Browser, PHONE},
    link,
};

impl Browser {
    fn tap_move(&mut self, game: &Game, mv: Move) {
        let cell = format!("cell-{}", game.variant().move_name(mv));
        self.find("#findings:not([data-playing-out]) #card-task");
        self.press(&cell);
        if game.five().is_some() {
            self.find(&format!("#{cell}.aimed"));
            self.press(&cell);
        }
    }
}

#[test]
fn a_new_guest_takes_the_rules_lesson_through_a_reload_and_the_host_knows() {
    let Some(club) = Club::new(RELAY) else { return };
    let (mut ada, invite) = club.host("renju");
    let mut mei = Browser::start(&club.meis, PHONE, "");
    mei.go(link(&invite, "web"));
    mei.read("#rules", "Learn Renju in two minutes");
    mei.press("rules");
    assert!(ada.expect_text("notice", "text").contains("learning the rules"));
    let steps = Lesson::of(Kind::Renju)[0].steps();
    for (index, step) in steps.iter().enumerate() {
        mei.read("#exercise", &format!("Step {} of", index + 1));
        if index == 2 {
            mei.reload();
            mei.read("#exercise", "Step 3 of");
            mei.inspect_at_both_sizes("lesson");
        }
        mei.tap_move(&step.start().unwrap(), step.solution().unwrap());
        mei.press(if index + 1 < steps.len() { "learn-next" } else { "learn-to-invite" });
    }
    mei.read("#rules", "How to play");
    mei.fill("name", "Mei");
    mei.press("join-play");
    assert_eq!(ada.expect("started")["opponent"], "Mei");
}

#[test]
fn a_puzzle_is_failed_analyzed_and_solved_and_the_rating_outlasts_a_reload() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut mei = Browser::start(&club.meis, PHONE, "");
    mei.go(CLUB);
    mei.find("#ladders");
    mei.inspect_at_both_sizes("home");
    mei.press("home-learn");
    mei.read("#puzzles", "Your rating is 900,");
    mei.inspect_at_both_sizes("learn");
    mei.press("learn-solve");
    mei.find("#card-task");
    let number = mei.read("#exercise h1", "Puzzle ").trim_start_matches("Puzzle ").parse().unwrap();
    let puzzle = Puzzle::get(Kind::Gomoku, number).unwrap();
    mei.tap_move(&puzzle.start, puzzle.start.variant().parse_move("a1").unwrap());
    mei.read("#findings:not([data-playing-out]) #card-wrong", "Your puzzle rating");
    mei.inspect_at_both_sizes("puzzle-wrong");
    mei.press("learn-analyze");
    mei.find("#line-1");
    mei.press("back learn-again");
    for mv in puzzle.solution.iter().step_by(2) {
        if !mei.has("#card-right") {
            mei.tap_move(&puzzle.start, *mv);
            mei.wait_until("!document.querySelector('.aimed')");
        }
    }
    mei.read("#card-right", "Solved");
    mei.press("back");
    mei.find("#overview");
    mei.reload();
    assert!(!mei.read("#puzzles", "with 0 solved").contains("is 900,"));
    mei.press("learn-play");
    mei.read("#far:has(.face)", "Pip");
    mei.inspect_at_both_sizes("against-pip");
}
