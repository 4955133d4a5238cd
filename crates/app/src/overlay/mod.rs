//! A read-only page for OBS that shows the match. It is fed on the client's thread and served on its
//! own, so it goes on while the window is minimized.

mod feed;

use std::{
    convert::Infallible,
    io,
    net::{SocketAddr, TcpListener},
    sync::Arc,
};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Sse, sse},
    routing::get,
};
use feed::Feed;
use tokio::sync::{Semaphore, oneshot, watch};
use visavis_client::{Event, now};
use visavis_net::loopback_only;

use crate::{AppError, Preferences, json};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'";
const MAX_PAGES: usize = 32;

/// What the page shows, whether or not it is being served. Clones share it.
#[derive(Clone, Default)]
pub struct Overlay(watch::Sender<Feed>);

/// The page is served until this is dropped.
pub struct Serving {
    pub address: SocketAddr,
    _stop: oneshot::Sender<()>,
}

impl Serving {
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }
}

impl Overlay {
    pub fn hear(&self, event: &Event) {
        self.0.send_if_modified(|feed| feed.hear(event));
    }

    pub fn set_preferences(&self, preferences: &Preferences) {
        self.0.send_modify(|feed| feed.preferences.clone_from(preferences));
    }

    pub(crate) fn check_address(address: SocketAddr) -> Result<(), AppError> {
        if address.ip().is_loopback() {
            return Ok(());
        }
        Err(AppError::Usage(format!("--overlay takes a loopback address such as 127.0.0.1:5558, not {address}")))
    }

    pub fn serve(&self, address: SocketAddr) -> Result<Serving, AppError> {
        let failed = |error: io::Error| AppError::Overlay { port: address.port(), cause: error.to_string() };
        Self::check_address(address)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let listener =
            TcpListener::bind(address).and_then(|it| it.set_nonblocking(true).map(|()| it)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let (stop, stopped) = oneshot::channel();
        let file =
            |kind: &'static str, text: &'static str| get(move || async move { ([(header::CONTENT_TYPE, kind)], text) });
        let routes = Router::new()
            .route("/", file("text/html; charset=utf-8", include_str!("../../../../assets/overlay/index.html")))
            .route(
                "/overlay.css",
                file("text/css; charset=utf-8", include_str!("../../../../assets/overlay/overlay.css")),
            )
            .route(
                "/overlay.js",
                file("text/javascript; charset=utf-8", include_str!("../../../../assets/overlay/overlay.js")),
            )
            .route("/events", get(events))
            .with_state((self.clone(), Arc::new(Semaphore::new(MAX_PAGES))));
        let routes = loopback_only(routes, POLICY);
        std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    served = axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).into_future() => served,
                    _ = stopped => Ok(()),
                }
            })
        });
        Ok(Serving { address, _stop: stop })
    }
}

/// The whole scene at once, and again with every change.
async fn events(
    State((overlay, pages)): State<(Overlay, Arc<Semaphore>)>,
) -> Result<impl IntoResponse, (StatusCode, String)> {
    let permit = pages
        .try_acquire_owned()
        .map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, format!("{MAX_PAGES} pages are open already\n")))?;
    let mut feed = overlay.0.subscribe();
    feed.mark_changed();
    let stream = futures_util::stream::unfold((feed, permit), |(mut feed, permit)| async {
        feed.changed().await.ok()?;
        let event = sse::Event::default().data(json::to_line(&feed.borrow_and_update().scene(now())));
        Some((Ok::<_, Infallible>(event), (feed, permit)))
    });
    // A page that has been closed is noticed only by writing to it.
    Ok(Sse::new(stream).keep_alive(sse::KeepAlive::new()))
}

#[test]
fn the_page_has_a_look_for_every_game() {
    let script = include_str!("../../../../assets/overlay/overlay.js");
    for kind in visavis_rules::Kind::ALL {
        assert!(script.contains(&format!("\n  {kind}: {{")), "LOOKS in assets/overlay/overlay.js leaves out {kind}");
    }
}
