//! What is saved of a line, so that it outlasts a crash. All of this is stored: its bytes never change.

use serde::{Deserialize, Serialize};
use visavis_protocol::{QueueRules, RoomCode, Secret};
use visavis_table::{MatchId, Name, PublicKey, Setup};

use crate::Route;

/// The part that whoever keeps the line saves: the host in direct play, and otherwise the relay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptQueue {
    pub setup: Setup,
    pub(super) is_open: bool,
    pub(super) is_once_each: bool,
    pub(super) wants_guest: bool,
    pub(super) is_over: bool,
    pub(super) waiting: Vec<KeptWaiter>,
    pub(super) played: Vec<PublicKey>,
    pub(super) removed: Vec<PublicKey>,
    pub(super) last_ticket: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct KeptWaiter {
    pub(super) ticket: u32,
    pub(super) key: PublicKey,
    pub(super) name: Name,
    pub(super) is_set_aside: bool,
    pub(super) has_missed_call: bool,
}

impl KeptQueue {
    /// With nobody in it.
    pub fn new(QueueRules { setup, is_open, is_once_each, wants_guest }: QueueRules) -> Self {
        Self {
            setup,
            is_open,
            is_once_each,
            wants_guest,
            is_over: false,
            waiting: Vec::new(),
            played: Vec::new(),
            removed: Vec::new(),
            last_ticket: 0,
        }
    }

    pub(crate) fn rules(&self) -> QueueRules {
        let Self { setup, is_open, is_once_each, wants_guest, .. } = *self;
        QueueRules { setup, is_open, is_once_each, wants_guest }
    }
}

/// What a host saves of their line on one route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedLine {
    /// The relay's address, without its key. None for a direct line.
    pub relay: Option<String>,
    pub relay_key: Option<PublicKey>,
    /// It holds the link's secrets, and a direct line's port. `Local` until there is a link.
    pub route: Route,
    /// The host has ended it. Only its link is used again.
    pub is_over: bool,
    /// The match from its start until the next guest is wanted.
    pub playing: Option<MatchId>,
    /// The last match that is in the score.
    pub(crate) counted: Option<MatchId>,
    /// Won, drawn and lost.
    pub(crate) score: [u32; 3],
    pub(crate) runs: bool,
    /// At a relay it holds only the rules.
    pub queue: KeptQueue,
}

impl SavedLine {
    pub fn new(relay: Option<String>, setup: Setup) -> Self {
        Self {
            relay,
            relay_key: None,
            route: Route::Local,
            is_over: false,
            playing: None,
            counted: None,
            score: [0; 3],
            runs: false,
            queue: KeptQueue::new(QueueRules::new(setup)),
        }
    }

    /// To play this game with: the line as a crash has left it, or else a new one behind the same link.
    pub fn reopened(mut self, setup: Setup) -> Self {
        if self.is_over {
            return Self { route: self.route, relay_key: self.relay_key, ..Self::new(self.relay, setup) };
        }
        self.queue.setup = setup;
        self
    }

    /// At a relay: the code, and the secret for spectators.
    pub fn room(&self) -> Option<(RoomCode, Secret)> {
        if let Route::Relay { room, .. } | Route::Web { room, .. } = self.route { room } else { None }
    }

    /// Whether a match with this route has come about through the line's link.
    pub fn has_led_to(&self, route: &Route) -> bool {
        watch_secret(route).is_some_and(|secret| Some(secret) == watch_secret(&self.route))
    }
}

fn watch_secret(route: &Route) -> Option<Secret> {
    match *route {
        Route::Host { watch, .. } | Route::WebHost { watch, .. } | Route::ProxiedHost { watch, .. } => Some(watch),
        Route::Relay { room, .. } | Route::Web { room, .. } => room.map(|(_, watch)| watch),
        Route::Local | Route::Guest { .. } | Route::Computer(_) => None,
    }
}

#[test]
fn a_saved_line_keeps_its_bytes() {
    use visavis_table::{Digest, decode, encode};

    let setup = Setup::new(visavis_rules::Variant::Reversi);
    let key = |byte| PublicKey([byte; 32]);
    let name = "Mei".parse().unwrap();
    let waiter = KeptWaiter { ticket: 7, key: key(4), name, is_set_aside: true, has_missed_call: false };
    let mut line = SavedLine::new(Some("a.b".to_owned()), setup);
    (line.relay_key, line.playing, line.score, line.runs) = (Some(key(2)), Some(Digest([3; 32])), [4, 5, 6], true);
    line.queue =
        KeptQueue { waiting: vec![waiter], played: vec![key(5)], removed: vec![key(6)], last_ticket: 9, ..line.queue };
    let parts: [&[u8]; 13] = [
        b"\x01\x03a.b\x01",
        &[2; 32],
        b"\0\0\x01",
        &[3; 32],
        b"\0\x04\x05\x06\x01",
        &encode(&setup),
        b"\x01\0\0\0\x01\x07",
        &[4; 32],
        b"\x03Mei\x01\0\x01",
        &[5; 32],
        b"\x01",
        &[6; 32],
        b"\x09",
    ];
    assert_eq!(encode(&line), parts.concat());
    assert_eq!(decode(&parts.concat()), Some(line));
}
