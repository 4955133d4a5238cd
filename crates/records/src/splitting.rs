//! Telling whether the lines of a move list are one game or several.

use visavis_rules::{Kind, Variant};

use crate::{
    Hints, Record,
    list::{REVERSI_EVIDENCE, read_game},
    tags::{self, Section},
    text,
};

/// A line with fewer moves is part of a game, as in a list with a pair of moves on each.
const SHORTEST_GAME: usize = 3;
/// With this many, two lines count as games even if others are damaged.
const CLEAR_GAME: usize = 5;
/// One game has no more lines that are long enough for a game.
const LINES_TRIED: usize = 200;

pub(crate) fn lines_with_moves(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text).filter(|line| tags::moves(line).next().is_some())
}

/// The reading that is legal wins, and one game if both are.
pub(crate) fn has_a_game_on_each_line(text: &str, hints: &Hints) -> bool {
    let mut lines = lines_with_moves(text);
    let Some((first, second)) = lines.next().zip(lines.next()) else { return false };
    let legal = |moves| read_game(&Section::bare(moves), hints).ok().filter(|game| game.illegal_move.is_none());
    let first_game = legal(first);

    // Nearly any squares are legal Gomoku, which says nothing for a list that began as Reversi.
    let began_as_reversi = first_game
        .as_ref()
        .is_some_and(|game| game.start.variant() == Variant::Reversi && game.moves.len() >= REVERSI_EVIDENCE);
    let fits = |moves| legal(moves).is_some_and(|game| !began_as_reversi || kind(&game) == Kind::Reversi);
    if fits(text) {
        return false;
    }
    if lines_with_moves(text).take(LINES_TRIED).all(|line| has_moves(line, SHORTEST_GAME) && fits(line)) {
        return true;
    }

    // Neither is legal. The second line cannot go on from one that is over or opened with the same move.
    let opening = |line| tags::moves(line).next().map(str::to_ascii_lowercase);
    has_moves(first, CLEAR_GAME)
        && has_moves(second, CLEAR_GAME)
        && (opening(first) == opening(second) || first_game.is_some_and(|game| game.outcome().is_some()))
}

/// Whether lines that were read as one game are long enough to be a game each. The rules of five in a row cannot tell.
pub(crate) fn may_be_several_games(text: &str) -> bool {
    lines_with_moves(text).nth(1).is_some() && lines_with_moves(text).all(|line| has_moves(line, CLEAR_GAME))
}

fn kind(game: &Record) -> Kind {
    game.start.variant().kind()
}

fn has_moves(line: &str, count: usize) -> bool {
    tags::moves(line).take(count).count() == count
}
