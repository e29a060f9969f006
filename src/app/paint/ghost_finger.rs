//! A see-through finger that shows a new player how to pull.

use alkkagi_rules::physics::{MIN_POWER, Position, Vector};
use macroquad::math::{Vec2, vec2};

use super::{Board, ease};
use crate::app::ui::theme::{NIGHT, TEXT, alpha};
use crate::app::ui::{Shape, Ui};
use crate::input::{Aim, Hand};

/// Where the ghost finger presses, and which way it moves.
#[derive(Clone, Copy)]
pub struct Press {
    /// From the stone to the press.
    pub offset: Vector,
    /// Whether the finger moves towards the target.
    pub pushes: bool,
}

impl Board {
    /// Seconds from the finger's arrival to its release.
    pub const GHOST_SECONDS: f32 = 2.0;

    /// Draws the finger as it is `seconds` after it began to make `aim`.
    pub fn ghost(
        &self,
        ui: &mut Ui,
        position: &Position,
        aim: Aim,
        Press { offset, pushes }: Press,
        seconds: f32,
    ) {
        let (arrived, pulled) = (ease(0.0, 0.5, seconds), ease(0.7, 1.6, seconds));
        let lifted = ease(Self::GHOST_SECONDS, Self::GHOST_SECONDS + 0.3, seconds);
        let press = self.place(position.stones()[aim.stone].at() + offset);
        let hand = Hand { position, side: self.view.near, view: self.view };
        let reach = (hand.full_pull() * aim.power * if pushes { -1.0 } else { 1.0 }) as f32;
        let tip = press - self.direction(aim.angle) * reach * pulled;

        if (0.5..Self::GHOST_SECONDS).contains(&seconds) {
            self.pull(ui, press, tip);
            if pulled > 0.05 {
                let power = (aim.power * f64::from(pulled)).max(MIN_POWER);
                self.arrow(ui, position, Aim { power, ..aim });
            }
        }
        let hover = 1.0 - arrived + lifted;
        ui.faded(1.0 - hover, vec2(16.0, 12.0) * hover, |ui| finger(ui, tip, self.top.w * 0.075));
    }
}

/// The finger fades out towards the hand, which is below and to the right.
fn finger(ui: &mut Ui, tip: Vec2, width: f32) {
    let along = vec2(0.5, 0.87);
    let at = |widths: f32| tip + along * widths * width;
    let upright = |colour, opacity| {
        let mut shape = Shape::line(at(0.15), at(3.0), width, alpha(colour, opacity));
        shape.axis = -along.perp();
        shape.half = vec2(shape.half.y, shape.half.x);
        shape.fading_to(alpha(colour, 0.0))
    };
    let mut shadow = upright(NIGHT, 0.4).blurred(width * 0.25);
    shadow.centre += vec2(0.1, 0.16) * width;
    ui.draw(shadow);
    ui.draw(upright(TEXT, 0.95));
    let nail = Shape::line(at(0.1), at(0.36), width * 0.62, alpha(NIGHT, 0.2));
    ui.draw(nail.outline(1.0));
}
