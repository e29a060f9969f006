//! The ranks' faces and people's emblems: the twelve animals of the zodiac, each from a few flat shapes.

use alkkagi_online::protocol::Alias;
use alkkagi_rules::bot::Rank;
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use crate::app::ui::{Shape, Ui};
use Feature::{Bar, Dot, Tip};

/// Lengths are hundredths of the badge's radius from its centre, with y downwards. Each is drawn on
/// both sides of the face. The last field is the colour.
enum Feature {
    /// x, y and the radius.
    Dot([i8; 3], u32),
    /// Its two ends, and its width.
    Bar([i8; 5], u32),
    /// The middle of its base, its point, and its width.
    Tip([i8; 5], u32),
}

const DARK: u32 = 0x2b1c14;
const CREAM: u32 = 0xfbf3e2;
const PINK: u32 = 0xee9a98;
const RED: u32 = 0xd8402a;
const HORN: u32 = 0xf0c674;
const EYES: Feature = Dot([23, -3, 7], DARK);
const FROWN: Feature = Bar([12, -13, 35, -21, 6], DARK);

/// The badge's colour and the features, back to front, from the lowest rank.
#[rustfmt::skip]
const FACES: [(u32, &[Feature]); Rank::COUNT] = [
    // Pig
    (0x5f8f86, &[Tip([36, -30, 62, -68, 42], 0xe58684), Dot([0, 8, 62], 0xf6b9b0), EYES,
        Bar([0, 27, 10, 27, 36], 0xe58684), Dot([10, 27, 5], DARK)]),
    // Sheep
    (0x6f86ad, &[Dot([22, -42, 27], CREAM), Dot([48, -14, 27], CREAM), Dot([44, 28, 27], CREAM),
        Bar([36, -4, 70, 10, 19], 0xc9a47e), Bar([0, 0, 0, 28, 78], 0xe3c39d), Dot([0, -38, 24], CREAM),
        Dot([18, 5, 6], DARK), Tip([0, 28, 0, 40, 18], DARK)]),
    // Hen
    (0xb8874a, &[Dot([19, -52, 15], RED), Dot([0, -62, 18], RED), Dot([0, 10, 58], CREAM), EYES,
        Bar([5, 36, 6, 52, 15], RED), Tip([0, 10, 0, 42, 34], 0xf2a62c)]),
    // Dog
    (0x7a9a5c, &[Dot([0, 6, 58], 0xe9c48b), Bar([44, -34, 62, 14, 31], 0x7d4e2a), Dot([0, 30, 29], CREAM),
        EYES, Bar([0, 42, 0, 54, 17], PINK), Bar([0, 21, 4, 21, 16], DARK)]),
    // Rabbit
    (0xa9708a, &[Bar([19, -20, 28, -72, 29], CREAM), Bar([21, -32, 27, -70, 12], PINK), Dot([0, 24, 53], CREAM),
        Dot([21, 14, 7], DARK), Dot([34, 38, 9], 0xf8cfc6), Tip([0, 29, 0, 40, 16], PINK)]),
    // Ox
    (0x4f7f9c, &[Tip([30, -34, 58, -76, 26], CREAM), Bar([44, -14, 72, -8, 22], 0x96602c), Dot([0, 2, 54], 0xbd7f3c),
        Dot([23, -8, 7], DARK), Bar([0, 38, 19, 38, 48], 0xf0d2a8), Dot([16, 36, 6], DARK)]),
    // Horse
    (0xc2a45a, &[Tip([25, -38, 38, -82, 27], 0x7a4526), Bar([0, -16, 0, 2, 80], 0x8f5330), Bar([0, 0, 0, 44, 58], 0x8f5330),
        Bar([0, -24, 0, 28, 12], CREAM), Bar([0, 52, 6, 52, 44], 0xd9b48c), Dot([12, 52, 5], DARK),
        Dot([24, -10, 7], DARK), Tip([0, -64, 0, -22, 36], DARK)]),
    // Monkey
    (0x4f9470, &[Dot([60, 4, 20], 0x7a4a2c), Dot([62, 4, 11], 0xf3cfa4), Dot([0, 4, 58], 0x7a4a2c), Dot([20, -4, 24], 0xf3cfa4),
        Bar([0, 28, 10, 28, 50], 0xf3cfa4), Dot([20, -5, 7], DARK), Dot([5, 18, 3], DARK), Bar([0, 38, 16, 32, 5], DARK)]),
    // Rat
    (0x9a6a4e, &[Dot([44, -38, 29], 0xa9adb5), Dot([44, -38, 18], PINK), Dot([0, 8, 48], 0xc3c6cc), Tip([0, 30, 0, 74, 84], 0xc3c6cc),
        Dot([20, 8, 7], DARK), Bar([22, 44, 62, 36, 3], CREAM), Bar([20, 50, 58, 58, 3], CREAM), Dot([0, 60, 10], PINK)]),
    // Snake
    (0x5b4d85, &[Bar([0, 20, 0, 66, 52], 0x4d9a55), Bar([0, -14, 18, -14, 86], 0x6dbb63), Dot([27, -20, 15], HORN),
        Bar([27, -27, 27, -13, 7], DARK), Dot([7, 4, 3], DARK), Bar([0, 20, 0, 44, 6], RED), Bar([0, 44, 10, 57, 5], RED),
        Bar([0, 20, 30, 12, 4], DARK)]),
    // Tiger
    (0x35606b, &[Dot([44, -42, 20], 0xe08426), Dot([44, -42, 10], DARK), Bar([0, 8, 6, 8, 118], 0xf29a35), Tip([0, -50, 0, -20, 15], DARK),
        Tip([62, 4, 38, 12, 14], DARK), Tip([58, 28, 38, 28, 12], DARK), Dot([14, 36, 20], CREAM), EYES, FROWN, Tip([0, 19, 0, 35, 24], DARK)]),
    // Dragon
    (0x8e2a22, &[Bar([20, -36, 36, -76, 11], HORN), Bar([29, -56, 52, -62, 9], HORN), Tip([38, -8, 84, -22, 40], HORN),
        Tip([34, 18, 76, 36, 36], HORN), Dot([0, -2, 51], 0x2f9c96), Tip([20, 50, 20, 74, 13], CREAM), Bar([0, 34, 14, 34, 46], 0x63c4b4),
        Dot([23, -4, 11], CREAM), Dot([21, -3, 6], DARK), FROWN, Dot([13, 28, 5], DARK), Bar([32, 40, 62, 58, 4], CREAM)]),
];

