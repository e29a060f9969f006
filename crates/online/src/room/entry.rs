//! Coming into a room.

use super::{PlayerId, Room, ServerId, Who};
use crate::protocol::{Features, MAX_WATCHERS, Millis, Name, Refusal};

/// Someone at a room's door, with what they said in `hello`.
#[derive(Debug, Clone, PartialEq)]
pub struct Visitor {
    pub id: PlayerId,
    pub name: Name,
    pub features: Features,
}

impl Visitor {
    pub fn new(id: PlayerId, name: Option<Name>, features: Features) -> Self {
        Self { id, name: name.unwrap_or(id.alias().into()), features }
    }
}

/// How someone asks to come in. Whoever holds a seat returns to it, whichever they ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Takes the first free seat.
    Join,
    /// Takes no new place.
    Resume,
    Watch,
}

impl Room {
    /// The room after a visitor, who is connected to `server`, has come in.
    pub fn enter(
        &self,
        visitor: &Visitor,
        server: ServerId,
        entry: Entry,
        now: Millis,
    ) -> Result<Self, Refusal> {
        if !self.suits(visitor.features) {
            return Err(Refusal::UpdateNeeded);
        }
        let id = visitor.id;
        match self.people.find(id) {
            Some(person) if person.removed => Err(Refusal::Removed),
            None if self.people.locked => Err(Refusal::Locked),
            _ => self.changed(now, |room| {
                room.record_visitor(visitor);
                room.roster.connect(id, server);
                room.give_place(id, entry)
            }),
        }
    }

    pub(super) fn record_visitor(&mut self, visitor: &Visitor) {
        self.people.person(visitor.id).features = visitor.features;
        self.rename(visitor.id, &visitor.name);
    }

    fn give_place(&mut self, id: PlayerId, entry: Entry) -> Result<(), Refusal> {
        if let Some(player) = self.roster.find_mut(id) {
            player.away_since = None;
            return Ok(());
        }
        match entry {
            // A party's latecomer watches, and plays in the next knock-out.
            Entry::Join if self.is_party() && self.vacancy().is_err() => {
                self.line_up(id);
                self.add_watcher(id)
            }
            Entry::Join => self.give_seat(Who::Player(id)),
            // They may not have heard that their seat went to the line.
            Entry::Resume if self.people.line.contains(&id) => self.add_watcher(id),
            Entry::Resume if self.includes(id) => Err(Refusal::OutOfPlace),
            Entry::Resume => Err(Refusal::SeatLost),
            Entry::Watch => self.add_watcher(id),
        }
    }

    fn add_watcher(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.roster.watchers.contains(&id) {
            return Ok(());
        }
        if self.roster.watchers.len() >= MAX_WATCHERS {
            return Err(Refusal::TooManyWatchers);
        }
        self.roster.watchers.push(id);
        Ok(())
    }
}
