//! A game to look at, whether it was played here or comes from a file.

use std::collections::BTreeMap;

use visavis_i18n::Words;
use visavis_records::Record;
use visavis_rules::{Color, Game, Move, Outcome, Point};
use visavis_session::MatchView;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    positions: Vec<Game>,
    record: Record,
}

impl Study {
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The same game with these variations and comments, numbered as in a [`Record`].
    #[must_use]
    pub fn annotated(mut self, side_moves: Vec<(usize, Move)>, comments: BTreeMap<usize, String>) -> Self {
        self.record.side_moves = side_moves;
        self.record.comments = comments;
        self
    }

    /// The name of whoever ends the game with that color, or else the side's.
    pub fn player(&self, color: Color, words: Words) -> String {
        let side = || words.side(self.record.start.variant().kind(), color);
        self.record.players[color.index()].clone().unwrap_or_else(side)
    }

    pub fn moves(&self) -> &[Move] {
        &self.record.moves
    }

    /// The start, and one more after each move.
    pub fn positions(&self) -> &[Game] {
        &self.positions
    }

    /// After that many moves, or the last.
    pub fn position(&self, moves: usize) -> &Game {
        self.positions.get(moves).or(self.positions.last()).unwrap_or(&self.record.start)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.position(usize::MAX).outcome().or_else(|| self.record.ending.clone())
    }

    /// The pieces placed by that many moves, in their order.
    pub fn stones_after(&self, moves: usize) -> Vec<Point> {
        let plies = self.moves().iter().zip(self.positions.iter().skip(1)).take(moves);
        plies.filter_map(|(mv, after)| after.stone_placed_by(*mv)).collect()
    }

    /// The color at the end of whoever holds `color` in that position. An opening may swap them.
    pub fn final_color(&self, position: usize, color: Color) -> Color {
        let kept = self.position(position).role_of(color) == self.position(usize::MAX).role_of(color);
        if kept { color } else { !color }
    }
}

impl From<&MatchView> for Study {
    fn from(view: &MatchView) -> Self {
        let mut record = Record::new(view.start.clone(), view.plies.iter().map(|ply| ply.mv).collect());
        record.players = Color::BOTH.map(|color| Some(view.name_of(color).to_string()));
        if view.start.variant().is_solo() {
            record.players[1] = None;
        }
        if view.game().outcome().is_none() {
            record.ending = view.verdict.clone().map(|verdict| verdict.outcome);
        }
        Self { positions: (0..=view.plies.len()).map(|plies| view.game_after(plies).clone()).collect(), record }
    }
}

impl From<Record> for Study {
    fn from(mut record: Record) -> Self {
        let mut game = record.start.clone();
        let after_each = record.moves.iter().map_while(|mv| game.play(*mv).ok().map(|()| game.clone()));
        let positions: Vec<Game> = std::iter::once(record.start.clone()).chain(after_each).collect();
        if record.moves.len() >= positions.len() {
            // The numbers of their positions no longer hold.
            record.side_moves.clear();
            record.moves.truncate(positions.len() - 1);
        }
        Self { positions, record }
    }
}
