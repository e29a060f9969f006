//! Everything that the app says, from `assets/strings`. A `{name}` in a string
//! is a blank for [`Phrase::fill`].

// The server uses only a few of the strings.
#![cfg_attr(not(feature = "app"), allow(dead_code))]

mod app;
mod bundled;
mod friends;
mod ladder;
mod learn;
mod link;
mod naming;
#[cfg(not(web))]
mod pages;
mod people;
mod run;
mod setup;
mod spoken;
#[cfg(test)]
mod tests;
mod transfer;

use std::sync::LazyLock;

pub use alkkagi_rules::phrase::Phrase;
pub use app::Strings;
use bundled::parse;
#[cfg(not(web))]
pub use pages::words_for_pages;

pub const ENGLISH: &str = include_str!("../../assets/strings/en.json");
pub const KOREAN: &str = include_str!("../../assets/strings/ko.json");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Korean,
}

impl Language {
    pub fn strings(self) -> &'static Strings {
        static ALL: [LazyLock<Strings>; 2] =
            [LazyLock::new(|| parse(ENGLISH)), LazyLock::new(|| parse(KOREAN))];
        &ALL[self as usize]
    }
}
