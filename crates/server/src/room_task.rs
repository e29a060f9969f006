//! One room's task on this server. It takes its mail one piece at a time, and gives its [`OpenRoom`]
//! the clock, the store and the other servers.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode, ToClient};
use alkkagi_online::room::{ComputerTurn, OpenRoom, RETRY, Room, RoomServices, ServerId};
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::addresses::Permit;
use crate::mailbox::{Mail, RoomMailbox};
use crate::outbox::Outbox;
use crate::store::Change;
use crate::{Server, computer};

pub struct RoomTask {
    server: Arc<Server>,
    code: RoomCode,
    /// Counts the room against the address that made it, until everyone has left.
    permit: Option<Permit>,
    /// The clock's count of outages when the room last asked.
    outages: Option<u64>,
}

impl RoomTask {
    /// `outages` is from [`ServerClock::outages_behind`](alkkagi_online::room::ServerClock::outages_behind).
    pub fn new(
        server: Arc<Server>,
        code: RoomCode,
        permit: Option<Permit>,
        outages: Option<u64>,
    ) -> Self {
        Self { server, code, permit, outages }
    }

    /// Handles mail until the room is removed, or is left to other servers. The steps that use the
    /// store are boxed, so that a room at rest holds no memory for them.
    pub async fn run(&mut self, mailbox: &RoomMailbox, mut inbox: mpsc::UnboundedReceiver<Mail>) {
        // Even a new room catches up soon, in case its host never sits down.
        let timer = sleep(Duration::from_millis(RETRY));
        tokio::pin!(timer);
        loop {
            let mail = tokio::select! {
                biased;
                () = &mut timer => Mail::Wake,
                Some(mail) = inbox.recv() => mail,
            };
            let open_room = &mut *mailbox.lock().await;
            match mail {
                Mail::PassOn(bout, message) => {
                    open_room.pass_on(bout, &message, None);
                    continue;
                }
                Mail::Request(request, reply) => {
                    let answer = Box::pin(open_room.handle(*request, self)).await;
                    self.permit.take_if(|_| open_room.room().members().next().is_none());
                    _ = reply.send(answer);
                }
                Mail::Wake => {}
            }
            timer.set(sleep(Box::pin(self.catch_up(open_room)).await));
            mailbox.set_seq(open_room.room().seq());
            if open_room.is_removed() {
                self.server.rooms.remove(&self.code);
                return tracing::info!(room = %self.code, "room removed");
            }
            if open_room.is_served_elsewhere() && self.server.rooms.close(mailbox, &inbox) {
                return;
            }
        }
    }

    /// Returns how long the room can be left alone.
    async fn catch_up(&mut self, open_room: &mut OpenRoom<Outbox>) -> Duration {
        let due = open_room.catch_up(self).await;
        let wait = due.map_or(RETRY, |due| due.saturating_sub(self.now()));
        // A room that is served elsewhere cannot close while someone here holds its mailbox, so
        // look again soon.
        let wait = if open_room.is_served_elsewhere() { wait.min(RETRY) } else { wait };
        Duration::from_millis(wait)
    }
}

impl RoomServices for RoomTask {
    fn now(&self) -> Millis {
        self.server.store.clock.now()
    }

    fn take_outage(&mut self) -> bool {
        let outages = self.server.store.clock.read().outages();
        self.outages.replace(outages) != Some(outages)
    }

    fn is_shared(&self) -> bool {
        self.server.store.backend.peers().is_some()
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.server.store.lapsed(servers).await
    }

    async fn load(&mut self) -> Result<Option<Room>, Refusal> {
        self.server.store.load(&self.code).await
    }

    async fn swap(&mut self, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        self.server.store.swap(Change::new(&self.code, Some(from), to)).await
    }

    fn announce_change(&mut self, servers: &[ServerId]) {
        self.server.send_notes(servers, &self.code, None, None);
    }

    fn relay(&mut self, servers: &[ServerId], bout: Option<usize>, message: &ToClient) {
        self.server.send_notes(servers, &self.code, bout, Some(message));
    }

    fn think(&mut self, turn: ComputerTurn) {
        if let Some(mailbox) = self.server.rooms.find(&self.code) {
            tokio::spawn(computer::take_turn(self.server.clone(), mailbox, turn));
        }
    }
}
