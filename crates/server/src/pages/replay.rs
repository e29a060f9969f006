//! Redirects a replay link that a chat app has changed. `web/public/service-worker.js` does the same
//! when there is no network.

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

pub async fn mend_replay_link(request: Request, next: Next) -> Response {
    match mended(request.uri().path()) {
        Some(link) => Redirect::temporary(&link).into_response(),
        None => next.run(request).await,
    }
}

/// For `/replay/`, `/REPLAY` or `/replay%23DATA`. A browser keeps any `#DATA` across the redirect.
fn mended(path: &str) -> Option<String> {
    let (page, data) = path.split_once("%23").unwrap_or((path, ""));
    if path == "/replay" || !page.trim_end_matches('/').eq_ignore_ascii_case("/replay") {
        return None;
    }
    match data.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next() {
        Some("") | None => Some("/replay".to_owned()),
        Some(data) => Some(format!("/replay#{data}")),
    }
}
