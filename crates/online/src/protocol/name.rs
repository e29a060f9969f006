//! What a player is called.

use std::fmt;
use std::str::FromStr;

use alkkagi_rules::words;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub alias: Alias,
    /// Typed by the player, and so never shown to strangers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nickname: Option<Nickname>,
}

impl Name {
    /// As the bytes of a link.
    pub(super) fn write(&self, body: &mut Vec<u8>) {
        body.extend(self.alias.0.to_be_bytes());
        super::sealed::write_text(body, self.nickname.as_ref().map_or("", Nickname::as_str));
    }
}

impl From<Alias> for Name {
    fn from(alias: Alias) -> Self {
        Self { alias, nickname: None }
    }
}

/// A generated name, such as "Bold Tiger 27". It is a number, which each client puts into its own
/// language, so a stranger can say nothing with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Alias(u16);

impl Alias {
    pub const ANIMALS: usize = 12;
    pub const ADJECTIVES: usize = 32;
    const COUNT: u64 = (Self::ANIMALS * Self::ADJECTIVES * 90) as u64;

    pub fn from_random(random: u64) -> Self {
        Self((random % Self::COUNT) as u16)
    }

    /// The animal's index in the zodiac, where the rat is 0.
    pub fn animal(self) -> usize {
        usize::from(self.0) % Self::ANIMALS
    }

    pub fn adjective(self) -> usize {
        usize::from(self.0) / Self::ANIMALS % Self::ADJECTIVES
    }

    /// From 10 to 99.
    pub fn number(self) -> usize {
        10 + usize::from(self.0) / (Self::ANIMALS * Self::ADJECTIVES)
    }
}

impl TryFrom<u64> for Alias {
    type Error = &'static str;

    fn try_from(number: u64) -> Result<Self, Self::Error> {
        (number < Self::COUNT).then(|| Self::from_random(number)).ok_or("an alias is 0 to 34559")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NicknameError {
    #[error("a nickname cannot be empty: leave it out instead")]
    Empty,
    #[error("a nickname has at most 12 characters")]
    TooLong,
    #[error("a nickname cannot have control characters or invisible ones")]
    Control,
    #[error("a nickname is in Hangul or Latin letters, and U+{:04X} is neither", u32::from(*.0))]
    Undrawable(char),
}

/// Up to 12 characters that every client can draw.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Nickname(String);

impl Nickname {
    pub(crate) const LONGEST: usize = 12;

    pub fn allows(letter: char) -> bool {
        // The accents stand alone only where no letter has them built in, as in Yoruba's ẹ̀.
        let is_latin = matches!(letter, ' '..='~' | '·' | 'À'..='ʯ' | 'ʻ'..='ʼ' | '\u{300}'..='\u{304}' | 'Ḁ'..='ỿ');
        // Apart from the two signs, these are the few that normalising replaces.
        let is_latin = is_latin && !"×÷ĲĳĿŀŉſǄǅǆǇǈǉǊǋǌǱǲǳẚẛ".contains(letter);
        is_latin || ('가'..='힣').contains(&letter) || is_lone_jamo(letter)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// "Mina #2", with the name cut short if the whole would be too long.
    pub fn numbered(&self, number: u32) -> Self {
        let suffix = format!(" #{number}");
        let start: String =
            self.without_number().chars().take(Self::LONGEST - suffix.len()).collect();
        Self(format!("{}{suffix}", start.trim_end()).trim_start().to_owned())
    }

    /// "Mina" for "Mina #2".
    pub fn without_number(&self) -> &str {
        let numbered = self.0.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok());
        numbered.map_or(&self.0, |(start, _)| start.trim_end())
    }
}

/// Whether this is a Hangul letter outside any syllable, as in ㅋㅋ.
fn is_lone_jamo(letter: char) -> bool {
    ('ㄱ'..='ㅣ').contains(&letter)
}

fn is_invisible(letter: char) -> bool {
    let steers_text = matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    letter.is_control() || steers_text || "\u{ad}\u{1160}\u{feff}".contains(letter)
}

/// Width, spare spaces and the way that accents and syllables are composed do not matter.
impl FromStr for Nickname {
    type Err = NicknameError;

    fn from_str(text: &str) -> Result<Self, NicknameError> {
        // Normalising would turn a lone jamo into part of a syllable.
        let narrow = |piece: &str| {
            let rest = piece.trim_end_matches(is_lone_jamo);
            format!("{}{}", words::narrow(rest), &piece[rest.len()..])
        };
        let text: String = text.trim().split_inclusive(is_lone_jamo).map(narrow).collect();
        let text = text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        // Phones curl an apostrophe as it is typed.
        let text = text.replace(['‘', '’'], "'");
        match text.chars().find(|letter| !Self::allows(*letter)) {
            Some(letter) if is_invisible(letter) => Err(NicknameError::Control),
            Some(letter) => Err(NicknameError::Undrawable(letter)),
            None if text.is_empty() => Err(NicknameError::Empty),
            None if text.chars().count() > Self::LONGEST => Err(NicknameError::TooLong),
            None => Ok(Self(text)),
        }
    }
}

impl TryFrom<String> for Nickname {
    type Error = NicknameError;

    fn try_from(text: String) -> Result<Self, NicknameError> {
        text.parse()
    }
}

impl fmt::Display for Nickname {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
