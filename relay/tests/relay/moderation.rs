//! Moderators, reports and the operator's part in them.

use visavis_client::Plan;
use visavis_protocol::{Denial, FromLobby, List, LobbyRefusal, Moderation, Penalty, Query, Stamp, ToLobby};
use visavis_rules::Kind;
use visavis_session::*;
use visavis_table::*;

use crate::{
    Person, Relay,
    admin::{OPTIONS, get, order},
    challenge, play, play_out, relay, text, tictactoe,
};

fn moderator(relay: &Relay) -> Person {
    let mut mona = Person::register(relay, "Mona");
    order(relay, "add-moderator", "name=mona");
    mona.lobby_when(|lobby| lobby.club.may_moderate);
    mona
}

fn penalty(minutes: u32) -> Penalty {
    Penalty { minutes, reason: text("rude") }
}

fn say(person: &mut Person, line: &str) -> Stamp {
    let mut events = person.insist(ToLobby::Say(text(line))).unwrap().into_iter().rev();
    let lines = events.find_map(|it| if let Event::Lobby(FromLobby::Lines(lines)) = it { Some(lines) } else { None });
    lines.unwrap().last().unwrap().stamp
}

/// What a latecomer is shown, up to their own line.
fn backlog(relay: &Relay) -> Vec<String> {
    let mut late = Person::enter(relay, "Late");
    let news = late.ask(ToLobby::Say(text("."))).unwrap().into_iter();
    let lines = news.flat_map(|news| if let FromLobby::Lines(lines) = news { lines } else { Vec::new() });
    lines.map(|line| line.text.to_string()).filter(|line| line != ".").collect()
}

#[test]
fn a_line_is_reported_and_deleted_and_its_author_muted() {
    let mut relay = relay(OPTIONS);
    let (mut mona, [mut ada, mut sam]) = (moderator(&relay), ["Ada", "Sam"].map(|name| Person::enter(&relay, name)));
    say(&mut ada, "hello");
    let rude = say(&mut sam, "<b>idiot");
    assert_eq!(ada.ask(ToLobby::Report(Timestamp(1))), Err(LobbyRefusal::NoSuchLine));
    ada.ask(ToLobby::Report(rude)).unwrap();
    mona.lobby_when(|lobby| lobby.open_reports == 1);
    assert!(get(&relay, "/live").contains("&lt;b&gt;idiot"));
    for request in [ToLobby::Moderate(Moderation::Delete(rude)), ToLobby::List(Query::Reports)] {
        assert_eq!(ada.ask(request), Err(LobbyRefusal::NotModerator));
    }
    mona.ask(ToLobby::Moderate(Moderation::Delete(rude))).unwrap();
    ada.event(|event| matches!(event, Event::Lobby(FromLobby::LineRemoved(stamp)) if *stamp == rude).then_some(()));
    assert!(matches!(mona.list(Query::Reports), List::Reports(_, 0)));
    assert_eq!(backlog(&relay), ["hello"]);

    let mute = |name, minutes| ToLobby::Moderate(Moderation::Mute(text(name), penalty(minutes)));
    assert_eq!(mona.ask(mute("Sam", 0)), Err(LobbyRefusal::BadPenalty));
    assert_eq!(mona.ask(mute("Mona", 5)), Err(LobbyRefusal::OperatorsMatter(text("Mona"))));
    mona.ask(mute("sam", 60)).unwrap();
    relay.restart();
    [&mut mona, &mut sam, &mut ada].into_iter().for_each(|person| person.enter_again(&relay));
    sam.ask(ToLobby::Rename(text("Not Sam"))).unwrap();
    for request in [ToLobby::Say(text("again")), ToLobby::Tell(text("Ada"), text("psst"))] {
        assert!(matches!(sam.ask(request), Err(LobbyRefusal::Muted(penalty)) if penalty.reason.as_str() == "rude"));
    }
    mona.ask(ToLobby::Moderate(Moderation::Pardon(text("Sam")))).unwrap();
    sam.ask(ToLobby::Say(text("sorry"))).unwrap();
    order(&relay, "remove-moderator", "name=Mona");
    assert_eq!(mona.ask(mute("Not Sam", 5)), Err(LobbyRefusal::NotModerator));
}

