//! The games by link that this device knows, who its player is in them, and the score against each friend.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_online::protocol::{Contradiction, Friend, LinkGame, Name, Transfer};
use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::Side;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Save;
use super::format::{Format, Migration};
use crate::app::table::{KnownGame, Stage};

/// Of the games that need nothing more from the player, this many are kept whole.
const IDLE_KEPT: usize = 30;

/// Wins and losses.
type Score = [u32; 2];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LinkGames {
    /// The [`Friend::id`] with which the player starts games. It is made when it is first needed.
    pub own_id: Option<u32>,
    /// The ids that they have had on other devices.
    other_ids: BTreeSet<u32>,
    /// The most recently changed first.
    games: Vec<KnownGame>,
    /// The finished games that are no longer kept, so that none is counted or begun again.
    long_over: BTreeSet<u32>,
    /// The score in those games, by the friend's id.
    scores: BTreeMap<u32, Score>,
    /// The highest score that their links, or another phone, have told of. It may count games that
    /// this device never saw.
    told_scores: BTreeMap<u32, Score>,
}

/// What a link means to this device.
pub enum LinkArrival {
    Known(Box<KnownGame>),
    /// The device has no seat in the game, and must ask.
    NeedsSeat,
    /// The link has a different move from the one that is known.
    Contradicts,
    LongOver,
}

