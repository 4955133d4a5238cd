//! What the other end of one link can read, and cutting each message down to that.

use serde::{Deserialize, Serialize};
use visavis_rules::Kind;
use visavis_table::{Setup, encode};

use crate::{Feature, Features, FromLobby, List, Message, Query, Request, Ticket, ToLobby, frame};

/// A link's agreed version, and the features that both its ends know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialect {
    version: u16,
    features: Features,
}

impl Dialect {
    /// Of a link to a program of release 1.
    pub const VERSION_1: Self = Self { version: 1, features: Features::VERSION_1 };

    /// Of a link between two programs of this build.
    pub const NEWEST: Self = Self { version: crate::Versions::OURS.newest, features: Features::ALL };

    /// `theirs` is none in version 1, where no features are exchanged.
    pub fn new(version: u16, ours: Features, theirs: Option<Features>) -> Self {
        Self { version, features: ours.shared_with(theirs.unwrap_or(Features::VERSION_1)) }
    }

    pub fn version(self) -> u16 {
        self.version
    }

    pub fn knows(self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    /// Whether the other end knows this setup's game and its clock.
    pub fn can_play(self, setup: &Setup) -> bool {
        self.knows_game(setup.variant.kind()) && (!setup.time.exceeds_a_day() || self.knows(Feature::Club))
    }

    /// How to tell the other end that there are too many slow games.
    pub fn too_many_slow_games(self) -> crate::Denial {
        if self.knows(Feature::Club) { crate::Denial::TooManySlowGames } else { crate::Denial::RelayFull }
    }

    /// How to tell the other end that the relay is too far behind to take them on.
    pub fn relay_busy(self) -> crate::Denial {
        if self.knows(Feature::Club) { crate::Denial::RelayBusy } else { crate::Denial::RelayFull }
    }

    /// Whether the other end can decode this request.
    pub fn can_read(self, request: &Request) -> bool {
        match request {
            Request::Open { setup, .. } | Request::Seek { setup, .. } => self.can_play(setup),
            Request::Look(_) => self.knows(Feature::Preview),
            _ => true,
        }
    }

    /// The frame for as much of a message as the other end can read, if that is any.
    pub fn frame(self, message: Message) -> Option<Vec<u8>> {
        Some(frame(&encode(&self.adapt(message)?)))
    }

    /// Takes out of a message what the other end cannot read. Gives none if it can read nothing of it.
    pub fn adapt(self, mut message: Message) -> Option<Message> {
        let is_readable = match &mut message {
            Message::Envelope(envelope) => {
                self.version >= 2 && envelope.open().is_none_or(|news| self.knows(news.feature()))
            }
            Message::Rematch(_, setup) => self.can_play(setup),
            Message::ToLobby(request) => self.adapt_request(request),
            Message::FromLobby(news) => self.adapt_news(news),
            // Terms travel as signed bytes, so whoever admits a peer to a match asks `can_play`.
            Message::Proposal(_) | Message::Agreement(_) => true,
            // Spelled out, so that a new variant has to be decided on here.
            Message::Status(_)
            | Message::Ready(_)
            | Message::Entries(..)
            | Message::Ending(..)
            | Message::Offer(..)
            | Message::Decline { .. }
            | Message::DeclineRematch
            | Message::Chat(..)
            | Message::ChatSeen(_)
            | Message::Gallery(..)
            | Message::OpenGallery(_)
            | Message::Audience(_)
            | Message::Bye(_)
            | Message::Seated(_)
            | Message::Opponent(_)
            | Message::Ruling(..)
            | Message::ClaimWin
            | Message::Crowd(_)
            | Message::Announcement(_) => true,
        };
        is_readable.then_some(message)
    }

    fn knows_game(self, game: Kind) -> bool {
        self.knows(Feature::Game(game))
    }

    fn can_list(self, query: &Query) -> bool {
        match query {
            Query::Tables { game: Some(game), .. } | Query::Ranking { game, .. } => self.knows_game(*game),
            Query::Tables { game: None, .. } | Query::People { .. } | Query::History { .. } => true,
        }
    }

    fn adapt_request(self, request: &mut ToLobby) -> bool {
        match request {
            ToLobby::Open(setup) | ToLobby::Challenge(_, setup) => self.can_play(setup),
            ToLobby::List(query) => self.can_list(query),
            ToLobby::Follow(queries) => {
                queries.retain(|query| self.can_list(query));
                true
            }
            _ => true,
        }
    }

    fn adapt_news(self, news: &mut FromLobby) -> bool {
        match news {
            FromLobby::You(member) => {
                member.ratings.retain(|(game, _)| self.knows_game(*game));
                true
            }
            FromLobby::Listed(list) | FromLobby::Updated(list) => self.adapt_list(list),
            FromLobby::Seat(Some((card, _))) => self.can_play(&card.setup),
            FromLobby::Challenge(challenge, _) => self.can_play(&challenge.setup),
            FromLobby::Ticket(Ticket::Play { setup, .. }) => self.can_play(setup),
            FromLobby::Rated { game, .. } => self.knows_game(*game),
            FromLobby::Refused(refusal) => {
                if !self.knows(Feature::Club) {
                    *refusal = refusal.in_version_1();
                }
                true
            }
            FromLobby::Done
            | FromLobby::Confirmed(_)
            | FromLobby::Seat(None)
            | FromLobby::Lines(_)
            | FromLobby::Told { .. }
            | FromLobby::Ticket(Ticket::Watch { .. }) => true,
        }
    }

    /// A page keeps its number and its total, and may come out short.
    fn adapt_list(self, list: &mut List) -> bool {
        match list {
            List::People(_) => {}
            List::Tables(page) => page.items.retain(|card| self.can_play(&card.setup)),
            List::History(page) => page.items.retain(|game| self.can_play(&game.setup)),
            List::Ranking(game, _) => return self.knows_game(*game),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use visavis_rules::Variant;
    use visavis_table::{Digest, decode};

    use super::*;
    use crate::{Member, Page, Rating, TableCard, TableNumber};

    /// Stands for a program from before a game was added.
    fn without_reversi() -> Dialect {
        Dialect::new(2, Features::ALL, Some(Features::ALL.without(Feature::Game(Kind::Reversi))))
    }

    #[test]
    fn lists_and_ratings_lose_the_games_that_the_reader_does_not_know() {
        let tables = |variants: &[Variant]| {
            let card = |variant: &Variant| TableCard {
                number: TableNumber(1),
                setup: Setup::new(*variant),
                seats: [None, None],
                playing: false,
                spectators: 0,
            };
            Message::from(FromLobby::Updated(List::Tables(Page {
                number: 0,
                total: 2,
                items: variants.iter().map(card).collect(),
            })))
        };
        let both = tables(&[Variant::Reversi, Variant::TicTacToe]);
        assert_eq!(without_reversi().adapt(both.clone()), Some(tables(&[Variant::TicTacToe])));
        assert_eq!(Dialect::VERSION_1.adapt(both.clone()), Some(both));

        let you = |games: &[Kind]| {
            let ratings = games.iter().map(|game| (*game, Rating { points: 1500, provisional: true })).collect();
            let name = "Ada".parse().unwrap();
            Message::from(FromLobby::You(Member { name, wanted: None, registered: true, ratings, blocked: Vec::new() }))
        };
        assert_eq!(without_reversi().adapt(you(&[Kind::Renju, Kind::Reversi])), Some(you(&[Kind::Renju])));
    }

    #[test]
    fn nothing_is_sent_about_a_game_that_the_reader_does_not_know() {
        let setup = Setup::new(Variant::Reversi);
        let ranking = Query::Ranking { game: Kind::Reversi, page: 0 };
        for message in [
            Message::Rematch(Digest([0; 32]), setup),
            Message::ToLobby(Box::new(ToLobby::Open(setup))),
            Message::ToLobby(Box::new(ToLobby::List(ranking))),
        ] {
            assert_eq!(without_reversi().frame(message.clone()), None);
            assert!(Dialect::VERSION_1.frame(message).is_some());
        }
        assert!(!without_reversi().can_read(&Request::Seek { name: "Ada".parse().unwrap(), setup }));
    }

    #[test]
    fn an_envelope_never_reaches_version_1() {
        let unknown = Message::Envelope(decode(&[3, 0x7f, 1, 2]).unwrap());
        assert_eq!(Dialect::VERSION_1.adapt(unknown.clone()), None);
        assert_eq!(Dialect::NEWEST.adapt(unknown.clone()), Some(unknown));
    }
}
