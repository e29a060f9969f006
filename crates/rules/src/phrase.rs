//! One string in one language, and the filling of its blanks.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::ops::Deref;

use serde::Deserialize;

/// A `{name}` in it is a blank for [`Phrase::fill`].
#[derive(Deserialize)]
pub struct Phrase(pub String);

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

pub fn blanks(phrase: &str) -> BTreeSet<&str> {
    pieces(phrase).filter_map(|(_, blank)| blank).collect()
}

/// Each run of plain text, with the name of the blank that follows it.
fn pieces(phrase: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    phrase.split('}').map(|piece| match piece.split_once('{') {
        Some((text, name)) => (text, Some(name)),
        None => (piece, None),
    })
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

#[cfg(test)]
mod tests {
    use super::Phrase;

    fn phrase(text: &str) -> Phrase {
        Phrase(text.to_owned())
    }

    #[test]
    fn blanks_are_filled_by_name_in_any_order_and_as_often_as_they_appear() {
        let filled = phrase("{number}번 {side} : {side}!").fill(&[("side", &"흑"), ("number", &3)]);
        assert_eq!(filled, "3번 흑 : 흑!");
    }

    #[test]
    fn braces_in_a_value_stay_text() {
        let filled = phrase("{name} has {count}").fill(&[("name", &"{count} }{"), ("count", &2)]);
        assert_eq!(filled, "{count} }{ has 2");
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "not the blanks")]
    fn a_blank_left_unfilled_is_a_bug() {
        phrase("{side} stone {number}").fill(&[("side", &"Black")]);
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "not the blanks")]
    fn a_value_without_a_blank_is_a_bug() {
        phrase("{side} wins").fill(&[("side", &"Black"), ("number", &1)]);
    }
}
