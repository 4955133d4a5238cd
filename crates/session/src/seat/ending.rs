//! The ways in which a player ends a match off the board, or leaves it.

use visavis_protocol::{Bye, Denial, Message};
use visavis_table::{CheckedItem, EndingKind, Table, Timestamp};

use super::{Session, arbiter::Arbiter};
use crate::{Holder, Leaving, MatchView, Presence, Problem};

impl Session {
    /// The other end has refused a call. Tells whether that has settled the matter: a relay that does not know a
    /// match which never got under way, or is over, has nothing more to do with it.
    pub(crate) fn handle_denial(&mut self, denial: Denial, now: Timestamp) -> bool {
        if denial == Denial::LoggedOut {
            self.retire();
        }
        let is_dead = |table: &Table| table.may_abort() || table.due().is_none();
        // A host has gone on to the next viewer.
        let has_moved_on = denial == Denial::OtherMatch && self.context.copy.is_settled();
        if !(denial == Denial::NoSuchRoom || has_moved_on) || !self.table().is_some_and(is_dead) {
            return false;
        }
        if self.context.copy.is_running() && self.end(EndingKind::Abort, now).is_err() {
            return false;
        }
        let context = &mut self.context;
        context.copy.settle(&mut context.out);
        context.contact.relay_lost = false;
        context.contact.say_bye(Bye::Left, context.copy.table(), now);
        self.advance(now);
        true
    }

    /// Takes the match off the list of those to carry on with. Its record stays.
    pub(crate) fn retire(&mut self) {
        self.context.copy.settle(&mut self.context.out);
    }

    pub(super) fn end(&mut self, kind: EndingKind, now: Timestamp) -> Result<(), Problem> {
        let context = &self.context;
        let ending = context.copy.started()?.write_ending(context.seat, kind, &context.profile.identity)?;
        self.record(CheckedItem::Ending(ending), now)
    }

    pub(super) fn claim_win(&mut self, now: Timestamp) -> Result<(), Problem> {
        let Presence::Away { claim_at: Some(at), .. } = self.context.presence(now) else {
            return Err(Problem::NothingToClaim);
        };
        if now < at {
            return Err(Problem::ClaimTooEarly(at.since(now).div_ceil(1000)));
        }
        match self.context.arbiter {
            Arbiter::Players(_) => self.end(EndingKind::ClaimAway, now)?,
            Arbiter::Relay(_) => self.context.send(Message::ClaimWin),
        }
        Ok(())
    }

    /// Does to the match what leaving means. The link stays up until [`Self::say_bye`].
    pub(crate) fn give_up(&mut self, now: Timestamp) {
        let ended = match self.leaving(now) {
            Some(Leaving::Aborts) => self.end(EndingKind::Abort, now),
            Some(Leaving::Loses) => self.end(EndingKind::Leave, now),
            Some(Leaving::ClaimsWin) => {
                self.awaits_ruling = true;
                self.claim_win(now)
            }
            Some(Leaving::PutsAside | Leaving::LeavesOpen) | None => Ok(()),
        };
        let context = &mut self.context;
        context.out.report(ended);
        // Any other result stays on offer until it is confirmed, so that `resume` can deliver it.
        let has_nobody_to_tell = !context.is_linked() && !context.arbiter.is_relay();
        if context.copy.has_claimed(context.seat) || (context.copy.has_aborted(context.seat) && has_nobody_to_tell) {
            context.copy.settle(&mut context.out);
        }
        // A relay answers at once, and an opponent learns that this copy has the result.
        context.send_status(now);
    }

    /// After a result, `Left` tells a relay that the player has seen it.
    pub(crate) fn say_bye(&mut self, now: Timestamp) {
        let is_coming_back = self.context.copy.is_running() || !self.is_shown || self.keeps_invite();
        let bye = if is_coming_back { Bye::PutAside } else { Bye::Left };
        self.hide();
        self.end_queue(now);
        let context = &mut self.context;
        self.spectators.say_bye(bye, context, now);
        context.send(Message::Bye(bye));
    }

    /// Whether the relay keeps the room for a guest, even if its host leaves.
    pub(crate) fn keeps_invite(&self) -> bool {
        let is_slow = self.negotiation.first().is_some_and(|setup| setup.is_slow());
        self.table().is_none() && is_slow && self.context.arbiter.is_relay() && self.queue.is_none()
    }

    pub(crate) fn withdraw_invite(&mut self) {
        self.negotiation.forget_first();
    }

    /// None unless a match is running.
    fn leaving(&mut self, now: Timestamp) -> Option<Leaving> {
        let presence = self.context.presence(now);
        let table = self.table().filter(|table| table.due().is_some())?;
        let view = MatchView::new(table, Holder::Seat(self.seat()), None);
        Some(Leaving::new(
            &view,
            presence,
            self.context.copy.can_be_put_aside(),
            self.timekeeping.shows_countdown(),
            now,
        ))
    }
}
