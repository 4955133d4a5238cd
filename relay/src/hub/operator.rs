//! What the operator can see and do.

use std::collections::{BTreeSet, HashSet};

use tokio::sync::oneshot;
use visavis_client::{LinkId, now};
use visavis_net::{Bye, Message};
use visavis_table::{ChatText, Name, Seat, Setup, Timestamp};

use super::{Hub, Member, Place};
use crate::{
    chronicle::Totals,
    database::Job,
    directory::{Change, Handle, Who},
};

pub enum Call {
    /// With at most this many connections and matches.
    Look(usize, oneshot::Sender<Overview>),
    /// The answer carries a receiver that completes when the order's changes are committed.
    Order(Order, oneshot::Sender<Result<(String, oneshot::Receiver<()>), OrderError>>),
}

pub enum Order {
    Kick(Subject),
    Ban {
        subject: Subject,
        address_too: bool,
    },
    Unban(Name),
    Announce(ChatText),
    /// With the new password's hash.
    ResetPassword(Name, String),
    ClearLog,
    ShutDown,
    /// Does nothing, which shows that the event loop and the database are working.
    Ping,
}

/// Names are unique only in the lobby, so the page's buttons point at a link.
pub enum Subject {
    Link(LinkId),
    Name(Name),
}

#[derive(Debug, thiserror::Error)]
pub enum OrderError {
    #[error("nobody like that is connected")]
    NotConnected,
    #[error("there is no such account")]
    NoAccount,
    #[error("nobody of that name is banned")]
    NotBanned,
}

pub struct Connection {
    pub link: LinkId,
    pub who: Who,
    pub doing: String,
}

pub struct Match {
    pub setup: Setup,
    pub names: [Name; 2],
    pub moves: usize,
    pub spectators: u16,
    pub public: bool,
}

pub struct Overview {
    pub connections: Vec<Connection>,
    pub matches: Vec<Match>,
    pub bans: Vec<Name>,
    pub log: Vec<(Timestamp, String)>,
    pub totals: Totals,
    pub connected: usize,
    pub in_lobby: usize,
    pub seeking: usize,
    pub rooms: usize,
    pub running: usize,
    pub tables: usize,
    pub accounts: usize,
}

impl Hub {
    pub(super) fn answer_operator(&mut self, call: Call) {
        match call {
            Call::Look(limit, answer) => _ = answer.send(self.overview(limit)),
            Call::Order(order, answer) => {
                let (outcome, (committed, commit)) = (self.obey(order), oneshot::channel());
                self.in_lobby(|_| {});
                self.database.submit(Job::Acknowledge(committed));
                let _ = answer.send(outcome.map(|deed| (deed, commit)));
            }
        }
    }

    /// Tells what was done.
    fn obey(&mut self, order: Order) -> Result<String, OrderError> {
        let deed = match order {
            Order::Ping => return Ok("ok".to_owned()),
            Order::ClearLog => {
                self.chronicle.recent.clear();
                return Ok("cleared the log".to_owned());
            }
            Order::Kick(subject) => {
                let targets = self.find(&subject);
                let name = targets.first().ok_or(OrderError::NotConnected)?.name.clone();
                self.kick_all(|_, who| targets.iter().any(|target| target.is(who)));
                format!("kicked {name}")
            }
            Order::Ban { subject, address_too } => format!("banned {}", self.ban(&subject, address_too)?),
            Order::Unban(name) => {
                let bans = self.lobby.directory.bans().filter(|(_, banned)| banned.folded() == name.folded());
                let handles: Vec<Handle> = bans.map(|(handle, _)| handle.clone()).collect();
                handles.first().ok_or(OrderError::NotBanned)?;
                handles.into_iter().for_each(|handle| self.lobby.directory.change(Change::Unban(handle)));
                format!("lifted the ban on {name}")
            }
            Order::Announce(text) => {
                self.announce(&text);
                format!("announced: {text}")
            }
            Order::ResetPassword(name, hash) => {
                let name = self.lobby.directory.account(&name).ok_or(OrderError::NoAccount)?.name.clone();
                self.lobby.reset_password(&name, hash, now());
                format!("reset the password of {name}")
            }
            Order::ShutDown => {
                self.stopping = true;
                "shut the relay down".to_owned()
            }
        };
        self.chronicle.ordered(deed.clone());
        Ok(deed)
    }

