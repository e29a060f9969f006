//! Each side's plate: the face and the name of who plays it, and its stones left and banked.

use alkkagi_online::protocol::Name;
use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Side;
use macroquad::math::{Rect, Vec2, vec2};

use super::places::{Places, WIDE_PLATE};
use super::pose;
use crate::app::paint::{posed_emblem, posed_face, token};
use crate::app::table::{Player, TableView};
use crate::app::ui::theme::{self, GOLD, TEXT, alpha};
use crate::app::ui::{Align, Cut, Shape, Ui};
use crate::platform::Role;
use crate::strings::Strings;

const LARGEST_FACE: f32 = 108.0;

#[derive(Clone, Copy)]
pub struct Around {
    pub is_face_to_face: bool,
    pub has_map: bool,
    /// Where the stone that is being aimed stands.
    pub gaze: Option<Vec2>,
}

/// The backing of the plate whose turn it is. Drawn before the board, it hides no falling stone.
pub fn show_backing(ui: &mut Ui, places: &Places, table: &TableView) {
    if table.outcome.is_none() {
        ui.draw(Shape::rounded(
            places.plate(table.to_move.side()),
            theme::RADIUS,
            theme::DEEP_PANEL,
        ));
    }
}

/// Both plates' stones are drawn last, so that they share one draw call.
pub fn show(ui: &mut Ui, places: &Places, table: &TableView, around: Around) {
    let mut stones = Vec::new();
    for side in [table.near.other(), table.near] {
        let (rect, is_turned) = (places.plate(side), around.is_face_to_face && side != table.near);
        let headroom = if side == table.near { 0.0 } else { places.headroom };
        let mut own = Vec::new();
        ui.turned(is_turned, rect.center(), |ui| {
            own = plate(ui, rect, headroom, table, side, around)
        });
        if is_turned {
            for stone in &mut own {
                stone.centre = 2.0 * rect.center() - stone.centre;
            }
        }
        stones.extend(own);
    }
    for stone in stones {
        ui.draw(stone);
    }
}

/// The seat that a plate speaks of: the one to move, or else the player's own, or else the side's first.
fn seat_shown(table: &TableView, side: Side) -> Option<Seat> {
    let to_move = table.outcome.is_none().then_some(table.to_move);
    let (own, seats) = (table.online.and_then(|room| room.me), table.setup.seating().seats());
    let covered = table.online.and_then(|room| room.people.covered);
    let mut candidates = to_move.into_iter().chain(own).chain(seats);
    candidates.find(|seat| seat.side() == side && Some(*seat) != covered)
}

/// The name of the person in that seat, unless a computer has taken it over.
fn person<'a>(table: &TableView<'a>, side: Side) -> Option<(Seat, &'a Name)> {
    let seat = seat_shown(table, side)?;
    let is_person = table.online.is_none_or(|room| room.seats[seat.index()].computer.is_none());
    Some((seat, table.cast.get(seat.index())?.as_ref().filter(|_| is_person)?))
}

/// "You" and "Black", "Mina" and "White", or "Computer" and "Hard".
pub fn names(strings: &Strings, table: &TableView, side: Side) -> (String, Option<String>) {
    let colour = strings.side(table.setup.kit(), side);
    let mover = strings.seat(table.setup, table.to_move);
    let to_move = table.outcome.is_none() && table.to_move.side() == side;
    let my_seat = table.online.and_then(|room| room.me);
    if let Some((seat, name)) = person(table, side) {
        let place = strings.seat(table.setup, seat);
        let detail = match my_seat {
            Some(own) if own == seat => format!("{} · {place}", strings.you),
            Some(own) if own.side() == side => strings.your_partner.clone(),
            None if table.players[side] == Player::You => format!("{} · {place}", strings.you),
            _ => place,
        };
        return (strings.people.name(name), Some(detail));
    }
    match table.players[side] {
        Player::You if to_move && my_seat.is_some_and(|seat| seat != table.to_move) => {
            (mover, Some(strings.your_partner.clone()))
        }
        Player::You => (
            strings.you.clone(),
            Some(my_seat.map_or(colour.to_owned(), |seat| strings.seat(table.setup, seat))),
        ),
        Player::Computer(opponent) => {
            let (name, grade) = strings.opponent(opponent);
            (name.to_owned(), Some(grade))
        }
        Player::Person if to_move => (mover, None),
        Player::Person => (colour.to_owned(), None),
    }
}

