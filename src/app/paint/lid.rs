//! A bowl's lid, upturned to hold the stones that its player has taken.

use alkkagi_rules::physics::Side;
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::{Board, ease, token};
use crate::app::table::Shot;
use crate::app::ui::theme::{NIGHT, TEXT, alpha};
use crate::app::ui::{Shape, Ui};

const RIM: [Color; 2] = [Color::from_hex(0xb9793f), Color::from_hex(0x6e3f1c)];
const DISH: [Color; 2] = [Color::from_hex(0x7c4a22), Color::from_hex(0xb47a42)];
/// The radius of a stone in the lid, as a share of the lid's.
const STONE: f32 = 0.27;
/// Where each stone lands, in order, in lid radii from the centre.
#[rustfmt::skip]
const PLACES: [(f32, f32); 10] = [
    (-0.2, 0.2), (0.31, 0.06), (-0.06, -0.32), (0.16, 0.54), (-0.56, -0.14),
    (0.44, -0.4), (-0.52, 0.34), (0.56, 0.26), (-0.3, -0.5), (0.0, 0.0),
];

#[derive(Clone, Copy)]
pub struct Lid {
    pub centre: Vec2,
    pub radius: f32,
}

impl Lid {
    pub fn draw(self, ui: &mut Ui) {
        let disc = |share: f32, colour| Shape::disc(self.centre, share * self.radius, colour);
        ui.draw(
            Shape::disc(self.centre + vec2(0.5, 2.0), self.radius, alpha(NIGHT, 0.5)).blurred(3.0),
        );
        ui.draw(disc(1.0, RIM[0]).fading_to(RIM[1]));
        ui.draw(disc(0.86, DISH[0]).fading_to(DISH[1]));
        ui.draw(disc(0.55, alpha(TEXT, 0.07)).outline(1.0));
    }

    /// The `fallen` stones of `side`: in the lid, or on their way to it from the board's edge.
    pub fn stones(
        self,
        board: &Board,
        side: Side,
        fallen: usize,
        shot: Option<&Shot>,
    ) -> Vec<Shape> {
        let place =
            |index: usize| self.centre + Vec2::from(PLACES[index % PLACES.len()]) * self.radius;
        let falls = shot.into_iter().flat_map(|shot| shot.falling().map(move |fall| (shot, fall)));
        let flying: Vec<_> = falls
            .filter(|(shot, (_, stone, _))| shot.trajectory.start().stones()[*stone].side == side)
            .collect();
        let landed = fallen.saturating_sub(flying.len());
        let lying =
            (0..landed).map(|index| token(board.kit, side, place(index), STONE * self.radius));
        let flying = (landed..).zip(flying).map(|(index, (shot, (event, stone, share)))| {
            let mut shape = board.tumbling(shot, event, stone, share);
            let flown = ease(0.3, 1.0, share);
            // The stone rises towards the eye before it drops into the lid.
            shape.half = shape.half.lerp(Vec2::splat(STONE * self.radius), flown)
                * (1.0 + 1.6 * flown * (1.0 - flown));
            shape.centre = shape.centre.lerp(place(index), flown);
            shape
        });
        lying.chain(flying).collect()
    }
}
