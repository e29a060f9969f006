//! A room whose server runs on its host's own device.

use super::{Attendance, Place, PlayerId, Room};
use crate::protocol::{Millis, Origin};

impl Room {
    /// The room, served by its host's device at `address`. A client has a secret for each address,
    /// so a move strands the guests: they can come back only as strangers.
    pub fn hosted_at(mut self, address: &Origin) -> Self {
        if self.nearby.replace(address.clone()).is_some_and(|old| old != *address) {
            for guest in self.members.placed_mut().filter(|it| Some(it.number) != self.host) {
                guest.is_stranded = true;
            }
        }
        self
    }

    /// `None` for a room on an ordinary server.
    pub fn nearby_address(&self) -> Option<&Origin> {
        self.nearby.as_ref()
    }

    /// Where one guest alone is stranded, a stranger is taken to be that guest.
    pub(super) fn with_guest_found(&self, id: PlayerId) -> Option<Self> {
        let stranded: Vec<_> = self.members.placed().filter(|it| it.is_stranded).collect();
        let ([guest], None) = (&stranded[..], self.members.find(id)) else { return None };
        let mut room = self.clone();
        room.members[guest.number].id = id;
        Some(room)
    }

    /// The room cannot outlive its host's place in it, so a host who loses a seat watches.
    pub(super) fn keep_nearby_host(&mut self, now: Millis) {
        if let Some(host) = self.host.filter(|host| self.members[*host].place.is_none()) {
            self.members.set_place(host, Place::Watching);
            self.members[host].attendance = Attendance::Disconnected(now);
        }
    }
}
