//! Carrying on with everything that an evening on release 2 has left, after the upgrade. `tests/fixtures/README.md`
//! tells of that evening.

use std::path::Path;

use tempfile::TempDir;
use visavis_client::{Folder, Plan, open_key};
use visavis_net::Endpoint;
use visavis_protocol::{
    Answer, Basis, CrossCell, Denial, FromLobby, List, LobbyRefusal, Message, Penalty, Query, Request, ToLobby,
    TournamentNumber, TournamentState, Versions, frame,
};
use visavis_relay::{Call, Config, Output, Storage, WallTime};
use visavis_rules::Reason;
use visavis_session::*;
use visavis_table::*;

use crate::{BINARY, Person, Relay, make_move, play, text};

const DAY: Millis = TimeControl::LIMIT;
const RUNNING: TournamentNumber = TournamentNumber(2);

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
    }
}

fn copy_of(folder: &str) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    let evening = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2-evening");
    copy_folder(&evening.join(folder.to_lowercase()), copy.path());
    copy
}

fn upgraded_relay() -> Relay {
    Relay::start(BINARY.as_ref(), copy_of("relay"), "")
}

fn identity_of(name: &str) -> Identity {
    open_key(&copy_of(name).path().join("identity.key")).unwrap()
}

/// With their old data folder.
fn enter(relay: &Relay, name: &str) -> Person {
    let mut person = Person::with_data(name, copy_of(name), Plan::Lobby(relay.address.clone()));
    person.until(|situation| situation.lobby.is_some());
    person
}

/// Takes their seat in their one running game.
fn return_to_game(relay: &Relay, name: &str) -> Person {
    let mut person = enter(relay, name);
    person.lobby_when(|lobby| lobby.games.len() == 1);
    person.send(Command::Lobby(LobbyCommand::Return(None)));
    person.lobby_when(|lobby| lobby.games.iter().all(|game| game.is_seated));
    // By the old copy alone, the mover's time ran out long ago.
    let has_time = |clocks: Clocks| Seat::BOTH.iter().all(|seat| clocks.left(*seat, visavis_client::now()) > 0);
    person.view_when(|view| view.clocks.is_some_and(has_time));
    person
}

/// Says release 2's hello with this player's key, and waits for the relay to hang up.
#[tokio::main(flavor = "current_thread")]
async fn call_with_release_2(relay: &Relay, name: &str) {
    let address = [relay.address.place().parse().unwrap()];
    let endpoint = Endpoint::for_dialing(&identity_of(name), &address).unwrap();
    let mut link = endpoint.dial(&address, None).await.unwrap();
    link.send_bytes(&frame(&Versions { oldest: 1, newest: 2 }.to_hello())).await.unwrap();
    tokio::time::timeout(std::time::Duration::from_secs(90), link.closed()).await.unwrap();
}

#[test]
fn the_slow_game_is_played_to_its_end_and_rated() {
    let relay = upgraded_relay();
    let mut both = ["Ada", "Mei"].map(|name| return_to_game(&relay, name));
    let first = both[0].view_when(|view| view.plies.len() == 2).starter;
    play(&mut both, "b1 b2 c1");
    for person in &mut both {
        assert_eq!(person.ruled(), (Some(first), Reason::Line, 5));
        person.until_in_lobby(|lobby| lobby.me.ratings.iter().any(|(_, it)| [1338, 1662].contains(&it.points)));
    }
    assert!(!relay.log().contains("ERROR"), "{}", relay.log());
}

#[test]
fn the_clock_of_a_player_who_must_update_stands_still_for_their_opponent_and_outlasts_a_restart() {
    let mut relay = upgraded_relay();
    let is_held = |view: &MatchView| view.clocks.is_some_and(|clocks| clocks.is_held(visavis_client::now() + DAY));
    let mut ada = return_to_game(&relay, "Ada");
    assert!(!is_held(&ada.view_when(|view| !view.my_turn())));
    call_with_release_2(&relay, "Mei");
    ada.view_when(is_held);

    drop(ada);
    relay.restart();
    let mut ada = return_to_game(&relay, "Ada");
    let view = ada.view_when(is_held);
    assert_eq!(view.clocks.unwrap().left(view.starter, visavis_client::now() + 20 * DAY), 3 * DAY);

    let mut mei = return_to_game(&relay, "Mei");
    ada.view_when(|view| !is_held(view));
    mei.view_when(|view| view.clocks.unwrap().left(view.starter, visavis_client::now()) > 3 * DAY - 300_000);
    make_move(&mut mei, "b1");
    ada.view_when(MatchView::my_turn);

    // Both have been back, so that an old hello holds nothing any more.
    drop((mei, ada));
    relay.restart();
    let database = rusqlite::Connection::open(relay.data.path().join("relay.sqlite")).unwrap();
    let left = "SELECT count(*) FROM stragglers WHERE match = ?";
    assert_eq!(database.query_one(left, [view.id.0], |row| row.get(0)), Ok(0));
}

