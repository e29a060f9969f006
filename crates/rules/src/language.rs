//! The languages of the app, the web page and the server's pages. To add one, add it here, and add
//! its file to each folder of strings.

use strum::{EnumCount, EnumString, IntoStaticStr};

/// A save names it in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCount, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    English,
    Korean,
}

/// In the enum's order: each language, its BCP 47 tag, and what it calls itself.
const TABLE: PerLanguage<(Language, &str, &str)> =
    [(Language::English, "en", "English"), (Language::Korean, "ko", "한국어")];

/// The text of each language's file in a folder, whose path is relative to the calling file.
#[macro_export]
macro_rules! include_languages {
    ($folder:literal) => {
        [include_str!(concat!($folder, "/en.json")), include_str!(concat!($folder, "/ko.json"))]
    };
}

/// One value for each language. `language as usize` is its index.
pub type PerLanguage<T> = [T; Language::COUNT];

impl Language {
    pub fn all() -> PerLanguage<Self> {
        TABLE.map(|(language, ..)| language)
    }

    /// The language of a locale such as `ko_KR.UTF-8`, or the first in an `Accept-Language` header.
    /// It is English for any that the game lacks.
    ///
    /// ```
    /// use alkkagi_rules::language::Language;
    ///
    /// assert_eq!(Language::of_locale("KO-kr,en;q=0.8"), Language::Korean);
    /// assert_eq!(Language::of_locale("kok-IN"), Language::English);
    /// ```
    pub fn of_locale(locale: &str) -> Self {
        let tag = locale.split(['-', '_', '.', ',', ';']).next().unwrap_or_default();
        let found = Self::all().into_iter().find(|it| it.tag().eq_ignore_ascii_case(tag));
        found.unwrap_or(Self::English)
    }

    pub fn tag(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn own_name(self) -> &'static str {
        TABLE[self as usize].2
    }
}
