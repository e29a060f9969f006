//! Several servers on one PostgreSQL. `scripts/test` runs these.

use std::time::Duration;

use serde_json::json;

use crate::database::Database;
use crate::harness::{Server, flick, join, simply};

/// Long, so that what arrives in a test came by `NOTIFY` and not by the poll.
pub const NO_POLL: &str = "--lease 10m";
pub const QUICK_LEASE: &str = "--lease 1500ms";

pub fn two_servers(flags: &str) -> [Server; 2] {
    let database = Database::postgres();
    [Server::on(&database, flags), Server::on(&database, flags)]
}

#[test]
#[ignore = "needs PostgreSQL"]
fn flicks_reactions_aims_and_presence_cross_between_servers() {
    let [east, west] = two_servers(NO_POLL);
    let (mut black, mut white, code) = east.game_with(&west);
    let aim = json!({"stone": 1, "angle": 0.0, "power": 0.5});
    black.send(json!({"type": "aim", "turn": 0, "flick": aim}));
    assert_eq!(white.read(), json!({"type": "aim", "seat": 0, "turn": 0, "flick": aim}));
    assert_eq!(black.ask(flick(0, 1, 1.0, 0.1))["stones"], white.room_at(1)["stones"]);
    assert_eq!(white.ask(json!({"type": "react", "reaction": "nice"})), black.read());
    assert_eq!(white.ask(flick(1, 4, 1.0, 0.1))["stones"], black.room_at(2)["stones"]);

    for (message, state) in [("away", "away"), ("back", "here")] {
        white.send(simply(message));
        assert_eq!(black.read()["seats"][1]["state"], state);
    }
    assert_eq!(west.get(&format!("/r/{}", code.as_str().unwrap()), &[]).status(), 200);
    drop(white);
    assert_eq!(black.read()["seats"][1]["state"], "away");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn resuming_on_another_server_replaces_the_older_socket_and_stays_present() {
    let [east, west] = two_servers(NO_POLL);
    let (mut black, mut white, code) = east.game();
    let mut moved = west.player('a');
    assert_eq!(moved.ask(join(&code))["seat"], 0);
    black.assert_closed_for("replaced");
    drop(black);
    east.wait_for_metric("alkkagi_sockets 1");
    moved.send(flick(0, 0, 0.0, 0.1));
    assert_eq!(white.room_at(1)["seats"][0]["state"], "here");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn of_two_who_reach_for_the_last_seat_on_two_servers_one_gets_it() {
    let [east, west] = two_servers(NO_POLL);
    for _ in 0..10 {
        let (_host, code) = east.host();
        let mut rivals = [east.player('b'), west.player('c')];
        for rival in &mut rivals {
            rival.send(join(&code));
        }
        let answers = rivals.each_mut().map(|rival| rival.read());
        assert_eq!(answers.iter().filter(|answer| answer["seat"] == 1).count(), 1);
        assert_eq!(answers.iter().filter(|answer| answer["code"] == "room_full").count(), 1);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_deadline_that_two_servers_watch_passes_one_turn() {
    let [east, west] = two_servers(&format!("{NO_POLL} --away-after 1m --drop-after 2m"));
    let (black, white, _) = east.game_with(&west);
    let mut players = [black, white];
    for player in &mut players {
        player.0.get_ref().set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let room = player.read();
        assert_eq!((&room["turn"], &room["last"]["flick"]), (&json!(1), &json!(null)));
    }
    players[1].send(flick(1, 4, 0.0, 0.1));
    assert!(players[0].read()["last"]["flick"].is_object());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_computer_that_two_servers_run_flicks_once() {
    let [east, west] = two_servers(NO_POLL);
    let ((mut host, code), mut watcher) = (east.host(), west.player('c'));
    watcher.ask(json!({"type": "watch", "code": code}));
    host.send(json!({"type": "add_computer", "level": "easy"}));
    host.room_where(|room| room["phase"] == "playing");
    let before = host.ask(flick(0, 0, 0.0, 0.03))["seq"].as_u64().unwrap();
    watcher.room_at(1);
    for screen in [&mut host, &mut watcher] {
        let (aim, room) = (screen.read(), screen.room_at(2));
        assert_eq!((&aim["flick"], &room["seq"]), (&room["last"]["flick"], &json!(before + 1)));
    }
    assert_eq!(west.player('a').ask(join(&code))["turn"], 2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_dead_servers_players_are_away_and_resume_on_another_with_nothing_lost() {
    let [mut east, west] = two_servers(QUICK_LEASE);
    let (mut black, mut white, code) = east.game_with(&west);
    let announced = black.ask(flick(0, 1, 1.0, 0.1));
    east.kill();
    white.room_where(|room| room["seats"][0]["state"] == "away");
    let mut black = west.player('a');
    let resumed = black.ask(join(&code));
    assert_eq!((&resumed["seat"], &resumed["stones"]), (&json!(0), &announced["stones"]));
    white.send(flick(1, 4, 1.0, 0.1));
    assert_eq!(black.room_at(2)["seats"][0]["state"], "here");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_that_was_taken_for_dead_has_its_players_connect_again() {
    let [east, west] = two_servers(QUICK_LEASE);
    let (mut black, mut white, code) = east.game_with(&west);
    east.signal("STOP");
    white.room_where(|room| room["seats"][0]["state"] == "away");
    east.signal("CONT");
    black.assert_closed_for("restarting");
    let mut black = east.player('a');
    black.ask(join(&code));
    black.send(flick(0, 0, 0.0, 0.1));
    assert_eq!(white.room_at(1)["seats"][0]["state"], "here");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_game_goes_on_with_every_notification_lost() {
    let database = Database::postgres();
    database.run(
        "CREATE FUNCTION public.pg_notify(text, text) RETURNS void AS '' LANGUAGE sql;
         ALTER DATABASE postgres SET search_path = public, pg_catalog",
    );
    let [east, west] = [Server::on(&database, QUICK_LEASE), Server::on(&database, QUICK_LEASE)];
    let (mut black, mut white, _) = east.game_with(&west);
    black.ask(json!({"type": "react", "reaction": "hi"}));
    black.send(flick(0, 1, 1.0, 0.1));
    assert_eq!(white.read()["turn"], 1, "the reaction is lost, and the flick is not");
    white.send(flick(1, 4, 1.0, 0.1));
    assert_eq!(black.room_at(2)["stones"], white.room_at(2)["stones"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_game_outlasts_a_crash_of_postgresql() {
    let [east, west] = two_servers("--lease 1m --away-after 1m");
    let postgres = east.database.as_postgres();
    let (mut black, mut white, _) = east.game_with(&west);
    black.send(flick(0, 1, 1.0, 0.1));
    let announced = white.room_at(1);

    postgres.crash();
    white.refused(flick(1, 4, 1.0, 0.1), "storage_failed");
    assert_eq!(west.get("/healthz", &[]).status(), 503);
    postgres.start();
    assert_eq!(white.read()["stones"], announced["stones"], "the turn starts afresh");
    white.send(flick(1, 4, 1.0, 0.1));
    assert_eq!(black.room_at(2)["last"]["before"]["stones"], announced["stones"]);
}
