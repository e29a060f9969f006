//! Setting text in a box.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Cut, Face, Kind, Shape, Ui, theme};
use crate::platform::Role;

/// The least size that is easy to read.
const SMALLEST: f32 = 11.0;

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

    fn line_height(self) -> f32 {
        (self.size * 1.45).round()
    }
}

impl Ui<'_> {
    /// One line, made smaller if it would not fit. It grows to the player's size as far as `rect` allows.
    pub fn text(&mut self, text: &str, rect: Rect, style: Style) {
        self.line(text, rect, style.sized(self.players_size(style).min(rect.h).max(style.size)));
    }

    /// The size for `style` once it has grown to the player's size of text.
    pub(super) fn players_size(&self, style: Style) -> f32 {
        style.size * self.text_growth()
    }

    /// How many times larger the player wants text than the page's zoom makes it.
    pub fn text_growth(&self) -> f32 {
        if self.text_scale > 1.0 { (self.text_scale / self.zoom).max(1.0) } else { 1.0 }
    }

    fn line(&mut self, text: &str, rect: Rect, style: Style) {
        if text.is_empty() {
            return;
        }
        let fitting = rect.w / self.fonts.width(text, style.face, 1.0);
        let size = style.size.min(fitting.floor()).max(1.0);
        let spare = rect.w - self.fonts.width(text, style.face, size);
        let left = match style.align {
            Align::Left => rect.x,
            Align::Centre => rect.x + spare / 2.0,
            Align::Right => rect.x + spare,
        };
        // Capitals and Hangul both stand about 0.7 of the size tall.
        let origin = Rect::new(left, rect.center().y + size * 0.35, 0.0, 0.0);
        let face = self.fonts.face_for(text, style.face);
        self.draw(Shape::new(
            Kind::Text { text: text.to_owned(), face, size },
            origin,
            style.colour,
        ));
    }

    /// As [`Ui::text`], for a line with someone's name in it. If the text would get too small, an
    /// ellipsis replaces its middle.
    pub fn named_text(&mut self, text: &str, rect: Rect, style: Style) {
        let (letters, least) = (Vec::from_iter(text.chars()), style.sized(SMALLEST));
        let shortened = (1..letters.len()).rev().map(|kept| {
            let (head, tail) = (&letters[..kept - kept / 3], &letters[letters.len() - kept / 3..]);
            head.iter().chain(&['…']).chain(tail).collect::<String>()
        });
        let mut forms = std::iter::once(text.to_owned()).chain(shortened);
        let fitting = forms.find(|form| self.text_width(form, least) < rect.w);
        self.text(&fitting.unwrap_or_default(), rect, style);
    }

    pub fn say_named(&mut self, id: &str, role: Role, text: &str, rect: Rect, style: Style) {
        self.named_text(text, rect, style);
        self.describe(id, role, text, rect);
    }

    /// Part of a picture, centred on a point and never made to fit.
    pub fn ornament(&mut self, text: &str, centre: Vec2, style: Style) {
        let origin = centre + vec2(-self.text_width(text, style) / 2.0, style.size * 0.37);
        let kind = Kind::Text { text: text.to_owned(), face: style.face, size: style.size };
        self.draw(Shape::new(kind, Rect::new(origin.x, origin.y, 0.0, 0.0), style.colour));
    }

    /// Draws one line of text, and adds it to the mirror.
    pub fn say(&mut self, id: &str, role: Role, text: &str, rect: Rect, style: Style) {
        self.text(text, rect, style);
        self.describe(id, role, text, rect);
    }

    /// Wrapped from the top of `rect`, and mirrored.
    pub fn paragraph(&mut self, id: &str, text: &str, rect: Rect, style: Style) {
        self.describe(id, Role::Paragraph, text, rect);
        self.wrapped(text, rect, style);
    }

    /// Draws wrapped text, which grows to the player's size as far as `rect` allows.
    pub fn wrapped(&mut self, text: &str, rect: Rect, style: Style) {
        let steps = (1..=(self.players_size(style) - style.size) as u16).rev();
        let mut larger = steps.map(|step| style.sized(style.size + f32::from(step)));
        let fitting = larger.find(|it| self.paragraph_height(text, rect.w, *it) <= rect.h);
        self.lines(text, rect, fitting.unwrap_or(style));
    }

    pub(super) fn lines(&mut self, text: &str, mut rect: Rect, style: Style) {
        for line in self.wrap_evenly(text, rect.w, style) {
            self.line(&line, rect.cut_top(style.line_height()), style);
        }
    }

    /// Says what is wrong with what was entered.
    pub fn warning(&mut self, text: &str, rect: Rect) {
        self.paragraph("warning", text, rect, theme::CAPTION.sized(14.0).coloured(theme::WARNING));
        if let Some(node) = self.page.nodes.last_mut() {
            node.role = Role::Status;
        }
    }

    pub fn text_width(&self, text: &str, style: Style) -> f32 {
        self.fonts.width(text, style.face, style.size)
    }

    /// As much of the end of `text` as fits.
    pub fn tail(&self, text: &str, width: f32, style: Style) -> String {
        let mut tails = text
            .char_indices()
            .map(|(at, _)| if at == 0 { text.to_owned() } else { format!("…{}", &text[at..]) });
        tails.find(|tail| self.text_width(tail, style) <= width).unwrap_or_default()
    }

    pub fn paragraph_height(&self, text: &str, width: f32, style: Style) -> f32 {
        self.wrap(text, width, style).len() as f32 * style.line_height()
    }

    /// Wraps as narrowly as it can without adding a line, so that no word is left alone on the
    /// last.
    fn wrap_evenly(&self, text: &str, width: f32, style: Style) -> Vec<String> {
        let lines = self.wrap(text, width, style);
        if lines.len() == 1 {
            return lines;
        }
        let narrower =
            (1..10).map(|step| self.wrap(text, width * (1.0 - 0.05 * step as f32), style));
        narrower.take_while(|narrow| narrow.len() == lines.len()).last().unwrap_or(lines)
    }

    /// Korean, like English, breaks at its spaces.
    fn wrap(&self, text: &str, width: f32, style: Style) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line)
                    if self.fonts.width(&format!("{line} {word}"), style.face, style.size)
                        <= width =>
                {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}
