//! The card over a finished game, once the last stone has dropped.

use macroquad::math::{Rect, Vec2, vec2};

use super::online;
use crate::app::paint::token;
use crate::app::table::{OnlineView, Shot, TableView};
use crate::app::ui::theme::{self, GOLD, alpha};
use crate::app::ui::{Cut, Emphasis, GAP, Message, ROW, Shape, Ui};
use crate::bot::Rank;
use crate::game::{Outcome, Reason};
use crate::physics::Side;
use crate::platform::Role;
use crate::protocol::Reaction;
use crate::strings::Strings;

/// The screen's messages for the card's buttons. One that is `None` is left out.
pub struct Buttons<'a, M> {
    pub review_and_share: Option<[M; 2]>,
    pub react: Option<fn(Reaction) -> M>,
    pub way_out: (M, &'a str),
    pub again: Option<(M, &'a str)>,
}

/// Whether the game is over and its last stone has dropped.
pub fn is_due(table: &TableView) -> bool {
    table.outcome.is_some() && table.shot.is_none_or(|shot| shot.settled_for() >= 0.0)
}

pub fn show<M: Message>(ui: &mut Ui, table: &TableView, buttons: &Buttons<M>) {
    let Some(outcome) = table.outcome.filter(|_| is_due(table) && !ui.is_covered) else { return };
    let age = table.shot.map_or(f64::MAX, Shot::settled_for) as f32;
    let (strings, kit) = (ui.strings, table.setup.kit());
    let standing = table.contest.map(|contest| contest.standing);
    let (stones, won) = match standing {
        Some(standing) => (strings.finished_games(standing), &strings.matches_won),
        None => {
            (strings.tally(&strings.stones_left, kit, |side| table.count(side)), &strings.games_won)
        }
    };
    let games = strings.tally(won, kit, |side| table.score[side]);
    let note = note(strings, table);

    // A wide screen has all the buttons in one row, and a short one has no room for the emblem.
    let (width, second_row) = match buttons.review_and_share {
        Some(_) if ui.is_wide() => (470.0, 0.0),
        Some(_) => (ui.card_width(), ROW + GAP),
        None => (ui.card_width(), 0.0),
    };
    let news_height = if table.online().is_some() || note.is_some() { 24.0 } else { 0.0 };
    let height = 188.0 + second_row + news_height + buttons.react.map_or(0.0, |_| ROW + GAP);
    let emblem_height = if ui.safe.h > height + 132.0 { 80.0 } else { 0.0 };
    ui.sized_card(age, vec2(width, emblem_height + height), |ui, mut area| {
        if emblem_height > 0.0 {
            emblem(ui, area.cut_top(emblem_height), table, outcome, age);
        }
        let title = strings.verdict(kit, table.players, outcome.winner);
        ui.say("title", Role::Heading, &title, area.cut_top(46.0), theme::HEADING.sized(32.0));
        ui.say(
            "reason",
            Role::Status,
            &strings.grounds(kit, outcome, standing),
            area.cut_top(28.0),
            theme::BODY,
        );
        ui.say("stones", Role::Paragraph, &stones, area.cut_top(24.0), theme::CAPTION.sized(14.0));
        ui.say("games", Role::Paragraph, &games, area.cut_top(24.0), theme::CAPTION.sized(14.0));

        let mut row = area.cut_bottom(ROW + 4.0);
        if let Some([review, share]) = buttons.review_and_share {
            let study = if ui.is_wide() {
                Rect { w: 206.0, ..row.cut_left(206.0 + GAP) }
            } else {
                area.cut_bottom(second_row).cut_top(ROW)
            };
            ui.button(review, &strings.review, study.column(0, 2, GAP), Emphasis::Plain);
            ui.button(share, &strings.share, study.column(1, 2, GAP), Emphasis::Plain);
        }
        ways_on(ui, row, table, buttons);
        if let Some(room) = &table.online() {
            let news = rematch_news(strings, table, room);
            ui.say(
                "rematch",
                Role::Status,
                &news,
                area.cut_top(26.0),
                theme::LABEL.sized(14.0).coloured(GOLD),
            );
        }
        if let Some(note) = &note {
            let style = theme::LABEL.sized(14.0).coloured(GOLD);
            ui.say("note", Role::Paragraph, note, area.cut_top(24.0), style);
        }
        if let Some(react) = buttons.react {
            online::reaction_buttons(ui, area.cut_bottom(ROW + GAP).cut_top(ROW), react);
        }
    });
}

/// What the result has done to the player's rank, or else that they had help.
fn note(strings: &Strings, table: &TableView) -> Option<String> {
    let has_won = table.outcome?.winner == Some(table.near);
    Some(match table.rank_beaten().map(Rank::next) {
        Some(Some(next)) => strings.rank_opened.fill(&[("rank", &strings.rank(next))]),
        Some(None) => strings.top_rank.clone(),
        None if has_won && table.rank().is_some() => strings.rank_needs_no_help.clone(),
        None => table.was_helped().then(|| strings.with_help.clone())?,
    })
}

fn ways_on<M: Message>(ui: &mut Ui, mut row: Rect, table: &TableView, buttons: &Buttons<M>) {
    let out = buttons.way_out;
    let Some(again) = buttons.again else { return ui.button(out.0, out.1, row, Emphasis::Plain) };
    let agreed =
        table.online().and_then(|room| Some(room.seats[room.me?.index()].rematch)) == Some(true);
    ui.button(out.0, out.1, row.cut_left(row.w * 0.38), Emphasis::Plain);
    row.cut_left(GAP);
    ui.button(again.0, again.1, row, if agreed { Emphasis::Spent } else { Emphasis::Main });
}

fn rematch_news(strings: &Strings, table: &TableView, room: &OnlineView) -> String {
    let willing: Vec<_> = table
        .setup
        .seating()
        .seats()
        .filter(|seat| {
            room.seats[seat.index()].rematch && room.seats[seat.index()].computer.is_none()
        })
        .collect();
    let players = room.seats.iter().filter(|seat| seat.computer.is_none()).count();
    match willing[..] {
        _ if !room.connected => strings.reconnecting.clone(),
        [seat] if Some(seat) != room.me => {
            strings.wants_rematch.fill(&[("seat", &strings.seat(table.setup, seat))])
        }
        [] if table.outcome.is_some_and(|outcome| outcome.reason == Reason::Forfeit) => {
            String::new()
        }
        [] => online::absence(strings, table).unwrap_or_default(),
        [_] => online::absence(strings, table).unwrap_or(strings.waiting_for_others.clone()),
        _ => strings.want_rematch.fill(&[("count", &willing.len()), ("players", &players)]),
    }
}

/// The winner's stone in a burst of rays, or in a draw one of each.
fn emblem(ui: &mut Ui, rect: Rect, table: &TableView, outcome: Outcome, age: f32) {
    let (centre, kit) = (rect.center(), table.setup.kit());
    ui.draw(Shape::disc(centre, 34.0, alpha(GOLD, 0.3)).blurred(26.0));
    let Some(winner) = outcome.winner else {
        ui.draw(token(kit, Side::Black, centre - vec2(22.0, 0.0), 22.0));
        return ui.draw(token(kit, Side::White, centre + vec2(22.0, 0.0), 22.0));
    };
    let burst = 1.0 - (1.0 - ui.progress(age, 0.7)).powi(3);
    for ray in 0..16_u8 {
        let along = Vec2::from_angle(f32::from(ray) * std::f32::consts::TAU / 16.0) * burst;
        let reach = if ray % 2 == 0 { 39.0 } else { 35.0 };
        ui.draw(Shape::line(centre + along * 31.0, centre + along * reach, 2.0, GOLD));
    }
    ui.draw(token(kit, winner, centre, 24.0));
}
