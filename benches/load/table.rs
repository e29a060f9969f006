//! Two players who watch the stones stop, think, aim, flick, and ask for a rematch. A table's number
//! seeds it, so every server is played the same games.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alkkagi_online::protocol::{COUNTDOWN, ToServer};
use alkkagi_rules::bot::{self, Dice, Level};
use alkkagi_rules::game::{Seating, Series, Setup};
use alkkagi_rules::physics::{Flick, Kit};
use rand::RngExt;
use tokio::time::{Instant, sleep_until, timeout};

use crate::Error;
use crate::connection::Connection;
use crate::subject::Kind;

const HEARTBEAT: Duration = Duration::from_secs(3);
/// An app would give up on its socket after this long.
const TIMEOUT: Duration = Duration::from_secs(9);
const THINKING_SECONDS: Range<f64> = 1.0..3.0;
const AIMS_IN_A_PULL: Range<u32> = 8..24;
const BETWEEN_AIMS: Duration = Duration::from_millis(110);

#[derive(Default)]
pub struct Tally {
    /// From each flick's sending until the opponent has it.
    pub delays: Vec<Duration>,
    pub heard: usize,
}

impl Tally {
    pub fn percentile(&mut self, percent: usize) -> Duration {
        self.delays.sort_unstable();
        self.delays.get(self.delays.len() * percent / 100).copied().unwrap_or(Duration::MAX)
    }
}

struct Table {
    connections: [Connection; 2],
    next_pings: [Instant; 2],
    series: Series,
    dice: Dice,
    tally: Arc<Mutex<Tally>>,
}

/// Plays game after game, and returns only with an error.
pub async fn play(
    kind: Kind,
    servers: [SocketAddr; 2],
    number: u64,
    tally: Arc<Mutex<Tally>>,
) -> Result<Infallible, Error> {
    let setup = Setup::new(Kit::Classic, Seating::Singles, 5);
    let mut dice = bot::dice(number);
    let mut table = Table {
        connections: timeout(TIMEOUT, Connection::pair(kind, servers, setup, number)).await??,
        next_pings: [(); 2].map(|()| Instant::now() + HEARTBEAT.mul_f64(dice.random())),
        series: Series::new(setup),
        dice,
        tally,
    };
    loop {
        table.wait(Duration::from_millis(COUNTDOWN)).await?;
        table.wait_until_told(0).await?;
        while table.series.game.outcome().is_none() {
            table.take_turn().await?;
        }
        for seat in 0..2 {
            table.think().await?;
            table.connections[seat].send(ToServer::Rematch).await?;
        }
        table.series.play_again();
    }
}

impl Table {
    async fn take_turn(&mut self) -> Result<(), Error> {
        self.think().await?;
        let game = &self.series.game;
        let (mover, turn) = (game.to_move(), game.turns_played());
        let flick = bot::choose(game.position(), mover.side(), Level::Easy, &mut self.dice)?.played;
        let slide = Duration::from_secs_f64(game.position().trajectory(flick)?.seconds());

        let aims = self.dice.random_range(AIMS_IN_A_PULL);
        for aim in 1..=aims {
            let power = flick.power() * f64::from(aim) / f64::from(aims);
            let pull = Flick::nearest(flick.stone(), flick.angle(), power);
            self.connections[mover.index()].send(ToServer::Aim { turn, flick: Some(pull) }).await?;
            self.wait(BETWEEN_AIMS).await?;
        }

        self.series.game.flick(flick)?;
        let sent = Instant::now();
        self.connections[mover.index()]
            .send(ToServer::Flick { game: self.series.number(), turn, flick })
            .await?;
        self.wait_until_told(1 - mover.index()).await?;
        self.tally.lock().unwrap().delays.push(sent.elapsed());
        self.wait(slide).await
    }

    async fn think(&mut self) -> Result<(), Error> {
        let seconds = self.dice.random_range(THINKING_SECONDS);
        self.wait(Duration::from_secs_f64(seconds)).await
    }

    async fn wait(&mut self, length: Duration) -> Result<(), Error> {
        let end = Instant::now() + length;
        while Instant::now() < end {
            self.poll_sockets(end).await?;
        }
        Ok(())
    }

    async fn wait_until_told(&mut self, seat: usize) -> Result<(), Error> {
        let end = Instant::now() + TIMEOUT;
        while !self.connections[seat].is_up_to_date(&self.series) {
            if Instant::now() >= end {
                return Err("a player never heard of a turn".into());
            }
            self.poll_sockets(end).await?;
        }
        Ok(())
    }

    /// Hears one message or sends the heartbeats that are due, by `end` at the latest.
    async fn poll_sockets(&mut self, end: Instant) -> Result<(), Error> {
        let [black, white] = &mut self.connections;
        let heard = tokio::select! {
            heard = black.hear() => Some(heard?),
            heard = white.hear() => Some(heard?),
            () = sleep_until(self.next_pings.into_iter().fold(end, Ord::min)) => None,
        };
        self.tally.lock().unwrap().heard += usize::from(heard.is_some());
        for (connection, due) in self.connections.iter_mut().zip(&mut self.next_pings) {
            if *due <= Instant::now() {
                *due += HEARTBEAT;
                connection.send(ToServer::Ping).await?;
            }
        }
        Ok(())
    }
}
