//! A seat follows its player: from one device to the next, away from one that has logged out, and from a guest to
//! their account.

use visavis_protocol::{Bye, Denial, Message, Status};
use visavis_session::LinkId;
use visavis_table::{CheckedItem, Handover, Item, Millis, PublicKey, Refusal, Seat, SeatConsent, Timestamp};

use super::Room;
use crate::{
    mail::{Caller, ForGateway, Job, SeatHolder},
    people::{Accounts, Merger, PlayerId},
};

/// After a restart, for the opponent to bring back the last moves of a timed game, which a crash may have lost.
const REFILL_TIME: Millis = 10_000;

impl Room {
    pub fn owner(&self, seat: Seat) -> Option<&SeatHolder> {
        self.chairs[seat.index()].holder.as_ref()
    }

    pub fn owners(&self) -> impl Iterator<Item = &PlayerId> {
        self.chairs.iter().filter_map(|chair| Some(&chair.holder.as_ref()?.player))
    }

    /// Whose seat this is, if that player is at this key.
    pub fn owner_at(&self, seat: Seat, key: PublicKey, accounts: &Accounts) -> Option<&SeatHolder> {
        self.owner(seat).filter(|holder| accounts.is_at(&holder.player, key))
    }

    /// Whether this key may come to the seat, or with `takes_it` have it moved there.
    pub fn check_claim(
        &self,
        seat: Seat,
        key: PublicKey,
        takes_it: bool,
        accounts: &Accounts,
        now: Timestamp,
    ) -> Result<&SeatHolder, Denial> {
        let Some(owner) = self.owner_at(seat, key, accounts) else {
            let has_had_it = self.table.as_ref().is_some_and(|table| table.keys_of(seat).any(|former| former == key));
            return Err(if has_had_it { Denial::LoggedOut } else { Denial::NoSuchRoom });
        };
        match self.running() {
            Some(table) if table.key_of(seat) != Some(key) && !table.may_hand_over(seat) => Err(Denial::SeatStays),
            Some(table) if takes_it && !table.is_slow() && self.may_lack_moves(seat, now) => Err(Denial::RelayBusy),
            _ => Ok(owner),
        }
    }

    /// Moves the seat to the caller's key, sends them the whole match, and hangs up. They come back like any player.
    pub fn handle_taker(&mut self, seat: Seat, Caller { link, who, .. }: Caller, consent: SeatConsent, now: Timestamp) {
        let is_elsewhere = self.running().is_some_and(|table| table.key_of(seat) != Some(who.key));
        if is_elsewhere {
            if self.hand_over(seat, who.key, consent, now).is_err() {
                return self.drop_link(link, "sent something invalid");
            }
            self.send_to_fetch(seat, now);
        }
        if let Some(table) = &self.table {
            self.chairs[seat.index()].last_fetched_by = Some(who.key);
            let whole = Status::steps(None, table).into_iter().chain([self.status(now)]);
            self.for_links.extend(whole.map(|part| ForGateway::Send(link, part)));
        }
        self.drop_link(link, "has fetched the match");
    }

    /// Whether a copy that this key has saved can differ from the log only by what it has yet to send.
    pub(super) fn has_good_copy(&self, seat: Seat, key: PublicKey) -> bool {
        let has_fetched_it = self.running().is_none() && self.chairs[seat.index()].last_fetched_by == Some(key);
        self.table.as_ref().is_none_or(|table| table.key_of(seat) == Some(key) || has_fetched_it)
    }

    /// Whoever sits there has no good copy of the match.
    pub(super) fn send_to_fetch(&mut self, seat: Seat, now: Timestamp) {
        if let Some(link) = self.chairs[seat.index()].link() {
            self.tell_to_fetch(link, seat);
            self.vacate(seat, None, now);
        }
    }

    pub(super) fn tell_to_fetch(&mut self, link: LinkId, seat: Seat) {
        if let Some(table) = &self.table {
            let news = Message::SeatWaits { id: table.id(), seat, is_over: table.due().is_none() };
            self.for_links.push_back(ForGateway::Send(link, news));
        }
        self.drop_link(link, "has to fetch the match");
    }

    pub fn is_held_by(&self, player: &PlayerId) -> bool {
        self.owners().any(|owner| owner == player)
    }

    /// The relay takes the seat back, so that nothing which that device signs from now on counts, even after it has
    /// logged in again.
    pub fn handle_logout(&mut self, player: &PlayerId, key: PublicKey, now: Timestamp) {
        for seat in Seat::BOTH {
            if self.owner(seat).is_none_or(|owner| owner.player != *player) {
                continue;
            }
            if let Some(witness) = self.chairs[seat.index()].witness.take_if(|it| it.who.key == key) {
                self.for_links.push_back(ForGateway::Dismiss(witness.link, Bye::LoggedOut));
            }
            if let Some(link) = self.chairs[seat.index()].peer.as_ref().filter(|it| it.who.key == key).map(|it| it.link)
            {
                self.for_links.push_back(ForGateway::Dismiss(link, Bye::LoggedOut));
                self.vacate(seat, None, now);
            }
            if let Some(table) = self.running()
                && table.key_of(seat) == Some(key)
                && table.may_hand_over(seat)
                && !self.may_lack_moves(seat, now)
            {
                let consent = SeatConsent::new(table.id(), seat, &self.identity);
                // The relay's own consent is good.
                let _ = self.hand_over(seat, self.identity.public(), consent, now);
            }
        }
    }

    /// Nobody gets both seats of a game in this way.
    pub fn handle_merger(&mut self, Merger { guest, account, is_new }: &Merger) {
        let has_ended = self.table.is_some() && self.running().is_none();
        if (has_ended && !is_new) || self.owners().filter(|owner| [guest, account].contains(owner)).count() > 1 {
            return;
        }
        for holder in self.chairs.iter_mut().filter_map(|chair| chair.holder.as_mut()) {
            if holder.player == *guest {
                holder.player = account.clone();
            }
        }
        self.revision += 1;
        self.save_invite();
    }

    /// A player's copy may have handovers that a database from a backup lacks.
    pub(super) fn take_handover(&mut self, handover: Handover, now: Timestamp) -> Result<(), Refusal> {
        let Some(table) = &mut self.table else { return Ok(()) };
        let number = table.handovers().len() as u16;
        let Some(checked @ CheckedItem::Handover(_)) = table.check_item(Item::Handover(handover.clone()))? else {
            return Ok(());
        };
        table.apply(checked, now);
        let id = table.id();
        for (chair, seat) in self.chairs.iter_mut().zip(Seat::BOTH) {
            chair.key = table.key_of(seat);
        }
        self.revision += 1;
        self.commit_first(Job::Handover { room: self.id, id, number, handover: handover.clone() });
        self.broadcast(&Message::Handovers(id, vec![handover]), None);
        Ok(())
    }

    fn hand_over(&mut self, seat: Seat, key: PublicKey, consent: SeatConsent, now: Timestamp) -> Result<(), Refusal> {
        let table = self.running().ok_or(Refusal::GameOver)?;
        self.take_handover(table.write_handover(seat, key, consent, &self.identity), now)
    }

    /// A handover now could void a move of this seat that the opponent has answered already.
    fn may_lack_moves(&self, seat: Seat, now: Timestamp) -> bool {
        let is_slow = self.running().is_some_and(|table| table.is_slow());
        !is_slow && self.chairs[seat.other().index()].may_be_ahead && now.since(self.opened) < REFILL_TIME
    }
}
