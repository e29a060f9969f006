//! What befalls phones and servers during the storm, between one message and the next.

use crate::agenda::{Event, PhoneEvent, ServerEvent};
use crate::peers::id_of;
use crate::phone::Phone;
use crate::server::Server;
use crate::tally::Sight;
use crate::world::World;

pub fn strike(phones: &mut [Phone], servers: &mut [Server], world: &mut World) {
    if !world.is_stormy() {
        return;
    }
    let pause = world.span(0..10_000) as f64 / world.severity;
    world.agenda.after(pause as u64, Event::Mishap);
    if world.chance(0.7) {
        let in_use = phones
            .iter_mut()
            .filter(|phone| phone.client.is_some() && !phone.hidden && !phone.is_leaving);
        if let Some(phone) = world.pick(in_use) {
            strike_phone(phone, world);
        }
    } else if world.chance(0.25) {
        strike_store(world);
    } else if let Some(number) = world.any_live_server() {
        strike_server(number, &mut servers[number], world);
    }
}

fn strike_phone(phone: &mut Phone, world: &mut World) {
    world.trace(format_args!("phone {} has a mishap", phone.number));
    match (world.span(0..20), phone.wire) {
        (0..5, Some(wire)) => world.cut(wire),
        (5..10, Some(wire)) => world.half_open(wire),
        (..16, _) => {
            world.note(Sight::AppHidden);
            phone.hide(world);
            let returns = plan_return(phone, world);
            if world.chance(0.5) {
                phone.suspended_until = returns;
            }
        }
        (16..19, _) => {
            world.note(Sight::AppKilled);
            phone.kill(world);
            // The first phone always returns, so that someone is left to see how it ends.
            if phone.number == 0 || world.chance(0.8) {
                plan_return(phone, world);
            }
        }
        _ => {
            world.note(Sight::PlayerLeft);
            phone.leave(world);
        }
    }
}

/// Mostly after a moment, and sometimes too late to keep the seat.
pub fn plan_return(phone: &Phone, world: &mut World) -> u64 {
    let longest = world.pick([1_000, 8_000, 8_000, 20_000, 100_000]).unwrap();
    let returns = world.trouble_for(50..longest);
    world.agenda.at(returns, Event::Phone(phone.number, PhoneEvent::Return));
    returns
}

fn strike_server(number: usize, server: &mut Server, world: &mut World) {
    if world.now() < world.processes[number].frozen_until {
        return;
    }
    world.trace(format_args!("server {number} has a mishap"));
    match world.span(0..6) {
        0 => server.die(world),
        1 => {
            world.note(Sight::ServerStopped);
            server.stop(world);
        }
        2..4 => freeze(number, world),
        _ => world.processes[number].cut_off_until = world.trouble_for(500..20_000),
    }
}

fn freeze(server: usize, world: &mut World) {
    world.note(Sight::ServerFrozen);
    let longest = world.pick([8_000, 20_000, 80_000]).unwrap();
    let (now, until, do_ticks_run) =
        (world.now(), world.trouble_for(500..longest), world.chance(0.7));
    world.processes[server].freeze(now, until, do_ticks_run);
    world.agenda.at(until, Event::Server(server, ServerEvent::Wake));
    world.ledger.had_long_freeze |= until - now > 45_000;
    if let Some(room) = &world.stored {
        world.ledger.turn_timer.see_freeze(room, id_of(server), now..until);
    }
}

fn strike_store(world: &mut World) {
    match world.span(0..4) {
        0 => world.locked_until = world.trouble_for(500..40_000),
        1 => {
            let until = world.trouble_for(500..40_000);
            world.processes.iter_mut().for_each(|process| process.cut_off_until = until);
        }
        _ => {
            world.note(Sight::ClockStepped);
            let longest = world.pick([60_000, 3_600_000]).unwrap();
            let (step, is_forward) = (world.span(5_000..longest), world.chance(0.5));
            world.clock_lead =
                if is_forward { world.clock_lead + step } else { world.clock_lead - step };
        }
    }
}
