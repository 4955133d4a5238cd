//! The people who are in the lobby, by link, by name and by key.

use std::collections::{BTreeMap, BTreeSet};

use visavis_protocol::{Activity, LobbyRefusal, Stamp, TableNumber, Ticket};
use visavis_session::{CHAT_LIMIT, LinkId, Throttle};
use visavis_table::{FoldedName, Name, PublicKey, Timestamp};

use super::{challenges::OpenChallenge, lists::Followed, watching::Watching};
use crate::{
    config::DROPOUT_TIME,
    mail::{Caller, Letter},
    people::{PlayerId, Who},
};

/// For requests of every kind. Honest programs stay far below it.
const REQUESTS: Throttle = Throttle::new(60, 100);

/// For requests that reach the disk, or that everybody gets to see.
const COSTLY_REQUESTS: Throttle = Throttle::new(20, 1000);

pub(super) struct Visitor {
    pub(super) who: Who,
    /// The name that they asked for, if another stands in for it.
    pub(super) wanted: Option<Name>,
    pub(super) doing: Activity,
    pub(super) table: Option<TableNumber>,
    pub(super) challenge: Option<OpenChallenge>,
    /// To a game, until they have said that they are playing.
    pub(super) ticket: Option<Ticket>,
    /// Private messages that have yet to be sent on this link.
    pub(super) held: Vec<Letter>,
    pub(super) follows: Vec<Followed>,
    /// Of the chat, the last that they have been sent.
    pub(super) last_line: Stamp,
    pub(super) listens_at_board: bool,
    pub(super) has_wishes: bool,
    pub(super) watching: Watching,
    pub(super) is_telnet: bool,
    requests: Throttle,
    costly_requests: Throttle,
    pub(super) chat: Throttle,
}

impl Visitor {
    pub(super) fn new(Caller { who, is_telnet, .. }: Caller) -> Self {
        Self {
            who,
            wanted: None,
            doing: Activity::Free,
            table: None,
            challenge: None,
            ticket: None,
            held: Vec::new(),
            follows: Vec::new(),
            last_line: Timestamp(0),
            listens_at_board: false,
            has_wishes: false,
            watching: Watching::default(),
            is_telnet,
            requests: REQUESTS,
            costly_requests: COSTLY_REQUESTS,
            chat: CHAT_LIMIT,
        }
    }

    pub(super) fn has_something_to_keep(&self) -> bool {
        self.table.is_some() || self.challenge.is_some() || self.ticket.is_some() || !self.held.is_empty()
    }

    pub(super) fn activity(&self) -> Activity {
        match self.doing {
            Activity::Free if self.table.is_some() => Activity::Seated,
            Activity::Free if self.has_wishes => Activity::Seeking,
            doing => doing,
        }
    }

    pub(super) fn may_ask(&mut self, is_costly: bool, now: Timestamp) -> bool {
        self.requests.allow(now) && (!is_costly || self.costly_requests.allow(now))
    }
}

#[derive(Default)]
pub(super) struct Visitors {
    by_link: BTreeMap<LinkId, Visitor>,
    by_name: BTreeMap<FoldedName, LinkId>,
    by_key: BTreeSet<([u8; 32], LinkId)>,
    /// Those whose link has broken and whose places are kept, with the time of that.
    dropouts: BTreeMap<LinkId, Timestamp>,
}

impl Visitors {
    /// They cannot be found by name until [`Self::list_name`].
    pub(super) fn insert(&mut self, link: LinkId, visitor: Visitor) {
        self.by_key.insert((visitor.who.key.0, link));
        self.by_link.insert(link, visitor);
    }

    pub(super) fn remove(&mut self, link: LinkId) -> Option<Visitor> {
        self.unlist_name(link);
        self.dropouts.remove(&link);
        let visitor = self.by_link.remove(&link)?;
        self.by_key.remove(&(visitor.who.key.0, link));
        Some(visitor)
    }

