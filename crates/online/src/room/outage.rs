//! Which server each member is on, and what a room gives back to them when a server, its clock or
//! the store has failed them.

use super::table::{SeatMap, Stage, Table};
use super::{Attendance, Members, PlayerId, Room, ServerId};
use crate::protocol::{COUNTDOWN, Millis, TURN_TIME};

/// No flick's stones move for this long, even with a match's break after them.
pub(super) const LONGEST_SLIDE: Millis = 15_000;

impl Room {
    /// The room with each of that server's members here, away or disconnected. `presence` says whether
    /// one is at their screen, and is `None` for one who has no socket.
    pub fn with_presence(
        &self,
        server: ServerId,
        presence: impl Fn(PlayerId) -> Option<bool>,
        now: Millis,
    ) -> Self {
        let mut next = self.clone();
        next.advance(now);
        for member in next.members.placed_mut().filter(|member| member.server == Some(server)) {
            member.set_presence(presence(member.id), now);
        }
        self.successor(next, now)
    }

    /// Makes the members on `dead` servers away from `now`, so that the outage costs them no turn and
    /// no place. Those who have not been back since an earlier outage count too.
    pub fn without_servers(&self, dead: &[ServerId], now: Millis) -> Self {
        let mut next = self.clone();
        let was_unattended = next.stored_by.take_if(|server| dead.contains(server)).is_some();
        if was_unattended && self.members.placed().next().is_some() {
            next.restart_absences(now);
        }
        let is_dead = |server: ServerId| dead.contains(&server);
        if self.members.placed().filter_map(|member| member.server).any(is_dead) {
            if self.members.players().filter_map(|player| player.connected_to()).any(is_dead) {
                next.restart_turns(now);
            }
            for member in next.members.placed_mut().filter(|it| it.server.is_none_or(is_dead)) {
                member.server = None;
                member.attendance = Attendance::Disconnected(now);
            }
            next.deserted_since = None;
        }
        self.successor(next, now)
    }

    /// Everything that is being timed starts again from `now`: a turn, the countdown, a break, an absence.
    pub fn with_fresh_clock(&self, now: Millis) -> Self {
        let mut next = self.clone();
        next.restart_turns(now);
        for (table, _) in next.activity.tables_mut(&next.members) {
            if let Stage::Countdown { ends } = &mut table.stage {
                *ends = now + COUNTDOWN;
            }
        }
        if let Ok(party) = next.activity.party_mut() {
            party.restart_breaks(now);
        }
        next.restart_absences(now);
        self.successor(next, now)
    }

    /// Whether the room waits for a player who is connected to a server other than `ours`. Only that
    /// one can tell a slow player from a frozen server, so the others leave the time-out to it.
    pub(super) fn is_timed_elsewhere(&self, ours: ServerId) -> bool {
        self.boards().iter().any(|it| waits_on_another(it.table, &it.seat_map, &self.members, ours))
    }

    /// A copy in which the turns that are timed elsewhere have not yet run out. The copy has the
    /// same `seq`, so that holding a turn causes no write.
    pub(super) fn with_turns_held(&self, ours: ServerId, now: Millis) -> Self {
        let mut held = self.clone();
        for (table, seat_map) in held.activity.tables_mut(&self.members) {
            if waits_on_another(table, &seat_map, &self.members, ours)
                && let Some(Some(deadline)) = table.deadline_mut()
            {
                *deadline = (now + 1).max(*deadline);
            }
        }
        held
    }

    pub(super) fn restart_absences(&mut self, now: Millis) {
        for member in self.members.placed_mut() {
            member.restart_absence(now);
        }
        // The clock may have been set back.
        for bout in self.activity.party_mut().into_iter().flat_map(|party| &mut party.bouts) {
            bout.called_at = bout.called_at.min(now);
        }
        self.deserted_since = None;
    }

    /// A turn that has yet to open, because stones are still sliding, keeps its later deadline.
    fn restart_turns(&mut self, now: Millis) {
        let during_slide = now + TURN_TIME..now + TURN_TIME + LONGEST_SLIDE;
        for (table, _) in self.activity.tables_mut(&self.members) {
            if let Some(deadline) = table.deadline_mut() {
                deadline.take_if(|deadline| !during_slide.contains(deadline));
            }
        }
    }
}

fn waits_on_another(table: &Table, seat_map: &SeatMap, members: &Members, ours: ServerId) -> bool {
    let server = table.awaited(seat_map).and_then(|person| members[person].connected_to());
    server.is_some_and(|server| server != ours)
}
