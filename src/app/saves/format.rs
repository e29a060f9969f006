//! How a save is written, as `{"version":1,"data":…}`, and how an older one is brought up to date.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Fault, Save};

/// Some editors put this before a file's text.
pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Turns the `data` of one version into that of the next. `None` means that it is damaged.
pub type Migration = fn(Value) -> Option<Value>;

/// What one file holds. To change its shape, add a migration, and a sample in `tests/samples/saves`.
pub trait Format: Serialize + DeserializeOwned {
    const SAVE: Save;
    /// From version 1 to 2, from 2 to 3, and so on.
    const MIGRATIONS: &'static [Migration] = &[];
    /// The version that is written.
    const VERSION: u32 = Self::MIGRATIONS.len() as u32 + 1;

    /// Takes in what another tab has stored since this one saw `base`. A save that holds one thing,
    /// as a game does, has nothing to take in.
    fn take_in(&mut self, _base: Option<&Self>, _theirs: Self) {}

    /// What can still be read of a damaged file, and the text of what cannot.
    fn salvage(_bytes: &[u8]) -> Option<(Self, String)> {
        None
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    data: T,
}

pub fn encode<T: Format>(data: &T) -> serde_json::Result<String> {
    serde_json::to_string(&Envelope { version: T::VERSION, data })
}

pub fn decode<T: Format>(bytes: &[u8]) -> Result<T, Fault> {
    let bytes = bytes.strip_prefix(BOM).unwrap_or(bytes);
    let version = parse::<Envelope<IgnoredAny>>(bytes)?.version;
    if version == T::VERSION {
        return parse(bytes).map(|envelope: Envelope<T>| envelope.data);
    }
    migrate(version, parse::<Envelope<Value>>(bytes)?.data)
}

/// Reads the `data` of a file of that version.
pub(super) fn migrate<T: Format>(version: u32, data: Value) -> Result<T, Fault> {
    let done = version.checked_sub(1).ok_or(Fault::Damaged)?;
    let remaining = T::MIGRATIONS.get(done as usize..).ok_or(Fault::Newer)?;
    let data = remaining.iter().try_fold(data, |data, step| step(data)).ok_or(Fault::Damaged)?;
    // By way of text, because `from_value` would put a second parser for each save in the web client.
    parse(data.to_string().as_bytes())
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(bytes).or(Err(Fault::Damaged))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::app::saves::Stars;

    /// Version 1 was a number of minutes, and version 2 was `{"minutes":…}`.
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Timer {
        seconds: u64,
    }

    impl Format for Timer {
        const SAVE: Save = Save::Settings;
        const MIGRATIONS: &'static [Migration] = &[
            |minutes| Some(json!({ "minutes": minutes })),
            |timer| Some(json!({ "seconds": timer["minutes"].as_u64()? * 60 })),
        ];
    }

    fn timer(version: u32, data: Value) -> Result<Timer, Fault> {
        decode(json!({ "version": version, "data": data }).to_string().as_bytes())
    }

    #[test]
    fn each_older_version_goes_through_the_migrations_that_follow_it() {
        assert_eq!(timer(1, json!(2)), Ok(Timer { seconds: 120 }));
        assert_eq!(timer(2, json!({ "minutes": 3 })), Ok(Timer { seconds: 180 }));
        assert_eq!(timer(3, json!({ "seconds": 4 })), Ok(Timer { seconds: 4 }));
    }

    #[test]
    fn only_a_version_past_the_last_migration_is_newer() {
        assert_eq!(timer(4, json!({ "seconds": 4 })), Err(Fault::Newer));
        assert_eq!(timer(u32::MAX, json!(null)), Err(Fault::Newer));
        assert_eq!(timer(0, json!(2)), Err(Fault::Damaged));
        assert_eq!(timer(1, json!("two")), Err(Fault::Damaged));
    }

    #[test]
    fn each_file_is_written_in_its_own_version() {
        assert_eq!(encode(&Timer { seconds: 4 }).unwrap(), r#"{"version":3,"data":{"seconds":4}}"#);
        assert_eq!(encode(&Stars::new()).unwrap(), r#"{"version":1,"data":{}}"#);
    }
}
