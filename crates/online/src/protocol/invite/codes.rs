//! Picks out the room codes in a message. Many ordinary words are valid codes, so it goes by how a
//! word is written and by what stands before it.

use crate::protocol::{CodeError, RoomCode};

/// A message with one of these is about a room, so a word in lower case may be its code.
const CUES: [&str; 3] = ["code", "room", "join"];
/// In a message of this many English words or fewer, any of them may be the code.
const FEW_WORDS: usize = 3;
/// The words of everyday chat that are also valid codes.
const COMMON_WORDS: &str = "\
    area away back beat been best busy case chat date days draw dude each easy even ever fast \
    free game gave gets guys haha hand hard hate have head hear hehe here just keep kept made \
    make many mate mean meet much must name near need news next park part past read rest rush \
    safe same says seat seem seen send sent stay such sure take team test text than that them \
    then they turn type used user uses very want ways week went were what when yeah year accept \
    agreed answer anyway better cheers create expect hahaha happen hehehe number rather recent \
    screen search secret server shared starts street sunday thanks update";

/// The codes that a message most likely means, the likeliest first.
#[derive(Default)]
pub struct Codes {
    /// Codes written with capitals or a digit, and codes that follow the word "code".
    pub likely: Vec<RoomCode>,
    /// Codes that could as well be ordinary words.
    pub possible: Vec<RoomCode>,
    /// What is wrong with the first word that is written like a code and is not one.
    pub mistake: Option<CodeError>,
}

impl Codes {
    pub(crate) fn among<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let words: Vec<_> = words
            .flat_map(|word| word.split(':'))
            .map(|word| word.trim_matches(|c: char| !c.is_ascii_alphanumeric()))
            .filter(|word| !word.is_empty())
            .collect();
        let words = join_spelled_out(&words);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let expects_code = words.len() <= FEW_WORDS || words.iter().any(|word| is_in(CUES, word));

        let mut codes = Self::default();
        let mut unannounced = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let stands_out = !word.contains(|c: char| c.is_ascii_lowercase())
                || word.contains(|c: char| c.is_ascii_digit());
            let is_common = is_in(COMMON_WORDS.split(' '), word);
            let is_plain = !is_common && word.chars().all(|c| c.is_ascii_alphabetic());
            let is_announced = ends_by_announcing_a_code(&words[..index]);
            match word.parse() {
                Ok(code) if is_announced && (stands_out || is_plain) => codes.likely.push(code),
                Ok(code) if stands_out && !is_common => unannounced.push(code),
                Ok(code) if stands_out || (is_plain && (expects_code || lacks_vowels(word))) => {
                    codes.possible.push(code);
                }
                Err(error) if stands_out && error != CodeError::Length => {
                    codes.mistake.get_or_insert(error);
                }
                _ => {}
            }
        }
        codes.likely.extend(unannounced);
        codes
    }
}

/// The lobby draws a code as `M Q E S`, and people copy it so. Such a run becomes one word.
fn join_spelled_out(words: &[&str]) -> Vec<String> {
    let is_letter = |word: &str| word.len() == 1;
    let join = |run: &[&str]| {
        // In "code's M Q E S" or "M Q E S a sec", the capitals tell the code from the rest.
        let has_capital = |word: &&str| word.contains(|c: char| c.is_ascii_uppercase());
        let is_in_code = |word: &&str| {
            !run.iter().any(has_capital) || !word.contains(|c: char| c.is_ascii_lowercase())
        };
        let code: String = run.iter().copied().filter(is_in_code).collect();
        if run.len() > 1 && [RoomCode::SHORT, RoomCode::LONG].contains(&code.len()) {
            vec![code]
        } else {
            run.iter().map(|word| word.to_string()).collect()
        }
    };
    words.chunk_by(|a, b| is_letter(a) && is_letter(b)).flat_map(join).collect()
}

/// Whether the words end in "code", "code is" or "code's".
fn ends_by_announcing_a_code(words: &[&str]) -> bool {
    let last = words.iter().rev().find(|word| !is_in(["is", "s"], word));
    last.is_some_and(|word| word.eq_ignore_ascii_case("code"))
}

fn lacks_vowels(word: &str) -> bool {
    !word.contains(|letter: char| "aeiouy".contains(letter.to_ascii_lowercase()))
}

fn is_in<'a>(list: impl IntoIterator<Item = &'a str>, word: &str) -> bool {
    list.into_iter().any(|entry| entry.eq_ignore_ascii_case(word))
}
