//! The protocol, as docs/protocol.md gives it.

use std::f64::consts::FRAC_PI_2;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{Server, create, flick, join, secret, simply};

#[test]
fn a_room_has_the_published_fields() {
    let server = Server::start("--public-url https://Example.test/");
    let room = server
        .player('a')
        .ask(json!({"type": "create", "rules": "marbles", "players": 4, "stones": 5, "new": 1}));
    let expected = json!({
        "type": "room", "seq": 1, "seat": 0, "phase": "lobby", "game": 0, "turn": 0, "to_move": 0, "ms_left": 0,
        "result": null, "rules": "marbles", "host": 0, "last": null, "record": null,
        "invite_url": format!("https://example.test/r/{}", room["code"].as_str().unwrap()),
        "setup": {"rules": "marbles", "players": 4, "stones": 5}, "score": {"black": 0, "white": 0},
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(room.get(field), Some(value), "{field}");
    }
    assert_eq!(
        room["stones"][1],
        json!({"side": "black", "x": -87.33, "y": -183.4, "fallen": false})
    );
    assert_eq!(
        room["seats"][3],
        json!({"state": "free", "away_ms": 0, "missed": 0, "rematch": false, "newcomer": false})
    );
}

#[test]
fn two_players_play_to_the_end_react_and_rematch_and_no_secret_shows() {
    let server = Server::start("");
    let (mut black, mut white, _) = server.game();
    let mut heard = Vec::new();
    for (turn, stone) in [0, 3, 1, 4, 2].into_iter().enumerate() {
        let (mover, angle) =
            if turn % 2 == 0 { (&mut black, -FRAC_PI_2) } else { (&mut white, FRAC_PI_2) };
        mover.send(flick(turn, stone, angle, 1.0));
        heard.extend([black.read(), white.read()]);
    }
    assert!(heard.iter().step_by(2).is_sorted_by(|a, b| a["seq"].as_u64() < b["seq"].as_u64()));
    let end = heard.last().unwrap();
    assert_eq!((&end["phase"], &end["seat"], &end["turn"]), (&json!("over"), &json!(1), &json!(5)));
    assert_eq!(end["result"], json!({"winner": "white", "reason": "no_stones"}));
    assert_eq!(
        (&end["last"]["before"]["stones"][2]["fallen"], &end["stones"][2]["fallen"]),
        (&json!(false), &json!(true))
    );
    assert_eq!(end["record"]["turns"].as_array().unwrap().len(), 5);

    white.send(json!({"type": "react", "reaction": "gg"}));
    assert_eq!(black.read(), json!({"type": "reaction", "seat": 1, "reaction": "gg"}));
    assert_eq!(black.ask(simply("rematch"))["seats"][0]["rematch"], true);
    white.send(simply("rematch"));
    let next = white.room_where(|room| room["phase"] == "countdown");
    assert_eq!((&next["game"], &next["to_move"]), (&json!(1), &json!(1)));

    let files = fs::read_dir(server.folder.path())
        .unwrap()
        .map(|file| fs::read(file.unwrap().path()).unwrap());
    let everything = files
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .chain(server.database.states())
        .chain(heard.iter().map(Value::to_string));
    assert!(!everything.collect::<String>().contains(&secret('a')));
}

#[test]
fn a_bad_message_changes_nothing_and_gets_an_error() {
    let server = Server::start("");
    let (mut black, mut white, _) = server.game();
    for (message, code) in [
        ("{".to_owned(), "malformed"),
        ("[".repeat(4_000), "malformed"),
        (simply("dance").to_string(), "malformed"),
        (flick(0, 0, 0.0, 1.5).to_string(), "malformed"),
        (json!({"type": "react", "reaction": "<b>"}).to_string(), "malformed"),
        (
            json!({"type": "create", "rules": "classic", "players": 3, "stones": 5}).to_string(),
            "malformed",
        ),
        (flick(0, 3, 0.0, 0.5).to_string(), "not_your_stone"),
        (flick(0, 99, 0.0, 0.5).to_string(), "not_your_stone"),
        (flick(1, 0, 0.0, 0.5).to_string(), "wrong_turn"),
        (simply("rematch").to_string(), "out_of_place"),
        (create().to_string(), "out_of_place"),
        (join(&json!("222222")).to_string(), "out_of_place"),
        (simply("drop_absent").to_string(), "nobody_absent"),
    ] {
        black.refused(message, code);
    }
    white.refused(flick(0, 3, 0.0, 0.5), "not_your_turn");

    assert_eq!(black.ask(flick(0, 0, 0.0, 0.03))["turn"], 1);
    black.refused(flick(0, 0, 0.0, 0.03), "wrong_turn");
    assert_eq!(white.read()["turn"], 1);
    white.assert_quiet();
}

#[test]
fn hello_comes_first_and_has_no_reply_unless_refused() {
    let server = Server::start("");
    let mut player = server.connect();
    player.refused(create(), "out_of_place");
    player.refused(json!({"type": "hello", "protocol": 2, "token": 5}), "update_needed");
    player.refused(json!({"type": "hello", "protocol": 1, "secret": "abc"}), "malformed");
    let mut player = player.hello('A');
    player.assert_quiet();
    player.refused(simply("leave"), "out_of_place");
    assert!(
        player.ask(join(&json!("K7MO")))["message"].as_str().unwrap().contains("this one has O")
    );
}

#[test]
fn only_a_seats_secret_takes_it_and_the_older_socket_is_replaced() {
    let server = Server::start("");
    let (mut black, mut white, code) = server.game();
    let mut stranger = server.player('c');
    stranger.refused(join(&code), "room_full");
    stranger.refused(flick(0, 0, 0.0, 0.5), "out_of_place");

    let mut again = server.player('a');
    assert_eq!(again.ask(join(&code.as_str().unwrap().to_lowercase().into()))["seat"], 0);
    black.assert_closed_for("replaced");
    drop(black);
    server.wait_for_metric("alkkagi_sockets 3");
    white.assert_quiet();
    assert_eq!(again.ask(flick(0, 0, 0.0, 0.03))["turn"], 1);
}

#[test]
fn hiding_or_a_lost_socket_is_being_away_and_leaving_frees_the_seat() {
    let server = Server::start("");
    let ((mut host, code), mut friend) = (server.host(), server.player('b'));
    host.ask(simply("away"));
    let room = friend.ask(join(&code));
    assert_eq!((&room["phase"], &room["seats"][0]["state"]), (&json!("lobby"), &json!("away")));
    host.send(simply("back"));
    assert_eq!(friend.read()["phase"], "countdown");
    drop(host);
    assert_eq!(friend.read()["seats"][0]["state"], "away");

    let mut host = server.player('a');
    host.ask(join(&code));
    host.send(simply("leave"));
    friend.room_where(|room| room["seats"][0]["state"] == "free" && room["host"] == 1);
    assert_eq!(host.ask(create())["phase"], "lobby");
}

#[test]
fn a_malformed_message_names_its_bad_field_and_a_whole_float_is_a_number() {
    let server = Server::start("--message-burst 1000");
    let (mut black, _white, code) = server.game();
    let aim = json!({"stone": 0, "angle": 0.0, "power": 0.5});
    for good in [
        json!({"type": "hello", "protocol": 1, "secret": "a".repeat(32)}),
        json!({"type": "create", "rules": "classic", "players": 2, "stones": 3, "free_placement": true}),
        json!({"type": "join", "code": code, "resume": true}),
        json!({"type": "watch", "code": code}),
        json!({"type": "place", "game": 0, "stones": [{"x": -2, "y": -2}, {"x": 0, "y": -2}, {"x": 2, "y": -2}], "ready": true}),
        json!({"type": "aim", "turn": 0, "flick": aim}),
        json!({"type": "add_computer", "level": "easy"}),
        json!({"type": "remove_computer", "seat": 1}),
        json!({"type": "react", "reaction": "hi"}),
        flick(0, 0, 0.0, 0.5),
    ] {
        for field in good.as_object().unwrap().keys() {
            let mut bad = good.clone();
            bad[field] = json!([[["?"]]]);
            let said = black.ask(&bad)["message"].clone();
            assert!(said.as_str().unwrap().contains(&format!("read: {field}: ")), "{bad}: {said}");
        }
    }
    let said = black
        .ask(json!({"type": "aim", "turn": 0, "flick": {"stone": 0, "angle": "up", "power": 1}}));
    assert!(said["message"].as_str().unwrap().contains("flick: angle: "), "{said}");
    let floats = r#"{"type":"flick","game":0.0,"turn":0e0,"stone":2.0,"angle":1,"power":0.1}"#;
    assert_eq!(black.ask(floats)["last"]["flick"]["stone"], 2);
}
