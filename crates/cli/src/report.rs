//! What both front ends do with every event: print it for scripts, and keep the high scores, wins against the computer,
//! relays' keys and the name.

use std::{fmt::Display, io::Write};

use serde::Serialize;
use visavis_client::{Attachment, now};
use visavis_console::json::EventLines;
use visavis_protocol::{Confirmation, FromLobby};
use visavis_rules::Reason;
use visavis_session::{Change, Computer, Event, MatchView};
use visavis_table::Seat;
use visavis_view::ProgressEntry;

use crate::{
    AppError, DataDir, HighScore, HighScores, Placing, Serving, Settings,
    json::{self, Notice},
};

/// Prints a line at once. A closed pipe must not end a match.
pub(crate) fn print(line: impl Display) {
    let mut out = std::io::stdout().lock();
    let _ = writeln!(out, "{line}").and_then(|()| out.flush());
}

pub(crate) fn print_json(value: &impl Serialize) {
    print(json::to_line(value));
}

pub struct Reporter {
    data: DataDir,
    json: bool,
    lines: EventLines,
    computer: Option<Computer>,
    /// Whether the player keeps a line of viewers, or has come through one.
    is_in_line: bool,
}

impl Reporter {
    pub fn new(data: DataDir, json: bool) -> Self {
        Self { data, json, lines: EventLines::default(), computer: None, is_in_line: false }
    }

    pub fn report_overlay(&self, serving: &Serving) {
        if self.json {
            print_json(&Notice::Overlay { url: serving.url() });
        }
    }

    /// If the event finishes a sheet played alone, tells how it has placed.
    pub fn report(&mut self, event: &Event) -> Result<Option<Placing>, AppError> {
        let noted = self.note_match(event);
        let placing = match event {
            Event::Match(Change::Ended, view) => {
                high_score(view).map(|score| HighScores::add(&self.data, score)).transpose().map_err(AppError::from)
            }
            Event::Relay(relay) => Settings::save_relay(&self.data, relay).map(|()| None),
            Event::RelayPage(page) => Settings::save_relay_page(&self.data, page).map(|()| None),
            Event::Lobby(FromLobby::Confirmed(
                Confirmation::Renamed(name) | Confirmation::Registered(name) | Confirmation::LoggedIn(name),
            )) => Settings::save_name(&self.data, name).map(|()| None),
            _ => Ok(None),
        };
        if self.json {
            let place = if let Ok(Some(Placing(place))) = placing { Some(place) } else { None };
            for line in self.lines.hear(event, place, now()) {
                print_json(&line);
            }
        }
        noted.and(placing)
    }

    fn note_match(&mut self, event: &Event) -> Result<(), AppError> {
        match event {
            Event::Computer(computer) => self.computer = Some(computer.clone()),
            Event::Queue(_) | Event::Queued(_) => self.is_in_line = true,
            Event::BoardVisit(_) | Event::Closed(_) => self.is_in_line = false,
            Event::Match(Change::Started | Change::Ended, view) => {
                if let Some(win) = ProgressEntry::of_win(view, self.computer.as_ref()) {
                    self.data.add_progress(&win)?;
                }
                if let (Some(record), Some(_), true) = (&view.record, view.remote_seat(), self.is_in_line) {
                    Attachment::FromLine.write(record, &[])?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn high_score(view: &MatchView) -> Option<HighScore> {
    let outcome = &view.verdict.as_ref()?.outcome;
    let (Reason::Score, &[points]) = (outcome.reason, &outcome.score[..]) else {
        return None;
    };
    let date = jiff::Zoned::now().date().to_string();
    let hints = view.record.as_deref().is_some_and(|record| Attachment::Hinted.read(record).is_some());
    Some(HighScore { name: view.name(Seat::Zero).clone(), points, date, match_id: view.id.to_string(), hints })
}
