//! Golden bytes for the wire and the saved match, and what damage does to a file.
//!
//! A failure here means that a format has changed. `BLESS=1` rewrites the wire's file, and once its version has been
//! released that takes a new version number. The other files are never rewritten.

use std::{
    fs,
    path::{Path, PathBuf},
};

use visavis_protocol::*;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::world::profile;

fn golden_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name)
}

fn assert_golden(name: &str, bytes: &[u8]) {
    assert!(fs::read(golden_file(name)).unwrap() == bytes, "{name} has changed");
}

fn hex_line(label: &str, bytes: &[u8]) -> String {
    format!("{label} {}\n", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
}

fn saved_match() -> Vec<u8> {
    fs::read(golden_file("match-1.visavis")).unwrap()
}

/// Has every kind of item and action: a drawn starter, a throw, a score, a takeback and a resignation.
#[test]
fn the_saved_match_has_not_changed() {
    let time = TimeControl::Budget { base: 300_000, increment: 3000 };
    let mut world =
        crate::world::World::without_greeting(1, Setup { time, ..Setup::new(Variant::Dice { solo: false }) });
    world.run_for(1000);
    world.play("roll roll13 scorekings");
    let asker = world.view(0).starter.index();
    for (who, command) in [
        (asker, Command::Offer(Ask::Takeback)),
        (1 - asker, Command::Answer { ask: None, accept: true }),
        (0, Command::Resign),
    ] {
        world.command(who, command);
        world.run_for(100);
    }
    assert_golden("match-1.visavis", &world.nodes[0].disk.newest().unwrap());
    let table = Record::parse(&saved_match()).unwrap().table;
    assert_eq!((table.length(), table.plies().len(), table.verdict().unwrap().winner), (8, 2, Some(Seat::One)));
}

/// Nearly every kind, with the last variant of the enums inside them.
fn lobby_messages(id: MatchId, name: &Name, setup: Setup, room: Secret) -> Vec<Message> {
    let (name, text, password) = (|| name.clone(), || "hi".parse().unwrap(), || "open sesame".parse().unwrap());
    let (game, page, number, rating) = (Kind::Dice, 2, TableNumber(300), Rating { points: 1662, provisional: true });
    let (stamp, tournament) = (Timestamp(8), TournamentNumber(4));
    let board = BoardNumber { tournament, round: 2, board: 3 };
    let penalty = Penalty { minutes: 60, reason: text() };
    let queries = vec![
        Query::People { only_free: true, page },
        Query::Tables { game: Some(game), page },
        Query::Ranking { game, page },
    ];
    let seats = [Some(Sitter { name: name(), rating: Some(rating), ready: true }), None];
    let (table, line) = (
        TableCard { number, setup: setup.rated(), seats, owner: Seat::One, playing: false, spectators: 3 },
        LobbyLine { stamp, from: name(), text: text() },
    );
    let past = PastGame {
        id,
        setup,
        names: [name(), name()],
        winner: None,
        reason: Reason::Aborted,
        score: Some([40, 24]),
        ended: Timestamp(9),
    };
    fn page_of<T>(item: T) -> Page<T> {
        Page { number: 2, total: 81, items: vec![item] }
    }
    let requests = [
        ToLobby::List(Query::History { filter: PastFilter { player: Some(name()), ..PastFilter::default() }, page }),
        ToLobby::Follow(queries),
        ToLobby::Doing(Activity::Watching),
        ToLobby::Open(setup),
        ToLobby::Sit(number),
        ToLobby::Stand,
        ToLobby::Ready(true),
        ToLobby::Watch(number),
        ToLobby::Challenge(name(), setup),
        ToLobby::Answer { accept: true },
        ToLobby::Say(text()),
        ToLobby::Tell(name(), text()),
        ToLobby::Block(name()),
        ToLobby::Unblock(name()),
        ToLobby::Rename(name()),
        ToLobby::Register(name(), password()),
        ToLobby::LogIn(name(), password()),
        ToLobby::LogOut,
        ToLobby::ChangePassword { old: password(), new: "x".parse().unwrap() },
        ToLobby::Fetch(id),
        ToLobby::List(Query::Reports),
        ToLobby::Seek(vec![Wish::exactly(setup)]),
        ToLobby::Take(number),
        ToLobby::ClearSeat,
        ToLobby::Accompany(None),
        ToLobby::StepBoard { backward: true },
        ToLobby::Create(TournamentTerms::new(System::Swiss, setup), "Cup".parse().ok()),
        ToLobby::Enter(tournament),
        ToLobby::Withdraw,
        ToLobby::Begin(tournament),
        ToLobby::Stop(tournament),
        ToLobby::Decide(board, BoardScore::Neither),
        ToLobby::Export(tournament, 10),
        ToLobby::Listen(true),
        ToLobby::Read(stamp),
        ToLobby::Report(stamp),
        ToLobby::Moderate(Moderation::Welcome(None)),
    ];
    let news = [
        FromLobby::Done,
        FromLobby::Refused(LobbyRefusal::Banned),
        FromLobby::Confirmed(Confirmation::Decided),
        FromLobby::You(Member {
            name: name(),
            wanted: None,
            registered: true,
            ratings: vec![(game, rating)],
            blocked: vec![name()],
        }),
        FromLobby::Seat(Some((table.clone(), Seat::Zero))),
        FromLobby::Listed(List::Ranking(game, page_of(Standing { name: name(), rating, games: 1 }))),
        FromLobby::Listed(List::History(page_of(past))),
        FromLobby::Updated(List::People(page_of(Person {
            name: name(),
            registered: false,
            ratings: Vec::new(),
            activity: Activity::Seated,
        }))),
        FromLobby::Updated(List::Tables(page_of(table))),
        FromLobby::Lines(vec![line.clone()]),
        FromLobby::Told { to: name(), line },
        FromLobby::Challenge(Challenge { other: name(), rating: None, setup, mine: true }, ChallengeState::Lapsed),
        FromLobby::Ticket(Ticket { room, seat: Seat::One, setup }),
        FromLobby::WatchTicket(WatchTicket {
            room,
            players: [(name(), vec![(game, rating)]), (name(), Vec::new())],
            board: Some(board),
        }),
        FromLobby::Club(Club { name: Some(text()), welcome: None, pages: None, may_moderate: true, now: stamp }),
        FromLobby::Listed(List::Reports(Vec::new(), 4)),
        FromLobby::Seeking(Vec::new()),
        FromLobby::SeatCleared,
        FromLobby::Accompanying(Some(name())),
        FromLobby::Exporting { games: vec![id], left: 3 },
        FromLobby::LineRemoved(stamp),
        FromLobby::LinesRemoved(name()),
        FromLobby::Listed(List::Penalties(page_of(PenaltyCard {
            name: name(),
            is_ban: true,
            term: Some(PenaltyTerm { imposed: stamp, until: stamp, reason: text() }),
        }))),
        FromLobby::Muted(penalty.clone()),
        FromLobby::Banned(penalty),
        FromLobby::Rated { game, before: Rating { points: 1500, ..rating }, after: rating },
    ];
    requests.into_iter().map(Message::from).chain(news.map(Message::from)).collect()
}

#[test]
fn the_wire_has_not_changed() {
    let [host, guest] = [0, 1].map(profile);
    let players = vec![
        Player::new(&host.identity, host.name.clone(), [1; 16]),
        Player::new(&guest.identity, guest.name, [2; 16]),
    ];
    let variant = Variant::Renju { opening: Opening::Center, fouls: Fouls::Claim };
    let setup = Setup {
        variant,
        time: TimeControl::PerMove(30_000),
        takebacks: Takebacks::OwnTurn,
        starter: Starter::Seat(Seat::Zero),
        rated: false,
        spectator_delay: 30,
    };
    let proposal = Proposal::new(&Terms::new(setup, players.clone(), Series::default()), &host.identity);
    let table = Table::new(proposal.clone().countersign(&guest.identity), Timestamp(0)).unwrap();
    let entry = table.write_move(Seat::Zero, Move::Place(Point::new(7, 7)), &host.identity, Timestamp(1500)).unwrap();
    let (id, name, secret, line) = (table.id(), host.name, Secret::from([3; 12]), LineId { run: 7, number: 300 });

    let mut golden = String::new();
    let mut pin = |label: &str, bytes: Vec<u8>| golden.push_str(&hex_line(label, &bytes));
    pin("hello", Versions::OURS.to_hello());
    pin("look", encode(&Request::Look(secret)));
    pin("preview", encode(&Preview::new(name.clone(), None, setup, GuestSeat::Queue)));
    pin("join", encode(&Request::Join { name: name.clone(), secret: Some(secret) }));
    pin("watch", encode(&Request::Watch { name: name.clone(), secret: None }));
    pin("open", encode(&Request::Open { name: name.clone(), setup, code: "K7M-4QX".parse().unwrap(), watch: secret }));
    pin("seek", encode(&Request::Seek { name: name.clone(), setup }));
    pin("enter", encode(&Request::Enter { name: name.clone(), insist: true }));
    pin("sit", encode(&Request::Sit { room: secret, seat: Seat::One }));
    pin("password", encode(&Request::Password("open sesame".parse().unwrap())));
    lobby_messages(id, &name, setup, secret).iter().for_each(|message| pin("lobby", encode(message)));
    pin("return", encode(&Request::Return { id, previous: None, seat: Seat::One }));
    pin("callback", encode(&Request::Callback));
    pin("ring", encode(&Request::Ring(Setup::new(Variant::Reversi))));
    pin("learn", encode(&Request::Learn(secret)));
    pin("resume", encode(&Request::Resume { id, previous: None }));
    pin("answers", encode(&[Answer::Welcome, Answer::Queued, Answer::Wait, Answer::AlreadySeated(id)]));
    let entrances = Some(Entrances::new("https://club.example".parse().unwrap(), 5555));
    pin("answer", encode(&AnswerFrame { answer: Denial::RelayBusy.into(), entrances }));
    let review =
        ReviewLine { played: 3, tried: vec![Move::Place(Point::new(1, 2))], marks: vec![[Point::new(1, 2); 2]] };
    let rules = QueueRules { setup, is_open: true, is_once_each: false, wants_guest: true };
    let roll = QueueRoll { rules, called: None, offset: 1, total: 2, waiting: vec![(QueueTicket(5), name.clone())] };
    pin(
        "moves",
        encode(&[
            Move::Pass,
            Move::Choose(Color::White),
            Move::ClaimFoul,
            Move::Roll(Keep::NONE.toggled(3)),
            Move::Score(Row::Grande),
        ]),
    );
    pin(
        "variants",
        encode(&[
            Variant::TicTacToe,
            Variant::Gomoku { size: 20, exact_five: true, opening: Opening::Swap2 },
            Variant::Reversi,
        ]),
    );
    for (label, message) in [
        (
            "status",
            Message::Status(Some(Status {
                handovers: 0,
                id,
                length: 0,
                head: table.head(),
                endings: [false, true],
                ruled: false,
                turn_elapsed: 5,
                turn_held: 6,
            })),
        ),
        ("ready", Message::Ready(players[1].clone())),
        ("proposal", Message::Proposal(proposal)),
        ("agreement", Message::Agreement(table.agreement().clone())),
        ("entries", Message::Entries(id, vec![entry.signed().clone()])),
        (
            "ending",
            Message::Ending(
                id,
                table.write_ending(Seat::One, EndingKind::ClaimAway, &guest.identity).unwrap().signed().clone(),
            ),
        ),
        ("offer", Message::Offer(id, table.write_offer(Seat::One, OfferKind::Draw, &guest.identity).unwrap())),
        ("decline", Message::Decline { head: id, kind: OfferKind::Takeback(Seat::One) }),
        ("rematch", Message::Rematch(id, setup)),
        ("decline-rematch", Message::DeclineRematch),
        ("chat", Message::Chat(line, "五目".parse().unwrap())),
        ("chat-seen", Message::ChatSeen(line)),
        ("gallery", Message::Gallery(name.clone(), "hi".parse().unwrap())),
        ("open-gallery", Message::OpenGallery(true)),
        ("audience", Message::Audience(vec![name])),
        ("seated", Message::Seated(Seat::One)),
        ("opponent", Message::Opponent(Whereabouts::AwayFor(300))),
        ("ruling", Message::Ruling(id, table.write_ruling(Ground::Away(Seat::One), &guest.identity))),
        ("claim-win", Message::ClaimWin),
        ("bye", Message::Bye(Bye::Replaced)),
        ("crowd", Message::Crowd(968)),
        (
            "announcement",
            Message::Announcement(Announcement { text: "hi".parse().unwrap(), stamp: Some(Timestamp(8)) }),
        ),
        ("countdown", Message::Countdown { id, length: 2, left: 30_000 }),
        ("lag", Message::Lag { id, length: 9, seat: Seat::One, owed: 1800 }),
        ("withdraw-rematch", Message::WithdrawRematch(id)),
        ("review", Message::Review { id, turn: 4, line: Some(review) }),
        ("queue-order", Message::QueueOrder(QueueOrder::Remove(QueueTicket(5)))),
        ("queue-roll", Message::QueueRoll(roll)),
        ("watchers", Message::Watchers(vec![(7, "Sam".parse().unwrap())])),
        ("remove-watcher", Message::RemoveWatcher(7)),
        ("queue-place", Message::QueuePlace(QueuePlace::PassedOver)),
    ] {
        pin(label, encode(&message));
    }
    if std::env::var_os("BLESS").is_some() {
        fs::write(golden_file("wire-3.txt"), &golden).unwrap();
    }
    assert_golden("wire-3.txt", golden.as_bytes());
}

/// Private files are stored. Links and the WebSocket's handshake lead up to the hello, so they outlast a version too.
#[test]
fn private_files_links_and_the_handshake_have_not_changed() {
    let (key, secret) = (profile(0).identity.public(), Secret::from([3; 12]));
    let site: Site = "https://club.example".parse().unwrap();
    let addresses = vec!["127.0.0.1:5556".parse().unwrap(), "[::1]:5556".parse().unwrap()];
    let direct = Route::Guest { addresses: addresses.clone(), own_port: Some(5556) };
    let web = Route::Web { site: site.clone(), carrier: Carrier::WebSocket, addresses: Vec::new(), room: None };

    let mut dialer = Handshake::dial(&profile(1).identity, None, [1; 32]).unwrap();
    let mut listener = Handshake::answer(&profile(0).identity, [2; 32]).unwrap();
    listener.handle_message(&dialer.poll_message().unwrap()).unwrap();

    let reply = Reply::new(key, key, Findings { addresses: addresses.clone(), reach: Reach::Filtered });
    let detour = Some(Detour { key: PublicKey([5; 32]), address: addresses[0], secret });
    let join = Invite { purpose: Purpose::Join, key, secret, addresses, detour, reach: Some(Reach::Mapped) };
    let watch = Invite { purpose: Purpose::Watch, key, secret, addresses: Vec::new(), detour: None, reach: None };
    let lines = [
        hex_line("side-file", &encode(&SideFile { route: direct, settled: true })),
        hex_line("side-file", &encode(&SideFile { route: web, settled: false })),
        hex_line("socket-answer", &listener.poll_message().unwrap()),
        format!("{reply}\n{join}\n{}\n", WebLink::new(site, watch)),
    ];
    assert_golden("lasting.txt", lines.concat().as_bytes());
}

#[test]
fn a_cut_file_keeps_its_whole_items_and_any_other_damage_is_reported() {
    let whole = saved_match();
    let mut entries = None;
    for length in (0..whole.len()).step_by(3) {
        let cut = Record::parse(&whole[..length]).ok().map(|record| record.table.length());
        assert!(cut >= entries, "cut at {length}");
        entries = cut;

        let mut flipped = whole.clone();
        flipped[length] ^= 0x10;
        assert!(Record::parse(&flipped).is_err(), "flipped at {length}");
    }
    assert_eq!(entries, Some(8));
    let half_written = [&whole[..whole.len() - 40], &[0; 40]].concat();
    assert_eq!(Record::parse(&half_written).unwrap().table.verdict(), None);
    assert_eq!(Record::parse(&[&whole[..], &[0; 150]].concat()).unwrap().length, whole.len());
}
