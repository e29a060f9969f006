//! What the coach and the drills draw on the wood.

use macroquad::color::Color;

use super::Board;
use crate::app::drills::Circle;
use crate::app::ui::theme::{INK, TEXT, VERMILION, alpha};
use crate::app::ui::{Shape, Ui};
use crate::bot::Falls;
use crate::physics::Position;

/// For one taken, more taken, a trade and a loss. They differ in lightness as well as in hue.
pub const MAP_COLOURS: [Color; 4] = [
    alpha(Color::from_hex(0x1f9d63), 0.88),
    alpha(Color::from_hex(0xd8f6ff), 0.95),
    alpha(Color::from_hex(0x7a3fb0), 0.75),
    alpha(INK, 0.3),
];

/// What each of one stone's flicks would do.
pub struct Map {
    pub stone: usize,
    pub patches: Vec<crate::bot::Patch>,
}

impl Board {
    /// Each flick is where its arrow's tip would be.
    pub fn map(&self, ui: &mut Ui, position: &Position, map: &Map) {
        let centre = self.place(position.stones()[map.stone].at());
        for patch in &map.patches {
            let colour = match patch.falls {
                Falls { taken: 0, lost: 0 } => continue,
                Falls { taken: 1, lost: 0 } => MAP_COLOURS[0],
                Falls { lost: 0, .. } => MAP_COLOURS[1],
                Falls { taken: 1.., .. } => MAP_COLOURS[2],
                Falls { .. } => MAP_COLOURS[3],
            };
            let (angles, radii) = (
                &patch.angles,
                [patch.powers.start, patch.powers.end].map(|power| self.reach(power)),
            );
            let middle = self.direction(angles.start.midpoint(angles.end));
            ui.draw(Shape::sector(
                centre,
                middle,
                (angles.end - angles.start) as f32 / 2.0,
                radii,
                colour,
            ));
        }
        ui.draw(Shape::disc(centre, self.reach(1.0) + 1.0, alpha(TEXT, 0.7)).outline(1.0));
    }

    /// What a tiebreak aims at.
    pub fn centre_mark(&self, ui: &mut Ui) {
        for ring in [1.0, 2.5, 4.0] {
            let radius = ring * self.stone_radius();
            ui.draw(Shape::disc(self.top.center(), radius, alpha(TEXT, 0.2)));
            ui.draw(Shape::disc(self.top.center(), radius, alpha(VERMILION, 0.8)).outline(1.5));
        }
        ui.draw(Shape::disc(self.top.center(), 3.0, VERMILION));
    }

    pub fn circle(&self, ui: &mut Ui, circle: Circle) {
        let (centre, radius) = (self.place(circle.centre), self.length(circle.radius));
        ui.draw(Shape::disc(centre, radius, alpha(MAP_COLOURS[0], 0.3)));
        ui.draw(Shape::disc(centre, radius, MAP_COLOURS[0]).outline(2.0));
    }
}
