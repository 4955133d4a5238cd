//! Runs a machine on a thread of its own, over real links, files and time. A hidden or frozen
//! window therefore never delays a move, a heartbeat or a clock.

mod again;
mod call;
mod callback;
mod dialing;
mod directions;
mod environment;
mod event_loop;
mod hole_punch;
mod host_driver;
mod host_page;
mod invitation;
mod line;
mod listener;
mod network;
mod plan;
mod rematch_listener;
mod web_route;

use std::thread::{self, JoinHandle};

pub use call::PipeOpener;
use dialing::Dialing;
use directions::Directions;
use environment::Environment;
use event_loop::{EventLoop, Order, Turn};
pub use network::{Bind, Network};
pub use plan::{Plan, Scope};
pub use rematch_listener::{RematchListener, RematchRequest};
use tokio::{sync::mpsc, task::LocalSet};

use crate::Folder;
use visavis_session::{Command, Event, Goal, Profile};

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
        if let Some(orders) = self.0.upgrade() {
            let _ = orders.send(Order::Command(command));
        }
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
            let mut event_loop = EventLoop::new(inbox, sink);
            let outcome =
                plan::run(plan, Environment { profile, folder: Some(folder), network }, &mut event_loop).await;
            event_loop.shut_down(outcome.err()).await;
        });
        Self { orders, thread: Some(thread) }
    }

    /// A guest of the relay in whose process this runs. It saves nothing, and fails if its name is
    /// taken. It runs on the caller's [`LocalSet`], so dropping it does not wait.
    pub fn inside_relay(profile: Profile, open_pipe: PipeOpener, sink: impl FnMut(Event) + 'static) -> Self {
        let (orders, inbox) = mpsc::unbounded_channel();
        tokio::task::spawn_local(async move {
            let goal = Goal::Lobby(profile.name.clone(), None);
            let env = Environment { profile, folder: None, network: Network::default() };
            let mut event_loop = EventLoop::new(inbox, sink);
            let outcome = Dialing::new(Some(Directions::through(open_pipe)), env).run(goal, &mut event_loop).await;
            event_loop.shut_down(outcome.err()).await;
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
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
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
    // Unoptimized, the drivers' nested futures come close to the usual 2 MB.
    let thread = thread::Builder::new().stack_size(8 << 20).spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.expect("the system has no descriptors left for an event loop");
        LocalSet::new().block_on(&runtime, work());
        // A name lookup may still be under way, and nobody needs its answer.
        runtime.shutdown_background();
    });
    thread.expect("the system has no room for another thread")
}
