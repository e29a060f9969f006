//! Where each button leads, and what the router's guards ask on the way.

use std::f64::consts::FRAC_PI_2;

use alkkagi_online::protocol::{Link, SharedShot, Site};
use alkkagi_rules::bot::{self, Falls, Feat, Level, Rank};
use alkkagi_rules::daily::{Date, Day, Puzzle};
use alkkagi_rules::game::{Game, Seat, Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit, Side};

use super::layout::check_every_layout;
use super::network::World;
use super::phone::{FROM_ROWS, Phone, THREE_IN_A_ROW};
use super::pretend::Pretend;
use super::shots::{DOUBLE, shot_in};
use crate::app::board_buttons::Tool;
use crate::app::drills::GUIDE;
use crate::app::table::{LocalGame, LocalTable};
use crate::platform::Event;

/// Runs until any card that follows the last shot is up.
fn come_to_rest(phone: &mut Phone) {
    phone.settle();
    phone.wait(2.0);
    phone.settle();
}

fn won_on_one_device() -> Phone {
    let mut phone = Phone::playing("Two on one device", &THREE_IN_A_ROW);
    phone.play_to_the_last_flick();
    come_to_rest(&mut phone);
    phone
}

#[test]
fn a_running_score_is_not_wiped_unasked_by_any_way_to_a_new_game() {
    let ways: [&[&str]; 3] = [
        &["Home", "Challenge Kkuri"],
        &["Play again", "Pause", "Home", "Friends", "Two on one device", "Start"],
        &["Play again", "Pause", "Home", "Ranks", "Challenge Kkuri"],
    ];
    for way in ways {
        let mut phone = won_on_one_device();
        phone.tap_all(way);
        phone.expect("The score is 1 : 0. A new game starts from 0 : 0.");
        check_every_layout(&mut phone);
        phone.tap("Not now");
        assert_eq!(phone.table().score.black, 1);
        phone.tap_all(&[way[way.len() - 1], "Start the new one"]);
        assert_eq!((phone.navigator.front_name(), phone.table().score.black), ("Game", 0));
    }
}

#[test]
fn home_leads_to_a_result_that_has_not_been_seen_and_names_its_game() {
    let mut phone = Phone::playing("Two on one device", &THREE_IN_A_ROW);
    phone.play_to_the_last_flick();
    phone.tap_all(&["Pause", "Home"]);
    let mut phone = phone.killed_and_restarted();
    assert_eq!(phone.said("waiting-game"), Some("Two on one device"));
    check_every_layout(&mut phone);
    phone.tap("Continue");
    phone.expect("Black wins");
    phone.tap("Home");
    assert!(!phone.killed_and_restarted().shows("Continue"));

    let mut phone = Phone::playing("Play the computer", &["Hard"]);
    phone.tap_all(&["Pause", "Home"]);
    assert_eq!(phone.said("waiting-game"), Some("Computer · Hard"));
}

fn on(date: &str) -> Pretend {
    Pretend { today: date.parse().unwrap(), clipboard: Some(String::new()), ..Pretend::phone() }
}

fn play_puzzle(phone: &mut Phone, puzzle: &Puzzle, is_solved: bool) {
    phone.settle();
    let miss = Flick::nearest(0, -FRAC_PI_2, 0.05);
    phone.play_at(&puzzle.position, if is_solved { puzzle.solution } else { miss });
    come_to_rest(phone);
}

/// Makes that many shots of the day's run, and then misses that often.
fn play_run(phone: &mut Phone, date: Date, made: u32, misses: u32) {
    for shot in 0..made {
        play_puzzle(phone, &Puzzle::of_run(date, shot), true);
    }
    for _ in 0..misses {
        play_puzzle(phone, &Puzzle::of_run(date, made), false);
    }
}

#[test]
fn each_day_keeps_its_best_run_and_its_unfinished_one() {
    let mut phone = on("2027-02-02").launch();
    let (today, earlier) = (phone.platform.today, "2027-01-25".parse().unwrap());
    phone.tap("Today’s shot");
    play_puzzle(&mut phone, &Puzzle::of(today), true);
    phone.tap("Keep going");
    play_run(&mut phone, today, 4, 3);
    phone.tap("Try again");
    play_run(&mut phone, today, 1, 3);
    phone.expect_all(&["Shots made: 1", "Best run of the day: 4"]);
    check_every_layout(&mut phone);
    phone.tap("Share");
    assert!(phone.platform.clipboard.as_ref().unwrap().contains("and 4 more"));
    phone.tap("Try again");
    play_run(&mut phone, today, 2, 1);

    phone.tap_all(&["Back", "Today’s shot"]);
    phone.settle();
    phone.tap_all(&["Past days", "Jan 25, not solved"]);
    play_puzzle(&mut phone, &Puzzle::of(earlier), true);
    phone.tap("Keep going");
    play_run(&mut phone, earlier, 0, 1);
    phone.tap_all(&["Back", "Feb 2, solved"]);
    let mut phone = phone.killed_and_restarted();
    phone.settle();
    phone.expect_all(&["Best run of the day: 4", "Run under way: 2 so far"]);
    check_every_layout(&mut phone);
    phone.tap("Keep going");
    phone.settle();
    phone.expect_all(&["Shot 3", "1 of 3 misses"]);
}

