//! What a room gives back to its players when a server, its clock or the store has failed them.

use alkkagi_rules::physics::Side;

use super::party::Party;
use super::{PlayerId, Room, ServerId, Stage};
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
            next.for_each_board(|board| {
                let player = board.roster.find_mut(id);
                player.into_iter().for_each(|player| player.away_since = Some(now));
            });
        }
        self.followed_by(next, now)
    }

    /// Everything that is being timed starts again from `now`: a turn, the countdown, a break, an absence.
    pub(crate) fn with_fresh_clock(&self, now: Millis) -> Self {
        let mut next = self.clone();
        next.restart_turn(now);
        next.for_each_board(|board| {
            if let Stage::Countdown { ends } = &mut board.stage {
                *ends = now + COUNTDOWN;
            }
        });
        next.party_mut().into_iter().for_each(|party| party.restart_breaks(now));
        next.restart_absences(now);
        self.followed_by(next, now)
    }

    /// Whether the room waits for a player who is connected to a server other than `ours`. Only that
    /// one can tell a slow player from a frozen server, so the others leave the time-out to it.
    pub(super) fn is_timed_elsewhere(&self, ours: ServerId) -> bool {
        let boards = self.party().into_iter().flat_map(Party::boards);
        boards.chain([self]).any(|board| self.waits_on_another(board, ours))
    }

    /// A copy in which the turns that are timed elsewhere have not yet run out. It keeps the `seq`,
    /// so that this alone is not stored.
    pub(super) fn with_turns_held(&self, ours: ServerId, now: Millis) -> Self {
        let mut held = self.clone();
        held.for_each_board(|board| {
            if self.waits_on_another(board, ours)
                && let Some(Some(deadline)) = board.deadline_mut()
            {
                *deadline = (now + 1).max(*deadline);
            }
        });
        held
    }

    fn waits_on_another(&self, board: &Self, ours: ServerId) -> bool {
        board.awaited().and_then(|id| self.connected_to(id)).is_some_and(|server| server != ours)
    }

    fn awaited(&self) -> Option<PlayerId> {
        let awaited = match &self.stage {
            Stage::Playing { .. } => self.roster.playing(self.series.game.to_move()),
            Stage::Placing { placement, .. } => {
                self.roster.placer(Side::BOTH.into_iter().find(|side| !placement.ready[*side])?)
            }
            _ => None,
        };
        awaited?.player_id()
    }

    pub(super) fn restart_absences(&mut self, now: Millis) {
        self.for_each_board(|board| {
            let absences =
                board.roster.occupants.iter_mut().filter_map(|it| it.away_since.as_mut());
            absences.for_each(|since| *since = now);
        });
        self.deserted_since = None;
    }

    /// A turn that has yet to open, because stones are still sliding, keeps its later deadline.
    fn restart_turn(&mut self, now: Millis) {
        let during_slide = now + TURN_TIME..now + TURN_TIME + LONGEST_SLIDE;
        self.for_each_board(|board| {
            if let Some(deadline) = board.deadline_mut() {
                deadline.take_if(|deadline| !during_slide.contains(deadline));
            }
        });
    }

    /// This room, and in a party each bout being played.
    fn for_each_board(&mut self, mut change: impl FnMut(&mut Self)) {
        change(self);
        let boards = self.party_mut().into_iter().flat_map(Party::boards_mut);
        boards.filter(|board| board.is_under_way()).for_each(change);
    }

    fn deadline_mut(&mut self) -> Option<&mut Option<Millis>> {
        match &mut self.stage {
            Stage::Placing { deadline, .. } | Stage::Playing { deadline } => Some(deadline),
            _ => None,
        }
    }
}
