//! Moderators, reports and the operator's part in them.

use visavis_client::{Plan, now};
use visavis_protocol::{
    Denial, FromLobby, List, LobbyRefusal, Moderation, Penalty, PenaltyCard, Query, Stamp, ToLobby,
};
use visavis_rules::Kind;
use visavis_session::*;
use visavis_table::*;

use crate::{
    Person, Relay,
    admin::{OPTIONS, get, order},
    challenge, play, play_out, relay, text, tictactoe,
    typist::Typist,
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

fn closed(person: &mut Person) -> Problem {
    person.event(|event| if let Event::Closed(why) = event { why.clone() } else { None })
}

fn ask_to(moderator: &mut Person, moderation: Moderation) -> Result<(), LobbyRefusal> {
    moderator.insist(ToLobby::Moderate(moderation)).map(drop)
}

fn penalties(moderator: &mut Person) -> Vec<PenaltyCard> {
    let List::Penalties(page) = moderator.list(Query::Penalties { page: 0 }) else { panic!("another list") };
    page.items
}

fn refusal_at_the_door(person: &mut Person, relay: &Relay) -> Problem {
    person.start(Plan::Lobby(relay.address.clone()));
    closed(person)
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
    assert!(closed(&mut sam).to_string().contains("60 min: rude"));
    assert_eq!((backlog(&relay), ranked()), (vec!["hello".to_owned()], vec!["Ada".to_owned()]));
    sam.start(Plan::Lobby(relay.address.clone()));
    assert_eq!(closed(&mut sam), Problem::Banned(penalty(60)));
    mona.ask(ToLobby::Moderate(Moderation::Pardon(text("Sam")))).unwrap();
    sam.enter_again(&relay);
    assert_eq!(ranked(), ["Sam", "Ada"]);
}

#[test]
fn no_penalty_lifts_or_shortens_another_and_each_is_listed_with_its_end() {
    const MONTH: u32 = Penalty::LONGEST;
    let mut relay = relay(OPTIONS);
    let (mut mona, mut sam) = (moderator(&relay), Person::register(&relay, "Sam"));
    assert_eq!(sam.ask(ToLobby::List(Query::Penalties { page: 0 })), Err(LobbyRefusal::NotModerator));
    let followed = sam.ask(ToLobby::Follow(vec![Query::Penalties { page: 0 }])).unwrap();
    assert!(!followed.iter().any(|news| matches!(news, FromLobby::Updated(List::Penalties(_)))));
    let before = now();
    for minutes in [10, MONTH] {
        ask_to(&mut mona, Moderation::Ban(text("Sam"), penalty(minutes))).unwrap();
    }
    ask_to(&mut mona, Moderation::Mute(text("Sam"), penalty(50))).unwrap();
    assert_eq!(
        ask_to(&mut mona, Moderation::Ban(text("sam"), penalty(5))),
        Err(LobbyRefusal::LongerPenalty(text("Sam")))
    );

    relay.restart();
    mona.enter_again(&relay);
    let listed = penalties(&mut mona);
    assert_eq!(Vec::from_iter(listed.iter().map(|it| (it.name.as_str(), it.is_ban))), [("Sam", false), ("Sam", true)]);
    let [mute, ban] = [0, 1].map(|index| listed[index].term.clone().unwrap());
    assert!((before + MONTH * 60_000..=now() + MONTH * 60_000).contains(&ban.until));
    assert!(get(&relay, "/live").contains("banned by a moderator until"));
    ask_to(&mut mona, Moderation::Lift(mute.imposed)).unwrap();
    assert_eq!(ask_to(&mut mona, Moderation::Lift(mute.imposed)), Err(LobbyRefusal::PenaltyOver));

    let is_the_ban = |it: &Penalty| it.minutes > MONTH - 10 && it.reason.as_str() == "rude";
    assert!(matches!(refusal_at_the_door(&mut sam, &relay), Problem::Banned(it) if is_the_ban(&it)));
    sam.start(Plan::AtRelay(relay.address.clone(), RelayTask::Seek(tictactoe())));
    assert!(matches!(closed(&mut sam), Problem::Denied(Denial::BannedFor(minutes)) if minutes > MONTH - 10));
    let logging_in = Person::enter(&relay, "Phone").ask(ToLobby::LogIn(text("Sam"), text("open sesame")));
    assert!(matches!(logging_in, Err(LobbyRefusal::BannedFor(it)) if is_the_ban(&it)));
}

#[test]
fn the_operators_ban_takes_the_place_of_a_moderators_and_leaves_a_mute() {
    let relay = relay(OPTIONS);
    let (mut mona, mut sam) = (moderator(&relay), Person::register(&relay, "Sam"));
    ask_to(&mut mona, Moderation::Mute(text("Sam"), penalty(60))).unwrap();
    ask_to(&mut mona, Moderation::Ban(text("Sam"), penalty(60))).unwrap();
    order(&relay, "ban", "name=Sam");
    let kinds = Vec::from_iter(penalties(&mut mona).into_iter().map(|it| (it.is_ban, it.term.is_some())));
    assert_eq!(kinds, [(false, true), (true, false)]);
    assert_eq!(refusal_at_the_door(&mut sam, &relay), Denial::Banned.into());
    order(&relay, "unban", "name=Sam");
    sam.enter_again(&relay);
    assert!(matches!(sam.ask(ToLobby::Say(text("back"))), Err(LobbyRefusal::Muted(_))));
}

#[test]
fn a_pardon_leaves_the_ban_of_another_account_on_the_same_computer() {
    let relay = relay(OPTIONS);
    let (mut mona, mut sam) = (moderator(&relay), Person::register(&relay, "Sam"));
    sam.ask(ToLobby::Register(text("Kim"), text("open sesame"))).unwrap();
    ask_to(&mut mona, Moderation::Ban(text("Sam"), penalty(600))).unwrap();
    assert!(matches!(closed(&mut sam), Problem::Denied(Denial::BannedFor(600))));
    ask_to(&mut mona, Moderation::Ban(text("Kim"), penalty(5))).unwrap();
    ask_to(&mut mona, Moderation::Pardon(text("Kim"))).unwrap();
    sam.profile.name = text("Not Sam");
    assert!(matches!(refusal_at_the_door(&mut sam, &relay), Problem::Banned(it) if it.minutes > 590));
}

#[test]
fn a_ban_for_a_guests_line_takes_in_the_account_of_that_name_only_if_it_is_theirs() {
    let relay = relay(OPTIONS);
    let mut mona = moderator(&relay);
    let [mut sam, mut kim] = ["Sam", "Kim"].map(|name| Person::enter(&relay, name));
    say(&mut sam, "idiot");
    say(&mut kim, "fool");
    sam.ask(ToLobby::Register(text("Sam"), text("open sesame"))).unwrap();
    kim.ask(ToLobby::Rename(text("Not Kim"))).unwrap();
    let mut other_kim = Person::register(&relay, "Kim");
    for name in ["Sam", "Kim"] {
        order(&relay, "kick", &format!("name={name}"));
        ask_to(&mut mona, Moderation::Ban(text(name), penalty(60))).unwrap();
    }
    let logging_in = Person::enter(&relay, "Phone").ask(ToLobby::LogIn(text("Sam"), text("open sesame")));
    assert_eq!(logging_in, Err(LobbyRefusal::BannedFor(penalty(60))));
    assert_eq!(closed(&mut kim), Denial::BannedFor(60).into());
    other_kim.enter_again(&relay);
}

#[test]
fn only_its_reader_can_report_a_private_message_even_when_it_is_read_and_its_writer_gone() {
    let relay = relay(OPTIONS);
    let (mut mona, mut ada) = (moderator(&relay), Person::register(&relay, "Ada"));
    let mut sam = Person::enter(&relay, "Sam");
    sam.ask(ToLobby::Tell(text("Ada"), text("idiot"))).unwrap();
    let stamp =
        ada.event(|it| if let Event::Lobby(FromLobby::Told { line, .. }) = it { Some(line.stamp) } else { None });
    assert_eq!(mona.ask(ToLobby::Report(stamp)), Err(LobbyRefusal::NoSuchLine));
    ada.ask(ToLobby::Read(stamp)).unwrap();
    assert_eq!(mona.ask(ToLobby::Report(stamp)), Err(LobbyRefusal::NoSuchLine));
    order(&relay, "kick", "name=Sam");
    ada.ask(ToLobby::Block(text("Sam"))).unwrap();
    ada.insist(ToLobby::Report(stamp)).unwrap();
    let List::Reports(reports, 1) = mona.list(Query::Reports) else { panic!("one report") };
    assert_eq!([reports[0].author.as_str(), reports[0].text.as_str()], ["Sam", "idiot"]);
    ask_to(&mut mona, Moderation::Ban(text("Sam"), penalty(60))).unwrap();
    assert_eq!(refusal_at_the_door(&mut sam, &relay), Problem::Banned(penalty(60)));
}

#[test]
fn typed_lines_report_a_private_message() {
    let relay = relay(&format!("{OPTIONS} --telnet 127.0.0.1:0"));
    let (mut ann, mut sam) = (Typist::raw(&relay).named("Ann"), Person::enter(&relay, "Sam"));
    sam.ask(ToLobby::Tell(text("Ann"), text("idiot"))).unwrap();
    ann.expect("idiot");
    assert!(ann.ask("chat", "<Sam, to you> idiot").contains(" 1. "));
    ann.ask("report 1", "moderator");
    assert!(get(&relay, "/live").contains("<bdi>Sam</bdi>: <bdi>idiot</bdi>"));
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
