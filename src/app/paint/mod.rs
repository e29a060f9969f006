//! Draws the board, the stones and the effects on them, as shapes. The light comes from the upper left.

mod advice;
mod aim;
mod celebration;
mod demo;
mod effects;
mod expression;
mod faces;
mod fixtures;
mod floor;
mod ghost_finger;
mod janggi;
mod qr_code;
mod stamp;
mod stone_sets;
mod stones;
mod thumbnail;
mod wood;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

pub use advice::{MAP_MARKS, Map};
pub use celebration::{confetti, in_rays};
pub use expression::{Expression, Pose};
pub use faces::{emblem, emblem_of, face, posed_emblem, posed_face};
pub use ghost_finger::Press;
pub use qr_code::qr_code;
pub use stamp::stamp;
pub use stone_sets::{stone_set, use_stone_set};
pub use stones::token;

use alkkagi_rules::physics::{Kit, Position, Side, Surface, Vector};

use super::ui::{Block, Look, Ui, picture, point, vector};
use crate::input::{Aim, BoardView};

/// The board's visible thickness, as a share of its width.
pub const THICKNESS: f32 = 0.042;
const SHADOW: Color = Color::new(0.16, 0.08, 0.01, 1.0);

/// A block for a board. It takes the spare height, and shrinks to 190 before the page scrolls.
pub fn board_picture<'a>(paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Block<'a> {
    picture(vec2(0.0, 190.0), 640.0, paint)
}

/// How a kit's board and stones look.
struct KitStyle {
    lines: usize,
    /// The distance between lines, and the width of the frame outside the play square.
    cell: f64,
    frame: f64,
    /// The lines, counted from the middle one, whose crossings have a star point.
    stars: &'static [f64],
    stones: [Look; 2],
}

fn kit_style(kit: Kit) -> KitStyle {
    match kit.surface() {
        Surface::Go => KitStyle {
            lines: 19,
            cell: 0.572,
            frame: 0.0,
            stars: &[-6.0, 0.0, 6.0],
            stones: [Look::Slate, Look::Shell],
        },
        Surface::Folding => {
            KitStyle { stones: [Look::ChoWood, Look::HanWood], ..kit_style(Kit::Classic) }
        }
        Surface::Marbles => KitStyle {
            lines: 15,
            cell: 34.5,
            frame: 18.0,
            stars: &[],
            stones: [Look::RedGlass, Look::BlueGlass],
        },
    }
}

/// A board, placed on the screen.
#[derive(Clone, Copy)]
pub struct Board {
    pub view: BoardView,
    pub kit: Kit,
    /// The board's top surface, frame included.
    top: Rect,
    /// The aim of a stone that is being pulled, which leans back.
    pub pulled: Option<Aim>,
}

impl Board {
    /// The largest board that fits, in the middle of `area`.
    pub fn within(area: Rect, kit: Kit, near: Side) -> Self {
        let width = area.w.min(area.h / (1.0 + THICKNESS)).max(1.0);
        let corner = area.center() - vec2(width, width * (1.0 + THICKNESS)) / 2.0;
        let top = Rect::new(corner.x, corner.y, width, width);
        let scale = f64::from(width) / (kit.rule_set().rules().width + 2.0 * kit_style(kit).frame);
        Self {
            view: BoardView { centre: vector(top.center()), scale, near },
            kit,
            top,
            pulled: None,
        }
    }

    /// The board's rectangle, including its visible thickness.
    pub fn bounds(&self) -> Rect {
        Rect { h: self.top.h * (1.0 + THICKNESS), ..self.top }
    }

    pub fn stone_bounds(&self, position: &Position, stone: usize) -> Rect {
        square(self.centre(position, stone), self.radius(position, stone))
    }

    /// A press within one diameter of a stone's centre takes hold of it.
    pub fn stone_target(&self, at: Vector) -> Rect {
        square(self.place(at), 2.0 * self.stone_radius())
    }

    fn place(&self, at: Vector) -> Vec2 {
        point(self.view.to_screen(at))
    }

    fn centre(&self, position: &Position, stone: usize) -> Vec2 {
        self.place(position.stones()[stone].at())
    }

    fn length(&self, length: f64) -> f32 {
        (length * self.view.scale) as f32
    }

    fn direction(&self, angle: f64) -> Vec2 {
        point(self.view.turn(Vector::from_angle(angle)))
    }

    fn stone_radius(&self) -> f32 {
        self.length(self.kit.rule_set().rules().diameter / 2.0)
    }

    /// One stone's radius on the screen. It differs from [`Board::stone_radius`] for janggi pieces.
    fn radius(&self, position: &Position, stone: usize) -> f32 {
        self.length(position.diameter(stone) / 2.0)
    }
}

fn square(centre: Vec2, half: f32) -> Rect {
    Rect::new(centre.x - half, centre.y - half, 2.0 * half, 2.0 * half)
}

/// 0 before `from`, 1 after `to`, and smooth between.
fn ease(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
