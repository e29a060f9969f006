//! All that a [`Session`](super::Session) needs from the server that it runs in.

use crate::game::Setup;
use crate::physics::Flick;
use crate::protocol::{Envelope, Features, Millis, Refusal, RoomCode, Secret, ToClient};
use crate::room::{PlayerId, Request, Socket};

/// The clock, the rooms and the socket, as one session sees them.
pub trait SessionServices {
    type Socket: Socket;
    /// The way to reach an open room.
    type Room;

    /// From a clock that never goes back, such as
    /// [`ServerClock::running_time`](crate::room::ServerClock::running_time).
    fn now(&self) -> Millis;

    /// This session's own.
    fn socket(&self) -> Self::Socket;

    /// Sends an `error` on this session's socket, in order with its other messages.
    fn send_error(&mut self, error: Envelope<ToClient>);

    /// Rooms store the id, so it should not give the secret away.
    fn player_id(&self, secret: Secret) -> PlayerId;

    /// Stores a new room in which `host` has the first seat.
    fn create_room(
        &mut self,
        setup: Setup,
        host: PlayerId,
    ) -> impl Future<Output = Result<(RoomCode, Self::Room), Refusal>>;

    fn open_room(&mut self, code: &RoomCode) -> impl Future<Output = Result<Self::Room, Refusal>>;

    /// For a new room's scattered stones and tiebreak.
    fn seed(&mut self) -> u32;

    /// [`Features::needed_for`] the room's set-up.
    fn features_needed(&self, room: &Self::Room) -> Features;

    /// Has [`OpenRoom::answer`](crate::room::OpenRoom::answer) called.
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

    /// An error while the socket's address is barred for trying too many unknown codes.
    fn may_guess(&self) -> Result<(), Refusal> {
        Ok(())
    }

    /// Counts an unknown code against the socket's address, and returns the refusal to send.
    fn wrong_guess(&mut self) -> Refusal {
        Refusal::NoSuchRoom
    }
}
