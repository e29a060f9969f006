//! What stands round the board in a drill.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::{Play, places::Places};
use crate::app::drills::{Drill, Lack, Shortfall, Stray};
use crate::app::table::{DrillName, DrillTable, Run, TableView};
use crate::app::ui::theme::{self, GOLD, PANEL, TEXT, mix};
use crate::app::ui::{Shape, Ui};
use crate::platform::Role;
use crate::strings::Strings;

/// "5 · Stop shot"
pub fn title(strings: &Strings, table: &DrillTable) -> String {
    let name = match table.name {
        DrillName::Number(number) => (number + 1).to_string(),
        DrillName::Day(date) => strings.date(date),
        DrillName::Run(run) => {
            return strings.run.shot.fill(&[("number", &run.made.saturating_add(1))]);
        }
        DrillName::Guide(step) => return strings.guide_step.fill(&[("number", &(step + 1))]),
        DrillName::Shared(_) => return strings.try_it_yourself.clone(),
        DrillName::Missed { .. } => return strings.missed_chance.clone(),
    };
    format!("{name} · {}", strings.drill_kinds[&table.drill.kind].title)
}

pub fn misses_left(strings: &Strings, table: &DrillTable) -> String {
    let misses = table.run_as_shown().map_or(0, |run| run.misses);
    strings.run.misses.fill(&[("count", &misses), ("most", &Run::MOST_MISSES)])
}

fn task(strings: &Strings, table: &DrillTable, pushes: bool) -> String {
    let Drill { take, may_lose, ref kind, .. } = table.drill;
    match table.name {
        DrillName::Guide(step) if pushes => strings.guide_push_tasks[step].clone(),
        DrillName::Guide(step) => strings.guide_tasks[step].clone(),
        DrillName::Shared(_) | DrillName::Missed { .. } if may_lose == 0 => {
            strings.shared_task.fill(&[("count", &take)])
        }
        DrillName::Shared(_) | DrillName::Missed { .. } => {
            strings.shared_trade.fill(&[("count", &take), ("lost", &may_lose)])
        }
        DrillName::Number(_) | DrillName::Day(_) | DrillName::Run(_) => {
            strings.drill_kinds[kind].text.clone()
        }
    }
}

/// The task goes where the far side's plate would, and a failed try's cause where ours would.
pub fn beside_board(ui: &mut Ui, places: &Places, view: &TableView, play: &Play, pushes: bool) {
    let Some(table) = view.drill else { return };
    let (strings, has_room_for_note) = (ui.strings, play.coaching.map().is_none());
    let style = theme::BODY.sized(if ui.is_wide() { 13.0 } else { 15.0 });
    ui.paragraph("task", &task(strings, table, pushes), places.plate(view.near.other()), style);
    if let DrillName::Guide(_) = table.name {
        let place = places.plate(view.near);
        return match table.strayed {
            Some(Stray::Backwards) if pushes => ui.warning(&strings.pulled_back, place),
            Some(Stray::Backwards) => ui.warning(&strings.swiped_forward, place),
            Some(Stray::Wide) => ui.warning(&strings.aimed_wide, place),
            None => ui.paragraph("steadied", &strings.guide_steadies, place, theme::CAPTION),
        };
    }
    let (Some(Err(Shortfall { lack, advice })), Some(shot)) = (table.result(), view.shot) else {
        return;
    };
    let cause = match lack {
        Lack::Fault(finding) => strings.finding(finding),
        Lack::TooFew => strings.too_few.clone(),
        Lack::NotParked => strings.not_parked.clone(),
    };
    ui.warning(&cause, places.plate(view.near));
    let nudge = advice.and_then(|advice| strings.nudge(advice, shot.trajectory.flick()));
    if let Some(words) = nudge.filter(|_| has_room_for_note) {
        ui.say("fix", Role::Status, words, places.note, theme::LABEL.sized(14.0).coloured(GOLD));
    }
}

pub fn stars(ui: &mut Ui, centre: Vec2, radius: f32, earned: usize) {
    for index in 0..3 {
        let centre = centre + vec2((index as f32 - 1.0) * 2.3 * radius, 0.0);
        let colour = if index < earned { GOLD } else { mix(PANEL, TEXT, 0.18) };
        for point in 0..5_u8 {
            let along = Vec2::from_angle((f32::from(point) / 5.0 - 0.25) * TAU);
            ui.draw(Shape::wedge(centre, centre + along * radius, radius * 0.82, colour));
        }
    }
}
