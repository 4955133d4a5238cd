//! Keeping the two copies of the log the same, and writing what a seat owes without being asked.

use visavis_net::{Message, Status};
use visavis_table::{
    Action, CheckedEnding, CheckedEntry, Due, Ending, EndingKind, Entry, MatchId, Ruling, Signed, Timestamp,
};

use super::Session;
use crate::Problem;

impl Session {
    /// Saves an entry of either seat, and only then passes it on.
    pub(super) fn append(&mut self, entry: CheckedEntry, now: Timestamp) -> Result<(), Problem> {
        let replica = self.replica.as_mut().ok_or(Problem::NotStarted)?;
        let mine = entry.signed().author() == self.seat;
        let message = Message::Entries(replica.table.id(), vec![entry.signed().clone()]);
        let agreed = match &entry.entry().action {
            Action::Agree(offer) => offer.peek().ok().map(|offer| offer.kind),
            _ => None,
        };
        let mut judge = self.judge.clone();
        judge.note(&entry);
        replica.append(entry, now)?;
        self.judge = judge;
        self.absence.log_moved();
        self.offers.close_all(agreed, &mut self.out);
        self.publish(message, mine);
        Ok(())
    }

    pub(super) fn end(&mut self, kind: EndingKind, now: Timestamp) -> Result<(), Problem> {
        let ending = self.started()?.write_ending(self.seat, kind, &self.profile.identity)?;
        self.conclude(ending, now)
    }

    fn conclude(&mut self, ending: CheckedEnding, now: Timestamp) -> Result<(), Problem> {
        let replica = self.replica.as_mut().ok_or(Problem::NotStarted)?;
        let mine = ending.signed().author() == self.seat;
        let message = Message::Ending(replica.table.id(), ending.signed().clone());
        replica.conclude(ending, now)?;
        // Of two claims the first counts, so a spectator who has only just connected needs that one first.
        let earlier = replica.table.endings().find(|known| (known.author() == self.seat) != mine);
        if let Some(earlier) = earlier.map(|earlier| Message::Ending(replica.table.id(), earlier.clone())) {
            self.show_watchers(&earlier);
        }
        self.offers.close_all(None, &mut self.out);
        self.publish(message, mine);
        Ok(())
    }

    fn publish(&mut self, message: Message, mine: bool) {
        if mine {
            self.send(message.clone());
        }
        self.show_watchers(&message);
        if let Some(replica) = &mut self.replica {
            replica.announce(&mut self.out);
        }
    }

    pub(super) fn take_status(&mut self, status: Option<Status>, now: Timestamp) -> Result<(), Problem> {
        let Some(replica) = &mut self.replica else {
            return Ok(());
        };
        let their_turn = replica.table.due() == Some(Due::Move(self.seat.other()));
        if their_turn && status.is_some_and(|status| status.correct_clock(&mut replica.table, now)) {
            replica.announce(&mut self.out);
        }
        let missing = Status::missing(status, &replica.table).map_err(Problem::Mismatch)?;
        let ours = replica.status(now);
        let nothing_to_fetch = status.is_some_and(|theirs| {
            theirs.ruled == ours.ruled
                && ours.ruled == self.relay.is_some()
                && theirs.endings == ours.endings
                && (theirs.length <= ours.length || replica.has_claimed(self.seat))
        });
        if replica.is_over() && missing.is_empty() && nothing_to_fetch {
            self.settle();
        }
        missing.into_iter().for_each(|message| self.send(message));
        Ok(())
    }

    pub(super) fn take_entries(
        &mut self,
        id: MatchId,
        entries: Vec<Signed<Entry>>,
        now: Timestamp,
    ) -> Result<(), Problem> {
        let is_page = entries.len() > 1;
        let mut progressed = false;
        for entry in entries {
            let Some(replica) = self.replica.as_ref().filter(|replica| replica.is(id)) else {
                break;
            };
            // A claim closes the claimant's copy to a result, or a flagged player could slip in a win.
            let closed = replica.has_claimed(self.seat);
            if let Some(entry) = replica.check_entry(entry)?.filter(|entry| !(closed && entry.ends_game())) {
                self.append(entry, now)?;
                progressed = true;
            }
        }
        // Asks for the next page, or confirms the end.
        if progressed && (is_page || !self.is_running()) {
            self.send_status(now);
        }
        Ok(())
    }

    pub(super) fn take_ending(&mut self, id: MatchId, ending: Signed<Ending>, now: Timestamp) -> Result<(), Problem> {
        if let Some(replica) = self.replica.as_ref().filter(|replica| replica.is(id))
            && let Some(ending) = replica.check_ending(ending)?
        {
            self.conclude(ending, now)?;
            self.send_status(now);
        }
        Ok(())
    }

    pub(super) fn take_ruling(&mut self, id: MatchId, ruling: Ruling, now: Timestamp) -> Result<(), Problem> {
        if let Some(replica) = self.replica.as_mut().filter(|replica| replica.is(id))
            && replica.uphold(ruling, now)?
        {
            self.offers.close_all(None, &mut self.out);
            replica.announce(&mut self.out);
            self.settle();
        }
        Ok(())
    }

    /// Concedes a fallen flag, gives an owed link, or carries out what both have agreed to.
    pub(super) fn write_what_is_due(&mut self, now: Timestamp) -> Result<(), Problem> {
        if self.own_deadline().is_some_and(|deadline| now >= deadline) {
            return self.end(EndingKind::Flag, now);
        }
        let Some(table) = self.table() else {
            return Ok(());
        };
        let entry = match (table.due(), self.offers.agreed()) {
            (Some(Due::Link(seat)), _) if seat == self.seat => table.write_link(seat, &self.profile.identity)?,
            (Some(Due::Move(seat)), Some(offer)) if seat == self.seat => {
                table.write_agreement(seat, offer.clone(), &self.profile.identity, now)?
            }
            _ => return Ok(()),
        };
        self.append(entry, now)
    }

    pub(super) fn own_deadline(&self) -> Option<Timestamp> {
        self.table()?.clocks()?.deadline().filter(|(seat, _)| *seat == self.seat).map(|(_, deadline)| deadline)
    }

    /// At a relay, that is the relay's business.
    pub(super) fn judge_flag(&mut self, now: Timestamp) -> Result<(), Problem> {
        let fell = self.relay.is_none() && self.table().is_some_and(|table| self.judge.sees_flag_fall(table));
        if fell { self.end(EndingKind::ClaimTime, now) } else { Ok(()) }
    }
}
