//! QUIC on one socket: listening on it, and dialing from it.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use quinn::AsyncUdpSocket;
use tokio::{
    sync::{Semaphore, mpsc},
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};
use visavis_protocol::{Entrances, MAX_ADDRESSES, NetError, Request, Versions};
use visavis_table::{Identity, Password, PublicKey};

use crate::{HANDSHAKE_TIME, Intake, Link, socket::SharedSocket, tls};

/// Short enough that a player hears within 10 s that nobody is there.
pub(crate) const DIAL_TIME: Duration = Duration::from_secs(8);

/// A new attempt starts about this often, because QUIC backs off quickly when nobody answers.
const REDIAL_INTERVAL: Duration = Duration::from_millis(1500);

/// Between half and one and a half times as long, so that those who have lost a relay do not all call at once.
pub fn spread(pause: Duration) -> Duration {
    pause.mul_f64(rand::random_range(0.5..1.5))
}

/// Must be created and used inside a tokio runtime.
#[derive(Clone)]
pub struct Endpoint {
    quic: quinn::Endpoint,
    socket: Arc<SharedSocket>,
    address: SocketAddr,
    entrances: Option<Box<Entrances>>,
}

/// A dialer who has stated a request.
pub struct Caller {
    pub link: Link,
    pub request: Request,
    /// For a club's relay.
    pub password: Option<Password>,
}

/// A dialer who has proved their key, and speaks another protocol.
pub struct WrongVersion {
    pub key: PublicKey,
    pub versions: Versions,
}

impl From<WrongVersion> for NetError {
    fn from(dialer: WrongVersion) -> Self {
        Self::Version(dialer.versions)
    }
}

impl Caller {
    /// Takes a fresh link through the hello and the request. The caller bounds the wait.
    pub async fn hear(mut link: Link) -> Result<Self, NetError> {
        link.greet().await?;
        Self::hear_request(link).await
    }

    /// As [`Self::hear`], for a listener. A stranger's garbage gives none, and so ends their link quietly.
    pub(crate) async fn screen(link: Link) -> Option<Result<Self, WrongVersion>> {
        let key = link.peer();
        match Self::hear(link).await {
            Ok(caller) => Some(Ok(caller)),
            Err(NetError::Version(versions)) => Some(Err(WrongVersion { key, versions })),
            Err(_) => None,
        }
    }

    /// For a link that a host has dialed: the guest still makes the request. The caller bounds the wait.
    pub async fn fetch(mut link: Link) -> Result<Self, NetError> {
        link.greet().await?;
        link.send(&Request::Callback).await?;
        Self::hear_request(link).await
    }

    async fn hear_request(mut link: Link) -> Result<Self, NetError> {
        let (password, request) = match link.receive().await? {
            Request::Password(password) => (Some(password), link.receive().await?),
            request => (None, request),
        };
        Ok(Self { link, request, password })
    }
}

/// Somebody who has dialed, before the handshake.
struct Arrival(quinn::Incoming, Option<Box<Entrances>>);

impl Endpoint {
    /// Listens on `ip`, or on all addresses.
    pub fn listen(identity: &Identity, ip: Option<IpAddr>, port: u16) -> Result<Self, NetError> {
        Self::open(tls::configs(identity, identity)?, ip, port, true)
    }

    /// A socket for dialing `targets`. It stays on loopback if they all are.
    pub fn for_dialing(identity: &Identity, targets: &[SocketAddr]) -> Result<Self, NetError> {
        let first = targets.first().ok_or(NetError::NoAnswer)?;
        let local = targets
            .iter()
            .all(|target| target.ip().is_loopback())
            .then(|| if targets.iter().any(SocketAddr::is_ipv4) { Ipv4Addr::LOCALHOST.into() } else { first.ip() });
        Self::open(tls::configs(identity, identity)?, local, 0, false)
    }

