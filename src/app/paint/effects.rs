//! What makes a flick felt: trails, flashes, the jolt and the camera. Reduced motion has none of them.

use std::f32::consts::TAU;

use alkkagi_rules::physics::EventKind;
use macroquad::color::Color;
use macroquad::math::Vec2;

use super::{Board, ease};
use crate::app::table::{Shot, script};
use crate::app::ui::theme::{GOLD, TEXT, alpha};
use crate::app::ui::{Shape, Ui, point};

const FLASH_SECONDS: f32 = 0.28;
const FLASH: Color = Color::from_hex(0xfffbe8);
const SHAKE_SECONDS: f32 = 0.22;
/// A trail is this many pieces, each this long in time.
const TRAIL: (u8, f64) = (8, 0.022);
/// How much larger the board is when the camera is nearest.
const CLOSEST: f32 = 0.13;

impl Board {
    /// How far the hard hits have just jolted the board.
    pub(super) fn shake(&self, shot: &Shot) -> Vec2 {
        let jolts = shot.trajectory.events().iter().filter_map(|event| {
            let EventKind::Impact { speed, target } = event.kind else { return None };
            let strength = shot.strength(speed);
            let share = shot.since(event.seconds) / SHAKE_SECONDS;
            let way =
                target.map_or(event.at, |stone| shot.trajectory.velocity(stone, event.seconds));
            let size = strength * (1.0 - share) * (share * 14.0).cos() * self.top.w / 110.0;
            let is_felt = f64::from(strength) >= script::HARD && (0.0..1.0).contains(&share);
            is_felt.then(|| point(self.view.turn(way)).normalize_or_zero() * size)
        });
        jolts.sum()
    }

    /// The magnification, and the point that it holds still.
    pub(super) fn camera(&self, shot: &Shot) -> (f32, Vec2) {
        shot.close_up.map_or((1.0, Vec2::ZERO), |close_up| {
            let [from, nearest, until] = close_up.moments.map(|moment| shot.since(moment));
            let share = ease(0.0, from - nearest, from) * ease(0.0, nearest - until, -until);
            (1.0 + CLOSEST * share, self.place(close_up.at))
        })
    }

    /// A tapering streak along the way that each fast stone has just come.
    pub(super) fn trails(&self, ui: &mut Ui, shot: &Shot) {
        let (trajectory, (pieces, step)) = (&shot.trajectory, TRAIL);
        let moment = |piece: u8| (shot.seconds - f64::from(piece) * step).max(0.0);
        for piece in 0..pieces {
            let ends = trajectory.stones(moment(piece)).zip(trajectory.stones(moment(piece + 1)));
            let left = 1.0 - f32::from(piece) / f32::from(pieces);
            for (number, (head, tail)) in ends.enumerate() {
                let strength = shot.strength(head.at().distance(tail.at()) / step);
                if strength > 0.2 {
                    let width = 1.5 * left * self.radius(trajectory.start(), number);
                    let colour = alpha(FLASH, 0.4 * left * ease(0.2, 0.7, strength));
                    let [head, tail] = [head, tail].map(|stone| self.place(stone.at()));
                    ui.draw(Shape::line(head, tail, width, colour).blurred(0.3 * width));
                }
            }
        }
    }

    /// A glow, a ring and sparks at each hit, all by its force.
    pub(super) fn flashes(&self, ui: &mut Ui, shot: &Shot) {
        for event in shot.trajectory.events() {
            let share = shot.since(event.seconds) / FLASH_SECONDS;
            let (EventKind::Impact { speed, .. }, 0.0..1.0) = (event.kind, share) else { continue };
            let (force, centre, left) = (shot.strength(speed), self.place(event.at), 1.0 - share);
            let size = self.stone_radius() * (0.6 + 2.4 * force);
            let glow = alpha(FLASH, force.sqrt() * left.powi(3));
            ui.draw(Shape::disc(centre, 0.45 * size, glow).blurred(0.45 * size));
            let ring = Shape::disc(centre, size * share.sqrt(), alpha(TEXT, force.sqrt() * left));
            ui.draw(ring.outline(1.0 + 2.0 * left));
            let sparks = (force * force * 10.0) as u8;
            for spark in (0..sparks).map(f32::from) {
                let way = Vec2::from_angle(spark * 0.382 * TAU + event.at.x as f32);
                let reach = size * (1.0 + 0.5 * (spark * 0.7).fract()) * share.sqrt();
                let [from, to] = [reach, reach + 0.4 * size * left].map(|it| centre + way * it);
                ui.draw(Shape::line(
                    from,
                    to,
                    2.2 * left,
                    if spark % 2.0 == 0.0 { FLASH } else { GOLD },
                ));
            }
        }
    }
}
