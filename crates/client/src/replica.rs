//! A table joined to its file. Nothing enters the table before it is on disk.

use std::{path::PathBuf, sync::Arc};

use visavis_net::Status;
use visavis_table::{
    Agreement, CheckedEnding, CheckedEntry, Ending, Entry, MatchId, Ply, Refusal, Ruling, Seat, Signed, Table,
    Timestamp, Verdict,
};

use crate::{
    Change, Event, Holder, MatchView, Problem, RecordName, Route, Saved, SideFile, Store,
    machine::Outputs,
    store::{Item, Journal},
};

pub(crate) struct Replica {
    pub(crate) table: Table,
    holder: Holder,
    /// A spectator has none.
    journal: Option<Journal>,
    path: Option<PathBuf>,
    /// The moves and the result that the player was last told of.
    told: Option<(Option<Arc<Ply>>, usize, Option<Verdict>)>,
}

impl Replica {
    /// Saves a new match. The side file comes first, so that no crash leaves a match without a route.
    pub(crate) fn create(
        table: Table,
        holder: Holder,
        route: &Route,
        store: &mut dyn Store,
        now: Timestamp,
    ) -> Result<Self, Problem> {
        let name = RecordName::new(table.id(), holder);
        store.save_side_file(&name, &SideFile { route: route.clone(), settled: false })?;
        let journal = Journal::create(store, &name, table.agreement(), now)?;
        Ok(Self::resume(Saved { table, journal }, holder))
    }

    pub(crate) fn resume(Saved { table, journal }: Saved, holder: Holder) -> Self {
        Self { table, holder, path: Some(journal.path().to_owned()), journal: Some(journal), told: None }
    }

    pub(crate) fn watch(agreement: Agreement, now: Timestamp) -> Result<Self, Refusal> {
        Ok(Self {
            table: Table::new(agreement, now)?,
            holder: Holder::Spectator,
            journal: None,
            path: None,
            told: None,
        })
    }

    pub(crate) fn is(&self, id: MatchId) -> bool {
        self.table.id() == id
    }

    pub(crate) fn is_over(&self) -> bool {
        self.table.due().is_none()
    }

    pub(crate) fn save_side_file(&self, store: &mut dyn Store, route: &Route, settled: bool) -> Result<(), Problem> {
        Ok(store.save_side_file(&self.name(), &SideFile { route: route.clone(), settled })?)
    }

    /// Writes the whole match at once, for a copy that has no journal.
    pub(crate) fn export(&mut self, store: &mut dyn Store, now: Timestamp) -> Result<(), Problem> {
        self.path = Some(store.keep(&self.name(), &Journal::export(&self.table, now))?);
        Ok(())
    }

    pub(crate) fn append(&mut self, entry: CheckedEntry, now: Timestamp) -> Result<(), Problem> {
        self.save(Item::Entry(entry.signed().clone()), now)?;
        self.table.commit(entry, now);
        Ok(())
    }

    pub(crate) fn conclude(&mut self, ending: CheckedEnding, now: Timestamp) -> Result<(), Problem> {
        self.save(Item::Ending(ending.signed().clone()), now)?;
        self.table.conclude(ending, now);
        Ok(())
    }

    /// Tells whether the ruling was new.
    pub(crate) fn uphold(&mut self, ruling: Ruling, now: Timestamp) -> Result<bool, Problem> {
        let Some(checked) = self.table.check_ruling(&ruling).map_err(Problem::Mismatch)? else {
            return Ok(false);
        };
        self.save(Item::Ruling(ruling), now)?;
        self.table.uphold(checked, now);
        Ok(true)
    }

    pub(crate) fn check_entry(&self, signed: Signed<Entry>) -> Result<Option<CheckedEntry>, Problem> {
        self.table.check_new_entry(signed).map_err(Problem::Mismatch)
    }

    /// Checks a peer's ending. One that is already here gives none.
    pub(crate) fn check_ending(&self, signed: Signed<Ending>) -> Result<Option<CheckedEnding>, Problem> {
        if self.table.endings().any(|known| *known == signed) {
            return Ok(None);
        }
        self.table.check_ending(signed).map(Some).map_err(Problem::Mismatch)
    }

    pub(crate) fn has_claimed(&self, seat: Seat) -> bool {
        self.table.ending_of(seat).is_some_and(|ending| ending.kind.is_claim())
    }

    pub(crate) fn status(&self, now: Timestamp) -> Status {
        Status::of(&self.table, now)
    }

    /// Tells the player what has changed. Before the starter is drawn there is nothing to show.
    pub(crate) fn announce(&mut self, out: &mut Outputs) {
        out.progress();
        if self.table.starter().is_none() && !self.is_over() {
            return;
        }
        let view = Arc::new(MatchView::new(&self.table, self.holder, self.path.clone()));
        let before = self.told.replace((view.plies.last().cloned(), view.plies.len(), view.verdict.clone()));
        let position = match &before {
            None => Some(Change::Started),
            Some((_, count, _)) if view.plies.len() < *count => Some(Change::TakenBack),
            Some((last, ..)) => (last.as_ref() != view.plies.last()).then_some(Change::Moved),
        };
        let outcome_before = before.and_then(|(.., verdict)| verdict).map(|verdict| verdict.outcome);
        let ended = view.verdict.as_ref().is_some_and(|verdict| Some(&verdict.outcome) != outcome_before.as_ref());
        let detail = position.is_none() && !ended;
        for change in [position, ended.then_some(Change::Ended), detail.then_some(Change::Detail)].into_iter().flatten()
        {
            out.event(Event::Match(change, view.clone()));
        }
    }

    fn name(&self) -> RecordName {
        RecordName::new(self.table.id(), self.holder)
    }

    fn save(&mut self, item: Item, now: Timestamp) -> Result<(), Problem> {
        Ok(self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&item, now))?)
    }
}
