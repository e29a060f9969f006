//! The page for a path at which there is nothing.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};

use super::{Card, language_of};
use crate::Server;

#[derive(Template)]
#[template(path = "not-found.html")]
struct NotFoundPage<'a> {
    card: Card<'a>,
    /// The home page itself is missing when the server has no web client.
    is_home: bool,
}

/// Gives a page to every 404 that has no body of its own.
pub async fn fill_in_not_found(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Response {
    let (language, is_home) = (language_of(request.headers()), request.uri().path() == "/");
    let response = next.run(request).await;
    let has_body = response.headers().contains_key(header::CONTENT_TYPE);
    if response.status() != StatusCode::NOT_FOUND || has_body {
        return response;
    }
    let page = NotFoundPage { card: Card::new(&server, language), is_home }.to_string();
    (StatusCode::NOT_FOUND, [(header::VARY, "Accept-Language")], Html(page)).into_response()
}

impl NotFoundPage<'_> {
    fn title(&self) -> &str {
        if self.is_home { &self.card.page.app_only } else { &self.card.page.not_found }
    }

    fn description(&self) -> String {
        if self.is_home {
            self.card.page.app_only_why.fill(&[("server", self.card.origin)])
        } else {
            self.card.page.not_found_why.to_string()
        }
    }
}
