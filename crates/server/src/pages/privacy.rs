//! The page at `/privacy`. Whoever changes what the server stores or logs must change its words too,
//! in `strings/privacy`.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_rules::language::{Language, PerLanguage};
use askama::Template;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};

use super::language_of;
use super::strings::{PageStrings, PrivacyStrings};
use crate::Server;

/// What becomes of deleted data in the database's files.
#[derive(Clone, Copy)]
pub enum Erasure {
    Sqlite {
        /// How soon a forgotten nickname is in no file.
        within: Duration,
        /// How long the copy from before an upgrade is kept.
        copy_life: Duration,
    },
    Postgres,
}

/// Every language is always there, since the app's language need not be the browser's.
#[derive(Template)]
#[template(path = "privacy.html")]
struct PrivacyPage {
    /// The reader's language first.
    policies: PerLanguage<Policy>,
    has_web_client: bool,
    contact: Option<String>,
}

struct Policy {
    language: Language,
    page: &'static PageStrings,
    privacy: &'static PrivacyStrings,
    /// How long an empty room is kept.
    linger: Duration,
    profile_life: Duration,
    erasure: Erasure,
}

pub async fn privacy(
    server: Arc<Server>,
    erasure: Erasure,
    headers: HeaderMap,
) -> impl IntoResponse {
    let mut languages = Language::all();
    languages.sort_by_key(|language| *language != language_of(&headers));
    let policies = languages.map(|language| Policy {
        language,
        page: PageStrings::of(language),
        privacy: PrivacyStrings::of(language),
        linger: server.settings.limits.room_linger,
        profile_life: server.settings.limits.profile_life,
        erasure,
    });
    let page = PrivacyPage {
        policies,
        contact: server.settings.contact.clone(),
        has_web_client: server.settings.web_client.exists(),
    };
    ([(header::VARY, "Accept-Language")], Html(page.to_string()))
}

impl Policy {
    /// Each section's heading and paragraph.
    fn sections(&self) -> [(&str, String); 7] {
        let PrivacyStrings { device, rooms, ratings, address, log, operator, .. } = self.privacy;
        [
            (&device.title, device.text.to_string()),
            (&rooms.title, rooms.text.fill(&[("linger", &self.in_words(self.linger))])),
            (&ratings.title, ratings.text.fill(&[("life", &self.in_words(self.profile_life))])),
            (&self.privacy.erasure.title, self.erasure_text()),
            (&address.title, address.text.to_string()),
            (&log.title, log.text.to_string()),
            (&operator.title, operator.text.to_string()),
        ]
    }

    fn erasure_text(&self) -> String {
        let strings = &self.privacy.erasure;
        match self.erasure {
            Erasure::Sqlite { within, copy_life } => strings
                .sqlite
                .fill(&[("within", &self.in_words(within)), ("life", &self.in_words(copy_life))]),
            Erasure::Postgres => strings.postgres.to_string(),
        }
    }

    /// A length of time such as "1 hour 30 minutes", rounded up to a second.
    fn in_words(&self, length: Duration) -> String {
        let seconds = length.as_millis().div_ceil(1000).max(1);
        let counts = [seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60];
        let parts = counts.into_iter().zip(&self.privacy.units).filter(|(count, _)| *count > 0);
        let parts = parts.map(|(count, unit)| {
            let phrase = if count == 1 { &unit.one } else { &unit.other };
            phrase.fill(&[("count", &count)])
        });
        parts.collect::<Vec<_>>().join(" ")
    }
}
