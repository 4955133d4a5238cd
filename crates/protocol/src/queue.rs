//! Viewers who line up to play a host, one after another.

use serde::{Deserialize, Serialize};
use visavis_table::{Millis, Name, Setup};

/// How the host wants the line kept. Saying it again changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueRules {
    pub setup: Setup,
    /// Whether anybody new may line up.
    pub is_open: bool,
    pub is_once_each: bool,
    /// The last guest is to go, and the first in line to be called.
    pub wants_guest: bool,
}

impl QueueRules {
    /// Those with which a line begins.
    pub fn new(setup: Setup) -> Self {
        Self { setup, is_open: true, is_once_each: false, wants_guest: false }
    }
}

/// Names somebody for as long as they are in line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct QueueTicket(pub u32);

/// From the host, to whoever keeps the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QueueOrder {
    Rules(QueueRules),
    /// To the end of the line.
    Skip(QueueTicket),
    /// For good.
    Remove(QueueTicket),
    /// The host plays no more viewers for now.
    End,
}

/// A part of the line, for its host. The whole of it comes on every change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueRoll {
    pub rules: QueueRules,
    pub called: Option<QueueTicket>,
    pub offset: u16,
    pub total: u16,
    pub waiting: Vec<(QueueTicket, Name)>,
}

/// For somebody who has lined up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QueuePlace {
    /// From 1.
    Waiting(u16),
    /// For so long, asking to join gives the seat.
    Called(Millis),
    PassedOver,
    /// The host is away. The place is kept.
    Paused,
    /// The game has begun, on another link with this key.
    Elsewhere,
    Ended,
}