#[test]
fn the_running_tournament_finishes_its_round_and_plays_the_next() {
    let relay = upgraded_relay();
    let mut finished = ["Tom", "Lee"].map(|name| enter(&relay, name));
    let mut playing = ["Eva", "Kim"].map(|name| return_to_game(&relay, name));
    play(&mut playing, "b1 b2 c1");

    let mut players: Vec<&mut Person> = finished.iter_mut().chain(&mut playing).collect();
    for player in &mut players {
        let view = player.view_when(|view| view.plies.is_empty() && view.verdict.is_none());
        if view.holder == Holder::Seat(Seat::Zero) {
            make_move(player, "a1");
        }
    }
    for player in &mut players {
        if player.view_when(|view| view.plies.len() == 1).my_turn() {
            make_move(player, "a2");
            player.send(Command::Resign);
        }
    }
    let mut olga = enter(&relay, "Olga");
    olga.lobby_when(|lobby| lobby.tournaments.iter().any(|(card, _)| (card.number, card.round) == (RUNNING, 3)));
    let List::Standings(_, page) = olga.list(Query::Standings { number: RUNNING, page: 0 }) else {
        panic!("another list")
    };
    assert_eq!(page.items.iter().map(|placing| placing.half_points).sum::<u16>(), 8);
    for cell in page.items.iter().flat_map(|placing| &placing.rounds[..2]) {
        assert!(matches!(cell, CrossCell::Game { result: Some((_, Basis::Played)), .. }), "{page:?}");
    }
}

#[test]
fn the_finished_tournament_keeps_its_standings_and_its_games() {
    let relay = upgraded_relay();
    let (mut olga, number) = (enter(&relay, "Olga"), TournamentNumber(1));
    let List::Standings(card, page) = olga.list(Query::Standings { number, page: 0 }) else { panic!("another list") };
    let points: Vec<_> = page.items.iter().map(|placing| (placing.name.as_str(), placing.half_points)).collect();
    assert_eq!((card.state, &points[..]), (TournamentState::Finished, &[("Tom", 3), ("Kim", 3), ("Eva", 2)][..]));
    // As the second release announced them, with nothing for a bye.
    assert_eq!(
        Vec::from_iter(page.items.iter().map(|placing| (placing.place, placing.tie_breaks))),
        [(1, [10, 7]), (2, [6, 3]), (3, [6, 0])]
    );
    olga.send(Command::Lobby(LobbyCommand::Export(number)));
    let records =
        olga.event(|event| if let Event::Exported(_, records) = event { Some(records.clone()) } else { None });
    assert_eq!(Vec::from_iter(records.iter().map(|(_, path)| Folder::read(path).unwrap().table.plies().len())), [5, 9]);
}

/// Messages and penalties lapse, so this relay is handed a date that is counted from the evening.
struct RelayAtDate {
    relay: visavis_relay::Relay,
    storage: Storage,
    wall: WallTime,
    _data: TempDir,
}

impl RelayAtDate {
    fn after(time: Millis, club_password: Option<&str>) -> Self {
        let data = copy_of("relay");
        let storage = Storage::open(&data.path().join("relay.sqlite")).unwrap();
        let evening =
            storage.connection().query_one("SELECT max(started_ms) FROM matches", [], |row| row.get::<_, i64>(0));
        let wall = WallTime(Timestamp(evening.unwrap() as u64)) + time;
        let mut config = Config::new(identity_of("relay"), [0; 32]);
        config.club_password = club_password.map(text);
        let mut relay = visavis_relay::Relay::new(config, &storage.load().unwrap());
        for _ in 0..1000 / visavis_relay::Relay::TICK {
            relay.handle_tick(wall);
        }
        Self { relay, storage, wall, _data: data }
    }

    /// Enters the lobby, makes these requests and leaves. Gives all that was heard.
    fn visit(&mut self, name: &str, requests: Vec<ToLobby>) -> Result<Vec<Message>, Answer> {
        let request = Request::Enter { name: text(name), insist: false };
        let call = Call::new(identity_of(name).public(), "127.0.0.1:1".parse().unwrap(), request);
        let link = self.relay.handle_call(call, self.wall);
        let mut heard = self.carry_out()?;
        for request in requests {
            self.relay.handle_message(link, request.into(), self.wall);
            heard.extend(self.carry_out()?);
        }
        self.relay.handle_message(link, Message::Bye(visavis_protocol::Bye::Left), self.wall);
        Ok(heard)
    }

