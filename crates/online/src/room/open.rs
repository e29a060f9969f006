//! A room that one server has open. Each change is stored before anyone is told of it, and is worked
//! out afresh if another server changed the room first.
//!
//! The clock and the store come through [`RoomServices`], which a server's task or a simulation provides.

use alkkagi_rules::physics::Flick;

use super::outage::LONGEST_SLIDE;
use super::sockets::RoomSockets;
use super::{ComputerTurn, Entry, PlayerId, Room, ServerClock, ServerId, Socket, Visitor};
use crate::protocol::{Invite, Millis, Reaction, Refusal, ToClient, ToServer};

/// How soon a change that nobody asked for, such as a time-out, is tried again if the store fails.
pub const RETRY: Millis = 1_000;
/// How often a change is worked out afresh because another server got there first.
const TRIES: usize = 8;
/// How late a write can still reach a shared store: the store allows twice the clock's tolerance, and
/// this server's clock may be out by one more.
const LATEST_LANDING: Millis = 3 * ServerClock::TOLERANCE;

/// The clock, the room's row in the store, and the other servers.
pub trait RoomServices {
    fn now(&self) -> Millis;
    /// Whether this server has had an [outage](super::ServerClock) since the last call.
    fn take_outage(&mut self) -> bool;
    /// Whether other servers may change the room too.
    fn is_shared(&self) -> bool;
    /// Returns those of `servers` that are dead.
    fn lapsed(&mut self, servers: Vec<ServerId>) -> impl Future<Output = Vec<ServerId>>;
    fn load(&mut self) -> impl Future<Output = Result<Option<Room>, Refusal>>;
    /// Replaces `from` by `to`, or removes the row. Returns false if the store did not have `from`.
    /// After an error, the store may hold either room.
    fn swap(
        &mut self,
        from: &Room,
        to: Option<&Room>,
    ) -> impl Future<Output = Result<bool, Refusal>>;
    /// Has those servers read the room again. The notice may be lost on the way.
    fn announce_change(&mut self, servers: &[ServerId]);
    /// Has those servers call [`OpenRoom::pass_on`]. The message may be lost on the way.
    fn relay(&mut self, servers: &[ServerId], bout: Option<usize>, message: &ToClient);
    /// Starts a computer's thinking. Its flick comes back as a [`Request::Computer`].
    fn think(&mut self, turn: ComputerTurn);
}

pub enum Request<S> {
    Enter(Visitor, S, Entry),
    /// A message from the member on that socket.
    Message(S, ToServer),
    React(S, Reaction),
    /// Whether that socket's member is at their screen.
    SetPresent(S, bool),
    /// That socket has closed.
    Disconnect(S),
    /// The flick that a computer has chosen for that turn.
    Computer(Box<ComputerTurn>, Flick),
    /// That person has asked the server to forget their name and rating.
    Forget(PlayerId),
    /// Another server may have changed the room.
    ReadAgain,
}

pub struct OpenRoom<S> {
    sockets: RoomSockets<S>,
    /// How long the room is kept once everyone has gone.
    linger: Millis,
    /// The game and turn that a computer is at work on.
    thinking: Option<(u32, usize)>,
    /// When a write last failed. That write may still reach the store, and seat someone on this server.
    failed_write_at: Option<Millis>,
    is_removed: bool,
}

impl<S: Socket> OpenRoom<S> {
    /// The room must already be in the store.
    pub fn new(server: ServerId, invite: Invite, room: Room, linger: Millis) -> Self {
        let sockets = RoomSockets::new(server, invite, room);
        Self { sockets, linger, thinking: None, failed_write_at: None, is_removed: false }
    }

    pub fn room(&self) -> &Room {
        &self.sockets.room
    }

    pub fn is_removed(&self) -> bool {
        self.is_removed
    }

    /// Whether this server can close the room, and leave it to those that its members are on.
    pub fn is_served_elsewhere(&self) -> bool {
        self.failed_write_at.is_none() && self.sockets.is_served_elsewhere()
    }

