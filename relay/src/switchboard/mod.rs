//! The gateway, the rooms and the lobby as one machine, with the mail carried between them.

#[cfg(test)]
mod tests;

use std::{
    collections::{HashSet, VecDeque},
    net::SocketAddr,
};

use rand::{SeedableRng, rngs::StdRng};
use visavis_protocol::{Denial, Message, Moderation};
use visavis_session::LinkId;
use visavis_table::{MatchId, Millis, Name, PublicKey, Timestamp};

use crate::{
    awake_time::AwakeTime,
    config::Config,
    gateway::Gateway,
    lobby::Lobby,
    mail::{Call, ForGateway, ForLobby, ForRooms, LoadedState, LogEvent, Mail, Output, StoredMatch},
    operator::{Connection, Order, OrderError, Overview},
    rooms::Rooms,
    strain::Strain,
    tick::Tick,
    wall_time::WallTime,
};

/// What [`Relay::handle_routine`] leaves for when nothing else is using the relay.
pub(crate) enum Remainder {
    Message(LinkId, Message),
    Mail(ForRooms),
}

/// Everything that a relay decides. It does no I/O and is handed the time, and with the same seed the same inputs
/// give the same outputs. After each `handle_*`, call [`Self::poll_output`] until it gives none.
pub struct Relay {
    gateway: Gateway,
    rooms: Rooms,
    lobby: Lobby,
    tick: Tick,
    time: AwakeTime,
    strain: Strain,
    in_transit: VecDeque<Mail>,
    courier: fn(Mail) -> Mail,
    outputs: VecDeque<Output>,
}

impl Relay {
    /// How often to call [`Self::handle_tick`]. Half a second without any call counts as a stall, for which nobody pays.
    pub const TICK: Millis = Tick::INTERVAL;

    /// A relay with no links. Slow games and tournaments go on at once, and other matches when their players are back.
    pub fn new(config: Config, snapshot: &LoadedState) -> Self {
        let mut rng = StdRng::from_seed(config.seed);
        let restore = |stored: &StoredMatch| Mail::Rooms(ForRooms::Restore(Box::new(stored.clone())));
        let lines = snapshot.shelves.lines.iter().cloned().map(ForRooms::RestoreLine).map(Mail::Rooms);
        let invites = snapshot.shelves.invites.iter().cloned().map(ForRooms::RestoreInvite).map(Mail::Rooms);
        Self {
            gateway: Gateway::new(&config, snapshot),
            rooms: Rooms::new(config.identity.clone(), StdRng::from_rng(&mut rng), snapshot),
            lobby: Lobby::new(&config, StdRng::from_rng(&mut rng), snapshot),
            tick: Tick::default(),
            time: AwakeTime::default(),
            strain: Strain::default(),
            in_transit: lines.chain(snapshot.kept.iter().map(restore)).chain(invites).collect(),
            courier: std::convert::identity,
            outputs: VecDeque::new(),
        }
    }

    /// Has the mail between the parts go through this function. The simulation turns it into bytes and back.
    #[must_use]
    pub fn with_courier(self, courier: fn(Mail) -> Mail) -> Self {
        Self { courier, ..self }
    }

    /// Lets the time until `wall` pass as if there had been ticks in which nothing happened. A simulation skips days so.
    pub fn skip_to(&mut self, wall: WallTime) {
        self.time.skip_to(wall);
    }

    /// Names a caller's link, which is then answered with [`Output::Admit`] or [`Output::TurnAway`].
    pub fn handle_call(&mut self, call: Call, wall: WallTime) -> LinkId {
        let now = self.wake(wall);
        let link = self.gateway.handle_call(call, now);
        self.carry_mail(now);
        link
    }

    /// A caller has proved that they hold this key, and then said hello in a protocol that is too old.
    pub fn handle_outdated(&mut self, key: PublicKey, wall: WallTime) {
        let now = self.wake(wall);
        self.in_transit.push_back(Mail::Rooms(ForRooms::Outdated(key)));
        self.carry_mail(now);
    }