/// Plays the first rank with Master's flicks, until the one that wins has been let go.
fn beat_first_rank(phone: &mut Phone) {
    for _ in 0..60 {
        come_to_rest(phone);
        if phone.table().outcome.is_some() {
            return;
        }
        let table = phone.table();
        let goal = bot::Goal::of(table.setup);
        phone.play(bot::coach::hint(table.position, Side::Black, goal).unwrap());
        if phone.shared.tables.local.as_ref().unwrap().game().loss_if_replaced().is_none() {
            return;
        }
    }
    panic!("the game did not end");
}

#[test]
fn the_coach_is_off_once_a_game_is_decided_and_a_rank_is_opened_only_once() {
    let mut phone = Pretend::phone().launch();
    phone.tap("Challenge Kkuri");
    beat_first_rank(&mut phone);
    assert!(phone.table().is_sliding() && phone.page.button("Map").is_none());
    phone.navigate(|navigator, cx| navigator.press(&Tool::Map, cx));
    come_to_rest(&mut phone);
    phone.expect("Next up: 8 kyu");
    assert_eq!(phone.said("note"), None);
    let mut phone = phone.killed_and_restarted();
    phone.expect("Next up: 8 kyu");

    phone.tap_all(&["Home", "Ranks", "9 kyu, Kkuri, beaten", "Challenge Kkuri"]);
    beat_first_rank(&mut phone);
    come_to_rest(&mut phone);
    phone.expect_all(&["You win", "Play again"]);
    assert_eq!(phone.shared.profile.progress.highest_open_rank(), Rank::new(2).unwrap());
}

#[test]
fn on_one_device_the_best_flick_may_be_the_losers_and_its_picture_and_review_share_it() {
    let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
    phone.platform.clipboard = Some(String::new());
    phone.play(Flick::nearest(2, FRAC_PI_2 + 0.08, 1.0));
    let double = phone.table().shot.unwrap().trajectory.clone();
    assert_eq!(Feat::of(&double), Some(Feat::Double));
    // Black then flicks its own stones off, while White only nudges.
    while phone.table().outcome.is_none() {
        come_to_rest(&mut phone);
        let table = phone.table();
        let side = table.to_move.side();
        let first = table.position.stones_of(side).next().filter(|_| table.may_flick);
        if let Some((stone, _)) = first {
            phone.play(Flick::nearest(
                stone,
                -FRAC_PI_2,
                if side == Side::Black { 1.0 } else { 0.03 },
            ));
        }
    }
    phone.expect_all(&["White wins", "The best flick · Double"]);
    check_every_layout(&mut phone);
    for way in [&["Share this shot"][..], &["Review", "Share this shot"]] {
        phone.platform.clipboard = Some(String::new());
        phone.tap_all(way);
        let shared = shot_in(phone.platform.clipboard.as_ref().unwrap());
        assert_eq!(shared.trajectory().flick(), double.flick());
    }
    check_every_layout(&mut phone);
}

#[test]
fn repeating_a_shared_one_for_one_solves_it() {
    let opening = Setup::default().opening();
    let shot = opening.trajectory(Flick::nearest(2, FRAC_PI_2 + 0.08, 0.8)).unwrap();
    assert_eq!(Falls::between(&opening, shot.end(), Side::Black), Falls { taken: 1, lost: 1 });
    let mut phone = Pretend::phone().launch();
    phone.send(Event::Link(Link::Shot(SharedShot::of(&shot).unwrap()).url(&Site::App)));
    phone.settle();
    phone.tap("Try it yourself");
    phone.play_at(&opening, shot.flick());
    come_to_rest(&mut phone);
    phone.expect("Solved");
}

#[test]
fn save_yesterday_leads_to_yesterdays_shot_and_then_to_todays() {
    let mut phone = on("2027-02-05").launch();
    for date in ["2027-02-01", "2027-02-02", "2027-02-03"].map(|it| it.parse().unwrap()) {
        phone
            .shared
            .profile
            .progress
            .note_day(date, Day { tries: 1, helped: false, solved_on: Some(date) });
    }
    phone.frame();
    check_every_layout(&mut phone);
    phone.tap("Save yesterday");
    phone.settle();
    assert!(phone.said("status").unwrap().starts_with("Feb 4"));
    phone.expect("Solve this today to keep your 3-day streak.");
    check_every_layout(&mut phone);
    play_puzzle(&mut phone, &Puzzle::of("2027-02-04".parse().unwrap()), true);
    phone.expect("4-day streak");
    phone.tap("Today’s shot");
    phone.settle();
    assert!(phone.said("status").unwrap().starts_with("Feb 5"));
}

