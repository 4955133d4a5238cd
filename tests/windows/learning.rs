//! Lessons, puzzles and the computer's five faces.

use visavis_analysis::{lessons::Lesson, puzzles::Puzzle};
use visavis_rules::{Color, Game, Kind, Move, Point, Variant};

use crate::{Person, support::Program, wait_for};

impl Person {
    fn click_move(&self, game: &Game, mv: Move) {
        let point = mv.point().unwrap();
        self.click_cell(game.board().unwrap().size().into(), point.column, point.row);
    }

    fn take_rules_lesson(&self, kind: Kind) {
        let steps = Lesson::of(kind)[0].steps();
        for (index, step) in steps.iter().enumerate() {
            self.read(&format!("Step {} of {}", index + 1, steps.len()));
            self.display.shoot(&format!("lesson-{kind}-{index}"));
            self.click_move(&step.start().unwrap(), step.solution().unwrap());
            self.display.find("notice-right");
            if index + 1 < steps.len() {
                self.display.click("learn-next");
            }
        }
    }

    fn await_progress(&self, line: &str) {
        let file = self.data.path().join("progress.txt");
        wait_for(line, || std::fs::read_to_string(&file).ok().filter(|text| text.contains(line)));
    }
}

#[test]
fn a_new_guest_takes_the_rules_lesson_and_the_host_knows() {
    let hosts = tempfile::tempdir().unwrap();
    let mut mei = Program::text(hosts.path(), "host renju --name Mei --bind 127.0.0.1:0");
    let mut ada = Person::new(&format!("open {} --name Ada", mei.expect_text("invite", "invite")));
    ada.display.shoot("invite-lesson");
    ada.display.click("learn-offer");
    assert!(mei.expect_text("notice", "text").contains("learning the rules"));
    ada.take_rules_lesson(Kind::Renju);
    ada.display.click("learn-to-invite");
    ada.display.find("preview-join");
    assert_eq!(ada.display.probe("learn-offer"), None);
    ada.display.click("preview-join");
    assert_eq!(ada.expect("started")["opponent"], "Mei");
}

#[test]
fn a_wrong_move_is_refuted_and_the_rating_outlasts_a_crash() {
    let puzzle = Puzzle::get(Kind::Gomoku, 1).unwrap();
    let mut ada = Person::new("puzzle gomoku 1 --name Ada");
    ada.read("Puzzle 1");
    ada.click_cell(15, 0, 0);
    ada.display.find("notice-wrong");
    ada.await_progress("puzzle gomoku 1 ");
    ada.display.shoot("puzzle-wrong");
    ada.display.click("learn-analyze");
    ada.display.find("line-1");
    ada.display.click("back learn-again");
    ada.display.find("notice-task");
    ada.click_move(&puzzle.start, puzzle.solution[0]);
    assert!(!ada.read("Puzzle 1").contains("Not that one"));

    ada.restart("--name Ada");
    ada.display.shoot("home");
    ada.display.click("home-learn");
    assert!(!ada.read("with 0 solved").contains("Your rating is 900,"));
    ada.display.shoot("learn");
    ada.display.click("back home-daily learn-reveal");
    ada.display.find("notice-solution");
    ada.display.shoot("puzzle-solution");
}

#[test]
fn beating_one_opponent_offers_the_next_and_home_remembers() {
    let mut ada = Person::new("--name Ada");
    ada.display.click("home-learn learn-tictactoe lesson-tictactoe-rules");
    ada.take_rules_lesson(Kind::TicTacToe);
    ada.display.click("learn-play");
    assert_eq!(ada.expect("started")["opponent"], "Pip");
    while !ada.play_for_a_win() {
        ada.display.click("rematch");
    }
    ada.display.find("computer-next");
    ada.display.shoot("beaten");
    ada.display.click("computer-next");
    assert_eq!(ada.expect("started")["opponent"], "Bruno");
    ada.await_progress("beaten tictactoe 1");
    ada.restart("--name Ada");
    ada.read("against Bruno");
}

impl Person {
    /// One game of TicTacToe, with the best moves. Tells whether it was won.
    fn play_for_a_win(&mut self) -> bool {
        loop {
            let position = self.expect("position");
            if !position["result"].is_null() {
                return position["result"]["winner"] == position["you"];
            }
            if position["your_turn"] == true {
                let rows = self.board();
                let colors = [('x', Color::Black), ('o', Color::White)];
                let cells = (0..9u8).map(|cell| Point::new(cell % 3, cell / 3));
                let stones = cells.filter_map(|point| {
                    let letter = rows[usize::from(point.row)][usize::from(point.column)];
                    Some((point, colors.iter().find(|(known, _)| *known == letter)?.1))
                });
                let me = position["you"].as_str().unwrap().parse().unwrap();
                let game = Game::with_stones(Variant::TicTacToe, &Vec::from_iter(stones), me).unwrap();
                self.read("Your move");
                self.click_move(&game, visavis_bots::analyze(&game, &visavis_bots::Limit::none()).unwrap().best);
            }
        }
    }
}
