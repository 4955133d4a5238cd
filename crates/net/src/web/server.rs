//! The TCP port of a host or a relay: the page's files, and the WebSocket.

use std::{
    convert::Infallible,
    io::{self, Read, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use axum::{
    body::Body,
    response::{IntoResponse, Redirect, Response},
};
use hyper::{
    Method, Request, StatusCode,
    body::Incoming,
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::{Domain, Socket, Type};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{mpsc, oneshot},
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{handshake::server::create_response_with_body, protocol::Role},
};
use visavis_protocol::{Entrances, Handshake, Site};
use visavis_table::Identity;

use super::{PageFile, Proxies, files::ServedFile, gate::Gate, socket};
use crate::{Caller, HANDSHAKE_TIME, Intake, WrongVersion};

const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; \
                      img-src 'self'; font-src 'self'; manifest-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// For a request to arrive, on a fresh connection or an idle one.
const REQUEST_TIME: Duration = Duration::from_secs(5);

/// For everything that one connection fetches.
const CONNECTION_TIME: Duration = Duration::from_secs(120);

/// The longest head of a request.
const MAX_HEAD: usize = 16 * 1024;

type Callers = mpsc::Sender<Result<Caller, WrongVersion>>;

/// Asks for a page that is not one of the files.
pub struct PageRequest {
    pub path: String,
    /// The content type and the text, or none if there is no such page.
    pub answer: oneshot::Sender<Option<(&'static str, String)>>,
}

/// Must be created and used inside a tokio runtime.
pub struct WebServer {
    listener: TcpListener,
    address: SocketAddr,
    service: Service,
}

struct Service {
    identity: Identity,
    files: Vec<ServedFile>,
    pages: Option<mpsc::Sender<PageRequest>>,
    entrances: Option<Box<Entrances>>,
    /// The address by which players know this server, if it has been named.
    site: Option<Site>,
    gate: Gate,
    proxies: Proxies,
    intake: Intake,
}

impl WebServer {
    /// Listens on `ip`, or on all addresses.
    pub fn listen(identity: &Identity, ip: Option<IpAddr>, port: u16, files: &'static [PageFile]) -> io::Result<Self> {
        let listener = match ip {
            Some(ip) => bind((ip, port).into()),
            None => bind((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|_| bind((Ipv4Addr::UNSPECIFIED, port).into())),
        }?;
        let service = Service {
            identity: identity.clone(),
            files: files.iter().map(ServedFile::new).collect(),
            pages: None,
            entrances: None,
            site: None,
            gate: Gate::default(),
            proxies: Proxies::default(),
            intake: Intake::default(),
        };
        Ok(Self { address: listener.local_addr()?, listener, service })
    }

    /// For a relay. It believes what these proxies say about a player's address, and counts in `intake`.
    #[must_use]
    pub fn for_relay(self, entrances: Entrances, proxies: Proxies, intake: Intake) -> Self {
        let (site, entrances) = (Some(entrances.site.clone()), Some(Box::new(entrances)));
        Self { service: Service { entrances, site, proxies, intake, ..self.service }, ..self }
    }

    /// For a host whose page a tunnel or a proxy serves at `site`. One on this computer is believed about a player's
    /// address, so that one stranger cannot use up everybody's connections.
    #[must_use]
    pub fn for_proxied_host(self, site: Site) -> Self {
        Self { service: Service { site: Some(site), proxies: Proxies::on_this_computer(), ..self.service }, ..self }
    }

    /// Has these pages made by whoever takes the requests. What they have no room for is refused.
    #[must_use]
    pub fn with_pages(mut self, pages: mpsc::Sender<PageRequest>) -> Self {
        self.service.pages = Some(pages);
        self
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until nobody takes the callers any more, which come as from [`Endpoint::callers`](crate::Endpoint::callers).
    pub fn callers(self) -> mpsc::Receiver<Result<Caller, WrongVersion>> {
        let (sender, callers) = mpsc::channel(16);
        let service = Arc::new(self.service);
        tokio::spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                tokio::select! {
                    accepted = self.listener.accept() => match accepted {
                        Ok((stream, peer)) => drop(connections.spawn(service.clone().serve(stream, peer, sender.clone()))),
                        // Out of descriptors, most likely.
                        Err(_) => sleep(Duration::from_millis(50)).await,
                    },
                    Some(_) = connections.join_next() => {}
                    () = sender.closed() => return,
                }
            }
        });
        callers
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // So that a restart finds the port free. On Windows it would let two programs share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    TcpListener::from_std(socket.into())
}

impl Service {
    async fn serve(self: Arc<Self>, stream: TcpStream, peer: SocketAddr, callers: Callers) {
        self.intake.note_knock();
        let _pass = match self.gate.enter(peer.ip(), &self.proxies) {
            Ok(pass) => pass,
            Err(limit) => return refuse(stream, StatusCode::SERVICE_UNAVAILABLE, &limit),
        };
        if timeout(REQUEST_TIME, stream.peek(&mut [0])).await.is_err() {
            let cause = format!("no request came in {} s", REQUEST_TIME.as_secs());
            return refuse(stream, StatusCode::REQUEST_TIMEOUT, &cause);
        }
        let _ = stream.set_nodelay(true);
        let service =
            service_fn(|request| async { Ok::<_, Infallible>(guarded(self.answer(request, peer, &callers).await)) });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME).max_buf_size(MAX_HEAD);
        let _ = timeout(CONNECTION_TIME, http.serve_connection(TokioIo::new(stream), service).with_upgrades()).await;
    }

    async fn answer(self: &Arc<Self>, request: Request<Incoming>, peer: SocketAddr, callers: &Callers) -> Response {
        self.intake.note_knock();
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")], "only GET is served\n")
                .into_response();
        }
        self.proxies.inspect(peer.ip(), request.headers());
        let whole = request.uri().path().to_owned();
        let last = whole.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        // A proxy may pass the site's own path on, or take it off.
        let below = self.site.as_ref().and_then(|site| site.below(&whole));
        if below == Some("") {
            // The page names its files relative to itself.
            return Redirect::temporary(&format!("./{last}/")).into_response();
        }
        for path in below.into_iter().chain([whole.as_str()]) {
            if path == Site::SOCKET_PATH {
                return self.upgrade(request, peer, callers.clone());
            }
            if let Some(file) = self.files.iter().find(|file| file.path() == path) {
                return file.send(request.headers());
            }
            match self.make_page(path.to_owned()).await {
                // Its links are relative too.
                Some(_) if path.ends_with('/') => return Redirect::temporary(&format!("../{last}")).into_response(),
                Some(response) => return response,
                None => {}
            }
        }
        (StatusCode::NOT_FOUND, "there is no such page; copy all of the link again\n").into_response()
    }

    /// None if there is no such page.
    async fn make_page(&self, path: String) -> Option<Response> {
        let (answer, page) = oneshot::channel();
        if self.pages.as_ref()?.try_send(PageRequest { path, answer }).is_err() {
            let cause = "too many pages are being asked for; try again\n";
            return Some((StatusCode::SERVICE_UNAVAILABLE, cause).into_response());
        }
        let (content_type, text) = page.await.ok()??;
        Some(([(header::CONTENT_TYPE, content_type)], text).into_response())
    }

    fn upgrade(self: &Arc<Self>, request: Request<Incoming>, peer: SocketAddr, callers: Callers) -> Response {
        let Ok(response) = create_response_with_body(&request, Body::empty) else {
            return (StatusCode::BAD_REQUEST, "this is the page's WebSocket\n").into_response();
        };
        let player = SocketAddr::new(self.proxies.player(peer.ip(), request.headers()), peer.port());
        let pass = match self.gate.enter(player.ip(), &self.proxies) {
            Ok(pass) => pass,
            Err(limit) => return (StatusCode::SERVICE_UNAVAILABLE, limit).into_response(),
        };
        let service = self.clone();
        tokio::spawn(async move {
            if let Some(caller) = service.greet(request, player).await {
                let _ = callers.send(caller).await;
            }
            drop(pass);
        });
        response
    }

    async fn greet(&self, request: Request<Incoming>, player: SocketAddr) -> Option<Result<Caller, WrongVersion>> {
        let stream = TokioIo::new(hyper::upgrade::on(request).await.ok()?);
        let socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(socket::config())).await;
        let handshake = Handshake::answer(&self.identity, rand::random()).ok()?;
        let link = socket::establish(socket, handshake, player, None).await.ok()?;
        let link = link.naming(self.entrances.clone());
        timeout(HANDSHAKE_TIME, Caller::screen(link)).await.ok()?
    }
}

