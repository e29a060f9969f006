//! A room whose server runs on its host's own device.
//!
//! A client has a secret for each address, so when the device's address changes, its guests can come
//! back only as strangers. While a player is *missing* in that way, every stranger waits *at the
//! door*, seeing nothing of the room, until the host says who they are.

use super::{Attendance, Member, Place, PlayerId, Room};
use crate::protocol::{ArrivalView, Millis, Origin, PersonNumber, Refusal};

impl Room {
    /// The room, served by its host's device at `address`.
    pub fn hosted_at(mut self, address: &Origin) -> Self {
        if self.nearby.replace(address.clone()).is_some_and(|old| old != *address) {
            for guest in self.members.placed_mut().filter(|it| Some(it.number) != self.host) {
                guest.has_old_address = true;
            }
        }
        self
    }

    /// `None` for a room on an ordinary server.
    pub fn nearby_address(&self) -> Option<&Origin> {
        self.nearby.as_ref()
    }

    pub fn is_hosted_by(&self, id: PlayerId) -> bool {
        self.host.is_some_and(|host| self.members[host].id == id)
    }

    /// Whether the two differ at most in presence, names and watchers, which clients make good as
    /// they reconnect. A nickname that has been deleted counts as a difference.
    pub fn resumes_like(&self, earlier: &Self) -> bool {
        fn places(room: &Room) -> impl Iterator<Item = impl PartialEq> {
            let members = room.members.0.iter().filter(|it| it.is_player() || it.is_removed);
            members.map(|it| (it.id, it.number, it.place))
        }
        let has_lost_nickname = |then: &Member| {
            let now = self.members.get(then.number);
            then.name.nickname.is_some() && now.is_some_and(|it| it.name.nickname.is_none())
        };
        (&self.activity, self.is_locked, &self.nearby)
            == (&earlier.activity, earlier.is_locked, &earlier.nearby)
            && places(self).eq(places(earlier))
            && !earlier.members.0.iter().any(has_lost_nickname)
    }

    /// The room with its `seq` raised past any that clients were told and the store was not.
    pub fn skipping(mut self, changes: u64) -> Self {
        self.seq = self.seq.saturating_add(changes);
        self
    }

    /// The players who have yet to come to the new address.
    pub(super) fn missing(&self) -> Vec<PersonNumber> {
        self.members.players().filter(|it| it.has_old_address).map(|it| it.number).collect()
    }

    /// Whoever has waited longest at the door.
    pub(super) fn arrival(&self) -> Option<ArrivalView> {
        let first = self.members.placed().filter(|it| it.is_stranger).min_by_key(|it| it.order)?;
        Some(ArrivalView { number: first.number, name: first.name.clone() })
    }

    /// The host says that `person` is that missing player, or else is a newcomer. A watcher may be
    /// named too, so that a wrong "newcomer" can be put right.
    pub(super) fn identify(
        &mut self,
        person: PersonNumber,
        player: Option<PersonNumber>,
    ) -> Result<(), Refusal> {
        let arrival = self.members[person].clone();
        let Some(player) = player else {
            self.admit_newcomer(person);
            return Ok(());
        };
        if arrival.is_player() || self.host == Some(person) || !self.missing().contains(&player) {
            return Err(Refusal::OutOfPlace);
        }
        let Member { id, name, features, attendance, server, .. } = arrival;
        let old = self.members[player].clone();
        // The spare record takes the old id, which is a stranger's if the old address ever returns.
        let spare = &mut self.members[person];
        spare.leave();
        (spare.id, spare.name, spare.is_stranger) = (old.id, old.id.alias().into(), true);
        self.members[player] =
            Member { id, name, features, attendance, server, has_old_address: false, ..old };
        Ok(())
    }

    pub(super) fn advance_nearby(&mut self, now: Millis) {
        // The room cannot outlive its host's place in it, so a host who loses a seat watches.
        if let Some(host) = self.host.filter(|host| self.members[*host].place.is_none()) {
            self.members.set_place(host, Place::Watching);
            self.members[host].attendance = Attendance::Disconnected(now);
        }
        if self.missing().is_empty() {
            while let Some(arrival) = self.arrival() {
                self.admit_newcomer(arrival.number);
            }
        }
    }

    /// Someone at the door watches or lines up, as they asked, unless the room is locked or full.
    fn admit_newcomer(&mut self, person: PersonNumber) {
        if std::mem::take(&mut self.members[person].is_stranger)
            && (self.is_locked || self.members.limit_watchers(self.host).is_err())
        {
            self.members[person].leave();
            self.members[person].is_stranger = true;
        }
    }
}
