//! Several phones and the real sessions and rooms, joined by a pretend network with its own clock.

mod server;

use std::ops::{Index, IndexMut};

use alkkagi_online::client::SocketEvent;
use alkkagi_online::protocol::{Millis, RoomView, ToClient, ToServer};
use alkkagi_online::room::{PlayerId, Room};
use alkkagi_rules::physics::Flick;

use super::layout::{check, devices, phones};
use super::phone::{Phone, Pretend, Wire};
use crate::platform::{Event, Wake};
use crate::strings::Language;
use server::Server;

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
    connection: Option<PretendConnection>,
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
        for label in [&["Invite friends · online"], choices, &["Create room"]].concat() {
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
            connection: None,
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
        self[phone] = self[phone].platform.clone().launch();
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
                for wire in std::mem::take(&mut self.devices[index].phone.platform.wire) {
                    self.carry(index, wire);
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
        self.server.players[&phone]
    }

    /// The player's name, as friends see it in English.
    pub fn name(&self, phone: usize) -> String {
        let name = self[phone].shared.profile.settings.name.as_ref().unwrap();
        Language::English.strings().people.name(name)
    }

    pub fn rating(&self, phone: usize) -> Option<i32> {
        self.server.profiles.rating(self.player(phone)).map(|it| it.rating.round() as i32)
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
        let with_large_text = phones().map(|it| Pretend { text_scale: Some(2.0), ..it });
        for system in with_large_text.chain(devices()).chain([Pretend::phone()]) {
            let platform = &mut self[phone].platform;
            platform.viewport = system.viewport;
            platform.text_scale = system.text_scale;
            platform.preferences.language = system.preferences.language;
            self[phone].frame();
            check(&self[phone]);
        }
    }

    pub fn view(&self, phone: usize) -> RoomView {
        self.room.as_ref().unwrap().view(self.player(phone), &server::invite(0), self.now).unwrap()
    }

    #[track_caller]
    pub fn assert_screens_agree(&self) {
        for phone in 0..self.devices.len() {
            assert_eq!(*self[phone].table().position, self.view(phone).position);
        }
    }

    fn carry(&mut self, phone: usize, wire: Wire) {
        let device = &mut self.devices[phone];
        match (wire, device.connection) {
            _ if device.signal == Signal::Dead => {
                if let Some(connection) = &mut device.connection {
                    connection.deaf = true;
                }
            }
            (Wire::Connect(_), old) => {
                if let Some(connection) = old {
                    self.hang_up(phone, connection);
                }
                self.devices[phone].connection =
                    Some(PretendConnection { socket: self.accept_socket(), deaf: false });
                self.deliver(phone, SocketEvent::Opened);
            }
            (Wire::Disconnect, Some(connection)) => self.hang_up(phone, connection),
            (Wire::Send(text), Some(connection)) => {
                if let Ok(ToServer::Hello { secret, .. }) = serde_json::from_str(&text) {
                    self.server.players.insert(phone, server::player_with(secret));
                }
                self.serve(connection.socket, &text);
            }
            (Wire::Disconnect | Wire::Send(_), None) => {}
        }
    }

    fn hang_up(&mut self, phone: usize, connection: PretendConnection) {
        self.devices[phone].connection = None;
        self.end_session(connection.socket);
    }

    fn phone_on(&self, socket: usize) -> Option<usize> {
        self.devices.iter().position(|device| {
            device.connection.is_some_and(|connection| connection.socket == socket)
        })
    }

    pub fn tell(&mut self, phone: usize, message: ToClient) {
        self.deliver(phone, SocketEvent::Text(serde_json::to_string(&message).unwrap()));
    }

    pub fn deliver(&mut self, phone: usize, event: SocketEvent) {
        let device = &mut self.devices[phone];
        let Some(connection) = &mut device.connection else { return };
        connection.deaf |= device.signal != Signal::Good;
        if !connection.deaf {
            device
                .phone
                .platform
                .events
                .push(Event::Socket(device.phone.platform.sockets_opened, event));
            device.due = 0;
        }
    }
}