/// Draws a plate, and returns its side's stones for the caller to draw. The side to move has a gold
/// rim and a pointer. The face may rise `headroom` above the plate.
fn plate(
    ui: &mut Ui,
    rect: Rect,
    headroom: f32,
    table: &TableView,
    side: Side,
    around: Around,
) -> Vec<Shape> {
    let (strings, kit, count) = (ui.strings, table.setup.kit(), table.count(side));
    let label = strings.stones_of.fill(&[("side", &strings.side(kit, side)), ("count", &count)]);
    ui.describe(format!("count-{side}"), Role::Status, &label, rect);

    let is_still = ui.reduced_motion;
    let to_move = table.outcome.is_none() && table.to_move.side() == side;
    // The coach's map may reach under the words.
    if around.has_map {
        ui.draw(Shape::rounded(rect, theme::RADIUS, theme::DEEP_PANEL));
    }
    if to_move {
        ui.draw(Shape::rounded(rect, theme::RADIUS, GOLD).outline(1.5));
        let edge = vec2(rect.x + 1.0, rect.center().y);
        ui.draw(Shape::wedge(edge, edge + vec2(7.0, 0.0), 13.0, GOLD));
    }

    let (mut words, is_wide) = (rect.inset(4.0), rect.w >= WIDE_PLATE);
    words.cut_left(10.0);
    let mut figures =
        if is_wide { words.cut_right(70.0).centred(70.0, 46.0) } else { words.cut_bottom(44.0) };

    let mut stones = bank(ui, &mut figures, table, side);
    let stone = figures.cut_left(22.0).center();
    // The rim keeps slate in sight on the dark floor.
    ui.draw(Shape::disc(stone, 10.8, alpha(TEXT, 0.55)).outline(1.2));
    figures.cut_left(6.0);
    ui.text(&count.to_string(), figures, theme::LABEL.sized(24.0).aligned(Align::Left));

    // One of the two players reads it upside down.
    if around.is_face_to_face && matches!(count, 6 | 9) {
        let size = (24.0 * ui.growth).min(figures.h);
        let start = vec2(figures.x + 1.0, figures.center().y + 0.5 * size);
        ui.draw(Shape::line(start, start + vec2(0.55 * size, 0.0), 2.0, TEXT));
    }

    let radius = if is_wide {
        (words.h + headroom).min(LARGEST_FACE) / 2.0
    } else {
        (words.h / 2.0 - 2.0).min(18.0)
    };
    let place_face = |words: &mut Rect| {
        let place = words.cut_left(2.0 * radius + 6.0);
        let centre = vec2(place.center().x - 3.0, place.center().y.min(place.bottom() - radius));
        let gaze = around.gaze.map(|stone| (stone - centre).normalize_or_zero());
        (centre, pose::of(table, side, gaze, is_still))
    };
    if let Some((seat, name)) = person(table, side) {
        let (seat, called) = (strings.seat(table.setup, seat), strings.people.name(name));
        let label = strings.people.seat_is.fill(&[("seat", &seat), ("name", &called)]);
        ui.describe(format!("name-{side}"), Role::Paragraph, &label, words);
        if is_wide {
            let (centre, pose) = place_face(&mut words);
            posed_emblem(ui, name.alias, pose, centre, 0.88 * radius);
        }
    } else if let Some(opponent) = table.players[side].computer() {
        let (centre, pose) = place_face(&mut words);
        posed_face(ui, opponent, pose, centre, radius);
    }
    // A room's clock lies over a wide plate's edge.
    let mut words = if is_wide { words.centred(words.w, words.h - 10.0) } else { words };
    let (name, detail) = names(strings, table, side);
    if let Some(detail) = detail {
        ui.text(
            &detail,
            words.cut_bottom(if is_wide { 0.45 * words.h } else { 14.0 }),
            theme::CAPTION.aligned(Align::Left),
        );
    }
    ui.named_text(
        &name,
        words,
        theme::LABEL.sized(if is_wide { 17.0 } else { 15.0 }).aligned(Align::Left),
    );
    stones.push(token(kit, side, stone, 10.0));
    stones
}

/// Cuts a gold tray from the foot of `figures`, and returns the banked stones that lie in it.
fn bank(ui: &mut Ui, figures: &mut Rect, table: &TableView, side: Side) -> Vec<Shape> {
    let (kit, count) = (table.setup.kit(), table.banked(side));
    if count == 0 {
        return Vec::new();
    }
    let row = figures.cut_bottom(15.0);
    let ends = row.h;
    let step = ((row.w - ends - 3.0) / (count - 1).max(1) as f32).min(12.0);
    let tray = Rect { w: ends + step * (count - 1) as f32, ..row };
    ui.draw(Shape::rounded(tray, row.h / 2.0, theme::DEEP_GOLD));
    let label = ui.strings.banked.fill(&[("side", &ui.strings.side(kit, side)), ("count", &count)]);
    ui.describe(format!("banked-{side}"), Role::Paragraph, &label, tray);
    let place = |index| vec2(tray.x + ends / 2.0 + step * index as f32, tray.center().y);
    (0..count).map(|index| token(kit, side, place(index), 5.5)).collect()
}
