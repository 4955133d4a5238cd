//! The games that this browser has stored: reading one to go on, to replay, to download or to list it.

use std::sync::Arc;

use visavis_i18n::{Explain, t};
use visavis_session::{Goal, Holder, MatchView, Problem, Record, RecordName, Store, StoreError};
use visavis_table::Timestamp;

use super::App;
use crate::{Effect, screens::UNFINISHED_SHOWN};

/// How many more of them are listed at a time.
pub(super) const GAMES_A_PAGE: usize = 20;

/// What a record is being read for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Resume,
    Replay,
    Download,
    Glance,
}

pub(super) fn record_of(view: &MatchView) -> RecordName {
    RecordName::new(view.id, if view.is_against_computer() { Holder::Computer } else { view.holder })
}

fn view_of(name: &RecordName, bytes: &[u8]) -> Result<MatchView, Problem> {
    let record = Record::parse(bytes).map_err(|damage| StoreError::Damaged { path: name.as_str().into(), damage })?;
    Ok(MatchView::new(&record.table, name.holder(), Some(name.as_str().into())))
}

impl App {
    pub(super) fn read(&mut self, name: &str, reading: Reading) {
        self.effects.push_back(Effect::Load(name.to_owned()));
        self.readings.push((name.to_owned(), reading));
    }

    pub(super) fn is_reading(&self, purpose: Reading) -> bool {
        self.readings.iter().any(|(_, reading)| *reading == purpose)
    }

    fn take_reading(&mut self, record: &str) -> Option<Reading> {
        let index = self.readings.iter().position(|(name, _)| name == record)?;
        Some(self.readings.remove(index).1)
    }

    /// Reads the next game on the screen whose result is not noted. Each is tried once.
    pub(super) fn glance_at_next(&mut self) {
        if !self.readings.is_empty() || self.state.view().is_some() || !self.shelf().is_lasting() {
            return;
        }
        let mut shown = self.shelf().listings();
        match self.state.games_listed {
            Some(count) => shown.truncate(count),
            None => {
                shown.retain(|listing| !listing.is_over());
                shown.truncate(UNFINISHED_SHOWN);
            }
        }
        shown.retain(|listing| listing.needs_glance() && !self.glanced.contains(&listing.name));
        if let Some(listing) = shown.into_iter().next() {
            self.read(listing.name.as_str(), Reading::Glance);
            self.glanced.push(listing.name);
        }
    }

    /// A record that was asked for. It is empty if this browser does not have it.
    pub fn handle_loaded(&mut self, record: &str, mut bytes: Vec<u8>, now: Timestamp) {
        let name = RecordName::from_stem(record);
        // A browser that stores nothing has only what this tab has played or fetched.
        if !self.shelf().is_lasting() {
            bytes = self.shelf().record(record).unwrap_or_default();
        }
        match self.take_reading(record) {
            None if self.driver.awaits_record(&name) => self.driver.handle_record(&name, &bytes, now),
            None => {}
            Some(Reading::Glance) => {
                if let Ok(view) = view_of(&name, &bytes) {
                    self.shelf().save_glance(&name, &view);
                }
            }
            Some(_) if bytes.is_empty() => {
                self.go_home(now);
                self.state.warn(t!(self.words(), "page-game-gone"));
            }
            Some(Reading::Download) => self.offer_file(record, bytes),
            Some(Reading::Replay) => self.replay(&name, &bytes),
            Some(Reading::Resume) if self.driver.is_in_lobby() => self.enter_lobby(Some(Goal::Resume(name)), now),
            Some(Reading::Resume) => {
                self.begin(Goal::Resume(name.clone()), None, now);
                self.driver.handle_record(&name, &bytes, now);
            }
        }
        self.is_stale = true;
        self.handle_time(now);
    }

    /// The browser has failed to read a record, which says nothing about whether it is there.
    pub fn handle_unreadable(&mut self, record: &str, cause: &str, now: Timestamp) {
        if self.take_reading(record) != Some(Reading::Glance) {
            self.suspend(t!(self.words(), "page-not-read", cause = cause));
        }
        self.handle_time(now);
    }

    fn replay(&mut self, name: &RecordName, bytes: &[u8]) {
        // The player may have gone elsewhere meanwhile.
        if self.awaited_lookback.take().is_none() || self.state.situation.view.is_some() {
            return;
        }
        match view_of(name, bytes) {
            Ok(view) => {
                self.shelf().hold(name, bytes);
                self.state.game.reset();
                (self.state.replay, self.state.cursor) = (Some(Arc::new(view)), None);
            }
            Err(problem) => {
                self.wants_study = false;
                self.state.warn(problem.explain(self.words()));
            }
        }
    }

    /// The record of the match at the board is at hand, and any other is read first.
    pub(super) fn download(&mut self, name: &str) {
        match self.shelf().record(name) {
            Some(bytes) if self.state.situation.view.is_some() => self.offer_file(name, bytes),
            _ => self.read(name, Reading::Download),
        }
    }

    pub(super) fn offer_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.effects.push_back(Effect::Download { name: format!("{name}.visavis"), bytes });
    }

    pub(super) fn delete(&mut self, name: &str) {
        self.state.dialog = None;
        // A tab that has it open must stop, or it would write pieces without their beginning.
        self.ready.push_back(Effect::Claim(name.to_owned()));
        self.shelf().delete(name);
    }
}
