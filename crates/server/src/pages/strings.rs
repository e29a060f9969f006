//! What the pages say. Their own sentences are in this crate's `strings` folder.

use std::sync::LazyLock;

use alkkagi_rules::include_languages;
use alkkagi_rules::language::{Language, PerLanguage};
use alkkagi_rules::phrase::Phrase;
use serde::Deserialize;
use serde::de::DeserializeOwned;

impl PageStrings {
    pub fn of(language: Language) -> &'static Self {
        static ALL: LazyLock<PerLanguage<PageStrings>> =
            LazyLock::new(|| include_languages!("../../strings/pages").map(parse));
        &ALL[language as usize]
    }
}

impl PrivacyStrings {
    /// These have files of their own: the privacy page uses the system's font, so the game's font
    /// need not have its letters.
    pub fn of(language: Language) -> &'static Self {
        static ALL: LazyLock<PerLanguage<PrivacyStrings>> =
            LazyLock::new(|| include_languages!("../../strings/privacy").map(parse));
        &ALL[language as usize]
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the bundled files have every string")
}

#[derive(Deserialize)]
pub struct PageStrings {
    pub site_name: Phrase,
    pub privacy: Phrase,
    pub play_here: Phrase,
    pub watch: Phrase,
    pub room_closed: Phrase,
    pub come_and_play: Phrase,
    pub come_to_party: Phrase,
    pub party_begun: Phrase,
    pub locked: Phrase,
    pub go_back_in: Phrase,
    pub play_next: Phrase,
    pub seats_taken: Phrase,
    pub watch_or_return: Phrase,
    pub open_in_app: Phrase,
    pub open_in_browser: Phrase,
    pub chat_closes_game: Phrase,
    pub ask_or_make: Phrase,
    pub make_room: Phrase,
    pub bad_link: Phrase,
    pub wait: Phrase,
    pub lookup_failed: Phrase,
    pub not_found: Phrase,
    pub not_found_why: Phrase,
    pub app_only: Phrase,
    pub app_only_why: Phrase,
    pub a_shot: Phrase,
    pub named_shot: Phrase,
    pub shot_takes: Phrase,
    pub watch_and_try: Phrase,
    pub play: Phrase,
    pub about: Phrase,
}

#[derive(Deserialize)]
pub struct PrivacyStrings {
    pub summary: Phrase,
    pub device: Topic,
    pub rooms: Topic,
    pub ratings: Topic,
    pub erasure: ErasureStrings,
    pub address: Topic,
    pub log: Topic,
    pub operator: Topic,
    pub contact: Phrase,
    /// Days, hours, minutes and seconds.
    pub units: Vec<Unit>,
}

/// A topic with a text for each kind of database.
#[derive(Deserialize)]
pub struct ErasureStrings {
    pub title: Phrase,
    pub sqlite: Phrase,
    pub postgres: Phrase,
}

/// A count of some unit, when it is 1 and when it is not.
#[derive(Deserialize)]
pub struct Unit {
    pub one: Phrase,
    pub other: Phrase,
}

#[derive(Deserialize)]
pub struct Topic {
    pub title: Phrase,
    pub text: Phrase,
}
