//! Watching a match: a replica that checks everything and writes nothing.

use visavis_net::{Bye, Denial, Message, Status};
use visavis_table::{Table, Timestamp};

use crate::{
    ChatLine, Command, Event, LinkId, Machine, Output, Presence, Problem, Profile, Speaker, Store,
    chat::Outbox,
    machine::{Outputs, TICK, Wire},
    replica::Replica,
    session::heard_of,
};

pub struct Spectator {
    profile: Profile,
    store: Box<dyn Store>,
    replica: Option<Replica>,
    host: Option<Wire>,
    /// The host's status while this copy is still behind it. Those moves are shown all at once.
    catching_up: Option<(Status, Timestamp)>,
    outbox: Outbox,
    presence: Presence,
    failure: Option<Problem>,
    out: Outputs,
}

impl Spectator {
    pub fn new(profile: Profile, store: Box<dyn Store>, run: u64) -> Self {
        Self {
            profile,
            store,
            replica: None,
            host: None,
            catching_up: None,
            outbox: Outbox::new(run),
            presence: Presence::Here,
            failure: None,
            out: Outputs::default(),
        }
    }

    pub fn table(&self) -> Option<&Table> {
        self.replica.as_ref().map(|replica| &replica.table)
    }

    pub fn wants_link(&self) -> bool {
        self.host.is_none() && self.presence != Presence::Left && self.failure.is_none()
    }

    /// Why watching cannot go on.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    pub fn handle_link_up(&mut self, link: LinkId, now: Timestamp) {
        self.host = Some(Wire::new(link, now));
        self.set_presence(Presence::Here);
        self.handle_time(now);
    }

    fn set_presence(&mut self, presence: Presence) {
        if presence != Presence::Here
            && let Some(wire) = self.host.take()
        {
            self.out.close(wire.id);
        }
        if std::mem::replace(&mut self.presence, presence) != presence {
            self.out.event(Event::Presence(presence));
        }
    }

    fn send_status(&mut self, now: Timestamp) {
        if let Some(wire) = &self.host {
            self.out.send(wire.id, Message::Status(self.replica.as_ref().map(|replica| replica.status(now))));
        }
    }

    fn hear(&mut self, message: Message, now: Timestamp) -> Result<(), Problem> {
        match (message, &mut self.replica) {
            (Message::Status(Some(status)), replica)
                if replica
                    .as_ref()
                    .is_none_or(|replica| !replica.is(status.id) || replica.table.length() < status.length) =>
            {
                self.catching_up = Some((status, now));
            }
            (Message::Status(Some(status)), Some(replica)) => {
                let corrected = status.correct_clock(&mut replica.table, now);
                corrected.then(|| replica.announce(&mut self.out));
            }
            (Message::Agreement(agreement), replica)
                if replica.as_ref().is_none_or(|replica| !replica.is(agreement.id())) =>
            {
                self.replica = Some(Replica::watch(agreement, now).map_err(Problem::Mismatch)?);
                self.send_status(now);
                self.show(now);
            }
            (Message::Entries(id, entries), Some(replica)) if replica.is(id) => {
                let (before, is_page) = (replica.table.length(), entries.len() > 1);
                for entry in entries {
                    if let Some(entry) = replica.check_entry(entry)? {
                        replica.append(entry, now)?;
                    }
                }
                if replica.table.length() > before {
                    self.show(now);
                    if is_page {
                        self.send_status(now);
                    }
                }
            }
            (Message::Ending(id, ending), Some(replica)) if replica.is(id) => {
                if let Some(ending) = replica.check_ending(ending)? {
                    replica.conclude(ending, now)?;
                    self.show(now);
                }
            }
            (Message::Ruling(id, ruling), Some(replica)) if replica.is(id) => {
                let is_new = replica.uphold(ruling, now)?;
                is_new.then(|| self.show(now));
            }
            (Message::ChatSeen(id), _) => self.outbox.seen(id),
            (Message::Gallery(name, text), _) => {
                self.out.event(Event::Chat(ChatLine { speaker: Speaker::Spectator, name, text }))
            }
            (Message::Audience(names), _) => self.out.event(heard_of(names)),
            (Message::Crowd(count), _) => self.out.event(Event::Crowd(count)),
            (Message::Announcement(text), _) => self.out.event(Event::Announcement(text)),
            (Message::Bye(Bye::Kicked), _) => return Err(Problem::Kicked),
            (Message::Bye(Bye::Removed), _) => return Err(Denial::Removed.into()),
            (Message::Bye(Bye::PutAside), _) => self.set_presence(Presence::PutAside),
            (Message::Bye(Bye::RelayStopping), _) => self.set_presence(Presence::RelayLost),
            (Message::Bye(_), _) => self.set_presence(Presence::Left),
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, now: Timestamp) {
        let Some(replica) = &mut self.replica else {
            return;
        };
        match self.catching_up.filter(|(status, _)| replica.is(status.id)) {
            Some((status, _)) if replica.table.length() < status.length => return,
            Some((status, heard)) if replica.table.length() == status.length => {
                replica.table.set_turn_started(heard - status.turn_elapsed);
            }
            _ => {}
        }
        self.catching_up = None;
        if replica.is_over() {
            self.out.report(replica.export(self.store.as_mut(), now));
        }
        replica.announce(&mut self.out);
    }
}

impl Machine for Spectator {
    fn handle_command(&mut self, command: Command, now: Timestamp) {
        match command {
            Command::Say(text) => match self.outbox.say(text.clone(), self.host.as_ref(), now, &mut self.out) {
                Ok(()) => self.out.event(Event::Chat(ChatLine {
                    speaker: Speaker::Me,
                    name: self.profile.name.clone(),
                    text,
                })),
                refused => self.out.report(refused),
            },
            Command::Leave => {}
            _ => self.out.report(Err(Problem::Spectating)),
        }
    }

    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        if let Some(wire) = self.host.as_mut().filter(|wire| wire.id == link) {
            wire.hear(now);
            if let Err(problem) = self.hear(message, now) {
                self.failure = Some(problem);
                self.host = None;
                self.out.close(link);
            }
        }
    }

    fn handle_link_down(&mut self, link: LinkId, now: Timestamp) {
        if self.host.as_ref().is_some_and(|wire| wire.id == link) {
            self.set_presence(Presence::Away { since: now, claim_at: None });
        }
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if let Some(wire) = &mut self.host {
            let link = wire.id;
            if wire.is_silent(now) {
                self.handle_link_down(link, now);
            } else if wire.take_beat(now) {
                self.outbox.send(wire, &mut self.out);
                self.send_status(now);
            }
        }
        now + TICK
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }
}
