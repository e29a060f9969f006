//! Where the board and the things round it go: on a phone, on a tablet, and on anything wide.

use alkkagi_rules::physics::Side;
use macroquad::math::Rect;

use crate::app::paint::THICKNESS;
use crate::app::table::TableView;
use crate::app::ui::{Cut, GAP, ROW, Ui};

const PLATE: f32 = 54.0;
/// A plate narrower than this has two lines.
pub const WIDE_PLATE: f32 = 240.0;
const TALL_PLATE: f32 = 84.0;

/// How far past the board's edge a full pull on a back-row stone reaches, as a share of its width.
const PULL_ROOM: f32 = 0.16;
/// What a stone on the far rim needs, beyond the screen's margin.
const OVERHANG: f32 = 0.03;
/// From this width an upright screen has room for a plate and buttons side by side.
const TABLET: f32 = 500.0;
const NARROWEST_COLUMN: f32 = 132.0;
const LINE: f32 = 24.0;
/// The height of the status's second line.
const DETAIL: f32 = 20.0;
/// The height of a plate's two lines of text.
const NAMES: f32 = 36.0;
/// The share of its usual size that the board keeps, however large the text.
const LEAST_BOARD: f32 = 0.85;

#[derive(Default)]
pub struct Places {
    pub board: Rect,
    pub menu: Rect,
    pub react: Rect,
    /// For sharing the last great flick.
    pub share: Rect,
    /// For a party's link.
    pub invite: Rect,
    status: Rect,
    /// The status's second line, if it has a row of its own.
    detail: Option<Rect>,
    /// For the score, or the map's legend.
    pub note: Rect,
    /// How a match stands.
    pub standing: Rect,
    /// The coach's buttons: in one row, or in two if the rectangle is tall.
    pub tools: Rect,
    /// The offer to end a match that is decided, which takes their place.
    pub end_match: Rect,
    pub hints: Rect,
    /// The empty height over the far plate, which its face may use.
    pub headroom: f32,
    far: Rect,
    near: Rect,
    is_white_near: bool,
}

/// The heights of the rows that hold text, on an upright screen.
#[derive(Clone, Copy)]
struct Rows {
    growth: f32,
    detail: f32,
    standing: f32,
    plate: f32,
    note: f32,
}

impl Rows {
    /// For text of `growth` times the usual size.
    fn new(table: &TableView, growth: f32) -> Self {
        let has_sentences = table.drill.is_some();
        Self {
            growth,
            detail: if growth > 1.0 { DETAIL * growth } else { 0.0 },
            // A match's standing already fills the width, so larger text takes two lines.
            standing: if table.match_view.is_some() { LINE * (2.0 * growth - 1.0) } else { 0.0 },
            plate: if has_sentences { PLATE * growth } else { PLATE + NAMES * (growth - 1.0) },
            note: LINE * growth,
        }
    }

    /// The rows for the largest text, up to the player's size, that leaves enough of the board.
    fn grown(ui: &Ui, table: &TableView) -> Self {
        let usual = Self::new(table, 1.0);
        let least = LEAST_BOARD * usual.board(ui.content());
        let growths = (0_u8..).map(|step| ui.growth - 0.05 * f32::from(step));
        let mut choices = growths.take_while(|it| *it > 1.0).map(|it| Self::new(table, it));
        choices.find(|rows| rows.board(ui.content()) >= least).unwrap_or(usual)
    }

    /// The height left in `area` after these rows, the buttons and the keys' hints.
    fn rest(self, area: Rect) -> f32 {
        let rows = self.detail + self.standing + 2.0 * (self.plate + 16.0) + self.note;
        area.h - 2.0 * ROW - 16.0 - rows
    }

    fn board(self, area: Rect) -> f32 {
        (area.w * (1.0 + THICKNESS)).min(self.rest(area) - GAP)
    }
}

fn has_far_face(table: &TableView) -> bool {
    let is_computer = table.players[table.near.other()].computer().is_some();
    table.drill.is_none() && (is_computer || !table.cast.is_empty())
}

impl Places {
    pub fn new(ui: &Ui, table: &TableView) -> Self {
        let (area, rows) = (ui.content(), Rows::grown(ui, table));
        let mut places = match area.w {
            _ if ui.is_wide() => Self::wide(area, table.is_shared),
            TABLET.. if rows.growth == 1.0 => Self::tablet(area, rows.standing),
            _ => Self::phone(area, rows, has_far_face(table)),
        };
        // Offline there are no reactions, so Share takes that button's place.
        if table.online.is_none() && !ui.is_wide() {
            places.share = places.react;
        }
        let mut row = { places.tools }.cut_bottom(ROW);
        places.end_match = row.centred(row.w.min(180.0 * ui.growth), ROW);
        // There is no coach online, so its buttons' place is free.
        if table.online.is_some_and(|room| room.people.party.is_some()) {
            places.invite = row.cut_right(ROW);
            places.end_match = Rect { w: row.w - GAP, ..row };
            if !ui.is_wide() {
                places.share = places.end_match;
            }
        }
        Self { is_white_near: table.near == Side::White, ..places }
    }

