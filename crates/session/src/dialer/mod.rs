//! The one machine that every driver runs: it calls a host or a relay, calls again after a dropout, and goes from a
//! lobby to a board and back. A driver only opens the connections, keeps the time and reads the records.

mod callee;
mod courier;
mod goal;
mod greeting;
mod retry;
mod seat_taking;
#[cfg(test)]
mod tests;
mod visit;

use std::collections::VecDeque;

pub use callee::{Callee, OpenedRoom, OutgoingCall, ReturnPath};
use courier::Courier;
pub use courier::DeliveryCause;
use goal::Supplies;
pub use goal::{DialerOptions, Goal};
use rand::{SeedableRng, rngs::StdRng};
use visavis_protocol::{Answer, CheckWords, Message, NetError, Preview};
use visavis_table::{Identity, Table, Timestamp};
use visit::{CallState, Visit};

use crate::{
    Command, Event, LinkId, Output, Problem, RecordName, Route, Saved, Session, Store, lobby::BoardOrder,
    machine::next_tick,
};

/// All that one player's program is doing. After each input, a driver polls for records, calls and outputs.
pub struct Dialer {
    supplies: Supplies,
    /// Its last event is [`Event::Closed`].
    main: Option<Visit>,
    /// Where the player has gone from the lobby, on a second link.
    board: Option<Visit>,
    /// Those that are still saying goodbye. Nobody hears their events.
    departing: Vec<Visit>,
    courier: Courier,
    is_password_wanted: bool,
    out: VecDeque<Output>,
}

impl Dialer {
    /// Each machine that saves anything is given a `new_store`. `seed` must be secret and fresh.
    pub fn new(
        identity: Identity,
        new_store: impl Fn() -> Box<dyn Store> + 'static,
        seed: [u8; 32],
        options: DialerOptions,
    ) -> Self {
        Self {
            supplies: Supplies { identity, new_store: Box::new(new_store), rng: StdRng::from_seed(seed), options },
            main: None,
            board: None,
            departing: Vec::new(),
            courier: Courier::default(),
            is_password_wanted: false,
            out: VecDeque::new(),
        }
    }

    /// Leaves whatever was going on.
    pub fn begin(&mut self, goal: Goal, now: Timestamp) {
        self.leave(now);
        self.main = Some(self.supplies.visit_for(goal, now));
        self.advance(now);
    }

    /// Runs a host's seat, whose callers the driver hands to it by [`Self::with_session`]. With `opens_room`, the host waits
    /// at a relay too, until a game has begun here or there.
    pub fn listen(&mut self, session: Session, opens_room: bool, now: Timestamp) {
        self.leave(now);
        self.main = Some(self.supplies.listening_visit(session, opens_room));
        self.advance(now);
    }

    /// As [`Command::Leave`], but no more events come.
    pub fn leave(&mut self, now: Timestamp) {
        self.handle_command(Command::Leave, now);
        for mut visit in [self.main.take(), self.board.take()].into_iter().flatten() {
            visit.hide(now);
            self.departing.push(visit);
        }
        self.out.retain(|output| !matches!(output, Output::Event(_)));
    }

    /// In a lobby: brings this saved match in step with the relay, behind whatever the player is doing.
    pub fn deliver(&mut self, record: RecordName, now: Timestamp) {
        self.courier.add(record, DeliveryCause::Check);
        self.advance(now);
    }

    /// Whether this computer has a network, as far as the driver can tell.
    pub fn handle_network(&mut self, is_online: bool, now: Timestamp) {
        if let Some(session) = self.main.as_mut().and_then(Visit::session_mut) {
            session.set_online(is_online, now);
        }
    }

    /// For a host who listens, or has a line. It does nothing once they have left.
    pub fn with_session<T>(&mut self, now: Timestamp, input: impl FnOnce(&mut Session) -> T) -> Option<T> {
        let outcome = self.main.as_mut()?.session_mut().map(input);
        self.advance(now);
        outcome
    }

    pub fn handle_command(&mut self, command: Command, now: Timestamp) {
        if let Command::Password(password) = command {
            self.visits().for_each(|visit| visit.give_password(&password));
        } else if let Some(main) = &mut self.main {
            main.handle_command(command, now);
        }
        self.advance(now);
    }

