//! Nobody loses anything by a server's absence, its clock, or its database's absence.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use alkkagi_test_support::postgres::Postgres;
use serde_json::{Value, json};

use crate::database::Database;
use crate::harness::{Player, Server, flick, simply, wait_until};
use crate::many_servers::two_servers;

#[track_caller]
fn assert_first_turn_afresh(room: &Value) {
    let left = room["ms_left"].as_u64().unwrap_or_default();
    assert!(room["turn"] == 0 && (27_000..=30_000).contains(&left), "{room}");
}

/// The times of a program that has these variables are out by whatever is written in the file.
fn false_clock(file: &Path) -> [(&'static str, String); 4] {
    let folders = fs::read_dir("/usr/lib").unwrap().flatten().map(|folder| folder.path());
    let mut libraries = folders.map(|folder| folder.join("faketime/libfaketimeMT.so.1"));
    let library = libraries.find(|path| path.exists()).expect("libfaketime is not installed");
    [
        ("LD_PRELOAD", library.display().to_string()),
        ("FAKETIME_TIMESTAMP_FILE", file.display().to_string()),
        ("FAKETIME_NO_CACHE", "1".into()),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1".into()),
    ]
}

struct ClockFile(
    PathBuf,
    #[expect(dead_code, reason = "it is kept to be removed")] tempfile::TempDir,
);

impl ClockFile {
    fn new(offset: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        // PostgreSQL may run as another user.
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let file = Self(folder.path().join("offset"), folder);
        file.set(offset);
        file
    }

    fn set(&self, offset: &str) {
        fs::write(self.0.with_extension("new"), offset).unwrap();
        fs::rename(self.0.with_extension("new"), &self.0).unwrap();
    }

    fn server(&self, database: &Database) -> Server {
        let variables = false_clock(&self.0);
        Server::with(database, "", &variables.each_ref().map(|(name, value)| (*name, &**value)))
    }
}

#[test]
fn a_pause_longer_than_a_turn_costs_no_turn_no_seat_and_no_socket() {
    let server = Server::start("--room-linger 20s --drop-after 20s");
    let (mut black, mut white, _) = server.game();
    let (absent, code) = server.host();
    drop(absent);
    server.wait_for_metric("alkkagi_sockets 2");
    server.signal("STOP");
    thread::sleep(Duration::from_secs(35));
    server.signal("CONT");

    let room = white.read();
    assert_first_turn_afresh(&room);
    assert_eq!([&room["seats"][0]["state"], &room["seats"][1]["state"]], ["here", "here"]);
    black.send(flick(0, 0, 0.0, 0.1));
    assert!(white.room_at(1)["last"]["flick"].is_object());
    assert_eq!(
        server.player('a').ask(json!({"type": "join", "code": code, "resume": true}))["seat"],
        0
    );
}

#[test]
fn a_step_in_the_servers_clock_changes_nothing() {
    let clock = ClockFile::new("+0");
    let server = clock.server(&Database::under_test());
    let (_black, mut white, _) = server.game();
    let date = || server.get("/healthz", &[]).headers()["date"].to_str().unwrap()[..16].to_owned();
    let today = date();
    for offset in ["+3d", "-3d"] {
        clock.set(offset);
        wait_until("the clock is false", || date() != today);
        for message in ["away", "back"] {
            let room = white.ask(simply(message));
            let left = room["ms_left"].as_u64().unwrap();
            assert!(room["turn"] == 0 && (15_000..=30_000).contains(&left), "{room}");
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn servers_whose_clocks_disagree_go_by_the_databases() {
    let (database, clock) = (Database::postgres(), ClockFile::new("+1h"));
    let (east, west) = (Server::on(&database, ""), clock.server(&database));
    let (mut black, mut white, _) = east.game_with(&west);
    black.send(flick(0, 0, 0.0, 0.03));
    let left = white.room_at(1)["ms_left"].as_u64().unwrap();
    assert!((27_000..32_000).contains(&left), "{left}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_step_in_the_databases_clock_starts_the_turn_afresh() {
    let clock = ClockFile::new("+0");
    let database = Database::Postgres(Postgres::with(&false_clock(&clock.0)).into());
    let [east, west] = [(); 2].map(|()| Server::on(&database, "--lease 10m --away-after 1m"));
    let (mut black, mut white, _) = east.game_with(&west);
    for offset in ["+5m", "-1h"] {
        clock.set(offset);
        let changed = white.ask(simply("away"));
        assert_first_turn_afresh(&changed);
        wait_for_fresh_turn(&mut black);
        white.send(simply("back"));
        white.room_where(|room| room["seats"][1]["state"] == "here");
    }
    black.send(flick(0, 0, 0.0, 0.1));
    assert!(white.room_at(1)["last"]["flick"].is_object());
}

fn wait_for_fresh_turn(player: &mut Player) -> Value {
    let is_fresh = |room: &Value| (27_000..=30_000).contains(&room["ms_left"].as_u64().unwrap());
    let room = player.room_where(|room| room["turn"] != 0 || is_fresh(room));
    assert_first_turn_afresh(&room);
    room
}

#[test]
#[ignore = "needs PostgreSQL"]
fn with_two_servers_a_turn_starts_afresh_after_the_database_was_away() {
    let [east, west] = two_servers("--away-after 1m");
    let (mut black, mut white, _) = east.game_with(&west);
    east.database.as_postgres().crash();
    thread::sleep(Duration::from_secs(8));
    east.database.as_postgres().start();

    for player in [&mut black, &mut white] {
        let room = wait_for_fresh_turn(player);
        assert_eq!([&room["seats"][0]["state"], &room["seats"][1]["state"]], ["here", "here"]);
    }
    black.send(flick(0, 0, 0.0, 0.1));
    assert_eq!(white.room_at(1)["seats"][0]["state"], "here");
}

#[test]
fn health_is_not_200_from_when_writes_fail_until_one_works() {
    let server = Server::start("");
    let (refuse, allow) = match server.database {
        Database::Sqlite(_) => (
            "CREATE TRIGGER no BEFORE UPDATE ON rooms BEGIN SELECT raise(ABORT, 'no'); END",
            "DROP TRIGGER no",
        ),
        Database::Postgres(_) => (
            "ALTER TABLE rooms ADD CONSTRAINT no CHECK (false) NOT VALID",
            "ALTER TABLE rooms DROP CONSTRAINT no",
        ),
    };
    let health = || server.get("/healthz", &[]).status().as_u16();
    assert_eq!(health(), 200);
    server.database.run(refuse);
    assert_eq!([health(), health()], [503, 503]);
    server.database.run(allow);
    assert_eq!((health(), server.database.count("rooms")), (200, 0));
}
