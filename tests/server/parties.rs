//! A party on real processes.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Player, Server, flick_in, join, simply, wait_until};
use crate::many_servers::{NO_POLL, QUICK_LEASE, two_servers};
use crate::pages::add_web_client;

fn host_party(server: &Server) -> (Player, Value) {
    let mut host = server.person(0);
    let party = json!({"type": "create_party", "rules": "classic", "players": 2, "stones": 3});
    let code = host.ask(party)["code"].clone();
    (host, code)
}

#[test]
fn a_party_refuses_a_client_with_no_features_has_its_own_invite_page_and_outlasts_a_kill() {
    let mut server = Server::start("");
    let (mut host, code) = host_party(&server);
    server.player('b').refused(join(&code), "update_needed");
    let page = server.get(&format!("/r/{}", code.as_str().unwrap()), &[]).into_body();
    assert!(page.contains("Alkkagi party") && page.contains("1 of 32"));
    let mut guest = server.person(1);
    guest.ask(join(&code));
    host.send(simply("start"));
    let before = guest.room_where(|room| room["phase"] == "playing");
    server.restart();
    let after = server.person(1).ask(join(&code));
    assert_eq!(
        (&after["people"]["party"], &after["seat"]),
        (&before["people"]["party"], &before["seat"])
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_flick_and_a_reaction_reach_only_those_at_that_board_on_either_server() {
    let servers = two_servers(NO_POLL);
    let (host, code) = host_party(&servers[0]);
    let mut guests = vec![host];
    for number in 1..4 {
        guests.push(servers[number % 2].person(number));
        guests[number].ask(join(&code));
    }
    let mut screen = servers[1].person(9);
    screen.ask(json!({"type": "watch", "code": code}));
    guests[0].send(simply("start"));
    let rooms: Vec<_> =
        guests.iter_mut().map(|it| it.room_where(|room| room["phase"] == "playing")).collect();
    screen.send(json!({"type": "view_board", "bout": rooms[0]["people"]["party"]["shown"]}));
    screen.room_where(|room| room["game"] == rooms[0]["game"]);

    guests[0].send(json!({"type": "react", "reaction": "hi"}));
    assert_eq!(screen.next_of("reaction")["seat"], rooms[0]["seat"]);
    let opener = rooms.iter().position(|it| it["game"] == rooms[0]["game"] && it["seat"] == 0);
    guests[opener.unwrap()].send(flick_in(&rooms[0], false));
    screen.room_at(1);
    for (guest, _) in guests.iter_mut().zip(&rooms).filter(|(_, it)| it["game"] != rooms[0]["game"])
    {
        guest.assert_quiet();
    }
}

/// Plays until there is a champion, and returns the bracket. Of two guests the lower number wins.
/// One whose server dies goes to the `fallback`.
fn play_party(
    mut player: Player,
    number: usize,
    code: &Value,
    fallback: &Server,
    flicks: &AtomicUsize,
) -> Value {
    let start = Instant::now();
    let mut turn_played = None;
    player.0.get_ref().set_read_timeout(Some(Duration::from_secs(2))).unwrap();
    loop {
        assert!(start.elapsed() < Duration::from_secs(400), "guest {number} waited in vain");
        let room: Value = match player.0.read() {
            Ok(message) => serde_json::from_str(message.to_text().unwrap()).unwrap(),
            Err(tungstenite::Error::Io(error))
                if error.kind() == std::io::ErrorKind::WouldBlock =>
            {
                _ = player.0.send(simply("ping").to_string().into());
                continue;
            }
            Err(_) => {
                player = fallback.person(number);
                turn_played = None;
                player.0.get_ref().set_read_timeout(Some(Duration::from_secs(2))).unwrap();
                player.send(json!({"type": "join", "code": code, "resume": true}));
                continue;
            }
        };
        if room["type"] == "error" {
            // The room is sent again, and with it the chance to flick.
            assert_eq!(room["code"], "storage_failed", "{room}");
            turn_played = None;
            _ = player.0.send(join(code).to_string().into());
            continue;
        }
        let (people, turn) = (&room["people"], Some((room["game"].clone(), room["turn"].clone())));
        if !people["party"]["bracket"][1].is_null() {
            return people["party"]["bracket"].clone();
        }
        if room["phase"] == "playing" && room["seat"] == room["to_move"] && turn != turn_played {
            let cast = people["cast"].as_array().unwrap();
            let is_to_lose = cast.iter().any(|other| other.as_u64() < people["you"].as_u64());
            _ = player.0.send(flick_in(&room, is_to_lose).to_string().into());
            flicks.fetch_add(1, Ordering::Relaxed);
            turn_played = turn;
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn thirty_two_play_to_a_champion_through_two_servers_while_one_is_killed() {
    let [mut east, west] = two_servers(&format!("{QUICK_LEASE} --away-after 60s"));
    let (host, code) = host_party(&east);
    let mut guests = vec![host];
    for number in 1..32 {
        guests.push([&east, &west][number % 2].person(number));
        guests[number].ask(join(&code));
    }
    guests[0].send(simply("start"));
    let (flicks, code, west) = (&AtomicUsize::new(0), &code, &west);
    let brackets: Vec<_> = thread::scope(|scope| {
        let play_party =
            |(number, player)| scope.spawn(move || play_party(player, number, code, west, flicks));
        let guests: Vec<_> = guests.into_iter().enumerate().map(play_party).collect();
        wait_until("the first round is well under way", || flicks.load(Ordering::Relaxed) > 60);
        east.kill();
        guests.into_iter().map(|guest| guest.join().unwrap()).collect()
    });

    assert!(brackets.iter().all(|bracket| *bracket == brackets[0]));
    let place = |at: usize| brackets[0][at].as_u64().unwrap();
    // A forfeit would have put the wrong guest through, or left flicks unplayed.
    assert!((1..32).all(|bout| place(bout) == place(2 * bout).min(place(2 * bout + 1))));
    assert!(flicks.load(Ordering::Relaxed) >= 31 * 11);
}

#[test]
fn an_invite_pages_first_button_plays_and_a_locked_rooms_page_says_so() {
    let server = Server::start("");
    add_web_client(&server);
    let (mut host, code) = host_party(&server);
    let page = || server.get(&format!("/r/{}", code.as_str().unwrap()), &[]).into_body();
    let first_button =
        || page().split("<nav>").nth(1).unwrap().split("</a>").next().unwrap().trim().to_owned();
    let plays = format!(r#"<a href="/?join={}">"#, code.as_str().unwrap());
    assert_eq!(first_button(), format!("{plays}Play here"));

    let mut guest = server.person(1);
    guest.ask(join(&code));
    host.send(simply("start"));
    guest.room_where(|room| room["phase"] == "countdown");
    assert_eq!(first_button(), format!("{plays}Play in the next knock-out"));

    host.send(json!({"type": "lock", "locked": true}));
    guest.room_where(|room| room["people"]["locked"] == true);
    assert!(page().contains("The host has locked this room") && !page().contains("Play here"));
}
