//! What earlier releases stored opens whole.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::database::Database;
use crate::harness::{Server, flick_in, join, mode, simply, wait_until};
use crate::start_up::complaint;

const VERSION_3: &str = include_str!("../samples/database/3.sql");

#[test]
fn a_stored_party_and_a_stored_rating_open_whole() {
    let mut first = Server::on(&Database::sqlite(), "");
    first.database.run(VERSION_3);
    first.kill();
    let server = Server::on(&first.database, "--profile-life 1000y");
    let room = server.person(1).ask(join(&json!("PART")));
    assert_eq!(room["people"]["party"]["bracket"], json!([null, null, null, 3, 1, 2, 3, null]));
    assert_eq!(
        (&room["turn"], &room["people"]["persons"][1]["name"]["nickname"]),
        (&json!(1), &json!("P2"))
    );
    let rated = server.person(4).ask(join(&json!("RATE")));
    assert_eq!(rated["people"]["stakes"]["after"]["white"]["rating"], 1338);
    assert_eq!(server.person(4).ask(json!({"type": "profile"}))["rating"], 1662);
}

#[test]
fn a_database_of_each_version_opens_whole() {
    for sample in [
        include_str!("../samples/database/1.sql"),
        include_str!("../samples/database/2.sql"),
        VERSION_3,
        include_str!("../samples/database/4.sql"),
        include_str!("../samples/database/5.sql"),
    ] {
        let mut server = Server::on(&Database::sqlite(), "");
        server.database.run(sample);
        server.restart();
        let room = server.player('b').ask(join(&json!("K7MP")));
        assert_eq!(
            (&room["seat"], &room["turn"], &room["stones"][4]["fallen"]),
            (&json!(1), &json!(1), &json!(true))
        );
        for row in
            sample.lines().filter_map(|line| line.strip_prefix("INSERT INTO rooms VALUES ('"))
        {
            // A rated room has no invite page. Its player opens it in another test.
            let status = if row.contains(r#""rated""#) { 404 } else { 200 };
            assert_eq!(server.get(&format!("/r/{}", &row[..4]), &[]).status(), status);
        }
    }
}

#[test]
fn a_party_and_two_matches_that_version_3_left_in_play_go_on_as_they_were() {
    let mut server = Server::start("");
    server.kill();
    server.database.run(include_str!("../samples/database/3-in-play.sql"));
    let server = Server::on(&server.database, "--profile-life 1000y");
    assert!(server.log().contains("the database was upgraded from version 3 to"));
    assert_eq!(server.database.count("profiles WHERE rating LIKE '%rated_at%'"), 2);

    let lines = include_str!("../samples/database/3-in-play.jsonl").lines();
    let shown: Vec<(usize, Value)> =
        lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let watch = |room: &Value| json!({"type": "watch", "code": room["code"]});
    let mut people: Vec<_> = shown.iter().map(|(number, _)| server.person(*number)).collect();
    for (person, (_, before)) in people.iter_mut().zip(&shown) {
        person.ask(watch(before));
    }
    for (person, (number, before)) in people.iter_mut().zip(&shown) {
        person.send(simply("ping"));
        person.next_of("pong");
        let mut after = person.ask(watch(before));
        if let Some(stakes) = after["people"]["stakes"].as_object_mut() {
            stakes.remove("if_lost");
        }
        if let Some(party) = after["people"]["party"].as_object_mut() {
            party.remove("setup").expect("a party names its rules");
        }
        for (field, value) in before.as_object().unwrap() {
            assert_eq!(&after[field], value, "{field} for {number}");
        }
    }
    let is_to_move = |room: &Value| room["phase"] == "playing" && room["seat"] == room["to_move"];
    let movers = people.iter_mut().zip(&shown).filter(|(_, (_, room))| is_to_move(room));
    let flicks = movers.map(|(mover, (_, room))| {
        mover.send(flick_in(room, false));
        mover.room_at(room["turn"].as_u64().unwrap() as usize + 1)
    });
    assert_eq!(flicks.count(), 3);
}

#[test]
fn an_upgrade_keeps_a_private_copy_for_a_week_and_says_where() {
    let mut server = Server::on(&Database::sqlite(), "");
    server.restart();
    assert!(server.database.files(".version-").is_empty());
    server.kill();
    server.database.run(VERSION_3);
    let (before, started) = (server.database.states(), SystemTime::now() - Duration::from_secs(1));
    server.restart();
    server.restart();

    let [copy] = &server.database.files(".version-")[..] else { panic!("not one copy") };
    let log = server.log();
    let until = log.split_once(&format!("{} until ", copy.display())).unwrap().1;
    let until = humantime::parse_rfc3339(until.split_once('"').unwrap().0).unwrap();
    assert!((started..SystemTime::now()).contains(&(until - Duration::from_hours(7 * 24))));
    assert_eq!(mode(copy), 0o600);
    let old = Database::sqlite();
    fs::copy(copy, old.folder().join("alkkagi.db")).unwrap();
    assert_eq!((old.states(), old.count("_sqlx_migrations")), (before, 3));

    fs::rename(copy, server.database.folder().join("alkkagi.db.version-3.until-1")).unwrap();
    server.restart();
    wait_until("it is deleted", || server.database.files(".version-").is_empty());
}

#[test]
fn an_upgrade_that_fails_at_every_start_keeps_one_copy() {
    let mut server = Server::on(&Database::sqlite(), "");
    server.kill();
    server.database.run(include_str!("../samples/database/4.sql"));
    server.database.run("CREATE TABLE room_people (in_the_way TEXT)");
    let earlier = server.database.folder().join("alkkagi.db.version-4.until-9999999999");
    fs::write(&earlier, "").unwrap();
    assert!(complaint(&["--database", &server.database.url()]).contains("already exists"));
    assert!(server.database.files(".version-").len() == 1 && !earlier.exists());
}
