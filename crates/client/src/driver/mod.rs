//! Runs a machine on a thread of its own, over real links, files and time. A hidden or frozen
//! window therefore never delays a move, a heartbeat or a clock.

mod again;
mod call;
mod callback;
mod dialing;
mod door;
mod doorbell;
mod hosting;
mod lounging;
mod network;
mod outpost;
mod visiting;
mod wiring;

use std::thread::{self, JoinHandle};

pub use call::Hatch;
use dialing::Dialer;
pub use doorbell::{Doorbell, Ring};
pub use network::{Bind, Network};
use tokio::{sync::mpsc, task::LocalSet};
use visavis_net::{Purpose, RelayAddress, RoomCode, Secret, Target};
use visavis_table::{Name, Seat, Setup};
use visiting::Mission;
use wiring::{Order, Turn, Wiring};

use crate::{
    Command, Computer, Event, Folder, Holder, Machine, PastOpponent, Problem, Profile, RecordName, Route, Saved, Store,
    StoreError, local::Local, now, store::Nowhere,
};

/// Whom a hosted game is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The same network, whose Join screens list it.
    Nearby,
    Unlisted,
    /// Somewhere else. The router and the STUN servers are asked.
    Internet,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Plan {
    /// With a relay, the host waits there too, and the invite holds both routes.
    Host(Setup, Scope, Option<RelayAddress>),
    /// With a link for spectators, this watches.
    Join(Target),
    Watch(Target),
    Local(Setup, [Name; 2]),
    /// With the computer's name. It moves by [`Command::Computer`].
    Versus(Setup, Computer, Name),
    /// The match named, or else the latest unfinished one.
    Resume(Option<RecordName>),
    /// A new game, by the route of the last.
    Again(PastOpponent),
    AtRelay(RelayAddress, Errand),
    Lobby(RelayAddress),
}

impl Plan {
    /// Whether it is sure to contact an address that the other player has chosen, or to hand out this one.
    fn is_direct(&self) -> bool {
        match self {
            Self::Host(..) | Self::Join(_) | Self::Watch(_) => true,
            Self::Again(opponent) => opponent.relay.is_none(),
            Self::Local(..) | Self::Versus(..) | Self::Resume(_) | Self::AtRelay(..) | Self::Lobby(_) => false,
        }
    }

    /// The relay that the player has named for it.
    pub fn relay_mut(&mut self) -> Option<&mut RelayAddress> {
        match self {
            Self::Host(_, _, relay) => relay.as_mut(),
            Self::AtRelay(relay, _) | Self::Lobby(relay) => Some(relay),
            _ => None,
        }
    }
}

/// Who plays, and where their matches are kept.
#[derive(Clone)]
struct Home {
    profile: Profile,
    folder: Option<Folder>,
    network: Network,
}

impl Home {
    fn store(&self) -> Box<dyn Store> {
        self.folder.clone().map_or(Box::new(Nowhere), |folder| Box::new(folder))
    }

    fn folder(&self) -> Result<&Folder, Problem> {
        self.folder.as_ref().ok_or(Problem::NothingToResume)
    }

