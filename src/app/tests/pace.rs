//! What the board costs: in waiting, in pixels, and in keeping the screen lit.

use alkkagi_rules::physics::{Flick, Kit, Position};
use strum::VariantArray;

use super::by_link;
use super::phone::Phone;
use crate::app::table::Shot;
use crate::app::ui::Kind;

const FRAME: f64 = 0.01;

#[test]
fn the_computer_shows_its_aim_for_over_half_a_second_and_lets_go_within_three_quarters() {
    let mut phone = Phone::playing("Play the computer", &["Master"]);
    phone.flick("Black stone 1", 20.0);
    while phone.table().is_sliding() {
        phone.wait(FRAME);
    }
    let (mut waited, mut aimed) = (0.0, 0.0);
    while !phone.table().is_sliding() {
        aimed += if phone.table().other_aim.is_some() { FRAME } else { 0.0 };
        waited += FRAME;
        phone.wait(FRAME);
    }
    assert!(aimed > 0.5 && waited < 0.75, "{aimed} of {waited}");
}

#[test]
fn a_quick_tail_is_shorter_and_no_stone_is_seen_to_speed_up_in_it() {
    let (mut own_time, mut shown_time) = (0.0, 0.0);
    for (kit, step) in Kit::VARIANTS.iter().flat_map(|kit| (0..12).map(move |step| (*kit, step))) {
        let flick = Flick::nearest(step % 3, 1.0 + 0.1 * step as f64, 0.2 + 0.05 * step as f64);
        let opening = Position::opening(kit, *kit.stone_range().start()).unwrap();
        let trajectory = opening.trajectory(flick).unwrap();
        let last_event = trajectory.events().last().map_or(0.0, |event| event.seconds);
        own_time += trajectory.seconds();

        let (mut shot, mut first_stride) = (Shot::at(trajectory, 0.0).with_quick_tail(), None);
        while shot.is_sliding() {
            let (from, before) = (shot.seconds, shot.stones().collect::<Vec<_>>());
            shot.advance(FRAME, &mut Vec::new());
            shown_time += FRAME;
            let stride: f64 = shot.stones().zip(before).map(|(a, b)| a.at().distance(b.at())).sum();
            if from > last_event {
                assert!(stride <= 1.05 * *first_stride.get_or_insert(stride), "{kit} {flick:?}");
            }
        }
    }
    assert!(shown_time < 0.85 * own_time, "{shown_time} of {own_time}");
}

#[test]
fn a_board_by_link_holds_the_screen_only_until_the_move_is_made() {
    let [mut mina, mut jun] = by_link::friends(&[]);
    assert!(mina.platform.situation.in_game);
    let link = by_link::take_move(&mut mina, by_link::NUDGE).unwrap();
    assert!(!mina.platform.situation.in_game);

    by_link::open(&mut jun, &link);
    assert!(jun.platform.situation.in_game);
}

#[test]
fn a_frame_at_the_board_shades_each_pixel_under_four_times_on_average() {
    let mut phone = Phone::playing("Play the computer", &["More stones"; 5]);
    phone.flick("Black stone 8", 130.0);
    let (screen, mut most) = (phone.viewport.width * phone.viewport.height, 0.0_f32);
    while phone.platform.moving {
        let quads = phone.page.shapes.iter().map(|shape| {
            let blur = if let Kind::Rounded { blur, .. } = shape.kind { blur } else { 0.0 };
            (2.0 * (shape.half + blur)).element_product()
        });
        most = most.max(quads.sum::<f32>() / screen);
        phone.wait(0.05);
    }
    println!("each pixel is shaded {most} times");
    assert!((1.0..4.0).contains(&most));
}
