//! Tables, challenges and talk.

use visavis_protocol::{Activity, ChallengeState, FromLobby, List, LobbyRefusal, Query, TableNumber, ToLobby};
use visavis_rules::{Reason, Variant};
use visavis_session::*;
use visavis_table::*;

use crate::{Person, challenge, play, relay, text, tictactoe};

const TABLE: TableNumber = TableNumber(1);

fn ready(lobby: &LobbySituation) -> Option<[Option<bool>; 2]> {
    Some(lobby.seat.as_ref()?.0.seats.each_ref().map(|seat| seat.as_ref().map(|sitter| sitter.ready)))
}

fn next_line(person: &mut Person) -> String {
    person.event(|event| match event {
        Event::Lobby(FromLobby::Lines(lines)) => {
            Some(lines.iter().map(|it| format!("{}: {};", it.from, it.text)).collect())
        }
        Event::Lobby(FromLobby::Told { to, line }) => Some(format!("{} to {to}: {}", line.from, line.text)),
        _ => None,
    })
}

fn people(person: &mut Person) -> Vec<(String, Activity)> {
    let List::People(page) = person.list(Query::People { only_free: false, page: 0 }) else { panic!("another list") };
    page.items.into_iter().map(|person| (person.name.to_string(), person.activity)).collect()
}

#[test]
fn a_table_starts_when_both_are_ready_is_watched_and_keeps_its_players() {
    let relay = relay("");
    let (mut both, mut sam) = (["Ada", "Mei"].map(|name| Person::enter(&relay, name)), Person::enter(&relay, "Sam"));
    both[0].ask(ToLobby::Open(tictactoe())).unwrap();
    assert_eq!(sam.tables_when(|tables| tables.len() == 1)[0].setup, tictactoe());
    assert_eq!(sam.ask(ToLobby::Watch(TABLE)), Err(LobbyRefusal::NothingToWatch));
    assert_eq!(sam.ask(ToLobby::Sit(TableNumber(9))), Err(LobbyRefusal::NoSuchTable));
    sam.ask(ToLobby::Sit(TABLE)).unwrap();
    both[0].ask(ToLobby::Ready(true)).unwrap();
    assert_eq!(both[1].ask(ToLobby::Sit(TABLE)), Err(LobbyRefusal::TableFull));
    sam.ask(ToLobby::Stand).unwrap();
    both[0].until_in_lobby(|lobby| ready(lobby) == Some([Some(false), None]));

    both[1].ask(ToLobby::Sit(TABLE)).unwrap();
    both[1].ask(ToLobby::Ready(true)).unwrap();
    both[0].until_in_lobby(|lobby| ready(lobby) == Some([Some(false), Some(true)]));
    both[0].ask(ToLobby::Ready(true)).unwrap();
    play(&mut both, "a1 a2");
    let doing = [("Ada", Activity::Playing), ("Mei", Activity::Playing), ("Sam", Activity::Free)];
    assert_eq!(people(&mut sam), doing.map(|(name, activity)| (name.to_owned(), activity)));
    sam.ask(ToLobby::Watch(TABLE)).unwrap();
    sam.view_when(|view| view.plies.len() == 2);
    both[0].until_in_lobby(|lobby| lobby.seat.as_ref().is_some_and(|(table, _)| table.spectators == 1));
    play(&mut both, "b1 b2 c1");
    assert_eq!(sam.ruled(), (Some(Seat::Zero), Reason::Line, 5));

    for person in &mut both {
        person.send(Command::Lobby(LobbyCommand::ComeBack));
        person
            .until_in_lobby(|lobby| lobby.board_visit.is_none() && lobby.seat.as_ref().is_some_and(|it| !it.0.playing));
        assert_eq!(ready(person.lobby()), Some([Some(false); 2]));
    }
    both.iter_mut().for_each(|person| drop(person.ask(ToLobby::Ready(true)).unwrap()));
    play(&mut both, "b2 a1");
    sam.send(Command::Lobby(LobbyCommand::ComeBack));
    drop(both);
    sam.tables_when(<[_]>::is_empty);
}

