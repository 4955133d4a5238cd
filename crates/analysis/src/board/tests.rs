//! A game of TicTacToe that Black throws away with its third move.

use visavis_bots::Limit;
use visavis_records::Record;
use visavis_rules::{Game, Variant};

use super::*;
use crate::findings;

fn words() -> Words {
    Words::for_languages(["en"])
}

fn mv(name: &str) -> Move {
    Variant::TicTacToe.parse_move(name).unwrap()
}

fn reviewed() -> AnalysisBoard {
    let moves = ["a1", "b2", "b1", "c1", "c3", "a3"].map(mv);
    let study = Study::from(Record::new(Game::new(Variant::TicTacToe).unwrap(), moves.to_vec()));
    let mut board = AnalysisBoard::new(study.clone(), Some(Color::Black));
    assert!(board.cards(words())[0].controls.is_empty());
    findings(&study, &Limit::none()).for_each(|(position, finding)| board.add_finding(position, finding));
    board
}

impl AnalysisBoard {
    fn take(&mut self, action: AnalysisAction) {
        self.act(action, words());
        while let Some(search) = self.wanted_search() {
            search.run(&self.study().clone(), &Limit::none(), 2, [0; 32], |news| self.take_news(&search, news));
        }
    }

    fn click(&mut self, id: &str) {
        let on_cards = self.cards(words()).into_iter().flat_map(|card| card.controls.concat());
        let control = on_cards.chain(self.tools(words())).find(|control| control.id == id && control.is_enabled);
        self.take(control.expect(id).action);
    }

    fn text(&self) -> String {
        self.cards(words()).into_iter().flat_map(|card| [vec![card.heading], card.lines].concat()).collect()
    }
}

#[test]
fn it_opens_on_a_summary_that_leads_to_the_turning_point_and_has_one_ring() {
    let mut board = reviewed();
    assert!(board.text().contains("X: 1 blunder, 0 mistakes, 0 inaccuracies"), "{}", board.text());
    board.click("turning-point");
    assert!(board.text().starts_with("C3 is a blunder"));
    assert_eq!(board.signs(None).fault.map(|(point, _)| point), mv("c3").point());
    board.take(AnalysisAction::StepBack);
    assert_eq!(board.signs(None).best, mv("a3").point());
}

#[test]
fn a_retry_hides_the_advice_until_a_good_move_is_found() {
    let mut board = reviewed();
    board.click("retry-start");
    for (answer, verdict) in [("c3", "C3 is not good"), ("b3", "B3 is not good"), ("a3", "Yes, A3")] {
        assert!(board.signs(None).best.is_none() && board.candidate_rows(words()).is_none());
        board.take(AnalysisAction::Try(mv(answer)));
        assert!(board.text().contains(verdict), "{}", board.text());
    }
    assert_eq!(board.heading(words()), "Trying A3, at move 5");
}

#[test]
fn playing_on_gets_one_answer_and_a_stale_control_does_no_harm() {
    let mut board = reviewed();
    board.take(AnalysisAction::GoTo(1));
    board.click("play-on");
    board.take(AnalysisAction::Try(mv("c3")));
    assert_eq!(board.tree.line().tried.len(), 2);
    for action in [AnalysisAction::GoTo(99), AnalysisAction::NextMistake, AnalysisAction::ShowBetter] {
        board.take(action);
    }
    assert_eq!(board.tree.line().tried.len(), 2);
}
