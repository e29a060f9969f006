//! "Forget me": what is left of a player, and what finding their rooms costs.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::database::Database;
use crate::harness::{Server, create, join, simply, wait_until};

fn hash_of(number: u128) -> String {
    hex::encode(Sha256::digest(number.to_be_bytes()))
}

/// A person's nickname, as a room stores it.
fn nickname(number: usize) -> String {
    format!(r#""P{number}""#)
}

fn forget(server: &Server, number: usize) {
    assert_eq!(server.person(number).ask(simply("forget"))["type"], "profile");
}

fn watch(code: &Value) -> Value {
    json!({"type": "watch", "code": code})
}

#[test]
fn after_forget_no_room_holds_the_nickname_even_one_that_no_server_has_open() {
    let mut server = Server::start("");
    let codes = [1, 2].map(|host| {
        let code = server.person(host).ask(create())["code"].clone();
        server.person(77).ask(json!({"type": "watch", "code": code}));
        code
    });
    server.restart();
    let mut host = server.person(1);
    host.ask(join(&codes[0]));
    server.person(77).ask(join(&codes[0]));
    host.room_where(|room| room["people"]["persons"][1]["name"]["nickname"] == "P77");
    assert_eq!(server.database.count("rooms WHERE state LIKE '%P77%'"), 2);

    assert_eq!(server.person(77).ask(simply("forget"))["type"], "profile");
    assert_eq!(server.database.count("rooms WHERE state LIKE '%P77%'"), 0);
    host.room_where(|room| room["people"]["persons"][1]["name"].get("nickname").is_none());
}

#[test]
fn a_forgotten_nickname_leaves_every_file_whether_its_room_is_open_or_long_removed() {
    let server =
        Server::on(&Database::sqlite(), "--room-linger 200ms --away-after 10m --drop-after 10m");
    let (mut host, mut guest) = (server.person(1), server.person(77));
    guest.ask(join(&host.ask(create())["code"]));
    (100..140).for_each(|number| drop(server.person(number).ask(create())));
    server.wait_for_metric("alkkagi_rooms 1");
    assert!(server.database.has_on_disk(&nickname(77)));

    guest.send(simply("forget"));
    guest.next_of("profile");
    wait_until("they are wiped", || {
        !(100..140).chain([77]).any(|number| server.database.has_on_disk(&nickname(number)))
    });
    assert!(server.database.has_on_disk(&nickname(1)));
}

/// SQLite can leave a stale copy of what it moves between a table's pages, about once in a thousand rooms.
#[test]
fn a_nickname_is_never_in_a_page_of_the_table_itself_however_large_its_room() {
    const TABLE_PAGE: u8 = 0x0d;
    let mut server = Server::on(&Database::sqlite(), "");
    server.kill();
    server.database.run(include_str!("../samples/database/4.sql"));
    server.restart();
    for watchers in (0..40).step_by(3) {
        let code = server.person(1).ask(create())["code"].clone();
        (0..watchers).for_each(|it| drop(server.person(2 + it).ask(watch(&code))));
    }
    server.signal("TERM");
    server.process.wait().unwrap();

    let file = fs::read(server.database.folder().join("alkkagi.db")).unwrap();
    let pages = file.chunks(4096).filter(|it| String::from_utf8_lossy(it).contains("nickname"));
    let kinds: Vec<_> = pages.map(|page| page[0]).collect();
    assert!(kinds.len() >= 16 && !kinds.contains(&TABLE_PAGE), "{kinds:?}");
}

#[test]
fn forget_reaches_what_an_older_release_deleted_and_the_copy_from_before_the_upgrade() {
    let mut server = Server::on(&Database::sqlite(), "");
    server.kill();
    server.database.run(include_str!("../samples/database/4.sql"));
    server.database.run(
        "INSERT INTO rooms SELECT 'GONE', seq, format, replace(state, 'P32', 'P99'), due
         FROM rooms WHERE code = 'XYKD'; DELETE FROM rooms WHERE code = 'GONE'",
    );
    assert!(server.database.has_on_disk(&nickname(99)));
    // As from an upgrade that was killed while it made its copy.
    fs::write(server.database.folder().join("alkkagi.db.partial-x"), nickname(31)).unwrap();
    let server = Server::on(&server.database, "--profile-life 1000y");

    // 31 is in the room XYKD with 32, and 22 has a rating and a match.
    [31, 22].into_iter().for_each(|number| forget(&server, number));
    wait_until("they are wiped", || {
        ![31, 99].into_iter().any(|number| server.database.has_on_disk(&nickname(number)))
    });
    assert_eq!(server.database.count("rooms WHERE state LIKE '%P32%'"), 1);
    let copy = fs::read(&server.database.files(".version-4")[0]).unwrap();
    let copy = String::from_utf8_lossy(&copy);
    assert!(
        !copy.contains(&hash_of(22)) && copy.contains(&hash_of(21)) && copy.contains(&nickname(1))
    );
}

#[test]
fn the_rooms_of_an_older_database_are_found_too() {
    let mut server = Server::start("");
    server.kill();
    server.database.run(include_str!("../samples/database/3-in-play.sql"));
    server.restart();
    assert_eq!(server.database.count("rooms WHERE state LIKE '%P31%'"), 1);
    forget(&server, 31);
    assert_eq!(server.database.count("rooms WHERE state LIKE '%P31%'"), 0);
}

/// Each of the other rooms is a trap: a search would find the player's hash in it, and opening it is logged.
#[test]
fn forget_looks_at_no_room_but_the_players_own() {
    let server = Server::start("");
    server.person(77).ask(create());
    server.database.add_rooms(5_000, &hash_of(77));
    forget(&server, 77);
    assert_eq!(server.database.count("rooms WHERE state LIKE '%P77%'"), 0);
    assert!(!server.log().contains("cannot be read"));
}

#[test]
fn a_room_is_listed_under_those_whom_it_remembers_and_no_others() {
    /// More than a room remembers.
    const VISITS: usize = 130;
    let server = Server::start("--room-linger 200ms --away-after 10m --drop-after 10m");
    let mut host = server.person(1);
    let code = host.ask(create())["code"].clone();
    for number in 2..=VISITS {
        let mut visitor = server.person(number);
        visitor.ask(watch(&code));
        visitor.send(simply("leave"));
        visitor.send(simply("ping"));
        visitor.next_of("pong");
    }
    let room: Value = serde_json::from_str(&server.database.states()[0]).unwrap();
    let remembered = room["members"].as_array().unwrap().len() as i64;
    assert!(remembered < VISITS as i64);
    let rightly_listed = "room_people, rooms WHERE state LIKE '%' || player || '%'";
    assert_eq!(
        [rightly_listed, "room_people"].map(|it| server.database.count(it)),
        [remembered; 2]
    );

    drop(host);
    wait_until("the room is removed", || server.database.count("rooms") == 0);
    assert_eq!(server.database.count("room_people"), 0);
}
