//! Keeping a slow game's chat and offers until the other player has come to see them.

use std::collections::VecDeque;

use visavis_protocol::{LineId, Message};
use visavis_table::{ChatText, Digest, Ground, Offer, OfferKind, Seat, Setup, Signed, Timestamp};

use super::Room;
use crate::mail::{Job, KeptLine, Pigeonholes};

/// Unread, for one seat. A line beyond that is not acknowledged, so it stays with its author.
const MAX_LINES: usize = 50;

/// What a player's program takes at once.
const LINES_A_HEARTBEAT: usize = 10;

fn line_id(line: &KeptLine) -> LineId {
    LineId { run: line.run, number: line.number }
}

impl Room {
    /// Gives the message back if it is to be passed on as in any other game.
    pub(super) fn keep_for_opponent(&mut self, from: Seat, message: Message, now: Timestamp) -> Option<Message> {
        let Some(table) = self.table.as_ref().filter(|table| table.terms().is_slow()) else {
            return Some(message);
        };
        let has_ruling = table.ruling().is_some();
        match message {
            Message::Chat(id, text) => self.keep_line(from, id, text),
            Message::ChatSeen(seen) => self.drop_lines(from, seen),
            Message::Offer(id, offer) if id == table.id() => self.keep_offer(from, offer, now),
            Message::Decline { head, kind } => self.drop_offers(from, head, kind),
            Message::Rematch(id, setup) if id == table.id() && has_ruling && setup.is_slow() => {
                self.keep_rematch(from, setup, now);
            }
            Message::Rematch(..) | Message::WithdrawRematch(_) => {
                self.drop_rematch(from);
                return Some(message);
            }
            Message::DeclineRematch => {
                self.drop_rematch(from.other());
                return Some(message);
            }
            _ => return Some(message),
        }
        None
    }

    /// The player is looking at the match as it stands here.
    pub(super) fn hear_attendance(&mut self, seat: Seat) {
        let Some(table) = &self.table else { return };
        let id = table.id();
        self.note_result_seen(seat);
        if !std::mem::replace(&mut self.chairs[seat.index()].attends, true)
            && let Some(holes) = self.pigeonholes.as_deref()
        {
            // Declined offers go first, or one would pass for the acceptance of an open one.
            let mut kept = Vec::new();
            for offer in holes.declined.iter().filter(|offer| offer.author() == seat) {
                kept.push(Message::Offer(id, offer.clone()));
                kept.extend(offer.peek().map(|Offer { head, kind }| Message::Decline { head, kind }));
            }
            kept.extend(holes.offers.iter().map(|offer| Message::Offer(id, offer.clone())));
            kept.extend(holes.rematch[seat.index()].map(Message::OwnRematch));
            kept.extend(holes.rematch[seat.other().index()].map(|setup| Message::Rematch(id, setup)));
            if holes.declined.iter().any(|offer| offer.author() == seat) {
                self.change_pigeonholes(|holes| holes.declined.retain(|offer| offer.author() != seat));
            }
            self.send_kept_lines(seat);
            for message in kept {
                self.send(seat, message);
            }
        }
        self.send(seat, Message::Attend(id));
    }

    /// With each heartbeat, until they are acknowledged.
    pub(super) fn send_kept_lines(&mut self, seat: Seat) {
        let Some(holes) = &self.pigeonholes else { return };
        let lines = holes.lines[seat.index()].iter().take(LINES_A_HEARTBEAT);
        for message in lines.map(|line| Message::Chat(line_id(line), line.text.clone())).collect::<Vec<_>>() {
            self.send_if_attending(seat, message);
        }
    }

    /// The log has moved on, the game has ended, or the next has begun.
    pub(super) fn let_offers_lapse(&mut self) {
        let has_offers = |holes: &Pigeonholes| !(holes.offers.is_empty() && holes.declined.is_empty());
        if self.pigeonholes.as_deref().is_some_and(has_offers) {
            self.change_pigeonholes(|holes| (holes.offers, holes.declined) = Default::default());
        }
    }

    /// Unread lines go along to the next match, if that is slow too.
    pub(super) fn empty_pigeonholes(&mut self) -> Option<Pigeonholes> {
        let holes = self.pigeonholes.as_deref()?;
        let lines =
            Pigeonholes { lines: holes.lines.clone(), last_lines: holes.last_lines.clone(), ..Pigeonholes::default() };
        self.change_pigeonholes(|holes| *holes = Pigeonholes::default());
        self.pigeonholes = None;
        Some(lines)
    }

    /// Rules a draw that both seats have offered, and tells whether there was one. The mover would write it into the
    /// log, and must not lose on time for being away.
    pub(super) fn rule_agreed_draw(&mut self, now: Timestamp) -> bool {
        let offer = |seat| self.pigeonholes.as_ref()?.offer_by(seat, OfferKind::Draw).cloned();
        let [Some(zero), Some(one)] = Seat::BOTH.map(offer) else { return false };
        self.rule(Ground::Agreed(Box::new([zero, one])), now).is_ok()
    }

