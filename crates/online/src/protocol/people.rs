//! Who is in a room, as its members are told.

use alkkagi_rules::game::{Seat, Setup};
use alkkagi_rules::physics::BySide;
use serde::{Deserialize, Serialize};

use super::{MAX_GUESTS, Name};

/// Stands for someone within one room, for as long as the room lasts.
pub type PersonNumber = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingView {
    pub rating: i32,
    /// Too few matches have been played to trust the rating.
    pub provisional: bool,
}

impl RatingView {
    pub const NEWCOMER: Self = Self { rating: 1500, provisional: true };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomKind {
    Friends,
    Rated,
    Party,
}

/// The field `people` of a `room`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PeopleView {
    pub kind: RoomKind,
    pub you: PersonNumber,
    /// A rated match has no host.
    pub host: Option<PersonNumber>,
    /// Those in the room, and those who have played in it, in order of arrival.
    pub persons: Vec<PersonView>,
    /// By seat, who plays the game that the room shows, even if they have left since.
    pub cast: Vec<Option<PersonNumber>>,
    /// The seat of your partner who has left, whose turns you play.
    pub covered: Option<Seat>,
    /// The watchers who want a seat, the next first.
    pub line: Vec<PersonNumber>,
    /// The seats that go to people in the line for the next game.
    pub outgoing: Vec<Seat>,
    pub locked: bool,
    /// The server runs on the host's own device.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub nearby: bool,
    /// The players who have yet to come to a nearby room's new address.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<PersonNumber>,
    /// For the host alone: the next person at the door, who may be one of the `missing`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrival: Option<ArrivalView>,
    /// The next game waits for the host's `start`.
    pub held: bool,
    pub stakes: Option<StakesView>,
    pub party: Option<PartyView>,
}

impl PeopleView {
    pub fn person(&self, number: PersonNumber) -> Option<&PersonView> {
        self.persons.iter().find(|person| person.number == number)
    }

    /// Who plays that seat in the game that the room shows.
    pub fn cast_as(&self, seat: Seat) -> Option<&PersonView> {
        self.person((*self.cast.get(seat.index())?)?)
    }

    /// The seat in which you play, or played, the game that the room shows.
    pub fn your_part(&self) -> Option<Seat> {
        self.cast.iter().position(|person| *person == Some(self.you))?.try_into().ok()
    }

    /// Whoever's device serves the room, unless it is on an ordinary server.
    pub fn nearby_host(&self) -> Option<&PersonView> {
        self.person(self.host.filter(|_| self.nearby)?)
    }

    /// Whether the game on show stands still for a player who has yet to come to the new address.
    pub fn waits_for_missing(&self) -> bool {
        self.cast.iter().flatten().any(|person| self.missing.contains(person))
    }

    pub fn are_you_host(&self) -> bool {
        self.host == Some(self.you)
    }

    /// Whether a client can index the party's bracket safely.
    pub(crate) fn is_coherent(&self) -> bool {
        self.party.as_ref().is_none_or(|party| {
            let size = party.bracket.len();
            (size == 0 || size.is_power_of_two() && (4..=2 * MAX_GUESTS).contains(&size))
                && party.live.iter().chain(&party.shown).all(|bout| (1..size / 2).contains(bout))
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PersonView {
    pub number: PersonNumber,
    pub name: Name,
    /// Never `Free`.
    pub state: Presence,
    /// A watcher has no seat. Every guest of a party has the first.
    pub seat: Option<Seat>,
    pub wins: u32,
    pub games: u32,
    /// The host has put them out. They are listed only while the game or the bracket on show has them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Free,
    Here,
    Away,
    /// The seat's player left the game that the room shows.
    Left,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ArrivalView {
    pub number: PersonNumber,
    pub name: Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct StakesView {
    pub before: BySide<RatingView>,
    /// The new ratings, once the match is over. There are none if nobody flicked.
    pub after: Option<BySide<RatingView>>,
    /// From the first flick until the end, what each side's rating would be if it lost.
    #[serde(default)]
    pub if_lost: Option<BySide<RatingView>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartyView {
    /// The rules of the knock-out that is running, or else of the next. Older servers leave it out.
    #[serde(default)]
    pub setup: Option<Setup>,
    /// Empty until the host starts. Bout `n` is between places `2n` and `2n + 1`, and its winner
    /// goes to place `n`. So bout 1 is the final, place 1 is the champion's, and 0 is not used.
    pub bracket: Vec<Option<PersonNumber>>,
    /// The bouts being played.
    pub live: Vec<usize>,
    /// The bout whose board the rest of the `room` message describes.
    pub shown: Option<usize>,
}

impl PartyView {
    pub fn champion(&self) -> Option<PersonNumber> {
        *self.bracket.get(1)?
    }

    pub fn is_running(&self) -> bool {
        !self.bracket.is_empty() && self.champion().is_none()
    }

    /// The best place that someone has reached.
    pub fn place_of(&self, person: PersonNumber) -> Option<usize> {
        self.bracket.iter().position(|place| *place == Some(person))
    }
}
