//! Messages from clients, played into a room. It can always be stored, a client can read what it
//! is told, and only the host's arrangements or the line unseat someone else who is here.
//! Any `id` can be repeated in an error.
//!
//! A line is a byte for the sender, a byte for the wait before it, and the message.

#![no_main]

use alkkagi_fuzz::{after_message, assert_survives_json, assert_views_are_readable};
use alkkagi_online::protocol::{MessageId, Millis, PATIENCE, Refusal, ToClient, ToServer};
use alkkagi_online::room::{Room, SEAT_HELD};
use alkkagi_rules::game::Setup;
use alkkagi_test_support::visitor;

const WAITS: [Millis; 8] = [0, 1, 1_000, 3_000, 30_000, 40_000, PATIENCE, SEAT_HELD];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut room, mut now) = (Room::new(Setup::default(), &visitor(0)), 0);
    for line in bytes.split(|byte| *byte == b'\n') {
        let [who, wait, text @ ..] = line else { continue };
        if let id @ Some(_) = str::from_utf8(text).ok().and_then(MessageId::find) {
            let error = ToClient::Error { refusal: Refusal::Malformed, message: String::new(), id };
            assert_eq!(ToClient::parse(&error.to_json()), Some(error));
        }
        let Ok(message) = serde_json::from_slice::<ToServer>(text) else { continue };
        assert_survives_json(&message);
        now += WAITS[usize::from(wait % 8)];
        room = play(room.at(now), who % 8, &message, now);
        assert!(room.next_change().is_none_or(|due| due > now), "it has not settled");
    }
    assert_survives_json(&room);
    assert_views_are_readable(&room, now);
});

fn play(room: Room, number: u8, message: &ToServer, now: Millis) -> Room {
    let sender = visitor(number);
    match *message {
        ToServer::Create(setup) => return Room::new(setup, &sender),
        ToServer::Aim { turn, flick } => {
            let own_side = room.seat_of(sender.id).map(|seat| seat.side());
            let seat = room.aiming_seat(sender.id, turn, flick);
            assert!(seat.is_none_or(|seat| own_side == Some(seat.side())));
        }
        _ => {}
    }
    let Some(next) = after_message(&room, number, message, now) else { return room };
    assert_eq!(next.seq(), room.seq() + u64::from(next != room));
    let may_unseat = matches!(
        message,
        ToServer::Sit { .. } | ToServer::Remove { .. } | ToServer::ChangeSetup(_)
    ) || room.members().count() > room.players().count();
    for other in room.players().filter(|other| *other != sender.id && !room.is_away(*other)) {
        assert!(may_unseat || next.seat_of(other) == room.seat_of(other));
    }
    next
}
