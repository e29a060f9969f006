//! Measuring, wrapping and drawing text.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Align, Cut, Kind, Shape, Style, Ui, theme};
use crate::platform::Role;

/// The least size that is easy to read, in dp.
const SMALLEST: f32 = 11.0;
/// A label shrinks to this share of its size before it wraps.
const LEAST_SHARE: f32 = 0.86;

pub(super) struct TextBlock {
    text: String,
    style: Style,
    /// Its id and role in the mirror.
    node: Option<(String, Role)>,
    /// Room is kept for this many lines, so that the buttons below stay where they are.
    least_lines: usize,
    // These two are set by `measure`.
    lines: Vec<String>,
    size: f32,
}

impl TextBlock {
    pub(super) fn new(
        text: &str,
        style: Style,
        node: Option<(&str, Role)>,
        least_lines: usize,
    ) -> Self {
        let node = node.map(|(id, role)| (id.to_owned(), role));
        Self { text: text.to_owned(), style, node, least_lines, lines: Vec::new(), size: 0.0 }
    }

    fn least_size(&self, ui: &Ui) -> f32 {
        (ui.players_size(self.style) * LEAST_SHARE).max(SMALLEST / ui.zoom).ceil()
    }

    pub(super) fn natural_width(&self, ui: &Ui) -> f32 {
        ui.text_width(&self.text, self.style.sized(self.least_size(ui))) + 0.1
    }

    pub(super) fn measure(&mut self, ui: &Ui, width: f32) -> f32 {
        let style = self.style.sized(ui.players_size(self.style));
        self.size = style.size;
        self.lines = match self.text.as_str() {
            "" => Vec::new(),
            text if self.natural_width(ui) <= width + 0.05 => vec![text.to_owned()],
            text => ui.wrap_evenly(text, width, style),
        };
        self.lines.len().max(self.least_lines) as f32 * style.line_height()
    }

    pub(super) fn draw(self, ui: &mut Ui, rect: Rect) {
        let style = self.style.sized(self.size);
        let mut lines = rect.centred(rect.w, self.lines.len() as f32 * style.line_height());
        for line in &self.lines {
            ui.line(&ui.shortened(line, rect.w, style), lines.cut_top(style.line_height()), style);
        }
        if let Some((id, role)) = self.node {
            ui.describe(id, role, &self.text, rect);
        }
    }
}

impl Ui<'_> {
    /// One line, made smaller if it would not fit. It grows to the player's size as far as `rect` allows.
    pub fn text(&mut self, text: &str, rect: Rect, style: Style) {
        self.line(text, rect, style.sized(self.players_size(style).min(rect.h).max(style.size)));
    }

    /// The size for `style` once it has grown to the player's size of text.
    fn players_size(&self, style: Style) -> f32 {
        style.size * self.growth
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
        self.text(&self.shortened(text, rect.w, style), rect, style);
    }

    fn shortened(&self, text: &str, width: f32, style: Style) -> String {
        let least = style.sized((SMALLEST / self.zoom).ceil());
        let fits = |form: &str| self.text_width(form, least) < width;
        if fits(text) {
            return text.to_owned();
        }
        let letters = Vec::from_iter(text.chars());
        let mut forms = (1..letters.len()).rev().map(|kept| {
            let (head, tail) = (&letters[..kept - kept / 3], &letters[letters.len() - kept / 3..]);
            head.iter().chain(&['…']).chain(tail).collect::<String>()
        });
        forms.find(|form| fits(form)).unwrap_or_default()
    }

    pub fn say_named(&mut self, id: &str, role: Role, text: &str, rect: Rect, style: Style) {
        self.named_text(text, rect, style);
        self.describe(id, role, text, rect);
    }

    /// Text that is part of a picture: centred on a point, and never resized or wrapped.
    pub fn centred_text(&mut self, text: &str, centre: Vec2, style: Style) {
        let origin = centre + vec2(-self.text_width(text, style) / 2.0, style.size * 0.37);
        let kind = Kind::Text { text: text.to_owned(), face: style.face, size: style.size };
        self.draw(Shape::new(kind, Rect::new(origin.x, origin.y, 0.0, 0.0), style.colour));
    }

    /// Draws one line of text, and adds it to the mirror.
    pub fn say(&mut self, id: &str, role: Role, text: &str, rect: Rect, style: Style) {
        self.text(text, rect, style);
        self.describe(id, role, text, rect);
    }

    /// Draws wrapped text from the top of `rect`, and adds it to the mirror.
    pub fn paragraph(&mut self, id: &str, text: &str, rect: Rect, style: Style) {
        self.describe(id, Role::Paragraph, text, rect);
        self.wrapped(text, rect, style);
    }

    /// Draws wrapped text, which grows to the player's size as far as `rect` allows.
    pub fn wrapped(&mut self, text: &str, mut rect: Rect, style: Style) {
        let steps = (1..=(self.players_size(style) - style.size) as u16).rev();
        let mut larger = steps.map(|step| style.sized(style.size + f32::from(step)));
        let height =
            |style: Style| self.wrap(text, rect.w, style).len() as f32 * style.line_height();
        let style = larger.find(|it| height(*it) <= rect.h).unwrap_or(style);
        for line in self.wrap_evenly(text, rect.w, style) {
            self.line(&line, rect.cut_top(style.line_height()), style);
        }
    }

    /// Says what went wrong.
    pub fn warning(&mut self, text: &str, rect: Rect) {
        self.describe("warning", Role::Status, text, rect);
        self.wrapped(text, rect, theme::CAPTION.sized(14.0).coloured(theme::WARNING));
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
        let style = Style { face: self.fonts.face_for(text, style.face), ..style };
        let (mut lines, mut used) = (Vec::<String>::new(), 0.0);
        let space = self.text_width(" ", style);
        for word in text.split(' ') {
            let length = self.text_width(word, style);
            match lines.last_mut() {
                Some(line) if used + space + length <= width => {
                    line.extend([" ", word]);
                    used += space + length;
                }
                _ => {
                    lines.push(word.to_owned());
                    used = length;
                }
            }
        }
        lines
    }
}
