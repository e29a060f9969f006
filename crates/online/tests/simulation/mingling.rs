//! What a person does about the others in an evening or a party. In the calm they only get on with it.

use alkkagi_online::protocol::{Phase, RoomView, ToServer};
use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_rules::physics::RuleSet;

use crate::world::{Plan, World};

/// Whether they walk out on a partner.
pub fn deserts(room: &RoomView, world: &mut World) -> bool {
    let has_partner = room.setup.seating() == Seating::Doubles && room.phase == Phase::Playing;
    world.plan == Plan::Evening && has_partner && world.is_stormy() && world.chance(0.02)
}

pub fn choose(room: &RoomView, world: &mut World) -> Option<ToServer> {
    let people = &room.people;
    let is_gathering = people.party.as_ref().is_some_and(|party| party.bracket.is_empty());
    if people.are_you_host() && (people.held || is_gathering && world.now() > 8_000) {
        return Some(ToServer::Start);
    }
    let is_watching = people.person(people.you)?.seat.is_none();
    if is_watching && !people.line.contains(&people.you) && world.plan != Plan::QuickMatch {
        return Some(ToServer::LineUp { wanted: true });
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
            ToServer::ChangeSetup(Setup::new(rules.into(), seating, 3))
        }
        3..6 => ToServer::Sit { seat, person: world.chance(0.5).then_some(person) },
        6 => ToServer::Remove { person },
        7 => ToServer::Lock { locked: world.chance(0.3) },
        8 => ToServer::FreeSeat { seat },
        9 => ToServer::LineUp { wanted: false },
        10..13 => ToServer::CallComputer { level: Level::Easy },
        _ => ToServer::ViewBoard { bout: *world.pick(&people.party.as_ref()?.live)? },
    })
}
