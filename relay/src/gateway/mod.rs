//! The gateway: it admits links within the limits, keeps the banned out, and passes each link's messages to the
//! part that serves it.

mod admission;
mod club;
mod limits;
mod orders;
mod overload;

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    net::SocketAddr,
    sync::atomic::{AtomicU64, Ordering},
};

use admission::Waiting;
use club::ClubDoor;
use limits::Limits;
use overload::Postponed;
use visavis_protocol::{Bye, Denial, Message, SILENCE};
use visavis_session::LinkId;
use visavis_table::{Millis, Timestamp};

use crate::{
    config::Config,
    mail::{Caller, ForGateway, ForLobby, ForRooms, Job, LinkPurpose, LoadedState, LogEvent, Mail, MailTray, Output},
    people::{Accounts, Bans, PeopleChange, Sanctions, Who},
    tick::Tick,
    wall_time::WallTime,
};

/// A link that has been admitted.
struct AdmittedLink {
    peer: Caller,
    place: LinkPurpose,
    /// A timestamp. Routine messages set this and the next from any thread.
    heard: AtomicU64,
    /// The tick at which they were last sent anything.
    told: AtomicU64,
}

impl AdmittedLink {
    /// Notes a message, and tells how long the silence before it was.
    fn hear(&self, now: Timestamp) -> Millis {
        now.since(Timestamp(self.heard.swap(now.0, Ordering::Relaxed)))
    }

    fn is_silent(&self, now: Timestamp) -> bool {
        now.since(Timestamp(self.heard.load(Ordering::Relaxed))) >= SILENCE
    }
}

pub struct Gateway {
    /// Callers on whom the rooms or the lobby are deciding.
    waiting: HashMap<LinkId, Waiting>,
    /// Newcomers who have called while the relay is behind, the oldest first.
    postponed: VecDeque<Postponed>,
    is_behind: bool,
    ticks: u64,
    members: BTreeMap<LinkId, AdmittedLink>,
    last_link: u64,
    limits: Limits,
    club: ClubDoor,
    bans: Bans,
    /// This and the next are copies of the lobby's.
    accounts: Accounts,
    sanctions: Sanctions,
    wall: WallTime,
    out: MailTray,
}

impl Gateway {
    pub fn new(config: &Config, snapshot: &LoadedState) -> Self {
        let mut gateway = Self {
            waiting: HashMap::new(),
            postponed: VecDeque::new(),
            is_behind: false,
            ticks: 0,
            members: BTreeMap::new(),
            last_link: 0,
            limits: Limits::new(config.capacity),
            club: ClubDoor::new(config.club_password.clone()),
            bans: Bans::default(),
            accounts: Accounts::default(),
            sanctions: Sanctions(snapshot.shelves.sanctions.clone()),
            wall: WallTime::default(),
            out: MailTray::default(),
        };
        for change in &snapshot.changes {
            gateway.apply(change);
        }
        gateway
    }

    pub fn set_wall_clock(&mut self, wall: WallTime) {
        self.wall = wall;
    }

    pub fn handle_mail(&mut self, mail: ForGateway, now: Timestamp) {
        match mail {
            ForGateway::Admit(link, place) => self.admit(link, place, now),
            ForGateway::Refuse(link, answer) => self.refuse(link, answer),
            ForGateway::Show(link, preview) => self.show(link, preview),
            ForGateway::SeatFound { link, room, seat, holder, consent } => {
                self.lead_to_seat(link, room, seat, holder, consent, now)
            }
            ForGateway::Send(link, message) => self.send(link, message),
            ForGateway::Drop(link, cause) => self.disconnect(link, cause),
            ForGateway::Dismiss(link, bye) => self.dismiss(link, bye),
            ForGateway::Renamed(link, who) => self.rename(link, who),
            ForGateway::Announce(text) => self.announce(&text),
            ForGateway::Sanctions(sanctions) => self.sanctions = sanctions,
            ForGateway::Behind(is_behind) => self.is_behind = is_behind,
            ForGateway::Changed(change) => {
                self.apply(&change);
                match change {
                    PeopleChange::Ban(..) => self.dismiss_the_banned(),
                    PeopleChange::LogOut(name, key) => self.dismiss_the_logged_out(&name, key),
                    _ => {}
                }
            }
        }
    }

