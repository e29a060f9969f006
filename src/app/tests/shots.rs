//! Sending a shot, and being sent one.

use std::f64::consts::FRAC_PI_2;

use alkkagi_online::protocol::{Link, SharedShot};
use alkkagi_rules::physics::Flick;

use super::layout::{check, devices};
use super::phone::Phone;
use super::pretend::Pretend;
use super::study::HISTORY;
use crate::input::Key;
use crate::platform::Event;

pub const DOUBLE: &str = include_str!("../../../tests/samples/shots/1.txt");

fn share(phone: &mut Phone) -> String {
    phone.platform.clipboard = Some(String::new());
    phone.tap("Share this shot");
    phone.platform.clipboard.clone().unwrap()
}

pub fn shot_in(text: &str) -> SharedShot {
    let Ok(Link::Shot(shot)) = Link::find(text) else { panic!("no shot in {text}") };
    shot
}

#[test]
fn a_great_flick_can_be_shared_until_the_next_and_whoever_opens_it_can_try_it() {
    let mut phone = Phone::playing("Two on one device", &["Classic", "Match"]);
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    assert!(!phone.shows("Share this shot"));
    phone.play(Flick::nearest(7, 3.0 * FRAC_PI_2 - 0.08, 0.8));
    phone.settle();
    let link = share(&mut phone);
    assert!(link.starts_with("https://home.test/s/"), "{link}");
    phone.flick("Black stone 2", 12.0);
    phone.settle();
    assert!(!phone.shows("Share this shot"));

    let mut friend = Pretend::phone().launch_without_skipping_guide();
    friend.send(Event::Link(link));
    assert!(!friend.shows("Try it yourself"), "it is played first");
    friend.settle();
    friend.expect("Took 1 and lost 1.");
    friend.tap("Try it yourself");
    friend.expect("Take 1 with one flick, and lose no more than 1.");
    assert!(
        friend.find("White stone 1").y > friend.find("Black stone 2").y,
        "White flicked, and is nearest"
    );
    friend.tap("Hint");
    friend.press(&[Key::Confirm]);
    friend.settle();
    friend.expect("Solved on try 1, with help");
}

#[test]
fn any_step_of_a_replay_can_be_shared() {
    let mut phone = Pretend::phone().with_file("history.json", HISTORY).launch();
    for id in ["Learn", "Replays", "Watch(0)", "Viewer(Next)"] {
        phone.activate(id);
    }
    let first = phone.shared.profile.history()[0].replay.0.history()[1].last_turn().unwrap().flick;
    assert_eq!(Some(shot_in(&share(&mut phone)).trajectory().flick()), first);
}

#[test]
fn a_shared_shots_screens_fit_every_device_and_a_bad_link_says_why() {
    for system in devices() {
        let mut phone = system.launch();
        phone.send(Event::Link(DOUBLE.to_owned()));
        for _ in 0..14 {
            phone.wait(0.5);
        }
        check(&phone);
        phone.activate("Try");
        check(&phone);
    }
    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link(DOUBLE[..60].to_owned()));
    phone.expect("The link has been cut off. Copy all of it, or ask for it again.");
}
