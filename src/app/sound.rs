//! What the game sounds and feels like. Each sound is a few struck modes: sine waves that die away.

use std::f32::consts::TAU;

use strum::VariantArray;

use super::settings::Settings;
use crate::physics::Size;
use crate::platform::{Platform, SAMPLE_RATE};

/// Strengths run from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    Button,
    Flick { strength: f32 },
    Impact { strength: f32, material: Material },
    Fall,
    Won,
    Lost,
    YourTurn,
    Reaction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Stone,
    Glass,
    Brass,
    Wood(Size),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
enum Sound {
    Button,
    Flick,
    Stone,
    Glass,
    Brass,
    Fall,
    Won,
    Lost,
    Chime,
    SmallWood,
    LargeWood,
    KingWood,
}

/// Hertz, loudness, and the seconds in which it dies to 1/e.
type Mode = (f32, f32, f32);

/// When a strike comes, its pitch as a multiple, and its loudness.
type Strike = (f32, f32, f32);

impl Sound {
    fn recipe(self) -> (&'static [Mode], &'static [Strike]) {
        const ONCE: &[Strike] = &[(0.0, 1.0, 1.0)];
        const STRING: &[Mode] =
            &[(392.0, 1.0, 0.3), (785.0, 0.45, 0.16), (1179.0, 0.25, 0.09), (1575.0, 0.1, 0.05)];
        const WOOD: &[Mode] =
            &[(380.0, 0.6, 0.02), (1150.0, 1.0, 0.011), (2050.0, 0.6, 0.006), (3300.0, 0.3, 0.003)];
        match self {
            Self::Button => (&[(620.0, 1.0, 0.012), (1480.0, 0.4, 0.006)], ONCE),
            Self::Flick => {
                (&[(190.0, 1.0, 0.022), (470.0, 0.7, 0.012), (1300.0, 0.5, 0.004)], ONCE)
            }
            Self::Stone => (
                &[
                    (740.0, 0.35, 0.014),
                    (2350.0, 1.0, 0.007),
                    (3480.0, 0.8, 0.005),
                    (5130.0, 0.6, 0.003),
                    (7900.0, 0.4, 0.002),
                ],
                ONCE,
            ),
            Self::Glass => (
                &[
                    (900.0, 0.2, 0.01),
                    (3150.0, 1.0, 0.014),
                    (4870.0, 0.7, 0.01),
                    (7420.0, 0.5, 0.006),
                ],
                ONCE,
            ),
            Self::Brass => (
                &[
                    (410.0, 0.7, 0.03),
                    (1190.0, 1.0, 0.06),
                    (2730.0, 0.5, 0.03),
                    (4400.0, 0.3, 0.01),
                ],
                ONCE,
            ),
            Self::SmallWood => (WOOD, &[(0.0, 1.33, 1.0)]),
            Self::LargeWood => (WOOD, ONCE),
            Self::KingWood => (WOOD, &[(0.0, 0.62, 1.0)]),
            // The stone drops to the table, and bounces to rest.
            Self::Fall => (
                &[(240.0, 1.0, 0.03), (610.0, 0.8, 0.016), (1720.0, 0.5, 0.007)],
                &[(0.3, 1.0, 1.0), (0.43, 1.06, 0.45), (0.51, 1.1, 0.22), (0.56, 1.13, 0.1)],
            ),
            // Plucked, up and down a pentatonic scale.
            Self::Won => {
                (STRING, &[(0.0, 1.0, 0.7), (0.11, 1.125, 0.7), (0.22, 1.5, 0.8), (0.36, 2.0, 1.0)])
            }
            Self::Chime => (STRING, &[(0.0, 1.5, 1.0)]),
            Self::Lost => (STRING, &[(0.0, 1.0, 0.8), (0.2, 0.844, 0.8), (0.42, 0.75, 1.0)]),
        }
    }

    fn samples(self) -> Vec<f32> {
        /// A mode is inaudible after this many of its decay times.
        const DECAYS: f32 = 6.0;
        let rate = SAMPLE_RATE as f32;
        let (modes, strikes) = self.recipe();
        let mut samples: Vec<f32> = Vec::new();
        for &(start, pitch, force) in strikes {
            for &(hertz, loudness, decay) in modes {
                let (first, count) = ((start * rate) as usize, (decay * DECAYS * rate) as usize);
                samples.resize(samples.len().max(first + count), 0.0);
                for (n, sample) in samples[first..first + count].iter_mut().enumerate() {
                    let t = n as f32 / rate;
                    *sample +=
                        force * loudness * (TAU * hertz * pitch * t).sin() * (-t / decay).exp();
                }
            }
        }
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        samples.iter().map(|sample| sample / peak * 0.9).collect()
    }
}

impl Cue {
    /// The sound, its volume and the haptic tick.
    fn effect(self) -> (Sound, f32, f32) {
        match self {
            Self::Button => (Sound::Button, 0.18, 0.0),
            Self::Flick { strength } => (Sound::Flick, 0.2 + 0.4 * strength, 0.3 * strength),
            Self::Impact { strength, material } => {
                let sound = match material {
                    Material::Stone => Sound::Stone,
                    Material::Glass => Sound::Glass,
                    Material::Brass => Sound::Brass,
                    Material::Wood(Size::Small) => Sound::SmallWood,
                    Material::Wood(Size::Large) => Sound::LargeWood,
                    Material::Wood(Size::King) => Sound::KingWood,
                };
                let weight = match material {
                    Material::Wood(Size::Small) => 0.7,
                    Material::Wood(Size::King) => 1.5,
                    _ => 1.0,
                };
                (sound, strength.sqrt(), (strength * weight).min(1.0))
            }
            Self::Fall => (Sound::Fall, 0.55, 0.0),
            Self::Won => (Sound::Won, 0.45, 0.0),
            Self::Lost => (Sound::Lost, 0.35, 0.0),
            Self::YourTurn => (Sound::Chime, 0.22, 0.3),
            Self::Reaction => (Sound::Button, 0.4, 0.0),
        }
    }
}

pub fn synthesise_all(platform: &mut impl Platform) {
    Sound::VARIANTS.iter().for_each(|sound| platform.add_sound(&sound.samples()));
}

/// Plays one frame's cues: the loudest of each sound, since several at once would only clip.
pub fn play(platform: &mut impl Platform, settings: &Settings, cues: impl Iterator<Item = Cue>) {
    let (mut volumes, mut tick) = ([0.0_f32; Sound::VARIANTS.len()], 0.0_f32);
    for (sound, volume, strength) in cues.map(Cue::effect) {
        volumes[sound as usize] = volumes[sound as usize].max(volume);
        tick = tick.max(strength);
    }
    for (number, volume) in volumes.into_iter().enumerate() {
        if settings.sound && volume > 0.0 {
            platform.play_sound(number, volume);
        }
    }
    if settings.haptics && tick > 0.02 {
        platform.tick(tick);
    }
}
