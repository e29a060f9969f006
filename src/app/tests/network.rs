//! Several phones and the real sessions and rooms, joined by a pretend network with its own clock.

mod nearby;
mod surroundings;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use alkkagi_online::client::SocketEvent;
use alkkagi_online::hosting::HostOrder;
use alkkagi_online::protocol::{Invite, Millis, RoomView, ToClient, ToServer};
use alkkagi_online::room::{PlayerId, Room};
use alkkagi_rules::physics::Flick;
use alkkagi_test_support::profiles::Profiles;
use alkkagi_test_support::server::{Server, Surroundings, player_with};

use super::layout::check_every_layout;
use super::phone::Phone;
use super::pretend::{Pretend, Wire};
use crate::platform::{Event, Wake};
use crate::strings::{Language, Strings};
use surroundings::CODES;

pub const LINK: &str = "https://home.test/r/K7MP";

const STEP: Millis = 100;

/// What happens to a phone's packets.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Signal {
    #[default]
    Good,
    /// Packets vanish both ways, and a socket that has lost one never works again.
    Dead,
    /// Packets reach the server, and its answers vanish.
    Deaf,
}

#[derive(Clone, Copy)]
struct PretendConnection {
    /// The socket's number on the server.
    socket: usize,
    deaf: bool,
}

pub(in crate::app) struct Device {
    phone: Phone,
    pub signal: Signal,
    /// Whether the system has suspended the app, so that it runs no frames.
    pub frozen: bool,
    /// By the phone's own number for each.
    connections: BTreeMap<u32, PretendConnection>,
    /// When its next frame is due.
    due: Millis,
}

#[derive(Default)]
pub(in crate::app) struct World {
    pub devices: Vec<Device>,
    pub room: Option<Room>,
    pub disk_is_full: bool,
    pub aims: usize,
    server: Server,
    sockets_opened: usize,
    /// The store's rows after the first.
    later_rooms: [Option<Room>; CODES.len() - 1],
    profiles: Profiles,
    /// Who last said hello on each phone.
    players: BTreeMap<usize, PlayerId>,
    /// Set once a phone has hosted. The world's server is then that phone's.
    hotspot: Option<nearby::Hotspot>,
    now: Millis,
}

impl Index<usize> for World {
    type Output = Phone;

    fn index(&self, index: usize) -> &Phone {
        &self.devices[index].phone
    }
}

impl IndexMut<usize> for World {
    fn index_mut(&mut self, index: usize) -> &mut Phone {
        self.devices[index].due = 0;
        &mut self.devices[index].phone
    }
}

impl World {
    /// The first phone has made a room, having pressed `choices`. The others are at Home.
    pub fn lobby(phones: u8, choices: &[&str]) -> Self {
        let mut world = Self::default();
        for number in 0..phones {
            world.add(Pretend::phone(), number);
        }
        for label in [&["Friends", "Invite friends · online"], choices, &["Create room"]].concat()
        {
            world[0].tap(label);
        }
        world.run(0.6);
        world
    }

    pub fn playing(phones: u8, choices: &[&str]) -> Self {
        let mut world = Self::lobby(phones, choices);
        world.gather();
        world
    }

    pub fn add(&mut self, mut system: Pretend, number: u8) {
        system.seed = number * 7;
        system.now = self.now as f64 / 1000.0;
        system.preferences.reduced_motion = true;
        self.devices.push(Device {
            phone: system.launch(),
            signal: Signal::Good,
            frozen: false,
            connections: BTreeMap::new(),
            due: 0,
        });
    }

    pub fn open_link(&mut self, phone: usize) {
        self[phone].send(Event::Link(LINK.to_owned()));
        self.run(0.3);
    }

    pub fn gather(&mut self) {
        for phone in 1..self.devices.len() {
            self.open_link(phone);
        }
        self.run(3.0);
    }

    pub fn restart_app(&mut self, phone: usize) {
        let mut system = self[phone].platform.clone();
        // The system closes a dead app's sockets.
        system.wire.extend((1..=system.sockets_opened).map(|number| (number, Wire::Disconnect)));
        if self[phone].shared.tables.online.is_hosting() {
            system.host_orders.push(HostOrder::Pause);
        }
        self[phone] = system.launch();
    }

