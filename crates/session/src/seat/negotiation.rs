//! Agreeing on the next match: what to play, and then both signatures on its terms.

use rand::{RngExt, rngs::StdRng};
use visavis_protocol::Message;
use visavis_table::{
    Agreement, MatchId, Millis, Player, Proposal, Refusal, Seat, Series, Setup, Table, Terms, Timestamp,
};

use super::context::Context;
use crate::{Ask, AskState, Event, Problem};

/// From the proposal of the terms until they are saved. After that the link is dropped, and the talks start again.
const SIGNING_TIME: Millis = 30_000;

pub(super) struct Negotiation {
    /// For the salts.
    rng: StdRng,
    /// What is wanted for the first match. A guest who joins takes the host's choice.
    first: Option<Setup>,
    mine: Option<Setup>,
    theirs: Option<Setup>,
    /// Whether `mine` only accepts `theirs`.
    accepting: bool,
    /// Seat 1: the part of the terms that was sent with `Ready`.
    ready: Option<Player>,
    /// Seat 0: the terms that await a countersignature.
    proposed: Option<MatchId>,
    /// When terms were proposed on this link, until they are saved.
    signing_since: Option<Timestamp>,
    /// Seat 1: terms that are good, and wait for room on the disk.
    unsaved: Option<Agreement>,
    trouble: Option<Problem>,
}

fn tell(setup: Setup, mine: bool, state: AskState, context: &mut Context) {
    context.out.event(Event::Offer { ask: Ask::Next(setup), mine, state });
}

impl Negotiation {
    pub(super) fn new(first: Option<Setup>, rng: StdRng) -> Self {
        Self {
            rng,
            first,
            mine: None,
            theirs: None,
            accepting: false,
            ready: None,
            proposed: None,
            signing_since: None,
            unsaved: None,
            trouble: None,
        }
    }

    pub(super) fn first(&self) -> Option<Setup> {
        self.first
    }

    pub(super) fn forget_first(&mut self) {
        self.first = None;
    }

    /// Whether all that is on offer waits at the relay, which also makes the terms: one slow game after another.
    pub(super) fn is_kept_by_relay(&self, context: &Context) -> bool {
        context.is_slow() && [self.mine, self.theirs].iter().flatten().all(Setup::is_slow)
    }

    pub(super) fn hear_own_offer(&mut self, setup: Setup, context: &mut Context) {
        if self.mine.replace(setup) != Some(setup) {
            self.accepting = false;
            tell(setup, true, AskState::Pending, context);
        }
    }

    /// The relay has made the next match.
    pub(super) fn hear_begun(&mut self, context: &mut Context) {
        self.close(self.mine, context);
    }

    /// With another guest.
    pub(super) fn begin_anew(&mut self, first: Setup) {
        self.first = Some(first);
        self.accepting = false;
    }

    pub(super) fn has_proposed(&self, id: MatchId) -> bool {
        self.proposed == Some(id)
    }

    pub(super) fn is_on_offer(&self, setup: Setup) -> bool {
        self.theirs == Some(setup)
    }

    /// A relay may yet be handed terms that were signed during a dropout.
    pub(super) fn awaits_signature(&self, is_relayed: bool) -> bool {
        self.signing_since.is_some() || (is_relayed && self.proposed.is_some())
    }

    pub(super) fn is_stuck(&self, now: Timestamp) -> bool {
        self.signing_since.is_some_and(|since| now.since(since) >= SIGNING_TIME)
    }

    /// Why the terms could not be saved.
    pub(super) fn trouble(&self) -> Option<&Problem> {
        self.trouble.as_ref()
    }

    /// Seat 1 saves the terms that it has signed, and only then sends its signature.
    pub(super) fn save_signed(&mut self, context: &mut Context, now: Timestamp) -> Result<(), Problem> {
        let Some(agreement) = self.unsaved.clone() else {
            return Ok(());
        };
        self.start(Table::new(agreement.clone(), now).map_err(Problem::Mismatch)?, context, now)?;
        context.send(Message::Agreement(agreement));
        Ok(())
    }

    /// The opponent has gone.
    pub(super) fn lapse(&mut self, context: &mut Context) {
        self.close(None, context);
    }