    /// Call [`OpenRoom::catch_up`] after each request.
    pub async fn handle(
        &mut self,
        request: Request<S>,
        services: &mut impl RoomServices,
    ) -> Result<(), Refusal> {
        match request {
            Request::Enter(visitor, socket, entry) => {
                // An entry may seem to change nothing, and then no swap would show that we are behind.
                if services.is_shared() {
                    self.read_again(services).await?;
                }
                let propose = |sockets: &RoomSockets<S>, dead: &[ServerId], now| {
                    sockets.after_outages(dead, now).enter(&visitor, sockets.server, entry, now)
                };
                let room = self.commit(services, propose).await?;
                self.sockets.accept_entry(visitor.id, socket, room, services.now());
            }
            Request::Message(socket, message) => {
                let propose = |sockets: &RoomSockets<S>, dead: &[ServerId], now| {
                    let member = sockets.member_on(&socket).ok_or(Refusal::OutOfPlace)?;
                    sockets.after_outages(dead, now).step(member.id, &message, now)
                };
                let room = self.commit(services, propose).await?;
                if message == ToServer::Leave {
                    self.sockets.disconnect(&socket);
                }
                self.sockets.accept(room, Some(&socket), services.now());
            }
            Request::React(socket, reaction) => {
                let member = self.sockets.member_on(&socket);
                let seat = member
                    .and_then(|it| self.room().board_shown_to(it)?.seat_map.seat_of(it.number));
                let reaction =
                    ToClient::Reaction { seat: seat.ok_or(Refusal::OutOfPlace)?, reaction };
                self.tell_all(&reaction, &socket, None, |to, bout, it| {
                    services.relay(to, bout, it)
                });
            }
            Request::SetPresent(socket, present) => {
                self.sockets.set_present(&socket, present)?;
                self.change(services, |room, _| Ok(room)).await?;
            }
            Request::Disconnect(socket) => {
                self.sockets.disconnect(&socket);
                self.change(services, |room, _| Ok(room)).await?;
            }
            Request::Computer(turn, flick) => {
                // If the flick is refused, the computer thinks again once its clock runs.
                self.thinking.take_if(|thinking| *thinking == (turn.game, turn.turn));
                self.change(services, |room, now| room.after_computer(&turn, flick, now)).await?;
            }
            Request::Forget(id) => {
                if services.is_shared() {
                    self.read_again(services).await?;
                }
                self.change(services, |room, now| Ok(room.forgetting(id, now))).await?;
            }
            Request::ReadAgain => _ = self.read_again(services).await?,
        }
        Ok(())
    }

    /// Does whatever has fallen due, and returns the time for the next call. After an error, call
    /// again in [`RETRY`].
    pub async fn catch_up(&mut self, services: &mut impl RoomServices) -> Result<Millis, Refusal> {
        let next = self.store_what_is_due(services).await;
        if self.is_removed {
            self.sockets.iter().for_each(|socket| socket.close(Refusal::NoSuchRoom));
        } else if let Some(mut turn) = self.room().computer_turn()
            && self.thinking.replace((turn.game, turn.turn)) != self.thinking
        {
            // The room's times may be those of a clock that has since been set back.
            turn.due = turn.due.min(services.now() + LONGEST_SLIDE);
            services.think(turn);
        }
        let updates_due = self.sockets.send_updates(services.now());
        next.map(|next| next.min(updates_due.unwrap_or(Millis::MAX)))
    }

    /// Shows the others an aim, which is never stored. `relay` is as [`RoomServices::relay`].
    pub fn share_aim(
        &self,
        socket: &S,
        turn: usize,
        flick: Option<Flick>,
        relay: impl FnOnce(&[ServerId], Option<usize>, &ToClient),
    ) -> Result<(), Refusal> {
        let member = self.sockets.member_on(socket);
        let seat = member.and_then(|member| self.room().aiming_seat(member.id, turn, flick));
        let aim = ToClient::Aim { seat: seat.ok_or(Refusal::AimIgnored)?, turn, flick };
        self.tell_all(&aim, socket, Some(socket), relay);
        Ok(())
    }

    /// Sends a message to this server's members, and in a party only to those who are shown that bout.
    pub fn pass_on(&self, bout: Option<usize>, message: &ToClient, except: Option<&S>) {
        S::send_to_all(
            self.sockets.showing(bout).filter(|socket| Some(*socket) != except),
            message,
        );
    }

    async fn store_what_is_due(
        &mut self,
        services: &mut impl RoomServices,
    ) -> Result<Millis, Refusal> {
        // A write that failed may have landed all the same.
        let is_past = |since: Millis| services.now().abs_diff(since) >= LATEST_LANDING;
        let is_settled = self.unsettled_write().is_some_and(is_past);
        if self.sockets.has_store_failed || is_settled {
            self.read_again(services).await?;
            self.failed_write_at.take_if(|_| is_settled);
        }
        self.change(services, |room, _| Ok(room)).await?;
        self.sockets.has_store_failed = false;
        let now = self.read_clock(services);
        if self.sockets.has_store_failed {
            return Ok(now);
        }
        let expiry = self.room().expiry(self.linger).unwrap_or(Millis::MAX);
        let soonest = if self.sockets.is_timed_elsewhere() { now + RETRY } else { 0 };
        let next = self.room().next_change().unwrap_or(Millis::MAX).max(soonest).min(expiry);
        if expiry <= now {
            self.is_removed = services.swap(self.room(), None).await?;
            if !self.is_removed {
                self.read_again(services).await?;
            }
        }
        Ok(self.unsettled_write().map_or(next, |since| next.min(since + LATEST_LANDING)))
    }

