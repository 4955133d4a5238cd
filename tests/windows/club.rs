//! The club in a window: seeks, slow games, profiles and moderation.

use std::io::{Read, Write};

use tempfile::TempDir;

use crate::{
    Person, relay,
    support::{self, Program},
};

fn typist(name: &str, relay: &str) -> (Program, TempDir) {
    let data = tempfile::tempdir().unwrap();
    (Program::text(data.path(), &format!("lobby --relay {relay} --name {name} --bind 127.0.0.1:0")), data)
}

impl Person {
    fn register(&mut self) {
        self.display.click("account new-password-field");
        self.display.xdotool("key o p e n s e s a m e Tab o p e n s e s a m e Return");
        assert_eq!(self.expect("done")["what"], "register");
    }

    fn write(&self, field: &str, text: &str) {
        self.display.click(field);
        self.display.xdotool(&format!("type {text}"));
        self.display.xdotool("key Return");
    }

    fn play(&mut self, point: &str) {
        while self.program.position["your_turn"] != true {
            self.expect("position");
        }
        self.click_point(point);
        self.expect("position");
    }
}

fn play(typist: &mut Program, point: &str) {
    while typist.position["your_turn"] != true {
        typist.expect("position");
    }
    typist.type_line(point);
    typist.expect("position");
}

#[test]
fn a_seeker_plays_the_computer_until_somebody_takes_the_seek() {
    let relay = relay::start();
    let mut ada = Person::new(&format!("lobby --relay {} --name Ada", relay.address));
    let (mut mei, _data) = typist("Mei", &relay.address.to_string());
    ada.display.click("lobby-seek game-reversi clock-4 setup-seek seek-any-clock seek-another");
    ada.display.click("game-tictactoe setup-seek");
    ada.read("TicTacToe · Ada");
    ada.display.shoot("seeking");
    ada.display.click("seek-practice level-1");
    assert_eq!(ada.expect("started")["opponent"], "Pip");
    mei.type_line("say anybody?");
    ada.display.click("lobby-chat");
    ada.read("anybody?");
    ada.write("lobby-chat-field", "here");
    while mei.expect("chat")["text"] != "here" {}
    ada.display.shoot("chat-at-board");

    mei.type_line("seeks");
    let seeks = mei.expect("seeks")["seeks"].clone();
    assert_eq!(seeks[1]["setup"], "tictactoe, clock 10+5, takebacks: always", "the clock is remembered");
    mei.type_line(&format!("take {}", seeks[1]["number"]));
    assert_eq!(ada.expect("started")["opponent"], "Mei");
    crate::wait_for("the chat to clear the board", || ada.display.probe("lobby-chat-field").is_none().then_some(()));
}

#[test]
fn home_says_when_it_is_my_move_in_a_slow_game() {
    let relay = relay::start();
    let mut ada = Person::new(&format!("lobby --relay {} --name Ada", relay.address));
    let (mut mei, _data) = typist("Mei", &relay.address.to_string());
    mei.type_line("table tictactoe --days 3 --first opponent");
    let table = mei.expect("seat")["table"]["number"].clone();
    mei.type_line("ready");
    ada.read("3 days a move");
    ada.display.shoot("seeks");
    ada.display.click(&format!("seek-take-{table}"));
    ada.play("a1");
    mei.expect("position");
    ada.display.shoot("slow-game");
    ada.display.click("leave lobby-mine");
    ada.read("Their move");
    play(&mut mei, "b2");
    ada.display.click("lobby-tables");
    ada.read("Your move against Mei");
    assert_eq!(ada.display.probe("table-stand"), None);
    ada.display.shoot("your-move");
    ada.display.click("games-return");
    ada.play("a2");
    mei.expect("position");

    ada.program.child.kill().unwrap();
    ada.program.child.wait().unwrap();
    play(&mut mei, "c3");
    ada.program = ada.display.open(&mut ada.display.command(ada.data.path(), "--name Ada"));
    ada.display.find("your-move");
    ada.display.shoot("home-your-move");
    ada.display.click("your-move");
    ada.play("a3");
    assert_eq!(mei.expect("ended")["reason"], "line");
}

