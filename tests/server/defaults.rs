//! A server that is given no flags is safe, alone or behind a proxy.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use alkkagi_online::protocol::RoomCode;
use alkkagi_test_support::proxy::Proxy;
use serde_json::{Value, json};

use crate::database::Database;
use crate::harness::{Player, Server, create, flick_in, join, simply, wait_until};
use crate::pages::add_web_client;

#[test]
fn guesses_that_come_at_one_moment_are_each_counted_before_their_lookup() {
    let server = Server::start("--guesses-per-address 2");
    let (_host, code) = server.host();
    let mut guessers: Vec<_> = (1..=200).map(|number| server.person(number)).collect();
    guessers.iter_mut().for_each(Player::assert_quiet);
    for (number, guesser) in (0..199).zip(&mut guessers) {
        guesser.send(join(&json!(RoomCode::from_random(number, true))));
    }
    let (last, others) = guessers.split_last_mut().unwrap();
    last.refused(join(&code), "too_many_guesses");
    let looked_up = others.iter_mut().map(Player::read).filter(|it| it["code"] == "no_such_room");
    assert_eq!(looked_up.count(), 2);
}

#[test]
fn right_codes_cost_a_class_nothing_even_at_one_moment() {
    let server = Server::start("");
    let (_host, code) = server.host();
    let mut class: Vec<_> = (1..=45).map(|number| server.person(number)).collect();
    class.iter_mut().for_each(|it| it.send(json!({"type": "watch", "code": code})));
    assert!(class.iter_mut().all(|it| it.read()["type"] == "room"));
}

#[test]
fn a_rated_room_does_not_exist_for_anyone_but_its_players() {
    let server = Server::start("");
    let mut pair = [1, 2].map(|number| server.person(number));
    pair.iter_mut().for_each(|it| it.send(simply("queue")));
    let code = pair[0].next_of("room")["code"].clone();
    for kind in ["join", "watch"] {
        server.person(3).refused(json!({"type": kind, "code": code}), "no_such_room");
    }
    assert_eq!(server.get(&format!("/r/{}", code.as_str().unwrap()), &[]).status(), 404);
    assert_eq!(server.person(1).ask(join(&code))["people"]["kind"], "rated");
}

#[test]
fn a_proxy_on_loopback_is_trusted_and_an_ignored_one_is_logged_once() {
    for (flags, warnings) in [("", 0), ("--trusted-proxy 192.0.2.200", 1)] {
        let server = Server::start(flags);
        let mut players: Vec<_> = (0..257)
            .map(|it| server.connect_as(&format!("10.0.{}.{}", it / 200, it % 200)))
            .collect();
        let answers = players.iter_mut().map(|it| {
            _ = it.0.send(simply("ping").to_string().into());
            it.read()
        });
        assert_eq!(answers.filter(|it| it["code"] == "too_many_sockets").count(), warnings);
        assert_eq!(server.log().matches("--trusted-proxy").count(), warnings);
    }
}

#[test]
fn a_proxy_that_hides_its_players_addresses_is_logged_once_it_matters() {
    let server = Server::start("--sockets-per-address 1");
    let mut first = server.player('a');
    first.assert_quiet();
    assert!(!server.log().contains("X-Forwarded-For"));
    (0..2).for_each(|_| server.connect().assert_closed_for("too_many_sockets"));
    assert_eq!(server.log().matches("have it set X-Forwarded-For").count(), 1);
}

#[test]
fn metrics_are_for_the_machine_itself_and_those_named() {
    let status = |server: &Server, headers: &[(&str, &str)]| {
        server.get("/metrics", headers).status().as_u16()
    };
    let (bare, open) = (Server::start(""), Server::start("--metrics-from 192.0.2.0/24,127.0.0.1"));
    assert_eq!(status(&bare, &[]), 200);
    for header in [
        ("x-forwarded-for", "192.0.2.1"),
        ("x-forwarded-for", "127.0.0.1"),
        ("forwarded", "for=192.0.2.1"),
    ] {
        assert_eq!(status(&bare, &[header]), 403, "{header:?}");
    }
    assert_eq!(status(&open, &[("x-forwarded-for", "192.0.2.1")]), 200);
    for header in [("x-forwarded-for", "192.0.2.1, 198.51.100.1"), ("via", "1.1 proxy")] {
        assert_eq!(status(&open, &[header]), 403, "{header:?}");
    }
}

#[test]
fn every_page_forbids_framing_and_outside_scripts() {
    let server = Server::start("");
    add_web_client(&server);
    for path in ["/", "/replay", "/privacy", "/r/K7MP", "/s/A", "/nothing", "/index.html"] {
        let page = server.get(path, &[]);
        let policy = page.headers()["content-security-policy"].to_str().unwrap();
        assert!(
            policy.contains("frame-ancestors 'none'")
                && policy.contains("script-src 'self' 'wasm-unsafe-eval';"),
            "{path}"
        );
        assert!(!page.headers().contains_key("strict-transport-security"));
    }
}

