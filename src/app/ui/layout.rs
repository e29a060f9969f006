//! Dividing the screen up.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Back, Emphasis, Icon, Ui, theme};
use crate::platform::Role;

/// The height of a control, which is also the least size of a touch target.
pub const ROW: f32 = 48.0;
pub const GAP: f32 = 10.0;

const MARGIN: f32 = 16.0;
const WIDEST_COLUMN: f32 = 380.0;

/// Every screen fits these sizes at a zoom of one. A smaller window shrinks everything.
const LEAST_PORTRAIT: Vec2 = vec2(320.0, 540.0);
const LEAST_LANDSCAPE: Vec2 = vec2(560.0, 320.0);
/// Beyond a large phone's short and long sides, everything grows.
const LARGE_PHONE: Vec2 = vec2(480.0, 800.0);

/// Below this zoom, text would be too small to read.
const LEAST_ZOOM: f32 = 0.85;
/// A screen keeps its own layout while its text is at least this share of the player's size.
const NEAR_ENOUGH: f32 = 0.9;

/// Everything grows with a large screen and with the player's size of text, as far as it then fits.
pub fn zoom(size: Vec2, text_scale: f32) -> f32 {
    let fits =
        (size / if size.x > size.y { LEAST_LANDSCAPE } else { LEAST_PORTRAIT }).min_element();
    let grows = (vec2(size.min_element(), size.max_element()) / LARGE_PHONE).min_element();
    grows.max(text_scale).clamp(1.0, 2.0).min(fits)
}

pub fn rect_around(centre: Vec2, width: f32, height: f32) -> Rect {
    Rect::new(centre.x, centre.y, 0.0, 0.0).centred(width, height)
}

/// Laying out by cutting strips off a rectangle, which keeps what is left.
pub trait Cut {
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// A strip off the top, and then a gap.
    fn cut_row(&mut self, height: f32) -> Rect;
    fn inset(&self, by: f32) -> Rect;
    fn centred(&self, width: f32, height: f32) -> Rect;
    fn column(&self, index: usize, of: usize, gap: f32) -> Rect;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        self.y += height;
        self.h -= height;
        Rect { y: self.y - height, h: height, ..*self }
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        self.h -= height;
        Rect { y: self.bottom(), h: height, ..*self }
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        self.x += width;
        self.w -= width;
        Rect { x: self.x - width, w: width, ..*self }
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        self.w -= width;
        Rect { x: self.right(), w: width, ..*self }
    }

    fn cut_row(&mut self, height: f32) -> Rect {
        Rect { h: height, ..self.cut_top(height + GAP) }
    }

    fn inset(&self, by: f32) -> Rect {
        self.centred(self.w - 2.0 * by, self.h - 2.0 * by)
    }

    fn centred(&self, width: f32, height: f32) -> Rect {
        Rect::new(self.x + (self.w - width) / 2.0, self.y + (self.h - height) / 2.0, width, height)
    }

    fn column(&self, index: usize, of: usize, gap: f32) -> Rect {
        let step = (self.w + gap) / of as f32;
        Rect { x: self.x + step * index as f32, w: step - gap, ..*self }
    }
}

impl Ui<'_> {
    /// Whether the screens' own layouts would make text too small for this player.
    pub fn is_cramped(&self) -> bool {
        self.zoom < if self.text_scale > 1.0 { self.text_scale * NEAR_ENOUGH } else { LEAST_ZOOM }
    }

    pub fn is_wide(&self) -> bool {
        self.safe.w > self.safe.h
    }

    /// The safe area less a margin.
    pub fn content(&self) -> Rect {
        self.safe.centred(self.safe.w - 2.0 * MARGIN, self.safe.h - MARGIN)
    }

    /// The width of the controls that [`Ui::panes`] gives.
    pub fn column_width(&self) -> f32 {
        let content = self.content();
        if self.is_wide() { content.w / 2.0 } else { content.w }.min(WIDEST_COLUMN)
    }

    /// Room for a picture, and for controls of this height: under the thumb when upright, and
    /// beside the picture when wide.
    pub fn panes(&self, height: f32) -> (Rect, Rect) {
        let (content, width) = (self.content(), self.column_width());
        if self.is_wide() {
            let mut picture = content.centred(content.w.min(2.4 * WIDEST_COLUMN), content.h);
            let controls = picture.cut_right(width + MARGIN / 2.0).centred(width, height);
            picture.cut_right(MARGIN);
            (picture, controls)
        } else {
            let mut picture = content;
            picture.cut_bottom(MARGIN / 2.0 + (content.h - 640.0).clamp(0.0, 200.0) / 8.0);
            let controls = picture.cut_bottom(height).centred(width, height);
            picture.cut_bottom(GAP);
            (picture, controls)
        }
    }

    /// Cuts a title and the way back off the top of `area`.
    pub fn header(&mut self, area: &mut Rect, title: &str) {
        let mut bar = area.cut_top(ROW);
        let back = bar.cut_left(ROW);
        bar.cut_right(ROW);
        self.say("title", Role::Heading, title, bar.inset(GAP), theme::HEADING.sized(22.0));
        self.icon_button(Back, Icon::Back, &self.strings.back, back, Emphasis::Plain);
    }
}
