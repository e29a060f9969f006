//! The computers' faces and people's emblems, carved in relief: the twelve animals of the zodiac,
//! and four masks of the village dance.

use alkkagi_online::protocol::Alias;
use alkkagi_rules::bot::{Opponent, Rank};
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::{Expression, Pose, square};
use crate::app::ui::theme::{alpha, mix};
use crate::app::ui::{Block, Shape, Ui, badge};
use Feature::{Arch, Bar, Dot, Eye, MaskEye, Smile, Tip};
use Tone::{Cut, Honey, Maple, Pale, Stain, Walnut};

/// Lengths are hundredths of the badge's radius from its centre, with y downwards. Each is drawn on
/// both sides of the face.
#[derive(Clone, Copy)]
enum Feature {
    /// x, y and the radius.
    Dot([i8; 3], Tone),
    /// As a dot, but it changes with the expression.
    Eye([i8; 3]),
    /// A mask's eye, which is carved like this until an expression moves it, and its centre.
    MaskEye(&'static Feature, [i8; 2]),
    /// Its two ends, and its width.
    Bar([i8; 5], Tone),
    /// The middle of its base, its point, and its width.
    Tip([i8; 5], Tone),
    /// A curved cut: the centre of its circle, the radius, and its width.
    Arch([i8; 4]),
    Smile([i8; 4]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Cut = 0x2b1a0c,
    Walnut = 0x8d5a2b,
    Honey = 0xc48f4b,
    Maple = 0xe2b978,
    Pale = 0xf4e0b4,
    Stain = 0xb2381e,
}

/// The tops and bottoms of the badges: wood for the lower computers, and slate for the higher.
const WOOD: [u32; 2] = [0x4d2d14, 0x6e4420];
const SLATE: [u32; 2] = [0x121417, 0x30353c];
const FIRST_DAN: usize = 10;
/// Badges with a smaller radius get no shadows, which would be too small to see.
const LEAST_RADIUS_FOR_SHADOWS: f32 = 12.0;

const EYES: Feature = Eye([23, -3, 7]);
const FROWN: Feature = Bar([12, -13, 35, -21, 6], Cut);

/// The ranks' faces, lowest rank first. Each face's features are listed from back to front.
#[rustfmt::skip]
const ANIMALS: [&[Feature]; Rank::COUNT] = [
    // Pig
    &[Tip([36, -30, 62, -68, 42], Honey), Dot([0, 8, 62], Maple), EYES,
        Bar([0, 27, 10, 27, 36], Honey), Dot([10, 27, 5], Cut)],
    // Sheep
    &[Dot([22, -42, 27], Pale), Dot([48, -14, 27], Pale), Dot([44, 28, 27], Pale),
        Bar([36, -4, 70, 10, 19], Honey), Bar([0, 0, 0, 28, 78], Maple), Dot([0, -38, 24], Pale),
        Eye([18, 5, 6]), Tip([0, 28, 0, 40, 18], Cut)],
    // Hen
    &[Dot([19, -52, 15], Stain), Dot([0, -62, 18], Stain), Dot([0, 10, 58], Pale), EYES,
        Bar([5, 36, 6, 52, 15], Stain), Tip([0, 10, 0, 42, 34], Maple)],
    // Dog
    &[Dot([0, 6, 58], Maple), Bar([44, -34, 62, 14, 31], Walnut), Dot([0, 30, 29], Pale),
        EYES, Bar([0, 42, 0, 54, 17], Honey), Bar([0, 21, 4, 21, 16], Cut)],
    // Rabbit
    &[Bar([19, -20, 28, -72, 29], Pale), Bar([21, -32, 27, -70, 12], Honey), Dot([0, 24, 53], Pale),
        Eye([21, 14, 7]), Dot([34, 38, 9], Maple), Tip([0, 29, 0, 40, 16], Honey)],
    // Ox
    &[Tip([30, -34, 58, -76, 26], Pale), Bar([44, -14, 72, -8, 22], Walnut), Dot([0, 2, 54], Honey),
        Eye([23, -8, 7]), Bar([0, 38, 19, 38, 48], Maple), Dot([16, 36, 6], Cut)],
    // Horse
    &[Tip([25, -38, 38, -82, 27], Walnut), Bar([0, -16, 0, 2, 80], Walnut), Bar([0, 0, 0, 44, 58], Walnut),
        Bar([0, -24, 0, 28, 12], Pale), Bar([0, 52, 6, 52, 44], Maple), Dot([12, 52, 5], Cut),
        Eye([24, -10, 7]), Tip([0, -64, 0, -22, 36], Cut)],
    // Monkey
    &[Dot([60, 4, 20], Walnut), Dot([62, 4, 11], Maple), Dot([0, 4, 58], Walnut), Dot([20, -4, 24], Maple),
        Bar([0, 28, 10, 28, 50], Maple), Eye([20, -5, 7]), Dot([5, 18, 3], Cut), Bar([0, 38, 16, 32, 5], Cut)],
    // Rat
    &[Dot([44, -38, 29], Maple), Dot([44, -38, 18], Honey), Dot([0, 8, 48], Maple), Tip([0, 30, 0, 74, 84], Maple),
        Eye([20, 8, 7]), Bar([22, 44, 62, 36, 3], Pale), Bar([20, 50, 58, 58, 3], Pale), Dot([0, 60, 10], Honey)],
    // Snake
    &[Bar([0, 20, 0, 66, 52], Honey), Bar([0, -14, 18, -14, 86], Honey), Dot([27, -20, 15], Maple),
        Eye([27, -20, 7]), Dot([7, 4, 3], Cut), Bar([0, 20, 0, 44, 6], Stain), Bar([0, 44, 10, 57, 5], Stain),
        Bar([0, 20, 30, 12, 4], Cut)],
    // Tiger
    &[Dot([44, -42, 20], Honey), Dot([44, -42, 10], Cut), Bar([0, 8, 6, 8, 118], Honey), Tip([0, -50, 0, -20, 15], Cut),
        Tip([62, 4, 38, 12, 14], Cut), Tip([58, 28, 38, 28, 12], Cut), Dot([14, 36, 20], Pale), EYES, FROWN, Tip([0, 19, 0, 35, 24], Cut)],
    // Dragon
    &[Bar([20, -36, 36, -76, 11], Maple), Bar([29, -56, 52, -62, 9], Maple), Tip([38, -8, 84, -22, 40], Maple),
        Tip([34, 18, 76, 36, 36], Maple), Dot([0, -2, 51], Honey), Tip([20, 50, 20, 74, 13], Pale), Bar([0, 34, 14, 34, 46], Honey),
        Dot([23, -4, 11], Pale), Eye([21, -3, 6]), FROWN, Dot([13, 28, 5], Cut), Bar([32, 40, 62, 58, 4], Pale)],
];

/// From Easy to Master.
#[rustfmt::skip]
const MASKS: [&[Feature]; 4] = [
    // The fool
    &[Dot([0, 0, 62], Maple), MaskEye(&Bar([14, -16, 40, -4, 8], Cut), [27, -10]), Arch([26, -16, 20, 5]), Smile([0, 8, 36, 13]), Dot([0, 12, 13], Honey)],
    // The bride
    &[Dot([0, -8, 68], Cut), Bar([0, 2, 0, 18, 106], Pale), MaskEye(&Arch([24, 8, 16, 6]), [24, -2]), Dot([32, 28, 11], Stain), Dot([0, -28, 8], Stain),
        Tip([0, 28, 0, -6, 18], Maple), Bar([0, 46, 7, 46, 10], Stain)],
    // The nobleman
    &[Bar([0, 48, 10, 48, 54], Honey), Bar([0, -16, 0, -4, 116], Honey), Arch([27, -14, 26, 7]), MaskEye(&Arch([27, 4, 18, 9]), [27, -8]), Dot([38, 18, 15], Maple),
        Smile([0, 6, 42, 15]), Tip([0, 26, 0, -24, 34], Maple)],
    // The scholar
    &[Bar([0, -2, 0, 14, 98], Maple), Tip([0, 38, 0, 90, 52], Pale), Bar([0, -68, 8, -68, 38], Walnut), Bar([0, -42, 68, -42, 17], Walnut),
        Eye([22, 2, 7]), Bar([10, -10, 38, -20, 9], Pale), Bar([4, 30, 32, 42, 10], Pale), Tip([0, 26, 0, -4, 22], Honey)],
];

/// Draws a computer's face on a round badge.
pub fn face(ui: &mut Ui, opponent: Opponent, centre: Vec2, radius: f32) {
    posed_face(ui, opponent, Pose::default(), centre, radius);
}

pub fn posed_face(ui: &mut Ui, opponent: Opponent, pose: Pose, centre: Vec2, radius: f32) {
    let (features, is_high) = match opponent {
        Opponent::Rank(rank) => (ANIMALS[rank.number() - 1], rank.number() >= FIRST_DAN),
        Opponent::Level(level) => (MASKS[level as usize], level as usize == MASKS.len() - 1),
    };
    let [top, bottom] = if is_high { SLATE } else { WOOD }.map(Color::from_hex);
    ui.draw(Shape::disc(centre, radius, colour(Maple)).fading_to(colour(Walnut)));
    ui.draw(Shape::disc(centre, 0.92 * radius, top).fading_to(bottom));
    draw_features(ui, features, pose, centre, 0.95 * radius);
}

/// Draws a person's emblem. Its badge is square, so that no person is taken for a computer.
pub fn emblem(ui: &mut Ui, alias: Alias, centre: Vec2, radius: f32) {
    posed_emblem(ui, alias, Pose::default(), centre, radius);
}

pub fn posed_emblem(ui: &mut Ui, alias: Alias, pose: Pose, centre: Vec2, radius: f32) {
    const ZODIAC: [usize; Alias::ANIMALS] = [8, 5, 10, 4, 11, 9, 6, 1, 7, 2, 3, 0];
    const LACQUERS: [u32; 4] = [0x2c4f48, 0x3d4654, 0x6e2a1e, 0x2b3f66];
    let lacquer = Color::from_hex(LACQUERS[alias.adjective() % LACQUERS.len()]);
    ui.draw(Shape::rounded(square(centre, radius), radius * 0.4, lacquer));
    draw_features(ui, ANIMALS[ZODIAC[alias.animal()]], pose, centre, radius * 1.05);
}

/// An emblem in a row or a column.
pub fn emblem_of<'a>(alias: Alias, side: f32) -> Block<'a> {
    badge(side, move |ui, rect| emblem(ui, alias, rect.center(), side / 2.0))
}

fn colour(tone: Tone) -> Color {
    Color::from_hex(tone as u32)
}

fn draw_features(ui: &mut Ui, features: &[Feature], pose: Pose, centre: Vec2, radius: f32) {
    let centre = centre + pose.offset() * radius;
    for feature in features {
        draw_feature(ui, feature, pose, centre, radius);
    }
    pose.sweat(ui, centre, radius);
}

/// Each raised part casts a shadow on what is behind it.
fn draw_feature(ui: &mut Ui, feature: &Feature, pose: Pose, centre: Vec2, radius: f32) {
    let unit = radius / 100.0;
    let (tone, is_central) = match *feature {
        MaskEye(carved, [x, y]) => {
            let eye = if pose.expression == Expression::Calm { *carved } else { Eye([x, y, 8]) };
            return draw_feature(ui, &eye, pose, centre, radius);
        }
        Dot([x, ..], tone) => (tone, x == 0),
        Bar([x, _, to_x, ..], tone) | Tip([x, _, to_x, ..], tone) => (tone, x == 0 && to_x == 0),
        Arch([x, ..]) | Smile([x, ..]) => (Cut, x == 0),
        Eye([x, y, size]) => {
            for side in [1.0, -1.0] {
                let at = centre + vec2(side * f32::from(x), y.into()) * unit;
                pose.eye(ui, at, f32::from(size) * unit, -side, colour(Cut));
            }
            return;
        }
    };
    let sides = &[1.0, -1.0][..if is_central { 1 } else { 2 }];
    if tone != Cut && radius >= LEAST_RADIUS_FOR_SHADOWS {
        let (behind, shadow) = (centre + vec2(1.5, 3.0) * unit, alpha(colour(Cut), 0.6));
        for side in sides {
            ui.draw(shape_of(*feature, behind, vec2(side * unit, unit), 2.0, shadow));
        }
    }
    for side in sides {
        let shape = shape_of(*feature, centre, vec2(side * unit, unit), 0.0, colour(tone));
        let is_round = matches!(feature, Dot(..)) && tone != Cut;
        ui.draw(if is_round {
            shape.fading_to(mix(colour(tone), colour(Walnut), 0.3))
        } else {
            shape
        });
    }
}

/// `unit` is a hundredth of the radius each way, and the shape is wider all round by `margin` of them.
fn shape_of(feature: Feature, centre: Vec2, unit: Vec2, margin: f32, colour: Color) -> Shape {
    let at = |x: i8, y: i8| centre + vec2(x.into(), y.into()) * unit;
    let width = |hundredths: i8| (f32::from(hundredths) + 2.0 * margin) * unit.y;
    let curve = |[x, y, radius, cut]: [i8; 4], way| {
        Shape::sector(at(x, y), way, 1.0, [width(radius - cut), width(radius)], colour)
    };
    match feature {
        Dot([x, y, radius], _) | Eye([x, y, radius]) => {
            Shape::disc(at(x, y), width(radius) - margin * unit.y, colour)
        }
        Bar([x, y, to_x, to_y, across], _) => {
            Shape::line(at(x, y), at(to_x, to_y), width(across), colour)
        }
        Tip([x, y, to_x, to_y, across], _) => {
            Shape::wedge(at(x, y), at(to_x, to_y), width(across), colour)
        }
        MaskEye(carved, _) => shape_of(*carved, centre, unit, margin, colour),
        Arch(figures) => curve(figures, Vec2::NEG_Y),
        Smile(figures) => curve(figures, Vec2::Y),
    }
}