    fn open_own(&self, name: &RecordName) -> Result<Saved, Problem> {
        let saved = self.folder()?.open(name)?;
        let mut own =
            saved.table().terms().players.iter().zip(Seat::BOTH).filter(|(_, seat)| name.holder().plays(*seat));
        let is_own = own.any(|(player, _)| player.key == self.profile.identity.public());
        if is_own { Ok(saved) } else { Err(StoreError::OtherKey.into()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    Host(Setup),
    Join(RoomCode),
    Watch(RoomCode),
    /// Be matched with whoever wants the same.
    Seek(Setup),
    /// By the secret of an invite that was made at this relay.
    Follow(Purpose, Secret),
}

/// A running seat or spectator. Dropping it leaves, as [`Command::Leave`] does, and waits until
/// the opponent has been told.
pub struct Client {
    orders: mpsc::UnboundedSender<Order>,
    thread: Option<JoinHandle<()>>,
}

/// Sends commands to a client from any thread, and does not keep it running.
#[derive(Clone)]
pub struct Remote(mpsc::WeakUnboundedSender<Order>);

impl Remote {
    pub fn send(&self, command: Command) {
        self.0.upgrade().into_iter().for_each(|orders| drop(orders.send(Order::Command(command.clone()))));
    }
}

impl Client {
    /// `sink` is called on the client's thread with each event, the last being [`Event::Closed`].
    /// It must not block.
    pub fn start(
        plan: Plan,
        profile: Profile,
        folder: Folder,
        network: Network,
        sink: impl FnMut(Event) + Send + 'static,
    ) -> Self {
        let (orders, inbox) = mpsc::unbounded_channel();
        let thread = on_own_thread(async move || {
            let mut wiring = Wiring::new(inbox, sink);
            let outcome = run(plan, Home { profile, folder: Some(folder), network }, &mut wiring).await;
            wiring.shut_down(outcome.err()).await;
        });
        Self { orders, thread: Some(thread) }
    }

    /// A guest of the relay in whose process this runs. It saves nothing, and fails if its name is
    /// taken. It runs on the caller's [`LocalSet`], so dropping it does not wait.
    pub fn inside_relay(profile: Profile, hatch: Hatch, sink: impl FnMut(Event) + 'static) -> Self {
        let (orders, inbox) = mpsc::unbounded_channel();
        tokio::task::spawn_local(async move {
            let (home, mut wiring) =
                (Home { profile, folder: None, network: Network::default() }, Wiring::new(inbox, sink));
            let outcome = lounging::lounge(Dialer::through(&home, hatch), None, home, &mut wiring).await;
            wiring.shut_down(outcome.err()).await;
        });
        Self { orders, thread: None }
    }

    pub fn remote(&self) -> Remote {
        Remote(self.orders.downgrade())
    }

    pub fn send(&self, command: Command) {
        // A client that has closed has said so in its last event.
        let _ = self.orders.send(Order::Command(command));
    }

    /// Waits until every command so far has been carried out and its events have reached the sink.
    pub fn flush(&self) {
        self.order_flush().blocking_recv();
    }

    /// The same, for async code. Cancel-safe.
    pub fn flushed(&self) -> impl Future<Output = ()> + use<> {
        let mut done = self.order_flush();
        async move { _ = done.recv().await }
    }

    fn order_flush(&self) -> mpsc::Receiver<()> {
        let (done, wait) = mpsc::channel(1);
        let _ = self.orders.send(Order::Flush(done));
        wait
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.send(Command::Leave);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Without a future, it never completes.
async fn if_any<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}

fn on_own_thread(work: impl AsyncFnOnce() + Send + 'static) -> JoinHandle<()> {
    thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.expect("the system has no descriptors left for an event loop");
        LocalSet::new().block_on(&runtime, work());
        // A name lookup may still be under way, and nobody needs its answer.
        runtime.shutdown_background();
    })
}

async fn run(plan: Plan, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    match plan {
        _ if home.network.relay_only && plan.is_direct() => Err(Problem::WouldRevealAddress),
        Plan::Again(opponent) => again::play(opponent, home, wiring).await,
        Plan::Host(setup, scope, relay) => hosting::host(setup, scope, relay, home, wiring).await,
        Plan::Join(target) if target.invite().is_none_or(|invite| invite.purpose == Purpose::Join) => {
            visiting::join(target, home, wiring).await
        }
        Plan::Join(target) | Plan::Watch(target) => visiting::watch(target, home, wiring).await,
        Plan::AtRelay(relay, errand) => {
            visiting::at_relay(Dialer::to_relay(&home, relay), Mission::Errand(errand), home, wiring).await
        }
        Plan::Lobby(relay) => lounging::lounge(Dialer::to_relay(&home, relay), None, home, wiring).await,
        Plan::Local(setup, names) => {
            play_locally(Local::new(home.profile.identity.clone(), home.store(), setup, names, None, now())?, wiring)
                .await
        }
        Plan::Versus(setup, computer, name) => {
            let (identity, names) = (home.profile.identity.clone(), [home.profile.name.clone(), name]);
            play_locally(Local::new(identity, home.store(), setup, names, Some(computer), now())?, wiring).await
        }
        Plan::Resume(name) => {
            let (name, saved) = match name {
                Some(name) => home.open_own(&name).map(|saved| (name, saved))?,
                None => open_latest(&home, wiring)?,
            };
            let route = home.folder()?.side_file(&name).map(|side_file| side_file.route);
            match name.holder() {
                Holder::Seat(_) if home.network.relay_only && saved.table().terms().timekeeper.is_none() => {
                    Err(Problem::WouldRevealAddress)
                }
                Holder::Seat(Seat::Zero) if saved.table().terms().timekeeper.is_none() => {
                    hosting::resume(saved, route, home, wiring).await
                }
                Holder::Seat(seat) => visiting::resume(seat, saved, route, home, wiring).await,
                holder => {
                    // Without its side file, the match goes on against a middling level.
                    let known = if let Some(Route::Computer(computer)) = route { computer } else { Computer::Level(3) };
                    let computer = (holder == Holder::Computer).then_some(known);
                    play_locally(Local::resume(home.profile.identity.clone(), home.store(), saved, computer), wiring)
                        .await
                }
            }
        }
    }
}

async fn play_locally(mut local: Local, wiring: &mut Wiring) -> Result<(), Problem> {
    loop {
        match wiring.turn(&mut local, std::future::pending::<()>()).await {
            Turn::Command(command) => local.handle_command(command, now()),
            Turn::Left => return Ok(()),
            Turn::Other(()) | Turn::Done => {}
        }
    }
}

fn open_latest(home: &Home, wiring: &mut Wiring) -> Result<(RecordName, Saved), Problem> {
    for listing in home.folder()?.unsettled() {
        match home.open_own(&listing.name) {
            Ok(saved) => return Ok((listing.name, saved)),
            Err(Problem::Store(StoreError::OpenElsewhere | StoreError::OtherKey)) => {}
            Err(problem) => wiring.emit(Event::Problem(problem)),
        }
    }
    Err(Problem::NothingToResume)
}
