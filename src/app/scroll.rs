//! How far down a long page the player is, by finger, keys or a screen reader's focus.

use super::ui::{Button, GAP, Page, Scrolling};
use crate::input::{Key, Phase, Touch};

/// In dp. A finger that has moved less than this may still be pressing a button.
const SLOP: f32 = 8.0;
const KEY_STEP: f32 = 80.0;

#[derive(Default)]
pub struct Scroll {
    pub offset: f32,
    finger: Option<Finger>,
}

struct Finger {
    id: u64,
    y: f32,
    is_scrolling: bool,
}

impl Scroll {
    /// Whether the touch is one that scrolls, and so presses nothing.
    pub fn takes(&mut self, touch: Touch, page: &Page) -> bool {
        let y = touch.at.y as f32;
        if touch.phase == Phase::Down {
            self.finger = page.scrolling.map(|_| Finger { id: touch.id, y, is_scrolling: false });
        }
        let Some(finger) = self.finger.as_mut().filter(|it| it.id == touch.id) else {
            return false;
        };
        finger.is_scrolling |= (finger.y - y).abs() > SLOP;
        if !finger.is_scrolling {
            return false;
        }
        let moved = std::mem::replace(&mut finger.y, y) - y;
        self.go(if touch.phase == Phase::Cancel { 0.0 } else { moved }, page);
        true
    }

    /// Scrolls for an arrow key that had no button to move to.
    pub fn step(&mut self, key: Key, page: &Page) {
        match key {
            Key::Up => self.go(-KEY_STEP, page),
            Key::Down => self.go(KEY_STEP, page),
            _ => {}
        }
    }

    pub fn reveal(&mut self, button: Option<&Button>, page: &Page) {
        if let Some((Button { rect, .. }, Scrolling { window, .. })) = button.zip(page.scrolling) {
            let (above, below) = (window.y + GAP - rect.y, rect.bottom() + GAP - window.bottom());
            self.go(if above > 0.0 { -above } else { below.max(0.0) }, page);
        }
    }

    fn go(&mut self, down: f32, page: &Page) {
        let furthest = page.scrolling.map_or(0.0, |scrolling| scrolling.furthest);
        self.offset = (self.offset.min(furthest) + down).clamp(0.0, furthest);
    }
}
