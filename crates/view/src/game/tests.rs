//! The screen of Mei, the guest, in a match between two real sessions.

use visavis_i18n::Words;
use visavis_rules::{Fouls, Opening, Point, Variant};
use visavis_session::{LinkId, Machine, Nowhere, Output, Peer, Profile, Route, Session, Situation};
use visavis_table::{Identity, Seat, Setup, Starter};

use super::*;
use crate::{ChatEntry, ChatLog};

const PAGE: FrontEnd = FrontEnd::Page { has_storage: true };
const RENJU: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Blocked };

struct Screen {
    seats: [Session; 2],
    situation: Situation,
    model: GameModel,
    chat: ChatLog,
    options: PlayOptions,
    front_end: FrontEnd,
    now: Timestamp,
}

impl Screen {
    fn new(variant: Variant, starter: Seat, front_end: FrontEnd) -> Self {
        let profile =
            |key, name: &str| Profile { identity: Identity::from_secret([key; 32]), name: name.parse().unwrap() };
        let (ada, mei, now) = (profile(1, "Ada"), profile(2, "Mei"), Timestamp(0));
        let setup = Setup { starter: Starter::Seat(starter), ..Setup::new(variant) };
        let mut seats = [
            Session::host(ada.clone(), Box::new(Nowhere), Route::Local, [3; 32], setup),
            Session::guest(mei.clone(), Box::new(Nowhere), Route::Local, [4; 32]),
        ];
        seats[0].handle_opponent(Peer::new(LinkId(1), mei.identity.public()), now);
        seats[1].handle_opponent(Peer::new(LinkId(1), ada.identity.public()), now);
        let options = PlayOptions { confirms_moves: false, allows_premoves: true, animates: true };
        let mut screen = Self {
            seats,
            situation: Situation::default(),
            model: GameModel::default(),
            chat: ChatLog::default(),
            options,
            front_end,
            now,
        };
        screen.settle();
        screen
    }

    fn settle(&mut self) {
        loop {
            while let Some(command) = self.model.poll_command() {
                self.seats[1].handle_command(command, self.now);
            }
            match (0..2).find_map(|seat| Some((seat, self.seats[seat].poll_output()?))) {
                Some((from, Output::Send(link, message))) => {
                    self.seats[1 - from].handle_message(link, message, self.now)
                }
                Some((1, Output::Event(event))) => {
                    self.situation.apply(&event);
                    self.model.hear(&event, self.now);
                    self.chat.hear(&event, self.situation.view.as_deref(), || None);
                    self.model.remarks.hear(&event, Words::for_languages(["en"]), self.now);
                }
                Some(_) => {}
                None => return,
            }
        }
    }

    fn cx(&self) -> GameContext<'_> {
        GameContext {
            words: Words::for_languages(["en"]),
            view: self.situation.view.as_ref().unwrap(),
            situation: Some(&self.situation),
            now: self.now,
            options: self.options,
            front_end: self.front_end,
        }
    }

    fn act(&mut self, action: GameAction) -> Option<GameExit> {
        let mut model = std::mem::take(&mut self.model);
        let exit = model.act(action, self.cx());
        self.model = model;
        self.settle();
        exit
    }

    fn point(&self, name: &str) -> Point {
        self.cx().view.game().variant().parse_points(name).unwrap()[0]
    }

    fn press(&mut self, name: &str) {
        self.act(GameAction::Press(self.point(name)));
    }

    fn tap(&mut self, name: &str) {
        self.act(GameAction::Tap(self.point(name)));
    }

    fn ada(&mut self, command: Command) {
        self.seats[0].handle_command(command, self.now);
        self.settle();
    }

    fn ada_plays(&mut self, name: &str) {
        self.ada(Command::Play(self.cx().view.game().variant().parse_move(name).unwrap()));
    }

    fn plies(&self) -> usize {
        self.cx().view.plies.len()
    }

    /// All that can be pressed. A dialog covers the rest.
    fn controls(&self) -> Vec<GameControl> {
        let cx = self.cx();
        if let Some(dialog) = self.model.dialog(cx) {
            return dialog.controls;
        }
        let mut controls = cx.game_buttons();
        controls.push(cx.leave_control());
        controls.extend(self.model.notices(cx).into_iter().flat_map(|notice| notice.controls.concat()));
        controls.extend(cx.offers().into_iter().flat_map(|offer| offer.controls));
        controls.extend(self.model.result(cx).into_iter().flat_map(|it| [it.again, it.other, it.review]).flatten());
        controls.retain(|control| control.is_enabled);
        controls
    }

    fn has(&self, id: &str) -> bool {
        self.controls().iter().any(|control| control.id == id)
    }

    fn click(&mut self, id: &str) -> Option<GameExit> {
        self.act(self.controls().iter().find(|control| control.id == id).expect(id).action)
    }
}

#[test]
fn a_finger_aims_before_a_move_and_before_a_premove() {
    let mut screen = Screen::new(RENJU, Seat::One, PAGE);
    screen.tap("a1");
    screen.tap("h8");
    assert_eq!((screen.plies(), screen.model.board(screen.cx()).aimed), (0, Some(screen.point("h8"))));
    screen.click("confirm");
    assert_eq!(screen.plies(), 1);
    screen.tap("i9");
    assert_eq!(screen.model.board(screen.cx()).premove, None);
    screen.tap("i9");
    assert_eq!(screen.model.board(screen.cx()).premove, Some(screen.point("i9")));
    screen.ada_plays("a2");
    assert_eq!(screen.plies(), 3);
}

