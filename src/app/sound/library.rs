//! Every sound that the game makes.

use alkkagi_rules::bot;
use alkkagi_rules::physics::FixtureKind;
use strum::VariantArray;

use super::synthesis::{BALL, BAR, Blow, Body, DISC, Recording, SLAB, STRING};

/// The speeds of a soft, a middling and a hard impact. Each material has a sound for each.
pub const SPEEDS: [f32; 3] = [0.45, 1.0, 2.2];
/// How many slightly different sounds each impact has, so that repeated hits do not sound alike.
pub const VARIATIONS: usize = 2;
/// The lengths of the sliding sounds, in seconds.
pub const SLIDES: [f32; 3] = [0.5, 1.1, 2.0];
/// How many ticks a pull has, from no power to full.
pub const TENSIONS: usize = 9;
/// The pitches for the first stone that a flick takes, and for each further one.
pub const NOTES: [f32; 4] = [784.0, 880.0, 1_175.0, 1_319.0];

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Material {
    Slate,
    Shell,
    Glass,
    Brass,
    SmallWood,
    LargeWood,
    KingWood,
    Rubber,
    Plastic,
    Tin,
    InkStone,
    Chalk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    /// The material, an index into [`SPEEDS`], and which of the [`VARIATIONS`] to play.
    Impact(Material, usize, usize),
    /// A stone dropping to the floor, and rattling until it is still.
    Clatter(Material),
    /// A slide whose length is this index into [`SLIDES`].
    Slide(usize),
    Button,
    Flick,
    /// A stone tipping over the edge.
    Tip,
    Stamp,
    Chime,
    Won,
    Lost,
    Drawn,
    /// An index into [`NOTES`].
    Note(usize),
    /// One of the [`TENSIONS`].
    Tick(usize),
    Click,
}

const BOARD: Body =
    Body { modes: SLAB, hertz: 210.0, decay_seconds: 0.022, contact_seconds: 0.0009 };
const FLOOR: Body =
    Body { modes: DISC, hertz: 520.0, decay_seconds: 0.03, contact_seconds: 0.0004 };
const DRUM: Body = Body { modes: SLAB, hertz: 135.0, decay_seconds: 0.11, contact_seconds: 0.002 };
/// A stick on the drum's rim. A phone's speaker is too small to play the drum's own low note.
const RIM: Body = Body { modes: SLAB, hertz: 880.0, decay_seconds: 0.055, contact_seconds: 0.0003 };

impl From<FixtureKind> for Material {
    fn from(kind: FixtureKind) -> Self {
        match kind {
            FixtureKind::Post | FixtureKind::Hinge => Self::Brass,
            FixtureKind::Eraser => Self::Rubber,
            FixtureKind::Ruler | FixtureKind::Pin => Self::Plastic,
            FixtureKind::Pencil => Self::SmallWood,
            FixtureKind::Cap => Self::Tin,
            FixtureKind::InkStone => Self::InkStone,
            FixtureKind::Chalk => Self::Chalk,
        }
    }
}

impl Material {
    /// What can fall off a board.
    const OF_STONES: [Self; 6] =
        [Self::Slate, Self::Shell, Self::Glass, Self::SmallWood, Self::LargeWood, Self::KingWood];

    fn body(self) -> Body {
        let (modes, hertz, decay_seconds, contact_seconds) = match self {
            Self::Slate => (DISC, 2_150.0, 0.006, 0.00022),
            Self::Shell => (DISC, 2_750.0, 0.009, 0.00018),
            Self::Glass => (BALL, 3_300.0, 0.016, 0.00016),
            Self::Brass => (BAR, 870.0, 0.07, 0.0002),
            Self::SmallWood => (SLAB, 1_450.0, 0.007, 0.00034),
            Self::LargeWood => (SLAB, 1_050.0, 0.01, 0.00045),
            Self::KingWood => (SLAB, 690.0, 0.016, 0.00062),
            Self::Rubber => (SLAB, 420.0, 0.006, 0.0012),
            Self::Plastic => (BAR, 1_150.0, 0.011, 0.00028),
            Self::Tin => (DISC, 1_900.0, 0.04, 0.00018),
            Self::InkStone => (SLAB, 1_250.0, 0.02, 0.00024),
            Self::Chalk => (BAR, 1_700.0, 0.006, 0.0003),
        };
        Body { modes, hertz, decay_seconds, contact_seconds }
    }

    /// The weight relative to a Go stone.
    pub fn weight(self) -> f32 {
        match self {
            Self::SmallWood | Self::Rubber => 0.7,
            Self::KingWood => 1.6,
            _ => 1.0,
        }
    }
}

impl Sound {
    pub fn all() -> impl Iterator<Item = Self> {
        let impacts = Material::VARIANTS.iter().flat_map(|&material| {
            (0..SPEEDS.len() * VARIATIONS)
                .map(move |n| Self::Impact(material, n / VARIATIONS, n % VARIATIONS))
        });

        let others = [
            Self::Button,
            Self::Flick,
            Self::Tip,
            Self::Stamp,
            Self::Chime,
            Self::Won,
            Self::Lost,
            Self::Drawn,
        ];
        impacts
            .chain(Material::OF_STONES.map(Self::Clatter))
            .chain((0..SLIDES.len()).map(Self::Slide))
            .chain(others)
            .chain((0..NOTES.len()).map(Self::Note))
            .chain((0..TENSIONS).map(Self::Tick))
            .chain([Self::Click])
    }

    pub fn number(self) -> usize {
        Self::all().position(|sound| sound == self).unwrap_or_default()
    }

