//! Play on one computer: the same signed log, with one program writing for every seat.

use visavis_net::Message;
use visavis_table::{
    CheckedEntry, Due, EndingKind, Identity, Name, OfferKind, Player, Proposal, Refusal, Seat, Series, Setup, Table,
    Takebacks, Terms, Timestamp,
};

use crate::{
    Ask, Command, Holder, LinkId, Machine, Output, Problem, Route, Saved, Store,
    machine::{Outputs, TICK},
    replica::Replica,
};

pub(crate) struct Local {
    identity: Identity,
    names: [Name; 2],
    store: Box<dyn Store>,
    replica: Replica,
    out: Outputs,
}

impl Local {
    pub(crate) fn new(
        identity: Identity,
        mut store: Box<dyn Store>,
        setup: Setup,
        names: [Name; 2],
        now: Timestamp,
    ) -> Result<Self, Problem> {
        let replica = create(&identity, store.as_mut(), setup, &names, Series::default(), now)?;
        Ok(Self::begin(identity, names, store, replica))
    }

    pub(crate) fn resume(identity: Identity, store: Box<dyn Store>, saved: Saved) -> Self {
        let names = Seat::BOTH.map(|seat| saved.table().terms().name(seat).clone());
        Self::begin(identity, names, store, Replica::resume(saved, Holder::Local))
    }

    fn begin(identity: Identity, names: [Name; 2], store: Box<dyn Store>, mut replica: Replica) -> Self {
        let mut out = Outputs::default();
        replica.announce(&mut out);
        Self { identity, names, store, replica, out }
    }

    fn to_act(&self) -> Result<Seat, Refusal> {
        self.replica.table.due().map(Due::seat).ok_or(Refusal::GameOver)
    }

    fn obey(&mut self, command: Command, now: Timestamp) -> Result<(), Problem> {
        let table = &self.replica.table;
        match command {
            Command::Play(mv) => self.append(table.write_move(self.to_act()?, mv, &self.identity, now)?, now),
            Command::Resign => self.end(EndingKind::Resign, now),
            Command::Abort => self.end(EndingKind::Abort, now),
            Command::Offer(Ask::Draw) => self.agree(OfferKind::Draw, now),
            Command::Offer(Ask::Takeback) => {
                let last_mover = table.plies().last().map(|ply| ply.seat);
                let asker = last_mover.filter(|_| table.terms().setup.takebacks != Takebacks::OwnTurn);
                self.agree(OfferKind::Takeback(asker.unwrap_or(self.to_act()?)), now)
            }
            Command::Offer(Ask::Next(setup)) => {
                setup.check()?;
                self.forfeit_if_timed(now)?;
                let series = if setup.variant.is_solo() { Series::default() } else { self.replica.table.series() };
                let next = create(&self.identity, self.store.as_mut(), setup, &self.names, series, now)?;
                let left = std::mem::replace(&mut self.replica, next);
                self.replica.announce(&mut self.out);
                left.save_side_file(self.store.as_mut(), &Route::Local, true)
            }
            Command::Leave => {
                self.forfeit_if_timed(now)?;
                self.replica.save_side_file(self.store.as_mut(), &Route::Local, self.replica.is_over())
            }
            Command::Answer { .. } | Command::Admit(_) => Err(Problem::NothingToAnswer),
            Command::ClaimWin => Err(Problem::NothingToClaim),
            _ => Err(Problem::Unavailable),
        }
    }

    /// Both players sit at this screen, so asking is agreeing.
    fn agree(&mut self, kind: OfferKind, now: Timestamp) -> Result<(), Problem> {
        let (table, writer) = (&self.replica.table, self.to_act()?);
        let other = if table.terms().setup.variant.is_solo() { writer } else { writer.other() };
        let offer = table.write_offer(other, kind, &self.identity)?;
        self.append(table.write_agreement(writer, offer, &self.identity, now)?, now)
    }

    fn append(&mut self, entry: CheckedEntry, now: Timestamp) -> Result<(), Problem> {
        self.replica.append(entry, now)?;
        self.replica.announce(&mut self.out);
        Ok(())
    }

    fn end(&mut self, kind: EndingKind, now: Timestamp) -> Result<(), Problem> {
        self.replica.conclude(self.replica.table.write_ending(self.to_act()?, kind, &self.identity)?, now)?;
        self.replica.announce(&mut self.out);
        Ok(())
    }

    fn forfeit_if_timed(&mut self, now: Timestamp) -> Result<(), Problem> {
        if self.replica.is_over() || self.replica.table.clocks().is_none() {
            Ok(())
        } else {
            self.end(EndingKind::Leave, now)
        }
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.replica.table.clocks()?.deadline().map(|(_, deadline)| deadline)
    }

    fn write_what_is_due(&mut self, now: Timestamp) -> Result<(), Problem> {
        while let Some(Due::Link(seat)) = self.replica.table.due() {
            self.append(self.replica.table.write_link(seat, &self.identity)?, now)?;
        }
        if self.deadline().is_some_and(|deadline| now >= deadline) { self.end(EndingKind::Flag, now) } else { Ok(()) }
    }
}

fn create(
    identity: &Identity,
    store: &mut dyn Store,
    setup: Setup,
    names: &[Name; 2],
    series: Series,
    now: Timestamp,
) -> Result<Replica, Problem> {
    let players = setup.seats().iter().map(|seat| Player::new(identity, names[seat.index()].clone(), rand::random()));
    let proposal = Proposal::new(&Terms::new(setup, players.collect(), series), identity);
    let agreement = if setup.variant.is_solo() { proposal.alone() } else { proposal.countersign(identity) };
    Replica::create(Table::new(agreement, now)?, Holder::Local, &Route::Local, store, now)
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
        self.deadline().filter(|deadline| *deadline > now).map_or(now + TICK, |deadline| deadline.min(now + TICK))
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }
}