    /// Takes a message from an admitted link.
    pub fn handle_message(&mut self, link: LinkId, message: Message, wall: WallTime) {
        let mut outputs = std::mem::take(&mut self.outputs);
        let remainder = self.handle_routine(link, message, wall, |output| outputs.push_back(output));
        self.outputs = outputs;
        if let Some(remainder) = remainder {
            self.handle_remainder(remainder, wall);
        }
    }

    /// The part of [`Self::handle_message`] that many threads can do at once, which for a move or a heartbeat is
    /// nearly always all. `carry_out` gets only `Send`, `Store` and `Log`, each room's in order.
    pub(crate) fn handle_routine(
        &self,
        link: LinkId,
        message: Message,
        wall: WallTime,
        mut carry_out: impl FnMut(Output),
    ) -> Option<Remainder> {
        let now = if Rooms::is_routine(&message) { self.time.peek(wall) } else { None };
        let Some((now, silence)) = now.and_then(|now| Some((now, self.gateway.hear_in_room(link, now)?))) else {
            return Some(Remainder::Message(link, message));
        };
        let deliver = |mail| {
            match mail {
                Mail::Driver(output @ (Output::Store(_) | Output::Log(_))) => carry_out(output),
                Mail::Gateway(ForGateway::Send(link, message)) => {
                    if let Some(output) = self.gateway.address(link, message) {
                        carry_out(output);
                    }
                }
                other => return Some(other),
            }
            None
        };
        self.rooms.handle_routine((link, message, silence), now, deliver).map(Remainder::Mail)
    }

    pub(crate) fn handle_remainder(&mut self, remainder: Remainder, wall: WallTime) {
        let now = self.wake(wall);
        match remainder {
            Remainder::Message(link, message) => self.gateway.handle_message(link, message, now),
            Remainder::Mail(mail) => self.in_transit.push_back(Mail::Rooms(mail)),
        }
        self.carry_mail(now);
    }

    /// A link has broken. The cause is for the log.
    pub fn handle_lost(&mut self, link: LinkId, cause: &str, wall: WallTime) {
        let now = self.wake(wall);
        self.gateway.handle_lost(link, cause.to_owned());
        self.carry_mail(now);
    }

    /// Takes an answer to [`Output::Store`], [`Output::Hash`] or [`Output::Pair`].
    pub fn handle_mail(&mut self, mail: Mail, wall: WallTime) {
        let now = self.wake(wall);
        self.in_transit.push_back(mail);
        self.carry_mail(now);
    }

    /// Looks after the next few links and rooms: silences, flags, lists and the queue.
    pub fn handle_tick(&mut self, wall: WallTime) {
        let now = self.wake(wall);
        self.tick = self.tick.next();
        self.gateway.handle_tick(self.tick, now);
        self.carry_mail(now);
        self.rooms.handle_tick(self.tick, now);
        self.lobby.handle_tick(self.tick, now);
        self.carry_mail(now);
    }

    /// Before each tick, takes how long the driver's work has to wait. While that is long the relay charges it to
    /// nobody, and if it stays so, it serves its running games first.
    pub fn handle_delay(&mut self, delay: Millis, wall: WallTime) {
        let now = self.wake(wall);
        let was_behind = self.strain.is_behind();
        self.strain.note(delay);
        self.time.crawls = self.strain.loses_time();
        let is_behind = self.strain.is_behind();
        if is_behind != was_behind {
            self.in_transit.extend([
                Mail::Gateway(ForGateway::Behind(is_behind)),
                Mail::Rooms(ForRooms::Behind(is_behind)),
                Mail::Lobby(ForLobby::Behind(is_behind)),
                Mail::Driver(Output::Log(LogEvent::Behind(is_behind))),
            ]);
        }
        self.carry_mail(now);
    }

    /// Tells everybody that the relay is stopping, and closes their links. Running matches stay as they are stored.
    pub fn handle_stop(&mut self, wall: WallTime) {
        let now = self.wake(wall);
        self.gateway.handle_stop();
        self.carry_mail(now);
    }

    /// The next thing for the driver to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Counts a telnet connection toward the limits, if there is room for it.
    pub fn handle_telnet_opened(&mut self, address: SocketAddr, wall: WallTime) -> Result<(), Denial> {
        let now = self.wake(wall);
        let verdict = self.gateway.handle_telnet_opened(address);
        self.carry_mail(now);
        verdict
    }

