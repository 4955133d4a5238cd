//! The bytes of every layout, with every variant, as they are in relays' databases.

use std::{fmt::Debug, net::SocketAddr};

use data_encoding::HEXLOWER;
use visavis_protocol::{
    Basis, BoardResult, BoardScore, PastGame, Rating, Secret, System, TieBreak, TournamentNumber, TournamentState,
    TournamentTerms,
};
use visavis_rules::{Reason, Variant};
use visavis_table::{Digest, Name, PublicKey, Seat, Setup, Timestamp, encode};

use super::{
    Storage,
    layout::{Stored, pack, unpack},
};
use crate::{
    mail::{AuthoredLine, BoardOutcome, Job, Letter, OpenReport, Secrets, Shelved},
    people::{Handle, Origin, Sanction, Who},
    tournament::{Entrant, PairedBoard, Round, Tournament},
    wall_time::WallTime,
};

/// Adds a line to `lines`, after checking that the value is read back as it was.
fn pin<T: Stored + Debug>(lines: &mut String, label: &str, value: T) {
    let bytes = pack(&value);
    assert_eq!(format!("{:?}", unpack::<T>(&bytes)), format!("{:?}", Some(value)));
    *lines += &format!("{label} {}\n", HEXLOWER.encode(&bytes));
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn origin(address: &str) -> Origin {
    address.parse::<SocketAddr>().unwrap().into()
}

fn tournament() -> Tournament {
    let setup = Setup::new(Variant::Reversi);
    let terms = TournamentTerms {
        system: System::Swiss,
        setup,
        rounds: Some(5),
        pause: 300,
        starts_in: Some(9000),
        tie_break: Some(TieBreak::Brightwell),
    };
    let mut tournament = Tournament::new(TournamentNumber(200), terms, name("Olga"), WallTime(Timestamp(1)));
    let (ada, mei) = (Who::guest("Ada", PublicKey([1; 32])), Who::guest("Mei", PublicKey([2; 32])));
    let rating = Some(Rating { points: 1662, provisional: true });
    tournament.players = vec![
        Entrant { is_account: true, ..Entrant::new(&ada, rating) },
        Entrant { has_withdrawn: true, ..Entrant::new(&mei, None) },
    ];
    let board = PairedBoard {
        players: [1, 0],
        result: Some(BoardResult { score: BoardScore::Second, basis: Basis::Forfeit }),
        room: Some(Secret::from([3; 12])),
        game: Some(Digest([4; 32])),
        final_score: Some([20, 44]),
        failed_starts: [5, 6],
        have_appeared: [true, false],
        waiting_since: None,
    };
    tournament.rounds =
        vec![Round { boards: vec![board, PairedBoard::default()], bye: Some(1), is_bye_unclaimed: true }];
    tournament.title = "Cup".parse().ok();
    tournament.began_at = Some(WallTime(Timestamp(5)));
    tournament.planned_rounds = Some(7);
    tournament.winner = Some((name("Ada"), 2));
    tournament
}

fn records() -> Vec<Shelved> {
    let account = Some(name("Ada").folded());
    let author = Who { name: name("Ada"), key: PublicKey([1; 32]), origin: origin("192.0.2.1:1"), account };
    let line = AuthoredLine { stamp: Timestamp(1000), author, text: "hello".parse().unwrap() };
    let handle = Handle::Account(name("Sam").folded());
    vec![
        Shelved::Tournament(tournament()),
        Shelved::Letter(Letter { to: name("Mei"), line: line.clone() }),
        Shelved::Announcement(Timestamp(2000), "news".parse().unwrap()),
        Shelved::ReadMark(handle.clone(), Timestamp(2000)),
        Shelved::Welcome("welcome".parse().ok()),
        Shelved::Moderator(name("Olga")),
        Shelved::Sanction(Sanction {
            imposed: Timestamp(3000),
            name: name("Sam"),
            handles: vec![handle],
            is_ban: true,
            until: WallTime(Timestamp(4000)),
            reason: "rude".parse().unwrap(),
        }),
        Shelved::Report(OpenReport { line, reporter: Who::guest("Mei", PublicKey([2; 32])) }),
    ]
}

fn shelve_all() -> Storage {
    let mut storage = Storage::in_memory().unwrap();
    storage.carry_out(records().into_iter().map(Box::new).map(Job::Shelve).collect(), WallTime::default()).unwrap();
    storage
}

#[test]
fn every_blob_keeps_its_bytes() {
    let mut lines = String::new();
    let (setup, names) = (Setup::new(Variant::Reversi), [name("Ada"), name("Mei")]);
    let (winner, reason, ended) = (Some(Seat::One), Reason::Score, Timestamp(1000));
    pin(&mut lines, "game", PastGame { id: Digest([4; 32]), setup, names, winner, reason, score: None, ended });
    let reasons = encode(&[
        Reason::Line,
        Reason::Full,
        Reason::Score,
        Reason::Foul,
        Reason::Passes,
        Reason::Resigned,
        Reason::Time,
        Reason::Abandoned,
        Reason::Agreed,
        Reason::Aborted,
    ]);
    lines += &format!("reasons {}\n", HEXLOWER.encode(&reasons));
    pin(&mut lines, "secrets", Secrets { code: Some((*b"K7M4QX").try_into().unwrap()), watch: Secret::from([3; 12]) });
    let outcomes =
        vec![BoardOutcome::Played(winner), BoardOutcome::Forfeit(Seat::One), BoardOutcome::Again([true, false])];
    pin(&mut lines, "outcomes", outcomes);
    let [v4, v6] = ["192.0.2.1:1", "[2001:db8::1]:1"].map(origin).map(Handle::Address);
    pin(&mut lines, "handles", vec![Handle::Key([1; 32]), Handle::Account(name("Ada").folded()), v4, v6]);
    pin(&mut lines, "systems", vec![System::RoundRobin, System::Swiss]);
    pin(&mut lines, "states", vec![TournamentState::Open, TournamentState::Running, TournamentState::Finished]);
    pin(&mut lines, "scores", vec![BoardScore::First, BoardScore::Draw, BoardScore::Second, BoardScore::Neither]);
    pin(&mut lines, "bases", vec![Basis::Played, Basis::Forfeit, Basis::Organizer]);

    let rows =
        "SELECT group_concat(shelf || ' ' || lower(hex(key) || ':' || hex(record)) || char(10), '') FROM shelves";
    lines += &shelve_all().connection.query_one(rows, [], |row| row.get::<_, String>(0)).unwrap();
    assert!(lines.lines().eq(include_str!("../../tests/fixtures/layouts.txt").lines()), "{lines}");
}

#[test]
fn every_record_is_loaded_as_it_was_shelved_until_it_is_taken_off() {
    let mut storage = shelve_all();
    let mut shelves = storage.load().unwrap().shelves;
    let ((announced, text), (reader, read)) = (shelves.announcements.remove(0), shelves.read_marks.remove(0));
    let loaded = [
        Shelved::Tournament(shelves.tournaments.remove(0)),
        Shelved::Letter(shelves.letters.remove(0)),
        Shelved::Announcement(announced, text),
        Shelved::ReadMark(reader, read),
        Shelved::Welcome(shelves.welcome),
        Shelved::Moderator(shelves.moderators.remove(0)),
        Shelved::Sanction(shelves.sanctions.remove(0)),
        Shelved::Report(shelves.reports.remove(0)),
    ];
    assert_eq!(format!("{loaded:?}"), format!("{:?}", records()));

    storage.carry_out(loaded.iter().map(Shelved::key).map(Job::Unshelve).collect(), WallTime::default()).unwrap();
    assert_eq!(storage.connection.query_one("SELECT count(*) FROM shelves", [], |row| row.get(0)), Ok(0));
}

#[test]
fn what_a_tournament_has_gained_keeps_its_bytes() {
    let query = "SELECT lower(hex(additions)) FROM shelves WHERE additions NOT NULL";
    let additions: String = shelve_all().connection.query_one(query, [], |row| row.get(0)).unwrap();
    assert_eq!(additions, "01034375700103010500010201142c00");
    assert_eq!(super::layout::pack(&BoardOutcome::Counted(Some(Seat::One), [20, 44])), [3, 1, 1, 20, 44]);
}

#[test]
fn a_tournament_that_schema_2_finished_keeps_its_tie_breaks_when_it_is_saved_again() {
    for (state, keeps_them) in [(TournamentState::Finished, true), (TournamentState::Running, false)] {
        let mut storage = Storage::in_memory().unwrap();
        let save = |storage: &mut Storage, tournament| {
            let job = Job::Shelve(Box::new(Shelved::Tournament(tournament)));
            storage.carry_out(vec![job], WallTime::default()).unwrap();
        };
        save(&mut storage, Tournament { state, ..tournament() });
        storage.connection.execute("UPDATE shelves SET additions = NULL", []).unwrap();
        let mut inherited = storage.load().unwrap().shelves.tournaments.remove(0);
        inherited.finish();
        save(&mut storage, inherited);
        assert_eq!(storage.load().unwrap().shelves.tournaments[0].has_first_tie_breaks, keeps_them);
    }
}
