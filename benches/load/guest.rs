//! One member of a room, who plays when it is their turn and may also make a nuisance of themselves.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alkkagi_online::protocol::{self, Features, Phase, RoomView, Secret, ToClient, ToServer};
use alkkagi_rules::physics::Flick;
use futures_util::{SinkExt, StreamExt};
use rand::RngExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, interval, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;

use crate::Error;
use crate::table::Tally;

/// Far quicker than people play, so that flicks are most of what the server does.
const THINKING: Duration = Duration::from_millis(250);
const HEARTBEAT: Duration = Duration::from_secs(3);
/// Just within the server's limit of 30 messages a second.
const BETWEEN_REPEATS: Duration = Duration::from_millis(35);

/// The message to send, for the room and a flag that changes each time.
pub type Habit = fn(&RoomView, bool) -> ToServer;

pub struct Guest {
    socket: WebSocketStream<TcpStream>,
    pub room: Box<RoomView>,
    pub habit: Option<Habit>,
}

impl Guest {
    pub async fn enter(server: SocketAddr, number: u32, request: ToServer) -> Result<Self, Error> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        let (mut socket, _) =
            tokio_tungstenite::client_async(format!("ws://{server}/ws"), stream).await?;
        let secret = Secret(u128::from(number).to_le_bytes());
        let hello = ToServer::Hello {
            protocol: protocol::VERSION,
            secret,
            features: Features::all(),
            name: None,
        };
        for message in [hello, request] {
            socket.send(Message::text(message.to_json(None))).await?;
        }
        let answer = socket.next().await.ok_or("the socket has closed")??.into_text()?;
        match ToClient::parse(&answer) {
            Some(ToClient::Room(room)) => Ok(Self { socket, room, habit: None }),
            _ => Err(answer.as_str().into()),
        }
    }

    pub async fn send(&mut self, message: ToServer) -> Result<(), Error> {
        Ok(self.socket.send(Message::text(message.to_json(None))).await?)
    }

    /// Until the socket closes. The tally gets the time from each flick to the room that shows it.
    pub async fn take_part(mut self, tally: Arc<Mutex<Tally>>) -> Result<(), Error> {
        let (mut pings, mut repeats) = (interval(HEARTBEAT), interval(BETWEEN_REPEATS));
        let (mut flick_at, mut flicked_at, mut flag) = (None, None::<Instant>, false);
        let is_player =
            self.room.people.person(self.room.people.you).is_some_and(|you| you.seat.is_some());
        loop {
            tokio::select! {
                frame = self.socket.next() => {
                    let text = frame.ok_or("the socket has closed")??.into_text()?;
                    // Reading the watchers' rooms too would take most of a core.
                    let Some(ToClient::Room(room)) = is_player.then(|| ToClient::parse(&text)).flatten() else {
                        continue;
                    };
                    let moment = |room: &RoomView| (room.game, room.turn, room.phase);
                    if moment(&room) != moment(&self.room) {
                        tally.lock().unwrap().delays.extend(flicked_at.take().map(|at| at.elapsed()));
                        let is_own_turn = room.phase == Phase::Playing && room.seat == Some(room.to_move);
                        flick_at = is_own_turn.then(|| Instant::now() + THINKING.mul_f64(0.5 + jitter(&room)));
                    }
                    self.room = room;
                }
                () = sleep_until(flick_at.unwrap_or_else(Instant::now)), if flick_at.is_some() => {
                    flick_at = None;
                    flicked_at = Some(Instant::now());
                    self.send(nudge(&self.room)?).await?;
                }
                _ = repeats.tick(), if self.habit.is_some() => {
                    flag = !flag;
                    if let Some(habit) = self.habit {
                        self.send(habit(&self.room, flag)).await?;
                    }
                }
                _ = pings.tick() => self.send(ToServer::Ping).await?,
            }
        }
    }
}

/// From 0 to 1. It keeps the boards out of step with each other.
fn jitter(room: &RoomView) -> f64 {
    alkkagi_rules::bot::dice(room.seq + u64::from(room.people.you)).random()
}

/// Moves a stone a little, to and fro, so that the game lasts.
fn nudge(room: &RoomView) -> Result<ToServer, Error> {
    let (stone, _) = room.position.stones_of(room.to_move.side()).next().ok_or("no stones")?;
    let angle = if room.turn % 4 < 2 { 0.0 } else { std::f64::consts::PI };
    Ok(ToServer::Flick {
        game: room.game,
        turn: room.turn,
        flick: Flick::nearest(stone, angle, 0.03),
    })
}
