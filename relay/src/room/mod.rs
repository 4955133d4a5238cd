//! Two seats, their spectators, and one match after another. A room does no I/O and is handed the time.

mod listing;
mod referee;
mod spectators;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use spectators::Spectators;
use visavis_client::{Absence, LinkId, Presence, Throttle};
use visavis_net::{Answer, Bye, Denial, Message, RoomCode, Secret, Status, Whereabouts};
use visavis_table::{Identity, Judge, MatchId, Millis, PublicKey, Seat, Setup, Table, Timestamp};

use crate::{database::Job, directory::Who};

/// An empty room is kept for longer than any lookup in the database takes, so that a match is
/// never brought back from a copy that lacks its ruling.
const EMPTY_TIME: Millis = 60_000;

/// How long the players whom the relay has paired get to agree on their terms.
const START_TIME: Millis = 20_000;

/// For what is passed on unchecked. Honest programs stay far below it, chat sent again included.
const CHATTER: Throttle = Throttle::new(200, 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomId(pub u64);

/// How to find a room. Part of the database's format.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Secrets {
    /// A room without one is public: its seats are given out by the relay, and anybody may watch.
    pub code: Option<RoomCode>,
    pub watch: Secret,
}

impl Secrets {
    pub fn all(self) -> impl Iterator<Item = Secret> {
        self.code.map(Secret::from).into_iter().chain([self.watch])
    }
}

pub enum Effect {
    Send(LinkId, Message),
    Drop(LinkId, &'static str),
}

struct Chair {
    link: Option<LinkId>,
    player: Option<Who>,
    absence: Absence,
    judge: Judge,
    chatter: Throttle,
    opens_gallery: bool,
}

pub struct Room {
    id: RoomId,
    identity: Identity,
    /// Of the first match. The players choose the later ones.
    setup: Setup,
    secrets: Secrets,
    table: Option<Table>,
    chairs: [Chair; 2],
    spectators: Spectators,
    jobs: Vec<Job>,
    effects: Vec<Effect>,
    /// While terms or a ruling are on their way to the disk, nothing leaves the room.
    uncommitted: u32,
    opened: Timestamp,
    empty_since: Option<Timestamp>,
    listed: Option<listing::Listed>,
    closed: bool,
    /// A telnet player has sat here, whose match cannot outlast the relay.
    pub is_fleeting: bool,
}

impl Room {
    pub fn new(id: RoomId, identity: Identity, setup: Setup, secrets: Secrets, now: Timestamp) -> Self {
        let chair = |seat| Chair {
            link: None,
            player: None,
            absence: Absence::default(),
            judge: Judge::new(seat, setup.time),
            chatter: CHATTER,
            opens_gallery: false,
        };
        Self {
            id,
            identity,
            setup,
            secrets,
            table: None,
            chairs: Seat::BOTH.map(chair),
            spectators: Spectators::default(),
            jobs: Vec::new(),
            effects: Vec::new(),
            uncommitted: 0,
            opened: now,
            empty_since: None,
            listed: None,
            closed: false,
            is_fleeting: false,
        }
    }

    /// The turn and any absence start anew, so that nobody pays for the relay's outage.
    #[must_use]
    pub fn restored(mut self, table: Table, put_aside: [bool; 2], now: Timestamp) -> Self {
        for (chair, put_aside) in self.chairs.iter_mut().zip(put_aside) {
            chair.absence.vanish(now);
            if put_aside {
                chair.absence.say_bye(Bye::PutAside, Some(&table), now);
            }
        }
        self.table = Some(table);
        self.rule_if_over(now);
        self
    }

    pub fn id(&self) -> RoomId {
        self.id
    }

