//! The queue and the ratings, on a real store.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Player, Server, flick_in, secret, simply, wait_until};
use crate::many_servers::{QUICK_LEASE, two_servers};

fn queued(server: &Server, number: usize) -> Player {
    let mut player = server.person(number);
    player.send(simply("queue"));
    player
}

/// Black and White once each has flicked, and their room.
fn under_way(mut players: [Player; 2]) -> ([Player; 2], Value) {
    let rooms = players.each_mut().map(|it| it.room_where(|room| room["phase"] == "playing"));
    assert_eq!(rooms[0]["code"], rooms[1]["code"]);
    players.rotate_left(rooms[0]["seat"].as_u64().unwrap() as usize);
    players[0].send(flick_in(&rooms[0], false));
    let room = players[1].room_at(1);
    players[1].send(flick_in(&room, false));
    let room = players[0].room_at(2);
    (players, room)
}

fn rating(server: &Server, number: usize) -> Value {
    server.person(number).ask(simply("profile"))["rating"].clone()
}

fn numbers(room: &Value) -> [usize; 2] {
    [0, 1].map(|seat| room["people"]["persons"][seat]["name"]["alias"].as_u64().unwrap() as usize)
}

#[test]
fn two_strangers_meet_and_a_kill_neither_loses_their_match_nor_rates_it_twice() {
    let mut server = Server::start("");
    let mut first = queued(&server, 1);
    assert_eq!(first.read(), json!({"type": "waiting", "count": 1}));
    let (_players, room) = under_way([first, queued(&server, 2)]);
    assert!(room["setup"]["match"] == true && room["setup"]["scatter"] == true);
    assert!(!server.database.states().concat().contains("nickname"));

    server.restart();
    let [mut black, mut white] = numbers(&room).map(|number| queued(&server, number));
    assert!([&mut black, &mut white].into_iter().all(|it| it.room_at(2)["code"] == room["code"]));
    white.send(simply("leave"));
    let over = black.room_where(|room| room["phase"] == "over");
    assert_eq!(over["people"]["stakes"]["after"]["black"]["rating"], 1662);

    server.restart();
    let mut black = server.person(numbers(&room)[0]);
    black.ask(json!({"type": "join", "code": room["code"]}));
    black.send(simply("leave"));
    black.send(simply("ping"));
    black.next_of("pong");
    assert_eq!(numbers(&room).map(|number| rating(&server, number)), [1662, 1338]);

    let start = Instant::now();
    let mut pair = numbers(&room).map(|number| queued(&server, number));
    assert_ne!(pair[0].next_of("room")["code"], room["code"]);
    assert!(start.elapsed() > Duration::from_secs(4), "ratings 324 apart are a last resort");
}

#[test]
fn nobody_is_paired_with_themselves_or_after_they_have_gone() {
    let server = Server::start("");
    let mut gone = [1, 2, 3].map(|number| {
        let mut player = queued(&server, number);
        assert_eq!(player.read()["count"], 1);
        match number {
            1 => player.send(simply("leave")),
            2 => player.send(simply("away")),
            _ => player.0.close(None).unwrap(),
        }
        server.wait_for_metric("alkkagi_waiting 0");
        player
    });
    let mut older = queued(&server, 4);
    older.next_of("waiting");
    let mut newer = queued(&server, 4);
    older.assert_closed_for("replaced");
    assert_eq!(newer.read()["count"], 1);
    std::thread::sleep(Duration::from_secs(2));
    newer.assert_quiet();
    for player in &mut gone[..2] {
        player.assert_quiet();
    }
    assert_eq!(server.database.count("rooms"), 0);
}

#[test]
fn a_client_needs_only_to_know_scattered_matches() {
    let server = Server::start("");
    server.player('a').refused(simply("queue"), "update_needed");
    let mut players = ['a', 'b'].map(|digit| {
        let mut player = server.connect();
        let features = ["scatter", "match"];
        player.send(
            json!({"type": "hello", "protocol": 1, "secret": secret(digit), "features": features}),
        );
        player.send(simply("queue"));
        player
    });
    assert!(players.iter_mut().all(|player| player.next_of("room")["setup"]["match"] == true));
    players[0].send(simply("queue"));
    assert_eq!(players[0].next_of("error")["code"], "out_of_place");
}

#[test]
fn a_profile_is_deleted_when_asked_even_in_mid_match_and_when_long_unused() {
    let server = Server::start("--profile-life 8s");
    let ([mut black, mut white], room) = under_way([1, 2].map(|number| queued(&server, number)));
    white.send(simply("forget"));
    assert_eq!(white.next_of("profile")["name"].get("nickname"), None);
    white.send(simply("leave"));
    black.room_where(|room| room["phase"] == "over");
    assert_eq!(numbers(&room).map(|number| rating(&server, number)), [1662, 1500]);
    assert_eq!(server.database.count("profiles"), 1);
    wait_until("it has expired", || server.database.count("profiles") == 0);
    assert!(server.get("/privacy", &[]).body().contains("deleted 8 seconds after"));
}

#[test]
fn the_queue_and_the_profiles_have_limits() {
    let server = Server::start("--queue-size 1 --profile-rate 6 --sockets-per-address 3");
    let mut first = queued(&server, 1);
    first.next_of("waiting");
    let mut second = queued(&server, 2);
    assert_eq!(second.read()["cause"], "queue_full");
    for _ in 0..4 {
        assert_eq!(second.ask(simply("profile"))["type"], "profile");
    }
    second.refused(simply("profile"), "too_fast");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_crowd_on_two_servers_is_seated_once_each_and_a_dead_servers_players_are_not_counted() {
    let mut servers = two_servers(QUICK_LEASE);
    let mut crowd: Vec<_> = (0..60).map(|number| queued(&servers[number % 2], number)).collect();
    let mut seats: Vec<_> = crowd
        .iter_mut()
        .map(|it| it.next_of("room"))
        .map(|it| format!("{}{}", it["code"], it["seat"]))
        .collect();
    seats.sort();
    seats.dedup();
    assert_eq!((seats.len(), servers[0].database.count("rooms")), (60, 30));

    let mut lost = queued(&servers[0], 100);
    lost.next_of("waiting");
    servers[0].kill();
    let alive = "servers WHERE lease_ends + 1000 > extract(epoch FROM now()) * 1000";
    wait_until("its lease has ended", || servers[1].database.count(alive) == 1);
    assert_eq!(queued(&servers[1], 101).read(), json!({"type": "waiting", "count": 1}));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_result_that_cannot_reach_a_rating_is_not_stored_either() {
    let [east, west] = two_servers("");
    let ([mut black, mut white], room) = under_way([queued(&east, 1), queued(&west, 2)]);
    let held = east.database.hold("SELECT FROM profiles LIMIT 1 FOR UPDATE");
    white.send(simply("leave"));
    assert_eq!(white.next_of("error")["code"], "storage_failed");
    assert_eq!([1, 2].map(|number| rating(&east, number)), [1500, 1500]);
    drop(held);
    white.send(simply("leave"));
    black.room_where(|room| room["phase"] == "over");
    assert_eq!(numbers(&room).map(|number| rating(&west, number)), [1662, 1338]);
}
