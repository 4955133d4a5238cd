//! Pages of people, tables, seeks and tournaments. Each is put together once for all who look at it, and sent only
//! if it has changed.

use std::collections::HashMap;

use visavis_protocol::{FromLobby, List, LobbyRefusal, Page, Person, Query, TableNumber};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::encode;

use super::{
    Lobby,
    requests::{Completion, Handled},
};
use crate::{
    mail::{Lookup, Occasion},
    people::Who,
};

/// A lobby's screen shows the people, the seeks, the tournaments, and one more list.
const MAX_FOLLOWED: usize = 4;

pub(super) struct Followed {
    query: Query,
    /// Of the page as it was last sent.
    digest: Option<blake3::Hash>,
}

#[derive(Default)]
pub(super) struct Lists {
    people: HashMap<bool, Vec<LinkId>>,
    tables: HashMap<Option<Kind>, Vec<TableNumber>>,
    pages: HashMap<Query, (List, blake3::Hash)>,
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
    pub(super) fn list(&mut self, link: LinkId, who: &Who, query: Query) -> Handled {
        let list = match query {
            Query::Games => {
                self.ask_for_games(link, Occasion::Request);
                return Ok(Completion::Later);
            }
            _ if !self.may_see(who, &query) => return Err(LobbyRefusal::NotModerator),
            Query::Reports => self.reports.list(),
            _ => match self.shared_page(&query)? {
                Some((list, _)) => list.clone(),
                None => return Ok(self.look_up(Lookup::List(link, who.name.clone(), query))),
            },
        };
        self.send(link, FromLobby::Listed(list));
        Ok(Completion::Done)
    }

    fn may_see(&self, who: &Who, query: &Query) -> bool {
        !matches!(query, Query::Reports | Query::Penalties { .. }) || self.moderators.include(who)
    }

    pub(super) fn follow(&mut self, link: LinkId, queries: Vec<Query>) {
        if let Some(visitor) = self.visitors.get_mut(link) {
            visitor.follows =
                queries.into_iter().take(MAX_FOLLOWED).map(|query| Followed { query, digest: None }).collect();
        }
        self.update_pages(link);
    }

    pub(super) fn update_pages(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get_mut(link) else {
            return;
        };
        let mut follows = std::mem::take(&mut visitor.follows);
        for followed in &mut follows {
            if self.visitors.get(link).is_some_and(|visitor| self.may_see(&visitor.who, &followed.query))
                && let Ok(Some((list, digest))) = self.shared_page(&followed.query)
                && followed.digest.replace(*digest) != Some(*digest)
            {
                let news = FromLobby::Updated(list.clone());
                self.send(link, news);
            }
        }
        if let Some(visitor) = self.visitors.get_mut(link) {
            visitor.follows = follows;
        }
    }

    /// None for the lists that the database holds, and for those that depend on who asks.
    fn shared_page(&mut self, query: &Query) -> Result<Option<&(List, blake3::Hash)>, LobbyRefusal> {
        if !self.lists.pages.contains_key(query) {
            let list = match *query {
                Query::People { only_free, page } => List::People(self.people(only_free, page)),
                Query::Tables { game, page } => {
                    self.lists.tables.entry(game).or_insert_with(|| self.tables.in_order(game));
                    List::Tables(slice(&self.lists.tables[&game], page, |number| self.card(number)))
                }
                Query::Seeks { page } => List::Seeks(Page::cut(page, self.seeks())),
                Query::Tournaments { page } => List::Tournaments(Page::cut(page, self.tournament_cards().collect())),
                Query::Standings { number, page } => self.standings(number, page)?,
                Query::Boards { number, round, page } => self.boards(number, round, page)?,
                Query::Penalties { page } => List::Penalties(self.penalty_page(page)),
                Query::Ranking { .. } | Query::History { .. } | Query::Profile(_) | Query::Games | Query::Reports => {
                    return Ok(None);
                }
            };
            if self.lists.pages.len() >= Lists::MAX_PAGES {
                self.lists.pages.clear();
            }
            let digest = blake3::hash(&encode(&list));
            self.lists.pages.insert(query.clone(), (list, digest));
        }
        Ok(self.lists.pages.get(query))
    }

    fn people(&mut self, only_free: bool, page: u16) -> Page<Person> {
        let is_listed =
            |link: &LinkId| !only_free || self.visitors.get(*link).is_some_and(|it| it.activity().may_be_challenged());
        let links = self
            .lists
            .people
            .entry(only_free)
            .or_insert_with(|| self.visitors.links_by_name().filter(is_listed).collect());
        slice(links, page, |link| {
            let visitor = self.visitors.get(link)?;
            Some(Person {
                name: visitor.who.name.clone(),
                registered: visitor.who.account.is_some(),
                ratings: self.directory.ratings(&visitor.who.name, self.wall),
                activity: visitor.activity(),
            })
        })
    }
}
