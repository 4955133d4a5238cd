//! Pages of people, tables, seeks and tournaments. Each is put together once for all who look at it, and sent only
//! if it has changed.

use std::collections::HashMap;

use visavis_protocol::{
    ClubList, ClubQuery, FromClub, FromLobby, List, LobbyRefusal, Page, Person, Query, TableNumber,
};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::{Timestamp, encode};

use super::{
    Lobby,
    requests::{Completion, Handled},
};
use crate::{
    mail::{Lookup, Occasion},
    people::Who,
};

/// One of people, and one of tables. Or the seeks, the tournaments, and one's standings and boards.
const MAX_FOLLOWED: usize = 2;
const MAX_CLUB_FOLLOWED: usize = 4;

pub(super) struct Followed<Q> {
    query: Q,
    /// Of the page as it was last sent.
    digest: Option<blake3::Hash>,
}

impl<Q> Followed<Q> {
    fn first(queries: Vec<Q>, count: usize) -> Vec<Self> {
        queries.into_iter().take(count).map(|query| Self { query, digest: None }).collect()
    }

    /// Gives the page if it is new to the follower.
    fn news<L: Clone>(&mut self, (list, digest): &(L, blake3::Hash)) -> Option<L> {
        (self.digest.replace(*digest) != Some(*digest)).then(|| list.clone())
    }
}

#[derive(Default)]
pub(super) struct Lists {
    people: HashMap<bool, Vec<LinkId>>,
    tables: HashMap<Option<Kind>, Vec<TableNumber>>,
    pages: HashMap<Query, (List, blake3::Hash)>,
    club_pages: HashMap<ClubQuery, (ClubList, blake3::Hash)>,
}

impl Lists {
    /// Anybody can ask for more page numbers than there are pages.
    const MAX_PAGES: usize = 1000;

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }
}

fn slice<K: Copy, T>(keys: &[K], number: u16, item: impl Fn(K) -> Option<T>) -> Page<T> {
    let page = Page::empty(number, keys.len() as u32);
    let keys = keys.iter().skip(page.offset() as usize).take(Page::<T>::SIZE as usize);
    Page { items: keys.copied().filter_map(item).collect(), ..page }
}

impl Lobby {
    pub(super) fn list(&mut self, link: LinkId, query: Query, now: Timestamp) -> Completion {
        let Some((list, _)) = self.page(&query, now).cloned() else {
            return self.look_up(Lookup::List(link, query));
        };
        self.tell_ratings_in(link, &list, now);
        self.send(link, FromLobby::Listed(list));
        Completion::Done
    }

    pub(super) fn list_for_club(&mut self, link: LinkId, who: &Who, query: ClubQuery, now: Timestamp) -> Handled {
        let list = match query {
            ClubQuery::Games => {
                self.ask_for_games(link, Occasion::Request);
                return Ok(Completion::Later);
            }
            ClubQuery::Past { .. } | ClubQuery::Profile(_) => {
                return Ok(self.look_up(Lookup::ClubList(link, who.name.clone(), query)));
            }
            ClubQuery::Reports if self.moderators.include(who) => self.reports.list(),
            ClubQuery::Reports => return Err(LobbyRefusal::NotModerator),
            _ => self.club_page(&query, now)?.0.clone(),
        };
        self.send(link, FromClub::Listed(list));
        Ok(Completion::Done)
    }

    pub(super) fn follow(&mut self, link: LinkId, queries: Vec<Query>, now: Timestamp) {
        if let Some(visitor) = self.visitors.get_mut(&link) {
            visitor.follows = Followed::first(queries, MAX_FOLLOWED);
        }
        self.update_pages(link, now);
    }

    pub(super) fn follow_for_club(&mut self, link: LinkId, queries: Vec<ClubQuery>, now: Timestamp) {
        if let Some(visitor) = self.visitors.get_mut(&link) {
            visitor.club_follows = Followed::first(queries, MAX_CLUB_FOLLOWED);
        }
        self.update_pages(link, now);
    }

    pub(super) fn update_pages(&mut self, link: LinkId, now: Timestamp) {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return;
        };
        let mut follows = std::mem::take(&mut visitor.follows);
        let mut club_follows = std::mem::take(&mut visitor.club_follows);
        for followed in &mut follows {
            if let Some(list) = self.page(&followed.query, now).and_then(|page| followed.news(page)) {
                self.tell_ratings_in(link, &list, now);
                self.send(link, FromLobby::Updated(list));
            }
        }
        for followed in &mut club_follows {
            if let Some(list) = self.club_page(&followed.query, now).ok().and_then(|page| followed.news(page)) {
                self.send(link, FromClub::Updated(list));
            }
        }
        if let Some(visitor) = self.visitors.get_mut(&link) {
            visitor.follows = follows;
            visitor.club_follows = club_follows;
        }
    }

    fn tell_ratings_in(&mut self, link: LinkId, list: &List, now: Timestamp) {
        if let List::People(page) = list {
            let registered = page.items.iter().filter(|person| person.registered);
            self.tell_ratings(link, registered.map(|person| person.name.clone()), now);
        }
    }

    /// For the lists that are the same for everybody.
    fn club_page(&mut self, query: &ClubQuery, now: Timestamp) -> Result<&(ClubList, blake3::Hash), LobbyRefusal> {
        if !self.lists.club_pages.contains_key(query) {
            let list = match *query {
                ClubQuery::Seeks { page } => ClubList::Seeks(Page::cut(page, self.seeks(now))),
                ClubQuery::Tournaments { page } => {
                    ClubList::Tournaments(Page::cut(page, self.tournament_cards().collect()))
                }
                ClubQuery::Standings { number, page } => self.standings(number, page)?,
                ClubQuery::Boards { number, round, page } => self.boards(number, round, page)?,
                _ => return Err(LobbyRefusal::NoSuchTable),
            };
            if self.lists.club_pages.len() >= Lists::MAX_PAGES {
                self.lists.club_pages.clear();
            }
            let digest = blake3::hash(&encode(&list));
            self.lists.club_pages.insert(query.clone(), (list, digest));
        }
        Ok(&self.lists.club_pages[query])
    }

    /// None for the lists that the database holds.
    fn page(&mut self, query: &Query, now: Timestamp) -> Option<&(List, blake3::Hash)> {
        if !self.lists.pages.contains_key(query) {
            let list = match *query {
                Query::People { only_free, page } => List::People(self.people(only_free, page)),
                Query::Tables { game, page } => {
                    self.lists.tables.entry(game).or_insert_with(|| self.tables.in_order(game));
                    List::Tables(slice(&self.lists.tables[&game], page, |number| self.card(number, now)))
                }
                Query::Ranking { .. } | Query::History { .. } => return None,
            };
            if self.lists.pages.len() >= Lists::MAX_PAGES {
                self.lists.pages.clear();
            }
            let digest = blake3::hash(&encode(&list));
            self.lists.pages.insert(query.clone(), (list, digest));
        }
        self.lists.pages.get(query)
    }

    fn people(&mut self, only_free: bool, page: u16) -> Page<Person> {
        let is_listed =
            |link: &LinkId| !only_free || self.visitors.get(link).is_some_and(|it| it.activity().may_be_challenged());
        let links = self
            .lists
            .people
            .entry(only_free)
            .or_insert_with(|| self.by_name.values().copied().filter(is_listed).collect());
        slice(links, page, |link| {
            let visitor = self.visitors.get(&link)?;
            Some(Person {
                name: visitor.who.name.clone(),
                registered: visitor.who.account.is_some(),
                activity: visitor.activity(),
            })
        })
    }
}
