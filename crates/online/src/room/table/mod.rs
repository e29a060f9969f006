//! Seats, a clock and a series of games. A table is told who sits at it, as a [`SeatMap`], and knows
//! nothing of hosts or watchers.

mod computer;
mod play;
mod stages;
mod view;

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Outcome, Placement, Seat, Seating, Series, Setup};
use alkkagi_rules::physics::Side;
use serde::{Deserialize, Serialize};

pub use computer::ComputerTurn;

use crate::protocol::{Millis, PersonNumber, Refusal};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Table {
    pub stage: Stage,
    /// In the lobby, the series holds the game to come.
    pub series: Series,
    pub seats: [SeatState; 4],
    /// By seat, who began the latest game. The score belongs to those teams.
    pub cast: Vec<Option<Occupant>>,
    /// A strict table plays one match between the two that it was made for, whether or not they come.
    pub is_strict: bool,
    /// A full lobby waits for the host's `start`.
    pub is_held: bool,
}

/// A deadline of `None` is a stopped clock, as while everyone is away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Lobby,
    Countdown { ends: Millis },
    Placing { deadline: Option<Millis>, placement: Placement },
    Playing { deadline: Option<Millis> },
    Over,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SeatState {
    #[serde(skip_serializing_if = "is_default")]
    pub computer: Option<Level>,
    #[serde(skip_serializing_if = "is_default")]
    pub wish: Wish,
    /// How many turns in a row the seat's player has let run out.
    #[serde(skip_serializing_if = "is_default")]
    pub missed: u8,
    /// The seat's player has left this game, and the clock has been restarted for whoever plays on.
    #[serde(skip_serializing_if = "is_default")]
    pub is_vacated: bool,
}

/// A party has sixteen tables in one row, which is written for every flick.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a player wants once a game is over.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wish {
    #[default]
    Undecided,
    Rematch,
    /// They took their seat after the game ended, so they need not ask for a rematch.
    FirstGame,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Occupant {
    Person(PersonNumber),
    Computer(Level),
}

/// The people at a table.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct SeatMap {
    /// By seat.
    pub players: [Option<SeatedPlayer>; 4],
    /// Whether anyone at all is here. Computers that are left to themselves play only then.
    pub is_watched: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SeatedPlayer {
    pub number: PersonNumber,
    pub away_since: Option<Millis>,
    /// Whether they have yet to come to a nearby room's new address.
    pub has_old_address: bool,
}

/// A table, with the people who sit at it.
pub(super) struct Board<'a> {
    /// `None` outside a party.
    pub bout: Option<usize>,
    pub table: &'a Table,
    pub seat_map: SeatMap,
}

impl SeatMap {
    pub fn at(&self, seat: Seat) -> Option<SeatedPlayer> {
        self.players[seat.index()]
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, SeatedPlayer)> {
        Seating::Doubles.seats().filter_map(|seat| Some((seat, self.at(seat)?)))
    }

    pub fn is_anyone_missing(&self) -> bool {
        self.seated().any(|(_, player)| player.has_old_address)
    }

    pub fn seat_of(&self, person: PersonNumber) -> Option<Seat> {
        self.seated().find(|(_, player)| player.number == person).map(|(seat, _)| seat)
    }
}

impl Table {
    pub fn friendly(series: Series) -> Self {
        Self {
            stage: Stage::Lobby,
            series,
            seats: Default::default(),
            cast: Vec::new(),
            is_strict: false,
            is_held: false,
        }
    }

    pub fn strict(series: Series) -> Self {
        Self { is_strict: true, ..Self::friendly(series) }
    }

    pub fn setup(&self) -> Setup {
        self.series.game.setup()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.series.game.outcome()
    }

    /// Whether leaving now would lose a game.
    pub fn is_under_way(&self) -> bool {
        match self.stage {
            Stage::Lobby | Stage::Countdown { .. } => self.is_strict,
            Stage::Placing { .. } | Stage::Playing { .. } => true,
            Stage::Over => false,
        }
    }

    pub fn occupant(&self, seat_map: &SeatMap, seat: Seat) -> Option<Occupant> {
        let person = seat_map.at(seat).map(|seated| Occupant::Person(seated.number));
        person.or(self.seats[seat.index()].computer.map(Occupant::Computer))
    }

    pub fn first_free(&self, seat_map: &SeatMap) -> Option<Seat> {
        self.all_seats().find(|seat| self.occupant(seat_map, *seat).is_none())
    }

    pub fn computers(&self) -> impl Iterator<Item = Seat> {
        Seating::Doubles.seats().filter(|seat| self.seats[seat.index()].computer.is_some())
    }

    /// Each seat, and who began the latest game in it.
    pub fn cast(&self) -> impl Iterator<Item = (Seat, Option<Occupant>)> {
        self.all_seats().zip(self.cast.iter().copied())
    }

    pub fn cast_has(&self, person: PersonNumber) -> bool {
        self.stage != Stage::Lobby && self.cast.contains(&Some(Occupant::Person(person)))
    }

    /// The seat has been taken, by a computer of that level or else by a person.
    pub fn note_new_occupant(&mut self, seat: Seat, computer: Option<Level>) {
        let wish = if self.stage == Stage::Over { Wish::FirstGame } else { Wish::Undecided };
        self.seats[seat.index()] = SeatState { computer, wish, ..SeatState::default() };
    }

    /// Between games. With no seat named, the last computer goes.
    pub fn remove_computer(&mut self, seat: Option<Seat>) -> Result<(), Refusal> {
        let meant = self.computers().filter(|own| seat.is_none_or(|seat| seat == *own)).last();
        let seat = meant.filter(|_| !self.is_under_way()).ok_or(Refusal::OutOfPlace)?;
        self.seats[seat.index()] = SeatState::default();
        Ok(())
    }

    fn all_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.setup().seating().seats()
    }

    fn occupants(&self, seat_map: &SeatMap) -> Vec<Option<Occupant>> {
        self.all_seats().map(|seat| self.occupant(seat_map, seat)).collect()
    }

    /// The seat whose occupant plays this seat's turns: itself, or else the partner's.
    fn player_of(&self, seat_map: &SeatMap, seat: Seat) -> Seat {
        if self.occupant(seat_map, seat).is_some() { seat } else { seat.partner() }
    }

    /// The seat that places the side's stones: its first that is not empty.
    fn placer(&self, seat_map: &SeatMap, side: Side) -> Option<Seat> {
        self.all_seats()
            .find(|seat| seat.side() == side && self.occupant(seat_map, *seat).is_some())
    }
}
