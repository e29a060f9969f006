//! The brush stamp that names a great flick.

use alkkagi_rules::bot::Feat;
use macroquad::math::{Vec2, vec2};

use crate::app::ui::theme::{self, NIGHT, TEXT, VERMILION, alpha, mix};
use crate::app::ui::{Cut, Shape, Ui, rect_around};
use crate::platform::Role;

/// How long the stamp stays, and how long its brush stroke takes.
const SECONDS: f32 = 1.6;
const STROKE_SECONDS: f32 = 0.16;
const BRISTLES: u8 = 26;
const SIZE: Vec2 = vec2(216.0, 78.0);

/// `age` is in seconds. Nothing is drawn before 0 or after [`SECONDS`].
pub fn stamp(ui: &mut Ui, feat: Feat, centre: Vec2, age: f32) {
    if !(0.0..SECONDS).contains(&age) {
        return;
    }
    ui.page.change_in((SECONDS - age).into());
    let (drawn, slope) = (ui.progress(age, STROKE_SECONDS), vec2(1.0, -0.07));
    let rect = rect_around(centre, SIZE.x, SIZE.y);
    ui.draw(
        Shape::rounded(rect.inset(6.0).offset(vec2(0.0, 6.0)), 20.0, alpha(NIGHT, 0.4 * drawn))
            .blurred(16.0),
    );
    for bristle in 0..BRISTLES {
        // Each bristle runs dry at its own place, and the outer ones soonest.
        let across = 2.0 * f32::from(bristle) / f32::from(BRISTLES - 1) - 1.0;
        let [late_start, early_end, shade] =
            [0.618, 0.414, 0.732].map(|step| (f32::from(bristle + feat as u8) * step).fract());
        let from = centre + vec2(0.0, across * SIZE.y / 2.0)
            - slope * SIZE.x * (0.5 - 0.1 * across * across - 0.02 * late_start);
        let length = SIZE.x * (1.06 - 0.2 * across.powi(4) - 0.16 * early_end) * drawn;
        let width = if across.abs() > 0.9 { 2.0 } else { 6.2 - 1.6 * early_end };
        ui.draw(Shape::line(
            from,
            from + slope * length,
            width,
            mix(VERMILION, NIGHT, 0.06 + 0.1 * shade),
        ));
    }
    let (strings, mut words) = (ui.strings, rect.inset(10.0));
    let (hangul, name) = (&strings.feat_stamps[feat as usize], strings.feat(feat));
    ui.describe("stamp", Role::Status, name, rect);
    let ink = alpha(TEXT, drawn);
    if name != hangul {
        ui.text(name, words.cut_bottom(20.0), theme::LABEL.sized(15.0).coloured(ink));
    }
    ui.text(hangul, words, theme::TITLE.sized(words.h.min(42.0) - 2.0).coloured(ink));
}
