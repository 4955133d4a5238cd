//! What the player's end of a lobby link keeps of the club: what to ask for again, and what to do unasked.

use std::path::PathBuf;

use visavis_protocol::{ClubList, ClubQuery, FromClub, OwnGame, Penalty, Stamp, ToClub, TournamentNumber, Wish};
use visavis_table::{MatchId, Millis, Name, Timestamp};

use crate::RecordName;

/// Between two parts of an export, so that it stays within the relay's limit on requests.
const EXPORT_PAUSE: Millis = 1100;

/// Games that are remembered as not to be returned to unasked.
const KNOWN_GAMES: usize = 200;

pub(super) struct Export {
    pub(super) number: TournamentNumber,
    pub(super) saved: Vec<(RecordName, PathBuf)>,
    /// How many games the relay has announced, and how many more it has.
    announced: u32,
    pub(super) left: u32,
    /// When to ask for more. None while an answer is awaited.
    due: Option<Timestamp>,
}

#[derive(Default)]
pub(super) struct ClubState {
    follows: Vec<ClubQuery>,
    pub(super) wishes: Vec<Wish>,
    pub(super) keeps_chat: bool,
    accompanied: Option<Name>,
    pub(super) games: Vec<OwnGame>,
    /// Games that this program has been at, or that began in another.
    known: Vec<MatchId>,
    /// Of the private message or announcement that comes next.
    pub(super) stamp: Option<Stamp>,
    pub(super) ban: Option<Penalty>,
    pub(super) export: Option<Export>,
    /// The relay's clock and this computer's, at one moment.
    clocks: (Timestamp, Timestamp),
}

impl ClubState {
    /// Tells whether this request is made again on each new link.
    pub(super) fn remember(&mut self, request: &ToClub) -> bool {
        if let ToClub::Follow(queries) = request {
            self.follows.clone_from(queries);
        }
        matches!(request, ToClub::Follow(_))
    }

    /// What a new link is asked for.
    pub(super) fn standing_requests(&mut self) -> Vec<ToClub> {
        let wishes = std::mem::take(&mut self.wishes);
        let requests = [
            self.keeps_chat.then_some(ToClub::Listen(true)),
            (!self.follows.is_empty()).then(|| ToClub::Follow(self.follows.clone())),
            self.accompanied.clone().map(|name| ToClub::Accompany(Some(name))),
            (!wishes.is_empty()).then_some(ToClub::Seek(wishes)),
        ];
        requests.into_iter().flatten().collect()
    }

    pub(super) fn begin_export(&mut self, number: TournamentNumber) -> ToClub {
        self.export = Some(Export { number, saved: Vec::new(), announced: 0, left: 0, due: None });
        ToClub::Export(number, 0)
    }

    /// The request for the next part, if it is time.
    pub(super) fn continue_export(&mut self, now: Timestamp) -> Option<ToClub> {
        let export = self.export.as_mut()?;
        export.due.take_if(|due| now >= *due)?;
        Some(ToClub::Export(export.number, export.announced))
    }

    /// Once every request has been answered: the export, if it has all its games. One that was refused is dropped.
    pub(super) fn take_finished_export(&mut self) -> Option<Export> {
        self.export.take_if(|export| export.due.is_none() || export.left == 0).filter(|export| export.due.is_some())
    }

    pub(super) fn note_visit(&mut self, id: MatchId) {
        if !self.known.contains(&id) {
            self.known.insert(0, id);
            self.known.truncate(KNOWN_GAMES);
        }
    }

    /// A game that goes on without the player, as after a crash. Each is given once.
    pub(super) fn take_deserted_game(&mut self) -> Option<OwnGame> {
        let is_deserted = |game: &&OwnGame| !game.is_seated && !game.may_wait && !self.known.contains(&game.id);
        let game = self.games.iter().find(is_deserted)?.clone();
        self.note_visit(game.id);
        Some(game)
    }

    /// Takes news in, and puts its times on this computer's clock.
    pub(super) fn hear(&mut self, news: &mut FromClub, now: Timestamp) {
        match news {
            FromClub::Club(club) => self.clocks = (club.now, now),
            FromClub::Seeking(wishes) => self.wishes.clone_from(wishes),
            FromClub::Stamps(stamps) => self.stamp = stamps.first().copied(),
            FromClub::Accompanying(name) => self.accompanied.clone_from(name),
            FromClub::Banned(penalty) => self.ban = Some(penalty.clone()),
            FromClub::Exporting { games, left } => {
                if let Some(export) = &mut self.export {
                    export.announced = export.announced.saturating_add(games.len() as u32);
                    export.left = *left;
                    export.due = Some(now + EXPORT_PAUSE);
                }
            }
            FromClub::Listed(ClubList::Games(games)) => self.games.clone_from(games),
            FromClub::Updated(ClubList::Games(games)) => {
                for game in games.iter().filter(|game| game.is_seated) {
                    if self.games.iter().all(|before| before.id != game.id) {
                        self.note_visit(game.id);
                    }
                }
                self.games.clone_from(games);
            }
            _ => {}
        }
        let cards = match news {
            FromClub::Tournament(card, _) => std::slice::from_mut(card),
            FromClub::Listed(list) | FromClub::Updated(list) => match list {
                ClubList::Tournaments(page) => &mut page.items,
                ClubList::Standings(card, _) | ClubList::Boards(card, _) => std::slice::from_mut(card),
                _ => return,
            },
            _ => return,
        };
        let (theirs, ours) = self.clocks;
        for start in cards.iter_mut().filter_map(|card| card.starts_at.as_mut()) {
            *start = Timestamp(start.0.saturating_add(ours.0).saturating_sub(theirs.0));
        }
    }
}