#[test]
fn a_player_who_confirms_moves_clicks_twice_and_makes_no_premove() {
    let mut screen = Screen::new(Variant::TicTacToe, Seat::One, FrontEnd::Window);
    screen.options.confirms_moves = true;
    screen.press("a1");
    screen.click("cancel-move");
    screen.press("a1");
    assert_eq!(screen.plies(), 0);
    screen.press("a1");
    screen.press("b2");
    screen.ada_plays("c3");
    assert_eq!(screen.plies(), 2);
}

#[test]
fn a_click_while_looking_back_only_returns_to_the_present() {
    let mut screen = Screen::new(Variant::TicTacToe, Seat::Zero, PAGE);
    screen.ada_plays("b2");
    screen.act(GameAction::LookAt(0));
    assert!(screen.has("back-to-present") && !screen.model.board(screen.cx()).is_playable);
    screen.press("a1");
    assert_eq!((screen.plies(), screen.model.plies_shown(screen.cx())), (1, 1));
    assert!(screen.model.remarks.get().is_some());
}

#[test]
fn swap2_has_a_button_for_each_choice() {
    let swap2 = Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 };
    let mut screen = Screen::new(swap2, Seat::Zero, PAGE);
    for name in ["h8", "h9", "i8"] {
        assert!(!screen.has("take-black"));
        screen.ada_plays(name);
    }
    screen.click("add-two");
    assert!(!screen.has("take-white"));
    screen.click("cancel");
    screen.click("take-white");
    assert_eq!(screen.plies(), 4);
}

#[test]
fn an_offer_is_made_once_and_its_answer_stays_until_the_next_move() {
    let mut screen = Screen::new(Variant::TicTacToe, Seat::Zero, PAGE);
    screen.click("draw");
    assert!(!screen.has("draw") && screen.has("withdraw"));
    screen.ada(Command::Answer { ask: None, accept: false });
    assert!(screen.model.last_answer(screen.cx()).is_some());
    screen.ada_plays("b2");
    assert_eq!(screen.model.last_answer(screen.cx()), None);
}

#[test]
fn the_end_of_the_game_closes_a_question_and_its_card_leaves_the_board_at_a_click() {
    for front_end in [PAGE, FrontEnd::Window] {
        let mut screen = Screen::new(Variant::TicTacToe, Seat::Zero, front_end);
        screen.ada_plays("a1");
        assert_eq!(screen.click("leave"), None);
        screen.ada(Command::Resign);
        screen.model.await_pieces(screen.now + 700);
        assert!(screen.model.dialog(screen.cx()).is_none() && screen.model.result(screen.cx()).is_none());
        screen.now = screen.now + 700;
        assert!(screen.model.result(screen.cx()).unwrap().is_fresh);
        assert!(screen.has("rematch") && screen.has("review"));
        screen.press("c3");
        assert!(!screen.model.result(screen.cx()).unwrap().is_fresh);
        assert_eq!(screen.click("leave"), Some(GameExit::Leave));
    }
}

#[test]
fn a_line_counts_as_sent_only_once_it_has_been_taken() {
    let mut screen = Screen::new(Variant::TicTacToe, Seat::Zero, PAGE);
    let mut say = |text: &str| {
        let mut model = std::mem::take(&mut screen.model);
        model.say(text, screen.cx());
        screen.model = model;
        screen.settle();
        (screen.model.lines_sent(), screen.model.remarks.get().is_some())
    };
    assert_eq!(say("Good luck"), (1, false));
    assert_eq!(say(&"x".repeat(5000)), (1, true));
    let too_fast = (0..20).map(|_| say("hello")).last();
    assert_eq!(too_fast, Some((10, true)));
}

#[test]
fn passing_asks_once_and_a_second_click_is_no_answer() {
    let mut screen = Screen::new(RENJU, Seat::One, PAGE);
    for (mine, adas) in [("h8", "a1"), ("h10", "a3")] {
        screen.press(mine);
        screen.ada_plays(adas);
    }
    screen.click("pass");
    assert!(!screen.has("pass"));
    screen.act(GameAction::Choose(visavis_rules::Move::Pass));
    assert_eq!(screen.plies(), 4);
    screen.click("confirm");
    assert_eq!(screen.plies(), 5);
}

#[test]
fn two_offers_are_both_shown_with_the_opponent_s_first() {
    let mut screen = Screen::new(Variant::TicTacToe, Seat::Zero, PAGE);
    screen.ada_plays("b2");
    screen.click("draw");
    screen.ada(Command::Offer(Ask::Takeback));
    let offers = Vec::from_iter(screen.cx().offers().iter().map(|offer| (offer.kind, offer.is_mine)));
    assert_eq!(offers, [("takeback", false), ("draw", true)]);
}

#[test]
fn an_accepted_rematch_is_logged_once() {
    let mut screen = Screen::new(Variant::TicTacToe, Seat::Zero, PAGE);
    screen.ada(Command::Resign);
    screen.ada(Command::Offer(Ask::Next(screen.cx().view.rematch)));
    screen.click("accept");
    let is_acceptance = |entry: &&ChatEntry| matches!(entry, ChatEntry::Offer { state: AskState::Accepted, .. });
    assert_eq!(screen.chat.entries().iter().filter(is_acceptance).count(), 1);
}
