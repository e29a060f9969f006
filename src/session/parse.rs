//! Reading a client's message, and saying which of its fields is wrong.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::bot::Level;
use crate::game::{Formation, Handicap, Seat, Seating};
use crate::json::round_whole_numbers;
use crate::physics::{Flick, Pieces, RuleSet};
use crate::protocol::{self, Features, Reaction, Refusal, RoomCode, Secret, ToClient, ToServer};

/// The error is the message to send back.
pub(super) fn message(text: &str) -> Result<ToServer, ToClient> {
    serde_json::from_str(text).or_else(|error| {
        let mut value: Value = serde_json::from_str(text).map_err(malformed)?;
        let parsed = if round_whole_numbers(&mut value) {
            ToServer::deserialize(&value)
        } else {
            Err(error)
        };
        parsed.map_err(|error| malformed(bad_field(&value).unwrap_or_else(|| error.to_string())))
    })
}

/// Of a `hello`. The error is the message to send back.
pub(super) fn features(text: &str) -> Result<Features, ToClient> {
    #[derive(Deserialize)]
    struct Hello {
        features: Option<Features>,
    }
    let hello: Hello =
        serde_json::from_str(text).or(Err(malformed("features: send a list of names")))?;
    Ok(hello.features.unwrap_or_default())
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> ToClient {
    let code = Refusal::Malformed;
    ToClient::Error { code, message: format!("{code}: {cause}") }
}

/// Checked before the message is parsed, since another version's `hello` may have any other shape.
pub(super) fn is_from_another_version(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Hello {
        protocol: f64,
    }
    serde_json::from_str(text)
        .is_ok_and(|hello: Hello| hello.protocol != f64::from(protocol::VERSION))
}

/// serde loses track of the field inside a tagged enum, so each is read again alone.
fn bad_field(message: &Value) -> Option<String> {
    let kind = message.get("type")?;
    message.as_object()?.iter().find_map(|(name, value)| {
        let fault = match (kind.as_str(), name.as_str()) {
            (_, "type") => fault_as::<String>,
            (Some("hello"), "protocol") | (Some("place" | "flick"), "game") => fault_as::<u32>,
            (Some("hello"), "secret") => fault_as::<Secret>,
            (Some("create"), "rules") => fault_as::<RuleSet>,
            (Some("create"), "pieces") => fault_as::<Pieces>,
            (Some("create"), "handicap") => fault_as::<Option<Handicap>>,
            (Some("create"), "seed") => fault_as::<Option<u32>>,
            (Some("create"), "players") => fault_as::<Seating>,
            (Some("create"), "free_placement" | "scatter" | "match")
            | (Some("join"), "resume")
            | (Some("place"), "ready") => fault_as::<bool>,
            (Some("create"), "stones")
            | (Some("aim" | "flick"), "turn")
            | (Some("flick"), "stone") => fault_as::<usize>,
            (Some("join" | "watch"), "code") => fault_as::<RoomCode>,
            (Some("place"), "stones") => fault_as::<Formation>,
            (Some("aim"), "flick") => fault_as::<Option<Flick>>,
            (Some("flick"), "angle" | "power") => fault_as::<f64>,
            (Some("add_computer"), "level") => fault_as::<Level>,
            (Some("remove_computer"), "seat") => fault_as::<Option<Seat>>,
            (Some("react"), "reaction") => fault_as::<Reaction>,
            _ => return None,
        };
        fault(value).map(|fault| format!("{name}: {fault}"))
    })
}

fn fault_as<T: DeserializeOwned>(value: &Value) -> Option<String> {
    serde_path_to_error::deserialize::<_, T>(value).err().map(|error| error.to_string())
}
