//! The operator's web server. It listens on loopback only, and changes nothing without the token.

mod metrics;
mod page;

use std::{
    net::{IpAddr, SocketAddr},
    path::Path,
    time::Duration,
};

use axum::{
    Form, Router,
    extract::{self, Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::{self, Next},
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use data_encoding::BASE32_NOPAD;
use serde::Deserialize;
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
    time::timeout,
};
use visavis_client::{LinkId, StoreError, Writing, write_atomically};
use visavis_table::{Name, TextError};

use crate::{
    RelayError,
    hub::{Call, Order, Overview, Subject},
    passwords,
};

pub const TOKEN_FILE: &str = "admin.token";

/// Connections, matches and lines of the log on the page.
const ROWS: usize = 300;

const PATIENCE: Duration = Duration::from_secs(5);

/// The page has no scripts, so none may run.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; frame-src 'self'; form-action 'self'; frame-ancestors 'self'";

type Failure = (StatusCode, String);

#[derive(Clone)]
struct Admin {
    hub: mpsc::Sender<Call>,
    /// BLAKE3's hashes compare in constant time.
    token: blake3::Hash,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    token: String,
    name: String,
    link: Option<u64>,
    text: String,
    address: String,
}

impl Fields {
    fn covers_address(&self) -> Result<bool, Failure> {
        match self.address.trim().to_lowercase().as_str() {
            "yes" => Ok(true),
            "no" | "" => Ok(false),
            _ => Err((StatusCode::BAD_REQUEST, "address is yes or no".to_owned())),
        }
    }
}

/// Starts serving, and tells where.
pub async fn serve(address: SocketAddr, folder: &Path, hub: mpsc::Sender<Call>) -> Result<SocketAddr, RelayError> {
    let admin = Admin { hub, token: blake3::hash(open_token(&folder.join(TOKEN_FILE))?.as_bytes()) };
    let failed = |cause| RelayError::Listen { address, cause };
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    let routes = Router::new()
        .route("/", get(front).post(front))
        .route("/live", get(live))
        .route("/metrics", get(metrics))
        .route("/healthz", get(health))
        .route("/{order}", post(order))
        .layer(middleware::from_fn(guard))
        .with_state(admin);
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(address)
}

fn random_word<const BYTES: usize>() -> String {
    BASE32_NOPAD.encode(&rand::random::<[u8; BYTES]>()).to_lowercase()
}

fn open_token(path: &Path) -> Result<String, StoreError> {
    match std::fs::read_to_string(path) {
        Ok(token) if !token.trim().is_empty() => Ok(token.trim().to_owned()),
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(StoreError::read(path, &error)),
        _ => {
            let token = random_word::<20>();
            write_atomically(path, format!("{token}\n").as_bytes(), Writing::Replacement)
                .map_err(|error| StoreError::write(path, &error))?;
            Ok(token)
        }
    }
}

/// Another site could point its own name at 127.0.0.1, and then read the page in the operator's browser.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
    let is_loopback = host.is_some_and(|host| {
        let ip = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
        ip.is_ok_and(|ip| ip.is_loopback()) || host.host().eq_ignore_ascii_case("localhost")
    });
    if !is_loopback {
        return (StatusCode::FORBIDDEN, "open this page as localhost, or by a loopback address\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn unavailable() -> Failure {
    (StatusCode::SERVICE_UNAVAILABLE, "the relay is not answering".to_owned())
}

impl Admin {
    fn accepts<'a>(&self, fields: &'a Fields) -> Option<&'a str> {
        Some(fields.token.trim()).filter(|token| blake3::hash(token.as_bytes()) == self.token)
    }

    async fn ask<T>(&self, call: impl FnOnce(oneshot::Sender<T>) -> Call) -> Result<T, Failure> {
        let (sender, answer) = oneshot::channel();
        self.hub.try_send(call(sender)).map_err(|_| unavailable())?;
        timeout(PATIENCE, answer).await.ok().and_then(Result::ok).ok_or_else(unavailable)
    }

    async fn look(&self, rows: usize) -> Result<Overview, Failure> {
        self.ask(|answer| Call::Look(rows, answer)).await
    }

    /// Tells what was done, once it is on disk.
    async fn give(&self, order: Order) -> Result<String, Failure> {
        let stops = matches!(order, Order::ShutDown);
        let outcome = self.ask(|answer| Call::Order(order, answer)).await?;
        let (deed, commit) = outcome.map_err(|error| (StatusCode::NOT_FOUND, error.to_string()))?;
        if stops || timeout(PATIENCE, commit).await == Ok(Ok(())) { Ok(deed) } else { Err(unavailable()) }
    }

    async fn carry_out(&self, order: &str, fields: &Fields) -> Result<String, Failure> {
        self.accepts(fields).ok_or((StatusCode::FORBIDDEN, page::WRONG_TOKEN.to_owned()))?;
        let unusable =
            |what| move |error: TextError| (StatusCode::BAD_REQUEST, format!("the {what} cannot be used: {error}"));
        let name = || fields.name.parse::<Name>().map_err(unusable("name"));
        let subject = || fields.link.map_or_else(|| name().map(Subject::Name), |link| Ok(Subject::Link(LinkId(link))));
        let order = match order {
            "kick" => Order::Kick(subject()?),
            "ban" => Order::Ban { subject: subject()?, address_too: fields.covers_address()? },
            "unban" => Order::Unban(name()?),
            "announce" => Order::Announce(fields.text.parse().map_err(unusable("text"))?),
            "clear-log" => Order::ClearLog,
            "shutdown" => Order::ShutDown,
            "reset-password" => {
                let (name, password) = (name()?, random_word::<10>());
                let hash =
                    passwords::hash(password.parse().map_err(unusable("password"))?).await.ok_or_else(unavailable)?;
                return Ok(format!("{} to {password}", self.give(Order::ResetPassword(name, hash)).await?));
            }
            _ => return Err((StatusCode::NOT_FOUND, "there is no such order".to_owned())),
        };
        self.give(order).await
    }
}

async fn front(State(admin): State<Admin>, Form(fields): Form<Fields>) -> Html<String> {
    let token = admin.accepts(&fields);
    let refusal = (token.is_none() && !fields.token.is_empty()).then_some(Err(page::WRONG_TOKEN));
    Html(page::front(token, refusal).into_string())
}

async fn live(State(admin): State<Admin>, Form(fields): Form<Fields>) -> Result<Html<String>, Failure> {
    Ok(Html(page::live(&admin.look(ROWS).await?, admin.accepts(&fields)).into_string()))
}

async fn metrics(State(admin): State<Admin>) -> Result<Response, Failure> {
    Ok(([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render(&admin.look(0).await?)).into_response())
}

async fn health(State(admin): State<Admin>) -> Result<String, Failure> {
    admin.give(Order::Ping).await.map(|ok| ok + "\n")
}

/// A browser gets the page again, and a script one line.
async fn order(
    State(admin): State<Admin>,
    extract::Path(order): extract::Path<String>,
    headers: header::HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    let outcome = admin.carry_out(&order, &fields).await;
    let (status, said) =
        outcome.as_ref().map_or_else(|(status, cause)| (*status, Err(&**cause)), |deed| (StatusCode::OK, Ok(&**deed)));
    if headers.get(header::ACCEPT).is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/html")) {
        (status, Html(page::front(admin.accepts(&fields), Some(said)).into_string())).into_response()
    } else {
        (status, format!("{}\n", said.unwrap_or_else(|cause| cause))).into_response()
    }
}
