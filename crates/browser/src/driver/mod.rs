//! Runs the machines of `visavis-session` over the browser's sockets.

mod dialer;
mod socket;
mod visit;

use std::collections::VecDeque;

use rand::{RngExt, rngs::StdRng};
use visavis_protocol::{Carrier, RoomCode, Secret, Site};
use visavis_session::{Command, Event, Problem, RecordName, Route, TripId, TripOrder};
use visavis_table::{Identity, Timestamp};
use visit::Role;
pub(crate) use visit::Visit;

use crate::{Effect, store::Shelf};

/// What has happened to a socket.
pub enum SocketNews {
    Open,
    Message(Vec<u8>),
    Closed,
}

/// What all visits share.
pub(crate) struct Browser {
    pub identity: Identity,
    pub site: Site,
    pub shelf: Shelf,
    pub rng: StdRng,
    /// For the sockets. They wait until everything is written.
    pub effects: VecDeque<Effect>,
    /// Makes the code of the room that was opened last.
    pub room_seed: [u8; 32],
    sockets_opened: u32,
}

impl Browser {
    pub(crate) fn new(identity: Identity, site: Site, shelf: Shelf, rng: StdRng) -> Self {
        Self { identity, site, shelf, rng, effects: VecDeque::new(), room_seed: [0; 32], sockets_opened: 0 }
    }

    fn open_socket(&mut self) -> u32 {
        self.sockets_opened += 1;
        self.effects.push_back(Effect::Open(self.sockets_opened, self.site.socket_url()));
        self.sockets_opened
    }

    fn route(&self, room: Option<(RoomCode, Secret)>) -> Route {
        Route::Web { site: self.site.clone(), carrier: Carrier::WebSocket, addresses: Vec::new(), room }
    }
}

pub(crate) struct Driver {
    pub browser: Browser,
    main: Option<Visit>,
    /// A game from the lobby.
    trip: Option<(TripId, Visit)>,
    /// One that waits for its record, and whether that has been asked for.
    returning: Option<(TripId, RecordName, bool)>,
    /// Those that are still saying goodbye. Nobody hears their events.
    departing: Vec<Visit>,
    events: VecDeque<Event>,
    own_record: Option<RecordName>,
}

impl Driver {
    pub(crate) fn new(browser: Browser) -> Self {
        Self {
            browser,
            main: None,
            trip: None,
            returning: None,
            departing: Vec::new(),
            events: VecDeque::new(),
            own_record: None,
        }
    }

    /// Leaves whatever was going on.
    pub(crate) fn begin(&mut self, visit: Visit, now: Timestamp) {
        self.leave(now);
        self.main = Some(visit);
        self.advance(now);
    }

    pub(crate) fn leave(&mut self, now: Timestamp) {
        self.handle_command(Command::Leave, now);
        self.departing.extend(self.main.take());
        self.departing.extend(self.trip.take().map(|(_, trip)| trip));
        self.events.clear();
    }

    /// Stops as a crash would: nothing more is sent, and nothing is given up.
    pub(crate) fn abandon(&mut self) {
        self.returning = None;
        self.browser.effects.retain(|effect| matches!(effect, Effect::Close(_)));
        let visits = self.main.take().into_iter().chain(self.trip.take().map(|(_, trip)| trip));
        for mut visit in visits.chain(self.departing.drain(..)) {
            visit.dialer.hang_up(&mut self.browser);
        }
        self.events.clear();
    }

    pub(crate) fn is_active(&self) -> bool {
        self.main.is_some()
    }

    pub(crate) fn handle_command(&mut self, command: Command, now: Timestamp) {
        if let Some(main) = &mut self.main {
            main.handle_command(command, now);
        }
        self.advance(now);
    }

    pub(crate) fn handle_socket(&mut self, id: u32, news: &SocketNews, now: Timestamp) {
        let mut visits =
            self.main.iter_mut().chain(self.trip.as_mut().map(|(_, trip)| trip)).chain(&mut self.departing);
        if let Some(visit) = visits.find(|visit| visit.dialer.socket.as_ref().is_some_and(|socket| socket.id == id)) {
            visit.handle_socket(news, &mut self.browser, now);
        }
        self.advance(now);
    }

