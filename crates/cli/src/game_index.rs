//! What the list of saved matches shows, kept so that it need not check every signature again.
//!
//! A match is read when its file is new or has changed. The index can be deleted, and nothing is played or replayed
//! from it.

use std::{collections::HashMap, fs, time::SystemTime};

use serde::{Deserialize, Serialize};
use visavis_client::{Folder, Writing, write_atomically};
use visavis_rules::{Color, Point, Reason};
use visavis_session::{Computer, Holder, MatchView, RecordName, Route, StoreError};
use visavis_table::{Name, PublicKey, Seat, Setup, Timestamp, decode, encode};

use crate::DataDir;

const FILE: &str = "games.index";
const HEADER: &[u8] = b"visavis index\n\x01\x00";

/// How many matches are read between one report and the next, and between one saving and the next.
const BATCH: usize = 50;
const BETWEEN_SAVES: usize = 10 * BATCH;

/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Unfinished,
    /// A slow game, in which this seat is to move.
    Awaits(Seat),
    Won(Seat),
    Drawn,
    Aborted,
    /// A game alone, with its points if it was played out.
    Over(Option<u16>),
}

/// One match, as the list needs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub created: Timestamp,
    pub setup: Setup,
    /// By seat.
    pub names: [Name; 2],
    /// In a game over a network.
    pub opponent: Option<PublicKey>,
    pub level: Option<u8>,
    pub standing: Standing,
    /// The last position.
    pub stones: Vec<(Point, Color)>,
}

impl Summary {
    fn new(view: &MatchView, created: Timestamp, level: Option<u8>) -> Self {
        let standing = match (&view.verdict, view.due) {
            (None, Some(due)) if view.is_slow() => Standing::Awaits(due.seat()),
            (None, _) => Standing::Unfinished,
            (Some(verdict), _) if verdict.outcome.reason == Reason::Aborted => Standing::Aborted,
            (Some(verdict), _) if view.terms.setup.variant.is_solo() => {
                Standing::Over(verdict.outcome.score.first().copied())
            }
            (Some(verdict), _) => verdict.winner.map_or(Standing::Drawn, Standing::Won),
        };
        let other = view.remote_seat();
        Self {
            created,
            setup: view.terms.setup,
            names: Seat::BOTH.map(|seat| view.name(seat).clone()),
            opponent: other.and_then(|seat| view.keys[seat.index()]),
            level,
            standing,
            stones: view.game().board().into_iter().flat_map(|board| board.stones()).collect(),
        }
    }
}

/// A file in the folder of matches.
#[derive(Clone, Debug)]
pub struct IndexedGame {
    pub name: RecordName,
    pub summary: Result<Summary, StoreError>,
}

impl IndexedGame {
    /// The player's own, unless they have watched it or shared a screen.
    pub fn own_seat(&self) -> Option<Seat> {
        let holder = self.name.holder();
        if holder == Holder::Computer { Some(Seat::Zero) } else { holder.seat() }
    }

    fn read(folder: &Folder, name: RecordName) -> Self {
        let level = match folder.side_file(&name).map(|side_file| side_file.route) {
            Some(Route::Computer(Computer::Level(level))) => Some(level),
            _ => None,
        };
        let summary = folder
            .listing(name.clone())
            .record
            .map(|record| Summary::new(&MatchView::new(&record.table, name.holder(), None), record.created, level));
        Self { name, summary }
    }
}

/// A file's length and the time of its last change.
type Stamp = (u64, Option<SystemTime>);

/// Brings the index up to date.
pub struct GameIndex {
    data: DataDir,
    known: HashMap<String, (Stamp, Summary)>,
    /// The most recently played last.
    unread: Vec<(RecordName, Stamp)>,
    unsaved: usize,
}

