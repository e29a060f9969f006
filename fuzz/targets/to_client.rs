//! Messages from a server, a line each, played into a client and its table. The board always comes
//! to rest on the last room that was sent.

#![no_main]

use alkkagi::app::readers::{RemoteTable, Table};
use alkkagi_fuzz::assert_survives_json;
use alkkagi_online::client::{Client, Goal, News, SocketEvent, SocketOrder};
use alkkagi_online::protocol::{Secret, ToClient};

/// Longer than any shot.
const SETTLING_SECONDS: f64 = 6.0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut client = Client::new(Secret([0; 16]), Goal::Watch("K7MP".parse().unwrap()), 0);
    let (mut table, mut last_room, cues) = (None::<RemoteTable>, None, &mut Vec::new());
    for text in String::from_utf8_lossy(bytes).lines() {
        ToClient::parse(text).iter().for_each(assert_survives_json);
        let news = client.handle_event(SocketEvent::Text(text.into()), 0);
        if let Some(News::Room(room)) = &news {
            last_room = Some(room.clone());
        }
        match (news, &mut table) {
            (Some(News::Room(room)), None) => table = Some(RemoteTable::new(*room)),
            (Some(News::Room(room)), Some(table)) => table.receive(*room, true, cues),
            (Some(News::Aim(turn, flick)), Some(table)) => table.see_aim(turn, flick),
            (Some(News::Reaction(seat, said)), Some(table)) => table.react(seat, said, cues),
            _ => {}
        }
        if client.take_orders().contains(&SocketOrder::Close) {
            client.try_again(0);
        }
        if let Some(table) = &mut table {
            table.advance(0.1, cues);
            let view = table.view();
            assert!(view.other_aim.is_none_or(|aim| !view.position.stones()[aim.stone].fallen));
        }
    }
    if let (Some(mut table), Some(room)) = (table, last_room) {
        (0..5).for_each(|_| table.advance(SETTLING_SECONDS, cues));
        let view = table.view();
        assert_eq!((view.position, view.outcome), (&room.position, room.result));
        assert!(!view.is_sliding());
    }
});
