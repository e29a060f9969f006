//! A room's people as its members are told of them. They go by number, and never by id.

use super::people::Person;
use super::{Kind, PlayerId, Room, Stage};
use crate::protocol::{PeopleView, PersonView, Presence, RoomKind};

impl Room {
    pub(super) fn people_view(&self, id: PlayerId) -> Option<PeopleView> {
        let people = &self.people;
        let you = people.number_of(id)?;
        let party = self.party().map(|party| party.view(you));
        let is_listed =
            |it: &&Person| self.includes(it.id) || it.games > 0 || self.is_named(it.number);
        let (kind, stakes) = match &self.kind {
            Kind::Friends => (RoomKind::Friends, None),
            Kind::Rated(stakes) => (RoomKind::Rated, Some(stakes.view())),
            Kind::Party(_) | Kind::Bout => (RoomKind::Party, None),
        };
        let cast = match &party {
            Some(party) => party.shown.map_or(Vec::new(), |it| party.bracket[2 * it..][..2].into()),
            // A row of format 1 may have no cast until its next game.
            None if self.stage == Stage::Lobby || people.cast.is_empty() => self.seated(),
            None => people.cast.clone(),
        };
        Some(PeopleView {
            kind,
            you,
            host: self.host().and_then(|host| people.number_of(host)),
            persons: people
                .persons
                .iter()
                .filter(is_listed)
                .map(|it| self.person_view(it))
                .collect(),
            cast,
            covered: self.covered_by(id),
            line: self.line().filter_map(|id| people.number_of(id)).collect(),
            outgoing: self.outgoing(),
            locked: people.locked,
            held: people.held,
            stakes,
            party,
        })
    }

    /// Whether a member has anything to be told, now that this room has replaced `before`. In a
    /// party, most changes are at other boards.
    pub(super) fn has_news_for(&self, id: PlayerId, before: &Self) -> bool {
        let sight = |room: &Self| (room.setup(), room.people_view(id), room.watchers_beside(id));
        !self.is_party() || self.bout_of(id) != before.bout_of(id) || sight(self) != sight(before)
    }

    /// How many watch the board that this member is shown.
    pub(super) fn watchers_beside(&self, id: PlayerId) -> usize {
        let Some((bout, board)) = self.bout_of(id) else { return self.roster.watchers.len() };
        let is_watching = |member: &PlayerId| {
            !board.includes(*member) && !self.is_away(*member) && self.is_shown(*member, Some(bout))
        };
        self.members().filter(is_watching).count()
    }

    /// Outside a party there is no bout, and everyone is shown the same.
    pub(super) fn is_shown(&self, id: PlayerId, bout: Option<usize>) -> bool {
        self.bout_of(id).map(|(shown, _)| shown) == bout
    }

    fn person_view(&self, person: &Person) -> PersonView {
        let Person { id, number, wins, games, .. } = *person;
        let state = match (self.includes(id), self.is_away(id)) {
            (false, _) => Presence::Left,
            (true, true) => Presence::Away,
            (true, false) => Presence::Here,
        };
        PersonView { number, name: person.name.clone(), state, seat: self.seat_of(id), wins, games }
    }
}
