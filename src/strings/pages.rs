//! What only the server's pages say. It is in files of its own, to stay out of the game's download.

use std::sync::LazyLock;

use super::bundled::bundled;
use super::phrase::Topic;
use super::{Language, Phrase, parse};

pub(super) const PAGES: [&str; 2] = [
    include_str!("../../assets/strings/pages/en.json"),
    include_str!("../../assets/strings/pages/ko.json"),
];
/// Apart from the others, because its page uses the system's font and ours need not have its letters.
pub(super) const PRIVACY: [&str; 2] = [
    include_str!("../../assets/strings/privacy/en.json"),
    include_str!("../../assets/strings/privacy/ko.json"),
];

impl Language {
    pub fn page_strings(self) -> &'static PageStrings {
        static ALL: LazyLock<[PageStrings; 2]> = LazyLock::new(|| PAGES.map(parse));
        &ALL[self as usize]
    }

    pub fn privacy_strings(self) -> &'static PrivacyStrings {
        static ALL: LazyLock<[PrivacyStrings; 2]> = LazyLock::new(|| PRIVACY.map(parse));
        &ALL[self as usize]
    }
}

bundled! {
    pub struct PageStrings {
        pub come_and_play: Phrase,
        pub come_to_party: Phrase,
        pub party_begun: Phrase,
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
    }

    pub struct PrivacyStrings {
        pub language_name: Phrase,
        pub summary: Phrase,
        pub device: Topic,
        pub rooms: Topic,
        pub ratings: Topic,
        pub address: Topic,
        pub log: Topic,
        pub operator: Topic,
        /// Days, hours, minutes and seconds.
        pub units: Vec<Unit>,
    }

    /// A count of some unit, when it is 1 and when it is not.
    pub struct Unit {
        pub one: Phrase,
        pub other: Phrase,
    }
}