    fn open(configs: tls::Configs, ip: Option<IpAddr>, port: u16, listening: bool) -> Result<Self, NetError> {
        let wanted = SocketAddr::new(ip.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port);
        let open = || {
            let socket = SharedSocket::bind(ip, port)?;
            let address = socket.local_addr()?;
            let server = listening.then_some(configs.server);
            // The default ids have only 24 random bits. On a busy relay, a retry's id would now and
            // then be a live connection's, and that dialer would never be answered.
            let mut config = quinn::EndpointConfig::default();
            config.cid_generator(|| Box::new(quinn_proto::RandomConnectionIdGenerator::new(8)));
            let runtime = Arc::new(quinn::TokioRuntime);
            let mut quic = quinn::Endpoint::new_with_abstract_socket(config, server, socket.clone(), runtime)?;
            quic.set_default_client_config(configs.client);
            Ok(Self { quic, socket, address, entrances: None })
        };
        open().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => NetError::PortInUse(wanted),
            _ => NetError::Listen { address: wanted, cause: error.to_string() },
        })
    }

    /// For a relay that serves the page: tells every caller so.
    #[must_use]
    pub fn naming(self, entrances: Entrances) -> Self {
        Self { entrances: Some(Box::new(entrances)), ..self }
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// For how long packets have been read without ever coming to the last.
    pub fn backlog(&self) -> Duration {
        self.socket.backlog()
    }

    /// Counts its datagrams and handshakes.
    pub fn intake(&self) -> &Intake {
        &self.socket.intake
    }

    /// Where others may reach this socket, likeliest first and never empty. They are read from the
    /// interfaces; nothing is sent to find them.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let mut addresses = self.interface_addresses();
        addresses.sort_by_key(SocketAddr::is_ipv6);
        addresses.truncate(MAX_ADDRESSES - 1);
        // For a second copy on this computer, which may have no network at all.
        addresses.extend(self.ip().is_none().then_some(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), self.port())));
        addresses
    }

    pub(crate) fn interface_addresses(&self) -> Vec<SocketAddr> {
        if self.ip().is_some() {
            return vec![self.address];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let mut addresses: Vec<SocketAddr> = interfaces
            .filter(|interface| interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local())
            .map(|interface| SocketAddr::new(interface.ip(), self.port()))
            .filter(|address| address.is_ipv4() || self.address.is_ipv6())
            .collect();
        // Bridges for containers and virtual machines have no router.
        let routed = crate::reach::routed_ip();
        addresses.sort_by_key(|address| Some(address.ip()) != routed);
        addresses
    }

    /// None if it is bound to all addresses.
    pub(crate) fn ip(&self) -> Option<IpAddr> {
        Some(self.address.ip()).filter(|ip| !ip.is_unspecified())
    }

    pub(crate) fn socket(&self) -> &SharedSocket {
        &self.socket
    }

    /// Takes each dialer through the handshake and the hello, at most `at_once` at a time, and lets others wait.
    pub fn callers(self, at_once: usize) -> mpsc::Receiver<Result<Caller, WrongVersion>> {
        let (sender, callers) = mpsc::channel(at_once);
        let handshakes = Arc::new(Semaphore::new(at_once));
        tokio::spawn(async move {
            // Once nobody takes the callers, they must find the port closed.
            while let Some(arrival) =
                tokio::select! { arrival = self.accept() => arrival, () = sender.closed() => None }
            {
                let Ok(permit) = handshakes.clone().try_acquire_owned() else {
                    // QUIC sends the packet again, less and less often.
                    arrival.0.ignore();
                    continue;
                };
                self.intake().note_knock();
                let sender = sender.clone();
                tokio::spawn(async move {
                    let greeted =
                        timeout(HANDSHAKE_TIME, async { Caller::screen(arrival.establish().await.ok()?).await });
                    if let Ok(Some(caller)) = greeted.await {
                        let _ = sender.send(caller).await;
                    }
                    drop(permit);
                });
            }
        });
        callers
    }

    /// The next dialer that has shown that it can receive at its address.
    async fn accept(&self) -> Option<Arrival> {
        loop {
            let incoming = self.quic.accept().await?;
            if incoming.remote_address_validated() {
                return Some(Arrival(incoming, self.entrances.clone()));
            }
            let _ = incoming.retry();
        }
    }

    /// Dials all addresses at once, and keeps the first that answers with the right key.
    pub async fn dial(&self, addresses: &[SocketAddr], key: Option<PublicKey>) -> Result<Link, NetError> {
        let mut attempts = JoinSet::new();
        for connecting in addresses.iter().filter_map(|address| self.quic.connect(*address, tls::SERVER_NAME).ok()) {
            attempts.spawn(timeout(DIAL_TIME, async move {
                let connection = connecting.await.map_err(dial_error)?;
                let streams = connection.open_bi().await.map_err(dial_error)?;
                let link = Link::over_quic(connection, streams)?;
                if key.is_some_and(|key| key != link.peer()) { Err(NetError::WrongKey) } else { Ok(link) }
            }));
        }
        let mut failure = NetError::NoAnswer;
        while let Some(attempt) = attempts.join_next().await {
            match attempt {
                Ok(Ok(Ok(link))) => return Ok(link),
                Ok(Ok(Err(error))) if error != NetError::NoAnswer => failure = error,
                _ => {}
            }
        }
        Err(failure)
    }

    /// Dials until something answers, if only with another key.
    pub async fn redial(&self, addresses: &[SocketAddr], key: PublicKey) -> Result<Link, NetError> {
        let mut attempts = JoinSet::new();
        let mut next_attempt = Instant::now();
        loop {
            tokio::select! {
                () = sleep_until(next_attempt) => {
                    next_attempt = Instant::now() + spread(REDIAL_INTERVAL);
                    let (endpoint, addresses) = (self.clone(), addresses.to_vec());
                    attempts.spawn(async move { endpoint.dial(&addresses, Some(key)).await });
                }
                Some(Ok(attempt)) = attempts.join_next() => if !matches!(attempt, Err(NetError::NoAnswer)) {
                    return attempt;
                }
            }
        }
    }

    /// Dials until that key answers. A friend's private address may be anybody's on this network.
    pub async fn reach(&self, addresses: &[SocketAddr], key: PublicKey) -> Link {
        loop {
            match self.redial(addresses, key).await {
                Ok(link) => return link,
                Err(_) => sleep(REDIAL_INTERVAL / 3).await,
            }
        }
    }
}

