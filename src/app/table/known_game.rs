//! A game by link, as this device knows it.

use std::ops::Not;

use alkkagi_online::protocol::{Friend, LinkGame};
use alkkagi_rules::daily::Date;
use alkkagi_rules::game::Game;
use alkkagi_rules::physics::Side;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KnownGame {
    pub link: LinkGame,
    /// `None` for a player who only watches.
    pub you: Option<Side>,
    /// How many of the record's turns the player has been shown.
    pub seen: usize,
    /// The player has done something that has yet to be sent.
    pub has_news: bool,
    /// The last turn shown ended a game of the match, and the player has yet to go on.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_at_break: bool,
    /// Left out of the list, until one of its links is opened.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_put_away: bool,
    /// When the device first had it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
}

/// In the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    YourMove,
    NotSent,
    TheirMove,
    Watching,
    Over,
}

impl KnownGame {
    /// Only the latest move of someone else is left to be played back.
    pub fn new(link: LinkGame, you: Option<Side>, date: Option<Date>) -> Self {
        let answered = you.unwrap_or(link.sender.other());
        let is_answered =
            |game: &Game| game.last_turn().is_none_or(|it| it.seat.side() == answered);
        let seen = link.game.history().iter().rposition(is_answered).unwrap_or_default();
        Self { link, you, seen, has_news: false, is_at_break: false, is_put_away: false, date }
    }

    /// The game once `link` has taken the place of its own.
    pub fn moved_on_to(&self, link: LinkGame) -> Self {
        if (&link.game, &link.waiting_formation) == (&self.link.game, &self.link.waiting_formation)
        {
            return Self { link, is_put_away: false, ..self.clone() };
        }
        let (ours, theirs) = (&self.link.game.record().turns, &link.game.record().turns);
        let in_common = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let new = Self::new(link, self.you, self.date);
        Self { seen: new.seen.max(self.seen.min(in_common)), ..new }
    }

    pub fn own_seat(&self) -> Option<&Friend> {
        self.link.friend(self.you?)
    }

    pub fn friend(&self) -> Option<&Friend> {
        self.link.friend(self.you?.other())
    }

    pub fn is_over(&self) -> bool {
        self.link.game.outcome().is_some()
    }

    /// A friend's last flick counts as the player's move until they have watched it.
    pub fn stage(&self) -> Stage {
        match self.link.to_act() {
            _ if self.you.is_none() => Stage::Watching,
            _ if self.seen < self.link.game.record().turns.len() => Stage::YourMove,
            side if side == self.you => Stage::YourMove,
            _ if self.has_news => Stage::NotSent,
            Some(_) => Stage::TheirMove,
            None => Stage::Over,
        }
    }

    /// This game's share of the score, as a win and a loss.
    pub fn points(&self) -> [u32; 2] {
        let winner = self.link.game.outcome().and_then(|outcome| outcome.winner);
        self.sides().map(|side| u32::from(winner == Some(side)))
    }

    /// The wins and losses in other games, as the link has them.
    pub fn earlier_score(&self) -> [u32; 2] {
        self.sides().map(|side| self.link.earlier_wins[side].into())
    }

    /// The side at the bottom of the screen, and then the other.
    pub fn sides(&self) -> [Side; 2] {
        let near = self.you.unwrap_or(Side::Black);
        [near, near.other()]
    }
}
