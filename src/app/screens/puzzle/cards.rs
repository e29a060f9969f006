//! The cards for a puzzle that has been solved and a run that is over, and the line that is shared.

use alkkagi_rules::daily::Date;
use macroquad::math::vec2;

use super::Message;
use crate::app::paint::{confetti, in_rays};
use crate::app::play::drill::stars;
use crate::app::profile::Profile;
use crate::app::saves::{DayRuns, Progress};
use crate::app::shared::{Context, Shared};
use crate::app::table::{DrillTable, Run};
use crate::app::ui::theme::{self, GOLD, INK, alpha};
use crate::app::ui::{
    Block, Emphasis, Shape, Ui, button, column, paragraph, picture, say, small_buttons, status,
};
use crate::platform::Role;
use crate::strings::Strings;

// The stones of the shared line.
const MISSED: &str = "⚪";
const SOLVED: &str = "⚫";
const STREAK_DAY: &str = "🟡";
const LONGEST_ROW: usize = 7;

fn title<'a>(text: &str) -> Block<'a> {
    say("title", Role::Heading, text, theme::HEADING.sized(30.0))
}

/// A number on a gold stone.
fn medal<'a>(age: f32, number: usize) -> Block<'a> {
    in_rays(age, move |ui, centre, radius| {
        ui.draw(Shape::disc(centre, radius, GOLD).fading_to(theme::DEEP_GOLD));
        ui.draw(Shape::disc(centre, 0.88 * radius, alpha(INK, 0.4)).outline(1.5));
        let figures = number.to_string();
        let size = (radius * 2.2 / figures.len().max(2) as f32).round();
        ui.centred_text(&figures, centre, theme::LABEL.sized(size).coloured(INK));
    })
}

pub fn drill(ui: &mut Ui, age: f32, table: &DrillTable, is_last: bool) {
    let (strings, earned) = (ui.strings, table.stars());
    let best =
        if table.tries.is_first_go { &strings.three_stars } else { &strings.three_stars_again };
    let advice = [&strings.one_star, &strings.two_stars, best][usize::from(earned) - 1];
    let (onward, text) =
        if is_last { (Message::Home, &strings.done) } else { (Message::Next, &strings.next) };
    let earnings = picture(vec2(0.0, 48.0), 0.0, move |ui, strip| {
        stars(ui, strip.center(), 22.0, earned.into());
        let count = strings.stars_of.fill(&[("stars", &earned), ("total", &3)]);
        ui.describe("stars", Role::Img, &count, strip);
    });
    ui.card(
        age,
        vec![
            earnings,
            title(&strings.solved),
            status("advice", advice, theme::CAPTION.sized(14.0), 1),
            button(onward, text, Emphasis::Main),
            small_buttons(&[
                (Message::Back, &strings.drills),
                (Message::TryAgain, &strings.try_again),
            ]),
        ],
    );
}

/// A newcomer who came by a shared shot is offered the guide.
pub fn shared(ui: &mut Ui, age: f32, table: &DrillTable, profile: &Profile) {
    let (strings, tries) = (ui.strings, table.tries);
    let onward = match profile.guide_step() {
        Some(_) => (Message::Guide, strings.learn_to_flick.as_str()),
        None => (Message::Home, strings.lets_play.as_str()),
    };
    let choices = [onward, (Message::TryAgain, &strings.try_again)];
    ui.dialog(age, &strings.solved, &strings.solved_at(tries.count, tries.helped), &choices);
}

pub fn missed_chance(ui: &mut Ui, age: f32, table: &DrillTable, has_rematch: bool) {
    let (strings, tries) = (ui.strings, table.tries);
    let choices = [(Message::Rematch, strings.play_again.as_str()), (Message::Back, &strings.back)];
    let choices = &choices[usize::from(!has_rematch)..];
    ui.dialog(age, &strings.solved, &strings.solved_at(tries.count, tries.helped), choices);
}

/// The streak that this day is part of.
fn streak_with(date: Date, today: Option<Date>, progress: &Progress) -> usize {
    let is_part =
        |today: &Date| progress.counts(date) && (0..=1).contains(&(*today - date).num_days());
    today.filter(is_part).map_or(0, |today| progress.streak(today))
}

