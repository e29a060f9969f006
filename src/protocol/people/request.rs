//! The messages from a client that the first release did not have.

use serde::{Deserialize, Serialize};

use super::{Name, PersonNumber};
use crate::bot::Level;
use crate::game::{Seat, Setup};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::VariantNames)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum PeopleRequest {
    /// Asks for one's name and rating, after taking any new name.
    Profile {
        name: Option<Name>,
    },
    /// Deletes one's rating.
    Forget,
    /// Waits for a stranger.
    Queue,
    CreateParty(Setup),

    /// The host lets a rearranged room play, or begins a party's knock-out.
    Start,
    ChangeSetup(Setup),
    /// A locked room lets in only those who have been in it.
    Lock {
        locked: bool,
    },
    /// The host puts someone out for good.
    Remove {
        person: PersonNumber,
    },
    /// The host takes back the seat of a player who is away.
    FreeSeat {
        seat: Seat,
    },
    /// Moves to a seat, swapping with whoever has it. The host may name someone else to move.
    Sit {
        seat: Seat,
        person: Option<PersonNumber>,
    },
    /// Whether one wants a seat when there is one. A party's guest who does not becomes a watcher.
    LineUp {
        wanted: bool,
    },
    /// Hands the turns of a partner who has left to a computer.
    CallComputer {
        level: Level,
    },
    /// Watches one of a party's boards.
    ViewBoard {
        bout: usize,
    },
}
