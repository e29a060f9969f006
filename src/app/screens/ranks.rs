//! The ladder of twelve computers, climbing from the bottom left.

use alkkagi_rules::bot::Rank;
use macroquad::math::{Rect, vec2};

use super::game::Game;
use crate::app::paint::face;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, LocalTable};
use crate::app::ui::theme::{self, GOLD, INK, MUTED, NIGHT, PANEL, TEXT, alpha};
use crate::app::ui::{Align, Cut, Emphasis, GAP, Icon, ROW, Shape, Ui, rect_around};
use crate::platform::Role;

const COLUMNS: usize = 4;
const ROWS: usize = Rank::COUNT / COLUMNS;
const PORTRAIT: f32 = 96.0;

pub struct Ranks {
    chosen: Rank,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Choose(Rank),
    Start,
}

impl Ranks {
    pub fn new(cx: &Context) -> Self {
        Self { chosen: cx.profile.progress.highest_open_rank() }
    }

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
            face(ui, rank, at, radius);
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
            let tag = rect_around(vec2(at.x, at.y + radius + 11.0), 50.0, 19.0);
            ui.draw(Shape::rounded(tag, 9.5, if rank == self.chosen { TEXT } else { PANEL }));
            let ink = if rank == self.chosen {
                INK
            } else if is_open {
                TEXT
            } else {
                MUTED
            };
            ui.text(&title, tag, theme::LABEL.sized(13.0).coloured(ink));
            let emphasis = if is_open { Emphasis::Plain } else { Emphasis::Disabled };
            let node =
                ui.pressable(Message::Choose(rank), Role::Radio, &label, cell(rank), emphasis);
            node.checked = Some(rank == self.chosen);
        }
    }
}

impl Screen for Ranks {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, rank) = (ui.strings, self.chosen);
        let (mut picture, mut controls) = ui.panes(PORTRAIT + 44.0 + GAP + ROW + 6.0);
        ui.header(&mut picture, &strings.ranks);
        self.ladder(ui, picture, shared.profile.progress.ranks_beaten);

        let (name, card) = (strings.rank_name(rank), controls.cut_row(PORTRAIT));
        ui.well(card);
        let mut inside = card.inset(12.0);
        face(ui, rank, inside.cut_left(inside.h).center(), inside.h / 2.0);
        inside.cut_left(12.0);
        let title = strings.rank_entry.fill(&[("rank", &strings.rank(rank)), ("name", &name)]);
        ui.say(
            "opponent",
            Role::Status,
            &title,
            inside.cut_top(30.0),
            theme::HEADING.sized(21.0).aligned(Align::Left),
        );
        let style = theme::BODY.sized(14.0).aligned(Align::Left);
        ui.paragraph("habit", &strings.rank_habits[rank.number() - 1], inside, style);

        ui.say(
            "terms",
            Role::Paragraph,
            &strings.rank_terms,
            controls.cut_top(18.0),
            theme::CAPTION,
        );
        if let Some(warning) = shared.tables.cost_of_new_game(strings) {
            ui.say(
                "warning",
                Role::Paragraph,
                warning,
                controls.cut_top(20.0),
                theme::CAPTION.coloured(GOLD),
            );
        }
        let label = strings.challenge.fill(&[("name", &name)]);
        ui.button(Message::Start, &label, controls.cut_bottom(ROW + 6.0), Emphasis::Main);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Choose(rank) => self.chosen = rank,
            Message::Start => {
                cx.tables.local =
                    Some(LocalTable::new(LocalGame::for_rank(self.chosen, cx.seed())));
                return Go::from_home(Game::new(cx));
            }
        }
        Go::Stay
    }
}
