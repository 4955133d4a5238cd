//! Which positions are taken: so many of each sort, and none twice.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
};

use visavis_analysis::puzzles::{Attempt, Puzzle, Theme};
use visavis_bots::{Limit, Referee, Ruling, analyze, blocks, stone_effect};
use visavis_i18n::Words;
use visavis_rules::{Color, Game, Kind, Move, Point};

use crate::self_play::EMPTIES;

/// For the first look at a move, which spares most positions a proof.
const GLANCE_NODES: u64 = 1_000;
/// A defense is no use if the attacker's chance is still greater than this, after a short search or a long one.
const MOST_CHANCE_AFTER_DEFENSE: f32 = 0.6;
const SHORT_SEARCH: u64 = 10_000;
const LONG_SEARCH: u64 = 750_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Five,
    BlockFour,
    TwoFours,
    ThreeFours,
    FourFours,
    MoreFours,
    Threes,
    LongThrees,
    Foul,
    BlockThree,
    HiddenThreat,
    /// By the number of empty squares.
    Endgame(usize),
}

impl Sort {
    fn of(start: &Game, themes: &[Theme], line: &[Move]) -> Self {
        let has = |theme| themes.contains(&theme);
        match line.len() {
            _ if has(Theme::Endgame) => Self::Endgame(empties(start)),
            _ if has(Theme::Defense) && has(Theme::OneMove) => Self::BlockFour,
            _ if has(Theme::Defense) && blocks(start).is_empty() => Self::HiddenThreat,
            _ if has(Theme::Defense) => Self::BlockThree,
            _ if has(Theme::Foul) => Self::Foul,
            ..=7 if has(Theme::Threes) => Self::Threes,
            _ if has(Theme::Threes) => Self::LongThrees,
            ..=1 => Self::Five,
            2..=3 => Self::TwoFours,
            4..=5 => Self::ThreeFours,
            6..=7 => Self::FourFours,
            _ => Self::MoreFours,
        }
    }
}

pub struct Selection {
    /// How many more of each sort are wanted.
    wanted: BTreeMap<Sort, usize>,
    seen: HashSet<(Vec<(Point, usize)>, Option<Color>)>,
}

impl Selection {
    pub fn new(kind: Kind) -> Self {
        let mut wanted = BTreeMap::new();
        if kind == Kind::Reversi {
            wanted.extend(EMPTIES.map(|empties| (Sort::Endgame(empties), if empties < 7 { 40 } else { 32 })));
        } else {
            wanted.extend([
                (Sort::Five, 30),
                (Sort::BlockFour, 25),
                (Sort::TwoFours, 40),
                (Sort::ThreeFours, 70),
                (Sort::FourFours, 75),
                (Sort::MoreFours, 70),
                (Sort::Threes, 60),
                (Sort::LongThrees, 70),
                (Sort::BlockThree, 60),
                (Sort::HiddenThreat, 35),
            ]);
        }
        if kind == Kind::Renju {
            wanted.insert(Sort::Foul, 70);
        }
        Self { wanted, seen: HashSet::new() }
    }

    pub fn is_full(&self) -> bool {
        self.wanted.values().all(|count| *count == 0)
    }

    pub fn add(&mut self, puzzle: &Puzzle) {
        let sort = Sort::of(&puzzle.start, &puzzle.themes, &puzzle.solution);
        self.wanted.entry(sort).and_modify(|count| *count = count.saturating_sub(1));
        self.seen.insert(canonical(&puzzle.start));
    }

    /// The position as a puzzle, if it is proved, good and wanted.
    pub fn consider(&self, game: &Game) -> Option<Puzzle> {
        let is_promising = if game.five().is_some() { self.glance(game).is_some() } else { self.wants_endgame(game) };
        if !is_promising || self.seen.contains(&canonical(game)) {
            return None;
        }
        let puzzle = Puzzle::from_position(game)?;
        let is_wanted = self.wants(Sort::of(&puzzle.start, &puzzle.themes, &puzzle.solution));
        if !is_wanted || ends_too_soon(&puzzle) || has_shortcut(&puzzle) {
            return None;
        }
        if puzzle.themes.contains(&Theme::Defense) && !holds(game, *puzzle.solution.first()?, LONG_SEARCH) {
            return None;
        }
        Some(puzzle)
    }

    fn wants(&self, sort: Sort) -> bool {
        self.wanted.get(&sort).is_some_and(|count| *count > 0)
    }

    /// Between two moves one can guess, which is fair only at the very end.
    fn wants_endgame(&self, game: &Game) -> bool {
        self.wants(Sort::Endgame(empties(game))) && (empties(game) < 5 || game.legal_moves().len() > 2)
    }

