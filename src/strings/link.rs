//! The strings for games by link.

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct LinkStrings {
        pub title: Phrase,
        pub about: Phrase,
        pub new_match: Phrase,
        pub other_board: Phrase,
        pub unanswered: Phrase,
        pub your_move: Phrase,
        pub not_sent: Phrase,
        pub their_move: Phrase,
        pub send: Phrase,
        pub send_again: Phrase,
        pub resend: Phrase,
        pub message: Phrase,
        pub last_message: Phrase,
        pub copied: Phrase,
        pub placed: Phrase,
        pub placed_why: Phrase,
        pub resign: Phrase,
        pub resign_question: Phrase,
        pub resign_why: Phrase,
        pub cannot_open: Phrase,
        pub contradicts: Phrase,
    }
}
