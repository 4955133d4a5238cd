//! Coming into the lobby, going, and what a visitor is doing.

use visavis_protocol::{Activity, Denial, FromLobby, LobbyRefusal, Member};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::{Setup, Timestamp};

use super::{Lobby, visitors::Visitor};
use crate::mail::{Caller, ForGateway, LinkPurpose};

impl Lobby {
    pub(super) fn enter(&mut self, peer: Caller, insist: bool, now: Timestamp) {
        if insist && !self.may_use_name(&peer.who) {
            return self.out.gateway(ForGateway::Refuse(peer.link, Denial::NameTaken.into()));
        }
        self.out.gateway(ForGateway::Admit(peer.link, LinkPurpose::Lobby));
        if let Some(former) = self.visitors.former_link(&peer.who) {
            return self.welcome_back(former, peer, now);
        }
        let (link, who) = (peer.link, peer.who.clone());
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
        if self.visitors.remove(link).is_some() {
            self.lists.clear();
        }
    }

    pub(super) fn note_activity(&mut self, link: LinkId, activity: Activity, now: Timestamp) {
        let Some(visitor) = self.visitors.get_mut(link) else {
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
        let visitor = self.visitors.get(link).ok_or(LobbyRefusal::Unplayable)?;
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

    /// What tells a visitor how the lobby knows them.
    pub(super) fn member(&self, link: LinkId) -> Option<FromLobby> {
        let Visitor { who, wanted, .. } = self.visitors.get(link)?;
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
