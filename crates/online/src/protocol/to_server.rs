//! Every message from a client.

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Formation, Seat, Setup};
use alkkagi_rules::physics::Flick;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Features, Name, PersonNumber, RoomCode, Secret};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    /// Comes first, and has no reply unless it is refused.
    Hello {
        protocol: u32,
        secret: Secret,
        #[serde(default)]
        features: Features,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
    },
    /// Asks for one's name and rating, after taking any new name.
    Profile {
        name: Option<Name>,
    },
    /// Deletes one's rating.
    Forget,
    /// Waits for a stranger.
    Queue,
    Create(Setup),
    CreateParty(Setup),
    /// Takes the first free seat, or the one that this secret already holds.
    Join {
        code: RoomCode,
        /// Returns to a seat already held, and never takes a free one.
        #[serde(default)]
        resume: bool,
    },
    /// Enters the room without a seat, unless this secret already holds one.
    Watch {
        code: RoomCode,
    },
    /// A side's stones, in a room of free placement.
    Place {
        game: u32,
        stones: Formation,
        /// If false, this is a draft, which the partner sees and which stands if time runs out.
        #[serde(default = "ready_by_default")]
        ready: bool,
    },
    /// What the player to move would play now, or `None` once they let go of it.
    Aim {
        turn: usize,
        flick: Option<Flick>,
    },
    AddComputer {
        level: Level,
    },
    RemoveComputer {
        seat: Option<Seat>,
    },
    /// `game` and `turn` are the room's, so that a repeat is never applied twice.
    #[serde(deserialize_with = "flick_fields")]
    Flick {
        game: u32,
        turn: usize,
        #[serde(flatten)]
        flick: Flick,
    },
    React {
        reaction: Reaction,
    },
    /// The app has been hidden.
    Away,
    /// The app is shown again.
    Back,
    /// Unseats the other players who have been away for [`PATIENCE`](super::PATIENCE).
    DropAbsent,
    /// Ends a match that is decided. See [`RoomView::may_end_match`](super::RoomView).
    EndMatch,
    Rematch,
    Leave,
    Ping,

    /// The host lets a rearranged room play, or begins a party's knock-out.
    Start,
    ChangeSetup(Setup),
    /// A locked room lets in only those who have been in it.
    Lock {
        locked: bool,
    },
    /// The host removes someone, who cannot enter the room again.
    Remove {
        person: PersonNumber,
    },
    /// The host says which missing player someone is, or with none, that they are a newcomer.
    Identify {
        person: PersonNumber,
        player: Option<PersonNumber>,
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
    /// Whether one wants a seat when there is one. A player who does not becomes a watcher.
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

impl ToServer {
    /// The text of the frame. An `error` that the message causes repeats the `id`.
    pub fn to_json(&self, id: Option<u64>) -> String {
        #[derive(Serialize)]
        struct Frame<'a> {
            #[serde(flatten)]
            message: &'a ToServer,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<u64>,
        }
        serde_json::to_string(&Frame { message: self, id }).expect("a message is plain data")
    }
}

/// serde reads flattened fields after all the others, which would hide which of them is wrong.
fn flick_fields<'de, D: Deserializer<'de>>(from: D) -> Result<(u32, usize, Flick), D::Error> {
    #[derive(Deserialize)]
    struct Fields {
        game: u32,
        turn: usize,
        stone: usize,
        angle: f64,
        power: f64,
    }
    let Fields { game, turn, stone, angle, power } = Fields::deserialize(from)?;
    Ok((game, turn, Flick::new(stone, angle, power).map_err(de::Error::custom)?))
}

fn ready_by_default() -> bool {
    true
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Reaction {
    Hi,
    Nice,
    Wow,
    Oops,
    Gg,
}
alkkagi_rules::readable!(Reaction, "reaction");
