//! A room's players meet on one server, and then the other servers have nothing to do for it.

use alkkagi_test_support::proxy::Proxy;
use serde_json::{Value, json};

use crate::harness::{Player, Server, create, flick, join, wait_until};
use crate::many_servers::{NO_POLL, two_servers};

fn total(servers: &[Server], metric: &str) -> u64 {
    servers.iter().map(|server| server.metric(metric)).sum()
}

fn rooms_meet_behind(start_proxy: fn(&[String]) -> Proxy) {
    let mut servers = two_servers("--lease 1500ms --away-after 1m");
    let proxy = start_proxy(&servers.each_ref().map(|server| server.address.clone()));
    let connect = |path: &str, digit| Player::at(&proxy.address.to_string(), path, "").hello(digit);
    let enter = |code: &Value, digit| {
        let mut player = connect(&format!("/ws?room={}", code.as_str().unwrap()), digit);
        assert_eq!(player.ask(join(code))["seats"][0]["state"], "here");
        player
    };
    let mut games: Vec<_> = (0..24)
        .map(|_| {
            let code = connect("/ws", 'a').ask(create())["code"].clone();
            (enter(&code, 'a'), enter(&code, 'b'), code)
        })
        .collect();
    for (black, ..) in &mut games {
        black.room_where(|room| room["phase"] == "playing");
    }
    wait_until("each room is open on one server", || total(&servers, "alkkagi_rooms") == 24);
    assert!(servers.iter().all(|server| server.metric("alkkagi_rooms") > 0));

    let notifications = total(&servers, "alkkagi_notifications_total");
    for (black, white, _) in &mut games {
        black.send(json!({"type": "aim", "turn": 0, "flick": null}));
        black.send(flick(0, 0, 0.0, 0.1));
        white.room_at(1);
    }
    assert_eq!(total(&servers, "alkkagi_notifications_total"), notifications);

    servers[0].kill();
    for (.., code) in &games {
        let _black = enter(code, 'a');
        let mut white = enter(code, 'b');
        white.send(flick(1, 4, 0.0, 0.1));
        white.room_at(2);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn behind_nginx_a_room_is_on_one_server_and_moves_when_that_dies() {
    rooms_meet_behind(Proxy::nginx);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn behind_caddy_a_room_is_on_one_server_and_moves_when_that_dies() {
    rooms_meet_behind(Proxy::caddy);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_is_told_nothing_once_its_player_has_no_socket() {
    let [east, west] = two_servers(NO_POLL);
    let (mut black, white, code) = east.game_with(&west);
    drop(white);
    black.room_where(|room| room["seats"][1]["state"] == "away");
    west.wait_for_metric("alkkagi_rooms 0");

    let notifications = east.metric("alkkagi_notifications_total");
    black.send(json!({"type": "aim", "turn": 0, "flick": null}));
    assert_eq!(black.ask(flick(0, 0, 0.0, 0.1))["turn"], 1);
    assert_eq!(east.metric("alkkagi_notifications_total"), notifications);

    let mut white = west.player('b');
    assert_eq!(white.ask(join(&code))["turn"], 1);
    white.send(flick(1, 4, 0.0, 0.1));
    black.room_at(2);
}
