//! Watching a match: a replica that checks everything and writes nothing.

use visavis_protocol::{Bye, Denial, HEARTBEAT, Message, QueuePlace, Status};
use visavis_table::{Item, MatchId, Table, Timestamp};

use crate::{
    ChatLine, Command, Event, LinkId, Machine, Output, Presence, Problem, Profile, Queued, Speaker, Store,
    chat::Outbox,
    machine::{Connection, Outputs, next_tick},
    replica::Replica,
};

/// Somebody who watches, directly or at a relay.
pub struct Spectator {
    profile: Profile,
    store: Box<dyn Store>,
    replica: Option<Replica>,
    host: Option<Connection>,
    /// The host's status while this copy is still behind it. Those moves are shown all at once.
    catching_up: Option<(Status, Timestamp)>,
    outbox: Outbox,
    presence: Presence,
    queued: Option<Queued>,
    failure: Option<Problem>,
    out: Outputs,
}

impl Spectator {
    /// `run` numbers this run's chat lines, and must be fresh.
    pub fn new(profile: Profile, store: Box<dyn Store>, run: u64) -> Self {
        Self {
            profile,
            store,
            replica: None,
            host: None,
            catching_up: None,
            outbox: Outbox::new(run),
            presence: Presence::Here,
            queued: None,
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

    /// Their place in the host's line. Once that is `Coming`, the driver asks to join again, with a seat's machine.
    pub fn queued(&self) -> Option<Queued> {
        self.queued
    }

    /// Takes the seat to which they are called, or which they have been given on dialing again.
    pub fn come(&mut self) {
        self.set_presence(Presence::Here);
        if let Some(connection) = self.host.take() {
            self.out.close(connection.id);
        }
        self.set_queued(Queued::Coming);
    }

    fn set_queued(&mut self, queued: Queued) {
        if self.queued.replace(queued) != Some(queued) {
            self.out.event(Event::Queued(queued));
        }
    }

    /// Why watching cannot go on.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    /// The other end has refused a call. Tells whether that has settled the matter: a finished game's room is gone.
    pub(crate) fn handle_denial(&mut self, denial: Denial) -> bool {
        let is_gone = matches!(denial, Denial::NoSuchRoom | Denial::WrongSecret | Denial::TooManyGuesses);
        let is_in_line = self.queued.is_some_and(Queued::has_place);
        let has_ended = match denial {
            Denial::LineEnded => self.presence != Presence::Here,
            _ => is_gone && !is_in_line && self.replica.as_ref().is_some_and(Replica::is_over),
        };
        if has_ended {
            self.set_presence(Presence::Left);
        }
        has_ended
    }

    pub fn handle_link_up(&mut self, link: LinkId, now: Timestamp) {
        self.host = Some(Connection::new(link, HEARTBEAT, now));
        self.set_presence(Presence::Here);
        self.handle_time(now);
    }

    fn set_presence(&mut self, presence: Presence) {
        if presence != Presence::Here
            && let Some(connection) = self.host.take()
        {
            self.out.close(connection.id);
        }
        if std::mem::replace(&mut self.presence, presence) != presence {
            self.out.event(Event::Presence(presence));
        }
        // A place is only as good as the link that it was told on.
        if presence != Presence::Here && self.queued.is_some_and(Queued::has_place) {
            self.set_queued(if presence == Presence::Left { Queued::Ended } else { Queued::Paused });
        }
    }

    fn send_status(&mut self, now: Timestamp) {
        if let Some(connection) = &self.host {
            self.out.send(connection.id, Message::Status(self.replica.as_ref().map(|replica| replica.status(now))));
        }
    }

    fn hear(&mut self, message: Message, now: Timestamp) -> Result<(), Problem> {
        let message = match message.into_items() {
            Ok((id, items)) => return self.hear_items(id, items, now),
            Err(message) => message,
        };
        match message {
            Message::Status(Some(status)) => self.hear_status(status, now),
            Message::Agreement(agreement) if self.table().is_none_or(|table| table.id() != agreement.id()) => {
                let replica = self.replica.insert(Replica::watch(agreement, now).map_err(Problem::Mismatch)?);
                if let Some((status, _)) = self.catching_up {
                    replica.note_status(status);
                }
                self.send_status(now);
                self.show(now);
            }
            Message::ChatSeen(id) => self.outbox.seen(id),
            Message::Gallery(name, text) => {
                self.out.event(Event::Chat(ChatLine { speaker: Speaker::Spectator, name, text }));
            }
            Message::Audience(names) => self.out.event(Event::of_audience(names)),
            Message::Crowd(count) => self.out.event(Event::Crowd(count)),
            Message::Announcement(announcement) => self.out.event(Event::Announcement(announcement)),
            Message::QueuePlace(place) => self.set_queued(match place {
                QueuePlace::Waiting(place) => Queued::Waiting(place),
                QueuePlace::Called(left) => Queued::Called(now + left),
                QueuePlace::PassedOver => Queued::PassedOver,
                QueuePlace::Paused => Queued::Paused,
                QueuePlace::Elsewhere => Queued::Elsewhere,
                QueuePlace::Ended => Queued::Ended,
            }),
            Message::Bye(Bye::Kicked) => return Err(Problem::Kicked),
            Message::Bye(Bye::BannedFor(minutes)) => return Err(Denial::BannedFor(minutes).into()),
            Message::Bye(Bye::LoggedOut) => return Err(Problem::LoggedOut),
            Message::Bye(Bye::Removed) => return Err(Denial::Removed.into()),
            Message::Bye(Bye::PutAside) => self.set_presence(Presence::PutAside),
            Message::Bye(Bye::RelayStopping) => self.set_presence(Presence::RelayLost),
            Message::Bye(_) => self.set_presence(Presence::Left),
            _ => {}
        }
        Ok(())
    }

    fn hear_status(&mut self, status: Status, now: Timestamp) {
        if let Some(replica) = &mut self.replica {
            replica.note_status(status);
        }
        match &mut self.replica {
            Some(replica) if replica.is(status.id) && replica.table.length() >= status.length => {
                if status.correct_clock(&mut replica.table, now) {
                    replica.announce(&mut self.out);
                }
            }
            _ => self.catching_up = Some((status, now)),
        }
    }

    fn hear_items(&mut self, id: MatchId, items: Vec<Item>, now: Timestamp) -> Result<(), Problem> {
        let Some(replica) = self.replica.as_mut().filter(|replica| replica.is(id)) else {
            return Ok(());
        };
        let is_page = items.len() > 1;
        let mut progressed = false;
        for item in items {
            if let Some(checked) = replica.check(item)? {
                replica.take(checked, now)?;
                progressed = true;
            }
        }
        if progressed {
            self.show(now);
        }
        if progressed && is_page {
            self.send_status(now);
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
            Command::Answer { accept: true, .. } if matches!(self.queued, Some(Queued::Called(_))) => self.come(),
            Command::Leave => {
                if self.queued.is_some()
                    && let Some(connection) = &self.host
                {
                    self.out.send(connection.id, Message::Bye(Bye::Left));
                }
            }
            _ => self.out.report(Err(Problem::Spectating)),
        }
    }

    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        if let Some(connection) = self.host.as_mut().filter(|connection| connection.id == link) {
            connection.hear(now);
            if let Err(problem) = self.hear(message, now) {
                self.failure = Some(problem);
                self.host = None;
                self.out.close(link);
            }
        }
    }

    fn handle_link_down(&mut self, link: LinkId, now: Timestamp) {
        if self.host.as_ref().is_some_and(|connection| connection.id == link) {
            self.set_presence(Presence::Away { since: now, claim_at: None });
        }
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if let Some(connection) = &mut self.host {
            let link = connection.id;
            if connection.is_silent(now) {
                self.handle_link_down(link, now);
            } else if connection.take_beat(now) {
                self.outbox.send(Some(connection), &mut self.out);
                self.send_status(now);
            }
        }
        next_tick(None, now)
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }
}
