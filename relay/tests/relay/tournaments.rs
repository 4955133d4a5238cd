//! Making, playing, deciding and exporting a tournament.

use visavis_client::Folder;
use visavis_protocol::{
    Basis, BoardCard, BoardNumber, BoardResult, BoardScore, FromLobby, List, LobbyRefusal, Query, System, TieBreak,
    ToLobby, TournamentCard, TournamentNumber, TournamentState, TournamentTerms,
};
use visavis_session::*;
use visavis_table::*;

use crate::{Person, Relay, play, play_out, relay, tictactoe};

const FIRST: TournamentNumber = TournamentNumber(1);

pub fn terms(system: System) -> TournamentTerms {
    TournamentTerms { pause: 0, ..TournamentTerms::new(system, Setup { time: TimeControl::RATED, ..tictactoe() }) }
}

pub fn card_when(person: &mut Person, holds: impl Fn(&TournamentCard) -> bool) -> TournamentCard {
    person.lobby_when(|lobby| lobby.tournaments.front().is_some_and(|(card, _)| holds(card))).tournaments[0].0.clone()
}

pub fn is_finished(card: &TournamentCard) -> bool {
    card.state == TournamentState::Finished
}

fn points(person: &mut Person) -> Vec<String> {
    let List::Standings(_, page) = person.list(Query::Standings { number: FIRST, page: 0 }) else {
        panic!("another list")
    };
    page.items.iter().map(|placing| format!("{} {}", placing.name, placing.half_points)).collect()
}

fn boards(person: &mut Person, round: u16) -> Vec<BoardCard> {
    let query = Query::Boards { number: FIRST, round: Some(round), page: 0 };
    let List::Boards(_, page) = person.list(query) else { panic!("another list") };
    page.items
}

/// Olga has begun it, and does not play.
pub fn begun<const N: usize>(relay: &Relay, terms: TournamentTerms, names: [&str; N]) -> (Person, [Person; N]) {
    let mut olga = Person::register(relay, "Olga");
    olga.ask(ToLobby::Create(terms, None)).unwrap();
    let mut players = names.map(|name| Person::enter(relay, name));
    players.iter_mut().for_each(|player| drop(player.ask(ToLobby::Enter(FIRST)).unwrap()));
    olga.ask(ToLobby::Begin(FIRST)).unwrap();
    (olga, players)
}

