//! What is stored, and what happens when it cannot be read or written.

use alkkagi_online::client::SocketEvent;
use alkkagi_rules::physics::Side;

use super::phone::Phone;
use super::pretend::{Pretend, Wire};
use crate::app::saves::{PastGame, decode, encode};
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
            r#"{"type":"hello","protocol":1,"secret":"000102030405060708090a0b0c0d0e0f","features":["janggi","scatter","match","handicap","people"],"name":{"alias":1793}}"#.into(),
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

#[test]
fn the_newest_version_of_each_save_opens_whole() {
    let files = [
        ("settings.json", include_str!("../../../tests/samples/saves/2/settings.json")),
        ("progress.json", include_str!("../../../tests/samples/saves/2/progress.json")),
        ("retry.json", include_str!("../../../tests/samples/saves/2/retry.json")),
        ("game.json", include_str!("../../../tests/samples/saves/3/game.json")),
    ];
    let system =
        files.into_iter().fold(Pretend::phone(), |it, (name, text)| it.with_file(name, text));
    let mut phone = system.launch();
    phone.expect("Game 1 is over");
    let profile = &phone.shared.profile;
    let written = [encode(&profile.settings), encode(&profile.progress), encode(&profile.retry)];
    for ((name, sample), written) in files.into_iter().zip(written) {
        assert_eq!(written.unwrap(), sample.trim(), "{name}");
    }
    phone.tap("Next game");
    phone.settle();
    phone.expect("Your turn");
}