impl GameIndex {
    /// Also gives the games that it knows already.
    pub fn open(data: &DataDir) -> (Self, Vec<IndexedGame>) {
        let bytes = fs::read(data.file(FILE)).unwrap_or_default();
        let mut saved: HashMap<String, (Stamp, Summary)> =
            bytes.strip_prefix(HEADER).and_then(decode).unwrap_or_default();
        let mut index = Self { data: data.clone(), known: HashMap::new(), unread: Vec::new(), unsaved: 0 };
        let mut games = Vec::new();
        for (name, metadata) in data.matches().files() {
            let stamp = (metadata.len(), metadata.modified().ok());
            match saved.remove_entry(name.as_str()).filter(|(_, (known, _))| *known == stamp) {
                Some((key, entry)) => {
                    games.push(IndexedGame { name, summary: Ok(entry.1.clone()) });
                    index.known.insert(key, entry);
                }
                None => index.unread.push((name, stamp)),
            }
        }
        index.unread.reverse();
        // What is left over has been deleted, and must not be remembered.
        index.unsaved = saved.len();
        (index, games)
    }

    /// Reads whatever is new, which may take a while.
    pub fn all(data: &DataDir) -> Vec<IndexedGame> {
        let (mut index, mut games) = Self::open(data);
        while index.unread() > 0 {
            games.extend(index.read_more());
        }
        games
    }

    /// How many matches have yet to be read.
    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    /// Reads and checks a few more, the most recently played first.
    pub fn read_more(&mut self) -> Vec<IndexedGame> {
        let folder = self.data.matches();
        let mut games = Vec::new();
        for (name, stamp) in self.unread.split_off(self.unread.len().saturating_sub(BATCH)) {
            let game = IndexedGame::read(&folder, name);
            if let Ok(summary) = &game.summary {
                self.known.insert(game.name.as_str().to_owned(), (stamp, summary.clone()));
                self.unsaved += 1;
            }
            games.push(game);
        }
        if self.unsaved >= BETWEEN_SAVES || self.unread.is_empty() {
            self.save();
        }
        games
    }

    /// An index that cannot be saved is built again.
    fn save(&mut self) {
        if std::mem::take(&mut self.unsaved) > 0 {
            let _ =
                write_atomically(&self.data.file(FILE), &[HEADER, &encode(&self.known)].concat(), Writing::Replacement);
        }
    }
}

impl Drop for GameIndex {
    fn drop(&mut self) {
        self.save();
    }
}

#[test]
fn only_new_and_changed_files_are_read_and_a_damaged_index_is_built_again() {
    use visavis_session::{Command, Local, Machine};

    let folder = tempfile::tempdir().unwrap();
    let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
    let names = ["Ada", "Computer 3"].map(|name| name.parse::<Name>().unwrap());
    let start = |seed| {
        let (identity, store) = (data.profile(names[0].clone()).identity, Box::new(data.matches()));
        let setup = Setup::new(visavis_rules::Variant::Reversi);
        let mut local =
            Local::new(identity, store, setup, names.clone(), Some(Computer::Level(3)), [seed; 32], Timestamp(5))
                .unwrap();
        local.handle_time(Timestamp(5));
        local
    };
    let look = || {
        let (mut index, mut games) = GameIndex::open(&data);
        let unread = index.unread();
        games.extend(index.read_more());
        (unread, games.into_iter().map(|game| (game.name, game.summary.unwrap())).collect::<Vec<_>>())
    };
    let (mut first, second) = (start(1), start(2));
    assert_eq!([look().0, look().0], [2, 0]);
    first.handle_command(Command::Resign, Timestamp(6));
    let (unread, games) = look();
    assert_eq!(
        (unread, games[1].1.standing, games[1].1.level, games[1].1.stones.len()),
        (1, Standing::Won(Seat::One), Some(3), 4)
    );

    assert_eq!(data.matches().delete(&games[0].0), Err(StoreError::OpenElsewhere));
    drop(second);
    data.matches().delete(&games[0].0).unwrap();
    assert_eq!(fs::read_dir(data.file("matches")).unwrap().count(), 2);
    assert_eq!(look(), (0, games[1..].to_vec()));
    fs::write(data.file(FILE), [HEADER, b"\x09scribble"].concat()).unwrap();
    assert_eq!(look(), (1, games[1..].to_vec()));
}
