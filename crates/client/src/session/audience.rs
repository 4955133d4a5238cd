//! Spectators, whom the host serves, and their chat, which the players see only when it cannot help them.

use visavis_net::{Bye, Denial, Message};
use visavis_table::{Name, PublicKey, Seat, Timestamp};

use super::Session;
use crate::{
    ChatLine, Delay, Event, LinkId, Problem, Speaker, Watcher,
    chat::{HeldChat, Inbox},
    machine::{Outputs, Wire},
};

const MAX_SPECTATORS: usize = 32;

struct Guest {
    wire: Wire,
    key: PublicKey,
    name: Name,
}

#[derive(Default)]
pub(super) struct Audience {
    present: Vec<Guest>,
    removed: Vec<PublicKey>,
    inbox: Inbox,
    pub(super) delay: Delay,
}

impl Audience {
    pub(super) fn broadcast(&self, message: &Message, out: &mut Outputs) {
        for guest in &self.present {
            out.send(guest.wire.id, message.clone());
        }
    }

    pub(super) fn message(&self) -> Message {
        Message::Audience(self.present.iter().map(|guest| guest.name.clone()).collect())
    }
}

pub(crate) fn heard_of(names: Vec<Name>) -> Event {
    Event::Audience(names.into_iter().take(MAX_SPECTATORS).map(|name| Watcher { name, link: None }).collect())
}

#[derive(Default)]
pub(super) struct Gallery {
    pub(super) mine: bool,
    theirs: bool,
    pub(super) held: HeldChat,
}

impl Gallery {
    pub(super) fn set(&mut self, mine: bool, theirs: bool, out: &mut Outputs) {
        if (mine, theirs) != (self.mine, self.theirs) {
            (self.mine, self.theirs) = (mine, theirs);
            out.event(Event::Gallery { mine, theirs });
        }
    }
}

impl Session {
    pub(super) fn serves_spectators(&self) -> bool {
        self.seat == Seat::Zero && self.relay.is_none()
    }

    pub fn may_watch(&self, key: PublicKey) -> Result<(), Denial> {
        if self.audience.removed.contains(&key) {
            Err(Denial::Removed)
        } else if self.audience.present.len() >= MAX_SPECTATORS {
            Err(Denial::TooManySpectators)
        } else {
            Ok(())
        }
    }

    pub fn handle_watcher(&mut self, link: LinkId, key: PublicKey, name: Name, now: Timestamp) {
        self.audience.present.push(Guest { wire: Wire::new(link, now), key, name });
        self.tend_watchers(now);
        self.tell_audience();
    }

    /// The game has begun at a relay, where they will look next.
    pub(crate) fn dismiss_watchers(&mut self) {
        std::mem::take(&mut self.audience.present).into_iter().for_each(|guest| self.out.close(guest.wire.id));
    }

    pub(super) fn remove_watcher(&mut self, link: LinkId) -> Result<(), Problem> {
        let guest = self.audience.present.iter().find(|guest| guest.wire.id == link).ok_or(Problem::Unavailable)?;
        self.audience.removed.push(guest.key);
        self.gallery.held.forget(&guest.name);
        self.out.send(link, Message::Bye(Bye::Removed));
        self.drop_watcher(link);
        Ok(())
    }

    pub(super) fn drop_watcher(&mut self, link: LinkId) {
        if let Some(index) = self.audience.present.iter().position(|guest| guest.wire.id == link) {
            self.audience.present.remove(index);
            self.out.close(link);
            self.tell_audience();
        }
    }

    /// Passes a part of the match on, unless the spectators are kept behind.
    pub(super) fn show_watchers(&mut self, message: &Message) {
        if self.audience.delay.is_live(self.table()) {
            self.audience.broadcast(message, &mut self.out);
        }
    }

    pub(super) fn release_delayed(&mut self, now: Timestamp) {
        if self.serves_spectators() {
            for message in self.audience.delay.release(self.replica.as_ref().map(|it| &it.table), now) {
                self.audience.broadcast(&message, &mut self.out);
            }
        }
    }

    pub(super) fn see_watchers_off(&mut self, bye: Bye, now: Timestamp) {
        self.release_delayed(now);
        let rest = if bye == Bye::Left { self.audience.delay.release_all() } else { Vec::new() };
        rest.iter().chain([&Message::Bye(bye)]).for_each(|message| self.audience.broadcast(message, &mut self.out));
    }

    pub(super) fn tend_watchers(&mut self, now: Timestamp) {
        while let Some(silent) = self.audience.present.iter().find(|guest| guest.wire.is_silent(now)) {
            self.drop_watcher(silent.wire.id);
        }
        for guest in &mut self.audience.present {
            if guest.wire.take_beat(now) {
                self.out
                    .send(guest.wire.id, self.audience.delay.status(self.replica.as_ref().map(|it| &it.table), now));
            }
        }
    }

    pub(super) fn hear_watcher(&mut self, link: LinkId, message: Message, now: Timestamp) {
        let Some(guest) = self.audience.present.iter_mut().find(|guest| guest.wire.id == link) else {
            return;
        };
        guest.wire.hear(now);
        match message {
            Message::Status(status) => match self.audience.delay.missing(status, self.table()) {
                Ok(missing) => missing.into_iter().for_each(|message| self.out.send(link, message)),
                Err(_) => self.drop_watcher(link),
            },
            Message::Chat(id, text) => {
                if self.audience.inbox.take(id, &mut guest.wire, now, &mut self.out) {
                    let name = guest.name.clone();
                    for other in self.audience.present.iter().filter(|other| other.wire.id != link) {
                        self.out.send(other.wire.id, Message::Gallery(name.clone(), text.clone()));
                    }
                    self.gallery.held.hold(name, text);
                }
            }
            // A spectator has nothing else to say, apart from goodbye.
            _ => self.drop_watcher(link),
        }
    }

    pub(super) fn open_gallery(&mut self, open: bool) {
        self.gallery.set(open, self.gallery.theirs, &mut self.out);
        self.send(Message::OpenGallery(open));
    }

    pub(super) fn release_gallery(&mut self) {
        let (table, both_agree) = (self.replica.as_ref().map(|it| &it.table), self.gallery.mine && self.gallery.theirs);
        for (name, text) in self.gallery.held.release(table, both_agree) {
            if self.serves_spectators() {
                self.send(Message::Gallery(name.clone(), text.clone()));
            }
            self.out.event(Event::Chat(ChatLine { speaker: Speaker::Spectator, name, text }));
        }
    }

    fn tell_audience(&mut self) {
        let message = self.audience.message();
        self.audience.broadcast(&message, &mut self.out);
        // A host who waits at a relay too has that at the other end.
        if self.serves_spectators() {
            self.send(message);
        }
        let watchers =
            self.audience.present.iter().map(|guest| Watcher { name: guest.name.clone(), link: Some(guest.wire.id) });
        self.out.event(Event::Audience(watchers.collect()));
    }
}
