//! The real relay, with real clients inside the test.

mod accounts;
mod admin;
mod club;
mod data_folder;
mod limits;
mod lobby;
mod logging;
mod matches;
mod moderation;
mod person;
mod process;
mod proxies;
mod seeks;
mod slow_games;
mod tampering;
mod telnet;
mod threads;
mod tournaments;
mod typist;
mod version_2;
mod version_2_evening;
mod watching;

use person::Person;
use process::Relay;
use visavis_protocol::ToLobby;
use visavis_rules::Variant;
use visavis_session::*;
use visavis_table::*;

const BINARY: &str = env!("CARGO_BIN_EXE_visavis-relay");

fn relay(options: &str) -> Relay {
    Relay::start(BINARY.as_ref(), tempfile::tempdir().unwrap(), options)
}

/// A name, a password or a chat line.
fn text<T: std::str::FromStr<Err = TextError>>(text: &str) -> T {
    text.parse().unwrap()
}

/// Whoever proposes it moves first.
fn tictactoe() -> Setup {
    Setup { starter: Starter::Seat(Seat::Zero), ..Setup::new(Variant::TicTacToe) }
}

/// The first challenges the second, and the game begins.
fn challenge(both: &mut [Person; 2], setup: Setup) {
    let other = both[1].me().name.clone();
    both[0].ask(ToLobby::Challenge(other, setup)).unwrap();
    both[1].until_in_lobby(|lobby| lobby.challenge.is_some() || !lobby.slow_challenges.is_empty());
    both[1].ask(ToLobby::Answer { accept: true }).unwrap();
    both.iter_mut().for_each(|person| drop(person.view_when(|view| view.verdict.is_none())));
}

/// Ada has opened a room and moves first; Mei has joined it.
fn pair(relay: &Relay, variant: Variant, time: TimeControl) -> [Person; 2] {
    let mut ada = Person::at(
        relay,
        "Ada",
        RelayTask::Host(Setup { time, starter: Starter::Seat(Seat::Zero), ..Setup::new(variant) }),
    );
    let mei = Person::at(relay, "Mei", RelayTask::Join(ada.code()));
    let mut both = [ada, mei];
    both.iter_mut().for_each(|person| drop(person.view_when(|_| true)));
    both
}

/// The one who moves first in their next game wins it, and both return to the lobby. Gives the winner's place.
fn play_out(both: &mut [Person; 2]) -> usize {
    let views = both.each_mut().map(|person| person.view_when(|view| view.verdict.is_none()));
    play(both, "a1 a2 b1 b2 c1");
    for person in both.iter_mut() {
        person.ruled();
        person.come_back();
    }
    usize::from(views[1].my_turn())
}

fn make_move(person: &mut Person, text: &str) -> usize {
    let view = person.view_when(MatchView::my_turn);
    person.send(Command::Play(view.game().variant().parse_move(text).unwrap()));
    person.view_when(|after| after.plies.len() > view.plies.len()).plies.len()
}

fn play(both: &mut [Person; 2], moves: &str) {
    for text in moves.split(' ') {
        let mover = usize::from(!both[0].view_when(|_| true).my_turn());
        let plies = make_move(&mut both[mover], text);
        both[1 - mover].view_when(|view| view.plies.len() == plies);
    }
}
