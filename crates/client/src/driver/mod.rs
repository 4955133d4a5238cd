//! Runs a machine on a thread of its own, over real links, files and time. A hidden or frozen
//! window therefore never delays a move, a heartbeat or a clock.

mod again;
mod call;
mod callback;
mod dialing;
mod door;
mod doorbell;
mod home;
mod hosting;
mod lounging;
mod network;
mod outpost;
mod plan;
mod visiting;
mod wiring;

use std::thread::{self, JoinHandle};

pub use call::Hatch;
use dialing::Dialer;
pub use doorbell::{Doorbell, Ring};
use home::Home;
pub use network::{Bind, Network};
pub use plan::{Errand, Plan, Scope};
use tokio::{sync::mpsc, task::LocalSet};
use wiring::{Order, Turn, Wiring};

use crate::{Command, Event, Folder, Profile};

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
            let outcome = plan::run(plan, Home { profile, folder: Some(folder), network }, &mut wiring).await;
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
