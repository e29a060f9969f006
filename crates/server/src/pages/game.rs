//! The web client's own page, under the tags from which a chat makes its preview of a link.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use super::{Card, language_of};
use crate::Server;

/// Between these, the page has the tags that only a file host needs. Ours take their place.
const FOR_FILE_HOST: [&str; 2] = ["<!-- file host", "<!-- /file host -->"];

#[derive(Template)]
#[template(path = "game-head.html")]
pub struct GameHead<'a> {
    pub card: &'a Card<'a>,
    pub title: &'a str,
    pub description: &'a str,
    /// Whether search engines may list the page.
    pub is_public: bool,
}

/// For `/`, and for each link whose data follows a `#`.
pub async fn game(State(server): State<Arc<Server>>, headers: HeaderMap) -> Response {
    let card = &Card::new(&server, language_of(&headers));
    let head =
        GameHead { card, title: &card.page.play, description: &card.page.about, is_public: true };
    match head.over_game(&server).await {
        Some(page) => ([(header::VARY, "Accept-Language")], Html(page)).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

impl GameHead<'_> {
    /// `None` if the server has no web client.
    pub async fn over_game(&self, server: &Server) -> Option<String> {
        let game = server.settings.web_client.page().await?;
        let language = format!(r#"<html lang="{}">"#, self.card.language.tag());
        let game = game.replacen(r#"<html lang="en">"#, &language, 1);
        let (before, rest) = game.split_once(FOR_FILE_HOST[0])?;
        Some(format!("{before}{self}{}", rest.split_once(FOR_FILE_HOST[1])?.1))
    }

    fn title(&self) -> &str {
        self.title
    }

    fn description(&self) -> &str {
        self.description
    }
}
