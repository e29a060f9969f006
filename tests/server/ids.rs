//! An error repeats the `id` of the message that caused it.

use serde_json::{Value, json};

use crate::harness::{Player, Server, create, flick, join, simply};

#[track_caller]
fn assert_repeated(player: &mut Player, mut message: Value, id: Value, code: &str) {
    message["id"] = id.clone();
    let error = player.ask(message);
    assert_eq!((&error["code"], &error["id"]), (&json!(code), &id), "{error}");
}

#[test]
fn an_error_repeats_the_id_wherever_the_message_is_refused() {
    let server = Server::start("");
    let mut player = server.connect();
    assert_repeated(&mut player, create(), json!(0), "out_of_place");
    assert_repeated(&mut player, json!({"protocol": 2}), json!(-1), "update_needed");
    let mut player = player.hello('a');
    assert_repeated(&mut player, join(&json!("222222")), json!("방"), "no_such_room");
    assert_repeated(&mut player, simply("dance"), json!(u64::MAX), "malformed");
    assert_repeated(&mut player, flick(0, 0, 0.0, 1.5), json!(1.5), "malformed");
    player.ask(create());
    assert_repeated(&mut player, simply("rematch"), json!(5), "out_of_place");
    assert_repeated(&mut player, json!({"type": "aim", "turn": 0}), json!(6), "aim_ignored");
}

#[test]
fn a_message_over_the_rate_limit_has_its_id_repeated() {
    let server = Server::start("--message-rate 1 --message-burst 1");
    let mut player = server.player('a');
    for id in 0..20 {
        player.send(json!({"type": "ping", "id": id}));
    }
    let answers = (0..20).map(|id| (id, player.read()));
    let errors: Vec<_> = answers.filter(|(_, answer)| answer["code"] == "too_fast").collect();
    assert!(!errors.is_empty() && errors.iter().all(|(id, error)| error["id"] == *id));
}

#[test]
fn only_an_error_repeats_an_id_and_only_a_number_or_a_string() {
    let server = Server::start("");
    let mut player = server.player('a');
    for id in [json!(1), json!(null), json!({"a": [1]})] {
        assert_eq!(player.ask(json!({"type": "ping", "id": id})), simply("pong"));
    }
    for message in [simply("leave"), json!({"type": "leave", "id": [1]}), json!([1])] {
        let error = player.ask(message);
        assert_eq!((&error["type"], error.get("id")), (&json!("error"), None));
    }
}
