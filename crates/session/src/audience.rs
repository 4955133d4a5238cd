//! Serving a match's spectators. The host does this in direct play, and otherwise the relay.

use std::collections::VecDeque;

use visavis_protocol::{Bye, LineId, Message, SILENCE};
use visavis_table::{ChatText, Name, Table, Timestamp};

use crate::{CHAT_LIMIT, Delay, HeldChat, LinkId, Throttle};

/// What an [`Audience`] wants done.
#[derive(Debug)]
pub enum AudienceOutput {
    Send(LinkId, Message),
    /// Who is watching has changed, and the players are to get this.
    TellPlayers(Message),
    /// This spectator is no longer served, for this reason. Close the link.
    Drop(LinkId, &'static str),
}

struct Viewer {
    link: LinkId,
    name: Name,
    heard: Timestamp,
    chat_limit: Throttle,
}

/// The spectators of one match after another: syncing them, delaying them, and passing their chat on.
#[derive(Default)]
pub struct Audience {
    viewers: Vec<Viewer>,
    /// The last line of each recent sender. It outlives their link, so that a line sent again is shown once.
    last_lines: VecDeque<LineId>,
    held: HeldChat,
    delay: Delay,
    crowd_told: u16,
    outputs: VecDeque<AudienceOutput>,
}

impl Audience {
    /// Only the first arrivals are named, so that the list fits a frame and a crowd costs no more than this squared.
    pub const NAMED: usize = 32;

    /// Those who are named come first.
    pub fn present(&self) -> impl ExactSizeIterator<Item = (LinkId, &Name)> {
        self.viewers.iter().map(|viewer| (viewer.link, &viewer.name))
    }

    /// What tells a newcomer who is watching.
    pub fn roll(&self) -> Vec<Message> {
        let mut messages = vec![self.names()];
        if self.crowd_told > 0 {
            messages.push(Message::Crowd(self.crowd_told));
        }
        messages
    }

    /// Somebody has been let in to watch.
    pub fn add(&mut self, link: LinkId, name: Name, table: Option<&Table>, now: Timestamp) {
        self.viewers.push(Viewer { link, name, heard: now, chat_limit: CHAT_LIMIT });
        self.send(link, self.delay.status(table, now));
        if self.viewers.len() <= Self::NAMED {
            self.tell_everybody(self.names());
        } else {
            for message in self.roll() {
                self.send(link, message);
            }
        }
    }

    /// Forgets a spectator whose link has gone. Tells whether there was one.
    pub fn remove(&mut self, link: LinkId) -> bool {
        let Some(index) = self.viewers.iter().position(|viewer| viewer.link == link) else {
            return false;
        };
        self.viewers.remove(index);
        if index < Self::NAMED {
            self.tell_everybody(self.names());
        }
        true
    }

    /// Sends a spectator away, with the lines of theirs that are still held.
    pub fn expel(&mut self, link: LinkId) {
        if let Some(viewer) = self.viewers.iter().find(|viewer| viewer.link == link) {
            self.held.forget(&viewer.name);
            self.send(link, Message::Bye(Bye::Removed));
            self.dismiss(link, "sent away by the host");
        }
    }

    /// Takes a message from a spectator. Tells whether it was a new line of chat.
    pub fn handle_message(&mut self, link: LinkId, message: Message, table: Option<&Table>, now: Timestamp) -> bool {
        let Some(viewer) = self.viewers.iter_mut().find(|viewer| viewer.link == link) else {
            return false;
        };
        viewer.heard = now;
        match message {
            Message::Status(status) => {
                // Answering a heartbeat shares a packet with its acknowledgment.
                self.send(link, self.delay.status(table, now));
                match self.delay.missing(status, table) {
                    Ok(missing) => {
                        self.outputs.extend(missing.into_iter().map(|part| AudienceOutput::Send(link, part)))
                    }
                    Err(_) => self.dismiss(link, "has another log"),
                }
            }
            Message::Chat(id, text) => {
                let (is_new, seen) = id.admit(&mut self.last_lines, || viewer.chat_limit.allow(now));
                let name = viewer.name.clone();
                if let Some(seen) = seen {
                    self.send(link, Message::ChatSeen(seen));
                }
                if is_new {
                    self.broadcast(&Message::Gallery(name.clone(), text.clone()), Some(link));
                    self.held.hold(name, text);
                    self.name_author(link);
                }
                return is_new;
            }
            _ => self.dismiss(link, "a spectator may only sync and chat"),
        }
        false
    }

