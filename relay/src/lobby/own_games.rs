//! Telling visitors of their games, which the rooms know, and of results that they have missed.

use std::collections::HashMap;

use visavis_protocol::{FromLobby, GameEnd, List, LobbyRefusal, OwnGame};
use visavis_session::LinkId;

use super::Lobby;
use crate::{
    config::{SLOW_GAMES, SLOW_GAMES_EACH},
    mail::{ForRooms, Occasion},
    people::PlayerId,
};

/// How many each player has.
#[derive(Default)]
pub(super) struct SlowGames(HashMap<PlayerId, usize>);

impl SlowGames {
    pub(super) fn check_room_for(&self, player: &PlayerId) -> Result<(), LobbyRefusal> {
        if self.0.get(player).is_some_and(|count| *count >= SLOW_GAMES_EACH) {
            return Err(LobbyRefusal::TooManySlowGames(SLOW_GAMES_EACH as u16));
        }
        if self.0.values().sum::<usize>() >= 2 * SLOW_GAMES { Err(LobbyRefusal::SlowGamesFull) } else { Ok(()) }
    }
}

impl Lobby {
    pub(super) fn note_games_changed(&mut self, player: PlayerId, slow: usize) {
        for link in self.visitors.links_acting_for(&player) {
            self.ask_for_games(link, Occasion::Change);
        }
        if slow == 0 {
            self.slow_games.0.remove(&player);
        } else {
            self.slow_games.0.insert(player, slow);
        }
    }

    /// The last step of an arrival, unless the visitor has become somebody else meanwhile.
    pub(super) fn tell_what_has_happened(&mut self, link: LinkId, player: &PlayerId, results: Vec<GameEnd>) {
        if self.visitors.get(link).is_some_and(|visitor| visitor.who.player() == *player) {
            for end in results {
                self.send(link, FromLobby::Ended(end));
            }
            self.ask_for_games(link, Occasion::Entering);
        }
    }

    /// Whoever was at the board lacks only their rating.
    pub(super) fn tell_result(&mut self, player: &PlayerId, end: GameEnd, was_watching: bool) {
        let game = end.game.setup.variant.kind();
        let news = match end.rating {
            _ if !was_watching => FromLobby::Ended(end),
            Some((before, after)) => FromLobby::Rated { game, before, after },
            None => return,
        };
        for link in self.visitors.links_of_player(player) {
            self.send(link, news.clone());
        }
    }

    pub(super) fn ask_for_games(&mut self, link: LinkId, occasion: Occasion) {
        if let Some(visitor) = self.visitors.get(link) {
            self.out.rooms(ForRooms::ListGames(link, visitor.who.player(), visitor.who.key, occasion));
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
        match occasion {
            Occasion::Entering => self.send(link, FromLobby::Greeted),
            Occasion::Request => self.send(link, FromLobby::Done),
            Occasion::Change => {}
        }
    }
}

#[test]
fn a_relay_takes_five_thousand_slow_games() {
    let key_of = |player: u16| PlayerId::Guest(std::array::from_fn(|index| player.to_le_bytes()[index % 2]));
    let answer_with = |games: u16| {
        let players = (0..2 * games).map(|player| (key_of(player), 1));
        SlowGames(players.collect()).check_room_for(&key_of(u16::MAX))
    };
    assert_eq!([4999, 5000].map(answer_with), [Ok(()), Err(LobbyRefusal::SlowGamesFull)]);
}
