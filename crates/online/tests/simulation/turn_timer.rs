//! Times each turn in true time, to see that one which runs out was a whole turn.

use std::collections::BTreeMap;
use std::ops::Range;

use alkkagi_online::protocol::{Millis, TURN_TIME};
use alkkagi_online::room::{PlayerId, Room, ServerId};

use crate::world::phone_of;

/// A server does not notice a pause, or an error in its clock, that is shorter than this.
pub const UNNOTICED: Millis = 2_500;

#[derive(Default)]
pub struct TurnTimer {
    began_at: Millis,
    /// By phone: the last long freeze of the server that it was on.
    freezes: BTreeMap<usize, (ServerId, Range<Millis>)>,
}

impl TurnTimer {
    pub fn begin(&mut self, now: Millis) {
        self.began_at = now;
    }

    pub fn see_freeze(&mut self, room: &Room, server: ServerId, spell: Range<Millis>) {
        let is_struck = |player: &PlayerId| {
            room.connected_to(*player) == Some(server) && spell.end - spell.start > UNNOTICED
        };
        let struck = room.players().filter(is_struck);
        self.freezes.extend(struck.map(|player| (phone_of(player), (server, spell.clone()))));
    }

    /// A frozen server's player is owed the time that it was frozen, or a whole turn since it froze.
    pub fn was_whole(&self, room: &Room, mover: Option<PlayerId>, now: Millis) -> bool {
        let freeze = mover.and_then(|mover| {
            let (server, spell) = self.freezes.get(&phone_of(mover))?;
            room.server_of(mover).is_none_or(|present| present == *server).then_some(spell)
        });
        let given = match freeze.filter(|spell| spell.end > self.began_at) {
            Some(spell) => {
                let from = spell.start.max(self.began_at);
                (now - self.began_at - (spell.end.min(now) - from)).max(now - from)
            }
            None => now - self.began_at,
        };
        given + 2 * UNNOTICED >= TURN_TIME
    }
}
