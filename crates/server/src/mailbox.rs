//! How the rest of the server reaches a room. What changes it goes to its task as mail. What only
//! reads it, such as an aim, is done by whoever asks, and wakes no other task.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use alkkagi_online::protocol::{Refusal, RoomCode, ToClient};
use alkkagi_online::room::{OpenRoom, Request, Room};
use alkkagi_rules::game::{Seat, Setup};
use tokio::sync::{Mutex, MutexGuard, mpsc, oneshot};

use crate::outbox::Outbox;

/// What the invite page and a computer player need to know of a room.
pub struct Summary {
    pub setup: Setup,
    pub is_party: bool,
    pub is_rated: bool,
    pub is_locked: bool,
    pub taken: usize,
    pub vacancy: Result<Seat, Refusal>,
}

impl Summary {
    fn of(room: &Room) -> Self {
        Self {
            setup: room.setup(),
            is_party: room.is_party(),
            is_rated: room.is_rated(),
            is_locked: room.is_locked(),
            taken: room.seats_taken(),
            vacancy: room.vacancy(),
        }
    }
}

/// The large variants are boxed, since a channel sets aside room for 32 at a time.
pub enum Mail {
    Request(Box<Request<Outbox>>, oneshot::Sender<Result<(), Refusal>>),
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
    shared: Arc<Shared>,
}

struct Shared {
    /// The room's task holds it through each change, until everyone has been told.
    room: Mutex<OpenRoom<Outbox>>,
    seq: AtomicU64,
}

impl RoomMailbox {
    pub fn new(code: RoomCode, room: OpenRoom<Outbox>) -> (Self, mpsc::UnboundedReceiver<Mail>) {
        let (sender, inbox) = mpsc::unbounded_channel();
        let shared = Arc::new(Shared { seq: room.room().seq().into(), room: room.into() });
        (Self { code, sender, shared }, inbox)
    }

    pub async fn lock(&self) -> MutexGuard<'_, OpenRoom<Outbox>> {
        self.shared.room.lock().await
    }

    /// The `seq` of the room as its task has it, which may be behind the store's.
    pub fn seq(&self) -> u64 {
        self.shared.seq.load(Ordering::Relaxed)
    }

    pub fn set_seq(&self, seq: u64) {
        self.shared.seq.store(seq, Ordering::Relaxed);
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

    /// `None` once the room has been removed.
    pub async fn summary(&self) -> Option<Summary> {
        let room = self.lock().await;
        (!room.is_removed()).then(|| Summary::of(room.room()))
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
