//! A tournament: its players, rounds and results, and the lists that follow from them.

mod berger;
mod colors;
mod lookahead;
mod standings;
mod swiss;
#[cfg(test)]
mod swiss_tests;
#[cfg(test)]
mod tests;
mod tie_breaks;

pub use berger::round_robin;
use serde::{Deserialize, Serialize};
pub use swiss::Field;
use visavis_protocol::{
    Basis, BoardCard, BoardNumber, BoardResult, BoardScore, Rating, Secret, System, TournamentCard, TournamentNumber,
    TournamentState, TournamentTerms, TournamentTitle,
};
use visavis_table::{MatchId, Name, PublicKey, Timestamp};

use crate::{
    people::{PlayerId, Who},
    wall_time::WallTime,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub number: TournamentNumber,
    pub terms: TournamentTerms,
    pub organizer: Name,
    pub state: TournamentState,
    /// Of the tournament, or of its latest round.
    pub starts_at: Option<WallTime>,
    /// Boards name them by their place here, which is fixed once it has begun.
    pub players: Vec<Entrant>,
    pub rounds: Vec<Round>,
    pub planned_rounds: Option<u16>,
    pub winner: Option<(Name, u16)>,
    pub title: Option<TournamentTitle>,
    /// Schema 2 did not keep it.
    pub began_at: Option<WallTime>,
    /// It has finished under schema 2, whose tie-breaks gave nothing for a bye and took a forfeit for a game. It keeps
    /// them, and so the places that were announced.
    pub has_first_tie_breaks: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: Name,
    pub key: PublicKey,
    /// An account may play from any of its computers.
    pub is_account: bool,
    pub rating: Option<Rating>,
    pub has_withdrawn: bool,
    /// They have not appeared for their last game.
    pub has_missed: bool,
}

impl Entrant {
    pub fn new(who: &Who, rating: Option<Rating>) -> Self {
        let is_account = who.account.is_some();
        Self { name: who.name.clone(), key: who.key, is_account, rating, has_withdrawn: false, has_missed: false }
    }

    pub fn player(&self) -> PlayerId {
        if self.is_account { PlayerId::Account(self.name.folded()) } else { PlayerId::guest(self.key) }
    }

