//! What earlier releases stored opens whole.

use serde_json::{Value, json};

use crate::database::Database;
use crate::harness::{Server, flick_in, join, simply};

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
