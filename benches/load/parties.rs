//! What a full party costs a server: for each flick, with a member who repeats one message, and
//! over a restart.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use alkkagi_online::protocol::ToServer::{self, *};
use alkkagi_online::protocol::{COUNTDOWN, MAX_GUESTS, MAX_WATCHERS, RoomCode};
use alkkagi_rules::game::{Seat, Seating, Setup};
use futures_util::future::try_join_all;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::Error;
use crate::guest::{Guest, Habit};
use crate::subject::{Kind, Subject};
use crate::table::Tally;

const FULL_PARTIES: u32 = 24;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Place {
    /// A party whose knock-out is being played.
    Party,
    Gathering,
    /// A friends' room for four, with two seated.
    Lobby,
}

/// Where, whether it is the host or else a watcher, and what they repeat.
const NUISANCES: [(&str, Place, bool, Habit); 7] = [
    ("line_up", Place::Party, false, |_, wanted| LineUp { wanted }),
    ("view_board", Place::Party, false, |_, flag| ViewBoard { bout: 16 + usize::from(flag) }),
    ("away, back", Place::Party, false, |_, flag| if flag { Away } else { Back }),
    ("leave, watch", Place::Party, false, |room, flag| {
        if flag { Leave } else { Watch { code: room.code.clone() } }
    }),
    ("lock", Place::Gathering, true, |_, locked| Lock { locked }),
    ("change_setup", Place::Lobby, true, |room, flag| ChangeSetup(room.setup.with_match(flag))),
    ("sit", Place::Lobby, true, |_, flag| Sit {
        seat: if flag { Seat::FIRST.partner() } else { Seat::FIRST },
        person: None,
    }),
];

/// A server, and the people on it.
struct Scene {
    subject: Subject,
    guests: JoinSet<Result<(), Error>>,
    /// Each person's room, by their number.
    rooms: Vec<RoomCode>,
}

#[tokio::main(flavor = "current_thread")]
pub async fn report(window: Duration) -> Result<(), Error> {
    let window = window / 3;
    let small = flick_cost(8, 4, 0, window).await?;
    let full = flick_cost(1, MAX_GUESTS, MAX_WATCHERS, window).await?;
    println!(
        "A flick costs the socket thread {small:.0} µs in a party of 4, and {full:.0} µs in a full one: {:.1} times.\n",
        full / small
    );

    println!("repeated      where      share of a core  other rooms' flicks");
    for place in [Place::Party, Place::Gathering, Place::Lobby] {
        let (quiet, quiet_delay) = beside_nuisance(place, None, window).await?;
        for (name, _, is_host, habit) in NUISANCES.into_iter().filter(|it| it.1 == place) {
            let (share, delay) = beside_nuisance(place, Some((is_host, habit)), window).await?;
            let (place, slowing) = (format!("{place:?}"), delay / quiet_delay);
            println!("{name:13} {place:10} {:14.1}% {slowing:14.2} times", 100.0 * (share - quiet));
        }
    }
    restart().await
}

/// In microseconds.
async fn flick_cost(
    parties: usize,
    guests: usize,
    watchers: usize,
    window: Duration,
) -> Result<f64, Error> {
    let (mut scene, tally) = (Scene::new()?, Arc::default());
    for _ in 0..parties {
        scene.fill_room(Place::Party, [guests, watchers], None, &tally).await?;
    }
    let (seconds, tally) = scene.measure(Subject::socket_thread_seconds, &tally, window).await?;
    Ok(seconds * 1e6 / tally.delays.len() as f64)
}

/// The whole server's share of a core, and the median delay of a flick in the other rooms.
async fn beside_nuisance(
    place: Place,
    nuisance: Option<(bool, Habit)>,
    window: Duration,
) -> Result<(f64, f64), Error> {
    let (mut scene, tally) = (Scene::new()?, Arc::default());
    let guests = if place == Place::Lobby { 2 } else { MAX_GUESTS };
    scene.fill_room(place, [guests, MAX_WATCHERS], nuisance, &Arc::default()).await?;
    for _ in 0..8 {
        scene.fill_room(Place::Party, [2, 0], None, &tally).await?;
    }
    let (seconds, mut tally) = scene.measure(|it| Ok(it.usage()?.seconds), &tally, window).await?;
    Ok((seconds / window.as_secs_f64(), tally.percentile(50).as_secs_f64()))
}

