//! Taking a visitor's request, and ending every answer with `Done`.

use visavis_protocol::{Confirmation, FromLobby, LobbyRefusal, Message, Query, ToLobby};
use visavis_session::LinkId;
use visavis_table::Timestamp;

use super::Lobby;
use crate::mail::{Job, Lookup};

/// Whether a request has been dealt with, or its `Done` comes after the disk or a hash.
pub(super) enum Completion {
    Done,
    Later,
}

pub(super) type Handled = Result<Completion, LobbyRefusal>;

fn is_costly(request: &ToLobby) -> bool {
    !matches!(
        request,
        ToLobby::Follow(_)
            | ToLobby::Doing(_)
            | ToLobby::Say(_)
            | ToLobby::Tell(..)
            | ToLobby::Stand
            | ToLobby::Answer { .. }
            | ToLobby::List(Query::People { .. } | Query::Tables { .. })
    )
}

impl Lobby {
    pub(super) fn answer(&mut self, link: LinkId, request: ToLobby, now: Timestamp) {
        let handled = self.carry_out(link, request, now);
        self.finish(link, handled);
    }

    pub(super) fn finish(&mut self, link: LinkId, handled: Handled) {
        match handled {
            Ok(Completion::Later) => return,
            Ok(Completion::Done) => {}
            Err(refusal) => self.send(link, FromLobby::Refused(refusal)),
        }
        self.send(link, FromLobby::Done);
    }

    /// Storage finishes the request.
    pub(super) fn ask_storage(&mut self, job: Job) -> Completion {
        self.out.storage(job);
        Completion::Later
    }

    pub(super) fn look_up(&mut self, lookup: Lookup) -> Completion {
        self.ask_storage(Job::Look(lookup))
    }

    /// Tells them once the changes so far are committed.
    pub(super) fn confirm(&mut self, link: LinkId, confirmation: Confirmation, now: Timestamp) -> Completion {
        let news = self.member(link, now).into_iter().chain([FromLobby::Confirmed(confirmation)]);
        self.ask_storage(Job::Confirm(link, news.map(Message::from).collect()))
    }

    fn carry_out(&mut self, link: LinkId, request: ToLobby, now: Timestamp) -> Handled {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return Ok(Completion::Done);
        };
        if !visitor.may_ask(is_costly(&request), now) {
            return Err(LobbyRefusal::TooFast);
        }
        let who = &visitor.who.clone();
        match request {
            ToLobby::List(query) => return Ok(self.list(link, query, now)),
            ToLobby::Follow(queries) => self.follow(link, queries, now),
            ToLobby::Doing(activity) => self.note_activity(link, activity, now),
            ToLobby::Open(setup) => self.open_table(link, who, setup, now)?,
            ToLobby::Sit(number) => self.sit(link, who, number, now)?,
            ToLobby::Stand => self.stand(link, now),
            ToLobby::Ready(ready) => self.get_ready(link, ready, now)?,
            ToLobby::Watch(number) => self.watch(link, who, number, now)?,
            ToLobby::Challenge(name, setup) => self.challenge(link, who, &name, setup, now)?,
            ToLobby::Answer { accept } => self.answer_challenge(link, accept, now)?,
            ToLobby::Say(text) => self.say(link, who, text, now)?,
            ToLobby::Tell(name, text) => return self.tell(link, who, &name, text, now),
            ToLobby::Block(name) => return self.block(link, who, &name, now),
            ToLobby::Unblock(name) => return self.unblock(link, who, &name, now),
            ToLobby::Rename(name) => self.rename(link, who, name, now)?,
            ToLobby::Register(name, password) => return self.register(link, who, name, password, now),
            ToLobby::LogIn(name, password) => return self.log_in(link, who, &name, password, now),
            ToLobby::LogOut => return self.log_out(link, who, now),
            ToLobby::ChangePassword { old, new } => return self.change_password(link, who, old, new, now),
            ToLobby::Fetch(id) => return Ok(self.look_up(Lookup::Fetch(link, vec![id]))),
        }
        Ok(Completion::Done)
    }
}
