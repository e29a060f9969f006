//! Pressing buttons: by touch, or by moving a focus among them with keys or a stick.

use alkkagi_rules::physics::Vector;
use macroquad::math::{Vec2, vec2};

use super::ui::{Button, Cut, Page, point};
use crate::input::{Device, Key, KeyPress, Phase, Touch};

/// A tilt past `STICK_STEP` moves the focus once. The stick must fall back to `STICK_RETURN` before
/// it moves the focus again.
const STICK_STEP: f64 = 0.6;
const STICK_RETURN: f64 = 0.35;

#[derive(Default)]
pub struct Controls {
    pub device: Device,
    /// The id of the button that the keys have moved to.
    focus: Option<String>,
    held: Option<Held>,
    /// The id of the touch that is dragging the slider.
    sliding: Option<u64>,
    stick_is_out: bool,
}

struct Held {
    touch: u64,
    button: String,
    inside: bool,
}

impl Controls {
    /// The id of the button that a finger is holding down.
    pub fn pressed(&self) -> Option<&str> {
        self.held.as_ref().filter(|held| held.inside).map(|held| held.button.as_str())
    }

    /// The button that keys would press: the one moved to, or else the screen's main one.
    pub fn focused<'a>(&self, page: &'a Page) -> Option<&'a Button> {
        let chosen = page
            .buttons
            .iter()
            .chain(&page.unseen)
            .find(|button| Some(&button.id) == self.focus.as_ref());
        let main = || page.buttons.iter().find(|button| button.main).or(page.buttons.first());
        chosen
            .or_else(|| main().filter(|_| page.board.is_none()))
            .filter(|_| self.device == Device::Keys)
    }

    pub fn focus(&mut self, button: Option<&Button>) {
        self.device = Device::Keys;
        self.focus = button.map(|button| button.id.clone());
    }

    pub fn let_go(&mut self) {
        self.held = None;
        self.sliding = None;
    }

    pub fn leave_screen(&mut self) {
        self.focus = None;
        self.let_go();
    }

    /// How far along the slider the touch is, if it has the slider.
    pub fn slide(&mut self, touch: Touch, page: &Page) -> Option<f32> {
        let (slider, at) = (page.slider?, point(touch.at));
        if touch.phase == Phase::Down && slider.centred(slider.w + 32.0, slider.h).contains(at) {
            self.sliding = Some(touch.id);
        }
        self.sliding.filter(|sliding| *sliding == touch.id)?;
        self.sliding.take_if(|_| matches!(touch.phase, Phase::Up | Phase::Cancel));
        (touch.phase != Phase::Cancel).then(|| ((at.x - slider.x) / slider.w).clamp(0.0, 1.0))
    }

    /// Whether the touch is a button's, and not the board's.
    pub fn takes(&mut self, touch: Touch, page: &Page) -> bool {
        if touch.phase == Phase::Down {
            self.device = Device::Pointer;
            self.focus = None;
            return page.button_at(point(touch.at)).is_some();
        }
        self.held.as_ref().is_some_and(|held| held.touch == touch.id)
    }

    /// Returns the button that has been pressed, if one has.
    pub fn touch(&mut self, touch: Touch, page: &Page) -> Option<Button> {
        let under = page.button_at(point(touch.at));
        let is_over = |held: &Held| under.is_some_and(|button| button.id == held.button);
        match touch.phase {
            Phase::Down => {
                self.held = under.map(|button| Held {
                    touch: touch.id,
                    button: button.id.clone(),
                    inside: true,
                })
            }
            Phase::Move => {
                if let Some(held) = &mut self.held {
                    held.inside = is_over(held);
                }
            }
            Phase::Up => return self.held.take().filter(is_over).and(under.cloned()),
            Phase::Cancel => self.held = None,
        }
        None
    }

    /// Whether the key is for the buttons. At the board only Tab reaches them.
    pub fn takes_key(&mut self, key: Key, page: &Page) -> bool {
        let takes = page.board.is_none()
            || key == Key::Tab
            || key == Key::Confirm && self.focused(page).is_some();
        if !takes {
            self.focus(None);
        }
        takes
    }

    pub fn key(&mut self, press: KeyPress, page: &Page) -> Option<Button> {
        let was_hidden = self.focused(page).is_none();
        self.device = Device::Keys;
        let Some(from) = self.focused(page) else {
            self.focus(page.buttons.first());
            return None;
        };
        let index = page.buttons.iter().position(|button| button.id == from.id).unwrap_or_default();
        let along = |step: usize| page.buttons.get((index + step) % page.buttons.len());
        let to = match press.key {
            Key::Confirm => return (from.enabled && !press.repeat).then(|| from.clone()),
            // The first press only shows where the focus is.
            _ if was_hidden => None,
            Key::Left => neighbour(page, from, vec2(-1.0, 0.0)),
            Key::Right => neighbour(page, from, vec2(1.0, 0.0)),
            Key::Up => neighbour(page, from, vec2(0.0, -1.0)),
            Key::Down => neighbour(page, from, vec2(0.0, 1.0)),
            Key::Tab if press.shift => along(page.buttons.len() - 1),
            Key::Previous => along(page.buttons.len() - 1),
            Key::Tab | Key::Next => along(1),
            Key::Back => None,
        };
        self.focus(to.or(Some(from)));
        None
    }

    /// The arrow key that this tilt stands for in a menu, once for each push.
    pub fn stick(&mut self, tilt: Vector) -> Option<Key> {
        let was_out = self.stick_is_out;
        self.stick_is_out = tilt.length() > if was_out { STICK_RETURN } else { STICK_STEP };
        (self.stick_is_out && !was_out).then(|| {
            match (tilt.x.abs() > tilt.y.abs(), tilt.x > 0.0, tilt.y > 0.0) {
                (true, true, _) => Key::Right,
                (true, false, _) => Key::Left,
                (false, _, true) => Key::Down,
                (false, _, false) => Key::Up,
            }
        })
    }
}

/// The nearest button that lies wholly beyond `from` in a direction, favouring those in line.
fn neighbour<'a>(page: &'a Page, from: &Button, direction: Vec2) -> Option<&'a Button> {
    let cost = |to: &Button| {
        let offset = to.rect.center() - from.rect.center();
        let gap = offset.abs() - (to.rect.size() + from.rect.size()) / 2.0;
        let (ahead, aside) = (gap.dot(direction.abs()), gap.dot(direction.perp().abs()).max(0.0));
        (offset.dot(direction) > 0.0 && ahead > -1.0)
            .then(|| ahead + aside / 2.0 + offset.length() / 20.0)
    };
    let reachable = page.buttons.iter().filter_map(|button| Some((cost(button)?, button)));
    reachable.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, button)| button)
}
