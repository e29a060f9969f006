//! The strings for moving to a new phone.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct TransferStrings {
        pub title: Phrase,
        pub about: Phrase,
        pub with_rating: Phrase,
        pub rating_question: Phrase,
        pub rating_why: Phrase,
        pub put_in: Phrase,
        pub question: Phrase,
        pub contents: Phrase,
        pub has_name: Phrase,
        pub has_rating: Phrase,
        pub bring: Phrase,
        pub brought: Phrase,
        pub which_name: Phrase,
        pub which_name_why: Phrase,
        pub which_rating: Phrase,
        pub which_rating_why: Phrase,
        pub use_theirs: Phrase,
        pub keep_ours: Phrase,
        pub leave_room_first: Phrase,
        pub too_many_ranks: Phrase,
        pub too_many_stars: Phrase,
        pub future_days: Phrase,
        pub cannot_open: Phrase,
        pub keep_safe: Phrase,
        pub keep_safe_why: Phrase,
    }
}
