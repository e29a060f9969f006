//! Home's one main button, and the ways to whatever else is waiting.

use alkkagi_rules::bot::Rank;

use super::network::World;
use super::phone::{Phone, THREE_IN_A_ROW};
use super::pretend::Pretend;

fn main_button(phone: &Phone) -> &str {
    assert!(phone.page.buttons.len() <= 7);
    &phone.page.buttons.iter().find(|button| button.main).unwrap().id
}

#[test]
fn the_main_button_begins_a_game_with_the_next_rank_even_after_a_finished_game() {
    let progress = r#"{"version":1,"data":{"drills_begun":[],"days":{},"ranks_beaten":2}}"#;
    let mut phone = Pretend::phone().with_file("progress.json", progress).launch();
    phone.tap_all(&[&["Friends", "Two on one device"], &THREE_IN_A_ROW[..], &["Start"]].concat());
    phone.play_to_the_last_flick();
    phone.settle();
    phone.tap("Home");
    assert_eq!(main_button(&phone), "Challenge");
    phone.activate("Challenge");
    phone.tap("Start the new one");
    assert!(
        phone.table().challenge.map(|it| it.rank) == Rank::all().nth(2)
            && !phone.table().setup.is_match()
    );
}

#[test]
fn a_room_comes_before_an_unfinished_game_which_is_then_on_the_set_up() {
    let mut world = World::lobby(2, &[]);
    world[1].tap_all(&["Play the computer", "Start", "Pause", "Home"]);
    assert_eq!(main_button(&world[1]), "Continue");
    world.open_link(1);
    let mut system = world[1].platform.clone();
    system.files.insert("route.json".into(), r#"{"version":1,"data":[]}"#.into());
    let mut phone = system.launch();
    assert_eq!(main_button(&phone), "BackToRoom");
    phone.tap_all(&["Play the computer", "Continue"]);
    phone.expect("Your turn");
}

#[test]
fn the_count_of_turns_is_drawn_only_near_the_limit() {
    let mut phone = Phone::playing("Two on one device", &[]);
    for turn in 1..=81 {
        let count = format!("Turn {turn} of 100");
        assert!(phone.shows(&count) && phone.draws(&count) == (turn > 80), "{count}");
        let side = phone.table().to_move.side();
        let (stone, _) = phone.table().position.stones_of(side).nth(turn / 2 % 5).unwrap();
        phone.play(alkkagi_rules::physics::Flick::nearest(stone, side.straight_ahead(), 0.03));
        phone.settle();
    }
}
