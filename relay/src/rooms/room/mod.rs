//! One room: two seats, their spectators, and one match after another.

mod chairs;
mod keeping;
mod listing;
mod lost_parts;
mod owners;
mod pigeonholes;
mod queue;
mod referee;
mod spectators;
#[cfg(test)]
mod tests;
mod timekeeping;
mod upgrade;
mod waiting;

use std::collections::VecDeque;

use chairs::Chair;
use listing::{Listed, RoomSummary};
use queue::Line;
use spectators::Spectators;
use upgrade::Allowance;
use visavis_protocol::{Bye, Message, ReviewLine, Secret, Status};
use visavis_session::LinkId;
use visavis_table::{Identity, MatchId, Millis, Seat, Setup, Table, Timestamp};
use waiting::{HostVisit, Lots};

use crate::{
    mail::{ForGateway, LogEvent, Mail, MailTray, Pigeonholes, RoomId, SeatHolder, Secrets, StoredMatch},
    people::Blocks,
    wall_time::WallTime,
};

/// An empty room is kept for longer than any lookup in the database takes, so that a match is
/// never brought back from a copy that lacks its ruling.
const EMPTY_TIME: Millis = 60_000;

/// The same for one that a lobby is listing among its player's games.
const LISTED_TIME: Millis = 3_600_000;

pub(super) struct Room {
    id: RoomId,
    identity: Identity,
    /// The players choose the later ones.
    first_setup: Setup,
    secrets: Secrets,
    table: Option<Table>,
    /// The terms that were passed on last, as long as there is no match.
    proposal: Option<MatchId>,
    chairs: [Chair; 2],
    spectators: Spectators,
    /// Boxed, because few rooms have one.
    line: Option<Box<Line>>,
    /// Its match has been brought back after another room had taken its code.
    pub(super) has_lost_code: bool,
    out: MailTray,
    /// Held back while anything is uncommitted.
    for_links: VecDeque<ForGateway>,
    /// How many terms and rulings are on their way to the disk.
    uncommitted: u32,
    opened: Timestamp,
    empty_since: Option<Timestamp>,
    empty_time: Millis,
    host_visit: Option<HostVisit>,
    lots: Lots,
    /// Boxed, because only slow games have them.
    pigeonholes: Option<Box<Pigeonholes>>,
    /// Counts the changes to the seats' owners and keys, and to the pigeonholes.
    revision: u32,
    wall: WallTime,
    /// When a player was last heard, or the time since then was last excused.
    in_touch: Timestamp,
    /// When the relay was last down, or out of both players' reach.
    outage_ended: Option<Timestamp>,
    listed: Option<Listed>,
    is_closed: bool,
    /// A telnet player has sat here, whose match cannot outlast the relay.
    is_fleeting: bool,
    /// A tournament's, in which only one match is played.
    is_board: bool,
    turn_saved: Timestamp,
    summary: Option<RoomSummary>,
    /// Whether the limits leave room for a slow rematch.
    pub(super) next_may_be_slow: bool,
    is_relay_behind: bool,
}

impl Room {
    /// Why the links of a closed room are dropped.
    pub const CLOSED: &str = "the room has closed";

    pub fn new(id: RoomId, identity: Identity, setup: Setup, secrets: Secrets, now: Timestamp) -> Self {
        Self {
            id,
            identity,
            first_setup: setup,
            secrets,
            table: None,
            proposal: None,
            chairs: Seat::BOTH.map(|seat| Chair::new(seat, setup.time)),
            spectators: Spectators::default(),
            line: None,
            has_lost_code: false,
            out: MailTray::default(),
            for_links: VecDeque::new(),
            uncommitted: 0,
            opened: now,
            empty_since: None,
            empty_time: EMPTY_TIME,
            host_visit: None,
            lots: Lots::default(),
            pigeonholes: None,
            revision: 0,
            wall: WallTime::default(),
            in_touch: now,
            outage_ended: None,
            listed: None,
            is_closed: false,
            is_fleeting: false,
            is_board: false,
            turn_saved: now,
            summary: None,
            next_may_be_slow: false,
            is_relay_behind: false,
        }
    }

    /// For players whom the lobby has paired, and has listed already.
    pub fn public(
        id: RoomId,
        identity: Identity,
        setup: Setup,
        watch: Secret,
        holders: [SeatHolder; 2],
        is_board: bool,
        now: Timestamp,
    ) -> Self {
        let mut room = Self::new(id, identity, setup, Secrets { code: None, watch }, now);
        for (chair, holder) in room.chairs.iter_mut().zip(holders) {
            chair.holder = Some(holder);
        }
        room.listed = Some(Listed::default());
        room.is_board = is_board;
        room
    }

