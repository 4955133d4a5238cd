//! The people who are in the lobby: coming, going, and what they are doing.

use visavis_protocol::{Activity, Denial, FromLobby, LobbyRefusal, Member, Stamp, TableNumber, Ticket};
use visavis_rules::Kind;
use visavis_session::{CHAT_LIMIT, LinkId, Throttle};
use visavis_table::{Name, PublicKey, Setup, Timestamp};

use super::{Lobby, challenges::OpenChallenge, lists::Followed, watching::Watching};
use crate::{
    mail::{Caller, ForGateway, Letter, LinkPurpose},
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
    is_telnet: bool,
    requests: Throttle,
    costly_requests: Throttle,
    pub(super) chat: Throttle,
}

impl Visitor {
    fn new(Caller { who, is_telnet, .. }: Caller) -> Self {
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

impl Lobby {
    pub(super) fn enter(&mut self, peer: Caller, insist: bool, now: Timestamp) {
        if insist && !self.may_use_name(&peer.who) {
            return self.out.gateway(ForGateway::Refuse(peer.link, Denial::NameTaken.into()));
        }
        self.out.gateway(ForGateway::Admit(peer.link, LinkPurpose::Lobby));
        if let Some(former) = self.former_link(&peer.who) {
            return self.welcome_back(former, peer, now);
        }
        let (link, who) = (peer.link, peer.who.clone());
        self.by_key.insert((who.key.0, link));
        self.visitors.insert(link, Visitor::new(peer));
        self.become_or_stand_in(link, who, now);
        self.greet(link);
    }

    /// On a new link.
    pub(super) fn greet(&mut self, link: LinkId) {
        self.tell_member(link);
        self.introduce(link);
        self.tell_unread_announcements(link);
    }

    pub(super) fn leave(&mut self, link: LinkId, now: Timestamp) {
        self.queue.drop_wishes(link, &[]);
        self.lapse_challenge(link);
        self.stand(link, now);
        self.dropouts.remove(&link);
        if let Some(visitor) = self.visitors.remove(&link) {
            self.by_name.remove(&visitor.who.name.folded());
            self.by_key.remove(&(visitor.who.key.0, link));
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
            self.drop_wishes(link);
        }
        if matches!(activity, Activity::Playing | Activity::Seeking) && !plays_at_own_table {
            self.stand(link, now);
        }
    }

    pub(super) fn check_not_playing(&self, link: LinkId) -> Result<(), LobbyRefusal> {
        if self.activity_of(link) == Some(Activity::Playing) { Err(LobbyRefusal::Occupied) } else { Ok(()) }
    }

    pub(super) fn check_may_play(&self, link: LinkId, setup: Setup) -> Result<(), LobbyRefusal> {
        if setup.check().is_err() || setup.variant.is_solo() {
            return Err(LobbyRefusal::Unplayable);
        }
        let visitor = self.visitors.get(&link).ok_or(LobbyRefusal::Unplayable)?;
        if setup.rated && visitor.who.account.is_none() {
            return Err(LobbyRefusal::RatedNeedsAccounts);
        }
        match setup.is_slow() {
            // Their key ends with the connection.
            true if visitor.is_telnet => Err(LobbyRefusal::Unplayable),
            true => self.slow_games.check_room_for(&visitor.who.player()),
            false => Ok(()),
        }
    }

    pub(super) fn links(&self) -> Vec<LinkId> {
        self.visitors.keys().copied().collect()
    }

    pub(super) fn links_of(&self, key: PublicKey) -> impl Iterator<Item = LinkId> + '_ {
        self.by_key.range((key.0, LinkId(0))..=(key.0, LinkId(u64::MAX))).map(|(_, link)| *link)
    }

    /// Where this player is in the lobby, unless their link has broken.
    pub(super) fn links_of_player(&self, player: &PlayerId) -> Vec<LinkId> {
        let is_theirs = |link: &LinkId| self.visitors.get(link).is_some_and(|visitor| visitor.who.player() == *player);
        self.links_acting_for(player)
            .into_iter()
            .filter(is_theirs)
            .filter(|link| !self.dropouts.contains_key(link))
            .collect()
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
        Some((link, self.visitors.get(&link)?))
    }

    /// Somebody in the lobby other than the asker.
    pub(super) fn other_called(&self, asker: LinkId, name: &Name) -> Result<(LinkId, &Visitor), LobbyRefusal> {
        let (link, visitor) = self.called(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        if link == asker { Err(LobbyRefusal::Yourself) } else { Ok((link, visitor)) }
    }

    /// What tells a visitor how the lobby knows them.
    pub(super) fn member(&self, link: LinkId) -> Option<FromLobby> {
        let Visitor { who, wanted, .. } = self.visitors.get(&link)?;
        let ratings = Kind::ALL.iter().filter_map(|game| Some((*game, self.directory.rating(who, *game, self.wall)?)));
        Some(FromLobby::You(Member {
            name: who.name.clone(),
            wanted: wanted.clone(),
            registered: who.account.is_some(),
            ratings: ratings.collect(),
            blocked: self.blocked_names(who),
        }))
    }

    pub(super) fn tell_member(&mut self, link: LinkId) {
        if let Some(member) = self.member(link) {
            self.send(link, member);
        }
    }
}
