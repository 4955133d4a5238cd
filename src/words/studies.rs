//! Words for games from files.

use visavis_records::Record;
use visavis_rules::{Color, Outcome, Reason};

use super::{Explain, Words};

impl Words {
    pub fn player(self, record: &Record, color: Color) -> String {
        record.players[color.index()].clone().unwrap_or_else(|| self.side(record.start.variant().kind(), color))
    }

    pub fn pairing(self, record: &Record) -> String {
        let sides = if record.start.variant().is_solo() { 1 } else { 2 };
        Color::BOTH.map(|color| self.player(record, color))[..sides].join(" – ")
    }

    pub fn outcome(self, record: &Record, outcome: Option<&Outcome>) -> String {
        match outcome {
            None => t!(self, "history-unfinished"),
            Some(Outcome { reason: Reason::Aborted, .. }) => t!(self, "result-aborted"),
            Some(Outcome { score, .. }) if !score.is_empty() => {
                score.iter().map(u16::to_string).collect::<Vec<_>>().join(" : ")
            }
            Some(Outcome { winner: Some(color), .. }) => t!(self, "result-wins", name = self.player(record, *color)),
            Some(_) => t!(self, "result-draw"),
        }
    }

    /// What reading the game has left out or assumed, if anything.
    pub fn reading_notes(self, record: &Record) -> Option<String> {
        let notes: Vec<_> = record.notes.iter().map(|note| note.explain(self)).collect();
        (!notes.is_empty()).then(|| notes.join(" · "))
    }

    pub fn record_details(self, record: &Record, outcome: Option<&Outcome>) -> String {
        let parts = [
            Some(self.game_name(record.start.variant().kind())),
            Some(self.outcome(record, outcome)),
            record.illegal_move.as_ref().map(|problem| t!(self, "record-stops", what = problem.explain(self))),
            record.event.clone(),
            record.date.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
