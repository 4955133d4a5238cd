//! One seat of a match over a link, and of every further match on it.

mod audience;
mod log;
mod offers;
mod presence;
mod talks;

pub(crate) use audience::heard_of;
use audience::{Audience, Gallery};
use offers::Offers;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use talks::Talks;
use visavis_net::{Bye, Message, NetError};
use visavis_table::{EndingKind, Judge, PublicKey, Refusal, Seat, Setup, Table, TimeControl, Timestamp};

use crate::{
    Absence, Ask, ChatLine, Command, Event, Holder, LinkId, Machine, Output, Presence, Problem, Profile, Route, Saved,
    Speaker, Store,
    absence::leaving_loses,
    chat::{Inbox, Outbox},
    machine::{Outputs, TICK, Wire},
    replica::Replica,
};

pub struct Session {
    seat: Seat,
    profile: Profile,
    store: Box<dyn Store>,
    route: Route,
    rng: StdRng,
    replica: Option<Replica>,
    /// Whether the side file says so.
    settled: bool,
    judge: Judge,
    talks: Talks,
    offers: Offers,
    /// To the opponent, or to the relay.
    link: Option<Wire>,
    /// The opponent's key, while they can be reached.
    opponent: Option<PublicKey>,
    /// The key of the relay that keeps time.
    relay: Option<PublicKey>,
    relay_lost: bool,
    /// One side has refused what the other sent, so another link would end in the same way.
    disputed: bool,
    kicked: bool,
    absence: Absence,
    presence_told: Presence,
    outbox: Outbox,
    inbox: Inbox,
    audience: Audience,
    gallery: Gallery,
    out: Outputs,
}

impl Session {
    /// Seat 0, which proposes `setup` to the first guest, unless a relay seats it otherwise. `seed` must be secret and fresh.
    pub fn host(profile: Profile, store: Box<dyn Store>, route: Route, seed: [u8; 32], setup: Setup) -> Self {
        Self { talks: Talks::first(setup), ..Self::new(Seat::Zero, profile, store, route, seed) }
    }

    pub fn guest(profile: Profile, store: Box<dyn Store>, route: Route, seed: [u8; 32]) -> Self {
        Self::new(Seat::One, profile, store, route, seed)
    }

    pub fn resume(
        seat: Seat,
        mut profile: Profile,
        store: Box<dyn Store>,
        route: Route,
        seed: [u8; 32],
        saved: Saved,
    ) -> Self {
        profile.name = saved.table().terms().name(seat).clone();
        let mut session = Self::new(seat, profile, store, route.clone(), seed);
        session.begin(Replica::resume(saved, Holder::Seat(seat)));
        session.relay_lost = session.relay.is_some();
        session.set_route(route);
        session
    }

    fn new(seat: Seat, profile: Profile, store: Box<dyn Store>, route: Route, seed: [u8; 32]) -> Self {
        let mut rng = StdRng::from_seed(seed);
        Self {
            seat,
            profile,
            store,
            route,
            outbox: Outbox::new(rng.random()),
            rng,
            replica: None,
            settled: false,
            judge: Judge::new(seat.other(), TimeControl::None),
            talks: Talks::default(),
            offers: Offers::default(),
            link: None,
            opponent: None,
            relay: None,
            relay_lost: false,
            disputed: false,
            kicked: false,
            absence: Absence::default(),
            presence_told: Presence::Here,
            inbox: Inbox::default(),
            audience: Audience::default(),
            gallery: Gallery::default(),
            out: Outputs::default(),
        }
    }

    pub fn table(&self) -> Option<&Table> {
        self.replica.as_ref().map(|replica| &replica.table)
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Why there is no point in going on.
    pub(crate) fn failure(&self) -> Option<Problem> {
        let never_began = self.disputed && self.replica.is_none();
        self.kicked.then_some(Problem::Kicked).or(never_began.then_some(NetError::Lost.into()))
    }

    pub(crate) fn set_route(&mut self, route: Route) {
        self.route = route;
        self.save_side_file();
    }

    fn begin(&mut self, mut replica: Replica) {
        self.settled = false;
        self.relay = replica.table.terms().timekeeper;
        self.judge = Judge::new(self.seat.other(), replica.table.terms().setup.time);
        self.absence.log_moved();
        replica.announce(&mut self.out);
        self.replica = Some(replica);
    }

    fn started(&self) -> Result<&Table, Problem> {
        self.table().ok_or(Problem::NotStarted)
    }

    fn is_running(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| !replica.is_over())
    }

