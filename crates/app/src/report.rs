//! What both front ends do with every event: print it for scripts, and keep the high scores.

use std::{fmt::Display, io::Write};

use visavis_client::{Change, Event, MatchView, StoreError, now};
use visavis_rules::Reason;
use visavis_table::Seat;

use crate::{DataDir, HighScore, HighScores, Placing, json};

/// Prints a line at once. A closed pipe must not end a match.
pub(crate) fn print(line: impl Display) {
    let mut out = std::io::stdout().lock();
    let _ = writeln!(out, "{line}").and_then(|()| out.flush());
}

pub struct Reporter {
    data: DataDir,
    json: bool,
}

impl Reporter {
    pub fn new(data: DataDir, json: bool) -> Self {
        Self { data, json }
    }

    /// If the event finishes a sheet played alone, tells how it has placed.
    pub fn report(&self, event: &Event) -> Result<Option<Placing>, StoreError> {
        let placing = match event {
            Event::Match(Change::Ended, view) => {
                high_score(view).map(|score| HighScores::add(&self.data, score)).transpose()
            }
            _ => Ok(None),
        };
        if self.json {
            json::events(event, placing.clone().ok().flatten(), now()).into_iter().for_each(print);
        }
        placing
    }
}

fn high_score(view: &MatchView) -> Option<HighScore> {
    let outcome = &view.verdict.as_ref()?.outcome;
    let (Reason::Score, &[points]) = (outcome.reason, &outcome.score[..]) else {
        return None;
    };
    let date = jiff::Zoned::now().date().to_string();
    Some(HighScore { name: view.name(Seat::Zero).clone(), points, date, match_id: view.id.to_string() })
}
