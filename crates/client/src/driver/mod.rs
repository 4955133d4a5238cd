//! Runs a machine on a thread of its own, over real links, files and time. A hidden or frozen
//! window therefore never delays a move, a heartbeat or a clock.

mod dialing;
mod hosting;
mod visiting;
mod wiring;

use std::{
    net::IpAddr,
    sync::mpsc as blocking,
    thread::{self, JoinHandle},
};

use tokio::sync::mpsc;
use visavis_net::{Purpose, RelayAddress, RoomCode, Target};
use visavis_table::{Name, Seat, Setup};
use wiring::{Order, Turn, Wiring};

use crate::{
    Command, Event, Folder, Holder, Machine, Problem, Profile, RecordName, Saved, StoreError, local::Local, now,
};

/// Where to listen. Without a port the usual one is tried, and then any that is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bind {
    pub ip: Option<IpAddr>,
    pub port: Option<u16>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Plan {
    Host(Setup, Bind),
    /// With a link for spectators, this watches.
    Join(Target),
    Watch(Target),
    Local(Setup, [Name; 2]),
    /// The match named, or else the latest unfinished one.
    Resume(Option<RecordName>, Bind),
    AtRelay(RelayAddress, Errand),
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Errand {
    Host(Setup),
    Join(RoomCode),
    Watch(RoomCode),
    /// Be matched with whoever wants the same.
    Seek(Setup),
}

/// A running seat or spectator. Dropping it leaves, as [`Command::Leave`] does, and waits until
/// the opponent has been told.
pub struct Client {
    orders: mpsc::UnboundedSender<Order>,
    thread: Option<JoinHandle<()>>,
}

impl Client {
    /// `sink` is called on the client's thread with each event, the last being [`Event::Closed`].
    /// It must not block.
    pub fn start(plan: Plan, profile: Profile, folder: Folder, sink: impl FnMut(Event) + Send + 'static) -> Self {
        let (orders, inbox) = mpsc::unbounded_channel();
        let thread = thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let runtime = runtime.expect("the system has no descriptors left for an event loop");
            runtime.block_on(async {
                let mut wiring = Wiring::new(inbox, Box::new(sink));
                let outcome = run(plan, profile, folder, &mut wiring).await;
                wiring.shut_down(outcome.err()).await;
            });
            // A name lookup may still be under way, and nobody needs its answer.
            runtime.shutdown_background();
        });
        Self { orders, thread: Some(thread) }
    }

    pub fn send(&self, command: Command) {
        // A client that has closed has said so in its last event.
        let _ = self.orders.send(Order::Command(command));
    }

    /// Waits until every command so far has been carried out and its events have reached the sink.
    pub fn flush(&self) {
        let (done, wait) = blocking::channel();
        let _ = self.orders.send(Order::Flush(done));
        let _ = wait.recv();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.send(Command::Leave);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn run(plan: Plan, profile: Profile, folder: Folder, wiring: &mut Wiring) -> Result<(), Problem> {
    match plan {
        Plan::Host(setup, bind) => {
            setup.check()?;
            hosting::host(setup, bind, profile, folder, wiring).await
        }
        Plan::Join(target) if target.invite().is_none_or(|invite| invite.purpose == Purpose::Join) => {
            visiting::join(target, profile, folder, wiring).await
        }
        Plan::Join(target) | Plan::Watch(target) => visiting::watch(target, profile, folder, wiring).await,
        Plan::AtRelay(relay, errand) => visiting::at_relay(relay, errand, profile, folder, wiring).await,
        Plan::Local(setup, names) => {
            play_locally(Local::new(profile.identity, Box::new(folder), setup, names, now())?, wiring).await
        }
        Plan::Resume(name, bind) => {
            let (name, saved) = match name {
                Some(name) => open_own(&folder, &name, &profile).map(|saved| (name, saved))?,
                None => open_latest(&folder, &profile, wiring)?,
            };
            let route = folder.side_file(&name).map(|side_file| side_file.route);
            match name.holder() {
                Holder::Seat(Seat::Zero) if saved.table().terms().timekeeper.is_none() => {
                    hosting::resume(saved, route, bind, profile, folder, wiring).await
                }
                Holder::Seat(seat) => visiting::resume(seat, saved, route, profile, folder, wiring).await,
                _ => play_locally(Local::resume(profile.identity, Box::new(folder), saved), wiring).await,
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

fn open_own(folder: &Folder, name: &RecordName, profile: &Profile) -> Result<Saved, StoreError> {
    let saved = folder.open(name)?;
    let mut own = saved.table().terms().players.iter().zip(Seat::BOTH).filter(|(_, seat)| name.holder().plays(*seat));
    if own.any(|(player, _)| player.key == profile.identity.public()) { Ok(saved) } else { Err(StoreError::OtherKey) }
}

fn open_latest(folder: &Folder, profile: &Profile, wiring: &mut Wiring) -> Result<(RecordName, Saved), Problem> {
    for listing in folder.unsettled() {
        match open_own(folder, &listing.name, profile) {
            Ok(saved) => return Ok((listing.name, saved)),
            Err(StoreError::OpenElsewhere | StoreError::OtherKey) => {}
            Err(error) => wiring.emit(Event::Problem(error.into())),
        }
    }
    Err(Problem::NothingToResume)
}
