//! Arrangements, comings and goings, played into a room of each kind. It always settles and can be
//! stored, nobody is in it twice, a client can read what it is told, and a nickname is its own clean form.
//!
//! The first byte is the kind. A line is a byte for the sender, a byte for the wait, and the message.

#![no_main]

use std::collections::BTreeSet;

use alkkagi::game::Setup;
use alkkagi::protocol::{
    Envelope, Features, Invite, Millis, Nickname, PATIENCE, PeopleRequest, ToClient, ToServer,
};
use alkkagi::queue::{Rating, Waiter};
use alkkagi::room::{BOUT_BREAK, Command, PlayerId, Room, SEAT_HELD, ServerId, Visitor};
use alkkagi_fuzz::assert_survives_json;

const WAITS: [Millis; 8] = [0, 0, 1_000, 3_000, BOUT_BREAK, 30_000, PATIENCE, SEAT_HELD];
const SERVER: ServerId = ServerId(0);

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
        room = obey(&room, PlayerId([who % 8; 32]), text, now).unwrap_or(room);
        assert!(room.next_change().is_none_or(|due| due > now), "it has not settled");
        assert_eq!(BTreeSet::from_iter(room.members()).len(), room.members().count());
    }
    assert_survives_json(&room);
    let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
    for member in room.members() {
        let view = room.view(member, &invite, now).unwrap();
        let mut told = Envelope::from(ToClient::Room(view.into()));
        told.people = room.people_view(member).map(Box::new);
        assert_eq!(Envelope::parse(&told.to_json()), Some(told));
    }
});

fn opened(kind: u8) -> Room {
    let players = [0, 1].map(|number| PlayerId([number; 32]));
    let waiter = |player| Waiter { player, server: SERVER, since: 0, rating: Rating::default() };
    match kind % 3 {
        0 => Room::new(Setup::default(), players[0]),
        1 => Room::for_party(Setup::default(), players[0]),
        _ => Room::rated(players.map(waiter), 0, 0),
    }
}

fn obey(room: &Room, sender: PlayerId, text: &[u8], now: Millis) -> Option<Room> {
    if let Ok(request) = serde_json::from_slice::<PeopleRequest>(text) {
        return room.arranged(sender, &request, now).ok();
    }
    let visitor = Visitor::new(sender, None, Features::ALL);
    let arrive = |command| room.welcome(&visitor, SERVER, command, now).ok();
    match Command::try_from(serde_json::from_slice::<ToServer>(text).ok()?) {
        Ok(command) => room.step(sender, command, now).ok(),
        Err(ToServer::Join { resume, .. }) => arrive(Command::Join { resume }),
        Err(ToServer::Watch { .. }) => arrive(Command::Watch),
        Err(ToServer::Away) => room.step(sender, Command::Away, now).ok(),
        Err(_) => None,
    }
}