impl Format for LinkGames {
    const SAVE: Save = Save::Links;
    const MIGRATIONS: &'static [Migration] = &[take_kept_games_out_of_scores];

    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        let (base, ours) = (base.cloned().unwrap_or_default(), std::mem::replace(self, theirs));
        // An id that was stored first stands, unless ours has come from another phone since.
        self.own_id = if base.own_id.is_some() && ours.own_id != base.own_id {
            ours.own_id
        } else {
            self.own_id.or(ours.own_id)
        };
        self.other_ids.extend(ours.other_ids);
        for (friend, score) in ours.told_scores {
            self.note_told_score(friend, score);
        }
        // The flick that was stored first stands, since it may have been sent.
        for game in ours.games.into_iter().rev().filter(|it| !base.games.contains(it)) {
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

/// Version 1's scores counted the games that it still kept.
fn take_kept_games_out_of_scores(links: Value) -> Option<Value> {
    let mut links: LinkGames = serde_json::from_slice(links.to_string().as_bytes()).ok()?;
    for game in &links.games {
        if let Some(score) = game.friend().and_then(|friend| links.scores.get_mut(&friend.id)) {
            *score = minus(*score, game.points());
        }
    }
    serde_json::from_slice(&serde_json::to_vec(&links).ok()?).ok()
}

fn plus(a: Score, b: Score) -> Score {
    [0, 1].map(|at| a[at].saturating_add(b[at]))
}

fn minus(a: Score, b: Score) -> Score {
    [0, 1].map(|at| a[at].saturating_sub(b[at]))
}

fn highest(a: Score, b: Score) -> Score {
    [0, 1].map(|at| a[at].max(b[at]))
}

impl LinkGames {
    pub fn get(&self, id: u32) -> Option<&KnownGame> {
        self.games.iter().find(|game| game.link.id == id)
    }

    /// The games under way, the player's to move first, and then the last with each other friend.
    pub fn listed(&self) -> Vec<&KnownGame> {
        let friend = |game: &KnownGame| game.friend().map(|friend| friend.id);
        let mut games: Vec<_> = self.games.iter().filter(|game| !game.is_put_away).collect();
        games.sort_by_key(|game| game.stage());
        let mut listed: Vec<&KnownGame> = Vec::new();
        for game in games {
            if game.stage() != Stage::Over || listed.iter().all(|it| friend(it) != friend(game)) {
                listed.push(game);
            }
        }
        listed
    }

    /// Wins and losses against that game's friend, in all other games.
    pub fn score_before(&self, game: &KnownGame) -> Score {
        let Some(friend) = game.friend() else { return game.earlier_score() };
        let counted = self.get(game.link.id).map_or([0; 2], KnownGame::points);
        highest(minus(self.score(friend.id), counted), game.earlier_score())
    }

    /// Our own count leaves out games that were played in another browser, and a link's leaves out
    /// games that ended beside its own. Neither counts a game twice, so the higher is the truer.
    fn score(&self, friend: u32) -> Score {
        let of = |scores: &BTreeMap<u32, Score>| scores.get(&friend).copied().unwrap_or_default();
        let games = || self.games.iter().filter(|it| it.friend().is_some_and(|it| it.id == friend));
        let counted = games().map(KnownGame::points).fold(of(&self.scores), plus);
        let told = games().map(|game| plus(game.earlier_score(), game.points()));
        told.fold(highest(counted, of(&self.told_scores)), highest)
    }

    fn note_told_score(&mut self, friend: u32, score: Score) {
        let told = self.told_scores.entry(friend).or_default();
        *told = highest(*told, score);
    }

    /// Every id by which a friend may know the player, the usual one first.
    fn own_ids(&self) -> Vec<u32> {
        let seats = self.games.iter().filter_map(|game| Some(game.own_seat()?.id));
        let others: BTreeSet<_> = seats.chain(self.other_ids.iter().copied()).collect();
        self.own_id
            .into_iter()
            .chain(others.into_iter().filter(|id| Some(*id) != self.own_id))
            .collect()
    }

    /// The player's latest seat, which a device that has started no game goes on as.
    pub fn latest_seat(&self) -> Option<&Friend> {
        self.games.iter().find_map(KnownGame::own_seat)
    }

    pub fn arrival(&self, link: &LinkGame, today: Option<Date>) -> LinkArrival {
        let Some(known) = self.get(link.id) else {
            let side_of = |id: u32| {
                Side::BOTH.into_iter().find(|it| link.friend(*it).is_some_and(|it| it.id == id))
            };
            return match self.own_ids().into_iter().find_map(side_of) {
                _ if self.long_over.contains(&link.id) => LinkArrival::LongOver,
                None => LinkArrival::NeedsSeat,
                you => LinkArrival::Known(Box::new(KnownGame::new(link.clone(), you, today))),
            };
        };
        match known.link.merged_with(link) {
            Ok(merged) => Self::moved_on(known, merged)
                .map_or(LinkArrival::NeedsSeat, |it| LinkArrival::Known(Box::new(it))),
            Err(Contradiction) => LinkArrival::Contradicts,
        }
    }

    /// `None` if someone else has the player's seat in `link`, as whoever answered first does.
    fn moved_on(known: &KnownGame, link: LinkGame) -> Option<KnownGame> {
        let game = known.moved_on_to(link);
        let ids = game.own_seat().zip(known.own_seat()).map(|(now, before)| (now.id, before.id));
        ids.is_none_or(|(now, before)| now == before).then_some(game)
    }

    /// The game with the player on that side, or watching. White's seat is theirs only from their
    /// first move, so a change of mind leaves it free.
    pub fn seated(&self, link: &LinkGame, you: Option<Side>, today: Option<Date>) -> KnownGame {
        let Some(known) = self.get(link.id) else {
            return KnownGame::new(link.clone(), you, today);
        };
        let mut link = known.link.merged_with(link).unwrap_or(link.clone());
        if known.you == you && known.link == link {
            return known.clone();
        }
        if known.you == Some(Side::White)
            && !link.has_white_acted()
            && link.earlier_wins == Default::default()
        {
            link.white.take_if(|white| Some(white.id) == self.own_id);
        }
        KnownGame::new(link, you, known.date)
    }

    /// The game with `link`'s moves in place of those that were known. `None` if the player must be
    /// asked again who they are.
    pub fn replaced_by(&self, link: LinkGame) -> Option<KnownGame> {
        Self::moved_on(self.get(link.id)?, link)
    }

    pub fn keep(&mut self, game: KnownGame) {
        self.games.retain(|other| other.link.id != game.link.id);
        self.games.insert(0, game);
        let mut idle = 0;
        let is_surplus = |game: &mut KnownGame| {
            let is_idle = game.is_put_away || game.stage() >= Stage::Watching;
            idle += usize::from(is_idle);
            is_idle && idle > IDLE_KEPT
        };
        for game in self.games.extract_if(.., is_surplus).collect::<Vec<_>>() {
            self.other_ids.extend(game.own_seat().map(|seat| seat.id));
            self.long_over.extend(game.is_over().then_some(game.link.id));
            if let Some(friend) = game.friend() {
                let score = self.scores.entry(friend.id).or_default();
                *score = plus(*score, game.points());
                self.note_told_score(friend.id, plus(game.earlier_score(), game.points()));
            }
        }
    }

    /// Gives the player that name in every game. They keep their ids, on which friends' scores rest.
    pub fn rename_player(&mut self, name: &Name) {
        for game in &mut self.games {
            if let Some((you, id)) = game.you.zip(game.own_seat().map(|own| own.id)) {
                game.link.set_friend(you, Friend { id, name: name.clone() });
            }
        }
    }

    /// Puts in who the player is, and their scores.
    pub fn add_to(&self, transfer: Transfer) -> Transfer {
        let in_games = self.games.iter().filter_map(|game| Some(game.friend()?.id));
        let friends = in_games.chain(self.scores.keys().chain(self.told_scores.keys()).copied());
        let scores =
            friends.map(|id| (id, self.score(id).map(|it| it.try_into().unwrap_or(u16::MAX))));
        let scores = scores.filter(|(_, score)| *score != [0; 2]).collect();
        Transfer { own_ids: self.own_ids(), scores, ..transfer }
    }

    /// From here on the player is who they were on the other phone.
    pub fn take_from(&mut self, transfer: &Transfer) {
        self.other_ids.extend(self.own_id.iter().chain(&transfer.own_ids));
        self.own_id = transfer.own_ids.first().copied().or(self.own_id);
        self.other_ids.retain(|id| Some(*id) != self.own_id);
        for (friend, score) in &transfer.scores {
            self.note_told_score(*friend, score.map(u32::from));
        }
    }
}
