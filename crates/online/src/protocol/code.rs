//! The short code that names a room.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::words;
use serde::{Deserialize, Serialize};

/// Digits and capitals, less those that are mistaken for each other.
pub const ALPHABET: &str = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("a room code never has I, L, O, 1 or 0 in it, and this one has {0}")]
    LookAlike(char),
    #[error("a room code has only digits and the letters A to Z")]
    Foreign,
    #[error("a room code has 4 or 6 characters")]
    Length,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

impl RoomCode {
    pub const SHORT: usize = 4;
    /// The length used by a server so busy that short codes could be guessed.
    pub const LONG: usize = 6;

    /// Makes a code from the low base-31 digits of a random number.
    pub fn from_random(mut random: u64, long: bool) -> Self {
        let base = ALPHABET.len() as u64;
        let letter = |_| {
            let digit = random % base;
            random /= base;
            char::from(ALPHABET.as_bytes()[digit as usize])
        };
        Self((0..if long { Self::LONG } else { Self::SHORT }).map(letter).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Letter case, width, spaces and punctuation do not matter.
impl FromStr for RoomCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let letters = words::fold(text).to_uppercase().replace(|c: char| !c.is_alphanumeric(), "");
        if !letters.is_ascii() {
            return Err(CodeError::Foreign);
        }
        if ![Self::SHORT, Self::LONG].contains(&letters.len()) {
            return Err(CodeError::Length);
        }
        match letters.chars().find(|letter| !ALPHABET.contains(*letter)) {
            Some(letter) => Err(CodeError::LookAlike(letter)),
            None => Ok(Self(letters)),
        }
    }
}

impl TryFrom<String> for RoomCode {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