#[test]
fn a_challenge_is_declined_withdrawn_or_accepted() {
    let relay = relay("");
    let (mut both, mut sam) = (["Ada", "Mei"].map(|name| Person::enter(&relay, name)), Person::enter(&relay, "Sam"));
    let dare = |name| ToLobby::Challenge(text(name), tictactoe());
    let outcome = |person: &mut Person| {
        person.event(|event| match event {
            Event::Lobby(FromLobby::Challenge(_, state)) if *state != ChallengeState::Pending => Some(*state),
            _ => None,
        })
    };
    assert_eq!(sam.ask(dare("Tom")), Err(LobbyRefusal::NobodyCalled(text("Tom"))));
    assert_eq!(sam.ask(dare("SAM")), Err(LobbyRefusal::Yourself));
    both[0].ask(dare("mei")).unwrap();
    assert_eq!(sam.ask(dare("Mei")), Err(LobbyRefusal::Busy(text("Mei"))));
    assert_eq!(both[0].ask(ToLobby::Answer { accept: true }), Err(LobbyRefusal::NoChallenge));
    both[1].ask(ToLobby::Answer { accept: false }).unwrap();
    assert_eq!(outcome(&mut both[0]), ChallengeState::Declined);
    sam.ask(dare("Mei")).unwrap();
    sam.ask(ToLobby::Answer { accept: false }).unwrap();
    assert_eq!(outcome(&mut both[1]), ChallengeState::Lapsed);

    challenge(&mut both, tictactoe());
    play(&mut both, "a1 b2");
    assert_eq!(sam.ask(dare("Ada")), Err(LobbyRefusal::Busy(text("Ada"))));
}

#[test]
fn a_quick_match_is_listed_and_a_private_room_is_not() {
    let relay = relay("");
    let mut private = crate::pair(&relay, Variant::TicTacToe, TimeControl::None);
    let mut both = ["Tom", "Una"].map(|name| Person::enter(&relay, name));
    both.iter().for_each(|it| it.send(Command::Lobby(LobbyCommand::Go(RelayTask::Seek(Setup::new(Variant::Reversi))))));
    both.iter_mut().for_each(|person| drop(person.view_when(|_| true)));
    play(&mut both, "f5");
    let mut sam = Person::enter(&relay, "Sam");
    let tables = sam.tables_when(|tables| !tables.is_empty());
    assert_eq!((tables.len(), tables[0].setup.variant), (1, Variant::Reversi));
    sam.ask(ToLobby::Watch(tables[0].number)).unwrap();
    sam.view_when(|view| view.plies.len() == 1);

    private[0].send(Command::Resign);
    private[0].ruled();
    let id = private[0].view_when(|_| true).id;
    assert_eq!(sam.ask(ToLobby::Fetch(id)), Err(LobbyRefusal::NoSuchGame));
}

#[test]
fn a_block_silences_and_outlasts_a_new_name_and_a_restart() {
    let mut relay = relay("");
    let [mut ada, mut mei, mut sam] = ["Ada", "Mei", "Sam"].map(|name| Person::enter(&relay, name));
    sam.ask(ToLobby::Say(text("hello"))).unwrap();
    assert_eq!([&mut ada, &mut mei].map(next_line), ["Sam: hello;"; 2]);
    sam.ask(ToLobby::Tell(text("ada"), text("psst"))).unwrap();
    assert_eq!(next_line(&mut ada), "Sam to Ada: psst");

    ada.ask(ToLobby::Block(text("sam"))).unwrap();
    relay.restart();
    [&mut ada, &mut mei, &mut sam].into_iter().for_each(|person| person.enter_again(&relay));
    assert_eq!(ada.me().blocked, [text("Sam")]);
    sam.ask(ToLobby::Rename(text("Not Sam"))).unwrap();
    ada.ask(ToLobby::Open(tictactoe())).unwrap();
    for request in
        [ToLobby::Tell(text("Ada"), text("psst")), ToLobby::Challenge(text("Ada"), tictactoe()), ToLobby::Sit(TABLE)]
    {
        assert_eq!(sam.ask(request), Err(LobbyRefusal::Blocked(text("Ada"))));
    }
    sam.ask(ToLobby::Say(text("me again"))).unwrap();
    mei.ask(ToLobby::Say(text("hi Ada"))).unwrap();
    assert_eq!(next_line(&mut ada), "Mei: hi Ada;");

    ada.ask(ToLobby::Unblock(text("Sam"))).unwrap();
    sam.ask(ToLobby::Tell(text("Ada"), text("sorry"))).unwrap();
    assert_eq!(next_line(&mut ada), "Not Sam to Ada: sorry");
}

#[test]
fn a_game_from_the_lobby_and_the_lobby_itself_come_back_after_kill_9() {
    let mut relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    challenge(&mut both, tictactoe());
    play(&mut both, "a1 a2");
    relay.restart();
    both.iter_mut().for_each(|person| person.event(|event| matches!(event, Event::LobbyLink(true)).then_some(())));
    play(&mut both, "b1 b2");
    let mut sam = Person::enter(&relay, "Sam");
    sam.tables_when(|tables| matches!(tables, [table] if table.playing));
    play(&mut both, "c1");
    assert_eq!(both[1].ruled(), (Some(Seat::Zero), Reason::Line, 5));
}
