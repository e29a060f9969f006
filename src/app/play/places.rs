//! Where the board and the things round it go.

use macroquad::math::Rect;

use crate::app::paint::THICKNESS;
use crate::app::table::{Player, TableView};
use crate::app::ui::{Cut, GAP, ROW, Ui};
use crate::physics::Side;

pub const PLATE: f32 = 54.0;
/// A plate narrower than this has its row of stones on a second line.
pub const WIDE_PLATE: f32 = 280.0;

/// How far past the board's edge a full pull on a back-row stone reaches, as a share of its width.
const PULL_ROOM: f32 = 0.16;

pub struct Places {
    pub board: Rect,
    pub menu: Rect,
    pub react: Rect,
    pub status: Rect,
    /// For the score, or the map's legend.
    pub note: Rect,
    /// How a match stands.
    pub standing: Rect,
    /// The coach's buttons.
    pub tools: Rect,
    pub hints: Rect,
    far: Rect,
    near: Rect,
    near_side: Side,
}

impl Places {
    pub fn new(ui: &Ui, table: &TableView) -> Self {
        let both_pull_here =
            table.players[table.near] == Player::Person && table.online().is_none();
        if ui.is_wide() {
            Self::wide(ui.content(), table.near, both_pull_here)
        } else {
            Self::upright(
                ui.content(),
                table.near,
                table.online().is_none(),
                table.contest.is_some(),
            )
        }
    }

    pub fn plate(&self, side: Side) -> Rect {
        if side == self.near_side { self.near } else { self.far }
    }

    /// The status goes above the board, where the pulling hand does not cover it. Spare height
    /// goes mostly below, as room to pull.
    fn upright(mut area: Rect, near_side: Side, has_tools: bool, is_match: bool) -> Self {
        let mut bar = area.cut_top(ROW);
        let (menu, react) = (bar.cut_left(ROW), bar.cut_right(ROW));
        let standing_height = if is_match { 24.0 } else { 0.0 };
        let (around, hints) =
            (2.0 * (PLATE + 16.0) + 24.0 + standing_height, area.cut_bottom(16.0));
        let tools =
            area.cut_bottom(if has_tools { ROW } else { 0.0 }).centred(area.w.min(260.0), ROW);
        let board = (area.w * (1.0 + THICKNESS)).min(area.h - around - GAP);
        let spare = area.h - around - board;
        let status = if spare > 110.0 {
            area.cut_top(spare * 0.5).centred(bar.w, ROW)
        } else {
            area.cut_top((spare * 0.5).max(GAP));
            bar.centred(bar.w - GAP, ROW)
        };
        let standing = area.cut_top(standing_height);
        let mut area =
            area.centred((board / (1.0 + THICKNESS)).max(area.w.min(WIDE_PLATE + 8.0)), area.h);
        let far = area.cut_top(PLATE);
        let board = area.cut_top(board + 32.0).centred(area.w, board);
        let near = area.cut_top(PLATE);
        Self {
            board,
            menu,
            react,
            status,
            standing,
            note: area.cut_top(24.0),
            tools,
            hints,
            far,
            near,
            near_side,
        }
    }

    fn wide(area: Rect, near_side: Side, both_pull_here: bool) -> Self {
        let above = if both_pull_here { PULL_ROOM } else { 0.03 };
        let width = (area.h / (above + 1.0 + PULL_ROOM)).min(area.w - 2.0 * (3.0 * ROW + 18.0));
        let side = ((area.w - width) / 2.0 - 18.0).min(220.0);
        let mut middle = area
            .centred(width + 2.0 * (side + 18.0), (width * (above + 1.0 + PULL_ROOM)).max(300.0));
        let (mut left, mut right) = (middle.cut_left(side), middle.cut_right(side));
        let (menu, tools) = (left.cut_row(ROW).cut_left(ROW), right.cut_row(ROW));
        let react = { tools }.cut_right(ROW);
        let (far, near) = (left.cut_top(PLATE + 24.0), right.cut_bottom(PLATE + 24.0));
        middle.cut_top(width * above);
        let board = middle.cut_top(width * (1.0 + THICKNESS));
        let (hints, status) = (left.cut_bottom(40.0), right.centred(side, ROW));
        Self {
            board,
            menu,
            react,
            status,
            standing: left.cut_top(78.0).centred(side, 60.0),
            note: left.centred(side, 40.0),
            tools,
            hints,
            far,
            near,
            near_side,
        }
    }
}
