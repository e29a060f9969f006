//! The parts of a face that move: its eyes, its place on the badge, and a drop of sweat.

use std::f32::consts::{PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use crate::app::ui::{Shape, Ui};

const SWEAT: Color = Color::from_hex(0xa8dcff);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Expression {
    #[default]
    Calm,
    Wince,
    Gloat,
    Startled,
    Bow,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub expression: Expression,
    /// The way that it looks, or zero for straight out.
    pub gaze: Vec2,
    /// How far through a shudder, a hop or a bow it is. It is at rest at 0 and at 1.
    pub stir: f32,
    pub sweats: bool,
}

impl Pose {
    /// How far the head is from the badge's centre, in the badge's radii.
    pub(super) fn offset(self) -> Vec2 {
        let Self { stir, gaze, .. } = self;
        match self.expression {
            Expression::Calm => 0.08 * gaze,
            Expression::Wince => vec2(0.12 * (1.0 - stir) * (3.0 * TAU * stir).sin(), 0.04),
            Expression::Gloat => vec2(0.0, -0.04 - 0.1 * (2.0 * PI * stir).sin().abs()),
            Expression::Startled => vec2(0.0, -0.06),
            Expression::Bow => vec2(0.0, 0.12 + 0.16 * (PI * stir).sin()),
        }
    }

    /// `inward` is 1 or −1: the way along x to the nose.
    pub(super) fn eye(self, ui: &mut Ui, centre: Vec2, radius: f32, inward: f32, ink: Color) {
        let at = |x: f32, y: f32| centre + vec2(x * inward, y) * radius;
        let mut stroke = |points: [Vec2; 3]| {
            for ends in points.windows(2) {
                ui.draw(Shape::line(ends[0], ends[1], 0.8 * radius, ink));
            }
        };
        match self.expression {
            Expression::Calm => {
                ui.draw(Shape::disc(centre + 0.6 * radius * self.gaze, radius, ink))
            }
            Expression::Wince => stroke([at(-1.2, -1.1), at(1.0, 0.0), at(-1.2, 1.1)]),
            Expression::Gloat => stroke([at(-1.3, 0.6), at(0.0, -0.7), at(1.3, 0.6)]),
            Expression::Startled => {
                ui.draw(Shape::disc(centre, 1.7 * radius, ink).outline(0.7 * radius))
            }
            Expression::Bow => stroke([at(-1.3, 0.5), at(0.0, 1.1), at(1.3, 0.5)]),
        }
    }

    pub(super) fn sweat(self, ui: &mut Ui, face: Vec2, radius: f32) {
        if self.sweats {
            let (centre, size) = (face + vec2(0.58, -0.22) * radius, 0.13 * radius);
            let tip = centre - Vec2::Y * 2.4 * size;
            ui.draw(Shape::wedge(centre - Vec2::Y * 0.4 * size, tip, 1.8 * size, SWEAT));
            ui.draw(Shape::disc(centre, size, SWEAT));
        }
    }
}
