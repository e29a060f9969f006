//! The privacy page, and whether the server does as it says.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::database::Database;
use crate::harness::{Server, create, flick, join, mode, secret};

#[test]
fn the_privacy_page_is_in_both_languages_with_the_readers_first() {
    let server = Server::start("");
    for (language, is_korean_first) in [("en-GB", false), ("ko-KR,en;q=0.8", true), ("fr", false)] {
        let page = server.get("/privacy", &[("accept-language", language)]);
        assert_eq!(page.status(), 200);
        assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8");
        let english = page.body().find("no accounts, adverts, cookies or tracking").unwrap();
        let korean = page.body().find("계정, 광고, 쿠키, 추적이 없어요").unwrap();
        assert_eq!(korean < english, is_korean_first, "{language}");
    }
}

#[test]
fn the_privacy_page_says_how_long_this_server_keeps_a_room() {
    for (flags, english, korean) in [
        ("", "10 minutes", "10분"),
        ("--room-linger 90m", "1 hour 30 minutes", "1시간 30분"),
        ("--room-linger 48h", "2 days", "2일"),
        ("--room-linger 200ms", "1 second", "1초"),
    ] {
        let page = Server::start(flags).get("/privacy", &[]).into_body();
        assert!(page.contains(&format!("deleted {english} after")), "{flags}");
        assert!(page.contains(&format!("비우고 {korean} 뒤에")), "{flags}");
    }
}

#[test]
fn no_page_sets_a_cookie_or_loads_anything_from_elsewhere() {
    let server = Server::start("");
    let (_host, code) = server.host();
    for path in ["/privacy", &format!("/r/{}", code.as_str().unwrap())] {
        let page = server.get(path, &[]);
        assert_eq!(page.status(), 200);
        assert!(!page.headers().contains_key("set-cookie"), "{path}");
        for loader in ["<script", "<iframe", "src=\"http", "href=\"http", "url(http"] {
            assert!(!page.body().contains(loader), "{path} has {loader}");
        }
    }
}

#[test]
fn the_database_holds_only_hashes_of_secrets_and_the_log_names_nobody() {
    const ADDRESS: &str = "203.0.113.77";
    let server = Server::start("--trusted-proxy 127.0.0.1");
    let [mut black, mut white] = ['a', 'b'].map(|digit| server.connect_as(ADDRESS).hello(digit));
    white.refused(join(&"K7MPK7".into()), "no_such_room");
    let code = black.ask(create())["code"].clone();
    white.send(join(&code));
    black.room_where(|room| room["phase"] == "playing");
    black.send(flick(0, 0, 1.5, 0.1));
    white.room_at(1);

    let (stored, log) = (server.database.states().concat(), server.log());
    assert!(log.contains(code.as_str().unwrap()));
    for (digit, byte) in [('a', 0xaa), ('b', 0xbb)] {
        let hash = hex::encode(Sha256::digest([byte; 16]));
        assert!(stored.contains(&hash) && !log.contains(&hash));
        assert!(!stored.contains(&secret(digit)) && !log.contains(&secret(digit)));
    }
    assert!(!stored.contains(ADDRESS) && !log.contains(ADDRESS));

    // A new field fails here, so that the page is brought up to date with it.
    let room: Value = serde_json::from_str(&stored).unwrap();
    let fields = |of: &Value| {
        let mut names: Vec<_> = of.as_object().unwrap().keys().cloned().collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!(
        fields(&room),
        "activity deserted_since had_player_here host is_locked members seq stored_at stored_by"
    );
    assert_eq!(
        fields(&room["members"][0]),
        "attendance features games id name number order place server wins"
    );
}

#[test]
fn the_privacy_page_says_what_this_servers_database_keeps_of_what_is_deleted() {
    let server = Server::start("");
    let page = server.get("/privacy", &[]).into_body();
    let is_postgres = matches!(server.database, Database::Postgres(_));
    for words in ["Within 15 seconds", "data for 7 days", "15초 안에", "7일 동안 보관하는데"]
    {
        assert_eq!(page.contains(words), !is_postgres, "{words}");
    }
    for words in ["stay in PostgreSQL’s files", "PostgreSQL의 파일"] {
        assert_eq!(page.contains(words), is_postgres, "{words}");
    }
}

#[test]
fn only_their_owner_can_read_the_databases_files_even_those_that_were_open_to_all() {
    let mut server = Server::on(&Database::sqlite(), "");
    let _host = server.host();
    let modes = |server: &Server| Vec::from_iter(server.database.files("").iter().map(mode));
    assert_eq!(modes(&server), [0o600; 4]);

    server.kill();
    fs::write(server.database.folder().join("alkkagi.db.replaced-1"), "").unwrap();
    for file in server.database.files("") {
        fs::set_permissions(file, PermissionsExt::from_mode(0o644)).unwrap();
    }
    server.restart();
    assert_eq!(modes(&server), [0o600; 5]);
}
