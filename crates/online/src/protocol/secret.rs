//! What proves that a player is the one who took a seat.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Written as 32 hex digits. A client makes one for each server.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] pub [u8; 16]);

/// Hides the bytes, so that no log can hold a secret by accident.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}
