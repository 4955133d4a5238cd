//! Keeping the two copies of the log the same, and writing what a seat owes without being asked.

use visavis_protocol::{Message, Status};
use visavis_table::{Action, CheckedItem, Due, Ground, Item, MatchId, OfferKind, Timestamp};

use super::Session;
use crate::Problem;

/// The offer that an item carries out.
fn accepted_offer(checked: &CheckedItem) -> Option<OfferKind> {
    if let CheckedItem::Entry(entry) = checked
        && let Action::Agree(offer) = &entry.entry().action
    {
        return offer.peek().ok().map(|offer| offer.kind);
    }
    None
}

impl Session {
    /// Saves an item, whoever has signed it, and only then passes it on.
    pub(super) fn record(&mut self, checked: CheckedItem, now: Timestamp) -> Result<(), Problem> {
        let context = &mut self.context;
        let replica = context.copy.replica.as_mut().ok_or(Problem::NotStarted)?;
        let id = replica.table.id();
        let item = checked.item();
        let accepted = accepted_offer(&checked);
        let earlier_ending = replica.table.endings().next().cloned();
        replica.save(&item, now)?;
        if let CheckedItem::Entry(entry) = &checked {
            context.arbiter.note(entry);
            context.contact.log_moved();
        }
        replica.table.apply(checked, now);
        let is_ruled_draw = matches!(replica.table.ground(), Some(Ground::Agreed(_)));
        let accepted = if is_ruled_draw { Some(OfferKind::Draw) } else { accepted };
        self.delivery.note_item(&item, context.seat, replica.table.length(), now);
        if !matches!(item, Item::Handover(_)) {
            self.offers.close_all(accepted, context);
        }

        let author = match &item {
            Item::Entry(entry) => Some(entry.author()),
            Item::Ending(ending) => Some(ending.author()),
            Item::Ruling(_) | Item::Handover(_) => None,
        };
        // Of two claims the first counts, so a spectator who has only just connected needs that one first.
        if let (Item::Ending(_), Some(earlier)) = (&item, earlier_ending) {
            self.spectators.show(&Message::Ending(id, earlier), context);
        }
        let message = Message::of_item(id, item);
        if author == Some(context.seat) {
            context.send(message.clone());
        }
        self.spectators.show(&message, context);
        context.copy.announce(&mut context.out);
        if matches!(message, Message::Ruling(..)) {
            context.copy.settle(&mut context.out);
            self.attend();
        }
        Ok(())
    }

    pub(super) fn hear_status(&mut self, status: Option<Status>, now: Timestamp) -> Result<(), Problem> {
        if let Some(status) = status
            && self.context.arbiter.is_relay()
        {
            self.has_been_seated = true;
            let conceded = self.hear_relays_clock(status, now);
            self.context.out.report_once(conceded);
        }
        let context = &mut self.context;
        let Some(replica) = &mut context.copy.replica else {
            return Ok(());
        };
        if let Some(status) = status {
            replica.note_status(status);
        }
        if let Some(length) = status.and_then(|status| status.turn_length(&replica.table)) {
            context.arbiter.hear_turn_length(length);
        }
        let their_turn = replica.table.due() == Some(Due::Move(context.seat.other()));
        if their_turn && status.is_some_and(|status| status.correct_clock(&mut replica.table, now)) {
            replica.announce(&mut context.out);
        }
        let missing = Status::missing(status, &replica.table).map_err(Problem::Mismatch)?;
        let ours = replica.status(now);
        let nothing_to_fetch = status.is_some_and(|theirs| {
            theirs.ruled == ours.ruled
                && ours.ruled == context.arbiter.is_relay()
                && theirs.endings == ours.endings
                && (theirs.length <= ours.length || replica.has_claimed(context.seat))
        });
        let awaits_signature = self.negotiation.awaits_signature(context.arbiter.is_relay());
        if replica.is_over() && missing.is_empty() && nothing_to_fetch && !awaits_signature {
            context.copy.settle(&mut context.out);
        }
        for message in missing {
            context.send(message);
        }
        if let Some(status) = status {
            self.note_their_status(status, now);
        }
        Ok(())
    }

    pub(super) fn hear_items(&mut self, id: MatchId, items: Vec<Item>, now: Timestamp) -> Result<(), Problem> {
        let is_page = items.len() > 1;
        let is_ruling = matches!(items[..], [Item::Ruling(_)]);
        let mut progressed = false;
        for item in items {
            let Some(replica) = self.context.copy.replica.as_ref().filter(|replica| replica.is(id)) else {
                break;
            };
            let Some(checked) = replica.check(item)? else {
                continue;
            };
            // A claim closes the claimant's copy to a result, or a flagged player could slip in a win.
            let ends_game = matches!(&checked, CheckedItem::Entry(entry) if entry.ends_game());
            if !(ends_game && self.context.copy.has_claimed(self.context.seat)) {
                self.record(checked, now)?;
                progressed = true;
            }
        }
        // Asks for the next page, or confirms the end.
        let is_catching_up = self.context.is_slow() && !self.delivery.is_attending();
        if progressed && (is_catching_up || (!is_ruling && (is_page || !self.context.copy.is_running()))) {
            self.context.send_status(now);
        }
        Ok(())
    }

    /// Gives an owed link, or carries out what both have agreed to.
    pub(super) fn write_what_is_due(&mut self, now: Timestamp) -> Result<(), Problem> {
        let table = match self.table() {
            Some(table) if !self.is_out_of_time(now) => table,
            _ => return Ok(()),
        };
        let identity = &self.context.profile.identity;
        let entry = match (table.due(), self.offers.agreed()) {
            (Some(Due::Link(seat)), _) if seat == self.seat() => table.write_link(seat, identity)?,
            (Some(Due::Move(seat)), Some(offer)) if seat == self.seat() => {
                table.write_agreement(seat, offer.clone(), identity, now)?
            }
            _ => return Ok(()),
        };
        self.record(CheckedItem::Entry(entry), now)
    }
}
