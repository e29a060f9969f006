//! Janggi, scatter and matches, and the clients that have never heard of them.

use serde_json::{Value, json};

use crate::harness::{Player, Server, join, secret};

fn player_with_features(server: &Server, digit: char, features: Value) -> Player {
    let mut player = server.connect();
    player.send(
        json!({"type": "hello", "protocol": 1, "secret": secret(digit), "features": features}),
    );
    player
}

fn create(stones: usize, choices: Value) -> Value {
    let mut message = json!({"type": "create", "rules": "classic", "players": 2, "stones": stones});
    message.as_object_mut().unwrap().extend(choices.as_object().unwrap().clone());
    message
}

#[test]
fn nobody_enters_a_room_that_needs_a_feature_which_they_did_not_name() {
    let server = Server::start("");
    for (feature, choice) in [
        ("janggi", json!({"pieces": "janggi"})),
        ("scatter", json!({"scatter": true})),
        ("boards", json!({"board": "posts"})),
        ("match", json!({"match": true})),
    ] {
        let room =
            player_with_features(&server, 'a', json!([feature])).ask(create(9, choice.clone()));
        assert!(
            choice.as_object().unwrap().iter().all(|(key, value)| room["setup"][key] == *value)
        );

        let others: Vec<_> = ["janggi", "scatter", "match", "boards", "hoverboards"]
            .into_iter()
            .filter(|it| *it != feature)
            .collect();
        for mut old in
            [server.connect().hello('b'), player_with_features(&server, 'b', json!(others))]
        {
            old.refused(join(&room["code"]), "update_needed");
            old.refused(json!({"type": "watch", "code": room["code"]}), "update_needed");
            old.refused(create(9, choice.clone()), "update_needed");
        }
        assert_eq!(
            player_with_features(&server, 'c', json!([feature.to_uppercase()]))
                .ask(join(&room["code"]))["seat"],
            1
        );
    }
}

#[test]
fn the_server_picks_the_seed_and_refuses_choices_that_do_not_go_together() {
    let server = Server::start("");
    let host = |digit| player_with_features(&server, digit, json!(["janggi", "scatter"]));
    let [one, other] =
        ['a', 'b'].map(|digit| host(digit).ask(create(5, json!({"scatter": true, "seed": 1}))));
    assert_ne!(one["stones"], other["stones"]);
    for (choices, cause) in [
        (json!({"pieces": "janggi"}), "9 pieces a side"),
        (json!({"pieces": "chess"}), "pieces: unknown"),
        (json!({"scatter": true, "free_placement": true}), "not both"),
        (json!({"match": "yes"}), "match: invalid type"),
    ] {
        let error = host('c').ask(create(5, choices));
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    assert_eq!(player_with_features(&server, 'd', json!("janggi")).read()["code"], "malformed");
}
