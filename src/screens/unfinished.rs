//! The matches that can be carried on with, found off the window's thread because every signature is checked.
//!
//! In a slow game the opponent may have moved meanwhile, or a move may be unsent. So while no client runs, its relay is asked now and then.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use visavis_cli::DataDir;
use visavis_client::{Client, Folder, Network, Plan};
use visavis_session::{Event, MatchView, RecordName};
use visavis_table::Name;

use crate::pace::Waker;

const BETWEEN_CALLS: Duration = Duration::from_secs(120);
const LONGEST_CALL: Duration = Duration::from_secs(8);

pub type Match = (RecordName, MatchView);

enum Signal {
    Heard(Event),
    Stop,
}

struct Search {
    signals: Sender<Signal>,
    found: Receiver<Vec<Match>>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
pub struct Unfinished {
    /// Slow games in which it is the player's move come first.
    pub list: Vec<Match>,
    search: Option<Search>,
}

pub fn awaits_player(view: &MatchView) -> bool {
    view.is_slow() && view.my_turn()
}

impl Unfinished {
    /// Without a `caller`, no relay is asked.
    pub fn refresh(&mut self, data: DataDir, caller: Option<(Name, Network)>, waker: Waker) {
        self.stop_calling();
        self.list.clear();
        let before = self.search.take();
        let (signals, inbox) = mpsc::channel();
        let (report, found) = mpsc::channel();
        let searcher = Searcher { data, signals: signals.clone(), inbox, report, waker: waker.clone() };
        let thread = std::thread::spawn(move || {
            // It may still hold a match's lock.
            if let Some(before) = before {
                let _ = before.thread.join();
            }
            searcher.run(caller);
            waker();
        });
        self.search = Some(Search { signals, found, thread });
    }

    pub fn stop_calling(&self) {
        if let Some(search) = &self.search {
            let _ = search.signals.send(Signal::Stop);
        }
    }

    /// Whether a match may be locked by the search.
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// Tells whether it has become the player's move in a slow game.
    pub fn update(&mut self) -> bool {
        let mut has_turn_come = false;
        while let Some(search) = &self.search {
            match search.found.try_recv() {
                Ok(list) => {
                    let was_waiting = |name| self.list.iter().any(|(known, view)| known == name && !view.my_turn());
                    has_turn_come |= list.iter().any(|(name, view)| awaits_player(view) && was_waiting(name));
                    self.list = list;
                }
                Err(TryRecvError::Disconnected) => self.search = None,
                Err(TryRecvError::Empty) => break,
            }
        }
        has_turn_come
    }
}

struct Searcher {
    data: DataDir,
    signals: Sender<Signal>,
    inbox: Receiver<Signal>,
    report: Sender<Vec<Match>>,
    waker: Waker,
}

impl Searcher {
    /// Gives none when it is stopped.
    fn run(self, caller: Option<(Name, Network)>) -> Option<()> {
        let mut waiting = self.look()?;
        let (name, network) = caller?;
        while !waiting.is_empty() {
            for record in waiting {
                self.call(record, name.clone(), network.clone())?;
            }
            waiting = self.look()?;
            let until = Instant::now() + BETWEEN_CALLS;
            while self.wait(until)?.is_some() {}
        }
        Some(())
    }

    /// Reports the list, and gives the slow games: the relay's copy may have a move or a result more, or less.
    fn look(&self) -> Option<Vec<RecordName>> {
        let list = list(&self.data.matches());
        let waiting = list.iter().filter(|(_, view)| view.terms.is_slow());
        let waiting = waiting.map(|(name, _)| name.clone()).collect();
        self.report.send(list).ok()?;
        (self.waker)();
        Some(waiting)
    }

    fn call(&self, record: RecordName, name: Name, network: Network) -> Option<()> {
        let signals = self.signals.clone();
        let sink = move |event| drop(signals.send(Signal::Heard(event)));
        let client = Client::start(Plan::Deliver(record), self.data.profile(name), self.data.matches(), network, sink);
        let until = Instant::now() + LONGEST_CALL;
        while let Some(event) = self.wait(until)? {
            if matches!(event, Event::Closed(_) | Event::PasswordWanted(true)) {
                break;
            }
        }
        // Or the next call would take this one's last event for its own.
        drop(client);
        while self.wait(Instant::now())?.is_some() {}
        Some(())
    }

    /// The next event, unless the time is up first.
    fn wait(&self, until: Instant) -> Option<Option<Event>> {
        match self.inbox.recv_timeout(until.saturating_duration_since(Instant::now())) {
            Ok(Signal::Heard(event)) => Some(Some(event)),
            Err(RecvTimeoutError::Timeout) => Some(None),
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => None,
        }
    }
}

fn list(folder: &Folder) -> Vec<Match> {
    let readable = folder.unsettled().into_iter().filter_map(|listing| {
        let view = MatchView::new(&listing.record.ok()?.table, listing.name.holder(), None);
        Some((listing.name, view))
    });
    let mut list: Vec<Match> = readable.collect();
    list.sort_by_key(|(_, view)| (!awaits_player(view), view.is_slow()));
    list
}