    pub(super) fn offer(&mut self, setup: Setup, context: &mut Context, now: Timestamp) -> Result<(), Problem> {
        let table = context.copy.started()?;
        let id = table.id();
        let accepting = self.theirs == Some(setup);
        setup.check()?;
        if context.copy.is_running() {
            return Err(Problem::StillPlaying);
        }
        if !setup.may_follow(&table.terms().setup) {
            return Err(Problem::Unavailable);
        }
        let may_wait = context.is_slow() && setup.is_slow();
        if !context.is_linked() && !may_wait {
            return Err(Problem::OpponentAway);
        }
        if self.mine == Some(setup) {
            return Ok(());
        }
        if !accepting && !context.offer_limits.mine.allow(now) {
            return Err(Problem::TooManyOffers);
        }
        if let Some(earlier) = self.take_own_offer() {
            tell(earlier, true, AskState::Lapsed, context);
        }
        if !accepting {
            tell(setup, true, AskState::Pending, context);
        }
        self.mine = Some(setup);
        self.accepting = accepting;
        context.send(Message::Rematch(id, setup));
        self.get_ready_if_agreed(context);
        Ok(())
    }

    pub(super) fn answer(
        &mut self,
        ask: Option<Ask>,
        accept: bool,
        context: &mut Context,
        now: Timestamp,
    ) -> Result<(), Problem> {
        let is_meant = |setup: &Setup| self.agreed().is_none() && ask.is_none_or(|ask| ask == Ask::Next(*setup));
        let setup = self.theirs.filter(is_meant).ok_or(Problem::NothingToAnswer)?;
        if accept {
            return self.offer(setup, context, now);
        }
        self.theirs = None;
        tell(setup, false, AskState::Declined, context);
        context.send(Message::DeclineRematch);
        Ok(())
    }

    pub(super) fn hear_offer(
        &mut self,
        after: MatchId,
        setup: Setup,
        context: &mut Context,
        now: Timestamp,
    ) -> Result<(), Problem> {
        setup.check().map_err(Problem::Mismatch)?;
        let Some(table) = context.table().filter(|table| table.id() == after) else {
            return Ok(());
        };
        let accepts_mine = self.mine == Some(setup);
        // A relay hands out a ruling only until the next match begins, and that match's terms depend on it.
        let is_final = if context.arbiter.is_relay() { table.ruling().is_some() } else { table.due().is_none() };
        let is_possible = is_final && setup.may_follow(&table.terms().setup);
        if !is_possible || !(accepts_mine || context.offer_limits.theirs.allow(now)) {
            context.send(Message::DeclineRematch);
            return Ok(());
        }
        if let Some(earlier) = self.theirs.replace(setup) {
            tell(earlier, false, AskState::Lapsed, context);
        }
        if !accepts_mine {
            tell(setup, false, AskState::Pending, context);
        }
        self.get_ready_if_agreed(context);
        Ok(())
    }

    pub(super) fn hear_decline(&mut self, context: &mut Context) {
        if let Some(setup) = self.take_own_offer() {
            tell(setup, true, AskState::Declined, context);
        }
    }

    pub(super) fn withdraw(&mut self, ask: Option<Ask>, context: &mut Context) -> Result<(), Problem> {
        let is_meant = |setup: &Setup| self.agreed().is_none() && ask.is_none_or(|ask| ask == Ask::Next(*setup));
        let setup = self.mine.filter(is_meant).ok_or(Problem::NothingToWithdraw)?;
        self.mine = None;
        tell(setup, true, AskState::Lapsed, context);
        context.send(Message::WithdrawRematch(context.copy.started()?.id()));
        Ok(())
    }

    /// An acceptance that has crossed it stands as an offer, at both ends.
    pub(super) fn hear_withdrawal(&mut self, after: MatchId, context: &mut Context) {
        if context.table().is_some_and(|table| table.id() == after)
            && self.signing_since.is_none()
            && let Some(setup) = self.theirs.take()
        {
            tell(setup, false, AskState::Lapsed, context);
            if std::mem::take(&mut self.accepting) && self.mine == Some(setup) {
                tell(setup, true, AskState::Pending, context);
            }
        }
    }

    pub(super) fn send_ready(&mut self, context: &mut Context) {
        let me = self.ready.take().unwrap_or_else(|| self.fresh_player(context));
        self.ready = Some(me.clone());
        context.send(Message::Ready(me));
    }

    pub(super) fn hear_ready(&mut self, guest: Player, context: &mut Context, now: Timestamp) -> Result<(), Problem> {
        if context.seat != Seat::Zero || !is_opponent(&guest, context) {
            return Err(Problem::Mismatch(Refusal::BadTerms));
        }
        if let Some(setup) = self.agreed() {
            self.signing_since = Some(now);
            context.copy.unsettle()?;
            let players = vec![self.fresh_player(context), guest];
            let terms =
                Terms { timekeeper: context.arbiter.timekeeper(), ..Terms::new(setup, players, series(context)) };
            let proposal = Proposal::new(&terms, &context.profile.identity);
            self.proposed = Some(proposal.id());
            context.send(Message::Proposal(proposal));
        }
        Ok(())
    }

