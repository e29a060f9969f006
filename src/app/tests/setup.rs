//! The set-up page: its defaults, and choices that rule each other out.

use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::Kit;

use super::phone::Phone;
use super::pretend::Pretend;

fn with_settings(data: &str) -> Phone {
    Pretend::phone()
        .with_file("settings.json", format!(r#"{{"version":1,"data":{data}}}"#))
        .launch()
}

fn started(phone: &mut Phone, way: &[&str]) -> Setup {
    phone.tap_all(way);
    phone.tap("Start");
    let setup = phone.table().setup.with_seed(0);
    phone.tap_all(&["Pause", "Home"]);
    setup
}

#[test]
fn people_get_one_game_on_posts_and_the_computer_the_rows_until_the_player_chooses() {
    let fair = Setup::usual(Kit::Posts).with_scatter(true);
    let mut new = Pretend::phone().launch_without_skipping_guide();
    new.tap("Skip");
    for mut phone in [new, with_settings(r#"{"rules":"classic","stones":5,"scatter":false}"#)] {
        assert_eq!(started(&mut phone, &["Friends", "Two on one device"]), fair);
        assert_eq!(started(&mut phone, &["Play the computer"]), Setup::default());
        started(&mut phone, &["Friends", "Two on one device", "Match"]);
        let mut phone = phone.killed_and_restarted();
        assert_eq!(started(&mut phone, &["Friends", "Two on one device"]), fair.with_match(true));
    }
    let mut phone = with_settings(r#"{"match":true}"#);
    assert_eq!(
        started(&mut phone, &["Friends", "Two on one device"]),
        Setup::default().with_match(true)
    );
}

#[test]
fn a_choice_that_another_rules_out_is_named_and_comes_back() {
    let mut phone = with_settings("{}");
    phone.tap_all(&["Friends", "Two on one device", "A stone more for Black", "Janggi"]);
    phone.expect("Janggi has no Scatter, so it starts in rows.");
    assert!(phone.page.button("Opening(Scatter)").is_none());
    phone.tap("Free placement");
    phone.expect_all(&["Free placement has no handicap.", "No handicap"]);
    let setup = started(&mut phone, &["Classic", "Scatter"]);
    assert!(setup.is_scattered() && setup.handicap().is_some());
}

#[test]
fn every_set_up_is_one_page_on_a_common_phone() {
    for language in ["en", "ko"] {
        let mut system = Pretend::sized(360.0, 640.0);
        system.preferences.language = language.to_owned();
        let mut phone = system.launch();
        let steps = [
            "Play(Computer)",
            "Start",
            "Pause",
            "Home",
            "Play(Computer)",
            "Back",
            "Friends",
            "Play(OneDevice)",
            "Options",
            "Back",
            "Play(Online)",
            "Party",
            "Options",
        ];
        for id in steps {
            phone.activate(id);
            assert!(phone.page.scrolling.is_none(), "{id} in {language}");
        }
    }
}

#[test]
fn the_options_are_folded_away_and_any_that_is_unusual_is_still_named() {
    let mut phone = Pretend::phone().launch();
    phone.tap("Play the computer");
    assert!(phone.shows("Master") && !phone.shows("Match") && phone.draws("Classic"));
    let place = phone.find("Options");
    phone.tap_all(&["Options", "Match", "Fewer stones"]);
    assert_eq!(phone.find("Done"), place, "a second tap must not change the game");

    let mut phone = phone.killed_and_restarted();
    phone.tap("Done");
    assert!(!phone.shows("Match") && phone.draws("Classic · Match · 4 a side"));
}
