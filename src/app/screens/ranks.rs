//! The ladder of twelve computers, climbing from the bottom left.

use alkkagi_rules::bot::{Mark, Rank};
use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Side;
use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use crate::app::paint::{Board, face, stone_set};
use crate::app::route::Route;
use crate::app::saves::Progress;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::LocalGame;
use crate::app::ui::theme::{self, GOLD, INK, MUTED, NIGHT, PANEL, TEXT, alpha};
use crate::app::ui::{
    Align, Block, Cut, Emphasis, Icon, Shape, Style, Ui, badge, button, column, label, line,
    paragraph, picture, rect_around, row, status, switch,
};
use crate::platform::Role;
use crate::strings::Strings;

const COLUMNS: usize = 4;
const ROWS: usize = Rank::COUNT / COLUMNS;

pub struct Ranks {
    pub chosen: Rank,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Choose(Rank),
    UseStones,
    Start,
    LetThemOpen,
}

impl Ranks {
    fn ladder(&self, ui: &mut Ui, area: Rect, progress: &Progress) {
        let beaten = progress.ranks_beaten;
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
            if rank == self.chosen {
                ui.draw(Shape::disc(at, radius + 5.0, TEXT).outline(2.5));
            }
            face(ui, rank.into(), at, radius);
            let label = if !is_open {
                ui.draw(Shape::disc(at, radius + 0.5, alpha(NIGHT, 0.78)));
                strings.rank_closed.fill(&[("rank", &title)])
            } else if rank.number() <= beaten {
                for (&mark, angle) in Mark::VARIANTS.iter().zip([-1.15, -0.65, -0.15]) {
                    let centre = at + Vec2::from_angle(angle) * (radius + 1.0);
                    ui.draw(Shape::disc(centre, 6.5, NIGHT));
                    ui.draw(pip(centre, 5.0, progress.has_mark(rank, mark)));
                }
                strings.rank_beaten.fill(&[("rank", &title), ("name", &name)])
            } else {
                strings.rank_entry.fill(&[("rank", &title), ("name", &name)])
            };

            let tag =
                rect_around(vec2(at.x, at.y + radius + 11.0), 50.0 * ui.growth.min(1.3), 19.0);
            let (fill, ink) = match is_open {
                _ if rank == self.chosen => (TEXT, INK),
                true => (PANEL, TEXT),
                false => (PANEL, MUTED),
            };
            ui.draw(Shape::rounded(tag, 9.5, fill));
            ui.text(
                &title,
                tag.centred(tag.w - 4.0, tag.h),
                theme::LABEL.sized(13.0).coloured(ink),
            );
            let emphasis = Emphasis::enabled_if(is_open);
            let node =
                ui.target(Message::Choose(rank).into(), Role::Radio, &label, cell(rank), emphasis);
            node.checked = Some(rank == self.chosen);
        }
    }
}

fn pip(centre: Vec2, radius: f32, is_earned: bool) -> Shape {
    if is_earned {
        Shape::disc(centre, radius, GOLD)
    } else {
        Shape::disc(centre, radius, MUTED).outline(1.5)
    }
}

fn marks<'a>(strings: &Strings, rank: Rank, progress: &Progress) -> Block<'a> {
    let mark = |&mark: &Mark| {
        let (name, is_earned) =
            (&strings.ladder.marks[mark as usize], progress.has_mark(rank, mark));
        let state =
            if is_earned { &strings.ladder.mark_earned } else { &strings.ladder.mark_to_earn };
        let spoken = state.fill(&[("mark", name)]);
        let sign = badge(18.0, move |ui, rect| {
            ui.draw(pip(rect.center(), 8.0, is_earned));
            if is_earned {
                ui.icon(Icon::Tick, rect.center(), 3.5, INK);
            }
        });
        let style = theme::CAPTION.sized(12.0).coloured(if is_earned { GOLD } else { MUTED });
        column(0.0, vec![sign, label(name, style)]).over(move |ui, rect| {
            ui.describe(format!("mark-{}", mark as u8), Role::Paragraph, &spoken, rect);
        })
    };
    row(4.0, Mark::VARIANTS.iter().map(mark).collect())
}

impl Screen for Ranks {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, rank, progress) = (ui.strings, self.chosen, &shared.profile.progress);
        let is_beaten = progress.has_mark(rank, Mark::Win);
        let ladder = picture(vec2(0.0, 228.0 * ui.growth.sqrt()), 380.0, |ui, area| {
            self.ladder(ui, area, progress)
        });
        let (name, setup) = (strings.rank_name(rank), rank.setup());
        let title = strings.rank_entry.fill(&[("rank", &strings.rank(rank)), ("name", &name)]);
        let board = strings.variety(setup);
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
        let set = [("stones", &strings.stone_set(rank) as _)];
        let prize = if is_beaten {
            let is_on = shared.profile.stone_set() == Some(rank);
            switch(Message::UseStones.into(), &strings.ladder.use_stones.fill(&set), is_on)
        } else {
            paragraph("terms", &strings.rank_terms.fill(&set), left(theme::CAPTION))
        };
        let starts = vec![
            button(Message::LetThemOpen, &strings.ladder.let_them_open, Emphasis::Plain)
                .only_if(is_beaten),
            button(Message::Start, &challenge, Emphasis::Main),
        ];
        let controls = vec![
            card.over(|ui, rect| ui.well(rect)),
            marks(strings, rank, progress),
            line(8.0, vec![stone_set(rank), prize.filling()]),
            row(6.0, starts),
        ];
        ui.panes(ui.header(&strings.ranks), ladder, column(6.0, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Ranks(self.chosen))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let game = LocalGame::for_rank(self.chosen, cx.seed());
        match message {
            Message::Choose(rank) => self.chosen = rank,
            Message::UseStones => {
                let set = &mut cx.profile.settings.stone_set;
                *set = Some(self.chosen).filter(|chosen| *set != Some(*chosen));
            }
            Message::Start => return Go::FromHome(Route::new_game(game)),
            Message::LetThemOpen => {
                return Go::FromHome(Route::new_game(
                    game.opened_by(self.chosen.setup().seating().after(Seat::FIRST)),
                ));
            }
        }
        Go::Stay
    }
}
