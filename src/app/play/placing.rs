//! Setting out your stones before a game of free placement.

use alkkagi_rules::game::{Formation, Pattern, Setup};
use alkkagi_rules::physics::Side;
use macroquad::math::Rect;
use strum::VariantArray;

use super::{Play, Tool, board, online};
use crate::app::paint::Board;
use crate::app::table::{Placing, TableView};
use crate::app::ui::theme::{self, GOLD, TEXT};
use crate::app::ui::{Cut, Emphasis, GAP, Message, ROW, Ui};
use crate::input::Device;
use crate::platform::Role;
use crate::strings::Strings;

const CONTROLS_HEIGHT: f32 = 44.0 + 2.0 * ROW + 2.0 * GAP + 22.0;

/// Where the menu's button goes.
pub fn corner(ui: &Ui) -> Rect {
    ui.panes(CONTROLS_HEIGHT).0.cut_top(ROW).cut_left(ROW)
}

pub fn show<M: Message>(
    ui: &mut Ui,
    play: &Play,
    table: &TableView,
    placing: &Placing,
    is_face_to_face: bool,
    tool: fn(Tool) -> M,
) {
    let strings = ui.strings;
    ui.page.scene.push("placing");
    let (mut picture, mut controls) = ui.panes(CONTROLS_HEIGHT);
    let mut bar = picture.cut_top(ROW);
    bar.cut_left(ROW);
    bar.cut_right(if ui.is_wide() { 0.0 } else { ROW });
    let style = theme::HEADING.sized(21.0).coloured(if placing.may_arrange { GOLD } else { TEXT });
    let faces_far =
        is_face_to_face && placing.formation.as_ref().is_some_and(|own| own.side() != table.near);
    ui.turned(faces_far, bar.center(), |ui| {
        ui.say_named(
            "status",
            Role::Status,
            &headline(strings, table, placing),
            bar.inset(6.0),
            style,
        )
    });

    let board =
        Board::within(picture.centred(picture.w, picture.h - GAP), table.setup.kit(), table.near);
    let formation =
        play.arranging.dragged().filter(|_| placing.may_arrange).or(placing.formation.as_ref());
    stones(ui, &board, formation, play.arranging.selected().filter(|_| placing.may_arrange));
    for side in
        Side::BOTH.into_iter().filter(|side| formation.is_none_or(|own| own.side() != *side))
    {
        let words = if placing.ready[side] { &strings.is_ready } else { &strings.is_placing };
        let words = words.fill(&[("side", &strings.side(table.setup.kit(), side))]);
        let half = board.half(side);
        ui.say(&format!("hidden-{side}"), Role::Status, &words, half.inset(GAP), theme::LABEL);
    }

    let mut words = controls.cut_row(44.0);
    if let Some(seconds) = table.online().and_then(|room| room.clock) {
        online::clock(ui, words.cut_top(24.0).centred(104.0, 22.0), seconds);
    }
    let style = theme::CAPTION.sized(14.0);
    if let Some(absence) = online::absence(strings, table) {
        ui.say("absence", Role::Status, &absence, words, style.coloured(theme::WARNING));
    } else if placing.may_arrange {
        let has_keys = play.aiming.device() == Device::Keys;
        let how = if has_keys { &strings.placing_keys } else { &strings.placing_hint };
        ui.say("hints", Role::Paragraph, how, words, style);
    }
    if placing.may_arrange {
        choices(ui, controls, table.setup, formation, tool);
    }
    if !ui.is_covered && placing.may_arrange {
        ui.page.board = Some(board.view);
        // Use the formation before the drag, so that the system is not told of every step of it.
        let own = placing.formation.iter().flat_map(Formation::places);
        ui.page.grips.extend(own.map(|at| board.grip(*at)));
    }
}

fn headline(strings: &Strings, table: &TableView, placing: &Placing) -> String {
    let own = placing.formation.as_ref().map(Formation::side);
    match (own, table.online()) {
        (_, Some(room)) if !room.connected => strings.cut_off(room.people),
        (None, _) => strings.watching.clone(),
        (Some(side), None) if table.has_coach() => {
            strings.side_places.fill(&[("side", &strings.side(table.setup.kit(), side))])
        }
        _ if placing.may_arrange => strings.place_stones.clone(),
        (Some(side), _) if placing.ready[side] => strings.get_ready.clone(),
        _ => strings.partner_places.clone(),
    }
}

fn stones(ui: &mut Ui, board: &Board, formation: Option<&Formation>, selected: Option<usize>) {
    let Some(position) = formation.map(Formation::position) else {
        return board.bare(ui, |ui| board.veil(ui, None));
    };
    board.scene(ui, &position, None, |ui| {
        board.veil(ui, formation.map(Formation::side));
        let selected = selected.filter(|stone| *stone < position.stones().len());
        if let Some(stone) = selected {
            board.selection(ui, &position, stone);
        }
    });
    board::mirror_stones(ui, board, &position, selected);
}

fn choices<M: Message>(
    ui: &mut Ui,
    mut area: Rect,
    setup: Setup,
    formation: Option<&Formation>,
    tool: fn(Tool) -> M,
) {
    let strings = ui.strings;
    let is_chosen = |pattern| {
        formation.is_some_and(|own| *own == Formation::preset(pattern, own.side(), setup))
    };
    let patterns = Pattern::VARIANTS.iter().map(|&pattern| {
        (tool(Tool::Pattern(pattern)), strings.pattern(pattern), is_chosen(pattern))
    });
    ui.choices(&strings.formation, area.cut_top(ROW + 22.0), &patterns.collect::<Vec<_>>());
    area.cut_top(GAP);
    ui.button(tool(Tool::Ready), &strings.ready, area, Emphasis::Main);
}
