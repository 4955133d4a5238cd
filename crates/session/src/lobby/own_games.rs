//! The player's running games: which to go back to unasked, and which saved copies to bring in step.

use visavis_protocol::{GameEnd, OwnGame};
use visavis_table::{MatchId, Name};

use crate::{DeliveryCause, Holder, RecordName};

/// Games that are remembered as not to be returned to unasked, and results that are remembered as told.
const KNOWN_GAMES: usize = 200;

#[derive(Default)]
pub(super) struct OwnGames {
    pub(super) running: Vec<OwnGame>,
    /// Games that this program has been at, or that another is playing.
    known: Vec<MatchId>,
    results_told: Vec<MatchId>,
    deliveries: Vec<(RecordName, DeliveryCause)>,
}

pub(super) fn record_of(game: &OwnGame) -> RecordName {
    RecordName::new(game.id, Holder::Seat(game.seat))
}

/// Tells whether it is new.
fn remember(ids: &mut Vec<MatchId>, id: MatchId) -> bool {
    let is_new = !ids.contains(&id);
    if is_new {
        ids.insert(0, id);
        ids.truncate(KNOWN_GAMES);
    }
    is_new
}

impl OwnGames {
    /// Takes a list that was asked for, or that comes on entering. Another device's game is left to that device.
    pub(super) fn replace(&mut self, games: &[OwnGame]) {
        for game in games.iter().filter(|game| game.is_seated && game.length_here.is_none()) {
            self.note_visit(game.id);
        }
        self.running = games.to_vec();
    }

    /// Takes a list that has changed. A new game that has a program at its seat is left to that program. Gives the
    /// opponents against whom it has become the player's move, away from the board.
    pub(super) fn update(&mut self, games: &[OwnGame]) -> Vec<Name> {
        let mut opponents = Vec::new();
        for game in games {
            let before = self.running.iter().find(|before| before.id == game.id);
            let was_due = before.is_some_and(|before| before.your_turn);
            if game.is_seated && before.is_none() {
                self.note_visit(game.id);
            } else if game.your_turn && game.may_wait && !game.is_seated && !was_due {
                opponents.push(game.opponent.clone());
            }
        }
        self.replace(games);
        opponents
    }

    /// On each new link, since a saved copy may hold a move that the relay lacks.
    pub(super) fn check_copies(&mut self) {
        for game in self.running.iter().filter(|game| game.may_wait && !game.is_seated && !game.is_over) {
            if let Some(length) = game.length_here {
                self.deliveries.push((record_of(game), DeliveryCause::RelayHas(length)));
            }
        }
    }

    /// Tells whether the player has yet to hear of it.
    pub(super) fn note_result(&mut self, end: &GameEnd) -> bool {
        self.deliveries.push((RecordName::new(end.game.id, Holder::Seat(end.seat)), DeliveryCause::Check));
        remember(&mut self.results_told, end.game.id)
    }

    /// The relay refuses the copies of an account that has been left, and so they are no longer offered here.
    pub(super) fn forget_player(&mut self) {
        self.deliveries.extend(self.running.drain(..).map(|game| (record_of(&game), DeliveryCause::Check)));
        self.known.clear();
        self.results_told.clear();
    }

    pub(super) fn take_deliveries(&mut self) -> impl Iterator<Item = (RecordName, DeliveryCause)> {
        self.deliveries.drain(..)
    }

    pub(super) fn note_visit(&mut self, id: MatchId) {
        remember(&mut self.known, id);
    }

    /// A game that goes on without the player, as after a crash. Each is given once.
    pub(super) fn take_deserted(&mut self) -> Option<OwnGame> {
        let is_deserted = |game: &&OwnGame| !game.is_seated && !game.may_wait && !self.known.contains(&game.id);
        let game = self.running.iter().find(is_deserted)?.clone();
        self.note_visit(game.id);
        Some(game)
    }
}
