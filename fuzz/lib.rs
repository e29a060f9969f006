//! What the fuzz targets share.

use std::fmt::Debug;

use alkkagi_online::protocol::{Invite, Millis, ToClient, ToServer};
use alkkagi_online::room::{Entry, Room, ServerId};
use alkkagi_rules::physics::{Flick, Position, Side};
use alkkagi_test_support::visitor;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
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

/// The room after a message from the player of that number, or `None` if it is refused.
pub fn after_message(room: &Room, sender: u8, message: &ToServer, now: Millis) -> Option<Room> {
    let sender = visitor(sender);
    let enter = |entry| room.enter(&sender, ServerId(0), entry, now);
    let next = match message {
        ToServer::Join { resume: false, .. } => enter(Entry::Join),
        ToServer::Join { resume: true, .. } => enter(Entry::Resume),
        ToServer::Watch { .. } => enter(Entry::Watch),
        _ => room.step(sender.id, message, now),
    };
    next.ok()
}

/// Each member's client can read what it is told.
pub fn assert_views_are_readable(room: &Room, now: Millis) {
    let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
    for member in room.members() {
        let told = ToClient::Room(room.view(member, &invite, now).unwrap().into());
        assert_eq!(ToClient::parse(&told.to_json()), Some(told));
    }
}