#[test]
fn the_nginx_that_we_ship_holds_two_thousand_players() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start("--sockets-per-address 3000 --hello-timeout 2m");
    let proxy = Proxy::nginx(std::slice::from_ref(&server.address));
    let _players: Vec<_> =
        (0..2_000).map(|_| Player::at(&proxy.address.to_string(), "/ws", "")).collect();
    server.wait_for_metric("alkkagi_sockets 2000");
}

#[test]
fn a_socket_that_renames_itself_without_end_uses_up_only_its_own_share() {
    let server = Server::start("--message-rate 10000 --message-burst 10000");
    let mut pest = server.person(100);
    let renamed = (0..900).map(|it| pest.ask(json!({"type": "profile", "name": {"alias": it}})));
    assert!(renamed.filter(|answer| answer["type"] == "profile").count() < 60);
    let mut class: Vec<_> = (1..=30).map(|number| server.person(number)).collect();
    assert!(class.iter_mut().all(|it| it.ask(simply("queue"))["type"] != "error"));
}

#[test]
fn an_address_adds_only_so_many_profiles_a_day_and_its_old_ones_still_queue() {
    let server = Server::start("--new-profiles-per-address 1");
    let mut first = server.person(1);
    assert_eq!(first.ask(simply("queue"))["type"], "waiting");
    first.send(simply("leave"));
    server.person(2).refused(simply("queue"), "too_fast");
    assert_eq!(server.person(1).ask(simply("queue"))["type"], "waiting");
    assert_eq!(server.database.count("profiles"), 1);
}

#[test]
fn a_download_that_is_never_read_is_dropped() {
    const SIZE: usize = 32 << 20;
    let server = Server::on(
        &Database::sqlite(),
        "--stall-timeout 200ms --requests-per-address 1 --trusted-proxy 192.0.2.200",
    );
    add_web_client(&server);
    fs::write(server.folder.path().join("dist/web/large"), vec![0; SIZE]).unwrap();
    let begin = |path: &str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        _ = write!(stream, "GET {path} HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n");
        stream
    };
    let mut stalled = begin("/large");
    wait_until("its place is free", || matches!(begin("/healthz").read(&mut [0]), Ok(1)));
    let mut received = Vec::new();
    _ = stalled.read_to_end(&mut received);
    assert!((1..SIZE).contains(&received.len()));
}

#[test]
fn masters_that_must_share_a_thread_search_less_and_are_counted() {
    let server = Server::on(&Database::sqlite(), "--away-after 1m");
    let mut hosts: Vec<_> = (1..=8).map(|number| server.person(number)).collect();
    for host in &mut hosts {
        host.ask(create());
        host.send(json!({"type": "add_computer", "level": "master"}));
    }
    let rooms: Vec<Value> =
        hosts.iter_mut().map(|it| it.room_where(|room| room["phase"] == "playing")).collect();
    hosts.iter_mut().zip(&rooms).for_each(|(host, room)| host.send(flick_in(room, false)));
    assert!(hosts.iter_mut().all(|host| host.room_at(2)["last"]["flick"].is_object()));
    assert!(server.metric("alkkagi_hurried_masters_total") > 0);
}

#[test]
fn a_long_path_or_a_folder_is_the_404_page() {
    let server = Server::start("");
    add_web_client(&server);
    let long = format!("/{}", "a".repeat(300));
    for path in [
        &long,
        &format!("/static{long}"),
        "/static/1",
        "/static/1/",
        "/static",
        "//static",
        "/index.html/x",
        "/%00",
    ] {
        let page = server.get(path, &[]);
        assert!(page.status() == 404 && page.body().contains("There is no such page"), "{path}");
    }
}

#[test]
fn the_game_has_a_preview_and_the_privacy_page_a_contact() {
    let contact = ("ALKKAGI_CONTACT", "Games <games@example.test>");
    let server = Server::with(&Database::sqlite(), "--public-url example.test", &[contact]);
    add_web_client(&server);
    fs::copy("web/public/index.html", server.folder.path().join("dist/web/index.html")).unwrap();
    for path in ["/", "/replay"] {
        let page = server.get(path, &[]).into_body();
        assert!(
            page.contains(r#"og:image" content="https://example.test/preview.jpg""#)
                && page.matches(r#""og:image""#).count() == 1
                && !page.contains("noindex"),
            "{path}"
        );
    }
    assert_eq!(
        server.get("/privacy", &[]).body().matches("Games &#60;games@example.test&#62;").count(),
        2
    );
}
