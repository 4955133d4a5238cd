//! Taking a visitor's request, and ending every answer with `Done`.

use visavis_protocol::{Confirmation, FromLobby, LobbyRefusal, Message, Query, ToLobby};
use visavis_session::LinkId;
use visavis_table::Timestamp;

use super::Lobby;
use crate::mail::{Job, LogEvent, Lookup};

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
            | ToLobby::Listen(_)
            | ToLobby::Stand
            | ToLobby::Answer { .. }
            | ToLobby::ResultSeen(_)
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
    pub(super) fn confirm(&mut self, link: LinkId, confirmation: Confirmation) -> Completion {
        self.ask_storage(Job::Confirm(link, vec![FromLobby::Confirmed(confirmation).into()]))
    }

    /// The same, for a change to how the lobby knows them.
    pub(super) fn confirm_with_member(&mut self, link: LinkId, confirmation: Confirmation) -> Completion {
        let news = self.member(link).into_iter().chain([FromLobby::Confirmed(confirmation)]);
        self.ask_storage(Job::Confirm(link, news.map(Message::from).collect()))
    }

    fn carry_out(&mut self, link: LinkId, request: ToLobby, now: Timestamp) -> Handled {
        let Some(visitor) = self.visitors.get_mut(link) else {
            return Ok(Completion::Done);
        };
        // A full mailbox is read at once, and each line only once.
        if !matches!(request, ToLobby::Read(_)) && !visitor.may_ask(is_costly(&request), now) {
            return Err(LobbyRefusal::TooFast);
        }
        let who = &visitor.who.clone();
        match request {
            ToLobby::List(query) => return self.list(link, who, query),
            ToLobby::Follow(queries) => self.follow(link, queries),
            ToLobby::Fetch(id) => return Ok(self.look_up(Lookup::Fetch(link, vec![id]))),
            ToLobby::Doing(activity) => self.note_activity(link, activity, now),
            ToLobby::Seek(wishes) => self.set_wishes(link, wishes, now)?,
            ToLobby::Take(number) => self.take_seek(link, who, number, now)?,
            ToLobby::Challenge(name, setup) if setup.is_slow() => {
                return self.challenge_slowly(link, who, &name, setup, now);
            }
            ToLobby::Challenge(name, setup) => self.challenge(link, who, &name, setup, now)?,
            ToLobby::Answer { accept } if visitor.challenge.is_some() => self.answer_challenge(link, accept, now)?,
            ToLobby::Answer { accept } => self.answer_slow_challenge(who, None, accept, now)?,
            ToLobby::AnswerSlow { other, accept } => self.answer_slow_challenge(who, Some(&other), accept, now)?,
            ToLobby::ResultSeen(id) => self.out.storage(Job::ResultSeen(id, who.player())),
            ToLobby::Open(setup) => self.open_table(link, who, setup, now)?,
            ToLobby::Sit(number) => self.sit(link, who, number, now)?,
            ToLobby::Stand => self.stand(link, now),
            ToLobby::Ready(ready) => self.get_ready(link, ready, now)?,
            ToLobby::ClearSeat => self.clear_other_seat(link, now)?,
            ToLobby::Watch(number) => self.watch(link, who, number)?,
            ToLobby::Accompany(name) => self.accompany(link, who, name)?,
            ToLobby::StepBoard { backward } => self.step_board(link, who, backward)?,
            ToLobby::Create(terms, title) => return self.create_tournament(link, who, terms, title),
            ToLobby::Enter(number) => return self.enter_tournament(link, who, number),
            ToLobby::Withdraw => return self.withdraw(link, who),
            ToLobby::Begin(number) => return self.begin_tournament(link, who, number),
            ToLobby::Stop(number) => return self.stop_tournament(link, who, number),
            ToLobby::Decide(board, score) => return self.decide(link, who, board, score),
            ToLobby::Export(number, skipped) => return self.export(link, number, skipped),
            ToLobby::Say(text) => self.say(link, who, text, now)?,
            ToLobby::Tell(name, text) => return self.tell(link, who, &name, text, now),
            ToLobby::Listen(listens) => visitor.listens_at_board = listens,
            ToLobby::Read(stamp) => {
                self.mark_letter_read(who, stamp);
                self.mark_announcement_read(who, stamp);
            }
            ToLobby::Block(name) => return self.block(link, who, &name, now),
            ToLobby::Unblock(name) => return self.unblock(link, who, &name),
            ToLobby::Report(stamp) => return self.report(link, who, stamp),
            ToLobby::Moderate(moderation) => {
                if !self.moderators.include(who) {
                    return Err(LobbyRefusal::NotModerator);
                }
                self.moderate(moderation.clone())?;
                self.out.log(LogEvent::Moderated(who.name.clone(), moderation));
                return Ok(self.confirm(link, Confirmation::Moderated));
            }
            ToLobby::Rename(name) => self.rename(link, who, name, now)?,
            ToLobby::Register(name, password) => return self.register(link, who, name, password, now),
            ToLobby::LogIn(name, password) => return self.log_in(link, who, &name, password, now),
            ToLobby::LogOut => return self.log_out(link, who, now),
            ToLobby::ChangePassword { old, new } => return self.change_password(link, who, old, new, now),
        }
        Ok(Completion::Done)
    }
}
