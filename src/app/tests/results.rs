//! What a game's screen says comes from its record, and so is the same after a restart.

use std::f64::consts::FRAC_PI_2;

use alkkagi_rules::bot::{self, Dice, Feat, Goal, Level, Thought, Tuning, coach};
use alkkagi_rules::game::{Game, Seat, Setup};
use alkkagi_rules::physics::{Flick, Side};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::matches::win_match;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::app::table::{LocalGame, LocalTable};
use crate::platform::Event;

/// The nodes that speak of the result, the score, help and stamps.
const CLAIMS: [&str; 11] = [
    "title",
    "beaten",
    "best",
    "reason",
    "stones",
    "games",
    "note",
    "need",
    "score",
    "helped",
    "count-black",
];

fn flick_well(phone: &mut Phone, dice: &mut Dice) {
    let table = phone.table();
    let thought = Thought::for_turn(
        Level::Normal.into(),
        table.setup,
        table.position,
        table.to_move.side(),
        Tuning::default(),
    );
    phone.play(thought.unwrap().finish(dice).played);
}

fn come_to_rest(phone: &mut Phone) {
    phone.settle();
    phone.wait(3.0);
    phone.settle();
}

#[test]
fn after_any_input_the_screen_says_what_a_fresh_start_from_the_saves_says() {
    let starts: [&[&str]; 3] = [
        &["Challenge Kkuri"],
        &["Friends", "Two on one device", "Match", "A stone more for White", "Start"],
        &["Play the computer", "Scatter", "Start"],
    ];
    let ids = [
        "Coach",
        "Map",
        "Undo",
        "GoOn",
        "PlayAgain",
        "GoAhead",
        "NotNow",
        "Pause",
        "Coach(Map)",
        "Coach(Undo)",
        "Resume",
        "Home",
        "Continue",
        "Challenge",
    ];
    let mut results = 0;
    for (seed, start) in (0..).zip(starts) {
        let (mut system, dice) = (Pretend::phone(), &mut bot::dice(seed));
        system.preferences.reduced_motion = true;
        let mut phone = system.launch();
        phone.tap_all(start);
        for step in 0..150 {
            let possible: Vec<_> =
                ids.iter().filter(|id| phone.page.button(id).is_some()).collect();
            match possible.choose(dice) {
                _ if phone.page.board.is_some()
                    && phone.table().may_flick
                    && dice.random_bool(0.85) =>
                {
                    flick_well(&mut phone, dice)
                }
                Some(id) => phone.activate(id),
                None => phone.send(Event::Back),
            }
            come_to_rest(&mut phone);
            // The map's legend takes the place of the score.
            if phone.navigator.front_name() == "Game" && phone.said("legend").is_none() {
                let mut fresh = phone.platform.clone().launch();
                come_to_rest(&mut fresh);
                assert_eq!(
                    CLAIMS.map(|id| phone.said(id)),
                    CLAIMS.map(|id| fresh.said(id)),
                    "step {step} of seed {seed}"
                );
                assert_eq!(phone.table().was_helped(), fresh.table().was_helped());
                results += usize::from(phone.shows("Review"));
            }
        }
    }
    assert!(results > 10, "only {results} results were compared");
}

#[test]
fn a_first_result_has_one_score_and_only_the_players_own_flick() {
    let mut phone = Phone::playing("Play the computer", &["Scatter"]);
    win_match(&mut phone);
    let count = |mark| phone.nodes().iter().filter(|node| node.label.contains(mark)).count();
    assert_eq!([count(" : "), count("Share this shot"), count("Your best flick")], [1, 1, 1]);

    let mut phone = Phone::playing("Play the computer", &["Hard"]);
    while phone.table().outcome.is_none() {
        let (stone, _) = phone.table().position.stones_of(Side::Black).next().unwrap();
        phone.play(Flick::nearest(stone, FRAC_PI_2, 0.03));
        come_to_rest(&mut phone);
    }
    assert!(phone.shows("The computer wins") && phone.said("best").is_none());
}

#[test]
fn a_clean_sweep_after_a_double_is_the_flick_on_the_card_also_after_going_home() {
    let (mut phone, mut feats) = (Phone::playing("Two on one device", &["One game"]), Vec::new());
    while phone.table().outcome.is_none() {
        let (table, side) = (phone.table(), phone.table().to_move.side());
        let (first, _) = table.position.stones_of(side).next().unwrap();
        phone.play(match side {
            Side::Black => coach::hint(table.position, side, Goal::Margin).unwrap(),
            Side::White => Flick::nearest(first, side.straight_ahead(), 0.03),
        });
        feats.extend(Feat::of(&phone.table().shot.unwrap().trajectory));
        come_to_rest(&mut phone);
    }
    assert!(feats.contains(&Feat::Double) && !feats.contains(&Feat::Triple), "{feats:?}");
    phone.tap_all(&["Home", "Play the computer", "Continue"]);
    phone.expect("The best flick · Clean sweep");
}

#[test]
fn share_this_shot_sends_the_players_own_even_after_a_great_reply() {
    let mut great_replies = 0;
    for seed in 0..6 {
        let mut phone = Phone::playing("Play the computer", &[]);
        let start = Game::new(Setup::default(), Seat::FIRST);
        let game = LocalGame::retry(start, Side::Black, bot::Rank::new(11).unwrap().into(), seed);
        phone.shared.tables.local = Some(LocalTable::new(game));
        phone.frame();
        phone.play(Flick::nearest(2, FRAC_PI_2 + 0.08, 1.0));
        phone.settle();
        let reply = &phone.table().shot.unwrap().trajectory;
        great_replies += usize::from(reply.side() == Side::White && Feat::of(reply).is_some());
        phone.platform.clipboard = Some(String::new());
        phone.tap("Share this shot");
        let shared = super::shots::shot_in(phone.platform.clipboard.as_ref().unwrap());
        assert_eq!(shared.trajectory().side(), Side::Black);
    }
    assert!(great_replies > 0);
}
