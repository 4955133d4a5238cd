//! Runs a visit to a relay's lobby, and each of its trips on a link and an event loop of its own.

use tokio::{
    sync::mpsc,
    task::{JoinSet, spawn_local},
};
use visavis_protocol::{Answer, Denial, ToLobby};
use visavis_session::{Command, Computer, Event, LobbySession, Machine, Problem, TripId, TripOrder};

use super::{
    Environment, EventLoop, Order, Turn, call::CallProgress, dialing::Dialer, event_loop::Flush, guest_driver, plan,
};
use crate::now;

/// What comes back from the trips, in the order in which it happened.
enum FromTrip {
    Event(TripId, Event),
    /// The trip has carried out everything from before this flush.
    Flushed(Flush),
}

enum Input {
    Call(CallProgress),
    Trip(FromTrip),
}

struct LobbyDriver {
    lobby: LobbySession,
    dialer: Dialer,
    first_request: Option<ToLobby>,
    env: Environment,
    /// To the trip that was begun last.
    to_trip: Option<mpsc::UnboundedSender<Order>>,
    /// The present trip, and any that are still saying goodbye.
    trips: JoinSet<()>,
    trip_sender: mpsc::UnboundedSender<FromTrip>,
    from_trips: mpsc::UnboundedReceiver<FromTrip>,
}

pub(super) async fn run(
    dialer: Dialer,
    first_request: Option<ToLobby>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let lobby = LobbySession::new(env.profile.name.clone(), env.store());
    let (trip_sender, from_trips) = mpsc::unbounded_channel();
    let mut driver = LobbyDriver {
        lobby,
        dialer,
        first_request,
        env,
        to_trip: None,
        trips: JoinSet::new(),
        trip_sender,
        from_trips,
    };
    driver.stay(event_loop).await;
    driver.finish_trips(event_loop).await;
    driver.lobby.failure().cloned().map_or(Ok(()), Err)
}

impl LobbyDriver {
    async fn stay(&mut self, event_loop: &mut EventLoop) {
        while self.lobby.failure().is_none() {
            if let Some(request) = self.lobby.request() {
                self.dialer.call(request);
            }
            self.carry_out_trip_orders();
            let input = async {
                tokio::select! {
                    progress = self.dialer.progress() => Input::Call(progress),
                    Some(news) = self.from_trips.recv() => Input::Trip(news),
                }
            };
            match event_loop.turn(&mut self.lobby, input).await {
                Turn::Left => return,
                Turn::Command(Command::Password(password)) if !self.lobby.trip_wants_password() => {
                    self.dialer.give_password(password, event_loop);
                }
                Turn::Command(command) => self.lobby.handle_command(command, now()),
                Turn::Flush(flush) => self.flush_trip(flush),
                Turn::Other(Input::Trip(news)) => self.hear_trip(news, event_loop),
                Turn::Other(Input::Call(progress)) => {
                    if let Err(problem) = self.hear_call(progress, event_loop) {
                        self.lobby.handle_failure(problem);
                    }
                }
                Turn::Done => {}
            }
        }
    }

    async fn finish_trips(&mut self, event_loop: &mut EventLoop) {
        self.carry_out_trip_orders();
        event_loop.drain(&mut self.lobby);
        while self.trips.join_next().await.is_some() {}
        while let Ok(news) = self.from_trips.try_recv() {
            self.hear_trip(news, event_loop);
        }
        event_loop.drain(&mut self.lobby);
    }

    fn hear_call(&mut self, progress: CallProgress, event_loop: &mut EventLoop) -> Result<(), Problem> {
        match self.dialer.conclude(progress, true, event_loop)? {
            Some((link, Answer::Relayed)) => {
                event_loop.tell_carrier(&link);
                self.lobby.handle_relay(event_loop.attach(link, None, false), now());
                if let Some(request) = self.first_request.take() {
                    self.lobby.handle_command(request.into(), now());
                }
                Ok(())
            }
            Some(_) => Err(Denial::NotARelay.into()),
            None => Ok(()),
        }
    }

    fn hear_trip(&mut self, news: FromTrip, event_loop: &mut EventLoop) {
        match news {
            FromTrip::Event(id, event) => self.lobby.handle_trip_event(id, event),
            FromTrip::Flushed(flush) => event_loop.hold(flush),
        }
    }

    /// Holds a flush until the trip has been flushed too, and its events have come through.
    fn flush_trip(&self, flush: Flush) {
        let (trip_flush, mut flushed) = mpsc::channel(1);
        self.order(Order::Flush(trip_flush));
        let sender = self.trip_sender.clone();
        spawn_local(async move {
            flushed.recv().await;
            let _ = sender.send(FromTrip::Flushed(flush));
        });
    }

    fn order(&self, order: Order) {
        if let Some(to_trip) = &self.to_trip {
            // A trip that is over has said so in its last event.
            let _ = to_trip.send(order);
        }
    }

    fn carry_out_trip_orders(&mut self) {
        while let Some(order) = self.lobby.poll_trip_order() {
            match order {
                TripOrder::Begin(id, task) => self.begin_trip(id, async move |dialer, env, event_loop| {
                    guest_driver::at_relay(dialer, task, env, event_loop).await
                }),
                TripOrder::Return(id, record) => self.begin_trip(id, async move |dialer, env, event_loop| {
                    guest_driver::return_to(dialer, &record, env, event_loop).await
                }),
                TripOrder::Practice(id, setup, level, name) => self.begin_trip(id, async move |_, env, event_loop| {
                    plan::versus(setup, Computer::Level(level), name, &env, event_loop).await
                }),
                TripOrder::Command(command) => self.order(Order::Command(command)),
            }
        }
        while self.trips.try_join_next().is_some() {}
    }

    fn begin_trip(
        &mut self,
        id: TripId,
        trip: impl AsyncFnOnce(Dialer, Environment, &mut EventLoop) -> Result<(), Problem> + 'static,
    ) {
        let dialer = self.dialer.twin();
        let mut env = self.env.clone();
        env.profile.name = self.lobby.name().clone();
        let (to_trip, orders) = mpsc::unbounded_channel();
        self.to_trip = Some(to_trip);
        let sender = self.trip_sender.clone();
        let mut event_loop = EventLoop::new(orders, move |event| drop(sender.send(FromTrip::Event(id, event))));
        self.trips.spawn_local(async move {
            let outcome = trip(dialer, env, &mut event_loop).await;
            event_loop.shut_down(outcome.err()).await;
        });
    }
}
