//! What lies over a screen: cards, which are modal dialogs, and toasts.

use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, NIGHT, TEXT, alpha};
use super::{
    Block, Cut, Emphasis, GAP, Message, Shape, Ui, button, column, line, paragraph, rect_around,
    row, say,
};
use crate::platform::Role;

const PADDING: f32 = 18.0;
const WIDEST: f32 = 330.0;
const PICTURE: f32 = 180.0;

impl Ui<'_> {
    /// Dims the screen and puts a card over it.
    pub fn card(&mut self, age: f32, blocks: Vec<Block>) {
        self.wide_card(age, WIDEST, blocks);
    }

    /// A card with a picture: above the rest, or beside it on a wide screen. `top` goes over both.
    pub fn picture_card<'a>(
        &mut self,
        age: f32,
        top: Block<'a>,
        picture: Block<'a>,
        rest: Vec<Block<'a>>,
    ) {
        if !self.is_wide() || picture.is_nothing() {
            return self.card(age, vec![top, picture, column(6.0, rest)]);
        }
        let picture = picture.padded(Vec2::ZERO, vec2(PICTURE, 0.0)).no_wider_than(PICTURE);
        let both = line(GAP, vec![picture, column(6.0, rest).filling()]);
        self.wide_card(age, WIDEST + GAP + PICTURE, vec![top, both]);
    }

    fn wide_card(&mut self, age: f32, widest: f32, blocks: Vec<Block>) {
        self.page.cover();
        self.entering(age, 0.0, |ui| {
            ui.draw(Shape::rounded(ui.screen.inset(-60.0), 0.0, alpha(NIGHT, 0.62)))
        });
        let area = self.safe.inset(8.0);
        let area = area.centred((area.w - 8.0).min(widest * self.growth), area.h);
        let mut content = column(GAP, blocks).padded(Vec2::splat(PADDING), Vec2::ZERO);
        let (least, most) = content.measure(self, area.w);
        let card = self.scroll_for(area.centred(area.w, most.min(area.h)), least);
        self.entering(age, 18.0, |ui| {
            ui.draw(
                Shape::rounded(card.offset(vec2(0.0, 12.0)), 24.0, alpha(NIGHT, 0.6)).blurred(28.0),
            );
            ui.draw(Shape::rounded(card, 24.0, theme::PANEL).fading_to(theme::DEEP_PANEL));
            ui.draw(Shape::rounded(card, 24.0, alpha(TEXT, 0.14)).outline(1.0));
            content.place(ui, card);
        });
    }

    /// A card with words, and a button for each choice. The first is the main one.
    pub fn dialog(&mut self, age: f32, title: &str, text: &str, choices: &[(impl Message, &str)]) {
        let mut blocks = vec![card_title(title), paragraph("words", text, theme::BODY)];
        for (index, &(message, label)) in choices.iter().enumerate() {
            blocks.push(button(message, label, Emphasis::main_if(index == 0)));
        }
        self.card(age, blocks);
    }

    /// A card with a title over rows of buttons. The first button is the main one.
    pub fn menu(&mut self, title: &str, rows: &[Vec<(impl Message, &str)>]) {
        let (mut blocks, mut is_first) = (vec![card_title(title)], true);
        for choices in rows {
            let buttons = choices.iter().map(|&(message, label)| {
                button(message, label, Emphasis::main_if(std::mem::take(&mut is_first)))
            });
            blocks.push(row(GAP, buttons.collect()));
        }
        self.card(self.age, blocks);
    }

    /// A short message that goes by itself. If it takes several lines, it grows downwards from `centre`.
    pub fn toast(&mut self, id: &str, text: &str, centre: Vec2, seconds_left: f64) {
        self.page.change_in(seconds_left);
        let style = theme::LABEL.sized(15.0).coloured(theme::INK);
        let width = (self.text_width(text, style) * self.growth + 36.0).min(self.content().w);
        let mut words = say(id, Role::Status, text, style).padded(Vec2::splat(11.0), Vec2::ZERO);
        let rect = Rect { h: words.measure(self, width).0, ..rect_around(centre, width, 44.0) };
        self.draw(
            Shape::rounded(rect.offset(vec2(0.0, 4.0)), 22.0, alpha(NIGHT, 0.6)).blurred(10.0),
        );
        self.draw(Shape::rounded(rect, 22.0, TEXT));
        words.place(self, rect);
    }

    pub fn toast_at_top(&mut self, id: &str, text: &str, seconds_left: f64) {
        self.toast(id, text, vec2(self.safe.center().x, self.safe.y + 32.0), seconds_left);
    }
}

pub fn card_title<'a>(title: &str) -> Block<'a> {
    say("title", Role::Heading, title, theme::HEADING)
}
