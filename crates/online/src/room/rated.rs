//! A match between strangers, and what it does to their profiles.

use alkkagi_rules::game::{Seating, Series, Setup, Turn};
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::friends::count_game;
use super::table::{Stage, Table};
use super::{Activity, Attendance, Place, PlayerId, Profile, Rating, Room};
use crate::protocol::{Millis, StakesView};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stakes {
    players: BySide<PlayerId>,
    before: BySide<Profile>,
    /// Once the match is over.
    after: Option<BySide<Profile>>,
}

impl Stakes {
    pub fn view(&self, table: &Table) -> StakesView {
        let view = |profiles: BySide<Profile>| BySide::from_fn(|side| profiles[side].rating.into());
        let is_rated = has_begun(table);
        let if_lost = |side: Side| Rating::after(self.ratings(), Some(side.other()))[side].into();
        StakesView {
            before: view(self.before),
            after: self.after.filter(|_| is_rated).map(view),
            if_lost: (is_rated && self.after.is_none()).then(|| BySide::from_fn(if_lost)),
        }
    }

    /// From here on, the room has that player's rating as a newcomer's.
    pub fn forget(&mut self, player: PlayerId) {
        for side in Side::BOTH.into_iter().filter(|side| self.players[*side] == player) {
            self.before[side] = Profile::default();
            if let Some(after) = &mut self.after {
                after[side] = Profile::default();
            }
        }
    }

    fn ratings(&self) -> BySide<Rating> {
        BySide::from_fn(|side| self.before[side].rating)
    }

    /// A match is rated from its first flick. Whoever loses it before then has walked out.
    fn settle(&mut self, table: &Table, now: Millis) {
        let winner = table.outcome().and_then(|outcome| outcome.winner);
        let ratings = Rating::after(self.ratings(), winner);
        self.after = Some(BySide::from_fn(|side| {
            let opponent = self.players[side.other()];
            let profile = Profile { last_opponent: Some(opponent), ..self.before[side] };
            if has_begun(table) {
                profile.after_match(ratings[side], now)
            } else if winner == Some(side.other()) {
                profile.after_walk_out(now)
            } else {
                profile
            }
        }));
    }
}

fn has_begun(table: &Table) -> bool {
    table.series.game.record().turns.iter().any(|turn| matches!(turn, Turn::Flick(_)))
}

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
        let company = self.members.company();
        if self.members.is_any_player_here() {
            table.forfeit_absent(&company, now);
        }
        let has_ended = table.advance(&company, now, || self.members.dice(self.seq));
        if has_ended {
            count_game(table, &mut self.members);
            stakes.settle(table, now);
        }
        has_ended
    }
}
