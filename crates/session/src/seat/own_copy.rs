//! A seat's copy of the present match, and the files that hold it.

use visavis_table::{EndingKind, Seat, Table, Timestamp};

use crate::{Holder, Problem, RecordName, Route, SavedLine, SideFile, Store, machine::Outputs, replica::Replica};

pub(super) struct OwnCopy {
    store: Box<dyn Store>,
    route: Route,
    pub(super) replica: Option<Replica>,
    /// Whether the side file says that nothing is left to play or to deliver.
    settled: bool,
    /// Whether the same is known of the match before. A crash or a full disk can come between the two.
    is_previous_settled: bool,
}

impl OwnCopy {
    pub(super) fn new(store: Box<dyn Store>, route: Route) -> Self {
        Self { store, route, replica: None, settled: false, is_previous_settled: false }
    }

    pub(super) fn table(&self) -> Option<&Table> {
        self.replica.as_ref().map(|replica| &replica.table)
    }

    pub(super) fn started(&self) -> Result<&Table, Problem> {
        self.table().ok_or(Problem::NotStarted)
    }

    pub(super) fn is_running(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| !replica.is_over())
    }

    pub(super) fn has_claimed(&self, seat: Seat) -> bool {
        self.replica.as_ref().is_some_and(|replica| replica.has_claimed(seat))
    }

    pub(super) fn has_aborted(&self, seat: Seat) -> bool {
        self.table().and_then(|table| table.ending_of(seat)).is_some_and(|ending| ending.kind == EndingKind::Abort)
    }

    /// Whether the match is over, and the other side may not know it yet.
    pub(super) fn has_result_to_deliver(&self) -> bool {
        !self.settled && self.replica.as_ref().is_some_and(Replica::is_over)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled
    }

    pub(super) fn route(&self) -> &Route {
        &self.route
    }

    pub(super) fn save_line(&mut self, line: &SavedLine) -> Result<(), Problem> {
        Ok(self.store.save_line(line)?)
    }

    pub(super) fn can_be_put_aside(&self) -> bool {
        self.store.is_lasting()
    }

    /// Saves the next match, and only then lets go of the one before.
    pub(super) fn begin(&mut self, table: Table, seat: Seat, now: Timestamp, out: &mut Outputs) -> Result<(), Problem> {
        let replica = Replica::create(table, Holder::Seat(seat), &self.route, self.store.as_mut(), now)?;
        self.settle(out);
        self.is_previous_settled = self.settled;
        self.replica = Some(replica);
        self.settled = false;
        Ok(())
    }

    /// A result that has not been delivered stays on offer for `resume`.
    pub(super) fn put_away(&mut self) {
        self.replica = None;
        self.settled = false;
    }

    pub(super) fn announce(&mut self, out: &mut Outputs) {
        if let Some(replica) = &mut self.replica {
            replica.announce(out);
        }
    }

    pub(super) fn set_route(&mut self, route: Route, out: &mut Outputs) {
        self.route = route;
        if let Some(replica) = &self.replica {
            out.report_once(replica.save_side_file(self.store.as_mut(), &self.route, self.settled));
        }
    }

    /// If it cannot be written, the next call tries again.
    pub(super) fn settle(&mut self, out: &mut Outputs) {
        let replica = match &self.replica {
            Some(replica) if !self.settled => replica,
            _ => return,
        };
        let mut saved = Ok(());
        if !self.is_previous_settled
            && let Some(previous) = replica.table.terms().series.previous
        {
            let side_file = SideFile { route: self.route.clone(), settled: true };
            saved = self.store.save_side_file(&RecordName::new(previous, replica.holder), &side_file);
        }
        let saved =
            saved.map_err(Problem::from).and_then(|()| replica.save_side_file(self.store.as_mut(), &self.route, true));
        self.settled = saved.is_ok();
        out.report_once(saved);
    }

    /// The opponent may be about to save the next match, and `resume` is how this seat would learn of it.
    pub(super) fn unsettle(&mut self) -> Result<(), Problem> {
        if let Some(replica) = &self.replica
            && self.settled
        {
            replica.save_side_file(self.store.as_mut(), &self.route, false)?;
            self.settled = false;
        }
        Ok(())
    }
}
