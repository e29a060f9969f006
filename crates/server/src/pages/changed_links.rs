//! Redirects a link that a chat app has changed. `web/public/service-worker.js` does the same when
//! there is no network.

use alkkagi_online::protocol::LinkKind;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

pub async fn mend_link(request: Request, next: Next) -> Response {
    match mended(request.uri().path()) {
        Some(link) => Redirect::temporary(&link).into_response(),
        None => next.run(request).await,
    }
}

/// For `/replay/`, `/REPLAY`, `/replay%23DATA` and the like. A browser keeps any `#DATA` across the
/// redirect.
fn mended(path: &str) -> Option<String> {
    let (page, data) = path.split_once("%23").unwrap_or((path, ""));
    let mut paths = LinkKind::ALL.map(LinkKind::path).into_iter();
    let proper = paths.find(|it| page.trim_end_matches('/').eq_ignore_ascii_case(it))?;
    match data.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next() {
        _ if path == proper => None,
        Some("") | None => Some(proper.to_owned()),
        Some(data) => Some(format!("{proper}#{data}")),
    }
}
