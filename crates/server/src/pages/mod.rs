//! The pages that the server writes itself, in the app's own words where it has them.

mod changed_links;
mod game;
mod invite;
mod not_found;
#[cfg(feature = "program")]
mod privacy;
mod shot;
mod strings;

pub use changed_links::mend_link;
pub use game::game;
pub use invite::invite;
pub use not_found::fill_in_not_found;
#[cfg(feature = "program")]
pub use privacy::{Erasure, privacy};
pub use shot::shot;
pub use strings::{GameWords, Languages};

use alkkagi_online::protocol::Origin;
use axum::http::{HeaderMap, header};

use super::Server;
use strings::{Language, PageStrings};

/// What `card.html` needs, for each page that extends it.
struct Card<'a> {
    strings: &'static dyn GameWords,
    page: &'static PageStrings,
    origin: &'a Origin,
    has_web_client: bool,
    /// The path of the picture for a chat's preview.
    image: Option<String>,
}

impl<'a> Card<'a> {
    fn new(server: &'a Server, language: Language) -> Self {
        Self {
            strings: language.game_words(&server.settings.languages),
            page: language.page_strings(),
            origin: &server.settings.origin,
            has_web_client: server.settings.web_client.exists(),
            image: server.settings.web_client.exists().then(|| "/preview.jpg".to_owned()),
        }
    }
}

/// Korean if that is the browser's first choice, and otherwise English.
fn language_of(headers: &HeaderMap) -> Language {
    let languages = headers.get(header::ACCEPT_LANGUAGE).map_or(&[][..], |value| value.as_bytes());
    match languages.split(|byte| b"-,;".contains(byte)).next() {
        Some(b"ko") => Language::Korean,
        _ => Language::English,
    }
}
