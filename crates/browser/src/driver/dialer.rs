//! Calling whoever has served the page, and calling again after a dropout.

use std::ops::Range;

use rand::RngExt;
use visavis_protocol::{Denial, Handshake, NetError, Request};
use visavis_session::{Event, Problem};
use visavis_table::{Millis, Password, PublicKey, Timestamp};

use super::{Browser, socket::Socket};
use crate::Effect;

/// From opening a socket to its answer.
const CALL_TIME: Millis = 8000;

/// Drawn anew for each call, so that those who have lost a relay do not all call at once.
const REDIAL_PAUSE: Range<Millis> = 400..1200;

/// After a denial. Any faster would use up the guesses that a relay allows this address.
const DENIED_PAUSE: Millis = 6000;

#[derive(Default)]
pub(super) struct Dialer {
    pub socket: Option<Socket>,
    /// Once it is known, any other is refused.
    pub key: Option<PublicKey>,
    /// From then on, few failures are final.
    pub has_answered: bool,
    pub is_in_line: bool,
    pub wants_password: bool,
    password: Option<Password>,
    called: Timestamp,
    next_call: Timestamp,
    problem_told: Option<Problem>,
}

impl Dialer {
    pub(super) fn to(key: Option<PublicKey>) -> Self {
        Self { key, ..Self::default() }
    }

    pub(super) fn is_ready(&self, now: Timestamp) -> bool {
        self.socket.is_none() && !self.wants_password && now >= self.next_call
    }

    pub(super) fn is_overdue(&self, now: Timestamp) -> bool {
        self.socket.as_ref().is_some_and(|socket| !socket.is_running()) && now.since(self.called) >= CALL_TIME
    }

    pub(super) fn call(&mut self, request: Request, browser: &mut Browser, now: Timestamp) -> Result<(), NetError> {
        let handshake = Handshake::dial(&browser.identity, self.key, browser.rng.random())?;
        let requests = self.password.clone().map(Request::Password).into_iter().chain([request]).collect();
        self.socket = Some(Socket::open(handshake, requests, browser));
        self.called = now;
        self.next_call = now + browser.rng.random_range(REDIAL_PAUSE);
        Ok(())
    }

    pub(super) fn hang_up(&mut self, browser: &mut Browser) -> Option<Socket> {
        let socket = self.socket.take()?;
        browser.effects.push_back(Effect::Close(socket.id));
        Some(socket)
    }

    pub(super) fn note_answer(&mut self, key: PublicKey) {
        self.key = Some(key);
        self.has_answered = true;
        self.problem_told = None;
    }

    /// The password will go to this key alone.
    pub(super) fn ask_password(&mut self, key: PublicKey) {
        self.key = Some(key);
        self.wants_password = true;
    }

    pub(super) fn give_password(&mut self, password: Password) {
        self.password = Some(password);
        self.wants_password = false;
        self.next_call = Timestamp::default();
    }

    /// A failure is final on first contact. Later it is told once, and the calls go on.
    pub(super) fn weigh(
        &mut self,
        problem: Problem,
        has_match: bool,
        now: Timestamp,
    ) -> Result<Option<Event>, Problem> {
        let is_final = match problem {
            Problem::Denied(Denial::Removed | Denial::Banned | Denial::HasPlayed | Denial::LineClosed) => true,
            Problem::Denied(Denial::NoSuchRoom) => !has_match,
            _ => false,
        };
        if is_final || !self.has_answered {
            return Err(problem);
        }
        if matches!(problem, Problem::Net(NetError::Lost | NetError::NoAnswer)) {
            return Ok(None);
        }
        self.next_call = now + DENIED_PAUSE;
        // A relay that has restarted has no line until the host is back.
        let is_early = self.is_in_line && matches!(problem, Problem::Denied(Denial::Full | Denial::InviteUsed));
        let is_news = !is_early && self.problem_told.replace(problem.clone()).as_ref() != Some(&problem);
        Ok(is_news.then_some(Event::Problem(problem)))
    }
}
