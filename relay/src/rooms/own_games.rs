//! Each player's games.

use std::collections::{BTreeSet, HashMap};

use visavis_protocol::{OwnGame, Page};
use visavis_table::{PublicKey, Seat, Timestamp};

use super::Rooms;
use crate::{
    config::{SLOW_GAMES, SLOW_GAMES_EACH},
    mail::{ForLobby, RoomId},
    people::PlayerId,
};

/// A room whose match is running, or holds something for one of its players.
pub(super) struct IndexedGame {
    pub(super) players: Vec<PlayerId>,
    pub(super) is_slow: bool,
    pub(super) is_running: bool,
}

#[derive(Default)]
pub(super) struct GameIndex {
    games: HashMap<RoomId, IndexedGame>,
    by_player: BTreeSet<(PlayerId, RoomId)>,
    slow: BTreeSet<RoomId>,
}

impl GameIndex {
    pub(super) fn rooms_of(&self, player: &PlayerId) -> impl Iterator<Item = RoomId> + use<'_> {
        self.by_player.range((player.clone(), RoomId(0))..=(player.clone(), RoomId(u64::MAX))).map(|(_, room)| *room)
    }

    pub(super) fn slow_rooms(&self) -> impl Iterator<Item = RoomId> + '_ {
        self.slow.iter().copied()
    }

    pub(super) fn has_room_for_slow_game(&self, player: &PlayerId) -> bool {
        self.slow_count(player) < SLOW_GAMES_EACH && self.slow.len() < SLOW_GAMES
    }

    fn slow_count(&self, player: &PlayerId) -> usize {
        self.rooms_of(player).filter(|room| self.slow.contains(room)).count()
    }

    /// Gives the players whom this concerns.
    fn update(&mut self, room: RoomId, game: Option<IndexedGame>) -> BTreeSet<PlayerId> {
        let mut concerned = BTreeSet::from_iter(self.games.remove(&room).into_iter().flat_map(|before| before.players));
        for player in &concerned {
            self.by_player.remove(&(player.clone(), room));
        }
        self.slow.remove(&room);
        if let Some(game) = game {
            concerned.extend(game.players.iter().cloned());
            self.by_player.extend(game.players.iter().map(|player| (player.clone(), room)));
            if game.is_slow && game.is_running {
                self.slow.insert(room);
            }
            self.games.insert(room, game);
        }
        concerned
    }
}

impl Rooms {
    /// Those that cannot wait first, and then those that need the player. What was begun as a guest on this key and
    /// has not gone to the account is there too.
    pub(super) fn games_of(&self, player: &PlayerId, key: PublicKey, now: Timestamp) -> Vec<OwnGame> {
        let players = [player.clone(), PlayerId::guest(key)];
        let rooms: BTreeSet<RoomId> = players.iter().flat_map(|player| self.games.rooms_of(player)).collect();
        let own_game = |id| {
            let room = self.room(id)?;
            let seat_of = |player: &PlayerId| {
                Seat::BOTH.into_iter().find(|seat| room.owner(*seat).is_some_and(|it| it.player == *player))
            };
            room.own_game(players.iter().find_map(seat_of)?, key, &self.blocks, now)
        };
        let mut games: Vec<OwnGame> = rooms.into_iter().filter_map(own_game).collect();
        games.sort_by_key(|game| (game.may_wait, game.is_over, !game.needs_player()));
        games.truncate(Page::<OwnGame>::SIZE as usize);
        games
    }

    /// Keeps the index true, and tells the lobby.
    pub(super) fn note_game(&mut self, room: RoomId, game: Option<IndexedGame>) {
        for player in self.games.update(room, game) {
            let slow = self.games.slow_count(&player);
            self.out.lobby(ForLobby::GamesChanged(player, slow));
        }
    }
}
