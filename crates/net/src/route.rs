//! Asking the system about its routes. Nothing is sent.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
};

/// False only if the system says that no network leads there.
pub fn has_route_to(address: SocketAddr) -> bool {
    !source_for(address)
        .is_err_and(|error| matches!(error.kind(), ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown))
}

/// The address from which this computer would send there.
pub(crate) fn source_for(address: SocketAddr) -> io::Result<IpAddr> {
    let ip = address.ip().to_canonical();
    let any: IpAddr = if ip.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0))?;
    socket.connect((ip, address.port()))?;
    Ok(socket.local_addr()?.ip())
}
