//! A compare-and-swap of one room's row.

use alkkagi_online::protocol::RoomCode;
use alkkagi_online::queue::Waiter;
use alkkagi_online::room::{PlayerId, Profile, Room};
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Change {
    pub code: RoomCode,
    /// The `seq` that the row must have, or `None` if there must be no row.
    pub old_seq: Option<i64>,
    /// To remove the row, this and `state` are `None`.
    pub new_seq: Option<i64>,
    pub state: Option<String>,
    pub format: i64,
    /// The profiles of a rated match's players, which change as it is made and as it ends.
    pub profiles: Vec<ProfileChange>,
    /// Those whom the room now remembers, and did not.
    pub people_added: Vec<PlayerId>,
    /// Those whom a room that goes on no longer remembers.
    pub people_dropped: Vec<PlayerId>,
}

#[derive(Clone, Serialize)]
pub struct ProfileChange {
    pub id: PlayerId,
    /// For a new room: the start of the wait, which the profile must still have.
    pub since: Option<i64>,
    /// The whole [`Profile`], as JSON.
    pub rating: String,
}

impl Change {
    pub fn new(code: &RoomCode, from: Option<&Room>, to: Option<&Room>) -> Self {
        let seq = |room: &Room| room.seq() as i64;
        let settled = from.zip(to).and_then(|(from, to)| to.settlement(from)).into_iter().flatten();
        let (people_added, people_dropped) = match (from, to) {
            (None, Some(to)) => (to.known_people().collect(), Vec::new()),
            (Some(from), Some(to)) if from.known_people().ne(to.known_people()) => {
                (known_only_to(to, from), known_only_to(from, to))
            }
            _ => Default::default(),
        };
        Self {
            people_added,
            people_dropped,
            code: code.clone(),
            old_seq: from.map(seq),
            new_seq: to.map(seq),
            state: to.map(Room::to_row),
            format: Room::FORMAT,
            profiles: settled
                .map(|(id, profile)| ProfileChange {
                    id,
                    since: None,
                    rating: profile_text(profile),
                })
                .collect(),
        }
    }

    /// Makes a new room's change succeed only if its players are still waiting.
    pub fn seating(self, waiters: &[Waiter]) -> Self {
        let claim = |waiter: &Waiter| ProfileChange {
            id: waiter.player,
            since: Some(waiter.since as i64),
            rating: profile_text(waiter.profile),
        };
        Self { profiles: waiters.iter().map(claim).collect(), ..self }
    }
}

fn known_only_to(room: &Room, other: &Room) -> Vec<PlayerId> {
    room.known_people().filter(|person| other.known_people().all(|it| it != *person)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Swapped,
    /// The row, or the server's clock, was not as expected.
    Outdated,
    /// Another transaction has the row.
    Locked,
}

impl Outcome {
    pub fn swapped_if(is_swapped: bool) -> Self {
        if is_swapped { Self::Swapped } else { Self::Outdated }
    }
}

pub fn profile_text(profile: Profile) -> String {
    serde_json::to_string(&profile).expect("a profile is plain data")
}
