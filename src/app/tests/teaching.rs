//! The aim guide, and the chance that is offered after a loss.

use alkkagi_rules::bot::coach::Chance;
use alkkagi_rules::bot::{Falls, Wobble};
use alkkagi_rules::physics::{Flick, Side};

use super::layout::check_every_layout;
use super::network::World;
use super::phone::{FROM_ROWS, Phone};
use super::study::tap_and_settle;
use crate::app::route::Route;
use crate::app::table::DrillName;
use crate::input::Phase;

#[test]
fn the_aim_guide_shows_a_touch_that_the_stone_would_reach_until_it_is_switched_off() {
    let mut phone = Phone::playing("Play the computer", &[]);
    let (own, target) = (phone.find("Black stone 3"), phone.find("White stone 3"));
    let finger = phone.pull("Black stone 3", 15.0);
    assert!(phone.said("aim").is_some() && !phone.shows("Aim guide"), "it would stop short");
    phone.touch(1, Phase::Move, finger + (own - target).unit() * 100.0);
    // The rows are 7.3 apart, and a stone is 0.76 wide.
    let touching = target + (own - target) * (0.76 / 7.3);
    assert!(phone.find("Aim guide").distance(touching) < 1.0);
    phone.touch(1, Phase::Cancel, finger);

    tap_and_settle(&mut phone, &["Pause", "Settings", "Aim guide", "Back", "Resume"]);
    let mut phone = phone.killed_and_restarted();
    phone.pull("Black stone 3", 115.0);
    assert!(phone.said("aim").is_some() && !phone.shows("Aim guide"));
}

/// Lost to Hard, by barely moving a stone in each turn.
pub fn lost_game() -> Phone {
    let mut phone = Phone::playing("Play the computer", &["Hard"]);
    while phone.table().outcome.is_none() {
        let (stone, _) = phone.table().position.stones_of(Side::Black).next().unwrap();
        phone.play(Flick::nearest(stone, Side::Black.straight_ahead(), 0.03));
        phone.settle();
    }
    phone.wait(3.0);
    phone.settle();
    phone
}

fn chance_on_show(phone: &Phone) -> Chance {
    match phone.navigator.present_routes().pop() {
        Some(Route::Puzzle(DrillName::Missed { chance, .. }, _)) => *chance,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_loss_offers_a_missed_double_which_outlasts_a_restart_and_leads_to_a_rematch() {
    let mut phone = lost_game().killed_and_restarted();
    phone.settle();
    phone.expect("You had a double here");
    assert!(phone.said("best").is_none());
    check_every_layout(&mut phone);
    tap_and_settle(&mut phone, &["Try it"]);
    let Chance { position, flick, .. } = chance_on_show(&phone);
    phone.play_at(&position, Flick::nearest(flick.stone(), flick.angle(), 0.03));

    let mut phone = phone.killed_and_restarted();
    phone.settle();
    phone.expect_all(&["Take 2 with one flick, and stay on.", "Try 2"]);
    check_every_layout(&mut phone);
    let unsteady = Wobble { angle: 0.006, power: 0.02 }.stray(flick, 1.0, -1.0);
    let falls = Falls::between(&position, &position.after(unsteady).unwrap(), Side::Black);
    assert_eq!(falls, Falls { taken: 2, lost: 0 });
    phone.look();
    phone.play_at(&position, unsteady);
    phone.settle();
    phone.expect("Solved on try 2");
    tap_and_settle(&mut phone, &["Play again"]);
    assert_eq!(phone.navigator.front_name(), "Game");
    assert!(phone.table().outcome.is_none() && phone.table().score.white == 1);
}

#[test]
fn in_a_room_the_missed_chance_closes_as_the_rematch_begins() {
    let mut world = World::playing(2, &FROM_ROWS);
    world.lose(0, 1);
    assert!(!world[1].shows("Try it"));
    world.check_layouts(0);
    world[0].tap_all(&["Play again", "Try it"]);
    world[0].expect("The chance you missed");
    world[1].tap("Play again");
    world.run(6.0);
    assert!(world[0].table().outcome.is_none() && !world[0].shows("The chance you missed"));
}
