//! A match between strangers.

use alkkagi_rules::game::{Seating, Series, Setup};
use alkkagi_rules::physics::{BySide, Side};

use super::friends::count_game;
use super::stakes::Stakes;
use super::table::{Stage, Table};
use super::{Activity, Attendance, Place, PlayerId, Profile, Room};
use crate::protocol::Millis;

impl Room {
    /// What strangers play.
    pub(crate) fn rated_setup() -> Setup {
        Setup::default().with_scatter(true).with_match(true)
    }

    /// For Black and White. Both are away until they enter.
    pub fn rated(pair: [(PlayerId, Profile); 2], seed: u32, now: Millis) -> Self {
        let stakes = Stakes {
            players: BySide::from_fn(|side| pair[side as usize].0),
            before: BySide::from_fn(|side| pair[side as usize].1.aged(now)),
            after: None,
        };
        let table = Table::strict(Series::new(Self::rated_setup().with_seed(seed)));
        let mut room = Self::empty(Activity::Rated(table, stakes.into()));
        for ((id, _), seat) in pair.into_iter().zip(Seating::Singles.seats()) {
            let number = room.members.find_or_add(id);
            room.members.set_place(number, Place::Seat(seat));
            room.members[number].attendance = Attendance::Disconnected(now);
        }
        room.advance(now);
        room
    }

    /// If replacing `from` by this room ends a rated match, its players and their profiles from now
    /// on. The store must take them in the same commit as the room.
    pub fn settlement(&self, from: &Self) -> Option<[(PlayerId, Profile); 2]> {
        let Activity::Rated(table, stakes) = &self.activity else { return None };
        let has_just_ended = table.stage == Stage::Over && from.activity.is_under_way();
        let after = stakes.after.filter(|_| has_just_ended)?;
        Some(Side::BOTH.map(|side| (stakes.players[side], after[side])))
    }

    /// Returns whether the match has just ended. Nobody wins one that both are away from.
    pub(super) fn advance_rated(&mut self, now: Millis) -> bool {
        let Activity::Rated(table, stakes) = &mut self.activity else { return false };
        let seat_map = self.members.seat_map();
        if self.members.is_any_player_here() {
            table.forfeit_absent(&seat_map, now);
        }
        let has_ended = table.advance(&seat_map, now, || self.members.dice(self.seq));
        if has_ended {
            count_game(table, &mut self.members);
            stakes.settle(table, now);
        }
        has_ended
    }
}
