//! The strings for the set-up page.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct SetupStrings {
        pub opening: Phrase,
        pub length: Phrase,
        pub one_game: Phrase,
        pub about_rows: Phrase,
        pub about_free_placement: Phrase,
        pub about_one_game: Phrase,
        pub starts_in_rows: Phrase,
        pub no_handicap_now: Phrase,
    }
}
