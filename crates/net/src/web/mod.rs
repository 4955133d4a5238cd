//! Links over a WebSocket, and the small web server that takes them and serves the page.

mod dial;
mod files;
mod gate;
mod proxies;
mod server;
mod socket;

pub use dial::dial_site;
pub use files::PageFile;
pub use proxies::{Proxies, ProxyFault, ProxyRange};
pub use server::{PageRequest, WebServer};
pub(crate) use socket::SocketFacts;
