//! What stands round the board: whose turn it is, the power, the stone counts and the score.

use macroquad::math::{Rect, vec2};

use super::places::{PLATE, Places, WIDE_PLATE};
use super::{Play, coach, contest, drill, online};
use crate::app::paint::{face, token};
use crate::app::table::{Player, Shot, TableKind, TableView};
use crate::app::ui::theme::{self, GOLD, TEXT, alpha};
use crate::app::ui::{Align, Cut, Shape, Ui};
use crate::game::TURN_LIMIT;
use crate::input::{Aim, Device};
use crate::physics::Side;
use crate::platform::Role;
use crate::strings::Strings;

pub fn show(ui: &mut Ui, places: &Places, play: &Play, table: &TableView, aim: Option<Aim>) {
    status(ui, places.status, play, table, aim);
    contest::standing(ui, places.standing, table);
    if play.coaching.map().is_none() {
        score(ui, places.note, table);
    }
    match &table.kind {
        TableKind::Local { .. } => plates(ui, places, table),
        TableKind::Drill(drill) => {
            drill::beside_board(ui, places, table, drill, play.coaching.map().is_none())
        }
        TableKind::Online(room) => {
            plates(ui, places, table);
            online::clock_on_plate(ui, places, table, room);
        }
    }
    if play.aiming.device() == Device::Keys && table.may_flick {
        ui.paragraph("hints", &ui.strings.key_hints, places.hints, theme::CAPTION);
    }
}

/// The stones of both go together, to be drawn in one call.
fn plates(ui: &mut Ui, places: &Places, table: &TableView) {
    let sides = [table.near.other(), table.near].into_iter();
    let tokens: Vec<_> =
        sides.flat_map(|side| plate(ui, places.plate(side), table, side)).collect();
    tokens.into_iter().for_each(|token| ui.draw(token));
}

fn status(ui: &mut Ui, mut rect: Rect, play: &Play, table: &TableView, aim: Option<Aim>) {
    let (strings, hint) = (ui.strings, play.coaching.hint.as_ref());
    let headline = match table.kind {
        _ if aim.is_none() && play.aiming.gesture().pull().is_some() => {
            strings.let_go_to_cancel.clone()
        }
        TableKind::Drill(drill) => drill::title(ui, drill),
        _ => headline(strings, table),
    };
    let colour = if table.may_flick { GOLD } else { TEXT };
    ui.say(
        "status",
        Role::Status,
        &headline,
        rect.cut_top(28.0),
        theme::HEADING.sized(22.0).coloured(colour),
    );
    let notable = theme::LABEL.sized(14.0);
    match (aim, hint, online::absence(strings, table)) {
        (Some(aim), ..) => power(ui, rect.centred(rect.w.min(190.0), rect.h), aim.power, hint),
        (_, Some(hint), _) => {
            ui.say("hint", Role::Status, &coach::hint_words(strings, hint), rect, notable)
        }
        (.., Some(absence)) => {
            ui.say("absence", Role::Status, &absence, rect, notable.coloured(theme::WARNING))
        }
        _ => {
            let words = match table.kind {
                TableKind::Drill(_) => strings.try_count.fill(&[("number", &table.turn)]),
                _ if table.contest.is_some_and(|it| it.has_secret_flick) => {
                    let other = strings.player(
                        table.setup.kit(),
                        table.players,
                        table.to_move.side().other(),
                    );
                    strings.flick_is_hidden.fill(&[("side", &other)])
                }
                _ if table.is_in_tiebreak() => return,
                _ => strings.turn_count.fill(&[("turn", &table.turn), ("turns", &TURN_LIMIT)]),
            };
            ui.say("turn", Role::Paragraph, &words, rect, theme::CAPTION);
        }
    }
}

fn headline(strings: &Strings, table: &TableView) -> String {
    match (table.players[table.to_move.side()], table.online()) {
        (_, Some(room)) if !room.connected => strings.reconnecting.clone(),
        (_, Some(room)) if room.sending => strings.sending.clone(),
        _ if table.outcome.is_some() || table.is_at_break() => strings.game_over.clone(),
        _ if table.is_sliding() => strings.sliding.clone(),
        (Player::You, _) if table.may_flick => strings.your_turn.clone(),
        (Player::Computer(_), None) => strings.computer_aims.clone(),
        _ => strings.turn_of.fill(&[("seat", &strings.seat(table.setup, table.to_move))]),
    }
}

