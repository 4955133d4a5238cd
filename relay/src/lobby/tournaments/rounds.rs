//! Running a tournament: pairing each round, starting its games, and taking their results.

use visavis_protocol::{
    Basis, BoardNumber, BoardResult, BoardScore, FromLobby, Secret, System, TournamentNumber, TournamentState,
};
use visavis_session::{AWAY_LIMIT, LinkId};
use visavis_table::{MatchId, Millis, Seat, TimeControl, Timestamp};

use crate::{
    lobby::{Lobby, pairing::Venue},
    mail::{BoardOutcome, ForRooms, Output, PairingWork, SeatHolder},
    tournament::{Entrant, PairedBoard, Round, Tournament, forfeit, round_robin},
};

/// The longest countdown to the first round, in seconds.
const FIRST_PAUSE: u16 = 10;

/// For how long both players may be gone from a running game.
const DESERTION: Millis = 180_000;

/// Whoever is the cause of so many failed starts forfeits.
const MOST_FAILED_STARTS: u8 = 2;

/// What the organizer has decided meanwhile stands.
pub(super) fn settle(board: &mut PairedBoard, game: Option<MatchId>, outcome: BoardOutcome) {
    let played = |winner: Option<Seat>| {
        let score = winner.map_or(BoardScore::Draw, |seat| [BoardScore::First, BoardScore::Second][seat.index()]);
        Some(BoardResult { score, basis: Basis::Played })
    };
    board.result = board.result.or(match outcome {
        BoardOutcome::Played(winner) => played(winner),
        BoardOutcome::Counted(winner, score) => {
            board.final_score = Some(score);
            played(winner)
        }
        BoardOutcome::Forfeit(loser) => forfeit(Seat::BOTH.map(|seat| seat == loser)),
        BoardOutcome::Again(at_fault) => {
            board.failed_starts = [0, 1].map(|side| board.failed_starts[side].saturating_add(at_fault[side].into()));
            forfeit(board.failed_starts.map(|count| count >= MOST_FAILED_STARTS))
        }
    });
    board.room = None;
    board.waiting_since = None;
    board.game = if board.result.is_some() { game } else { None };
}

impl Lobby {
    /// Called once a second.
    pub(in crate::lobby) fn run_tournaments(&mut self, now: Timestamp) {
        for number in self.tournaments.unfinished().map(|tournament| tournament.number).collect::<Vec<_>>() {
            self.run_tournament(number, now);
            self.save_tournament(number);
            self.tell_tournament(number);
        }
    }

    pub(in crate::lobby) fn take_round(&mut self, number: TournamentNumber, round: Option<Round>) {
        let Some(hosted) = self.tournaments.0.get_mut(&number).filter(|hosted| !hosted.tournament.is_finished()) else {
            return;
        };
        hosted.is_being_paired = false;
        hosted.is_unsaved = true;
        let tournament = &mut hosted.tournament;
        if let Some(round) = round {
            let pause = tournament.terms.pause;
            let pause = if tournament.rounds.is_empty() { pause.min(FIRST_PAUSE) } else { pause };
            // The last player of a round robin need not wait for forfeits.
            let pause = if tournament.active().count() < 2 { 0 } else { pause };
            hosted.bye_awaited_since = None;
            tournament.starts_at = Some(self.wall + Millis::from(pause) * 1000);
            tournament.rounds.push(round);
        } else {
            tournament.finish();
        }
        self.save_tournament(number);
        self.tell_tournament(number);
    }

    pub(in crate::lobby) fn take_outcome(&mut self, room: Secret, game: Option<MatchId>, outcome: BoardOutcome) {
        let Some(number) = self.tournaments.0.values().rev().find_map(|hosted| hosted.tournament.board_in(room)) else {
            return;
        };
        let Ok(tournament) = self.tournaments.change(number.tournament) else { return };
        let is_stopped = tournament.is_finished();
        let Some(board) = tournament.board_mut(number) else { return };
        let was_open = board.result.is_none();
        settle(board, game, outcome);
        // No game starts again in a tournament that has been stopped.
        if let (true, BoardOutcome::Again(at_fault)) = (is_stopped, outcome) {
            board.result = board.result.or(forfeit(at_fault));
        }
        let is_new_forfeit = was_open && board.result.is_some_and(|result| result.basis == Basis::Forfeit);
        self.lists.clear();
        if is_stopped {
            tournament.drop_boards_without_games();
            tournament.finish();
            self.save_tournament(number.tournament);
            self.tell_tournament(number.tournament);
        }
        if is_new_forfeit {
            self.tell_decision(number);
        }
    }

    pub(super) fn tell_decision(&mut self, number: BoardNumber) {
        let Ok(tournament) = self.tournaments.get(number.tournament) else { return };
        let Some((board, card)) = tournament.board(number).zip(tournament.board_card(number)) else { return };
        for link in board.players.map(|player| self.link_of_entrant(&tournament.players[player])).into_iter().flatten()
        {
            self.send(link, FromLobby::Decided(card.clone()));
        }
    }

    fn run_tournament(&mut self, number: TournamentNumber, now: Timestamp) {
        self.look_after_bye(number, now);
        let Some(hosted) = self.tournaments.0.get_mut(&number).filter(|hosted| !hosted.is_being_paired) else {
            return;
        };
        let tournament = &mut hosted.tournament;
        if tournament.starts_at.take_if(|start| *start <= self.wall).is_some() {
            hosted.is_unsaved = true;
            // With too few players, it waits for the organizer's word.
            if tournament.state == TournamentState::Open && tournament.players.len() >= 2 {
                tournament.begin(self.wall);
            }
        }
        if tournament.state == TournamentState::Open || tournament.starts_at.is_some() {
            return;
        }
        if tournament.boards().iter().all(|board| board.result.is_some()) && tournament.unclaimed_bye().is_none() {
            return self.pair_next_round(number);
        }
        let tournament = &self.tournaments.0[&number].tournament;
        let is_reachable = self.is_reachable(tournament);
        let open = tournament.boards().iter().enumerate().filter(|(_, board)| board.result.is_none());
        for board in open.map(|(index, _)| tournament.board_number(index)).collect::<Vec<_>>() {
            self.look_after_board(board, is_reachable, now);
        }
    }

