//! The marks and the stones that a rank gives.

use alkkagi_rules::bot::{self, Mark, Rank, Thought, Tuning};
use alkkagi_rules::physics::Side;

use super::phone::Phone;
use super::pretend::Pretend;
use crate::app::ui::{Kind, Look};
use crate::platform::Event;
use crate::strings::{Language, Strings};

/// Plays by touch as a strong rank would. Returns the most stones that one of our flicks took.
fn play(phone: &mut Phone) -> usize {
    let mut most = 0;
    phone.settle();
    while phone.table().outcome.is_none() {
        let position = phone.table().position.clone();
        let thought =
            Thought::new(Rank::new(10).unwrap().into(), &position, Side::Black, Tuning::default());
        let flick = thought.unwrap().finish(&mut bot::dice(1)).intended;
        let left = position.trajectory(flick).unwrap().end().count(Side::White);
        most = most.max(position.count(Side::White) - left);
        phone.play(flick);
        phone.settle();
    }
    phone.wait(2.0);
    most
}

pub fn win(phone: &mut Phone) -> usize {
    let most = play(phone);
    assert_eq!(phone.table().outcome.unwrap().winner, Some(Side::Black));
    most
}

#[test]
fn each_of_the_first_six_ranks_leads_to_the_next_on_a_small_phone() {
    let mut phone = Pretend::sized(360.0, 640.0).launch();
    for rank in Rank::all().take(6) {
        phone.tap(&format!("Challenge {}", Strings::of(Language::English).rank_name(rank)));
        assert_eq!(phone.table().setup.kit(), rank.setup().kit());
        for _ in 0..5 {
            play(&mut phone);
            if !phone.shows("Play again") {
                break;
            }
            phone.tap("Play again");
        }
        assert_eq!(phone.shared.profile.progress.ranks_beaten, rank.number());
    }
}

fn has_slate(phone: &Phone) -> bool {
    phone.page.shapes.iter().any(|it| matches!(it.kind, Kind::Stone { look: Look::Slate, .. }))
}

#[test]
fn marks_are_earned_by_what_happened_and_the_opener_stays_for_another_game() {
    let mut phone = Pretend::phone().launch();
    phone.tap("Ranks");
    phone.expect_all(&["Win: not yet", "Win with a double: not yet", "Win going second: not yet"]);
    assert!(!phone.shows("Go second"));
    phone.tap("Challenge Kkuri");
    let mut most = win(&mut phone);
    let has = |phone: &Phone, mark| phone.shared.profile.progress.has_mark(Rank::FIRST, mark);
    assert_eq!([Mark::Double, Mark::Second].map(|mark| has(&phone, mark)), [most > 1, false]);
    phone.expect("Your new river rock stones are in Ranks");

    phone.tap_all(&["Home", "Ranks", "9 kyu, Kkuri, beaten", "Go second"]);
    for _ in 0..10 {
        assert_eq!(phone.table().to_move.side(), Side::White);
        assert_eq!(has(&phone, Mark::Double), most > 1);
        most = most.max(win(&mut phone));
        phone.tap("Play again");
        if most > 1 {
            break;
        }
    }
    let mut phone = phone.killed_and_restarted();
    phone.tap_all(&["Pause", "Home", "Ranks", "9 kyu, Kkuri, beaten"]);
    phone.expect_all(&["Win: earned", "Win with a double: earned", "Win going second: earned"]);
}

#[test]
fn a_set_replaces_slate_and_shell_and_moves_to_a_new_phone_with_the_marks() {
    let progress = r#"{"version":3,"data":{"drills_begun":[],"days":{},"ranks_beaten":2,"marks":[[2,"second"]]}}"#;
    let mut old = Pretend::phone().with_file("progress.json", progress).launch();
    assert!(has_slate(&old));
    old.tap("Ranks");
    assert!(!old.shows("Play with earthenware"), "its rank is not beaten");
    old.tap_all(&["8 kyu, Mongsil, beaten", "Play with chestnut", "Back"]);
    let old = old.killed_and_restarted();
    assert!(!has_slate(&old));

    let mut new = Pretend::phone().launch();
    new.send(Event::Link(format!("alkkagi://progress#{}", old.shared.profile.transfer())));
    new.activate("Bring");
    new.wait(1.0);
    assert!(!has_slate(&new));
    new.tap_all(&["Ranks", "8 kyu, Mongsil, beaten"]);
    new.expect_all(&["Win with a double: not yet", "Win going second: earned"]);
    new.tap_all(&["Play with chestnut", "Back"]);
    assert!(has_slate(&new));
}
