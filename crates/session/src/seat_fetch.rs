//! Taking a seat at a relay from another of the player's devices, or without a saved copy. The relay sends the whole
//! match, which is checked and saved in place of any copy that there is.

use visavis_protocol::{Bye, Denial, Message, Request, Status};
use visavis_table::{Identity, MatchId, Refusal, Seat, SeatConsent, Table, Timestamp};

use crate::{
    Command, Holder, LinkId, Machine, Output, Problem, RecordName, Route, SideFile, Store,
    machine::{Connection, Outputs, next_tick},
    replica::rebuild,
    store::Journal,
};

pub(crate) struct SeatFetch {
    id: MatchId,
    seat: Seat,
    consent: SeatConsent,
    store: Box<dyn Store>,
    /// With the way back to the relay.
    connection: Option<(Connection, Route)>,
    table: Option<Table>,
    outcome: Option<Result<(), Problem>>,
    out: Outputs,
}

impl SeatFetch {
    pub(crate) fn new(id: MatchId, seat: Seat, identity: &Identity, store: Box<dyn Store>) -> Self {
        let consent = SeatConsent::new(id, seat, identity);
        Self { id, seat, consent, store, connection: None, table: None, outcome: None, out: Outputs::default() }
    }

    pub(crate) fn record(&self) -> RecordName {
        RecordName::new(self.id, Holder::Seat(self.seat))
    }

    /// What to dial the relay with, as long as there is no link.
    pub(crate) fn request(&self) -> Option<Request> {
        let wants_link = self.connection.is_none() && self.outcome.is_none();
        wants_link.then_some(Request::TakeSeat { id: self.id, seat: self.seat, consent: self.consent })
    }

    /// Whether the record is there to be opened, or why it will not be.
    pub(crate) fn outcome(&self) -> Option<&Result<(), Problem>> {
        self.outcome.as_ref()
    }

    pub(crate) fn handle_relay(&mut self, link: LinkId, route: Route, now: Timestamp) {
        self.connection = Some((Connection::new(link, 0, now), route));
        self.table = None;
    }

    /// The relay's status comes last.
    fn hear(&mut self, message: Message, route: Route, now: Timestamp) -> Result<(), Problem> {
        match message {
            Message::Status(Some(status)) => {
                self.save(status, route, now)?;
                self.outcome = Some(Ok(()));
            }
            Message::Agreement(_) | Message::Handovers(..) | Message::Entries(..) | Message::Ruling(..) => {
                self.table = Some(rebuild(self.table.take(), message, now).map_err(Problem::Mismatch)?);
            }
            Message::Bye(Bye::LoggedOut) => return Err(Denial::LoggedOut.into()),
            Message::Bye(Bye::Kicked) => return Err(Problem::Kicked),
            Message::Bye(Bye::BannedFor(minutes)) => return Err(Denial::BannedFor(minutes).into()),
            _ => {}
        }
        Ok(())
    }

    fn save(&mut self, status: Status, route: Route, now: Timestamp) -> Result<(), Problem> {
        let table = self.table.take().filter(|table| table.id() == self.id && table.head() == status.head);
        let table = table.ok_or(Problem::Mismatch(Refusal::BrokenChain))?;
        let name = self.record();
        self.store.keep(&name, &Journal::export(&table, now - status.turn_elapsed))?;
        Ok(self.store.save_side_file(&name, &SideFile { route, settled: table.ruling().is_some() })?)
    }

    fn hang_up(&mut self) {
        if let Some((connection, _)) = self.connection.take() {
            self.out.close(connection.id);
        }
    }
}

impl Machine for SeatFetch {
    fn handle_command(&mut self, command: Command, _: Timestamp) {
        if command != Command::Leave {
            self.out.report(Err(Problem::NotStarted));
        }
    }

    fn handle_message(&mut self, _: LinkId, message: Message, now: Timestamp) {
        let Some((connection, route)) = &mut self.connection else { return };
        connection.hear(now);
        let route = route.clone();
        if let Err(problem) = self.hear(message, route, now) {
            self.outcome = Some(Err(problem));
        }
        if self.outcome.is_some() {
            self.hang_up();
        }
    }

    fn handle_link_down(&mut self, _: LinkId, _: Timestamp) {
        self.hang_up();
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if self.connection.as_ref().is_some_and(|(connection, _)| connection.is_silent(now)) {
            self.hang_up();
        }
        next_tick(None, now)
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }
}
