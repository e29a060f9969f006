//! The game itself: the board, the stones and the aim.

use alkkagi_rules::bot::Feat;
use alkkagi_rules::bot::coach::FirstTouch;
use alkkagi_rules::physics::{Position, Side, Vector};
use macroquad::math::Vec2;

use super::{Places, Play, coach, hud, match_standing, online, plates, spoken};
use crate::app::board_buttons::Tool;
use crate::app::paint::{Board, Press, stamp};
use crate::app::shared::Shared;
use crate::app::table::{DrillName, TableView};
use crate::app::ui::{Emphasis, Icon, ROW, Shape, Ui, point, theme};
use crate::input::{Aim, Device, Gesture, Hand};
use crate::platform::Role;
use crate::strings::Strings;

/// The ghost finger pulls this many times, and then holds its pose so that the screen can rest.
const GHOST_PULLS: f32 = 3.0;

pub fn show(ui: &mut Ui, play: &Play, table: &TableView, shared: &Shared) {
    let places = Places::new(ui, table);
    let mut board = Board::within(places.board, table.position.kit(), table.near);
    let drill = table.drill;
    let guided = drill.filter(|drill| matches!(drill.name, DrillName::Guide(_)));

    let is_face_to_face = shared.is_face_to_face(table);
    let hand = table.hand(board.view.magnified(ui.zoom.into()));
    let (aiming, position) = (&play.aiming, table.position);
    let aim = hand.map_or(table.other_aim, |hand| aiming.aim(&hand));
    let selected = hand.and_then(|hand| aiming.selected(&hand)).or(aim.map(|aim| aim.stone));

    if drill.is_none() {
        plates::show_backing(ui, &places, table);
    }
    board.pulled = aim;
    board.scene(ui, position, table.shot, |ui| {
        if let Some(drill) = drill {
            if let Some(circle) = drill.drill.park {
                board.circle(ui, circle);
            }
            let failed = table.shot.filter(|_| table.may_flick && play.coaching.hint.is_none());
            if let Some(shot) = failed {
                board.paths(ui, shot);
            }
        }
        if table.is_in_tiebreak() {
            board.centre_mark(ui);
        }
        coach::marks(ui, &board, table, &play.coaching);
        match (selected, hand) {
            // The gauge takes the ring's place.
            _ if aim.is_some() => {}
            (Some(stone), _) => board.selection(ui, position, stone),
            (None, Some(hand)) => {
                for (stone, _) in position.stones_of(hand.side) {
                    board.pickable_ring(ui, position, stone);
                }
            }
            (None, None) => {}
        }
    });
    if let Some(shot) =
        table.shot.filter(|shot| shot.is_sliding() || shot.trajectory.end() == position)
    {
        board.stone_beside(ui, shot);
    }
    if let Some(map) = play.coaching.map() {
        board.best_of_map(ui, position, map);
        coach::legend(ui, places.note);
    }
    hud::show(ui, &places, play, table, aim, shared);
    if drill.is_none() {
        let gaze = aim.map(|aim| board.stone_bounds(position, aim.stone).center());
        let around =
            plates::Around { is_face_to_face, has_map: play.coaching.map().is_some(), gaze };
        plates::show(ui, &places, table, around);
        great_flick(ui, &places, play, table, is_face_to_face);
    }
    if let Some(room) = table.online {
        online::clock_on_plate(ui, &places, table, &room);
    }
    // A game by link, which has neither a room nor a coach, puts the offer among its own buttons.
    if table.may_end_match && (table.online.is_some() || table.coach.is_some()) {
        match_standing::end_button(ui, table, places.end_match);
    } else if table.coach.is_some() && !table.is_shared {
        coach::tools(ui, &places, table, &play.coaching);
    }
    spoken::mirror(ui, board.bounds(), play, table, aim);
    mirror_stones(ui, &board, position, selected);
    let hinted = play.coaching.hint.as_ref().map(|hint| hint.trajectory.flick());
    if let Some(hinted) = hinted.map(Aim::from) {
        board.hint_arrow(ui, position, hinted);
        let label =
            format!("{}: {}", ui.strings.hint, direction(ui.strings, hinted, table.to_move.side()));
        ui.describe("guide", Role::Img, &label, board.stone_bounds(position, hinted.stone));
    }

    if let Some(aim) = aim {
        let hinted_power = hinted.filter(|it| it.stone() == aim.stone).map(|it| it.power());
        board.gauge(ui, position, aim, hinted_power);
        board.arrow(ui, position, aim);
        if hand.is_some() && shared.profile.settings.aim_guide {
            aim_guide(ui, &board, position, aim);
        }
        let label = direction(ui.strings, aim, table.to_move.side());
        ui.describe("aim", Role::Img, &label, board.stone_bounds(position, aim.stone));
    }
    pull(ui, &board, table, aiming.gesture(), aim.is_none());

    if !ui.is_covered {
        ui.page.board = Some(board.view);
        ui.page.takes_aim = true;
        ui.page.is_pulling = aiming.gesture().pull().is_some();
        let own = hand.iter().flat_map(|hand| position.stones_of(hand.side));
        ui.page.stone_targets.extend(own.map(|(_, at)| board.stone_target(at)));

        let untaught = (guided.is_some() || !shared.profile.settings.has_flicked)
            && aiming.device() == Device::Pointer
            && !play.coaching.is_showing();
        if let Some(hand) = hand.filter(|_| untaught && !play.is_touched()) {
            let aim = guided
                .map(|guided| guided.drill.solution.into())
                .or(straight_ahead(&hand, selected));
            let press = Press { offset: Vector::ZERO, pushes: shared.profile.settings.pushes };
            let age = (shared.now - play.turn_opened_at) as f32;
            if let Some(aim) = aim {
                ghost(ui, &board, position, aim, press, age);
            }
        }
    }
}

