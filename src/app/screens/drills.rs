//! A picture of each drill, with the stars earned in each.

use alkkagi_rules::physics::Side;
use macroquad::math::Rect;

use super::drill::Drill;
use crate::app::drills::DRILLS;
use crate::app::paint::Board;
use crate::app::play::drill::stars;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Cut, Emphasis, Ui};
use crate::platform::Role;

pub struct Drills;

/// Opens the drill with this index.
#[derive(Debug, Clone, Copy)]
pub struct Start(usize);

impl Screen for Drills {
    type Message = Start;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, content) = (ui.strings, ui.content());
        let (columns, widest) = if ui.is_wide() { (10, 760.0) } else { (5, 420.0) };
        let mut area = content.centred(content.w.min(widest), content.h);
        ui.header(&mut area, &strings.drills);
        let total = strings.stars_of.fill(&[
            ("stars", &shared.profile.stars().sum::<usize>()),
            ("total", &(3 * DRILLS.len())),
        ]);
        ui.say(
            "stars",
            Role::Paragraph,
            &total,
            area.cut_row(22.0),
            theme::CAPTION.sized(14.0).coloured(GOLD),
        );

        let step =
            (area.h / DRILLS.len().div_ceil(columns) as f32).min(area.w / columns as f32 + 16.0);
        let next = shared.profile.stars().position(|stars| stars == 0);
        for (number, (drill, earned)) in DRILLS.iter().zip(shared.profile.stars()).enumerate() {
            let row = Rect { y: area.y + (number / columns) as f32 * step, h: step - 4.0, ..area };
            let name = &strings.drill_kinds[&drill.kind].title;
            let cell = row.column(number % columns, columns, 4.0);
            let label = strings.drill_entry.fill(&[
                ("number", &(number + 1)),
                ("name", name),
                ("stars", &earned),
            ]);
            let emphasis = if next == Some(number) { Emphasis::Main } else { Emphasis::Plain };
            let (face, ink) = ui.button_face(Start(number), &label, cell, emphasis);
            let mut inside = face.inset(3.0);
            let mut foot = inside.cut_bottom(15.0);
            let board = Board::thumbnail(ui, inside, &drill.position, Side::Black);
            if let Some(circle) = drill.park {
                board.circle(ui, circle);
            }
            if earned > 0 {
                stars(ui, foot.cut_right(32.0).center(), 4.4, earned);
            }
            ui.text(&(number + 1).to_string(), foot, theme::LABEL.sized(12.0).coloured(ink));
        }
    }

    fn update(&mut self, Start(number): Start, cx: &mut Context) -> Go {
        Go::open(Drill::new(number, cx))
    }
}
