//! What the overlay's server answers.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Sse, sse},
    routing::get,
};
use tokio::{sync::Semaphore, time::timeout};
use visavis_browser::{OverlayOptions, draw_overlay};
use visavis_client::now;
use visavis_net::loopback_only;
use visavis_table::Millis;

use super::{Feed, Overlay, PARTS};
use crate::{Animation, json};

/// OBS adds its Custom CSS as a `<style>`.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; connect-src 'self'";
const MAX_PAGES: usize = 32;

macro_rules! asset {
    ($folder:literal, $name:literal, $kind:literal) => {
        (
            concat!("/", $name),
            concat!($kind, "; charset=utf-8"),
            include_str!(concat!("../../../../assets/", $folder, "/", $name)),
        )
    };
}

const INDEX: (&str, &str, &str) = asset!("overlay", "index.html", "text/html");
const FILES: [(&str, &str, &str); 9] = [
    asset!("overlay", "overlay.css", "text/css"),
    asset!("overlay", "overlay.js", "text/javascript"),
    asset!("page", "morph.js", "text/javascript"),
    asset!("page", "boards.css", "text/css"),
    asset!("page", "dice.css", "text/css"),
    asset!("page", "looks.css", "text/css"),
    asset!("page", "show.css", "text/css"),
    asset!("page", "cloth.svg", "image/svg+xml"),
    asset!("page", "grain.svg", "image/svg+xml"),
];

const TYPEFACE: &[u8] = include_bytes!("../../../../assets/page/inter.woff2");

type Shared = (Overlay, Arc<Semaphore>);

/// A message, and when there will be another even if nothing happens.
type Draw = fn(&Feed) -> (String, Option<Millis>);

pub(super) fn routes(overlay: Overlay) -> Router {
    let mut routes = Router::new()
        .route("/events", get(|State(shared)| async { stream(shared, scene) }))
        .route("/frames", get(|State(shared)| async { stream(shared, frame) }))
        .route("/logo", get(logo))
        .route("/inter.woff2", get(|| async { ([(header::CONTENT_TYPE, "font/woff2")], TYPEFACE) }));
    let pages = PARTS.map(|(path, _)| (path, INDEX.1, INDEX.2));
    for (path, kind, text) in pages.into_iter().chain(FILES) {
        routes = routes.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }));
    }
    loopback_only(routes.with_state((overlay, Arc::new(Semaphore::new(MAX_PAGES)))), POLICY)
}

async fn logo(State((overlay, _)): State<Shared>) -> Result<impl IntoResponse, StatusCode> {
    let logo = overlay.logo().ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], logo.png.to_vec()))
}

fn scene(feed: &Feed) -> (String, Option<Millis>) {
    let now = now();
    (json::to_line(&feed.scene(now)), feed.chat.next_line_in(now))
}

fn frame(feed: &Feed) -> (String, Option<Millis>) {
    let next_line = feed.chat.next_line_in(now());
    let (broadcast, preferences) = (feed.broadcast(now()), &feed.preferences);
    let options = OverlayOptions {
        shape: preferences.stream_layout.into(),
        numbers_stones: preferences.move_numbers,
        animates: preferences.animation != Animation::None,
    };
    let html = draw_overlay(&broadcast, options, preferences.words());
    (json::to_line(&html), broadcast.next_change().into_iter().chain(next_line).min())
}

/// The whole picture at once, and again with every change.
fn stream((overlay, pages): Shared, draw: Draw) -> Result<impl IntoResponse, (StatusCode, String)> {
    let permit = pages
        .try_acquire_owned()
        .map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, format!("{MAX_PAGES} pages are open already\n")))?;
    let start = (overlay.0.subscribe(), permit, Some(0));
    let stream =
        futures_util::stream::unfold(start, move |(mut feed, permit, due): (_, _, Option<Millis>)| async move {
            let wait = Duration::from_millis(due.unwrap_or(Millis::MAX).into());
            timeout(wait, feed.changed()).await.unwrap_or(Ok(())).ok()?;
            let (message, due) = draw(&feed.borrow_and_update());
            Some((Ok::<_, Infallible>(sse::Event::default().data(message)), (feed, permit, due)))
        });
    // A page that has been closed is noticed only by writing to it.
    Ok(Sse::new(stream).keep_alive(sse::KeepAlive::new()))
}
