//! Everything that the app and the server's pages say, from `assets/strings`. A `{name}` in a string
//! is a blank for [`Phrase::fill`].

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]
// The server uses only a few of the strings.
#![cfg_attr(not(feature = "app"), allow(dead_code))]

mod app;
mod naming;
#[cfg(feature = "server")]
mod pages;
mod phrase;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use nanoserde::DeJson;

pub use app::Strings;
#[cfg(feature = "server")]
pub use pages::{PageStrings, PrivacyStrings};
pub use phrase::Phrase;

pub const ENGLISH: &str = include_str!("../../assets/strings/en.json");
pub const KOREAN: &str = include_str!("../../assets/strings/ko.json");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Korean,
}

impl Language {
    pub fn strings(self) -> &'static Strings {
        static ALL: LazyLock<[Strings; 2]> = LazyLock::new(|| [ENGLISH, KOREAN].map(parse));
        &ALL[self as usize]
    }
}

fn parse<T: DeJson>(json: &str) -> T {
    T::deserialize_json(json).expect("the bundled files have every string")
}
