//! One string in one language, and the filling of its blanks.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::ops::Deref;

use super::bundled::{Bundled, bundled};

pub struct Phrase(String);

bundled! {
    pub struct Topic {
        pub title: Phrase,
        pub text: Phrase,
    }
}

impl Phrase {
    /// Puts each value in the blanks of its name. Braces in a value stay as they are.
    pub fn fill(&self, values: &[(&str, &dyn Display)]) -> String {
        debug_assert_eq!(
            values.iter().map(|(name, _)| *name).collect::<BTreeSet<_>>(),
            blanks(self),
            "the values given are not the blanks of \"{self}\""
        );
        let mut filled = String::new();
        for (text, blank) in pieces(self) {
            filled += text;
            if let Some((_, value)) = values.iter().find(|(name, _)| Some(*name) == blank) {
                filled += &value.to_string();
            }
        }
        filled
    }
}

pub(super) fn blanks(phrase: &str) -> BTreeSet<&str> {
    pieces(phrase).filter_map(|(_, blank)| blank).collect()
}

/// Each run of plain text, with the name of the blank that follows it.
fn pieces(phrase: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    phrase.split('}').map(|piece| match piece.split_once('{') {
        Some((text, name)) => (text, Some(name)),
        None => (piece, None),
    })
}

impl Bundled for Phrase {
    fn read(value: &serde_json::Value) -> Option<Self> {
        String::read(value).map(Self)
    }
}

impl Deref for Phrase {
    type Target = String;

    fn deref(&self) -> &String {
        &self.0
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
