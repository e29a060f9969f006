//! Setting out your stones before a game of free placement.

use alkkagi_rules::game::{Formation, Pattern, Setup};
use alkkagi_rules::physics::Side;
use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::{Play, board, online};
use crate::app::board_buttons::Tool;
use crate::app::paint::{Board, board_picture};
use crate::app::table::{Placing, TableView};
use crate::app::ui::theme::{self, GOLD, TEXT};
use crate::app::ui::{
    Block, Choice, Cut, Emphasis, GAP, ROW, Ui, button, choices, column, line, paragraph, picture,
    radio, space, status,
};
use crate::input::Device;
use crate::platform::Role;
use crate::strings::Strings;

/// The most that text grows, so that the screen fits the smallest phone without scrolling.
const LARGEST_TEXT: f32 = 1.25;

pub fn show(
    ui: &mut Ui,
    play: &Play,
    table: &TableView,
    placing: &Placing,
    is_face_to_face: bool,
    menu: Block,
) {
    let strings = ui.strings;
    ui.page.scene.push("placing");
    let style = theme::HEADING.sized(21.0).coloured(if placing.may_arrange { GOLD } else { TEXT });
    let faces_far =
        is_face_to_face && placing.formation.as_ref().is_some_and(|own| own.side() != table.near);
    let title = status("status", &headline(strings, table, placing), style, 1)
        .wrapped(move |ui, rect, words| ui.turned(faces_far, rect.center(), words));
    let header = line(6.0, vec![menu, title.filling(), space(ROW, ROW).only_if(!ui.is_wide())]);

    let formation =
        play.arranging.dragged().filter(|_| placing.may_arrange).or(placing.formation.as_ref());
    let board = board_picture(|ui, area| own_half(ui, area, play, table, placing, formation));

    let clock = table.online.and_then(|room| room.clock).map(picture_of_clock);
    let style = theme::CAPTION.sized(14.0);
    let has_keys = play.aiming.device() == Device::Keys;
    let words = match online::absence(strings, table) {
        Some(absence) => status("absence", &absence, style.coloured(theme::WARNING), 1),
        None => paragraph(
            "hints",
            if has_keys { &strings.placing_keys } else { &strings.placing_hint },
            style,
        )
        .only_if(placing.may_arrange),
    };
    let buttons = buttons(strings, table.setup, formation).only_if(placing.may_arrange);
    // The board must stay whole and where the finger left it, so the words give way.
    let growth = ui.growth;
    ui.growth = growth.min(LARGEST_TEXT);
    ui.panes(header, board, column(GAP, vec![clock.unwrap_or_default(), words, buttons]));
    ui.page.scrolling = None;
    ui.growth = growth;
}

fn picture_of_clock<'a>(seconds: f64) -> Block<'a> {
    picture(vec2(104.0, 22.0), 0.0, move |ui, rect| {
        online::clock(ui, rect.centred(104.0, 22.0), seconds)
    })
}

fn own_half(
    ui: &mut Ui,
    area: Rect,
    play: &Play,
    table: &TableView,
    placing: &Placing,
    formation: Option<&Formation>,
) {
    let strings = ui.strings;
    let board = Board::within(area, table.setup.kit(), table.near);
    stones(ui, &board, formation, play.arranging.selected().filter(|_| placing.may_arrange));
    for side in
        Side::BOTH.into_iter().filter(|side| formation.is_none_or(|own| own.side() != *side))
    {
        let words = if placing.ready[side] { &strings.is_ready } else { &strings.is_placing };
        let words = words.fill(&[("side", &strings.side(table.setup.kit(), side))]);
        let half = board.half(side);
        ui.say(&format!("hidden-{side}"), Role::Status, &words, half.inset(GAP), theme::LABEL);
    }
    if !ui.is_covered && placing.may_arrange {
        ui.page.board = Some(board.view);
        // Use the formation before the drag, so that the system is not told of every step of it.
        let own = placing.formation.iter().flat_map(Formation::places);
        ui.page.stone_targets.extend(own.map(|at| board.stone_target(*at)));
    }
}

fn headline(strings: &Strings, table: &TableView, placing: &Placing) -> String {
    let own = placing.formation.as_ref().map(Formation::side);
    match (own, table.online) {
        (_, Some(room)) if !room.connected => strings.cut_off(room.people),
        (None, _) => strings.watching.clone(),
        (Some(side), None) if table.coach.is_some() => {
            strings.side_places.fill(&[("side", &strings.side(table.setup.kit(), side))])
        }
        _ if placing.may_arrange => strings.place_stones.clone(),
        (Some(side), _) if placing.ready[side] => strings.get_ready.clone(),
        _ => strings.partner_places.clone(),
    }
}

fn stones(ui: &mut Ui, board: &Board, formation: Option<&Formation>, selected: Option<usize>) {
    let Some(position) = formation.map(|formation| formation.position(board.kit)) else {
        return board.bare(ui, |ui| board.dim_hidden_half(ui, None));
    };
    board.scene(ui, &position, None, |ui| {
        board.dim_hidden_half(ui, formation.map(Formation::side));
        let selected = selected.filter(|stone| *stone < position.stones().len());
        if let Some(stone) = selected {
            board.selection(ui, &position, stone);
        }
    });
    board::mirror_stones(ui, board, &position, selected);
}

fn buttons<'a>(strings: &Strings, setup: Setup, formation: Option<&Formation>) -> Block<'a> {
    let pattern = |&pattern| {
        let is_chosen =
            formation.is_some_and(|own| *own == Formation::preset(pattern, own.side(), setup));
        radio(Tool::Pattern(pattern), strings.pattern(pattern), Choice::chosen_if(is_chosen))
    };
    let patterns = choices(&strings.formation, Pattern::VARIANTS.iter().map(pattern).collect());
    column(GAP, vec![patterns, button(Tool::Ready, &strings.ready, Emphasis::Main)])
}
