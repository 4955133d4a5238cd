//! Finding a game, and finding it again.

use visavis_protocol::{Activity, FromLobby, List, LobbyRefusal, Query, Seek, TableNumber, ToLobby, Wish};
use visavis_rules::Variant;
use visavis_session::*;
use visavis_table::*;

use crate::{Person, challenge, play, relay, text, tictactoe};

fn seeks(person: &mut Person) -> Vec<Seek> {
    let List::Seeks(page) = person.list(Query::Seeks { page: 0 }) else { panic!("another list") };
    page.items
}

fn reversi(seconds: u32) -> Setup {
    Setup { time: TimeControl::PerMove(seconds * 1000), ..Setup::new(Variant::Reversi) }
}

fn seek(setups: &[Setup]) -> ToLobby {
    ToLobby::Seek(setups.iter().copied().map(Wish::exactly).collect())
}

fn opponent_and_clock(person: &mut Person) -> (String, TimeControl) {
    let view = person.view_when(|view| !view.is_local);
    (view.name(view.near_seat().other()).to_string(), view.terms.setup.time)
}

#[test]
fn three_with_different_clocks_and_one_at_a_table_all_get_a_game() {
    let relay = relay("");
    let [mut ada, mut mei, mut sam, mut tom] = ["Ada", "Mei", "Sam", "Tom"].map(|name| Person::enter(&relay, name));
    ada.ask(seek(&[reversi(60)])).unwrap();
    tom.ask(ToLobby::Open(reversi(80))).unwrap();
    tom.ask(ToLobby::Ready(true)).unwrap();
    mei.ask(seek(&[reversi(70)])).unwrap();
    let listed = seeks(&mut sam);
    assert_eq!(
        Vec::from_iter(listed.iter().map(|it| (it.name.as_str(), it.is_table))),
        [("Ada", false), ("Tom", true), ("Mei", false)]
    );

    sam.send(Command::Lobby(LobbyCommand::Go(RelayTask::Seek(reversi(80)))));
    assert_eq!(opponent_and_clock(&mut sam), ("Tom".to_owned(), reversi(80).time));
    assert_eq!(ada.ask(ToLobby::Take(listed[0].number)), Err(LobbyRefusal::Yourself));
    assert_eq!(ada.ask(ToLobby::Take(listed[1].number)), Err(LobbyRefusal::NoSuchSeek));
    ada.ask(ToLobby::Take(listed[2].number)).unwrap();
    assert_eq!(opponent_and_clock(&mut mei), ("Ada".to_owned(), reversi(70).time));
    assert_eq!(seeks(&mut tom), []);
}

#[test]
fn one_seeks_several_games_or_any_clock_and_plays_the_computer_meanwhile() {
    let relay = relay("");
    let [mut ada, mut mei] = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    assert_eq!(ada.ask(seek(&[reversi(60); 6])), Err(LobbyRefusal::TooManyWishes));
    ada.ask(ToLobby::Seek(vec![Wish::exactly(tictactoe()), Wish { setup: reversi(60), any_clock: true }])).unwrap();
    ada.send(Command::Lobby(LobbyCommand::Practice(tictactoe(), 1, text("Computer"))));
    ada.view_when(MatchView::is_against_computer);
    assert_eq!(seeks(&mut mei).len(), 2);
    mei.ask(seek(&[reversi(90)])).unwrap();
    assert_eq!(opponent_and_clock(&mut ada), ("Mei".to_owned(), reversi(90).time));
    assert_eq!((seeks(&mut mei), ada.lobby().wishes.len()), (vec![], 0));
}

#[test]
fn an_owner_clears_the_other_seat_and_so_does_a_block() {
    let relay = relay("");
    let [mut ada, mut sam] = ["Ada", "Sam"].map(|name| Person::enter(&relay, name));
    let sit = ToLobby::Sit(TableNumber(1));
    ada.ask(ToLobby::Open(tictactoe())).unwrap();
    sam.ask(sit.clone()).unwrap();
    assert_eq!(sam.ask(ToLobby::ClearSeat), Err(LobbyRefusal::NotOwner));
    ada.ask(ToLobby::ClearSeat).unwrap();
    sam.event(|event| matches!(event, Event::Lobby(FromLobby::SeatCleared)).then_some(()));
    assert_eq!(sam.ask(sit.clone()), Err(LobbyRefusal::Cleared));

    let mut tom = Person::enter(&relay, "Tom");
    tom.ask(sit).unwrap();
    ada.ask(ToLobby::Block(text("Tom"))).unwrap();
    tom.until_in_lobby(|lobby| lobby.seat.is_none());
    assert_eq!(seeks(&mut sam)[0].name.as_str(), "Ada");
}

#[test]
fn a_finished_game_stops_showing_as_being_played() {
    let relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    let mut sam = Person::enter(&relay, "Sam");
    challenge(&mut both, tictactoe());
    sam.tables_when(|tables| tables.iter().any(|table| table.playing));
    assert_eq!(both[0].ask(ToLobby::Watch(TableNumber(1))), Err(LobbyRefusal::OwnGame));
    play(&mut both, "a1 a2 b1 b2 c1");
    sam.tables_when(|tables| tables.iter().all(|table| !table.playing));
    sam.send(ToLobby::Follow(vec![Query::People { only_free: false, page: 0 }]).into());
    sam.event(|event| {
        let Event::Lobby(FromLobby::Updated(List::People(page))) = event else { return None };
        page.items.iter().all(|person| person.activity != Activity::Playing).then_some(())
    });
}
