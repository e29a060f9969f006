//! Behind a plain TCP forwarder every client comes from loopback, with whatever headers it likes.
//! That is how these tests' own connections arrive.

use alkkagi_online::protocol::RoomCode;
use serde_json::{Value, json};

use crate::harness::{Player, Server, create, join, simply};

/// A player who claims an address that nobody else has.
fn invented(server: &Server, number: u64) -> Player {
    let address = format!("10.0.{}.{}", number / 200, number % 200);
    server.person_from(number as usize + 1, &address)
}

fn guess(number: u64) -> Value {
    join(&json!(RoomCode::from_random(number, true)))
}

/// Invented addresses are served up to the ceiling, and then refused with `code`. A rate refills,
/// so a slow machine lets a few more through.
fn assert_ceiling(server: &Server, ceiling: u64, code: &str, message: impl Fn(u64) -> Value) {
    let is_refused = |it: &u64| invented(server, *it).ask(message(*it))["code"] == code;
    let served = (0..3 * ceiling).find(is_refused);
    assert!(served >= Some(ceiling), "{served:?} were served before {code}");
}

#[test]
fn invented_addresses_together_have_the_guesses_of_twenty() {
    let server = Server::start("--guesses-per-address 1");
    let (_host, code) = server.host();
    assert_ceiling(&server, 20, "too_many_guesses", guess);
    // Those who send no header have their own limit.
    assert_eq!(server.player('b').ask(join(&code))["seat"], 1);
}

#[test]
fn right_codes_and_one_barred_guesser_use_up_nothing_of_the_ceiling() {
    let server = Server::start("--guesses-per-address 1");
    let (_host, code) = server.host();
    let mut guesser = invented(&server, 999);
    (0..40).for_each(|it| drop(guesser.ask(guess(it))));
    for number in 0..40 {
        let watch = json!({"type": "watch", "code": code});
        assert_eq!(invented(&server, number).ask(watch)["type"], "room");
    }
}

#[test]
fn invented_addresses_together_have_the_other_limits_of_a_hundred() {
    let server = Server::start("--rooms-per-address 1");
    assert_ceiling(&server, 100, "too_many_rooms", |_| create());

    let server = Server::start("--new-profiles-per-address 1");
    let mut players: Vec<_> = (0..110).map(|it| invented(&server, it)).collect();
    players.iter_mut().for_each(|it| it.send(simply("queue")));
    let refused = players.iter_mut().map(Player::read).filter(|it| it["code"] == "too_fast");
    assert_eq!(refused.count(), 10);

    let server = Server::start("--sockets-per-address 1 --drop-after 10m");
    let mut players: Vec<_> = (0..100).map(|it| invented(&server, it)).collect();
    players.iter_mut().for_each(Player::assert_quiet);
    server.connect_as("192.0.2.1").assert_closed_for("too_many_sockets");
    players.pop();
    server.wait_for_metric("alkkagi_sockets 99");
    invented(&server, 100).assert_quiet();
}

#[test]
fn a_public_servers_metrics_need_naming_even_from_loopback() {
    for (flags, status) in [("", 403), ("--metrics-from 127.0.0.1", 200)] {
        let server = Server::start(&format!("--public-url https://example.test {flags}"));
        assert_eq!(server.get("/metrics", &[]).status(), status, "{flags}");
    }
}
