//! The strings for the ranks' matches.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct LadderStrings {
        pub you_beat: Phrase,
        pub no_longer_counts: Phrase,
        pub help_question: Phrase,
        pub help_why: Phrase,
        pub take_help: Phrase,
        pub go_without: Phrase,
        pub board: Phrase,
    }
}
