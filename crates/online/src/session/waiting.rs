//! A socket's wait for a stranger.

use super::{Session, SessionServices};
use crate::protocol::{Features, Millis, Refusal, RoomCode, ToClient, ToServer};
use crate::queue::{Progress, ROUND_EVERY, Ticket};
use crate::room::{Entry, Room, Socket, Visitor};

pub(super) struct Wait {
    ticket: Ticket,
    pub next_look: Millis,
    /// The count that the client was last told, or 0.
    told: usize,
}

impl<R> Session<R> {
    pub(super) async fn start_waiting(
        &mut self,
        visitor: &Visitor,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        if !visitor.features.contains(Features::needed_for(Room::rated_setup())) {
            return Err(Refusal::UpdateNeeded);
        }
        if self.room.is_some() {
            return Err(Refusal::OutOfPlace);
        }
        if self.wait.is_none() {
            self.use_profiles(server)?;
            server.may_queue(visitor.id).await?;
            self.take_ticket(visitor, None, server)?;
        }
        Ok(())
    }

    /// Tells the client how many wait, or takes it to its match.
    pub(super) async fn look_at_queue(
        &mut self,
        visitor: &Visitor,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        let Some(wait) = &mut self.wait else { return Ok(()) };
        wait.next_look = server.now() + ROUND_EVERY;
        match server.queue().progress(wait.ticket) {
            Progress::Entering | Progress::Waiting(0) => {}
            Progress::Waiting(count) => {
                if std::mem::replace(&mut wait.told, count) != count {
                    server.socket().send(ToClient::Waiting { count });
                }
            }
            Progress::Replaced => {
                self.stop_waiting(server);
                server.socket().close(Refusal::Replaced);
            }
            Progress::Paired(code) => match self.enter_match(visitor, &code, server).await {
                Ok(()) => _ = self.stop_waiting(server),
                Err(Refusal::NoSuchRoom | Refusal::SeatLost) => {
                    self.take_ticket(visitor, Some(code), server)?
                }
                // The next look tries again.
                Err(Refusal::StorageFailed) => {}
                Err(refusal) => {
                    self.stop_waiting(server);
                    return Err(refusal);
                }
            },
        }
        Ok(())
    }

    /// Leaves the queue. Returns the room, if the player had been paired and not yet told.
    pub(super) fn stop_waiting(
        &mut self,
        server: &impl SessionServices<Room = R>,
    ) -> Option<RoomCode> {
        let ticket = self.wait.take()?.ticket;
        let progress = server.queue().progress(ticket);
        server.queue().leave(ticket);
        if let Progress::Paired(code) = progress { Some(code) } else { None }
    }

    /// Leaves the queue. A player who had just been paired resigns that match, so that the opponent
    /// is not kept waiting.
    pub(super) async fn give_up_waiting(
        &mut self,
        visitor: &Visitor,
        server: &mut impl SessionServices<Room = R>,
    ) {
        if let Some(code) = self.stop_waiting(server)
            && self.enter_match(visitor, &code, server).await.is_ok()
        {
            _ = self.tell_room(ToServer::Leave, server).await;
            self.room = None;
        }
    }

    fn take_ticket(
        &mut self,
        visitor: &Visitor,
        stale: Option<RoomCode>,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        let ticket = server.queue().enter(visitor.id, stale)?;
        self.wait = Some(Wait { ticket, next_look: server.now() + ROUND_EVERY, told: 0 });
        Ok(())
    }

    async fn enter_match(
        &mut self,
        visitor: &Visitor,
        code: &RoomCode,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        let room = server.open_room(code).await?;
        self.enter(visitor, code.clone(), room, Entry::Resume, server).await
    }
}
