//! What a person does about the others in an evening or a party. In the calm they only get on with it.

use alkkagi::bot::Level;
use alkkagi::game::{Seating, Setup};
use alkkagi::physics::RuleSet;
use alkkagi::protocol::{PeopleRequest, PeopleView, Phase, RoomView};

use crate::world::{Plan, World};

/// Whether they walk out on a partner.
pub fn deserts(room: &RoomView, world: &mut World) -> bool {
    let has_partner = room.setup.seating() == Seating::Doubles && room.phase == Phase::Playing;
    world.plan == Plan::Evening && has_partner && world.is_stormy() && world.chance(0.02)
}

pub fn choose(room: &RoomView, people: &PeopleView, world: &mut World) -> Option<PeopleRequest> {
    let is_gathering = people.party.as_ref().is_some_and(|party| party.bracket.is_empty());
    if people.are_you_host() && (people.held || is_gathering && world.now() > 8_000) {
        return Some(PeopleRequest::Start);
    }
    let is_watching = people.person(people.you)?.seat.is_none();
    if is_watching && !people.line.contains(&people.you) && world.plan != Plan::QuickMatch {
        return Some(PeopleRequest::LineUp { wanted: true });
    }
    if !world.is_stormy() || world.chance(0.8) {
        return None;
    }
    let seat = world.pick(room.setup.seating().seats())?;
    let person = world.pick(&people.persons)?.number;
    Some(match world.span(0..20) {
        0..3 => {
            let rules = world.pick([RuleSet::Classic, RuleSet::Extreme])?;
            let seating = world.pick([Seating::Singles, Seating::Doubles])?;
            PeopleRequest::ChangeSetup(Setup::nearest(rules, seating, 3))
        }
        3..6 => PeopleRequest::Sit { seat, person: world.chance(0.5).then_some(person) },
        6 => PeopleRequest::Remove { person },
        7 => PeopleRequest::Lock { locked: world.chance(0.3) },
        8 => PeopleRequest::FreeSeat { seat },
        9 => PeopleRequest::LineUp { wanted: false },
        10..13 => PeopleRequest::CallComputer { level: Level::Easy },
        _ => PeopleRequest::ViewBoard { bout: *world.pick(&people.party.as_ref()?.live)? },
    })
}
