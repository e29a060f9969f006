//! Every limit. Those about time are set short here, and their defaults are checked on their own.

use std::process::Command;

use serde_json::json;
use tungstenite::Message;

use crate::harness::{Server, create, join, simply};

#[test]
fn the_defaults_are_the_published_ones() {
    let help =
        Command::new(env!("CARGO_BIN_EXE_alkkagi-server")).arg("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let documented =
        include_str!("../../docs/hosting.md").lines().filter_map(|row| row.strip_prefix("| `--"));
    let defaults: Vec<_> = documented
        .filter_map(|row| {
            Some((row.split('`').next()?, row.split("| `").nth(1)?.split('`').next()?))
        })
        .collect();
    assert!(defaults.len() >= 16);
    for (flag, default) in defaults {
        let entry = help.split("  --").find(|entry| entry.starts_with(flag)).unwrap();
        assert!(entry.contains(&format!("[default: {default}]")), "{entry}");
        assert!(
            entry.contains(&format!("ALKKAGI_{}", flag.to_uppercase().replace('-', "_"))),
            "{entry}"
        );
    }
}

#[test]
fn a_frame_may_be_4_kib() {
    let server = Server::start("");
    let mut player = server.player('a');
    assert_eq!(player.ask(format!("{:4096}", simply("ping").to_string())), simply("pong"));
    player.send(format!("{:4097}", simply("ping").to_string()));
    player.assert_closed_for("too_large");
}

#[test]
fn a_burst_may_be_60_messages() {
    let server = Server::start("--message-rate 1");
    let mut player = server.player('a');
    for _ in 0..100 {
        player.send(simply("ping"));
    }
    let answers: Vec<_> = (0..100).map(|_| player.read()).collect();
    assert!(answers[..59].iter().all(|answer| answer["type"] == "pong"));
    assert!(answers.iter().filter(|answer| answer["code"] == "too_fast").count() > 30);
}

#[test]
fn reactions_are_one_a_second() {
    let server = Server::start("");
    let (mut host, _) = server.host();
    for _ in 0..5 {
        host.send(json!({"type": "react", "reaction": "hi"}));
    }
    let answers: Vec<_> = (0..5).map(|_| host.read()).collect();
    assert_eq!(answers[0]["type"], "reaction");
    assert!(answers.iter().filter(|answer| answer["code"] == "too_fast").count() >= 3);
}

#[test]
fn a_socket_that_says_no_hello_is_closed() {
    Server::start("--hello-timeout 100ms").connect().assert_closed_for("hello_timeout");
}

#[test]
fn silence_is_being_away_and_then_a_dropped_socket() {
    let server = Server::start("--away-after 200ms --drop-after 3s");
    let (mut host, _) = server.host();
    assert_eq!(host.read()["seats"][0]["state"], "away");
    assert_eq!(host.ask(simply("ping"))["seats"][0]["state"], "here");
    host.assert_closed_for("silent");
}

#[test]
fn an_address_has_so_many_sockets_and_gets_them_back() {
    let server = Server::start("--sockets-per-address 2 --trusted-proxy 192.0.2.200");
    let mut players = vec![server.player('a'), server.player('b')];
    for player in &mut players {
        player.assert_quiet();
    }
    server.connect_as("192.0.2.1").assert_closed_for("too_many_sockets");
    players.pop();
    server.wait_for_metric("alkkagi_sockets 1");
    server.player('c').assert_quiet();
}

#[test]
fn a_forwarded_address_counts_only_from_a_named_proxy_and_only_its_last_hop() {
    let server = Server::start("--sockets-per-address 1 --trusted-proxy 127.0.0.1");
    let mut players = ["192.0.2.1", "192.0.2.2", "2001:db8::1"]
        .map(|address| server.connect_as(address).hello('a'));
    for player in &mut players {
        player.assert_quiet();
    }
    for same in [
        "192.0.2.9, 192.0.2.1",
        "192.0.2.2:4711",
        "2001:db8::2",
        "[2001:db8::3]:4711",
        "[2001:db8::4]",
    ] {
        server.connect_as(same).assert_closed_for("too_many_sockets");
    }
}

#[test]
fn an_address_has_so_many_rooms_and_a_room_is_removed_after_its_last_player_goes() {
    let mut server = Server::start("--rooms-per-address 1 --room-linger 200ms");
    let (host, code) = server.host();
    let mut other = server.player('b');
    other.refused(create(), "too_many_rooms");
    drop(host);
    server.wait_for_metric("alkkagi_rooms 0");
    assert_eq!(other.ask(create())["type"], "room");
    server.restart();
    server.player('a').refused(join(&code), "no_such_room");
}

#[test]
fn a_room_that_everyone_has_left_stops_counting_and_new_ones_have_a_rate() {
    let server = Server::start("--rooms-per-address 1 --room-rate 5");
    let mut host = server.player('a');
    for _ in 0..5 {
        assert_eq!(host.ask(create())["type"], "room");
        host.send(simply("leave"));
    }
    host.refused(create(), "too_many_rooms");
}

#[test]
fn after_too_many_unknown_codes_even_a_right_one_is_refused_but_a_seat_resumes() {
    let server = Server::start("--guesses-per-address 2");
    let (_host, code) = server.host();
    let mut guesser = server.player('b');
    guesser.refused(join(&json!("222222")), "no_such_room");
    assert_eq!(server.get("/r/222223", &[]).status(), 404);
    guesser.refused(join(&json!("222224")), "too_many_guesses");
    guesser.refused(join(&code), "too_many_guesses");
    assert_eq!(server.get(&format!("/r/{}", code.as_str().unwrap()), &[]).status(), 429);
    assert_eq!(server.player('a').ask(join(&code))["seat"], 0);
}

#[test]
fn a_busy_server_gives_six_character_codes() {
    let server = Server::start("--long-codes-after 1");
    let lengths = [server.host().1, server.host().1].map(|code| code.as_str().unwrap().len());
    assert_eq!(lengths, [4, 6]);
}

#[test]
fn a_client_that_does_not_read_is_dropped() {
    let server = Server::start("--message-rate 1000000 --message-burst 1000000");
    let mut player = server.player('a');
    // Each gets an error that quotes it, which soon fills the system's buffers.
    let message = Message::text(simply(&"x".repeat(4_000)).to_string());
    assert!((0..50_000).any(|_| player.0.send(message.clone()).is_err()));
    server.wait_for_metric("alkkagi_slow_clients_total 1");
}
