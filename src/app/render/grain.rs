//! The grain of the wood, as a texture that is computed once. Red holds the growth rings, green the
//! broad streaks and blue the fibres; `wood.glsl` colours them.

use macroquad::miniquad::TextureId;

use crate::platform::Gpu;

/// The grain runs down the board, so it needs far more detail across than along.
const ACROSS: u16 = 1024;
const ALONG: u16 = 64;
const RINGS: f32 = 46.0;

pub fn texture(gpu: &mut Gpu) -> TextureId {
    let mut bytes = Vec::with_capacity(usize::from(ACROSS) * usize::from(ALONG) * 4);
    // Varies the spacing of the growth rings.
    let seasons = Noise::along(40.0, 10);
    for row in 0..ALONG {
        let y = f32::from(row) / f32::from(ALONG);
        let (bend, ripple) = (Noise::along(y * 1.7, 10), Noise::along(y * 6.0 + 3.0, 11));
        let (darkness, streaks) = (Noise::along(y * 3.0, 153), Noise::along(y * 0.9, 34));
        let fibres = Noise::along(y * 26.0, 541);
        for column in 0..ACROSS {
            let x = f32::from(column) / f32::from(ACROSS);
            let bent = x + 0.035 * bend.at(x * 2.5 + 7.0) + 0.004 * ripple.at(x * 11.0);
            let year = bent * RINGS + 3.0 * seasons.at(bent * 9.0);
            let season = year.fract();
            let late_wood = season * season * season * ((1.0 - season) / 0.16).min(1.0) * 1.6;
            let ring = late_wood * (0.35 + 0.65 * darkness.at(year.floor() * 3.0));
            for level in [ring, streaks.at(bent * 13.0 + 20.0), fibres.at(bent * 520.0), 1.0] {
                bytes.push((level * 255.0) as u8);
            }
        }
    }
    gpu.new_texture_from_rgba8(ACROSS, ALONG, &bytes)
}

/// Smooth value noise from 0 to 1 along one row, as its values at whole numbers.
struct Noise(Vec<f32>);

impl Noise {
    fn along(y: f32, furthest: u32) -> Self {
        let corner = |x: u32, y: u32| {
            let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
            ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_535.0
        };
        let value = |x| blend(corner(x, y as u32), corner(x, y as u32 + 1), y.fract());
        Self((0..=furthest + 1).map(value).collect())
    }

    // Forced inline, because the web client is built for size and the calls would slow start-up.
    #[inline(always)]
    fn at(&self, x: f32) -> f32 {
        let cell = x as usize;
        blend(self.0[cell], self.0[cell + 1], x - cell as f32)
    }
}

#[inline(always)]
fn blend(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t * t * (3.0 - 2.0 * t)
}
