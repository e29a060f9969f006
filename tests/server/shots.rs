//! A shot's link, as a chat app's preview meets it.

use std::f64::consts::FRAC_PI_2;
use std::fs;

use alkkagi_online::protocol::SharedShot;
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Flick;
use tiny_skia::Pixmap;

use crate::harness::Server;

/// Black's middle stone, straight ahead.
fn path(power: f64) -> String {
    let shot = Setup::default().opening().trajectory(Flick::nearest(2, FRAC_PI_2, power)).unwrap();
    format!("/s/{}", SharedShot::of(&shot).unwrap())
}

fn picture(server: &Server, path: &str) -> Result<Pixmap, u16> {
    let request = ureq::get(format!("http://{}{path}.png", server.address));
    let response = request.config().http_status_as_error(false).proxy(None).build().call().unwrap();
    let status = response.status().as_u16();
    Pixmap::decode_png(&response.into_body().read_to_vec().unwrap()).or(Err(status))
}

#[test]
fn the_page_is_the_game_under_tags_that_name_a_picture_of_the_shot() {
    let server = Server::start("--public-url https://alkkagi.example");
    let double =
        include_str!("../samples/shots/1.txt").trim().replace("https://alkkagi.example", "");
    let without_game = server.get(&double, &[("accept-language", "ko")]).into_body();
    assert!(without_game.contains("일타이피!") && without_game.contains("href=\"alkkagi://s/"));

    let root = server.folder.path().join("dist/web");
    fs::create_dir_all(&root).unwrap();
    fs::write(root.join("index.html"), include_str!("../../web/public/index.html")).unwrap();
    let page = server.get(&format!("{double}.?utm_source=chat"), &[]).into_body();
    let image = format!(r#"property="og:image" content="https://alkkagi.example{double}.png""#);
    for part in
        [image.as_str(), r#"content="Double! A shot in Alkkagi""#, "<base href=\"/\">", "glcanvas"]
    {
        assert!(page.contains(part), "no {part} in {page}");
    }
}

#[test]
fn the_picture_has_the_stones_where_they_stood_and_a_cross_where_one_fell() {
    let server = Server::start("");
    let [takes, falls_short] = [0.6, 0.3].map(|power| picture(&server, &path(power)).unwrap());
    assert_eq!((takes.width(), takes.height()), (1200, 630));
    // The board is 560 pixels across, so the rows are 184 from its middle.
    let red =
        |picture: &Pixmap, x, y| picture.pixel(x, y).map(|it| (it.red(), it.green())).unwrap();
    assert!(red(&takes, 604, 503).0 < 40 && red(&takes, 604, 135).0 > 240);
    assert_eq!(red(&takes, 613, 35), (0xd2, 0x3a));
    assert_ne!(red(&falls_short, 613, 35), (0xd2, 0x3a));
}

#[test]
fn a_picture_is_drawn_once_and_an_address_may_ask_for_only_so_many_new_ones() {
    let server = Server::start("--picture-rate 2");
    for power in [0.5, 0.6, 0.5, 0.6, 0.5] {
        assert!(picture(&server, &path(power)).is_ok());
    }
    assert_eq!(picture(&server, &path(0.7)).err(), Some(429));
    assert_eq!(server.metric("alkkagi_pictures_total"), 2);
    assert_eq!(server.get(&path(0.7), &[]).status(), 200, "the shot itself still opens");
}

#[test]
fn a_bad_or_oversized_link_is_refused_with_nothing_drawn() {
    let (server, good) = (Server::start(""), path(0.6));
    for (path, status, cause) in [
        (good[..40].to_owned(), 404, "cut off"),
        (good.replacen("AAA", "ABA", 1), 404, "altered"),
        ("/s/%3Cscript%3E".to_owned(), 404, "cut off"),
        (format!("/s/{}", "A".repeat(5_000)), 414, "too long"),
    ] {
        let page = server.get(&path, &[]);
        assert!(
            page.status() == status && page.body().contains(cause),
            "{path}: {}",
            page.status()
        );
        assert!(!page.body().contains("<script"));
        assert_eq!(picture(&server, &path).err(), Some(status));
    }
    assert_eq!(server.metric("alkkagi_pictures_total"), 0);
}
