//! Today's shot, its streak and its calendar.

use super::phone::{Phone, Pretend};
use super::study::tap_and_settle;
use crate::input::Key;

fn on(date: &str, mut system: Pretend) -> Phone {
    system.today = date.parse().unwrap();
    system.clipboard = Some(String::new());
    let mut phone = system.launch();
    tap_and_settle(&mut phone, &["Today’s shot"]);
    phone
}

fn solve_by_the_hint(phone: &mut Phone) {
    phone.tap("Hint");
    phone.press(&[Key::Confirm]);
    phone.settle();
}

#[test]
fn tries_are_counted_across_a_restart_and_the_shared_line_tells_only_of_them() {
    let mut phone = on("2027-01-31", Pretend::phone());
    tap_and_settle(&mut phone, &["Play today’s shot"]);
    phone.expect("Jan 31 · Triple");
    phone.flick("Black stone 1", 12.0);

    let mut phone = on("2027-01-31", phone.platform.clone());
    tap_and_settle(&mut phone, &["Play today’s shot"]);
    phone.expect("Try 2");
    solve_by_the_hint(&mut phone);
    phone.tap("Share");
    let line = "Alkkagi · Jan 31 · Solved at try 2, with help https://home.test";
    assert_eq!(phone.platform.clipboard.as_deref(), Some(line));

    tap_and_settle(&mut phone, &["Try again"]);
    solve_by_the_hint(&mut phone);
    phone.expect("Solved at try 2, with help");
}

#[test]
fn a_streak_is_of_days_solved_on_the_day_and_lasts_until_one_is_missed() {
    let mut system = Pretend::phone();
    for (date, streak) in [("2026-12-31", "1-day streak"), ("2027-01-01", "2-day streak")] {
        let mut phone = on(date, system);
        tap_and_settle(&mut phone, &["Play today’s shot"]);
        solve_by_the_hint(&mut phone);
        phone.expect(streak);
        system = phone.platform.clone();
    }
    let mut phone = on("2027-01-02", system);
    phone.expect("2-day streak");
    assert!(!phone.shows("Jan 3, not solved"));

    phone.platform.today = "2027-01-03".parse().unwrap();
    phone.wait(1.0);
    tap_and_settle(&mut phone, &["Jan 2, not solved"]);
    solve_by_the_hint(&mut phone);
    tap_and_settle(&mut phone, &["Back"]);
    for label in ["Jan 1, solved", "Jan 2, solved later", "Solve each day’s shot to build a streak"]
    {
        phone.expect(label);
    }
}

#[test]
fn version_1_of_progress_opens_whole() {
    let sample = include_str!("../../../tests/samples/saves/1/progress.json");
    let mut phone = on("2027-01-31", Pretend::phone().with_file("progress.json", sample));
    phone.expect("1-day streak");
    tap_and_settle(&mut phone, &["Play today’s shot"]);
    phone.expect("Try 4");
}
