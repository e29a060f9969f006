//! The early press, slow motion, the falls, the stamps and the three endings.

use std::f64::consts::FRAC_PI_2;

use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::{Game, Seat, Setup};
use alkkagi_rules::physics::{Flick, Side, Vector};
use macroquad::math::{Rect, Vec2};

use super::layout::{check, devices};
use super::phone::{FROM_ROWS, Phone};
use super::pretend::Pretend;
use crate::app::paint::Expression;
use crate::app::play::pose;
use crate::app::sound::{Cue, TENSIONS};
use crate::app::table::Shot;
use crate::app::table::script::{CloseUp, Script};
use crate::app::ui::{Kind, Shape, theme};
use crate::input::Phase;

fn double() -> Flick {
    Flick::nearest(2, FRAC_PI_2 + 0.08, 1.0)
}

fn slide_to_rest(phone: &mut Phone) -> f64 {
    let start = phone.platform.now;
    while phone.table().is_sliding() {
        phone.wait(0.01);
    }
    phone.platform.now - start
}

#[test]
fn a_press_made_before_the_stones_stop_becomes_the_pull() {
    let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
    phone.flick("Black stone 1", 30.0);
    let finger = phone.pull("White stone 3", -40.0);
    slide_to_rest(&mut phone);
    phone.expect("White stone 3, selected");
    let further = finger + Vector::new(0.0, -60.0);
    phone.touch(1, Phase::Move, further);
    phone.wait(0.2);
    phone.touch(1, Phase::Up, further);
    phone.settle();
    phone.expect("Black, stones left: 4");
}

#[test]
fn a_tap_hurries_the_computers_slide_and_not_your_own_and_changes_nothing_else() {
    let [plain, tapped] = [false, true].map(|taps| {
        let mut phone = Phone::playing("Play the computer", &[]);
        phone.flick("Black stone 3", 40.0);
        let lengths = [(); 2].map(|()| {
            while !phone.table().is_sliding() {
                phone.wait(0.01);
            }
            if taps {
                phone.tap("Board");
            }
            slide_to_rest(&mut phone)
        });
        (lengths, phone.table().position.clone())
    });
    assert!(
        (plain.0[0] - tapped.0[0]).abs() < 0.02 && tapped.0[1] < 0.3 * plain.0[1],
        "{plain:?} {tapped:?}"
    );
    assert_eq!(plain.1, tapped.1);
}

#[test]
fn playback_holds_hard_hits_and_slows_a_deciding_fall_and_delays_no_turn() {
    let (dice, mut held, mut slowed) = (&mut bot::dice(1), 0, 0);
    for _ in 0..20 {
        let mut game = Game::new(Setup::default(), Seat::FIRST);
        while game.outcome().is_none() {
            game.flick(
                bot::choose(game.position(), game.to_move().side(), Level::Normal, dice)
                    .unwrap()
                    .played,
            )
            .unwrap();
            let shot = game.last_turn().unwrap().trajectory().unwrap();
            let script = Script::of(&shot);
            let played: Vec<_> =
                (0..600).map(|frame| script.played(f64::from(frame) / 60.0)).collect();
            assert!(played.is_sorted());
            held += usize::from(played.windows(3).any(|frames| frames[0] == frames[2]));
            let delay = script.shown(shot.seconds() + 1.0) - shot.seconds() - 1.0;
            slowed += usize::from(delay > 0.3);
            assert!(game.outcome().is_some() || delay.abs() < 1e-9, "{delay}");
        }
    }
    assert!(held > 20 && slowed >= 18, "{held} held, {slowed} slowed");
}

#[test]
fn with_reduced_motion_a_shot_keeps_its_own_time_and_the_board_stays_put() {
    for reduces in [true, false] {
        let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
        phone.platform.preferences.reduced_motion = reduces;
        phone.play(Flick::nearest(2, FRAC_PI_2, 1.0));
        let wood = |phone: &Phone| {
            phone.page.shapes.iter().find(|it| matches!(it.kind, Kind::Wood { .. })).unwrap().centre
        };
        let (resting, mut has_shaken, mut is_plain) = (wood(&phone), false, true);
        for frame in 1..=40 {
            phone.wait(1.0 / 60.0);
            has_shaken |= wood(&phone) != resting;
            is_plain &=
                (phone.table().shot.unwrap().seconds - f64::from(frame) / 60.0).abs() < 1e-6;
        }
        assert_eq!((has_shaken, is_plain), (!reduces, reduces));
    }
}

#[test]
fn a_double_is_stamped_and_felt_and_its_stones_stay_on_the_floor() {
    let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
    phone.play(double());
    slide_to_rest(&mut phone);
    phone.wait(0.3);
    assert!(
        phone.shows("Double") && phone.draws("일타이피") && phone.platform.ticks.contains(&0.9)
    );
    phone.settle();
    phone.wait(2.0);
    assert!(!phone.shows("Double") && !phone.platform.moving);

    let fallen = on_floor(&phone);
    assert_eq!(fallen.len(), 3);
    assert_eq!(on_floor(&phone.killed_and_restarted()), fallen);
}

