//! Reading a client's message, and saying which of its fields is wrong.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::VariantNames;

use crate::bot::Level;
use crate::game::{Formation, Handicap, Seat, Seating};
use crate::json::round_whole_numbers;
use crate::physics::{Flick, Pieces, RuleSet};
use crate::protocol::{
    self, Features, Name, PeopleRequest, PersonNumber, Reaction, Refusal, RoomCode, Secret,
    ToClient, ToServer,
};

pub(super) enum Message {
    /// One that the first release had.
    First(ToServer),
    People(PeopleRequest),
}

/// The error is the message to send back.
pub(super) fn message(text: &str) -> Result<Message, ToClient> {
    serde_json::from_str(text).map(Message::First).or_else(|error| {
        let mut value: Value = serde_json::from_str(text).map_err(malformed)?;
        let is_rounded = round_whole_numbers(&mut value);
        let parsed = if PeopleRequest::VARIANTS.iter().any(|kind| value["type"] == *kind) {
            PeopleRequest::deserialize(&value).map(Message::People)
        } else if is_rounded {
            ToServer::deserialize(&value).map(Message::First)
        } else {
            Err(error)
        };
        parsed.map_err(|error| malformed(bad_field(&value).unwrap_or_else(|| error.to_string())))
    })
}

/// The later fields of a `hello`. The error is the message to send back.
pub(super) fn greeting(text: &str) -> Result<(Option<Name>, Features), ToClient> {
    let mut hello: Value = serde_json::from_str(text).map_err(malformed)?;
    round_whole_numbers(&mut hello);
    let features = Option::<Features>::deserialize(&hello["features"])
        .or(Err(malformed("features: send a list of names")))?;
    let name = serde_path_to_error::deserialize(&hello["name"])
        .map_err(|error| malformed(format!("name: {error}")))?;
    Ok((name, features.unwrap_or_default()))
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
    let kind = match message.get("type")?.as_str() {
        Some("create_party" | "change_setup") => Some("create"),
        kind => kind,
    };
    message.as_object()?.iter().find_map(|(name, value)| {
        let fault = match (kind, name.as_str()) {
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
            | (Some("lock"), "locked")
            | (Some("line_up"), "wanted")
            | (Some("place"), "ready") => fault_as::<bool>,
            (Some("create"), "stones")
            | (Some("aim" | "flick"), "turn")
            | (Some("flick"), "stone") => fault_as::<usize>,
            (Some("join" | "watch"), "code") => fault_as::<RoomCode>,
            (Some("place"), "stones") => fault_as::<Formation>,
            (Some("aim"), "flick") => fault_as::<Option<Flick>>,
            (Some("flick"), "angle" | "power") => fault_as::<f64>,
            (Some("add_computer" | "call_computer"), "level") => fault_as::<Level>,
            (Some("remove_computer" | "free_seat" | "sit"), "seat") => fault_as::<Option<Seat>>,
            (Some("react"), "reaction") => fault_as::<Reaction>,
            (Some("profile"), "name") => fault_as::<Option<Name>>,
            (Some("remove" | "sit"), "person") => fault_as::<Option<PersonNumber>>,
            (Some("view_board"), "bout") => fault_as::<usize>,
            _ => return None,
        };
        fault(value).map(|fault| format!("{name}: {fault}"))
    })
}

fn fault_as<T: DeserializeOwned>(value: &Value) -> Option<String> {
    serde_path_to_error::deserialize::<_, T>(value).err().map(|error| error.to_string())
}
