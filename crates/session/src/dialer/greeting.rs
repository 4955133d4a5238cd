//! What a call asks for, and what each answer leads to.

use rand::RngExt;
use visavis_protocol::{Answer, Denial, GuestSeat, NetError, Preview, Request};
use visavis_table::{Password, Seat, Timestamp};

use super::{
    Callee, OpenedRoom, OutgoingCall, Supplies,
    retry::{Retry, Stake},
    seat_taking::IfMissing,
    visit::{CallState, Occupation, Visit},
};
use crate::{Event, Holder, LinkId, Peer, Problem, Queued, RecordName, Session};

impl Visit {
    pub(super) fn poll_call(&mut self, link: LinkId, now: Timestamp) -> Option<OutgoingCall> {
        if !matches!(self.state, CallState::Resting(until) if now >= until) {
            return None;
        }
        let request = self.next_request()?;
        self.state = CallState::Calling(link);
        let key = self.session().and_then(|session| Some(session.table()?.terms().dialed_key()));
        Some(OutgoingCall { request, key, password: self.password.clone() })
    }

    /// None unless a link is wanted.
    pub(super) fn next_request(&self) -> Option<Request> {
        let first = match self.request {
            Some(Request::Join { secret: Some(secret), .. }) if self.looks_first => {
                Some(if self.is_learning { Request::Learn(secret) } else { Request::Look(secret) })
            }
            _ => self.request.clone(),
        };
        match &self.occupation {
            _ if self.has_stopped() => None,
            Occupation::Look => first,
            Occupation::Fetch(fetch) => fetch.request(),
            Occupation::Play(session) if !session.wants_link() => None,
            // The guest of a direct game calls the host.
            Occupation::Play(session) if self.is_listening() && session.table().is_some() => None,
            Occupation::Play(session) => session.return_request().or(first),
            Occupation::Watch(spectator, _) if spectator.wants_link() => first,
            Occupation::Lobby(lobby) => lobby.request(),
            Occupation::Watch(..) | Occupation::Read(_) | Occupation::Local(_) => None,
        }
    }

    pub(super) fn handle_preview(&mut self, preview: Preview, supplies: &mut Supplies, now: Timestamp) {
        if !matches!(self.next_request(), Some(Request::Look(_) | Request::Learn(_))) {
            return self.fail_call(NetError::Garbled.into(), supplies, now);
        }
        self.looks_first = false;
        match (&self.occupation, preview.seat) {
            (Occupation::Look, _) => self.end(None),
            (_, GuestSeat::Free | GuestSeat::Queue) => self.hang_up(CallState::AwaitsConsent),
            // Asking for such a seat brings the player back to their game, or says why not.
            (_, GuestSeat::Yours | GuestSeat::Closed | GuestSeat::Barred(_)) => return self.hang_up(CallState::READY),
        }
        self.tell(Event::Preview(Some(preview.into())));
    }

    pub(super) fn consent(&mut self, accepts: bool) {
        if accepts {
            self.state = CallState::READY;
            self.tell(Event::Preview(None));
        } else {
            self.end(None);
        }
    }

    pub(super) fn awaits_password(&self) -> bool {
        matches!(self.state, CallState::AwaitsPassword(_))
    }

    pub(super) fn give_password(&mut self, password: &Password) {
        if let CallState::AwaitsPassword(club) = self.state {
            self.password = Some((club, password.clone()));
            self.state = CallState::READY;
        }
    }

    pub(super) fn handle_answer(
        &mut self,
        link: LinkId,
        answer: Answer,
        callee: &Callee,
        supplies: &mut Supplies,
        now: Timestamp,
    ) {
        match answer {
            Answer::Denied(denial) => return self.handle_denial(denial, callee, supplies, now),
            Answer::Queued => self.join_line(supplies),
            Answer::Welcome | Answer::Relayed | Answer::AlreadySeated(_) => self.leave_line(supplies, now),
            Answer::Wait | Answer::Preview => {}
        }
        if matches!(answer, Answer::Welcome | Answer::Relayed) {
            self.save_route(&callee.path, answer == Answer::Relayed);
        }
        let peer = Peer::new(link, callee.key);
        let room = self.room_secrets();
        match (answer, &mut self.occupation) {
            (Answer::AlreadySeated(id), Occupation::Play(session)) if session.table().is_none() => {
                let name = RecordName::new(id, Holder::Seat(Seat::One));
                self.occupation = Occupation::reading(name, IfMissing::SeatedBy(callee.key));
                return self.hang_up(CallState::READY);
            }
            (Answer::Welcome, Occupation::Play(session)) => session.handle_opponent(peer, now),
            (Answer::Relayed, Occupation::Play(session)) => session.handle_relay(peer, now),
            (Answer::Welcome | Answer::Relayed | Answer::Queued, Occupation::Watch(spectator, _)) => {
                spectator.handle_link_up(link, now);
            }
            (Answer::Relayed, Occupation::Fetch(fetch)) => fetch.handle_relay(link, callee.path.route(true, room), now),
            (Answer::Relayed, Occupation::Lobby(lobby)) => lobby.handle_relay(peer, now),
            (_, Occupation::Lobby(_)) => return self.fail_call(Denial::NotARelay.into(), supplies, now),
            _ => return self.fail_call(NetError::Garbled.into(), supplies, now),
        }
        self.state = CallState::Linked(link);
        self.history.note_answer(answer == Answer::Queued);
        if std::mem::take(&mut self.is_call_paused) && answer != Answer::Queued {
            self.tell(Event::Queued(Queued::Coming));
        }
        self.note_room(callee);
    }

