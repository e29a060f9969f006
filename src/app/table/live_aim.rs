//! An aim on its way between screens: sent sparingly, and shown smoothly.

use alkkagi_online::protocol::AIMS_A_SECOND;
use alkkagi_rules::physics::{Flick, Vector};

use crate::input::Aim;

/// Seconds between aims. The 10% spare keeps within the server's limit if the network bunches them.
const INTERVAL: f64 = 1.1 / AIMS_A_SECOND as f64;
/// In this many seconds the arrow goes half-way to the latest aim received.
const HALF_WAY: f64 = 0.045;

#[derive(Default)]
pub struct AimOut {
    sent: Option<Flick>,
    /// The last aim offered.
    pub wanted: Option<Flick>,
    /// Seconds until another aim may be sent.
    wait: f64,
}

impl AimOut {
    /// Returns whether `aim` is to be sent now.
    pub fn offer(&mut self, aim: Option<Flick>) -> bool {
        self.wanted = aim;
        let goes = self.wanted != self.sent && self.wait <= 0.0;
        if goes {
            self.sent = aim;
            self.wait = INTERVAL;
        }
        goes
    }

    /// Clears the aim without sending anything: the others hide the arrow when a turn ends.
    pub fn forget(&mut self) {
        self.sent = None;
        self.wanted = None;
    }

    /// Has the aim sent again, after a reconnection.
    pub fn send_again(&mut self) {
        self.sent = None;
    }

    /// Seconds until an aim that is being held back can be sent.
    pub fn held_for(&self) -> Option<f64> {
        (self.wanted != self.sent).then_some(self.wait.max(0.0))
    }

    pub fn advance(&mut self, seconds: f64) {
        self.wait -= seconds;
    }
}

pub struct AimIn {
    /// The game and the turn that the aim belongs to.
    pub moment: (u32, usize),
    pub shown: Aim,
    latest: Aim,
}

impl AimIn {
    pub fn new(moment: (u32, usize), latest: Aim, earlier: Option<Self>) -> Self {
        let earlier = earlier
            .filter(|earlier| earlier.moment == moment && earlier.shown.stone == latest.stone);
        Self { moment, shown: earlier.map_or(latest, |earlier| earlier.shown), latest }
    }

    pub fn is_moving(&self) -> bool {
        self.shown != self.latest
    }

    pub fn advance(&mut self, seconds: f64) {
        let left = libm::exp2(-seconds / HALF_WAY);
        // The short way round.
        let angle = Vector::from_angle(self.shown.angle - self.latest.angle).angle() * left;
        let power = (self.shown.power - self.latest.power) * left;
        self.shown = match angle.abs().max(power.abs()) {
            0.001.. => Aim {
                angle: self.latest.angle + angle,
                power: self.latest.power + power,
                ..self.latest
            },
            _ => self.latest,
        };
    }
}