    /// None if a short search makes a wanted puzzle unlikely.
    fn glance(&self, game: &Game) -> Option<()> {
        let mut referee = Referee::new(game, GLANCE_NODES)?;
        // Only against a threat can the idle moves be proved not to win.
        if !referee.is_threatened() {
            return None;
        }
        let Some(attack) = referee.attack() else { return self.glance_at_defense(game, &mut referee) };
        let (mover, mut wins) = (game.to_move()?, 0);
        let line = referee.line(attack);
        // There is nothing to find in blocking a four.
        let is_forced = line.len() > 1 && stone_effect(game, attack.point()?, !mover).wins;
        if is_forced || !self.wants(Sort::of(game, &Theme::of_win(game, &line), &line)) {
            return None;
        }
        for mv in referee.moves().into_iter().take(24) {
            match referee.rule(mv) {
                Ruling::Wins(_) if wins == 3 => return None,
                Ruling::Wins(_) => wins += 1,
                Ruling::Unknown if stone_effect(game, mv.point()?, mover).threats() == 0 => return None,
                Ruling::Unknown | Ruling::Loses => {}
            }
        }
        Some(())
    }

    fn glance_at_defense(&self, game: &Game, referee: &mut Referee) -> Option<()> {
        if ![Sort::BlockFour, Sort::BlockThree, Sort::HiddenThreat].into_iter().any(|sort| self.wants(sort))
            || !self.wants(Sort::of(game, &Theme::of_defense(game), &[]))
        {
            return None;
        }
        let mut holding = referee.moves().into_iter().take(24).filter(|mv| referee.rule(*mv) != Ruling::Loses);
        let (Some(defense), None) = (holding.next(), holding.next()) else { return None };
        holds(game, defense, SHORT_SEARCH).then_some(())
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room: BTreeMap<_, _> = self.wanted.iter().filter(|(_, count)| **count > 0).collect();
        write!(formatter, "{} puzzles, with room for {room:?}", self.seen.len())
    }
}

/// The moves that a player would think of first.
pub fn likely_moves(game: &Game) -> Vec<Move> {
    let moves = Referee::new(game, 0).map_or_else(|| game.legal_moves(), |mut referee| referee.moves());
    moves.into_iter().take(4).collect()
}

fn holds(game: &Game, defense: Move, nodes: u64) -> bool {
    let mut next = game.clone();
    next.play(defense).is_ok()
        && analyze(&next, &Limit::none().with_nodes(nodes))
            .is_some_and(|attack| attack.chance <= MOST_CHANCE_AFTER_DEFENSE)
}

/// Whether a win by fours shows more than its last four and the five without asking for them.
fn ends_too_soon(puzzle: &Puzzle) -> bool {
    let (mut attempt, mut shown) = (Attempt::new(puzzle), 0);
    while let Some(&right) = attempt.rest_of_solution().first() {
        shown = attempt.answer(right, Words::for_languages(["en"])).line.len();
    }
    puzzle.themes.contains(&Theme::Fours) && shown > 5
}

/// Whether the solver could get by without finding the idea: by a second winning move in Reversi, and elsewhere by a
/// spare threat after which nothing more is asked.
fn has_shortcut(puzzle: &Puzzle) -> bool {
    let attempt = Attempt::new(puzzle);
    let Some(mut referee) = Referee::new(&puzzle.start, 0) else {
        return puzzle.start.legal_moves().into_iter().filter(|mv| attempt.accepts(*mv)).count() > 1;
    };
    referee.moves().into_iter().take(40).filter(|mv| attempt.accepts(*mv)).any(|mv| {
        let mut attempt = attempt.clone();
        let response = attempt.answer(mv, Words::for_languages(["en"]));
        attempt.is_solved() && response.line.len() > puzzle.solution.len()
    })
}

fn empties(game: &Game) -> usize {
    game.board().map_or(0, |board| board.points().count() - board.stones().count())
}

/// The same for positions that are turned, mirrored or shifted copies of each other.
fn canonical(game: &Game) -> (Vec<(Point, usize)>, Option<Color>) {
    let Some(board) = game.board() else { return (Vec::new(), None) };
    let images = (0..8).map(|bits| {
        let mirror = |line: u8, bit: u8| if bits & bit == 0 { line } else { board.size() - 1 - line };
        let turned = board.stones().map(|(point, color)| {
            let (column, row) = (mirror(point.column, 1), mirror(point.row, 2));
            (if bits & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }, color.index())
        });
        let mut stones: Vec<(Point, usize)> = turned.collect();
        let left = stones.iter().map(|(point, _)| point.column).min().unwrap_or(0);
        let top = stones.iter().map(|(point, _)| point.row).min().unwrap_or(0);
        stones.iter_mut().for_each(|(point, _)| *point = Point::new(point.column - left, point.row - top));
        stones.sort();
        stones
    });
    (images.min().unwrap_or_default(), game.to_move())
}
