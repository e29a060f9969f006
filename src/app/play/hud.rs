//! What stands round the board: whose turn it is, the power and the score.

use alkkagi_rules::game::TURN_LIMIT;
use macroquad::math::Rect;

use super::places::Places;
use super::{Play, coach, drill, match_standing, online, plates};
use crate::app::shared::Shared;
use crate::app::table::{DrillName, Player, TableView};
use crate::app::ui::Ui;
use crate::app::ui::theme::{self, GOLD, TEXT};
use crate::input::{Aim, Device};
use crate::platform::Role;
use crate::strings::Strings;

/// Few games come near the limit, so until this many turns are left only the mirror has the count.
const TURNS_COUNTED_DOWN: usize = 20;

/// The text is turned to face the player across the table, on their turn.
pub fn show(
    ui: &mut Ui,
    places: &Places,
    play: &Play,
    table: &TableView,
    aim: Option<Aim>,
    shared: &Shared,
) {
    let faces_far = shared.is_face_to_face(table) && table.is_far_players_turn();
    let (first, second) = places.status_lines(faces_far);
    ui.turned(faces_far, first.center(), |ui| status(ui, first, play, table, aim));
    ui.turned(faces_far, second.center(), |ui| detail(ui, second, play, table, aim));
    ui.turned(faces_far, places.standing.center(), |ui| {
        match_standing::standing(ui, places.standing, table)
    });
    if play.coaching.map().is_none() {
        let line = play.commentary.words(ui.strings);
        score(ui, places.note, table, line.is_none());
        if let Some(line) = line {
            ui.paragraph(
                "commentary",
                line,
                places.note,
                theme::CAPTION.sized(14.0).coloured(TEXT),
            );
        }
    }
    drill::beside_board(ui, places, table, play, shared.profile.settings.pushes);
    if play.aiming.device() == Device::Keys && table.may_flick {
        ui.paragraph("hints", &ui.strings.key_hints, places.hints, theme::CAPTION);
    }
}

fn status(ui: &mut Ui, rect: Rect, play: &Play, table: &TableView, aim: Option<Aim>) {
    let strings = ui.strings;
    let headline = match table.drill {
        _ if aim.is_none() && play.aiming.gesture().pull().is_some() => {
            strings.let_go_to_cancel.clone()
        }
        Some(drill) => drill::title(strings, drill),
        _ => headline(strings, table),
    };
    // A slide and the last fall need no caption, for those who can see them.
    if [strings.sliding.as_str(), &strings.game_over].contains(&headline.as_str()) {
        ui.describe("status", Role::Status, &headline, rect);
        return;
    }
    let colour = if table.may_flick { GOLD } else { TEXT };
    ui.say_named(
        "status",
        Role::Status,
        &headline,
        rect,
        theme::HEADING.sized(22.0).coloured(colour),
    );
}

fn detail(ui: &mut Ui, rect: Rect, play: &Play, table: &TableView, aim: Option<Aim>) {
    let (strings, hint) = (ui.strings, play.coaching.hint.as_ref());
    let notable = theme::LABEL.sized(14.0);
    match (aim, hint, online::absence(strings, table)) {
        (Some(aim), ..) => {
            let words = strings.power.fill(&[("percent", &(aim.power * 100.0).round())]);
            ui.say("power", Role::Status, &words, rect, notable)
        }
        (_, Some(hint), _) => {
            ui.say("hint", Role::Status, &coach::hint_words(strings, hint), rect, notable)
        }
        (.., Some(absence)) => {
            ui.say("absence", Role::Status, &absence, rect, notable.coloured(theme::WARNING))
        }
        _ if table.was_helped() && table.challenge.is_some() && table.outcome.is_none() => {
            let style = notable.coloured(theme::WARNING);
            ui.say("helped", Role::Status, &strings.ladder.no_longer_counts, rect, style)
        }
        _ => {
            let words = match table.drill {
                Some(drill) if drill.run().is_some() => drill::misses_left(strings, drill),
                Some(drill) if matches!(drill.name, DrillName::Guide(_)) => return,
                Some(_) => strings.attempt(table.turn),
                _ if table.match_view.is_some_and(|it| it.has_secret_flick) => {
                    let other = strings.player(
                        table.setup.kit(),
                        table.players,
                        table.to_move.side().other(),
                    );
                    strings.flick_is_hidden.fill(&[("side", &other)])
                }
                _ if table.is_in_tiebreak() => return,
                _ => {
                    let count =
                        strings.turn_count.fill(&[("turn", &table.turn), ("turns", &TURN_LIMIT)]);
                    if table.turn + TURNS_COUNTED_DOWN <= TURN_LIMIT {
                        ui.describe("turn", Role::Paragraph, &count, rect);
                        return;
                    }
                    count
                }
            };
            ui.say("turn", Role::Paragraph, &words, rect, theme::CAPTION);
        }
    }
}

fn headline(strings: &Strings, table: &TableView) -> String {
    match (table.players[table.to_move.side()], table.online) {
        (_, Some(room)) if !room.connected => strings.cut_off(room.people),
        (_, Some(room)) if room.sending => strings.sending.clone(),
        _ if table.outcome.is_some() || table.is_at_break() => strings.game_over.clone(),
        _ if table.is_sliding() => strings.sliding.clone(),
        (Player::You, _) if table.may_flick => strings.your_turn.clone(),
        (Player::Computer(_), None) => strings.computer_aims.clone(),
        _ => strings.turn_of.fill(&[("seat", &strings.seat(table.setup, table.to_move))]),
    }
}

/// The near side's wins come first. There is nothing to show until someone has won or is watching.
fn score(ui: &mut Ui, rect: Rect, table: &TableView, is_drawn: bool) {
    let (strings, [near, far]) = (ui.strings, [table.near, table.near.other()]);
    let (ours, theirs) = (table.score[near], table.score[far]);
    let watchers = table.online.and_then(|room| online::watchers(strings, room.watchers));
    let line = |score: String| {
        let parts = (ours > 0 || theirs > 0).then_some(score).into_iter().chain(watchers.clone());
        parts.reduce(|score, watchers| format!("{score} · {watchers}"))
    };
    // The plates have the names, which may be too long for this line.
    let [near, far] = [near, far].map(|side| match table.players[side] {
        _ if table.cast.is_empty() => plates::names(strings, table, side).0,
        Player::You => strings.you.clone(),
        _ => strings.side(table.setup.kit(), side).to_owned(),
    });
    let named = strings.score_line.fill(&[
        ("near", &near),
        ("near_count", &ours),
        ("far_count", &theirs),
        ("far", &far),
    ]);
    if let Some((named, label)) =
        line(named).zip(line(format!("{} {ours} : {theirs}", strings.score)))
    {
        if is_drawn {
            ui.wrapped(&named, rect, theme::LABEL.sized(14.0).coloured(theme::MUTED));
        }
        ui.describe("score", Role::Paragraph, &label, rect);
    }
}
