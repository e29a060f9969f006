//! Formations, computers, watchers and live aim, on the wire.

use serde_json::{Value, json};

use crate::harness::{Server, flick, join, simply};

fn watch(code: &Value) -> Value {
    json!({"type": "watch", "code": code})
}

fn place(y: f64, ready: bool) -> Value {
    let stones = [-2.0, 0.0, 2.0].map(|x| json!({"x": x, "y": y}));
    json!({"type": "place", "game": 0, "stones": stones, "ready": ready})
}

#[test]
fn no_message_leaks_a_formation_early_even_across_a_restart() {
    let mut server = Server::start("");
    let mut black = server.player('a');
    let code = black.ask(json!({"type": "create", "rules": "classic", "players": 2, "stones": 3, "free_placement": true}))["code"].clone();
    let enter = |server: &Server| {
        [('b', join(&code)), ('c', watch(&code))].map(|(digit, request)| {
            let mut other = server.player(digit);
            assert!(!other.ask(request).to_string().contains("4.321"));
            other
        })
    };
    let mut others = enter(&server);
    black.room_where(|room| room["phase"] == "placing");
    assert!(black.ask(place(-0.5, true))["message"].as_str().unwrap().contains("centre line"));
    black.refused(place(4.0, true), "bad_formation");
    assert!(black.ask(place(-4.321, false)).to_string().contains("4.321"));
    black.send(place(-4.321, true));
    for other in &mut others {
        other.room_where(|room| {
            assert!(!room.to_string().contains("4.321"));
            room["placing"]["ready"]["black"] == true
        });
    }

    server.restart();
    let [mut white, mut watcher] = enter(&server);
    white.send(place(2.5, true));
    let room = watcher.room_where(|room| room["phase"] == "playing");
    assert_eq!(
        [&room["stones"][0]["y"], &room["stones"][3]["y"], &room["seat"]],
        [&json!(-4.321), &json!(2.5), &json!(null)]
    );
}

#[test]
fn a_computer_aims_and_flicks_even_across_a_restart_and_a_room_left_to_it_ends() {
    let mut server = Server::start("");
    let (mut host, code) = server.host();
    assert_eq!(
        host.ask(json!({"type": "add_computer", "level": "easy"}))["seats"][1]["computer"],
        "easy"
    );
    host.room_where(|room| room["phase"] == "playing");
    host.ask(flick(0, 0, 0.0, 0.03));
    server.restart();

    let mut host = server.player('a');
    assert_eq!(host.ask(join(&code))["to_move"], 1);
    let (aim, room) = (host.read(), host.read());
    assert_eq!(
        (&aim["type"], &aim["flick"], &room["turn"]),
        (&json!("aim"), &room["last"]["flick"], &json!(2))
    );
    let mut watcher = server.player('c');
    watcher.ask(watch(&code));
    host.send(simply("leave"));
    watcher.room_where(|room| room["phase"] == "lobby");
    watcher.send(simply("leave"));
    server.wait_for_metric("alkkagi_rooms 0");
}

#[test]
fn an_aim_reaches_the_others_and_is_never_stored_and_ten_a_second_is_the_most() {
    let server = Server::start("");
    let (mut black, mut white, code) = server.game();
    let mut watcher = server.player('c');
    let seq = watcher.ask(watch(&code))["seq"].clone();
    assert_eq!([&black.read()["watchers"], &white.read()["watchers"]], [1, 1]);
    watcher.refused(json!({"type": "react", "reaction": "hi"}), "out_of_place");

    let aim = |stone: usize| json!({"type": "aim", "turn": 0, "flick": {"stone": stone, "angle": 0.0, "power": 0.5}});
    white.refused(aim(3), "aim_ignored");
    black.refused(aim(3), "aim_ignored");
    black.send(aim(1));
    let heard = json!({"type": "aim", "seat": 0, "turn": 0, "flick": aim(1)["flick"]});
    assert_eq!([white.read(), watcher.read()], [heard.clone(), heard]);
    assert_eq!(black.ask(join(&code))["seq"], seq);
    for _ in 0..25 {
        black.send(aim(1));
    }
    assert_eq!(black.read()["code"], "aim_ignored");

    drop(watcher);
    white.room_where(|room| room["watchers"] == 0);
}
