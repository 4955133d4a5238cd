//! The operator's web server. It listens on loopback only, and changes nothing without the token.

mod form;
mod metrics;
mod outcomes;
mod page;
mod token;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Form, Router,
    extract::{self, State},
    http::{StatusCode, header},
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use form::{Fields, Verb};
use outcomes::{OrderOutcome, Outcomes};
pub use token::{TOKEN_FILE, Token};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot, watch},
    time::timeout,
};
use visavis_net::{ProxyFault, loopback_only};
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
    proxy_faults: watch::Receiver<Vec<ProxyFault>>,
    outcomes: Outcomes,
    /// What a question's button sends. It is new with each start, after which the numbers stand for other things.
    sure: Arc<str>,
}

/// The links to hand out, each with what it is for.
pub type Handouts = Vec<(&'static str, String)>;

/// Starts serving, and tells where.
pub async fn serve(
    address: SocketAddr,
    token: Token,
    handouts: Handouts,
    proxy_faults: watch::Receiver<Vec<ProxyFault>>,
    relay: mpsc::Sender<FromPages>,
) -> io::Result<SocketAddr> {
    let (outcomes, sure) = (Outcomes::default(), token::random_word::<10>().into());
    let admin = Admin { relay, token, handouts: Arc::new(handouts), proxy_faults, outcomes, sure };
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

    fn check(&self, verb: &str, fields: &Fields) -> Result<Verb, Failure> {
        if self.token.accept(&fields.token).is_none() {
            return Err((StatusCode::FORBIDDEN, page::WRONG_TOKEN.to_owned()));
        }
        verb.parse().map_err(|_| (StatusCode::NOT_FOUND, "there is no such order".to_owned()))
    }

    async fn carry_out(&self, verb: Verb, fields: &Fields) -> Result<String, Failure> {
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
            Verb::LiftPenalty => Order::Moderate(Moderation::Lift(Timestamp(fields.number()?))),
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
    if let Some(OrderOutcome { token, said }) = admin.outcomes.get(&fields.outcome) {
        let said = said.as_deref().map_err(String::as_str);
        return Html(page::front(Some(&token), &admin.handouts, Some(said)).into_string());
    }
    let token = admin.token.accept(&fields.token);
    let refusal = (token.is_none() && !fields.token.is_empty()).then_some(Err(page::WRONG_TOKEN));
    Html(page::front(token, &admin.handouts, refusal).into_string())
}

async fn live(State(admin): State<Admin>, Form(fields): Form<Fields>) -> Result<Html<String>, Failure> {
    let report = admin.look(ROWS).await?;
    Ok(Html(page::live(&report, &admin.proxy_faults.borrow(), admin.token.accept(&fields.token)).into_string()))
}

async fn metrics(State(admin): State<Admin>) -> Result<Response, Failure> {
    let report = admin.look(0).await?;
    let page = metrics::render(&report, admin.proxy_faults.borrow().len());
    Ok(([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], page).into_response())
}

async fn health(State(admin): State<Admin>) -> Result<String, Failure> {
    admin.give(PageCommand::Ping).await.map(|ok| ok + "\n")
}

/// A script gets one line, and is asked nothing.
async fn order(
    State(admin): State<Admin>,
    extract::Path(route): extract::Path<String>,
    headers: header::HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    if headers.get(header::ACCEPT).is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/html")) {
        return order_from_browser(&admin, &route, &fields).await;
    }
    match async { admin.carry_out(admin.check(&route, &fields)?, &fields).await }.await {
        Ok(done) => format!("{done}\n").into_response(),
        Err((status, cause)) => (status, format!("{cause}\n")).into_response(),
    }
}

async fn order_from_browser(admin: &Admin, route: &str, fields: &Fields) -> Response {
    let token = fields.token.trim();
    let verb = match admin.check(route, fields) {
        Ok(verb) => verb,
        Err((status, cause)) => {
            let page = page::front(admin.token.accept(token), &admin.handouts, Some(Err(&cause)));
            return (status, Html(page.into_string())).into_response();
        }
    };
    if fields.sure != *admin.sure
        && let Some(question) = fields.question(verb)
    {
        return Html(page::question(token, route, &question, &admin.sure).into_string()).into_response();
    }
    let said = admin.carry_out(verb, fields).await.map_err(|(_, cause)| cause);
    if matches!(verb, Verb::Shutdown) && said.is_ok() {
        return Html(page::farewell().into_string()).into_response();
    }
    let name = admin.outcomes.keep(OrderOutcome { token: token.to_owned(), said });
    Redirect::to(&format!("/?outcome={name}")).into_response()
}
