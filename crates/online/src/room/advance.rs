//! What follows by itself from who is there and what time it is: places lapse, games go on, the
//! host hands over, and in the end the room closes.

use super::table::Table;
use super::{Activity, Member, Place, Room, SEAT_HELD};
use crate::protocol::{Millis, PATIENCE, PersonNumber};

impl Room {
    pub(super) fn advance(&mut self, now: Millis) {
        // Where absence loses a match, a spell with no player there is held against nobody.
        let has_player_returned = !self.had_player_here && self.members.is_any_player_here();
        if has_player_returned && !matches!(self.activity, Activity::Friends(_)) {
            self.restart_absences(now);
        }
        // A game that ends can free a seat, and a seat that is filled can start a game.
        loop {
            self.end_lapsed_places(now);
            self.choose_host(now);
            let has_changed = match self.activity {
                Activity::Friends(_) => self.advance_friends(now),
                Activity::Rated(..) => self.advance_rated(now),
                Activity::Party(_) => self.advance_party(now),
            };
            if !has_changed {
                break;
            }
        }
        self.had_player_here = self.members.is_any_player_here();
        self.deserted_since =
            (!self.members.is_anyone_here()).then(|| self.deserted_since.unwrap_or(now));
    }

    /// When [`Room::at`] will next differ.
    pub fn next_change(&self) -> Option<Millis> {
        let has_forfeits = self.members.is_any_player_here();
        let boards = self.boards().into_iter().flat_map(|board| {
            let forfeit = board.table.forfeit_time(&board.seat_map).filter(|_| has_forfeits);
            [board.table.next_change(), forfeit]
        });
        let breaks = self.activity.party().and_then(|party| party.next_call());
        let lapses = self.members.placed().map(|member| self.lapse_time(member));
        boards.chain(lapses).chain([breaks, self.handover_time()]).flatten().min()
    }

    /// When the room is to be removed: `linger` after its last member left or went away, or at once
    /// if only computers remain.
    pub fn expiry(&self, linger: Millis) -> Option<Millis> {
        let has_computers = self.activity.tables().flat_map(Table::computers).next().is_some();
        let has_only_computers = has_computers && self.members.placed().next().is_none();
        let since = self.deserted_since?;
        Some(if has_only_computers { since } else { since.saturating_add(linger) })
    }

    /// A watcher stays for as long as their socket does.
    fn lapse_time(&self, member: &Member) -> Option<Millis> {
        let since = match member.is_player() {
            false if member.is_stranger => return (!member.is_connected()).then_some(0),
            true if self.activity.is_under_way() => self.abandoned_since(),
            true => member.away_since(),
            false => member.away_since().filter(|_| !member.is_connected()),
        };
        Some(since? + SEAT_HELD)
    }

    /// Since when every player has been away from a game that watchers are waiting on. With nobody
    /// there the room closes instead, and a rated match has no next game to wait for.
    fn abandoned_since(&self) -> Option<Millis> {
        let is_awaited = self.members.is_anyone_here() && !self.is_rated();
        let mut absences = self.members.players().map(Member::away_since);
        absences.try_fold(0, |latest, since| Some(since?.max(latest))).filter(|_| is_awaited)
    }

    fn end_lapsed_places(&mut self, now: Millis) {
        let has_lapsed = |it: &&Member| self.lapse_time(it).is_some_and(|time| now >= time);
        let lapsed: Vec<_> = self.members.placed().filter(has_lapsed).map(|it| it.number).collect();
        for number in lapsed {
            self.members[number].leave();
        }
    }

    fn choose_host(&mut self, now: Millis) {
        if self.is_rated() {
            return;
        }
        if self.nearby.is_some() {
            return self.advance_nearby(now);
        }
        if self.host.is_none_or(|host| self.members[host].place.is_none()) {
            self.host = next_host(self.members.placed());
        }
        if self.handover_time().is_some_and(|time| now >= time) {
            self.host = next_host(self.members.placed().filter(|member| member.is_here()));
        }
    }

    /// When a host who is away hands over to someone who is here. Among friends the host is often in
    /// a chat app, sending the link. But a party has many people waiting on its host, and a watcher who
    /// has closed the page may never have known that the role had come to them.
    fn handover_time(&self) -> Option<Millis> {
        let host = &self.members[self.host.filter(|_| self.nearby.is_none())?];
        let holds_up_lobby = host.is_watcher() && self.activity.tables().any(|table| table.is_held);
        let is_lost_watcher =
            !host.is_connected() && (host.place == Some(Place::Watching) || holds_up_lobby);
        let patience = if self.is_party() || is_lost_watcher { PATIENCE } else { SEAT_HELD };
        self.members.is_anyone_here().then_some(host.away_since()? + patience)
    }
}

/// Whoever has had a seat longest, or else whoever has watched longest and is still connected.
fn next_host<'a>(members: impl Iterator<Item = &'a Member>) -> Option<PersonNumber> {
    let rank = |it: &&Member| (it.is_watcher(), it.is_watcher() && !it.is_connected(), it.order);
    members.min_by_key(rank).map(|member| member.number)
}
