//! Nothing that a player has earned or begun is lost: not to a full disk, another tab or a new game.

use alkkagi_online::protocol::Secret;

use super::matches::win_match;
use super::network::World;
use super::phone::{Phone, THREE_IN_A_ROW};
use super::pretend::Pretend;
use super::study::tap_and_settle;
use crate::platform::{Event, Wake};

#[test]
fn a_rank_won_on_a_full_disk_is_saved_once_there_is_room_with_no_further_input() {
    let mut phone = Pretend::phone().launch();
    phone.tap("Challenge Kkuri");
    phone.platform.disk_is_full = true;
    phone.shared.profile.settings.sound = false;
    phone.frame();
    phone.tap("OK");
    win_match(&mut phone);
    phone.settle();
    phone.platform.disk_is_full = false;
    let Wake::After(seconds) = phone.platform.wake else { panic!("it would never try again") };
    phone.wait(seconds);
    assert_eq!(phone.platform.wake, Wake::OnEvent);
    let profile = phone.killed_and_restarted().shared.profile;
    assert_eq!((profile.progress.ranks_beaten, profile.history().len()), (1, 1));
}

#[test]
fn an_online_game_that_ends_in_a_hidden_tab_joins_the_games_of_another() {
    let mut world = World::playing(2, &[]);
    world[1].send(Event::Hidden);
    let mut system = world[1].platform.clone();
    system.files.remove("servers.json");
    let mut other = system.launch();
    other.tap_all(&[&["Friends", "Two on one device"], &THREE_IN_A_ROW[..], &["Start"]].concat());
    other.play_to_the_last_flick();
    world[1]
        .platform
        .files
        .insert("history.json".into(), other.platform.files["history.json"].clone());

    world[0].tap_all(&["Menu", "Leave", "Leave"]);
    world.run(2.0);
    other.platform.files = world[1].platform.files.clone();
    assert_eq!(other.killed_and_restarted().shared.profile.history().len(), 2);
}

#[test]
fn what_two_tabs_do_to_the_same_saves_is_all_kept() {
    let mut first = Pretend::phone().launch();
    let mut second = Pretend { seed: 100, ..first.platform.clone() }.launch();
    let work = |phone: &mut Phone, setting, drill: usize, day: &str, server: &str| {
        phone.tap_all(&["Settings", setting, "Back", "Learn", "Drills"]);
        phone.activate(&format!("Start({drill})"));
        phone.tap("Hint");
        phone.press(&[crate::input::Key::Confirm]);
        phone.settle();
        phone.tap_all(&["Drills", "Back", "Back", "Friends", "By link", "New game"]);
        phone.flick("Black stone 1", 12.0);
        let profile = &mut phone.shared.profile;
        profile.servers.secrets.insert(server.parse().unwrap(), Secret([drill as u8; 16]));
        profile.progress.note_day(
            day.parse().unwrap(),
            alkkagi_rules::daily::Day { tries: 1, ..Default::default() },
        );
        phone.frame();
    };
    work(&mut first, "Sound", 0, "2027-01-01", "one.test");
    second.platform.files = first.platform.files;
    work(&mut second, "Haptics", 1, "2027-01-02", "two.test");

    let profile = second.killed_and_restarted().shared.profile;
    assert!(!profile.settings.sound && !profile.settings.haptics);
    let counts = [
        profile.stars().sum(),
        profile.progress.days.len(),
        profile.servers.secrets.len(),
        profile.links.listed().len(),
    ];
    assert_eq!(counts, [2; 4]);
}

#[test]
fn a_game_with_flicks_in_it_is_replaced_only_after_a_question() {
    let mut phone = Pretend::phone().launch();
    phone.tap("Challenge Kkuri");
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    phone.tap_all(&["Pause", "Home"]);
    let saved = phone.platform.files["game.json"].clone();
    let ways: [&[&str]; 3] = [
        &["Play the computer", "Start"],
        &["Back", "Ranks", "Challenge Kkuri"],
        &["Back", "Friends", "Two on one device", "Start"],
    ];
    for way in ways {
        tap_and_settle(&mut phone, way);
        phone.expect("Give up your game?");
        phone.tap("Not now");
        assert_eq!(phone.platform.files["game.json"], saved);
    }
    phone.tap_all(&["Start", "Start the new one"]);
    phone.expect("Black’s turn");
}

#[test]
fn safari_is_warned_of_once_and_only_when_there_is_progress_to_lose() {
    let safari = Pretend { is_safari: true, ..Pretend::phone() };
    assert!(!safari.clone().launch().shows("Keep your progress"));
    let mut phone = safari.with_file("stars.json", r#"{"version":1,"data":{"pull-1":3}}"#).launch();
    phone.expect("Keep your progress");
    phone.tap("OK");
    assert!(!phone.killed_and_restarted().shows("Keep your progress"));
}
