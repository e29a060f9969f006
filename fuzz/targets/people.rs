//! Arrangements, comings and goings, played into a room of each kind. It always settles and can be
//! stored, nobody is in it twice, a client can read what it is told, and a nickname is its own clean form.
//!
//! The first byte is the kind. A line is a byte for the sender, a byte for the wait, and the message.

#![no_main]

use std::collections::BTreeSet;

use alkkagi_fuzz::{after_message, assert_survives_json, assert_views_are_readable};
use alkkagi_online::protocol::{Millis, Nickname, PATIENCE};
use alkkagi_online::room::{BOUT_BREAK, Profile, Room, SEAT_HELD};
use alkkagi_rules::game::Setup;
use alkkagi_test_support::visitor;

const WAITS: [Millis; 8] = [0, 0, 1_000, 3_000, BOUT_BREAK, 30_000, PATIENCE, SEAT_HELD];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, bytes @ ..] = bytes else { return };
    let (mut room, mut now) = (opened(*kind), 0);
    for line in bytes.split(|byte| *byte == b'\n') {
        let [who, wait, text @ ..] = line else { continue };
        if let Ok(nickname) = String::from_utf8_lossy(text).parse::<Nickname>() {
            assert_eq!(nickname.as_str().parse(), Ok(nickname.clone()));
        }
        now += WAITS[usize::from(wait % 8)];
        room = room.at(now);
        if let Ok(message) = serde_json::from_slice(text) {
            room = after_message(&room, who % 8, &message, now).unwrap_or(room);
        }
        assert!(room.next_change().is_none_or(|due| due > now), "it has not settled");
        assert_eq!(BTreeSet::from_iter(room.members()).len(), room.members().count());
    }
    assert_survives_json(&room);
    assert_views_are_readable(&room, now);
});

fn opened(kind: u8) -> Room {
    match kind % 3 {
        0 => Room::new(Setup::default(), &visitor(0)),
        1 => Room::for_party(Setup::default(), &visitor(0)),
        _ => Room::rated([0, 1].map(|number| (visitor(number).id, Profile::default())), 0, 0),
    }
}
