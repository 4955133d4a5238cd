//! Players on plain telnet. Each is an ordinary client that runs inside the relay, on a thread that
//! they share, and reaches the gateway through a pipe.

mod guest;
mod lines;
mod terminal;

use std::{cell::RefCell, collections::HashSet, io, net::SocketAddr, rc::Rc, sync::Arc, time::Duration};

use terminal::Terminal;
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::{mpsc::UnboundedSender, oneshot},
    task::{LocalSet, spawn_local},
};
use visavis_client::PipeOpener;
use visavis_net::{Caller, Intake, Link};
use visavis_protocol::Denial;
use visavis_table::{Identity, Name, PublicKey, encode};

use crate::people::Origin;

/// The kernel would otherwise keep megabytes for a client that never reads.
const SEND_BUFFER: u32 = 32 * 1024;

/// To the event loop. The connection counts toward the limits, from before it has a name, and its pipes do not.
pub enum FromTelnet {
    Arrived(SocketAddr, oneshot::Sender<Result<(), Denial>>),
    Departed(SocketAddr),
    Caller(Box<Caller>),
}

pub struct TelnetServer {
    relay: UnboundedSender<FromTelnet>,
    identity: Identity,
    /// For the links that telnet players hand out.
    quic_address: SocketAddr,
    idle: Duration,
    keys_in_use: RefCell<HashSet<PublicKey>>,
}

/// The right to one key.
struct KeyLease<'a> {
    server: &'a TelnetServer,
    identity: Identity,
}

impl Drop for KeyLease<'_> {
    fn drop(&mut self) {
        self.server.keys_in_use.borrow_mut().remove(&self.identity.public());
    }
}

impl TelnetServer {
    pub fn new(
        relay: UnboundedSender<FromTelnet>,
        identity: Identity,
        quic_address: SocketAddr,
        idle: Duration,
    ) -> Self {
        Self { relay, identity, quic_address, idle, keys_in_use: RefCell::default() }
    }

    /// Gives the address at which it listens. Its connections count in `intake`.
    pub fn open(self, address: SocketAddr, intake: Intake) -> io::Result<SocketAddr> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER)?;
        socket.bind(address)?;
        let listener = socket.listen(256)?.into_std()?;
        let address = listener.local_addr()?;
        std::thread::spawn(move || {
            let serve = async { Rc::new(self).accept_all(TcpListener::from_std(listener)?, intake).await };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            if let Err(error) = runtime.and_then(|runtime| LocalSet::new().block_on(&runtime, serve)) {
                tracing::error!(%error, "telnet has stopped");
            }
        });
        Ok(address)
    }

    async fn accept_all(self: Rc<Self>, listener: TcpListener, intake: Intake) -> io::Result<()> {
        loop {
            match listener.accept().await {
                Ok((stream, address)) => {
                    intake.note_knock();
                    spawn_local(self.clone().serve(stream, address));
                }
                Err(error) => {
                    // Usually too many open files, which passes.
                    tracing::warn!(%error, "cannot accept a telnet connection");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
            }
        }
    }

    async fn serve(self: Rc<Self>, stream: TcpStream, address: SocketAddr) {
        let mut terminal = Terminal::new(stream);
        let (verdict, admitted) = oneshot::channel();
        let _ = self.relay.send(FromTelnet::Arrived(address, verdict));
        if let Err(denial) = admitted.await.unwrap_or(Err(Denial::RelayFull)) {
            // Without lingering, since nothing counts this connection.
            let _ = terminal.say(&format!("Error: {denial}")).await;
            return;
        }
        let Err(parting) = guest::serve(&mut terminal, address, &self).await;
        tracing::info!(%address, cause = ?parting, "telnet closed");
        terminal.close(&parting.to_string()).await;
        let _ = self.relay.send(FromTelnet::Departed(address));
    }

    /// The same name at the same address always gets the same key, so that blocks and bans last.
    /// None if somebody is using it.
    fn lease_key(&self, name: &Name, address: SocketAddr) -> Option<KeyLease<'_>> {
        let identity = self.identity.for_guest(&encode(&(Origin::from(address), name.folded())));
        let is_free = self.keys_in_use.borrow_mut().insert(identity.public());
        if is_free { Some(KeyLease { server: self, identity }) } else { None }
    }

    /// What a player's client calls for each link to the relay.
    fn pipe_opener(&self, lease: &KeyLease<'_>, address: SocketAddr) -> PipeOpener {
        let guest = (lease.identity.public(), address);
        let relay = (self.identity.public(), self.quic_address);
        let sender = self.relay.clone();
        Arc::new(move || {
            let (guests_end, relays_end) = Link::pipe(guest, relay);
            let sender = sender.clone();
            tokio::spawn(async move {
                if let Ok(caller) = Caller::hear(relays_end).await {
                    let _ = sender.send(FromTelnet::Caller(Box::new(caller)));
                }
            });
            guests_end
        })
    }
}
