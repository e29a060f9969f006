//! The first launch.

use alkkagi_rules::bot::Rank;
use alkkagi_rules::physics::Vector;

use super::layout::{check, devices};
use super::network::LINK;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::input::Phase;
use crate::platform::Event;

fn drag(phone: &mut Phone, x: f64, y: f64) {
    let from = phone
        .nodes()
        .iter()
        .find(|node| node.id == "stone-0")
        .map(|node| phone.find(&node.label))
        .unwrap();
    for (phase, by) in [(Phase::Down, 0.0), (Phase::Move, 1.0), (Phase::Up, 1.0)] {
        phone.touch(1, phase, from + Vector::new(x, y) * by);
    }
}

#[test]
fn three_clumsy_pulls_finish_the_guide_which_ends_in_the_first_ranks_match() {
    for (system, length) in devices().zip([14.0, 60.0, 200.0].into_iter().cycle()) {
        let mut phone = system.launch_without_skipping_guide();
        for aside in [0.3, -0.4, 0.0] {
            phone.wait(1.0);
            check(&phone);
            drag(&mut phone, aside * length, length);
            for _ in 0..12 {
                phone.wait(0.5);
            }
        }
        check(&phone);
        assert!(phone.shows("You’re ready!") || phone.shows("준비 끝!"), "{:?}", phone.nodes());
        phone.activate("Challenge");
        let phone = phone.platform.launch_without_skipping_guide();
        assert_eq!(
            (phone.navigator.front_name(), phone.table().challenge.map(|it| it.rank)),
            ("Game", Some(Rank::FIRST))
        );
    }
}

#[test]
fn a_guide_that_is_interrupted_goes_on_from_the_same_flick() {
    let mut phone = Pretend::phone().launch_without_skipping_guide();
    drag(&mut phone, 0.0, 90.0);
    (0..12).for_each(|_| phone.wait(0.5));
    phone.platform.launch_without_skipping_guide().expect("First flicks · 2 of 3");
}

#[test]
fn a_swipe_at_the_target_fires_nothing_and_is_answered_with_the_pull_or_the_choice_to_push() {
    for system in devices() {
        let mut phone = system.launch_without_skipping_guide();
        drag(&mut phone, 5.0, -90.0);
        phone.wait(0.1);
        check(&phone);
    }
    let mut phone = Pretend::phone().launch_without_skipping_guide();
    let before = phone.find("Black stone 1");
    drag(&mut phone, 5.0, -90.0);
    phone.wait(1.5);
    phone.expect("Other way! Pull back from the target, like a slingshot.");
    assert!(
        phone.find("Black stone 1") == before && phone.platform.moving,
        "the ghost finger shows it again"
    );

    phone.tap("I’d rather push");
    drag(&mut phone, 5.0, -90.0);
    for _ in 0..10 {
        phone.wait(0.5);
    }
    phone.expect("First flicks · 2 of 3");
    phone.tap_all(&["Skip", "Friends", "Two on one device", "Classic", "Rows", "Start"]);
    phone.flick("Black stone 3", -90.0);
    phone.settle();
    phone.expect("White, stones left: 4");
}

#[test]
fn the_guide_is_skipped_for_a_link_and_for_anyone_who_has_opened_the_app_before() {
    let mut system = Pretend::phone();
    system.events.push(Event::Link(LINK.to_owned()));
    let mut phone = system.launch_without_skipping_guide();
    assert_eq!(phone.navigator.front_name(), "Room");
    phone.send(Event::Back);
    assert_eq!(phone.navigator.front_name(), "Home");

    let earlier = Pretend::phone()
        .with_file("settings.json", r#"{"version":1,"data":{"has_flicked":false}}"#);
    assert_eq!(earlier.launch_without_skipping_guide().navigator.front_name(), "Home");
}