    /// If none of its players is here, it may be the relay that is cut off.
    fn is_reachable(&self, tournament: &Tournament) -> bool {
        tournament.active().any(|player| self.link_of_entrant(&tournament.players[player]).is_some())
    }

    /// Whether a game could count on them. A slow one needs neither player to begin.
    pub(super) fn is_there(&self, tournament: &Tournament, player: usize) -> bool {
        tournament.terms.setup.is_slow() || self.link_of_entrant(&tournament.players[player]).is_some()
    }

    /// A bye is kept by being there at any time from its pairing to the end of its round. The round waits for that as
    /// long as a board does.
    fn look_after_bye(&mut self, number: TournamentNumber, now: Timestamp) -> Option<()> {
        let tournament = self.tournaments.get(number).ok()?;
        let player = tournament.unclaimed_bye()?;
        let entrant = &tournament.players[player];
        // Nobody stays in the lobby for a slow tournament, so there it is enough to have played the last game.
        let is_there = self.link_of_entrant(entrant).is_some()
            || (tournament.terms.setup.is_slow() && tournament.has_played_latest_game(player));
        let has_withdrawn = entrant.has_withdrawn;
        let (limit, is_reachable) = match tournament.terms.setup.time {
            TimeControl::PerMove(time) if tournament.terms.setup.is_slow() => (time, true),
            _ => (AWAY_LIMIT, self.is_reachable(tournament)),
        };
        let is_round_over = tournament.boards().iter().all(|board| board.result.is_some());
        let hosted = self.tournaments.0.get_mut(&number)?;
        if hosted.tournament.starts_at.is_some() || !is_reachable {
            hosted.bye_awaited_since = None;
        }
        let waited = now.since(*hosted.bye_awaited_since.get_or_insert(now));
        if is_there || has_withdrawn || (is_round_over && waited >= limit) {
            self.tournaments.change(number).ok()?.settle_bye(is_there && !has_withdrawn);
        }
        Some(())
    }

    fn pair_next_round(&mut self, number: TournamentNumber) {
        let tournament = &self.tournaments.0[&number].tournament;
        let played = tournament.rounds.len();
        if !tournament.has_round_to_come() {
            return self.take_round(number, None);
        }
        if tournament.terms.system == System::RoundRobin {
            return self.take_round(number, Some(round_robin(tournament.players.len(), played)));
        }
        let field = tournament.field(|player| self.is_there(tournament, player));
        self.out.driver(Output::Pair(PairingWork { number, field }));
        self.tournaments.0.entry(number).and_modify(|hosted| hosted.is_being_paired = true);
    }

    /// Where a player is, if a game could start for them now.
    fn free_link(&self, tournament: &Tournament, player: usize) -> Option<LinkId> {
        let link = self.link_of_entrant(&tournament.players[player])?;
        self.check_not_playing(link).is_ok().then_some(link)
    }

    /// Starts its game, or gives up on those who do not come.
    fn look_after_board(&mut self, number: BoardNumber, is_reachable: bool, now: Timestamp) -> Option<()> {
        let tournament = self.tournaments.get(number.tournament).ok()?;
        let setup = tournament.terms.setup;
        let mut board = tournament.board(number)?.clone();
        let links = board.players.map(|player| self.free_link(tournament, player));
        let have_withdrawn = board.players.map(|player| tournament.players[player].has_withdrawn);
        let is_attended = board.room.is_some_and(|room| {
            setup.is_slow()
                || self
                    .tables
                    .of_room(room)
                    .and_then(|table| self.tables.get(table))
                    .is_some_and(|it| it.game.is_some())
        });
        if is_attended || !(is_reachable || setup.is_slow()) {
            board.waiting_since = None;
        }
        let waited = now.since(*board.waiting_since.get_or_insert(now));
        let room_before = board.room;
        match (board.room, links) {
            (Some(room), _) if waited >= DESERTION => {
                board.result = forfeit([true; 2]);
                self.out.rooms(ForRooms::CallOff(room));
            }
            (Some(_), _) => {}
            _ if have_withdrawn != [false; 2] => board.result = forfeit(have_withdrawn),
            // A slow game needs neither player to begin.
            _ if setup.is_slow() => {
                let holder = |entrant: &Entrant| SeatHolder { name: entrant.name.clone(), player: entrant.player() };
                let parties = board.players.map(|player| self.party_of(holder(&tournament.players[player])));
                board.room = Some(self.start_game(parties, setup, Venue::Tournament, now));
            }
            (None, [Some(zero), Some(one)]) if zero != one => {
                board.room = self.start_between([zero, one], setup, Venue::Tournament, now);
            }
            _ => board.result = forfeit(links.map(|link| link.is_none() && waited >= AWAY_LIMIT)),
        }
        let hosted = self.tournaments.0.get_mut(&number.tournament)?;
        if board.result.is_some() || board.room != room_before {
            hosted.is_unsaved = true;
            for (player, link) in board.players.into_iter().zip(links) {
                hosted.tournament.players[player].has_missed = board.result.is_some() && link.is_none();
            }
        }
        let is_decided = board.result.is_some();
        *hosted.tournament.board_mut(number)? = board;
        if is_decided {
            self.tell_decision(number);
        }
        Some(())
    }
}