    pub(super) fn list_name(&mut self, link: LinkId, name: &Name) {
        self.by_name.insert(name.folded(), link);
    }

    pub(super) fn unlist_name(&mut self, link: LinkId) {
        let Some(name) = self.get(link).map(|visitor| visitor.who.name.folded()) else { return };
        if self.by_name.get(&name) == Some(&link) {
            self.by_name.remove(&name);
        }
    }

    pub(super) fn get(&self, link: LinkId) -> Option<&Visitor> {
        self.by_link.get(&link)
    }

    pub(super) fn get_mut(&mut self, link: LinkId) -> Option<&mut Visitor> {
        self.by_link.get_mut(&link)
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Visitor> {
        self.by_link.values_mut()
    }

    pub(super) fn count(&self) -> usize {
        self.by_link.len()
    }

    pub(super) fn iter_links(&self) -> impl Iterator<Item = LinkId> + '_ {
        self.by_link.keys().copied()
    }

    pub(super) fn links(&self) -> Vec<LinkId> {
        self.iter_links().collect()
    }

    pub(super) fn links_by_name(&self) -> impl Iterator<Item = LinkId> + '_ {
        self.by_name.values().copied()
    }

    pub(super) fn links_of(&self, key: PublicKey) -> impl Iterator<Item = LinkId> + '_ {
        self.by_key.range((key.0, LinkId(0))..=(key.0, LinkId(u64::MAX))).map(|(_, link)| *link)
    }

    /// Where this player is in the lobby, unless their link has broken.
    pub(super) fn links_of_player(&self, player: &PlayerId) -> Vec<LinkId> {
        let is_theirs = |link: &LinkId| self.get(*link).is_some_and(|visitor| visitor.who.player() == *player);
        let links = self.links_acting_for(player).into_iter();
        links.filter(is_theirs).filter(|link| !self.has_dropped_out(*link)).collect()
    }

    /// Whoever has a guest's key can play that guest's games, even under an account.
    pub(super) fn links_acting_for(&self, player: &PlayerId) -> Vec<LinkId> {
        match player {
            PlayerId::Guest(key) => self.links_of(PublicKey(*key)).collect(),
            PlayerId::Account(name) => Vec::from_iter(self.by_name.get(name).copied()),
        }
    }

    pub(super) fn called(&self, name: &Name) -> Option<(LinkId, &Visitor)> {
        let link = *self.by_name.get(&name.folded())?;
        Some((link, self.get(link)?))
    }

    /// Somebody in the lobby other than the asker.
    pub(super) fn other_called(&self, asker: LinkId, name: &Name) -> Result<(LinkId, &Visitor), LobbyRefusal> {
        let (link, visitor) = self.called(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        if link == asker { Err(LobbyRefusal::Yourself) } else { Ok((link, visitor)) }
    }

    pub(super) fn note_dropout(&mut self, link: LinkId, now: Timestamp) {
        self.dropouts.insert(link, now);
    }

    pub(super) fn has_dropped_out(&self, link: LinkId) -> bool {
        self.dropouts.contains_key(&link)
    }

    pub(super) fn overdue_dropouts(&self, now: Timestamp) -> Vec<LinkId> {
        let overdue = self.dropouts.iter().filter(|(_, since)| now.since(**since) >= DROPOUT_TIME);
        overdue.map(|(link, _)| *link).collect()
    }

    /// The link on which this caller was here before. They may have noticed its loss first.
    pub(super) fn former_link(&self, who: &Who) -> Option<LinkId> {
        let is_the_same = |link: &LinkId| {
            self.get(*link).is_some_and(|visitor| {
                let asked_for = visitor.wanted.as_ref().unwrap_or(&visitor.who.name);
                visitor.who.key == who.key && asked_for.folded() == who.name.folded() && visitor.has_something_to_keep()
            })
        };
        self.by_name.get(&who.name.folded()).into_iter().chain(self.dropouts.keys()).copied().find(is_the_same)
    }
}
