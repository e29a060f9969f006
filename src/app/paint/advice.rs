//! What the coach and the drills draw on the wood.

use alkkagi_rules::bot::{Falls, Patch};
use alkkagi_rules::physics::Position;
use macroquad::color::Color;
use macroquad::math::Vec2;

use super::Board;
use crate::app::drills::Circle;
use crate::app::ui::theme::{INK, TEXT, VERMILION, alpha};
use crate::app::ui::{Hatch, Shape, Ui};

/// The map's marks for: one stone taken, more taken, a trade and a loss. Each has its own pattern,
/// so none depends on colour.
pub const MAP_MARKS: [(Color, Hatch); 4] = [
    (alpha(Color::from_hex(0x075235), 0.92), Hatch::Solid),
    (alpha(Color::from_hex(0xe8faff), 0.95), Hatch::Dots),
    (alpha(Color::from_hex(0x4d1f8f), 0.92), Hatch::Stripes),
    (alpha(INK, 0.8), Hatch::Net),
];

/// In dp. A ring is thinner than a pixel, so rings that only met would let the wood show through.
const OVERLAP: f32 = 0.12;
const MAP_GROUND: Color = alpha(Color::from_hex(0xe2b569), 0.6);

/// What each of one stone's flicks would do.
pub struct Map {
    pub stone: usize,
    pub patches: Vec<Patch>,
}

impl Board {
    /// Draws each flick's result where the tip of its arrow would be. It goes under the stones, and
    /// leaves the best flicks to [`Board::best_of_map`].
    pub fn map(&self, ui: &mut Ui, position: &Position, map: &Map) {
        let centre = self.centre(position, map.stone);
        // Dark marks would be lost on the table, so the wood is carried on beyond the board.
        ui.draw(Shape::disc(centre, self.reach(1.0) + 1.0, MAP_GROUND));
        for patch in &map.patches {
            let mark = match patch.falls {
                Falls { taken: 1, lost: 0 } => MAP_MARKS[0],
                Falls { lost: 0, .. } => continue,
                Falls { taken: 1.., .. } => MAP_MARKS[2],
                Falls { .. } => MAP_MARKS[3],
            };
            ui.draw(self.patch(centre, patch, mark));
        }
        ui.draw(Shape::disc(centre, self.reach(1.0) + 1.0, alpha(TEXT, 0.7)).outline(1.0));
    }

    /// The flicks that take two or more. They go over the stones, since they point straight at them.
    pub fn best_of_map(&self, ui: &mut Ui, position: &Position, map: &Map) {
        let centre = self.centre(position, map.stone);
        let best = map.patches.iter().filter(|it| it.falls.taken > 1 && it.falls.lost == 0);
        let marks: Vec<_> = best.map(|patch| self.patch(centre, patch, MAP_MARKS[1])).collect();
        // The mark is pale, as White's stones are, so it has a dark edge.
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            for mark in marks.iter().cloned() {
                let edge = Shape { centre: mark.centre + way, colours: [INK; 2], ..mark };
                ui.draw(edge.hatched(Hatch::Solid));
            }
        }
        for mark in marks {
            ui.draw(mark);
        }
    }

    fn patch(&self, centre: Vec2, patch: &Patch, (colour, hatch): (Color, Hatch)) -> Shape {
        let angles = &patch.angles;
        let radii =
            [self.reach(patch.powers.start) - OVERLAP, self.reach(patch.powers.end) + OVERLAP];
        let middle = self.direction(angles.start.midpoint(angles.end));
        let half_angle = (angles.end - angles.start) as f32 / 2.0;
        Shape::sector(centre, middle, half_angle, radii, colour).hatched(hatch)
    }

    /// Draws the target of a tiebreak.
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
        ui.draw(Shape::disc(centre, radius, alpha(MAP_MARKS[0].0, 0.25)));
        ui.draw(Shape::disc(centre, radius, MAP_MARKS[0].0).outline(2.0));
    }
}