/// Draws a rank's face on a round badge.
pub fn face(ui: &mut Ui, rank: Rank, centre: Vec2, radius: f32) {
    let (badge, features) = FACES[rank.number() - 1];
    ui.draw(Shape::disc(centre, radius, Color::from_hex(badge)));
    draw_features(ui, features, centre, radius);
}

/// Draws a person's emblem. Its badge is square, so that no person is taken for a computer.
pub fn emblem(ui: &mut Ui, alias: Alias, centre: Vec2, radius: f32) {
    const ZODIAC: [usize; Alias::ANIMALS] = [8, 5, 10, 4, 11, 9, 6, 1, 7, 2, 3, 0];
    const BADGES: [u32; 4] = [0x35606b, 0x5b4d85, 0x8a4560, 0x3f5f9a];
    let square = Rect::new(centre.x - radius, centre.y - radius, 2.0 * radius, 2.0 * radius);
    let badge = Color::from_hex(BADGES[alias.adjective() % BADGES.len()]);
    ui.draw(Shape::rounded(square, radius * 0.4, badge));
    draw_features(ui, FACES[ZODIAC[alias.animal()]].1, centre, radius * 1.05);
}

fn draw_features(ui: &mut Ui, features: &[Feature], centre: Vec2, radius: f32) {
    let length = |hundredths: i8| f32::from(hundredths) * radius / 100.0;
    for (feature, side) in features.iter().flat_map(|feature| [(feature, -1.0), (feature, 1.0)]) {
        let at = |x, y| centre + vec2(side * length(x), length(y));
        ui.draw(match *feature {
            Dot([x, y, size], colour) => {
                Shape::disc(at(x, y), length(size), Color::from_hex(colour))
            }
            Bar([x, y, to_x, to_y, width], colour) => {
                Shape::line(at(x, y), at(to_x, to_y), length(width), Color::from_hex(colour))
            }
            Tip([x, y, to_x, to_y, width], colour) => {
                Shape::wedge(at(x, y), at(to_x, to_y), length(width), Color::from_hex(colour))
            }
        });
    }
}
