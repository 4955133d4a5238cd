//! A read-only page for OBS that shows the match. It is fed on the client's thread and served on its
//! own, so it goes on while the window is minimized.

mod scene;

use std::{
    convert::Infallible,
    io,
    net::{IpAddr, SocketAddr, TcpListener},
    sync::Arc,
};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::{self, Next},
    response::{IntoResponse, Response, Sse, sse},
    routing::get,
};
use scene::Scene;
use tokio::sync::{Semaphore, oneshot, watch};
use visavis_client::{Event, now};

use crate::{AppError, Preferences};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'";
const MAX_PAGES: usize = 32;

/// What the page shows, whether or not it is being served. Clones share it.
#[derive(Clone, Default)]
pub struct Overlay(watch::Sender<Scene>);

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
        self.0.send_if_modified(|scene| scene.hear(event));
    }

    pub fn set_preferences(&self, preferences: &Preferences) {
        self.0.send_modify(|scene| scene.preferences.clone_from(preferences));
    }

    pub(crate) fn check_address(address: SocketAddr) -> Result<(), AppError> {
        let refusal =
            || AppError::Usage(format!("--overlay takes a loopback address such as 127.0.0.1:5558, not {address}"));
        address.ip().is_loopback().then_some(()).ok_or_else(refusal)
    }

    pub fn serve(&self, address: SocketAddr) -> Result<Serving, AppError> {
        let failed = |error: io::Error| AppError::Overlay { port: address.port(), cause: error.to_string() };
        Self::check_address(address)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let listener =
            TcpListener::bind(address).and_then(|it| it.set_nonblocking(true).map(|()| it)).map_err(failed)?;
        let ((stop, stopped), address) = (oneshot::channel(), listener.local_addr().map_err(failed)?);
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
            .layer(middleware::from_fn(guard))
            .with_state((self.clone(), Arc::new(Semaphore::new(MAX_PAGES))));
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
    let mut scenes = overlay.0.subscribe();
    scenes.mark_changed();
    let stream = futures_util::stream::unfold((scenes, permit), |(mut scenes, permit)| async {
        scenes.changed().await.ok()?;
        let event = sse::Event::default().data(scenes.borrow_and_update().to_json(now()).to_string());
        Some((Ok::<_, Infallible>(event), (scenes, permit)))
    });
    // A page that has been closed is noticed only by writing to it.
    Ok(Sse::new(stream).keep_alive(sse::KeepAlive::new()))
}

/// Another site could point its own name at this address, and read the page as its own.
async fn guard(request: Request, next: Next) -> Response {
    let named = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
    let is_local =
        |host: &str| host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    if !named.is_some_and(|named| is_local(named.host().trim_matches(['[', ']']))) {
        return (StatusCode::FORBIDDEN, "the overlay answers only to localhost and loopback addresses\n")
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = [(header::CONTENT_SECURITY_POLICY, POLICY), (header::CACHE_CONTROL, "no-store")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
