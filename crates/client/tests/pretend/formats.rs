//! Golden bytes for the wire and the saved match, and what damage does to a file.
//!
//! A failure here means that a format has changed. Before a format is released, `BLESS=1` rewrites
//! the files; afterward it needs a new version number, and these files must keep opening.

use std::{fmt::Write, fs, path::Path};

use visavis_protocol::*;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::world::profile;

fn assert_golden(name: &str, bytes: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name);
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, bytes).unwrap();
    }
    assert!(fs::read(&path).unwrap() == bytes, "{name} has changed");
}

fn saved_match() -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/match-1.visavis")).unwrap()
}

/// Has every kind of item and action: a drawn starter, a throw, a score, a takeback and a resignation.
#[test]
fn the_saved_match_has_not_changed() {
    let time = TimeControl::Budget { base: 300_000, increment: 3000 };
    let mut world = crate::world::World::new(1, Setup { time, ..Setup::new(Variant::Dice { solo: false }) });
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

/// One of each, with the last variant of every enum inside them.
fn lobby_messages(id: MatchId, name: &Name, setup: Setup, room: Secret) -> Vec<Message> {
    let (name, text, password) = (|| name.clone(), || "hi".parse().unwrap(), || "open sesame".parse().unwrap());
    let (game, page, number, rating) = (Kind::Dice, 2, TableNumber(300), Rating { points: 1662, provisional: true });
    let queries = vec![
        Query::People { only_free: true, page },
        Query::Tables { game: Some(game), page },
        Query::Ranking { game, page },
    ];
    let seats = [Some(Sitter { name: name(), rating: Some(rating), ready: true }), None];
    let (table, line) = (
        TableCard { number, setup: setup.rated(), seats, playing: false, spectators: 3 },
        LobbyLine { from: name(), text: text() },
    );
    let past =
        PastGame { id, setup, names: [name(), name()], winner: None, reason: Reason::Aborted, ended: Timestamp(9) };
    fn page_of<T>(item: T) -> Page<T> {
        Page { number: 2, total: 81, items: vec![item] }
    }
    let requests = [
        ToLobby::List(Query::History { player: Some(name()), page }),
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
    ];
    let news = [
        FromLobby::Done,
        FromLobby::Refused(LobbyRefusal::GameGone),
        FromLobby::Confirmed(Confirmation::Unblocked(name())),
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
            activity: Activity::Seated,
        }))),
        FromLobby::Updated(List::Tables(page_of(table))),
        FromLobby::Lines(vec![line.clone()]),
        FromLobby::Told { to: name(), line },
        FromLobby::Challenge(Challenge { other: name(), setup, mine: true }, ChallengeState::Lapsed),
        FromLobby::Ticket(Ticket::Play { room, seat: Seat::One, setup }),
        FromLobby::Ticket(Ticket::Watch { room }),
        FromLobby::Rated { game, before: Rating { points: 1500, ..rating }, after: rating },
    ];
    requests.into_iter().map(|request| Message::ToLobby(Box::new(request))).chain(news.map(Message::from)).collect()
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
    let mut pin = |label: &str, bytes: Vec<u8>| {
        writeln!(golden, "{label} {}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>()).unwrap();
    };
    pin("hello", Versions { oldest: 1, newest: 1 }.to_hello());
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
    pin("ring", encode(&Request::Ring));
    pin("resume", encode(&Request::Resume { id, previous: None }));
    pin("answers", encode(&[Answer::Welcome, Answer::Wait, Answer::Denied(Denial::Banned), Answer::AlreadySeated(id)]));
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
                id,
                length: 0,
                head: table.head(),
                endings: [false, true],
                ruled: false,
                turn_elapsed: 5,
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
        ("announcement", Message::Announcement("hi".parse().unwrap())),
    ] {
        pin(label, encode(&message));
    }
    let addresses = vec!["127.0.0.1:5556".parse().unwrap(), "[::1]:5556".parse().unwrap()];
    pin(
        "side-file",
        encode(&SideFile { route: Route::Guest { addresses: addresses.clone(), own_port: Some(5556) }, settled: true }),
    );
    let (key, detour) =
        (host.identity.public(), Some(Detour { key: PublicKey([5; 32]), address: addresses[0], secret }));
    let findings = Findings { addresses: addresses.clone(), reach: Reach::Filtered };
    writeln!(golden, "{}", Reply::new(key, key, findings)).unwrap();
    let reach = Some(Reach::Mapped);
    writeln!(golden, "{}", Invite { purpose: Purpose::Join, key, secret, addresses, detour, reach }).unwrap();
    assert_golden("wire-1.txt", golden.as_bytes());
}

