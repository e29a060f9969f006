//! Quick match: one server's part in the queue that all servers share through the store.
//!
//! Sessions only touch memory. A [`Queue::round`] then writes who has come and gone, reads everyone
//! who waits, and pairs them, so a crowd costs the store a few statements a round.

mod pairing;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use pairing::{Waiter, pairs};

use crate::protocol::{Millis, Refusal, RoomCode};
use crate::room::{PlayerId, Profile, ServerId};

/// How often to call [`Queue::round`].
pub const ROUND_EVERY: Millis = 250;
/// The most players or pairs in one call to the store, so that games beside the queue get their turn.
const BATCH: usize = 64;
/// The most pairs that one round seats. Each pair then enters its room, and that work must not all
/// come at once.
const PAIRS_A_ROUND: usize = 192;

/// Identifies one wait in the queue. A later ticket for the same player replaces it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    player: PlayerId,
    number: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    /// The wait has yet to be written to the store.
    Entering,
    /// In the queue, with this many waiting in all.
    Waiting(usize),
    /// Has a room: a new match, or one that the player has not finished.
    Paired(RoomCode),
    /// The same player is waiting on another socket.
    Replaced,
}

/// A stored profile that is marked as waiting on some server.
#[derive(Debug, Clone, PartialEq)]
pub struct Queued {
    pub player: PlayerId,
    pub server: ServerId,
    /// When the player began to wait. `None` once they are seated.
    pub since: Option<Millis>,
    pub profile: Profile,
    /// The rated match that they have not finished.
    pub room: Option<RoomCode>,
}

/// The clock, and the profiles in the store.
pub trait QueueServices {
    fn now(&self) -> Millis;
    /// Returns the `servers` whose lease has run out.
    fn lapsed(&mut self, servers: Vec<ServerId>) -> impl Future<Output = Vec<ServerId>>;
    /// Marks each player as waiting on this server from now, making a profile if there is none. A
    /// room code given with a player is stale, and is cleared from their profile.
    fn enter(
        &mut self,
        players: &[(PlayerId, Option<RoomCode>)],
    ) -> impl Future<Output = Result<(), Refusal>>;
    /// Takes the players out of the queue, unless they now wait on another server.
    fn withdraw(&mut self, players: &[PlayerId]) -> impl Future<Output = Result<(), Refusal>>;
    fn queued(&mut self) -> impl Future<Output = Result<Vec<Queued>, Refusal>>;
    /// For each pair, stores a [rated room](crate::room::Room::rated) and names it in both
    /// profiles, atomically. A pair is skipped if either player's wait has changed or they have a
    /// room.
    fn seat(&mut self, pairs: &[[Waiter; 2]]) -> impl Future<Output = Result<(), Refusal>>;
}

pub struct Queue {
    server: ServerId,
    /// The most who may wait on this server.
    size: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    tickets_given: u64,
    waits: BTreeMap<PlayerId, Wait>,
    /// Players who have stopped waiting here, and have yet to be withdrawn from the store.
    gone: Vec<PlayerId>,
}

struct Wait {
    ticket: u64,
    progress: Progress,
    /// A room that their profile names, and in which they turned out to have no seat.
    stale: Option<RoomCode>,
}

impl Queue {
    pub fn new(server: ServerId, size: usize) -> Self {
        Self { server, size, state: Mutex::default() }
    }

    /// `stale` is a room that they were paired for, and could not enter.
    pub fn enter(&self, player: PlayerId, stale: Option<RoomCode>) -> Result<Ticket, Refusal> {
        let mut state = self.state();
        if state.waits.len() >= self.size && !state.waits.contains_key(&player) {
            return Err(Refusal::QueueFull);
        }
        state.tickets_given += 1;
        let ticket = state.tickets_given;
        state.waits.insert(player, Wait { ticket, progress: Progress::Entering, stale });
        Ok(Ticket { player, number: ticket })
    }

    pub fn progress(&self, ticket: Ticket) -> Progress {
        self.state().wait(ticket).map_or(Progress::Replaced, |wait| wait.progress.clone())
    }

    pub fn leave(&self, ticket: Ticket) {
        let mut state = self.state();
        if state.wait(ticket).is_some() {
            state.waits.remove(&ticket.player);
            state.gone.push(ticket.player);
        }
    }

    /// How many wait on this server.
    pub fn waiting(&self) -> usize {
        self.state().waits.len()
    }

