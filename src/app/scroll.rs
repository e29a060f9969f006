//! Moves a page that is longer than the window: by finger, wheel, keys or a screen reader's focus.
//! Each function returns how far down to go, in dp.

use super::ui::{GAP, Page};
use crate::input::{Key, Phase, Touch};

/// In dp. A finger that has moved less than this may still be pressing a button.
const SLOP: f32 = 8.0;
const KEY_STEP: f32 = 80.0;
/// In dp a second. A page that glides more slowly than this stops.
const SLOWEST_GLIDE: f32 = 40.0;
/// The share of a glide's speed that is lost in a second, if it were lost evenly.
const DRAG: f32 = 3.0;
/// A finger that has rested for this many seconds leaves the page still.
const REST_SECONDS: f64 = 0.08;

#[derive(Default)]
pub struct Scroll {
    finger: Option<Finger>,
    /// In dp a second.
    glide: f32,
}

struct Finger {
    id: u64,
    y: f32,
    moved_at: f64,
    speed: f32,
    is_scrolling: bool,
}

impl Scroll {
    /// `None` unless the touch scrolls, and so presses nothing.
    pub fn touch(&mut self, touch: Touch, seconds: f64, page: &Page) -> Option<f32> {
        let y = touch.at.y as f32;
        if touch.phase == Phase::Down {
            // A finger that catches a fast glide is not pressing what happens to be under it.
            let is_scrolling = std::mem::take(&mut self.glide).abs() > 5.0 * SLOWEST_GLIDE;
            let finger = Finger { id: touch.id, y, moved_at: seconds, speed: 0.0, is_scrolling };
            self.finger = page.scrolling.map(|_| finger);
        }
        let finger = self.finger.as_mut().filter(|it| it.id == touch.id)?;
        finger.is_scrolling |= (finger.y - y).abs() > SLOP;
        if !finger.is_scrolling {
            return None;
        }
        let (moved, elapsed) = (std::mem::replace(&mut finger.y, y) - y, seconds - finger.moved_at);
        match touch.phase {
            Phase::Move if elapsed > 0.0 => {
                finger.speed = finger.speed.midpoint(moved / elapsed as f32);
                finger.moved_at = seconds;
            }
            Phase::Up if elapsed < REST_SECONDS => self.glide = finger.speed,
            Phase::Cancel => return Some(0.0),
            _ => {}
        }
        Some(moved)
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.abs() > SLOWEST_GLIDE
    }

    pub fn glide(&mut self, seconds: f32) -> f32 {
        // The first frame of a glide may come long after the one before.
        let seconds = seconds.min(0.05);
        self.glide = if self.is_gliding() { self.glide / (1.0 + DRAG * seconds) } else { 0.0 };
        self.glide * seconds
    }

    /// For an arrow key that had no button to move to.
    pub fn step(key: Key) -> f32 {
        match key {
            Key::Up => -KEY_STEP,
            Key::Down => KEY_STEP,
            _ => 0.0,
        }
    }

    /// Brings the node with that id into sight.
    pub fn reveal(id: &str, page: &Page) -> f32 {
        let node = page.nodes.iter().find(|node| node.id == id);
        node.zip(page.scrolling).map_or(0.0, |(node, scrolling)| {
            let ([_, top, _, height], window) = (node.rect, scrolling.window);
            let (above, below) = (window.y + GAP - top, top + height + GAP - window.bottom());
            if above > 0.0 { -above } else { below.max(0.0) }
        })
    }
}
