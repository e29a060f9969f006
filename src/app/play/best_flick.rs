//! The player's best flick of a finished game, played on its result card.

use alkkagi_rules::bot::{Falls, Feat};
use alkkagi_rules::physics::{Side, Trajectory};
use macroquad::math::vec2;

use crate::app::paint::Board;
use crate::app::table::{FALL_SECONDS, Shot, TableView};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Block, column, paragraph, picture};
use crate::strings::Strings;

/// The flick is played this long after the card has come.
const LEAD_SECONDS: f32 = 0.7;

/// The flick with the highest stamp, or else the greatest gain, or else the longest slide. Where no
/// side is the player's own, it is the winner's.
pub fn find(table: &TableView) -> Option<Trajectory> {
    let game = table.past_game()?;
    let side = game.your_side().or(table.outcome?.winner);
    let history = game.replay.0.history();
    let shots = history.iter().filter_map(|game| game.last_turn()?.trajectory());
    let gain = |shot: &Trajectory| Falls::between(shot.start(), shot.end(), shot.side()).gain();
    let good = shots.filter(|shot| side.is_none_or(|side| side == shot.side()) && gain(shot) > 0);
    good.max_by_key(|shot| (Feat::of(shot), gain(shot), (shot.seconds() * 100.0) as u32))
}

/// Plays it once, and leaves it as a diagram.
pub fn show<'a>(
    strings: &Strings,
    best: Trajectory,
    is_yours: bool,
    near: Side,
    age: f32,
) -> Block<'a> {
    let whose = if is_yours { &strings.your_best_flick } else { &strings.best_flick };
    let caption = match Feat::of(&best) {
        Some(feat) => format!("{whose} · {}", strings.feat(feat)),
        None => whose.to_string(),
    };
    let board = picture(vec2(84.0, 84.0), 160.0, move |ui, area| {
        let length = LEAD_SECONDS + (best.seconds() + FALL_SECONDS / 4.0) as f32;
        let seconds = (ui.progress(age, length) * length - LEAD_SECONDS).max(0.0);
        Board::sketch(ui, area, &Shot::at(best, seconds.into()), near);
    });
    column(2.0, vec![board, paragraph("best", &caption, theme::CAPTION.coloured(GOLD))])
}