    fn send(&mut self, message: Message) {
        if let Some(wire) = &self.link {
            self.out.send(wire.id, message);
        }
    }

    fn send_status(&mut self, now: Timestamp) {
        self.send(Message::Status(self.replica.as_ref().map(|replica| replica.status(now))));
    }

    fn beat(&mut self, now: Timestamp) {
        let Some(wire) = &mut self.link else {
            return;
        };
        if wire.take_beat(now) {
            self.out.send(wire.id, Message::Status(self.replica.as_ref().map(|replica| replica.status(now))));
            self.outbox.send(wire, &mut self.out);
        }
    }

    /// Does whatever has become due. Called after every input.
    fn advance(&mut self, now: Timestamp) {
        let written = self.write_what_is_due(now);
        self.out.report_once(written);
        self.release_gallery();
        self.release_delayed(now);
        self.tell_presence(now);
    }

    fn save_side_file(&mut self) {
        if let Some(replica) = &self.replica {
            self.out.report_once(replica.save_side_file(self.store.as_mut(), &self.route, self.settled));
        }
    }

    fn settle(&mut self) {
        if !std::mem::replace(&mut self.settled, true) {
            self.save_side_file();
        }
    }

    fn leave(&mut self, now: Timestamp) {
        let loses =
            |table: &Table| leaving_loses(&table.terms().setup, table.clocks(), self.seat, self.is_linked(), now);
        if self.is_running() && (self.table().is_some_and(loses) || !self.store.is_lasting()) {
            let conceded = self.end(EndingKind::Leave, now);
            self.out.report(conceded);
        }
        let bye = if self.is_running() { Bye::PutAside } else { Bye::Left };
        // Any other result stays on offer until it is confirmed, so that `resume` can deliver it.
        if self.replica.as_ref().is_some_and(|replica| replica.has_claimed(self.seat)) {
            self.settle();
        }
        self.see_watchers_off(bye, now);
        self.send(Message::Bye(bye));
    }

    fn obey(&mut self, command: Command, now: Timestamp) -> Result<(), Problem> {
        match command {
            Command::Play(mv) => {
                let entry = self.started()?.write_move(self.seat, mv, &self.profile.identity, now)?;
                self.append(entry, now)?;
            }
            Command::Say(text) => {
                self.started()?;
                self.outbox.say(text.clone(), self.link.as_ref(), now, &mut self.out)?;
                self.out.event(Event::Chat(ChatLine { speaker: Speaker::Me, name: self.profile.name.clone(), text }));
            }
            Command::Resign => self.end(EndingKind::Resign, now)?,
            Command::Abort => self.end(EndingKind::Abort, now)?,
            Command::ClaimWin => self.claim_win(now)?,
            Command::Offer(Ask::Next(setup)) => self.offer_next(setup, now)?,
            Command::Offer(ask) => self.offer(ask, now)?,
            Command::Answer { ask, accept } if self.is_running() => self.answer_offer(ask, accept)?,
            Command::Answer { ask, accept } => self.answer_next(ask, accept, now)?,
            Command::OpenGallery(open) => self.open_gallery(open),
            Command::RemoveWatcher(link) => self.remove_watcher(link)?,
            Command::Leave => self.leave(now),
            Command::Admit(_) => return Err(Problem::NothingToAnswer),
            Command::Redirect(_) | Command::Password(_) | Command::Computer(_) => return Err(Problem::Unavailable),
            Command::CallBack(_) => return Err(Problem::NotHosting),
            Command::Lobby(_) => return Err(Problem::NoLobby),
        }
        Ok(())
    }

