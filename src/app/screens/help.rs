//! "How to play", a lesson to a page.

use macroquad::math::{Rect, Vec2, vec2};

use crate::app::lessons::LESSONS;
use crate::app::paint::{Board, board_picture};
use crate::app::route::Route;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, TEXT, alpha};
use crate::app::ui::{
    Cut, Emphasis, GAP, Shape, Ui, button, column, paragraph, picture, row, status,
};
use crate::platform::Role;

pub struct Help {
    page: usize,
    turned_at: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Previous,
    Next,
}

impl Help {
    pub fn new(page: usize, cx: &Context) -> Self {
        Self { page: page.min(LESSONS.len() - 1), turned_at: cx.now }
    }
}

impl Screen for Help {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, page, pushes) = (ui.strings, self.page, shared.profile.settings.pushes);
        let lesson = &strings.lessons[page];
        let (title, text) = match page {
            0 if pushes => (&strings.push_lesson_title, &strings.push_lesson),
            1 if pushes => (&lesson.title, &strings.push_anywhere),
            _ => (&lesson.title, &lesson.text),
        };
        let board = board_picture(|ui, area| {
            let age = (shared.now - self.turned_at) as f32;
            let board = Board::demo(ui, &LESSONS[page], area.inset(GAP), age, pushes);
            ui.describe("picture", Role::Img, title, board.bounds());
        });
        let next = if page + 1 == LESSONS.len() { &strings.done } else { &strings.next };
        let controls = vec![
            status("lesson", title, theme::HEADING.coloured(GOLD), 1),
            // Most lessons fit this much, and so leave the board where it is.
            paragraph("text", text, theme::BODY).padded(Vec2::ZERO, vec2(0.0, 92.0)),
            picture(vec2(0.0, 16.0), 0.0, move |ui, strip| dots(ui, strip, page)),
            row(
                GAP,
                vec![
                    button(Message::Previous, &strings.previous, Emphasis::enabled_if(page > 0)),
                    button(Message::Next, next, Emphasis::Main),
                ],
            ),
        ];
        ui.panes(ui.header(&strings.how_to_play), board, column(8.0, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Help(self.page))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        self.page = match message {
            Message::Previous => self.page.saturating_sub(1),
            Message::Next if self.page + 1 == LESSONS.len() => return Go::Close,
            Message::Next => self.page + 1,
        };
        self.turned_at = cx.now;
        Go::Stay
    }
}

fn dots(ui: &mut Ui, strip: Rect, page: usize) {
    let words = ui.strings.page.fill(&[("page", &(page + 1)), ("pages", &LESSONS.len())]);
    ui.describe("page", Role::Paragraph, &words, strip);
    for dot in 0..LESSONS.len() {
        let centre = strip.centred(130.0, strip.h).column(dot, LESSONS.len(), 0.0).center();
        let (radius, colour) = if dot == page { (4.5, GOLD) } else { (3.0, alpha(TEXT, 0.28)) };
        ui.draw(Shape::disc(centre, radius, colour));
    }
}
