//! Flags, countdowns and absences, and seeing to it that nobody pays for an outage.

use visavis_protocol::Message;
use visavis_session::{AWAY_LIMIT, Countdown, Presence};
use visavis_table::{Ground, Millis, Seat, Timestamp};

use super::Room;

/// How long it may take a program to notice that the relay is back.
const REDIAL_TIME: Millis = 10_000;

impl Room {
    /// Called once a second.
    pub(super) fn keep_time(&mut self, now: Timestamp) {
        match self.running() {
            None => return,
            Some(table) if table.is_slow() => return self.keep_slow_time(now),
            Some(_) => {}
        }
        if self.chairs.iter().all(|chair| chair.peer.is_none() && !chair.has_left_claim) {
            return self.stand_still(now);
        }
        if let Some((seat, ground)) = Seat::BOTH.into_iter().find_map(|seat| Some((seat, self.fault_of(seat, now)?))) {
            // A running match is all that these grounds need.
            let _ = self.rule_against(seat, ground, now);
        }
    }

    pub fn note_outage(&mut self, now: Timestamp) {
        self.outage_ended = Some(now);
        for chair in &mut self.chairs {
            chair.is_owed_grace = true;
        }
    }

    /// Gives a player who comes back after an outage the time that dialing has taken.
    pub(super) fn give_grace(&mut self, seat: Seat, now: Timestamp) {
        if std::mem::take(&mut self.chairs[seat.index()].is_owed_grace)
            && self.follows_outage(now)
            && let Some(ended) = self.outage_ended
            && let Some(table) = self.table.as_mut().filter(|table| table.awaited() == Some(seat))
        {
            table.delay_turn(now.since(ended).min(REDIAL_TIME), now);
        }
    }

    pub(super) fn follows_outage(&self, now: Timestamp) -> bool {
        self.outage_ended.is_some_and(|ended| now.since(ended) <= AWAY_LIMIT)
    }

    pub(super) fn has_stayed_away(&mut self, seat: Seat, now: Timestamp) -> bool {
        matches!(self.presence(seat, now), Presence::Away { claim_at: Some(at), .. } if now >= at)
    }

    /// Tells a player what their copy of the log does not show: the countdown, and any lag that is owed.
    pub(super) fn tell_time(&mut self, listener: Seat, now: Timestamp) {
        let Some(table) = self.running() else {
            return;
        };
        let id = table.id();
        let length = table.length();
        if let Some(countdown) = self.countdown() {
            self.send(listener, Message::Countdown { id, length, left: countdown.until.since(now) });
        }
        for seat in Seat::BOTH {
            let owed = self.chairs[seat.index()].judge.lag_owed();
            if owed > 0 {
                self.send(listener, Message::Lag { id, length, seat, owed });
            }
        }
    }

    /// When both players are gone, it may be the relay that is cut off.
    fn stand_still(&mut self, now: Timestamp) {
        let silence = now.since(std::mem::replace(&mut self.in_touch, now));
        if let Some(table) = &mut self.table {
            table.delay_turn(silence, now);
        }
        for chair in &mut self.chairs {
            chair.absence.excuse(silence, now);
        }
        self.note_outage(now);
    }

    /// The ground on which the match is to end against this seat now, if any.
    fn fault_of(&mut self, seat: Seat, now: Timestamp) -> Option<Ground> {
        let has_stayed_away = self.has_stayed_away(seat, now);
        let table = self.running()?;
        let judge = &self.chairs[seat.index()].judge;
        if judge.sees_flag_fall(table) {
            return Some(if judge.is_far_behind() { Ground::Away(seat) } else { Ground::OutOfTime(seat) });
        }
        let is_overdue = self.countdown().is_some_and(|countdown| countdown.seat == seat && now >= countdown.until);
        // Otherwise it is for the opponent to claim the win, or to wait on.
        let needs_no_claim = !table.both_have_played()
            || self.time_left(seat, now) == Some(0)
            || self.chairs[seat.other().index()].has_left_claim;
        let has_left_claim = self.chairs[seat.index()].has_left_claim;
        ((is_overdue || (has_stayed_away && needs_no_claim)) && !has_left_claim).then_some(Ground::Away(seat))
    }

    pub(super) fn countdown(&self) -> Option<Countdown> {
        Countdown::of(self.table.as_ref()?, self.is_public())
    }

    fn time_left(&self, seat: Seat, now: Timestamp) -> Option<Millis> {
        Some(self.table.as_ref()?.clocks()?.left(seat, now))
    }
}
