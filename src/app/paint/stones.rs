//! Stones at rest, sliding and falling.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::{Board, dressing, ease, square};
use crate::app::table::{FALL_SECONDS, Shot};
use crate::app::ui::theme::{TEXT, alpha, grey};
use crate::app::ui::{Kind, Look, Shape, Ui, point};
use crate::physics::{EventKind, Kit, MAX_STONES, Position, Side, Stone, Vector};

const SHADOW: Color = Color::new(0.16, 0.08, 0.01, 1.0);
const RIPPLE_SECONDS: f32 = 0.28;

/// A stone away from the board, as an emblem of its side.
pub fn token(kit: Kit, side: Side, centre: Vec2, radius: f32) -> Shape {
    // A janggi piece is too small here for its character, and number 20 is painted in its place.
    let number = if kit == Kit::Janggi { MAX_STONES } else { 0 };
    disc(dressing(kit).stones[side as usize], number, centre, radius, Vec2::ZERO)
}

fn disc(look: Look, number: usize, centre: Vec2, radius: f32, tilt: Vec2) -> Shape {
    Shape::new(Kind::Stone { look, tilt, seed: number as f32 }, square(centre, radius), grey(1.0))
}

impl Board {
    /// The board with its stones: as `shot` has them until it has settled, and else at `position`.
    /// `marks` draws on the wood, under the stones.
    pub fn scene(
        &self,
        ui: &mut Ui,
        position: &Position,
        shot: Option<&Shot>,
        marks: impl FnOnce(&mut Ui),
    ) {
        let shot = shot.filter(|shot| shot.settled_for() < 0.0);
        let falling = shot.map(|shot| self.falling(shot)).unwrap_or_default();
        let (behind, in_front): (Vec<_>, Vec<_>) =
            falling.into_iter().partition(|(_, behind)| *behind);

        self.shadow(ui);
        behind.into_iter().for_each(|(stone, _)| ui.draw(stone));
        self.wood(ui);
        marks(ui);
        match shot.filter(|shot| shot.is_sliding()) {
            Some(shot) => self.stones(ui, shot.trajectory.start(), shot.stones()),
            None => self.stones(ui, position, position.stones().iter().copied()),
        }
        in_front.into_iter().for_each(|(stone, _)| ui.draw(stone));
        if let Some(shot) = shot.filter(|_| !ui.reduced_motion) {
            self.ripples(ui, shot);
        }
    }

    pub fn bare(&self, ui: &mut Ui, marks: impl FnOnce(&mut Ui)) {
        self.shadow(ui);
        self.wood(ui);
        marks(ui);
    }

    fn look(&self, stone: &Stone) -> Look {
        dressing(self.kit).stones[stone.side as usize]
    }

    /// In a tiebreak, the stone that the other side flicked on a board of its own.
    pub fn stone_beside(&self, ui: &mut Ui, shot: &Shot) {
        if let Some(beside) = &shot.beside {
            self.stones(ui, beside.start(), beside.stones(shot.seconds));
        }
    }

    /// `position` has their sizes.
    fn stones(&self, ui: &mut Ui, position: &Position, stones: impl Iterator<Item = Stone>) {
        let in_play: Vec<_> = stones.enumerate().filter(|(_, stone)| !stone.fallen).collect();
        let posts = position.rules().posts.iter();
        let posts = posts.map(|post| {
            disc(Look::Brass, 0, self.place(post.at), self.length(post.radius), Vec2::ZERO)
        });
        let stones = in_play.iter().map(|&(number, stone)| {
            disc(
                self.look(&stone),
                number,
                self.place(stone.at()),
                self.radius(position, number),
                Vec2::ZERO,
            )
        });
        let discs: Vec<_> = posts.chain(stones).collect();
        for &Shape { centre, half: Vec2 { x: radius, .. }, .. } in &discs {
            let cast = |offset: Vec2, size: f32, blur: f32, opacity| {
                Shape::disc(centre + offset * radius, size * radius, alpha(SHADOW, opacity))
                    .blurred(blur * radius)
            };
            ui.draw(cast(vec2(0.2, 0.32), 1.0, 0.5, 0.42));
            ui.draw(cast(vec2(0.06, 0.12), 0.97, 0.16, 0.45));
        }
        discs.into_iter().for_each(|disc| ui.draw(disc));
        for (number, stone) in in_play {
            self.character(ui, position, number, self.place(stone.at()), 1.0);
        }
    }

    /// Each stone on its way down, and whether it has dropped behind the board yet. It coasts
    /// clear of the edge, tips over, and shrinks into the dark.
    fn falling(&self, shot: &Shot) -> Vec<(Shape, bool)> {
        let falls = shot.trajectory.events().iter().filter_map(|event| {
            let EventKind::Fall { stone, velocity } = event.kind else { return None };
            let share = ((shot.seconds - event.seconds) / FALL_SECONDS) as f32;
            if !(0.0..1.0).contains(&share) {
                return None;
            }
            let (Vector { x, y }, radius) = (event.at, self.radius(shot.trajectory.start(), stone));
            let outward = if x.abs() > y.abs() {
                Vector::new(x.signum(), 0.0)
            } else {
                Vector::new(0.0, y.signum())
            };
            let outward = point(self.view.turn(outward));
            let velocity = point(self.view.turn(velocity) * self.view.scale);
            let coast =
                (velocity * 0.16).clamp_length_max(1.3 * radius) * (1.0 - (1.0 - share).powi(4));
            let clear = outward
                * (radius + self.length(dressing(self.kit).frame))
                * ease(0.0, 0.5, share)
                * 0.8;
            let centre =
                self.place(event.at) + coast + clear + vec2(0.0, 1.4 * radius * share * share);

            let tilt = outward * (share * 3.6).sin();
            let look = self.look(&shot.trajectory.start().stones()[stone]);
            let mut shape = disc(look, stone, centre, radius * (1.0 - 0.38 * share * share), tilt);
            shape.colours = [alpha(grey(1.0 - 0.5 * share), 1.0 - ease(0.6, 1.0, share)); 2];
            // The board's front face is in view, so a stone falls in front of that one.
            Some((shape, share > 0.5 && outward.y <= 0.0))
        });
        falls.collect()
    }

    fn ripples(&self, ui: &mut Ui, shot: &Shot) {
        for event in shot.trajectory.events() {
            let share = (shot.seconds - event.seconds) as f32 / RIPPLE_SECONDS;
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
