//! The [`Relay`] with its links, shared between the threads. Moves and heartbeats are dealt with side by side, each on
//! the thread that has read it. Anything else has the relay to itself for a moment.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard,
        atomic::{AtomicU32, Ordering},
    },
    time::{Duration, Instant},
};

use tokio::task::JoinSet;
use visavis_client::now;
use visavis_net::{Caller, Link, LinkSender};
use visavis_protocol::{Message, NetError};
use visavis_session::{LinkId, Throttle};
use visavis_table::Millis;

use super::storage_threads::StorageQueue;
use crate::{
    event_log::EventLog,
    mail::{Call, LogEvent, Mail, Output},
    pages::StatusReport,
    passwords,
    switchboard::{Relay, Remainder},
    timings::Timings,
    wall_time::WallTime,
};

/// A panic on any thread ends the relay at its next tick, so that it is started again.
const INTACT: &str = "no thread has panicked";

/// For a link's messages, other than moves. Beyond it they are read no faster, so that nobody can put the relay
/// behind, and slow its clock, by talking.
const READING_PACE: Throttle = Throttle::new(500, READING_INTERVAL);
const READING_INTERVAL: Millis = 20;

/// A handshake takes about as long as this many messages.
const MESSAGES_AN_ADMISSION: u32 = 8;

pub(super) struct Hub {
    state: RwLock<State>,
    log: Mutex<EventLog>,
    messages_heard: AtomicU32,
    pub(super) storage: StorageQueue,
    pub(super) timings: Timings,
}

struct State {
    relay: Relay,
    /// Of callers who have no answer yet.
    waiting: HashMap<LinkId, Link>,
    links: HashMap<LinkId, LinkSender>,
    closing: JoinSet<()>,
}

impl Hub {
    pub(super) fn new(relay: Relay, storage: StorageQueue) -> Arc<Self> {
        let state = State { relay, waiting: HashMap::new(), links: HashMap::new(), closing: JoinSet::new() };
        Arc::new(Self {
            state: RwLock::new(state),
            log: Mutex::default(),
            messages_heard: AtomicU32::new(0),
            storage,
            timings: Timings::default(),
        })
    }

    /// Hands the relay an input with the time, and carries out what it decides.
    pub(super) fn feed<T>(self: &Arc<Self>, input: impl FnOnce(&mut Relay, WallTime) -> T) -> T {
        let mut state = self.write();
        let outcome = input(&mut state.relay, WallTime(now()));
        self.carry_out_all(&mut state);
        outcome
    }

    pub(super) fn hear_caller(self: &Arc<Self>, Caller { link, request, password }: Caller) {
        let call = Call::new(link.peer(), link.address(), request);
        let mut state = self.write();
        let id = state.relay.handle_call(Call { password, is_telnet: link.is_pipe(), ..call }, WallTime(now()));
        state.waiting.insert(id, link);
        self.carry_out_all(&mut state);
    }

    /// With at most so many connections, matches and lines of the log.
    pub(super) fn report(&self, rows: usize) -> StatusReport {
        let overview = self.read().relay.overview(rows);
        let log = self.log();
        StatusReport { overview, totals: log.totals(), log: log.recent(rows), timings: self.timings.clone() }
    }

    /// Since the last call.
    pub(super) fn take_message_count(&self) -> u32 {
        self.messages_heard.swap(0, Ordering::Relaxed)
    }