    /// Any absence starts anew, and so does the turn unless it is a slow one. Nobody pays for the relay's outage.
    pub fn restored(id: RoomId, identity: Identity, stored: StoredMatch, now: Timestamp) -> Self {
        let mut table = stored.table.0;
        let turn = stored.kept.filter(|kept| kept.length == table.length()).map_or(0, |kept| kept.turn);
        table.start_turn_anew(now - turn);
        let mut room = Self::new(id, identity, table.terms().setup, stored.secrets, now);
        for ((chair, player), seat) in room.chairs.iter_mut().zip(stored.owners).zip(Seat::BOTH) {
            chair.holder = Some(SeatHolder { name: table.terms().name(seat).clone(), player });
            chair.key = table.key_of(seat);
            chair.may_be_ahead = true;
            chair.absence.vanish(now);
            if stored.put_aside[seat.index()] {
                chair.absence.say_bye(Bye::PutAside, Some(&table), now);
            }
        }
        for (chair, straggler) in room.chairs.iter_mut().zip(stored.stragglers) {
            chair.allowance = straggler.map(|straggler| Allowance::of(straggler, table.is_slow(), now));
            chair.may_know_more = straggler.is_some_and(|straggler| straggler.may_know_more);
        }
        room.table = Some(table);
        room.pigeonholes = stored.pigeonholes;
        room.hold_turn(now);
        room.is_fleeting = stored.is_fleeting;
        room.is_board = stored.kept.is_some_and(|kept| kept.is_board);
        room.note_outage(now);
        room.rule_if_over(now);
        room
    }

    pub fn linger(&mut self) {
        if self.running().is_some() && !self.is_kept() {
            (self.empty_since, self.empty_time) = (None, LISTED_TIME);
        }
    }

    pub fn id(&self) -> RoomId {
        self.id
    }

    pub fn secrets(&self) -> Secrets {
        self.secrets
    }

