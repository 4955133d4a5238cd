//! A room's two seats: who holds them, and whether they are there.

use visavis_protocol::{Answer, Bye, Denial, GuestSeat, Message, Preview, Secret, Whereabouts};
use visavis_session::{Absence, LinkId, Presence, Throttle};
use visavis_table::{Judge, PublicKey, Seat, Table, TimeControl, Timestamp};

use super::{Allowance, Room};
use crate::{
    mail::{Caller, ForGateway, Job, SeatHolder},
    people::Accounts,
};

/// For what is passed on unchecked. Honest programs stay far below it, chat sent again included.
const CHATTER: Throttle = Throttle::new(200, 20);

pub(super) struct Chair {
    pub(super) holder: Option<SeatHolder>,
    /// Of the holder's device that has the seat, or that has come to it last.
    pub(super) key: Option<PublicKey>,
    pub(super) last_fetched_by: Option<PublicKey>,
    /// Since a restart, they have not shown that their copy has nothing more.
    pub(super) may_be_ahead: bool,
    /// The same since a part of the match was lost, to damage or with a backup. Until then they cannot lose on time.
    pub(super) may_know_more: bool,
    /// A device of theirs that the seat has not been handed to, unless that was lost too.
    pub(super) witness: Option<Box<Caller>>,
    /// They are looking at the match, and have been sent what was kept for them.
    pub(super) attends: bool,
    has_seen_result: bool,
    /// While they are connected.
    pub(super) peer: Option<Caller>,
    pub(super) absence: Absence,
    pub(super) judge: Judge,
    /// They have gone while their opponent was away, and win if that lasts.
    pub(super) has_left_claim: bool,
    /// They have not dialed since an outage, which may have cut them off.
    pub(super) is_owed_grace: bool,
    pub(super) allowance: Option<Allowance>,
    pub(super) chatter: Throttle,
    pub(super) opens_gallery: bool,
}

impl Chair {
    pub(super) fn new(seat: Seat, time: TimeControl) -> Self {
        Self {
            holder: None,
            key: None,
            last_fetched_by: None,
            may_be_ahead: false,
            may_know_more: false,
            witness: None,
            attends: false,
            has_seen_result: false,
            peer: None,
            absence: Absence::default(),
            judge: Judge::new(seat, time),
            has_left_claim: false,
            is_owed_grace: false,
            allowance: None,
            chatter: CHATTER,
            opens_gallery: false,
        }
    }

    pub(super) fn begin_match(&mut self, seat: Seat, table: &Table) {
        self.judge = Judge::new(seat, table.terms().setup.time);
        self.key = table.key_of(seat);
        self.last_fetched_by = None;
        self.may_know_more = false;
        self.has_seen_result = false;
        self.attends = false;
    }

    pub(super) fn link(&self) -> Option<LinkId> {
        self.peer.as_ref().map(|peer| peer.link)
    }
}

impl Room {
    /// Whether this is the device at the seat.
    pub(super) fn is_at(&self, seat: Seat, key: PublicKey) -> bool {
        self.chairs[seat.index()].key == Some(key)
    }

