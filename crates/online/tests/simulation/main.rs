//! Whole online games on a virtual clock, with everything going wrong. The [`Client`]s,
//! [`Session`]s and [`OpenRoom`]s are real; the network, the store and the processes are pretend.
//!
//! `SEEDS=100000` runs that many games, and a fifth as many each of evenings, quick matches and
//! parties. `SEED=7` runs one, and prints all that happens in it.
//!
//! [`OpenRoom`]: alkkagi_online::room::OpenRoom
//! [`Client`]: alkkagi_online::client::Client
//! [`Session`]: alkkagi_online::session::Session

mod agenda;
mod guest_book;
mod ledger;
mod machine;
mod mingling;
mod mishaps;
mod network;
mod peers;
mod phone;
mod player;
mod process;
mod run;
mod server;
mod store;
mod tally;
mod turn_timer;
mod world;

use std::{env, panic, thread};

use ledger::Breach;
use run::Run;
use tally::Tally;
use world::{Fault, Plan};

const USUAL_SEEDS: u64 = 200;
const SEEDS_A_PLAN: u64 = 1_000_000;
const PLANS: [Plan; 4] = [Plan::Game, Plan::Evening, Plan::QuickMatch, Plan::Party];

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}

/// Seeds below a million play a plain game, and each later million has another plan.
fn plan_of(seed: u64) -> Plan {
    PLANS[(seed / SEEDS_A_PLAN) as usize]
}

/// Returns what went wrong as well.
fn play(seeds: impl Iterator<Item = u64>, is_traced: bool) -> (Tally, Vec<(u64, String)>) {
    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    for seed in seeds {
        match panic::catch_unwind(|| Run::new(seed, plan_of(seed), None, is_traced).finish()) {
            Ok((seen, breaches)) => {
                tally.add(&seen);
                failures.extend(breaches.first().map(|breach| (seed, format!("{breach:?}"))));
            }
            Err(_) => failures.push((seed, "a panic".into())),
        }
    }
    (tally, failures)
}

#[test]
fn no_flick_is_lost_or_repeated_no_seat_is_stolen_screens_agree_and_no_game_sticks() {
    if let Some(seed) = setting("SEED") {
        return assert_eq!(play(seed..=seed, true).1, []);
    }
    let (seeds, threads) =
        (setting("SEEDS").unwrap_or(USUAL_SEEDS), thread::available_parallelism().unwrap().get());
    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    thread::scope(|scope| {
        let others = (1..PLANS.len() as u64)
            .flat_map(move |plan| (0..seeds / 5).map(move |seed| plan * SEEDS_A_PLAN + seed));
        let all = (0..seeds).chain(others);
        let share = |first| {
            let share = all.clone().skip(first).step_by(threads);
            scope.spawn(move || play(share, false))
        };
        for worker in (0..threads).map(share).collect::<Vec<_>>() {
            let (seen, failed) = worker.join().unwrap();
            tally.add(&seen);
            failures.extend(failed);
        }
    });
    println!("{seeds} seeds\n{tally}");
    failures.sort();
    failures.iter().take(20).for_each(|(seed, failure)| println!("SEED={seed}: {failure}"));
    assert!(failures.is_empty(), "{} seeds failed", failures.len());
    assert_eq!(tally.never_seen(), [], "these seeds are too few or too gentle");
}

/// Each has what the usual seeds lack.
#[test]
fn rare_seeds_stay_mended() {
    let cases: [(&str, &[u64]); 5] = [
        ("a game or a knock-out that its players abandon to a watcher", &[1_000_527, 3_000_102]),
        ("a host's role that falls to a watcher who has gone", &[576, 7_054, 9_039, 10_866]),
        ("a join that arrives just after its player's `leave`", &[92_367]),
        ("a `leave` after a join that was stored by a write that failed", &[3_011_362]),
        ("a `drop_absent` that arrives just after the game has ended", &[32_980, 52_230]),
    ];
    for (case, seeds) in cases {
        assert_eq!(play(seeds.iter().copied(), false).1, [], "{case}");
    }
}

#[track_caller]
fn assert_caught(fault: Fault, breach: Breach) {
    let shows = |seed, fault| {
        Run::new(seed, Plan::Game, fault, false)
            .finish()
            .1
            .iter()
            .any(|(found, _)| *found == breach)
    };
    let seed =
        (0..10 * USUAL_SEEDS).find(|seed| shows(*seed, Some(fault))).expect("no seed caught it");
    assert!(!shows(seed, None), "SEED={seed} fails without the fault too");
    println!("{fault:?} is caught by seed {seed}");
}

#[test]
fn a_server_that_announces_a_failed_write_is_caught_losing_a_flick() {
    assert_caught(Fault::AnnouncesFailedWrites, Breach::FlickLost);
}

#[test]
fn a_server_that_announces_a_failed_write_is_caught_in_every_other_plan() {
    for plan in &PLANS[1..] {
        let run = |seed| Run::new(seed, *plan, Some(Fault::AnnouncesFailedWrites), false).finish();
        assert!((0..USUAL_SEEDS).any(|seed| !run(seed).1.is_empty()), "{plan:?}");
    }
}

#[test]
fn a_server_that_ignores_a_flicks_turn_is_caught_playing_it_twice() {
    assert_caught(Fault::IgnoresTurnNumbers, Breach::FlickRepeated);
}

#[test]
fn a_store_that_swaps_without_comparing_is_caught_stealing_a_seat() {
    assert_caught(Fault::SwapsWithoutComparing, Breach::SeatStolen);
}

#[test]
fn a_server_that_relies_on_hints_is_caught_leaving_a_screen_behind() {
    assert_caught(Fault::ReliesOnHints, Breach::ScreensDisagree);
}

#[test]
fn a_server_that_hides_a_failed_leave_is_caught_keeping_the_seat() {
    assert_caught(Fault::HidesFailedLeaves, Breach::LeaveLost);
}

#[test]
fn a_server_that_repeats_the_wrong_id_is_caught_having_the_wrong_message_blamed() {
    assert_caught(Fault::ShiftsIds, Breach::WrongBlame);
}

#[test]
fn a_server_that_ignores_its_outages_is_caught_cutting_a_turn_short() {
    assert_caught(Fault::IgnoresOutages, Breach::TurnCutShort);
}

#[test]
fn a_store_that_takes_writes_made_by_a_wrong_clock_is_caught_cutting_a_turn_short() {
    assert_caught(Fault::WritesByAnyClock, Breach::TurnCutShort);
}

#[test]
fn a_server_that_never_retries_a_failed_write_is_caught_with_a_stuck_game() {
    assert_caught(Fault::NeverRetries, Breach::GameStuck);
}
