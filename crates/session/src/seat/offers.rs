//! Offers of a draw or a takeback.

use visavis_protocol::Message;
use visavis_table::{Digest, MatchId, Offer, OfferKind, Signed, Timestamp};

use super::context::Context;
use crate::{Ask, AskState, Event, Problem, Throttle};

/// How often each side may ask for anything, rematches included. Offers that are accepted cost nothing.
pub(super) struct OfferLimits {
    pub(super) mine: Throttle,
    /// Looser than `mine`, so that only a program that ignores its own limit meets it.
    pub(super) theirs: Throttle,
}

impl OfferLimits {
    pub(super) const FRESH: Self = Self { mine: Throttle::new(4, 15_000), theirs: Throttle::new(8, 15_000) };

    pub(super) fn refund(&mut self, mine: bool) {
        if mine { self.mine.refund() } else { self.theirs.refund() }
    }
}

/// An offer at the log's present head.
struct Pending {
    kind: OfferKind,
    asked_by_me: bool,
    signed_by_me: bool,
    signed_by_them: Option<Signed<Offer>>,
}

impl Pending {
    fn ask(&self) -> Ask {
        if self.kind == OfferKind::Draw { Ask::Draw } else { Ask::Takeback }
    }

    fn tell(&self, state: AskState, context: &mut Context) {
        context.out.event(Event::Offer { ask: self.ask(), mine: self.asked_by_me, state });
    }

    fn sign(&mut self, context: &mut Context) -> Result<(), Problem> {
        let table = context.copy.started()?;
        let offer = table.write_offer(context.seat, self.kind, &context.profile.identity)?;
        if !self.signed_by_me {
            self.signed_by_me = true;
            context.send(Message::Offer(table.id(), offer));
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Offers(Vec<Pending>);

impl Offers {
    /// The opponent's signature on something that this seat wants too.
    pub(super) fn agreed(&self) -> Option<&Signed<Offer>> {
        self.0.iter().filter(|offer| offer.signed_by_me).find_map(|offer| offer.signed_by_them.as_ref())
    }

    /// The log has moved, the game has ended or the link is gone: all but `accepted` lapse.
    pub(super) fn close_all(&mut self, accepted: Option<OfferKind>, context: &mut Context) {
        for offer in self.0.drain(..) {
            if Some(offer.kind) == accepted {
                context.offer_limits.refund(offer.asked_by_me);
                offer.tell(AskState::Accepted, context);
            } else {
                offer.tell(AskState::Lapsed, context);
            }
        }
    }

    pub(super) fn make(&mut self, ask: Ask, context: &mut Context, now: Timestamp) -> Result<(), Problem> {
        let kind = if ask == Ask::Draw { OfferKind::Draw } else { OfferKind::Takeback(context.seat) };
        context.copy.started()?.may_offer(kind)?;
        if let Some(index) = self.find(kind) {
            return self.0[index].sign(context);
        }
        if !context.is_linked() && !context.is_slow() {
            return Err(Problem::OpponentAway);
        }
        if !context.offer_limits.mine.allow(now) {
            return Err(Problem::TooManyOffers);
        }
        let mut offer = Pending { kind, asked_by_me: true, signed_by_me: false, signed_by_them: None };
        offer.tell(AskState::Pending, context);
        offer.sign(context)?;
        self.0.push(offer);
        Ok(())
    }

    pub(super) fn answer(&mut self, ask: Option<Ask>, accept: bool, context: &mut Context) -> Result<(), Problem> {
        let is_meant = |offer: &Pending| !offer.signed_by_me && ask.is_none_or(|ask| ask == offer.ask());
        let index = self.0.iter().rposition(is_meant).ok_or(Problem::NothingToAnswer)?;
        if accept {
            return self.0[index].sign(context);
        }
        let offer = self.0.remove(index);
        offer.tell(AskState::Declined, context);
        context.send(Message::Decline { head: context.copy.started()?.head(), kind: offer.kind });
        Ok(())
    }

    /// The opponent keeps the signature, which is good until the next entry. An honest one no longer uses it.
    pub(super) fn withdraw(&mut self, ask: Option<Ask>, context: &mut Context) -> Result<(), Problem> {
        let is_meant = |offer: &Pending| offer.asked_by_me && ask.is_none_or(|ask| ask == offer.ask());
        let index = self.0.iter().rposition(is_meant).ok_or(Problem::NothingToWithdraw)?;
        let offer = self.0.remove(index);
        offer.tell(AskState::Lapsed, context);
        context.send(Message::Decline { head: context.copy.started()?.head(), kind: offer.kind });
        Ok(())
    }

    pub(super) fn hear_offer(
        &mut self,
        id: MatchId,
        signed: Signed<Offer>,
        context: &mut Context,
        now: Timestamp,
    ) -> Result<(), Problem> {
        let Some(table) = context.table().filter(|table| table.id() == id) else {
            return Ok(());
        };
        let is_current = table.check_offer(&signed).map_err(Problem::Mismatch)?.is_some();
        let Offer { head, kind } = signed.peek().map_err(Problem::Mismatch)?;
        if signed.author() == context.seat {
            if is_current && context.is_slow() {
                self.restore_own(kind, context);
            }
        } else if is_current && let Some(index) = self.find(kind) {
            self.0[index].signed_by_them = Some(signed);
        } else if is_current
            && kind != OfferKind::Takeback(context.seat)
            && (context.is_slow() || context.offer_limits.theirs.allow(now))
        {
            let offer = Pending { kind, asked_by_me: false, signed_by_me: false, signed_by_them: Some(signed) };
            offer.tell(AskState::Pending, context);
            self.0.push(offer);
        } else {
            // If it crossed an entry, that arrives first and the asker sees the offer lapse.
            context.send(Message::Decline { head, kind });
        }
        Ok(())
    }

    /// The relay has kept this seat's offer or acceptance.
    fn restore_own(&mut self, kind: OfferKind, context: &mut Context) {
        if let Some(index) = self.find(kind) {
            self.0[index].signed_by_me = true;
        } else {
            let offer = Pending { kind, asked_by_me: true, signed_by_me: true, signed_by_them: None };
            offer.tell(AskState::Pending, context);
            self.0.push(offer);
        }
    }

    pub(super) fn hear_decline(&mut self, head: Digest, kind: OfferKind, context: &mut Context) {
        if context.table().is_some_and(|table| table.head() == head)
            && let Some(index) = self.find(kind)
        {
            let offer = self.0.remove(index);
            offer.tell(if offer.asked_by_me { AskState::Declined } else { AskState::Lapsed }, context);
            // An acceptance that has crossed the withdrawal would stand over there as an offer.
            if !offer.asked_by_me && offer.signed_by_me {
                context.send(Message::Decline { head, kind });
            }
        }
    }

    fn find(&self, kind: OfferKind) -> Option<usize> {
        self.0.iter().position(|offer| offer.kind == kind)
    }
}
