//! What only a screen reader says.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct SpokenStrings {
        pub next_stone: Phrase,
        pub next_target: Phrase,
        pub aim_left: Phrase,
        pub aim_right: Phrase,
        pub harder: Phrase,
        pub softer: Phrase,
        pub flick: Phrase,
        pub aimed_at: Phrase,
        pub aimed_at_post: Phrase,
        pub aimed_at_nothing: Phrase,
        pub full_on: Phrase,
        pub on_left: Phrase,
        pub on_right: Phrase,
        pub fell: Phrase,
        pub none_fell: Phrase,
        pub places: Phrase,
        pub place: Phrase,
    }
}
