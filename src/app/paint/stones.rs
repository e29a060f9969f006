//! Stones at rest, sliding and falling.

use std::f32::consts::TAU;

use alkkagi_rules::physics::{Event, EventKind, Kit, MAX_STONES, Position, Side, Stone, Vector};

use macroquad::math::{Vec2, vec2};

use super::{Board, SHADOW, ease, kit_style, square};
use crate::app::table::{FALL_SECONDS, Shot, script};
use crate::app::ui::theme::{TEXT, alpha, grey};
use crate::app::ui::{Kind, Look, Shape, Ui, point};

const RIPPLE_SECONDS: f32 = 0.28;
const SHAKE_SECONDS: f32 = 0.22;

/// A stone drawn off the board, as an icon for its side.
pub fn token(kit: Kit, side: Side, centre: Vec2, radius: f32) -> Shape {
    // A janggi token is too small for a character. The shader draws a mark on this unused number.
    let number = if kit.has_sizes() { MAX_STONES } else { 0 };
    disc(kit_style(kit).stones[side as usize], number, centre, radius, Vec2::ZERO)
}

fn disc(look: Look, number: usize, centre: Vec2, radius: f32, tilt: Vec2) -> Shape {
    Shape::new(Kind::Stone { look, tilt, seed: number as f32 }, square(centre, radius), grey(1.0))
}

impl Board {
    /// Draws the board and its stones. They follow `shot` until it settles, and then stand at `position`.
    /// `marks` draws on the wood, under the stones.
    pub fn scene(
        &self,
        ui: &mut Ui,
        position: &Position,
        shot: Option<&Shot>,
        marks: impl FnOnce(&mut Ui),
    ) {
        ui.page.near = Some(self.view.near);
        let shot = shot.filter(|shot| shot.settled_for() < 0.0);
        let with_effects = shot.filter(|_| !ui.reduced_motion);
        let falling =
            shot.filter(|_| !self.has_lids).map(|shot| self.falling(shot)).unwrap_or_default();
        ui.faded(1.0, with_effects.map_or(Vec2::ZERO, |shot| self.shake(shot)), |ui| {
            self.bare(ui, marks);
            match shot.filter(|shot| shot.is_sliding()) {
                Some(shot) => self.stones(ui, shot.trajectory.start(), shot.stones(), with_effects),
                None => self.stones(ui, position, position.stones().iter().copied(), with_effects),
            }
            for stone in falling {
                ui.draw(stone);
            }
            if let Some(shot) = with_effects {
                self.ripples(ui, shot);
            }
        });
    }

    /// Draws the board with no stones.
    pub fn bare(&self, ui: &mut Ui, marks: impl FnOnce(&mut Ui)) {
        self.shadow(ui);
        self.wood(ui);
        marks(ui);
        self.fixtures(ui);
    }

    fn look(&self, stone: &Stone) -> Look {
        kit_style(self.kit).stones[stone.side as usize]
    }

    /// In a tiebreak, the stone that the other side flicked on a board of its own.
    pub fn stone_beside(&self, ui: &mut Ui, shot: &Shot) {
        if let Some(beside) = &shot.beside {
            self.stones(ui, beside.start(), beside.stones(shot.seconds), None);
        }
    }

    /// `position` gives the stones' sizes. `shot` makes a stone that stopped on the rim wobble.
    fn stones(
        &self,
        ui: &mut Ui,
        position: &Position,
        stones: impl Iterator<Item = Stone>,
        shot: Option<&Shot>,
    ) {
        let in_play: Vec<_> = stones.enumerate().filter(|(_, stone)| !stone.fallen).collect();
        let stones = in_play.iter().map(|&(number, stone)| {
            disc(
                self.look(&stone),
                number,
                self.place(stone.at()),
                self.radius(position, number),
                self.lean(position, number, stone.at(), shot),
            )
        });
        let discs: Vec<_> = stones.collect();
        for &Shape { centre, half: Vec2 { x: radius, .. }, .. } in &discs {
            let cast = |offset: Vec2, size: f32, blur: f32, opacity| {
                Shape::disc(centre + offset * radius, size * radius, alpha(SHADOW, opacity))
                    .blurred(blur * radius)
            };
            ui.draw(cast(vec2(0.2, 0.32), 1.0, 0.5, 0.42));
            ui.draw(cast(vec2(0.06, 0.12), 0.97, 0.16, 0.45));
        }
        for disc in discs {
            ui.draw(disc);
        }
        for (number, stone) in in_play {
            self.character(ui, position, number, self.place(stone.at()), 1.0);
        }
    }

