//! What a room is for, and the rule that rated matches and a party's bouts share.

use alkkagi_rules::game::{Seating, Series};
use serde::{Deserialize, Serialize};

use super::party::Party;
use super::rated::Stakes;
use super::{Occupant, PlayerId, Room, Roster};
use crate::protocol::{Millis, PATIENCE};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    #[default]
    Friends,
    Rated(Box<Stakes>),
    Party(Party),
    /// One board of a party.
    Bout,
}

impl Kind {
    pub fn is_friends(&self) -> bool {
        matches!(self, Self::Friends)
    }

    /// A strict room plays one match between the two that it was made for, whether or not they come.
    pub fn is_strict(&self) -> bool {
        matches!(self, Self::Rated(_) | Self::Bout)
    }
}

impl Room {
    /// Both players are away until they are said to be here.
    pub(super) fn strict(kind: Kind, series: Series, players: [PlayerId; 2], now: Millis) -> Self {
        let seated = players.into_iter().zip(Seating::Singles.seats());
        let occupants = seated.map(|(id, seat)| Occupant::player(id, seat, Some(now))).collect();
        let mut room = Self::of(kind, series, Roster { occupants, ..Roster::default() });
        room.advance(now);
        room
    }

    /// When the player who has been away longest loses the match.
    pub(super) fn forfeit_time(&self) -> Option<Millis> {
        let since = self.roster.players().filter_map(|player| player.away_since).min();
        since.filter(|_| self.is_under_way()).map(|since| since + PATIENCE)
    }

    /// Nobody wins a rated match that both are away from. A party sees to its own boards.
    pub(super) fn is_forfeiting(&self) -> bool {
        matches!(self.kind, Kind::Rated(_)) && self.roster.is_anyone_here()
    }

    pub(super) fn forfeit_absent(&mut self, now: Millis) {
        if self.forfeit_time().is_some_and(|time| now >= time) {
            let away = self.roster.players().filter(|player| player.away_since.is_some());
            let seat = away.min_by_key(|player| player.away_since).map(|player| player.seat);
            seat.into_iter().for_each(|seat| self.unseat(seat));
        }
    }
}
