//! The player's running games, and which of them to go back to unasked.

use visavis_protocol::OwnGame;
use visavis_table::MatchId;

/// Games that are remembered as not to be returned to unasked.
const KNOWN_GAMES: usize = 200;

#[derive(Default)]
pub(super) struct OwnGames {
    pub(super) running: Vec<OwnGame>,
    /// Games that this program has been at, or that began in another.
    known: Vec<MatchId>,
}

impl OwnGames {
    /// Takes a list that has changed. A new game that has a program at its seat is left to that program.
    pub(super) fn update(&mut self, games: &[OwnGame]) {
        for game in games.iter().filter(|game| game.is_seated) {
            if self.running.iter().all(|before| before.id != game.id) {
                self.note_visit(game.id);
            }
        }
        self.running = games.to_vec();
    }

    pub(super) fn note_visit(&mut self, id: MatchId) {
        if !self.known.contains(&id) {
            self.known.insert(0, id);
            self.known.truncate(KNOWN_GAMES);
        }
    }

    /// A game that goes on without the player, as after a crash. Each is given once.
    pub(super) fn take_deserted(&mut self) -> Option<OwnGame> {
        let is_deserted = |game: &&OwnGame| !game.is_seated && !game.may_wait && !self.known.contains(&game.id);
        let game = self.running.iter().find(is_deserted)?.clone();
        self.note_visit(game.id);
        Some(game)
    }
}
