//! The player's best flick of a finished game, played on its result card.

use alkkagi_rules::bot::{Falls, Feat};
use alkkagi_rules::physics::Trajectory;
use macroquad::math::vec2;

use crate::app::board_buttons::Tool;
use crate::app::paint::Board;
use crate::app::table::{FALL_SECONDS, PastGame, Player, Shot, TableView};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Block, Cut, Emphasis, Icon, Shape, column, paragraph, picture};
use crate::platform::Role;
use crate::strings::Strings;

/// The flick is played this long after the card has come.
const LEAD_SECONDS: f32 = 0.7;

/// The flick with the highest stamp, or else the greatest gain, or else the longest slide. Where no
/// side is the player's own, it may be either's.
pub fn find(game: &PastGame) -> Option<Trajectory> {
    let side = game.your_side();
    let history = game.replay.0.history();
    let shots = history.iter().filter_map(|game| game.last_turn()?.trajectory());
    let gain = |shot: &Trajectory| Falls::between(shot.start(), shot.end(), shot.side()).gain();
    let good = shots.filter(|shot| side.is_none_or(|side| side == shot.side()) && gain(shot) > 0);
    good.max_by_key(|shot| (Feat::of(shot), gain(shot), (shot.seconds() * 100.0) as u32))
}

/// Plays the flick once, and leaves it as a diagram. A tap on that shares it.
pub fn show<'a>(strings: &Strings, best: Trajectory, table: &TableView, age: f32) -> Block<'a> {
    let (near, is_yours) = (table.near, table.players[table.near] == Player::You);
    let whose = if is_yours { &strings.your_best_flick } else { &strings.best_flick };
    let caption = match Feat::of(&best) {
        Some(feat) => format!("{whose} · {}", strings.feat(feat)),
        None => whose.to_string(),
    };
    let board = picture(vec2(84.0, 84.0), 160.0, move |ui, area| {
        let length = LEAD_SECONDS + (best.seconds() + FALL_SECONDS / 4.0) as f32;
        let seconds = (ui.progress(age, length) * length - LEAD_SECONDS).max(0.0);
        Board::sketch(ui, area, &Shot::at(best, seconds.into()), near);
        let side = area.w.min(area.h);
        let board = area.centred(side, side);
        ui.target(
            Tool::ShareBest.into(),
            Role::Button,
            &ui.strings.share_shot,
            board,
            Emphasis::Plain,
        );
        let corner = vec2(board.right() - 2.0, board.bottom() - 14.0);
        ui.draw(Shape::disc(corner, 14.0, GOLD));
        ui.icon(Icon::Share, corner, 5.5, theme::INK);
    });
    column(2.0, vec![board, paragraph("best", &caption, theme::CAPTION.coloured(GOLD))])
}
