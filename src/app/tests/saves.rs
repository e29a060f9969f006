//! What is stored, and what happens when it cannot be read or written.

use alkkagi_online::client::SocketEvent;
use alkkagi_rules::physics::Side;

use super::phone::Phone;
use super::pretend::{Pretend, Wire};
use crate::app::route::Route;
use crate::app::saves::{decode, encode};
use crate::app::table::{LocalTable, PastGame};
use crate::platform::Event;

const GAME: &str = include_str!("../../../tests/samples/saves/1/game.json");
const SETTINGS: &str = include_str!("../../../tests/samples/saves/1/settings.json");

#[test]
fn version_1_of_the_game_and_settings_opens_whole() {
    for game in [GAME.to_owned(), format!("\u{feff}{}", GAME.replace('\n', "\r\n"))] {
        let phone = Pretend::phone()
            .with_file("game.json", game)
            .with_file("settings.json", SETTINGS)
            .launch();
        // Two straight flicks at 60% have each taken the stone opposite.
        let table = phone.table();
        assert_eq!(Side::BOTH.map(|side| table.count(side)), [4, 4]);
        phone.expect_all(&["내 차례", "3/100수", "전적 2 : 1"]);
        let stored: serde_json::Value = serde_json::from_str(SETTINGS).unwrap();
        for (key, value) in stored["data"].as_object().unwrap() {
            let now = serde_json::to_value(&phone.shared.profile.settings).unwrap();
            for choices in ["computer", "people"] {
                assert_eq!(now.get(key).unwrap_or(&now[choices][key]), value);
            }
        }
    }
}

