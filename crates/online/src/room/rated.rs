//! A match between strangers, and what it does to their ratings.

use alkkagi_rules::game::{Series, Setup, Turn};
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::{Kind, PlayerId, Rating, Room, Stage};
use crate::protocol::{Millis, StakesView};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stakes {
    players: BySide<PlayerId>,
    before: BySide<Rating>,
    after: Option<BySide<Rating>>,
}

impl Stakes {
    pub fn view(&self) -> StakesView {
        let view = |ratings: BySide<Rating>| BySide::from_fn(|side| ratings[side].into());
        StakesView { before: view(self.before), after: self.after.map(view) }
    }
}

impl Room {
    /// What strangers play.
    pub(crate) fn rated_setup() -> Setup {
        Setup::default().with_scatter(true).with_match(true)
    }

    pub fn rated([black, white]: [(PlayerId, Rating); 2], seed: u32, now: Millis) -> Self {
        let players = BySide { black: black.0, white: white.0 };
        let before = BySide { black: black.1, white: white.1 };
        let kind = Kind::Rated(Box::new(Stakes { players, before, after: None }));
        let series = Series::new(Self::rated_setup().with_seed(seed));
        let mut room = Self::strict(kind, series, [black.0, white.0], now);
        room.take_attendance();
        room.people.cast = room.seated();
        room
    }

    /// If replacing `from` by this room ends a rated match, its players and their ratings from now
    /// on. The store must take them in the same commit as the room.
    pub fn settlement(&self, from: &Self) -> Option<[(PlayerId, Rating); 2]> {
        let Kind::Rated(stakes) = &self.kind else { return None };
        let ratings = stakes.after.unwrap_or(stakes.before);
        (self.stage == Stage::Over && from.stage != Stage::Over)
            .then(|| Side::BOTH.map(|side| (stakes.players[side], ratings[side])))
    }

    /// A match in which a player never flicked is not rated.
    pub(super) fn rate(&mut self) {
        let (Kind::Rated(stakes), game) = (&mut self.kind, &self.series.game) else { return };
        let opening = game.setup().opening();
        let has_flicked = |side| {
            game.record().turns.iter().any(|turn| match turn {
                Turn::Flick(flick) => opening.striker(*flick).is_ok_and(|it| it.side == side),
                _ => false,
            })
        };
        let outcome = game.outcome().filter(|_| Side::BOTH.into_iter().all(has_flicked));
        stakes.after = outcome.map(|outcome| Rating::after(stakes.before, outcome.winner));
    }
}
