//! What a store keeps its rooms in: a database, or a nearby room's file.

use std::time::Duration;

use alkkagi_online::protocol::{Millis, Refusal, RoomCode, ToClient};
use alkkagi_online::room::{PlayerId, Profile, Room, ServerId};
use async_trait::async_trait;

use super::change::{Change, Outcome};
use crate::Error;

pub enum Stored {
    Room(Box<Room>),
    /// A row that cannot be parsed, with its `seq`.
    Unreadable(i64),
    Nothing,
}

/// The defaults suit one that has no profiles, and is this server's alone.
#[async_trait]
pub trait Backend: Send + Sync {
    /// Returns once the changes are durable. A new room is next looked at when it is `due`.
    async fn swap_all(&self, changes: &[Change], due: i64) -> Result<Vec<Outcome>, Error>;

    async fn read(&self, code: &RoomCode) -> Result<Stored, Refusal>;

    /// The rooms that may have the player in them, or remember them.
    async fn rooms_knowing(&self, player: PlayerId) -> Result<Vec<RoomCode>, Refusal>;

    /// Counts the rooms, up to `most`, so that the cost to each server does not grow with the whole
    /// service.
    async fn count(&self, most: usize) -> Result<usize, Error>;

    /// Gives some of the rooms that are due by `now`, and makes them due at `next`.
    async fn claim_due(&self, now: Millis, next: Millis) -> Result<Vec<RoomCode>, Error>;

    async fn profile(&self, _player: PlayerId) -> Result<Option<Profile>, Refusal> {
        Ok(None)
    }

    async fn forget_profile(&self, _player: PlayerId) -> Result<(), Refusal> {
        Ok(())
    }

    /// Takes the player out of any copies that the server itself has made of the store.
    async fn forget_in_copies(&self, _player: PlayerId) -> Result<(), Refusal> {
        Ok(())
    }

    /// The least time from the start of one commit to that of the next.
    fn commit_gap(&self) -> Duration {
        Duration::ZERO
    }

    fn is_answering(&self) -> bool {
        true
    }

    fn peers(&self) -> Option<&dyn OtherServers> {
        None
    }
}

/// Those that share a database with this server.
#[async_trait]
pub trait OtherServers: Send + Sync {
    /// Those of `servers` that are dead.
    async fn lapsed(&self, servers: Vec<ServerId>) -> Vec<ServerId>;

    /// With no message, it has that server read the room again. It may be lost on the way.
    fn tell(
        &self,
        server: ServerId,
        code: &RoomCode,
        bout: Option<usize>,
        message: Option<&ToClient>,
    );
}