    fn find(&self, subject: &Subject) -> Vec<Who> {
        let members: Vec<&Member> = match subject {
            Subject::Link(link) => self.members.get(link).into_iter().collect(),
            Subject::Name(name) => self.members.values().filter(|it| it.who.name.folded() == name.folded()).collect(),
        };
        members.into_iter().map(|member| member.who.clone()).collect()
    }

    fn ban(&mut self, subject: &Subject, address_too: bool) -> Result<Name, OrderError> {
        let mut bans: Vec<(Handle, Name)> = Vec::new();
        for who in self.find(subject) {
            let handles = who.handles().chain(address_too.then_some(Handle::Address(who.origin)));
            bans.extend(handles.map(|handle| (handle, who.name.clone())));
        }
        let name =
            bans.first().map(|(_, name)| name).or(if let Subject::Name(name) = subject { Some(name) } else { None });
        if let Some(account) = name.and_then(|name| self.lobby.directory.account(name)) {
            let handles = account.keys.iter().copied().map(Handle::Key).chain([Handle::Account(account.name.folded())]);
            bans.extend(handles.map(|handle| (handle, account.name.clone())));
        }
        let name = bans.first().ok_or(OrderError::NotConnected)?.1.clone();
        bans.into_iter().for_each(|(handle, name)| self.lobby.directory.change(Change::Ban(handle, name)));
        self.kick_all(|hub, who| hub.lobby.directory.is_banned(who));
        Ok(name)
    }

    fn kick_all(&mut self, is_meant: impl Fn(&Self, &Who) -> bool) {
        let meant = self.members.iter().filter(|(_, member)| is_meant(self, &member.who));
        meant.map(|(link, _)| *link).collect::<Vec<_>>().into_iter().for_each(|link| self.dismiss(link, Bye::Kicked));
    }

    /// Somebody who plays from the lobby has two links, and hears it once.
    fn announce(&self, text: &ChatText) {
        let in_lobby = self.members.values().filter(|member| member.place == Place::Lobby);
        let in_lobby: HashSet<_> = in_lobby.map(|member| (member.who.key, &member.who.name)).collect();
        for Member { sender, who, place, .. } in self.members.values() {
            if *place == Place::Lobby || !in_lobby.contains(&(who.key, &who.name)) {
                sender.send(Message::Announcement(text.clone()));
            }
        }
    }

    fn overview(&self, limit: usize) -> Overview {
        let mut links: Vec<_> = self.members.iter().collect();
        links.sort_unstable_by_key(|(link, _)| std::cmp::Reverse(link.0));
        let connections = links.into_iter().take(limit).map(|(link, member)| {
            let doing = match member.place {
                Place::Lobby => {
                    self.lobby.activity_of(*link).map_or(String::new(), |activity| format!("lobby, {activity}"))
                }
                Place::Queue => "waiting for a quick match".to_owned(),
                Place::Room(room) if self.rooms.get(&room).is_some_and(|room| room.seat_of(*link).is_some()) => {
                    "playing".to_owned()
                }
                Place::Room(_) => "watching".to_owned(),
            };
            Connection { link: *link, who: member.who.clone(), doing }
        });
        let running =
            self.rooms.values().filter_map(|room| Some((room, room.table().filter(|it| it.due().is_some())?)));
        let mut running: Vec<_> = running.collect();
        running.sort_unstable_by_key(|(room, _)| std::cmp::Reverse(room.id().0));
        let matches = running.iter().take(limit).map(|(room, table)| Match {
            setup: table.terms().setup,
            names: Seat::BOTH.map(|seat| table.terms().name(seat).clone()),
            moves: table.plies().len(),
            spectators: room.spectator_count(),
            public: room.is_public(),
        });
        let bans: BTreeSet<&str> = self.lobby.directory.bans().map(|(_, name)| name.as_str()).collect();
        Overview {
            connections: connections.collect(),
            matches: matches.collect(),
            bans: bans.into_iter().filter_map(|name| name.parse().ok()).collect(),
            log: self.chronicle.recent.iter().take(limit).cloned().collect(),
            totals: self.chronicle.totals,
            connected: self.members.len(),
            in_lobby: self.lobby.len(),
            seeking: self.queue.len(),
            rooms: self.rooms.len(),
            running: running.len(),
            tables: self.lobby.table_count(),
            accounts: self.lobby.directory.account_count(),
        }
    }
}
