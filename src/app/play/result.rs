//! The card over a finished game, once the last stone has dropped.

use alkkagi_online::protocol::Reaction;
use alkkagi_rules::bot::{Falls, Feat, Rank};
use alkkagi_rules::game::{Outcome, Seat};
use alkkagi_rules::physics::Trajectory;
use macroquad::math::{Rect, vec2};

use super::{Play, Tool, aftermath, flourish, online};
use crate::app::paint::Board;
use crate::app::shared::Shared;
use crate::app::table::{FALL_SECONDS, Mood, OnlineView, PastGame, Shot, TableView};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, Message, ROW, Shape, Ui};
use crate::platform::Role;
use crate::strings::Strings;

/// The card waits this much longer for a stamp to be read.
const STAMP_SECONDS: f64 = 0.5;
/// The best flick is played this long after the card has come.
const LEAD_SECONDS: f32 = 0.7;
const WORDS: f32 = 120.0;
const LINE: f32 = 24.0;

/// The screen's messages for the card's buttons. One that is `None` is left out.
pub struct Buttons<'a, M> {
    pub tool: fn(Tool) -> M,
    pub review_and_share: Option<[M; 2]>,
    /// The button for a room's people or a party's invitation, in the same row as Review and Share.
    pub people: Option<(M, &'a str)>,
    pub react: Option<fn(Reaction) -> M>,
    pub way_out: (M, &'a str),
    pub again: Option<(M, &'a str)>,
}

/// Seconds since a card became due after the last shot. It is negative until then.
pub(super) fn age(table: &TableView) -> f32 {
    let wait = |shot: &Shot| Feat::of(&shot.trajectory).map_or(0.0, |_| STAMP_SECONDS);
    table.shot.map_or(f64::MAX, |shot| shot.settled_for() - wait(shot)) as f32
}

/// Whether the game is over and its last stone has dropped.
pub fn is_due(table: &TableView) -> bool {
    table.outcome.is_some() && age(table) >= 0.0
}

/// The flick that gained most, by either side. Ties go to the greater feat, then to the player's
/// own flick, then to the longer one.
pub(super) fn best_flick(game: &PastGame) -> Option<Trajectory> {
    let history = game.replay.0.history();
    let shots = history.iter().filter_map(|game| game.last_turn()?.trajectory());
    let merit = |shot: &Trajectory| {
        let gain = Falls::between(shot.start(), shot.end(), shot.side()).gain();
        (
            gain,
            Feat::of(shot),
            game.your_side() == Some(shot.side()),
            (shot.seconds() * 100.0) as u32,
        )
    };
    shots.filter(|shot| merit(shot).0 > 0).max_by_key(merit)
}

/// The height of a card's line for the player across the table.
pub(super) fn far_row(table: &TableView, shared: &Shared) -> f32 {
    if shared.is_face_to_face(table) { 34.0 } else { 0.0 }
}

pub(super) fn tell_far_side(ui: &mut Ui, mut row: Rect, text: &str) {
    if row.h > 0.0 {
        let rule = row.cut_bottom(8.0);
        ui.draw(Shape::rounded(rule.centred(rule.w, 1.0), 0.0, theme::alpha(TEXT, 0.14)));
        ui.turned(true, row.center(), |ui| ui.text(text, row, theme::HEADING.sized(20.0)));
    }
}

pub fn show<M: Message>(
    ui: &mut Ui,
    play: &Play,
    table: &TableView,
    shared: &Shared,
    buttons: &Buttons<M>,
) {
    let (Some((outcome, mood)), age) =
        (table.outcome.zip(table.mood()).filter(|_| !ui.is_covered), age(table))
    else {
        return;
    };
    if age < 0.0 {
        return ui.page.change_in((-age).into());
    }
    let (strings, note) = (ui.strings, note(ui.strings, table));
    let title = strings.verdict(table.setup.kit(), table.players, outcome.winner);
    let words = WORDS + if table.online().is_some() || note.is_some() { LINE } else { 0.0 };
    let study_row = buttons.review_and_share.filter(|_| !ui.is_wide()).map_or(0.0, |_| ROW + GAP);
    let rows = study_row
        + buttons.react.map_or(0.0, |_| ROW + GAP)
        + ROW
        + 4.0
        + GAP
        + far_row(table, shared);
    // The picture is beside the words on a wide screen, and above them where there is room.
    let (width, picture) = match ui.safe.h - 56.0 - words - rows {
        _ if ui.is_wide() => (480.0, 0.0),
        spare @ 70.0.. => {
            (ui.card_width(), spare.min(if play.best_flick.is_some() { 160.0 } else { 84.0 }))
        }
        _ => (ui.card_width(), 0.0),
    };
    ui.sized_card(age, vec2(width, picture + words + rows), |ui, mut area| {
        tell_far_side(ui, area.cut_top(far_row(table, shared)), &title);
        let mut top = area.cut_top(picture + words);
        let picture = if ui.is_wide() { top.cut_left(190.0) } else { top.cut_top(picture) };
        match &play.best_flick {
            _ if picture.h == 0.0 => {}
            Some(best) => replay(ui, picture, best, table, age, (buttons.tool)(Tool::ShareShot)),
            None => flourish::emblem(ui, picture.center(), table, age),
        }
        flourish::behind_title(ui, top.cut_top(46.0), mood, age, |ui, row| {
            let (size, colour) = match mood {
                Mood::Won => (34.0, GOLD),
                Mood::Drawn => (30.0, TEXT),
                Mood::Lost => (26.0, MUTED),
            };
            // The drawn title uses people's names. The mirror's title uses sides, as all its labels
            // do.
            let named = strings.named_verdict(
                table.setup.kit(),
                table.players,
                table.cast(),
                outcome.winner,
            );
            ui.named_text(&named, row, theme::HEADING.sized(size).coloured(colour));
            ui.describe("title", Role::Heading, &title, row);
        });
        figures(ui, top, table, outcome, note.as_deref());
        button_rows(ui, area, table, buttons);
    });
    if mood == Mood::Won {
        flourish::gold_leaf(ui, age);
    }
}

/// Plays the best flick once, and leaves it as a diagram.
fn replay(
    ui: &mut Ui,
    area: Rect,
    best: &Trajectory,
    table: &TableView,
    age: f32,
    share: impl Message,
) {
    let length = LEAD_SECONDS + (best.seconds() + FALL_SECONDS / 4.0) as f32;
    let seconds = (ui.progress(age, length) * length - LEAD_SECONDS).max(0.0);
    let mut area = area.centred((area.h + ROW + GAP).min(area.w), area.h - 6.0);
    let button = area.cut_right(ROW).cut_bottom(ROW);
    area.cut_right(GAP);
    Board::sketch(ui, area, &Shot::at(best.clone(), seconds.into()), table.near);
    ui.describe("best", Role::Img, &ui.strings.best_flick, area);
    ui.icon_button(share, Icon::Share, &ui.strings.share_shot, button, Emphasis::Plain);
}

fn figures(ui: &mut Ui, mut area: Rect, table: &TableView, outcome: Outcome, note: Option<&str>) {
    let (strings, kit) = (ui.strings, table.setup.kit());
    let standing = table.contest.map(|contest| contest.standing);
    let (stones, won) = match standing {
        Some(standing) => (strings.finished_games(standing), &strings.matches_won),
        None => {
            (strings.tally(&strings.stones_left, kit, |side| table.count(side)), &strings.games_won)
        }
    };
    ui.say(
        "reason",
        Role::Status,
        &aftermath::missed_too_many(strings, table)
            .unwrap_or(strings.grounds(kit, outcome, standing)),
        area.cut_top(26.0),
        theme::BODY,
    );
    let (plain, gold) = (theme::CAPTION.sized(14.0), theme::LABEL.sized(14.0).coloured(GOLD));
    ui.say("stones", Role::Paragraph, &stones, area.cut_top(LINE), plain);
    let games = strings.tally(won, kit, |side| table.score[side]);
    let row = area.cut_top(LINE);
    ui.describe("games", Role::Paragraph, &games, row);
    if table.cast().is_empty() {
        ui.text(&games, row, plain)
    } else {
        aftermath::named_score(ui, row, table)
    }
    if let Some(room) = &table.online() {
        ui.say_named(
            "rematch",
            Role::Status,
            &aftermath::what_next(strings, table, room),
            area,
            gold,
        );
    } else if let Some(note) = note {
        ui.say("note", Role::Paragraph, note, area, gold);
    }
}

/// A wide screen has all but the reactions in one row.
fn button_rows<M: Message>(ui: &mut Ui, mut area: Rect, table: &TableView, buttons: &Buttons<M>) {
    let (strings, mut row) = (ui.strings, area.cut_bottom(ROW + 4.0));
    if let Some([review, share]) = buttons.review_and_share {
        let study = [(review, strings.review.as_str()), (share, &strings.share)];
        let study: Vec<_> = study.into_iter().chain(buttons.people).collect();
        let width = 150.0 + 28.0 * study.len() as f32;
        let strip = if ui.is_wide() {
            Rect { w: width, ..row.cut_left(width + GAP) }
        } else {
            area.cut_bottom(ROW + GAP).cut_top(ROW)
        };
        for (index, &(message, label)) in study.iter().enumerate() {
            ui.button(message, label, strip.column(index, study.len(), GAP), Emphasis::Plain);
        }
    }
    exit_buttons(ui, row, table, buttons);
    if let Some(react) = buttons.react {
        online::reaction_buttons(ui, area.cut_bottom(ROW + GAP).cut_top(ROW), react);
    }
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

fn exit_buttons<M: Message>(ui: &mut Ui, mut row: Rect, table: &TableView, buttons: &Buttons<M>) {
    let out = buttons.way_out;
    let Some(again) = buttons.again else { return ui.button(out.0, out.1, row, Emphasis::Plain) };
    let has_had_say = |room: OnlineView, me: Seat| {
        room.seats[me.index()].rematch || room.people.outgoing.contains(&me)
    };
    let is_spent =
        table.online().is_some_and(|room| room.me.is_some_and(|me| has_had_say(room, me)));
    ui.button(out.0, out.1, row.cut_left(row.w * 0.38), Emphasis::Plain);
    row.cut_left(GAP);
    ui.button(again.0, again.1, row, if is_spent { Emphasis::Spent } else { Emphasis::Main });
}
