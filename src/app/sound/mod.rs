//! Sound and vibration. The game reports what has happened as [`Cue`]s, and each cue is turned into
//! a sound and a vibration here.

mod library;
mod synthesis;

pub use library::{Material, TENSIONS};

use alkkagi_rules::bot::{self, Dice};
use alkkagi_rules::physics::Side;
use rand::RngExt;

use super::settings::Settings;
use crate::platform::Platform;
use library::{NOTES, SLIDES, SPEEDS, Sound, VARIATIONS};

/// How far to one side a sound at the board's edge is heard, where 1 is one ear alone.
const WIDEST_PAN: f32 = 0.7;

/// Strengths run from 0 to 1, and `x` from −1 to 1 across the board as Black sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    Button,
    Flick {
        strength: f32,
        x: f32,
    },
    Slide {
        strength: f32,
        seconds: f32,
        x: f32,
    },
    Impact {
        strength: f32,
        material: Material,
        x: f32,
    },
    Fall {
        x: f32,
    },
    /// A fallen stone has met the floor.
    Clatter {
        material: Material,
        x: f32,
    },
    /// A flick has taken a stone, after this many others.
    Taken(usize),
    /// A pull has come to this one of its [`TENSIONS`].
    Tension(usize),
    /// The aim has come onto a stone.
    OnTarget,
    Stamp,
    Won,
    Lost,
    Drawn,
    YourTurn,
    Reaction,
}

struct Effect {
    sound: Sound,
    volume: f32,
    /// From 0 to 1.
    vibration: f32,
    x: f32,
}

pub struct Speaker {
    dice: Dice,
    /// The sounds that the platform has been given, in the order that it numbers them.
    loaded: Vec<Sound>,
}

impl Speaker {
    pub fn new(platform: &mut impl Platform) -> Self {
        let mut speaker = Self { dice: bot::dice(0), loaded: Vec::new() };
        if platform.needs_sounds_early() {
            for sound in Sound::all() {
                speaker.load(sound, platform);
            }
        }
        speaker
    }

    /// Returns the platform's number for the sound, synthesising it on first use.
    fn load(&mut self, sound: Sound, platform: &mut impl Platform) -> usize {
        self.loaded.iter().position(|it| *it == sound).unwrap_or_else(|| {
            platform.add_sound(&sound.samples());
            self.loaded.push(sound);
            self.loaded.len() - 1
        })
    }

    /// Plays one frame's cues: the loudest of each sound, since several at once would only clip.
    /// `near` is the side at the bottom of the screen.
    pub fn play(
        &mut self,
        platform: &mut impl Platform,
        settings: &Settings,
        near: Side,
        cues: impl Iterator<Item = Cue>,
    ) {
        let mut effects: Vec<_> = cues.map(|cue| self.effect(cue)).collect();
        let vibration = effects.iter().map(|effect| effect.vibration).fold(0.0, f32::max);
        if settings.haptics && vibration > 0.02 {
            platform.tick(vibration.min(1.0));
        }
        effects.sort_by(|a, b| {
            a.sound.number().cmp(&b.sound.number()).then(b.volume.total_cmp(&a.volume))
        });
        effects.dedup_by_key(|effect| effect.sound);
        let pan = if near == Side::Black { WIDEST_PAN } else { -WIDEST_PAN };
        for effect in effects.iter().filter(|effect| settings.sound && effect.volume > 0.0) {
            let number = self.load(effect.sound, platform);
            platform.play_sound(number, effect.volume.min(1.0), effect.x * pan);
        }
    }

    fn effect(&mut self, cue: Cue) -> Effect {
        let (sound, volume, vibration, x) = match cue {
            Cue::Button => (Sound::Button, 0.18, 0.0, 0.0),
            Cue::Flick { strength, x } => (Sound::Flick, 0.2 + 0.4 * strength, 0.3 * strength, x),
            Cue::Slide { strength, seconds, x } => {
                let length = SLIDES.iter().rposition(|length| *length <= seconds).unwrap_or(0);
                (Sound::Slide(length), 0.03 + 0.09 * strength, 0.0, x)
            }
            Cue::Impact { strength, material, x } => {
                let speed =
                    ((strength.sqrt() * SPEEDS.len() as f32) as usize).min(SPEEDS.len() - 1);
                let volume = strength.sqrt() * self.dice.random_range(0.88..1.0);
                let sound = Sound::Impact(material, speed, self.dice.random_range(0..VARIATIONS));
                (sound, volume, strength * material.weight(), x)
            }
            Cue::Fall { x } => (Sound::Tip, 0.3, 0.0, x),
            Cue::Clatter { material, x } => {
                (Sound::Clatter(material), 0.5, 0.25 * material.weight(), x)
            }
            Cue::Taken(earlier) => {
                let note = earlier.min(NOTES.len() - 1);
                (Sound::Note(note), 0.14 + 0.1 * note as f32, 0.0, 0.0)
            }
            Cue::Tension(step) => {
                let share = step as f32 / TENSIONS as f32;
                (Sound::Tick(step), 0.1 + 0.12 * share, 0.05 + 0.25 * share, 0.0)
            }
            Cue::OnTarget => (Sound::Click, 0.12, 0.04, 0.0),
            Cue::Stamp => (Sound::Stamp, 0.7, 0.9, 0.0),
            Cue::Won => (Sound::Won, 0.5, 0.6, 0.0),
            Cue::Lost => (Sound::Lost, 0.3, 0.0, 0.0),
            Cue::Drawn => (Sound::Drawn, 0.35, 0.0, 0.0),
            Cue::YourTurn => (Sound::Chime, 0.22, 0.3, 0.0),
            Cue::Reaction => (Sound::Button, 0.4, 0.0, 0.0),
        };
        Effect { sound, volume, vibration, x }
    }
}
