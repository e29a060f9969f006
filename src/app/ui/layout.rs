//! The zoom for a size of window, and helpers for laying out rectangles by hand.

use macroquad::math::{Rect, Vec2, vec2};

/// The height of a control, which is also the least size of a touch target.
pub const ROW: f32 = 48.0;
pub const GAP: f32 = 10.0;

/// A board and its controls fit these sizes at a zoom of one. A smaller window shrinks everything.
const LEAST_PORTRAIT: Vec2 = vec2(320.0, 540.0);
const LEAST_LANDSCAPE: Vec2 = vec2(560.0, 320.0);
/// Beyond a large phone's short and long sides, everything grows.
const LARGE_PHONE: Vec2 = vec2(480.0, 800.0);

/// Below this zoom, text would be too small to read.
const LEAST_TEXT: f32 = 0.85;

/// Everything grows with a large screen, and shrinks with a small window.
pub fn zoom(size: Vec2) -> f32 {
    let fits =
        (size / if size.x > size.y { LEAST_LANDSCAPE } else { LEAST_PORTRAIT }).min_element();
    let grows = (vec2(size.min_element(), size.max_element()) / LARGE_PHONE).min_element();
    grows.clamp(1.0, 2.0).min(fits)
}

/// What text is multiplied by, on top of `zoom`, to reach the player's size and stay legible.
pub fn text_growth(text_scale: f32, zoom: f32) -> f32 {
    (if text_scale > 1.0 { text_scale.min(2.0) } else { LEAST_TEXT } / zoom).max(1.0)
}

pub fn rect_around(centre: Vec2, width: f32, height: f32) -> Rect {
    Rect::new(centre.x, centre.y, 0.0, 0.0).centred(width, height)
}

/// Each `cut_` method returns a strip of the rectangle, and shrinks the rectangle to the rest.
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
