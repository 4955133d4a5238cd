//! The lobby's tournaments: keeping them, saving them, and telling their players.

mod requests;
mod rounds;

use std::collections::{BTreeMap, HashMap};

use visavis_protocol::{
    BoardCard, BoardNumber, FromLobby, List, LobbyRefusal, Page, Secret, TableNumber, TournamentCard, TournamentNumber,
};
use visavis_session::LinkId;
use visavis_table::{Millis, Timestamp};

use super::{Lobby, visitors::Visitor};
use crate::{
    mail::{LoadedState, ShelfKey, Shelved},
    people::Who,
    tournament::{Entrant, Tournament},
    wall_time::WallTime,
};

const KEPT_FINISHED: usize = 500;

/// For how long a player who comes back still hears that their tournament has finished.
const FRESH_FINISH: Millis = 600_000;

struct Hosted {
    tournament: Tournament,
    is_unsaved: bool,
    is_being_paired: bool,
    /// What its players were last told.
    told: TournamentCard,
    /// If that was in this run.
    finished_at: Option<WallTime>,
    /// For an unclaimed bye. A restart begins the wait anew.
    bye_awaited_since: Option<Timestamp>,
}

impl Hosted {
    fn new(tournament: Tournament) -> Self {
        Self {
            told: tournament.card(),
            tournament,
            is_unsaved: false,
            is_being_paired: false,
            finished_at: None,
            bye_awaited_since: None,
        }
    }
}

/// With the highest number that the database had, since one that is damaged keeps its own.
pub(super) struct Tournaments(BTreeMap<TournamentNumber, Hosted>, Option<TournamentNumber>);

impl Tournaments {
    /// A game may have ended after its tournament was last saved, or may never have reached the disk.
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        let outcomes: HashMap<_, _> = snapshot.outcomes.iter().map(|(room, game, it)| (*room, (*game, *it))).collect();
        let mut all = BTreeMap::new();
        for mut tournament in snapshot.shelves.tournaments.iter().cloned() {
            for board in tournament.rounds.iter_mut().flat_map(|round| &mut round.boards) {
                let Some(room) = board.room else { continue };
                if let Some((game, outcome)) = outcomes.get(&room) {
                    rounds::settle(board, Some(*game), *outcome);
                } else if snapshot.kept.iter().all(|kept| kept.secrets.watch != room) {
                    board.room = None;
                }
            }
            if tournament.is_finished() && !tournament.has_first_tie_breaks {
                tournament.drop_boards_without_games();
                tournament.finish();
            }
            all.insert(tournament.number, Hosted::new(tournament));
        }
        Self(all, snapshot.shelves.last_tournament)
    }

    fn next_number(&self) -> TournamentNumber {
        let last = self.0.keys().next_back().copied().max(self.1);
        TournamentNumber(last.map_or(1, |last| last.0.saturating_add(1)))
    }

    fn get(&self, number: TournamentNumber) -> Result<&Tournament, LobbyRefusal> {
        self.0.get(&number).map(|hosted| &hosted.tournament).ok_or(LobbyRefusal::NoSuchTournament)
    }

    /// It is saved within a second.
    fn change(&mut self, number: TournamentNumber) -> Result<&mut Tournament, LobbyRefusal> {
        let hosted = self.0.get_mut(&number).ok_or(LobbyRefusal::NoSuchTournament)?;
        hosted.is_unsaved = true;
        Ok(&mut hosted.tournament)
    }

    fn unfinished(&self) -> impl Iterator<Item = &Tournament> {
        self.0.values().map(|hosted| &hosted.tournament).filter(|tournament| !tournament.is_finished())
    }
}

fn organizes(who: &Who, tournament: &Tournament) -> bool {
    who.account == Some(tournament.organizer.folded())
}

impl Lobby {
    /// The unfinished first, and then the newest.
    pub fn tournament_cards(&self) -> impl Iterator<Item = TournamentCard> {
        let all = self.tournaments.0.values().rev().map(|hosted| &hosted.tournament);
        self.tournaments.unfinished().chain(all.filter(|it| it.is_finished())).map(Tournament::card)
    }

    pub(super) fn standings(&self, number: TournamentNumber, page: u16) -> Result<List, LobbyRefusal> {
        let tournament = self.tournaments.get(number)?;
        Ok(List::Standings(tournament.card(), Page::cut(page, tournament.standings())))
    }

