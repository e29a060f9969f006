//! Gamepads, through gilrs.

use std::time::Duration;

use alkkagi_rules::physics::Vector;
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use crate::input::Key;
use crate::platform::Event;

pub struct Gamepads {
    gilrs: Gilrs,
    waited_for: Option<gilrs::Event>,
}

impl Gamepads {
    pub fn open() -> Option<Self> {
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build().ok()?;
        Some(Self { gilrs, waited_for: None })
    }

    pub fn any(&self) -> bool {
        self.gilrs.gamepads().next().is_some()
    }

    /// Returns early if a gamepad does anything.
    pub fn wait(&mut self, longest: Duration) {
        self.waited_for = self.gilrs.next_event_blocking(Some(longest));
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(raw) = self.waited_for.take().or_else(|| self.gilrs.next_event()) {
            events.extend(match raw.event {
                EventType::ButtonPressed(button, _) => {
                    key(button).map(|key| Event::Key(key.into()))
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let tilt = |axis| f64::from(self.gilrs.gamepad(raw.id).value(axis));
                    Some(Event::Stick(Vector::new(tilt(Axis::LeftStickX), -tilt(Axis::LeftStickY))))
                }
                EventType::Disconnected => Some(Event::Stick(Vector::ZERO)),
                _ => None,
            });
        }
        events
    }
}

fn key(button: Button) -> Option<Key> {
    Some(match button {
        Button::South => Key::Confirm,
        Button::East | Button::Start => Key::Back,
        Button::LeftTrigger => Key::Previous,
        Button::RightTrigger => Key::Next,
        Button::DPadLeft => Key::Left,
        Button::DPadRight => Key::Right,
        Button::DPadUp => Key::Up,
        Button::DPadDown => Key::Down,
        _ => return None,
    })
}
