//! A restart shows the same screen, and says the same things.

use std::collections::BTreeSet;

use super::phone::Phone;
use super::pretend::Pretend;
use crate::platform::Event;

/// The nodes that pass by themselves, and those that tell of what is in the player's hand: a pull,
/// the keys' aim, a hint or the map. A copy that is restarted has no server to ask for its rating.
const PASSING: [&str; 12] = [
    "toast",
    "stamp",
    "aim",
    "first-touch",
    "target",
    "hints",
    "guide",
    "hint",
    "power",
    "legend",
    "rating",
    "commentary",
];

/// The lines whose places those take.
const DISPLACED: [(&str, &[&str]); 3] =
    [("power", &["turn", "helped"]), ("hint", &["turn", "helped"]), ("legend", &["score", "fix"])];

/// The screen's name, and each node's id with what it says.
pub fn what_is_said(phone: &Phone) -> Vec<(String, String)> {
    let nodes = phone.nodes().iter().filter(|node| !PASSING.contains(&node.id.as_str()));
    // A stone's label says whether it is selected, and "places" says where it is.
    let nodes = nodes.map(|node| match node.id.starts_with("stone-") {
        true => (node.id.clone(), String::new()),
        false => (node.id.clone(), format!("{} {:?}", node.label, node.checked)),
    });
    nodes.chain([("screen".to_owned(), phone.navigator.front_name().to_owned())]).collect()
}

#[track_caller]
pub fn assert_restart_changes_nothing(phone: &Phone) {
    let system = Pretend { events: Vec::new(), ..phone.platform.clone() };
    let mut restarted = system.launch_without_skipping_guide();
    restarted.settle();
    // A replay that was paused during a flick comes back at that flick's end, with another count.
    let is_counting = phone.said("remark").is_some_and(|it| it.starts_with("Stones left"));
    let is_displaced = |id: &str| {
        phone.page.is_pulling && id == "status"
            || is_counting && id == "remark"
            || DISPLACED.iter().any(|(by, ids)| ids.contains(&id) && phone.said(by).is_some())
    };
    let [before, after] = [phone, &restarted].map(|phone| {
        what_is_said(phone).into_iter().filter(|(id, _)| !is_displaced(id)).collect::<BTreeSet<_>>()
    });
    let [lost, new] = [&before - &after, &after - &before];
    let screen = phone.navigator.front_name();
    assert!(before == after, "the restart of {screen} lost {lost:?}, and brought {new:?}");
}

#[test]
fn at_a_matchs_break_the_plates_and_the_board_show_how_the_game_ended() {
    let choices = ["Classic", "Rows", "Match", "Fewer stones", "Fewer stones"];
    let mut phone = Phone::playing("Two on one device", &choices);
    phone.play_to_the_last_flick();
    let mut killed_mid_slide = phone.platform.clone().launch();
    phone.settle();
    phone.wait(2.0);
    phone.settle();
    assert!(phone.said("title").unwrap().ends_with("won game 1"));
    assert_restart_changes_nothing(&phone);
    killed_mid_slide.settle();
    for restarted in [&phone.platform.clone().launch(), &killed_mid_slide] {
        assert_eq!(restarted.table().position, phone.table().position);
        assert!(restarted.table().position.is_decided() && restarted.shows("Next game"));
    }
}

#[test]
fn the_phone_must_still_be_passed_on() {
    let mut phone = Phone::playing("Two on one device", &["Free placement"]);
    phone.tap("Ready");
    let mut phone = phone.killed_and_restarted();
    phone.expect("Pass the phone to White");
    phone.tap("OK");
    phone.killed_and_restarted().expect("White, place your stones");
}

#[test]
fn the_guide_repeats_no_step_and_stays_at_its_last_card() {
    let mut phone = Pretend::phone().launch_without_skipping_guide();
    for (number, drill) in (1..).zip(crate::app::drills::GUIDE.iter()) {
        phone.expect(&format!("First flicks · {number} of 3"));
        phone.play_at(&drill.position, drill.solution);
        phone = phone.platform.launch_without_skipping_guide();
    }
    phone.expect("You’re ready!");
    assert_restart_changes_nothing(&phone);
}

#[test]
fn a_board_by_link_is_still_there_before_and_after_the_first_flick() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Friends", "By link"]);
    phone.activate("NewGame");
    phone.settle();
    assert_restart_changes_nothing(&phone);
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    phone.expect("Send your move");
    assert_restart_changes_nothing(&phone);
}

#[test]
fn a_reload_keeps_this_tabs_screen_whatever_another_tab_has_saved() {
    let mut first = Pretend::phone().launch();
    let mut second = first.platform.clone().launch();
    first.tap("Settings");
    second.platform.files = first.platform.files.clone();
    second.tap("Learn");
    first.platform.files = second.platform.files;
    first.send(Event::Hidden);
    assert_eq!(first.killed_and_restarted().navigator.front_name(), "SettingsScreen");
}