    pub(super) fn hear_proposal(
        &mut self,
        proposal: Proposal,
        context: &mut Context,
        now: Timestamp,
    ) -> Result<(), Problem> {
        let terms = proposal.terms().map_err(Problem::Mismatch)?;
        let is_wanted = match (context.table(), self.first) {
            (Some(_), _) => self.mine == Some(terms.setup),
            (None, Some(first)) => first == terms.setup,
            (None, None) => !terms.setup.rated,
        };
        let me = match &self.ready {
            Some(me) if is_wanted => me,
            _ => return Ok(()),
        };
        // After a dropout, an answer to an earlier `Ready` may still be on its way.
        if terms.players.get(1).is_some_and(|guest| guest.key == me.key && guest.salt != me.salt) {
            return Ok(());
        }
        let is_seated = matches!(&terms.players[..], [host, guest] if is_opponent(host, context) && guest == me);
        if !is_seated || terms.series != series(context) || terms.timekeeper != context.arbiter.timekeeper() {
            return Err(Problem::Mismatch(Refusal::BadTerms));
        }
        self.unsaved = Some(proposal.countersign(&context.profile.identity));
        self.signing_since = Some(now);
        self.save_signed(context, now)
    }

    /// Seat 0 learns of the countersignature. After a crash it has forgotten its proposal, but its own signature
    /// on terms that follow the present match is proof enough. Tells whether a match has begun.
    pub(super) fn hear_agreement(
        &mut self,
        agreement: Agreement,
        context: &mut Context,
        now: Timestamp,
    ) -> Result<bool, Problem> {
        let is_known = context.table().is_some_and(|table| table.id() == agreement.id());
        if context.seat != Seat::Zero || context.copy.is_running() || is_known {
            return Ok(false);
        }
        let table = Table::new(agreement, now).map_err(Problem::Mismatch)?;
        let follows = context.table().is_some_and(|present| table.terms().series.previous == Some(present.id()));
        let is_seated = matches!(&table.terms().players[..], [host, guest]
            if host.key == context.profile.identity.public() && (context.arbiter.is_relay() || is_opponent(guest, context)));
        if !is_seated || !(follows || self.has_proposed(table.id())) {
            return Ok(false);
        }
        self.start(table, context, now)?;
        Ok(true)
    }

    fn start(&mut self, table: Table, context: &mut Context, now: Timestamp) -> Result<(), Problem> {
        let setup = table.terms().setup;
        if let Err(problem) = context.copy.begin(table, context.seat, now, &mut context.out) {
            self.trouble = Some(problem.clone());
            return Err(problem);
        }
        context.offer_limits.refund(!self.accepting);
        self.close(Some(setup), context);
        self.first = None;
        self.accepting = false;
        self.proposed = None;
        context.enter_match();
        Ok(())
    }

    /// Whatever is on offer lapses, unless it is `accepted`.
    fn close(&mut self, accepted: Option<Setup>, context: &mut Context) {
        for (offered, mine) in [(self.take_own_offer(), true), (self.theirs.take(), false)] {
            if let Some(setup) = offered {
                let state = if offered == accepted { AskState::Accepted } else { AskState::Lapsed };
                tell(setup, mine, state, context);
            }
        }
        self.ready = None;
        self.signing_since = None;
        self.unsaved = None;
        self.trouble = None;
    }

    /// Withdraws what this seat wants, and gives it if the player was shown it as their offer.
    fn take_own_offer(&mut self) -> Option<Setup> {
        let wanted = self.mine.take();
        if self.accepting { None } else { wanted }
    }

    fn agreed(&self) -> Option<Setup> {
        if self.mine == self.theirs { self.first.or(self.mine) } else { self.first }
    }

    fn get_ready_if_agreed(&mut self, context: &mut Context) {
        if context.seat == Seat::One && self.agreed().is_some() && !self.is_kept_by_relay(context) {
            self.send_ready(context);
        }
    }

    fn fresh_player(&mut self, context: &Context) -> Player {
        Player::new(&context.profile.identity, context.profile.name.clone(), self.rng.random())
    }
}

fn is_opponent(player: &Player, context: &Context) -> bool {
    context.contact.opponent() == Some(player.key)
}

fn series(context: &Context) -> Series {
    context.table().map(Table::series).unwrap_or_default()
}
