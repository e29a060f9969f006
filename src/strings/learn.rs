//! The strings for the Learn screen.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct LearnStrings {
        pub title: Phrase,
        pub contents: Phrase,
        pub about_help: Phrase,
        pub about_drills: Phrase,
        pub about_replays: Phrase,
        pub about_retry: Phrase,
    }
}
