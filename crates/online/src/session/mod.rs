//! A server's end of one socket as a state machine: hello, limits, silence, the queue, and
//! entering and leaving rooms. The real server, the simulation and the app's tests all drive this one.
//!
//! The driver calls [`Session::handle_frame`] for each frame, [`Session::wake`] at the
//! [`Session::deadline`], and [`Session::end`] once either side has closed the socket. The methods
//! are `async` only because they wait for the driver's own [`SessionServices`].

mod limits;
mod messages;
mod parse;
mod services;
mod waiting;

pub use limits::Limits;
pub use services::SessionServices;

use crate::protocol::{MessageId, Millis, Refusal, RoomCode, ToClient};
use crate::room::{Request, Socket, Visitor};
use limits::RateLimit;
use waiting::Wait;

/// A socket that has been told this often to slow down is closed.
const MOST_WARNINGS: u32 = 1_000;
/// How often in a minute one socket may queue, or read, rename or delete its profile.
const PROFILE_USES: u32 = 30;
/// A flood is read no faster than one frame in this time.
const FLOOD_PAUSE: Millis = 1;

/// What a socket has received.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Frame<'a> {
    Text(&'a str),
    Binary,
    /// The WebSocket's own ping or pong.
    Control,
    /// Over the size limit, and so never read.
    TooLarge,
}

/// `R` is [`SessionServices::Room`].
pub struct Session<R> {
    limits: Limits,
    messages: RateLimit,
    reactions: RateLimit,
    aims: RateLimit,
    profile_uses: RateLimit,
    /// How many messages have been refused for coming too fast.
    warnings: u32,
    /// Known from `hello`.
    visitor: Option<Visitor>,
    room: Option<(RoomCode, R)>,
    wait: Option<Wait>,
    /// The last frame's time, or the opening's until `hello` has come.
    heard_at: Millis,
    /// The client has said `away`.
    is_hidden: bool,
    /// Nothing has come for [`Limits::away_after`].
    is_silent: bool,
}

impl<R> Session<R> {
    pub fn new(limits: Limits, now: Millis) -> Self {
        Self {
            limits,
            messages: RateLimit::a_second(limits.message_rate, limits.message_burst, now),
            reactions: RateLimit::a_second(limits.reaction_rate, limits.reaction_rate, now),
            aims: RateLimit::a_second(limits.aim_rate, limits.aim_rate, now),
            profile_uses: RateLimit::a_minute(PROFILE_USES, PROFILE_USES, now),
            warnings: 0,
            visitor: None,
            room: None,
            wait: None,
            heard_at: now,
            is_hidden: false,
            is_silent: false,
        }
    }

    /// Answers a frame. Returns how long to wait before reading the next: 0, except in a flood.
    pub async fn handle_frame(
        &mut self,
        frame: Frame<'_>,
        server: &mut impl SessionServices<Room = R>,
    ) -> Millis {
        if frame == Frame::TooLarge || self.warnings >= MOST_WARNINGS {
            let reason =
                if frame == Frame::TooLarge { Refusal::TooLarge } else { Refusal::TooFast };
            server.socket().close(reason);
            return 0;
        }
        self.set_silent(false, server).await;
        let is_flood = !self.messages.allows(server.now());
        self.warnings += u32::from(is_flood);
        let answer = match frame {
            _ if is_flood => Err(Refusal::TooFast.into()),
            Frame::Text(text) => self.handle_text(text, server).await,
            Frame::Binary => Err(ToClient::malformed("send JSON in text frames")),
            Frame::Control | Frame::TooLarge => Ok(()),
        };
        if let Err(mut error) = answer {
            if let (ToClient::Error { id, .. }, Frame::Text(text)) = (&mut error, frame) {
                *id = MessageId::find(text);
            }
            server.socket().send(error);
        }
        // The time is read after the answer, so that a slow store does not count as silence.
        if self.visitor.is_some() {
            self.heard_at = server.now();
        }
        if is_flood { FLOOD_PAUSE } else { 0 }
    }

    /// When [`Session::wake`] next has something to do. Any frame may move it.
    pub fn deadline(&self) -> Millis {
        self.silence_ends().min(self.wait.as_ref().map_or(Millis::MAX, |wait| wait.next_look))
    }

    /// Past the deadline, looks at the queue, makes the player away or closes the socket. Before
    /// it, does nothing.
    pub async fn wake(&mut self, server: &mut impl SessionServices<Room = R>) {
        match (self.visitor.clone(), self.is_silent) {
            _ if server.now() < self.deadline() => {}
            (None, _) => server.socket().close(Refusal::HelloTimeout),
            (Some(visitor), _) if server.now() < self.silence_ends() => {
                if let Err(refusal) = self.look_at_queue(&visitor, server).await {
                    server.socket().send(refusal.into());
                }
            }
            (Some(_), false) if self.wait.is_none() => self.set_silent(true, server).await,
            // A stranger must not be paired with someone who may have gone.
            (Some(_), _) => {
                self.stop_waiting(server);
                server.socket().close(Refusal::Silent);
            }
        }
    }

    /// The socket has closed. Its member keeps their place, and is away.
    pub async fn end(mut self, server: &mut impl SessionServices<Room = R>) {
        self.stop_waiting(server);
        // The room stores the change later by itself if it cannot now.
        _ = self.ask(Request::Disconnect(server.socket()), server).await;
    }

    fn silence_ends(&self) -> Millis {
        self.heard_at.saturating_add(match (&self.visitor, self.is_silent) {
            (None, _) => self.limits.hello_timeout,
            (Some(_), false) => self.limits.away_after,
            (Some(_), true) => self.limits.drop_after,
        })
    }

    async fn set_silent(&mut self, is_silent: bool, server: &mut impl SessionServices<Room = R>) {
        if std::mem::replace(&mut self.is_silent, is_silent) != is_silent {
            // The client asked for nothing, so it is sent no error.
            _ = Box::pin(self.report_presence(server)).await;
        }
    }

    async fn report_presence(
        &self,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        let is_present = !self.is_silent && !self.is_hidden;
        self.ask(Request::SetPresent(server.socket(), is_present), server).await
    }

    async fn ask<S: SessionServices<Room = R>>(
        &self,
        request: Request<S::Socket>,
        server: &mut S,
    ) -> Result<(), Refusal> {
        let (_, room) = self.room.as_ref().ok_or(Refusal::OutOfPlace)?;
        server.ask(room, request).await
    }
}
