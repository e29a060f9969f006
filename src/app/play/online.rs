//! What other people add to a game: the clock, who is away, and reactions.

use alkkagi_online::protocol::{MOST_MISSED_TURNS, Presence, RoomKind, TURN_TIME};
use alkkagi_rules::game::{Reason, Seat, Seating};
use macroquad::math::{Rect, vec2};

use super::places::{Places, WIDE_PLATE};
use crate::app::table::{Incident, OnlineView, TableView};
use crate::app::ui::theme::{self, GOLD, INK, NIGHT, TEXT, VERMILION, alpha};
use crate::app::ui::{Cut, Shape, Ui, rect_around};
use crate::platform::Role;
use crate::strings::Strings;

/// The clock turns red with this many seconds left.
const HURRY: f64 = 10.0;

pub fn clock_on_plate(ui: &mut Ui, places: &Places, table: &TableView, room: &OnlineView) {
    if let Some(seconds) = room.forfeit_in.filter(|seconds| *seconds > 0.0) {
        ui.page.change_in(seconds - (seconds.ceil() - 1.0));
    }
    if let Some(seconds) = room.clock {
        let plate = places.plate(table.to_move.side());
        // A narrow plate is full to its edges, so the clock stands off from it.
        let off = if plate.w < WIDE_PLATE { 12.0 } else { 2.5 };
        let edge =
            if table.to_move.side() == table.near { plate.y - off } else { plate.bottom() + off };
        clock(ui, rect_around(vec2(plate.center().x, edge), 104.0, 22.0), seconds);
    }
}

/// The clock changes once a second, and so costs one frame a second.
pub fn clock(ui: &mut Ui, rect: Rect, seconds: f64) {
    let whole = seconds.ceil();
    ui.page.change_in(seconds - (whole - 1.0));
    ui.describe("clock", Role::Timer, &ui.strings.seconds_left.fill(&[("seconds", &whole)]), rect);
    let (face, ink) = if whole <= HURRY { (VERMILION, theme::grey(1.0)) } else { (GOLD, INK) };
    ui.draw(Shape::rounded(rect, 11.0, face));
    let mut inside = rect.centred(rect.w - 18.0, rect.h);
    let figures = inside.cut_left(22.0 * ui.growth.min(1.4));
    ui.text(&whole.to_string(), figures, theme::LABEL.sized(15.0).coloured(ink));
    let track = inside.centred(inside.w - 6.0, 5.0);
    ui.draw(Shape::rounded(track, 2.5, alpha(ink, 0.25)));
    ui.draw(Shape::rounded(
        Rect { w: track.w * (whole * 1000.0 / TURN_TIME as f64) as f32, ..track },
        2.5,
        ink,
    ));
}

/// Has the page shown again at the moment when the player may go on without someone.
pub fn wake_when_wait_ends(ui: &mut Ui, may_drop_in: Option<f64>) {
    if let Some(seconds) = may_drop_in.filter(|seconds| *seconds > 0.0) {
        ui.page.change_in(seconds);
    }
}

pub fn watchers(strings: &Strings, count: usize) -> Option<String> {
    (count > 0).then(|| strings.watchers.fill(&[("count", &count)]))
}

/// What holds the game up, if anything does: "White is away", or "Black 2 has left".
pub fn absence(strings: &Strings, table: &TableView) -> Option<String> {
    // A forfeit's card says who left the game. Who has gone since then would seem to contradict it.
    if table.outcome.is_some_and(|outcome| outcome.reason == Reason::Forfeit) {
        return None;
    }
    let away = others_who_are(Presence::Away, table);
    let left = others_who_are(Presence::Left, table);
    let name = |seat: &Seat| strings.seat(table.setup, *seat);
    Some(match (&away[..], table.online?.forfeit_in, &left[..]) {
        ([seat], Some(seconds), _) => {
            strings.people.forfeits_in.fill(&[("seat", &name(seat)), ("seconds", &seconds.ceil())])
        }
        ([seat], None, _) => strings.is_away.fill(&[("seat", &name(seat))]),
        ([_, ..], ..) => strings.several_away.fill(&[("count", &away.len())]),
        (.., [seat]) => strings.has_left.fill(&[("seat", &name(seat))]),
        (.., [_, ..]) => strings.several_left.fill(&[("count", &left.len())]),
        (.., []) => return missed_turns(strings, table),
    })
}

pub fn others_who_are(state: Presence, table: &TableView) -> Vec<Seat> {
    let Some(room) = table.online else { return Vec::new() };
    let seats = table.setup.seating().seats().zip(room.seats);
    seats
        .filter(|(seat, view)| Some(*seat) != room.me && view.state == state)
        .map(|(seat, _)| seat)
        .collect()
}

/// Among friends, who has stopped flicking. Elsewhere, who is one missed turn from losing.
fn missed_turns(strings: &Strings, table: &TableView) -> Option<String> {
    let (room, words) = (table.online.filter(|_| table.outcome.is_none())?, &strings.people);
    let (phrase, least) = match room.people.kind {
        RoomKind::Friends => (&words.has_missed_turns, MOST_MISSED_TURNS),
        RoomKind::Rated | RoomKind::Party => (&words.last_chance, MOST_MISSED_TURNS - 1),
    };
    let seat =
        table.setup.seating().seats().find(|seat| room.seats[seat.index()].missed >= least)?;
    Some(phrase.fill(&[("seat", &strings.seat(table.setup, seat))]))
}

/// Reactions and incidents, which show over any card.
pub fn news(ui: &mut Ui, table: &TableView) {
    let Some(room) = table.online else { return };
    let places = Places::new(ui, table);
    for said in room.reactions {
        let word = ui.strings.reaction(said.reaction);
        let text = match table.setup.seating() {
            Seating::Singles => word.to_owned(),
            Seating::Doubles => format!("{} · {word}", ui.strings.seat(table.setup, said.seat)),
        };
        let plate = places.plate(said.seat.side());
        let mut rect = plate.centred(plate.w.min(ui.text_width(&text, theme::LABEL) + 36.0), 36.0);
        let mut tail = vec2(rect.x - 9.0, rect.center().y + 8.0);
        // A narrow plate would be hidden, so the bubble stands off from it, clear of the clock.
        if plate.w < WIDE_PLATE {
            let away = if said.seat.side() == table.near { -1.0 } else { 1.0 };
            rect.y += away * (plate.h / 2.0 + 40.0);
            tail = rect.center() - vec2(12.0, away * 30.0);
        }
        ui.page.change_in(said.seconds_left);
        ui.draw(Shape::rounded(rect.offset(vec2(0.0, 3.0)), 18.0, alpha(NIGHT, 0.6)).blurred(8.0));
        ui.draw(Shape::wedge(rect.center(), tail, rect.h, TEXT));
        ui.draw(Shape::rounded(rect, 18.0, TEXT));
        let id = format!("reaction-{}", said.seat.index());
        ui.say(&id, Role::Status, &text, rect.inset(6.0), theme::LABEL.coloured(INK));
    }
    if let Some((incident, seconds_left)) = room.incident {
        let text = match incident {
            Incident::TimedOut => &ui.strings.timed_out,
            Incident::FlickLost => &ui.strings.flick_lost,
            Incident::LostWhileAway => &ui.strings.lost_while_away,
        };
        // Once there is a result, its card is where the board was.
        match table.outcome {
            Some(_) => ui.toast_at_top("incident", text, seconds_left),
            None => ui.toast("incident", text, places.board.center(), seconds_left),
        }
    }
}
