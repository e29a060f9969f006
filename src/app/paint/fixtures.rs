//! The things that lie on a board. Each is drawn to its outline in the physics, since players expect
//! stones to bounce off all that they see.

use std::f32::consts::TAU;

use alkkagi_rules::physics::{Fixture, FixtureKind};
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::{Board, SHADOW};
use crate::app::ui::theme::{GOLD, NIGHT, TEXT, alpha, grey, mix};
use crate::app::ui::{Kind, Shape, Ui};

/// The way that the light goes on the screen.
const LIGHT: Vec2 = vec2(0.6, 0.8);
const TIN: Color = Color::from_hex(0xc4c8cc);

/// A fixture on the screen. Its parts are measured in its radii, from its centre.
struct Outline {
    centre: Vec2,
    axis: Vec2,
    radius: f32,
    /// To its very end.
    reach: f32,
}

impl Outline {
    fn at(&self, along: f32, across: f32) -> Vec2 {
        self.centre + (self.axis * along + self.axis.perp() * across) * self.radius
    }

    fn flat(&self, [from, to]: [f32; 2], width: f32, corner: f32, colour: Color) -> Shape {
        Shape {
            kind: Kind::Rounded { radius: corner * self.radius, blur: 0.0, stroke: 0.0 },
            centre: self.at(from.midpoint(to), 0.0),
            half: vec2((to - from) / 2.0, width) * self.radius,
            axis: self.axis,
            colours: [colour; 2],
        }
    }

    /// A length of it, lit on one side and shaded on the other.
    fn solid(&self, span: [f32; 2], width: f32, corner: f32, colour: Color) -> Shape {
        let mut colours = [mix(colour, TEXT, 0.25), mix(colour, NIGHT, 0.25)];
        if self.axis.perp().dot(LIGHT) < 0.0 {
            colours.reverse();
        }
        Shape { colours, ..self.flat(span, width, corner, colour) }
    }

    fn whole(&self, corner: f32, colour: Color) -> Shape {
        self.solid([-self.reach, self.reach], 1.0, corner, colour)
    }

    fn line(&self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color) -> Shape {
        Shape::line(self.at(from[0], from[1]), self.at(to[0], to[1]), width * self.radius, colour)
    }

    fn gleam(&self, at: Vec2, size: f32) -> Shape {
        let radius = size * self.radius;
        Shape::disc(at - LIGHT * 0.4 * self.radius, radius, alpha(TEXT, 0.6)).blurred(radius)
    }

    /// Turned brass, with a bevel and a hole.
    fn post(&self, brass: Color) -> Vec<Shape> {
        let ring = |radius: f32, colour| self.flat([-radius, radius], radius, 1.0, colour);
        let turning = |radius| ring(radius, alpha(TEXT, 0.14)).outline(0.05 * self.radius);
        vec![
            ring(1.0, mix(brass, GOLD, 0.8)).fading_to(mix(brass, NIGHT, 0.65)),
            self.solid([-0.78, 0.78], 0.78, 1.0, brass),
            turning(0.62),
            turning(0.42),
            ring(0.17, mix(brass, NIGHT, 0.8)).fading_to(brass),
        ]
    }

    fn hinge(&self, brass: Color) -> Vec<Shape> {
        let joint = |share: f32| {
            let along = share * (self.reach - 1.0);
            self.line([along, -0.85], [along, 0.85], 0.22, alpha(NIGHT, 0.6))
        };
        [self.whole(1.0, brass)].into_iter().chain([-0.6, -0.2, 0.2, 0.6].map(joint)).collect()
    }

    /// White rubber in a paper sleeve.
    fn eraser(&self, sleeve: Color) -> Vec<Shape> {
        vec![
            self.whole(0.8, Color::from_hex(0xfaf3e6)),
            self.solid([-1.4, 0.9], 1.02, 0.06, sleeve),
            self.flat([-1.4, 0.9], 0.3, 0.0, alpha(TEXT, 0.92)),
            self.line([-1.0, 0.0], [0.5, 0.0], 0.14, sleeve),
        ]
    }

    /// Clear plastic, with its marks towards the play.
    fn ruler(&self, plastic: Color) -> Vec<Shape> {
        let marks = (0..=40_u8).map(|mark| {
            let along = (f32::from(mark) / 20.0 - 1.0) * (self.reach - 1.0);
            let end = if mark % 5 == 0 { 0.1 } else { -0.5 };
            self.line([along, -0.92], [along, end], 0.09, alpha(NIGHT, 0.75))
        });
        [self.whole(0.5, alpha(plastic, 0.9))].into_iter().chain(marks).collect()
    }

