//! How the rest of the server reaches a room's task.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use alkkagi_online::protocol::{Refusal, RoomCode, ToClient};
use alkkagi_online::room::{Request, Room};
use alkkagi_rules::game::{Seat, Setup};
use alkkagi_rules::physics::Flick;
use tokio::sync::{mpsc, oneshot};

use crate::outbox::Outbox;

/// What the invite page and a computer player need to know of a room.
pub struct Summary {
    pub setup: Setup,
    pub is_party: bool,
    pub is_locked: bool,
    pub taken: usize,
    pub vacancy: Result<Seat, Refusal>,
}

impl Summary {
    pub fn of(room: &Room) -> Self {
        Self {
            setup: room.setup(),
            is_party: room.is_party(),
            is_locked: room.is_locked(),
            taken: room.seats_taken(),
            vacancy: room.vacancy(),
        }
    }
}

/// The large variants are boxed, since a channel sets aside room for 32 at a time.
pub enum Mail {
    Request(Box<Request<Outbox>>, oneshot::Sender<Result<(), Refusal>>),
    Summary(oneshot::Sender<Summary>),
    /// A socket's aim in the turn of that number.
    Aim(Outbox, usize, Option<Flick>, oneshot::Sender<Result<(), Refusal>>),
    /// A message for this server's members, or in a party those who are shown that bout.
    PassOn(Option<usize>, Box<ToClient>),
    /// Something may have fallen due.
    Wake,
}

#[derive(Clone)]
pub struct RoomMailbox {
    pub code: RoomCode,
    /// Unbounded, but each socket waits for its answer before it sends more, so the queue stays
    /// short.
    sender: mpsc::UnboundedSender<Mail>,
    seq: Arc<AtomicU64>,
}

impl RoomMailbox {
    pub fn new(code: RoomCode, room: &Room) -> (Self, mpsc::UnboundedReceiver<Mail>) {
        let (sender, inbox) = mpsc::unbounded_channel();
        (Self { code, sender, seq: Arc::new(room.seq().into()) }, inbox)
    }

    /// The `seq` of the room as its task has it, which may be behind the store's.
    pub fn seq(&self) -> u64 {
        self.seq.load(Ordering::Relaxed)
    }

    pub fn set_seq(&self, seq: u64) {
        self.seq.store(seq, Ordering::Relaxed);
    }

    /// How many mailboxes the room has, this one included.
    pub fn copies(&self) -> usize {
        self.sender.strong_count()
    }

    pub async fn ask(&self, request: Request<Outbox>) -> Result<(), Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(Mail::Request(request.into(), reply));
        answer.await.unwrap_or(Err(Refusal::NoSuchRoom))
    }

    pub async fn share_aim(
        &self,
        socket: Outbox,
        turn: usize,
        flick: Option<Flick>,
    ) -> Result<(), Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(Mail::Aim(socket, turn, flick, reply));
        answer.await.unwrap_or(Err(Refusal::AimIgnored))
    }

    pub async fn summary(&self) -> Option<Summary> {
        let (reply, answer) = oneshot::channel();
        self.send(Mail::Summary(reply));
        answer.await.ok()
    }

    pub fn pass_on(&self, bout: Option<usize>, message: ToClient) {
        self.send(Mail::PassOn(bout, message.into()));
    }

    /// Has the room read from the store again, since another server may have changed it.
    pub fn read_again(&self) {
        self.send(Mail::Request(Box::new(Request::ReadAgain), oneshot::channel().0));
    }

    pub fn wake(&self) {
        self.send(Mail::Wake);
    }

    /// Mail for a room that has been removed is dropped.
    fn send(&self, mail: Mail) {
        _ = self.sender.send(mail);
    }
}
