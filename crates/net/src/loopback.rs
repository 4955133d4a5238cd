//! The guard of a web page that is for this computer alone.

use std::net::IpAddr;

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};

/// Answers only requests that name localhost or a loopback address, since another site could point its own name
/// at this address and read the page as its own. Every answer carries this content security policy.
pub fn loopback_only(routes: Router, policy: &'static str) -> Router {
    routes.layer(middleware::from_fn_with_state(policy, guard))
}

async fn guard(State(policy): State<&'static str>, request: Request, next: Next) -> Response {
    let named = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
    if !named.is_some_and(|named| is_loopback(named.host())) {
        return (StatusCode::FORBIDDEN, "open this page as localhost, or by a loopback address\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
