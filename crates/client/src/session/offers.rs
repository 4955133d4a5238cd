//! Offers of a draw or a takeback.

use visavis_net::Message;
use visavis_table::{Digest, MatchId, Offer, OfferKind, Signed, Timestamp};

use super::Session;
use crate::{Ask, AskState, Event, Problem, machine::Outputs, throttle::Throttle};

/// An offer at the log's present head.
struct Open {
    kind: OfferKind,
    asked_by_me: bool,
    signed_by_me: bool,
    signed_by_them: Option<Signed<Offer>>,
}

impl Open {
    fn ask(&self) -> Ask {
        if self.kind == OfferKind::Draw { Ask::Draw } else { Ask::Takeback }
    }

    fn tell(&self, state: AskState, out: &mut Outputs) {
        out.event(Event::Offer { ask: self.ask(), mine: self.asked_by_me, state });
    }
}

pub(super) struct Offers {
    open: Vec<Open>,
    /// Offers that are accepted cost nothing. These two also cover rematches.
    pub(super) my_limit: Throttle,
    /// Looser than `my_limit`, so that only a program that ignores its own limit meets it.
    pub(super) their_limit: Throttle,
}

impl Default for Offers {
    fn default() -> Self {
        Self { open: Vec::new(), my_limit: Throttle::new(4, 15_000), their_limit: Throttle::new(8, 15_000) }
    }
}

impl Offers {
    /// The opponent's signature on something that this seat wants too.
    pub(super) fn agreed(&self) -> Option<&Signed<Offer>> {
        self.open.iter().filter(|open| open.signed_by_me).find_map(|open| open.signed_by_them.as_ref())
    }

    /// The log has moved, the game has ended or the link is gone: all but `accepted` lapse.
    pub(super) fn close_all(&mut self, accepted: Option<OfferKind>, out: &mut Outputs) {
        for open in std::mem::take(&mut self.open) {
            if Some(open.kind) == accepted {
                self.refund(open.asked_by_me);
                open.tell(AskState::Accepted, out);
            } else {
                open.tell(AskState::Lapsed, out);
            }
        }
    }

    pub(super) fn refund(&mut self, mine: bool) {
        if mine { self.my_limit.refund() } else { self.their_limit.refund() }
    }

    fn find(&self, kind: OfferKind) -> Option<usize> {
        self.open.iter().position(|open| open.kind == kind)
    }
}

impl Session {
    pub(super) fn offer(&mut self, ask: Ask, now: Timestamp) -> Result<(), Problem> {
        let kind = if ask == Ask::Draw { OfferKind::Draw } else { OfferKind::Takeback(self.seat) };
        self.started()?.may_offer(kind)?;
        if let Some(index) = self.offers.find(kind) {
            return self.sign_offer(index);
        } else if !self.is_linked() {
            return Err(Problem::OpponentAway);
        } else if !self.offers.my_limit.allow(now) {
            return Err(Problem::TooManyOffers);
        }
        let open = Open { kind, asked_by_me: true, signed_by_me: false, signed_by_them: None };
        open.tell(AskState::Pending, &mut self.out);
        self.offers.open.push(open);
        self.sign_offer(self.offers.open.len() - 1)
    }

    pub(super) fn answer_offer(&mut self, ask: Option<Ask>, accept: bool) -> Result<(), Problem> {
        let unanswered = |open: &Open| !open.signed_by_me && ask.is_none_or(|ask| ask == open.ask());
        let index = self.offers.open.iter().rposition(unanswered).ok_or(Problem::NothingToAnswer)?;
        if accept {
            return self.sign_offer(index);
        }
        let open = self.offers.open.remove(index);
        open.tell(AskState::Declined, &mut self.out);
        self.send(Message::Decline { head: self.started()?.head(), kind: open.kind });
        Ok(())
    }

    fn sign_offer(&mut self, index: usize) -> Result<(), Problem> {
        let table = self.started()?;
        let offer = table.write_offer(self.seat, self.offers.open[index].kind, &self.profile.identity)?;
        let message = Message::Offer(table.id(), offer);
        if !std::mem::replace(&mut self.offers.open[index].signed_by_me, true) {
            self.send(message);
        }
        Ok(())
    }

    pub(super) fn take_offer(&mut self, id: MatchId, signed: Signed<Offer>, now: Timestamp) -> Result<(), Problem> {
        let Some(table) = self.table().filter(|table| table.id() == id && signed.author() != self.seat) else {
            return Ok(());
        };
        let current = table.check_offer(&signed).map_err(Problem::Mismatch)?.is_some();
        let Offer { head, kind } = signed.peek().map_err(Problem::Mismatch)?;
        if let Some(index) = self.offers.find(kind).filter(|_| current) {
            self.offers.open[index].signed_by_them = Some(signed);
        } else if current && kind != OfferKind::Takeback(self.seat) && self.offers.their_limit.allow(now) {
            let open = Open { kind, asked_by_me: false, signed_by_me: false, signed_by_them: Some(signed) };
            open.tell(AskState::Pending, &mut self.out);
            self.offers.open.push(open);
        } else {
            // If it crossed an entry, that arrives first and the asker sees the offer lapse.
            self.send(Message::Decline { head, kind });
        }
        Ok(())
    }

    pub(super) fn take_decline(&mut self, head: Digest, kind: OfferKind) {
        if let Some(index) = self.offers.find(kind).filter(|_| self.table().is_some_and(|table| table.head() == head)) {
            self.offers.open.remove(index).tell(AskState::Declined, &mut self.out);
        }
    }
}
