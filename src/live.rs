//! The window's end of a running client.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc::{Receiver, TryRecvError},
};

use visavis_cli::{DataDir, Overlay, Preferences, Tempo};
use visavis_client::{Attachment, Client, Network, Plan};
use visavis_session::{Command, Event, LobbyCommand, Problem, Situation, Speaker};
use visavis_table::{Name, PublicKey};
use visavis_view::ChatLog;

use crate::clerk::{Clerk, Reported};

pub struct Live {
    /// One of these two, until the player leaves.
    starter: Option<Box<dyn FnOnce() -> Client>>,
    client: Option<Client>,
    events: Receiver<Reported>,
    /// Whether the overlay follows this client.
    is_on_air: Arc<AtomicBool>,
    pub overlay: Overlay,
    /// The player's.
    pub key: PublicKey,
    pub plan: Plan,
    /// Whether this build has the page for browsers.
    pub has_page: bool,
    /// Whether it was told to listen on this computer alone.
    pub is_on_loopback: bool,
    pub situation: Situation,
    pub chat: ChatLog,
    pub unread: usize,
    /// It has closed with a move that did not get through.
    pub has_left_unsent: bool,
}

impl Live {
    /// Nothing happens until [`Self::start`].
    pub fn new(plan: Plan, data: DataDir, name: Name, network: Network, overlay: Overlay, clerk: &Clerk) -> Self {
        let (report, events) = clerk.event_channel();
        overlay.hear_plan(&plan);
        let is_on_air = Arc::new(AtomicBool::new(true));
        let (feeds_overlay, fed) = (is_on_air.clone(), overlay.clone());
        let sink = move |event| {
            if feeds_overlay.load(Ordering::Relaxed) {
                fed.hear(&event);
            }
            report(event);
        };
        let planned = plan.clone();
        let has_page = network.page.is_some();
        Self {
            overlay,
            is_on_loopback: network.bind.ip.is_some_and(|ip| ip.is_loopback()),
            key: data.profile(name.clone()).identity.public(),
            starter: Some(Box::new(move || data.start_client(planned, name, network, Tempo::Watchable, sink))),
            client: None,
            events,
            is_on_air,
            plan,
            has_page,
            situation: Situation::default(),
            chat: ChatLog::default(),
            unread: 0,
            has_left_unsent: false,
        }
    }

    /// Whether a client that is still saying goodbye may hold the port or the file that this one needs.
    pub fn needs_clear_field(&self) -> bool {
        matches!(
            self.plan,
            Plan::Host(..) | Plan::Resume(_) | Plan::Again(_) | Plan::Join(_) | Plan::Visit(_) | Plan::Lobby(_)
        )
    }

    /// Does nothing the second time.
    pub fn start(&mut self) {
        if let Some(starter) = self.starter.take() {
            self.client = Some(starter());
            if let Plan::Lobby(_) = self.plan {
                self.send(Command::Lobby(LobbyCommand::KeepChat));
            }
        }
    }

    pub fn send(&self, command: Command) {
        if let Some(client) = &self.client {
            client.send(command);
        }
    }

    pub fn leave(&mut self) {
        self.starter = None;
        self.send(Command::Leave);
    }

    pub fn go_off_air(&self) {
        self.is_on_air.store(false, Ordering::Relaxed);
    }

    pub fn next_event(&mut self, preferences: &Preferences, clerk: &Clerk) -> Option<Reported> {
        let (event, placing) = self.events.try_recv().ok()?;
        self.situation.apply(&event);
        if let Event::BoardVisit(_) = &event {
            self.unread = 0;
        } else if let Event::Chat(line) = &event {
            self.unread += usize::from(line.speaker != Speaker::Me && !preferences.mute_chat);
        }
        let view = self.situation.view.as_deref();
        let record = view.and_then(|view| view.record.clone());
        let unsaved = self.chat.hear(&event, view, || Attachment::Chat.read(record.as_ref()?));
        if let Some((bytes, record)) = unsaved.zip(record) {
            clerk.save(move || Ok(Attachment::Chat.write(&record, &bytes)?));
        }
        Some((event, placing))
    }

    /// For a client that is on its way out.
    pub fn has_closed(&mut self) -> bool {
        loop {
            match self.events.try_recv() {
                Ok((Event::Closed(failure), _)) => {
                    self.has_left_unsent = failure == Some(Problem::Undelivered);
                    return true;
                }
                Err(TryRecvError::Disconnected) => return true,
                Err(TryRecvError::Empty) => return false,
                Ok(_) => {}
            }
        }
    }
}