    /// Call it about once a second, or more often.
    pub fn handle_time(&mut self, table: Option<&Table>, now: Timestamp) {
        let silent = self.viewers.iter().filter(|viewer| now.since(viewer.heard) >= SILENCE);
        for link in silent.map(|viewer| viewer.link).collect::<Vec<_>>() {
            self.dismiss(link, "silent");
        }
        self.release_delayed(table, now);
        let crowd = u16::try_from(self.viewers.len().saturating_sub(Self::NAMED)).unwrap_or(u16::MAX);
        if crowd != self.crowd_told {
            self.crowd_told = crowd;
            self.tell_everybody(Message::Crowd(crowd));
        }
    }

    /// Passes on what has just been added to `table`, unless the spectators are kept behind.
    pub fn show(&mut self, part: &Message, table: Option<&Table>) {
        if self.delay.is_live(table) {
            self.broadcast(part, None);
        }
    }

    /// Passes on what has been held back long enough. Call it after every change to the match.
    pub fn release_delayed(&mut self, table: Option<&Table>, now: Timestamp) {
        for part in self.delay.release(table, now) {
            self.broadcast(&part, None);
        }
    }

    /// The lines that the players may have now: all of them once the game is over, or if both agree.
    pub fn release_chat(&mut self, table: Option<&Table>, both_agree: bool) -> VecDeque<(Name, ChatText)> {
        self.held.release(table, both_agree)
    }

    pub fn poll_output(&mut self) -> Option<AudienceOutput> {
        self.outputs.pop_front()
    }

    pub(crate) fn held_chat(&mut self) -> &mut HeldChat {
        &mut self.held
    }

    /// For a host who leaves. After the game, nothing is held back any longer.
    pub fn say_bye(&mut self, bye: Bye, table: Option<&Table>, now: Timestamp) {
        self.release_delayed(table, now);
        if bye == Bye::Left {
            for part in self.delay.release_all() {
                self.broadcast(&part, None);
            }
        }
        self.broadcast(&Message::Bye(bye), None);
    }

    /// In a crowd, whoever writes moves among those who are named, so that the host can remove them.
    fn name_author(&mut self, link: LinkId) {
        if let Some(index) = self.viewers.iter().position(|viewer| viewer.link == link)
            && index >= Self::NAMED
        {
            self.viewers[..=index].rotate_right(1);
            self.outputs.push_back(AudienceOutput::TellPlayers(self.names()));
        }
    }

    fn dismiss(&mut self, link: LinkId, reason: &'static str) {
        self.outputs.push_back(AudienceOutput::Drop(link, reason));
        self.remove(link);
    }

    fn names(&self) -> Message {
        Message::Audience(self.viewers.iter().take(Self::NAMED).map(|viewer| viewer.name.clone()).collect())
    }

    fn tell_everybody(&mut self, message: Message) {
        self.outputs.push_back(AudienceOutput::TellPlayers(message.clone()));
        self.broadcast(&message, None);
    }

    fn broadcast(&mut self, message: &Message, except: Option<LinkId>) {
        for viewer in self.viewers.iter().filter(|viewer| Some(viewer.link) != except) {
            self.outputs.push_back(AudienceOutput::Send(viewer.link, message.clone()));
        }
    }

    fn send(&mut self, link: LinkId, message: Message) {
        self.outputs.push_back(AudienceOutput::Send(link, message));
    }
}
