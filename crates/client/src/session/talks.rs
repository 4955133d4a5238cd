//! Agreeing on the next match: what to play, and then both signatures on its terms.

use rand::RngExt;
use visavis_net::Message;
use visavis_table::{Agreement, MatchId, Player, Proposal, Refusal, Seat, Series, Setup, Table, Terms, Timestamp};

use super::Session;
use crate::{Ask, AskState, Event, Holder, Problem, machine::Outputs, replica::Replica};

#[derive(Default)]
pub(super) struct Talks {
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
}

fn tell(setup: Option<Setup>, mine: bool, state: AskState, out: &mut Outputs) {
    if let Some(setup) = setup {
        out.event(Event::Offer { ask: Ask::Next(setup), mine, state });
    }
}

impl Talks {
    pub(super) fn first(setup: Setup) -> Self {
        Self { first: Some(setup), ..Self::default() }
    }

    pub(super) fn lapse(&mut self, out: &mut Outputs) {
        self.close(|_| AskState::Lapsed, out);
    }

    pub(super) fn declined(&mut self, out: &mut Outputs) {
        tell(self.mine.take().filter(|_| !self.accepting), true, AskState::Declined, out);
    }

    fn close(&mut self, state: impl Fn(Setup) -> AskState, out: &mut Outputs) {
        for (setup, mine) in [(self.mine.take().filter(|_| !self.accepting), true), (self.theirs.take(), false)] {
            tell(setup, mine, setup.map_or(AskState::Lapsed, &state), out);
        }
        self.ready = None;
    }

    fn agreed(&self) -> Option<Setup> {
        self.first.or(self.mine.filter(|_| self.mine == self.theirs))
    }
}

impl Session {
    /// Whether a guest who comes back with this match belongs here.
    pub fn expects(&self, id: MatchId, previous: Option<MatchId>) -> bool {
        let related = |table: &Table| {
            [Some(id), previous].contains(&Some(table.id())) || table.terms().series.previous == Some(id)
        };
        self.talks.proposed == Some(id) || self.table().is_some_and(related)
    }

    pub(super) fn offer_next(&mut self, setup: Setup, now: Timestamp) -> Result<(), Problem> {
        let id = self.started()?.id();
        let accepting = self.talks.theirs == Some(setup);
        setup.check()?;
        if self.is_running() {
            return Err(Problem::StillPlaying);
        } else if !setup.may_follow(&self.started()?.terms().setup) {
            return Err(Problem::Unavailable);
        } else if !self.is_linked() {
            return Err(Problem::OpponentAway);
        } else if self.talks.mine == Some(setup) {
            return Ok(());
        } else if !accepting && !self.offers.my_limit.allow(now) {
            return Err(Problem::TooManyOffers);
        }
        tell(self.talks.mine.replace(setup).filter(|_| !self.talks.accepting), true, AskState::Lapsed, &mut self.out);
        tell((!accepting).then_some(setup), true, AskState::Pending, &mut self.out);
        self.talks.accepting = accepting;
        self.send(Message::Rematch(id, setup));
        self.get_ready_if_agreed();
        Ok(())
    }

    pub(super) fn answer_next(&mut self, ask: Option<Ask>, accept: bool, now: Timestamp) -> Result<(), Problem> {
        let asked = |setup: &Setup| self.talks.agreed().is_none() && ask.is_none_or(|ask| ask == Ask::Next(*setup));
        let setup = self.talks.theirs.filter(asked).ok_or(Problem::NothingToAnswer)?;
        if accept {
            return self.offer_next(setup, now);
        }
        tell(self.talks.theirs.take(), false, AskState::Declined, &mut self.out);
        self.send(Message::DeclineRematch);
        Ok(())
    }

    pub(super) fn take_next(&mut self, after: MatchId, setup: Setup, now: Timestamp) -> Result<(), Problem> {
        setup.check().map_err(Problem::Mismatch)?;
        let Some(before) = self.table().filter(|table| table.id() == after).map(|table| table.terms().setup) else {
            return Ok(());
        };
        let accepts_mine = self.talks.mine == Some(setup);
        if self.is_running() || !setup.may_follow(&before) || !(accepts_mine || self.offers.their_limit.allow(now)) {
            self.send(Message::DeclineRematch);
            return Ok(());
        }
        tell(self.talks.theirs.replace(setup), false, AskState::Lapsed, &mut self.out);
        tell((!accepts_mine).then_some(setup), false, AskState::Pending, &mut self.out);
        self.get_ready_if_agreed();
        Ok(())
    }