    pub fn secrets(&self) -> Secrets {
        self.secrets
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    pub fn is_code(&self, secret: Secret) -> bool {
        self.secrets.code.is_some_and(|code| secret == code.into())
    }

    /// The present match, and the one before for a player who has missed the start of this one.
    pub fn match_ids(&self) -> [Option<MatchId>; 2] {
        self.table.as_ref().map_or([None; 2], |table| [Some(table.id()), table.terms().series.previous])
    }

    /// Who holds this seat, if they have this key.
    pub fn holder(&self, seat: Seat, key: PublicKey) -> Option<&Who> {
        self.chairs[seat.index()].player.as_ref().filter(|player| player.key == key)
    }

    /// Keeps the seats for these players.
    #[must_use]
    pub fn reserved_for(mut self, players: [Who; 2]) -> Self {
        self.chairs.iter_mut().zip(players).for_each(|(chair, player)| chair.player = Some(player));
        self
    }

    /// Whether somebody with the code may sit down.
    pub fn guest_seat(&self, key: PublicKey) -> Result<(), Answer> {
        match &self.table {
            Some(table) if self.holder(Seat::One, key).is_some() => Err(Answer::AlreadySeated(table.id())),
            None if self.chairs[1].link.is_none() => Ok(()),
            _ => Err(Answer::Denied(Denial::InviteUsed)),
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn take_jobs(&mut self) -> impl Iterator<Item = Job> {
        self.jobs.drain(..)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        if self.uncommitted == 0 { std::mem::take(&mut self.effects) } else { Vec::new() }
    }

    pub fn note_commit(&mut self) {
        self.uncommitted -= 1;
    }

    pub fn seat(&mut self, seat: Seat, link: LinkId, who: Who, now: Timestamp) {
        let was_put_aside = self.put_aside(now)[seat.index()];
        let chair = &mut self.chairs[seat.index()];
        self.effects.extend(chair.link.replace(link).map(|old| Effect::Drop(old, "replaced by a new link")));
        chair.player = Some(who);
        chair.absence.arrive();
        if was_put_aside {
            self.save_put_aside(now);
        }
        if self.table.is_none() {
            self.send(seat, Message::Seated(seat));
        }
        self.send(seat, self.status(now));
        for about in Seat::BOTH {
            self.tell_whereabouts(about, now);
        }
        if self.spectators.any() {
            self.spectators.roll().into_iter().for_each(|message| self.send(seat, message));
        }
    }

    pub fn lose(&mut self, link: LinkId, now: Timestamp) {
        match self.seat_of(link) {
            Some(seat) => self.vacate(seat, None, now),
            None => self.remove_spectator(link),
        }
    }

    pub fn receive(&mut self, link: LinkId, message: Message, silence: Millis, now: Timestamp) {
        let Some(seat) = self.seat_of(link) else {
            self.release_delayed(now);
            return self.hear_spectator(link, message, now);
        };
        // Answering a heartbeat shares a packet with its acknowledgment.
        if matches!(message, Message::Status(_)) {
            self.effects.push(Effect::Send(link, self.status(now)));
        }
        let chair = &mut self.chairs[seat.index()];
        if let Some(table) = &self.table {
            chair.judge.hear(table, silence, now);
        }
        let heard = match message {
            Message::Bye(bye) => {
                self.effects.push(Effect::Drop(link, "left"));
                return self.vacate(seat, Some(bye), now);
            }
            message if message.is_between_players() && !chair.chatter.allow(now) => {
                return self.effects.push(Effect::Drop(link, "too many messages"));
            }
            message if message.is_between_players() => {
                if let Message::OpenGallery(open) = message {
                    chair.opens_gallery = open;
                }
                self.send(seat.other(), message);
                Ok(())
            }
            message => self.referee(seat, message, now),
        };
        if let Err(refusal) = heard {
            tracing::warn!(link = link.0, %refusal, "refused");
            self.send(seat, Message::Bye(Bye::Mismatch));
            self.effects.push(Effect::Drop(link, "sent something invalid"));
        }
        self.release_gallery();
        self.release_delayed(now);
    }

    /// Called once a second.
    pub fn tick(&mut self, now: Timestamp) {
        self.judge_flags(now);
        self.release_delayed(now);
        self.tell_crowd();
        let is_empty = self.links().next().is_none() && self.uncommitted == 0;
        self.empty_since = is_empty.then(|| self.empty_since.unwrap_or(now));
        self.closed = self.empty_since.is_some_and(|since| now.since(since) >= EMPTY_TIME);
        if self.table.is_none() && self.is_public() && now.since(self.opened) >= START_TIME {
            self.close();
        }
    }

    fn vacate(&mut self, seat: Seat, bye: Option<Bye>, now: Timestamp) {
        let chair = &mut self.chairs[seat.index()];
        chair.link = None;
        match bye {
            Some(bye) => chair.absence.say_bye(bye, self.table.as_ref(), now),
            None => chair.absence.vanish(now),
        }
        if bye == Some(Bye::PutAside) {
            self.save_put_aside(now);
        }
        self.tell_whereabouts(seat, now);
        // Without a match there is nothing to wait for.
        if self.table.is_none() && (seat == Seat::Zero || self.is_public()) {
            self.close();
        }
    }

    /// Whoever is left dials again, and queues or is told.
    fn close(&mut self) {
        let left: Vec<LinkId> = self.links().collect();
        self.effects.extend(left.into_iter().map(|link| Effect::Drop(link, "the room has closed")));
        self.closed = true;
    }

    pub fn is_public(&self) -> bool {
        self.secrets.code.is_none()
    }

    fn presence(&mut self, seat: Seat, now: Timestamp) -> Presence {
        self.chairs[seat.index()].absence.presence(seat, self.table.as_ref(), now)
    }

    fn put_aside(&mut self, now: Timestamp) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.presence(seat, now) == Presence::PutAside)
    }

    fn save_put_aside(&mut self, now: Timestamp) {
        let seats = self.put_aside(now);
        self.jobs.extend(self.table.as_ref().map(|table| Job::PutAside(table.id(), seats)));
    }

    fn tell_whereabouts(&mut self, about: Seat, now: Timestamp) {
        let chair = &self.chairs[about.index()];
        let whereabouts =
            match (chair.link.and(chair.player.as_ref().map(|player| player.key)), self.presence(about, now)) {
                (Some(key), _) => Whereabouts::Here(key),
                (None, Presence::Away { since, .. }) => Whereabouts::AwayFor(now.since(since)),
                (None, Presence::PutAside) => Whereabouts::Gone(Bye::PutAside),
                (None, Presence::Left) => Whereabouts::Gone(Bye::Left),
                (None, _) => return,
            };
        self.send(about.other(), Message::Opponent(whereabouts));
    }

    fn status(&self, now: Timestamp) -> Message {
        Message::Status(self.table.as_ref().map(|table| Status::of(table, now)))
    }

    pub fn seat_of(&self, link: LinkId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.chairs[seat.index()].link == Some(link))
    }

    /// The players come first, so that no spectator delays them.
    fn links(&self) -> impl Iterator<Item = LinkId> + '_ {
        self.chairs.iter().filter_map(|chair| chair.link).chain(self.spectators.links())
    }

    fn send(&mut self, seat: Seat, message: Message) {
        self.effects.extend(self.chairs[seat.index()].link.map(|link| Effect::Send(link, message)));
    }

    fn broadcast(&mut self, message: &Message, except: Option<Seat>) {
        let sender = except.and_then(|seat| self.chairs[seat.index()].link);
        let is_for_all =
            matches!(message, Message::Audience(_) | Message::Crowd(_)) || self.spectators.delay.is_live(self.table());
        let mut effects = std::mem::take(&mut self.effects);
        let receivers =
            self.links().filter(|link| Some(*link) != sender && (is_for_all || self.seat_of(*link).is_some()));
        effects.extend(receivers.map(|link| Effect::Send(link, message.clone())));
        self.effects = effects;
    }
}
