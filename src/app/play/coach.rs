//! The coach beside an offline board: its buttons, its hint and its map.

use std::f32::consts::PI;

use alkkagi_rules::bot::Falls;
use macroquad::math::{Rect, Vec2};

use super::coaching::Coaching;
use super::places::Places;
use crate::app::board_buttons::Tool;
use crate::app::paint::{Board, MAP_MARKS};
use crate::app::table::{Shot, TableView};
use crate::app::ui::{Align, Block, Cut, Emphasis, ROW, Shape, Ui, row, small_button, theme};
use crate::platform::Role;
use crate::strings::Strings;

pub fn tools(ui: &mut Ui, places: &Places, table: &TableView, coaching: &Coaching) {
    let strings = ui.strings;
    // Help costs the promotion, so it is not left where a thumb might land on it.
    if table.challenge.is_some() {
        let row = { places.tools }.cut_bottom(ROW);
        let (rect, emphasis) = (
            row.centred(row.w.min(120.0 * ui.growth), ROW),
            Emphasis::enabled_if(table.is_coached()),
        );
        return ui.button(Tool::Coach, &strings.ladder.coach, rect, emphasis);
    }
    let mut tools = vec![
        (Tool::Hint, &strings.hint, table.is_coached(), coaching.hint.is_some()),
        (Tool::Map, &strings.map, table.is_coached(), coaching.wants_map),
    ];
    if let Some(may_undo) = table.coach.and_then(|coach| coach.may_undo) {
        tools.push((Tool::Undo, &strings.undo, may_undo, false));
    }
    for (index, &(tool, label, enabled, on)) in tools.iter().enumerate() {
        let mut area = places.tools;
        let rect = match index {
            _ if area.h < 2.0 * ROW => area.column(index, tools.len(), 8.0),
            0 | 1 => area.cut_top(ROW).column(index, 2, 8.0),
            _ => area.cut_bottom(ROW),
        };
        let emphasis = Emphasis::enabled_if(enabled);
        ui.button(tool, label, rect, emphasis);
        if on {
            ui.draw(Shape::rounded(rect, theme::RADIUS, theme::GOLD).outline(1.5));
        }
    }
}

/// The coach's buttons, for a card over the board.
pub fn buttons<'a>(strings: &Strings, table: &TableView) -> Block<'a> {
    let tools = [
        (Tool::Hint, &strings.hint, table.is_coached()),
        (Tool::Map, &strings.map, table.is_coached()),
        (Tool::Undo, &strings.undo, table.may_undo()),
    ];
    let buttons = tools.map(|(tool, text, is_possible)| {
        small_button(tool, text, Emphasis::enabled_if(is_possible))
    });
    row(6.0, buttons.into())
}

/// Draws the map and the hint's paths, which go under the stones.
pub fn marks(ui: &mut Ui, board: &Board, table: &TableView, coaching: &Coaching) {
    if let Some(map) = coaching.map() {
        board.map(ui, table.position, map);
    }
    if let Some(hint) = &coaching.hint {
        board.paths(ui, hint);
    }
}

/// "At 72% this takes 2 and loses 1"
pub fn hint_words(strings: &Strings, Shot { trajectory, .. }: &Shot) -> String {
    let percent = (trajectory.flick().power() * 100.0).round();
    match Falls::between(trajectory.start(), trajectory.end(), trajectory.side()) {
        Falls { taken: 0, lost: 0 } => strings.hint_power.fill(&[("percent", &percent)]),
        Falls { taken, lost: 0 } => {
            strings.hint_takes.fill(&[("percent", &percent), ("count", &taken)])
        }
        Falls { taken, lost } => {
            strings.hint_trades.fill(&[("percent", &percent), ("taken", &taken), ("lost", &lost)])
        }
    }
}

pub fn legend(ui: &mut Ui, area: Rect) {
    let strings = ui.strings;
    let names = [&strings.map_one, &strings.map_more, &strings.map_trade, &strings.map_loss];
    ui.describe("legend", Role::Paragraph, &strings.map_legend, area);
    // The map may reach under it.
    ui.draw(Shape::rounded(area, 8.0, theme::DEEP_PANEL));
    let style = theme::CAPTION.sized(12.0).aligned(Align::Left);
    let columns = if area.w > 260.0 && area.h < 32.0 { 4 } else { 2 };
    for (index, (name, (colour, hatch))) in names.into_iter().zip(MAP_MARKS).enumerate() {
        let height = area.h * columns as f32 / 4.0;
        let row = Rect { y: area.y + height * (index / columns) as f32, h: height, ..area };
        let mut cell = row.column(index % columns, columns, 2.0);
        if columns == names.len() {
            let width = ui.text_width(name, style) * ui.growth + 24.0;
            cell = cell.centred(cell.w.min(width), cell.h);
        }
        let swatch = cell.cut_left(22.0).center() - Vec2::X * 2.0;
        ui.draw(Shape::disc(swatch, 8.5, theme::GOLD));
        ui.draw(Shape::sector(swatch, Vec2::X, PI, [0.0, 7.5], colour).hatched(hatch));
        ui.text(name, cell, style);
    }
}
