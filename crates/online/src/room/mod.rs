//! A room as a state machine: `(room, message, now) → room`. The server stores the new room if
//! its `seq` has risen, and then sends everyone their [`Room::view`] of it.
//!
//! | Part | Owns |
//! |---|---|
//! | `Member` | Everything about one person: name, presence, server, tally, and one place |
//! | [`Room`] | The members, the host, the lock and the room's life |
//! | `Table` | Seats, a clock and a series of games. It knows nothing of hosts or watchers |
//! | `Activity` | What the members are there for: friendly games, a rated match or a party |
//!
//! A message changes only what it is about. `advance` then works out what follows, so each rule
//! stands in one place, whichever message set it off. An [`OpenRoom`] joins a room to one server's
//! sockets and to the store.

mod activity;
mod advance;
mod bracket;
mod clock;
mod entry;
mod friends;
mod member;
mod members;
mod messages;
mod nearby;
mod open;
mod outage;
mod party;
mod profile;
mod rated;
mod rating;
mod row;
mod sockets;
mod stakes;
mod table;
mod urgency;
mod view;

use alkkagi_rules::game::{Seat, Series, Setup};
use alkkagi_rules::physics::Flick;
use serde::{Deserialize, Serialize};

pub use bracket::BOUT_BREAK;
pub use clock::ServerClock;
pub use entry::{Entry, Visitor};
pub use member::{PlayerId, ServerId};
pub use open::{OpenRoom, RETRY, Request, RoomServices};
pub use profile::Profile;
pub use rating::Rating;
pub use sockets::Socket;
pub use table::ComputerTurn;

use crate::protocol::{MAX_GUESTS, Millis, Origin, PersonNumber, Refusal, ToServer};
use activity::Activity;
use member::{Attendance, Member, Place};
use members::Members;
use table::Table;

/// How long a place is held for someone who is away.
pub const SEAT_HELD: Millis = 10 * 60_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    seq: u64,
    members: Members,
    /// A rated match has no host, and nor has an empty room.
    host: Option<PersonNumber>,
    is_locked: bool,
    /// The address of the host's own device, if that is what serves the room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    nearby: Option<Origin>,
    activity: Activity,
    /// When the last member left or went away.
    deserted_since: Option<Millis>,
    /// Whether a player or a guest was here at the last change.
    had_player_here: bool,
    /// The server that last stored the room, and so has it open even if nobody is connected.
    stored_by: Option<ServerId>,
    stored_at: Option<Millis>,
}

impl Room {
    /// A friends' room, with its host in the first seat.
    pub fn new(setup: Setup, host: &Visitor) -> Self {
        let table = Table::friendly(Series::new(setup));
        Self::hosted(Activity::Friends(table), host, Place::Seat(Seat::FIRST))
    }

    fn hosted(activity: Activity, host: &Visitor, place: Place) -> Self {
        let mut room = Self::empty(activity);
        let number = room.record_visitor(host);
        room.members.set_place(number, place);
        room.host = Some(number);
        room.had_player_here = true;
        room
    }

    fn empty(activity: Activity) -> Self {
        Self {
            seq: 1,
            members: Members::default(),
            host: None,
            is_locked: false,
            nearby: None,
            activity,
            deserted_since: None,
            had_player_here: false,
            stored_by: None,
            stored_at: None,
        }
    }

    /// Records the server that a new room's host is connected to.
    pub fn made_on(mut self, server: ServerId) -> Self {
        for host in self.members.placed_mut() {
            host.server = Some(server);
        }
        self
    }

    /// The room after a member's message. Anything that fell due before `now` happens first.
    pub fn step(&self, id: PlayerId, message: &ToServer, now: Millis) -> Result<Self, Refusal> {
        self.changed(now, |room| room.handle_message(id, message, now))
    }

    /// The room at `now`, with nobody doing anything.
    pub fn at(&self, now: Millis) -> Self {
        self.successor(self.clone(), now)
    }

    /// The room with no trace of that person's name or rating. They keep any place that they have.
    pub fn forgetting(&self, id: PlayerId, now: Millis) -> Self {
        let mut next = self.clone();
        if let Some(member) = next.members.find_mut(id) {
            member.name = id.alias().into();
        }
        if let Activity::Rated(_, stakes) = &mut next.activity {
            stakes.forget(id);
        }
        self.successor(next, now)
    }