async fn restart() -> Result<(), Error> {
    let mut scene = Scene::new()?;
    let mut hosts = Vec::new();
    for _ in 0..FULL_PARTIES {
        let mut members = scene.gather(Place::Party, [MAX_GUESTS, MAX_WATCHERS]).await?;
        hosts.push(members.remove(0));
        scene.let_play(members, &Arc::default());
    }
    try_join_all(hosts.iter_mut().map(|host| host.send(Start))).await?;
    scene.let_play(hosts, &Arc::default());
    sleep(Duration::from_millis(COUNTDOWN + 1_000)).await;

    let (stopping, mut peak) = (Instant::now(), scene.subject.peak_kib()?);
    scene.subject.terminate()?;
    while let Ok(latest) = scene.subject.peak_kib() {
        peak = latest;
        sleep(Duration::from_millis(5)).await;
    }
    let closed = if scene.subject.is_database_closed() { "closed" } else { "NOT closed" };
    println!(
        "\nWith {FULL_PARTIES} full parties it stops in {:.1?}, with its database {closed}, having had {:.0} MiB at most.",
        stopping.elapsed(),
        peak / 1024.0
    );

    scene.subject.restart()?;
    let (starting, server) = (Instant::now(), scene.subject.addresses[0]);
    let (sender, mut arrivals) = tokio::sync::mpsc::unbounded_channel();
    for (number, code) in (0..).zip(scene.rooms.clone()) {
        let sender = sender.clone();
        scene.guests.spawn(async move {
            // As the app does, each tries until the server has room for another connection.
            let guest = loop {
                match Guest::enter(server, number, Watch { code: code.clone() }).await {
                    Ok(guest) => break guest,
                    Err(_) => sleep(Duration::from_millis(250)).await,
                }
            };
            sender.send(())?;
            guest.take_part(Arc::default()).await
        });
    }
    let all_back = async {
        for _ in &scene.rooms {
            arrivals.recv().await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), all_back).await?;
    println!(
        "All {} are back {:.1?} after the restart, in {:.0} MiB.",
        scene.rooms.len(),
        starting.elapsed(),
        scene.subject.peak_kib()? / 1024.0
    );
    Ok(())
}

impl Scene {
    fn new() -> Result<Self, Error> {
        Ok(Self {
            subject: Subject::start(Kind::Sqlite)?,
            guests: JoinSet::new(),
            rooms: Vec::new(),
        })
    }

    /// Makes a room, and returns its host, its other guests and then its watchers.
    async fn gather(
        &mut self,
        place: Place,
        [guests, watchers]: [usize; 2],
    ) -> Result<Vec<Guest>, Error> {
        let setup = Setup::default();
        let setup = Setup::new(setup.kit(), Seating::Doubles, setup.stones());
        let host = self
            .enter(if place == Place::Lobby { Create(setup) } else { CreateParty(setup) })
            .await?;
        let (code, mut members) = (host.room.code.clone(), vec![host]);
        for number in 1..guests + watchers {
            let code = code.clone();
            members.push(
                self.enter(if number < guests {
                    Join { code, resume: false }
                } else {
                    Watch { code }
                })
                .await?,
            );
        }
        Ok(members)
    }

    /// The nuisance is the host, or else the last watcher. Watchers are spread over the boards.
    async fn fill_room(
        &mut self,
        place: Place,
        size: [usize; 2],
        nuisance: Option<(bool, Habit)>,
        tally: &Arc<Mutex<Tally>>,
    ) -> Result<(), Error> {
        let mut members = self.gather(place, size).await?;
        if place == Place::Party {
            members[0].send(Start).await?;
            sleep(Duration::from_millis(50)).await;
            let boards = size[0] / 2;
            for (number, watcher) in members[size[0]..].iter_mut().enumerate() {
                watcher.send(ViewBoard { bout: boards + number % boards }).await?;
            }
        }
        if let Some((is_host, habit)) = nuisance {
            let last = members.len() - 1;
            members[if is_host { 0 } else { last }].habit = Some(habit);
        }
        self.let_play(members, tally);
        Ok(())
    }

    async fn enter(&mut self, request: ToServer) -> Result<Guest, Error> {
        let guest =
            Guest::enter(self.subject.addresses[0], self.rooms.len() as u32, request).await?;
        self.rooms.push(guest.room.code.clone());
        Ok(guest)
    }

    fn let_play(&mut self, members: Vec<Guest>, tally: &Arc<Mutex<Tally>>) {
        for member in members {
            self.guests.spawn(member.take_part(tally.clone()));
        }
    }

    /// What `seconds` rises by, and the flicks, over a window that opens once the games have begun.
    async fn measure(
        &mut self,
        seconds: fn(&Subject) -> Result<f64, Error>,
        tally: &Mutex<Tally>,
        window: Duration,
    ) -> Result<(f64, Tally), Error> {
        let take = || std::mem::take(&mut *tally.lock().unwrap());
        sleep(Duration::from_millis(COUNTDOWN + 500)).await;
        take();
        let before = seconds(&self.subject)?;
        sleep(window).await;
        if let Some(ended) = self.guests.try_join_next() {
            ended??;
        }
        Ok((seconds(&self.subject)? - before, take()))
    }
}
