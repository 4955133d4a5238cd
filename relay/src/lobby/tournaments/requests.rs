//! What players and organizers ask of a tournament. Each change is confirmed once it is on the disk.

use visavis_protocol::{
    Basis, BoardNumber, BoardResult, BoardScore, Confirmation, FromLobby, LobbyRefusal, TournamentNumber,
    TournamentState, TournamentTerms, TournamentTitle,
};
use visavis_session::LinkId;
use visavis_table::{Name, Seat, Setup, Starter, TimeControl};

use super::{Hosted, organizes};
use crate::{
    lobby::{Lobby, requests::Handled},
    mail::{ForRooms, Job, Lookup},
    people::{Merger, PlayerId, Who},
    tournament::{Entrant, PairedBoard, Tournament},
};

/// Unfinished: of one organizer, and at the whole relay.
const MAX_OF_ONE: u16 = 2;
const MAX_IN_ALL: u16 = 100;

const GAMES_AN_EXPORT: usize = 10;

impl Lobby {
    pub(in crate::lobby) fn create_tournament(
        &mut self,
        link: LinkId,
        who: &Who,
        terms: TournamentTerms,
        title: Option<TournamentTitle>,
    ) -> Handled {
        if who.account.is_none() {
            return Err(LobbyRefusal::NeedsAccount);
        }
        let setup = Setup { starter: Starter::Seat(Seat::Zero), ..terms.setup };
        // Without a clock, a single game could hold up everybody.
        if setup.check().is_err() || setup.variant.is_solo() || setup.time == TimeControl::None {
            return Err(LobbyRefusal::Unplayable);
        }
        if terms.rounds.is_some_and(|rounds| !(1..=TournamentTerms::MOST_ROUNDS).contains(&rounds))
            || terms.pause > TournamentTerms::LONGEST_PAUSE
            || terms.starts_in > Some(TournamentTerms::LONGEST_NOTICE)
        {
            return Err(LobbyRefusal::BadTournament);
        }
        if !terms.has_fitting_tie_break() {
            return Err(LobbyRefusal::BadTieBreak);
        }
        // Everybody in the lobby reads a title.
        if title.is_some()
            && let Some(penalty) = self.sanctions.muting(who, self.wall)
        {
            return Err(LobbyRefusal::Muted(penalty));
        }
        if self.tournaments.unfinished().filter(|tournament| organizes(who, tournament)).count() >= MAX_OF_ONE.into() {
            return Err(LobbyRefusal::OrganizesTooMany(MAX_OF_ONE));
        }
        if self.tournaments.unfinished().count() >= MAX_IN_ALL.into() {
            return Err(LobbyRefusal::TooManyTournaments(MAX_IN_ALL));
        }
        let number = self.tournaments.next_number();
        let tournament = Tournament::new(number, TournamentTerms { setup, ..terms }, who.name.clone(), self.wall);
        let tournament = Tournament { title, ..tournament };
        self.tournaments.0.insert(number, Hosted { is_unsaved: true, ..Hosted::new(tournament) });
        self.forget_old_tournaments();
        self.confirm_change(link, who, number, None)
    }

    pub(in crate::lobby) fn enter_tournament(&mut self, link: LinkId, who: &Who, number: TournamentNumber) -> Handled {
        let tournament = self.tournaments.get(number)?;
        if let Some(other) = self.tournaments.unfinished().find(|it| it.number != number && it.has_player(who)) {
            return Err(LobbyRefusal::AlreadyEntered(other.number));
        }
        let known = tournament.players.iter().position(|player| player.is(who));
        // Whoever has withdrawn may come back.
        if tournament.is_finished() || (known.is_none() && !tournament.card().takes_entries()) {
            return Err(LobbyRefusal::EntriesClosed);
        }
        self.check_may_play(link, tournament.terms.setup)?;
        let most = tournament.terms.system.most_players();
        if known.is_none() && tournament.players.len() >= most.into() {
            return Err(LobbyRefusal::TournamentFull(most));
        }
        if known.is_none() && tournament.players.iter().any(|player| player.name.folded() == who.name.folded()) {
            return Err(LobbyRefusal::NameTaken(who.name.clone()));
        }
        let rating = self.directory.rating(who, tournament.terms.setup.variant.kind(), self.wall);
        let players = &mut self.tournaments.change(number)?.players;
        match known {
            Some(player) => players[player].has_withdrawn = false,
            None => players.push(Entrant::new(who, rating)),
        }
        self.confirm_change(link, who, number, Some(Confirmation::Entered))
    }

    /// A guest's entry becomes their account's, unless that has one of its own.
    pub(in crate::lobby) fn merge_entries(&mut self, Merger { guest, account, .. }: &Merger, name: &Name) {
        let entry_of = |player: &PlayerId| {
            let is_theirs = |entrant: &Entrant| entrant.player() == *player && !entrant.has_withdrawn;
            self.tournaments.unfinished().find_map(|it| Some((it.number, it.players.iter().position(is_theirs)?)))
        };
        let (Some((number, index)), own_entry) = (entry_of(guest), entry_of(account)) else { return };
        let Ok(tournament) = self.tournaments.change(number) else { return };
        let is_known = tournament.players.iter().any(|entrant| entrant.player() == *account);
        if own_entry.is_none() && !is_known {
            let entrant = &mut tournament.players[index];
            (entrant.name, entrant.is_account) = (name.clone(), true);
        } else if tournament.state == TournamentState::Open {
            tournament.players.remove(index);
        } else {
            tournament.players[index].has_withdrawn = true;
        }
        self.save_tournament(number);
    }

