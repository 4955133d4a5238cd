//! Going with a player from game to game, and stepping through a round's boards.

use visavis_protocol::{LobbyRefusal, System, ToLobby};
use visavis_session::{Command, Holder, MatchView};

use crate::{
    Person, relay, text,
    tournaments::{begun, terms},
};

fn has_player(view: &MatchView, name: &str) -> bool {
    view.terms.players.iter().any(|player| player.name.as_str() == name)
}

#[test]
fn a_player_is_followed_from_round_to_round() {
    let relay = relay("");
    let names = ["Ada", "Mei", "Sam", "Lin"];
    let (mut olga, mut players) = begun(&relay, terms(System::RoundRobin), names);
    assert!(matches!(olga.ask(ToLobby::Accompany(Some(text("Nobody")))), Err(LobbyRefusal::NobodyCalled(_))));
    olga.ask(ToLobby::Accompany(Some(text("ada")))).unwrap();
    let first = olga.view_when(|view| has_player(view, "Ada"));
    assert_eq!(first.holder, Holder::Spectator);
    for player in &mut players {
        if player.view_when(|_| true).my_turn() {
            player.send(Command::Resign);
        }
    }
    let second = players[0].view_when(|view| view.id != first.id).id;
    olga.view_when(|view| view.id == second);
    olga.ask(ToLobby::Accompany(None)).unwrap();
    assert_eq!(olga.lobby_when(|_| true).accompanied, None);
}

#[test]
fn a_rounds_boards_are_stepped_through_in_a_circle() {
    let relay = relay("");
    let (mut olga, mut players) = begun(&relay, terms(System::Swiss), ["Ada", "Mei", "Sam", "Lin", "Noor", "Kim"]);
    players.iter_mut().for_each(|player| drop(player.view_when(|_| true)));
    let mut tom = Person::enter(&relay, "Tom");
    assert_eq!(tom.ask(ToLobby::StepBoard { backward: false }), Err(LobbyRefusal::NoSuchBoard));
    olga.ask(ToLobby::Accompany(Some(text("Ada")))).unwrap();
    let mut seen = vec![olga.view_when(|_| true).id];
    olga.ask(ToLobby::Accompany(None)).unwrap();
    for backward in [false, false, false, true] {
        olga.ask(ToLobby::StepBoard { backward }).unwrap();
        seen.push(olga.view_when(|view| Some(&view.id) != seen.last()).id);
    }
    assert!(seen[0] != seen[2] && seen[0] == seen[3] && seen[2] == seen[4], "{seen:?}");
}
