//! A game of Gomoku that is signed beforehand, so that playing it costs the generator next to nothing.

use std::time::Duration;

use visavis_protocol::Status;
use visavis_rules::{Move, Opening, Point, Variant};
use visavis_table::{
    Agreement, Digest, Entry, Identity, Millis, Name, Player, Proposal, PublicKey, Seat, Series, Setup, Signed,
    Starter, Table, Terms, TimeControl, Timestamp,
};

/// On each clock at the start. The increment covers the thinking, so only lag and outages could make a flag fall.
const BASE_TIME: Millis = 10_000;

/// The most that fit on the larger board.
pub const MOST_MOVES: usize = 340;

pub struct Script {
    pub setup: Setup,
    pub agreement: Agreement,
    pub entries: Vec<Signed<Entry>>,
    /// Before each move, as signed.
    pub pauses: Vec<Duration>,
    /// By the length of the log.
    heads: Vec<Digest>,
}

pub fn name() -> Name {
    "Load".parse().expect("a valid name")
}

/// Black's and White's in turn. No three of one color are ever in a row.
fn points(size: u8) -> impl Iterator<Item = Point> {
    let of_color = move |color| {
        let all = (0..size).flat_map(move |row| (0..size).map(move |column| Point::new(column, row)));
        all.filter(move |point| (point.column / 2 + point.row) % 2 == color)
    };
    of_color(0).zip(of_color(1)).flat_map(<[Point; 2]>::from)
}

impl Script {
    /// One key holds both seats. The pauses are random, and `pause` on average.
    pub fn write(identity: &Identity, relay: PublicKey, moves: usize, pause: Millis) -> Self {
        let size = if moves <= 200 { 15 } else { 19 };
        let setup = Setup {
            starter: Starter::Seat(Seat::Zero),
            time: TimeControl::Budget { base: BASE_TIME, increment: 2 * pause },
            ..Setup::new(Variant::Gomoku { size, exact_five: false, opening: Opening::Free })
        };
        let players = Seat::BOTH.map(|_| Player::new(identity, name(), rand::random()));
        let terms = Terms { timekeeper: Some(relay), ..Terms::new(setup, players.into(), Series::default()) };
        let agreement = Proposal::new(&terms, identity).countersign(identity);
        let mut now = Timestamp(0);
        let mut table = Table::new(agreement.clone(), now).expect("valid terms");
        let mut script = Self { setup, agreement, entries: Vec::new(), pauses: Vec::new(), heads: vec![table.head()] };
        for (point, seat) in points(size).zip(Seat::BOTH.into_iter().cycle()).take(moves) {
            let thinking = rand::random_range(0..=2 * pause);
            now = now + thinking;
            let entry = table.write_move(seat, Move::Place(point), identity, now).expect("a legal move");
            script.entries.push(entry.signed().clone());
            script.pauses.push(Duration::from_millis(thinking.into()));
            table.commit(entry, now);
            script.heads.push(table.head());
        }
        script
    }

    pub fn id(&self) -> Digest {
        self.heads[0]
    }

    /// Of somebody who has had so many entries for so long.
    pub fn status(&self, length: usize, turn_elapsed: Duration) -> Status {
        Status {
            handovers: 0,
            id: self.id(),
            length: length as u32,
            head: self.heads[length],
            endings: [false; 2],
            ruled: false,
            turn_elapsed: turn_elapsed.as_millis() as Millis,
            turn_held: 0,
        }
    }
}
