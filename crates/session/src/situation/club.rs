//! What a front end knows of a lobby beyond version 1.

use std::collections::VecDeque;

use visavis_protocol::{
    BoardNumber, Club, ClubList, FromClub, OwnGame, Rating, Stamp, TournamentCard, TournamentNumber, Wish,
};
use visavis_rules::Kind;
use visavis_table::{Name, Seat};

/// People whose ratings are remembered: more than a page of them.
const RATED_PEOPLE: usize = 100;

/// One to play in, those that one may organize, and the last to have finished.
const TOURNAMENTS: usize = 5;

#[derive(Clone, Debug)]
pub struct ClubSituation {
    pub about: Club,
    /// What the player waits for.
    pub wishes: Vec<Wish>,
    pub games: Vec<OwnGame>,
    /// Those that the player organizes or has entered, the latest to change first, and whether they play in it.
    pub tournaments: VecDeque<(TournamentCard, bool)>,
    /// Of the player's table.
    pub owner: Seat,
    /// Of the lines, the private message or the announcement that have come last.
    pub stamps: Vec<Stamp>,
    /// For a moderator.
    pub open_reports: u32,
    /// Whose games the player watches, one after another.
    pub accompanied: Option<Name>,
    /// Of the game that was watched last, if that is a tournament's.
    pub watched_board: Option<BoardNumber>,
    ratings: VecDeque<(Name, Vec<(Kind, Rating)>)>,
}

impl ClubSituation {
    pub(super) fn new(about: Club) -> Self {
        Self {
            about,
            wishes: Vec::new(),
            games: Vec::new(),
            tournaments: VecDeque::new(),
            owner: Seat::Zero,
            stamps: Vec::new(),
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

    pub(super) fn ratings_of(&self, name: &Name) -> &[(Kind, Rating)] {
        self.ratings.iter().find(|(known, _)| known == name).map_or(&[], |(_, ratings)| ratings)
    }

    pub(super) fn apply(&mut self, news: &FromClub) {
        match news {
            FromClub::Club(about) => self.about = about.clone(),
            FromClub::Listed(list) | FromClub::Updated(list) => match list {
                ClubList::Games(games) => self.games.clone_from(games),
                ClubList::Reports(_, total) => self.open_reports = *total,
                _ => {}
            },
            FromClub::Seeking(wishes) => self.wishes.clone_from(wishes),
            FromClub::Accompanying(name) => self.accompanied.clone_from(name),
            FromClub::AtBoard(board) => self.watched_board = *board,
            FromClub::Owner(seat) => self.owner = *seat,
            FromClub::Stamps(stamps) => self.stamps.clone_from(stamps),
            FromClub::Ratings(people) => {
                for person in people {
                    self.ratings.retain(|(name, _)| *name != person.0);
                    self.ratings.push_front(person.clone());
                    self.ratings.truncate(RATED_PEOPLE);
                }
            }
            FromClub::Tournament(card, plays) => {
                self.tournaments.retain(|(known, _)| known.number != card.number);
                self.tournaments.push_front((card.clone(), *plays));
                self.tournaments.truncate(TOURNAMENTS);
            }
            _ => {}
        }
    }
}
