//! One turn's aim, from whichever of touch, keys and stick the player reaches for.

use alkkagi_rules::physics::{Flick, MIN_POWER, Position, Side, Vector};

use super::{Aim, Gesture, Hand, Key, KeyPress, Phase, Touch, power_between};

const OPENING_POWER: f64 = 0.55;
const POWER_STEP: f64 = 0.02;
const ANGLE_STEP: f64 = 0.02;
const FINE_ANGLE_STEP: f64 = 0.004;
/// A stick at rest reports a little tilt, and one pushed all the way often reports less than 1.
const STICK_DEAD_ZONE: f64 = 0.15;
const STICK_FULL_TILT: f64 = 0.98;

/// What the player last used. Keys and gamepads always show an aim, and a pointer only in a pull.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Pointer,
    Keys,
}

pub struct Aiming {
    gesture: Gesture,
    device: Device,
    /// The keys' aim, in radians from straight ahead.
    turned: f64,
    power: f64,
    /// The stick's tilt in screen directions, at most 1 long. While tilted it overrides the keys'
    /// aim.
    stick: Vector,
}

impl Aiming {
    pub fn new(device: Device) -> Self {
        Self {
            gesture: Gesture::default(),
            device,
            turned: 0.0,
            power: OPENING_POWER,
            stick: Vector::ZERO,
        }
    }

    pub fn device(&self) -> Device {
        self.device
    }

    pub fn gesture(&self) -> &Gesture {
        &self.gesture
    }

    pub fn selected(&self, hand: &Hand) -> Option<usize> {
        let lowest = || hand.stones().first().copied().filter(|_| self.device == Device::Keys);
        self.gesture.selected().or_else(lowest)
    }

    /// Selects the side's lowest-numbered stone, unless one is selected already.
    pub fn ensure_selection(&mut self, position: &Position, side: Side) -> Option<usize> {
        self.gesture.selected =
            self.gesture.selected.or(position.stones_of(side).next().map(|(stone, _)| stone));
        self.gesture.selected
    }

    /// Selects the aim's stone, and sets the keys' angle and power to the aim's.
    pub fn suggest(&mut self, aim: Aim, side: Side) {
        self.gesture.selected = Some(aim.stone);
        self.turned = aim.angle - side.straight_ahead();
        self.power = aim.power;
    }

    /// What would be played now.
    pub fn aim(&self, hand: &Hand) -> Option<Aim> {
        if self.device == Device::Pointer {
            return self.gesture.pull()?.aim(hand);
        }
        let (stone, tilt) = (self.selected(hand)?, self.stick.length());
        Some(if tilt > STICK_DEAD_ZONE {
            let power = power_between(STICK_DEAD_ZONE, STICK_FULL_TILT, tilt);
            Aim { stone, angle: hand.view.turn(self.stick).angle(), power }
        } else {
            Aim { stone, angle: hand.side.straight_ahead() + self.turned, power: self.power }
        })
    }

    /// Lets go of touches and the stick. The chosen stone and the keys' aim stay.
    pub fn cancel(&mut self) {
        self.gesture.cancel();
        self.stick = Vector::ZERO;
    }

    /// Sets whether the finger moves towards the target, from the next pull on.
    pub fn set_pushing(&mut self, pushes: bool) {
        self.gesture.pushes = pushes;
    }

    /// Whether the player sits across the screen, face to face with the other.
    pub fn set_across(&mut self, is_across: bool) {
        self.gesture.is_across = is_across;
    }

    /// See [`Gesture::touch`].
    pub fn touch(&mut self, touch: Touch, seconds: f64, hand: &Hand) -> Option<Flick> {
        if touch.phase == Phase::Down {
            self.gesture.selected = self.selected(hand);
            self.device = Device::Pointer;
        }
        self.gesture.touch(touch, seconds, hand)
    }

    pub fn stick(&mut self, tilt: Vector) {
        self.stick = tilt;
        if tilt.length() > STICK_DEAD_ZONE {
            self.switch_to_keys();
        }
    }

    pub fn key(&mut self, press: KeyPress, hand: &Hand) -> Option<Flick> {
        if !self.switch_to_keys() {
            return None;
        }
        let angle_step = if press.shift { FINE_ANGLE_STEP } else { ANGLE_STEP };
        match press.key {
            Key::Left => self.turned += angle_step,
            Key::Right => self.turned -= angle_step,
            Key::Up => self.power = (self.power + POWER_STEP).min(1.0),
            Key::Down => self.power = (self.power - POWER_STEP).max(MIN_POWER),
            Key::Previous => self.select_neighbour(-1, hand),
            Key::Next => self.select_neighbour(1, hand),
            // A key still held from a menu or the last turn must not fire.
            Key::Confirm if !press.repeat => return self.aim(hand).map(Flick::from),
            Key::Confirm | Key::Back | Key::Tab => {}
        }
        None
    }

    /// Hands the aim over to the keys. Returns false during a pull, which keys may not disturb.
    pub fn switch_to_keys(&mut self) -> bool {
        let free = self.gesture.pull().is_none();
        if free {
            self.gesture.cancel();
            self.device = Device::Keys;
        }
        free
    }

    fn select_neighbour(&mut self, step: isize, hand: &Hand) {
        let (stones, selected) = (hand.stones(), self.selected(hand));
        if let Some(index) = stones.iter().position(|stone| Some(*stone) == selected) {
            let next = (index as isize + step).rem_euclid(stones.len() as isize);
            self.gesture.selected = Some(stones[next as usize]);
        }
    }
}
