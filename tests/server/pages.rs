//! What the server says over plain HTTP.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Server, create};

pub fn add_web_client(server: &Server) {
    let root = server.folder.path().join("dist/web");
    fs::create_dir_all(root.join("static/1")).unwrap();
    for (name, contents) in [
        ("index.html", include_str!("../../web/public/index.html")),
        ("static/1/a.wasm", "plain"),
        ("static/1/a.wasm.gz", "small"),
        ("static/1/a.wasm.br", "smaller"),
    ] {
        fs::write(root.join(name), contents).unwrap();
    }
}

#[test]
fn the_invite_page_shows_the_room_and_a_preview_and_takes_no_seat() {
    let server = Server::start("--public-url https://example.test");
    let (mut host, code) = server.host();
    let (code, path) =
        (code.as_str().unwrap(), format!("/r/{}", code.as_str().unwrap().to_lowercase()));
    let app_alone = server.get(&path, &[]).into_body();
    assert!(
        app_alone.contains("alkkagi://join?server=https%3A%2F%2Fexample.test")
            && !app_alone.contains("Play here")
    );
    assert!(server.log().contains("there is no web client"));

    add_web_client(&server);
    let page = server.get(&format!("{path}?utm_source=chat"), &[]).into_body();
    for part in [
        r#"og:title" content="Come and play Alkkagi""#,
        r#"og:description" content="Classic · 1 : 1 · 3 stones a side""#,
        r#"og:image" content="https://example.test/preview.jpg""#,
        &format!(r#"<a href="/?join={code}">Play here</a>"#),
        "1 of 2 seats taken",
        "<canvas",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(
        server.get(&path, &[("accept-language", "ko-KR,en;q=0.8")]).body().contains("여기서 하기")
    );
    host.assert_quiet();
}

#[test]
fn kakaotalk_is_first_offered_a_way_out_to_the_phones_own_browser() {
    let server = Server::start("--public-url https://example.test");
    add_web_client(&server);
    let (mut host, code) = server.host();
    let code = code.as_str().unwrap();
    let page = |agent| server.get(&format!("/r/{code}"), &[("user-agent", agent)]).into_body();

    let in_chat = page("Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile/15E148 KAKAOTALK 10.8.5");
    let links: Vec<_> =
        in_chat.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    let way_out =
        format!("kakaotalk://web/openExternal?url=https%3A%2F%2Fexample.test%2Fr%2F{code}");
    assert_eq!(links[..2], [way_out, format!("/?join={code}")]);
    assert!(!page("Mozilla/5.0 (iPhone) Version/17.0 Safari/604.1").contains("kakaotalk:"));
    host.assert_quiet();
}

#[test]
fn a_bad_invite_page_names_the_cause_and_echoes_nothing() {
    let server = Server::start("");
    for (code, cause) in [
        ("K7MP", "has closed"),
        ("K7", "cut off"),
        ("K7M0", "never has I, L, O"),
        ("%3Cscript%3Ealert", "ask for it again"),
    ] {
        let page = server.get(&format!("/r/{code}"), &[]);
        assert!(
            page.status() == 404 && page.body().contains(cause) && !page.body().contains("<script"),
            "{code}"
        );
    }
}

#[test]
fn an_invite_link_opens_however_a_chat_app_has_changed_it() {
    let server = Server::start("");
    let (_host, code) = server.host();
    let code = code.as_str().unwrap();
    for path in [
        format!("/R/{code}"),
        format!("/r/{code}/"),
        format!("/r/{code})."),
        format!("/r/{}%20{}", &code[..2], &code[2..]),
        // 에서, in UTF-8 and in EUC-KR.
        format!("/r/{code}%EC%97%90%EC%84%9C"),
        format!("/r/{code}/%BF%A1%BC%AD"),
    ] {
        let page = server.get(&path, &[]);
        assert!(page.status() == 200 && page.body().contains(&format!(">{code}<")), "{path}");
    }
}

#[test]
fn a_replay_link_that_a_chat_app_has_changed_leads_to_the_game() {
    let server = Server::start("");
    add_web_client(&server);
    for path in ["/replay/", "/REPLAY", "/replay%23AX-_9", "/replay/%23AX%EC%97%90"] {
        assert!(server.get(path, &[]).body().contains("<canvas"), "{path}");
    }
    assert_eq!(server.get("/replays", &[]).status(), 404);
}

#[test]
fn the_page_of_a_closed_room_says_so_and_offers_a_new_one() {
    let server = Server::start("");
    add_web_client(&server);
    let offer = r#"<a href="/?new">Make a new room</a>"#;
    let page = server.get("/r/K7MP", &[]).into_body();
    assert!(page.contains("<h1>The room has closed</h1>") && page.contains(offer));
    assert!(!server.get("/r/K7M0", &[]).body().contains(offer));
}

#[test]
fn the_invite_page_names_free_placement_as_the_lobby_does() {
    let server = Server::start("");
    let mut create = create();
    create["free_placement"] = true.into();
    let mut host = server.player('a');
    let path = format!("/r/{}", host.ask(create)["code"].as_str().unwrap());
    assert!(server.get(&path, &[]).body().contains("Free placement · 1 : 1 · 3 stones a side"));
}

#[test]
fn any_other_404_is_a_page_with_a_way_home() {
    let server = Server::start("");
    let home = server.get("/", &[]).into_body();
    assert!(home.contains("This server is for the app") && !home.contains("<a "));

    add_web_client(&server);
    for path in ["/nothing/here", "/r/", "/static/2/a.wasm", "/.well-known/assetlinks.json"] {
        for (language, label) in [("en", "Play Alkkagi"), ("ko", "알까기 하러 가기")] {
            let page = server.get(path, &[("accept-language", language)]);
            assert_eq!(page.status(), 404, "{path}");
            assert!(page.body().contains(&format!(r#"<a href="/">{label}</a>"#)), "{path}");
            assert!(!page.body().contains("nothing"), "{path}");
        }
    }
}

#[test]
fn the_web_client_is_compressed_typed_and_cached() {
    let server = Server::start("");
    add_web_client(&server);
    for (accepted, encoding, body) in
        [("gzip, deflate", "gzip", "small"), ("gzip, deflate, br, zstd", "br", "smaller")]
    {
        let code = server.get("/static/1/a.wasm", &[("accept-encoding", accepted)]);
        let headers = ["content-type", "content-encoding", "vary", "cache-control"]
            .map(|name| code.headers()[name].to_str().unwrap());
        let for_ever = "public, max-age=31536000, immutable";
        assert_eq!(headers, ["application/wasm", encoding, "accept-encoding", for_ever]);
        assert_eq!(code.body(), body);
    }
    assert_eq!(server.get("/static/1/a.wasm", &[]).body(), "plain");
    assert!(server.get("/replay", &[]).body().contains("<canvas"));
    for fresh in ["/", "/static/2/a.wasm"] {
        assert_eq!(server.get(fresh, &[]).headers()["cache-control"], "no-cache");
    }
}

#[test]
fn health_metrics_and_logs_are_for_machines_to_read() {
    let server = Server::start("");
    let (mut host, code) = server.host();
    host.refused("?", "malformed");
    assert_eq!(server.get("/healthz", &[]).status(), 200);
    server.wait_for_metric("alkkagi_rooms 1");
    server.wait_for_metric(r#"alkkagi_refusals_total{code="malformed"} 1"#);
    let log: Vec<Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(log.iter().any(|line| line["message"] == "room created" && line["room"] == code));
}

#[test]
fn the_server_vouches_for_the_apps_in_its_settings() {
    let paths = ["/.well-known/assetlinks.json", "/.well-known/apple-app-site-association"];
    assert_eq!(paths.map(|path| Server::start("").get(path, &[]).status()), [404; 2]);

    // As apksigner prints one, and as keytool and Google Play do.
    let (plain, with_colons) = ("ab".repeat(32), ["0F"; 32].join(":"));
    let server = Server::start(&format!(
        "--android-certificate {plain},{with_colons} --apple-app ABCDE12345.app.alkkagi"
    ));
    let [android, apple] = paths.map(|path| {
        let response = server.get(path, &[]);
        assert_eq!(response.headers()["content-type"], "application/json");
        serde_json::from_str::<Value>(response.body()).unwrap()
    });
    let fingerprints = [["AB"; 32].join(":"), with_colons];
    let target = json!({"namespace": "android_app", "package_name": "app.alkkagi", "sha256_cert_fingerprints": fingerprints});
    assert_eq!(
        android,
        json!([{"relation": ["delegate_permission/common.handle_all_urls"], "target": target}])
    );
    let details = json!([{"appIDs": ["ABCDE12345.app.alkkagi"], "components": [{"/": "/r/*"}, {"/": "/replay"}, {"/": "/s/*"}, {"/": "/play"}, {"/": "/progress"}]}]);
    assert_eq!(apple, json!({"applinks": {"details": details}}));
}
