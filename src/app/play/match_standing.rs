//! What a match adds to the board: which game it is, the running total, the break between games,
//! and the offer to end it once it is decided.

use alkkagi_rules::game::Part;
use macroquad::math::Rect;

use super::result;
use crate::app::board_buttons::Tool;
use crate::app::shared::Shared;
use crate::app::table::{MatchView, TableView};
use crate::app::ui::{Cut, Emphasis, Ui, button, say, status, theme};
use crate::platform::Role;

pub fn standing(ui: &mut Ui, mut area: Rect, table: &TableView) {
    let Some(match_view) = table.match_view.filter(|it| table.outcome.is_none() && !it.is_at_break)
    else {
        return;
    };
    let (part, need) = (ui.strings.part(match_view.standing), need(ui, table, match_view));
    let style = theme::BODY.sized(13.0).coloured(theme::GOLD);
    if ui.is_wide() {
        ui.say("part", Role::Status, &part, area.cut_top(20.0), theme::LABEL.sized(14.0));
        ui.paragraph("need", &need, area, style);
        return;
    }
    let words = format!("{part} · {need}");
    ui.describe("need", Role::Status, &words, area);
    if area.h > 3.0 * style.size {
        ui.wrapped(&words, area, style);
    } else {
        ui.text(&words, area, style);
    }
}

/// The card between a match's games, and after a tiebreak's try that ends level.
pub fn break_card(ui: &mut Ui, table: &TableView, shared: &Shared) {
    let Some(match_view) = table.match_view.filter(|it| it.is_at_break && !ui.is_covered) else {
        return;
    };
    if let Some(left) = table.online.and_then(|room| room.break_left) {
        ui.page.change_in(left);
    }
    let age = result::age(table);
    if age < 0.0 {
        return ui.page.change_in((-age).into());
    }
    let (strings, standing) = (ui.strings, match_view.standing);
    let (title, onward) = match standing.part() {
        Part::Tiebreak if standing.tries().is_empty() => {
            (strings.level_on_stones.clone(), &strings.to_tiebreak)
        }
        Part::Tiebreak => (strings.level_again.clone(), &strings.try_again),
        _ => (strings.first_game(table, standing.leader()), &strings.next_game),
    };
    let (count, need) =
        (strings.latest_count(table.setup.kit(), standing), need(ui, table, match_view));
    let blocks = vec![
        result::for_far_side(&title).only_if(shared.is_face_to_face(table)),
        say("title", Role::Heading, &title, theme::HEADING.sized(28.0)),
        status("stones", &count, theme::BODY, 1),
        status("need", &need, theme::LABEL.sized(15.0).coloured(theme::GOLD), 1),
        button(Tool::GoOn, onward, Emphasis::Main),
    ];
    ui.card(age, blocks);
}

pub fn end_button(ui: &mut Ui, table: &TableView, rect: Rect) {
    let emphasis = Emphasis::enabled_if(!table.is_sliding());
    ui.button(Tool::EndMatch, &ui.strings.end_match, rect, emphasis);
}

/// What decides the match. In the second game that is the stones banked and those on the board.
fn need(ui: &Ui, table: &TableView, match_view: MatchView) -> String {
    let (strings, kit) = (ui.strings, table.setup.kit());
    match (match_view.standing.part(), match_view.out_of_reach) {
        (Part::Tiebreak, _) => strings.nearest_wins.clone(),
        (_, Some(leader)) => {
            strings.out_of_reach.fill(&[("side", &strings.player(kit, table.players, leader))])
        }
        (Part::SecondGame, _) if !match_view.is_at_break => {
            strings
                .tally(&strings.running_total, kit, |side| table.banked(side) + table.count(side))
        }
        _ => strings.most_stones_wins.clone(),
    }
}