fn aim_guide(ui: &mut Ui, board: &Board, position: &Position, aim: Aim) {
    if let Some(touch) = position.trajectory(aim.into()).ok().as_ref().and_then(FirstTouch::of) {
        let ghost = board.first_touch(ui, position, aim.stone, &touch);
        ui.describe("first-touch", Role::Img, &ui.strings.aim_guide, ghost);
    }
}

fn pull(ui: &mut Ui, board: &Board, table: &TableView, gesture: &Gesture, cancelling: bool) {
    let zoom = ui.zoom;
    let place = |at: Vector| -> Vec2 { point(at) / zoom };
    if let Some(ring) = gesture.ring() {
        board.pull(ui, place(ring), place(gesture.pull().map_or(ring, |pull| pull.to)));
    }
    if let Some(pull) = gesture.pull().filter(|_| cancelling) {
        board.cancel_mark(ui, table.position.stones()[pull.stone].at());
    }
}

/// The stamp on a flick that has a name, and the offer to share it.
fn great_flick(
    ui: &mut Ui,
    places: &Places,
    play: &Play,
    table: &TableView,
    is_face_to_face: bool,
) {
    let (centre, label) = (places.board.center(), &ui.strings.share_shot);
    let shot = table.shot.filter(|shot| !shot.is_sliding() && !play.is_touched());
    if let Some((shot, feat)) = shot.and_then(|shot| Some((shot, Feat::of(&shot.trajectory)?))) {
        let age = shot.since(shot.trajectory.seconds());
        let faces_far = is_face_to_face && shot.trajectory.side() != table.near;
        ui.turned(faces_far, centre, |ui| stamp(ui, feat, centre, age));
    }
    // In a room the two buttons have one place.
    if table.great_flick.is_none() || table.may_end_match && table.online.is_some() {
        return;
    }
    if places.share.w > ROW {
        ui.button(Tool::ShareShot, label, places.share, Emphasis::Plain);
    } else {
        ui.icon_button(Tool::ShareShot, Icon::Share, label, places.share, Emphasis::Plain);
    }
    ui.draw(Shape::rounded(places.share, theme::RADIUS, theme::VERMILION).outline(1.5));
}

/// The ghost finger's aim: straight ahead with the selected stone, or the one nearest the middle.
fn straight_ahead(hand: &Hand, selected: Option<usize>) -> Option<Aim> {
    let stones = hand.position.stones_of(hand.side);
    let middle =
        stones.min_by(|a, b| a.1.length().total_cmp(&b.1.length())).map(|(stone, _)| stone);
    Some(Aim { stone: selected.or(middle)?, angle: hand.side.straight_ahead(), power: 0.6 })
}

fn ghost(ui: &mut Ui, board: &Board, position: &Position, aim: Aim, press: Press, age: f32) {
    let cycle = Board::GHOST_SECONDS + 0.8;
    let last = GHOST_PULLS * cycle - 0.9;
    let seconds = ui.progress(age, last) * last % cycle;
    board.ghost(ui, position, aim, press, seconds);
}

pub fn mirror_stones(ui: &mut Ui, board: &Board, position: &Position, selected: Option<usize>) {
    let strings = ui.strings;
    ui.describe("board", Role::Img, &strings.board, board.bounds());
    for (number, _) in position.in_play() {
        let mut label = spoken::stone_name(strings, position, number);
        if selected == Some(number) {
            label = strings.selected.fill(&[("stone", &label)]);
        }
        ui.describe(
            format!("stone-{number}"),
            Role::Img,
            &label,
            board.stone_bounds(position, number),
        );
    }
}

fn direction(strings: &Strings, aim: Aim, side: Side) -> String {
    let degrees = Vector::from_angle(aim.angle - side.straight_ahead()).angle().to_degrees();
    let figure = format!("{:.1}", degrees.abs());
    match degrees {
        0.05.. => strings.aim_left.fill(&[("degrees", &figure)]),
        ..-0.05 => strings.aim_right.fill(&[("degrees", &figure)]),
        _ => strings.aim_straight.clone(),
    }
}
