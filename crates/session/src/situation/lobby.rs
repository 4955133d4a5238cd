//! What a front end knows of a lobby.

use std::collections::VecDeque;

use visavis_protocol::{
    BoardNumber, Challenge, ChallengeState, Club, FromLobby, GameEnd, List, Member, OwnGame, Rating, Ratings,
    TableCard, TournamentCard, TournamentNumber, TournamentState, Wish,
};
use visavis_rules::Kind;
use visavis_table::{Name, Seat};

use crate::BoardPurpose;

/// People whose ratings are remembered: more than a page of them.
const RATED_PEOPLE: usize = 100;

/// One to play in, those that one may organize, and the last to have finished.
const TOURNAMENTS: usize = 5;

#[derive(Clone, Debug)]
pub struct LobbySituation {
    pub me: Member,
    pub club: Club,
    pub linked: bool,
    pub seat: Option<(TableCard, Seat)>,
    /// To a game that needs both players at once.
    pub challenge: Option<Challenge>,
    /// The oldest first.
    pub slow_challenges: Vec<Challenge>,
    /// Of games that have ended while the player was away.
    pub results: Vec<GameEnd>,
    pub board_visit: Option<BoardPurpose>,
    /// What the player waits for.
    pub wishes: Vec<Wish>,
    pub games: Vec<OwnGame>,
    /// Those that the player organizes or has entered, the latest to change first, and whether they play in it.
    pub tournaments: VecDeque<(TournamentCard, bool)>,
    /// For a moderator.
    pub open_reports: u32,
    /// Whose games the player watches, one after another.
    pub accompanied: Option<Name>,
    /// Of the game that was watched last, if that is a tournament's.
    pub watched_board: Option<BoardNumber>,
    /// A board shows its players' ratings after their game has left every list.
    ratings: VecDeque<(Name, Ratings)>,
}

impl LobbySituation {
    pub(super) fn new(me: Member) -> Self {
        Self {
            me,
            club: Club::default(),
            linked: true,
            seat: None,
            challenge: None,
            slow_challenges: Vec::new(),
            results: Vec::new(),
            board_visit: None,
            wishes: Vec::new(),
            games: Vec::new(),
            tournaments: VecDeque::new(),
            open_reports: 0,
            accompanied: None,
            watched_board: None,
            ratings: VecDeque::new(),
        }
    }

    /// Whether the player takes part in this tournament.
    pub fn plays_in(&self, number: TournamentNumber) -> bool {
        self.tournaments.iter().any(|(card, plays)| card.number == number && *plays)
    }

    /// Whether the player has entered a tournament that may still call them.
    pub fn is_in_tournament(&self) -> bool {
        self.tournaments.iter().any(|(card, plays)| *plays && card.state != TournamentState::Finished)
    }

    /// Somebody's rating, if the relay has lately named it.
    pub(super) fn rating_of(&self, name: &Name, game: Kind) -> Option<Rating> {
        let ratings = if *name == self.me.name {
            &self.me.ratings
        } else {
            &self.ratings.iter().find(|(known, _)| known == name)?.1
        };
        ratings.iter().find(|(kind, _)| *kind == game).map(|(_, rating)| *rating)
    }

    /// Forgets what the relay says again on each new link.
    pub(super) fn with_link(self, linked: bool) -> Self {
        Self { club: self.club, board_visit: self.board_visit, linked, ..Self::new(self.me) }
    }

    pub(super) fn apply(&mut self, news: &FromLobby) {
        match news {
            FromLobby::You(me) => self.me = me.clone(),
            FromLobby::Club(club) => self.club = club.clone(),
            FromLobby::Listed(list) | FromLobby::Updated(list) => self.take_list(list),
            FromLobby::Seeking(wishes) => self.wishes.clone_from(wishes),
            FromLobby::Challenge(challenge, state) if challenge.setup.is_slow() => {
                self.slow_challenges.retain(|open| (&open.other, open.mine) != (&challenge.other, challenge.mine));
                if *state == ChallengeState::Pending {
                    self.slow_challenges.push(challenge.clone());
                }
            }
            FromLobby::Ended(end) if !self.results.contains(end) => self.results.push(end.clone()),
            FromLobby::OtherPlayer => {
                self.slow_challenges.clear();
                self.results.clear();
                self.games.clear();
                self.tournaments.clear();
                self.open_reports = 0;
            }
            FromLobby::Challenge(challenge, ChallengeState::Pending) => self.challenge = Some(challenge.clone()),
            FromLobby::Challenge(..) => self.challenge = None,
            FromLobby::Seat(seat) => self.seat.clone_from(seat),
            FromLobby::WatchTicket(ticket) => {
                self.watched_board = ticket.board;
                for (name, ratings) in &ticket.players {
                    self.note_ratings(name, ratings);
                }
            }
            FromLobby::Accompanying(name) => self.accompanied.clone_from(name),
            FromLobby::Tournament(card, plays) => {
                self.tournaments.retain(|(known, _)| known.number != card.number);
                self.tournaments.push_front((card.clone(), *plays));
                self.tournaments.truncate(TOURNAMENTS);
            }
            _ => {}
        }
    }

    fn take_list(&mut self, list: &List) {
        match list {
            List::People(page) => {
                for person in page.items.iter().filter(|person| person.registered) {
                    self.note_ratings(&person.name, &person.ratings);
                }
            }
            List::Games(games) => {
                self.games.clone_from(games);
                for game in games {
                    self.note_ratings(&game.opponent, &game.opponent_ratings);
                }
            }
            List::Reports(_, total) => self.open_reports = *total,
            _ => {}
        }
    }

    fn note_ratings(&mut self, name: &Name, ratings: &Ratings) {
        self.ratings.retain(|(known, _)| known != name);
        self.ratings.push_front((name.clone(), ratings.clone()));
        self.ratings.truncate(RATED_PEOPLE);
    }
}