    pub(super) fn log(&self) -> MutexGuard<'_, EventLog> {
        self.log.lock().expect(INTACT)
    }

    /// Tells everybody, and waits for their links to close.
    pub(super) async fn stop(self: &Arc<Self>) {
        tracing::info!(connections = self.read().links.len(), "shutting down");
        self.feed(Relay::handle_stop);
        let mut closing = std::mem::take(&mut self.write().closing);
        while closing.join_next().await.is_some() {}
    }

    fn listener(self: &Arc<Self>, link: LinkId) -> impl FnMut(Result<Message, NetError>) -> Option<Duration> + use<> {
        let hub = self.clone();
        let mut pace = READING_PACE;
        move |received| match received {
            Ok(message) => {
                let is_in_time = hub.hear(link, message) || pace.allow(now());
                (!is_in_time).then(|| {
                    // The wait pays for this message.
                    pace.allow(now() + READING_INTERVAL);
                    Duration::from_millis(READING_INTERVAL.into())
                })
            }
            Err(error) => {
                hub.feed(|relay, now| relay.handle_lost(link, &error.to_string(), now));
                None
            }
        }
    }

    /// Tells whether it has brought a room any moves. Known ones count too, as a program that catches up repeats its own.
    fn hear(self: &Arc<Self>, link: LinkId, message: Message) -> bool {
        let read_at = Instant::now();
        self.messages_heard.fetch_add(1, Ordering::Relaxed);
        let has_entries = matches!(&message, Message::Entries(_, entries) if !entries.is_empty());
        let mut is_new_entry = false;
        let remainder = {
            let state = self.read();
            state.relay.handle_routine(link, message, WallTime(now()), |output| {
                is_new_entry |= matches!(output, Output::Log(LogEvent::EntryTaken));
                self.carry_out_routine(&state, output);
            })
        };
        let was_routine = !matches!(remainder, Some(Remainder::Message(..)));
        if let Some(remainder) = remainder {
            self.feed(|relay, now| relay.handle_remainder(remainder, now));
        }
        if is_new_entry {
            self.timings.delivery.observe(read_at.elapsed().as_secs_f64());
        }
        has_entries && was_routine
    }

    fn carry_out_all(self: &Arc<Self>, state: &mut State) {
        while let Some(output) = state.relay.poll_output() {
            self.carry_out(state, output);
        }
        while state.closing.try_join_next().is_some() {}
    }

    fn carry_out(self: &Arc<Self>, state: &mut State, output: Output) {
        match output {
            Output::Admit(id, answer) => {
                if let Some(link) = state.waiting.remove(&id) {
                    self.messages_heard.fetch_add(MESSAGES_AN_ADMISSION, Ordering::Relaxed);
                    state.links.insert(id, link.run_calling(answer, self.listener(id)));
                }
            }
            Output::TurnAway(id, answer) => {
                if let Some(link) = state.waiting.remove(&id) {
                    tokio::spawn(link.turn_away(answer));
                }
            }
            Output::Show(id, preview) => {
                if let Some(link) = state.waiting.remove(&id) {
                    tokio::spawn(link.show(preview));
                }
            }
            Output::Close(id) => {
                if let Some(sender) = state.links.remove(&id) {
                    state.closing.spawn(sender.finish());
                }
            }
            Output::Hash(work) => self.await_mail(passwords::in_turn(|| work.run(passwords::verify, passwords::hash))),
            Output::Pair(work) => self.await_mail(async { tokio::task::spawn_blocking(|| work.run()).await.ok() }),
            Output::Send(..) | Output::Store(_) | Output::Log(_) => self.carry_out_routine(state, output),
        }
    }

    fn carry_out_routine(&self, state: &State, output: Output) {
        match output {
            Output::Send(id, message) => {
                if let Some(sender) = state.links.get(&id) {
                    sender.send(message);
                }
            }
            Output::Store(job) => self.storage.submit(job),
            Output::Log(event) => self.log().record(event, now()),
            _ => unreachable!("routine messages have no other outputs"),
        }
    }

    fn await_mail(self: &Arc<Self>, work: impl Future<Output = Option<Mail>> + Send + 'static) {
        let hub = self.clone();
        tokio::spawn(async move {
            if let Some(mail) = work.await {
                hub.feed(|relay, now| relay.handle_mail(mail, now));
            }
        });
    }

    fn read(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().expect(INTACT)
    }

    fn write(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write().expect(INTACT)
    }
}
