//! The server's table of profiles, in memory, for the tests that pretend to be a store.

use std::collections::BTreeMap;

use alkkagi_online::protocol::{Millis, RoomCode};
use alkkagi_online::queue::{Queued, Waiter};
use alkkagi_online::room::{PlayerId, Rating, Room, ServerId};

#[derive(Default)]
pub struct Profiles(pub BTreeMap<PlayerId, Profile>);

#[derive(Default)]
pub struct Profile {
    pub rating: Rating,
    server: Option<ServerId>,
    since: Option<Millis>,
    pub room: Option<RoomCode>,
}

impl Profiles {
    pub fn rating(&self, player: PlayerId) -> Option<Rating> {
        self.0.get(&player).map(|profile| profile.rating)
    }

    pub fn enter(
        &mut self,
        server: ServerId,
        players: &[(PlayerId, Option<RoomCode>)],
        now: Millis,
    ) {
        for (player, stale) in players {
            let profile = self.0.entry(*player).or_default();
            profile.room.take_if(|room| Some(&*room) == stale.as_ref());
            profile.server = Some(server);
            profile.since = Some(now);
        }
    }

    pub fn withdraw(&mut self, server: ServerId, players: &[PlayerId]) {
        for (player, profile) in &mut self.0 {
            if players.contains(player) && profile.server == Some(server) {
                profile.server = None;
                profile.since = None;
            }
        }
    }

    pub fn queued(&self) -> Vec<Queued> {
        let queued = |(&player, profile): (&PlayerId, &Profile)| {
            let Profile { rating, server, since, ref room } = *profile;
            Some(Queued { player, server: server?, since, rating, room: room.clone() })
        };
        self.0.iter().filter_map(queued).collect()
    }

    /// Returns whether both were still waiting, and now have the room.
    pub fn seat(&mut self, pair: &[Waiter; 2], code: &RoomCode) -> bool {
        let waits = |waiter: &Waiter| {
            let profile = self.0.get(&waiter.player);
            profile.is_some_and(|it| it.since == Some(waiter.since) && it.room.is_none())
        };
        if !pair.iter().all(waits) {
            return false;
        }
        for waiter in pair {
            let profile = self.0.get_mut(&waiter.player).unwrap();
            profile.room = Some(code.clone());
            profile.since = None;
        }
        true
    }

    /// Stores the ratings of a rated match that this swap ends. Call it for each swap of a room.
    pub fn settle(&mut self, code: &RoomCode, from: &Room, to: Option<&Room>) {
        for (player, rating) in to.and_then(|to| to.settlement(from)).into_iter().flatten() {
            let profile = self.0.get_mut(&player).filter(|it| it.room.as_ref() == Some(code));
            if let Some(profile) = profile {
                profile.rating = rating;
                profile.room = None;
                profile.since = None;
            }
        }
    }
}