#[test]
fn being_killed_mid_shot_changes_nothing_not_even_the_computers_reply() {
    let play = |killed: bool| {
        let mut phone = Phone::playing("Play the computer", &[]);
        phone.flick("Black stone 3", 80.0);
        phone.wait(0.2);
        let mut phone = if killed { phone.killed_and_restarted() } else { phone };
        phone.settle();
        phone.expect("Turn 3 of 100");
        phone.nodes().to_vec()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_game_left_for_home_waits_there() {
    let mut phone = Phone::playing("Two on one device", &["Marbles"]);
    phone.flick("Red stone 1", 12.0);
    phone.tap("Pause");
    phone.tap("Home");
    let mut phone = phone.killed_and_restarted();
    phone.tap("Continue");
    phone.expect("Blue’s turn");
}

#[test]
fn a_save_that_cannot_be_read_is_set_aside_with_a_message() {
    let damaged = "The save is damaged. It has been set aside as game-2.bad.";
    let newer = "A newer Alkkagi made the save. It has been set aside as game-2.bad.";
    for (save, message) in [
        (GAME.as_bytes()[..90].to_vec(), damaged),
        (vec![], damaged),
        (vec![0xff; 9], damaged),
        (GAME.replace("\"stone\":2", "\"stone\":9").into(), damaged),
        (GAME.replace("\"version\":1", "\"version\":99").into(), newer),
    ] {
        let system = Pretend::phone().with_file("game.json", save.clone());
        let mut phone = system.with_file("game-1.bad", "earlier").launch();
        phone.expect(message);
        phone.tap_all(&["OK", "Play the computer", "Start"]);
        assert_eq!(phone.platform.files["game-2.bad"], save);
        assert_eq!(phone.platform.files["game-1.bad"], b"earlier");
    }
}

#[test]
fn a_save_that_cannot_be_set_aside_is_never_overwritten() {
    let mut system = Pretend::phone().with_file("settings.json", "{");
    system.disk_is_full = true;
    let mut phone = system.launch();
    phone.expect("Saving is not working");
    phone.tap_all(&["OK", "Skip", "Settings", "Sound"]);
    assert_eq!(phone.platform.files["settings.json"], b"{");
    phone.platform.disk_is_full = false;
    phone.frame();
    assert_eq!(phone.platform.files["settings-1.bad"], b"{");
    assert!(!phone.killed_and_restarted().shared.profile.settings.sound);
}

#[test]
fn a_full_disk_is_reported_once_and_saving_recovers() {
    let mut phone = Phone::playing("Two on one device", &[]);
    phone.platform.disk_is_full = true;
    phone.flick("Black stone 1", 12.0);
    phone.tap("OK");
    phone.settle();
    phone.flick("White stone 1", 12.0);
    phone.settle();
    phone.platform.disk_is_full = false;
    phone.flick("Black stone 2", 12.0);
    phone.killed_and_restarted().expect("Turn 4 of 100");
}

#[test]
fn a_tab_that_was_hidden_takes_up_the_other_tabs_progress() {
    let mut first = Phone::playing("Two on one device", &[]);
    let mut second = first.platform.clone().launch();
    second.send(Event::Hidden);
    first.flick("Black stone 1", 12.0);

    second.platform.files = first.platform.files;
    second.send(Event::Shown);
    second.expect("Turn 2 of 100");
}

#[test]
fn version_1_of_the_servers_resumes_its_seat_with_its_secret() {
    let servers = include_str!("../../../tests/samples/saves/1/servers.json");
    let mut phone = Pretend::phone().with_file("servers.json", servers).launch();
    phone.send(Event::Socket(1, SocketEvent::Opened));
    let expected = [
        Wire::Connect("wss://far.test/ws?room=K7MP".into()),
        Wire::Send(
            r#"{"type":"hello","protocol":1,"secret":"000102030405060708090a0b0c0d0e0f","features":["janggi","scatter","match","handicap","people","boards"],"name":{"alias":1793}}"#.into(),
        ),
        Wire::Send(r#"{"type":"join","code":"K7MP","resume":true}"#.into()),
    ];
    assert_eq!(phone.platform.wire, expected.map(|wire| (1, wire)));
}

#[test]
fn saved_formations_of_the_wrong_size_give_way_to_the_standard_rows() {
    let mut phone = Phone::playing("Play the computer", &["Free placement"]);
    let save = phone.platform.files.get_mut("game.json").unwrap();
    *save = str::from_utf8(save).unwrap().replace(r#""stones":5"#, r#""stones":7"#).into();
    let mut phone = phone.killed_and_restarted();
    phone.tap("Ready");
    phone.expect_all(&["Your turn", "Black stone 7", "White stone 7"]);
}

const PAST_GAME: &str =
    r#"{"replay":"AXlX008BAAMgCUAAF3ABCESwH0ADAA","players":{"black":"you","white":"person"}}"#;

fn history_around(entry: &str) -> String {
    format!(r#"{{"version":1,"data":[{PAST_GAME},{entry},{PAST_GAME}]}}"#)
}

#[test]
fn one_damaged_entry_of_the_history_is_set_aside_alone() {
    let damaged = PAST_GAME.replace("AXlX", "LOST");
    for (history, kept) in [
        (history_around(&damaged), 2),
        (history_around(r#""LOST""#), 2),
        // These are no longer JSON.
        (history_around(&damaged[..20]), 2),
        (history_around(&damaged[3..]), 2),
        (history_around(&damaged)[..21 + PAST_GAME.len() + 20].to_owned(), 1),
    ] {
        let phone = Pretend::phone().with_file("history.json", history.clone()).launch();
        phone.expect("That part has been set aside as history-1.bad. Your other replays are kept.");
        let games: Vec<PastGame> = decode(&phone.platform.files["history.json"]).unwrap();
        assert_eq!(games.len(), kept, "{history}");
        let set_aside = str::from_utf8(&phone.platform.files["history-1.bad"]).unwrap();
        assert!(set_aside.contains("LOST") && !set_aside.contains("AXlX"), "{set_aside}");

        let mut phone = phone.killed_and_restarted();
        phone.tap_all(&["Learn", "Replays"]);
        let listed = phone.nodes().iter().filter(|node| node.label.contains("Online · Classic"));
        assert_eq!(listed.count(), kept);
    }
}

#[test]
fn a_history_with_no_readable_entry_or_from_a_newer_release_is_set_aside_whole() {
    let newer = history_around("7").replace(r#""version":1"#, r#""version":99"#);
    for history in [history_around("7").replace("AXlX", "LOST"), newer] {
        let phone = Pretend::phone().with_file("history.json", history.clone()).launch();
        phone.expect("Your stars or replays could not be opened");
        assert_eq!(phone.platform.files["history-1.bad"], history.as_bytes());
    }
}

#[test]
fn a_damaged_entry_that_cannot_be_set_aside_stays_in_the_history_file() {
    let mut system = Pretend::phone().with_file("history.json", history_around("7"));
    system.disk_is_full = true;
    let mut phone = system.launch();
    phone.platform.disk_is_full = false;
    phone.tap_all(&["OK", "Learn", "Replays"]);
    assert!(phone.nodes().iter().any(|node| node.label.contains("Online · Classic")));
    assert_eq!(phone.platform.files["history.json"], history_around("7").as_bytes());
}

/// A phone with the samples of those versions.
fn with_samples(versions: &[(&str, u32)]) -> Phone {
    let add = |system: Pretend, &(name, version)| system.with_file(name, sample(name, version));
    versions.iter().fold(Pretend::phone(), add).launch()
}

fn sample(name: &str, version: u32) -> String {
    let path = format!("{}/tests/samples/saves/{version}/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().trim().to_owned()
}

#[test]
fn the_flags_of_earlier_releases_lead_to_the_screen_that_was_open() {
    let game = sample("game.json", 2).replace(r#""open":false"#, r#""open":true"#);
    let paused = game.replace(r#""open":true"#, r#""open":true,"paused":true"#);
    let retry = sample("retry.json", 2).replace(r#""open":false"#, r#""open":true"#);
    let guide = r#"{"version":2,"data":{"is_new":true,"guide_step":1}}"#.to_owned();
    let queue =
        r#"{"version":1,"data":{"secrets":{},"seat":null,"in_room":false,"in_queue":true}}"#;
    for (name, text, routes) in [
        ("game.json", game.replace(r#""open":true"#, r#""open":false"#), "[]"),
        ("game.json", game, r#"["game"]"#),
        ("game.json", paused, r#"["game","pause"]"#),
        ("retry.json", retry, r#"["retry"]"#),
        ("settings.json", guide, r#"["guide"]"#),
        ("settings.json", sample("settings.json", 2), "[]"),
        ("servers.json", sample("servers.json", 1), r#"["back_to_room"]"#),
        ("servers.json", queue.to_owned(), r#"[{"enter":"stranger"}]"#),
    ] {
        let phone = Pretend::phone().with_file(name, text).launch_without_skipping_guide();
        let saved = str::from_utf8(&phone.platform.files["route.json"]).unwrap();
        assert_eq!(saved, format!(r#"{{"version":1,"data":{routes}}}"#), "{name}");
    }
}

#[test]
fn each_kind_of_route_that_is_saved_is_written_back_the_same() {
    let routes: Vec<Route> = decode(sample("route.json", 1).as_bytes()).unwrap();
    assert_eq!(encode(&routes).unwrap(), sample("route.json", 1));
}

#[test]
fn routes_that_lead_nowhere_or_cannot_be_read_end_at_home_with_no_alarm() {
    let nowhere = r#"["game","pause","retry",{"puzzle":[{"number":99},null]},{"setup":["change",null]},"back_to_room"]"#;
    for routes in [nowhere, r#"["unknown"]"#, "["] {
        let mut system = Pretend::phone().launch().platform;
        system
            .files
            .insert("route.json".into(), format!(r#"{{"version":1,"data":{routes}}}"#).into());
        assert_eq!(system.launch().navigator.front_name(), "Home", "{routes}");
    }
}

#[test]
fn the_saves_of_0_2_become_the_newest_versions_with_nothing_lost() {
    let names = ["settings.json", "progress.json", "retry.json", "game.json", "servers.json"];
    let [released, newest] = [[2, 2, 2, 3, 1], [3, 3, 3, 4, 2]];
    for versions in [released, newest] {
        let phone = with_samples(&names.into_iter().zip(versions).collect::<Vec<_>>());
        let (profile, tables) = (&phone.shared.profile, &phone.shared.tables);
        let written = [
            encode(&profile.settings),
            encode(&profile.progress),
            encode(&tables.retry.as_ref().map(LocalTable::to_save)),
            encode(&tables.local.as_ref().unwrap().to_save()),
            encode(&profile.servers),
        ];
        for ((name, version), written) in names.into_iter().zip(newest).zip(written) {
            assert_eq!(written.unwrap(), sample(name, version), "{name}");
        }
    }
}

#[test]
fn a_match_that_0_2_saved_at_its_break_goes_on() {
    let mut phone = with_samples(&[("game.json", 3)]);
    assert!(phone.said("title").unwrap().ends_with("won game 1"));
    phone.tap("Next game");
    phone.settle();
    phone.expect("Your turn");
}
