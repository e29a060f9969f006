//! Touch and mouse.

use std::f64::consts::{FRAC_PI_2, PI};

use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::{Flick, Position, Side, Vector};
use alkkagi_test_support::assert_near;

use crate::input::Phase::{self, Cancel, Down, Move, Up};
use crate::input::{Aim, BoardView, Gesture, Hand, Touch};

/// At 100 dp a unit, Black's stones 1 to 3 are at x = −165, 0 and 165, y = 365, and 76 dp wide.
/// Full power is a pull of 360 dp.
struct Screen {
    position: Position,
    side: Side,
    gesture: Gesture,
}

impl Screen {
    fn new(side: Side) -> Self {
        Self { position: Setup::default().opening(), side, gesture: Gesture::default() }
    }

    fn view(&self) -> BoardView {
        BoardView { centre: Vector::ZERO, scale: 100.0, near: self.side }
    }

    /// Plays `(finger, phase, x, y)` in order, and returns every flick fired.
    fn play(&mut self, touches: &[(u64, Phase, i32, i32)]) -> Vec<Flick> {
        let hand = Hand { position: &self.position, side: self.side, view: self.view() };
        let touch = |&(id, phase, x, y): &(_, _, i32, i32)| {
            self.gesture.touch(Touch { id, phase, at: Vector::new(x.into(), y.into()) }, 0.0, &hand)
        };
        touches.iter().filter_map(touch).collect()
    }

    fn aim(&self) -> Option<Aim> {
        self.gesture.pull()?.aim(&Hand {
            position: &self.position,
            side: self.side,
            view: self.view(),
        })
    }
}

fn play(touches: &[(u64, Phase, i32, i32)]) -> Vec<Flick> {
    Screen::new(Side::Black).play(touches)
}

fn full(stone: usize, angle: f64) -> [Flick; 1] {
    [Flick::nearest(stone, angle, 1.0)]
}

#[test]
fn a_press_within_one_diameter_selects_the_nearest_own_stone() {
    for (x, y, selected) in
        [(75, 365, Some(2)), (90, 365, Some(3)), (0, 442, None), (0, -365, None)]
    {
        let mut screen = Screen::new(Side::Black);
        assert_eq!(screen.play(&[(1, Down, x, y), (1, Up, x, y)]), []);
        assert_eq!(screen.gesture.selected(), selected);
    }
}

#[test]
fn the_flick_goes_away_from_the_pull() {
    assert_eq!(play(&[(1, Down, 0, 365), (1, Move, 0, 500), (1, Up, 0, 725)]), full(2, FRAC_PI_2));
    assert_eq!(play(&[(1, Down, 0, 365), (1, Up, 900, 365)]), full(2, PI));
}

#[test]
fn power_rises_evenly_from_3_percent_at_the_ring_to_full() {
    let mut screen = Screen::new(Side::Black);
    screen.play(&[(1, Down, 0, 365)]);
    for (pull, power) in [(11, 0.03 + 0.97 / 350.0), (185, 0.515), (360, 1.0), (700, 1.0)] {
        screen.play(&[(1, Move, 0, 365 + pull)]);
        assert_near(screen.aim().unwrap().power, power, 1e-12);
    }
}

#[test]
fn with_a_stone_selected_the_pull_starts_anywhere() {
    let from_afar = [(1, Down, 300, 0), (1, Up, 300, 400)];
    let mut screen = Screen::new(Side::Black);
    assert_eq!(screen.play(&from_afar), []);
    screen.play(&[(1, Down, -165, 365), (1, Up, -165, 365)]);
    assert_eq!(screen.play(&from_afar), full(1, FRAC_PI_2));
}

#[test]
fn returning_to_the_ring_shows_no_aim_and_cancels() {
    let mut screen = Screen::new(Side::Black);
    screen.play(&[(1, Down, 0, 365), (1, Move, 0, 600), (1, Move, 6, 373)]);
    assert_eq!((screen.aim(), screen.gesture.ring()), (None, Some(Vector::new(0.0, 365.0))));
    assert_eq!(screen.play(&[(1, Up, 6, 373)]), []);
    assert_eq!(screen.gesture.selected(), Some(2));
}

#[test]
fn a_resting_palm_changes_nothing() {
    let touches = [
        (9, Down, 400, 500),
        (1, Down, 0, 365),
        (8, Down, 165, 365),
        (1, Move, 0, 800),
        (9, Move, 406, 503),
        (8, Up, 165, 365),
        (1, Up, 0, 800),
    ];
    assert_eq!(play(&touches), full(2, FRAC_PI_2));
}

#[test]
fn a_second_finger_trims_a_thousandth_of_a_radian_a_dp_and_the_trim_stays() {
    let touches = [
        (1, Down, 0, 365),
        (1, Move, 0, 800),
        (2, Down, 165, 365),
        (2, Move, 215, 100),
        (2, Up, 215, 100),
        (3, Down, 0, 0),
        (3, Move, -4, 0),
        (1, Up, 0, 800),
    ];
    assert_eq!(play(&touches), full(2, FRAC_PI_2 - 0.05 + 0.004));
}

#[test]
fn no_other_finger_takes_over_when_the_pull_ends() {
    let touches = [
        (2, Down, 165, 365),
        (1, Down, 0, 365),
        (1, Move, 0, 800),
        (3, Down, -165, 365),
        (1, Up, 0, 365),
        (2, Up, 165, 800),
        (3, Up, -165, 800),
    ];
    assert_eq!(play(&touches), []);
}

#[test]
fn a_touch_that_the_system_takes_cancels_and_the_next_pull_works() {
    let mut screen = Screen::new(Side::Black);
    let taken = [(1, Down, 0, 365), (1, Move, 0, 800), (1, Cancel, 0, 800), (1, Up, 0, 800)];
    assert_eq!(screen.play(&taken), []);
    assert_eq!(screen.play(&[(1, Down, 0, 365), (1, Up, 0, 800)]), full(2, FRAC_PI_2));
}

#[test]
fn a_touch_whose_end_was_lost_starts_afresh() {
    let touches = [(1, Down, 0, 365), (1, Move, 500, 365), (1, Down, 165, 365), (1, Up, 165, 800)];
    assert_eq!(play(&touches), full(3, FRAC_PI_2));
}

#[test]
fn on_a_board_turned_round_the_pull_follows_the_screen() {
    let flicks = Screen::new(Side::White).play(&[(1, Down, -330, 365), (1, Up, -330, 800)]);
    assert_eq!(flicks, full(5, -FRAC_PI_2));
}
