//! Before a match: how long a room waits, and beginning a slow game whose players need not be there.

use rand::{RngExt, rngs::StdRng};
use visavis_protocol::Message;
use visavis_session::Presence;
use visavis_table::{Agreement, Identity, Millis, Seat, Setup, Starter, Table, TimeControl, Timestamp};

use super::Room;
use crate::{
    config::DROPOUT_TIME,
    mail::{KeptInvite, RoomId, ShelfKey, Shelved},
    people::Origin,
    wall_time::WallTime,
};

/// How long the players whom the relay has paired get to agree on their terms. One may be in a dropout.
const START_TIME: Millis = DROPOUT_TIME + 5000;

/// How long a private room waits for a host who has vanished. They may be pasting its link into another app.
const HOST_TIME: Millis = 30 * 60_000;

/// How long an invite to a slow game is good after its host was last there.
const INVITE_TIME: Millis = 7 * TimeControl::LIMIT;

/// What makes the terms that the relay writes unique, and decides who starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Lots {
    salt: [u8; 16],
    /// A bit for each match of the series.
    starters: u64,
}

/// Of a private room that has no match yet.
#[derive(Clone, Copy)]
pub(super) struct HostVisit {
    pub(super) origin: Origin,
    pub(super) seen: WallTime,
}

impl Room {
    pub fn invited(id: RoomId, identity: Identity, invite: KeptInvite, now: Timestamp) -> Self {
        let mut room = Self::new(id, identity, invite.setup, invite.secrets, now);
        room.chairs[0].holder = Some(invite.host);
        room.chairs[0].absence.vanish(now);
        room.host_visit = Some(HostVisit { origin: invite.origin, seen: invite.seen });
        room
    }

    pub fn draw_lots(&mut self, rng: &mut StdRng) {
        self.lots = Lots { salt: rng.random(), starters: rng.random() };
    }

    /// Where its host has come from, while a private room waits without them.
    pub fn absent_host(&self) -> Option<Origin> {
        match &self.line {
            _ if self.chairs[0].peer.is_some() || self.is_closed => None,
            Some(line) => Some(line.host_visit.origin),
            None if self.table.is_none() => Some(self.host_visit?.origin),
            None => None,
        }
    }

    /// Whether it waits for a guest even if its host says goodbye.
    pub(super) fn is_slow_invite(&self) -> bool {
        self.table.is_none() && !self.is_public() && self.first_setup.is_slow() && self.line.is_none()
    }

    pub(super) fn note_host_visit(&mut self, origin: Origin) {
        if self.table.is_none() && !self.is_public() {
            self.host_visit = Some(HostVisit { origin, seen: self.wall });
            self.save_invite();
        }
    }

    pub(super) fn save_invite(&mut self) {
        if let (Some(host), Some(HostVisit { origin, seen })) = (self.owner(Seat::Zero).cloned(), self.host_visit)
            && self.is_slow_invite()
        {
            let invite = KeptInvite { secrets: self.secrets, setup: self.first_setup, host, origin, seen };
            self.out.shelve(Shelved::Invite(invite));
        }
    }

    pub(super) fn forget_invite(&mut self) {
        if self.host_visit.take().is_some() && self.first_setup.is_slow() {
            self.out.unshelve(ShelfKey::Invite(self.secrets.watch));
        }
    }

    /// For the first match.
    pub(super) fn has_waited_enough(&mut self, now: Timestamp) -> bool {
        if self.is_public() {
            return now.since(self.opened) >= START_TIME;
        }
        if self.is_slow_invite() {
            let is_stale = self.host_visit.is_none_or(|visit| self.wall.since(visit.seen) >= INVITE_TIME);
            return self.chairs[0].peer.is_none() && is_stale;
        }
        matches!(self.presence(Seat::Zero, now), Presence::Away { since, .. } if now.since(since) >= HOST_TIME)
    }

    /// Once both seats have their owners.
    pub fn begin_if_slow(&mut self, now: Timestamp) {
        if self.table.is_none() && self.first_setup.is_slow() && self.line.is_none() {
            self.begin_slow_game(self.first_setup, now);
        }
    }

    /// The relay writes the terms and holds both seats. Each player takes theirs when they come.
    pub(super) fn begin_slow_game(&mut self, mut setup: Setup, now: Timestamp) {
        let [Some(zero), Some(one)] = Seat::BOTH.map(|seat| self.owner(seat).map(|owner| owner.name.clone())) else {
            return;
        };
        let series = self.table.as_ref().map(Table::series).unwrap_or_default();
        if setup.starter == Starter::Random {
            setup.starter =
                Starter::Seat(Seat::BOTH[(self.lots.starters.rotate_right(series.played.into()) & 1) as usize]);
        }
        let agreement = Agreement::by_timekeeper(setup, [zero, one], series, self.lots.salt, &self.identity);
        // The setup has been checked.
        let Ok(table) = Table::new(agreement.clone(), now) else { return };
        self.begin(table, now);
        for seat in Seat::BOTH {
            self.send_to_fetch(seat, now);
        }
        self.show_spectators(&Message::Agreement(agreement));
    }
}