    pub(super) fn holds_anything(&self) -> bool {
        let is_fresh = |holes: &Pigeonholes| self.wall.since(holes.changed) < Pigeonholes::KEEPING_TIME;
        self.pigeonholes.as_deref().is_some_and(|holes| holes.hold_anything() && is_fresh(holes))
    }

    /// Nothing reaches the players until the change is on the disk.
    pub(super) fn change_pigeonholes(&mut self, change: impl FnOnce(&mut Pigeonholes)) {
        let Some(table) = &self.table else { return };
        let holes = self.pigeonholes.get_or_insert_default();
        change(holes);
        holes.changed = self.wall;
        let job = Job::Pigeonholes(self.id, table.id(), holes.clone());
        self.revision += 1;
        self.commit_first(job);
    }

    fn keep_line(&mut self, from: Seat, id: LineId, text: ChatText) {
        let holes = self.pigeonholes.get_or_insert_default();
        let last = holes.last_lines[from.index()].iter();
        let mut last_lines: VecDeque<LineId> = last.map(|&(run, number)| LineId { run, number }).collect();
        let (is_new, seen) = id.admit(&mut last_lines, || holes.lines[from.other().index()].len() < MAX_LINES);
        if is_new {
            self.change_pigeonholes(|holes| {
                holes.last_lines[from.index()] =
                    last_lines.iter().take(4).map(|last| (last.run, last.number)).collect();
                holes.lines[from.other().index()].push(KeptLine { run: id.run, number: id.number, text });
            });
            self.send_kept_lines(from.other());
        }
        if let Some(seen) = seen {
            self.send(from, Message::ChatSeen(seen));
        }
    }

    fn drop_lines(&mut self, reader: Seat, seen: LineId) {
        let is_read = |line: &KeptLine| line.run == seen.run && line.number <= seen.number;
        if self.pigeonholes.as_ref().is_some_and(|holes| holes.lines[reader.index()].iter().any(is_read)) {
            self.change_pigeonholes(|holes| holes.lines[reader.index()].retain(|line| !is_read(line)));
        }
    }

    fn keep_offer(&mut self, from: Seat, offer: Signed<Offer>, now: Timestamp) {
        let Some(table) = &self.table else { return };
        let (id, mover) = (table.id(), table.awaited());
        let Ok(Some(kind)) = table.check_offer(&offer) else { return };
        let holes = self.pigeonholes.get_or_insert_default();
        let theirs = holes.offer_by(from.other(), kind);
        let is_unasked_consent = theirs.is_none() && kind == OfferKind::Takeback(from.other());
        if offer.author() != from || holes.offer_by(from, kind).is_some() || is_unasked_consent {
            return;
        }
        self.change_pigeonholes(|holes| {
            holes.declined.retain(|declined| *declined != offer);
            holes.offers.push(offer.clone());
        });
        self.send_if_attending(from.other(), Message::Offer(id, offer));
        if mover.is_some_and(|mover| !self.chairs[mover.index()].attends) {
            self.rule_agreed_draw(now);
        }
    }

    /// One seat has declined an offer, or withdrawn its own.
    fn drop_offers(&mut self, from: Seat, head: Digest, kind: OfferKind) {
        let is_meant = |offer: &Signed<Offer>| offer.peek() == Ok(Offer { head, kind });
        let Some(asked) = self.pigeonholes.as_ref().and_then(|holes| holes.offers.iter().find(|it| is_meant(it)))
        else {
            return;
        };
        let untold = (asked.author() != from && !self.chairs[from.other().index()].attends).then(|| asked.clone());
        self.change_pigeonholes(|holes| {
            holes.offers.retain(|offer| !is_meant(offer));
            holes.declined.retain(|offer| !is_meant(offer));
            holes.declined.extend(untold);
        });
        self.send_if_attending(from.other(), Message::Decline { head, kind });
    }

    fn keep_rematch(&mut self, from: Seat, setup: Setup, now: Timestamp) {
        let Some(table) = &self.table else { return };
        if setup.check().is_err() || !setup.may_follow(&table.terms().setup) || !self.may_go_on(&setup) {
            return self.send(from, Message::DeclineRematch);
        }
        let id = table.id();
        if self.pigeonholes.as_ref().is_some_and(|holes| holes.rematch[from.other().index()] == Some(setup)) {
            return self.begin_slow_game(setup, now);
        }
        self.change_pigeonholes(|holes| holes.rematch[from.index()] = Some(setup));
        self.send_if_attending(from.other(), Message::Rematch(id, setup));
    }

    fn drop_rematch(&mut self, of: Seat) {
        if self.pigeonholes.as_ref().is_some_and(|holes| holes.rematch[of.index()].is_some()) {
            self.change_pigeonholes(|holes| holes.rematch[of.index()] = None);
        }
    }

    fn send_if_attending(&mut self, seat: Seat, message: Message) {
        if self.chairs[seat.index()].attends {
            self.send(seat, message);
        }
    }
}
