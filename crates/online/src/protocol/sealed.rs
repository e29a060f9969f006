//! The `DATA` of a link to a replay, a shot, a move or a player's progress: a format's number, a checksum and a body, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::ReplayError;

/// The format's number, then a checksum of that and of the body.
const HEADER_BYTES: usize = 5;

/// The body should end in a zero, so that the link ends in a letter: chat apps cut off a last `-` or `_`.
pub(super) fn seal(format: u8, body: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode([[format].as_slice(), &checksum(format, body), body].concat())
}

/// Decodes and checks `data`, and has `read` parse the format's number and the body. A format after
/// `latest` is from a newer release.
pub(super) fn open<T>(
    data: &str,
    latest: u8,
    read: impl Fn(u8, &[u8]) -> Result<T, ReplayError>,
) -> Result<T, ReplayError> {
    // A cut may fall anywhere, and only whole groups of four characters are sure to decode.
    let whole_groups = data.get(..data.len() / 4 * 4).unwrap_or_default();
    let bytes = URL_SAFE_NO_PAD.decode(data).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups));
    let bytes = bytes.or(Err(ReplayError::Altered))?;
    let (&[format, ref sum @ ..], body) =
        bytes.split_first_chunk::<HEADER_BYTES>().ok_or(ReplayError::CutOff)?;
    match (*sum == checksum(format, body), read(format, body)) {
        (true, _) if format > latest => Err(ReplayError::Newer),
        (true, read) if format > 0 => read,
        (false, Err(ReplayError::CutOff)) => Err(ReplayError::CutOff),
        _ => Err(ReplayError::Altered),
    }
}

/// The data at the start of `text`, without whatever a chat has put after it.
pub(super) fn leading(text: &str) -> &str {
    let data = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next();
    data.unwrap_or_default().trim_end_matches(['-', '_'])
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], ReplayError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(ReplayError::CutOff)?;
    *bytes = rest;
    Ok(*taken)
}

fn checksum(format: u8, body: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[&[format], body].concat()).to_be_bytes()
}

/// Pasted text in its clean form. Some chat apps escape a link's `#` and `=`.
pub fn mend(text: &str) -> Result<String, ReplayError> {
    mend_up_to(super::LONGEST_TEXT, text)
}

pub fn mend_up_to(longest: usize, text: &str) -> Result<String, ReplayError> {
    if text.len() > longest {
        return Err(ReplayError::TooLong);
    }
    let text = alkkagi_rules::words::narrow(text);
    Ok(text.replace("%23", "#").replace("%3D", "=").replace("%3d", "="))
}

/// The data that follows `mark`, whatever the mark's letter case.
pub fn after<'a>(mark: &str, text: &'a str) -> Option<&'a str> {
    text.to_ascii_lowercase().find(mark).map(|at| leading(&text[at + mark.len()..]))
}
