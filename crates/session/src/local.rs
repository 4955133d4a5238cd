//! Play on one computer: the same signed log, with one program writing for every seat.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::Message;
use visavis_table::{
    CheckedEntry, CheckedItem, Due, EndingKind, Identity, Name, OfferKind, Player, Proposal, Refusal, Seat, Series,
    Setup, Table, Takebacks, Terms, Timestamp,
};

use crate::{
    Ask, Command, Computer, Decision, EngineFault, Event, Holder, LinkId, Machine, Output, Problem, Route, Saved,
    Store,
    machine::{Outputs, next_tick},
    replica::Replica,
};

/// A game alone, for two at one screen, or against the computer.
pub struct Local {
    identity: Identity,
    names: [Name; 2],
    route: Route,
    rng: StdRng,
    store: Box<dyn Store>,
    replica: Replica,
    /// The computer's decision and when it was made, while it waits for room on the disk.
    unsaved: Option<(Decision, Timestamp)>,
    out: Outputs,
}

impl Local {
    /// With a computer, that takes seat 1. `seed` must be secret and fresh.
    pub fn new(
        identity: Identity,
        mut store: Box<dyn Store>,
        setup: Setup,
        names: [Name; 2],
        computer: Option<Computer>,
        seed: [u8; 32],
        now: Timestamp,
    ) -> Result<Self, Problem> {
        let route = computer.map_or(Route::Local, Route::Computer);
        let mut rng = StdRng::from_seed(seed);
        let table = new_table(&identity, setup, &names, Series::default(), &mut rng, now)?;
        let replica = save_new(table, &route, store.as_mut(), now)?;
        Ok(Self { identity, names, route, rng, store, replica, unsaved: None, out: Outputs::default() }.announced())
    }

    /// Carries on with a saved match.
    pub fn resume(
        identity: Identity,
        store: Box<dyn Store>,
        saved: Saved,
        computer: Option<Computer>,
        seed: [u8; 32],
    ) -> Self {
        let names = Seat::BOTH.map(|seat| saved.table().terms().name(seat).clone());
        let route = computer.map_or(Route::Local, Route::Computer);
        let replica = Replica::resume(saved, holder_for(&route));
        let rng = StdRng::from_seed(seed);
        Self { identity, names, route, rng, store, replica, unsaved: None, out: Outputs::default() }.announced()
    }

    fn announced(mut self) -> Self {
        self.name_computer();
        self.replica.announce(&mut self.out);
        self
    }

    fn name_computer(&mut self) {
        if let Route::Computer(computer) = &self.route {
            self.out.event(Event::Computer(computer.clone()));
        }
    }

    fn has_computer(&self) -> bool {
        self.route != Route::Local
    }

    /// The seat that a command is for.
    fn player(&self) -> Result<Seat, Refusal> {
        self.to_act().map(|seat| if self.has_computer() { Seat::Zero } else { seat })
    }

    /// An engine that fails loses, unless the game never got going.
    fn take_decision(
        &mut self,
        Decision { id, entries, choice }: Decision,
        made: Timestamp,
        now: Timestamp,
    ) -> Result<(), Problem> {
        let table = &self.replica.table;
        if !self.has_computer()
            || table.id() != id
            || self.replica.is_over()
            || (choice.is_ok() && table.length() != entries)
        {
            return Ok(());
        }
        let illegal = |mv| EngineFault::Illegal(table.game().variant().move_name(mv));
        match choice.and_then(|mv| table.write_move(Seat::One, mv, &self.identity, made).map_err(|_| illegal(mv))) {
            Ok(entry) => self.append(entry, now),
            // A game that is continued without its engine stays unfinished.
            Err(fault @ EngineFault::NotStarted(_)) if !table.may_abort() => Err(fault.into()),
            Err(fault) => {
                let has_played = matches!(fault, EngineFault::Illegal(_) | EngineFault::Resigned);
                let kind = if !has_played && table.may_abort() { EndingKind::Abort } else { EndingKind::Resign };
                let ending = table.write_ending(Seat::One, kind, &self.identity)?;
                self.replica.take(CheckedItem::Ending(ending), now)?;
                self.out.report(Err(fault.into()));
                self.replica.announce(&mut self.out);
                Ok(())
            }
        }
    }

    fn to_act(&self) -> Result<Seat, Refusal> {
        self.replica.table.due().map(Due::seat).ok_or(Refusal::GameOver)
    }

    fn obey(&mut self, command: Command, now: Timestamp) -> Result<(), Problem> {
        let table = &self.replica.table;
        match command {
            Command::Play(mv) => self.append(table.write_move(self.player()?, mv, &self.identity, now)?, now),
            Command::Computer(decision) => {
                self.unsaved = Some((decision, now));
                Ok(())
            }
            Command::Resign => self.end(self.player()?, EndingKind::Resign, now),
            Command::Abort => self.end(self.player()?, EndingKind::Abort, now),
            Command::Offer(Ask::Draw) if self.has_computer() => Err(Problem::Unavailable),
            Command::Offer(Ask::Takeback) if self.has_computer() => self.agree(OfferKind::Takeback(Seat::Zero), now),
            Command::Offer(Ask::Draw) => self.agree(OfferKind::Draw, now),
            Command::Offer(Ask::Takeback) => {
                let asker = match table.plies().last() {
                    Some(last) if table.terms().setup.takebacks != Takebacks::OwnTurn => last.seat,
                    _ => self.to_act()?,
                };
                self.agree(OfferKind::Takeback(asker), now)
            }
            Command::Offer(Ask::Next(setup)) => self.start_next(setup, self.route.clone(), self.names.clone(), now),
            Command::NextAgainst(setup, computer, name) if self.has_computer() => {
                self.start_next(setup, Route::Computer(computer), [self.names[0].clone(), name], now)
            }
            Command::Withdraw(_) => Err(Problem::NothingToWithdraw),
            Command::Leave => {
                self.forfeit_if_timed(now)?;
                self.replica.save_side_file(self.store.as_mut(), &self.route, self.replica.is_over())
            }
            Command::Answer { .. } | Command::Admit(_) => Err(Problem::NothingToAnswer),
            Command::ClaimWin => Err(Problem::NothingToClaim),
            _ => Err(Problem::Unavailable),
        }
    }

