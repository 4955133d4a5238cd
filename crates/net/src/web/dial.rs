//! Dialing a site's WebSocket.

use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{client_async_tls_with_config, tungstenite::Error};
use visavis_protocol::{Handshake, NetError, Site};
use visavis_table::{Identity, PublicKey};

use super::socket;
use crate::{Link, endpoint::DIAL_TIME};

/// With a key, any other is refused. For https, the site's certificate must be one that this system trusts.
pub async fn dial_site(identity: &Identity, site: &Site, key: Option<PublicKey>) -> Result<Link, NetError> {
    let dialing = async {
        let addresses = tokio::net::lookup_host((site.host(), site.port())).await;
        let addresses: Vec<_> = addresses.map_err(|_| NetError::UnknownHost(site.host().to_owned()))?.collect();
        let stream = TcpStream::connect(&addresses[..]).await.map_err(|_| NetError::NoAnswer)?;
        let address = stream.set_nodelay(true).and_then(|()| stream.peer_addr()).map_err(|_| NetError::NoAnswer)?;
        let upgraded = client_async_tls_with_config(site.socket_url(), stream, Some(socket::config()), None).await;
        let (socket, _) = upgraded.map_err(explain)?;
        socket::establish(socket, Handshake::dial(identity, key, rand::random())?, address, Some(site.clone())).await
    };
    timeout(DIAL_TIME, dialing).await.map_err(|_| NetError::NoAnswer)?
}

fn explain(error: Error) -> NetError {
    match error {
        // A proxy says this while the relay behind it is down.
        Error::Http(response) if response.status().is_server_error() => NetError::NoAnswer,
        Error::Http(response) => NetError::Http(response.status().to_string()),
        Error::Tls(error) => NetError::Tls(error.to_string()),
        Error::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => NetError::Tls(error.to_string()),
        _ => NetError::NoAnswer,
    }
}