    pub(super) fn boards(&self, number: TournamentNumber, round: Option<u16>, page: u16) -> Result<List, LobbyRefusal> {
        let tournament = self.tournaments.get(number)?;
        let latest = tournament.rounds.len() as u16;
        if round.is_some_and(|round| !(1..=latest).contains(&round)) {
            return Err(LobbyRefusal::NoSuchBoard);
        }
        let with_table = |card: BoardCard| {
            let room = tournament.board(card.number).and_then(|board| board.room);
            BoardCard { table: room.and_then(|room| self.tables.of_room(room)), ..card }
        };
        let cards = tournament.board_cards(round.unwrap_or(latest)).map(with_table).collect();
        Ok(List::Boards(tournament.card(), Page::cut(page, cards)))
    }

    pub(super) fn tournament_board_in(&self, room: Secret) -> Option<BoardNumber> {
        self.tournaments.unfinished().find_map(|tournament| tournament.board_in(room))
    }

    /// Of the latest round, in their order.
    pub(super) fn running_boards(&self, number: TournamentNumber) -> Vec<(BoardNumber, TableNumber)> {
        let Ok(tournament) = self.tournaments.get(number) else { return Vec::new() };
        let boards = tournament.boards().iter().enumerate();
        boards
            .filter_map(|(index, board)| Some((tournament.board_number(index), self.tables.of_room(board.room?)?)))
            .collect()
    }

    pub(super) fn tell_own_tournaments(&mut self, link: LinkId) {
        let Some(Visitor { who, .. }) = self.visitors.get(link) else {
            return;
        };
        let is_current = |it: &&Hosted| {
            !it.tournament.is_finished() || it.finished_at.is_some_and(|at| self.wall.since(at) < FRESH_FINISH)
        };
        let current = self.tournaments.0.values().filter(is_current).map(|hosted| &hosted.tournament);
        let own = current.filter(|tournament| organizes(who, tournament) || tournament.has_player(who));
        for news in own.map(|it| FromLobby::Tournament(it.card(), it.has_player(who))).collect::<Vec<_>>() {
            self.send(link, news);
        }
    }

    /// Where an entrant is in the lobby, unless their link has broken.
    fn link_of_entrant(&self, entrant: &Entrant) -> Option<LinkId> {
        let named = self.visitors.called(&entrant.name).map(|(link, _)| link);
        let is_theirs = |link: &LinkId| self.visitors.get(*link).is_some_and(|visitor| entrant.is(&visitor.who));
        named
            .into_iter()
            .chain(self.visitors.links_of(entrant.key))
            .filter(is_theirs)
            .find(|link| !self.visitors.has_dropped_out(*link))
    }

    fn save_tournament(&mut self, number: TournamentNumber) {
        if let Some(hosted) = self.tournaments.0.get_mut(&number).filter(|hosted| hosted.is_unsaved) {
            hosted.is_unsaved = false;
            self.out.shelve(Shelved::Tournament(hosted.tournament.clone()));
            self.lists.clear();
        }
    }

    /// Once a second at most, since a crowd that enters would otherwise cost its square.
    fn tell_tournament(&mut self, number: TournamentNumber) {
        let Some(hosted) = self.tournaments.0.get_mut(&number) else {
            return;
        };
        let card = hosted.tournament.card();
        if std::mem::replace(&mut hosted.told, card.clone()) == card {
            return;
        }
        if hosted.tournament.is_finished() {
            hosted.finished_at.get_or_insert(self.wall);
        }
        let tournament = &self.tournaments.0[&number].tournament;
        let organizer = self.visitors.called(&tournament.organizer).map(|(link, _)| (link, false));
        let players =
            tournament.active().filter_map(|player| Some((self.link_of_entrant(&tournament.players[player])?, true)));
        let listeners: BTreeMap<LinkId, bool> = organizer.into_iter().chain(players).collect();
        for (link, plays) in listeners {
            self.send(link, FromLobby::Tournament(card.clone(), plays));
        }
    }

    fn forget_old_tournaments(&mut self) {
        let finished = self.tournaments.0.iter().rev().filter(|(_, hosted)| hosted.tournament.is_finished());
        for number in finished.skip(KEPT_FINISHED).map(|(number, _)| *number).collect::<Vec<_>>() {
            self.tournaments.0.remove(&number);
            self.out.unshelve(ShelfKey::Tournament(number));
        }
    }
}
