//! The commentator's lines. Each must be true of every flick that has its call.

use std::collections::HashMap;

use alkkagi_rules::bot::{Call, Rank};

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct CommentaryStrings {
        pub title: Phrase,
        /// By the call's name.
        pub calls: HashMap<String, Vec<String>>,
        /// For each rank's own flicks: a line for one that took a stone and lost none, for one in
        /// which nothing fell, and for one that lost a stone.
        pub rank_lines: Vec<Vec<String>>,
    }
}

impl CommentaryStrings {
    pub fn of_call(&self, call: Call) -> &[String] {
        &self.calls[&call.to_string()]
    }

    /// A rare flick has better lines than a rank's own.
    pub fn of_rank(&self, rank: Rank, call: Call) -> Option<&str> {
        let kind = match call {
            Call::Single | Call::FullPower | Call::LastStone => 0,
            Call::Miss | Call::Nudge | Call::Touch | Call::Thud => 1,
            Call::SelfOut | Call::Trade => 2,
            _ => return None,
        };
        Some(&self.rank_lines[rank.number() - 1][kind])
    }
}