    pub fn computer_turn(&self) -> Option<ComputerTurn> {
        let Activity::Friends(table) = &self.activity else { return None };
        table.computer_turn(&self.members.seat_map())
    }

    /// The room after a computer's flick, which is refused while the clock is stopped.
    pub fn after_computer(
        &self,
        turn: &ComputerTurn,
        flick: Flick,
        now: Millis,
    ) -> Result<Self, Refusal> {
        self.changed(now, |room| {
            if room.computer_turn().is_none() {
                return Err(Refusal::WrongTurn);
            }
            room.activity.friends_mut()?.flick(turn.seat, (turn.game, turn.turn), flick, now)
        })
    }

    /// The seat to move, if that player may show this aim, or clear theirs.
    pub fn aiming_seat(&self, id: PlayerId, turn: usize, aim: Option<Flick>) -> Option<Seat> {
        let member = self.members.find(id)?;
        let board = self.board_shown_to(member)?;
        board.table.aiming_seat(&board.seat_map, member.number, turn, aim)
    }

    pub fn seq(&self) -> u64 {
        self.seq
    }

    pub fn setup(&self) -> Setup {
        self.activity.setup()
    }

    pub fn is_party(&self) -> bool {
        self.activity.party().is_some()
    }

    pub fn is_rated(&self) -> bool {
        matches!(self.activity, Activity::Rated(..))
    }

    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    /// Those who have a seat, and a party's guests.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.members.players().map(|player| player.id)
    }

    /// Everyone who has a place, whether or not they are here.
    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.members.placed().map(|member| member.id)
    }

    /// Everyone whom the room remembers, those who have left too.
    pub fn known_people(&self) -> impl Iterator<Item = PlayerId> {
        self.members.0.iter().map(|member| member.id)
    }

    pub fn includes(&self, id: PlayerId) -> bool {
        self.members.find(id).is_some_and(|member| member.place.is_some())
    }

    /// The server that the member last connected to, unless it is known to be dead.
    pub fn server_of(&self, id: PlayerId) -> Option<ServerId> {
        self.members.find(id)?.server
    }

    /// The server on which the member has a socket.
    pub fn connected_to(&self, id: PlayerId) -> Option<ServerId> {
        self.members.find(id)?.connected_to()
    }

    /// Each of a party's guests has the first seat.
    pub fn seat_of(&self, id: PlayerId) -> Option<Seat> {
        self.members.find(id)?.listed_seat()
    }

    pub fn is_away(&self, id: PlayerId) -> bool {
        self.members.placed().any(|member| member.id == id && !member.is_here())
    }

    /// By people and by computers. In a party, the number of guests.
    pub fn seats_taken(&self) -> usize {
        let computers = self.activity.tables().flat_map(Table::computers).count();
        self.members.players().count() + computers
    }

    /// The seat that the next arrival would take.
    pub fn vacancy(&self) -> Result<Seat, Refusal> {
        let seat = match &self.activity {
            Activity::Friends(table) => table.first_free(&self.members.seat_map()),
            Activity::Party(_) => (self.seats_taken() < MAX_GUESTS).then_some(Seat::FIRST),
            Activity::Rated(..) => None,
        };
        let seat = seat.ok_or(Refusal::RoomFull)?;
        if self.activity.is_under_way() { Err(Refusal::AlreadyPlaying) } else { Ok(seat) }
    }

    /// Brings a copy up to `now`, and then applies `change` to it. The limit on watchers is checked
    /// here, so that no kind of change can get round it.
    fn changed(
        &self,
        now: Millis,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let mut next = self.clone();
        next.advance(now);
        let watchers = next.members.watchers().count();
        change(&mut next)?;
        if next.members.watchers().count() > watchers {
            next.members.limit_watchers(next.host)?;
        }
        Ok(self.successor(next, now))
    }

    /// Brings `next` up to `now`, and raises its `seq` if it differs from this room.
    fn successor(&self, mut next: Self, now: Millis) -> Self {
        next.advance(now);
        if next != *self {
            next.seq += 1;
        }
        next
    }
}
