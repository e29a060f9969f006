//! The headers that every response has.

use axum::extract::Request;
use axum::http::header::{self, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;

/// An invite may name any server, so a socket may go anywhere. The pages' own styles are inline.
macro_rules! policy {
    ($eval:literal) => {
        concat!(
            "default-src 'self'; script-src 'self' '",
            $eval,
            "'; style-src 'self' 'unsafe-inline'; ",
            "connect-src 'self' ws: wss:; object-src 'none'; base-uri 'self'; form-action 'none'; ",
            "frame-ancestors 'none'"
        )
    };
}

pub async fn add(request: Request, next: Next) -> Response {
    // Each build's files are in a folder named after their contents, so they never change.
    let is_static = request.uri().path().starts_with("/static/");
    let agent = request.headers().get(header::USER_AGENT).and_then(|it| it.to_str().ok());
    // Safari 15 does not know the narrower permission, and compiles no wasm without the wider.
    let is_old_safari =
        agent.is_some_and(|it| it.contains(" OS 15_") || it.contains("Version/15."));
    let mut response = next.run(request).await;

    let is_kept = is_static && !response.status().is_client_error();
    let caching = if is_kept { "public, max-age=31536000, immutable" } else { "no-cache" };
    let policy = if is_old_safari { policy!("unsafe-eval") } else { policy!("wasm-unsafe-eval") };
    for (name, value) in [
        (header::CACHE_CONTROL, caching),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, policy),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