    pub fn samples(self) -> Vec<f32> {
        let mut recording = Recording::new(bot::dice(self.number() as u64));
        let blow = |at, force| Blow { at, force, speed: 1.0 };
        match self {
            Self::Impact(material, speed, _) => {
                let blow = Blow { at: 0.0, force: 1.0, speed: SPEEDS[speed] };
                recording.strike(material.body(), blow);
                recording.strike(BOARD, Blow { force: 0.16 * material.weight().powi(2), ..blow });
            }
            Self::Clatter(material) => {
                let (mut at, mut force) = (0.0, 1.0);
                while force > 0.06 {
                    recording.strike(material.body(), blow(at, 0.7 * force));
                    recording.strike(FLOOR, blow(at, 0.6 * force * material.weight()));
                    // Each bounce is lower than the last, and so comes sooner.
                    at += 0.18 * force.powf(1.5);
                    force *= 0.68;
                }
            }
            Self::Slide(length) => recording.add_noise(0.0, SLIDES[length], 1.0, [0.3, 0.05]),
            Self::Button => {
                recording.strike(Body { decay_seconds: 0.008, ..FLOOR }, blow(0.0, 1.0))
            }
            Self::Flick => {
                recording.strike(BOARD, blow(0.0, 1.0));
                recording.add_noise(0.0, 0.03, 0.5, [0.6, 0.2]);
            }
            Self::Tip => {
                recording.add_noise(0.0, 0.06, 0.8, [0.5, 0.15]);
                recording.strike(Body { hertz: 330.0, ..BOARD }, blow(0.03, 0.6));
            }
            Self::Stamp => {
                for (at, force) in [(0.0, 0.6), (0.09, 1.0)] {
                    recording.strike(DRUM, blow(at, force));
                    recording.strike(RIM, blow(at, 2.2 * force));
                }
            }
            // Plucked, on a pentatonic scale: up for a win, down for a loss, and level for a draw.
            Self::Won => {
                pluck(&mut recording, &[(0.0, 392.0), (0.1, 440.0), (0.2, 587.0), (0.3, 659.0)]);
                pluck(&mut recording, &[(0.46, 784.0), (0.46, 392.0)]);
                recording.strike(DRUM, blow(0.46, 1.2));
            }
            Self::Lost => pluck(&mut recording, &[(0.0, 330.0), (0.28, 294.0), (0.62, 220.0)]),
            Self::Drawn => {
                pluck(&mut recording, &[(0.0, 392.0), (0.0, 294.0), (0.3, 392.0), (0.3, 294.0)])
            }
            Self::Note(note) => pluck(&mut recording, &[(0.0, NOTES[note])]),
            Self::Tick(step) => recording.strike(tick(760.0 + 130.0 * step as f32), blow(0.0, 1.0)),
            Self::Click => recording.strike(tick(3_400.0), blow(0.0, 1.0)),
            Self::Chime => pluck(&mut recording, &[(0.0, 587.0)]),
        }
        recording.finish()
    }
}

fn tick(hertz: f32) -> Body {
    Body { modes: BAR, hertz, decay_seconds: 0.004, contact_seconds: 0.3 / hertz }
}

/// Each note is its start in seconds and its pitch in hertz.
fn pluck(recording: &mut Recording, notes: &[(f32, f32)]) {
    for &(at, hertz) in notes {
        let string = Body { modes: STRING, hertz, decay_seconds: 0.24, contact_seconds: 0.0008 };
        recording.strike(string, Blow { at, force: 1.0, speed: 1.0 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::SAMPLE_RATE;

    /// Estimates an impact's mean frequency from the differences between its samples.
    fn brightness(material: Material, speed: usize) -> f32 {
        let samples = Sound::Impact(material, speed, 0).samples();
        let steps: f32 = samples.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
        (steps / samples.iter().map(|sample| sample * sample).sum::<f32>()).sqrt()
    }

    #[test]
    fn a_harder_blow_is_brighter_and_a_heavier_piece_is_deeper() {
        for &material in Material::VARIANTS {
            assert!(brightness(material, 2) > 1.2 * brightness(material, 0), "{material:?}");
        }
        let woods = [Material::KingWood, Material::LargeWood, Material::SmallWood, Material::Glass];
        assert!(woods.map(|wood| brightness(wood, 1)).is_sorted());
    }

    /// The share of a sound's energy that is left by a fourth-order high-pass filter at 700 Hz.
    fn share_for_a_phone(sound: Sound) -> f32 {
        let energy = |samples: &[f32]| samples.iter().map(|it| it * it).sum::<f32>();
        let keep = 1.0 / (1.0 + std::f32::consts::TAU * 700.0 / SAMPLE_RATE as f32);
        let mut samples = sound.samples();
        let whole = energy(&samples);
        for _ in 0..4 {
            let (mut before, mut out) = (0.0, 0.0);
            for sample in &mut samples {
                out = keep * (out + *sample - before);
                before = std::mem::replace(sample, out);
            }
        }
        energy(&samples) / whole
    }

    #[test]
    fn a_phones_speaker_can_play_the_stamp() {
        let share = share_for_a_phone(Sound::Stamp);
        assert!(share > 0.1, "{share}");
    }

    #[test]
    fn no_two_sounds_are_alike_and_every_sound_dies_away_without_a_click() {
        let all: Vec<_> = Sound::all().map(Sound::samples).collect();
        for (number, samples) in all.iter().enumerate() {
            assert!(!all[..number].contains(samples));
            assert!(samples.last().unwrap().abs() < 0.01, "sound {number}");
        }
    }
}
