//! Connects a machine to its commands, its links, the time and the front end.

use std::{collections::BTreeMap, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
};
use visavis_net::{Link, LinkSender};
use visavis_protocol::{Answer, Carrier, Message, NetError};
use visavis_session::{Command, Event, LinkId, Machine, Output, Peer, Problem};
use visavis_table::{Millis, Timestamp};

use crate::now;

const CONFIRMATION_TIME: Duration = Duration::from_secs(1);

/// Somebody waits until every clone of this has been dropped.
pub(super) type Flush = mpsc::Sender<()>;

pub(super) enum Order {
    Command(Command),
    /// Dropped when everything before has been carried out.
    Flush(Flush),
}

/// What one turn of the loop leaves for its caller to do.
pub(super) enum Turn<T> {
    Command(Command),
    Other(T),
    /// The loop holds it for its own machine. This clone is for a caller who runs another.
    Flush(Flush),
    /// The player has left, and the machine has been told.
    Left,
    Done,
}

type Received = (LinkId, Result<Message, NetError>);

pub(super) struct EventLoop {
    orders: mpsc::UnboundedReceiver<Order>,
    sink: Box<dyn FnMut(Event)>,
    flushes: Vec<Flush>,
    inbox: (mpsc::Sender<Received>, mpsc::Receiver<Received>),
    links: BTreeMap<u64, LinkSender>,
    closing: JoinSet<()>,
    next_link: u64,
    /// The opponent's link or, for a spectator, the host's.
    main_link: Option<LinkId>,
    carrier: Option<Carrier>,
    round_trip: Option<Millis>,
    next_tick: Timestamp,
    has_match: watch::Sender<bool>,
}

impl EventLoop {
    pub(super) fn new(orders: mpsc::UnboundedReceiver<Order>, sink: impl FnMut(Event) + 'static) -> Self {
        Self {
            orders,
            sink: Box::new(sink),
            flushes: Vec::new(),
            inbox: mpsc::channel(64),
            links: BTreeMap::new(),
            closing: JoinSet::new(),
            next_link: 0,
            main_link: None,
            carrier: None,
            round_trip: None,
            next_tick: Timestamp::default(),
            has_match: watch::Sender::new(false),
        }
    }

    pub(super) fn emit(&mut self, event: Event) {
        (self.sink)(event);
    }

    /// Runs `task` in the background. The client's last event waits for it.
    pub(super) fn finish_before_closing(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        self.closing.spawn(task);
    }

    pub(super) fn match_begins(&self) -> impl Future<Output = ()> + use<> {
        let mut has_match = self.has_match.subscribe();
        async move { drop(has_match.wait_for(|has_match| *has_match).await) }
    }

    /// Keeps a flush waiting until the machine's outputs have been carried out.
    pub(super) fn hold(&mut self, flush: Flush) {
        self.flushes.push(flush);
    }

    pub(super) fn tell_carrier(&mut self, link: &Link) {
        if let Some(carrier) = link.carrier()
            && self.carrier.replace(carrier) != Some(carrier)
        {
            self.emit(Event::Carrier(carrier));
        }
    }

    /// Runs a link, and gives its other end as a machine is to know it.
    pub(super) fn attach(&mut self, link: Link, answer: Option<Answer>, is_main: bool) -> Peer {
        if is_main {
            self.tell_carrier(&link);
        }
        self.next_link += 1;
        let id = LinkId(self.next_link);
        let peer = Peer::new(id, link.peer());
        self.links.insert(id.0, link.run(answer, self.inbox.0.clone(), move |received| (id, received)));
        if is_main {
            self.main_link = Some(id);
        }
        peer
    }

    /// Waits for one input and deals with it, unless it is a command or comes from `other`.
    /// `other` must be cancel-safe.
    pub(super) async fn turn<T>(&mut self, machine: &mut dyn Machine, other: impl Future<Output = T>) -> Turn<T> {
        if now() >= self.next_tick {
            self.next_tick = machine.handle_time(now());
            self.measure_round_trip();
            self.drain(machine);
            return Turn::Done;
        }
        self.drain(machine);
        tokio::select! {
            order = self.orders.recv() => match order {
                Some(Order::Flush(flush)) => {
                    self.hold(flush.clone());
                    return Turn::Flush(flush);
                }
                None | Some(Order::Command(Command::Leave)) => {
                    machine.handle_command(Command::Leave, now());
                    self.drain(machine);
                    let _ = tokio::time::timeout(CONFIRMATION_TIME, self.hear_confirmation(machine)).await;
                    self.drain(machine);
                    return Turn::Left;
                }
                Some(Order::Command(command)) => return Turn::Command(command),
            },
            Some((link, received)) = self.inbox.1.recv() => self.deliver(machine, link, received),
            value = other => return Turn::Other(value),
            () = tokio::time::sleep(Duration::from_millis(self.next_tick.since(now()).into())) => {}
        }
        Turn::Done
    }

    /// Lets the last messages arrive, and tells the front end that nothing more will come.
    pub(super) async fn shut_down(mut self, failure: Option<Problem>) {
        for (_, link) in std::mem::take(&mut self.links) {
            self.closing.spawn(link.finish());
        }
        while self.closing.join_next().await.is_some() {}
        // The packets that close the connections go out on a later turn of the event loop.
        tokio::time::sleep(Duration::from_millis(5)).await;
        self.emit(Event::Closed(failure));
    }

    async fn hear_confirmation(&mut self, machine: &mut dyn Machine) {
        while machine.awaits_confirmation() {
            match self.inbox.1.recv().await {
                Some((link, Ok(message))) => machine.handle_message(link, message, now()),
                Some((link, Err(_))) if self.main_link != Some(link) => {}
                _ => return,
            }
        }
    }

    fn deliver(&mut self, machine: &mut dyn Machine, link: LinkId, received: Result<Message, NetError>) {
        match received {
            Ok(message) => machine.handle_message(link, message, now()),
            Err(error) => {
                if error != NetError::Lost && self.main_link == Some(link) {
                    self.emit(Event::Problem(error.into()));
                }
                machine.handle_link_down(link, now());
            }
        }
    }

    /// Carries out what the machine has asked for.
    pub(super) fn drain(&mut self, machine: &mut dyn Machine) {
        while let Some(output) = machine.poll_output() {
            match output {
                Output::Event(event) => {
                    if matches!(event, Event::Match(..)) {
                        // A clock may have started, with less on it than the wait for the next tick.
                        self.next_tick = Timestamp::default();
                        self.has_match.send_replace(true);
                    }
                    self.emit(event);
                }
                Output::Send(link, message) => {
                    if let Some(link) = self.links.get(&link.0) {
                        link.send(message);
                    }
                }
                Output::Close(link) => {
                    if let Some(link) = self.links.remove(&link.0) {
                        self.closing.spawn(link.finish());
                    }
                }
            }
        }
        while self.closing.try_join_next().is_some() {}
        if !machine.is_busy() {
            self.flushes.clear();
        }
    }

    /// Reports only a clear change, since every event wakes the window.
    fn measure_round_trip(&mut self) {
        let Some(link) = self.main_link.and_then(|link| self.links.get(&link.0)) else {
            return;
        };
        let measured = Millis::try_from(link.round_trip().as_millis()).unwrap_or(Millis::MAX).max(1);
        if self.round_trip.is_none_or(|told| told.abs_diff(measured) > (told / 4).max(5)) {
            self.round_trip = Some(measured);
            self.emit(Event::RoundTrip(measured));
        }
    }
}
