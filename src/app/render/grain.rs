//! The grain of quarter-sawn wood, grown once at start-up. Red holds the growth rings, green the
//! broad streaks and blue the fibres; `wood.glsl` colours them.

use macroquad::texture::Texture2D;

/// The grain runs down the board, so it needs far more detail across than along.
const ACROSS: u16 = 1024;
const ALONG: u16 = 128;
const RINGS: f32 = 46.0;

pub fn texture() -> Texture2D {
    let mut bytes = Vec::with_capacity(usize::from(ACROSS) * usize::from(ALONG) * 4);
    for row in 0..ALONG {
        for column in 0..ACROSS {
            let (x, y) = (f32::from(column) / f32::from(ACROSS), f32::from(row) / f32::from(ALONG));
            bytes.extend(sample(x, y).map(|level| (level * 255.0) as u8));
        }
    }
    Texture2D::from_rgba8(ACROSS, ALONG, &bytes)
}

fn sample(x: f32, y: f32) -> [f32; 4] {
    let bent = x + 0.035 * noise(x * 2.5 + 7.0, y * 1.7) + 0.004 * noise(x * 11.0, y * 6.0 + 3.0);
    // Some years were better than others.
    let year = bent * RINGS + 3.0 * noise(bent * 9.0, 40.0);
    let season = year.fract();
    let late_wood = season * season * season * ((1.0 - season) / 0.16).min(1.0) * 1.6;
    let ring = late_wood * (0.35 + 0.65 * noise(year.floor() * 3.0, y * 3.0));
    let fibres = noise(bent * 520.0, y * 26.0);
    [ring, noise(bent * 13.0 + 20.0, y * 0.9), fibres, 1.0]
}

/// Smooth value noise from 0 to 1, for arguments that are not negative.
fn noise(x: f32, y: f32) -> f32 {
    let corner = |right: u32, down: u32| {
        let mixed = (x as u32 + right).wrapping_mul(0x9e37_79b1)
            ^ (y as u32 + down).wrapping_mul(0x85eb_ca77);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_535.0
    };
    let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let row = |down| blend(corner(0, down), corner(1, down), x.fract());
    blend(row(0), row(1), y.fract())
}
