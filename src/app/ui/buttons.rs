//! Buttons in a given rectangle. One call draws a button, makes it pressable and tells screen readers.

use std::any::Any;
use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, DEEP_GOLD, GOLD, INK, NIGHT, RADIUS, TEXT, alpha, mix};
use super::{Button, Cut, Icon, Message, Shape, Ui};
use crate::platform::{Node, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// The one thing that most players want from the screen.
    Main,
    Plain,
    /// Only its label shows, until it is pressed.
    Quiet,
    Disabled,
    /// Disabled, but it keeps the keyboard's focus, so that a second Enter presses no other button.
    Spent,
}

impl Emphasis {
    pub fn main_if(is_main: bool) -> Self {
        if is_main { Self::Main } else { Self::Plain }
    }

    pub fn enabled_if(is_possible: bool) -> Self {
        if is_possible { Self::Plain } else { Self::Disabled }
    }

    /// The colour of the button's label.
    pub fn ink(self) -> Color {
        match self {
            Self::Main => INK,
            Self::Plain => TEXT,
            Self::Quiet => theme::MUTED,
            Self::Disabled | Self::Spent => mix(theme::PANEL, TEXT, 0.22),
        }
    }
}

/// A button's message with its type hidden, so that the code for buttons is compiled only once.
pub struct Press {
    id: String,
    message: Arc<dyn Any + Send + Sync>,
}

impl<M: Message> From<M> for Press {
    fn from(message: M) -> Self {
        Self { id: format!("{message:?}"), message: Arc::new(message) }
    }
}

impl Ui<'_> {
    pub fn button(&mut self, press: impl Into<Press>, label: &str, rect: Rect, emphasis: Emphasis) {
        self.blank_button(press.into(), label, rect, emphasis);
        self.text(label, rect.inset(3.0), theme::LABEL.sized(15.0).coloured(emphasis.ink()));
    }

    pub fn icon_button(
        &mut self,
        press: impl Into<Press>,
        icon: Icon,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) {
        self.blank_button(press.into(), label, rect, emphasis);
        self.icon(icon, rect.center(), 7.0, emphasis.ink());
    }

    pub fn icon(&mut self, icon: Icon, centre: Vec2, size: f32, colour: Color) {
        for &[x1, y1, x2, y2] in icon.strokes() {
            let [from, to] = [vec2(x1, y1), vec2(x2, y2)].map(|end| centre + end * size);
            self.draw(Shape::line(from, to, 2.6, colour));
        }
    }

    /// A sunken panel that holds controls or figures.
    pub fn well(&mut self, rect: Rect) {
        self.draw(Shape::rounded(rect, RADIUS, alpha(NIGHT, 0.42)));
        self.draw(
            Shape::rounded(rect, RADIUS, alpha(TEXT, 0.04))
                .fading_to(alpha(TEXT, 0.1))
                .outline(1.0),
        );
    }

    /// Draws a button's background, and makes it pressable.
    pub(super) fn blank_button(
        &mut self,
        press: Press,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) {
        let pressed = self.is_pressed(&press);
        self.target(press, Role::Button, label, rect, emphasis);
        let face = if pressed { rect.inset(1.5) } else { rect };
        let (top, bottom, rim) = match emphasis {
            Emphasis::Main => (GOLD, DEEP_GOLD, alpha(TEXT, 0.7)),
            Emphasis::Quiet if !pressed => return,
            Emphasis::Plain | Emphasis::Quiet => {
                (alpha(TEXT, 0.11), alpha(TEXT, 0.07), alpha(TEXT, 0.16))
            }
            Emphasis::Disabled | Emphasis::Spent => {
                (alpha(TEXT, 0.03), alpha(TEXT, 0.03), alpha(TEXT, 0.04))
            }
        };
        if emphasis == Emphasis::Main && !pressed {
            self.draw(
                Shape::rounded(rect.offset(vec2(0.0, 4.0)), RADIUS, alpha(NIGHT, 0.5)).blurred(8.0),
            );
        }
        let (top, bottom) = if pressed { (bottom, top) } else { (top, bottom) };
        self.draw(Shape::rounded(face, RADIUS, top).fading_to(bottom));
        self.draw(Shape::rounded(face, RADIUS, rim).fading_to(alpha(rim, 0.03)).outline(1.0));
    }

    /// Makes `rect` pressable, and draws nothing.
    pub fn target(
        &mut self,
        Press { id, message }: Press,
        role: Role,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) -> &mut Node {
        let enabled = matches!(emphasis, Emphasis::Main | Emphasis::Plain | Emphasis::Quiet);
        let main = matches!(emphasis, Emphasis::Main | Emphasis::Spent);
        self.page.buttons.push(Button { id: id.clone(), message, rect, enabled, main });
        let node = self.describe(id, role, label, rect);
        node.disabled = !enabled;
        node
    }

    /// Adds a button that only a screen reader can press. The web's mirror knows it by its id's
    /// prefix.
    pub fn unseen_button(&mut self, message: impl Message, label: &str, rect: Rect) {
        let press = Press { id: format!("unseen-{message:?}"), message: Arc::new(message) };
        self.target(press, Role::Button, label, rect, Emphasis::Plain);
        self.page.unseen.extend(self.page.buttons.pop());
    }

    pub(super) fn is_pressed(&self, press: &Press) -> bool {
        self.pressed == Some(&press.id)
    }
}
