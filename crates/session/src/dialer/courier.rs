//! Bringing saved matches in step with their relay, one after another, behind whatever the player is doing.

use std::collections::VecDeque;

use visavis_table::{Millis, Table, Timestamp};

use super::{Supplies, visit::Visit};
use crate::{Output, RecordName};

/// For one match, so that the others get their turn.
const LONGEST_DELIVERY: Millis = 20_000;

/// For how long typed lines wait for the first deliveries.
const LONGEST_WAIT: Millis = 5000;

/// Why a saved match is to be brought in step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeliveryCause {
    /// Nothing is known of the relay's copy.
    Check,
    /// The relay's log is this long, so a call is needed only if the record has more.
    RelayHas(u32),
    /// It has a move that did not get through when the player left its board.
    Unsent,
}

impl DeliveryCause {
    /// A seat in a running timed game is never taken unseen, since leaving it again would count as absence.
    pub(super) fn is_needed(self, table: &Table) -> bool {
        let is_over = table.due().is_none();
        let may_wait = is_over || table.is_slow() || table.terms().setup.may_be_put_aside();
        let has_news = match self {
            // A relay that has been restored from a backup may lack its own ruling.
            Self::RelayHas(length) => is_over || table.length() > length,
            Self::Check | Self::Unsent => table.ruling().is_none(),
        };
        table.terms().timekeeper.is_some() && may_wait && has_news
    }
}

#[derive(Default)]
pub(super) struct Courier {
    waiting: VecDeque<(RecordName, DeliveryCause)>,
    pub(super) visit: Option<Visit>,
    visit_begun: Timestamp,
    /// Since when there has been anything to do.
    round_begun: Option<Timestamp>,
    is_late: bool,
}

impl Courier {
    pub(super) fn add(&mut self, record: RecordName, cause: DeliveryCause) {
        if self.waiting.iter().all(|(known, _)| *known != record) {
            self.waiting.push_back((record, cause));
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.is_late && (self.visit.is_some() || !self.waiting.is_empty())
    }

    pub(super) fn has_unsent(&self) -> bool {
        self.visit.as_ref().is_some_and(Visit::has_unsent)
            || self.waiting.iter().any(|(_, cause)| *cause == DeliveryCause::Unsent)
    }

    /// Gives the visit that is under way, for its goodbye.
    pub(super) fn stop(&mut self) -> Option<Visit> {
        self.waiting.clear();
        let mut visit = self.visit.take()?;
        visit.end(None);
        Some(visit)
    }

    /// `at_board` is the record that the player has open, which delivers itself. Nobody hears a delivery's events.
    pub(super) fn advance(
        &mut self,
        at_board: Option<&RecordName>,
        supplies: &mut Supplies,
        now: Timestamp,
    ) -> Vec<Output> {
        self.waiting.retain(|(record, _)| Some(record) != at_board);
        let mut outputs = Vec::new();
        if let Some(visit) = &mut self.visit {
            let record = visit.record();
            if record.as_ref() == at_board {
                visit.end(None);
            } else if now.since(self.visit_begun) >= LONGEST_DELIVERY {
                if visit.has_unsent() {
                    self.waiting.extend(record.map(|record| (record, DeliveryCause::Unsent)));
                }
                visit.end(None);
            }
            outputs.extend(visit.advance(supplies, now).filter(|output| !matches!(output, Output::Event(_))));
        }
        self.visit.take_if(|visit| visit.is_over());
        if self.visit.is_none()
            && let Some((record, cause)) = self.waiting.pop_front()
        {
            self.visit = Some(supplies.delivering(record, cause));
            self.visit_begun = now;
        }
        self.round_begun = self.visit.as_ref().map(|_| self.round_begun.unwrap_or(now));
        self.is_late = self.round_begun.is_some_and(|begun| now.since(begun) >= LONGEST_WAIT);
        outputs
    }
}
