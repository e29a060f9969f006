//! Celebrations: rays behind a face, and confetti. Both stop by themselves, so the screen can rest.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use crate::app::ui::theme::{DEEP_GOLD, GOLD, TEXT, VERMILION, alpha};
use crate::app::ui::{Block, Shape, Ui, picture};

const CONFETTI_PIECES: u16 = 70;
const CONFETTI_SECONDS: f32 = 2.4;
const RAYS: u8 = 24;

/// A figure that swells into place before a burst of rays. `figure` is given its centre and radius.
pub fn in_rays<'a>(age: f32, figure: impl FnOnce(&mut Ui, Vec2, f32) + 'a) -> Block<'a> {
    picture(Vec2::splat(96.0), 190.0, move |ui, rect| {
        let (centre, reach) = (rect.center(), rect.size().min_element() / 2.0);
        let shown = 1.0 - (1.0 - ui.progress(age, 1.1)).powi(3);
        rays(ui, centre, reach, shown);
        figure(ui, centre, 0.62 * reach * (0.6 + 0.4 * shown));
    })
}

fn rays(ui: &mut Ui, centre: Vec2, reach: f32, shown: f32) {
    ui.draw(Shape::disc(centre, 0.7 * reach, alpha(GOLD, 0.35 * shown)).blurred(0.4 * reach));
    for ray in 0..RAYS {
        let along = Vec2::from_angle((f32::from(ray) + shown) * TAU / f32::from(RAYS)) * reach;
        let (length, colour) = if ray % 2 == 0 { (1.0, GOLD) } else { (0.86, DEEP_GOLD) };
        let [base, tip] = [0.5, 0.5 + (length - 0.5) * shown].map(|share| centre + along * share);
        ui.draw(Shape::wedge(base, tip, 0.12 * reach, colour));
    }
}

/// Confetti that flutters down over the whole screen after a win.
pub fn confetti(ui: &mut Ui, age: f32) {
    let progress = ui.progress(age, CONFETTI_SECONDS);
    for piece in (0..CONFETTI_PIECES).filter(|_| progress < 1.0) {
        let [across, delay, pace, phase] =
            [0.618, 0.414, 0.732, 0.236].map(|step| (f32::from(piece) * step).fract());
        let fallen = progress * (1.5 + 0.7 * pace) - 0.45 * delay;
        let sway = (phase + 2.0 * progress) * TAU;
        let centre = vec2(ui.screen.w * across + 14.0 * sway.sin(), ui.screen.h * fallen - 10.0);
        let half = Vec2::from_angle(1.5 * sway) * 3.5;
        let colour = [GOLD, DEEP_GOLD, TEXT, VERMILION][usize::from(piece % 4)];
        ui.draw(Shape::line(centre - half, centre + half, 2.0 + 3.0 * sway.cos().abs(), colour));
    }
}
