//! The games by link that this device knows, and its score against each friend.

use std::collections::BTreeMap;

use alkkagi_online::protocol::{Contradiction, Friend, LinkGame, Name};
use alkkagi_rules::game::Game;
use alkkagi_rules::physics::Side;
use serde::{Deserialize, Serialize};

use super::format::Format;
use crate::app::save_trouble::Save;
use crate::app::table::{KnownGame, Stage};

/// A finished game is kept for a while, so that one of its old links still shows how it ended.
const FINISHED_KEPT: usize = 30;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkGames {
    /// The player's [`Friend::id`], made when it is first needed.
    pub own_id: Option<u32>,
    /// The most recently changed first.
    games: Vec<KnownGame>,
    /// Wins and losses, by the friend's id.
    scores: BTreeMap<u32, [u32; 2]>,
}

impl Format for LinkGames {
    const SAVE: Save = Save::Links;

    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        let base = base.cloned().unwrap_or_default();
        // The flick that was stored first stands, since it may have been sent.
        let changed: Vec<_> = self.games.drain(..).filter(|it| !base.games.contains(it)).collect();
        let own_id = theirs.own_id.or(self.own_id);
        *self = Self { own_id, ..theirs };
        for game in changed.into_iter().rev() {
            let is_furthest = |stored: &KnownGame| {
                base.games.contains(stored)
                    || stored.link.merged_with(&game.link).is_ok_and(|both| both == game.link)
            };
            if self.get(game.link.id).is_none_or(is_furthest) {
                self.keep(game);
            }
        }
    }
}

impl LinkGames {
    pub fn get(&self, id: u32) -> Option<&KnownGame> {
        self.games.iter().find(|game| game.link.id == id)
    }

    /// The games under way, the player's to move first, and then the last with each other friend.
    pub fn listed(&self) -> Vec<&KnownGame> {
        let friend = |game: &KnownGame| game.friend().map(|friend| friend.id);
        let mut listed: Vec<&KnownGame> = Vec::new();
        for stage in [Stage::YourMove, Stage::NotSent, Stage::TheirMove, Stage::Over] {
            for game in self.games.iter().filter(|game| game.stage() == stage) {
                if stage != Stage::Over || listed.iter().all(|other| friend(other) != friend(game))
                {
                    listed.push(game);
                }
            }
        }
        listed
    }

    /// Wins and losses against that game's friend, in all other games.
    pub fn score_before(&self, game: &KnownGame) -> [u32; 2] {
        let total =
            game.friend().and_then(|it| self.scores.get(&it.id)).copied().unwrap_or_default();
        let counted = self.get(game.link.id).map_or([0; 2], KnownGame::points);
        [0, 1].map(|at| total[at].saturating_sub(counted[at]))
    }

    /// The game as it stands, now that this link has come. A device that has never seen the game
    /// takes the side that the link was sent to.
    pub fn with_link(&self, link: LinkGame) -> Result<KnownGame, Contradiction> {
        let known = self.get(link.id);
        let link = known.map_or(Ok(link.clone()), |known| known.link.merged_with(&link))?;
        if let Some(known) = known.filter(|known| known.link == link) {
            return Ok(known.clone());
        }
        let is_own = |side: &Side| link.friend(*side).is_some_and(|it| Some(it.id) == self.own_id);
        let you = known.map(|known| known.you).or(Side::BOTH.into_iter().find(is_own));
        let you = you.unwrap_or(link.sender.other());
        // Only the friend's latest move is played back.
        let history = link.game.history();
        let is_own_turn =
            |game: &_| Game::last_turn(game).is_none_or(|last| last.seat.side() == you);
        let seen = history.iter().rposition(is_own_turn).unwrap_or_default();
        let seen = known.map_or(seen, |known| seen.max(known.seen));
        Ok(KnownGame { link, you, seen, has_news: false, is_at_break: false })
    }

    /// Returns whether this has ended the game.
    pub fn keep(&mut self, game: KnownGame) -> bool {
        let is_over = |game: &KnownGame| game.link.game.outcome().is_some();
        let has_ended = is_over(&game) && !self.get(game.link.id).is_some_and(is_over);
        if let Some(friend) = game.friend().filter(|_| has_ended) {
            let (score, points) = (self.scores.entry(friend.id).or_default(), game.points());
            *score = [0, 1].map(|at| score[at].saturating_add(points[at]));
        }
        self.games.retain(|other| other.link.id != game.link.id);
        self.games.insert(0, game);
        let mut finished = 0;
        self.games.retain(|game| {
            finished += usize::from(game.stage() == Stage::Over);
            game.stage() != Stage::Over || finished <= FINISHED_KEPT
        });
        has_ended
    }

    /// Gives the player that name in every game. They keep their ids, on which friends' scores rest.
    pub fn rename_player(&mut self, name: &Name) {
        for KnownGame { link, you, .. } in &mut self.games {
            if let Some(id) = link.friend(*you).map(|own| own.id) {
                link.set_friend(*you, Friend { id, name: name.clone() });
            }
        }
    }
}
