//! The player's end of the link to a relay's lobby.

use std::{collections::VecDeque, sync::Arc};

use visavis_net::{Activity, Bye, FromLobby, Message, Query, RELAY_HEARTBEAT, Ticket, ToLobby};
use visavis_table::{MatchId, Name, Refusal, Table, Timestamp};

use crate::{
    Command, Event, Holder, LinkId, LobbyCommand, Machine, MatchView, Output, Problem, RecordName, Store,
    machine::{Outputs, TICK, Wire},
    store::Journal,
};

/// A game from the history that has been asked for.
struct Fetch {
    id: MatchId,
    save: bool,
    table: Option<Table>,
}

pub(crate) struct Lobbyist {
    store: Box<dyn Store>,
    wire: Option<Wire>,
    name: Name,
    /// The name to enter with again after a dropout.
    wanted: Name,
    follows: Vec<Query>,
    activity_told: Option<Activity>,
    unanswered: u32,
    ticket: Option<Ticket>,
    fetches: VecDeque<Fetch>,
    has_been_linked: bool,
    failure: Option<Problem>,
    out: Outputs,
}

impl Lobbyist {
    pub(crate) fn new(name: Name, store: Box<dyn Store>) -> Self {
        Self {
            store,
            wire: None,
            wanted: name.clone(),
            name,
            follows: Vec::new(),
            activity_told: None,
            unanswered: 0,
            ticket: None,
            fetches: VecDeque::new(),
            has_been_linked: false,
            failure: None,
            out: Outputs::default(),
        }
    }

    /// As the relay has it.
    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    /// The name to ask for, if there is no link.
    pub(crate) fn wants_link(&self) -> Option<&Name> {
        self.wire.is_none().then_some(&self.wanted)
    }

    pub(crate) fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    pub(crate) fn take_ticket(&mut self) -> Option<Ticket> {
        self.ticket.take()
    }

    pub(crate) fn handle_link_up(&mut self, link: LinkId, now: Timestamp) {
        let mut wire = Wire::new(link, now);
        wire.beat_interval = RELAY_HEARTBEAT;
        (self.wire, self.activity_told) = (Some(wire), Some(Activity::Free));
        if std::mem::replace(&mut self.has_been_linked, true) {
            self.out.event(Event::LobbyLink(true));
            let _ = self.request(ToLobby::Follow(self.follows.clone()));
        }
    }

    pub(crate) fn set_activity(&mut self, activity: Activity) {
        if self.activity_told != Some(activity) && self.request(ToLobby::Doing(activity)).is_ok() {
            self.activity_told = Some(activity);
        }
    }

    fn request(&mut self, request: ToLobby) -> Result<(), Problem> {
        let is_repeated_later = matches!(request, ToLobby::Follow(_));
        if let ToLobby::Follow(queries) = &request {
            self.follows.clone_from(queries);
        }
        let Some(wire) = &self.wire else {
            return if is_repeated_later { Ok(()) } else { Err(Problem::LobbyLost) };
        };
        self.unanswered += 1;
        self.out.send(wire.id, Message::ToLobby(Box::new(request)));
        Ok(())
    }

    fn drop_link(&mut self) {
        if let Some(wire) = self.wire.take() {
            self.out.close(wire.id);
            self.out.event(Event::LobbyLink(false));
            self.unanswered = 0;
            self.fetches.clear();
        }
    }

    fn hear(&mut self, news: FromLobby) {
        match news {
            FromLobby::Done => {
                self.unanswered = self.unanswered.saturating_sub(1);
                self.fetches.retain(|_| self.unanswered > 0);
            }
            FromLobby::Refused(refusal) => self.out.report(Err(refusal.into())),
            // The relay has noted that we are playing, whatever comes of it.
            FromLobby::Ticket(ticket) => (self.ticket, self.activity_told) = (Some(ticket), None),
            news => {
                if let FromLobby::You(me) = &news {
                    (self.name, self.wanted) = (me.name.clone(), me.wanted.as_ref().unwrap_or(&me.name).clone());
                }
                self.out.event(Event::Lobby(news));
            }
        }
    }

