//! The mouse, the keyboard and the window's focus, from miniquad's raw events.

use alkkagi_rules::physics::Vector;
use macroquad::input::{self, utils};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton};

use crate::input::{Key, KeyPress, Phase, Touch};
use crate::platform::Event;

pub struct Window {
    subscriber: usize,
    events: Vec<Event>,
    focused: bool,
    dragging: bool,
}

impl Window {
    pub fn subscribe() -> Self {
        input::simulate_mouse_with_touch(false);
        Self {
            subscriber: utils::register_input_subscriber(),
            events: Vec::new(),
            focused: true,
            dragging: false,
        }
    }

    pub fn has_focus(&self) -> bool {
        self.focused
    }

    /// Moving the mouse wakes nothing, so frames must keep coming while its button is down.
    pub fn is_dragging(&self) -> bool {
        self.dragging
    }

    pub fn events(&mut self) -> Vec<Event> {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        let mut events = std::mem::take(&mut self.events);
        let button = MouseButton::Left;
        drop_false_releases(
            &mut events,
            input::is_mouse_button_pressed(button),
            input::is_mouse_button_down(button),
        );
        events.retain(|event| match event {
            Event::Touch(Touch { phase: Phase::Move, .. }) => self.dragging,
            Event::Touch(Touch { phase, .. }) => {
                self.dragging = *phase == Phase::Down;
                true
            }
            Event::Covered => {
                self.dragging = false;
                true
            }
            _ => true,
        });
        // macroquad lets go of the pointer every frame, and X11 would then lose a release outside the
        // window. So the pointer is kept inside.
        if cfg!(target_os = "linux") && self.dragging {
            miniquad::window::set_cursor_grab(true);
        }
        events
    }

    fn mouse(&mut self, phase: Phase, x: f32, y: f32) {
        let at = Vector::new(x.into(), y.into()) / miniquad::window::dpi_scale().into();
        self.events.push(Event::Touch(Touch { id: 0, phase, at }));
    }
}

pub fn pasted() -> Event {
    Event::Pasted(miniquad::window::clipboard_get().unwrap_or_default())
}

/// macroquad reports a pointer that enters the window with its button down as a release. It also
/// marks the button as `pressed` in that frame and as `held`, which gives the false ones away.
fn drop_false_releases(events: &mut [Event], pressed: bool, mut held: bool) {
    let mut phases: Vec<_> = events
        .iter_mut()
        .filter_map(
            |event| if let Event::Touch(touch) = event { Some(&mut touch.phase) } else { None },
        )
        .filter(|phase| matches!(phase, Phase::Down | Phase::Up))
        .collect();
    let entered = pressed && phases.iter().all(|phase| **phase == Phase::Up);
    for (index, phase) in phases.iter_mut().enumerate().rev() {
        let is_release = **phase == Phase::Up;
        if is_release && (held || entered && index == 0) {
            **phase = Phase::Move;
        }
        held = is_release;
    }
}

impl EventHandler for Window {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse(Phase::Move, x, y);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.mouse(Phase::Down, x, y);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match button {
            MouseButton::Left => self.mouse(Phase::Up, x, y),
            // The pointer has entered with no button down, so any release was missed.
            MouseButton::Unknown => self.mouse(Phase::Cancel, x, y),
            MouseButton::Middle | MouseButton::Right => {}
        }
    }

    /// Systems differ in how far a notch is, so only its direction counts.
    fn mouse_wheel_event(&mut self, _sideways: f32, up: f32) {
        if up != 0.0 {
            self.events.push(Event::Wheel(-40.0 * up.signum()));
        }
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _repeat: bool) {
        if !(modifiers.ctrl || modifiers.logo || letter.is_control()) {
            self.events.push(Event::Typed(letter.to_string()));
        }
    }

    /// Key codes name the key and not the letter, so Q and E work under a Korean layout.
    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        let key = match code {
            KeyCode::V if modifiers.ctrl || modifiers.logo => return self.events.push(pasted()),
            KeyCode::Backspace => return self.events.push(Event::Erase),
            _ if modifiers.ctrl || modifiers.alt || modifiers.logo => return,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Q => Key::Previous,
            KeyCode::E => Key::Next,
            KeyCode::Space | KeyCode::Enter | KeyCode::KpEnter => Key::Confirm,
            KeyCode::Escape => Key::Back,
            KeyCode::Tab => Key::Tab,
            _ => return,
        };
        self.events.push(Event::Key(KeyPress { key, shift: modifiers.shift, repeat }));
    }

    /// miniquad sends this for lost focus too, and does not say which it was.
    fn window_minimized_event(&mut self) {
        self.focused = false;
        self.events.push(Event::Covered);
    }

    fn window_restored_event(&mut self) {
        self.focused = true;
        self.events.push(Event::Shown);
    }
}

#[cfg(test)]
mod tests {
    use super::Phase::{Down, Move, Up};
    use super::*;

    #[test]
    fn a_pointer_that_enters_with_its_button_down_is_not_taken_for_a_release() {
        let events = |phases: &[Phase]| -> Vec<_> {
            phases
                .iter()
                .map(|&phase| Event::Touch(Touch { id: 0, phase, at: Vector::ZERO }))
                .collect()
        };
        let cases = [
            ("let go", [Up].as_slice(), false, false, [Up].as_slice()),
            ("a click in one frame", &[Down, Up], true, false, &[Down, Up]),
            ("let go and press again", &[Up, Down], true, true, &[Up, Down]),
            ("come back in", &[Up], true, true, &[Move]),
            ("cross a corner", &[Up], true, false, &[Move]),
            ("come back in and let go", &[Up, Up], true, false, &[Move, Up]),
        ];
        for (story, reported, pressed, held, real) in cases {
            let mut reported = events(reported);
            drop_false_releases(&mut reported, pressed, held);
            assert_eq!(reported, events(real), "{story}");
        }
    }
}
