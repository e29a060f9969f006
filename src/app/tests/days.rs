//! Today's shot, its streak and its calendar.

use alkkagi_rules::daily::Puzzle;

use super::layout::check_every_layout;
use super::phone::Phone;
use super::pretend::Pretend;
use super::study::tap_and_settle;
use crate::input::Key;
use crate::platform::Wake;

/// The shot that Home leads to on that date.
fn on(date: &str, mut system: Pretend) -> Phone {
    system.today = date.parse().unwrap();
    system.clipboard = Some(String::new());
    system.files.remove("route.json");
    let mut phone = system.launch();
    let tile = if phone.shows("Save yesterday") { "Save yesterday" } else { "Today’s shot" };
    tap_and_settle(&mut phone, &[tile]);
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
    phone.expect("Jan 31 · Triple");
    phone.flick("Black stone 1", 12.0);

    let mut phone = on("2027-01-31", phone.platform.clone());
    phone.expect("Try 2");
    solve_by_the_hint(&mut phone);
    phone.tap("Share");
    let line = "Alkkagi · Jan 31 · ⚪⚫ Solved on try 2, with help https://home.test";
    assert_eq!(phone.platform.clipboard.as_deref(), Some(line));

    tap_and_settle(&mut phone, &["Try again"]);
    solve_by_the_hint(&mut phone);
    phone.expect("Solved on try 2, with help");
}

#[test]
fn a_day_counts_if_it_is_solved_on_its_date_or_the_next() {
    let mut phone = on("2026-12-31", Pretend::phone());
    phone.platform.today = "2027-01-01".parse().unwrap();
    solve_by_the_hint(&mut phone);
    phone.expect("1-day streak");
    tap_and_settle(&mut phone, &["Today’s shot"]);
    solve_by_the_hint(&mut phone);
    phone.expect("2-day streak");
    check_every_layout(&mut phone);

    let may_be_saved = "Yesterday’s shot still counts if you solve it today.";
    let mut phone = on("2027-01-03", phone.platform.clone());
    phone.expect("Solve this today to keep your 2-day streak.");
    tap_and_settle(&mut phone, &["Past days"]);
    phone.expect(may_be_saved);
    tap_and_settle(&mut phone, &["Jan 2, not solved"]);
    solve_by_the_hint(&mut phone);
    phone.expect("3-day streak");
    phone.tap("Share");
    assert!(phone.platform.clipboard.as_ref().unwrap().contains(" · 🟡🟡🟡 3-day streak "));

    let mut phone = on("2027-01-05", phone.platform.clone());
    assert!(!phone.shows(may_be_saved));
    tap_and_settle(&mut phone, &["Past days", "Jan 3, not solved"]);
    solve_by_the_hint(&mut phone);
    tap_and_settle(&mut phone, &["Back"]);
    phone.expect_all(&[
        "Longest streak: 3",
        "Jan 2, solved",
        "Jan 3, solved later",
        "Solve each day’s shot to build a streak",
    ]);
}

#[test]
fn the_calendar_wakes_at_midnight_and_turns_to_the_new_day() {
    let mut phone = on("2027-01-05", Pretend { midnight_in: Some(120.0), ..Pretend::phone() });
    tap_and_settle(&mut phone, &["Past days"]);
    phone.wait(1.0);
    assert!(phone.platform.wake == Wake::After(120.0) && !phone.shows("Jan 6, not solved"));
    phone.platform.today = "2027-01-06".parse().unwrap();
    phone.wait(120.0);
    phone.expect("Jan 6, not solved");
}

#[test]
fn a_run_goes_on_through_a_restart_until_the_third_miss_and_its_count_is_shared_and_kept() {
    let mut phone = on("2027-01-04", Pretend::phone());
    solve_by_the_hint(&mut phone);
    tap_and_settle(&mut phone, &["Keep going"]);
    let miss = |phone: &mut Phone| {
        phone.flick("Black stone 1", 12.0);
        phone.settle();
    };
    for made in 0..2 {
        phone.expect(&format!("Shot {}", made + 1));
        assert!(!phone.shows("Hint"));
        let puzzle = Puzzle::of_run(phone.platform.today, made);
        phone.play_at(&puzzle.position, puzzle.solution);
        phone.settle();
    }
    miss(&mut phone);
    phone.flick("Black stone 1", 12.0);

    let mut phone = on("2027-01-04", phone.platform.clone());
    tap_and_settle(&mut phone, &["Keep going"]);
    phone.expect_all(&["Shot 3", "2 of 3 misses"]);
    miss(&mut phone);
    phone.expect("Shots made: 2");
    check_every_layout(&mut phone);
    phone.tap("Share");
    let line =
        "Alkkagi · Jan 4 · ⚫ Solved on try 1, with help · ⚫⚫ and 2 more https://home.test";
    assert_eq!(phone.platform.clipboard.as_deref(), Some(line));
    tap_and_settle(&mut phone, &["Try again"]);
    for _ in 0..3 {
        miss(&mut phone);
    }
    phone.expect_all(&["Shots made: 0", "Your best: 2"]);
}

#[test]
fn version_1_of_progress_opens_whole() {
    let sample = include_str!("../../../tests/samples/saves/1/progress.json");
    let mut phone = on("2027-01-31", Pretend::phone().with_file("progress.json", sample));
    phone.expect("Try 4");
    tap_and_settle(&mut phone, &["Past days"]);
    phone.expect("1-day streak");
}
