//! Everything that the app says, from `assets/strings`. A `{name}` in a string
//! is a blank for [`Phrase::fill`].

// The server uses only a few of the strings.
#![cfg_attr(not(feature = "app"), allow(dead_code))]

mod app;
mod bundled;
mod commentary;
mod naming;
#[cfg(not(web))]
mod pages;
mod people;
mod sections;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub use alkkagi_rules::language::Language;
use alkkagi_rules::language::PerLanguage;
pub use alkkagi_rules::phrase::Phrase;
pub use app::Strings;
use bundled::parse;
#[cfg(not(web))]
pub use pages::words_for_pages;

pub const FILES: PerLanguage<&str> = alkkagi_rules::include_languages!("../../assets/strings");

impl Strings {
    /// Each language's file is read when it is first wanted.
    pub fn of(language: Language) -> &'static Self {
        static ALL: PerLanguage<OnceLock<Strings>> = [const { OnceLock::new() }; _];
        ALL[language as usize].get_or_init(|| parse(FILES[language as usize]))
    }
}
