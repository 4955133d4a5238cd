//! Each key's running games.

use std::collections::BTreeSet;

use visavis_protocol::{OwnGame, Page};
use visavis_table::{PublicKey, Timestamp};

use super::{Rooms, room::RoomSummary};
use crate::{
    config::{SLOW_GAMES, SLOW_GAMES_EACH},
    mail::{ForLobby, RoomId},
};

/// The rooms in which each key is playing.
#[derive(Default)]
pub(super) struct RoomsByKey(BTreeSet<([u8; 32], RoomId)>);

impl RoomsByKey {
    pub(super) fn of(&self, key: PublicKey) -> impl Iterator<Item = RoomId> + '_ {
        self.0.range((key.0, RoomId(0))..=(key.0, RoomId(u64::MAX))).map(|(_, room)| *room)
    }

    fn update(&mut self, room: RoomId, before: Option<[PublicKey; 2]>, after: Option<[PublicKey; 2]>) {
        for key in before.into_iter().flatten() {
            self.0.remove(&(key.0, room));
        }
        self.0.extend(after.into_iter().flatten().map(|key| (key.0, room)));
    }
}

impl Rooms {
    /// Those that cannot wait first, and then those in which it is their move.
    pub(super) fn games_of(&self, key: PublicKey, now: Timestamp) -> Vec<OwnGame> {
        let mut games: Vec<OwnGame> = self.running.of(key).filter_map(|id| self.room(id)?.own_game(key, now)).collect();
        games.sort_by_key(|game| (game.may_wait, !game.your_turn));
        games.truncate(Page::<OwnGame>::SIZE as usize);
        games
    }

    pub(super) fn has_room_for_slow_game(&self, key: PublicKey) -> bool {
        self.slow.of(key).count() < SLOW_GAMES_EACH && self.slow.0.len() < 2 * SLOW_GAMES
    }

    /// Keeps the indexes true, and tells the lobby.
    pub(super) fn note_summary(&mut self, room: RoomId, before: Option<RoomSummary>, after: Option<RoomSummary>) {
        if before == after {
            return;
        }
        let keys = |summary: Option<RoomSummary>| summary.map(|it| it.keys);
        let slow_keys = |summary: Option<RoomSummary>| keys(summary.filter(|it| it.slow_length.is_some()));
        self.running.update(room, keys(before), keys(after));
        self.slow.update(room, slow_keys(before), slow_keys(after));
        for key in keys(after.or(before)).into_iter().flatten() {
            self.out.lobby(ForLobby::GamesChanged(key, self.slow.of(key).count()));
        }
    }
}
