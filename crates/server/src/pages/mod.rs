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

use alkkagi_online::protocol::Origin;
use alkkagi_rules::language::Language;
use axum::http::{HeaderMap, header};

use super::{GameWords, Server};
use strings::PageStrings;

/// What `card.html` needs, for each page that extends it.
struct Card<'a> {
    language: Language,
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
            language,
            strings: (server.settings.game_words)(language),
            page: PageStrings::of(language),
            origin: &server.settings.origin,
            has_web_client: server.settings.web_client.exists(),
            image: server.settings.web_client.exists().then(|| "/preview.jpg".to_owned()),
        }
    }
}

/// The browser's first choice.
fn language_of(headers: &HeaderMap) -> Language {
    let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
    Language::of_locale(accepted.unwrap_or_default())
}