    /// A telnet connection that was counted has ended.
    pub fn handle_telnet_closed(&mut self, address: SocketAddr) {
        self.gateway.handle_telnet_closed(address);
    }

    /// Obeys the operator, and tells what was done.
    pub fn handle_order(&mut self, order: Order, wall: WallTime) -> Result<String, OrderError> {
        let now = self.wake(wall);
        let outcome = self.check_order(&order).and_then(|()| self.gateway.handle_order(order));
        self.carry_mail(now);
        outcome
    }

    /// The gateway cannot tell whether the rooms or the lobby have what an order is about.
    fn check_order(&self, order: &Order) -> Result<(), OrderError> {
        let is_reported = |stamp| self.lobby.open_reports().any(|report| report.line == stamp);
        let is_imposed =
            |stamp| self.lobby.penalties().into_iter().filter_map(|it| it.term).any(|it| it.imposed == stamp);
        let is_moderator = |name: &Name| self.lobby.moderators().iter().any(|it| it.folded() == name.folded());
        match order {
            Order::CallOff(room) if !self.rooms.is_running(*room) => Err(OrderError::NotRunning),
            Order::Moderate(Moderation::Delete(stamp)) if !self.lobby.has_line(*stamp) => Err(OrderError::NoLine),
            Order::Moderate(Moderation::Dismiss(stamp)) if !is_reported(*stamp) => Err(OrderError::NoReport),
            Order::Moderate(Moderation::Lift(stamp)) if !is_imposed(*stamp) => Err(OrderError::NoPenalty),
            Order::SetModerator(name, false) if !is_moderator(name) => Err(OrderError::NoModerator),
            _ => Ok(()),
        }
    }

    /// Those that a room holds, for [`Job::DropDeserted`](crate::Job::DropDeserted).
    pub fn running_match_ids(&self) -> HashSet<MatchId> {
        self.rooms.running_ids().collect()
    }

    /// What the operator sees, with at most so many connections and matches.
    pub fn overview(&self, rows: usize) -> Overview {
        let with_activity = |it: Connection| Connection { activity: self.lobby.activity_of(it.link), ..it };
        Overview {
            connections: self.gateway.connections().take(rows).map(with_activity).collect(),
            matches: self.rooms.running_matches().take(rows).collect(),
            penalties: self.lobby.penalties(),
            moderators: self.lobby.moderators(),
            welcome: self.lobby.welcome(),
            reports: self.lobby.open_reports().take(rows).collect(),
            tournaments: self.lobby.tournament_cards().take(rows).collect(),
            connected: self.gateway.connections().len(),
            in_lobby: self.lobby.visitor_count(),
            seeking: self.lobby.seeker_count(),
            rooms: self.rooms.count(),
            running: self.rooms.running_count(),
            tables: self.lobby.table_count(),
            accounts: self.lobby.account_count(),
            is_behind: self.strain.is_behind(),
        }
    }

    /// Gives the time by which the parts go.
    fn wake(&mut self, wall: WallTime) -> Timestamp {
        let reading = self.time.read(wall);
        self.gateway.set_wall_clock(wall);
        self.lobby.set_wall_clock(wall);
        self.rooms.set_wall_clock(wall);
        if reading.follows_outage {
            self.in_transit.push_back(Mail::Rooms(ForRooms::Outage));
        }
        reading.now
    }

    /// Delivers mail in the order in which it was sent, until there is none.
    fn carry_mail(&mut self, now: Timestamp) {
        loop {
            self.in_transit.extend(std::iter::from_fn(|| self.gateway.poll_mail()));
            self.in_transit.extend(std::iter::from_fn(|| self.rooms.poll_mail()));
            self.in_transit.extend(std::iter::from_fn(|| self.lobby.poll_mail()));
            let Some(mail) = self.in_transit.pop_front() else {
                return;
            };
            match (self.courier)(mail) {
                Mail::Gateway(mail) => self.gateway.handle_mail(mail, now),
                Mail::Rooms(mail) => self.rooms.handle_mail(mail, now),
                Mail::Lobby(mail) => self.lobby.handle_mail(mail, now),
                Mail::Driver(output) => self.outputs.push_back(output),
            }
        }
    }
}