    /// The time of a failed write that is the only reason to keep the room open here. If it lands
    /// late and seats someone, no other server would mark them as away.
    fn unsettled_write(&self) -> Option<Millis> {
        self.failed_write_at.filter(|_| self.sockets.is_served_elsewhere())
    }

    /// The time is read before the outages, so that no jump of the clock goes unnoticed.
    fn read_clock(&mut self, services: &mut impl RoomServices) -> Millis {
        loop {
            let now = services.now();
            if !services.take_outage() {
                return now;
            }
            self.sockets.has_store_failed = true;
        }
    }

    /// Brings the room up to date, applies `change` to it, and tells the members.
    async fn change(
        &mut self,
        services: &mut impl RoomServices,
        change: impl Fn(Room, Millis) -> Result<Room, Refusal>,
    ) -> Result<(), Refusal> {
        let room =
            self.commit(services, |it, dead, now| change(it.up_to_date(dead, now), now)).await?;
        self.sockets.accept(room, None, services.now());
        Ok(())
    }

    /// Returns the proposed room once the store has it. A swap that fails, or a refusal, may only
    /// mean that our room was out of date.
    async fn commit(
        &mut self,
        services: &mut impl RoomServices,
        propose: impl Fn(&RoomSockets<S>, &[ServerId], Millis) -> Result<Room, Refusal>,
    ) -> Result<Room, Refusal> {
        for _ in 0..TRIES {
            let dead = services.lapsed(self.sockets.other_servers()).await;
            let now = self.read_clock(services);
            match propose(&self.sockets, &dead, now) {
                Ok(room) if room.seq() == self.room().seq() => return Ok(room),
                Ok(mut room) => {
                    if self.store(&mut room, services).await? {
                        return Ok(room);
                    }
                }
                Err(refusal) if !services.is_shared() => {
                    // A write that failed may have landed all the same.
                    if !self.sockets.has_store_failed || !self.read_again(services).await? {
                        return Err(refusal);
                    }
                }
                Err(refusal) => {
                    // What has fallen due may be the reason, and only a swap checks our clock.
                    let mut due = self.sockets.up_to_date(&dead, now);
                    if due.seq() == self.room().seq() {
                        if !self.read_again(services).await? {
                            return Err(refusal);
                        }
                    } else if self.store(&mut due, services).await? {
                        self.sockets.accept(due, None, services.now());
                    }
                }
            }
        }
        Err(Refusal::StorageFailed)
    }

    /// Returns false if another server wrote first. The room has then been read again.
    async fn store(
        &mut self,
        room: &mut Room,
        services: &mut impl RoomServices,
    ) -> Result<bool, Refusal> {
        (room.stored_by, room.stored_at) = (Some(self.sockets.server), Some(services.now()));
        let swapped = services.swap(self.room(), Some(room)).await;
        if swapped.is_err() {
            self.sockets.has_store_failed = true;
            self.failed_write_at = Some(services.now());
        }
        if swapped? {
            services.announce_change(&self.sockets.servers_to_tell());
            return Ok(true);
        }
        self.read_again(services).await.map(|_| false)
    }

    /// Returns whether the room had changed.
    async fn read_again(&mut self, services: &mut impl RoomServices) -> Result<bool, Refusal> {
        let stored = services.load().await.inspect_err(|_| self.sockets.has_store_failed = true)?;
        let (seq, has_failed) = (self.room().seq(), self.sockets.has_store_failed);
        self.is_removed = stored.is_none();
        self.sockets.accept(stored.ok_or(Refusal::NoSuchRoom)?, None, services.now());
        // Another server's change does not make up for our outage.
        self.sockets.has_store_failed = has_failed;
        Ok(self.room().seq() != seq)
    }

    /// Tells everyone who is shown the same board as the speaker.
    fn tell_all(
        &self,
        message: &ToClient,
        speaker: &S,
        except: Option<&S>,
        relay: impl FnOnce(&[ServerId], Option<usize>, &ToClient),
    ) {
        let member = self.sockets.member_on(speaker);
        let bout = member.and_then(|member| self.room().bout_shown_to(member));
        self.pass_on(bout, message, except);
        relay(&self.sockets.servers_to_tell(), bout, message);
    }
}
