//! The server's table of profiles, in memory, for the tests that pretend to be a store.

use std::collections::BTreeMap;

use alkkagi_online::protocol::{Millis, RoomCode};
use alkkagi_online::queue::{Queued, Waiter};
use alkkagi_online::room::{PlayerId, Profile, Room, ServerId};

#[derive(Default)]
pub struct Profiles(pub BTreeMap<PlayerId, Row>);

#[derive(Default)]
pub struct Row {
    pub profile: Profile,
    server: Option<ServerId>,
    since: Option<Millis>,
    pub room: Option<RoomCode>,
}

impl Profiles {
    pub fn get(&self, player: PlayerId) -> Option<Profile> {
        self.0.get(&player).map(|row| row.profile)
    }

    pub fn enter(
        &mut self,
        server: ServerId,
        players: &[(PlayerId, Option<RoomCode>)],
        now: Millis,
    ) {
        for (player, stale) in players {
            let row = self.0.entry(*player).or_default();
            row.room.take_if(|room| Some(&*room) == stale.as_ref());
            row.server = Some(server);
            row.since = Some(now);
        }
    }

    pub fn withdraw(&mut self, server: ServerId, players: &[PlayerId]) {
        for (player, row) in &mut self.0 {
            if players.contains(player) && row.server == Some(server) {
                row.server = None;
                row.since = None;
            }
        }
    }

    pub fn queued(&self) -> Vec<Queued> {
        let queued = |(&player, row): (&PlayerId, &Row)| {
            let Row { profile, server, since, ref room } = *row;
            Some(Queued { player, server: server?, since, profile, room: room.clone() })
        };
        self.0.iter().filter_map(queued).collect()
    }

    /// Returns whether both were still waiting, and now have the room.
    pub fn seat(&mut self, pair: &[Waiter; 2], code: &RoomCode) -> bool {
        let waits = |waiter: &Waiter| {
            let row = self.0.get(&waiter.player);
            row.is_some_and(|it| it.since == Some(waiter.since) && it.room.is_none())
        };
        if !pair.iter().all(waits) {
            return false;
        }
        for waiter in pair {
            let row = self.0.get_mut(&waiter.player).unwrap();
            row.room = Some(code.clone());
            row.since = None;
        }
        true
    }

    /// Stores the ratings of a rated match that this swap ends. Call it for each swap of a room.
    pub fn settle(&mut self, code: &RoomCode, from: &Room, to: Option<&Room>) {
        for (player, settled) in to.and_then(|to| to.settlement(from)).into_iter().flatten() {
            let row = self.0.get_mut(&player).filter(|it| it.room.as_ref() == Some(code));
            if let Some(row) = row {
                row.profile = settled;
                row.room = None;
                row.since = None;
            }
        }
    }
}