fn stones(phone: &Phone) -> impl Iterator<Item = &Shape> {
    phone.page.shapes.iter().filter(|it| matches!(it.kind, Kind::Stone { .. }))
}

fn board(phone: &Phone) -> Rect {
    let [x, y, w, h] = phone.nodes().iter().find(|node| node.id == "board").unwrap().rect;
    Rect::new(x, y, w, h)
}

/// The stones that are dimmed. Each must be off the board, in sight, and smaller than any on it.
fn on_floor(phone: &Phone) -> Vec<Vec2> {
    let smallest = stones(phone)
        .filter(|it| board(phone).contains(it.centre))
        .map(|it| it.half.x)
        .fold(f32::MAX, f32::min);
    let fallen = stones(phone).filter(|it| it.colours[0].r < 0.7).inspect(|it| {
        assert!(!board(phone).contains(it.centre) && it.half.x < 0.7 * smallest, "{it:?}");
        assert!((it.half.x..phone.viewport.width - it.half.x).contains(&it.centre.x), "{it:?}");
    });
    fallen.map(|it| it.centre).collect()
}

#[test]
fn a_stone_that_goes_off_any_edge_lies_beside_the_board() {
    for angle in [0.3, 1.3, 2.8, 4.5] {
        let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
        phone.play(Flick::nearest(if angle < 2.0 { 4 } else { 0 }, angle, 1.0));
        phone.settle();
        assert_eq!(on_floor(&phone).len(), 1, "{angle}");
    }
}

#[test]
fn the_camera_leans_in_on_some_flicks_and_is_back_before_anyone_aims() {
    let (dice, mut close_ups, mut flicks) = (&mut bot::dice(2), 0, 0);
    for _ in 0..20 {
        let mut game = Game::new(Setup::default(), Seat::FIRST);
        while game.outcome().is_none() {
            let flick = bot::choose(game.position(), game.to_move().side(), Level::Normal, dice);
            game.flick(flick.unwrap().played).unwrap();
            let shot = game.last_turn().unwrap().trajectory().unwrap();
            flicks += 1;
            if let Some(CloseUp { moments, .. }) = CloseUp::of(&shot) {
                close_ups += 1;
                assert!(moments.is_sorted() && moments[0] >= 0.0);
                assert!(game.outcome().is_some() || moments[2] <= shot.seconds());
            }
        }
    }
    assert!(close_ups >= 18 && close_ups * 3 < flicks, "{close_ups} of {flicks}");
}

#[test]
fn a_pull_ticks_harder_in_the_hand_as_it_grows() {
    let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
    let finger = phone.pull("Black stone 3", 12.0);
    phone.platform.ticks.clear();
    for further in 1..150 {
        phone.touch(1, Phase::Move, finger + Vector::new(0.0, further.into()));
    }
    let ticks = &phone.platform.ticks;
    assert!(ticks.len() == TENSIONS - 1 && ticks.is_sorted_by(|a, b| a < b), "{ticks:?}");
}

#[test]
fn the_aim_clicks_once_for_each_stone_that_it_sweeps_onto() {
    let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
    let stone = phone.find("Black stone 3");
    phone.pull("Black stone 3", 80.0);
    let mut sweep = |angle: f64| {
        phone.touch(1, Phase::Move, stone + Vector::from_angle(FRAC_PI_2 + angle) * 80.0);
        std::mem::take(&mut phone.platform.ticks).len()
    };
    sweep(-0.8);
    assert_eq!((-80..=80).map(|step| sweep(f64::from(step) / 100.0)).sum::<usize>(), 5);
}

#[test]
fn a_sound_comes_from_where_it_happened() {
    for (stone, side) in [("Black stone 1", -1.0), ("Black stone 5", 1.0)] {
        let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
        phone.platform.pans.clear();
        phone.flick(stone, 90.0);
        phone.settle();
        let placed: Vec<_> = phone.platform.pans.iter().filter(|pan| **pan != 0.0).collect();
        assert!(placed.len() >= 4 && placed.iter().all(|pan| *pan * side > 0.3), "{placed:?}");
    }
}

#[test]
fn every_fall_is_heard_once_at_any_frame_rate() {
    let cues = |rate: f64| {
        let mut shot = Shot::at(Setup::default().opening().trajectory(double()).unwrap(), 0.0);
        let mut cues = Vec::new();
        shot.has_slow_motion = true;
        for _ in 0..(6.0 * rate) as u32 {
            shot.advance(1.0 / rate, &mut cues);
        }
        let notes = cues.iter().filter(|cue| matches!(cue, Cue::Taken(_)));
        assert!(notes.eq(&[Cue::Taken(0), Cue::Taken(1)]));
        cues.len()
    };
    // Each impact and fall, the clatter of the three that fell, two notes and the stamp.
    let events = Setup::default().opening().trajectory(double()).unwrap().events().len();
    assert_eq!([1.0, 30.0, 144.0].map(cues), [events + 3 + 2 + 1; 3]);
}

