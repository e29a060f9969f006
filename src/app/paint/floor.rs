//! Stones that have gone over the edge: on their way down, and lying at the board's foot.

use std::f32::consts::{PI, TAU};

use alkkagi_rules::physics::{EventKind, Position, Stone, Vector};
use macroquad::math::{Vec2, vec2};

use super::{Board, SHADOW, ease, kit_style};
use crate::app::table::{BOUNCES, FALL_SECONDS, Shot};
use crate::app::ui::theme::{TEXT, alpha, grey};
use crate::app::ui::{Shape, Ui, point};

/// The size and the light of a stone on the floor, against one in play.
const SIZE: f32 = 0.56;
const LIGHT: f32 = 0.62;
/// The first bounce's height, against the board's.
const BOUNCE: f32 = 0.35;
/// The furthest that a stone's speed carries it, in its radii.
const LONGEST_FLIGHT: f32 = 2.2;

pub(super) struct Fallen {
    pub number: usize,
    pub centre: Vec2,
    pub radius: f32,
    pub tilt: Vec2,
    outward: Vec2,
    /// 1 at the board's top, and 0 on the floor.
    height: f32,
}

impl Fallen {
    /// Dims the stone's own shape.
    pub fn shade(&self, stone: Shape) -> Shape {
        Shape { colours: [grey(LIGHT + (1.0 - LIGHT) * self.height); 2], ..stone }
    }

    /// The shadow stays on the floor. A pale rim keeps slate in sight there.
    pub fn draw_shadow(&self, ui: &mut Ui) {
        let (radius, height) = (self.radius, self.height);
        let centre = self.centre + (vec2(0.2, 0.25) + 1.6 * height * self.outward) * radius;
        let shadow = Shape::disc(centre, radius, alpha(SHADOW, 0.7 - 0.4 * height));
        ui.draw(shadow.blurred(radius * (0.3 + height)));
        ui.draw(Shape::disc(self.centre, radius + 0.7, alpha(TEXT, 0.3 * (1.0 - height))));
    }
}

/// The height at a share of the fall: the drop, and then one hop between each two bounces.
fn height(share: f32) -> f32 {
    let [first, second] = BOUNCES.map(|it| it as f32);
    let drop = 1.0 - (share / first).powi(2);
    let hop = BOUNCE * (PI * ((share - first) / (second - first)).clamp(0.0, 1.0)).sin();
    drop.max(hop).max(0.0)
}

impl Board {
    /// The stones that have fallen, among `stones`. `position` gives their sizes.
    pub(super) fn fallen(
        &self,
        position: &Position,
        stones: &[Stone],
        shot: Option<&Shot>,
    ) -> Vec<Fallen> {
        let went_over = stones.iter().enumerate().filter(|(_, it)| position.went_over(it));
        let pose = |(number, stone): (usize, &Stone)| {
            let (radius, outward) = (self.radius(position, number), self.outward(stone.at()));
            let fall = shot.and_then(|shot| shot.falling().find(|fall| fall.1 == number));
            let (share, velocity) = match fall.map(|(event, _, share)| (event.kind, share)) {
                Some((EventKind::Fall { velocity, .. }, share)) => (share, velocity),
                _ => (1.0, Vector::ZERO),
            };
            // It leaves at its own speed, and the floor takes that away.
            let reach = point(self.view.turn(velocity) * self.view.scale) * FALL_SECONDS as f32;
            let slowing = (reach.length() / (LONGEST_FLIGHT * radius)).max(1.0);
            let flight = reach / slowing * (1.0 - (-slowing * share).exp());
            let settled = ease(0.0, 0.45, share);
            let rest = self.resting_place(number, stone.at(), radius);
            let centre = self.place(stone.at()).lerp(rest, settled)
                + flight * (1.0 - ease(BOUNCES[0] as f32 / 2.0, 1.0, share));
            let height = height(share);
            let spin = Vec2::from_angle(3.0 * TAU * share * share).rotate(outward);
            let tilt = spin * 0.95 * ease(0.0, 0.15, share) * (1.0 - share).sqrt();
            Fallen {
                number,
                centre,
                radius: radius * (SIZE + (1.0 - SIZE) * height),
                tilt,
                outward,
                height,
            }
        };
        went_over.map(pose).collect()
    }

    /// It depends only on where the stone went over, so every screen and every restart agrees.
    fn resting_place(&self, number: usize, edge: Vector, radius: f32) -> Vec2 {
        let outward = self.outward(edge);
        let front = outward.y.max(0.0) * (self.bounds().h - self.top.h);
        let clear = self.length(kit_style(self.kit).frame) + front + SIZE * radius + 1.5;
        let aside = ((number as f32 * 0.618).fract() - 0.5) * 2.0 * radius;
        self.place(edge) + outward * clear + outward.perp() * aside
    }
}
