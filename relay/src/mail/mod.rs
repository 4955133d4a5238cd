//! Everything that the relay's parts say to each other. They share nothing else.
//!
//! All of it is serializable, so a part could live on another thread or machine. Mail from one part to another
//! arrives in the order in which it was sent.

mod gateway;
mod lobby;
mod log;
mod passwords;
mod rooms;
mod storage;

use std::collections::VecDeque;

pub use gateway::{Call, ForGateway, Peer, Place};
pub use lobby::{ForLobby, Listing, Rerating};
pub use log::LogEvent;
pub use passwords::{PasswordOutcome, PasswordWork};
pub use rooms::{ForRooms, Holder, RoomId, SeatClaim, Secrets};
use serde::{Deserialize, Serialize};
pub use storage::{CheckedTable, Job, Snapshot, StoredMatch};
use visavis_protocol::{Answer, Message, Preview};
use visavis_session::LinkId;

/// A message for one of the relay's parts. A driver gets these from [`Storage`](crate::Storage) and from
/// [`PasswordWork`], and hands them to [`Relay::handle_mail`](crate::Relay::handle_mail).
#[derive(Debug, Serialize, Deserialize)]
pub enum Mail {
    #[doc(hidden)]
    Gateway(ForGateway),
    #[doc(hidden)]
    Rooms(ForRooms),
    #[doc(hidden)]
    Lobby(ForLobby),
    #[doc(hidden)]
    Driver(Output),
}

/// What a [`Relay`](crate::Relay) wants its driver to do.
#[derive(Debug, Serialize, Deserialize)]
pub enum Output {
    /// Answer this caller with [`Answer::Relayed`], and from now on pass their messages in.
    Admit(LinkId),
    /// Give this caller this answer, and hang up.
    TurnAway(LinkId, Answer),
    /// Show this caller these terms, and hang up.
    Show(LinkId, Preview),
    /// Send this, which has been cut down to what the link's other end can read.
    Send(LinkId, Message),
    /// Hang up once everything is sent.
    Close(LinkId),
    /// Have [`Storage`](crate::Storage) carry this out, in order.
    Store(Job),
    /// Check or hash a password, which takes too long to wait for.
    Hash(PasswordWork),
    /// Something has happened that the operator may want to know.
    Log(LogEvent),
}

/// What a part has sent, and nobody has fetched yet.
#[derive(Default)]
pub struct Outbox(VecDeque<Mail>);

impl Outbox {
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

    pub fn log(&mut self, event: LogEvent) {
        self.driver(Output::Log(event));
    }

    pub fn push(&mut self, mail: Mail) {
        self.0.push_back(mail);
    }

    pub fn pop(&mut self) -> Option<Mail> {
        self.0.pop_front()
    }
}
