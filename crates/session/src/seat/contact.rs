//! The link, and where the opponent is. In direct play the two are the same thing; at a relay the link stays, and
//! the relay says where the opponent is.

use visavis_protocol::Bye;
use visavis_table::{Millis, PublicKey, Seat, Table, Timestamp};

use crate::{Absence, Presence, Problem, machine::Connection};

/// How long the first call to the relay may take, after a match is opened, before the player is told that it is lost.
const FIRST_CALL_TIME: Millis = 2000;

pub(super) struct Contact {
    /// To the opponent, or to the relay.
    pub(super) connection: Option<Connection>,
    /// The opponent's key, while they can be reached.
    opponent: Option<PublicKey>,
    absence: Absence,
    presence_told: Presence,
    /// Nothing is known of the opponent until the relay says where they are.
    pub(super) relay_lost: bool,
    pub(super) has_lost_link: bool,
    opened_at: Option<Timestamp>,
    /// This computer has no network, so the opponent's silence says nothing about them.
    is_offline: bool,
    pub(super) is_host_away: bool,
    /// One side has refused what the other sent, so another link would end in the same way.
    pub(super) disputed: bool,
    /// Why there is no point in going on.
    pub(super) failure: Option<Problem>,
    /// When another link with this key last took the seat.
    pub(super) replaced_at: Option<Timestamp>,
}

impl Contact {
    pub(super) fn new() -> Self {
        Self {
            connection: None,
            opponent: None,
            absence: Absence::default(),
            presence_told: Presence::Here,
            relay_lost: false,
            has_lost_link: false,
            opened_at: None,
            is_offline: false,
            is_host_away: false,
            disputed: false,
            failure: None,
            replaced_at: None,
        }
    }

    pub(super) fn opponent(&self) -> Option<PublicKey> {
        self.opponent
    }

    pub(super) fn wants_link(&self) -> bool {
        self.connection.is_none() && !self.disputed && self.failure.is_none() && self.presence_told != Presence::Left
    }

    pub(super) fn arrive(&mut self, key: PublicKey) {
        self.opponent = Some(key);
        self.absence.arrive();
    }

    pub(super) fn vanish(&mut self, at: Timestamp) {
        self.opponent = None;
        self.absence.vanish(at);
    }

    pub(super) fn say_bye(&mut self, bye: Bye, table: Option<&Table>, now: Timestamp) {
        self.absence.say_bye(bye, table, now);
    }

    /// The next one is somebody else.
    pub(super) fn forget_opponent(&mut self) {
        *self = Self {
            connection: self.connection.take(),
            relay_lost: self.relay_lost,
            has_lost_link: self.has_lost_link,
            failure: self.failure.take(),
            ..Self::new()
        };
    }

    pub(super) fn set_offline(&mut self, is_offline: bool, now: Timestamp) {
        if std::mem::replace(&mut self.is_offline, is_offline) {
            self.absence.count_anew(now);
        }
    }

    pub(super) fn log_moved(&mut self) {
        self.absence.log_moved();
    }

    pub(super) fn presence(&mut self, opponent: Seat, table: Option<&Table>, now: Timestamp) -> Presence {
        match self.absence.presence(opponent, table, now) {
            _ if self.relay_lost => Presence::RelayLost,
            Presence::Away { .. } | Presence::Awaited if self.is_offline && self.connection.is_none() => {
                Presence::Offline
            }
            presence => presence,
        }
    }

    /// The opponent's presence, if the player has yet to hear of it.
    pub(super) fn take_change(&mut self, opponent: Seat, table: Option<&Table>, now: Timestamp) -> Option<Presence> {
        let presence = self.presence(opponent, table, now);
        let is_first_call = !self.has_lost_link && now.since(*self.opened_at.get_or_insert(now)) < FIRST_CALL_TIME;
        if table.is_none() || presence == self.presence_told || (presence == Presence::RelayLost && is_first_call) {
            return None;
        }
        self.presence_told = presence;
        Some(presence)
    }
}
