//! Asking the system whether this computer has a network.

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
};

/// False only if the system says that no network leads there. Nothing is sent.
pub fn has_route_to(address: SocketAddr) -> bool {
    let ip = address.ip().to_canonical();
    let any: IpAddr = if ip.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let routed = UdpSocket::bind((any, 0)).and_then(|socket| socket.connect((ip, address.port())));
    !routed.is_err_and(|error| matches!(error.kind(), ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown))
}
