//! Plays real games at a human pace on loopback, and reports what they cost a server.
//! `scripts/bench-load` runs it, on Linux.

mod connection;
mod crowd;
mod guest;
mod parties;
mod subject;
mod table;

use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::{Parser, ValueEnum};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use subject::{Kind, Subject};
use table::Tally;

type Error = Box<dyn std::error::Error + Send + Sync>;

const BETWEEN_ARRIVALS: Duration = Duration::from_millis(4);
/// Long enough for the last table to be some way into its game.
const WARM_UP: Duration = Duration::from_secs(20);

#[derive(Parser)]
struct Options {
    /// Each is a kind of server, a colon, and a number of players
    #[arg(value_parser = run, default_values = ["colyseus:2000", "sqlite:2000"])]
    runs: Vec<(Kind, u32)>,
    /// How often to go through them
    #[arg(long, default_value = "1")]
    rounds: usize,
    /// How long each is measured for
    #[arg(long, default_value = "30s", value_parser = humantime::parse_duration)]
    window: Duration,
    /// Has this many strangers queue at once after the window, beside the games
    #[arg(long)]
    crowd: Option<u32>,
    /// Measures full parties on SQLite, in place of the games
    #[arg(long)]
    parties: bool,
    /// Cargo passes it
    #[arg(long, hide = true)]
    bench: bool,
}

fn run(text: &str) -> Result<(Kind, u32), Error> {
    let (kind, players) = text.split_once(':').ok_or("write it like sqlite:2000")?;
    Ok((Kind::from_str(kind, true)?, players.parse()?))
}

struct Figures {
    /// Microseconds of processor time a second, for each player.
    processor: f64,
    database_processor: f64,
    /// KiB for each player, beyond what the server takes when empty.
    memory: f64,
    /// How often the server's threads woke, for each message that a player heard.
    wake_ups: f64,
    notifications: f64,
    tally: Tally,
    /// A crowd's waits, and the games while it was being paired.
    rush: Option<(Vec<Duration>, Tally)>,
    errors: Vec<Error>,
}

fn main() -> Result<ExitCode, Error> {
    let Options { runs, rounds, window, crowd, parties, .. } = Options::parse();
    if parties {
        return parties::report(window).map(|()| ExitCode::SUCCESS);
    }
    println!(
        "Processor time is in µs a second and memory in KiB, both for each player. Times are in ms.\n"
    );
    println!(
        "server    players  processor  database  memory  of Colyseus  flicks/s  heard/s    50th    99th  wakes/heard  notified  errors"
    );
    let (mut peer, mut exit) = (None, ExitCode::SUCCESS);
    for (kind, players) in runs.repeat(rounds) {
        let Figures {
            processor,
            database_processor,
            memory,
            wake_ups,
            notifications,
            mut tally,
            rush,
            errors,
        } = measure(kind, players, window, crowd)?;
        if kind == Kind::Colyseus {
            peer = Some((players, processor, memory));
        }
        let shares = match peer {
            Some(peer) if peer.0 == players => {
                format!("{:.2}, {:.2}", processor / peer.1, memory / peer.2)
            }
            _ => String::new(),
        };
        let [flicks, heard] =
            [tally.delays.len(), tally.heard].map(|count| count as f64 / window.as_secs_f64());
        let [median, slow] = [50, 99].map(|percent| tally.percentile(percent).as_secs_f64() * 1e3);
        println!(
            "{kind:9} {players:7} {processor:10.1} {database_processor:9.1} {memory:7.1} {shares:>12} {flicks:9.0} {heard:8.0} {median:7.1} {slow:7.1} {wake_ups:12.2} {notifications:9} {:7}",
            errors.len()
        );
        if let Some((waits, mut beside)) = rush {
            let size = waits.len();
            let middle = waits[waits.len() / 2];
            let last = waits[waits.len() - 1];
            let [median, slow] = [50, 99].map(|percent| beside.percentile(percent));
            println!(
                "  a crowd of {size}: half paired in {middle:.1?}, all in {last:.1?}; flicks meanwhile {median:.1?} and {slow:.1?}"
            );
        }
        if let Some(error) = errors.first() {
            eprintln!("the first error: {error}");
            exit = ExitCode::FAILURE;
        }
    }
    Ok(exit)
}

/// One thread plays every table, so that the server has a core to itself on a machine with two.
#[tokio::main(flavor = "current_thread")]
async fn measure(
    kind: Kind,
    players: u32,
    window: Duration,
    crowd: Option<u32>,
) -> Result<Figures, Error> {
    let subject = Subject::start(kind)?;
    let (empty, opened) = (subject.kib()?, Instant::now());
    let tally = Arc::new(Mutex::default());
    let mut tables = JoinSet::new();
    for number in 0..players / 2 {
        sleep_until(opened + BETWEEN_ARRIVALS * number).await;
        tables.spawn(table::play(kind, subject.addresses, number.into(), tally.clone()));
    }
    sleep(WARM_UP).await;

    let take = || std::mem::take(&mut *tally.lock().unwrap());
    take();
    let before = subject.usage()?;
    sleep(window).await;
    let (after, tally) = (subject.usage()?, take());
    let full = subject.kib()?;
    let mut rush = None;
    if let Some(size) = crowd {
        let (servers, signal) = (subject.addresses, Instant::now() + crowd::gathering_time(size));
        let waits = tokio::task::spawn_blocking(move || crowd::rush(servers, size, signal));
        sleep_until(signal).await;
        take();
        rush = Some((waits.await??, take()));
    }
    let each = |seconds: f64| seconds * 1e6 / window.as_secs_f64() / f64::from(players);
    Ok(Figures {
        processor: each(after.seconds - before.seconds),
        database_processor: each(after.database_seconds - before.database_seconds),
        memory: (full - empty) / f64::from(players),
        wake_ups: (after.wake_ups - before.wake_ups) / tally.heard as f64,
        notifications: after.notifications - before.notifications,
        tally,
        rush,
        errors: std::iter::from_fn(|| tables.try_join_next())
            .map(|ended| ended.map_or_else(Error::from, |Err(error)| error))
            .collect(),
    })
}
