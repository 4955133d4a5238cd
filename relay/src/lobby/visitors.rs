//! The people who are in the lobby: coming, going, and what they are doing.

use visavis_protocol::{Activity, Denial, Dialect, FromLobby, LobbyRefusal, Member, TableNumber, Ticket};
use visavis_rules::Kind;
use visavis_session::{CHAT_LIMIT, LinkId, Throttle};
use visavis_table::{Name, Setup, Timestamp};

use super::{Lobby, challenges::OpenChallenge, lists::Followed};
use crate::{
    mail::{ForGateway, Peer, Place},
    people::Who,
};

/// For requests of every kind. Honest programs stay far below it.
const REQUESTS: Throttle = Throttle::new(60, 100);

/// For requests that reach the disk, or that everybody gets to see.
const COSTLY_REQUESTS: Throttle = Throttle::new(20, 1000);

pub(super) struct Visitor {
    pub(super) who: Who,
    pub(super) dialect: Dialect,
    /// The name that they asked for, if another stands in for it.
    pub(super) wanted: Option<Name>,
    pub(super) doing: Activity,
    pub(super) table: Option<TableNumber>,
    pub(super) challenge: Option<OpenChallenge>,
    /// To a game, until they have said that they are playing.
    pub(super) ticket: Option<Ticket>,
    /// Private messages that wait for the end of a rated game.
    pub(super) held: Vec<FromLobby>,
    pub(super) follows: Vec<Followed>,
    pub(super) lines_read: u64,
    pub(super) requests: Throttle,
    pub(super) costly_requests: Throttle,
    pub(super) chat: Throttle,
}

impl Visitor {
    fn new(who: Who, dialect: Dialect) -> Self {
        Self {
            who,
            dialect,
            wanted: None,
            doing: Activity::Free,
            table: None,
            challenge: None,
            ticket: None,
            held: Vec::new(),
            follows: Vec::new(),
            lines_read: 0,
            requests: REQUESTS,
            costly_requests: COSTLY_REQUESTS,
            chat: CHAT_LIMIT,
        }
    }

    pub(super) fn has_something_to_keep(&self) -> bool {
        self.table.is_some() || self.challenge.is_some() || self.ticket.is_some() || !self.held.is_empty()
    }

    pub(super) fn activity(&self) -> Activity {
        if self.doing == Activity::Free && self.table.is_some() { Activity::Seated } else { self.doing }
    }
}

impl Lobby {
    pub(super) fn enter(&mut self, peer: Peer, insist: bool, now: Timestamp) {
        if insist && !self.may_use_name(&peer.who) {
            return self.out.gateway(ForGateway::Refuse(peer.link, Denial::NameTaken.into()));
        }
        self.out.gateway(ForGateway::Admit(peer.link, Place::Lobby));
        if let Some(former) = self.former_link(&peer.who) {
            return self.welcome_back(former, peer, now);
        }
        let Peer { link, who, dialect, .. } = peer;
        self.visitors.insert(link, Visitor::new(who.clone(), dialect));
        self.become_or_stand_in(link, who, now);
        self.tell_member(link, now);
    }

    pub(super) fn leave(&mut self, link: LinkId, now: Timestamp) {
        self.lapse_challenge(link);
        self.stand(link, now);
        self.dropouts.remove(&link);
        if let Some(visitor) = self.visitors.remove(&link) {
            self.by_name.remove(&visitor.who.name.folded());
            self.lists.clear();
        }
    }

    pub(super) fn note_activity(&mut self, link: LinkId, activity: Activity, now: Timestamp) {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return;
        };
        visitor.doing = activity;
        if activity == Activity::Playing {
            visitor.ticket = None;
        }
        self.lists.clear();
        let table = visitor.table.and_then(|number| self.tables.get(number));
        let plays_at_own_table = table.is_some_and(|table| table.game.is_some());
        if activity == Activity::Playing {
            self.lapse_challenge(link);
        }
        if matches!(activity, Activity::Playing | Activity::Seeking) && !plays_at_own_table {
            self.stand(link, now);
        }
    }

    pub(super) fn check_not_playing(&self, link: LinkId) -> Result<(), LobbyRefusal> {
        if self.activity_of(link) == Some(Activity::Playing) { Err(LobbyRefusal::Occupied) } else { Ok(()) }
    }

    /// Whether this visitor's program knows the game.
    pub(super) fn check_knows(&self, link: LinkId, setup: Setup) -> Result<(), LobbyRefusal> {
        let knows = self.visitors.get(&link).is_some_and(|visitor| visitor.dialect.can_play(&setup));
        if knows { Ok(()) } else { Err(LobbyRefusal::Unplayable) }
    }

    pub(super) fn check_may_play(&self, link: LinkId, setup: Setup) -> Result<(), LobbyRefusal> {
        if setup.check().is_err() || setup.variant.is_solo() {
            return Err(LobbyRefusal::Unplayable);
        }
        self.check_knows(link, setup)?;
        let is_registered = self.visitors.get(&link).is_some_and(|visitor| visitor.who.account.is_some());
        if setup.rated && !is_registered { Err(LobbyRefusal::RatedNeedsAccounts) } else { Ok(()) }
    }

    pub(super) fn called(&self, name: &Name) -> Option<(LinkId, &Visitor)> {
        let link = *self.by_name.get(&name.folded())?;
        Some((link, self.visitors.get(&link)?))
    }

    /// Somebody in the lobby other than the asker.
    pub(super) fn other_called(&self, asker: LinkId, name: &Name) -> Result<(LinkId, &Visitor), LobbyRefusal> {
        let (link, visitor) = self.called(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        if link == asker { Err(LobbyRefusal::Yourself) } else { Ok((link, visitor)) }
    }

    /// What tells a visitor how the lobby knows them.
    pub(super) fn member(&self, link: LinkId, now: Timestamp) -> Option<FromLobby> {
        let Visitor { who, wanted, .. } = self.visitors.get(&link)?;
        let ratings = Kind::ALL.iter().filter_map(|game| Some((*game, self.directory.rating(who, *game, now)?)));
        Some(FromLobby::You(Member {
            name: who.name.clone(),
            wanted: wanted.clone(),
            registered: who.account.is_some(),
            ratings: ratings.collect(),
            blocked: self.blocked_names(who),
        }))
    }

    pub(super) fn tell_member(&mut self, link: LinkId, now: Timestamp) {
        if let Some(member) = self.member(link, now) {
            self.send(link, member);
        }
    }
}
