//! The few things that the renderer can draw. Everything on the screen is made of them.

use std::f32::consts::FRAC_PI_2;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    pub kind: Kind,
    pub centre: Vec2,
    /// Half its size, along `axis` and across it.
    pub half: Vec2,
    /// The unit vector along which the shape's own x runs.
    pub axis: Vec2,
    /// A gradient, from the top to the bottom.
    pub colours: [Color; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// The floor behind everything.
    Table,
    /// A `stroke` of zero is filled.
    Rounded {
        radius: f32,
        blur: f32,
        stroke: f32,
    },
    /// A triangle that points along its axis.
    Wedge,
    /// Part of a ring, whose own centre is `behind` the shape's along its axis.
    Sector {
        radii: [f32; 2],
        half_angle: f32,
        behind: f32,
        hatch: Hatch,
    },
    Wood {
        radius: f32,
    },
    /// `tilt` points to the stone's lower side, and its length is the sine of the angle. `seed` varies the markings.
    Stone {
        look: Look,
        tilt: Vec2,
        seed: f32,
    },
    /// `centre` is the start of the baseline, which runs along `axis`: to the right or to the left.
    Text {
        text: String,
        face: Face,
        size: f32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Text,
    Strong,
    Display,
    /// Only the characters on janggi pieces.
    Piece,
}

/// In the order that `flat.glsl` numbers them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hatch {
    Solid,
    /// Dark dots on the colour.
    Dots,
    Stripes,
    Net,
}

/// In the order that `stone.glsl` numbers them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Slate,
    Shell,
    RedGlass,
    BlueGlass,
    ChoWood,
    HanWood,
    /// From here on they are finishes, over the shape's own colour.
    Glazed,
    Speckled,
    Grained,
    Clouded,
    Veined,
    Crackled,
    Pearly,
}

impl Shape {
    pub fn new(kind: Kind, rect: Rect, colour: Color) -> Self {
        Self {
            kind,
            centre: rect.center(),
            half: rect.size() / 2.0,
            axis: Vec2::X,
            colours: [colour; 2],
        }
    }

    pub fn rounded(rect: Rect, radius: f32, colour: Color) -> Self {
        Self::new(Kind::Rounded { radius, blur: 0.0, stroke: 0.0 }, rect, colour)
    }

    pub fn disc(centre: Vec2, radius: f32, colour: Color) -> Self {
        Self::line(centre, centre, radius * 2.0, colour)
    }

    /// A line with round ends.
    pub fn line(from: Vec2, to: Vec2, width: f32, colour: Color) -> Self {
        let kind = Kind::Rounded { radius: width / 2.0, blur: 0.0, stroke: 0.0 };
        Self::between(kind, from, to, vec2(from.distance(to) + width, width), colour)
    }

    pub fn wedge(base: Vec2, tip: Vec2, width: f32, colour: Color) -> Self {
        Self::between(Kind::Wedge, base, tip, vec2(base.distance(tip), width), colour)
    }

    /// `middle` is the direction from `centre` to the middle of the sector.
    pub fn sector(
        centre: Vec2,
        middle: Vec2,
        half_angle: f32,
        radii: [f32; 2],
        colour: Color,
    ) -> Self {
        let ([inner, outer], cos) = (radii, half_angle.cos());
        let nearest = (inner * cos).min(outer * cos);
        let behind = nearest.midpoint(outer);
        let half = vec2((outer - nearest) / 2.0, outer * half_angle.min(FRAC_PI_2).sin());
        Self {
            kind: Kind::Sector { radii, half_angle, behind, hatch: Hatch::Solid },
            centre: centre + middle * behind,
            half,
            axis: middle,
            colours: [colour; 2],
        }
    }

    fn between(kind: Kind, from: Vec2, to: Vec2, size: Vec2, colour: Color) -> Self {
        let axis = (to - from).try_normalize().unwrap_or(Vec2::X);
        Self { kind, centre: from.midpoint(to), half: size / 2.0, axis, colours: [colour; 2] }
    }

    pub fn blurred(mut self, width: f32) -> Self {
        if let Kind::Rounded { blur, .. } = &mut self.kind {
            *blur = width;
        }
        self
    }

    /// Leaves the shape unfilled, with a stroke of this width just inside its edge.
    pub fn outline(mut self, width: f32) -> Self {
        if let Kind::Rounded { stroke, .. } = &mut self.kind {
            *stroke = width;
        }
        self
    }

    /// Sets a sector's pattern. Other shapes are unchanged.
    pub fn hatched(mut self, pattern: Hatch) -> Self {
        if let Kind::Sector { hatch, .. } = &mut self.kind {
            *hatch = pattern;
        }
        self
    }

    pub fn fading_to(mut self, bottom: Color) -> Self {
        self.colours[1] = bottom;
        self
    }

    pub(super) fn magnify(&mut self, zoom: f32) {
        self.centre *= zoom;
        self.half *= zoom;
        match &mut self.kind {
            Kind::Rounded { radius, blur, stroke } => {
                for length in [radius, blur, stroke] {
                    *length *= zoom;
                }
            }
            Kind::Sector { radii: [inner, outer], behind, .. } => {
                for length in [inner, outer, behind] {
                    *length *= zoom;
                }
            }
            Kind::Wood { radius: length } | Kind::Text { size: length, .. } => *length *= zoom,
            Kind::Table | Kind::Wedge | Kind::Stone { .. } => {}
        }
    }
}
