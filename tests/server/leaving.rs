//! The real [`Client`] gives up a seat on a real server.

use alkkagi_online::client::{Client, Goal, SocketEvent, SocketOrder, Status};
use alkkagi_online::protocol::Secret;
use serde_json::{Value, json};

use crate::harness::{Server, create, join};

/// Gives up the seat of the player whose secret is all `a`.
fn leave(server: &Server, code: &Value) {
    let mut client =
        Client::new(Secret([0xaa; 16]), Goal::Leave(code.as_str().unwrap().parse().unwrap()), 0);
    assert_eq!(client.take_orders(), [SocketOrder::Open]);
    let mut socket = server.connect();
    client.handle_event(SocketEvent::Opened, 0);
    while client.status() != Status::Done {
        for order in client.take_orders() {
            let SocketOrder::Send(message) = order else { panic!("{order:?} before it had left") };
            socket.send(message);
        }
        assert_eq!(client.handle_event(SocketEvent::Text(socket.read().to_string()), 0), None);
    }
}

#[test]
fn a_seat_is_held_while_its_player_is_in_another_room_and_leaving_frees_only_that_seat() {
    let server = Server::start("");
    let (mut black, mut white, first) = server.game();
    black.refused(create(), "out_of_place");
    drop(black);
    let (mut black, _) = server.host();
    let room = white.room_where(|room| room["seats"][0]["state"] == "away");
    assert_eq!(room["phase"], "playing");

    leave(&server, &first);
    let room = white.room_where(|room| room["phase"] == "over");
    assert_eq!(room["result"], json!({"winner": "white", "reason": "forfeit"}));
    black.assert_quiet();
}

#[test]
fn leaving_is_done_where_there_is_no_room_or_no_seat_and_takes_none() {
    let server = Server::start("");
    leave(&server, &json!("222222"));
    let mut host = server.player('b');
    let code = host.ask(create())["code"].clone();
    leave(&server, &code);
    host.assert_quiet();

    let mut watcher = server.player('a');
    watcher.ask(json!({"type": "watch", "code": code}));
    leave(&server, &code);
    assert_eq!(watcher.ask(join(&code))["seat"], 1);
}
