//! A seat's flag, the countdowns before the clocks run, and what a relay says about both.

use visavis_protocol::Status;
use visavis_table::{Digest, Due, EndingKind, MatchId, Millis, Seat, Table, Timestamp};

use super::Session;
use crate::{Countdown, Event, Presence, Problem};

/// How much longer than a countdown a program waits, where somebody else should act on it first.
const RELAY_SLACK: Millis = 5000;
const CLAIM_SLACK: Millis = 60_000;

/// A countdown that is shown is not moved for less.
const TOLERANCE: Millis = 1500;

#[derive(Default)]
pub(super) struct Timekeeping {
    /// The relay's deadline for the entry after this head.
    relays_deadline: Option<(Digest, Timestamp)>,
    countdown_told: Option<Countdown>,
    /// The link to the relay is new, and it has yet to say how long the turn has lasted.
    pub(super) awaits_relays_clock: bool,
    /// A tournament scores a game that is called off against whoever has not moved.
    is_tournament_game: bool,
}

impl Timekeeping {
    pub(super) fn shows_countdown(&self) -> bool {
        self.countdown_told.is_some()
    }

    fn countdown(&self, table: &Table) -> Option<Countdown> {
        let mut countdown = match self.relays_deadline {
            Some((head, until)) if head == table.head() => Countdown::ending_at(table, until)?,
            _ => Countdown::of(table, false)?,
        };
        if self.is_tournament_game && table.starter().is_some() {
            countdown.calls_off = false;
        }
        Some(countdown)
    }
}

impl Session {
    pub(super) fn is_out_of_time(&self, now: Timestamp) -> bool {
        self.context.own_deadline().is_some_and(|deadline| now >= deadline)
    }

    /// Ends a match in which somebody's time is up, as far as that is this program's to do.
    pub(super) fn keep_time(&mut self, now: Timestamp) -> Result<(), Problem> {
        let seat = self.seat();
        let context = &mut self.context;
        let is_relayed = context.arbiter.is_relay();
        // The copy of a slow game may be days behind.
        let Some(table) = context.copy.table().filter(|table| !table.is_slow()) else {
            return Ok(());
        };
        let presence = context.contact.presence(seat.other(), Some(table), now);
        let has_stayed_away = matches!(presence, Presence::Away { claim_at: Some(at), .. } if now >= at);
        let countdown = self.timekeeping.countdown(table);
        let is_overdue = |slack| countdown.is_some_and(|countdown| now >= countdown.until + slack);
        if table.may_abort() && (has_stayed_away || is_overdue(if is_relayed { RELAY_SLACK } else { 0 })) {
            return self.end(EndingKind::Abort, now);
        }
        if is_relayed {
            return Ok(());
        }
        let is_my_turn = table.due() == Some(Due::Move(seat));
        if is_overdue(CLAIM_SLACK) && !is_my_turn && presence == Presence::Here {
            return self.end(EndingKind::ClaimTime, now);
        }
        if (is_my_turn && is_overdue(0)) || self.is_out_of_time(now) {
            return self.end(EndingKind::Flag, now);
        }
        Ok(())
    }

    /// A flag is conceded only once the relay's clock agrees, since an outage of its own is charged to nobody.
    pub(super) fn hear_relays_clock(&mut self, status: Status, now: Timestamp) -> Result<(), Problem> {
        let seat = self.seat();
        let Some(replica) = self.context.copy.replica.as_mut().filter(|replica| replica.table.head() == status.head)
        else {
            return Ok(());
        };
        let table = &mut replica.table;
        let is_first = std::mem::take(&mut self.timekeeping.awaits_relays_clock);
        if status.ruled || table.due() != Some(Due::Move(seat)) {
            return Ok(());
        }
        let allowed = table.clocks().map(|clocks| clocks.remaining[seat.index()]);
        let is_believed = table.is_slow() || (is_first && status.turn_elapsed < now.since(table.turn_started()));
        if is_believed && status.correct_clock(table, now) {
            replica.announce(&mut self.context.out);
        }
        if self.is_out_of_time(now) && allowed.is_some_and(|allowed| status.turn_elapsed >= allowed) {
            return self.end(EndingKind::Flag, now);
        }
        Ok(())
    }

    pub(super) fn hear_of_tournament(&mut self) {
        self.timekeeping.is_tournament_game = true;
        self.context.out.event(Event::TournamentGame);
    }

    pub(super) fn hear_countdown(&mut self, id: MatchId, length: u32, until: Timestamp) {
        if let Some(table) = self.context.table().filter(|table| table.id() == id && table.length() == length) {
            self.timekeeping.relays_deadline = Some((table.head(), until));
        }
    }

    pub(super) fn hear_lag(&mut self, id: MatchId, length: u32, seat: Seat, owed: Millis) {
        let Some(replica) = self.context.copy.replica.as_mut().filter(|replica| replica.is(id)) else {
            return;
        };
        let table = &mut replica.table;
        let is_stale = table.log().iter().skip(length as usize).any(|entry| entry.author() == seat);
        if table.due().is_some() && !is_stale && length <= table.length() && table.set_lag_owed(seat, owed) {
            replica.announce(&mut self.context.out);
        }
    }

    pub(super) fn tell_countdown(&mut self, now: Timestamp) {
        let table = self.context.table();
        let countdown =
            table.and_then(|table| self.timekeeping.countdown(table).filter(|it| it.is_worth_showing(table, now)));
        let is_news = match (self.timekeeping.countdown_told, countdown) {
            (Some(told), Some(new)) => told.seat != new.seat || told.until.0.abs_diff(new.until.0) > TOLERANCE.into(),
            (told, new) => told != new,
        };
        if is_news {
            self.timekeeping.countdown_told = countdown;
            self.context.out.event(Event::Countdown(countdown));
        }
    }
}