    pub fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        let Some(member) = self.members.get(&link) else {
            return;
        };
        let silence = member.hear(now);
        match (message, member.place) {
            // All of them: a room times its players by the silences between all their messages.
            (message, LinkPurpose::Seat | LinkPurpose::Audience | LinkPurpose::Viewers) => {
                self.out.rooms(ForRooms::Received(link, message, silence))
            }
            (Message::ToLobby(request), LinkPurpose::Lobby) => self.out.lobby(ForLobby::Request(link, request)),
            (Message::Bye(_), _) => self.see_off(link, "left"),
            (_, _) => self.send(link, Message::Status(None)),
        }
    }

    /// Notes a message that goes straight to its room, and tells how long the link had been silent. None for a link
    /// that is not in a room.
    pub fn hear_in_room(&self, link: LinkId, now: Timestamp) -> Option<Millis> {
        let member = self.members.get(&link)?;
        matches!(member.place, LinkPurpose::Seat | LinkPurpose::Audience | LinkPurpose::Viewers)
            .then(|| member.hear(now))
    }

    /// What the driver is to do so that this link gets the message. None if the link has gone.
    pub fn address(&self, link: LinkId, message: Message) -> Option<Output> {
        let member = self.members.get(&link)?;
        member.told.store(self.ticks, Ordering::Relaxed);
        Some(Output::Send(link, message))
    }

    pub fn handle_lost(&mut self, link: LinkId, cause: String) {
        if let Some(waiting) = self.waiting.remove(&link) {
            self.uncount(&waiting);
        }
        self.disconnect(link, cause);
    }

    /// A telnet connection counts toward the limits from before it has a name, and its links do not.
    pub fn handle_telnet_opened(&mut self, address: SocketAddr) -> Result<(), Denial> {
        let verdict = self.limits.enter(address.into());
        if let Err(denial) = verdict {
            self.out.log(LogEvent::TurnedAway(address, denial.into()));
        }
        verdict
    }

    pub fn handle_telnet_closed(&mut self, address: SocketAddr) {
        self.limits.leave(address.into());
    }

    pub fn handle_tick(&mut self, tick: Tick, now: Timestamp) {
        let due = self.members.iter().filter(|(link, _)| tick.is_due(link.0));
        let silent: Vec<LinkId> = due.filter(|(_, member)| member.is_silent(now)).map(|(link, _)| *link).collect();
        for link in silent {
            self.disconnect(link, "silent".to_owned());
        }
        self.ticks += 1;
        self.attend_to_postponed(now);
        self.reassure_the_unanswered(tick);
        if tick.begins_second() {
            self.limits.forget_the_idle(now);
            self.club.forget_the_idle(now);
        }
    }

    /// The other parts are not told, so that nobody counts as having left a match.
    pub fn handle_stop(&mut self) {
        for link in std::mem::take(&mut self.members).into_keys() {
            self.out.driver(Output::Send(link, Message::Bye(Bye::RelayStopping)));
            self.out.driver(Output::Close(link));
        }
    }

    pub fn poll_mail(&mut self) -> Option<Mail> {
        self.out.pop()
    }

    fn send(&mut self, link: LinkId, message: Message) {
        if let Some(output) = self.address(link, message) {
            self.out.driver(output);
        }
    }

    fn disconnect(&mut self, link: LinkId, cause: String) {
        let Some(AdmittedLink { peer, place, .. }) = self.members.remove(&link) else {
            return;
        };
        if !peer.is_telnet {
            self.limits.leave(peer.who.origin);
        }
        self.out.log(LogEvent::Disconnected { link, name: peer.who.name, cause });
        self.out.driver(Output::Close(link));
        self.report_loss(link, place);
    }

    fn report_loss(&mut self, link: LinkId, place: LinkPurpose) {
        match place {
            LinkPurpose::Seat | LinkPurpose::Audience | LinkPurpose::Viewers => self.out.rooms(ForRooms::Lost(link)),
            LinkPurpose::Queue | LinkPurpose::Lobby => self.out.lobby(ForLobby::Lost(link)),
        }
    }

    fn dismiss(&mut self, link: LinkId, bye: Bye) {
        self.send(link, Message::Bye(bye));
        let cause = match bye {
            Bye::Replaced => "replaced by a new link",
            Bye::LoggedOut => "logged out",
            Bye::BannedFor(_) => "banned by a moderator",
            Bye::Kicked => "removed by the operator",
            _ => "sent away by the host",
        };
        self.see_off(link, cause);
    }

    /// Ends the link of somebody who is not coming back, so that no place is kept for them.
    fn see_off(&mut self, link: LinkId, cause: &str) {
        self.out.lobby(ForLobby::Left(link));
        self.disconnect(link, cause.to_owned());
    }

    fn rename(&mut self, link: LinkId, after: Who) {
        let Some(member) = self.members.get_mut(&link) else {
            return;
        };
        let before = std::mem::replace(&mut member.peer.who, after.clone());
        if before.name != after.name || before.account != after.account {
            self.out.log(LogEvent::Renamed { link, before: before.name, after });
        }
    }

    /// Makes a change to the bans or the club's passes.
    fn change(&mut self, change: PeopleChange) {
        self.apply(&change);
        self.out.lobby(ForLobby::Changed(change.clone()));
        self.out.storage(Job::Change(change));
    }

    fn apply(&mut self, change: &PeopleChange) {
        self.accounts.apply(change);
        self.bans.apply(change);
        self.club.apply(change);
    }
}
