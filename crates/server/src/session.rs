//! One socket's task. It drives a [`Session`] with a real WebSocket, clock and rooms.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode, Secret, ToClient, ToServer};
use alkkagi_online::queue::Queue;
use alkkagi_online::room::{PlayerId, Profile, Request, Room, ServerId, Socket};
use alkkagi_online::session::{Frame, Session, SessionServices};
use alkkagi_rules::physics::Flick;
use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use sha2::{Digest, Sha256};
use tokio::time::{self, Instant};

use crate::addresses::Address;
use crate::mailbox::RoomMailbox;
use crate::outbox::Outbox;
use crate::{Server, rooms};

/// How long a closing socket has to take its last messages.
const CLOSING_TIME: Duration = Duration::from_secs(1);

struct SocketTask<'a> {
    server: &'a Arc<Server>,
    address: Address,
    outbox: Outbox,
    /// Whether the player had a profile, when it was last read.
    has_profile: Option<bool>,
}

pub async fn run(server: Arc<Server>, mut socket: WebSocket, address: Address) {
    let limits = &server.settings.limits;
    let outbox = Outbox::new(limits.send_queue.get());
    let mut task =
        SocketTask { server: &server, address, outbox: outbox.clone(), has_profile: None };
    let mut session = Session::new(limits.for_session(), task.now());
    server.metrics.sockets.inc();
    let permit = server.addresses.sockets.take(address).inspect_err(|refusal| {
        server.settings.proxies.note_crowding(address);
        outbox.close(*refusal);
    });
    // A task of its own, since here it would be polled for every message.
    let stop = tokio::spawn({
        let server = server.clone();
        async move {
            server.stopping.cancelled().await;
            outbox.close(*server.farewell.wait());
        }
    });
    task.serve(&mut session, &mut socket).await;
    stop.abort();
    drop(permit);
    // A write for each member would hold up the stop. The next server to open the room sees to them.
    if !server.stopping.is_cancelled() {
        Box::pin(session.end(&mut task)).await;
    }
    _ = time::timeout(CLOSING_TIME, socket.close()).await;
    server.metrics.sockets.dec();
}

impl SocketTask<'_> {
    /// Until either side closes. Writing comes first, so that a burst cannot fill its own queue.
    async fn serve(&mut self, session: &mut Session<RoomMailbox>, socket: &mut WebSocket) {
        let mut alarm_at = session.deadline();
        let alarm = time::sleep_until(self.instant(alarm_at));
        tokio::pin!(alarm);
        loop {
            tokio::select! {
                biased;
                item = self.outbox.next() => {
                    if self.outbox.deliver(item, socket, &self.server.metrics).await.is_break() {
                        return;
                    }
                    continue;
                }
                () = &mut alarm => {
                    // Boxed, so that a socket at rest holds no memory for it.
                    Box::pin(session.wake(self)).await;
                    alarm_at = session.deadline();
                    alarm.as_mut().reset(self.instant(alarm_at));
                }
                received = socket.recv() => {
                    let received = received.map(|message| message.map_err(is_too_large));
                    let frame = match &received {
                        None | Some(Err(false) | Ok(Message::Close(_))) => return,
                        Some(Err(true)) => Frame::TooLarge,
                        Some(Ok(Message::Text(text))) => Frame::Text(text.as_str()),
                        Some(Ok(Message::Binary(_))) => Frame::Binary,
                        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Frame::Control,
                    };
                    let pause = session.handle_frame(frame, self).await;
                    if pause > 0 {
                        time::sleep(Duration::from_millis(pause)).await;
                    }
                }
            }
            // Most messages put the deadline off. The alarm then rings early, which does no harm.
            if session.deadline() < alarm_at {
                alarm_at = session.deadline();
                alarm.as_mut().reset(self.instant(alarm_at));
            }
        }
    }

    fn instant(&self, time: Millis) -> Instant {
        Instant::now() + Duration::from_millis(time.saturating_sub(self.now()))
    }
}

impl SessionServices for SocketTask<'_> {
    type Socket = Outbox;
    type Room = RoomMailbox;

    fn now(&self) -> Millis {
        self.server.store.clock.read().running_time()
    }

    fn socket(&self) -> Outbox {
        self.outbox.clone()
    }

    fn player_id(&self, secret: Secret) -> PlayerId {
        player_id(secret)
    }

    async fn create_room(&mut self, room: Room) -> Result<(RoomCode, RoomMailbox), Refusal> {
        let room = rooms::create(self.server, room, self.address).await?;
        Ok((room.code.clone(), room))
    }

    async fn open_room(&mut self, code: &RoomCode) -> Result<RoomMailbox, Refusal> {
        rooms::open(self.server, code).await
    }

    fn seed(&mut self) -> u32 {
        rooms::seed()
    }

    async fn ask(&mut self, room: &RoomMailbox, request: Request<Outbox>) -> Result<(), Refusal> {
        let is_flick = matches!(request, Request::Message(_, ToServer::Flick { .. }));
        room.ask(request).await?;
        self.server.metrics.flicks.inc_by(is_flick.into());
        Ok(())
    }

    async fn share_aim(
        &mut self,
        room: &RoomMailbox,
        turn: usize,
        flick: Option<Flick>,
    ) -> Result<(), Refusal> {
        let relay = |servers: &[ServerId], bout, aim: &ToClient| {
            self.server.send_notes(servers, &room.code, bout, Some(aim));
        };
        room.lock().await.share_aim(&self.outbox, turn, flick, relay)
    }

    fn queue(&self) -> &Queue {
        &self.server.queue
    }

    async fn profile(&mut self, player: PlayerId) -> Result<(Profile, Millis), Refusal> {
        let store = &self.server.store;
        let profile = store.backend.profile(player).await?;
        self.has_profile = Some(profile.is_some());
        Ok((profile.unwrap_or_default(), store.clock.now()))
    }

    async fn forget(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.server.addresses.forget_player(self.address)?;
        self.server.store.backend.forget_profile(player).await?;
        rooms::forget_player(self.server, player).await
    }

    fn may_use_profiles(&mut self) -> Result<(), Refusal> {
        self.server.addresses.use_profiles(self.address)
    }

    async fn may_queue(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.has_profile.is_none() {
            self.profile(player).await?;
        }
        if self.has_profile != Some(true) {
            self.server.addresses.make_profile(self.address)?;
            self.has_profile = Some(true);
        }
        Ok(())
    }

    fn count_guess(&mut self) -> Result<(), Refusal> {
        self.server.addresses.count_guess(self.address)
    }

    fn excuse_guess(&mut self) {
        self.server.addresses.excuse_guess(self.address);
    }
}

pub fn player_id(secret: Secret) -> PlayerId {
    PlayerId(Sha256::digest(secret.0).into())
}

fn is_too_large(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}
