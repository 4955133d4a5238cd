//! A table joined to its file. Nothing enters the table before it is on disk.

use std::{path::PathBuf, sync::Arc};

use visavis_protocol::{Message, Status};
use visavis_table::{Agreement, CheckedItem, Item, MatchId, Refusal, Seat, Table, Timestamp};

use crate::{
    Change, Event, Holder, MatchView, Problem, RecordName, Route, Saved, SideFile, Store, machine::Outputs,
    store::Journal,
};

pub(crate) struct Replica {
    pub(crate) table: Table,
    pub(crate) holder: Holder,
    /// A spectator has none.
    journal: Option<Journal>,
    path: Option<PathBuf>,
    /// What the player was last shown.
    told: Option<Arc<MatchView>>,
    /// How many the relay has said that there are.
    handovers_announced: u16,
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
        let journal = Journal::create(store, &name, &table, now)?;
        Ok(Self::resume(Saved { table, journal }, holder))
    }

    pub(crate) fn resume(Saved { table, journal }: Saved, holder: Holder) -> Self {
        Self {
            table,
            holder,
            path: Some(journal.path().to_owned()),
            journal: Some(journal),
            told: None,
            handovers_announced: 0,
        }
    }

    pub(crate) fn watch(agreement: Agreement, now: Timestamp) -> Result<Self, Refusal> {
        Ok(Self {
            table: Table::new(agreement, now)?,
            holder: Holder::Spectator,
            journal: None,
            path: None,
            told: None,
            handovers_announced: 0,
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

    pub(crate) fn note_status(&mut self, theirs: Status) {
        if self.is(theirs.id) && self.table.terms().timekeeper.is_some() {
            self.handovers_announced = theirs.handovers;
        }
    }

    /// As [`Table::check_item`]. While a handover is missing, nobody's key is known, and the next sync brings it all.
    pub(crate) fn check(&self, item: Item) -> Result<Option<CheckedItem>, Problem> {
        let lacks_handover = self.table.handovers().len() < self.handovers_announced.into();
        if lacks_handover && !matches!(item, Item::Handover(_)) {
            return Ok(None);
        }
        self.table.check_item(item).map_err(Problem::Mismatch)
    }

    /// Saves an item, and then puts it on the table.
    pub(crate) fn take(&mut self, checked: CheckedItem, now: Timestamp) -> Result<(), Problem> {
        self.save(&checked.item(), now)?;
        self.table.apply(checked, now);
        Ok(())
    }

    pub(crate) fn save(&mut self, item: &Item, now: Timestamp) -> Result<(), Problem> {
        if let Some(journal) = &mut self.journal {
            journal.append(item, now)?;
        }
        Ok(())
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
        let before = self.told.replace(view.clone());
        let mut changes = Vec::new();
        match &before {
            None => changes.push(Change::Started),
            Some(before) if view.plies.len() < before.plies.len() => changes.push(Change::TakenBack),
            Some(before) if view.plies.last() != before.plies.last() => changes.push(Change::Moved),
            Some(_) => {}
        }
        let outcome_before = before.as_ref().and_then(|before| Some(&before.verdict.as_ref()?.outcome));
        if view.verdict.as_ref().is_some_and(|verdict| Some(&verdict.outcome) != outcome_before) {
            changes.push(Change::Ended);
        }
        if changes.is_empty() {
            changes.push(Change::Detail);
        }
        for change in changes {
            out.event(Event::Match(change, view.clone()));
        }
    }

    fn name(&self) -> RecordName {
        RecordName::new(self.table.id(), self.holder)
    }
}

/// Takes the next message of a match that is sent whole and in order, its terms first.
pub(crate) fn rebuild(table: Option<Table>, part: Message, now: Timestamp) -> Result<Table, Refusal> {
    if let Message::Agreement(agreement) = part {
        return Table::new(agreement, now);
    }
    let mut table = table.ok_or(Refusal::Garbled)?;
    let (_, items) = part.into_items().map_err(|_| Refusal::Garbled)?;
    for item in items {
        table.replay(item, now)?;
    }
    Ok(table)
}
