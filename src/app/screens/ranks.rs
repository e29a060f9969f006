//! The ladder of twelve computers, climbing from the bottom left.

use alkkagi_rules::bot::Rank;
use alkkagi_rules::physics::Side;
use macroquad::math::{Rect, vec2};

use crate::app::paint::{Board, face};
use crate::app::route::Route;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::LocalGame;
use crate::app::ui::theme::{self, GOLD, INK, MUTED, NIGHT, PANEL, TEXT, alpha};
use crate::app::ui::{
    Align, Cut, Emphasis, Icon, Shape, Style, Ui, badge, button, column, line, paragraph, picture,
    rect_around, status,
};
use crate::platform::Role;

const COLUMNS: usize = 4;
const ROWS: usize = Rank::COUNT / COLUMNS;

pub struct Ranks {
    pub chosen: Rank,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Choose(Rank),
    Start,
}

impl Ranks {
    fn ladder(&self, ui: &mut Ui, area: Rect, beaten: usize) {
        let area = area.centred(area.w.min(420.0), area.h.min(380.0));
        let cell = |rank: Rank| {
            let (row, step) = ((rank.number() - 1) / COLUMNS, (rank.number() - 1) % COLUMNS);
            let column = if row % 2 == 0 { step } else { COLUMNS - 1 - step };
            let h = area.h / ROWS as f32;
            Rect { y: area.bottom() - h * (row + 1) as f32, h, ..area }.column(column, COLUMNS, 0.0)
        };
        let radius = (cell(Rank::FIRST).w / 2.0 - 9.0).min(cell(Rank::FIRST).h / 2.0 - 15.0);
        let centre = |rank| cell(rank).center() - vec2(0.0, 9.0);
        for (rank, next) in Rank::all().zip(Rank::all().skip(1)) {
            let colour = if rank.number() <= beaten { GOLD } else { alpha(TEXT, 0.12) };
            ui.draw(Shape::line(centre(rank), centre(next), 3.0, colour));
        }
        for rank in Rank::all() {
            let (strings, at) = (ui.strings, centre(rank));
            let title = strings.rank(rank);
            let name = strings.rank_name(rank);
            let is_open = rank.number() <= beaten + 1;
            face(ui, rank.into(), at, radius);
            let label = if !is_open {
                ui.draw(Shape::disc(at, radius + 0.5, alpha(NIGHT, 0.78)));
                strings.rank_closed.fill(&[("rank", &title)])
            } else if rank.number() <= beaten {
                let badge = at + vec2(0.75, -0.75) * radius;
                ui.draw(Shape::disc(badge, 9.0, GOLD));
                ui.icon(Icon::Tick, badge, 4.0, INK);
                strings.rank_beaten.fill(&[("rank", &title), ("name", &name)])
            } else {
                strings.rank_entry.fill(&[("rank", &title), ("name", &name)])
            };
            if rank == self.chosen {
                ui.draw(Shape::disc(at, radius + 5.0, TEXT).outline(2.5));
            }
            let tag =
                rect_around(vec2(at.x, at.y + radius + 11.0), 50.0 * ui.growth.min(1.3), 19.0);
            ui.draw(Shape::rounded(tag, 9.5, if rank == self.chosen { TEXT } else { PANEL }));
            let ink = if rank == self.chosen {
                INK
            } else if is_open {
                TEXT
            } else {
                MUTED
            };
            ui.text(
                &title,
                tag.centred(tag.w - 4.0, tag.h),
                theme::LABEL.sized(13.0).coloured(ink),
            );
            let emphasis = if is_open { Emphasis::Plain } else { Emphasis::Disabled };
            let node =
                ui.target(Message::Choose(rank).into(), Role::Radio, &label, cell(rank), emphasis);
            node.checked = Some(rank == self.chosen);
        }
    }
}

impl Screen for Ranks {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, rank, beaten) =
            (ui.strings, self.chosen, shared.profile.progress.ranks_beaten);
        let ladder = picture(vec2(0.0, 228.0 * ui.growth.sqrt()), 380.0, |ui, area| {
            self.ladder(ui, area, beaten)
        });
        let (name, setup) = (strings.rank_name(rank), rank.setup());
        let title = strings.rank_entry.fill(&[("rank", &strings.rank(rank)), ("name", &name)]);
        let board = strings.variety(setup.with_match(false));
        let board = strings.ladder.board.fill(&[("board", &board), ("stones", &setup.stones())]);
        let left = |style| Style::aligned(style, Align::Left);
        let words = column(
            0.0,
            vec![
                status("opponent", &title, left(theme::HEADING.sized(21.0)), 1),
                paragraph(
                    "habit",
                    &strings.rank_habits[rank.number() - 1],
                    left(theme::BODY.sized(14.0)),
                ),
                paragraph("board", &board, left(theme::CAPTION.coloured(GOLD))),
            ],
        );
        let opening = badge(72.0, move |ui, rect| {
            _ = Board::thumbnail(ui, rect, &setup.opening(), Side::Black)
        });
        let card =
            line(12.0, vec![opening, words.filling()]).padded(vec2(12.0, 6.0), vec2(0.0, 120.0));
        let challenge = strings.challenge.fill(&[("name", &name)]);
        let controls = vec![
            card.over(|ui, rect| ui.well(rect)),
            paragraph("terms", &strings.rank_terms, theme::CAPTION),
            button(Message::Start, &challenge, Emphasis::Main),
        ];
        ui.panes(ui.header(&strings.ranks), ladder, column(8.0, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Ranks(self.chosen))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Choose(rank) => self.chosen = rank,
            Message::Start => {
                return Go::FromHome(Route::new_game(LocalGame::for_rank(self.chosen, cx.seed())));
            }
        }
        Go::Stay
    }
}
