//! Games with days for each move, and messages for those who are away.

use visavis_client::Plan;
use visavis_protocol::{Confirmation, FromLobby, LobbyRefusal, ToLobby};
use visavis_rules::Reason;
use visavis_session::*;
use visavis_table::*;

use crate::{Person, Relay, challenge, make_move, relay, text, tictactoe};

fn slow() -> Setup {
    Setup { time: TimeControl::of_days(3), ..tictactoe() }
}

/// Comes, finds that it is their move, makes it, and closes the program.
fn visit(person: &mut Person, relay: &Relay, mv: &str) {
    person.enter_again(relay);
    person.lobby_when(|lobby| lobby.games.iter().any(|game| game.your_turn));
    person.send(Command::Lobby(LobbyCommand::Return(None)));
    make_move(person, mv);
    person.lobby_when(|lobby| lobby.games.iter().all(|game| !game.your_turn));
    person.client = None;
}

#[test]
fn a_rated_one_is_played_without_both_ever_being_there_and_outlasts_the_relay() {
    let mut relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::register(&relay, name));
    challenge(&mut both, slow().rated());
    both.iter_mut().for_each(|person| person.client = None);
    for (number, mv) in ["a1", "a2", "b1", "b2", "c1"].into_iter().enumerate() {
        visit(&mut both[number % 2], &relay, mv);
        if number % 2 == 1 {
            relay.restart();
        }
    }
    both[1].start(Plan::Resume(None));
    assert_eq!(both[1].ruled(), (Some(Seat::Zero), Reason::Line, 5));
    both[0].enter_again(&relay);
    assert!(both[0].me().ratings.iter().any(|(_, rating)| rating.points == 1662));
}

#[test]
fn opening_one_tells_of_a_lost_relay_only_when_it_does_not_answer() {
    let mut relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    challenge(&mut both, slow());
    let [mut ada, mut mei] = both;
    ada.client = None;
    mei.until(|situation| situation.absence.is_some_and(|absence| absence != Presence::RelayLost));
    mei.client = None;
    let first_presence = |event: &Event| if let Event::Presence(presence) = event { Some(*presence) } else { None };
    mei.start(Plan::Resume(None));
    assert_ne!(mei.event(first_presence), Presence::RelayLost);

    mei.client = None;
    relay.kill();
    mei.start(Plan::Resume(None));
    assert_eq!(mei.event(first_presence), Presence::RelayLost);
}

#[test]
fn one_may_have_many_up_to_a_limit() {
    let relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    let dare = ToLobby::Challenge(text("Mei"), slow());
    for count in 1..=20 {
        challenge(&mut both, slow());
        for person in &mut both {
            person.enter_again(&relay);
            person.lobby_when(|lobby| lobby.games.len() == count);
        }
    }
    assert_eq!(both[0].insist(dare).err(), Some(LobbyRefusal::TooManySlowGames(20)));
    challenge(&mut both, tictactoe());
}

#[test]
fn a_message_waits_for_an_account_until_it_is_read() {
    let mut relay = relay("");
    let (mut ada, mut sam) = (Person::register(&relay, "Ada"), Person::enter(&relay, "Sam"));
    ada.client = None;
    relay.restart();
    sam.enter_again(&relay);
    assert_eq!(sam.ask(ToLobby::Tell(text("Tom"), text("hello"))), Err(LobbyRefusal::NobodyCalled(text("Tom"))));
    let tell = |number: u32| ToLobby::Tell(text("ada"), text(&number.to_string()));
    for number in 0..10 {
        let answer = sam.insist(tell(number)).unwrap();
        assert!(answer.iter().any(|event| matches!(event, Event::Lobby(FromLobby::Confirmed(Confirmation::Kept)))));
    }
    assert_eq!(sam.insist(tell(10)).err(), Some(LobbyRefusal::MailboxFull(text("Ada"))));

    relay.restart();
    for expected in ["0", "1"] {
        ada.start(Plan::Lobby(relay.address.clone()));
        ada.send(Command::Lobby(LobbyCommand::KeepChat));
        let first =
            ada.event(
                |event| {
                    if let Event::Lobby(FromLobby::Told { line, .. }) = event { Some(line.clone()) } else { None }
                },
            );
        assert_eq!(first.text.to_string(), expected);
        ada.ask(ToLobby::Read(first.stamp)).unwrap();
    }
}
