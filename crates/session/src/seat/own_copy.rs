//! A seat's copy of the present match, and the files that hold it.

use visavis_table::{EndingKind, Seat, Table, Timestamp};

use crate::{Holder, Problem, Route, Store, machine::Outputs, replica::Replica};

pub(super) struct OwnCopy {
    store: Box<dyn Store>,
    route: Route,
    pub(super) replica: Option<Replica>,
    /// Whether the side file says that nothing is left to play or to deliver.
    settled: bool,
}

impl OwnCopy {
    pub(super) fn new(store: Box<dyn Store>, route: Route) -> Self {
        Self { store, route, replica: None, settled: false }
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

    pub(super) fn can_be_put_aside(&self) -> bool {
        self.store.is_lasting()
    }

    /// Saves the next match, and only then lets go of the one before.
    pub(super) fn begin(&mut self, table: Table, seat: Seat, now: Timestamp, out: &mut Outputs) -> Result<(), Problem> {
        let replica = Replica::create(table, Holder::Seat(seat), &self.route, self.store.as_mut(), now)?;
        self.settle(out);
        self.replica = Some(replica);
        self.settled = false;
        Ok(())
    }

    pub(super) fn announce(&mut self, out: &mut Outputs) {
        if let Some(replica) = &mut self.replica {
            replica.announce(out);
        }
    }

    pub(super) fn set_route(&mut self, route: Route, out: &mut Outputs) {
        self.route = route;
        self.save_side_file(out);
    }

    pub(super) fn settle(&mut self, out: &mut Outputs) {
        if !self.settled {
            self.settled = true;
            self.save_side_file(out);
        }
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

    fn save_side_file(&mut self, out: &mut Outputs) {
        if let Some(replica) = &self.replica {
            out.report_once(replica.save_side_file(self.store.as_mut(), &self.route, self.settled));
        }
    }
}