fn power(ui: &mut Ui, mut rect: Rect, power: f64, hint: Option<&Shot>) {
    let percent = (power * 100.0).round();
    ui.describe("power", Role::Status, &ui.strings.power.fill(&[("percent", &percent)]), rect);
    ui.text(&format!("{percent}%"), rect.cut_right(54.0), theme::LABEL.aligned(Align::Right));
    let track = rect.centred(rect.w, 8.0);
    ui.draw(Shape::rounded(track, 4.0, alpha(TEXT, 0.16)));
    let filled = Rect { w: (track.w * power as f32).max(track.h), ..track };
    ui.draw(Shape::rounded(
        filled,
        4.0,
        theme::mix(GOLD, theme::VERMILION, (power * power) as f32),
    ));
    if let Some(hint) = hint {
        let mark =
            vec2(track.x + track.w * hint.trajectory.flick().power() as f32, track.center().y);
        ui.draw(Shape::line(mark - vec2(0.0, 7.0), mark + vec2(0.0, 7.0), 2.5, TEXT));
    }
}

/// The near side's wins come first. There is nothing to show until someone has won or is watching.
fn score(ui: &mut Ui, rect: Rect, table: &TableView) {
    let (near, far) = (table.score[table.near], table.score[table.near.other()]);
    let score = (near > 0 || far > 0).then(|| format!("{} {near} : {far}", ui.strings.score));
    let watchers = table.online().and_then(|room| online::watchers(ui.strings, room.watchers));
    if let Some(score) =
        score.into_iter().chain(watchers).reduce(|score, watchers| format!("{score} · {watchers}"))
    {
        ui.say(
            "score",
            Role::Paragraph,
            &score,
            rect,
            theme::LABEL.sized(14.0).coloured(theme::MUTED),
        );
    }
}

/// Returns its stones, still to be drawn. The side to move has a gold rim and a pointer.
fn plate(ui: &mut Ui, rect: Rect, table: &TableView, side: Side) -> Vec<Shape> {
    let (strings, kit, count) = (ui.strings, table.setup.kit(), table.count(side));
    let (side_name, to_move) =
        (strings.side(kit, side), table.outcome.is_none() && table.to_move.side() == side);
    let my_seat = table.online().and_then(|room| room.me);
    let my_name = my_seat.map(|seat| strings.seat(table.setup, seat));
    let computer = table.players[side].computer().map(|opponent| strings.opponent(opponent));
    let (name, detail) = match table.players[side] {
        Player::You if to_move && my_seat.is_some_and(|seat| seat != table.to_move) => {
            (strings.seat(table.setup, table.to_move), Some(strings.your_partner.as_str()))
        }
        Player::You => (strings.you.clone(), Some(my_name.as_deref().unwrap_or(side_name))),
        Player::Computer(_) => computer
            .as_ref()
            .map(|(name, grade)| (name.to_string(), Some(grade.as_str())))
            .unwrap_or_default(),
        Player::Person if to_move => (strings.seat(table.setup, table.to_move), None),
        Player::Person => (side_name.to_owned(), None),
    };
    ui.describe(
        format!("count-{side}"),
        Role::Status,
        &strings.stones_of.fill(&[("side", &side_name), ("count", &count)]),
        rect,
    );

    ui.draw(Shape::rounded(rect, theme::RADIUS, alpha(TEXT, if to_move { 0.12 } else { 0.055 })));
    let mut line = Rect { h: PLATE, ..rect };
    if to_move {
        ui.draw(Shape::rounded(rect, theme::RADIUS, GOLD).outline(1.5));
        let edge = vec2(rect.x + 1.0, line.center().y);
        ui.draw(Shape::wedge(edge, edge + vec2(7.0, 0.0), 13.0, GOLD));
    }
    line.cut_left(14.0);
    line.cut_right(14.0);
    if let Some(rank) = table.players[side].rank() {
        face(ui, rank, line.cut_left(42.0).center() - vec2(3.0, 0.0), 18.0);
    }
    ui.text(
        &count.to_string(),
        line.cut_right(30.0),
        theme::LABEL.sized(24.0).aligned(Align::Right),
    );

    let total = table.setup.stones();
    let row = if rect.w >= WIDE_PLATE {
        line.cut_right((total as f32 * 22.0).min(line.w - 80.0))
    } else {
        Rect::new(
            rect.x + 12.0,
            rect.bottom() - 30.0,
            (total as f32 * 22.0).min(rect.w - 24.0),
            20.0,
        )
    };
    let mut words = line.centred(line.w, 36.0);
    if let Some(detail) = detail {
        ui.text(detail, words.cut_bottom(16.0), theme::CAPTION.aligned(Align::Left));
    }
    ui.text(&name, words, theme::LABEL.aligned(Align::Left));

    let pips = (0..total).map(|index| row.column(index, total, 0.0));
    let tokens = pips.enumerate().filter_map(|(index, pip)| {
        let (centre, radius) = (pip.center(), pip.w * 0.4);
        // The rim keeps slate in sight on the dark table, and marks the place of a fallen stone.
        ui.draw(
            Shape::disc(centre, radius + 0.8, alpha(TEXT, if index < count { 0.55 } else { 0.16 }))
                .outline(1.2),
        );
        (index < count).then(|| token(kit, side, centre, radius))
    });
    tokens.collect()
}
