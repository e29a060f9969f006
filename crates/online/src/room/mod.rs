//! A room as a state machine: `(room, command, now) → room`. Whoever runs it stores the new room if
//! its `seq` has risen, and then sends everyone their [`Room::view`] of it.
//!
//! A `command` changes only what it is about. `advance` then works out what follows, so the phases'
//! rules stand in one place whichever command set them off. [`RoomSockets`] joins a room to one
//! server's sockets, and an [`OpenRoom`] joins that to the store.
//!
//! An *occupant* is a player or a computer in a seat. A *member* is a player or a watcher.

mod advance;
mod arrange;
mod clock;
mod command;
mod entry;
mod kind;
mod line;
mod open;
mod outage;
mod party;
mod people;
mod people_view;
mod rated;
mod rating;
mod roster;
mod sockets;
mod view;

use serde::{Deserialize, Serialize};

pub use clock::ServerClock;
pub use entry::{Entry, Visitor};
pub use open::{OpenRoom, RETRY, Request, RoomServices};
pub use party::BOUT_BREAK;
pub use rating::Rating;
pub use roster::{PlayerId, ServerId};
pub use sockets::Socket;

use alkkagi_rules::bot::{Dice, Level, Thought, Tuning};
use alkkagi_rules::game::{Placement, Seat, Series, Setup};
use alkkagi_rules::physics::{Flick, Position};

use crate::protocol::{MAX_GUESTS, Millis, Refusal, TURN_TIME, ToServer};
use kind::Kind;
use people::People;
use roster::{Occupant, Roster, Who, Wish};
use sockets::RoomSockets;

/// How long an away player's seat is held between games.
pub const SEAT_HELD: Millis = 10 * 60_000;
/// From when the stones stop until a computer flicks.
pub(crate) const COMPUTER_PAUSE: Millis = 1_500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    seq: u64,
    stage: Stage,
    #[serde(flatten)]
    roster: Roster,
    /// In the lobby, its game is the one to come.
    series: Series,
    #[serde(default, skip_serializing_if = "Kind::is_friends")]
    kind: Kind,
    #[serde(default, skip_serializing_if = "People::is_empty")]
    people: People,
    /// When the last player left or went away.
    deserted_since: Option<Millis>,
    /// The server that last stored the room, and so has it open even if nobody is connected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stored_by: Option<ServerId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stored_at: Option<Millis>,
}

/// A deadline of `None` is a stopped clock, as while everyone is away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Lobby,
    Countdown { ends: Millis },
    Placing { deadline: Option<Millis>, placement: Placement },
    Playing { deadline: Option<Millis> },
    Over,
}

/// A turn that a computer must play. Thinking is too slow for a step, so the server does it and
/// answers with [`Room::after_computer`].
#[derive(Debug, Clone, PartialEq)]
pub struct ComputerTurn {
    pub seat: Seat,
    pub level: Level,
    pub game: u32,
    pub turn: usize,
    pub position: Position,
    /// When it should flick.
    pub due: Millis,
}

impl ComputerTurn {
    /// Thinks to the end. `None` if the position has nothing to flick.
    pub fn choose(&self, setup: Setup, dice: &mut Dice) -> Option<Flick> {
        let thought = Thought::for_turn(
            self.level.into(),
            setup,
            &self.position,
            self.seat.side(),
            Tuning::default(),
        );
        Some(thought.ok()?.finish(dice).played)
    }

    /// Whether it is a tiebreak's, whose aim is never shown.
    pub fn is_secret(&self) -> bool {
        self.position.is_decided()
    }
}

impl Room {
    pub fn new(setup: Setup, host: &Visitor) -> Self {
        let occupants = vec![Occupant::player(host.id, Seat::FIRST, None)];
        let mut room =
            Self::of(Kind::Friends, Series::new(setup), Roster { occupants, ..Roster::default() });
        room.record_visitor(host);
        room
    }

    fn of(kind: Kind, series: Series, roster: Roster) -> Self {
        Self {
            seq: 1,
            stage: Stage::Lobby,
            roster,
            series,
            kind,
            people: People::default(),
            deserted_since: None,
            stored_by: None,
            stored_at: None,
        }
    }

    /// The room after a member's message. Anything that fell due before `now` happens first.
    pub fn step(&self, member: PlayerId, message: &ToServer, now: Millis) -> Result<Self, Refusal> {
        self.changed(now, |room| room.handle_message(member, message, now))
    }

    /// The room after a computer's flick, which is refused while every player is away.
    pub fn after_computer(
        &self,
        turn: &ComputerTurn,
        flick: Flick,
        now: Millis,
    ) -> Result<Self, Refusal> {
        self.changed(now, |room| {
            room.roster.is_anyone_here().then_some(()).ok_or(Refusal::OutOfPlace)?;
            room.flick(turn.seat, (turn.game, turn.turn), flick, now)
        })
    }

    /// The room at `now`, with nobody doing anything.
    pub fn at(&self, now: Millis) -> Self {
        self.followed_by(self.clone(), now)
    }

    /// Records the server that a new room's host is connected to.
    pub fn made_on(mut self, server: ServerId) -> Self {
        self.roster.servers = self.players().map(|host| (host, server)).collect();
        self
    }

    /// Records that the player's socket has closed.
    fn disconnected(&self, id: PlayerId, now: Millis) -> Self {
        let mut next = self.clone();
        next.roster.disconnected.extend(self.connected_to(id).map(|_| id));
        self.followed_by(next, now)
    }