    /// Returns when to call it again, unless nothing is going on.
    pub(crate) fn handle_time(&mut self, now: Timestamp) -> Option<Timestamp> {
        let visits = self.main.iter_mut().chain(self.trip.as_mut().map(|(_, trip)| trip)).chain(&mut self.departing);
        let next = visits.map(|visit| visit.handle_time(&mut self.browser, now)).min();
        self.advance(now);
        next
    }

    pub(crate) fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The record to resume, if the seat that was asked for is this key's already.
    pub(crate) fn take_own_record(&mut self) -> Option<RecordName> {
        self.own_record.take()
    }

    /// The record that [`Self::return_to`] is to be called with.
    pub(crate) fn take_wanted_record(&mut self) -> Option<RecordName> {
        let (_, name, is_asked_for) = self.returning.as_mut()?;
        (!std::mem::replace(is_asked_for, true)).then(|| name.clone())
    }

    pub(crate) fn return_to(&mut self, name: &RecordName, bytes: &[u8], now: Timestamp) {
        let Some((id, ..)) = self.returning.take_if(|(_, wanted, _)| wanted == name) else { return };
        let browser = &mut self.browser;
        let visit =
            name.holder().seat().filter(|_| !bytes.is_empty()).ok_or(Problem::NothingToResume).and_then(|seat| {
                let saved = browser.shelf.open(name, bytes)?;
                Ok(Visit::resume(seat, saved, None, browser))
            });
        self.begin_trip(id, visit);
        self.advance(now);
    }

    fn begin_trip(&mut self, id: TripId, visit: Result<Visit, Problem>) {
        match visit {
            Ok(visit) => self.departing.extend(self.trip.replace((id, visit)).map(|(_, before)| before)),
            Err(problem) => self.end_trip(id, Some(problem)),
        }
    }

    fn end_trip(&mut self, id: TripId, failure: Option<Problem>) {
        if let Some(Visit { role: Role::Lobby(lobby), .. }) = &mut self.main {
            lobby.handle_trip_event(id, Event::Closed(failure));
        }
    }

    fn advance(&mut self, now: Timestamp) {
        while self.advance_trip(now) {}
        if let Some(main) = &mut self.main {
            main.advance(&mut self.browser, now);
            self.events.append(&mut main.events);
        }
        if let Some(main) = self.main.take_if(|main| main.is_closed()) {
            self.own_record = main.own_record;
            self.departing.extend(self.trip.take().map(|(_, trip)| trip));
        }
        for visit in &mut self.departing {
            visit.advance(&mut self.browser, now);
        }
        self.departing.retain(|visit| !visit.is_closed());
    }

    /// Passes orders and events between the lobby and its trip. Tells whether there may be more.
    fn advance_trip(&mut self, now: Timestamp) -> bool {
        let Some(Visit { role: Role::Lobby(lobby), dialer, .. }) = &mut self.main else {
            return false;
        };
        if let Some((id, trip)) = &mut self.trip {
            trip.advance(&mut self.browser, now);
            for event in trip.events.drain(..) {
                lobby.handle_trip_event(*id, event);
            }
        }
        self.trip.take_if(|(_, trip)| trip.is_closed());
        let Some(order) = lobby.poll_trip_order() else { return false };
        let (me, browser) = (lobby.name().clone(), &mut self.browser);
        match order {
            TripOrder::Command(command) => match (&self.returning, &mut self.trip) {
                (Some((id, ..)), _) if command == Command::Leave => {
                    self.end_trip(*id, None);
                    self.returning = None;
                }
                (None, Some((_, trip))) => trip.handle_command(command, now),
                _ => {}
            },
            TripOrder::Begin(id, task) => {
                browser.room_seed = browser.rng.random();
                let visit = Visit::for_task(task, me, dialer.key, browser.room_seed, browser);
                self.begin_trip(id, Ok(visit));
            }
            TripOrder::Return(id, record) => self.returning = Some((id, record, false)),
            TripOrder::Practice(id, setup, level, name) => {
                let visit = Visit::versus(setup, level, [me, name], browser, now);
                self.begin_trip(id, visit);
            }
        }
        true
    }
}
