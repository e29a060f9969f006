//! What this screen calls the people in a room: with no nickname that the player has hidden, and
//! with a number after one that someone else in the room has chosen too.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_online::protocol::{Name, Nickname, PeopleView, PersonNumber};

#[derive(Default)]
pub struct Names {
    /// The names as the server last sent them.
    given: BTreeMap<PersonNumber, Name>,
    /// Those whom the host has removed. They are named only in a past game, and are nobody's namesake.
    removed: BTreeSet<PersonNumber>,
    pub hidden: BTreeSet<PersonNumber>,
}

impl Names {
    pub fn note(&mut self, people: &PeopleView) {
        self.given = people.persons.iter().map(|it| (it.number, it.name.clone())).collect();
        self.removed = people.persons.iter().filter(|it| it.removed).map(|it| it.number).collect();
    }

    pub fn apply(&self, people: &mut PeopleView) {
        let mut uses = BTreeMap::<_, u32>::new();
        let counted = self.given.keys().filter(|number| !self.removed.contains(number));
        for nickname in counted.filter_map(|number| self.nickname(*number)) {
            *uses.entry(stem(nickname)).or_default() += 1;
        }
        for person in people.persons.iter_mut().filter(|it| self.given.contains_key(&it.number)) {
            person.name.nickname = self.nickname(person.number).map(|nickname| {
                let own_use = u32::from(!self.removed.contains(&person.number));
                if uses.get(&stem(nickname)).is_some_and(|count| *count > own_use) {
                    nickname.numbered(person.number)
                } else {
                    nickname.clone()
                }
            });
        }
    }

    pub fn has_nickname(&self, person: PersonNumber) -> bool {
        self.given.get(&person).is_some_and(|name| name.nickname.is_some())
    }

    fn nickname(&self, person: PersonNumber) -> Option<&Nickname> {
        self.given.get(&person)?.nickname.as_ref().filter(|_| !self.hidden.contains(&person))
    }
}

/// Someone who types "mina #2" must not pass for the second Mina.
fn stem(nickname: &Nickname) -> String {
    nickname.without_number().to_lowercase()
}
