//! All that a [`Session`](super::Session) needs from the server that it runs in.

use alkkagi_rules::physics::Flick;

use crate::protocol::{Millis, Refusal, RoomCode, Secret};
use crate::queue::Queue;
use crate::room::{PlayerId, Profile, Request, Room, Socket};

/// The clock, the rooms and the socket, as one session sees them.
pub trait SessionServices {
    type Socket: Socket;
    /// The way to reach an open room.
    type Room;

    /// From a clock that never goes back, such as
    /// [`ServerClock::running_time`](crate::room::ServerClock::running_time).
    fn now(&self) -> Millis;

    /// This session's socket.
    fn socket(&self) -> Self::Socket;

    /// The id for a secret. Rooms store ids, so one must not give its secret away.
    fn player_id(&self, secret: Secret) -> PlayerId;

    /// Stores a new room, [made on](Room::made_on) this server.
    fn create_room(
        &mut self,
        room: Room,
    ) -> impl Future<Output = Result<(RoomCode, Self::Room), Refusal>>;

    fn open_room(&mut self, code: &RoomCode) -> impl Future<Output = Result<Self::Room, Refusal>>;

    /// A random seed for a room's scattered stones and tiebreak.
    fn seed(&mut self) -> u32;

    /// Has [`OpenRoom::handle`](crate::room::OpenRoom::handle) called.
    fn ask(
        &mut self,
        room: &Self::Room,
        request: Request<Self::Socket>,
    ) -> impl Future<Output = Result<(), Refusal>>;

    /// Has [`OpenRoom::share_aim`](crate::room::OpenRoom::share_aim) called.
    fn share_aim(
        &mut self,
        room: &Self::Room,
        turn: usize,
        flick: Option<Flick>,
    ) -> impl Future<Output = Result<(), Refusal>>;

    fn queue(&self) -> &Queue;

    /// The player's profile, or a newcomer's if they have none, with the store's time.
    fn profile(
        &mut self,
        player: PlayerId,
    ) -> impl Future<Output = Result<(Profile, Millis), Refusal>>;

    /// Deletes the player's profile, and sends [`Request::Forget`] to every room that knows them.
    fn forget(&mut self, player: PlayerId) -> impl Future<Output = Result<(), Refusal>>;

    /// Counts a use of the profiles against the socket's address, and refuses one over the limit.
    fn may_use_profiles(&mut self) -> Result<(), Refusal> {
        Ok(())
    }

    /// Queueing makes a profile for a player who has none, and an address may make only so many.
    fn may_queue(&mut self, _player: PlayerId) -> impl Future<Output = Result<(), Refusal>> {
        async { Ok(()) }
    }

    /// Counts a code as a wrong guess by the socket's address, and refuses one over the limit.
    fn count_guess(&mut self) -> Result<(), Refusal> {
        Ok(())
    }

    /// The code that was last counted was not wrong after all.
    fn excuse_guess(&mut self) {}
}
