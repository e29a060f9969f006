//! Faults that players meet in games like this one.

use super::phone::{Phone, THREE_IN_A_ROW};
use crate::input::{Key, Phase};
use crate::platform::Event;

fn two_players() -> Phone {
    Phone::playing("Two on one device", &THREE_IN_A_ROW)
}

#[test]
fn any_frame_rate_and_a_stall_give_the_same_result_in_the_same_time() {
    let play = |hertz: f64, stall: f64| {
        let mut phone = two_players();
        phone.flick("Black stone 2", 60.0);
        phone.wait(stall);
        while !phone.shows("White’s turn") {
            phone.wait(1.0 / hertz);
        }
        (phone.platform.now, phone.nodes().to_vec())
    };
    let (seconds, result) = play(144.0, 0.0);
    assert!(seconds > 1.0);
    for (hertz, stall) in [(30.0, 0.0), (60.0, 0.0), (120.0, 0.0), (60.0, 1.0)] {
        let other = play(hertz, stall);
        assert!((other.0 - seconds).abs() <= 1.0 / hertz);
        assert_eq!(other.1, result);
    }
}

#[test]
fn a_flick_while_stones_move_fires_nothing_and_leaves_nothing_stuck() {
    let mut phone = two_players();
    phone.flick("Black stone 2", 40.0);
    phone.flick("Black stone 1", 80.0);
    phone.press(&[Key::Confirm]);
    phone.flick("White stone 1", -80.0);
    phone.settle();
    phone.expect("Turn 2 of 100");
    phone.expect("White’s turn");

    phone.flick("White stone 1", -80.0);
    phone.expect("Sliding…");
}

#[test]
fn play_again_does_nothing_while_stones_move_and_works_afterwards() {
    let mut phone = two_players();
    phone.play_to_the_last_flick();
    assert!(!phone.shows("Play again"));
    phone.press(&[Key::Confirm]);
    phone.send(Event::Activate("PlayAgain".to_owned()));
    phone.settle();
    phone.tap("Play again");
    phone.expect("Turn 1 of 100");
}

#[test]
fn your_pull_works_in_the_frame_that_the_opponents_stones_stop() {
    let mut phone = Phone::playing("Play the computer", &[]);
    phone.flick("Black stone 3", 12.0);
    while !phone.shows("Turn 3 of 100") {
        phone.wait(0.02);
    }
    phone.press(&[Key::Confirm]);
    phone.expect("Sliding…");
}

#[test]
fn a_pull_that_the_system_takes_is_cancelled_and_the_next_one_works() {
    let interruptions: [fn(&mut Phone); 5] = [
        |phone| phone.touch(1, Phase::Cancel, phone.find("Board")),
        |phone| phone.send(Event::Interrupted),
        |phone| phone.send(Event::Hidden),
        |phone| phone.send(Event::Covered),
        |phone| (phone.platform.viewport.width, phone.platform.viewport.height) = (844.0, 390.0),
    ];
    for interrupt in interruptions {
        let mut phone = two_players();
        let finger = phone.pull("Black stone 2", 80.0);
        interrupt(&mut phone);
        phone.touch(1, Phase::Up, finger);
        phone.expect("Black’s turn");

        phone.flick("Black stone 1", 80.0);
        phone.expect("Sliding…");
    }
}

#[test]
fn hiding_pauses_a_shot_and_it_goes_on_from_there() {
    let mut phone = two_players();
    phone.flick("Black stone 2", 60.0);
    phone.wait(0.1);
    // A system may report the hiding only when the app comes back.
    phone.platform.now += 600.0;
    phone.send(Event::Hidden);
    phone.send(Event::Shown);
    phone.settle();
    phone.tap("Resume");
    phone.wait(0.1);
    phone.expect("Sliding…");
}
