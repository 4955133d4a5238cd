//! Lines that players want a moderator to see.

use std::collections::BTreeMap;

use visavis_protocol::{Confirmation, FromLobby, List, LobbyRefusal, Report, Stamp};
use visavis_session::LinkId;
use visavis_table::Name;

use super::{Lobby, requests::Handled};
use crate::{
    mail::{AuthoredLine, LoadedState, OpenReport, ShelfKey, Shelved},
    people::Who,
};

/// In all, and from one address.
const MAX_OPEN: usize = 100;
const MAX_FROM_ONE: usize = 10;

/// Even at their longest they fit a frame.
const LISTED: usize = 6;

pub(super) struct Reports(BTreeMap<Stamp, OpenReport>);

impl Reports {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        Self(snapshot.shelves.reports.iter().map(|report| (report.line.stamp, report.clone())).collect())
    }

    pub(super) fn list(&self) -> List {
        List::Reports(self.all().take(LISTED).collect(), self.0.len() as u32)
    }

    pub(super) fn author_called(&self, name: &Name) -> Option<&Who> {
        self.0.values().map(|report| &report.line.author).rfind(|who| who.name.folded() == name.folded())
    }

    fn all(&self) -> impl Iterator<Item = Report> {
        self.0.values().map(|OpenReport { line, reporter }| Report {
            line: line.stamp,
            author: line.author.name.clone(),
            text: line.text.clone(),
            reporter: reporter.name.clone(),
        })
    }
}

impl Lobby {
    /// The oldest first.
    pub fn open_reports(&self) -> impl Iterator<Item = Report> {
        self.reports.all()
    }

    pub(super) fn report(&mut self, link: LinkId, who: &Who, stamp: Stamp) -> Handled {
        let line = self.talk.backlog.get(stamp).or_else(|| self.mailboxes.written_to(who, stamp));
        let line = line.ok_or(LobbyRefusal::NoSuchLine)?.clone();
        if !self.reports.0.contains_key(&stamp) {
            let own = self.reports.0.values().filter(|report| report.reporter.origin == who.origin);
            if self.reports.0.len() >= MAX_OPEN || own.count() >= MAX_FROM_ONE {
                return Err(LobbyRefusal::TooManyReports);
            }
            let report = OpenReport { line, reporter: who.clone() };
            self.out.shelve(Shelved::Report(report.clone()));
            self.reports.0.insert(stamp, report);
            self.tell_moderators_of_reports();
        }
        Ok(self.confirm(link, Confirmation::Reported))
    }

    /// Tells whether there were any.
    pub(super) fn close_reports(&mut self, is_meant: impl Fn(&AuthoredLine) -> bool) -> bool {
        let closed: Vec<_> = self.reports.0.extract_if(.., |_, report| is_meant(&report.line)).collect();
        for (stamp, _) in &closed {
            self.out.unshelve(ShelfKey::Report(*stamp));
        }
        if !closed.is_empty() {
            self.tell_moderators_of_reports();
        }
        !closed.is_empty()
    }

    pub(super) fn tell_reports(&mut self, link: LinkId) {
        if self.visitors.get(link).is_some_and(|visitor| self.moderators.include(&visitor.who)) {
            self.send(link, FromLobby::Updated(self.reports.list()));
        }
    }

    fn tell_moderators_of_reports(&mut self) {
        for name in self.moderators() {
            if let Some((link, _)) = self.visitors.called(&name) {
                self.tell_reports(link);
            }
        }
    }
}