    pub fn plate(&self, side: Side) -> Rect {
        if (side == Side::White) == self.is_white_near { self.near } else { self.far }
    }

    /// The status's headline and its second line, in their order for whoever is to read them.
    pub fn status_lines(&self, faces_far: bool) -> (Rect, Rect) {
        let mut status = self.status;
        match self.detail {
            Some(detail) => (status, detail),
            None if faces_far => (status.cut_bottom(ROW - DETAIL), status),
            None => (status.cut_top(ROW - DETAIL), status),
        }
    }

    /// The status goes above the board, where the pulling hand does not cover it. Spare height
    /// goes mostly below, as room to pull.
    fn phone(mut area: Rect, rows: Rows, has_face: bool) -> Self {
        let (board, spare) = (rows.board(area), rows.rest(area) - rows.board(area));
        let mut bar = area.cut_top(ROW);
        let (menu, react) = (bar.cut_left(ROW), bar.cut_right(ROW));
        let hints = area.cut_bottom(16.0);
        let tools = area.cut_bottom(ROW).centred(area.w.min(260.0 * rows.growth), ROW);
        let detail = (rows.detail > 0.0).then(|| area.cut_top(rows.detail));
        let above = (spare * 0.5).max(GAP);
        let headroom = if has_face { above - GAP } else { 0.0 };
        let room = area.cut_top(above - headroom);
        let status = if spare > 110.0 && detail.is_none() && !has_face {
            room.centred(bar.w, ROW)
        } else {
            bar.centred(bar.w - GAP, ROW)
        };
        let standing = area.cut_top(rows.standing);
        area.cut_top(headroom);
        let width = (board / (1.0 + THICKNESS)).max(area.w.min(288.0 * rows.growth));
        let mut area = area.centred(width, area.h);
        let far = area.cut_top(rows.plate);
        let board = area.cut_top(board + 32.0).centred(area.w, board);
        let (near, note) = (area.cut_top(rows.plate), area.cut_top(rows.note));
        let share = tools.centred(tools.w.min(180.0 * rows.growth), ROW);
        Self {
            board,
            menu,
            react,
            share,
            status,
            detail,
            note,
            standing,
            tools,
            hints,
            headroom,
            far,
            near,
            ..Self::default()
        }
    }

    /// One row above the board and one below, so that the board has the whole width.
    fn tablet(area: Rect, standing: f32) -> Self {
        let around = ROW + GAP + 2.0 * (PLATE + 16.0) + LINE + 16.0;
        let height = (area.w * (1.0 + THICKNESS)).min(area.h - around);
        let mut area = area.centred(area.w, height + around);
        let mut bar = area.cut_row(ROW);
        let (menu, react) = (bar.cut_left(ROW), bar.cut_right(ROW));
        let above = area.cut_top(PLATE);
        let board = area.cut_top(height + 32.0).centred(area.w, height);
        let below = area.cut_top(PLATE);
        let tools = below.column(1, 2, 2.0 * GAP).centred(below.w / 2.0 - GAP, ROW);
        Self {
            board,
            menu,
            react,
            share: tools,
            status: above.column(0, 2, 2.0 * GAP).centred(above.w / 2.0 - GAP, ROW),
            note: area.cut_top(LINE),
            standing: bar.centred(bar.w - GAP, standing),
            tools,
            hints: area,
            far: above.column(1, 2, 2.0 * GAP),
            near: below.column(0, 2, 2.0 * GAP),
            ..Self::default()
        }
    }

    fn wide(area: Rect, both_pull_here: bool) -> Self {
        let (above, gutter) = (if both_pull_here { PULL_ROOM } else { OVERHANG }, 14.0);
        // A pull may go on into the screen's margin.
        let height = area.h + if both_pull_here { 8.0 } else { 4.0 };
        let width =
            (height / (above + 1.0 + PULL_ROOM)).min(area.w - 2.0 * (NARROWEST_COLUMN + gutter));
        let side = ((area.w - width) / 2.0 - gutter).min(220.0);
        let mut middle =
            area.centred(width + 2.0 * (side + gutter), area.h.min(width * 1.3).max(304.0));
        let (mut left, mut right) = (middle.cut_left(side), middle.cut_right(side));
        let board = middle.centred(width, width * (1.0 + THICKNESS));
        let board =
            Rect { y: board.y + width * (above - PULL_ROOM + THICKNESS) / 2.0 + 2.0, ..board };
        let mut bar = left.cut_row(ROW);
        let tools = right.cut_top(2.0 * ROW + 8.0);
        let near = right.cut_bottom(TALL_PLATE);
        Self {
            board: Rect { y: board.y.max(area.y), ..board },
            menu: bar.cut_left(ROW),
            share: bar.cut_right(ROW),
            react: { tools }.cut_top(ROW).cut_right(ROW),
            status: right.centred(side, ROW),
            far: left.cut_top(TALL_PLATE),
            standing: left.cut_top(76.0).centred(side, 60.0),
            hints: left.cut_bottom(40.0),
            note: left.centred(side, 40.0),
            tools,
            near,
            ..Self::default()
        }
    }
}