fn guarded(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Answers without waiting for anything, so that a flood holds no descriptors.
fn refuse(stream: TcpStream, status: StatusCode, cause: &str) {
    let Ok(mut stream) = stream.into_std() else { return };
    // Closing with a request unread would reset the connection.
    let _ = stream.read(&mut [0; MAX_HEAD]);
    let head = format!(
        "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: text/plain\r\ncontent-length: {}",
        cause.len() + 1
    );
    let _ = stream.write_all(format!("{head}\r\n\r\n{cause}\n").as_bytes());
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn a_strangers_connections_and_requests_count_as_intake() {
        let intake = Intake::default();
        let server =
            WebServer::listen(&Identity::from_secret([1; 32]), Some(Ipv4Addr::LOCALHOST.into()), 0, &[]).unwrap();
        let address = server.address();
        let entrances = Entrances::new(Site::at(address), 0);
        let _callers = server.for_relay(entrances, Proxies::default(), intake.clone()).callers();

        let mut stranger = TcpStream::connect(address).await.unwrap();
        stranger.write_all(b"GET /a HTTP/1.1\r\n\r\nPOST /b HTTP/1.1\r\nconnection: close\r\n\r\n").await.unwrap();
        stranger.read_to_end(&mut Vec::new()).await.unwrap();
        assert_eq!(intake.take(), 3 * 16, "one connection and two requests");
        assert_eq!(intake.take(), 0);
    }
}
