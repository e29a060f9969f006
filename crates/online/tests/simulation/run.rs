//! One seed: a room, its servers and its people, from the lobby until a game has ended in the calm.

use alkkagi_online::client::Goal;
use alkkagi_online::protocol::{Invite, Millis, Phase};
use alkkagi_online::room::Room;
use alkkagi_rules::bot;
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_rules::physics::RuleSet;
use alkkagi_test_support::profiles::Profiles;
use alkkagi_test_support::visitor;
use rand::RngExt;

use crate::agenda::{Agenda, Event, ServerEvent};
use crate::guest_book::{self, GuestBook};
use crate::ledger::{Breach, Ledger};
use crate::mishaps;
use crate::peers::id_of;
use crate::phone::Phone;
use crate::server::Server;
use crate::tally::Tally;
use crate::world::{Fault, Plan, World};

const YEAR: Millis = 365 * 24 * 3_600_000;
const INSPECTION_EVERY: Millis = 5_000;
/// Longer than a hundred turns that all time out.
const LONGEST_RUN: Millis = 2 * 3_600_000;

pub struct Run {
    world: World,
    phones: Vec<Phone>,
    /// The dead ones too.
    servers: Vec<Server>,
}

impl Run {
    pub fn new(seed: u64, plan: Plan, fault: Option<Fault>, is_traced: bool) -> Self {
        let mut dice = bot::dice(seed);
        let servers = dice.random_range(1..=3);
        let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
        let mut world = World {
            plan,
            guest_book: GuestBook::default(),
            profiles: Profiles::default(),
            agenda: Agenda::default(),
            ledger: Ledger::default(),
            invite,
            wires: Vec::new(),
            processes: Vec::new(),
            stored: None,
            locked_until: 0,
            clock_lead: YEAR,
            is_store_shared: servers > 1 || dice.random_bool(0.2),

            storm_ends: dice.random_range(15_000..90_000) * if plan == Plan::Game { 1 } else { 2 },
            severity: dice.random_range(0.3..3.0),
            fault,
            is_traced,
            dice,
        };
        world.ledger.excuse_until(world.storm_ends);
        world.agenda.after(0, Event::Mishap);
        world.agenda.after(0, Event::Inspection);

        let seating = world.pick([Seating::Singles, Seating::Singles, Seating::Doubles]).unwrap();
        let rules = if world.chance(0.9) { RuleSet::Classic } else { RuleSet::Extreme };
        let setup = Setup::new(rules.into(), seating, 3).with_free_placement(world.chance(0.2));
        let is_match = seed % 10 == 7;
        let setup = setup
            .with_scatter(is_match && !setup.has_free_placement())
            .with_match(is_match)
            .with_seed(seed as u32);
        let host = &visitor(0);
        match plan {
            Plan::Game | Plan::Evening => world.fill_row(Room::new(setup, host).made_on(id_of(0))),
            Plan::Party => world.fill_row(Room::for_party(setup, host).made_on(id_of(0))),
            Plan::QuickMatch => {}
        }
        world.trace(format_args!("{setup:?} on {servers} servers"));

        let servers = (0..servers).map(|_| Server::boot(&mut world)).collect();
        // One too few leaves a seat for a computer, and one too many makes a race for the last.
        let people = seating.players() + world.pick([0, 1, 1, 1, 2, 2]).unwrap() - 1;
        let people = match plan {
            Plan::Game => people,
            Plan::QuickMatch => people.clamp(2, 3),
            Plan::Evening | Plan::Party => people + 2,
        };
        let phone = |number| {
            if plan == Plan::QuickMatch {
                return Phone::new(number, Goal::Queue, &mut world);
            }
            let goal = match number {
                0 => Goal::Resume,
                _ if world.chance(0.1) => Goal::Watch,
                _ => Goal::Join,
            };
            Phone::new(number, goal(world.invite.code.clone()), &mut world)
        };
        let phones = (0..people).map(phone).collect();
        Self { world, phones, servers }
    }

    pub fn finish(mut self) -> (Tally, Vec<(Breach, String)>) {
        while self.step() {}
        let mut ledger = self.world.ledger;
        ledger.check_flicks();
        (ledger.tally, ledger.breaches)
    }

    /// Returns whether there is more to come.
    fn step(&mut self) -> bool {
        let Self { world, phones, servers } = self;
        let event = world.agenda.advance();
        let runs_from = match event {
            Event::Server(number, _) if world.processes[number].is_dead => return true,
            Event::Server(number, _) => world.processes[number].frozen_until,
            Event::Phone(number, _) => phones[number].suspended_until,
            _ => 0,
        };
        match event {
            event if world.now() < runs_from => world.agenda.at(runs_from, event),
            Event::Phone(number, event) => phones[number].handle(event, world),
            Event::Server(number, event) => servers[number].handle(event, world),
            Event::LateWrite(write) => _ = world.land(*write),
            Event::Boot => servers.push(Server::boot(world)),
            Event::Mishap => mishaps::strike(phones, servers, world),
            Event::Inspection => return self.inspect(),
        }
        true
    }

    /// Once it is calm, a room that no server has open is opened by one, as by its sweep.
    fn sweep(&mut self) {
        let Self { world, servers, .. } = self;
        let living = servers.iter_mut().zip(&world.processes).filter(|(_, it)| !it.is_dead);
        let mut living: Vec<_> = living.map(|(server, _)| server).collect();
        if world.now() >= world.ledger.healed_at()
            && !living.iter().any(|it| it.has_room_open(world))
        {
            living[0].handle(ServerEvent::Sweep, world);
        }
    }

    fn inspect(&mut self) -> bool {
        self.sweep();
        let World { plan, ref mut agenda, ref mut ledger, ref stored, ref invite, .. } = self.world;
        let now = agenda.now();
        agenda.after(INSPECTION_EVERY, Event::Inspection);
        if plan != Plan::Game && now <= LONGEST_RUN {
            return guest_book::inspect(&self.phones, &mut self.world);
        }
        let is_over = |room: &&Room| {
            let mut views = room.members().filter_map(|person| room.view(person, invite, now));
            views.next().is_some_and(|view| view.phase == Phase::Over)
        };
        match stored.as_ref().filter(|room| !is_over(room)) {
            _ if now > LONGEST_RUN => ledger.breach(Breach::GameStuck, "it never ends".into()),
            Some(room) => return ledger.check_progress(room, invite, now),
            None if !ledger.is_at_rest(now) => return true,
            None => {
                self.phones.iter().for_each(|it| ledger.check_screen(it, stored.as_ref(), invite))
            }
        }
        false
    }
}
