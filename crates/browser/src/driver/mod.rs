//! Drives a [`Dialer`] over the browser's sockets.

mod socket;

use std::collections::{BTreeMap, VecDeque};

use rand::{RngExt, rngs::StdRng};
use socket::{Heard, Socket};
use visavis_protocol::{Carrier, Handshake, NetError, Site};
use visavis_session::{Command, Dialer, DialerOptions, Event, Goal, LinkId, Output, Problem, RecordName};
use visavis_table::{Identity, PublicKey, Timestamp};

use crate::{Effect, store::Shelf};

/// What has happened to a socket.
pub enum SocketNews {
    Open,
    Message(Vec<u8>),
    Closed,
}

/// What all sockets share.
pub(crate) struct Browser {
    pub identity: Identity,
    pub site: Site,
    pub shelf: Shelf,
    pub rng: StdRng,
    /// For the sockets. They wait until everything is written.
    pub effects: VecDeque<Effect>,
}

impl Browser {
    pub(crate) fn new(identity: Identity, site: Site, shelf: Shelf, rng: StdRng) -> Self {
        Self { identity, site, shelf, rng, effects: VecDeque::new() }
    }

    /// The page shows an invite's terms by a visit of its own, since the player has yet to choose a name then.
    fn new_dialer(&mut self) -> Dialer {
        let shelf = self.shelf.clone();
        let options = DialerOptions { confirms_turn: true, ..DialerOptions::default() };
        Dialer::new(self.identity.clone(), move || Box::new(shelf.clone()), self.rng.random(), options)
    }
}

pub(crate) struct Driver {
    pub browser: Browser,
    dialer: Dialer,
    /// Of whoever has served the page. Once it is known, any other is refused.
    key: Option<PublicKey>,
    /// By the number of their link.
    sockets: BTreeMap<u32, Socket>,
    next_socket: u32,
    events: VecDeque<Event>,
}

impl Driver {
    pub(crate) fn new(mut browser: Browser) -> Self {
        let dialer = browser.new_dialer();
        Self { browser, dialer, key: None, sockets: BTreeMap::new(), next_socket: 1, events: VecDeque::new() }
    }

    /// Leaves whatever was going on.
    pub(crate) fn begin(&mut self, goal: Goal, key: Option<PublicKey>, now: Timestamp) {
        self.leave(now);
        self.key = key;
        self.dialer.begin(goal, now);
        self.advance(now);
    }

    pub(crate) fn leave(&mut self, now: Timestamp) {
        self.dialer.leave(now);
        self.advance(now);
        self.events.clear();
    }

    /// Stops as a crash would: nothing more is sent, and nothing is given up.
    pub(crate) fn abandon(&mut self) {
        self.dialer = self.browser.new_dialer();
        self.browser.effects.retain(|effect| matches!(effect, Effect::Close(_)));
        self.browser.effects.extend(std::mem::take(&mut self.sockets).into_keys().map(Effect::Close));
        self.events.clear();
    }

    pub(crate) fn is_active(&self) -> bool {
        self.dialer.is_active()
    }

    pub(crate) fn is_in_lobby(&self) -> bool {
        self.dialer.is_in_lobby()
    }

    pub(crate) fn handle_command(&mut self, command: Command, now: Timestamp) {
        self.dialer.handle_command(command, now);
        self.advance(now);
    }

    pub(crate) fn handle_network(&mut self, is_online: bool, now: Timestamp) {
        self.dialer.handle_network(is_online, now);
    }

    pub(crate) fn deliver(&mut self, record: RecordName, now: Timestamp) {
        self.dialer.deliver(record, now);
        self.advance(now);
    }

    pub(crate) fn awaits_record(&mut self, name: &RecordName) -> bool {
        self.dialer.awaits_record(name)
    }

    pub(crate) fn handle_socket(&mut self, id: u32, news: &SocketNews, now: Timestamp) {
        let Some(socket) = self.sockets.get_mut(&id) else { return };
        let heard = match news {
            SocketNews::Open => return socket.handle_open(&mut self.browser, now),
            SocketNews::Message(bytes) => socket.handle_bytes(bytes, &mut self.browser, now),
            SocketNews::Closed if socket.is_running() => Err(NetError::Lost),
            SocketNews::Closed => Err(NetError::NoAnswer),
        };
        let link = LinkId(id.into());
        match heard {
            Ok(None) => {}
            Ok(Some(Heard::Message(message))) => self.dialer.handle_message(link, message, now),
            Ok(Some(Heard::Preview(preview))) => self.dialer.handle_preview(link, preview, now),
            Ok(Some(Heard::Answer(answer, callee))) => {
                self.key = Some(callee.key);
                if self.dialer.handle_answer(link, answer, &callee, now) {
                    self.events.extend([Event::Carrier(Carrier::WebSocket), Event::RoundTrip(socket.round_trip)]);
                }
            }
            Err(error) => self.dialer.handle_failure(link, error.into(), now),
        }
        self.advance(now);
    }

    /// Returns when to call it again, unless nothing is going on.
    pub(crate) fn handle_time(&mut self, now: Timestamp) -> Option<Timestamp> {
        for (&id, _) in self.sockets.iter().filter(|(_, socket)| socket.is_overdue(now)) {
            self.dialer.handle_failure(LinkId(id.into()), NetError::NoAnswer.into(), now);
        }
        let next = self.dialer.handle_time(now);
        self.advance(now);
        if self.dialer.is_idle() { None } else { Some(next) }
    }

    pub(crate) fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// A record that [`Self::handle_record`] is to be called with.
    pub(crate) fn poll_wanted_record(&mut self) -> Option<RecordName> {
        self.dialer.poll_wanted_record()
    }

    /// It is empty if this browser does not have it.
    pub(crate) fn handle_record(&mut self, name: &RecordName, bytes: &[u8], now: Timestamp) {
        let shelf = &self.browser.shelf;
        let saved = if bytes.is_empty() {
            Err(Problem::NothingToResume)
        } else {
            shelf.open(name, bytes).map_err(Problem::from)
        };
        let route = shelf.side_file(name).map(|side_file| side_file.route);
        self.dialer.handle_record(name, saved.map(|saved| (saved, route)), now);
        self.advance(now);
    }

    /// Carries out what the dialer has asked for. Called after every input.
    fn advance(&mut self, now: Timestamp) {
        let browser = &mut self.browser;
        while let Some(call) = self.dialer.poll_call(LinkId(self.next_socket.into()), now) {
            let id = self.next_socket;
            self.next_socket += 1;
            match Handshake::dial(&browser.identity, call.key.or(self.key), browser.rng.random()) {
                Ok(handshake) => _ = self.sockets.insert(id, Socket::open(id, handshake, call, browser, now)),
                Err(error) => self.dialer.handle_failure(LinkId(id.into()), error.into(), now),
            }
        }
        while let Some(output) = self.dialer.poll_output() {
            match output {
                Output::Event(event) => self.events.push_back(event),
                Output::Send(LinkId(id), message) => {
                    if let Some(socket) = self.sockets.get_mut(&(id as u32)) {
                        socket.send(message, browser);
                    }
                }
                Output::Close(LinkId(id)) => {
                    if self.sockets.remove(&(id as u32)).is_some() {
                        browser.effects.push_back(Effect::Close(id as u32));
                    }
                }
            }
        }
    }
}
