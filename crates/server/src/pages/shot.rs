//! `/s/DATA`: the game, which plays the shot, under tags that name its picture for a chat's preview.
//! `/s/DATA.png` is that picture.

use std::sync::Arc;

use alkkagi_online::protocol::{
    DataError, InviteError, Link, LinkError, LinkKind, SharedShot, Site,
};
use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};

use super::game::GameHead;
use super::{Card, language_of};
use crate::Server;
use crate::addresses::Address;
use crate::pictures::{self, Picture};

/// For a bad link, and for a server that has no web client.
#[derive(Template)]
#[template(path = "shot.html")]
struct ShotPage<'a> {
    card: Card<'a>,
    shot: Result<SharedShot, DataError>,
    /// `None` while the server is too busy to draw it.
    picture: Option<Picture>,
}

pub async fn shot(
    State(server): State<Arc<Server>>,
    address: Address,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let shot = match Link::find(uri.path()) {
        Ok(Link::Shot(shot)) => Ok(shot),
        Err(LinkError::Data(_, error)) => Err(error),
        Err(LinkError::Invite(InviteError::TooLong)) => Err(DataError::TooLong),
        _ => Err(DataError::Altered),
    };
    let Server { pictures, addresses, metrics, .. } = &*server;
    let picture = match &shot {
        Ok(shot) => pictures::of(pictures, addresses, metrics, shot.clone(), address).await,
        Err(DataError::TooLong) => Err(StatusCode::URI_TOO_LONG),
        Err(_) => Err(StatusCode::NOT_FOUND),
    };
    if uri.path().ends_with(".png") {
        let headers = [
            (header::CONTENT_TYPE, "image/png"),
            (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        ];
        return picture.map(|picture| (headers, picture.png)).into_response();
    }
    let status = picture.as_ref().err().copied().filter(|_| shot.is_err()).unwrap_or_default();
    let mut card = Card::new(&server, language_of(&headers));
    let image = |shot| format!("{}{shot}.png", LinkKind::Shot.path());
    card.image = shot.as_ref().ok().map(image).or(card.image);
    let page = ShotPage { card, shot, picture: picture.ok() };
    let (title, description) = (&page.title(), &page.description());
    let head = GameHead { card: &page.card, title, description, is_public: false };
    let game = if page.shot.is_ok() { head.over_game(&server).await } else { None };
    let html = game.unwrap_or_else(|| page.to_string());
    (status, [(header::VARY, "Accept-Language")], Html(html)).into_response()
}

impl ShotPage<'_> {
    fn app_link(&self) -> Option<String> {
        self.shot.clone().ok().map(|shot| Link::Shot(shot).url(&Site::App))
    }

    fn title(&self) -> String {
        let Card { strings, page, .. } = self.card;
        match self.picture.as_ref().and_then(|picture| picture.feat) {
            _ if self.shot.is_err() => page.bad_link.to_string(),
            Some(feat) => page.named_shot.fill(&[("name", &strings.feat(feat))]),
            None => page.a_shot.to_string(),
        }
    }

    fn description(&self) -> String {
        let Card { strings, page, .. } = self.card;
        match (&self.shot, self.picture.as_ref().map(|picture| picture.falls)) {
            (Err(error), _) => strings.data_error(*error).to_owned(),
            (_, Some(falls)) if falls.gain() > 0 => {
                page.shot_takes.fill(&[("count", &falls.taken)])
            }
            _ => page.watch_and_try.to_string(),
        }
    }
}
