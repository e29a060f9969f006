//! The optional `id` on a client's message, which an `error` that the message causes repeats.

use serde::{Deserialize, Serialize};

/// A number or a string, of the client's choosing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum MessageId {
    Number(serde_json::Number),
    Text(String),
}

impl MessageId {
    /// The `id` of any JSON object, whether or not the rest of it is a valid message.
    pub fn find(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Fields {
            id: MessageId,
        }
        // serde would also take the first item of a list for the field.
        let object = Some(text).filter(|text| text.trim_start().starts_with('{'))?;
        serde_json::from_str(object).ok().map(|fields: Fields| fields.id)
    }

    pub(crate) fn as_number(&self) -> Option<u64> {
        match self {
            Self::Number(number) => number.as_u64(),
            Self::Text(_) => None,
        }
    }
}

impl From<u64> for MessageId {
    fn from(number: u64) -> Self {
        Self::Number(number.into())
    }
}