#[test]
fn a_finished_retry_is_in_replays_and_opens_no_rank() {
    // White has flicked two of its three stones off, and the last stands opposite Black's.
    let mut from = Game::new(Setup::new(Kit::Classic, Seating::Singles, 3), Seat::FIRST);
    for (stone, power) in [(0, 0.03), (3, 1.0), (2, 0.03), (5, 1.0)] {
        from.flick(Flick::nearest(stone, FRAC_PI_2, power)).unwrap();
    }
    for opponent in [Level::Easy.into(), Rank::FIRST.into()] {
        let mut phone = Pretend::phone().launch();
        phone.shared.tables.retry =
            Some(LocalTable::new(LocalGame::retry(from.clone(), Side::Black, opponent, 1)));
        phone.go(crate::app::screen::Go::Open(crate::app::route::Route::Retry));
        phone.frame();
        phone.play_at(from.position(), Flick::nearest(1, FRAC_PI_2, 0.7));
        come_to_rest(&mut phone);
        phone.tap_all(&["Back", "Learn", "Replays"]);
        assert!(phone.said("notes-0").unwrap().ends_with("Retry"));
        assert_eq!(phone.shared.profile.progress.ranks_beaten, 0);
    }
}

#[test]
fn a_newcomer_who_comes_by_a_shared_shot_is_offered_the_guide() {
    let mut phone = Pretend::phone().launch_without_skipping_guide();
    phone.send(Event::Link(DOUBLE.to_owned()));
    phone.settle();
    let mut gone_back = phone.platform.clone().launch_without_skipping_guide();
    gone_back.tap_all(&["Back", "Learn to flick"]);
    gone_back.expect("First flicks · 1 of 3");

    phone.tap("Try it yourself");
    let shot = shot_in(DOUBLE).trajectory();
    phone.play_at(shot.start(), shot.flick());
    come_to_rest(&mut phone);
    phone.tap_all(&["Learn to flick", "Skip"]);
    phone.expect("Challenge Kkuri");
}

#[test]
fn each_step_of_the_guide_teaches_its_own_thing_to_a_player_who_pushes() {
    let settings =
        |step| format!(r#"{{"version":3,"data":{{"pushes":true,"guide_step":{step}}}}}"#);
    let mut tasks: Vec<_> = (0..GUIDE.len())
        .map(|step| Pretend::phone().with_file("settings.json", settings(step)))
        .map(|system| system.launch_without_skipping_guide().said("task").unwrap().to_lowercase())
        .collect();
    tasks.dedup();
    assert!(tasks.len() == 3 && tasks.iter().all(|it| it.contains("push") && !it.contains("pull")));
}

#[test]
fn a_nickname_that_is_too_long_leaves_the_old_one() {
    let mut phone = Pretend::phone().launch();
    phone.tap_all(&["Settings", "Your name"]);
    phone.send(Event::Answered("Mina".to_owned()));
    phone.tap_all(&["Back", "Your name"]);
    for _ in 0..4 {
        phone.send(Event::Erase);
    }
    for letter in "Abcdefghijklmnopqrst".chars() {
        phone.send(Event::Typed(letter.to_string()));
    }
    phone.tap("Back");
    let name = phone.killed_and_restarted().shared.profile.settings.name.unwrap();
    assert_eq!(name.nickname.unwrap().as_str(), "Mina");
}

#[test]
fn a_pasted_link_opens_from_any_screen_and_a_dialogs_answer_is_never_one() {
    for way in [&[][..], &["Learn"], &["Settings"], &["Play the computer", "Start"]] {
        let mut phone = Pretend::phone().launch();
        phone.tap_all(way);
        let screen = phone.navigator.front_name();
        phone.send(Event::Answered(DOUBLE.to_owned()));
        assert_eq!(phone.navigator.front_name(), screen);
        phone.send(Event::Pasted(DOUBLE.to_owned()));
        assert_eq!(phone.navigator.front_name(), "SentShot");
    }
}

#[test]
fn a_message_that_reaches_the_wrong_screen_does_nothing() {
    let mut world = World::playing(2, &[]);
    let messages: Vec<_> =
        Pretend::phone().launch().page.buttons.into_iter().map(|it| it.message).collect();
    for message in messages {
        world[0].navigate(|navigator, cx| navigator.press(&*message, cx));
    }
    world.run(0.2);
    world[0].expect("Your turn");
}