    /// A phone gets a frame only when it has asked for one or has been sent something.
    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 1000.0) as Millis / STEP {
            self.now += STEP;
            for index in 0..self.devices.len() {
                let device = &mut self.devices[index];
                device.phone.platform.now = self.now as f64 / 1000.0;
                if !device.frozen && device.due <= self.now {
                    device.phone.frame();
                    device.due = match device.phone.platform.wake {
                        Wake::NextFrame => 0,
                        Wake::After(seconds) => self.now + (seconds * 1000.0) as Millis,
                        Wake::OnEvent => Millis::MAX,
                    };
                }
            }
            for index in 0..self.devices.len() {
                self.carry_out_host_orders(index);
                for (number, wire) in std::mem::take(&mut self.devices[index].phone.platform.wire) {
                    self.carry(index, number, wire);
                }
            }
            self.run_server();
        }
    }

    /// Runs until the phone shows `label`, and returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, phone: usize, label: &str) -> f64 {
        let start = self.now;
        while !self[phone].shows(label) && self.now < start + 70_000 {
            self.run(0.1);
        }
        self[phone].expect(label);
        (self.now - start) as f64 / 1000.0
    }

    pub fn player(&self, phone: usize) -> PlayerId {
        self.players[&phone]
    }

    /// The player's name, as friends see it in English.
    pub fn name(&self, phone: usize) -> String {
        let name = self[phone].shared.profile.settings.name.as_ref().unwrap();
        Strings::of(Language::English).people.name(name)
    }

    pub fn rating(&self, phone: usize) -> Option<i32> {
        self.profiles.get(self.player(phone)).map(|it| it.rating.rating.round() as i32)
    }

    /// `loser` throws their stones away and `winner` barely flicks, until the game or match is
    /// over.
    pub fn lose(&mut self, loser: usize, winner: usize) {
        self.until(loser, "Board");
        while self[loser].table().outcome.is_none() {
            for (phone, power) in [(loser, 1.0), (winner, 0.05)] {
                let table = self[phone].table();
                let side = table.to_move.side();
                let own = table.position.stones_of(side).next().filter(|_| table.may_flick);
                if let Some((stone, _)) = own {
                    self[phone].look();
                    self[phone].play(Flick::nearest(stone, side.other().straight_ahead(), power));
                }
            }
            self.run(0.5);
        }
        self.run(3.0);
    }

    /// Checks that phone's screen at every size and in both languages.
    pub fn check_layouts(&mut self, phone: usize) {
        check_every_layout(&mut self[phone]);
    }

    pub fn view(&self, phone: usize) -> RoomView {
        let invite = Invite { server: self.address(), code: CODES[0].parse().unwrap() };
        self.room.as_ref().unwrap().view(self.player(phone), &invite, self.now).unwrap()
    }

    #[track_caller]
    pub fn assert_screens_agree(&self) {
        for phone in 0..self.devices.len() {
            assert_eq!(*self[phone].table().position, self.view(phone).position);
        }
    }

    fn carry(&mut self, phone: usize, number: u32, wire: Wire) {
        let device = &mut self.devices[phone];
        let is_dead = device.signal == Signal::Dead;
        match (wire, device.connections.get_mut(&number)) {
            (_, Some(connection)) if is_dead => connection.deaf = true,
            (Wire::Connect(url), _)
                if self.hotspot.as_ref().is_some_and(|it| !it.answers(&url)) =>
            {
                device.phone.platform.events.push(Event::Socket(number, SocketEvent::Closed));
                device.due = 0;
            }
            (Wire::Connect(_), _) if !is_dead => {
                self.sockets_opened += 1;
                let socket = self.sockets_opened;
                self.serve(|server, world| server.accept(socket, world));
                self.devices[phone]
                    .connections
                    .insert(number, PretendConnection { socket, deaf: false });
                self.deliver(socket, SocketEvent::Opened);
            }
            (Wire::Disconnect, Some(&mut PretendConnection { socket, .. })) => {
                device.connections.remove(&number);
                self.serve(|server, world| server.disconnect(socket, world));
            }
            (Wire::Send(text), Some(&mut PretendConnection { socket, .. })) => {
                if let Ok(ToServer::Hello { secret, .. }) = serde_json::from_str(&text) {
                    self.players.insert(phone, player_with(secret));
                }
                self.aims += usize::from(text.contains(r#""type":"aim""#));
                self.serve(|server, world| server.receive(socket, &text, world));
            }
            _ => {}
        }
    }

    /// On the phone's newest socket.
    pub fn tell(&mut self, phone: usize, message: ToClient) {
        let newest = self.devices[phone].connections.values().last().unwrap().socket;
        self.deliver(newest, SocketEvent::Text(message.to_json()));
    }

    /// `socket` is the server's number for it.
    fn deliver(&mut self, socket: usize, event: SocketEvent) {
        for device in &mut self.devices {
            let found = device.connections.iter_mut().find(|(_, it)| it.socket == socket);
            let Some((number, connection)) = found else { continue };
            connection.deaf |= device.signal != Signal::Good;
            if !connection.deaf {
                device.phone.platform.events.push(Event::Socket(*number, event.clone()));
                device.due = 0;
            }
        }
    }
}
