//! Telling visitors of their running games, which the rooms know.

use std::collections::HashMap;

use visavis_protocol::{FromLobby, List, LobbyRefusal, OwnGame};
use visavis_session::LinkId;
use visavis_table::PublicKey;

use super::Lobby;
use crate::{
    config::{SLOW_GAMES, SLOW_GAMES_EACH},
    mail::{ForRooms, Occasion},
};

/// How many each key has.
#[derive(Default)]
pub(super) struct SlowGames(HashMap<[u8; 32], usize>);

impl SlowGames {
    pub(super) fn check_room_for(&self, key: PublicKey) -> Result<(), LobbyRefusal> {
        if self.0.get(&key.0).is_some_and(|count| *count >= SLOW_GAMES_EACH) {
            return Err(LobbyRefusal::TooManySlowGames(SLOW_GAMES_EACH as u16));
        }
        if self.0.values().sum::<usize>() >= 2 * SLOW_GAMES { Err(LobbyRefusal::SlowGamesFull) } else { Ok(()) }
    }
}

impl Lobby {
    pub(super) fn note_games_changed(&mut self, key: PublicKey, slow: usize) {
        if slow == 0 {
            self.slow_games.0.remove(&key.0);
        } else {
            self.slow_games.0.insert(key.0, slow);
        }
        for link in self.links_of(key).collect::<Vec<_>>() {
            self.ask_for_games(link, Occasion::Change);
        }
    }

    pub(super) fn ask_for_games(&mut self, link: LinkId, occasion: Occasion) {
        if let Some(visitor) = self.visitors.get(&link) {
            self.out.rooms(ForRooms::ListGames(link, visitor.who.key, occasion));
        }
    }

    pub(super) fn show_own_games(&mut self, link: LinkId, mut games: Vec<OwnGame>, occasion: Occasion) {
        for game in &mut games {
            game.opponent_ratings = self.directory.ratings(&game.opponent, self.wall);
        }
        match occasion {
            Occasion::Entering if games.is_empty() => {}
            Occasion::Entering | Occasion::Request => self.send(link, FromLobby::Listed(List::Games(games))),
            Occasion::Change => self.send(link, FromLobby::Updated(List::Games(games))),
        }
        if occasion == Occasion::Request {
            self.send(link, FromLobby::Done);
        }
    }
}

#[test]
fn a_relay_takes_five_thousand_slow_games() {
    let key_of = |player: u16| std::array::from_fn(|index| player.to_le_bytes()[index % 2]);
    let answer_with = |games: u16| {
        let players = (0..2 * games).map(|player| (key_of(player), 1));
        SlowGames(players.collect()).check_room_for(PublicKey(key_of(u16::MAX)))
    };
    assert_eq!([4999, 5000].map(answer_with), [Ok(()), Err(LobbyRefusal::SlowGamesFull)]);
}
