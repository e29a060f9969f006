//! The strings for the ranks' matches.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct LadderStrings {
        pub you_beat: Phrase,
        pub no_longer_counts: Phrase,
        pub coach: Phrase,
        pub help_why: Phrase,
        pub go_without: Phrase,
        pub board: Phrase,
    }
}
