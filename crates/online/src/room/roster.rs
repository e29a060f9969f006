//! Who is in a room: players and computers in its seats, and watchers.

use alkkagi_rules::bot::{self, Dice, Level};
use alkkagi_rules::game::{Seat, Seating};
use alkkagi_rules::physics::Side;
use serde::{Deserialize, Serialize};

use crate::protocol::{Alias, Millis};

/// Stands for a player's or watcher's secret without giving it away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(#[serde(with = "hex")] pub [u8; 32]);

impl PlayerId {
    /// The name of someone whose client gives none.
    pub fn alias(self) -> Alias {
        Alias::from_random(u64::from_be_bytes(std::array::from_fn(|at| self.0[at])))
    }
}

/// A server process. It has a new id each time that it starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ServerId(pub i64);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Roster {
    /// In order of arrival.
    #[serde(rename = "players")]
    pub occupants: Vec<Occupant>,
    #[serde(default)]
    pub watchers: Vec<PlayerId>,
    /// The server that each member last connected to. Only that server may mark them here or away.
    #[serde(default)]
    pub servers: Vec<(PlayerId, ServerId)>,
    /// The players whose socket has closed. Their server need not be told of anything for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disconnected: Vec<PlayerId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Occupant {
    #[serde(flatten)]
    pub who: Who,
    pub seat: Seat,
    pub away_since: Option<Millis>,
    pub wish: Wish,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Who {
    #[serde(rename = "id")]
    Player(PlayerId),
    #[serde(rename = "computer")]
    Computer(Level),
}

/// What a player wants once a game is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wish {
    Undecided,
    Rematch,
    /// They took their seat after the game ended, so they need not ask for a rematch.
    FirstGame,
}

impl Occupant {
    pub fn player(id: PlayerId, seat: Seat, away_since: Option<Millis>) -> Self {
        Self { who: Who::Player(id), seat, away_since, wish: Wish::Undecided }
    }

    pub fn player_id(&self) -> Option<PlayerId> {
        if let Who::Player(id) = self.who { Some(id) } else { None }
    }

    pub fn computer(&self) -> Option<Level> {
        if let Who::Computer(level) = self.who { Some(level) } else { None }
    }

    /// A computer always wants it.
    pub fn wants_next_game(&self) -> bool {
        self.wish != Wish::Undecided || self.computer().is_some()
    }
}

impl Roster {
    pub fn find(&self, id: PlayerId) -> Option<&Occupant> {
        self.occupants.iter().find(|occupant| occupant.player_id() == Some(id))
    }

    pub fn find_mut(&mut self, id: PlayerId) -> Option<&mut Occupant> {
        self.occupants.iter_mut().find(|occupant| occupant.player_id() == Some(id))
    }

    pub fn in_seat(&self, seat: Seat) -> Option<&Occupant> {
        self.occupants.iter().find(|occupant| occupant.seat == seat)
    }

    /// Who plays the seat's turns: its occupant, or else their partner.
    pub fn playing(&self, seat: Seat) -> Option<&Occupant> {
        self.in_seat(seat).or(self.in_seat(seat.partner()))
    }

    /// Ids are never sent, so no player can foretell these.
    pub fn dice(&self, seed: u64) -> Dice {
        let ids = self.players().filter_map(Occupant::player_id).flat_map(|id| id.0);
        bot::dice(ids.fold(seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)))
    }

    pub fn players(&self) -> impl Iterator<Item = &Occupant> {
        self.occupants.iter().filter(|occupant| occupant.player_id().is_some())
    }

    /// The seat of the player who has sat longest.
    pub fn host(&self) -> Option<Seat> {
        self.players().next().map(|host| host.seat)
    }

    /// Who places the side's stones: the occupant of its first seat that is not empty.
    pub fn placer(&self, side: Side) -> Option<&Occupant> {
        self.occupants
            .iter()
            .filter(|occupant| occupant.seat.side() == side)
            .min_by_key(|occupant| occupant.seat.index())
    }

    pub fn connect(&mut self, id: PlayerId, server: ServerId) {
        if !self.servers.contains(&(id, server)) {
            self.servers.retain(|(member, _)| *member != id);
            self.servers.push((id, server));
        }
        self.disconnected.retain(|player| *player != id);
    }

    pub fn forget_those_gone(&mut self) {
        let Self { occupants, watchers, servers, disconnected } = self;
        servers.retain(|(id, _)| {
            watchers.contains(id)
                || occupants.iter().any(|occupant| occupant.player_id() == Some(*id))
        });
        disconnected.retain(|id| servers.iter().any(|(member, _)| member == id));
    }

    pub fn first_free(&self, seating: Seating) -> Option<Seat> {
        seating.seats().find(|seat| self.in_seat(*seat).is_none())
    }

    pub fn is_anyone_here(&self) -> bool {
        self.players().any(|player| player.away_since.is_none())
    }

    pub fn is_everyone_here(&self, seating: Seating) -> bool {
        self.first_free(seating).is_none()
            && self.occupants.iter().all(|occupant| occupant.away_since.is_none())
    }

    /// The seats of those who have been away that long.
    pub fn absent_for(&self, length: Millis, now: Millis) -> Vec<Seat> {
        let is_absent =
            |occupant: &&Occupant| occupant.away_since.is_some_and(|since| now >= since + length);
        self.occupants.iter().filter(is_absent).map(|occupant| occupant.seat).collect()
    }
}