#[test]
fn across_a_table_white_reads_its_own_plate_and_its_own_turn_the_right_way_up() {
    let is_turned = |phone: &Phone, wanted: &str| {
        let shape = phone
            .page
            .shapes
            .iter()
            .find(|it| matches!(&it.kind, Kind::Text { text, .. } if text == wanted));
        shape.unwrap().axis.x < 0.0
    };
    let mut phone = Phone::playing("Two on one device", &[]);
    assert_eq!(
        ["White", "Black", "Black’s turn"].map(|it| is_turned(&phone, it)),
        [true, false, false]
    );
    phone.flick("Black stone 1", 12.0);
    phone.settle();
    assert!(is_turned(&phone, "White’s turn"));
    assert!(!is_turned(&Phone::playing("Two on one device", &["Face to face"]), "White"));
}

#[test]
fn a_handicap_lasts_through_play_again_and_the_card_plays_the_best_flick() {
    let more = "A stone more for Black";
    let mut phone = Phone::playing("Two on one device", &[&FROM_ROWS[..], &[more; 4]].concat());
    phone.expect("White, stones left: 1");
    phone.play(Flick::nearest(2, FRAC_PI_2, 0.6));
    while phone.platform.moving && !phone.shows("Black wins") {
        phone.wait(0.05);
    }
    let looked = phone.table().shot.unwrap().settled_for();
    assert!((0.5..0.6).contains(&looked), "the last fall has its moment: {looked}");
    phone.wait(0.3);
    phone.expect_all(&["Black wins", "The best flick · Clean sweep", "Share"]);
    assert!(phone.platform.moving);
    phone.settle();
    for mut system in devices() {
        system.files = phone.platform.files.clone();
        check(&system.launch());
    }
    phone.tap("Play again");
    phone.expect_all(&["White, stones left: 1", "Black, stones left: 5"]);
}

/// The pretend platform checks each sound as it is added.
#[test]
fn a_phone_is_given_every_sound_at_the_start_and_each_is_audible_and_does_not_clip() {
    let mut phone = Pretend { loads_every_sound: true, ..Pretend::phone() }.launch();
    let at_start = phone.platform.sounds_added;
    phone.tap("Play the computer");
    phone.tap("Start");
    phone.flick("Black stone 3", 80.0);
    phone.settle();
    assert!(at_start > 0 && !phone.platform.volumes.is_empty());
    assert_eq!(phone.platform.sounds_added, at_start);
}

#[test]
fn face_to_face_the_far_players_trim_goes_to_their_own_right() {
    let mut phone = Phone::playing("Two on one device", &[]);
    for (stone, pull, own_right) in [("Black stone 1", 40.0, 50.0), ("White stone 1", -40.0, -50.0)]
    {
        let finger = phone.pull(stone, pull);
        let other = Vector::new(200.0, 420.0);
        phone.touch(2, Phase::Down, other);
        phone.touch(2, Phase::Move, other + Vector::new(own_right, 0.0));
        phone.expect("Aim 2.9° right");
        phone.touch(1, Phase::Up, finger);
        phone.settle();
    }
}

#[test]
fn the_card_to_pass_the_phone_faces_its_holder_and_a_nine_is_underlined() {
    let mut phone = Phone::playing("Two on one device", &["Janggi", "Free placement"]);
    phone.tap("Ready");
    assert!(phone.find("Pass the phone to Han").y < phone.find("OK").y);
    phone.tap_all(&["OK", "Ready"]);
    let underlines = |phone: &Phone| {
        let is_underline = |it: &&Shape| it.half.y == 1.0 && it.colours[0] == theme::TEXT;
        phone.page.shapes.iter().filter(is_underline).count()
    };
    assert_eq!(underlines(&phone), underlines(&Phone::playing("Two on one device", &[])) + 2);
}

#[test]
fn the_computers_face_winces_at_its_own_stones_fall_and_rests_afterwards() {
    let mut phone = Phone::playing("Play the computer", &[]);
    phone.play(Flick::nearest(2, FRAC_PI_2, 0.8));
    let expressions = |phone: &Phone| {
        Side::BOTH.map(|side| pose::of(&phone.table(), side, None, false).expression)
    };
    while phone.table().count(Side::White) == 5 {
        assert_eq!(expressions(&phone), [Expression::Calm; 2]);
        phone.wait(0.02);
    }
    assert_eq!(expressions(&phone), [Expression::Gloat, Expression::Wince]);
    phone.settle();
    assert!(expressions(&phone) == [Expression::Calm; 2] && !phone.platform.moving);
}