    /// Schema 2 kept the entry of a guest who had registered as a guest's.
    pub fn is(&self, who: &Who) -> bool {
        self.player() == who.player() || (!self.is_account && self.key == who.key && self.name == who.name)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Round {
    pub boards: Vec<PairedBoard>,
    pub bye: Option<usize>,
    /// The player with a Swiss round's bye has yet to be seen, and loses it otherwise.
    pub is_bye_unclaimed: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PairedBoard {
    /// By seat. Seat 0 moves first.
    pub players: [usize; 2],
    pub result: Option<BoardResult>,
    /// From when its players are sent there until its game has ended.
    pub room: Option<Secret>,
    pub game: Option<MatchId>,
    /// By seat, of a game that has ended with a count.
    pub final_score: Option<[u16; 2]>,
    /// How often a start has failed because of each player.
    pub failed_starts: [u8; 2],
    /// Unused, but part of what schema 2 has stored.
    pub have_appeared: [bool; 2],
    /// Since when it lacks its players. A restart begins the wait anew.
    #[serde(skip)]
    pub waiting_since: Option<Timestamp>,
}

impl PairedBoard {
    fn between(first: usize, second: usize) -> Self {
        Self { players: [first, second], ..Self::default() }
    }

    /// Whether its game has been played to a result.
    pub fn is_played(&self) -> bool {
        self.game.is_some() && self.result.is_some_and(|result| result.basis != Basis::Forfeit)
    }
}

/// None if neither side loses.
pub fn forfeit(losers: [bool; 2]) -> Option<BoardResult> {
    let score = match losers {
        [false, false] => return None,
        [false, true] => BoardScore::First,
        [true, false] => BoardScore::Second,
        [true, true] => BoardScore::Neither,
    };
    Some(BoardResult { score, basis: Basis::Forfeit })
}

impl Tournament {
    pub fn new(number: TournamentNumber, terms: TournamentTerms, organizer: Name, wall: WallTime) -> Self {
        Self {
            number,
            terms,
            organizer,
            state: TournamentState::Open,
            starts_at: terms.starts_in.map(|notice| wall + notice),
            players: Vec::new(),
            rounds: Vec::new(),
            planned_rounds: if terms.system == System::Swiss { terms.rounds } else { None },
            winner: None,
            title: None,
            began_at: None,
            has_first_tie_breaks: false,
        }
    }

    /// Whether every board names players who are there. A damaged row may not.
    pub fn is_whole(&self) -> bool {
        let named = self.rounds.iter().flat_map(|round| round.boards.iter().flat_map(|it| it.players).chain(round.bye));
        named.max().is_none_or(|last| last < self.players.len())
    }

    pub fn is_finished(&self) -> bool {
        self.state == TournamentState::Finished
    }

    /// Whether they have entered, and not withdrawn.
    pub fn has_player(&self, who: &Who) -> bool {
        self.players.iter().any(|player| player.is(who) && !player.has_withdrawn)
    }

    /// Those who have not withdrawn.
    pub fn active(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.players.len()).filter(|player| !self.players[*player].has_withdrawn)
    }

    /// Seeds the players by rating, and fixes the number of rounds.
    pub fn begin(&mut self, wall: WallTime) {
        self.began_at = Some(wall);
        self.players.sort_by_key(|player| std::cmp::Reverse(player.rating.map(|rating| rating.points)));
        let count = self.players.len() as u16;
        self.planned_rounds = Some(match self.terms.system {
            System::RoundRobin => count - 1 + count % 2,
            System::Swiss => self.terms.rounds.unwrap_or(count.next_power_of_two().ilog2() as u16),
        });
        self.state = TournamentState::Running;
        self.starts_at = None;
    }

    /// Whether another round is due once the latest is over. A round robin's last player is still owed their forfeits.
    pub fn has_round_to_come(&self) -> bool {
        let fewest = if self.terms.system == System::Swiss { 2 } else { 1 };
        Some(self.rounds.len() as u16) < self.planned_rounds && self.active().count() >= fewest
    }

    /// Whether the last of their boards that has a result was played.
    pub fn has_played_latest_game(&self, player: usize) -> bool {
        let mut boards = self.rounds.iter().flat_map(|round| &round.boards);
        boards
            .rfind(|board| board.result.is_some() && board.players.contains(&player))
            .is_some_and(PairedBoard::is_played)
    }

    /// The player who has yet to be seen to keep the latest round's bye.
    pub fn unclaimed_bye(&self) -> Option<usize> {
        self.rounds.last().filter(|round| round.is_bye_unclaimed)?.bye
    }

    /// Gives the unclaimed bye for good, or takes it back.
    pub fn settle_bye(&mut self, is_there: bool) {
        let (Some(player), Some(round)) = (self.unclaimed_bye(), self.rounds.last_mut()) else { return };
        round.is_bye_unclaimed = false;
        round.bye = is_there.then_some(player);
        self.players[player].has_missed = !is_there;
    }

    /// Ends it early. A round that has not started is dropped, except for what the organizer has decided in it.
    pub fn stop(&mut self, is_there: impl Fn(usize) -> bool) {
        let has_started = self.starts_at.is_none();
        if let Some(player) = self.unclaimed_bye() {
            self.settle_bye(is_there(player));
        }
        if let Some(round) = self.rounds.last_mut()
            && has_started
        {
            for board in round.boards.iter_mut().filter(|board| board.room.is_none() && board.result.is_none()) {
                board.result = forfeit(board.players.map(|it| self.players[it].has_withdrawn || !is_there(it)));
            }
        }
        self.drop_boards_without_games();
        self.finish();
    }

    /// Of one that has been stopped, in which no game starts any more. A round without boards goes too.
    pub fn drop_boards_without_games(&mut self) {
        if let Some(round) = self.rounds.last_mut() {
            round.boards.retain(|board| board.room.is_some() || board.result.is_some());
        }
        self.rounds.pop_if(|round| round.boards.is_empty());
    }

    /// Also after a result of a finished one has been corrected.
    pub fn finish(&mut self) {
        self.state = TournamentState::Finished;
        self.starts_at = None;
        self.planned_rounds = Some(self.rounds.len() as u16);
        let standings = self.standings();
        let sharing = standings.iter().filter(|placing| placing.place == 1).count() as u16;
        self.winner = standings.into_iter().next().filter(|it| it.half_points > 0).map(|it| (it.name, sharing));
    }

    /// Of the latest round.
    pub fn boards(&self) -> &[PairedBoard] {
        self.rounds.last().map_or(&[], |round| &round.boards)
    }

    /// The board whose game is played in this room.
    pub fn board_in(&self, room: Secret) -> Option<BoardNumber> {
        (1..).zip(&self.rounds).find_map(|(round, Round { boards, .. })| {
            let board = boards.iter().position(|board| board.room == Some(room))? as u16 + 1;
            Some(BoardNumber { tournament: self.number, round, board })
        })
    }

    /// Of the latest round's board at this index.
    pub fn board_number(&self, index: usize) -> BoardNumber {
        BoardNumber { tournament: self.number, round: self.rounds.len() as u16, board: index as u16 + 1 }
    }

    pub fn board(&self, number: BoardNumber) -> Option<&PairedBoard> {
        self.rounds
            .get(usize::from(number.round.checked_sub(1)?))?
            .boards
            .get(usize::from(number.board.checked_sub(1)?))
    }

    pub fn board_mut(&mut self, number: BoardNumber) -> Option<&mut PairedBoard> {
        let round = self.rounds.get_mut(usize::from(number.round.checked_sub(1)?))?;
        round.boards.get_mut(usize::from(number.board.checked_sub(1)?))
    }

    /// Without its table, which only the lobby knows.
    pub fn board_card(&self, number: BoardNumber) -> Option<BoardCard> {
        let board = self.board(number)?;
        let players = board.players.map(|player| self.players[player].name.clone());
        Some(BoardCard { number, players, result: board.result, table: None, game: board.game })
    }

    /// Of one round, counted from 1.
    pub fn board_cards(&self, round: u16) -> impl Iterator<Item = BoardCard> + '_ {
        (1..).map_while(move |board| self.board_card(BoardNumber { tournament: self.number, round, board }))
    }

    /// The finished games, in order of round and board.
    pub fn games(&self) -> impl Iterator<Item = MatchId> + '_ {
        self.rounds.iter().flat_map(|round| &round.boards).filter_map(|board| board.game)
    }

    pub fn card(&self) -> TournamentCard {
        TournamentCard {
            number: self.number,
            title: self.title.clone(),
            system: self.terms.system,
            tie_breaks: self.terms.tie_breaks(),
            setup: self.terms.setup,
            organizer: self.organizer.clone(),
            state: self.state,
            round: self.rounds.len() as u16,
            rounds: self.planned_rounds,
            players: self.players.len() as u16,
            starts_at: self.starts_at.map(|start| start.0),
            winner: self.winner.clone(),
        }
    }
}