#[test]
fn each_limit_refuses_with_its_reason() {
    let relay = relay("");
    let (mut olga, mut sam) = (Person::register(&relay, "Olga"), Person::enter(&relay, "Sam"));
    let swiss = terms(System::Swiss);
    assert_eq!(sam.ask(ToLobby::Create(swiss, None)), Err(LobbyRefusal::NeedsAccount));
    assert_eq!(sam.ask(ToLobby::Enter(FIRST)), Err(LobbyRefusal::NoSuchTournament));
    assert_eq!(sam.ask(ToLobby::Withdraw), Err(LobbyRefusal::NotEntered));
    for bad in [
        TournamentTerms { rounds: Some(0), ..swiss },
        TournamentTerms { rounds: Some(21), ..swiss },
        TournamentTerms { pause: 3601, ..swiss },
        TournamentTerms { starts_in: Some(Millis::MAX), ..swiss },
    ] {
        assert_eq!(olga.ask(ToLobby::Create(bad, None)), Err(LobbyRefusal::BadTournament));
    }
    let by_discs = TournamentTerms { tie_break: Some(TieBreak::Discs), ..swiss };
    assert_eq!(olga.ask(ToLobby::Create(by_discs, None)), Err(LobbyRefusal::BadTieBreak));
    olga.ask(ToLobby::Create(terms(System::RoundRobin), None)).unwrap();
    olga.ask(ToLobby::Create(TournamentTerms { setup: swiss.setup.rated(), ..swiss }, None)).unwrap();
    assert_eq!(olga.ask(ToLobby::Create(swiss, None)), Err(LobbyRefusal::OrganizesTooMany(2)));
    assert_eq!(sam.ask(ToLobby::Enter(TournamentNumber(2))), Err(LobbyRefusal::RatedNeedsAccounts));
    olga.ask(ToLobby::Enter(TournamentNumber(2))).unwrap();
    assert_eq!(olga.ask(ToLobby::Enter(FIRST)), Err(LobbyRefusal::AlreadyEntered(TournamentNumber(2))));
    assert_eq!(olga.ask(ToLobby::Begin(FIRST)), Err(LobbyRefusal::TooFewPlayers));
    let board = BoardNumber { tournament: FIRST, round: 0, board: 0 };
    for request in [ToLobby::Begin(FIRST), ToLobby::Stop(FIRST), ToLobby::Decide(board, BoardScore::Draw)] {
        assert_eq!(sam.ask(request), Err(LobbyRefusal::NotOrganizer));
    }
    assert_eq!(olga.ask(ToLobby::Decide(board, BoardScore::Draw)), Err(LobbyRefusal::NoSuchBoard));

    // An entry outlasts its link.
    for number in 0..32 {
        Person::enter(&relay, &format!("P{number}")).ask(ToLobby::Enter(FIRST)).unwrap();
    }
    assert_eq!(sam.ask(ToLobby::Enter(FIRST)), Err(LobbyRefusal::TournamentFull(32)));
    olga.ask(ToLobby::Begin(FIRST)).unwrap();
    assert_eq!(olga.ask(ToLobby::Begin(FIRST)), Err(LobbyRefusal::AlreadyBegun));
    assert_eq!(sam.ask(ToLobby::Enter(FIRST)), Err(LobbyRefusal::EntriesClosed));
}

#[test]
fn a_relay_hosts_a_hundred_at_a_time() {
    let mut relay = relay("");
    let create = || ToLobby::Create(terms(System::Swiss), None);
    for number in 0..50 {
        let mut organizer = Person::register(&relay, &format!("Olga{number}"));
        organizer.ask(create()).unwrap();
        organizer.ask(create()).unwrap();
    }
    // This address has registered all the names that it may, which a restart forgets.
    relay.restart();
    assert_eq!(Person::register(&relay, "Sam").ask(create()), Err(LobbyRefusal::TooManyTournaments(100)));
}

#[test]
fn it_starts_at_its_time_and_outlasts_kill_9_at_each_step() {
    let mut relay = relay("");
    let mut both = [Person::register(&relay, "Ada"), Person::enter(&relay, "Mei")];
    let mut restart = |both: &mut [Person; 2]| {
        relay.restart();
        both.iter_mut().for_each(|person| person.event(|event| matches!(event, Event::LobbyLink(true)).then_some(())));
    };
    both[0]
        .ask(ToLobby::Create(TournamentTerms { starts_in: Some(20_000), ..terms(System::RoundRobin) }, None))
        .unwrap();
    both.iter_mut().for_each(|person| drop(person.ask(ToLobby::Enter(FIRST)).unwrap()));
    restart(&mut both);
    both.iter_mut().for_each(|person| drop(person.view_when(|_| true)));
    restart(&mut both);
    play(&mut both, "a1 a2");
    restart(&mut both);
    play(&mut both, "b1 b2 c1");
    both[0].ruled();
    restart(&mut both);
    assert_eq!(points(&mut both[0]), ["Ada 2", "Mei 0"]);
    assert_eq!(boards(&mut both[0], 1)[0].result, Some(BoardResult { score: BoardScore::First, basis: Basis::Played }));
}