#[test]
fn what_version_2_adds_to_the_wire_has_not_changed() {
    let mut golden = String::new();
    let line = ReviewLine { played: 3, tried: vec![Move::Place(Point::new(1, 2))] };
    let setup = Setup { time: TimeControl::of_days(3), ..Setup::new(Variant::Reversi) };
    let (name, secret, site) =
        (profile(0).name, Secret::from([3; 12]), "https://club.example".parse::<Site>().unwrap());
    let rules = QueueRules { setup, is_open: true, is_once_each: false, wants_guest: true };
    let roll = QueueRoll { rules, called: None, offset: 1, total: 2, waiting: vec![(QueueTicket(5), name.clone())] };
    let route = Route::Web { site: site.clone(), carrier: Carrier::WebSocket, addresses: Vec::new(), room: None };
    let mut handshake = Handshake::dial(&profile(1).identity, None, [1; 32]).unwrap();
    let mut answer = Handshake::answer(&profile(0).identity, [2; 32]).unwrap();
    answer.handle_message(&handshake.poll_message().unwrap()).unwrap();
    for (label, bytes) in [
        ("hello", Versions::OURS.to_hello()),
        ("features", Features::VERSION_1.to_payload()),
        ("envelope", encode(&Message::Envelope(decode(&[2, 0x7f, 9]).unwrap()))),
        ("countdown", encode(&Message::from(News::Countdown { id: Digest([7; 32]), length: 2, left: 30_000 }))),
        ("lag", encode(&Message::from(News::Lag { id: Digest([7; 32]), length: 9, seat: Seat::One, owed: 1800 }))),
        (
            "to-club",
            encode(&Message::from(ToClub::Create(TournamentTerms::new(System::Swiss, Setup::new(Variant::Reversi))))),
        ),
        ("from-club", encode(&Message::from(FromClub::Exporting { games: vec![Digest([7; 32])], left: 3 }))),
        ("withdraw-rematch", encode(&Message::from(News::WithdrawRematch(Digest([7; 32]))))),
        ("review", encode(&Message::from(News::Review { id: Digest([7; 32]), turn: 4, line: Some(line) }))),
        ("all-features", Features::ALL.to_payload_with(Some(&Entrances::new(site.clone(), 5555)))),
        ("look", encode(&Request::Look(secret))),
        ("preview", encode(&Preview::new(name.clone(), None, setup, GuestSeat::Queue))),
        ("answers", encode(&[Answer::Preview, Answer::Queued, Answer::Denied(Denial::RelayBusy)])),
        ("queue-order", encode(&Message::from(News::QueueOrder(QueueOrder::Remove(QueueTicket(5)))))),
        ("queue-roll", encode(&Message::from(News::QueueRoll(roll)))),
        ("queue-place", encode(&Message::from(News::QueuePlace(QueuePlace::PassedOver)))),
        ("step-board", encode(&Message::from(ToClub::StepBoard { backward: true }))),
        ("moderate", encode(&Message::from(ToClub::Moderate(Moderation::Welcome(None))))),
        ("club-query", encode(&Message::from(ToClub::List(ClubQuery::Reports)))),
        ("club-list", encode(&Message::from(FromClub::Listed(ClubList::Reports(Vec::new(), 4))))),
        ("at-board", encode(&Message::from(FromClub::AtBoard(None)))),
        ("socket-answer", answer.poll_message().unwrap()),
        ("side-file", encode(&SideFile { route, settled: false })),
    ] {
        writeln!(golden, "{label} {}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>()).unwrap();
    }
    let key = profile(0).identity.public();
    let invite = Invite { purpose: Purpose::Watch, key, secret, addresses: Vec::new(), detour: None, reach: None };
    writeln!(golden, "{}", WebLink::new(site, invite)).unwrap();
    assert_golden("wire-2.txt", golden.as_bytes());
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