    fn get_ready_if_agreed(&mut self) {
        if self.seat == Seat::One && self.talks.agreed().is_some() {
            self.send_ready();
        }
    }

    pub(super) fn send_ready(&mut self) {
        let me = self.talks.ready.clone().unwrap_or_else(|| self.fresh_player());
        self.talks.ready = Some(me.clone());
        self.send(Message::Ready(me));
    }

    pub(super) fn take_ready(&mut self, guest: Player) -> Result<(), Problem> {
        if self.seat != Seat::Zero || !self.is_opponent(&guest) {
            return Err(Problem::Mismatch(Refusal::BadTerms));
        }
        if let Some(setup) = self.talks.agreed() {
            let players = vec![self.fresh_player(), guest];
            let terms = Terms { timekeeper: self.relay, ..Terms::new(setup, players, self.series()) };
            let proposal = Proposal::new(&terms, &self.profile.identity);
            self.talks.proposed = Some(proposal.id());
            self.send(Message::Proposal(proposal));
        }
        Ok(())
    }

    pub(super) fn take_proposal(&mut self, proposal: Proposal, now: Timestamp) -> Result<(), Problem> {
        let terms = proposal.terms().map_err(Problem::Mismatch)?;
        let wanted = if self.replica.is_none() {
            self.talks.first.or(Some(terms.setup).filter(|setup| !setup.rated))
        } else {
            self.talks.mine
        };
        let still_wanted = wanted == Some(terms.setup);
        let Some(me) = self.talks.ready.as_ref().filter(|_| still_wanted) else {
            return Ok(());
        };
        let seated = matches!(&terms.players[..], [host, guest] if self.is_opponent(host) && guest == me);
        if !seated || terms.series != self.series() || terms.timekeeper != self.relay {
            return Err(Problem::Mismatch(Refusal::BadTerms));
        }
        let agreement = proposal.countersign(&self.profile.identity);
        self.start(agreement.clone(), now)?;
        self.send(Message::Agreement(agreement));
        Ok(())
    }

    /// Seat 0 learns of the countersignature. After a crash it has forgotten its proposal, but its
    /// own signature on terms that follow the present match is proof enough.
    pub(super) fn take_agreement(&mut self, agreement: Agreement, now: Timestamp) -> Result<(), Problem> {
        if self.seat != Seat::Zero
            || self.is_running()
            || self.table().is_some_and(|table| table.id() == agreement.id())
        {
            return Ok(());
        }
        let table = Table::new(agreement.clone(), now).map_err(Problem::Mismatch)?;
        let follows = self.table().is_some_and(|present| table.terms().series.previous == Some(present.id()));
        let seated = matches!(&table.terms().players[..], [host, guest]
            if host.key == self.profile.identity.public() && (self.relay.is_some() || self.is_opponent(guest)));
        if seated && (follows || self.talks.proposed == Some(table.id())) {
            self.start(agreement.clone(), now)?;
            self.show_watchers(&Message::Agreement(agreement));
        }
        Ok(())
    }

    fn start(&mut self, agreement: Agreement, now: Timestamp) -> Result<(), Problem> {
        let table = Table::new(agreement, now).map_err(Problem::Mismatch)?;
        let setup = table.terms().setup;
        let replica = Replica::create(table, Holder::Seat(self.seat), &self.route, self.store.as_mut(), now)?;
        self.settle();
        self.offers.refund(!self.talks.accepting);
        self.talks.close(|offered| if offered == setup { AskState::Accepted } else { AskState::Lapsed }, &mut self.out);
        self.talks = Talks::default();
        self.begin(replica);
        Ok(())
    }

    fn fresh_player(&mut self) -> Player {
        Player::new(&self.profile.identity, self.profile.name.clone(), self.rng.random())
    }

    fn is_opponent(&self, player: &Player) -> bool {
        self.opponent == Some(player.key)
    }

    fn series(&self) -> Series {
        self.table().map(Table::series).unwrap_or_default()
    }
}
