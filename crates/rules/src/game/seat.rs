//! The seats round the board, in turn order: Black 1, White 1, Black 2, White 2.

use serde::{Deserialize, Serialize};

use crate::physics::Side;

/// In data it is its number, 0 to 3.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Seat(usize);

impl Seat {
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0
    }

    pub fn side(self) -> Side {
        Side::BOTH[self.0 % 2]
    }

    /// The side's other seat, in 2 : 2.
    pub fn partner(self) -> Self {
        Self((self.0 + 2) % 4)
    }

    /// Which of the side's two partners this is: 1 or 2.
    pub fn partner_number(self) -> usize {
        self.0 / 2 + 1
    }
}

impl TryFrom<usize> for Seat {
    type Error = &'static str;

    fn try_from(index: usize) -> Result<Self, Self::Error> {
        Seating::Doubles.seats().nth(index).ok_or("a seat is numbered 0 to 3")
    }
}

/// In data it is the number of players, 2 or 4.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub enum Seating {
    /// 1 : 1
    Singles,
    /// 2 : 2. Partners share their side's stones.
    Doubles,
}

impl Seating {
    pub fn players(self) -> usize {
        match self {
            Self::Singles => 2,
            Self::Doubles => 4,
        }
    }

    pub fn seats(self) -> impl Iterator<Item = Seat> + Clone {
        (0..self.players()).map(Seat)
    }

    pub fn after(self, seat: Seat) -> Seat {
        Seat((seat.0 + 1) % self.players())
    }

    pub fn has(self, seat: Seat) -> bool {
        seat.0 < self.players()
    }
}

impl TryFrom<usize> for Seating {
    type Error = &'static str;

    fn try_from(players: usize) -> Result<Self, Self::Error> {
        match players {
            2 => Ok(Self::Singles),
            4 => Ok(Self::Doubles),
            _ => Err("a game has 2 or 4 players"),
        }
    }
}

impl From<Seating> for usize {
    fn from(seating: Seating) -> Self {
        seating.players()
    }
}
