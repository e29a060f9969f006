//! What a room is for, and the boards that it has.

use alkkagi_rules::game::Setup;
use serde::{Deserialize, Serialize};

use super::bracket::Party;
use super::stakes::Stakes;
use super::table::{Board, SeatMap, Table};
use super::{Member, Members, Room};
use crate::protocol::{PersonNumber, Refusal};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Activity {
    Friends(Table),
    Rated(Table, Box<Stakes>),
    Party(Party),
}

impl Activity {
    pub fn setup(&self) -> Setup {
        match self {
            Self::Friends(table) | Self::Rated(table, _) => table.setup(),
            Self::Party(party) => party.setup,
        }
    }

    /// Whether a game, a rated match or a knock-out has begun and has yet to end.
    pub fn is_under_way(&self) -> bool {
        match self {
            Self::Friends(table) | Self::Rated(table, _) => table.is_under_way(),
            Self::Party(party) => party.is_running(),
        }
    }

    pub fn party(&self) -> Option<&Party> {
        if let Self::Party(party) = self { Some(party) } else { None }
    }

    pub fn party_mut(&mut self) -> Result<&mut Party, Refusal> {
        if let Self::Party(party) = self { Ok(party) } else { Err(Refusal::OutOfPlace) }
    }

    pub fn friends_mut(&mut self) -> Result<&mut Table, Refusal> {
        if let Self::Friends(table) = self { Ok(table) } else { Err(Refusal::OutOfPlace) }
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let (own, bouts) = match self {
            Self::Friends(table) | Self::Rated(table, _) => (Some(table), &[][..]),
            Self::Party(party) => (None, &party.bouts[..]),
        };
        own.into_iter().chain(bouts.iter().map(|bout| &bout.table))
    }

    /// Each table, with the people who sit at it.
    pub fn tables_mut(&mut self, members: &Members) -> Vec<(&mut Table, SeatMap)> {
        match self {
            Self::Friends(table) | Self::Rated(table, _) => vec![(table, members.seat_map())],
            Self::Party(party) => {
                let bouts = party.bouts.iter_mut().map(|bout| (bout.seat_map(members), bout));
                bouts.map(|(seat_map, bout)| (&mut bout.table, seat_map)).collect()
            }
        }
    }

    /// Whether the game on show, or the bracket, has that person in it.
    pub fn shows(&self, person: PersonNumber) -> bool {
        match self {
            Self::Friends(table) | Self::Rated(table, _) => table.cast_has(person),
            Self::Party(party) => party.bracket.contains(&Some(person)),
        }
    }
}

impl Room {
    pub(super) fn boards(&self) -> Vec<Board<'_>> {
        match &self.activity {
            Activity::Friends(table) | Activity::Rated(table, _) => {
                vec![Board { bout: None, table, seat_map: self.members.seat_map() }]
            }
            Activity::Party(party) => {
                party.bouts.iter().map(|it| it.board(&self.members)).collect()
            }
        }
    }

    /// `None` for a party's member who is at no board.
    pub(super) fn board_shown_to(&self, member: &Member) -> Option<Board<'_>> {
        match &self.activity {
            Activity::Party(party) => Some(party.shown_to(member)?.board(&self.members)),
            _ => self.boards().pop(),
        }
    }

    /// `None` outside a party, where everyone is shown the same board.
    pub(super) fn bout_shown_to(&self, member: &Member) -> Option<usize> {
        Some(self.activity.party()?.shown_to(member)?.number)
    }
}
