//! What has happened: written to the log, counted for the metrics, and kept a while for the operator's page.
//!
//! The log gets players' text in quotes and escaped, so that it cannot pass for a field or a line.

use std::collections::VecDeque;

use visavis_protocol::{Moderation, PastGame};
use visavis_table::{Name, Timestamp};

use crate::mail::{LogEvent, Shed};

const KEPT: usize = 300;

/// Since the relay started.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub connections: u64,
    pub turned_away: u64,
    pub matches_started: u64,
    pub matches_ended: u64,
    pub entries: u64,
    pub calls_postponed: u64,
    pub calls_refused: u64,
    pub lists_skipped: u64,
    pub spectator_moves_put_off: u64,
}

#[derive(Default)]
pub struct EventLog {
    totals: Totals,
    /// The newest first.
    recent: VecDeque<(Timestamp, String)>,
}

impl EventLog {
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// At most so many lines, the newest first.
    pub fn recent(&self, count: usize) -> Vec<(Timestamp, String)> {
        self.recent.iter().take(count).cloned().collect()
    }

    pub fn clear_recent(&mut self) {
        self.recent.clear();
    }

    pub fn record(&mut self, event: LogEvent, now: Timestamp) {
        match event {
            LogEvent::Connected { link, who, address, place } => {
                let purpose: &str = place.into();
                tracing::info!(link = link.0, name = who.name.as_str(), %address, purpose, "connected");
                self.totals.connections += 1;
                self.keep(format!("{} joined from {} ({purpose})", who.name, who.origin), now);
            }
            LogEvent::TurnedAway(address, answer) => {
                tracing::info!(%address, ?answer, "turned away");
                self.totals.turned_away += 1;
            }
            LogEvent::Disconnected { link, name, cause } => {
                tracing::info!(link = link.0, name = name.as_str(), cause, "disconnected");
            }
            LogEvent::Renamed { link, before, after } => {
                let registered = after.account.is_some();
                tracing::info!(link = link.0, name = after.name.as_str(), registered, "now known as");
                self.keep(
                    format!("{before} is now {}{}", after.name, if registered { ", logged in" } else { "" }),
                    now,
                );
            }
            LogEvent::Refused { link, refusal } => tracing::warn!(link = link.0, %refusal, "refused"),
            LogEvent::Started { id, setup, names } => {
                let names = names.each_ref().map(Name::as_str);
                let game = setup.variant.kind();
                tracing::info!(?id, %game, rated = setup.rated, ?names, "match started");
                self.totals.matches_started += 1;
                self.keep(format!("{} and {} started {game}", names[0], names[1]), now);
            }
            LogEvent::EntryTaken => self.totals.entries += 1,
            LogEvent::Ended(game) => self.record_end(&game, now),
            LogEvent::Behind(true) => {
                tracing::warn!("behind: newcomers wait, and running games come first");
                self.keep("The relay has fallen behind".to_owned(), now);
            }
            LogEvent::Behind(false) => {
                tracing::info!("caught up");
                self.keep("The relay has caught up".to_owned(), now);
            }
            LogEvent::Shed(Shed::CallPostponed) => self.totals.calls_postponed += 1,
            LogEvent::Shed(Shed::CallRefused) => self.totals.calls_refused += 1,
            LogEvent::Shed(Shed::Lists(count)) => self.totals.lists_skipped += u64::from(count),
            LogEvent::Shed(Shed::Spectators(count)) => self.totals.spectator_moves_put_off += u64::from(count),
            LogEvent::Moderated(moderator, moderation) => {
                let deed = match moderation {
                    Moderation::Mute(name, it) => format!("muted {name} for {} min: {}", it.minutes, it.reason),
                    Moderation::Ban(name, it) => format!("banned {name} for {} min: {}", it.minutes, it.reason),
                    Moderation::Pardon(name) => format!("pardoned {name}"),
                    Moderation::Lift(_) => "lifted a penalty".to_owned(),
                    Moderation::Announce(text) => format!("announced: {text}"),
                    Moderation::Welcome(_) => "changed the welcome".to_owned(),
                    Moderation::Delete(_) => "deleted a line".to_owned(),
                    _ => "closed a report".to_owned(),
                };
                tracing::info!(name = moderator.as_str(), deed, "moderator");
                self.keep(format!("Moderator {moderator}: {deed}"), now);
            }
        }
    }

    /// Notes what the operator has done.
    pub fn record_order(&mut self, done: &str, now: Timestamp) {
        tracing::info!(deed = done, "operator");
        self.keep(format!("Operator: {done}"), now);
    }

    fn record_end(&mut self, PastGame { id, setup, names, winner, reason, .. }: &PastGame, now: Timestamp) {
        let winner = winner.map(|seat| names[seat.index()].as_str());
        tracing::info!(?id, winner, %reason, "match ended");
        self.totals.matches_ended += 1;
        let result = winner.map_or("no winner".to_owned(), |winner| format!("{winner} won"));
        self.keep(format!("{} and {} ended {}: {result} ({reason})", names[0], names[1], setup.variant.kind()), now);
    }

    fn keep(&mut self, line: String, now: Timestamp) {
        self.recent.truncate(KEPT - 1);
        self.recent.push_front((now, line));
    }
}

#[test]
fn the_last_lines_are_kept_before_and_after_clearing() {
    let mut log = EventLog::default();
    for _ in 0..2 {
        for number in 0..=KEPT {
            log.record_order(&number.to_string(), Timestamp(0));
        }
        let lines = log.recent(usize::MAX);
        assert_eq!(lines.len(), KEPT);
        assert_eq!([&lines[0].1, &lines[KEPT - 1].1], ["Operator: 300", "Operator: 1"]);
        log.clear_recent();
        assert!(log.recent(usize::MAX).is_empty());
    }
}