    fn hear_opponent(&mut self, message: Message, now: Timestamp) -> Result<(), Problem> {
        match message {
            Message::Status(status) => self.take_status(status, now)?,
            Message::Entries(id, entries) => self.take_entries(id, entries, now)?,
            Message::Ending(id, ending) => self.take_ending(id, ending, now)?,
            Message::Ready(player) => self.take_ready(player)?,
            Message::Proposal(proposal) => self.take_proposal(proposal, now)?,
            Message::Agreement(agreement) => self.take_agreement(agreement, now)?,
            Message::Rematch(id, setup) => self.take_next(id, setup, now)?,
            Message::DeclineRematch => self.talks.declined(&mut self.out),
            Message::Offer(id, offer) => self.take_offer(id, offer, now)?,
            Message::Decline { head, kind } => self.take_decline(head, kind),
            Message::Chat(id, text) => {
                if let (Some(replica), Some(wire)) = (&self.replica, &mut self.link)
                    && self.inbox.take(id, wire, now, &mut self.out)
                {
                    let name = replica.table.terms().name(self.seat.other()).clone();
                    self.out.event(Event::Chat(ChatLine { speaker: Speaker::Opponent, name, text }));
                }
            }
            Message::ChatSeen(id) => self.outbox.seen(id),
            Message::OpenGallery(open) => self.gallery.set(self.gallery.mine, open, &mut self.out),
            Message::Gallery(name, text) if !self.serves_spectators() => self.gallery.held.hold(name, text),
            Message::Audience(names) if !self.serves_spectators() => self.out.event(heard_of(names)),
            Message::Bye(bye) => self.take_bye(bye, now),
            Message::Seated(seat) if self.relay.is_some() && self.replica.is_none() => self.seat = seat,
            Message::Opponent(whereabouts) if self.relay.is_some() => self.take_whereabouts(whereabouts, now),
            Message::Crowd(count) if self.relay.is_some() => self.out.event(Event::Crowd(count)),
            Message::Announcement(text) if self.relay.is_some() => self.out.event(Event::Announcement(text)),
            Message::Ruling(id, ruling) => self.take_ruling(id, ruling, now)?,
            _ => return Err(Problem::Mismatch(Refusal::Garbled)),
        }
        Ok(())
    }
}

impl Machine for Session {
    fn handle_command(&mut self, command: Command, now: Timestamp) {
        // A flag that has fallen comes before a move that is too late.
        self.advance(now);
        let obeyed = self.obey(command, now);
        self.out.report(obeyed);
        self.advance(now);
    }

    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        let Some(wire) = self.link.as_mut().filter(|wire| wire.id == link) else {
            self.hear_watcher(link, message, now);
            return self.advance(now);
        };
        let silence = wire.hear(now);
        if let Some(replica) = &self.replica {
            self.judge.hear(&replica.table, silence, now);
        }
        // Hanging up on the relay over the opponent's garbage would hand them the win.
        let blames_link = self.relay.is_none() || !message.is_between_players();
        let heard = self.hear_opponent(message, now);
        if blames_link && matches!(heard, Err(Problem::Mismatch(_))) {
            self.send(Message::Bye(Bye::Mismatch));
            self.drop_link(now);
            self.disputed = true;
        }
        self.out.report_once(heard);
        self.advance(now);
    }

    fn handle_link_down(&mut self, link: LinkId, now: Timestamp) {
        if self.link.as_ref().is_some_and(|wire| wire.id == link) {
            self.drop_link(now);
        }
        self.drop_watcher(link);
        self.advance(now);
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if self.link.as_ref().is_some_and(|wire| wire.is_silent(now)) {
            self.drop_link(now);
        }
        self.beat(now);
        self.tend_watchers(now);
        let judged = self.judge_flag(now);
        self.out.report_once(judged);
        self.advance(now);
        self.own_deadline().filter(|deadline| *deadline > now).map_or(now + TICK, |deadline| deadline.min(now + TICK))
    }

    fn awaits_confirmation(&self) -> bool {
        self.link.is_some() && !self.settled && self.replica.as_ref().is_some_and(Replica::is_over)
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.out.pop()
    }
}
