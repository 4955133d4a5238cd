//! The window's end of a running client.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, TryRecvError},
};

use visavis_app::{DataDir, Overlay, Preferences, Reporter, Tempo};
use visavis_client::{ChatLine, Client, Command, Event, Network, Plan, Situation, Speaker};
use visavis_table::Name;

use crate::pace::Waker;

const CHAT_LINES: usize = 500;

pub struct Live {
    client: Client,
    events: Receiver<Event>,
    pub plan: Plan,
    pub situation: Situation,
    pub chat: VecDeque<ChatLine>,
    pub unread: usize,
}

impl Live {
    pub fn start(plan: Plan, data: &DataDir, name: Name, network: Network, overlay: Overlay, waker: Waker) -> Self {
        let (sender, events) = mpsc::channel();
        let client = data.start_client(plan.clone(), name, network, Tempo::Watchable, move |event| {
            overlay.hear(&event);
            let _ = sender.send(event);
            waker();
        });
        Self { client, events, plan, situation: Situation::default(), chat: VecDeque::new(), unread: 0 }
    }

    pub fn send(&self, command: Command) {
        self.client.send(command);
    }

    pub fn next_event(&mut self, preferences: &Preferences) -> Option<Event> {
        let event = self.events.try_recv().ok()?;
        self.situation.apply(&event);
        if let Event::Outing(_) = &event {
            self.chat.clear();
            self.unread = 0;
        } else if let Event::Chat(line) = &event {
            self.unread += usize::from(line.speaker != Speaker::Me && !preferences.mute_chat);
            self.chat.push_back(line.clone());
            self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
        }
        Some(event)
    }

    /// Waits for the client to close, and reports its last events.
    pub fn finish(self, reporter: &mut Reporter) {
        drop(self.client);
        for event in self.events.try_iter() {
            let _ = reporter.report(&event);
        }
    }

    /// For a client that is on its way out: reports its last events, and tells whether it has gone.
    pub fn has_closed(&mut self, reporter: &mut Reporter) -> bool {
        loop {
            match self.events.try_recv().inspect(|event| drop(reporter.report(event))) {
                Ok(Event::Closed(_)) | Err(TryRecvError::Disconnected) => return true,
                Err(TryRecvError::Empty) => return false,
                Ok(_) => {}
            }
        }
    }
}
