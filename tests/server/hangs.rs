//! Things that hang rather than fail: locks, frozen servers, half-open connections and crowds.

use serde_json::json;

use crate::database::Database;
use crate::harness::{Player, Server, flick, simply, wait_until};
use crate::many_servers::{NO_POLL, two_servers};
use crate::relay::Relay;

const PATIENT: &str = "--away-after 2m --drop-after 3m";

/// A nudge by whoever is to move. Both must hear of it next.
#[track_caller]
fn play(players: &mut [Player; 2], turn: usize) {
    players[turn % 2].send(flick(turn, turn % 2 * 3 + 1, [1.5, 1.5, 4.6, 4.6][turn % 4], 0.03));
    for player in players {
        let heard = player.read();
        assert_eq!(heard["turn"], turn + 1, "{heard}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_locked_row_holds_up_its_own_room_and_no_other() {
    let server = Server::on(&Database::postgres(), PATIENT);
    let (mut held, _other, code) = server.game();
    let (black, white, _) = server.game();
    let lock = server
        .database
        .hold(&format!("UPDATE rooms SET due = 0 WHERE code = '{}'", code.as_str().unwrap()));
    held.send(flick(0, 0, 0.0, 0.1));
    let mut players = [black, white];
    for turn in 0..30 {
        play(&mut players, turn);
        assert_eq!(server.database.count("pg_locks WHERE NOT granted"), 0);
    }
    assert_eq!(held.read()["code"], "storage_failed");
    assert_eq!(server.get("/healthz", &[]).status(), 200);

    drop(lock);
    assert!(held.read()["ms_left"].as_u64() > Some(29_000), "the turn starts afresh");
    assert_eq!(held.ask(flick(0, 0, 0.0, 0.1))["turn"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_that_freezes_during_a_commit_holds_no_lock() {
    let [east, west] = two_servers(&format!("{NO_POLL} {PATIENT}"));
    let (mut frozen, mut guest, code) = east.game_with(&west);
    let (black, white, _) = west.game();
    east.database.run(&format!(
        "CREATE TABLE landed ();
         CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
         AS 'BEGIN PERFORM pg_sleep(1); INSERT INTO landed DEFAULT VALUES; RETURN NEW; END';
         CREATE TRIGGER slow BEFORE UPDATE ON rooms FOR EACH ROW WHEN (NEW.code = '{}') EXECUTE FUNCTION dawdle()",
        code.as_str().unwrap()
    ));
    frozen.send(flick(0, 0, 0.0, 0.1));
    let sleepers = "pg_stat_activity WHERE wait_event = 'PgSleep'";
    wait_until("the commit starts", || east.database.count(sleepers) == 1);
    east.signal("STOP");

    let mut players = [black, white];
    for turn in 0..30 {
        play(&mut players, turn);
    }
    // The sleep's end would be too soon: the commit still has to reach the disk.
    wait_until("the commit lands", || east.database.count("landed") == 1);
    assert_eq!(east.database.count("pg_stat_activity WHERE state = 'idle in transaction'"), 0);
    guest.send(flick(1, 4, 0.0, 0.1));
    guest.room_at(2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_locked_table_is_waited_for_only_so_long_and_costs_no_connections() {
    let server = Server::on(&Database::postgres(), PATIENT);
    let (mut black, _white, _) = server.game();
    let lock = server.database.hold("LOCK TABLE rooms");
    for _ in 0..2 {
        black.refused(flick(0, 0, 0.0, 0.1), "storage_failed");
    }
    // The server's five, the lock's, and this query's.
    assert!(server.database.count("pg_stat_activity WHERE backend_type = 'client backend'") <= 7);
    drop(lock);
    black.room_at(0);
    black.send(flick(0, 0, 0.0, 0.1));
    black.room_at(1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn half_open_connections_are_closed_and_replaced_and_so_is_the_one_that_listens() {
    let database = Database::postgres();
    let relay = Relay::to(database.as_postgres().socket());
    let flags = format!("{NO_POLL} {PATIENT}");
    let east = Server::with(&database, &flags, &[("ALKKAGI_DATABASE", &relay.url)]);
    let west = Server::on(&database, &flags);
    let (mut black, mut white, _) = east.game_with(&west);
    wait_until("all five are made", || relay.open_links().len() == 5);

    let dead = relay.go_half_open();
    wait_until("they are closed", || dead.iter().all(|link| link.is_closed()));
    wait_until("they are replaced", || relay.open_links().len() == 5);
    black.room_at(0);
    black.send(flick(0, 0, 0.0, 0.1));
    white.room_at(1);
    white.send(flick(1, 4, 0.0, 0.1));
    black.room_at(2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_connection_that_was_closed_at_the_other_end_costs_no_flick() {
    let server = Server::on(&Database::postgres(), "");
    let (black, white, _) = server.game();
    server.database.run(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
         WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()",
    );
    play(&mut [black, white], 0);
}

#[test]
fn fifty_watchers_at_once_drop_nobody_and_hide_no_turn() {
    let server = Server::start("");
    let (mut black, mut white, code) = server.game();
    let watcher = |number| server.connect().hello_with(&format!("{number:032}"));
    let mut watchers: Vec<_> = (0..50).map(watcher).collect();
    for watcher in &mut watchers {
        watcher.send(json!({"type": "watch", "code": code}));
    }
    black.send(json!({"type": "aim", "turn": 0, "flick": null}));
    black.send(flick(0, 0, 0.0, 0.03));
    white.room_at(1);
    white.send(flick(1, 4, 0.0, 0.03));

    black.room_at(1);
    for member in watchers.iter_mut().chain([&mut black, &mut white]) {
        member.room_where(|room| room["turn"] == 2 && room["watchers"] == 50);
        assert_eq!(member.ask(simply("ping")), simply("pong"));
    }
    assert_eq!(server.metric("alkkagi_slow_clients_total"), 0);
}
