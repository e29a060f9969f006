//! What a room gives back to its players when a server, its clock or the store has failed them.

use super::{PlayerId, Room, ServerId, Stage};
use crate::physics::Side;
use crate::protocol::{COUNTDOWN, Millis, TURN_TIME};

/// No flick's stones move for this long, even with a match's break after them.
pub(super) const LONGEST_SLIDE: Millis = 15_000;

impl Room {
    /// Makes the players on `dead` servers away from `now`, so that the outage costs them no turn and
    /// no seat, and removes the watchers. Players not back since an earlier outage count too.
    pub fn without_servers(&self, dead: &[ServerId], now: Millis) -> Self {
        let mut next = self.clone();
        let was_unattended = next.stored_by.take_if(|it| dead.contains(it)).is_some();
        if was_unattended && self.players().next().is_some() {
            next.restart_absences(now);
        }
        let any_died = self.servers().any(|server| dead.contains(&server));
        let is_lost = |id: &PlayerId| match self.server_of(*id) {
            Some(server) => dead.contains(&server),
            // Rooms of the first database version name no servers.
            None => any_died || !self.is_away(*id),
        };
        for id in self.members().filter(is_lost) {
            if self.seat_of(id).is_some() && self.connected_to(id).is_some() {
                next.restart_turn(now);
            }
            next.deserted_since = None;
            next.roster.servers.retain(|(member, _)| *member != id);
            next.roster.watchers.retain(|watcher| *watcher != id);
            next.roster.find_mut(id).into_iter().for_each(|player| player.away_since = Some(now));
        }
        self.followed_by(next, now)
    }

    /// Everything that is being timed starts again from `now`: a turn, the countdown, an absence.
    pub fn with_fresh_clock(&self, now: Millis) -> Self {
        let mut next = self.clone();
        next.restart_turn(now);
        if let Stage::Countdown { ends } = &mut next.stage {
            *ends = now + COUNTDOWN;
        }
        next.restart_absences(now);
        self.followed_by(next, now)
    }

    /// The server of the player whom the room is waiting for. Only it can tell a slow player from
    /// a frozen server, so the others leave the time-out to it.
    pub(super) fn timekeeper(&self) -> Option<ServerId> {
        let awaited = match &self.stage {
            Stage::Playing { .. } => self.roster.in_seat(self.series.game.to_move()),
            Stage::Placing { placement, .. } => {
                self.roster.placer(Side::BOTH.into_iter().find(|side| !placement.ready[*side])?)
            }
            _ => None,
        };
        self.connected_to(awaited?.player_id()?)
    }

    /// A copy whose turn has not yet run out. It keeps the `seq`, so that this alone is not stored.
    pub(super) fn with_turn_held(&self, now: Millis) -> Self {
        let mut held = self.clone();
        if let Some(Some(deadline)) = held.deadline_mut() {
            *deadline = (now + 1).max(*deadline);
        }
        held
    }

    fn restart_absences(&mut self, now: Millis) {
        let absences = self.roster.occupants.iter_mut().filter_map(|it| it.away_since.as_mut());
        absences.for_each(|since| *since = now);
        self.deserted_since = None;
    }

    /// A turn that has yet to open, because stones are still sliding, keeps its later deadline.
    fn restart_turn(&mut self, now: Millis) {
        let during_slide = now + TURN_TIME..now + TURN_TIME + LONGEST_SLIDE;
        if let Some(deadline) = self.deadline_mut() {
            deadline.take_if(|deadline| !during_slide.contains(deadline));
        }
    }

    fn deadline_mut(&mut self) -> Option<&mut Option<Millis>> {
        match &mut self.stage {
            Stage::Placing { deadline, .. } | Stage::Playing { deadline } => Some(deadline),
            _ => None,
        }
    }
}
