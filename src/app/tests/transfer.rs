//! Moving to a new phone.

use alkkagi_online::protocol::{Secret, Site, Transfer};
use alkkagi_rules::daily::{Date, Day};

use super::layout::check_every_layout;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::platform::Event;

pub const SAMPLE: &str = include_str!("../../../tests/samples/transfers/1.txt");
const PROGRESS: &str = include_str!("../../../tests/samples/saves/2/progress.json");
const SETTINGS: &str = include_str!("../../../tests/samples/saves/2/settings.json");

fn old_phone() -> Phone {
    let system = Pretend { clipboard: Some(String::new()), ..Pretend::phone() };
    let system = system.with_file("progress.json", PROGRESS).with_file("settings.json", SETTINGS);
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
        Pretend::phone().with_file("stars.json", r#"{"version":1,"data":{"pull-1":2,"pull-3":2}}"#);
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
    assert_eq!(Transfer::find(&link_of(&mut old)).unwrap().secrets, []);
    old.tap_all(&["Take my rating too", "Put it in"]);
    let link = link_of(&mut old);
    assert_eq!(link, SAMPLE.trim());

    let mut new = Pretend::phone().launch();
    new.shared.profile.servers.secrets.insert("home.test".parse().unwrap(), Secret([9; 16]));
    for (answer, secret) in [("Keep this phone’s", [9; 16]), ("Use the link’s", [7; 16])] {
        new.send(Event::Link(link.clone()));
        new.tap_all(&["Bring it over", answer]);
        assert!(new.shared.profile.servers.secrets.values().eq([&Secret(secret)]));
    }
    new.shared.profile.servers.retire_secrets();
    assert_eq!(new.shared.profile.servers.debts().count(), 2, "both can be forgotten");
}

#[test]
fn ten_years_of_days_fit_in_a_link_and_a_cut_one_says_so() {
    let first: Date = "2027-01-01".parse().unwrap();
    let day = |(number, date): (u32, Date)| {
        let solved_on = [Some(date), date.succ_opt(), None][number as usize % 3];
        (date, Day { tries: 1 + number % 31, helped: number % 2 == 0, solved_on })
    };
    let days = (0..).zip(first.iter_days().take(3653)).map(day);
    let transfer = Transfer {
        days: days.filter(|(_, day)| day.tries > 7 || day.tries == 2).collect(),
        ..Transfer::default()
    };
    let link = transfer.link(&Site::App);
    assert!(link.len() < 6000, "{}", link.len());

    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link(link[..4000].to_owned()));
    phone.expect("The link has been cut off. Copy all of it, or ask for it again.");
    phone.tap("OK");
    phone.send(Event::Link(link));
    phone.tap_all(&["Bring it over", "Settings", "Move to a new phone"]);
    assert_eq!(phone.shared.profile.progress.days, transfer.days);
    assert!(!phone.shows("QR code of the link"));
}
