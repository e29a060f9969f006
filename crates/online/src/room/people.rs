//! Everyone who has been in a room: their names and their tally, and what the host has decided.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Kind, PlayerId, Room, Visitor};
use crate::protocol::{Features, Name, PersonNumber};

/// Beyond this many, those who have gone are forgotten. It is more than a full party and its watchers.
const MOST_PERSONS: usize = 120;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct People {
    /// In order of arrival.
    pub persons: Vec<Person>,
    /// By seat, who began the game. It is empty in the lobby.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cast: Vec<Option<PersonNumber>>,
    /// Those who want a seat. One who loses the connection keeps their place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<PlayerId>,
    /// The host, while they have no seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub benched_host: Option<PlayerId>,
    #[serde(skip_serializing_if = "Not::not")]
    pub locked: bool,
    /// The lobby waits for the host.
    #[serde(skip_serializing_if = "Not::not")]
    pub held: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Person {
    pub id: PlayerId,
    pub number: PersonNumber,
    pub name: Name,
    pub features: Features,
    pub wins: u32,
    pub games: u32,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub removed: bool,
}

impl People {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn find(&self, id: PlayerId) -> Option<&Person> {
        self.persons.iter().find(|person| person.id == id)
    }

    pub fn numbered(&self, number: PersonNumber) -> Option<&Person> {
        self.persons.iter().find(|person| person.number == number)
    }

    pub fn number_of(&self, id: PlayerId) -> Option<PersonNumber> {
        self.find(id).map(|person| person.number)
    }

    pub fn understands_people(&self, id: PlayerId) -> bool {
        self.find(id).is_some_and(|person| person.features.contains(Features::PEOPLE))
    }

    /// Adds them if they are new.
    pub fn person(&mut self, id: PlayerId) -> &mut Person {
        let at = self.persons.iter().position(|person| person.id == id).unwrap_or_else(|| {
            let Visitor { name, features, .. } = Visitor::new(id, None, Features::default());
            let number = self.persons.last().map_or(1, |last| last.number + 1);
            let person = Person { id, number, name, features, wins: 0, games: 0, removed: false };
            self.persons.push(person);
            self.persons.len() - 1
        });
        &mut self.persons[at]
    }

    pub fn count_game(&mut self, number: PersonNumber, won: bool) {
        for person in self.persons.iter_mut().filter(|person| person.number == number) {
            (person.games, person.wins) = (person.games + 1, person.wins + u32::from(won));
        }
    }
}

impl Room {
    /// Whether a client with those features would read the room rightly.
    pub fn suits(&self, features: Features) -> bool {
        features.contains(Features::needed_for(self.setup()))
            && (!self.is_party() || features.contains(Features::PEOPLE))
    }

    /// Someone who gave up their seat while they were host stays the host.
    pub(super) fn host(&self) -> Option<PlayerId> {
        let benched = self.people.benched_host.filter(|host| self.includes(*host));
        benched.or(self.players().next()).filter(|_| !self.kind.is_strict())
    }

    /// Between strangers a nickname is not even stored.
    pub(super) fn rename(&mut self, id: PlayerId, name: &Name) {
        let among_strangers = matches!(self.kind, Kind::Rated(_));
        self.people.person(id).name =
            if among_strangers { name.alias.into() } else { name.clone() };
    }

    pub(super) fn was_removed(&self, id: PlayerId) -> bool {
        self.people.find(id).is_some_and(|person| person.removed)
    }

    /// Adds the members who came by [`Room::step`], and forgets those least missed.
    pub(super) fn take_attendance(&mut self) {
        for id in self.members().collect::<Vec<_>>() {
            self.people.person(id);
        }
        while self.people.persons.len() > MOST_PERSONS {
            let gone = self.people.persons.iter().filter(|person| !self.includes(person.id));
            let worth = |it: &&Person| (self.is_named(it.number), it.removed, it.games > 0);
            let Some(id) = gone.min_by_key(worth).map(|person| person.id) else { break };
            self.people.persons.retain(|person| person.id != id);
            self.people.line.retain(|waiting| *waiting != id);
        }
    }

    /// Whether the game that the room shows, or its bracket, has them in it.
    pub(super) fn is_named(&self, number: PersonNumber) -> bool {
        let bracket = self.party().into_iter().flat_map(|party| &party.bracket);
        self.people.cast.iter().chain(bracket).any(|place| *place == Some(number))
    }

    /// By seat, who sits there now.
    pub(super) fn seated(&self) -> Vec<Option<PersonNumber>> {
        let number = |seat| self.people.number_of(self.roster.in_seat(seat)?.player_id()?);
        self.setup().seating().seats().map(number).collect()
    }

    /// A game counts for all who began it, and a win only for those who stayed.
    pub(super) fn add_to_tally(&mut self) {
        let winner = self.series.game.outcome().and_then(|outcome| outcome.winner);
        let (cast, seats) = (self.people.cast.clone(), self.setup().seating().seats());
        for ((began, stayed), seat) in cast.into_iter().zip(self.seated()).zip(seats) {
            if let Some(number) = began {
                self.people.count_game(number, began == stayed && winner == Some(seat.side()));
            }
        }
    }
}
