//! A game to look at, whether it was played here or comes from a file.

use visavis_client::MatchView;
use visavis_records::Record;
use visavis_rules::{Color, Game, Move, Outcome, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    /// The start, and one more after each move.
    pub(crate) positions: Vec<Game>,
    record: Record,
}

impl Study {
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn moves(&self) -> &[Move] {
        &self.record.moves
    }

    /// After that many moves, or the last.
    pub fn position(&self, moves: usize) -> &Game {
        self.positions.iter().take(moves.saturating_add(1)).next_back().unwrap_or(&self.record.start)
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
        record.ending = view.verdict.clone().map(|verdict| verdict.outcome).filter(|_| view.game().outcome().is_none());
        Self { positions: (0..=view.plies.len()).map(|plies| view.game_after(plies).clone()).collect(), record }
    }
}

impl From<Record> for Study {
    fn from(mut record: Record) -> Self {
        let mut game = record.start.clone();
        let after_each = record.moves.iter().map_while(|mv| game.play(*mv).ok().map(|()| game.clone()));
        let positions: Vec<Game> = std::iter::once(record.start.clone()).chain(after_each).collect();
        record.moves.truncate(positions.len() - 1);
        Self { positions, record }
    }
}
