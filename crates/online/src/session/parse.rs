//! Reading a client's message, and saying which of its fields is wrong.

use alkkagi_rules::json::round_whole_numbers;
use alkkagi_rules::physics::Flick;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::protocol::{self, Refusal, ToClient, ToServer};

/// The error is the message to send back.
pub(super) fn message(text: &str, is_first: bool) -> Result<ToServer, ToClient> {
    if let Some(message) = frequent(text).filter(|_| !is_first) {
        return Ok(message);
    }
    let mut value: Value = serde_json::from_str(text).map_err(ToClient::malformed)?;
    // Another version's `hello` may have any other shape.
    let version = value["protocol"].as_f64();
    if is_first && version.is_some_and(|version| version != f64::from(protocol::VERSION)) {
        return Err(Refusal::UpdateNeeded.into());
    }
    round_whole_numbers(&mut value);
    ToServer::deserialize(&value)
        .map_err(|error| ToClient::malformed(bad_field(&value).unwrap_or(error.to_string())))
}

/// Nine messages in ten are aims and pings. In their usual form they are read in one pass.
fn frequent(text: &str) -> Option<ToServer> {
    #[derive(Deserialize)]
    struct Fields<'a> {
        r#type: &'a str,
        turn: Option<usize>,
        flick: Option<Flick>,
    }
    // serde would read a list as these fields too.
    let object = Some(text).filter(|text| text.starts_with('{'))?;
    match serde_json::from_str(object).ok()? {
        Fields { r#type: "ping", .. } => Some(ToServer::Ping),
        Fields { r#type: "aim", turn, flick } => Some(ToServer::Aim { turn: turn?, flick }),
        _ => None,
    }
}

/// serde does not say which field of a tagged enum was wrong. So each field is read alone: a good
/// one then fails, if at all, only because the others are missing.
fn bad_field(message: &Value) -> Option<String> {
    let kind = message.get("type")?;
    let fault = |name: &str, value: &Value| {
        let fault = ToServer::deserialize(json!({ "type": kind, name: value })).err()?.to_string();
        (!fault.starts_with("missing field")).then_some(fault)
    };
    if let Some(fault) = fault("type", kind) {
        return Some(format!("type: {fault}"));
    }
    let mut fields = message.as_object()?.iter();
    let (name, value, cause) =
        fields.find_map(|(name, value)| Some((name, value, fault(name, value)?)))?;
    // A field that is meant to be an object, such as `flick`, is searched in the same way.
    let inner_fields = value.as_object().filter(|_| fault(name, &json!({})).is_none());
    for (inner, value) in inner_fields.into_iter().flatten() {
        if let Some(cause) = fault(name, &json!({ inner: value })) {
            return Some(format!("{name}: {inner}: {cause}"));
        }
    }
    Some(format!("{name}: {cause}"))
}
