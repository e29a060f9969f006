//! Moving to a new phone.

use std::collections::BTreeMap;

use alkkagi_online::protocol::{Link, Secret, Site, Transfer};
use alkkagi_rules::daily::{Date, Day};
use chrono::Days;

use super::layout::check_every_layout;
use super::network::World;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::app::drills::DRILLS;
use crate::platform::Event;

pub const SAMPLE: &str = include_str!("../../../tests/samples/transfers/1.txt");
const PROGRESS: &str = include_str!("../../../tests/samples/saves/2/progress.json");
const SETTINGS: &str = include_str!("../../../tests/samples/saves/2/settings.json");

/// A phone on the day after the last of the sample's days.
fn system() -> Pretend {
    let today = "2027-02-01".parse().unwrap();
    Pretend { clipboard: Some(String::new()), today, ..Pretend::phone() }
}

fn old_phone() -> Phone {
    let system = system().with_file("progress.json", PROGRESS).with_file("settings.json", SETTINGS);
    let mut phone =
        system.with_file("stars.json", r#"{"version":1,"data":{"pull-1":1,"pull-2":3}}"#).launch();
    phone.shared.profile.servers.secrets.insert("home.test".parse().unwrap(), Secret([7; 16]));
    phone.tap_all(&["Settings", "Move to a new phone"]);
    phone
}

fn link_of(phone: &mut Phone) -> String {
    phone.tap("Share");
    phone.platform.clipboard.clone().unwrap()
}

#[test]
fn the_new_phone_asks_keeps_the_better_of_each_thing_and_is_unchanged_by_a_second_time() {
    let mut old = old_phone();
    old.expect("QR code of the link");
    let link = link_of(&mut old);
    let system =
        system().with_file("stars.json", r#"{"version":1,"data":{"pull-1":2,"pull-3":2}}"#);
    let mut new = system.launch_without_skipping_guide();
    new.send(Event::Link(format!("Here: {link}.")));
    check_every_layout(&mut new);
    new.tap("Not now");
    assert_eq!(new.shared.profile.progress.ranks_beaten, 0);

    let bring = |phone: &mut Phone| {
        phone.send(Event::Link(link.clone()));
        phone.tap("Bring it over");
        phone.platform.files.clone()
    };
    assert_eq!(bring(&mut new), bring(&mut new));
    let (new, old) = (new.killed_and_restarted().shared.profile, old.shared.profile);
    assert_eq!(new.stars().take(3).collect::<Vec<_>>(), [2, 3, 2]);
    assert_eq!((new.progress.ranks_beaten, new.progress.best_run), (3, 6));
    assert_eq!((new.progress.days, new.settings.name), (old.progress.days, old.settings.name));
    assert!(new.servers.secrets.is_empty());
}

#[test]
fn the_rating_goes_only_after_a_warning_and_replaces_another_only_after_a_question() {
    let mut old = old_phone();
    old.tap("Take my rating too");
    assert!(old.said("words").unwrap().starts_with("Anyone who gets the link"));
    old.tap("Not now");
    assert!(
        matches!(Link::find(&link_of(&mut old)), Ok(Link::Progress(it)) if it.secrets.is_empty())
    );
    old.tap_all(&["Take my rating too", "Put it in"]);
    let link = link_of(&mut old);
    assert_eq!(Link::find(&link), Link::find(SAMPLE));

    let mut new = system().launch();
    new.shared.profile.servers.secrets.insert("home.test".parse().unwrap(), Secret([9; 16]));
    for (answer, secret) in [("Keep this phone’s", [9; 16]), ("Use the link’s", [7; 16])] {
        new.send(Event::Link(link.clone()));
        new.tap("Bring it over");
        if new.shows("Which name?") {
            new.tap("민아");
        }
        new.tap(answer);
        assert!(new.shared.profile.servers.secrets.values().eq([&Secret(secret)]));
    }
    new.shared.profile.servers.retire_secrets();
    assert_eq!(new.shared.profile.servers.pending_requests().count(), 2, "both can be forgotten");
}

#[test]
fn ten_years_of_days_with_every_drill_fit_in_2000_characters_with_no_long_run_of_letters() {
    let mut old = Pretend { today: "2037-01-02".parse().unwrap(), ..old_phone().platform }.launch();
    let stars = DRILLS.iter().map(|drill| (drill.id.clone(), 3)).collect();
    let first: Date = "2027-01-01".parse().unwrap();
    let day = |(number, date): (u32, Date)| {
        let solved_on =
            [Some(date), date.succ_opt(), None, Some(date + Days::new(2))][number as usize % 4];
        (date, Day { tries: 1 + number % 31, helped: number % 3 == 0, solved_on })
    };
    let days: BTreeMap<_, _> = (0..).zip(first.iter_days().take(3653)).map(day).collect();
    let scores = (0..20).map(|friend| (friend, [300, 200])).collect();
    old.shared.profile.progress.days.clear();
    old.shared.profile.bring_over(Transfer {
        stars,
        scores,
        days: days.clone(),
        ..Transfer::default()
    });
    old.tap_all(&["Take my rating too", "Put it in"]);
    let link = link_of(&mut old);
    let longest_run = link.split(|c: char| !c.is_ascii_alphanumeric()).map(str::len).max();
    assert!(link.len() <= 2000 && longest_run == Some(280), "{} {longest_run:?}", link.len());
    assert!(!old.shows("QR code of the link"));

    let mut new = Pretend { today: old.platform.today, ..system() }.launch();
    new.send(Event::Link(link[..1500].to_owned()));
    new.expect("The link has been cut off. Copy all of it, or ask for it again.");
    new.tap("OK");
    new.send(Event::Link(link));
    new.tap("Bring it over");
    let progress = &new.shared.profile.progress;
    for (date, day) in &days {
        let worth = |day: Day| (day.solved_on.is_some(), day.counts(*date));
        assert_eq!(worth(progress.day(*date)), worth(*day), "{date}");
    }
    assert!(days.iter().rev().take(60).all(|(date, day)| progress.day(*date) == *day));
    assert_eq!(new.shared.profile.stars().sum::<usize>(), 90);
}

#[test]
fn a_day_in_brief_never_replaces_one_in_full() {
    let mut phone =
        Pretend { today: "2028-01-01".parse().unwrap(), ..old_phone().platform }.launch();
    let today = phone.platform.today;
    phone
        .shared
        .profile
        .progress
        .note_day(today, Day { tries: 1, helped: false, solved_on: Some(today) });
    let (link, days) = (link_of(&mut phone), phone.shared.profile.progress.days.clone());
    phone.send(Event::Link(link));
    phone.tap("Bring it over");
    assert_eq!(phone.shared.profile.progress.days, days);
}

#[test]
fn progress_that_nobody_can_have_made_is_refused_with_the_reason() {
    let solved = |date| (date, Day { tries: 1, helped: false, solved_on: Some(date) });
    let days = |count| system().today.iter_days().take(count).map(solved).collect();
    let stars = [("pull-1".to_owned(), 4)].into();
    for (transfer, reason) in [
        (Transfer { ranks_beaten: 255, days: days(12_000), ..Transfer::default() }, "more ranks"),
        (Transfer { ranks_beaten: 13, ..Transfer::default() }, "more ranks"),
        (Transfer { days: days(12_000), ..Transfer::default() }, "have not come yet"),
        (Transfer { stars, ..Transfer::default() }, "more than three stars"),
    ] {
        let mut phone = system().launch();
        phone.send(Event::Link(Link::Progress(transfer).url(&Site::App)));
        assert!(phone.said("words").unwrap().contains(reason), "{:?}", phone.nodes());
        phone.tap("OK");
        assert!(!phone.shared.profile.has_progress());
    }

    // The old phone may be two dates ahead, across the date line.
    let mut phone = system().launch();
    let transfer = Transfer { ranks_beaten: 12, days: days(3), ..Transfer::default() };
    phone.send(Event::Link(Link::Progress(transfer).url(&Site::App)));
    phone.tap("Bring it over");
}

#[test]
fn a_day_that_was_played_by_a_wrong_clock_does_not_spoil_the_link() {
    let mut old = old_phone();
    let later = "2031-05-05".parse().unwrap();
    old.shared
        .profile
        .progress
        .note_day(later, Day { tries: 1, helped: false, solved_on: Some(later) });
    let mut new = system().launch();
    new.send(Event::Link(link_of(&mut old)));
    new.tap("Bring it over");
    assert_eq!(new.shared.profile.progress.days.len(), 1);
}

#[test]
fn in_a_room_on_a_strangers_server_progress_leads_to_the_home_site_or_the_app() {
    let own = r#"{"version":2,"data":{"server":"https://own.test"}}"#;
    for (settings, start) in
        [(Some(own), "https://own.test/progress#"), (None, "alkkagi://progress#")]
    {
        let mut guest = Pretend { has_no_server: true, ..system() };
        guest.files.extend(settings.map(|it| ("settings.json".to_owned(), it.into())));
        let mut world = World::lobby(1, &[]);
        world.add(guest, 1);
        world.open_link(1);
        world[1].tap("Join");
        world.run(4.0);
        world[1].tap_all(&["Menu", "Settings", "Move to a new phone"]);
        let link = link_of(&mut world[1]);
        assert!(link.starts_with(start), "{link}");
    }
}

#[test]
fn no_link_leads_to_a_page_that_a_phone_served() {
    for (is_page_from_phone, start) in [(false, "http://192.168.0.7:2580/#"), (true, "alkkagi://")]
    {
        let page = Some("http://192.168.0.7:2580/".to_owned());
        let mut phone =
            Pretend { has_no_server: true, page, is_page_from_phone, ..system() }.launch();
        phone.tap_all(&["Settings", "Move to a new phone"]);
        assert!(link_of(&mut phone).starts_with(start));
        phone.send(Event::Link(include_str!("../../../tests/samples/replays/1.txt").to_owned()));
        assert!(link_of(&mut phone).starts_with(start));
    }
}
