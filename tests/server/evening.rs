//! Names, and a host's controls, as they go over the wire and through a restart.

use serde_json::json;

use crate::harness::{Server, create, join, simply};

#[test]
fn names_are_text_reach_every_client_and_bad_ones_are_refused_with_the_cause() {
    let server = Server::start("");
    let (mut host, mut plain) = (server.person(1), server.player('b'));
    let code = host.ask(create())["code"].clone();
    assert_eq!(plain.ask(join(&code))["people"]["persons"][0]["name"]["nickname"], "P1");

    let odd = "'\";--<b>$1";
    host.send(json!({"type": "profile", "name": {"alias": 5.0, "nickname": format!(" {odd} ")}}));
    let room = host.room_where(|room| room["people"]["persons"][0]["name"]["alias"] == 5);
    assert_eq!(room["people"]["persons"][0]["name"]["nickname"], odd);
    let profile = host.next_of("profile");
    assert_eq!((&profile["rating"], &profile["provisional"]), (&json!(1500), &json!(true)));
    let page = server.get(&format!("/r/{}", code.as_str().unwrap()), &[]).into_body();
    assert!(!page.contains("--<b>") && !server.log().contains("--<b>"));

    for (name, cause) in [
        (json!({"alias": 1, "nickname": "a\u{7}"}), "control characters"),
        (json!({"alias": 1, "nickname": "猫"}), "U+732B"),
        (json!({"alias": 1, "nickname": "x".repeat(13)}), "at most 12"),
        (json!({"alias": 34_560}), "alias is 0 to"),
    ] {
        host.send(json!({"type": "profile", "name": name}));
        let hello = json!({"type": "hello", "protocol": 1, "secret": "c".repeat(32), "name": name});
        for error in [host.next_of("error"), server.connect().ask(hello)] {
            assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
        }
    }
}

#[test]
fn new_rules_a_lock_and_a_removal_outlast_a_kill() {
    let mut server = Server::start("");
    let (mut host, mut pest) = (server.person(1), server.person(2));
    let code = host.ask(create())["code"].clone();
    pest.ask(json!({"type": "watch", "code": code}));
    pest.refused(json!({"type": "lock", "locked": true}), "not_host");
    host.send(json!({"type": "remove", "person": 2}));
    assert_eq!(pest.next_of("error")["cause"], "removed");
    assert!(pest.0.read().unwrap().is_close());
    host.send(json!({"type": "lock", "locked": true}));
    host.send(json!({"type": "change_setup", "rules": "marbles", "players": 4, "stones": 5}));
    host.room_where(|room| room["setup"]["rules"] == "marbles");

    server.restart();
    let room = server.person(1).ask(join(&code));
    assert_eq!((&room["code"], &room["setup"]["players"]), (&code, &json!(4)));
    assert_eq!(server.person(2).ask(join(&code))["cause"], "removed");
    assert_eq!(server.person(3).ask(join(&code))["cause"], "locked");
    server.player('d').refused(join(&code), "room_full");
    assert_eq!(server.database.count("rooms WHERE format = 3"), 1);
}

#[test]
fn a_client_with_no_features_plays_on_under_new_rules_and_a_computer_plays_by_them() {
    let server = Server::start("");
    let (mut host, mut plain) = (server.person(1), server.player('b'));
    let code = host.ask(create())["code"].clone();
    plain.ask(json!({"type": "watch", "code": code}));
    let mut rules = json!({"type": "change_setup", "rules": "classic", "players": 2, "stones": 9});
    rules["pieces"] = "janggi".into();
    host.send(rules);
    assert_eq!(host.next_of("error")["cause"], "older_app");
    host.send(json!({"type": "change_setup", "rules": "extreme", "players": 2, "stones": 5}));
    host.send(json!({"type": "sit", "seat": 1}));
    host.send(json!({"type": "add_computer", "level": "easy"}));
    host.send(simply("start"));
    assert_eq!(plain.room_at(1)["last"]["before"]["rules"], "extreme");
    assert_eq!(server.database.count("rooms WHERE format = 3"), 1);
}
