//! Colours and styles of text.

use macroquad::color::Color;

use super::Face;

pub const TEXT: Color = Color::from_hex(0xf4ecdb);
pub const MUTED: Color = Color::from_hex(0xc2b8a8);
pub const GOLD: Color = Color::from_hex(0xf0c674);
pub const DEEP_GOLD: Color = Color::from_hex(0xd9a24a);
pub const INK: Color = Color::from_hex(0x2b1c08);
pub const VERMILION: Color = Color::from_hex(0xc03016);
pub const WARNING: Color = Color::from_hex(0xff9c7a);
pub const PANEL: Color = Color::from_hex(0x362c24);
pub const DEEP_PANEL: Color = Color::from_hex(0x241d18);
pub const NIGHT: Color = Color::from_hex(0x080b0b);

pub const RADIUS: f32 = 14.0;
pub const ENTER_SECONDS: f32 = 0.22;

pub const TITLE: Style = style(Face::Display, 56.0, TEXT);
pub const HEADING: Style = style(Face::Display, 24.0, TEXT);
pub const LABEL: Style = style(Face::Strong, 17.0, TEXT);
pub const BODY: Style = style(Face::Text, 16.0, TEXT);
pub const CAPTION: Style = style(Face::Text, 13.0, MUTED);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub face: Face,
    pub size: f32,
    pub colour: Color,
    pub align: Align,
}

impl Style {
    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub(super) fn line_height(self) -> f32 {
        (self.size * 1.45).round()
    }
}

const fn style(face: Face, size: f32, colour: Color) -> Style {
    Style { face, size, colour, align: Align::Centre }
}

pub const fn alpha(colour: Color, a: f32) -> Color {
    Color { a, ..colour }
}

pub const fn grey(level: f32) -> Color {
    Color::new(level, level, level, 1.0)
}

pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}