#[test]
fn a_challenge_and_a_result_wait_in_the_lobby() {
    let relay = relay::start();
    let lobby = format!("lobby --relay {} --name Ada", relay.address);
    let mut ada = Person::new(&lobby);
    ada.read("Nobody is waiting");
    let (mut mei, _data) = typist("Mei", &relay.address.to_string());
    mei.type_line("challenge Ada tictactoe --days 3 --first opponent");
    ada.read("challenges you");
    ada.display.shoot("slow-challenge");
    ada.display.click("accept-slow-challenge-0");
    ada.play("a1");
    play(&mut mei, "b2");
    ada.display.click("leave");
    ada.display.find("lobby-mine");
    ada.program.child.kill().unwrap();
    ada.program.child.wait().unwrap();

    mei.type_line("resign");
    mei.expect("ended");
    ada.program = ada.display.open(&mut ada.display.command(ada.data.path(), &lobby));
    ada.read("Ada beat Mei, who resigned");
    ada.display.shoot("missed-result");
    ada.display.click("close-result-0");
}

#[test]
fn a_moderator_sees_a_profile_and_acts_on_a_report() {
    let relay = relay::start_with(&support::binary(), "--admin 127.0.0.1:0 --web 127.0.0.1:0 --name Knights");
    let mut ada = Person::new(&format!("lobby --relay {} --name Ada", relay.address));
    let (mut sam, _data) = typist("Sam", &relay.address.to_string());
    ada.register();
    sam.type_line("register\nopen sesame");
    sam.expect("done");
    for _ in 0..2 {
        sam.type_line("start tictactoe --rated --first me\n1");
        ada.read("Sam (1");
        ada.display.click("accept-challenge");
        for (his, hers) in [("a1", "b1"), ("a2", "b2")] {
            play(&mut sam, his);
            ada.play(hers);
        }
        play(&mut sam, "a3");
        ada.expect("rating");
        ada.display.shoot("rated-end");
        sam.type_line("leave");
        ada.display.click("leave");
    }
    ada.display.click("lobby-ranking");
    ada.read("Provisional");
    ada.display.shoot("ranking");
    ada.display.click("player-profile-1");
    ada.read("you have won 0, drawn 0 and lost 2");
    ada.display.find("rating-graph");
    ada.display.shoot("profile");
    ada.display.click("player-link");
    let link = crate::wait_for("the link", || ada.display.copied());
    assert_eq!(link, format!("http://{}/player/Sam", relay.listeners["web"]));
    ada.display.click("player-games");
    ada.display.find("history-replay-1");
    ada.display.shoot("history");

    let token = std::fs::read_to_string(relay.data.path().join("admin.token")).unwrap();
    let form = format!("token={}&name=Ada", token.trim());
    let mut admin = std::net::TcpStream::connect(&relay.listeners["admin"]).unwrap();
    let head = "POST /add-moderator HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/x-www-form-urlencoded";
    write!(admin, "{head}\r\nContent-Length: {}\r\n\r\n{form}", form.len()).unwrap();
    admin.read_to_end(&mut Vec::new()).unwrap();
    ada.display.click("lobby-moderation");
    ada.write("welcome-field", "Welcome");
    assert_eq!(sam.expect("club")["welcome"], "Welcome");
    sam.type_line("say idiot\ntell Ada psst");
    ada.display.find("card-unread-0");
    ada.display.click("line-0");
    ada.display.shoot("line");
    ada.display.click("line-report");
    ada.display.find("card-report-0");
    ada.display.shoot("moderation");
    ada.display.click("penalty-ban-0 penalty-10");
    ada.display.shoot("ban");
    ada.write("penalty-field", "rude");
    sam.expect_error("10 min: rude");
    crate::wait_for("the lines to go", || (!ada.display.read_probe("").contains("idiot")).then_some(()));
    ada.read("Banned until");
    ada.display.shoot("penalties");

    let (mut kim, _data) = typist("Kim", &relay.address.to_string());
    kim.expect("lobby");
    kim.type_line("register\nopen sesame");
    kim.expect("done");
    ada.read("Players (2)");
    kim.type_line("quit");
    ada.read("Players (1)");
    ada.display.click("player-find");
    ada.write("player-find-field", "kim");
    ada.display.click("player-tell");
    ada.display.find("whisper-end");
    ada.display.xdotool("key h i Return");
    ada.read("get your message when they come");
    ada.display.click("player-find");
    ada.write("player-find-field", "Tom");
    ada.read("Nobody called Tom");
    ada.display.shoot("find");
}
