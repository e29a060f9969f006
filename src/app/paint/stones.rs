//! The stones on the board, and the scene that they are part of.

use alkkagi_rules::physics::{Kit, MAX_STONES, Position, Side, Stone, Vector};
use macroquad::math::{Vec2, vec2};

use super::{Board, SHADOW, kit_style, square};
use crate::app::table::{FALL_SECONDS, Shot, script};
use crate::app::ui::theme::{alpha, grey};
use crate::app::ui::{Kind, Look, Shape, Ui, point};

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
        let (zoom, focus) = with_effects.map_or((1.0, Vec2::ZERO), |shot| self.camera(shot));
        let jolt = with_effects.map_or(Vec2::ZERO, |shot| self.shake(shot));
        ui.enlarged(zoom, focus, |ui| {
            ui.faded(1.0, jolt, |ui| {
                self.bare(ui, marks);
                if let Some(shot) = with_effects {
                    self.trails(ui, shot);
                }
                match shot.filter(|shot| shot.is_sliding()) {
                    Some(shot) => {
                        self.stones(ui, shot.trajectory.start(), shot.stones(), with_effects)
                    }
                    None => {
                        self.stones(ui, position, position.stones().iter().copied(), with_effects)
                    }
                }
                if let Some(shot) = with_effects {
                    self.flashes(ui, shot);
                }
            })
        });
    }

    /// Draws the board with no stones.
    pub fn bare(&self, ui: &mut Ui, marks: impl FnOnce(&mut Ui)) {
        self.shadow(ui);
        self.wood(ui);
        marks(ui);
        self.fixtures(ui);
    }

    pub(super) fn look(&self, stone: &Stone) -> Look {
        kit_style(self.kit).stones[stone.side as usize]
    }

    /// In a tiebreak, the stone that the other side flicked on a board of its own.
    pub fn stone_beside(&self, ui: &mut Ui, shot: &Shot) {
        if let Some(beside) = &shot.beside {
            self.stones(ui, beside.start(), beside.stones(shot.seconds), None);
        }
    }

    /// `position` gives the stones' sizes. `shot` moves those that fall, or teeter on the rim.
    fn stones(
        &self,
        ui: &mut Ui,
        position: &Position,
        stones: impl Iterator<Item = Stone>,
        shot: Option<&Shot>,
    ) {
        let stones: Vec<_> = stones.collect();
        let fallen = self.fallen(position, &stones, shot);
        let in_play = stones.iter().enumerate().filter(|(_, stone)| !stone.fallen);
        let standing = in_play.clone().map(|(number, stone)| {
            let tilt = self.lean(position, number, stone.at(), shot) + self.tension(number);
            let (centre, radius) = (self.place(stone.at()), self.radius(position, number));
            disc(self.look(stone), number, centre, radius, tilt.clamp_length_max(0.9))
        });
        let discs: Vec<_> = standing.collect();
        for stone in &fallen {
            stone.draw_shadow(ui);
        }
        for &Shape { centre, half: Vec2 { x: radius, .. }, .. } in &discs {
            let cast = |offset: Vec2, size: f32, blur: f32, opacity| {
                Shape::disc(centre + offset * radius, size * radius, alpha(SHADOW, opacity))
                    .blurred(blur * radius)
            };
            ui.draw(cast(vec2(0.2, 0.32), 1.0, 0.5, 0.42));
            ui.draw(cast(vec2(0.06, 0.12), 0.97, 0.16, 0.45));
        }
        for it in &fallen {
            let look = self.look(&stones[it.number]);
            ui.draw(it.shade(disc(look, it.number, it.centre, it.radius, it.tilt)));
        }
        for disc in discs {
            ui.draw(disc);
        }
        for (number, stone) in in_play {
            self.character(ui, position, number, self.place(stone.at()));
        }
    }

    /// A stone that is pulled leans towards the finger.
    fn tension(&self, stone: usize) -> Vec2 {
        let aim = self.pulled.filter(|aim| aim.stone == stone);
        aim.map_or(Vec2::ZERO, |aim| self.direction(aim.angle) * -0.65 * aim.power as f32)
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
    pub(super) fn outward(&self, Vector { x, y }: Vector) -> Vec2 {
        let on_board = if x.abs() > y.abs() {
            Vector::new(x.signum(), 0.0)
        } else {
            Vector::new(0.0, y.signum())
        };
        point(self.view.turn(on_board))
    }
}
