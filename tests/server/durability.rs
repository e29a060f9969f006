//! Nothing is announced before it is committed, and nothing committed is lost.

use serde_json::json;

use crate::database::Database;
use crate::harness::{Server, flick, join, wait_until};

#[test]
fn after_kill_9_a_game_goes_on_from_its_last_announced_flick_with_a_full_clock() {
    let mut server = Server::start("--lease 600ms");
    let (mut black, _white, code) = server.game();
    let announced = black.ask(flick(0, 1, 1.0, 0.05));
    server.kill();
    let server = Server::on(&server.database, "--lease 600ms");
    let mut white = server.player('b');
    white.send(join(&code));
    let resumed = white.room_where(|room| room["seats"][0]["state"] == "away");
    for field in ["stones", "turn", "to_move", "phase", "last"] {
        assert_eq!(resumed[field], announced[field]);
    }
    assert!(resumed["seq"].as_u64() > announced["seq"].as_u64());
    assert!(resumed["ms_left"].as_u64() > Some(25_000));
}

#[test]
fn a_flick_that_cannot_be_committed_is_refused_and_nobody_hears_of_it() {
    let server = Server::start("");
    let (mut black, mut white, _) = server.game();
    server.database.run("ALTER TABLE rooms RENAME TO elsewhere");
    black.refused(flick(0, 0, 0.0, 0.1), "storage_failed");
    white.assert_quiet();
    assert_eq!(server.get("/healthz", &[]).status(), 503);

    server.database.run("ALTER TABLE elsewhere RENAME TO rooms");
    black.send(flick(0, 0, 0.0, 0.2));
    assert_eq!(white.room_at(1)["last"]["flick"]["power"], 0.2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_the_flick_and_once_there_is_room_the_turn_starts_afresh() {
    let mut server = Server::on(&Database::sqlite(), "");
    let (mut black, mut white, code) = server.game();
    server.limit("fsize=0");
    let refusal = black.ask(flick(0, 0, 0.0, 0.1));
    assert_eq!(refusal["code"], "storage_failed");
    assert!(refusal["message"].as_str().unwrap().contains("could not store"));
    white.assert_quiet();
    assert_eq!(server.get("/healthz", &[]).status(), 503);

    server.limit("fsize=unlimited");
    let afresh = white.read();
    assert!(afresh["turn"] == 0 && afresh["ms_left"].as_u64() > Some(29_000), "{afresh}");
    black.send(flick(0, 0, 0.0, 0.1));
    let played = white.room_at(1);
    server.restart();
    assert_eq!(server.player('b').ask(join(&code))["stones"], played["stones"]);
}

#[test]
fn a_row_that_someone_else_has_changed_is_read_again_and_not_overwritten() {
    let server = Server::start("");
    let (mut black, _white, _) = server.game();
    let change =
        r#"UPDATE rooms SET seq = 50, state = replace(state, '"seq":' || seq, '"seq":50')"#;
    server.database.run(change);
    black.send(flick(0, 0, 0.0, 0.1));
    assert_eq!([&black.room_at(0)["seq"], &black.room_at(1)["seq"]], [50, 51]);
}

#[test]
fn a_damaged_row_is_logged_and_harms_no_other() {
    let server = Server::start("");
    server.database.run(r#"INSERT INTO rooms VALUES ('AAAA', 1, 1, '{"seq":', 0)"#);
    server.player('a').refused(join(&json!("AAAA")), "no_such_room");
    assert!(server.log().contains("a stored room cannot be read"));
    server.host();
    assert_eq!(server.database.states().len(), 2);
}

#[test]
fn a_row_that_stays_unreadable_is_removed_in_time() {
    let mut server = Server::start("");
    server
        .database
        .run("INSERT INTO rooms VALUES ('AAAA', 1, 1, '[', 0), ('BBBB', 1, 99, '{}', 0)");
    server.kill();
    let server = Server::on(&server.database, "--room-linger 300ms");
    wait_until("they are removed", || {
        server.log().matches("unreadable room was removed").count() == 2
    });
    assert_eq!(server.database.count("rooms"), 0);
}

#[test]
fn the_rooms_of_a_dead_server_end_though_nobody_asks_for_them() {
    let flags = "--room-linger 200ms --lease 300ms";
    let mut server = Server::start(flags);
    let _host = server.host();
    server.kill();
    std::thread::sleep(std::time::Duration::from_millis(300));
    let server = Server::on(&server.database, flags);
    server.wait_for_metric("alkkagi_rooms 0");
    assert_eq!(server.database.states(), [""; 0]);
}

#[test]
fn sigterm_closes_sockets_as_restarting_and_exits_cleanly() {
    let mut server = Server::start("");
    let (mut host, code) = server.host();
    server.signal("TERM");
    host.assert_closed_for("restarting");
    assert!(server.process.wait().unwrap().success());
    assert!(!server.log().contains("ERROR"), "{}", server.log());
    server.restart();
    assert_eq!(server.player('a').ask(join(&code))["seat"], 0);
}
