//! A position at the size of an icon. It is all flat shapes, so that a list of them is one draw call.

use macroquad::color::Color;
use macroquad::math::Rect;

use super::{Board, dressing};
use crate::app::ui::theme::{INK, alpha};
use crate::app::ui::{Look, Shape, Ui};
use crate::physics::{Position, Side};

const WOOD: [Color; 2] = [Color::from_hex(0xe2b569), Color::from_hex(0xcf9c4e)];

impl Board {
    pub fn thumbnail(ui: &mut Ui, area: Rect, position: &Position, near: Side) {
        let board = Self::within(area, position.kit(), near);
        ui.draw(Shape::rounded(board.top, 4.0, WOOD[0]).fading_to(WOOD[1]));
        let looks = dressing(position.kit()).stones;
        let stones = position.in_play().map(|(number, stone)| {
            (stone.at(), board.radius(position, number), looks[stone.side as usize])
        });
        let posts = position
            .rules()
            .posts
            .iter()
            .map(|post| (post.at, board.length(post.radius), Look::Brass));
        for hinge in position.kit().hinges() {
            let [from, to] = hinge.ends.map(|end| board.place(end));
            ui.draw(Shape::line(from, to, 1.6, flat_colour(Look::Brass)));
        }
        for (at, radius, look) in posts.chain(stones) {
            let (centre, radius) =
                (board.place(at), radius * (2.6 / board.stone_radius()).max(1.0));
            ui.draw(Shape::disc(centre, radius + 0.6, alpha(INK, 0.6)));
            ui.draw(Shape::disc(centre, radius, flat_colour(look)));
        }
    }
}

fn flat_colour(look: Look) -> Color {
    Color::from_hex(match look {
        Look::Slate => 0x16171b,
        Look::Shell => 0xf8f6ee,
        Look::RedGlass => 0xd8321f,
        Look::BlueGlass => 0x2a7fe0,
        Look::Brass => 0x8a7040,
        Look::ChoWood => 0xbfe8cc,
        Look::HanWood => 0xb81c14,
    })
}