    /// Returns when to call it again, at the latest.
    pub fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        let next = self.visits().map(|visit| visit.handle_time(now)).min();
        self.advance(now);
        next.unwrap_or(next_tick(None, now))
    }

    /// A call that is due. It is known as `link` from now on, which must be fresh.
    pub fn poll_call(&mut self, link: LinkId, now: Timestamp) -> Option<OutgoingCall> {
        self.visits().find_map(|visit| visit.poll_call(link, now))
    }

    /// The host is being asked to admit the player. Another answer follows.
    pub fn handle_wait(&mut self, link: LinkId, words: CheckWords, now: Timestamp) {
        self.with_call(link, now, |visit, _| visit.tell(Event::Knocking(words)));
    }

    /// The terms behind an invite have come, in place of an answer.
    pub fn handle_preview(&mut self, link: LinkId, preview: Preview, now: Timestamp) {
        self.with_call(link, now, |visit, supplies| visit.handle_preview(preview, supplies, now));
    }

    /// Tells whether the link is up. Messages follow on it then.
    pub fn handle_answer(&mut self, link: LinkId, answer: Answer, callee: &Callee, now: Timestamp) -> bool {
        self.with_call(link, now, |visit, supplies| visit.handle_answer(link, answer, callee, supplies, now));
        self.visits().any(|visit| visit.live_link() == Some(link))
    }

    pub fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        self.with_link(link, now, |visit, _| visit.handle_message(link, message, now));
    }

    /// A call has not got through, or a link has broken.
    pub fn handle_failure(&mut self, link: LinkId, problem: Problem, now: Timestamp) {
        let is_other_version = matches!(problem, Problem::Net(NetError::Version(_)));
        if is_other_version && self.is_in_lobby() && self.visits().any(|visit| visit.owns(link)) {
            // Both links lead to that relay. The game is not left, so it stays saved as it stands.
            self.visits().for_each(|visit| visit.end(Some(problem.clone())));
            self.departing.extend(self.board.take());
        }
        self.with_link(link, now, |visit, supplies| visit.handle_failure(link, problem, supplies, now));
    }

    /// A record that [`Self::handle_record`] is to be called with.
    pub fn poll_wanted_record(&mut self) -> Option<RecordName> {
        self.visits().find_map(Visit::poll_wanted_record)
    }

    pub fn awaits_record(&mut self, name: &RecordName) -> bool {
        self.visits().any(|visit| visit.awaits_record(name))
    }

    /// A record has been opened, with the route from its side file if it has one.
    pub fn handle_record(
        &mut self,
        name: &RecordName,
        opened: Result<(Saved, Option<Route>), Problem>,
        now: Timestamp,
    ) {
        let mut visits = self.main.iter_mut().chain(&mut self.board).chain(&mut self.courier.visit);
        if let Some(visit) = visits.find(|visit| visit.awaits_record(name)) {
            visit.handle_record(opened, &mut self.supplies);
        }
        self.advance(now);
    }

    /// The driver has learned where the host is now. A call to the old place is given up.
    pub fn handle_redirection(&mut self, path: &ReturnPath, now: Timestamp) {
        if let Some(main) = &mut self.main {
            main.redirect(path);
        }
        self.advance(now);
    }

    /// [`Output::Close`] also gives up a call that has not been answered.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.out.pop_front()
    }

    /// Whether [`Event::Closed`] is still to come.
    pub fn is_active(&self) -> bool {
        self.main.is_some()
    }

    /// Whether even the last goodbye has been said.
    pub fn is_idle(&self) -> bool {
        self.main.is_none() && self.departing.is_empty()
    }

    pub fn is_in_lobby(&self) -> bool {
        self.main.as_ref().is_some_and(Visit::is_lobby)
    }

    /// Whether a command is still waiting for its answer.
    pub fn is_busy(&mut self) -> bool {
        self.courier.is_busy() || self.main.iter_mut().chain(&mut self.board).any(Visit::is_busy)
    }

    /// The player's seat, until they leave it.
    pub fn session(&self) -> Option<&Session> {
        self.foremost()?.session()
    }

    /// The match that is being played or watched over a link.
    pub fn table(&self) -> Option<&Table> {
        self.foremost()?.table()
    }

    /// The link that this match runs over.
    pub fn board_link(&self) -> Option<LinkId> {
        self.foremost().filter(|visit| !visit.is_lobby())?.live_link()
    }

    /// The room that the player has opened at a relay.
    pub fn room(&self) -> Option<&OpenedRoom> {
        self.foremost()?.room.as_ref()
    }

    /// Whether the relay has yet to open the room that the player has asked for.
    pub fn awaits_room(&self) -> bool {
        self.foremost().is_some_and(|visit| visit.room.is_none() && visit.room_secrets().is_some())
    }

    fn foremost(&self) -> Option<&Visit> {
        self.board.as_ref().or(self.main.as_ref())
    }

    fn visits(&mut self) -> impl Iterator<Item = &mut Visit> {
        self.main.iter_mut().chain(&mut self.board).chain(&mut self.courier.visit).chain(&mut self.departing)
    }

    /// An answer to a call that has been given up is dropped.
    fn with_call(&mut self, link: LinkId, now: Timestamp, input: impl FnOnce(&mut Visit, &mut Supplies)) {
        if self.visits().any(|visit| visit.state == CallState::Calling(link)) {
            self.with_link(link, now, input);
        }
    }

    /// What comes late, on a link that has been closed, is dropped.
    fn with_link(&mut self, link: LinkId, now: Timestamp, input: impl FnOnce(&mut Visit, &mut Supplies)) {
        let mut visits =
            self.main.iter_mut().chain(&mut self.board).chain(&mut self.courier.visit).chain(&mut self.departing);
        if let Some(visit) = visits.find(|visit| visit.owns(link) || visit.is_listening()) {
            input(visit, &mut self.supplies);
        }
        self.advance(now);
    }

    /// Does whatever has become due. Called after every input.
    fn advance(&mut self, now: Timestamp) {
        loop {
            if let Some(main) = &mut self.main {
                self.out.extend(main.advance(&mut self.supplies, now));
            }
            if !self.obey_lobby(now) && !self.advance_board(now) {
                break;
            }
        }
        self.advance_the_unseen(now);
        // A lobby passes on its board's last events before it closes.
        if self.board.is_none()
            && let Some(main) = self.main.take_if(|main| main.is_over())
        {
            self.out.push_back(Output::Event(Event::Closed(main.failure)));
        }
        let is_wanted = self.visits().any(|visit| visit.awaits_password());
        if std::mem::replace(&mut self.is_password_wanted, is_wanted) != is_wanted && self.is_active() {
            self.out.push_back(Output::Event(Event::PasswordWanted(is_wanted)));
        }
    }

    /// A record that the player wants is let go of first, since it can be open only once.
    fn advance_the_unseen(&mut self, now: Timestamp) {
        let at_board = self.foremost().and_then(Visit::record);
        match &mut self.main {
            Some(main) if main.is_lobby() && !main.has_stopped() => {
                self.out.extend(self.courier.advance(at_board.as_ref(), &mut self.supplies, now));
            }
            main => {
                if let Some(lobby) = main
                    && lobby.is_lobby()
                    && self.courier.has_unsent()
                {
                    lobby.failure.get_or_insert(Problem::Undelivered);
                }
                self.departing.extend(self.courier.stop());
            }
        }
        for visit in &mut self.departing {
            if at_board.is_some() && visit.record() == at_board {
                visit.end(None);
            }
            let outputs = visit.advance(&mut self.supplies, now);
            self.out.extend(outputs.filter(|output| !matches!(output, Output::Event(_))));
        }
        for visit in self.departing.extract_if(.., |visit| visit.is_over()) {
            if let (Some(Problem::Undelivered), Some(record)) = (&visit.failure, visit.record()) {
                self.courier.add(record, DeliveryCause::Unsent);
            }
        }
    }

    /// Tells whether the lobby had an order.
    fn obey_lobby(&mut self, now: Timestamp) -> bool {
        let Some(main) = &mut self.main else { return false };
        match main.lobby().and_then(|lobby| lobby.poll_board_order()) {
            None => return false,
            Some(BoardOrder::Begin(_)) if main.is_over() => {}
            Some(BoardOrder::Begin(goal)) => {
                let board = self.supplies.board_visit_for(goal, now);
                self.send_off_board(now);
                self.board = Some(board);
            }
            Some(BoardOrder::Abandon) => self.send_off_board(now),
            Some(BoardOrder::Deliver(record, cause)) => self.courier.add(record, cause),
            Some(BoardOrder::Command(command)) => {
                if let Some(board) = &mut self.board {
                    board.handle_command(command, now);
                }
            }
        }
        true
    }

    fn send_off_board(&mut self, now: Timestamp) {
        if let Some(mut board) = self.board.take() {
            board.handle_command(Command::Leave, now);
            board.hide(now);
            self.departing.push(board);
        }
    }

    /// The board's events go to the lobby. Tells whether there were any.
    fn advance_board(&mut self, now: Timestamp) -> bool {
        let is_staying = self.main.as_ref().is_some_and(|main| !main.has_stopped());
        let (Some(lobby), Some(board)) = (self.main.as_mut().and_then(Visit::lobby), &mut self.board) else {
            return false;
        };
        let mut has_told = false;
        for output in board.advance(&mut self.supplies, now) {
            match output {
                Output::Event(event) => {
                    lobby.handle_board_event(event);
                    has_told = true;
                }
                output => self.out.push_back(output),
            }
        }
        let Some(board) = self.board.take_if(|board| board.is_over()) else { return has_told };
        let mut failure = board.failure.clone();
        if let (Some(Problem::Undelivered), Some(record)) = (&failure, board.record()) {
            self.courier.add(record, DeliveryCause::Unsent);
            // A lobby that is closing says so itself.
            failure.take_if(|_| !is_staying);
        }
        lobby.handle_board_event(Event::Closed(failure));
        true
    }
}
