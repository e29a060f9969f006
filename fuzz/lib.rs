//! What the fuzz targets share.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use std::fmt::Debug;

use alkkagi::physics::{Flick, Position, Side};
use serde::{Serialize, de::DeserializeOwned};

#[track_caller]
pub fn assert_survives_json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
}

/// `None` if that side has no stones.
pub fn any_flick(position: &Position, side: Side) -> Option<Flick> {
    let (stone, _) = position.stones_of(side).next()?;
    Some(Flick::nearest(stone, side.straight_ahead(), 0.7))
}

/// A link's data with a true checksum, which no mutation would get past. The first byte is the format.
pub fn sealed(bytes: &[u8]) -> Option<String> {
    let (format, body) = bytes.split_at_checked(1)?;
    Some(URL_SAFE_NO_PAD.encode([format, &crc32fast::hash(bytes).to_be_bytes(), body].concat()))
}
