//! The `DATA` of a link to a replay, a shot, a move or a player's progress: a format's number, a checksum and a body, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

/// Why a link's `DATA` cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum DataError {
    #[error("that text is too long to be a link")]
    TooLong,
    #[error("the link has been cut off: copy all of it")]
    CutOff,
    #[error("the link has been altered")]
    Altered,
    #[error("a newer Alkkagi made the link: update to open it")]
    Newer,
}

/// The format's number, then a checksum of that and of the body.
const HEADER_BYTES: usize = 5;

/// iMessage ends a link after about 300 letters and digits in a row, so a run this long gets a hyphen.
const LONGEST_RUN: usize = 280;

/// The body should end in a zero, so that the link ends in a letter: chat apps cut off a last `-` or `_`.
pub(super) fn seal(format: u8, body: &[u8]) -> String {
    let (mut data, mut run) = (String::new(), 0);
    let bytes = [[format].as_slice(), &checksum(format, body), body].concat();
    for letter in URL_SAFE_NO_PAD.encode(bytes).chars() {
        if run == LONGEST_RUN {
            data.push('-');
            run = 0;
        }
        data.push(letter);
        run = if letter.is_ascii_alphanumeric() { run + 1 } else { 0 };
    }
    data
}

fn without_breaks(data: &str) -> String {
    let mut run = 0;
    let is_data = |letter: &char| {
        let is_break = run == LONGEST_RUN && *letter == '-';
        run = if letter.is_ascii_alphanumeric() { run + 1 } else { 0 };
        !is_break
    };
    data.chars().filter(is_data).collect()
}

/// Decodes and checks `data`, and has `read` parse the format's number and the body. A format after
/// `latest` is from a newer release.
pub(super) fn open<T>(
    data: &str,
    latest: u8,
    read: impl Fn(u8, &[u8]) -> Result<T, DataError>,
) -> Result<T, DataError> {
    // In a link from before runs were broken, a hyphen at that very place is part of the data.
    let unbroken = without_breaks(data);
    open_unbroken(&unbroken, latest, &read).or_else(|error| match unbroken == data {
        true => Err(error),
        false => open_unbroken(data, latest, &read).or(Err(error)),
    })
}

fn open_unbroken<T>(
    data: &str,
    latest: u8,
    read: impl Fn(u8, &[u8]) -> Result<T, DataError>,
) -> Result<T, DataError> {
    // A cut may fall anywhere, and only whole groups of four characters are sure to decode.
    let whole_groups = data.get(..data.len() / 4 * 4).unwrap_or_default();
    let bytes = URL_SAFE_NO_PAD.decode(data).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups));
    let bytes = bytes.or(Err(DataError::Altered))?;
    let (&[format, ref sum @ ..], body) =
        bytes.split_first_chunk::<HEADER_BYTES>().ok_or(DataError::CutOff)?;
    match (*sum == checksum(format, body), read(format, body)) {
        (true, _) if format > latest => Err(DataError::Newer),
        (true, read) if format > 0 => read,
        (false, Err(DataError::CutOff)) => Err(DataError::CutOff),
        _ => Err(DataError::Altered),
    }
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], DataError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(DataError::CutOff)?;
    *bytes = rest;
    Ok(*taken)
}

/// A text's length is one byte.
pub(super) fn write_text(body: &mut Vec<u8>, text: &str) {
    body.push(text.len() as u8);
    body.extend(text.bytes());
}

/// `None` for an empty text.
pub(super) fn read_text<'a>(bytes: &mut &'a [u8]) -> Result<Option<&'a str>, DataError> {
    let [length] = take(bytes)?;
    let text = bytes.split_off(..usize::from(length)).ok_or(DataError::CutOff)?;
    let text = str::from_utf8(text).or(Err(DataError::Altered))?;
    Ok(Some(text).filter(|text| !text.is_empty()))
}

fn checksum(format: u8, body: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[&[format], body].concat()).to_be_bytes()
}

/// The conversions that `#[serde(try_from = "String", into = "String")]` needs.
macro_rules! stored_as_data {
    ($name:ty) => {
        impl TryFrom<String> for $name {
            type Error = DataError;

            fn try_from(data: String) -> Result<Self, DataError> {
                data.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    };
}
pub(super) use stored_as_data;
