//! The operator's orders, and what the operator sees of the links.

use std::collections::HashSet;

use visavis_protocol::{Announcement, Bye, Message, Moderation};
use visavis_session::LinkId;
use visavis_table::{ChatText, Name, PublicKey};

use super::{AdmittedLink, Gateway};
use crate::{
    mail::{ForLobby, ForRooms, LinkPurpose},
    operator::{Connection, Order, OrderError, Subject},
    people::{BannedBy, Handle, PeopleChange, Who},
};

impl Gateway {
    /// Tells what was done.
    pub fn handle_order(&mut self, order: Order) -> Result<String, OrderError> {
        Ok(match order {
            Order::Kick(subject) => format!("kicked {}", self.kick(&subject)?),
            Order::Ban { subject, address_too } => {
                let is_address_unknown = address_too && self.find(&subject).is_empty();
                let name = self.ban(&subject, address_too)?;
                if is_address_unknown {
                    format!("banned {name}, but no address, since they are not connected")
                } else {
                    format!("banned {name}")
                }
            }
            Order::Unban(name) => {
                self.unban(&name)?;
                format!("lifted the ban on {name}")
            }
            Order::Announce(text) => {
                self.announce(&text);
                format!("announced: {text}")
            }
            Order::ResetPassword(name, hash) => {
                let name = self.accounts.get(&name).ok_or(OrderError::NoAccount)?.name.clone();
                self.out.lobby(ForLobby::ResetPassword(name.clone(), hash));
                format!("reset the password of {name}")
            }
            Order::SetModerator(name, is_moderator) => {
                let name = self.accounts.get(&name).ok_or(OrderError::NoAccount)?.name.clone();
                self.out.lobby(ForLobby::SetModerator(name.clone(), is_moderator));
                format!("made {name} {}", if is_moderator { "a moderator" } else { "an ordinary player" })
            }
            Order::Moderate(moderation) => {
                let done = match &moderation {
                    Moderation::Welcome(Some(text)) => format!("set the welcome: {text}"),
                    Moderation::Welcome(None) => "removed the welcome".to_owned(),
                    Moderation::Delete(_) => "deleted the line".to_owned(),
                    Moderation::Lift(_) => "lifted the penalty".to_owned(),
                    _ => "closed the report".to_owned(),
                };
                self.out.lobby(ForLobby::Moderate(moderation));
                done
            }
            Order::CallOff(room) => {
                self.out.rooms(ForRooms::CallOffRoom(room));
                "called the game off".to_owned()
            }
        })
    }

    /// The newest first.
    pub fn connections(&self) -> impl ExactSizeIterator<Item = Connection> {
        let connection = |AdmittedLink { peer, place, .. }: &AdmittedLink| Connection {
            link: peer.link,
            who: peer.who.clone(),
            place: *place,
            activity: None,
        };
        self.members.values().rev().map(connection)
    }

    fn find(&self, subject: &Subject) -> Vec<Who> {
        let is_meant = |member: &&AdmittedLink| match subject {
            Subject::Link(link) => member.peer.link == *link,
            Subject::Name(name) => member.peer.who.name.folded() == name.folded(),
        };
        self.members.values().filter(is_meant).map(|member| member.peer.who.clone()).collect()
    }

    fn links_where(&self, holds: impl Fn(&AdmittedLink) -> bool) -> Vec<LinkId> {
        self.members.values().filter(|member| holds(member)).map(|member| member.peer.link).collect()
    }

    fn kick(&mut self, subject: &Subject) -> Result<Name, OrderError> {
        let targets = self.find(subject);
        let name = targets.first().ok_or(OrderError::NotConnected)?.name.clone();
        for link in self.links_where(|member| targets.iter().any(|target| target.is(&member.peer.who))) {
            self.dismiss(link, Bye::Kicked);
        }
        Ok(name)
    }

    fn ban(&mut self, subject: &Subject, address_too: bool) -> Result<Name, OrderError> {
        let targets = self.find(subject);
        let mut bans: Vec<(Handle, Name)> = Vec::new();
        for who in &targets {
            bans.extend(who.handles().map(|handle| (handle, who.name.clone())));
            if address_too {
                bans.push((Handle::Address(who.origin), who.name.clone()));
            }
        }
        let account = match (targets.first(), subject) {
            (Some(Who { name, .. }), _) | (None, Subject::Name(name)) => self.accounts.get(name),
            (None, Subject::Link(_)) => None,
        };
        if let Some(account) = account {
            bans.extend(account.keys().map(|key| (Handle::Key(key.0), account.name.clone())));
            bans.push((Handle::Account(account.name.folded()), account.name.clone()));
        }
        let name = bans.first().ok_or(OrderError::NotConnected)?.1.clone();
        for (handle, name) in bans {
            self.change(PeopleChange::Ban(handle, name));
        }
        self.dismiss_the_banned();
        Ok(name)
    }

    pub(super) fn dismiss_the_banned(&mut self) {
        let farewell = |(link, member): (&LinkId, &AdmittedLink)| match self.who_has_banned(&member.peer.who)? {
            BannedBy::Operator => Some((*link, Bye::Kicked)),
            BannedBy::Moderator(penalty) => Some((*link, Bye::BannedFor(penalty.minutes))),
        };
        for (link, bye) in self.members.iter().filter_map(farewell).collect::<Vec<_>>() {
            self.dismiss(link, bye);
        }
    }

    /// The lobby and the rooms see to their visitors and seats.
    pub(super) fn dismiss_the_logged_out(&mut self, account: &Name, key: PublicKey) {
        let account = Some(account.folded());
        let is_meant = |AdmittedLink { peer, place, .. }: &AdmittedLink| {
            peer.who.key == key
                && peer.who.account == account
                && !matches!(place, LinkPurpose::Lobby | LinkPurpose::Seat)
        };
        for link in self.links_where(is_meant) {
            self.dismiss(link, Bye::LoggedOut);
        }
    }

    fn unban(&mut self, name: &Name) -> Result<(), OrderError> {
        let bans = self.bans.all().filter(|(_, banned)| banned.folded() == name.folded());
        let handles: Vec<Handle> = bans.map(|(handle, _)| handle.clone()).collect();
        if handles.is_empty() {
            return Err(OrderError::NotBanned);
        }
        for handle in handles {
            self.change(PeopleChange::Unban(handle));
        }
        Ok(())
    }

    /// Somebody who plays from the lobby has two links, and hears it once.
    pub(super) fn announce(&mut self, text: &ChatText) {
        self.out.lobby(ForLobby::Announce(text.clone()));
        let in_lobby = self.members.values().filter(|member| member.place == LinkPurpose::Lobby);
        let in_lobby: HashSet<_> = in_lobby.map(|member| (member.peer.who.key, &member.peer.who.name)).collect();
        let listeners = self.links_where(|AdmittedLink { peer, place, .. }| {
            *place != LinkPurpose::Lobby && !in_lobby.contains(&(peer.who.key, &peer.who.name))
        });
        for link in listeners {
            self.send(link, Message::Announcement(Announcement { text: text.clone(), stamp: None }));
        }
    }
}
