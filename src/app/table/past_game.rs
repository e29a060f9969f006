//! A finished game, as the history keeps it.

use std::ops::Not;

use alkkagi_online::protocol::{LinkGame, Name, Replay};
use alkkagi_rules::bot::{Mark, Rank};
use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Player;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    /// Stays the first field, because a damaged history is searched for it.
    pub replay: Replay,
    pub players: BySide<Player>,
    /// Whether we only watched the game, in a room.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub watched: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub by_link: bool,
    /// Whether it was taken up again from a review, and so beats no rank.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_retry: bool,
    /// Whether a hint, the map or undo was used.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub helped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// The players' names, by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cast: Vec<Option<Name>>,
}

impl PastGame {
    /// A game that is known only by its replay link.
    pub fn of(replay: Replay) -> Self {
        let players = BySide::from_fn(|_| Player::Person);
        Self {
            replay,
            players,
            watched: false,
            by_link: false,
            is_retry: false,
            helped: false,
            date: None,
            cast: Vec::new(),
        }
    }

    pub fn by_link(link: &LinkGame, you: Option<Side>) -> Self {
        Self {
            players: you.map_or(BySide::from_fn(|_| Player::Person), Player::you_as),
            by_link: true,
            cast: Side::BOTH.map(|side| Some(link.friend(side)?.name.clone())).into(),
            ..Self::of(Replay(link.game.clone()))
        }
    }

    /// The rank that this game beat. Only a win with no help counts.
    pub fn rank_beaten(&self) -> Option<Rank> {
        let winner = self.replay.0.outcome()?.winner.filter(|_| !self.helped && !self.is_retry)?;
        self.players[winner.other()].rank()
    }

    pub fn marks_earned(&self) -> Vec<(Rank, Mark)> {
        let Some((rank, you)) = self.rank_beaten().zip(self.your_side()) else { return Vec::new() };
        let earned = Mark::VARIANTS.iter().filter(|mark| mark.is_earned(&self.replay.0, you));
        earned.map(|mark| (rank, *mark)).collect()
    }

    /// Takes the player's name out. If `name` does not tell them from a partner, both names go.
    pub fn forget_own_name(&mut self, name: Option<&Name>) {
        let Some(side) = self.your_side() else { return };
        let is_own = |past: &Option<Name>| {
            past.as_ref().zip(name).is_some_and(|(past, name)| past.alias == name.alias)
        };
        let team: Vec<_> = self.cast.iter_mut().skip(side as usize).step_by(2).collect();
        let is_known = team.iter().any(|past| is_own(past));
        for past in team.into_iter().filter(|past| !is_known || is_own(past)) {
            *past = None;
        }
    }

    pub fn your_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.players[*side] == Player::You)
    }
}
