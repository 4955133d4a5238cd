//! A room's spectators, and their chat, which the players get only when it cannot help them.

use std::collections::VecDeque;

use visavis_client::{CHAT_LIMIT, Delay, HeldChat, LinkId, Throttle};
use visavis_net::{LineId, Message};
use visavis_table::{Name, Seat, Timestamp};

use super::{Effect, Room};
use crate::directory::Who;

const MAX_SPECTATORS: usize = 1000;

/// Only the first arrivals are named, so that the list fits a frame and a crowd costs no more than this squared.
const MAX_NAMED: usize = 32;

struct Spectator {
    link: LinkId,
    who: Who,
    chat_limit: Throttle,
}

#[derive(Default)]
pub(super) struct Spectators {
    present: Vec<Spectator>,
    /// The last line of each recent sender. It outlives their link, so that a line sent again is shown once.
    last_lines: VecDeque<LineId>,
    held: HeldChat,
    /// Who has written the lines that are held, and may have left since.
    authors: VecDeque<Who>,
    crowd_told: u16,
    pub(super) delay: Delay,
}

impl Spectators {
    pub(super) fn any(&self) -> bool {
        !self.present.is_empty()
    }

    pub(super) fn links(&self) -> impl Iterator<Item = LinkId> + '_ {
        self.present.iter().map(|spectator| spectator.link)
    }

    pub(super) fn count(&self) -> u16 {
        self.present.len() as u16
    }

    /// For a newcomer.
    pub(super) fn roll(&self) -> Vec<Message> {
        [self.names()].into_iter().chain((self.crowd_told > 0).then_some(Message::Crowd(self.crowd_told))).collect()
    }

    fn names(&self) -> Message {
        Message::Audience(self.present.iter().take(MAX_NAMED).map(|spectator| spectator.who.name.clone()).collect())
    }
}

impl Room {
    pub fn spectator_count(&self) -> u16 {
        self.spectators.count()
    }

    pub fn has_room_to_watch(&self) -> bool {
        self.spectators.present.len() < MAX_SPECTATORS
    }

    pub fn add_spectator(&mut self, link: LinkId, who: Who, now: Timestamp) {
        self.spectators.present.push(Spectator { link, who, chat_limit: CHAT_LIMIT });
        self.effects.push(Effect::Send(link, self.spectators.delay.status(self.table(), now)));
        if self.spectators.present.len() <= MAX_NAMED {
            self.broadcast(&self.spectators.names(), None);
        } else {
            self.effects.extend(self.spectators.roll().into_iter().map(|message| Effect::Send(link, message)));
        }
    }

    /// The spectators whose name or lines may be passed on under this name.
    pub fn spectators_called<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Who> {
        let named = self.spectators.present.iter().take(MAX_NAMED).map(|spectator| &spectator.who);
        named.chain(&self.spectators.authors).filter(move |who| who.name == *name)
    }

    pub(super) fn release_delayed(&mut self, now: Timestamp) {
        for message in self.spectators.delay.release(self.table.as_ref(), now) {
            self.effects.extend(self.spectators.links().map(|link| Effect::Send(link, message.clone())));
        }
    }

    pub(super) fn tell_crowd(&mut self) {
        let crowd = self.spectators.count().saturating_sub(MAX_NAMED as u16);
        if std::mem::replace(&mut self.spectators.crowd_told, crowd) != crowd {
            self.broadcast(&Message::Crowd(crowd), None);
        }
    }

    pub(super) fn remove_spectator(&mut self, link: LinkId) {
        if let Some(index) = self.spectators.present.iter().position(|spectator| spectator.link == link) {
            self.spectators.present.remove(index);
            if index < MAX_NAMED {
                self.broadcast(&self.spectators.names(), None);
            }
        }
    }

    pub(super) fn hear_spectator(&mut self, link: LinkId, message: Message, now: Timestamp) {
        match message {
            Message::Status(status) => {
                self.effects.push(Effect::Send(link, self.spectators.delay.status(self.table(), now)));
                match self.spectators.delay.missing(status, self.table()) {
                    Ok(missing) => self.effects.extend(missing.into_iter().map(|message| Effect::Send(link, message))),
                    Err(_) => self.effects.push(Effect::Drop(link, "has another log")),
                }
            }
            Message::Chat(id, text) => {
                let Spectators { present, last_lines, held, authors, .. } = &mut self.spectators;
                let Some(sender) = present.iter_mut().find(|spectator| spectator.link == link) else { return };
                let (is_new, seen) = id.admit(last_lines, || sender.chat_limit.allow(now));
                self.effects.extend(seen.map(|seen| Effect::Send(link, Message::ChatSeen(seen))));
                if is_new {
                    let line = Message::Gallery(sender.who.name.clone(), text.clone());
                    held.hold(sender.who.name.clone(), text);
                    authors.retain(|author| !author.is(&sender.who));
                    authors.push_front(sender.who.clone());
                    authors.truncate(HeldChat::LIMIT);
                    let others = present.iter().filter(|other| other.link != link);
                    self.effects.extend(others.map(|other| Effect::Send(other.link, line.clone())));
                    self.release_gallery();
                }
            }
            _ => self.effects.push(Effect::Drop(link, "a spectator may only sync and chat")),
        }
    }

    pub(super) fn release_gallery(&mut self) {
        let both_agree = self.chairs.iter().all(|chair| chair.opens_gallery);
        for (name, text) in self.spectators.held.release(self.table.as_ref(), both_agree) {
            Seat::BOTH.into_iter().for_each(|seat| self.send(seat, Message::Gallery(name.clone(), text.clone())));
        }
    }
}