    /// Writes arrivals and departures, reads the queue, and seats this server's pairs. After an
    /// error, the next round does what this one did not.
    pub async fn round(&self, services: &mut impl QueueServices) -> Result<(), Refusal> {
        self.write(services).await?;
        if self.waiting() == 0 {
            return Ok(());
        }
        let mut pairs = pairs(self.read(services).await?, services.now());
        // Every server works out the same pairs. Each pair is seated by the server of the player
        // who has waited longer.
        pairs.retain(|[first, _]| first.server == self.server);
        pairs.sort_by_key(|[first, _]| first.since);
        pairs.truncate(PAIRS_A_ROUND);
        for batch in pairs.chunks(BATCH) {
            let both_wait = |pair: &&[Waiter; 2]| pair.iter().all(|it| self.may_be_waiting(it));
            services.seat(&batch.iter().filter(both_wait).copied().collect::<Vec<_>>()).await?;
        }
        if !pairs.is_empty() {
            self.read(services).await?;
        }
        Ok(())
    }

    async fn write(&self, services: &mut impl QueueServices) -> Result<(), Refusal> {
        let gone = self.state().gone.clone();
        for batch in gone.chunks(BATCH) {
            services.withdraw(batch).await?;
            self.state().gone.drain(..batch.len());
        }
        let entering: Vec<_> = (self.state().waits.iter())
            .filter(|(_, wait)| wait.progress == Progress::Entering)
            .map(|(&player, wait)| (Ticket { player, number: wait.ticket }, wait.stale.clone()))
            .collect();
        for batch in entering.chunks(BATCH) {
            let players = batch.iter().map(|(ticket, stale)| (ticket.player, stale.clone()));
            services.enter(&players.collect::<Vec<_>>()).await?;
            let mut state = self.state();
            for (ticket, _) in batch {
                if let Some(wait) = state.wait(*ticket) {
                    wait.progress = Progress::Waiting(0);
                    wait.stale = None;
                }
            }
        }
        Ok(())
    }

    /// Brings each wait up to date, and returns all who are free to be paired.
    async fn read(&self, services: &mut impl QueueServices) -> Result<Vec<Waiter>, Refusal> {
        let queued = services.queued().await?;
        let mut others: Vec<_> = queued.iter().map(|it| it.server).collect();
        others.retain(|server| *server != self.server);
        others.sort_unstable();
        others.dedup();
        let dead = services.lapsed(others).await;
        let is_free = |it: &&Queued| it.room.is_none() && !dead.contains(&it.server);
        let waiter = |&Queued { player, server, since, profile, .. }: &Queued| {
            Some(Waiter { player, server, since: since?, profile })
        };
        let mut free: Vec<_> = queued.iter().filter(is_free).filter_map(waiter).collect();
        free.retain(|waiter| self.may_be_waiting(waiter));

        let queued: BTreeMap<_, _> = queued.iter().map(|it| (it.player, it)).collect();
        let mut state = self.state();
        for (player, wait) in &mut state.waits {
            wait.progress = match (&wait.progress, queued.get(player)) {
                (Progress::Entering | Progress::Paired(_) | Progress::Replaced, _) => continue,
                (_, Some(it)) if it.server == self.server => match (&it.room, it.since) {
                    (Some(code), _) => Progress::Paired(code.clone()),
                    (None, Some(_)) => Progress::Waiting(free.len()),
                    // The opponent left before this player had heard of the match.
                    (None, None) => Progress::Entering,
                },
                _ => Progress::Replaced,
            };
        }
        // A write that failed may have landed late.
        let is_stray =
            |it: &&&Queued| it.server == self.server && !state.waits.contains_key(&it.player);
        let strays: Vec<_> = queued.values().filter(is_stray).map(|it| it.player).collect();
        state.gone.extend(strays);
        Ok(free)
    }

    /// False only for a player of this server who has stopped waiting. For another server's players
    /// we know only what the store said.
    fn may_be_waiting(&self, waiter: &Waiter) -> bool {
        let is_waiting = |wait: &Wait| matches!(wait.progress, Progress::Waiting(_));
        waiter.server != self.server
            || self.state().waits.get(&waiter.player).is_some_and(is_waiting)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn wait(&mut self, ticket: Ticket) -> Option<&mut Wait> {
        self.waits.get_mut(&ticket.player).filter(|wait| wait.ticket == ticket.number)
    }
}
