//! A picture of each drill, with its stars, chapter by chapter.

use alkkagi_rules::physics::Side;
use macroquad::math::{Vec2, vec2};

use crate::app::drills::{CHAPTERS, DRILLS};
use crate::app::paint::Board;
use crate::app::play::drill::stars;
use crate::app::route::Route;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::DrillName;
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{
    Block, Emphasis, GAP, Ui, badge, caption, column, grid, in_lines, label, line, on_button,
    paragraph, picture,
};
use crate::strings::Strings;

pub struct Drills;

/// Opens the drill with this index.
#[derive(Debug, Clone, Copy)]
pub struct Start(usize);

impl Screen for Drills {
    type Message = Start;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, profile) = (ui.strings, &shared.profile);
        let total = strings
            .stars_of
            .fill(&[("stars", &profile.stars().sum::<usize>()), ("total", &(3 * DRILLS.len()))]);
        let next = profile.stars().position(|stars| stars == 0);
        let mut cells = profile
            .stars()
            .enumerate()
            .map(|(number, earned)| cell(strings, number, earned, next == Some(number)));
        let chapters = CHAPTERS.into_iter().zip(&strings.chapters).map(|(count, name)| {
            let drills = grid(6, 4.0, cells.by_ref().take(count).collect());
            // Chapters that stand side by side begin level.
            let rest = Block::default().stretched().only_if(ui.is_wide());
            column(2.0, vec![caption(name, name), drills, rest])
        });
        let columns = if ui.is_wide() { 2 } else { 1 };
        let mut rows = vec![
            ui.header(&strings.drills),
            paragraph("stars", &total, theme::CAPTION.sized(14.0).coloured(GOLD)),
        ];
        rows.extend(in_lines(columns, 2.0 * GAP, chapters.collect()));
        ui.list(400.0 * columns as f32, rows);
    }

    fn update(&mut self, Start(number): Start, _: &mut Context) -> Go {
        Go::Open(Route::puzzle(DrillName::Number(number)))
    }
}

fn cell<'a>(strings: &Strings, number: usize, earned: usize, is_next: bool) -> Block<'a> {
    let (drill, emphasis) = (&DRILLS[number], Emphasis::main_if(is_next));
    let name = &strings.drill_kinds[&drill.kind].title;
    let entry =
        strings.drill_entry.fill(&[("number", &(number + 1)), ("name", name), ("stars", &earned)]);
    let board = badge(42.0, |ui, rect| {
        let board = Board::thumbnail(ui, rect, &drill.position, Side::Black);
        if let Some(circle) = drill.park {
            board.circle(ui, circle);
        }
    });
    let figure =
        label(&(number + 1).to_string(), theme::LABEL.sized(12.0).coloured(emphasis.ink()));
    let earnings =
        picture(vec2(28.0, 10.0), 0.0, move |ui, rect| stars(ui, rect.center(), 4.0, earned));
    let face = column(0.0, vec![board, line(0.0, vec![figure, earnings.only_if(earned > 0)])]);
    on_button(Start(number).into(), &entry, emphasis, face.padded(vec2(3.0, 4.0), Vec2::ZERO))
}