    fn take_part_of_replay(&mut self, id: MatchId, message: Message, now: Timestamp) -> Result<(), Problem> {
        let Some(mut fetch) =
            self.fetches.iter().position(|fetch| fetch.id == id).and_then(|at| self.fetches.remove(at))
        else {
            return Ok(());
        };
        let check = || match (message, fetch.table.take()) {
            (Message::Agreement(agreement), None) => Table::new(agreement, now),
            (Message::Entries(_, entries), Some(mut table)) => {
                entries
                    .into_iter()
                    .try_for_each(|entry| table.check_entry(entry).map(|entry| table.commit(entry, now)))?;
                Ok(table)
            }
            (Message::Ruling(_, ruling), Some(mut table)) => {
                table.uphold(table.check_ruling(&ruling)?.ok_or(Refusal::BrokenChain)?, now);
                Ok(table)
            }
            _ => Err(Refusal::Garbled),
        };
        let table = check().map_err(Problem::Mismatch)?;
        if table.ruling().is_none() {
            self.fetches.push_front(Fetch { table: Some(table), ..fetch });
            return Ok(());
        }
        let keep = || self.store.keep(&RecordName::new(id, Holder::Spectator), &Journal::export(&table, now));
        let path = fetch.save.then(keep).transpose()?;
        self.out.event(Event::Replay(Arc::new(MatchView::new(&table, Holder::Spectator, path))));
        Ok(())
    }
}

impl Machine for Lobbyist {
    fn handle_command(&mut self, command: Command, _: Timestamp) {
        let obeyed = match command {
            Command::Lobby(LobbyCommand::Request(request)) => self.request(request),
            Command::Lobby(LobbyCommand::Replay { id, save }) => {
                self.request(ToLobby::Fetch(id)).map(|()| self.fetches.push_back(Fetch { id, save, table: None }))
            }
            Command::Say(text) => self.request(ToLobby::Say(text)),
            Command::Answer { ask: None, accept } => self.request(ToLobby::Answer { accept }),
            Command::Leave => {
                self.wire.iter().for_each(|wire| self.out.send(wire.id, Message::Bye(Bye::Left)));
                Ok(())
            }
            _ => Err(Problem::NotStarted),
        };
        self.out.report(obeyed);
    }

    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        let Some(wire) = self.wire.as_mut().filter(|wire| wire.id == link) else {
            return;
        };
        wire.hear(now);
        let replayed = match &message {
            Message::Agreement(agreement) => Some(agreement.id()),
            Message::Entries(id, _) | Message::Ruling(id, _) => Some(*id),
            _ => None,
        };
        match (message, replayed) {
            (message, Some(id)) => {
                let taken = self.take_part_of_replay(id, message, now);
                self.out.report(taken);
            }
            (Message::FromLobby(news), _) => self.hear(*news),
            (Message::Announcement(text), _) => self.out.event(Event::Announcement(text)),
            (Message::Bye(Bye::Kicked), _) => self.failure = Some(Problem::Kicked),
            (Message::Bye(Bye::Replaced), _) => self.failure = Some(Problem::Replaced),
            (Message::Bye(_), _) => {
                self.out.report(Err(Problem::RelayStopping));
                self.drop_link();
            }
            _ => {}
        }
    }

    fn handle_link_down(&mut self, link: LinkId, _: Timestamp) {
        if self.wire.as_ref().is_some_and(|wire| wire.id == link) {
            self.drop_link();
        }
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if let Some(wire) = &mut self.wire {
            if wire.is_silent(now) {
                self.drop_link();
            } else if wire.take_beat(now) {
                self.out.send(wire.id, Message::Status(None));
            }
        }
        now + TICK
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }

    fn is_busy(&self) -> bool {
        self.unanswered > 0
    }
}
