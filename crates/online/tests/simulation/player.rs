//! What a person does on seeing their screen. They know nothing else, and tap only what it offers.

use alkkagi_online::client::{Failure, Goal, Status};
use alkkagi_online::protocol::{
    Millis, PATIENCE, Phase, Presence, Reaction, Refusal, RoomView, ToServer,
};
use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Flick;
use rand::RngExt;

use crate::agenda::{Event, PhoneEvent};
use crate::mingling;
use crate::phone::Phone;
use crate::world::{Plan, World};

pub fn glance(phone: &mut Phone, world: &mut World) {
    let pause = world.span(300..4_000);
    world.agenda.after(pause, Event::Phone(phone.number, PhoneEvent::Glance));
    match phone.status().filter(|_| !phone.hidden && !phone.is_leaving) {
        None => {}
        Some(Status::Stopped(failure)) => recover(phone, failure, world),
        Some(_) if phone.screen.as_ref().is_some_and(|it| mingling::deserts(it, world)) => {
            phone.leave(world)
        }
        Some(_) => {
            fidget(phone, world);
            let (room, client) = (phone.screen.as_deref(), phone.client.as_mut().unwrap());
            let seen = room.filter(|_| world.plan != Plan::Game);
            if let Some(request) = seen.and_then(|room| mingling::choose(room, world)) {
                client.send(request);
            }
            let covered = room.and_then(|room| room.people.covered);
            let room = room.filter(|_| phone.unconfirmed.is_none());
            if let Some(message) = room.and_then(|room| choose(room, covered, phone.seen_at, world))
            {
                if let ToServer::Flick { game, turn, .. } = message {
                    phone.unconfirmed = Some((game, turn));
                }
                phone.send(message);
            }
        }
    }
}

/// Messages whose refusals must not be mistaken for those of a flick sent just after them.
fn fidget(phone: &mut Phone, world: &mut World) {
    let Some(turn) = phone.screen.as_ref().map(|room| room.turn) else { return };
    if world.chance(0.1) {
        phone.send(ToServer::React { reaction: Reaction::Hi });
        phone.send(ToServer::Aim { turn, flick: None });
        phone.send(ToServer::React { reaction: Reaction::Wow });
    }
}

fn recover(phone: &mut Phone, failure: Failure, world: &mut World) {
    let (client, now) = (phone.client.as_mut().unwrap(), world.now());
    match failure {
        Failure::Refused(Refusal::NoSuchRoom) => {}
        Failure::Refused(Refusal::Removed) => {
            world.guest_book.see_removed(phone.number, &mut world.ledger);
            phone.goal = Goal::Join(world.invite.code.clone());
            phone.launch(world);
        }

        Failure::Refused(Refusal::RoomFull | Refusal::AlreadyPlaying) => client.watch_instead(now),
        Failure::Refused(Refusal::SeatLost | Refusal::GameLost) => {
            phone.goal = Goal::Join(world.invite.code.clone());
            phone.launch(world);
        }
        _ => client.try_again(now),
    }
}

fn choose(
    room: &RoomView,
    covered: Option<Seat>,
    seen_at: Millis,
    world: &mut World,
) -> Option<ToServer> {
    let any_seat_is = |state| room.seats.iter().any(|seat| seat.state == state);
    let has_free_seat = room.phase == Phase::Lobby && any_seat_is(Presence::Free);
    if has_free_seat && room.people.are_you_host() && world.chance(0.25) {
        return Some(ToServer::AddComputer { level: Level::Easy });
    }
    let Some(seat) = room.seat else {
        let may_sit = has_free_seat && world.chance(0.3);
        return may_sit.then(|| ToServer::Join { code: room.code.clone(), resume: false });
    };
    let is_overdue = room.seats.iter().any(|other| {
        other.state == Presence::Away && other.away_ms + (world.now() - seen_at) >= PATIENCE
    });
    match room.phase {
        Phase::Placing if room.placing.is_some_and(|it| it.yours && !it.ready[seat.side()]) => {
            let stones = bot::formation(seat.side(), room.setup, &mut world.dice);
            Some(ToServer::Place { game: room.game, stones, ready: world.chance(0.7) })
        }
        Phase::Playing if seat == room.to_move || covered == Some(room.to_move) => {
            let flick = aim(room, world);
            world.ledger.see_flick_made(room.game, room.turn, room.to_move, flick);
            Some(ToServer::Flick { game: room.game, turn: room.turn, flick })
        }
        // An impatient player asks too soon, which must take nobody's seat.
        Phase::Playing if is_overdue || any_seat_is(Presence::Away) && world.chance(0.1) => {
            Some(ToServer::DropAbsent)
        }
        Phase::Over if world.is_stormy() && !room.seats[seat.index()].rematch => {
            Some(ToServer::Rematch)
        }
        _ => None,
    }
}

/// Roughly at an opposing stone, which ends a game in a few turns. In a tiebreak, at the centre.
fn aim(room: &RoomView, world: &mut World) -> Flick {
    let side = room.to_move.side();
    let (stone, from) = world.pick(room.position.stones_of(side)).unwrap();
    let (_, to) = world.pick(room.position.stones_of(side.other())).unwrap_or_default();
    let angle = libm::atan2(to.y - from.y, to.x - from.x) + world.dice.random_range(-0.08..0.08);
    Flick::nearest(stone, angle, world.dice.random_range(0.6..1.0))
}