    /// When [`Room::at`] will next differ.
    pub fn next_change(&self) -> Option<Millis> {
        if let Some(party) = self.party() {
            return self.next_party_change(party);
        }
        let stage_ends = match self.stage {
            Stage::Countdown { ends } => Some(ends),
            Stage::Placing { deadline, .. } | Stage::Playing { deadline } => deadline,
            Stage::Lobby | Stage::Over => self.seat_lapses(),
        };
        stage_ends.into_iter().chain(self.forfeit_time().filter(|_| self.is_forfeiting())).min()
    }

    /// Between games, when the first player who is away loses their seat.
    fn seat_lapses(&self) -> Option<Millis> {
        self.roster.players().filter_map(|player| Some(player.away_since? + SEAT_HELD)).min()
    }

    /// When the room is to be removed: `linger` after its last player left or went away, or at once
    /// if only computers remain.
    pub fn expiry(&self, linger: Millis) -> Option<Millis> {
        let only_computers = self.roster.host().is_none() && !self.roster.occupants.is_empty();
        self.deserted_since
            .map(|since| if only_computers { since } else { since.saturating_add(linger) })
    }

    pub fn computer_turn(&self) -> Option<ComputerTurn> {
        let (Stage::Playing { deadline: Some(deadline) }, game) = (&self.stage, &self.series.game)
        else {
            return None;
        };
        Some(ComputerTurn {
            seat: game.to_move(),
            level: self.roster.in_seat(game.to_move())?.computer()?,
            game: self.series.number(),
            turn: game.turns_in_part(),
            position: game.position().clone(),
            due: deadline.saturating_sub(TURN_TIME) + COMPUTER_PAUSE,
        })
    }

    /// The player's seat, if it is theirs to show this aim, or to put one away. Nobody may in a
    /// tiebreak.
    pub fn aiming_seat(&self, player: PlayerId, turn: usize, aim: Option<Flick>) -> Option<Seat> {
        let board = self.board_of(player)?;
        let game = &board.series.game;
        let is_own = |flick| {
            game.position().striker(flick).is_ok_and(|stone| stone.side == game.to_move().side())
        };
        let is_turn = matches!(board.stage, Stage::Playing { .. })
            && turn == game.turns_in_part()
            && !game.is_in_tiebreak();
        let mover = board.roster.playing(game.to_move())?.player_id()?;
        (is_turn && mover == player && aim.is_none_or(is_own)).then_some(game.to_move())
    }

    pub fn seq(&self) -> u64 {
        self.seq
    }

    pub fn setup(&self) -> Setup {
        self.series.game.setup()
    }

    /// Those in its seats, apart from computers.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.roster.occupants.iter().filter_map(Occupant::player_id)
    }

    /// Its players and its watchers.
    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.players().chain(self.roster.watchers.iter().copied())
    }

    /// Each member's server, where it is known. A server may come more than once.
    pub fn servers(&self) -> impl Iterator<Item = ServerId> {
        self.roster.servers.iter().map(|(_, server)| *server)
    }

    pub fn server_of(&self, id: PlayerId) -> Option<ServerId> {
        self.roster.servers.iter().find(|(member, _)| *member == id).map(|(_, server)| *server)
    }

    /// As [`Room::server_of`], unless their socket has closed since.
    pub fn connected_to(&self, id: PlayerId) -> Option<ServerId> {
        self.server_of(id).filter(|_| !self.roster.disconnected.contains(&id))
    }

    pub fn seats_taken(&self) -> usize {
        self.roster.occupants.len()
    }

    pub fn seat_of(&self, id: PlayerId) -> Option<Seat> {
        self.roster.find(id).map(|player| player.seat)
    }

    pub fn is_away(&self, id: PlayerId) -> bool {
        self.roster.find(id).is_some_and(|player| player.away_since.is_some())
    }

    /// Whether they have a seat or are watching.
    pub fn includes(&self, id: PlayerId) -> bool {
        self.members().any(|member| member == id)
    }

    /// The seat that the next arrival would take.
    pub fn vacancy(&self) -> Result<Seat, Refusal> {
        let seat = match self.kind {
            Kind::Friends => self.roster.first_free(self.setup().seating()),
            Kind::Party(_) => (self.seats_taken() < MAX_GUESTS).then_some(Seat::FIRST),
            Kind::Rated(_) | Kind::Bout => None,
        };
        let seat = seat.ok_or(Refusal::RoomFull)?;
        if self.is_under_way() { Err(Refusal::AlreadyPlaying) } else { Ok(seat) }
    }

    fn is_under_way(&self) -> bool {
        match &self.kind {
            Kind::Friends => matches!(self.stage, Stage::Placing { .. } | Stage::Playing { .. }),
            Kind::Party(party) => party.is_running(),
            Kind::Rated(_) | Kind::Bout => self.stage != Stage::Over,
        }
    }

    /// Brings a copy up to `now`, and then applies `change` to it.
    fn changed(
        &self,
        now: Millis,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let mut next = self.clone();
        next.advance(now);
        change(&mut next)?;
        Ok(self.followed_by(next, now))
    }

    /// Brings `next` up to `now`, and raises its `seq` if it differs from this room.
    fn followed_by(&self, mut next: Self, now: Millis) -> Self {
        next.advance(now);
        if next != *self {
            next.seq += 1;
            next.take_attendance();
        }
        next
    }
}