    pub fn is_public(&self) -> bool {
        self.secrets.code.is_none()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Of the present match, or else of the first.
    pub fn setup(&self) -> Setup {
        self.table.as_ref().map_or(self.first_setup, |table| table.terms().setup)
    }

    /// The present match, unless it is over.
    pub fn running(&self) -> Option<&Table> {
        self.table.as_ref().filter(|table| table.due().is_some())
    }

    /// The present match, and the one before for a player who has missed the start of this one.
    pub fn match_ids(&self) -> [Option<MatchId>; 2] {
        self.table.as_ref().map_or([None; 2], |table| [Some(table.id()), table.terms().series.previous])
    }

    pub fn has_proposal(&self, id: MatchId) -> bool {
        self.proposal == Some(id)
    }

    /// Every `handle_*` is called through this.
    pub fn happen(&mut self, is_relay_behind: bool, wall: WallTime, now: Timestamp, happening: impl FnOnce(&mut Self)) {
        self.wall = wall;
        self.is_relay_behind = is_relay_behind;
        happening(self);
        self.advance_queue(now);
        self.update_listing(now);
    }

    pub fn handle_message(&mut self, link: LinkId, message: Message, silence: Millis, now: Timestamp) {
        if let Some((seat, witness)) = self.take_witness(link) {
            return self.hear_witness(seat, witness, message, now);
        }
        match self.seat_of(link) {
            Some(seat) => self.hear_player(seat, link, message, silence, now),
            None => self.hear_spectator(link, message, now),
        }
    }

    pub fn handle_lost(&mut self, link: LinkId, now: Timestamp) {
        self.take_witness(link);
        match self.seat_of(link) {
            Some(seat) => self.vacate(seat, None, now),
            None => self.remove_spectator(link),
        }
    }

    /// Repeats something that they know, so that they see that the relay is there.
    pub fn handle_unanswered(&mut self, link: LinkId, now: Timestamp) {
        let messages = match self.seat_of(link) {
            Some(_) => vec![self.status(now)],
            None => self.spectators.audience().roll(),
        };
        self.for_links.extend(messages.into_iter().map(|message| ForGateway::Send(link, message)));
    }

    pub fn handle_commit(&mut self) {
        self.uncommitted = self.uncommitted.saturating_sub(1);
    }

    /// Called once a second.
    pub fn handle_time(&mut self, now: Timestamp) {
        self.keep_time(now);
        self.look_after_spectators(now);
        self.look_after_line(now);
        if self.is_closed {
            return;
        }
        let is_needed = self.is_kept() || self.holds_anything() || self.absent_host().is_some();
        if self.links().next().is_none() && self.uncommitted == 0 && !is_needed {
            self.is_closed = now.since(*self.empty_since.get_or_insert(now)) >= self.empty_time;
        } else {
            self.empty_since = None;
        }
        if self.table.is_none() && self.line.is_none() && self.has_waited_enough(now) {
            // If both are there, either may be holding the terms up.
            let absent = self.chairs.each_ref().map(|chair| chair.peer.is_none());
            self.close(if absent == [false; 2] { [true; 2] } else { absent });
        }
    }

    /// While terms or a ruling are on their way to the disk, nothing reaches a link.
    pub fn poll_mail(&mut self, blocks: &Blocks) -> Option<Mail> {
        if let Some(mail) = self.out.pop() {
            return Some(mail);
        }
        while self.uncommitted == 0 {
            let Some(mail) = self.for_links.pop_front() else {
                // Thousands of rooms would each keep kilobytes for mail, which they hold for microseconds.
                self.for_links = VecDeque::new();
                self.out = MailTray::default();
                break;
            };
            match mail {
                ForGateway::Send(link, message) => {
                    if let Some(message) = self.without_the_blocked(link, message, blocks) {
                        return Some(Mail::Gateway(ForGateway::Send(link, message)));
                    }
                }
                other => return Some(Mail::Gateway(other)),
            }
        }
        None
    }

    /// It will be the next that is polled.
    pub fn put_back(&mut self, mail: Mail) {
        self.out.put_back(mail);
    }

    fn hear_player(&mut self, seat: Seat, link: LinkId, message: Message, silence: Millis, now: Timestamp) {
        self.in_touch = now;
        // Answering a heartbeat shares a packet with its acknowledgment.
        if matches!(message, Message::Status(_)) {
            self.send(seat, self.status(now));
            self.tell_time(seat, now);
            self.send_kept_lines(seat);
        }
        let chair = &mut self.chairs[seat.index()];
        if let Some(table) = &self.table {
            chair.judge.hear(table, silence, now);
        }
        if let Message::Bye(bye) = message {
            self.drop_link(link, "left");
            return self.vacate(seat, Some(bye), now);
        }
        if message.is_between_players() {
            if !chair.chatter.allow(now) {
                return self.drop_link(link, "too many messages");
            }
            if let Some(message) = self.keep_for_opponent(seat, message, now) {
                self.pass_on(seat, message);
            }
        } else if let Message::Attend(id) = message {
            if self.match_ids()[0] == Some(id) && self.chairs[seat.index()].chatter.allow(now) {
                self.hear_attendance(seat);
            }
        } else if let (Message::QueueOrder(order), Seat::Zero) = (&message, seat) {
            self.order_queue(*order, now);
        } else if let (Message::RemoveWatcher(number), Seat::Zero) = (&message, seat) {
            self.remove_watcher(LinkId(*number));
        } else if let Err(refusal) = self.referee(seat, message, now) {
            self.out.log(LogEvent::Refused { link, refusal: refusal.to_string() });
            self.send(seat, Message::Bye(Bye::Mismatch));
            self.drop_link(link, "sent something invalid");
        }
        self.release_chat();
        self.release_delayed(now);
    }

    fn pass_on(&mut self, from: Seat, message: Message) {
        match &message {
            Message::Proposal(proposal) if self.table.is_none() => self.proposal = Some(proposal.id()),
            Message::OpenGallery(open) => self.chairs[from.index()].opens_gallery = *open,
            Message::Rematch(_, setup) if !self.may_go_on(setup) => return self.send(from, Message::DeclineRematch),
            Message::Review { line: Some(line), .. } if line.tried.len() > ReviewLine::MOST_TRIED => return,
            _ => {}
        }
        self.send(from.other(), message);
    }

    /// Whether there may be another match, with this setup.
    fn may_go_on(&self, setup: &Setup) -> bool {
        !self.is_board && (!setup.is_slow() || self.next_may_be_slow)
    }

    /// Before the first match, because of these seats. Whoever is left dials again, and queues or is told.
    fn close(&mut self, at_fault: [bool; 2]) {
        self.report_failed_start(at_fault);
        self.forget_invite();
        let left: Vec<LinkId> = self.links().collect();
        for link in left {
            self.drop_link(link, Self::CLOSED);
        }
        self.is_closed = true;
    }

    fn status(&self, now: Timestamp) -> Message {
        Message::Status(self.table.as_ref().map(|table| Status::of(table, now)))
    }

    fn links(&self) -> impl Iterator<Item = LinkId> + '_ {
        let witnesses = self.chairs.iter().filter_map(|chair| Some(chair.witness.as_ref()?.link));
        self.chairs.iter().filter_map(Chair::link).chain(witnesses).chain(self.spectators.links())
    }

    fn send(&mut self, seat: Seat, message: Message) {
        if let Some(link) = self.chairs[seat.index()].link() {
            self.for_links.push_back(ForGateway::Send(link, message));
        }
    }

    /// Passes on a new part of the match. The players come first, so that no spectator delays them.
    fn broadcast(&mut self, part: &Message, except: Option<Seat>) {
        for seat in Seat::BOTH {
            if Some(seat) != except {
                self.send(seat, part.clone());
            }
        }
        self.show_spectators(part);
    }

    fn drop_link(&mut self, link: LinkId, cause: &str) {
        self.for_links.push_back(ForGateway::Drop(link, cause.to_owned()));
    }
}