#[test]
fn the_organizer_ends_a_game_and_corrects_a_result_and_the_games_export() {
    let relay = relay("");
    let (mut olga, mut both) = begun(&relay, terms(System::Swiss), ["Ada", "Mei"]);
    let board = BoardNumber { tournament: FIRST, round: 1, board: 1 };
    play(&mut both, "a1 a2");
    assert!(boards(&mut olga, 1)[0].table.is_some());
    olga.ask(ToLobby::Decide(board, BoardScore::Second)).unwrap();
    let told =
        both[0].event(|event| if let Event::Lobby(FromLobby::Decided(board)) = event { board.result } else { None });
    assert_eq!(told, BoardResult { score: BoardScore::Second, basis: Basis::Organizer });
    assert_eq!(both[1].ruled().0, None);
    assert_eq!(card_when(&mut olga, is_finished).winner.unwrap().0.as_str(), "Mei");
    olga.ask(ToLobby::Decide(board, BoardScore::First)).unwrap();
    assert_eq!(points(&mut olga), ["Ada 2", "Mei 0"]);
    assert_eq!(card_when(&mut olga, is_finished).winner.unwrap().0.as_str(), "Ada");

    olga.send(Command::Lobby(LobbyCommand::Export(FIRST)));
    let records =
        olga.event(|event| if let Event::Exported(_, records) = event { Some(records.clone()) } else { None });
    assert_eq!(Vec::from_iter(records.iter().map(|(_, path)| Folder::read(path).unwrap().table.plies().len())), [2]);
}

#[test]
fn a_swiss_takes_a_latecomer_and_goes_on_after_a_withdrawal() {
    let relay = relay("");
    let (mut olga, mut both) =
        begun(&relay, TournamentTerms { rounds: Some(3), ..terms(System::Swiss) }, ["Ada", "Mei"]);
    both.iter_mut().for_each(|person| drop(person.view_when(|_| true)));
    let mut sam = Person::enter(&relay, "Sam");
    sam.ask(ToLobby::Enter(FIRST)).unwrap();
    both[1].ask(ToLobby::Withdraw).unwrap();
    let first = both[0].view_when(|_| true).id;
    play(&mut both, "a1 a2 b1 b2 c1");
    // Still at the last board.
    let [mut ada, _mei] = both;
    ada.view_when(|view| view.id != first);
    assert_eq!(play_out(&mut [sam, ada]), 0, "Ada has moved first before");
    // The two who are left have met.
    assert_eq!(card_when(&mut olga, is_finished).rounds, Some(2));
    assert_eq!(points(&mut olga), ["Sam 2", "Ada 2", "Mei 0"]);
}

#[test]
fn a_title_and_a_count_of_discs_outlast_a_restart() {
    let mut relay = relay("");
    let setup = Setup { time: TimeControl::RATED, ..Setup::new(visavis_rules::Variant::Reversi) };
    let terms = TournamentTerms { setup, tie_break: Some(TieBreak::Discs), ..terms(System::Swiss) };
    let mut both = [Person::register(&relay, "Ada"), Person::enter(&relay, "Mei")];
    both[0].ask(ToLobby::Create(terms, "Disc Cup".parse().ok())).unwrap();
    both.iter_mut().for_each(|person| drop(person.ask(ToLobby::Enter(FIRST)).unwrap()));
    both[0].ask(ToLobby::Begin(FIRST)).unwrap();
    let mut game = both[0].view_when(|_| true).game().clone();
    let mut moves = Vec::new();
    while let Some(mv) = game.legal_moves().first().copied() {
        moves.push(setup.variant.move_name(mv));
        game.play(mv).unwrap();
    }
    play(&mut both, &moves.join(" "));
    card_when(&mut both[0], is_finished);
    relay.restart();
    let List::Standings(card, page) = Person::enter(&relay, "Sam").list(Query::Standings { number: FIRST, page: 0 })
    else {
        panic!("another list")
    };
    assert_eq!((card.title, card.tie_breaks), ("Disc Cup".parse().ok(), [TieBreak::Discs, TieBreak::Brightwell]));
    let mut discs = game.outcome().unwrap().score;
    discs.sort_unstable_by(|one, other| other.cmp(one));
    assert_eq!(Vec::from_iter(page.items.iter().map(|placing| placing.tie_breaks[0] as u16 / 4)), discs);
}
