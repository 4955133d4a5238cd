//! The operator's web server. It listens on loopback only, and changes nothing without the token.

mod form;
mod metrics;
mod page;
mod token;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Form, Router,
    extract::{self, State},
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use form::{Fields, Verb};
pub use token::{TOKEN_FILE, Token};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
    time::timeout,
};
use visavis_net::loopback_only;
use visavis_protocol::Moderation;
use visavis_table::Timestamp;

use crate::{
    event_log::Totals,
    mail::RoomId,
    operator::{Order, OrderError, Overview},
    passwords,
    timings::Timings,
};

/// Connections, matches and lines of the log on the page.
const ROWS: usize = 300;

const PATIENCE: Duration = Duration::from_secs(5);

/// The page has no scripts, so none may run.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; frame-src 'self'; form-action 'self'; frame-ancestors 'self'";

type Failure = (StatusCode, String);

/// To the event loop.
pub enum FromPages {
    /// With at most this many connections, matches and lines of the log.
    Look(usize, oneshot::Sender<StatusReport>),
    Command(PageCommand, oneshot::Sender<Result<Receipt, OrderError>>),
}

pub enum PageCommand {
    Order(Order),
    ClearLog,
    ShutDown,
    /// Does nothing, which shows that the event loop and the database are working.
    Ping,
}

/// What the page and the metrics show.
pub struct StatusReport {
    pub overview: Overview,
    pub totals: Totals,
    pub timings: Timings,
    /// The newest first.
    pub log: Vec<(Timestamp, String)>,
}

pub struct Receipt {
    /// What was done, in words.
    pub done: String,
    /// Completes when that is on the disk.
    pub committed: oneshot::Receiver<()>,
}

#[derive(Clone)]
struct Admin {
    relay: mpsc::Sender<FromPages>,
    token: Token,
    handouts: Arc<Handouts>,
}

/// The links to hand out, each with what it is for.
pub type Handouts = Vec<(&'static str, String)>;

/// Starts serving, and tells where.
pub async fn serve(
    address: SocketAddr,
    token: Token,
    handouts: Handouts,
    relay: mpsc::Sender<FromPages>,
) -> io::Result<SocketAddr> {
    let admin = Admin { relay, token, handouts: Arc::new(handouts) };
    let listener = TcpListener::bind(address).await?;
    let address = listener.local_addr()?;
    let routes = Router::new()
        .route("/", get(front).post(front))
        .route("/live", get(live))
        .route("/metrics", get(metrics))
        .route("/healthz", get(health))
        .route("/{order}", post(order))
        .with_state(admin);
    tokio::spawn(axum::serve(listener, loopback_only(routes, POLICY)).into_future());
    Ok(address)
}

fn unavailable() -> Failure {
    (StatusCode::SERVICE_UNAVAILABLE, "the relay is not answering".to_owned())
}

impl Admin {
    async fn ask<T>(&self, question: impl FnOnce(oneshot::Sender<T>) -> FromPages) -> Result<T, Failure> {
        let (sender, answer) = oneshot::channel();
        self.relay.try_send(question(sender)).map_err(|_| unavailable())?;
        timeout(PATIENCE, answer).await.ok().and_then(Result::ok).ok_or_else(unavailable)
    }

    async fn look(&self, rows: usize) -> Result<StatusReport, Failure> {
        self.ask(|answer| FromPages::Look(rows, answer)).await
    }

    /// Tells what was done, once it is on disk.
    async fn give(&self, command: PageCommand) -> Result<String, Failure> {
        let stops = matches!(command, PageCommand::ShutDown);
        let outcome = self.ask(|answer| FromPages::Command(command, answer)).await?;
        let Receipt { done, committed } = outcome.map_err(|error| (StatusCode::NOT_FOUND, error.to_string()))?;
        if stops || timeout(PATIENCE, committed).await == Ok(Ok(())) { Ok(done) } else { Err(unavailable()) }
    }

    async fn carry_out(&self, verb: &str, fields: &Fields) -> Result<String, Failure> {
        if self.token.accept(&fields.token).is_none() {
            return Err((StatusCode::FORBIDDEN, page::WRONG_TOKEN.to_owned()));
        }
        let verb = verb.parse().map_err(|_| (StatusCode::NOT_FOUND, "there is no such order".to_owned()))?;
        let order = match verb {
            Verb::Kick => Order::Kick(fields.subject()?),
            Verb::Ban => Order::Ban { subject: fields.subject()?, address_too: fields.covers_address()? },
            Verb::Unban => Order::Unban(fields.name()?),
            Verb::Announce => Order::Announce(form::parse("text", &fields.text)?),
            Verb::AddModerator => Order::SetModerator(fields.name()?, true),
            Verb::RemoveModerator => Order::SetModerator(fields.name()?, false),
            Verb::Welcome if fields.text.trim().is_empty() => Order::Moderate(Moderation::Welcome(None)),
            Verb::Welcome => Order::Moderate(Moderation::Welcome(Some(form::parse("text", &fields.text)?))),
            Verb::DeleteLine => Order::Moderate(Moderation::Delete(Timestamp(fields.number()?))),
            Verb::DismissReport => Order::Moderate(Moderation::Dismiss(Timestamp(fields.number()?))),
            Verb::EndGame => Order::CallOff(RoomId(fields.number()?)),
            Verb::ResetPassword => return self.reset_password(fields).await,
            Verb::ClearLog => return self.give(PageCommand::ClearLog).await,
            Verb::Shutdown => return self.give(PageCommand::ShutDown).await,
        };
        self.give(PageCommand::Order(order)).await
    }

    async fn reset_password(&self, fields: &Fields) -> Result<String, Failure> {
        let name = fields.name()?;
        let word = token::random_word::<10>();
        let password = form::parse("password", &word)?;
        let hash = passwords::in_turn(move || passwords::hash(&password)).await.flatten().ok_or_else(unavailable)?;
        let done = self.give(PageCommand::Order(Order::ResetPassword(name, hash))).await?;
        Ok(format!("{done} to {word}"))
    }
}

async fn front(State(admin): State<Admin>, Form(fields): Form<Fields>) -> Html<String> {
    let token = admin.token.accept(&fields.token);
    let refusal = (token.is_none() && !fields.token.is_empty()).then_some(Err(page::WRONG_TOKEN));
    Html(page::front(token, &admin.handouts, refusal).into_string())
}

async fn live(State(admin): State<Admin>, Form(fields): Form<Fields>) -> Result<Html<String>, Failure> {
    Ok(Html(page::live(&admin.look(ROWS).await?, admin.token.accept(&fields.token)).into_string()))
}

async fn metrics(State(admin): State<Admin>) -> Result<Response, Failure> {
    Ok(([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render(&admin.look(0).await?)).into_response())
}

async fn health(State(admin): State<Admin>) -> Result<String, Failure> {
    admin.give(PageCommand::Ping).await.map(|ok| ok + "\n")
}

/// A browser gets the page again, and a script one line.
async fn order(
    State(admin): State<Admin>,
    extract::Path(verb): extract::Path<String>,
    headers: header::HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    let outcome = admin.carry_out(&verb, &fields).await;
    let (status, said) = match &outcome {
        Ok(done) => (StatusCode::OK, Ok(done.as_str())),
        Err((status, cause)) => (*status, Err(cause.as_str())),
    };
    if headers.get(header::ACCEPT).is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/html")) {
        (status, Html(page::front(admin.token.accept(&fields.token), &admin.handouts, Some(said)).into_string()))
            .into_response()
    } else {
        (status, format!("{}\n", said.unwrap_or_else(|cause| cause))).into_response()
    }
}