pub fn day(ui: &mut Ui, age: f32, date: Date, shared: &Shared) {
    let (strings, progress, today) = (ui.strings, &shared.profile.progress, shared.today(ui));
    let (day, streak) = (progress.day(date), streak_with(date, today, progress));
    let standing = match streak {
        0 => strings.date(date),
        days => strings.streak.fill(&[("days", &days)]),
    };
    let words = column(
        0.0,
        vec![
            title(&strings.solved),
            paragraph("streak", &standing, theme::LABEL.coloured(GOLD)),
            status("result", &strings.solved_at(day.tries, day.helped), theme::BODY.sized(15.0), 1)
                .only_if(day.tries > 0),
            paragraph("yesterday", &strings.yesterday_open, theme::CAPTION.coloured(GOLD))
                .only_if(today.is_some_and(|today| progress.day_to_save(today).is_some())),
            runs(strings, progress.runs_of(date)),
        ],
    );
    let others = [
        (Message::Share(date), strings.share.as_str()),
        (Message::PastDays, &strings.past_days),
        (Message::TryAgain, &strings.try_again),
        (Message::Back, &strings.back),
    ];
    // Once yesterday has been saved, today's shot is the next thing to do.
    let is_next =
        |today: &Date| date.succ_opt() == Some(*today) && progress.day(*today).solved_on.is_none();
    let main = match today.filter(is_next) {
        Some(today) => button(Message::Day(today), &strings.todays_shot, Emphasis::Main),
        None => button(Message::KeepGoing(date), &strings.run.keep_going, Emphasis::Main),
    };
    let buttons = column(6.0, vec![main, small_buttons(&others)]);
    ui.picture_card(
        age,
        Block::default(),
        medal(age, streak).only_if(streak > 1),
        vec![words, buttons],
    );
    if streak > 1 {
        confetti(ui, age);
    }
}

/// The day's best run, and the one that is under way.
fn runs<'a>(strings: &Strings, DayRuns { best, unfinished }: DayRuns) -> Block<'a> {
    let (words, style) = (&strings.run, theme::CAPTION.sized(14.0));
    let under_way = unfinished.map(|run| words.under_way.fill(&[("count", &run.made)]));
    column(
        0.0,
        vec![
            paragraph("day-best", &words.day_best.fill(&[("count", &best)]), style)
                .only_if(best > 0),
            under_way.map(|text| paragraph("under-way", &text, style)).unwrap_or_default(),
        ],
    )
}

pub fn run(ui: &mut Ui, age: f32, run: Run, progress: &Progress) {
    let (strings, words) = (ui.strings, &ui.strings.run);
    let is_best = run.made > 0 && run.made >= progress.best_run;
    let is_bettered = progress.runs_of(run.date).best > run.made;
    let best = words.best.fill(&[("count", &progress.best_run)]);
    ui.picture_card(
        age,
        Block::default(),
        medal(age, run.made as usize).only_if(is_best),
        vec![
            title(&words.over.fill(&[("count", &run.made)])),
            column(
                0.0,
                vec![
                    runs(strings, progress.runs_of(run.date)).only_if(is_bettered),
                    status("best", &best, theme::BODY, 1),
                ],
            ),
            button(Message::Share(run.date), &strings.share, Emphasis::Main),
            small_buttons(&[
                (Message::Back, &strings.back),
                (Message::KeepGoing(run.date), &strings.try_again),
            ]),
        ],
    );
}

/// A row for the shared line. A long one is cut short, since the figure stands beside it.
fn stones(stone: &str, count: usize) -> String {
    stone.repeat(count.min(LONGEST_ROW)) + if count > LONGEST_ROW { "…" } else { "" }
}

/// Shares how the day went, and nothing that would give a shot away.
pub fn share(date: Date, cx: &mut Context) {
    let (strings, progress) = (cx.strings(), &cx.profile.progress);
    let (day, streak) = (progress.day(date), streak_with(date, cx.profile.today, progress));
    let tries = match day.tries.checked_sub(1) {
        Some(misses) => format!("{}{SOLVED} ", stones(MISSED, misses as usize)),
        // The count is no longer known.
        None => String::new(),
    };
    let result = tries + &strings.solved_at(day.tries, day.helped);
    let made = progress.runs_of(date).best as usize;
    let (run, days) =
        (strings.run.in_line.fill(&[("count", &made)]), strings.streak.fill(&[("days", &streak)]));
    let parts = [
        Some(strings.day_line.fill(&[("date", &strings.date(date)), ("result", &result)])),
        (made > 0).then(|| format!("{} {run}", stones(SOLVED, made))),
        (streak > 1).then(|| format!("{} {days}", stones(STREAK_DAY, streak))),
    ];
    let site = cx.home_site().base().map(|base| format!(" {base}")).unwrap_or_default();
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ") + &site;
    cx.share_text(&text, &strings.copied, &strings.cannot_copy_line);
}