    /// A game that is running is still to be finished.
    pub(in crate::lobby) fn withdraw(&mut self, link: LinkId, who: &Who) -> Handled {
        let number =
            self.tournaments.unfinished().find(|it| it.has_player(who)).ok_or(LobbyRefusal::NotEntered)?.number;
        let tournament = self.tournaments.change(number)?;
        if tournament.state == TournamentState::Open {
            tournament.players.retain(|player| !player.is(who));
        }
        for player in tournament.players.iter_mut().filter(|player| player.is(who)) {
            player.has_withdrawn = true;
        }
        self.confirm_change(link, who, number, Some(Confirmation::Withdrawn))
    }

    pub(in crate::lobby) fn begin_tournament(&mut self, link: LinkId, who: &Who, number: TournamentNumber) -> Handled {
        let tournament = self.organized_by(who, number)?;
        if tournament.state != TournamentState::Open {
            return Err(LobbyRefusal::AlreadyBegun);
        }
        if tournament.players.len() < 2 {
            return Err(LobbyRefusal::TooFewPlayers);
        }
        self.tournaments.change(number)?.begin(self.wall);
        self.save_tournament(number);
        Ok(self.confirm(link, Confirmation::Begun))
    }

    /// Games that are running are played out, and count. A moderator may stop anybody's tournament, and one that has had
    /// no round then loses its title, which may be why.
    pub(in crate::lobby) fn stop_tournament(&mut self, link: LinkId, who: &Who, number: TournamentNumber) -> Handled {
        if !self.moderators.include(who) {
            self.organized_by(who, number)?;
        }
        let tournament = self.tournaments.get(number)?;
        let is_there = |player| self.is_there(tournament, player);
        let are_there: Vec<bool> = (0..tournament.players.len()).map(is_there).collect();
        let waiting: Vec<[usize; 2]> =
            tournament.boards().iter().filter(|it| it.result.is_none()).map(|it| it.players).collect();
        let tournament = self.tournaments.change(number)?;
        if !tournament.is_finished() {
            tournament.stop(|player| are_there[player]);
        }
        if tournament.rounds.is_empty() && !organizes(who, tournament) {
            tournament.title = None;
        }
        let boards = tournament.boards().iter().enumerate();
        let is_new_forfeit = |board: &PairedBoard| board.result.is_some() && waiting.contains(&board.players);
        let forfeited: Vec<BoardNumber> =
            boards.filter(|(_, it)| is_new_forfeit(it)).map(|(index, _)| tournament.board_number(index)).collect();
        forfeited.into_iter().for_each(|board| self.tell_decision(board));
        self.save_tournament(number);
        self.tell_tournament(number);
        Ok(self.confirm(link, Confirmation::Stopped))
    }

    pub(in crate::lobby) fn decide(
        &mut self,
        link: LinkId,
        who: &Who,
        number: BoardNumber,
        score: BoardScore,
    ) -> Handled {
        let tournament = self.organized_by(who, number.tournament)?;
        let board = tournament.board(number).ok_or(LobbyRefusal::NoSuchBoard)?;
        let room = board.room;
        // They would get a point without a game, or save their rating by calling one off.
        if !board.is_played() && board.players.iter().any(|player| tournament.players[*player].is(who)) {
            return Err(LobbyRefusal::OwnBoard);
        }
        let tournament = self.tournaments.change(number.tournament)?;
        tournament.board_mut(number).ok_or(LobbyRefusal::NoSuchBoard)?.result =
            Some(BoardResult { score, basis: Basis::Organizer });
        if tournament.is_finished() {
            tournament.finish();
        }
        self.save_tournament(number.tournament);
        self.tell_tournament(number.tournament);
        self.tell_decision(number);
        if let Some(room) = room {
            self.out.rooms(ForRooms::CallOff(room));
        }
        Ok(self.confirm(link, Confirmation::Decided))
    }

    pub(in crate::lobby) fn export(&mut self, link: LinkId, number: TournamentNumber, skipped: u32) -> Handled {
        let tournament = self.tournaments.get(number)?;
        let mut rest = tournament.games().skip(skipped as usize);
        let games: Vec<_> = rest.by_ref().take(GAMES_AN_EXPORT).collect();
        let left = rest.count() as u32;
        self.send(link, FromLobby::Exporting { games: games.clone(), left });
        Ok(self.look_up(Lookup::Fetch(link, games)))
    }

    fn organized_by(&self, who: &Who, number: TournamentNumber) -> Result<&Tournament, LobbyRefusal> {
        Some(self.tournaments.get(number)?)
            .filter(|tournament| organizes(who, tournament))
            .ok_or(LobbyRefusal::NotOrganizer)
    }

    fn confirm_change(
        &mut self,
        link: LinkId,
        who: &Who,
        number: TournamentNumber,
        confirmation: Option<Confirmation>,
    ) -> Handled {
        self.save_tournament(number);
        let tournament = self.tournaments.get(number)?;
        let card = FromLobby::Tournament(tournament.card(), tournament.has_player(who));
        let news = [Some(card), confirmation.map(FromLobby::Confirmed)].into_iter().flatten();
        Ok(self.ask_storage(Job::Confirm(link, news.map(Into::into).collect())))
    }
}