    /// The player watches until it is their turn.
    fn join_line(&mut self, supplies: &mut Supplies) {
        let Some(Request::Join { name, .. }) = &self.request else { return };
        self.occupation = match std::mem::replace(&mut self.occupation, Occupation::Look) {
            Occupation::Play(session) if session.table().is_none() => {
                Occupation::Watch(supplies.spectator(name.clone()), Some(session))
            }
            occupation => occupation,
        };
    }

    fn note_room(&mut self, relay: &Callee) {
        let Some((code, watch)) = self.room_secrets() else { return };
        let room = OpenedRoom { relay: relay.clone(), code, watch };
        // A host who listens too has one invite for both routes, which the driver makes.
        if self.room.is_none() && !self.listens {
            let mut invitation = room.invitation();
            if let Some(session) = self.session() {
                invitation.introduce(session);
            }
            self.tell(Event::Hosting(invitation.into()));
        }
        if self.room.is_none() && self.session().is_some_and(Session::keeps_invite) {
            self.tell(Event::InviteKept);
        }
        self.room = Some(room);
        self.spare_codes = 0;
    }

    fn handle_denial(&mut self, denial: Denial, callee: &Callee, supplies: &mut Supplies, now: Timestamp) {
        if denial.asks_for_password() {
            if denial == Denial::WrongPassword {
                self.tell(Event::Problem(denial.into()));
            }
            self.hang_up(CallState::AwaitsPassword(callee.key));
        } else if denial == Denial::CannotOpen
            && self.spare_codes > 0
            && let Some(Request::Open { code, .. }) = &mut self.request
        {
            *code = supplies.rng.random();
            self.spare_codes -= 1;
            self.hang_up(CallState::READY);
        } else if self.session_mut().is_some_and(|session| session.handle_denial(denial, now)) {
            self.hang_up(CallState::READY);
        } else if let Occupation::Watch(spectator, _) = &mut self.occupation
            && spectator.handle_denial(denial)
        {
            self.hang_up(CallState::READY);
        } else {
            self.fail_call(denial.into(), supplies, now);
        }
    }

    pub(super) fn fail_call(&mut self, problem: Problem, supplies: &mut Supplies, now: Timestamp) {
        let stake = match (&self.occupation, &self.request) {
            _ if self.is_lobby() || self.table().is_some() => Stake::Match,
            (Occupation::Play(_), Some(Request::Join { .. })) => Stake::Nothing,
            _ => Stake::Place,
        };
        if self.history.has_lost_line(now) {
            return self.give_up(Denial::LineEnded.into());
        }
        match self.history.judge(&problem, stake) {
            Retry::NotYet { pause, is_news } => {
                let is_coming = self.history.is_in_line() && self.session().is_some();
                if is_coming && !std::mem::replace(&mut self.is_call_paused, true) {
                    self.tell(Event::Queued(Queued::Paused));
                }
                self.hang_up(CallState::Resting(now + supplies.rng.random_range(pause)));
                if is_news {
                    self.tell(Event::Problem(problem));
                }
            }
            Retry::Never => self.give_up(problem),
        }
    }

    fn give_up(&mut self, mut problem: Problem) {
        if problem == Denial::NoSuchRoom.into()
            && let Some(session) = self.session_mut().filter(|session| session.table().is_some())
        {
            session.retire();
            problem = Problem::MatchForgotten;
        }
        self.hang_up(CallState::READY);
        if let Some(lobby) = self.lobby() {
            lobby.handle_failure(problem);
        } else if self.is_listening() {
            // The host goes on waiting without the relay.
            self.request = None;
            self.room = None;
            self.tell(Event::Problem(problem));
        } else {
            self.end(Some(problem));
        }
    }
}
