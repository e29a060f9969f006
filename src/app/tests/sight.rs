//! Large text and small windows.

use alkkagi_rules::physics::Vector;

use super::layout::{check, check_words, phones, tour};
use super::phone::Phone;
use super::pretend::Pretend;
use super::shots::DOUBLE;
use crate::app::shared::Toast;
use crate::app::ui::Kind;
use crate::input::Phase;
use crate::platform::Event;

fn size_of(phone: &Phone, wanted: &str) -> f32 {
    let size = phone.page.shapes.iter().find_map(|shape| match &shape.kind {
        Kind::Text { text, size, .. } if text == wanted => Some(*size),
        _ => None,
    });
    size.unwrap()
}

#[test]
fn every_screen_fits_or_scrolls_with_text_twice_the_size() {
    for system in phones() {
        tour(Pretend { text_scale: Some(2.0), ..system }, |phone| check(phone));
    }
}

#[test]
fn every_word_of_every_screen_is_there_with_text_twice_the_size() {
    let common = |system: &Pretend| system.viewport.width.min(system.viewport.height) == 360.0;
    for system in phones().filter(common) {
        tour(system, check_words);
    }
}

#[test]
fn a_shared_shot_is_played_in_sight_with_large_text() {
    for system in phones() {
        let mut phone = Pretend { text_scale: Some(2.0), ..system }.launch();
        phone.send(Event::Link(DOUBLE.to_owned()));
        let [_, top, _, height] = phone.nodes().iter().find(|it| it.id == "board").unwrap().rect;
        assert!(top > 0.0 && top + height < phone.viewport.height && height > 170.0);
    }
}

#[test]
fn a_flung_list_glides_to_rest_and_is_where_it_was_left_after_a_drill() {
    let mut phone = Pretend::sized(360.0, 400.0).launch();
    phone.tap_all(&["Learn", "Drills"]);
    phone.look();
    let place = |phone: &Phone| phone.find("Janggi").y;
    let start = place(&phone);
    for (phase, y) in
        [(Phase::Down, 300.0), (Phase::Move, 290.0), (Phase::Move, 280.0), (Phase::Up, 280.0)]
    {
        phone.platform.now += 0.02;
        phone.touch(1, phase, Vector::new(180.0, y));
    }
    phone.settle();
    let glided = place(&phone);
    assert!(glided < start - 60.0, "{start} to {glided}");
    phone.send(Event::Wheel(-30.0));
    phone.activate("Start(12)");
    phone.tap("Back");
    assert!((place(&phone) - glided - 30.0).abs() < 0.01);
}

fn at_board(width: f32, height: f32, text_scale: f32) -> Phone {
    let mut phone =
        Pretend { text_scale: Some(text_scale), ..Pretend::sized(width, height) }.launch();
    phone.tap_all(&["Play the computer", "Start"]);
    phone.wait(1.0);
    phone
}

#[test]
fn the_words_round_a_board_grow_too_and_leave_most_of_it() {
    for (width, height, least_growth) in [(360.0, 640.0, 1.3), (412.0, 915.0, 2.0)] {
        let [usual, large] = [1.0, 2.0].map(|scale| at_board(width, height, scale));
        for words in ["Your turn", "Computer", "Easy", "Undo"] {
            let growth = size_of(&large, words) / size_of(&usual, words);
            assert!(growth >= least_growth - 0.01, "{words:?} grows {growth} times at {width}");
        }
        let row = |phone: &Phone| phone.find("Black stone 5").x - phone.find("Black stone 1").x;
        for scale in [1.1, 1.15, 1.2, 1.3, 1.4, 2.0] {
            let share = row(&at_board(width, height, scale)) / row(&usual);
            assert!(share >= 0.85, "{share} of the board at {width}, with text of {scale}");
        }
    }
}

#[test]
fn a_finger_scrolls_to_a_large_button_without_pressing_any_on_the_way() {
    let usual = Pretend::sized(640.0, 360.0);
    let mut phone = Pretend { text_scale: Some(2.0), ..usual.clone() }.launch();
    assert!(size_of(&phone, "Learn") >= 2.0 * size_of(&usual.launch(), "Learn"));
    phone.tap("Settings");
    assert!(phone.find("Your name").y > 360.0);
    phone.look();
    for _ in 0..4 {
        for (phase, y) in [(Phase::Down, 340.0), (Phase::Move, 100.0), (Phase::Up, 100.0)] {
            phone.touch(1, phase, Vector::new(320.0, y));
        }
    }
    assert_eq!(phone.navigator.front_name(), "SettingsScreen");
    assert!(phone.find("Your name").y < 360.0 && phone.shared.profile.settings.sound);
}

#[test]
fn a_toast_is_twice_the_size_too_and_takes_the_lines_it_needs() {
    let text = "Unmistakably extraordinary";
    for (scale, line) in [(1.0, text), (2.0, "extraordinary")] {
        let mut phone =
            Pretend { text_scale: Some(scale), ..Pretend::sized(360.0, 640.0) }.launch();
        phone.shared.toast = Some(Toast { text: text.to_owned(), until: f64::MAX });
        phone.wait(0.1);
        assert_eq!(size_of(&phone, line), 15.0 * scale);
    }
}

#[test]
fn a_button_is_48_dp_in_a_small_window_too() {
    for (width, height) in [(240.0, 400.0), (400.0, 240.0), (320.0, 320.0)] {
        tour(Pretend::sized(width, height), |phone| {
            for button in &phone.page.buttons {
                assert!(button.rect.size().min_element() >= 47.99, "{button:?} in {width} wide");
            }
        });
    }
}
