//! Reads the words that people type, whatever their case, width or spacing.

use std::borrow::Cow;
use std::fmt::Display;

use icu_normalizer::ComposingNormalizer;
use strum::VariantArray;

/// A word that is none of the choices.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {word:?}: use one of {choices}")]
pub struct UnknownWord {
    kind: &'static str,
    word: String,
    choices: String,
}

/// Full-width letters and the like in their ordinary form.
pub fn narrow(text: &str) -> Cow<'_, str> {
    ComposingNormalizer::new_nfkc().normalize(text)
}

/// The plain form of typed text: ordinary width, lower case, no space at either end.
pub fn fold(text: &str) -> String {
    narrow(text).trim().to_lowercase()
}

/// Finds the variant that `word` names. `kind` says in the error what was being named.
pub fn choose<T>(kind: &'static str, word: &str) -> Result<T, UnknownWord>
where
    T: VariantArray + Display + Copy,
{
    let folded = fold(word);
    T::VARIANTS.iter().copied().find(|choice| choice.to_string() == folded).ok_or_else(|| {
        let names: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
        UnknownWord { kind, word: word.chars().take(40).collect(), choices: names.join(", ") }
    })
}

/// Makes an enum of plain words readable by `parse` and by serde, both through [`choose`].
#[macro_export]
macro_rules! readable {
    ($type:ty, $kind:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::words::UnknownWord;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::words::choose($kind, word)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
