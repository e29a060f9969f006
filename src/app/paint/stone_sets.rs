//! The stones that each rank gives to whoever beats it. They stand in for slate and shell.

use alkkagi_rules::bot::Rank;
use alkkagi_rules::physics::Side;
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::square;
use crate::app::ui::theme::MUTED;
use crate::app::ui::{Block, Kind, Look, Shape, badge};

/// Each set's finish, its dark and its light.
const SETS: [(Look, [u32; 2]); Rank::COUNT] = [
    (Look::Speckled, [0x34383d, 0xe6e4de]),
    (Look::Grained, [0x45220f, 0xfff0d6]),
    (Look::Glazed, [0x3a1d16, 0xf6e9dc]),
    (Look::Speckled, [0x472226, 0xffe6e0]),
    (Look::Clouded, [0x4d1f04, 0xfff3c4]),
    (Look::Glazed, [0x11256b, 0xf4f8ff]),
    (Look::Veined, [0x1c1e22, 0xf7f5f2]),
    (Look::Glazed, [0x5e0c10, 0xfff6e4]),
    (Look::Crackled, [0x1c3a38, 0xd3eede]),
    (Look::Clouded, [0x08402a, 0xe6f8e4]),
    (Look::Pearly, [0x161c30, 0xf6f2f4]),
    (Look::Veined, [0x2a1250, 0xe6ecff]),
];

fn finish(set: Rank, side: Side) -> (Look, Color) {
    let (look, colours) = SETS[set.number() - 1];
    (look, Color::from_hex(colours[side as usize]))
}

/// Turns every slate and shell among the shapes into a stone of the set.
pub fn use_stone_set(shapes: &mut [Shape], set: Rank) {
    for Shape { kind, colours, .. } in shapes {
        let Kind::Stone { look: look @ (Look::Slate | Look::Shell), .. } = kind else { continue };
        let body;
        (*look, body) = finish(set, if *look == Look::Slate { Side::Black } else { Side::White });
        *colours = colours.map(|light| Color::from_vec(light.to_vec() * body.to_vec()));
    }
}

/// The set's two stones, side by side.
pub fn stone_set<'a>(set: Rank) -> Block<'a> {
    badge(44.0, move |ui, rect| {
        for (side, offset) in Side::BOTH.into_iter().zip([vec2(-8.0, -5.0), vec2(8.0, 5.0)]) {
            let (centre, (look, colour)) = (rect.center() + offset, finish(set, side));
            let stone = Kind::Stone { look, tilt: Vec2::ZERO, seed: offset.x };
            ui.draw(Shape::disc(centre, 14.0, MUTED));
            ui.draw(Shape::new(stone, square(centre, 13.0), colour));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Relative luminance, as WCAG has it to within a per cent.
    fn luminance(Color { r, g, b, .. }: Color) -> f32 {
        0.2126 * r.powf(2.2) + 0.7152 * g.powf(2.2) + 0.0722 * b.powf(2.2)
    }

    #[test]
    fn a_sets_two_stones_differ_in_lightness_by_seven_to_one_and_no_two_sets_are_alike() {
        for set in Rank::all() {
            let [dark, light] = Side::BOTH.map(|side| luminance(finish(set, side).1) + 0.05);
            assert!(light / dark > 7.0, "{set:?}: {}", light / dark);
            assert!(!SETS[..set.number() - 1].contains(&SETS[set.number() - 1]));
        }
    }
}