    fn pencil(&self, paint: Color) -> Vec<Shape> {
        let (tail, neck) = (-self.reach, self.reach - 3.2);
        let point = |from: f32, colour| {
            let width = 2.0 * self.radius * (self.reach - from) / (self.reach - neck);
            Shape::wedge(self.at(from, 0.0), self.at(self.reach, 0.0), width, colour)
        };
        vec![
            self.solid([tail, tail + 2.5], 1.0, 0.8, Color::from_hex(0xe88a8f)),
            self.solid([tail + 2.0, neck], 1.0, 0.0, paint),
            self.flat([tail + 2.0, neck], 0.33, 0.0, mix(paint, TEXT, 0.2)),
            self.solid([tail + 1.5, tail + 3.0], 1.05, 0.1, TIN),
            point(neck, Color::from_hex(0xfbe9c8)),
            point(self.reach - 1.3, NIGHT),
        ]
    }

    fn pin(&self, plastic: Color) -> Vec<Shape> {
        vec![
            self.whole(1.0, mix(plastic, NIGHT, 0.2)),
            self.solid([-0.62, 0.62], 0.62, 1.0, plastic),
            self.gleam(self.centre, 0.2),
        ]
    }

    /// A crown cap has twenty-one teeth.
    fn cap(&self, paint: Color) -> Vec<Shape> {
        let teeth = (0..21_u8).map(|tooth| {
            let way = Vec2::from_angle(f32::from(tooth) * TAU / 21.0);
            let colour = mix(TIN, TEXT, 0.4 - 0.4 * way.dot(LIGHT));
            self.line((way * 0.75).into(), (way * 0.93).into(), 0.15, colour)
        });
        let top = [
            self.solid([-0.78, 0.78], 0.78, 1.0, paint),
            self.flat([-0.54, 0.54], 0.54, 1.0, TEXT).outline(0.08 * self.radius),
            self.flat([-0.2, 0.2], 0.2, 1.0, TEXT),
        ];
        let skirt = self.solid([-0.94, 0.94], 0.94, 1.0, mix(TIN, NIGHT, 0.5));
        [skirt].into_iter().chain(teeth).chain(top).collect()
    }

    /// A rim, the bed where ink is ground, and the well at one end.
    fn ink_stone(&self, slate: Color) -> Vec<Shape> {
        let inside = self.reach - 0.17;
        vec![
            self.whole(1.0, slate),
            self.flat([-inside, inside], 0.83, 0.83, mix(slate, NIGHT, 0.45)),
            self.flat([inside - 1.0, inside - 0.2], 0.6, 0.4, grey(0.02)),
            self.line([inside - 0.5, 0.3], [inside - 0.5, 0.0], 0.07, alpha(TEXT, 0.55)),
            self.flat([-inside + 0.4, 0.1], 0.4, 0.4, alpha(grey(0.0), 0.3))
                .blurred(0.3 * self.radius),
        ]
    }

    fn chalk(&self, chalk: Color) -> Vec<Shape> {
        let dust = [0.9 - self.reach, self.reach - 2.5];
        vec![
            self.whole(0.6, chalk),
            self.flat(dust, 0.25, 0.25, alpha(TEXT, 0.45)).blurred(0.4 * self.radius),
        ]
    }
}

impl Board {
    pub(super) fn fixtures(&self, ui: &mut Ui) {
        for shape in self.kit.fixtures().iter().flat_map(|fixture| self.fixture(fixture)) {
            ui.draw(shape);
        }
    }

    fn fixture(&self, fixture: &Fixture) -> Vec<Shape> {
        let [from, to] = fixture.ends.map(|end| self.place(end));
        let (centre, radius) = (from.midpoint(to), self.length(fixture.radius));
        let axis = (to - from).try_normalize().unwrap_or(Vec2::X);
        let outline = Outline { centre, axis, radius, reach: 1.0 + centre.distance(to) / radius };
        let colour = Color::from_hex(fixture.kind.colour());
        let parts = match fixture.kind {
            FixtureKind::Post => outline.post(colour),
            FixtureKind::Hinge => outline.hinge(colour),
            FixtureKind::Eraser => outline.eraser(colour),
            FixtureKind::Ruler => outline.ruler(colour),
            FixtureKind::Pencil => outline.pencil(colour),
            FixtureKind::Pin => outline.pin(colour),
            FixtureKind::Cap => outline.cap(colour),
            FixtureKind::InkStone => outline.ink_stone(colour),
            FixtureKind::Chalk => outline.chalk(colour),
        };
        let height = radius.min(self.stone_radius());
        let offset = LIGHT * 0.4 * height;
        let shadow = Shape::line(from + offset, to + offset, 2.0 * radius, alpha(SHADOW, 0.55));
        [shadow.blurred(0.5 * height)].into_iter().chain(parts).collect()
    }
}
