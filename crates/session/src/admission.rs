//! Deciding who gets in to a hosted game.

use visavis_protocol::{Answer, Denial, GuestSeat, Preview, Request, Secret};
use visavis_table::{PublicKey, Seat};

use crate::Session;

/// Whom a host lets in without being asked.
#[derive(Clone, Debug)]
pub struct Admission {
    pub join: Secret,
    pub watch: Secret,
    /// A past opponent who is expected, and needs no secret.
    pub friend: Option<PublicKey>,
    /// Spectators who came without a secret, and need not knock again after a dropout.
    admitted: Vec<PublicKey>,
}

impl Admission {
    /// With the secrets of the two invites.
    pub fn new(join: Secret, watch: Secret) -> Self {
        Self { join, watch, friend: None, admitted: Vec::new() }
    }

    /// The answer to a dialer. [`Answer::Wait`] means that the host has to decide.
    pub fn answer(&self, key: PublicKey, request: &Request, session: &Session) -> Answer {
        let seated = session.table().filter(|table| table.terms().players[1].key == key);
        let welcome_if = |is_invited: bool| if is_invited { Answer::Welcome } else { Answer::Wait };
        match request {
            Request::Resume { id, previous } => {
                let belongs = session.expects(*id, *previous) && (seated.is_some() || session.table().is_none());
                if belongs { Answer::Welcome } else { Answer::Denied(Denial::OtherMatch) }
            }
            Request::Join { secret: Some(secret), .. } if *secret != self.join => Answer::Denied(Denial::WrongSecret),
            Request::Join { secret, .. } => match seated {
                Some(table) => Answer::AlreadySeated(table.id()),
                None if let Some(queue) = session.viewer_queue() => match (secret, queue.answer(key)) {
                    (None, _) => Answer::Denied(Denial::Full),
                    (_, Answer::Queued) => session.may_watch(key).map_or_else(Answer::Denied, |()| Answer::Queued),
                    (_, answer) => answer,
                },
                None if session.table().is_none() && !session.is_linked() => {
                    welcome_if(secret.is_some() || self.friend == Some(key))
                }
                None if secret.is_some() => Answer::Denied(Denial::InviteUsed),
                None => Answer::Denied(Denial::Full),
            },
            Request::Watch { secret: Some(secret), .. } if ![self.join, self.watch].contains(secret) => {
                Answer::Denied(Denial::WrongSecret)
            }
            Request::Watch { secret, .. } => match session.may_watch(key) {
                Ok(()) => welcome_if(secret.is_some() || self.admitted.contains(&key)),
                Err(denial) => Answer::Denied(denial),
            },
            _ => Answer::Denied(Denial::NotARelay),
        }
    }

    /// The answer to [`Request::Look`].
    pub fn preview(&self, key: PublicKey, secret: Secret, session: &Session) -> Result<Preview, Denial> {
        if ![self.join, self.watch].contains(&secret) {
            return Err(Denial::WrongSecret);
        }
        let setup = session.setup().ok_or(Denial::OtherMatch)?;
        let join = Request::Join { name: session.name().clone(), secret: Some(secret) };
        let guest = session.table().map(|table| table.terms().name(Seat::One).clone());
        let seat = match (self.answer(key, &join, session), session.viewer_queue()) {
            (Answer::Queued | Answer::Welcome, Some(queue)) => queue.seat_for(key),
            (answer, _) => GuestSeat::after(answer),
        };
        Ok(Preview::new(session.name().clone(), guest, setup, seat))
    }

    /// The answer to a dialer whom the host has agreed to. The seat may have been taken meanwhile.
    pub fn admit(&mut self, key: PublicKey, request: &Request, session: &Session) -> Answer {
        let answer = self.answer(key, request, session);
        if answer != Answer::Wait {
            return answer;
        }
        if matches!(request, Request::Watch { .. }) {
            self.admitted.push(key);
        }
        Answer::Welcome
    }
}
