//! Reading a client's message, and saying which of its fields is wrong.

use alkkagi_rules::json::round_whole_numbers;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::protocol::{self, Refusal, ToClient, ToServer};

/// The error is the message to send back.
pub(super) fn message(text: &str, is_first: bool) -> Result<ToServer, ToClient> {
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
