//! One room's task on this server. It takes its mail one piece at a time, and gives its [`OpenRoom`]
//! the clock, the store and the other servers.

use std::sync::Arc;
use std::time::Duration;

use alkkagi_online::protocol::{Invite, Millis, Refusal, ToClient};
use alkkagi_online::room::{ComputerTurn, OpenRoom, RETRY, Room, RoomServices, ServerId};
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::addresses::Permit;
use crate::mailbox::{Mail, RoomMailbox, Summary};
use crate::outbox::Outbox;
use crate::store::Change;
use crate::{Server, computer};

pub struct RoomTask {
    server: Arc<Server>,
    mailbox: RoomMailbox,
    /// Counts the room against the address that made it, until everyone has left.
    permit: Option<Permit>,
    /// The clock's count of outages when the room last asked.
    outages: Option<u64>,
}

impl RoomTask {
    /// `room` must already be in the store.
    pub fn open(
        server: Arc<Server>,
        mailbox: RoomMailbox,
        room: Room,
        permit: Option<Permit>,
    ) -> (Self, OpenRoom<Outbox>) {
        let outages = server.store.clock.read().outages_behind(&room);
        let invite = Invite { server: server.origin.clone(), code: mailbox.code.clone() };

        let open_room = OpenRoom::new(server.id, invite, room, server.options.limits.linger());
        (Self { server, mailbox, permit, outages }, open_room)
    }

    /// Handles mail until the room is removed, or is left to other servers. The steps that use the
    /// store are boxed, so that a room at rest holds no memory for them.
    pub async fn run(
        &mut self,
        open_room: &mut OpenRoom<Outbox>,
        mut inbox: mpsc::UnboundedReceiver<Mail>,
    ) {
        // Even a new room catches up soon, in case its host never sits down.
        let timer = sleep(Duration::from_millis(RETRY));
        tokio::pin!(timer);
        while !open_room.is_removed() {
            let mail = tokio::select! {
                biased;
                () = &mut timer => Mail::Wake,
                Some(mail) = inbox.recv() => mail,
            };
            match mail {
                Mail::Summary(reply) => _ = reply.send(Summary::of(open_room.room())),
                Mail::PassOn(bout, message) => open_room.pass_on(bout, &message, None),
                Mail::Aim(socket, turn, flick, reply) => {
                    _ = reply.send(open_room.share_aim(&socket, turn, flick, self))
                }
                Mail::Request(request, reply) => {
                    let answer = Box::pin(open_room.handle(*request, self)).await;
                    self.permit.take_if(|_| open_room.room().members().next().is_none());
                    _ = reply.send(answer);
                    timer.set(sleep(Box::pin(self.catch_up(open_room)).await));
                }
                Mail::Wake => timer.set(sleep(Box::pin(self.catch_up(open_room)).await)),
            }
            if open_room.is_served_elsewhere() && self.server.rooms.close(&self.mailbox, &inbox) {
                return;
            }
        }
        self.server.rooms.remove(&self.mailbox.code);
        tracing::info!(room = %self.mailbox.code, "room removed");
    }

    fn send_notes(&self, servers: &[ServerId], bout: Option<usize>, message: Option<&ToClient>) {
        if let Some(peers) = &self.server.peers {
            for to in servers {
                peers.notes.tell(*to, &self.mailbox.code, bout, message);
            }
            self.server.metrics.notes.inc_by(servers.len() as u64);
        }
    }

    /// Returns how long the room can be left alone.
    async fn catch_up(&mut self, open_room: &mut OpenRoom<Outbox>) -> Duration {
        let due = open_room.catch_up(self).await;
        let wait = due.map_or(RETRY, |due| due.saturating_sub(self.now()));
        // A room that is served elsewhere cannot close while someone here holds its mailbox, so
        // look again soon.
        let wait = if open_room.is_served_elsewhere() { wait.min(RETRY) } else { wait };
        self.mailbox.set_seq(open_room.room().seq());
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
        self.server.peers.is_some()
    }

    async fn lapsed(&mut self, servers: Vec<ServerId>) -> Vec<ServerId> {
        self.server.lapsed(servers).await
    }

    async fn load(&mut self) -> Result<Option<Room>, Refusal> {
        self.server.store.load(&self.mailbox.code).await
    }

    async fn swap(&mut self, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        self.server.store.swap(Change::new(&self.mailbox.code, Some(from), to)).await
    }

    fn announce_change(&mut self, servers: &[ServerId]) {
        self.send_notes(servers, None, None);
    }

    fn relay(&mut self, servers: &[ServerId], bout: Option<usize>, message: &ToClient) {
        self.send_notes(servers, bout, Some(message));
    }

    fn think(&mut self, turn: ComputerTurn) {
        tokio::spawn(computer::take_turn(self.server.clone(), self.mailbox.clone(), turn));
    }
}