    /// A stone that overhangs leans outwards, and rocks for a moment when it has just stopped there.
    fn lean(&self, position: &Position, stone: usize, at: Vector, shot: Option<&Shot>) -> Vec2 {
        if position.rules().rim_distance(at) >= position.diameter(stone) / 2.0 {
            return Vec2::ZERO;
        }
        let moved = shot.filter(|shot| shot.trajectory.start().stones()[stone].at() != at);
        let age = moved.map(|shot| shot.since(script::stopping_time(&shot.trajectory, stone)));
        let rocking =
            age.map(|age| age / FALL_SECONDS as f32).filter(|share| (0.0..1.0).contains(share));
        self.outward(at)
            * (0.25 + rocking.map_or(0.0, |share| 0.6 * (1.0 - share) * (share * 19.0).sin()))
    }

    /// The direction on the screen from a point of the board to its nearest edge.
    fn outward(&self, Vector { x, y }: Vector) -> Vec2 {
        let on_board = if x.abs() > y.abs() {
            Vector::new(x.signum(), 0.0)
        } else {
            Vector::new(0.0, y.signum())
        };
        point(self.view.turn(on_board))
    }

    /// How far the hard hits have just jolted the board.
    fn shake(&self, shot: &Shot) -> Vec2 {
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

    /// Where there is no lid to catch them, fallen stones shrink into the dark.
    fn falling(&self, shot: &Shot) -> Vec<Shape> {
        let fade = |(event, stone, share): (&Event, usize, f32)| {
            let mut shape = self.tumbling(shot, event, stone, share);
            shape.half *= 1.0 - 0.38 * share * share;
            shape.centre.y += 1.4 * shape.half.y * share * share;
            shape.colours = [alpha(grey(1.0 - 0.5 * share), 1.0 - ease(0.6, 1.0, share)); 2];
            shape
        };
        shot.falling().map(fade).collect()
    }

    /// A stone that coasts clear of the edge and turns over. `share` is how far through its fall it is.
    pub(super) fn tumbling(&self, shot: &Shot, fall: &Event, stone: usize, share: f32) -> Shape {
        let (start, outward) = (shot.trajectory.start(), self.outward(fall.at));
        let (radius, mut centre) = (self.radius(start, stone), self.place(fall.at));
        if let EventKind::Fall { velocity, .. } = fall.kind {
            let coast = point(self.view.turn(velocity) * self.view.scale) * 0.16;
            centre += coast.clamp_length_max(1.3 * radius) * (1.0 - (1.0 - share).powi(4));
        }
        centre += outward
            * (radius + self.length(kit_style(self.kit).frame))
            * ease(0.0, 0.4, share)
            * 0.8;
        disc(
            self.look(&start.stones()[stone]),
            stone,
            centre,
            radius,
            outward * (share * TAU).sin(),
        )
    }

    fn ripples(&self, ui: &mut Ui, shot: &Shot) {
        for event in shot.trajectory.events() {
            let share = shot.since(event.seconds) / RIPPLE_SECONDS;
            if let (EventKind::Impact { speed, .. }, 0.0..1.0) = (event.kind, share) {
                let strength = shot.strength(speed).sqrt();
                let radius = self.stone_radius() * (0.4 + 2.0 * strength * share.sqrt());
                let colour = alpha(TEXT, strength * (1.0 - share));
                ui.draw(
                    Shape::disc(self.place(event.at), radius, colour)
                        .outline(1.0 + 2.0 * (1.0 - share)),
                );
            }
        }
    }
}