impl Arrival {
    /// Completes the handshake. The caller bounds the wait.
    async fn establish(self) -> Result<Link, NetError> {
        let connection = self.0.await.map_err(|_| NetError::Lost)?;
        let streams = connection.accept_bi().await.map_err(|_| NetError::Lost)?;
        Ok(Link::over_quic(connection, streams)?.naming(self.1))
    }
}

fn dial_error(error: quinn::ConnectionError) -> NetError {
    match error {
        quinn::ConnectionError::TransportError(error) => NetError::Tls(error.to_string()),
        _ => NetError::NoAnswer,
    }
}

#[cfg(test)]
mod tests {
    use visavis_protocol::{Versions, frame};

    use super::*;

    fn endpoint(shown: u8, held: u8) -> Endpoint {
        let configs = tls::configs(&Identity::from_secret([shown; 32]), &Identity::from_secret([held; 32])).unwrap();
        Endpoint::open(configs, Some(Ipv4Addr::LOCALHOST.into()), 0, true).unwrap()
    }

    fn key(secret: u8) -> PublicKey {
        Identity::from_secret([secret; 32]).public()
    }

    async fn meet(host: Endpoint, guest: Endpoint, pin: u8) -> (Result<Link, NetError>, Result<Link, NetError>) {
        let greeted = async |link: Result<Link, NetError>| {
            let mut link = link?;
            link.greet().await.map(|()| link)
        };
        tokio::join!(async { greeted(host.accept().await.unwrap().establish().await).await }, async {
            greeted(guest.dial(&host.addresses(), Some(key(pin))).await).await
        })
    }

    #[tokio::test]
    async fn both_ends_learn_the_other_key_and_the_same_check_words() {
        let (Ok(host), Ok(guest)) = meet(endpoint(1, 1), endpoint(2, 2), 1).await else { panic!("no link") };
        assert_eq!((host.peer(), guest.peer()), (key(2), key(1)));
        assert_eq!(host.check_words(), guest.check_words());
    }

    #[tokio::test]
    async fn an_older_host_gets_our_hello_although_we_hang_up_first() {
        let (host, guest) = (endpoint(1, 1), endpoint(2, 2));
        let older = Versions { oldest: 1, newest: 2 };
        let hosting = async {
            let mut link = host.accept().await.unwrap().establish().await.unwrap();
            link.send_bytes(&frame(&older.to_hello())).await.unwrap();
            link.closed().await;
            link.receive::<[u8; 11]>().await.map(Vec::from)
        };
        let dialing = async { guest.dial(&host.addresses(), None).await.unwrap().greet().await };
        assert_eq!(tokio::join!(hosting, dialing), (Ok(Versions::OURS.to_hello()), Err(NetError::Version(older))));
    }

    #[tokio::test]
    async fn another_host_key_is_refused() {
        assert_eq!(meet(endpoint(3, 3), endpoint(2, 2), 1).await.1.err(), Some(NetError::WrongKey));
    }

    #[tokio::test]
    async fn the_right_certificate_without_its_key_is_refused_at_either_end() {
        assert!(matches!(meet(endpoint(1, 9), endpoint(2, 2), 1).await.1, Err(NetError::Tls(_))));
        assert!(meet(endpoint(1, 1), endpoint(2, 9), 1).await.0.is_err());
    }
}
