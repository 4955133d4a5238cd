//! What can go wrong between two programs.

use std::net::SocketAddr;

use crate::{MAX_FRAME, Versions};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    #[error("UDP port {} is in use on {}; close the other program or choose another port", .0.port(), .0.ip())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: String },
    #[error("no computer is known by the name {0:?}; check the spelling, or ask for an invite link")]
    UnknownHost(String),
    #[error(
        "nobody answered at that address; check that your friend is still hosting and that their firewall lets UDP in; \
         if they are on another network, they need to host with --internet"
    )]
    NoAnswer,
    #[error("the computer at that address does not hold the host's key; ask for a fresh invite link")]
    WrongKey,
    #[error(
        "the other program speaks protocol version {0} and this one {ours}; {whose} copy of Vis-à-vis needs an update; \
         whoever joins can also open the host's or the relay's web link, whose page is always the right version",
        ours = Versions::OURS,
        whose = if .0.is_newer() { "your" } else { "their" }
    )]
    Version(Versions),
    #[error("the other program sent a frame of {0} bytes, over the limit of {MAX_FRAME}")]
    Oversized(u32),
    #[error("the other program sent a garbled frame")]
    Garbled,
    #[error("the connection was lost")]
    Lost,
    #[error("a secure connection could not be set up: {0}")]
    Tls(String),
    #[error("the web address has answered {0}; check it, and that it leads to a Vis-à-vis relay or host")]
    Http(String),
}
