//! The fields that messages have gained since the first release, such as the optional `id` on a
//! client's message, which an `error` that the message causes repeats.

use serde::{Deserialize, Serialize};

use super::{Cause, PeopleView, ToClient};

/// A number or a string, of the client's choosing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MessageId(NumberOrText);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum NumberOrText {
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
        match &self.0 {
            NumberOrText::Number(number) => number.as_u64(),
            NumberOrText::Text(_) => None,
        }
    }
}

impl From<u64> for MessageId {
    fn from(number: u64) -> Self {
        Self(NumberOrText::Number(number.into()))
    }
}

/// A message in either direction, with the later fields that go among its own.
///
/// ```
/// use alkkagi::protocol::{Envelope, ToServer};
///
/// let ping = Envelope::new(ToServer::Ping, Some(7.into()));
/// assert_eq!(ping.to_json(), r#"{"type":"ping","id":7}"#);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Envelope<T> {
    #[serde(flatten)]
    pub message: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<MessageId>,
    /// Of a `room`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub people: Option<Box<PeopleView>>,
    /// Of an `error`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

impl<T: Serialize> Envelope<T> {
    pub fn new(message: T, id: Option<MessageId>) -> Self {
        Self { message, id, people: None, cause: None }
    }

    /// The text of the frame.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message is plain data")
    }
}

impl Envelope<ToClient> {
    /// As [`ToClient::parse`]. Later fields that cannot be read are left out.
    pub fn parse(text: &str) -> Option<Self> {
        #[derive(Default, Deserialize)]
        struct Fields {
            people: Option<Box<PeopleView>>,
            cause: Option<Cause>,
        }
        let message = ToClient::parse(text)?;
        let Fields { people, cause } = serde_json::from_str(text).unwrap_or_default();
        let people = people.filter(|people| people.is_coherent());
        Some(Self { message, id: MessageId::find(text), people, cause })
    }
}

impl From<ToClient> for Envelope<ToClient> {
    fn from(message: ToClient) -> Self {
        Self::new(message, None)
    }
}
