//! A game by link, as this device knows it.

use std::ops::Not;

use alkkagi_online::protocol::{Friend, LinkGame};
use alkkagi_rules::physics::Side;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KnownGame {
    pub link: LinkGame,
    pub you: Side,
    /// How many of the record's turns the player has been shown.
    pub seen: usize,
    /// The player has done something since they last pressed Send.
    pub has_news: bool,
    /// The last turn shown ended a game of the match, and the player has yet to go on.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_at_break: bool,
}

/// In the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    YourMove,
    NotSent,
    TheirMove,
    Over,
}

impl KnownGame {
    pub fn friend(&self) -> Option<&Friend> {
        self.link.friend(self.you.other())
    }

    /// A friend's last flick counts as the player's move until they have watched it.
    pub fn stage(&self) -> Stage {
        match self.link.to_act() {
            _ if self.seen < self.link.game.record().turns.len() => Stage::YourMove,
            Some(side) if side == self.you => Stage::YourMove,
            _ if self.has_news => Stage::NotSent,
            Some(_) => Stage::TheirMove,
            None => Stage::Over,
        }
    }

    /// This game's share of the score, as a win and a loss.
    pub fn points(&self) -> [u32; 2] {
        let winner = self.link.game.outcome().and_then(|outcome| outcome.winner);
        [self.you, self.you.other()].map(|side| u32::from(winner == Some(side)))
    }
}
