//! Everything that the relay's parts say to each other. They share nothing else.
//!
//! All of it is serializable, so a part could live on another thread or machine. Mail from one part to another
//! arrives in the order in which it was sent.

mod gateway;
mod lobby;
mod log;
mod pairing;
mod passwords;
mod pigeonholes;
mod rooms;
mod shelves;
mod storage;

use std::collections::VecDeque;

pub use gateway::{Call, Caller, ForGateway, LinkPurpose};
pub use lobby::{BoardOutcome, ForLobby, Occasion, Rerating, RoomListing};
pub use log::{LogEvent, Shed};
pub use pairing::PairingWork;
pub use passwords::{PasswordOutcome, PasswordWork};
pub use pigeonholes::{KeptLine, Pigeonholes};
pub use rooms::{ForRooms, RoomId, SeatClaim, SeatHolder, Secrets};
use serde::{Deserialize, Serialize};
pub use shelves::{AuthoredLine, KeptChallenge, KeptInvite, Letter, LineRoom, OpenReport, ShelfKey, Shelved, Shelves};
pub use storage::{CheckedTable, FinishedMatch, Job, Kept, LoadedState, Lookup, StoredMatch, Straggler, score_by_seat};
use strum::VariantNames;
use visavis_protocol::{Answer, Message, Preview};
use visavis_session::LinkId;

/// A message for one of the relay's parts. A driver gets these from [`Storage`](crate::Storage) and from
/// [`PasswordWork`] and [`PairingWork`], and hands them to [`Relay::handle_mail`](crate::Relay::handle_mail).
#[derive(Debug, Serialize, Deserialize)]
pub enum Mail {
    Gateway(ForGateway),
    Rooms(ForRooms),
    Lobby(ForLobby),
    Driver(Output),
}

impl Mail {
    /// Whom it is for, and the name of its variant.
    pub fn kind(&self) -> (&'static str, &'static str) {
        match self {
            Self::Gateway(mail) => ("gateway", mail.into()),
            Self::Rooms(mail) => ("rooms", mail.into()),
            Self::Lobby(mail) => ("lobby", mail.into()),
            Self::Driver(mail) => ("driver", mail.into()),
        }
    }

    /// Everything that [`Self::kind`] can give.
    pub fn kinds() -> impl Iterator<Item = (&'static str, &'static str)> {
        let parts = [
            ("gateway", ForGateway::VARIANTS),
            ("rooms", ForRooms::VARIANTS),
            ("lobby", ForLobby::VARIANTS),
            ("driver", Output::VARIANTS),
        ];
        parts.into_iter().flat_map(|(part, names)| names.iter().map(move |name| (part, *name)))
    }
}

/// What a [`Relay`](crate::Relay) wants its driver to do.
#[derive(Debug, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
pub enum Output {
    /// Give this caller this answer, and from now on pass their messages in.
    Admit(LinkId, Answer),
    /// Give this caller this answer, and hang up.
    TurnAway(LinkId, Answer),
    /// Show this caller these terms, and hang up.
    Show(LinkId, Preview),
    /// Send this on that link.
    Send(LinkId, Message),
    /// Hang up once everything is sent.
    Close(LinkId),
    /// Have [`Storage`](crate::Storage) carry this out, in order.
    Store(Job),
    /// Check or hash a password, which takes too long to wait for.
    Hash(PasswordWork),
    /// Pair a tournament's round, which may take too long to wait for.
    Pair(PairingWork),
    /// Something has happened that the operator may want to know.
    Log(LogEvent),
}

/// What a part has sent, and nobody has fetched yet.
#[derive(Default)]
pub struct MailTray(VecDeque<Mail>);

impl MailTray {
    pub fn gateway(&mut self, message: ForGateway) {
        self.0.push_back(Mail::Gateway(message));
    }

    pub fn rooms(&mut self, message: ForRooms) {
        self.0.push_back(Mail::Rooms(message));
    }

    pub fn lobby(&mut self, message: ForLobby) {
        self.0.push_back(Mail::Lobby(message));
    }

    pub fn driver(&mut self, output: Output) {
        self.0.push_back(Mail::Driver(output));
    }

    pub fn storage(&mut self, job: Job) {
        self.driver(Output::Store(job));
    }

    /// Puts a record on a shelf, in place of any with its key.
    pub fn shelve(&mut self, record: Shelved) {
        self.storage(Job::Shelve(Box::new(record)));
    }

    pub fn unshelve(&mut self, key: ShelfKey) {
        self.storage(Job::Unshelve(key));
    }

    pub fn log(&mut self, event: LogEvent) {
        self.driver(Output::Log(event));
    }

    pub fn push(&mut self, mail: Mail) {
        self.0.push_back(mail);
    }

    pub fn put_back(&mut self, mail: Mail) {
        self.0.push_front(mail);
    }

    pub fn pop(&mut self) -> Option<Mail> {
        self.0.pop_front()
    }
}
