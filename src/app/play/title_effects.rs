//! What makes winning, losing and drawing look different. Each comes to rest by itself.

use std::f32::consts::TAU;

use alkkagi_rules::physics::Side;
use macroquad::math::{Rect, Vec2, vec2};

use crate::app::paint::token;
use crate::app::table::{Mood, TableView};
use crate::app::ui::theme::{GOLD, MUTED, TEXT, alpha};
use crate::app::ui::{Shape, Ui};

/// A win's title rises into a glow. A loss's sinks slowly into place, and a draw's has a level line
/// on either side.
pub fn behind_title(ui: &mut Ui, row: Rect, mood: Mood, age: f32, title: impl FnOnce(&mut Ui)) {
    let come = 1.0 - (1.0 - ui.progress(age, if mood == Mood::Lost { 1.2 } else { 0.5 })).powi(3);
    let centre = row.center();
    match mood {
        Mood::Won => ui.draw(
            Shape::line(
                centre - Vec2::X * 60.0,
                centre + Vec2::X * 60.0,
                30.0,
                alpha(GOLD, 0.22 * come),
            )
            .blurred(30.0),
        ),
        Mood::Drawn if ui.growth == 1.0 => {
            for way in [Vec2::X, -Vec2::X] {
                ui.draw(Shape::line(
                    centre + way * 62.0,
                    centre + way * (62.0 + 46.0 * come),
                    2.0,
                    MUTED,
                ));
            }
        }
        Mood::Drawn | Mood::Lost => {}
    }
    let from = match mood {
        Mood::Won => 14.0,
        Mood::Lost => -12.0,
        Mood::Drawn => 0.0,
    };
    ui.faded(come, vec2(0.0, from * (1.0 - come)), title);
}

/// For a game with no flick worth showing: the winner's stone, or in a draw one of each.
pub fn emblem(ui: &mut Ui, centre: Vec2, table: &TableView, age: f32) {
    let kit = table.setup.kit();
    let Some(winner) = table.outcome.and_then(|outcome| outcome.winner) else {
        ui.draw(token(kit, Side::Black, centre - vec2(22.0, 0.0), 22.0));
        return ui.draw(token(kit, Side::White, centre + vec2(22.0, 0.0), 22.0));
    };
    let burst = 1.0 - (1.0 - ui.progress(age, 0.7)).powi(3);
    ui.draw(Shape::disc(centre, 25.0, alpha(TEXT, 0.4)));
    for ray in (0..16_u8).filter(|_| table.mood() == Some(Mood::Won)) {
        let along = Vec2::from_angle(f32::from(ray) * TAU / 16.0) * burst;
        let reach = if ray % 2 == 0 { 39.0 } else { 35.0 };
        ui.draw(Shape::line(centre + along * 31.0, centre + along * reach, 2.0, GOLD));
    }
    ui.draw(token(kit, winner, centre, 24.0));
}
