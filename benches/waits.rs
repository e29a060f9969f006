//! Times each job that a player waits for, as the lab runs it and as the native app does. It writes them as
//! JSON, with the largest links and saves, for `benches/waits.js` to try in a browser.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use alkkagi::platform::Work;
use alkkagi_online::protocol::{Friend, Link, LinkGame, Replay, SharedShot, Site, Transfer};
use alkkagi_rules::bot::{self, Goal, Level, Opponent, Rank};
use alkkagi_rules::daily::{Date, Day};
use alkkagi_rules::game::{Game, Seating, Series, Setup};
use alkkagi_rules::jobs::{Job, Task};
use alkkagi_rules::physics::{Flick, Kit, MIN_POWER, Side};
use serde_json::{Value, json};

const SAMPLES: u32 = 7;
const TEN_YEARS: usize = 3653;

fn boards() -> [(&'static str, Setup); 6] {
    let board = |kit, stones| Setup::new(kit, Seating::Singles, stones);
    [
        ("three a side", board(Kit::Classic, 3)),
        ("five a side", board(Kit::Classic, 5)),
        ("ten a side", board(Kit::Classic, 10)),
        ("ten among pins", board(Kit::Pins, 10)),
        ("janggi", Setup::usual(Kit::Janggi)),
        ("extreme", Setup::usual(Kit::Extreme)),
    ]
}

/// A game between two Easies, stopped after that many turns.
fn played(setup: Setup, seed: u32, turns: u32) -> Game {
    let mut game = Series::new(setup.with_scatter(true).with_seed(seed)).game;
    let dice = &mut bot::dice(seed.into());
    for _ in 0..turns {
        let Ok(choice) = bot::choose(game.position(), game.to_move().side(), Level::Easy, dice)
        else {
            break;
        };
        _ = game.flick(choice.played);
    }
    game
}

fn jobs(first_seed: u32) -> Vec<(String, Vec<Job>)> {
    let (mut all, seeds) = (Vec::new(), first_seed..first_seed + SAMPLES);
    let last_rank = Rank::all().last().expect("there are ranks");
    let turn = |opponent: Opponent, game: &Game| {
        Job::Turn(opponent, game.setup(), game.position().clone(), game.to_move().side(), 0)
    };
    for (board, setup) in boards() {
        let mut add = |what: &str, turns, job: &dyn Fn(&Game) -> Job| {
            let jobs = seeds.clone().map(|seed| job(&played(setup, seed, turns)));
            all.push((format!("{what}, {board}"), jobs.collect()));
        };
        add("Master's turn", 1, &|game| turn(Level::Master.into(), game));
        add("The last rank's turn", 1, &|game| turn(last_rank.into(), game));
        add("A hint", 1, &|game| Job::Hint(game.position().clone(), Side::White, Goal::Win));
        add("The map", 0, &|game| Job::Map(game.position().clone(), 1));
        add("A turn's review", 1, &|game| {
            let turn = game.last_turn().expect("one was played");
            Job::Advice(turn.before.clone(), turn.flick.expect("it was flicked"), Goal::Win)
        });
        add("The missed chance", 100, &|game| Job::Chance(game.clone().into(), Side::Black));
    }
    for rank in Rank::all() {
        let jobs = seeds.clone().map(|seed| turn(rank.into(), &played(rank.setup(), seed, 1)));
        all.push((format!("Rank {}'s turn, own board", rank.number()), jobs.collect()));
    }
    let dates = || days().skip(first_seed as usize % TEN_YEARS);
    all.push(("A day's shot".into(), dates().take(28).map(Job::Day).collect()));
    let run = dates().zip(0..28).map(|(date, made)| Job::Run(date, made));
    all.push(("A run's shot".into(), run.collect()));
    all
}

fn days() -> impl Iterator<Item = Date> {
    Date::from_ymd_opt(2016, 1, 1).expect("it is a date").iter_days()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn timed(job: &Job) -> Value {
    let lab = seconds(|| {
        let mut task = Task::new(job.clone());
        while task.advance(&[]).is_none() {}
    });
    let native = seconds(|| {
        let work = Work::start(job.clone());
        while work.answer().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
    });
    let text = serde_json::to_string(job).expect("a job is plain data");
    json!({ "job": text, "canBeShared": job.can_be_shared(), "lab": lab, "native": native })
}

/// A match of ten a side in which both games run to the limit on turns.
fn longest_game(seed: u32) -> Game {
    let setup = Setup::new(Kit::Classic, Seating::Singles, 10).with_match(true);
    let mut game = Series::new(setup.with_scatter(true).with_seed(seed)).game;
    for turn in (0..).map(f64::from) {
        let own = game.position().stones_of(game.to_move().side()).next();
        if own.is_none_or(|(stone, _)| game.flick(Flick::nearest(stone, turn, MIN_POWER)).is_err())
        {
            break;
        }
    }
    game
}

fn main() {
    // New positions each day, so that nothing can be tuned to them.
    let today = chrono::Datelike::num_days_from_ce(&chrono::Utc::now());
    let first_seed = today as u32 * SAMPLES;
    let jobs: Vec<_> = jobs(first_seed)
        .iter()
        .map(|(name, jobs)| json!([name, jobs.iter().map(timed).collect::<Vec<_>>()]))
        .collect();

    let day = |date| (date, Day { tries: 3, helped: false, solved_on: Some(date) });
    let days: BTreeMap<_, _> = days().take(TEN_YEARS).map(day).collect();
    let url = |link: Link| link.url(&Site::Files(String::new()));
    let game = longest_game(first_seed);
    let name = serde_json::from_value(json!({ "alias": 0 })).expect("it is a name");
    let by_link = LinkGame::new(1, game.setup(), Friend { id: 1, name }, None);
    let shot = game.history()[0].position().trajectory(Flick::nearest(0, 1.5, 1.0));
    let links = json!({
        "replay": url(Link::Replay(Replay(game.clone()))),
        "move": url(Link::Move(LinkGame { game, white: Some(Friend { id: 2, ..by_link.black.clone() }), ..by_link })),
        "shot": url(Link::Shot(shot.ok().as_ref().and_then(SharedShot::of).expect("it is a shot"))),
        "progress": url(Link::Progress(Transfer { days: days.clone(), ..Transfer::default() })),
    });
    let past = |seed| json!({ "replay": Replay(longest_game(seed)), "players": { "black": "you", "white": "person" } });
    let saves = json!({
        "progress.json": { "version": 3, "data": { "days": days } },
        "history.json": { "version": 1, "data": (0..50).map(past).collect::<Vec<_>>() },
    });
    println!("{}", json!({ "jobs": jobs, "links": links, "saves": saves }));
}
