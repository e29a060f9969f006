//! The strings for the ranks.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct LadderStrings {
        pub you_beat: Phrase,
        pub no_longer_counts: Phrase,
        pub coach: Phrase,
        pub help_why: Phrase,
        pub go_without: Phrase,
        pub stone_sets: Vec<String>,
        pub marks: Vec<Phrase>,
        pub mark_earned: Phrase,
        pub mark_to_earn: Phrase,
        pub stones_won: Phrase,
        pub use_stones: Phrase,
        pub let_them_open: Phrase,
        pub board: Phrase,
    }
}
