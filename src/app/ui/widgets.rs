//! Buttons, choices and switches. Each is drawn, made pressable and mirrored in one call.

use std::any::Any;
use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, DEEP_GOLD, GOLD, INK, NIGHT, RADIUS, TEXT, alpha, mix};
use super::{Align, Button, Cut, Icon, Message, ROW, Shape, Ui};
use crate::platform::{Node, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// The one thing that most players want from the screen.
    Main,
    Plain,
    /// Only its label shows, until it is pressed.
    Quiet,
    Disabled,
    /// Disabled, and still where the focus rests, so that a second Enter does not land elsewhere.
    Spent,
}

impl Ui<'_> {
    pub fn button(&mut self, message: impl Message, label: &str, rect: Rect, emphasis: Emphasis) {
        let (face, colour) = self.button_face(message, label, rect, emphasis);
        self.text(label, face.inset(8.0), theme::LABEL.coloured(colour));
    }

    pub fn icon_button(
        &mut self,
        message: impl Message,
        icon: Icon,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) {
        let (face, colour) = self.button_face(message, label, rect, emphasis);
        self.icon(icon, face.center(), 7.0, colour);
    }

    pub fn small_button(
        &mut self,
        message: impl Message,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) {
        let (face, colour) = self.button_face(message, label, rect, emphasis);
        self.text(label, face.inset(3.0), theme::LABEL.sized(15.0).coloured(colour));
    }

    /// Keys touch each other, so that no tap falls between two, and are drawn with a gap.
    pub fn key(&mut self, message: impl Message, label: &str, icon: Option<Icon>, rect: Rect) {
        self.pressable(message, Role::Button, label, rect, Emphasis::Plain);
        let light = if self.is_pressed(message) { 0.3 } else { 0.1 };
        self.draw(Shape::rounded(rect.inset(2.5), 10.0, alpha(TEXT, light)));
        match icon {
            Some(icon) => self.icon(icon, rect.center(), 7.0, TEXT),
            None => self.text(label, rect.inset(4.0), theme::LABEL.sized(18.0)),
        }
    }

    /// A line of text with the caret at its end.
    pub fn field(&mut self, message: impl Message, label: &str, text: &str, rect: Rect) {
        self.well(rect);
        self.draw(Shape::rounded(rect, RADIUS, GOLD).outline(1.5));
        let (inside, style) = (rect.inset(14.0), theme::BODY.aligned(Align::Left));
        let shown = self.tail(text, inside.w, style);
        self.text(&shown, inside, style);
        self.draw(Shape::rounded(
            Rect { x: inside.x + self.text_width(&shown, style) + 2.0, w: 2.0, ..inside },
            1.0,
            GOLD,
        ));
        self.pressable(message, Role::Button, &format!("{label}: {text}"), rect, Emphasis::Plain);
    }

    /// A row that shows a value, and leads to where it is changed.
    pub fn setting(&mut self, message: impl Message, label: &str, value: &str, rect: Rect) {
        self.well(rect);
        let mut inside = rect.inset(14.0);
        self.text(
            label,
            inside.cut_left(self.text_width(label, theme::BODY) + 14.0),
            theme::BODY.aligned(Align::Left),
        );
        let style = theme::BODY.sized(15.0).coloured(GOLD).aligned(Align::Right);
        self.text(&self.tail(value, inside.w, style), inside, style);
        self.pressable(message, Role::Button, &format!("{label}: {value}"), rect, Emphasis::Plain);
    }

    pub fn icon(&mut self, icon: Icon, centre: Vec2, size: f32, colour: Color) {
        for &[x1, y1, x2, y2] in icon.strokes() {
            self.draw(Shape::line(
                centre + vec2(x1, y1) * size,
                centre + vec2(x2, y2) * size,
                2.6,
                colour,
            ));
        }
    }

    /// A caption over a row of choices: each one's message, label, and whether it is the chosen one.
    pub fn choices(
        &mut self,
        caption: &str,
        mut rect: Rect,
        choices: &[(impl Message, &str, bool)],
    ) {
        let row = rect.cut_bottom(ROW);
        self.say(
            caption,
            Role::Paragraph,
            caption,
            rect.offset(vec2(4.0, 0.0)),
            theme::CAPTION.aligned(Align::Left),
        );
        self.well(row);
        for (index, &(message, label, chosen)) in choices.iter().enumerate() {
            let cell = row.column(index, choices.len(), 0.0);
            if chosen {
                self.draw(
                    Shape::rounded(cell.inset(4.0), RADIUS - 4.0, TEXT)
                        .fading_to(mix(TEXT, GOLD, 0.3)),
                );
            } else if self.is_pressed(message) {
                self.draw(Shape::rounded(cell.inset(4.0), RADIUS - 4.0, alpha(TEXT, 0.1)));
            }
            let style = if chosen { theme::LABEL.sized(16.0).coloured(INK) } else { theme::BODY };
            self.text(label, cell.inset(6.0), style);
            self.pressable(message, Role::Radio, label, cell, Emphasis::Plain).checked =
                Some(chosen);
        }
    }

    /// A value between a minus and a plus. Each of those has a message, a label, and whether it can
    /// be pressed. Returns where the value goes.
    pub fn stepper<M: Message>(&mut self, rect: Rect, steps: [(M, &str, bool); 2]) -> Rect {
        self.between([Icon::Minus, Icon::Plus], rect, steps)
    }

    /// As [`Ui::stepper`], with arrows.
    pub fn pager<M: Message>(&mut self, rect: Rect, steps: [(M, &str, bool); 2]) -> Rect {
        self.between([Icon::Back, Icon::Forward], rect, steps)
    }

    fn between<M: Message>(
        &mut self,
        icons: [Icon; 2],
        mut rect: Rect,
        steps: [(M, &str, bool); 2],
    ) -> Rect {
        let places = icons.into_iter().zip([rect.cut_left(ROW), rect.cut_right(ROW)]);
        for ((message, label, is_possible), (icon, place)) in steps.into_iter().zip(places) {
            let emphasis = if is_possible { Emphasis::Plain } else { Emphasis::Disabled };
            self.icon_button(message, icon, label, place, emphasis);
        }
        rect.centred(rect.w - 8.0, rect.h)
    }

    pub fn switch(&mut self, message: impl Message, label: &str, rect: Rect, on: bool) {
        self.well(rect);
        let mut inside = rect.centred(rect.w - 28.0, 28.0);
        let track = inside.cut_right(48.0);
        self.text(label, inside, theme::BODY.aligned(Align::Left));
        self.draw(Shape::rounded(track, 14.0, if on { GOLD } else { alpha(TEXT, 0.16) }));
        let knob = track.center() + vec2(if on { 10.0 } else { -10.0 }, 0.0);
        self.draw(Shape::disc(knob, 10.5, if on { INK } else { theme::MUTED }));
        self.pressable(message, Role::Switch, label, rect, Emphasis::Plain).checked = Some(on);
    }

    /// A slider works only by touch, so buttons must offer the same. Its touch area reaches a
    /// little above and below `rect`.
    pub fn slider(&mut self, rect: Rect, share: f32) {
        let track = rect.centred(rect.w - ROW, 4.0);
        self.draw(Shape::rounded(track, 2.0, alpha(TEXT, 0.16)));
        self.draw(Shape::rounded(Rect { w: track.w * share, ..track }, 2.0, GOLD));
        self.draw(Shape::disc(vec2(track.x + track.w * share, track.center().y), 9.0, GOLD));
        self.page.slider = Some(track.centred(track.w, ROW));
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

    /// A button with nothing on it yet. Returns where its label goes, and in what colour.
    pub fn button_face(
        &mut self,
        message: impl Message,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) -> (Rect, Color) {
        self.pressable(message, Role::Button, label, rect, emphasis);
        self.face(rect, emphasis, self.is_pressed(message))
    }

    pub(super) fn face(&mut self, rect: Rect, emphasis: Emphasis, pressed: bool) -> (Rect, Color) {
        let face = if pressed { rect.inset(1.5) } else { rect };
        let (top, bottom, rim, text) = match emphasis {
            Emphasis::Main => (GOLD, DEEP_GOLD, alpha(TEXT, 0.7), INK),
            Emphasis::Quiet if !pressed => return (face, theme::MUTED),
            Emphasis::Plain | Emphasis::Quiet => {
                (alpha(TEXT, 0.11), alpha(TEXT, 0.07), alpha(TEXT, 0.16), TEXT)
            }
            Emphasis::Disabled | Emphasis::Spent => (
                alpha(TEXT, 0.03),
                alpha(TEXT, 0.03),
                alpha(TEXT, 0.04),
                mix(theme::PANEL, TEXT, 0.22),
            ),
        };
        if emphasis == Emphasis::Main && !pressed {
            self.draw(
                Shape::rounded(rect.offset(vec2(0.0, 4.0)), RADIUS, alpha(NIGHT, 0.5)).blurred(8.0),
            );
        }
        let (top, bottom) = if pressed { (bottom, top) } else { (top, bottom) };
        self.draw(Shape::rounded(face, RADIUS, top).fading_to(bottom));
        self.draw(Shape::rounded(face, RADIUS, rim).fading_to(alpha(rim, 0.03)).outline(1.0));
        (face, text)
    }

    pub fn pressable(
        &mut self,
        message: impl Message,
        role: Role,
        label: &str,
        rect: Rect,
        emphasis: Emphasis,
    ) -> &mut Node {
        self.add_button(format!("{message:?}"), Arc::new(message), role, label, rect, emphasis)
    }

    /// Kept apart from the generic [`Ui::pressable`], so that it is compiled only once.
    #[inline(never)]
    fn add_button(
        &mut self,
        id: String,
        message: Arc<dyn Any + Send + Sync>,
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
        let id = format!("unseen-{message:?}");
        self.add_button(id, Arc::new(message), Role::Button, label, rect, Emphasis::Plain);
        self.page.unseen.extend(self.page.buttons.pop());
    }

    fn is_pressed(&self, message: impl Message) -> bool {
        self.pressed.is_some_and(|id| id == format!("{message:?}"))
    }
}
