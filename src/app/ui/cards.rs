//! Things that lie over a screen: cards, questions and passing remarks.

use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, NIGHT, TEXT, alpha};
use super::{Cut, Emphasis, GAP, Message, ROW, Shape, Ui, rect_around};
use crate::platform::Role;

const PADDING: f32 = 20.0;
/// Room for five reactions side by side.
const NARROWEST: f32 = 288.0;
const WIDEST: f32 = 330.0;

impl Ui<'_> {
    /// Dims the screen and puts a card over it, with `height` of room for `content`.
    pub fn card(&mut self, age: f32, height: f32, content: impl FnOnce(&mut Self, Rect)) {
        self.sized_card(age, vec2(self.card_width(), height), content);
    }

    pub fn sized_card(&mut self, age: f32, size: Vec2, content: impl FnOnce(&mut Self, Rect)) {
        self.page.cover();
        self.entering(age, 0.0, |ui| {
            ui.draw(Shape::rounded(ui.screen.inset(-60.0), 0.0, alpha(NIGHT, 0.62)))
        });
        let inside = self.safe.centred(size.x, size.y);
        let card = inside.inset(-PADDING);
        self.entering(age, 18.0, |ui| {
            ui.draw(
                Shape::rounded(card.offset(vec2(0.0, 12.0)), 24.0, alpha(NIGHT, 0.6)).blurred(28.0),
            );
            ui.draw(Shape::rounded(card, 24.0, theme::PANEL).fading_to(theme::DEEP_PANEL));
            ui.draw(Shape::rounded(card, 24.0, alpha(TEXT, 0.14)).outline(1.0));
            content(ui, inside);
        });
    }

    /// A card with words, and a button for each choice. The first is the main one.
    pub fn dialog(&mut self, age: f32, title: &str, text: &str, choices: &[(impl Message, &str)]) {
        let words = self.paragraph_height(text, self.card_width(), theme::BODY) + GAP;
        self.card(age, 36.0 + GAP + words + choices.len() as f32 * (ROW + GAP), |ui, mut area| {
            ui.say_named("title", Role::Heading, title, area.cut_row(36.0), theme::HEADING);
            ui.paragraph("words", text, area.cut_row(words), theme::BODY);
            for (index, &(message, label)) in choices.iter().enumerate() {
                ui.button(
                    message,
                    label,
                    area.cut_row(ROW),
                    if index == 0 { Emphasis::Main } else { Emphasis::Plain },
                );
            }
        });
    }

    /// A card with a title over rows of buttons. The first button is the main one.
    pub fn menu(&mut self, title: &str, rows: &[Vec<(impl Message, &str)>]) {
        self.card(self.age, 42.0 + rows.len() as f32 * (ROW + GAP), |ui, mut area| {
            ui.say("title", Role::Heading, title, area.cut_row(42.0), theme::HEADING.sized(28.0));
            for (row_number, row) in rows.iter().enumerate() {
                let strip = area.cut_row(ROW);
                for (index, &(message, label)) in row.iter().enumerate() {
                    let emphasis =
                        if row_number + index == 0 { Emphasis::Main } else { Emphasis::Plain };
                    ui.button(message, label, strip.column(index, row.len(), GAP), emphasis);
                }
            }
        });
    }

    /// A text of several lines grows downwards from `centre`.
    pub fn toast(&mut self, id: &str, text: &str, centre: Vec2, seconds_left: f64) {
        self.page.change_in(seconds_left);
        let style = theme::LABEL.sized(15.0).coloured(theme::INK);
        let style = style.sized(self.players_size(style));
        let width = (self.text_width(text, style) + 36.0).min(self.content().w);
        let height = self.paragraph_height(text, width - 22.0, style) + 22.0;
        let rect = Rect { h: height, ..rect_around(centre, width, 44.0) };
        self.draw(
            Shape::rounded(rect.offset(vec2(0.0, 4.0)), 22.0, alpha(NIGHT, 0.6)).blurred(10.0),
        );
        self.draw(Shape::rounded(rect, 22.0, TEXT));
        self.lines(text, rect.inset(11.0), style);
        self.describe(id, Role::Status, text, rect.inset(11.0));
    }

    pub fn toast_at_top(&mut self, id: &str, text: &str, seconds_left: f64) {
        self.toast(id, text, vec2(self.safe.center().x, self.safe.y + 32.0), seconds_left);
    }

    pub fn card_width(&self) -> f32 {
        (self.safe.w * 0.86).clamp(NARROWEST, WIDEST) - 2.0 * PADDING
    }
}