    /// Another opponent starts another series.
    fn start_next(&mut self, setup: Setup, route: Route, names: [Name; 2], now: Timestamp) -> Result<(), Problem> {
        setup.check()?;
        self.forfeit_if_timed(now)?;
        let goes_on = !setup.variant.is_solo() && route == self.route;
        let series = if goes_on { self.replica.table.series() } else { Series::default() };
        let table = new_table(&self.identity, setup, &names, series, &mut self.rng, now)?;
        let next = save_new(table, &route, self.store.as_mut(), now)?;
        let left = std::mem::replace(&mut self.replica, next);
        let old_route = std::mem::replace(&mut self.route, route);
        self.names = names;
        if old_route != self.route {
            self.name_computer();
        }
        self.replica.announce(&mut self.out);
        left.save_side_file(self.store.as_mut(), &old_route, true)
    }

    /// Both players sit at this screen, so asking is agreeing.
    fn agree(&mut self, kind: OfferKind, now: Timestamp) -> Result<(), Problem> {
        let table = &self.replica.table;
        let writer = self.to_act()?;
        let other = if table.terms().setup.variant.is_solo() { writer } else { writer.other() };
        let offer = table.write_offer(other, kind, &self.identity)?;
        self.append(table.write_agreement(writer, offer, &self.identity, now)?, now)
    }

    fn append(&mut self, entry: CheckedEntry, now: Timestamp) -> Result<(), Problem> {
        self.replica.take(CheckedItem::Entry(entry), now)?;
        self.replica.announce(&mut self.out);
        Ok(())
    }

    fn end(&mut self, seat: Seat, kind: EndingKind, now: Timestamp) -> Result<(), Problem> {
        let ending = self.replica.table.write_ending(seat, kind, &self.identity)?;
        self.replica.take(CheckedItem::Ending(ending), now)?;
        self.replica.announce(&mut self.out);
        Ok(())
    }

    fn forfeit_if_timed(&mut self, now: Timestamp) -> Result<(), Problem> {
        if self.replica.is_over() || self.replica.table.clocks().is_none() {
            Ok(())
        } else {
            self.end(self.player()?, EndingKind::Leave, now)
        }
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.replica.table.clocks()?.deadline().map(|(_, deadline)| deadline)
    }

    fn write_what_is_due(&mut self, now: Timestamp) -> Result<(), Problem> {
        if let Some((decision, made)) = self.unsaved.clone() {
            self.take_decision(decision, made, now)?;
            self.unsaved = None;
        }
        while let Some(Due::Link(seat)) = self.replica.table.due() {
            self.append(self.replica.table.write_link(seat, &self.identity)?, now)?;
        }
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.end(self.to_act()?, EndingKind::Flag, now)
        } else {
            Ok(())
        }
    }
}

fn holder_for(route: &Route) -> Holder {
    if *route == Route::Local { Holder::Local } else { Holder::Computer }
}

fn new_table(
    identity: &Identity,
    setup: Setup,
    names: &[Name; 2],
    series: Series,
    rng: &mut StdRng,
    now: Timestamp,
) -> Result<Table, Refusal> {
    let players = setup.seats().iter().map(|seat| Player::new(identity, names[seat.index()].clone(), rng.random()));
    let proposal = Proposal::new(&Terms::new(setup, players.collect(), series), identity);
    let agreement = if setup.variant.is_solo() { proposal.alone() } else { proposal.countersign(identity) };
    Table::new(agreement, now)
}

fn save_new(table: Table, route: &Route, store: &mut dyn Store, now: Timestamp) -> Result<Replica, Problem> {
    if table.terms().setup.variant.is_solo() && *route != Route::Local {
        return Err(Problem::Unavailable);
    }
    Replica::create(table, holder_for(route), route, store, now)
}

impl Machine for Local {
    fn handle_command(&mut self, command: Command, now: Timestamp) {
        self.handle_time(now);
        let obeyed = self.obey(command, now);
        self.out.report(obeyed);
        self.handle_time(now);
    }

    fn handle_message(&mut self, _: LinkId, _: Message, _: Timestamp) {}

    fn handle_link_down(&mut self, _: LinkId, _: Timestamp) {}

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        let written = self.write_what_is_due(now);
        self.out.report_once(written);
        next_tick(self.deadline(), now)
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }

    fn is_busy(&self) -> bool {
        // A chat takes its time, as a person does, and nothing waits for it.
        let is_program = matches!(self.route, Route::Computer(Computer::Level(_) | Computer::Engine(_)));
        is_program && self.unsaved.is_none() && self.replica.table.due() == Some(Due::Move(Seat::One))
    }
}
