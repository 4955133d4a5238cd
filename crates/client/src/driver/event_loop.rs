//! Connects a dialer to its commands, its links, the time and the front end.

use std::{collections::BTreeMap, net::SocketAddr, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
};
use visavis_net::{Link, LinkSender, has_route_to};
use visavis_protocol::{Answer, Carrier, Message, NetError};
use visavis_session::{Command, Dialer, Event, LinkId, Output, Peer, Problem};
use visavis_table::{Millis, Timestamp};

use crate::now;

pub(super) enum Order {
    Command(Command),
    /// Dropped when everything before has been carried out.
    Flush(mpsc::Sender<()>),
}

/// What one turn of the loop leaves for its caller to do.
pub(super) enum Turn<T> {
    Command(Command),
    Other(T),
    Done,
}

type Received = (LinkId, Result<Message, NetError>);

pub(super) struct EventLoop {
    orders: mpsc::UnboundedReceiver<Order>,
    sink: Box<dyn FnMut(Event)>,
    /// Nothing that the player orders after leaving is carried out.
    has_left: bool,
    /// What the dialer has closed with.
    pub failure: Option<Problem>,
    flushes: Vec<mpsc::Sender<()>>,
    inbox: (mpsc::Sender<Received>, mpsc::Receiver<Received>),
    /// Dropping one ends it.
    calls: BTreeMap<LinkId, JoinSet<()>>,
    links: BTreeMap<LinkId, LinkSender>,
    closing: JoinSet<()>,
    next_link: LinkId,
    carrier: Option<Carrier>,
    /// Of each link, and then of the last that the match has run over.
    addresses: BTreeMap<LinkId, SocketAddr>,
    board_address: Option<SocketAddr>,
    round_trip: Option<(LinkId, Millis)>,
    next_tick: Timestamp,
    has_match: watch::Sender<bool>,
}

impl EventLoop {
    pub(super) fn new(orders: mpsc::UnboundedReceiver<Order>, sink: impl FnMut(Event) + 'static) -> Self {
        Self {
            orders,
            sink: Box::new(sink),
            has_left: false,
            failure: None,
            flushes: Vec::new(),
            inbox: mpsc::channel(64),
            calls: BTreeMap::new(),
            links: BTreeMap::new(),
            closing: JoinSet::new(),
            next_link: LinkId(1),
            carrier: None,
            addresses: BTreeMap::new(),
            board_address: None,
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

    pub(super) fn tell_carrier(&mut self, link: &Link) {
        if let Some(carrier) = link.carrier()
            && self.carrier.replace(carrier) != Some(carrier)
        {
            self.emit(Event::Carrier(carrier));
        }
    }

    /// What the next call or caller will be known as.
    pub(super) fn next_link(&self) -> LinkId {
        self.next_link
    }

    pub(super) fn start_call(&mut self, call: impl Future<Output = ()> + Send + 'static) {
        self.calls.entry(self.next_link).or_default().spawn(call);
        self.next_link.0 += 1;
    }

    /// Runs the link of a caller whom the host has let in with this answer.
    pub(super) fn attach(&mut self, link: Link, answer: Answer) -> Peer {
        let peer = Peer::new(self.next_link, link.peer());
        self.next_link.0 += 1;
        self.run_link(peer.link, link, Some(answer));
        peer
    }

    pub(super) fn run_link(&mut self, id: LinkId, link: Link, answer: Option<Answer>) {
        self.addresses.insert(id, link.address());
        self.links.insert(id, link.run(answer, self.inbox.0.clone(), move |received| (id, received)));
    }

    /// Waits for one input and deals with it, unless it is a command or comes from `other`.
    /// `other` must be cancel-safe.
    pub(super) async fn turn<T>(&mut self, dialer: &mut Dialer, other: impl Future<Output = T>) -> Turn<T> {
        self.drain(dialer);
        if dialer.is_idle() || now() >= self.next_tick {
            self.look_at_network(dialer);
            self.next_tick = dialer.handle_time(now());
            self.measure_round_trip(dialer.board_link());
            return Turn::Done;
        }
        tokio::select! {
            order = self.orders.recv(), if !self.has_left => match order {
                Some(Order::Flush(flush)) => self.flushes.push(flush),
                None | Some(Order::Command(Command::Leave)) => {
                    self.has_left = true;
                    dialer.handle_command(Command::Leave, now());
                }
                Some(Order::Command(command)) => return Turn::Command(command),
            },
            Some((link, received)) = self.inbox.1.recv() => match received {
                Ok(message) => dialer.handle_message(link, message, now()),
                Err(error) => dialer.handle_failure(link, error.into(), now()),
            },
            value = other => return Turn::Other(value),
            () = tokio::time::sleep(Duration::from_millis(self.next_tick.since(now()).into())) => {}
        }
        Turn::Done
    }

    /// Lets the last messages arrive, and tells the front end that nothing more will come.
    pub(super) async fn shut_down(mut self, failure: Option<Problem>) {
        self.calls.clear();
        for (_, link) in std::mem::take(&mut self.links) {
            self.closing.spawn(link.finish());
        }
        while self.closing.join_next().await.is_some() {}
        // The packets that close the connections go out on a later turn of the event loop.
        tokio::time::sleep(Duration::from_millis(5)).await;
        self.emit(Event::Closed(failure));
    }

    /// Carries out what the dialer has asked for.
    pub(super) fn drain(&mut self, dialer: &mut Dialer) {
        while let Some(output) = dialer.poll_output() {
            match output {
                Output::Event(Event::Closed(failure)) => self.failure = failure,
                Output::Event(event) => {
                    if matches!(event, Event::Match(..)) {
                        // A clock may have started, with less on it than the wait for the next tick.
                        self.next_tick = Timestamp::default();
                        self.has_match.send_replace(true);
                    }
                    self.emit(event);
                }
                Output::Send(link, message) => {
                    if let Some(link) = self.links.get(&link) {
                        link.send(message);
                    }
                }
                Output::Close(link) => {
                    self.calls.remove(&link);
                    self.addresses.remove(&link);
                    if let Some(link) = self.links.remove(&link) {
                        self.closing.spawn(link.finish());
                    }
                }
            }
        }
        while self.closing.try_join_next().is_some() {}
        if dialer.is_active() && !dialer.is_busy() {
            self.flushes.clear();
        }
    }

    /// While the opponent is out of reach, asks whether this computer has any way to where they were.
    fn look_at_network(&mut self, dialer: &mut Dialer) {
        match dialer.board_link() {
            Some(link) => self.board_address = self.addresses.get(&link).copied(),
            None => dialer.handle_network(self.board_address.is_none_or(has_route_to), now()),
        }
    }

    /// Reports only a clear change, since every event wakes the window.
    fn measure_round_trip(&mut self, link: Option<LinkId>) {
        let Some((&id, link)) = link.and_then(|link| self.links.get_key_value(&link)) else {
            return;
        };
        let measured = Millis::try_from(link.round_trip().as_millis()).unwrap_or(Millis::MAX).max(1);
        if self.round_trip.is_none_or(|(of, told)| of != id || told.abs_diff(measured) > (told / 4).max(5)) {
            self.round_trip = Some((id, measured));
            self.emit(Event::RoundTrip(measured));
        }
    }
}
