//! A file's games, and what was played in them from a position.

use std::collections::BTreeMap;

use visavis_bots::Limit;
use visavis_records::Record;
use visavis_rules::{Board, Color, Game, Move, Point};

use crate::symmetry::Symmetry;

/// The games that could be read, each with its number in the file.
#[derive(Default)]
pub struct Database(Vec<DatabaseGame>);

struct DatabaseGame {
    number: usize,
    record: Record,
    /// Its place in [`Continuation::results`]. None for an unfinished game.
    result: Option<usize>,
}

/// A move, with the games in which it was made.
#[derive(Clone, Debug, PartialEq)]
pub struct Continuation {
    pub point: Point,
    pub games: u32,
    /// Black's wins, the draws, and White's wins.
    pub results: [u32; 3],
}

impl Database {
    /// In the file's order.
    pub fn add(&mut self, number: usize, record: Record) {
        let result = record.outcome().map(|outcome| match outcome.winner {
            Some(Color::Black) => 0,
            None => 1,
            Some(Color::White) => 2,
        });
        self.0.push(DatabaseGame { number, record, result });
    }

    pub fn has_several(&self) -> bool {
        self.0.len() > 1
    }

    pub fn game(&self, number: usize) -> Option<&Record> {
        Some(&self.0[self.0.binary_search_by_key(&number, |game| game.number).ok()?].record)
    }

    /// The numbers of the games before that one and after it.
    pub fn neighbors(&self, number: usize) -> [Option<usize>; 2] {
        let index = self.0.partition_point(|game| game.number < number);
        [index.checked_sub(1), Some(index + 1)].map(|index| Some(self.0.get(index?)?.number))
    }

    /// The most frequent first. Games count however they are turned, and moves that a symmetry of the position makes
    /// alike count as one.
    pub fn continuations(&self, position: &Game, limit: &Limit) -> Vec<Continuation> {
        let Some(board) = position.board() else { return Vec::new() };
        let stones = board.stones().count();
        let mut found = BTreeMap::new();
        for game in self.0.iter().take_while(|_| !limit.is_reached()) {
            let Some(point) = next_point(&game.record, position, board, stones) else { continue };
            let entry = found.entry(order(point)).or_insert(Continuation { point, games: 0, results: [0; 3] });
            entry.games += 1;
            if let Some(result) = game.result {
                entry.results[result] += 1;
            }
        }
        let mut found: Vec<_> = found.into_values().collect();
        found.sort_by_key(|continuation| std::cmp::Reverse(continuation.games));
        found
    }
}

fn order(point: Point) -> (u8, u8) {
    (point.column, point.row)
}

/// Where the record's next stone goes, as seen on `board`, if the record passes through that position.
fn next_point(record: &Record, position: &Game, board: &Board, stones: usize) -> Option<Point> {
    let (theirs, ours) = (record.start.variant(), position.variant());
    if theirs.kind() != ours.kind() || theirs.size() != ours.size() {
        return None;
    }
    // No stone ever leaves the board, so the first few rule most games out before any is played through.
    let is_possible = |way: &Symmetry| {
        let placed = record.moves.iter().filter_map(|mv| mv.point());
        let known = stones.saturating_sub(record.start.board().map_or(0, |start| start.stones().count()));
        // An opening may offer fifth stones that it then takes back.
        let sure = if record.start.five().is_some() { known.min(4) } else { known };
        placed.take(sure).all(|point| board.get(way.apply(point)).is_some())
    };
    Symmetry::all(board.size()).find(is_possible)?;
    let mut game = record.start.clone();
    let mut count = game.board()?.stones().count();
    for mv in &record.moves {
        let before = (count == stones && matches!(mv, Move::Place(_))).then(|| game.clone());
        game.play(*mv).ok()?;
        let Some(point) = game.stone_placed_by(*mv) else { continue };
        if let Some(before) = before {
            if before.five().is_none() && before.to_move() != position.to_move() {
                return None;
            }
            let ways = Symmetry::all(board.size()).filter(|way| before.board().is_some_and(|it| way.maps(it, board)));
            return ways.map(|way| way.apply(point)).min_by_key(|point| order(*point));
        }
        count += 1;
    }
    None
}

#[test]
fn games_count_under_any_symmetry_and_by_any_way_to_the_position() {
    use visavis_rules::{Outcome, Reason, Variant};

    let played = |moves: &str| {
        let mut game = Game::new(Variant::Reversi).unwrap();
        game.play_list(moves).unwrap();
        game
    };
    let mut database = Database::default();
    let games =
        [("f5 d6 c3", Some(Color::Black)), ("c4 e3 f6", Some(Color::White)), ("d3 c5 d6", None), ("e6 f6", None)];
    for ((moves, winner), number) in games.into_iter().zip([1, 2, 4, 5]) {
        let moves = moves.split(' ').map(|mv| Variant::Reversi.parse_move(mv).unwrap()).collect();
        let ending = Some(Outcome::new(winner, Reason::Agreed));
        database.add(number, Record { ending, ..Record::new(played(""), moves) });
    }
    let after = |moves| {
        let found = database.continuations(&played(moves), &Limit::none());
        Vec::from_iter(found.iter().map(|it| (Variant::Reversi.point_name(it.point), it.results)))
    };
    assert_eq!(after(""), [("c4".to_owned(), [1, 2, 1])]);
    assert_eq!(after("f5"), [("d6".to_owned(), [1, 1, 1]), ("f6".to_owned(), [0, 1, 0])]);
    assert_eq!(after("f5 d6"), [("c3".to_owned(), [1, 0, 1]), ("c5".to_owned(), [0, 1, 0])]);
    assert_eq!(after("f5 f4"), []);
    assert_eq!((database.neighbors(2), database.neighbors(5)), ([Some(1), Some(4)], [Some(4), None]));
}
