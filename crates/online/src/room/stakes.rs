//! The two profiles in a rated match, and what its result does to them.

use alkkagi_rules::game::Turn;
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::table::Table;
use super::{PlayerId, Profile, Rating};
use crate::protocol::{Millis, StakesView};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stakes {
    pub players: BySide<PlayerId>,
    pub before: BySide<Profile>,
    /// Once the match is over.
    pub after: Option<BySide<Profile>>,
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
    pub fn settle(&mut self, table: &Table, now: Millis) {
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