#[test]
fn a_ban_tells_why_and_removes_lines_and_a_place_on_the_leaderboard() {
    let relay = relay(OPTIONS);
    let mut mona = moderator(&relay);
    let mut both = ["Sam", "Ada"].map(|name| Person::register(&relay, name));
    challenge(&mut both, tictactoe().rated());
    play_out(&mut both);
    let [mut sam, mut ada] = both;
    say(&mut sam, "idiot");
    say(&mut ada, "hello");
    let mut ranked = || {
        let List::Ranking(_, page) = ada.list(Query::Ranking { game: Kind::TicTacToe, page: 0 }) else {
            panic!("another list")
        };
        Vec::from_iter(page.items.iter().map(|it| it.name.to_string()))
    };
    assert_eq!(ranked(), ["Sam", "Ada"]);
    mona.ask(ToLobby::Moderate(Moderation::Ban(text("Sam"), penalty(60)))).unwrap();
    let closed =
        |person: &mut Person| person.event(|event| if let Event::Closed(why) = event { why.clone() } else { None });
    assert!(closed(&mut sam).to_string().contains("60 min: rude"));
    assert_eq!((backlog(&relay), ranked()), (vec!["hello".to_owned()], vec!["Ada".to_owned()]));
    sam.start(Plan::Lobby(relay.address.clone()));
    assert_eq!(closed(&mut sam), Denial::Banned.into());
    mona.ask(ToLobby::Moderate(Moderation::Pardon(text("Sam")))).unwrap();
    sam.enter_again(&relay);
    assert_eq!(ranked(), ["Sam", "Ada"]);
}

#[test]
fn reports_from_one_address_are_limited() {
    let relay = relay("");
    let mut people = ["Ada", "Mei", "Sam"].map(|name| Person::enter(&relay, name));
    let lines = Vec::from_iter((0..11).map(|number| say(&mut people[number % 3], "spam")));
    let answers = Vec::from_iter(lines.into_iter().map(|line| people[0].insist(ToLobby::Report(line)).err()));
    assert_eq!(answers[9..], [None, Some(LobbyRefusal::TooManyReports)]);
}

#[test]
fn a_welcome_and_an_announcement_reach_latecomers_until_they_are_read() {
    let mut relay = relay(&format!("{OPTIONS} --name Knights"));
    let mut mona = moderator(&relay);
    mona.ask(ToLobby::Moderate(Moderation::Announce(text("Cake at nine")))).unwrap();
    mona.ask(ToLobby::Moderate(Moderation::Welcome(Some(text("Be kind"))))).unwrap();
    relay.restart();
    let mut ada = Person::enter(&relay, "Ada");
    let announced = |person: &mut Person| {
        person.event(|event| if let Event::Announcement(it) = event { Some(it.text.to_string()) } else { None })
    };
    assert_eq!(announced(&mut ada), "Cake at nine");
    let club = ada.lobby_when(|lobby| lobby.club.name.is_some()).club;
    assert_eq!([club.name, club.welcome], [Some(text("Knights")), Some(text("Be kind"))]);
    ada.ask(ToLobby::Listen(true)).unwrap();
    ada.client = None;
    order(&relay, "announce", "text=Closing");
    ada.enter_again(&relay);
    assert_eq!(announced(&mut ada), "Closing");
}

#[test]
fn the_operator_sees_people_and_ends_a_game() {
    let relay = relay(OPTIONS);
    let mut both = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    challenge(&mut both, tictactoe());
    play(&mut both, "a1 a2");
    assert!(get(&relay, "/").contains(&relay.address.link()));
    let token = std::fs::read_to_string(relay.data.path().join("admin.token")).unwrap();
    let page = get(&relay, &format!("/live?token={}", token.trim()));
    assert!(page.contains("People <span>2<"), "{page}");
    let room = page
        .split("/end-game")
        .nth(1)
        .unwrap()
        .split("name=\"number\" value=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    order(&relay, "end-game", &format!("number={room}"));
    assert_eq!(both.each_mut().map(|person| person.ruled().0), [None; 2]);
}
