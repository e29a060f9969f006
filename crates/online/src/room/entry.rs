//! Coming into a room.

use alkkagi_rules::game::Seat;

use super::{Activity, Attendance, Member, Place, PlayerId, Room, ServerId};
use crate::protocol::{Features, Millis, Name, PersonNumber, Refusal};

/// Someone who asks to come into a room, with what they said in `hello`.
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
        // To anyone but its players, a rated room does not exist.
        if self.is_rated() && self.members.find(visitor.id).is_none() {
            return Err(Refusal::NoSuchRoom);
        }
        if !self.is_playable_with(visitor.features) {
            return Err(Refusal::UpdateNeeded);
        }
        let known = self.members.find(visitor.id).filter(|it| !it.is_stranger || it.is_removed);
        let must_wait = known.is_none() && entry != Entry::Resume && !self.missing().is_empty();
        match known {
            Some(member) if member.is_removed => Err(Refusal::Removed),
            None if self.is_locked && !must_wait => Err(Refusal::Locked),
            _ => self.changed(now, |room| {
                let number = room.record_visitor(visitor);
                match entry {
                    Entry::Join if must_wait => room.members.set_place(number, Place::Line),
                    Entry::Resume if room.members[number].is_stranger => Err(Refusal::SeatLost)?,
                    _ => room.give_place(number, entry, now)?,
                }
                let member = &mut room.members[number];
                (member.attendance, member.server) = (Attendance::Here, Some(server));
                (member.has_old_address, member.is_stranger) = (false, must_wait);
                room.members.prune(|person| room.activity.shows(person));
                Ok(())
            }),
        }
    }

    /// Whether a client with those features would read the room rightly.
    pub(crate) fn is_playable_with(&self, features: Features) -> bool {
        features.contains(Features::needed_for(self.setup()))
            && (!self.is_party() || features.contains(Features::PEOPLE))
    }

    /// What to tell someone who had a place, and has none.
    pub(super) fn refusal_for(&self, member: &Member) -> Refusal {
        match &self.activity {
            _ if member.is_removed => Refusal::Removed,
            _ if member.is_stranger && self.is_locked => Refusal::Locked,
            _ if member.is_stranger => Refusal::TooManyWatchers,
            Activity::Friends(table) if table.is_forfeited_by(member.number) => Refusal::GameLost,
            _ => Refusal::SeatLost,
        }
    }

    /// Adds the visitor to the members, or updates their name and features. Returns their number.
    pub(super) fn record_visitor(&mut self, visitor: &Visitor) -> PersonNumber {
        let number = self.members.find_or_add(visitor.id);
        self.members[number].features = visitor.features;
        self.rename(number, &visitor.name);
        number
    }

    /// Between strangers a nickname is not even stored.
    pub(super) fn rename(&mut self, number: PersonNumber, name: &Name) {
        let is_among_strangers = self.is_rated();
        self.members[number].name =
            if is_among_strangers { name.alias.into() } else { name.clone() };
    }

    fn give_place(
        &mut self,
        number: PersonNumber,
        entry: Entry,
        now: Millis,
    ) -> Result<(), Refusal> {
        let member = &self.members[number];
        match (entry, member.place) {
            _ if member.is_player() => {}
            (Entry::Join, _) => match self.vacancy() {
                Ok(seat) => self.give_seat(number, seat, now),
                // A party's latecomer watches, and plays in the next knock-out.
                Err(_) if self.is_party() => self.members.set_place(number, Place::Line),
                Err(refusal) => return Err(refusal),
            },
            (Entry::Resume, None) => return Err(self.refusal_for(member)),
            // This would only close the socket that they are watching on.
            (Entry::Resume, Some(Place::Watching))
                if member.is_connected() && self.host != Some(number) =>
            {
                return Err(Refusal::OutOfPlace);
            }
            (Entry::Watch, None) => self.members.set_place(number, Place::Watching),
            (Entry::Resume | Entry::Watch, Some(_)) => {}
        }
        Ok(())
    }

    /// In a party, makes them a guest. Time spent away before they had a seat is not held against them.
    pub(super) fn give_seat(&mut self, number: PersonNumber, seat: Seat, now: Millis) {
        let place = match self.activity.friends_mut() {
            Ok(table) => {
                table.note_new_occupant(seat, None);
                Place::Seat(seat)
            }
            Err(_) => Place::Guest,
        };
        self.members.set_place(number, place);
        self.members[number].restart_absence(now);
    }

    /// Returns whether anyone was seated.
    pub(super) fn fill_seats_from_line(&mut self, now: Millis) -> bool {
        let mut has_seated = false;
        for number in self.members.line() {
            let Ok(seat) = self.vacancy() else { break };
            self.give_seat(number, seat, now);
            has_seated = true;
        }
        has_seated
    }
}