    fn carry_out(&mut self) -> Result<Vec<Message>, Answer> {
        let mut heard = Vec::new();
        while let Some(output) = self.relay.poll_output() {
            match output {
                Output::TurnAway(_, answer) => return Err(answer),
                Output::Send(_, message) => heard.push(message),
                Output::Store(job) => {
                    for mail in self.storage.carry_out(vec![job], self.wall).unwrap() {
                        self.relay.handle_mail(mail, self.wall);
                    }
                }
                _ => {}
            }
        }
        Ok(heard)
    }

    fn news_for(&mut self, name: &str, requests: Vec<ToLobby>) -> Vec<FromLobby> {
        let heard = self.visit(name, requests).unwrap().into_iter();
        heard.filter_map(|message| if let Message::FromLobby(news) = message { Some(*news) } else { None }).collect()
    }

    fn refusal_of(&mut self, name: &str, request: ToLobby) -> Option<LobbyRefusal> {
        let mut news = self.news_for(name, vec![request]).into_iter();
        news.find_map(|news| if let FromLobby::Refused(refusal) = news { Some(refusal) } else { None })
    }

    fn letters_for(&mut self, name: &str) -> Vec<visavis_protocol::LobbyLine> {
        let news = self.news_for(name, Vec::new()).into_iter();
        news.filter_map(|news| if let FromLobby::Told { line, .. } = news { Some(line) } else { None }).collect()
    }
}

#[test]
fn the_unread_messages_wait_until_they_are_read() {
    let mut relay = RelayAtDate::after(DAY, None);
    let letters = relay.letters_for("Ada");
    let written: Vec<_> = letters.iter().map(|line| format!("{}: {}", line.from, line.text)).collect();
    assert_eq!(written, ["Mei: your move", "Olga: see you on Friday"]);
    relay.news_for("Ada", vec![ToLobby::Read(letters[0].stamp)]);
    assert_eq!(relay.letters_for("Ada"), letters[1..]);
    assert_eq!(
        relay
            .storage
            .connection()
            .query_one("SELECT count(*) FROM shelves WHERE shelf = 'letter'", [], |row| row.get(0)),
        Ok(1)
    );

    for (name, is_unread) in [("Ada", true), ("Mei", false)] {
        let heard = format!("{:?}", relay.visit(name, Vec::new()));
        assert_eq!(heard.contains("The final is on Friday"), is_unread, "{heard}");
    }
}

#[test]
fn the_penalties_hold_until_they_lapse_and_the_block_and_the_report_beyond() {
    let hello = || ToLobby::Say(text("hello"));
    let mut relay = RelayAtDate::after(DAY / 2, None);
    let muted = LobbyRefusal::Muted(Penalty { minutes: 720, reason: text("insults") });
    assert_eq!(relay.refusal_of("Sam", hello()), Some(muted));
    let news = relay.news_for("Bob", vec![hello()]);
    assert!(matches!(&news[..], [FromLobby::Banned(Penalty { minutes: 1.., .. })]), "{news:?}");
    assert_eq!(relay.refusal_of("Olga", ToLobby::Moderate(visavis_protocol::Moderation::Pardon(text("Bob")))), None);
    assert_eq!(relay.refusal_of("Bob", hello()), None);

    let mut relay = RelayAtDate::after(8 * DAY, None);
    assert_eq!([relay.refusal_of("Sam", hello()), relay.refusal_of("Bob", hello())], [None, None]);
    let to_mei = ToLobby::Tell(text("Mei"), text("hello"));
    assert_eq!(relay.refusal_of("Bob", to_mei), Some(LobbyRefusal::Blocked(text("Mei"))));
    let [report] = &relay.relay.overview(9).reports[..] else { panic!("one report") };
    assert_eq!(
        [report.author.as_str(), report.text.as_str(), report.reporter.as_str()],
        ["Sam", "you are all bad", "Mei"]
    );
    assert_eq!(relay.refusal_of("Olga", ToLobby::Moderate(visavis_protocol::Moderation::Dismiss(report.line))), None);
    assert_eq!(relay.relay.overview(9).reports, []);
}

#[test]
fn a_computer_that_has_given_the_club_s_password_is_not_asked_again() {
    let mut relay = RelayAtDate::after(DAY, Some("club secret"));
    assert!(relay.visit("Olga", Vec::new()).is_ok());
    assert_eq!(relay.visit("Ada", Vec::new()), Err(Denial::PasswordNeeded.into()));
}
