//! Reaching a peer: links over QUIC, a WebSocket or a pipe, authenticated by the players' keys, and finding a way to each other.
//!
//! ```
//! use visavis_net::Link;
//! use visavis_protocol::Message;
//! use visavis_table::PublicKey;
//!
//! # tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
//! let address = "127.0.0.1:5556".parse()?;
//! let (mut host, mut guest) = Link::pipe((PublicKey([1; 32]), address), (PublicKey([2; 32]), address));
//! tokio::try_join!(host.greet(), guest.greet())?;
//! guest.send(&Message::Status(None)).await?;
//! assert_eq!(host.receive::<Message>().await?, Message::Status(None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! # })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod endpoint;
mod intake;
mod irc;
mod link;
mod loopback;
mod nearby;
mod plain_socket;
mod reach;
mod route;
mod socket;
mod tls;
mod transport;
mod web;

pub use endpoint::{Caller, Endpoint, WrongVersion, spread};
pub use intake::Intake;
pub use irc::{IrcAddressError, IrcChannel, IrcFault, IrcNews, IrcServer, read_channel};
pub use link::{HANDSHAKE_TIME, Link, LinkSender};
pub use loopback::loopback_only;
pub use nearby::{Advert, Lookout, Neighbor};
pub use reach::{StunServer, explore, map_tcp_port};
pub use route::has_route_to;
pub use web::{PageFile, PageRequest, Proxies, ProxyFault, ProxyRange, WebServer, dial_site};
