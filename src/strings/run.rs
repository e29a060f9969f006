//! The strings for the shots that follow a day's own.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct RunStrings {
        pub keep_going: Phrase,
        pub day_best: Phrase,
        pub under_way: Phrase,
        pub shot: Phrase,
        pub misses: Phrase,
        pub over: Phrase,
        pub best: Phrase,
        pub in_line: Phrase,
    }
}