    pub fn has_key(&self, key: PublicKey) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_at(seat, key))
    }

    /// Whether somebody with the code may sit down.
    pub fn check_guest_seat(&self, key: PublicKey, accounts: &Accounts) -> Result<(), Answer> {
        let is_owner = self.owner_at(Seat::One, key, accounts).is_some();
        match &self.table {
            Some(table) if is_owner && self.is_at(Seat::One, key) => Err(Answer::AlreadySeated(table.id())),
            Some(_) if is_owner => Ok(()),
            None if self.chairs[1].peer.is_none() => Ok(()),
            _ => Err(Answer::Denied(Denial::InviteUsed)),
        }
    }

    /// For somebody with one of this room's secrets.
    pub fn preview(&self, key: PublicKey, secret: Secret, accounts: &Accounts) -> Option<Preview> {
        let seat = match self.check_guest_seat(key, accounts) {
            _ if secret == self.secrets.watch => GuestSeat::Closed,
            Err(Answer::AlreadySeated(_)) => GuestSeat::Yours,
            Ok(()) if self.table.is_some() => GuestSeat::Yours,
            _ if let Some(line) = &self.line => line.queue.seat_for(key),
            Ok(()) => GuestSeat::Free,
            Err(answer) => GuestSeat::after(answer),
        };
        let host = self.chairs[0].holder.as_ref()?.name.clone();
        let guest = self.table.as_ref().map(|table| table.terms().name(Seat::One).clone());
        Some(Preview::new(host, guest, self.setup(), seat))
    }

    pub fn tell_of_learner(&mut self) {
        self.send(Seat::Zero, Message::GuestLearns);
    }

    pub fn handle_player(&mut self, seat: Seat, peer: Caller, now: Timestamp) {
        if !self.has_good_copy(seat, peer.who.key) {
            if self.may_know_more(seat) {
                return self.ask_for_handovers(seat, peer, now);
            }
            return self.tell_to_fetch(peer.link, seat);
        }
        let origin = peer.who.origin;
        let is_first_come = self.table.is_none() && !self.is_public();
        let was_put_aside = self.put_aside(now)[seat.index()];
        self.is_fleeting |= peer.is_telnet;
        let chair = &mut self.chairs[seat.index()];
        if is_first_come || chair.holder.is_none() {
            chair.holder = Some(SeatHolder::from(&peer.who));
        }
        chair.key = Some(peer.who.key);
        chair.attends = false;
        chair.absence.arrive();
        if let Some(old) = chair.peer.replace(peer) {
            self.for_links.push_back(ForGateway::Dismiss(old.link, Bye::Replaced));
        }
        for chair in &mut self.chairs {
            chair.has_left_claim = false;
        }
        match seat {
            Seat::Zero => self.note_host_visit(origin),
            Seat::One if self.is_slow_invite() => return self.begin_if_slow(now),
            Seat::One => {}
        }
        self.in_touch = now;
        self.use_allowance(seat, now);
        self.give_grace(seat, now);
        if was_put_aside {
            self.save_put_aside(now);
        }
        if self.is_board {
            self.send(seat, Message::TournamentGame);
        }
        if self.table.is_none() {
            self.send(seat, Message::Seated(seat));
        }
        self.send(seat, self.status(now));
        for about in Seat::BOTH {
            self.tell_whereabouts(about, now);
        }
        self.tell_time(seat, now);
        self.send_roll(seat);
        match (&mut self.line, seat) {
            (Some(line), Seat::Zero) => line.queue.repeat_roll(),
            (Some(line), Seat::One) => line.queue.note_seated(now),
            (None, _) => {}
        }
    }

    pub(super) fn vacate(&mut self, seat: Seat, bye: Option<Bye>, now: Timestamp) {
        let is_left_waiting = matches!(self.presence(seat.other(), now), Presence::Away { claim_at: Some(_), .. });
        let has_left_claim = bye.is_some() && is_left_waiting && !self.setup().may_be_put_aside();
        let chair = &mut self.chairs[seat.index()];
        let origin = chair.peer.take().map(|peer| peer.who.origin);
        chair.attends = false;
        chair.has_left_claim = has_left_claim;
        match bye {
            Some(bye) => chair.absence.say_bye(bye, self.table.as_ref(), now),
            None => chair.absence.vanish(now),
        }
        if bye == Some(Bye::PutAside) {
            self.save_put_aside(now);
        }
        if bye == Some(Bye::Left) {
            self.note_result_seen(seat);
        }
        if let (Seat::Zero, Some(origin)) = (seat, origin) {
            self.note_host_visit(origin);
        }
        self.tell_whereabouts(seat, now);
        if seat == Seat::Zero && bye == Some(Bye::Left) {
            self.end_line(now);
        }
        // A start between strangers is all or nothing.
        let is_withdrawn =
            seat == Seat::Zero && bye.is_some() && !(bye == Some(Bye::PutAside) && self.is_slow_invite());
        if self.table.is_none() && self.line.is_none() && (self.is_public() || is_withdrawn) {
            self.close(Seat::BOTH.map(|other| other == seat));
        }
    }

    pub(super) fn note_result_seen(&mut self, seat: Seat) {
        let chair = &mut self.chairs[seat.index()];
        if let Some((table, holder)) = self.table.as_ref().zip(chair.holder.as_ref())
            && table.ruling().is_some()
            && !std::mem::replace(&mut chair.has_seen_result, true)
        {
            self.out.storage(Job::ResultSeen(table.id(), holder.player.clone()));
        }
    }

    pub(super) fn seat_of(&self, link: LinkId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.chairs[seat.index()].link() == Some(link))
    }

    pub(super) fn presence(&mut self, seat: Seat, now: Timestamp) -> Presence {
        self.chairs[seat.index()].absence.presence(seat, self.table.as_ref(), now)
    }

    pub(super) fn put_aside(&mut self, now: Timestamp) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.presence(seat, now) == Presence::PutAside)
    }

    fn save_put_aside(&mut self, now: Timestamp) {
        let seats = self.put_aside(now);
        if let Some(table) = &self.table {
            self.out.storage(Job::PutAside(table.id(), seats));
        }
    }

    pub(super) fn tell_whereabouts(&mut self, about: Seat, now: Timestamp) {
        let presence = self.presence(about, now);
        let whereabouts = match (&self.chairs[about.index()].peer, presence) {
            (Some(peer), _) => Whereabouts::Here(peer.who.key),
            (None, Presence::Away { since, .. }) => Whereabouts::AwayFor(now.since(since)),
            (None, Presence::PutAside) => Whereabouts::Gone(Bye::PutAside),
            (None, Presence::Left) => Whereabouts::Gone(Bye::Left),
            (None, _) => return,
        };
        self.send(about.other(), Message::Opponent(whereabouts));
    }
}
