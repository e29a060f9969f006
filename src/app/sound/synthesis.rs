//! Makes the sound of a struck object by modal synthesis: the object rings at a few frequencies,
//! called its modes, and each dies away. A blow is a short push. A faster one is shorter, and so
//! sounds brighter.

use std::f32::consts::{PI, TAU};

use alkkagi_rules::bot::Dice;
use rand::RngExt;

use crate::platform::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// A mode is inaudible after this many of its decay times.
const DECAYS: f32 = 6.0;

// Each shape's modes, as multiples of its lowest.
pub const DISC: &[f32] = &[1.0, 1.73, 2.33, 3.91, 4.11, 6.3];
pub const BALL: &[f32] = &[1.0, 1.46, 1.82, 2.14, 2.6];
pub const BAR: &[f32] = &[1.0, 2.76, 5.4, 8.93];
pub const SLAB: &[f32] = &[1.0, 1.52, 2.1, 2.7, 3.6, 4.9];
pub const STRING: &[f32] = &[1.0, 2.0, 3.01, 4.02, 5.04];

#[derive(Clone, Copy)]
pub struct Body {
    pub modes: &'static [f32],
    /// The frequency of the lowest mode.
    pub hertz: f32,
    /// Seconds in which the lowest mode dies to 1/e. Higher modes die sooner.
    pub decay_seconds: f32,
    /// Seconds for which a middling blow is in contact with the body.
    pub contact_seconds: f32,
}

#[derive(Clone, Copy)]
pub struct Blow {
    /// Seconds from the start of the sound.
    pub at: f32,
    pub force: f32,
    /// 1 is middling.
    pub speed: f32,
}

pub struct Recording {
    samples: Vec<f32>,
    dice: Dice,
}

impl Recording {
    pub fn new(dice: Dice) -> Self {
        Self { samples: Vec::new(), dice }
    }

    /// No two blows land on quite the same spot, so each mode's pitch and loudness vary a little.
    pub fn strike(&mut self, body: Body, blow: Blow) {
        let contact = (body.contact_seconds / blow.speed * RATE).max(2.0);
        let push = |n: usize| {
            if (n as f32) < contact {
                (PI * (n as f32 + 0.5) / contact).sin() / contact
            } else {
                0.0
            }
        };
        for ratio in body.modes {
            let detuning = self.dice.random_range(0.98..1.02_f32);
            // A string must stay in tune.
            let detuning = if body.modes == STRING { 1.0 } else { detuning };
            let radians_a_sample = TAU * body.hertz * ratio * detuning / RATE;
            let decay_samples = body.decay_seconds * RATE / ratio.sqrt();
            let loudness = blow.force * self.dice.random_range(0.55..1.0);
            if radians_a_sample >= PI * 0.9 {
                continue;
            }
            // A resonator: each sample follows from the two before it.
            let (decay, mut last) = ((-1.0 / decay_samples).exp(), [0.0; 2]);
            let (sin, cos) = (radians_a_sample.sin(), radians_a_sample.cos());
            let seconds = (decay_samples * DECAYS + contact) / RATE;
            for (n, sample) in span(&mut self.samples, blow.at, seconds).iter_mut().enumerate() {
                last = [
                    push(n) * sin + 2.0 * decay * cos * last[0] - decay * decay * last[1],
                    last[0],
                ];
                *sample += loudness * last[0] / ratio.sqrt();
            }
        }
        // The click of the contact itself.
        self.add_noise(blow.at, 0.004, 0.12 * blow.force * blow.speed, [0.9, 0.5]);
    }

    /// Noise that fades away. `brightness` is at its start and its end, from 0 to 1.
    pub fn add_noise(&mut self, at: f32, seconds: f32, loudness: f32, brightness: [f32; 2]) {
        let span = span(&mut self.samples, at, seconds);
        let (length, mut smooth, mut rumble) = (span.len() as f32, 0.0, 0.0);
        for (n, sample) in span.iter_mut().enumerate() {
            let left = 1.0 - n as f32 / length;
            smooth += (self.dice.random_range(-1.0..1.0) - smooth)
                * (brightness[1] + (brightness[0] - brightness[1]) * left);
            rumble += (smooth - rumble) * 0.03;
            *sample += (smooth - rumble) * loudness * left * left;
        }
    }

    /// Returns the samples, scaled to be as loud as they can without clipping.
    pub fn finish(self) -> Vec<f32> {
        let peak = self.samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        self.samples.iter().map(|sample| sample / peak * 0.9).collect()
    }
}

fn span(samples: &mut Vec<f32>, at: f32, seconds: f32) -> &mut [f32] {
    let (first, count) = ((at * RATE) as usize, (seconds * RATE) as usize);
    samples.resize(samples.len().max(first + count), 0.0);
    &mut samples[first..first + count]
}
