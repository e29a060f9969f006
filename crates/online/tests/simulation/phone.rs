//! A real [`Client`] joined to a wire and a screen, as `src/app/online/connection.rs` joins it.

use alkkagi_online::client::{Client, Goal, News, SocketOrder, Status};
use alkkagi_online::protocol::{Millis, Phase, RoomView, ToServer};
use alkkagi_test_support::server::player_with;

use crate::agenda::{Event, PhoneEvent};
use crate::network::Upward;
use crate::tally::Sight;
use crate::world::{Plan, World, secret_of};
use crate::{mishaps, player};

pub struct Phone {
    pub number: usize,
    /// What the app sets out to do when it is launched.
    pub goal: Goal,
    /// `None` while the app is not running.
    pub client: Option<Client>,
    /// When the app's last run ended.
    pub quit_at: Option<Millis>,
    pub wire: Option<usize>,
    pub screen: Option<Box<RoomView>>,
    pub seen_at: Millis,
    /// The game and turn of our own flick, which is on the screen and in no room yet.
    pub unconfirmed: Option<(u32, usize)>,
    pub hidden: bool,
    /// The client is delivering a `leave`.
    pub is_leaving: bool,
    /// The system does not let the hidden app run.
    pub suspended_until: Millis,
    last_flick: Option<String>,
    ticks_at: Option<Millis>,
}

impl Phone {
    pub fn new(number: usize, goal: Goal, world: &mut World) -> Self {
        let launch = world.trouble_for(0..6_000);
        world.agenda.at(launch, Event::Phone(number, PhoneEvent::Return));
        world.agenda.at(launch, Event::Phone(number, PhoneEvent::Glance));
        Self {
            number,
            goal,
            client: None,
            quit_at: None,
            wire: None,
            screen: None,
            seen_at: 0,
            unconfirmed: None,
            hidden: false,
            is_leaving: false,
            suspended_until: 0,
            last_flick: None,
            ticks_at: None,
        }
    }

    pub fn status(&self) -> Option<Status> {
        self.client.as_ref().map(Client::status)
    }

    pub fn handle(&mut self, event: PhoneEvent, world: &mut World) {
        let (now, status) = (world.now(), self.status());
        match (event, &mut self.client) {
            (PhoneEvent::Frame(wire), Some(client)) if self.wire == Some(wire) => {
                let frame = world.wires[wire].down.frames.pop_front();
                if let Some(news) = frame.and_then(|frame| client.handle_event(frame, now)) {
                    self.show(news, world);
                }
            }
            (PhoneEvent::Tick, Some(client)) => {
                self.ticks_at.take_if(|due| *due <= now);
                client.tick(now);
            }
            (PhoneEvent::Frame(_) | PhoneEvent::Tick, _) => {}
            (PhoneEvent::Glance, _) => player::glance(self, world),
            (PhoneEvent::Return, Some(client)) => {
                world.trace(format_args!("phone {} is shown", self.number));
                self.hidden = false;
                client.show(now);
            }
            (PhoneEvent::Return, None) => self.launch(world),
        }
        if let Some(Status::Stopped(failure)) = self.status().filter(|now| Some(*now) != status)
            && !self.is_leaving
            && world.plan == Plan::Game
        {
            world.trace(format_args!("phone {} stops: {failure:?}", self.number));
            world.ledger.see_stop(self, failure, world.stored.is_some(), now);
        }
        self.work(world);
    }

    pub fn launch(&mut self, world: &mut World) {
        world.trace(format_args!("phone {} sets out to {:?}", self.number, self.goal));
        self.client = Some(Client::new(secret_of(self.number), self.goal.clone(), world.now()));
        self.ticks_at = None;
        (self.screen, self.unconfirmed, self.last_flick) = (None, None, None);
    }

    pub fn send(&mut self, message: ToServer) {
        self.client.as_mut().unwrap().send(message);
    }

    pub fn hide(&mut self, world: &mut World) {
        self.hidden = true;
        self.client.as_mut().unwrap().hide();
        self.work(world);
    }

    pub fn kill(&mut self, world: &mut World) {
        (self.client, self.quit_at) = (None, Some(world.now()));
        self.carry_out(SocketOrder::Close, world);
    }

    pub fn leave(&mut self, world: &mut World) {
        if self.has_seat(world) {
            world.ledger.yet_to_leave.insert(self.number);
        }
        for order in self.client.take().unwrap().leave() {
            self.carry_out(order, world);
        }
        if self.goal == Goal::Queue {
            return self.quit_room(world);
        }
        let goal = Goal::Leave(world.invite.code.clone());
        self.client = Some(Client::new(secret_of(self.number), goal, world.now()));
        self.is_leaving = true;
        self.work(world);
    }

    fn show(&mut self, news: News, world: &mut World) {
        match news {
            News::Room(room) => {
                let RoomView { seq, phase, game, turn, seat, .. } = *room;
                let (number, code) = (self.number, room.code.clone());
                world.trace(format_args!(
                    "phone {number} sees seq {seq}: {phase:?}, game {game}, turn {turn}, {seat:?}"
                ));
                if world.plan == Plan::Game {
                    world.ledger.see_screen(number, self.screen.as_deref(), &room);
                } else {
                    world.guest_book.see_screen(number, &room, &mut world.ledger);
                }
                self.unconfirmed.take_if(|made| *made != (game, turn) || phase != Phase::Playing);
                self.goal = if seat.is_some() { Goal::Resume(code) } else { Goal::Watch(code) };
                (self.screen, self.seen_at) = (Some(room), world.now());
            }
            News::Refused(message, refusal) => {
                world
                    .trace(format_args!("phone {} is refused {message:?}: {refusal}", self.number));
                world.ledger.see_refused(self.number, &message, refusal);
                if let ToServer::Flick { .. } = message {
                    self.unconfirmed = None;
                }
            }
            News::Reaction(..) | News::Aim(..) => {}
        }
    }

    fn work(&mut self, world: &mut World) {
        let Some(client) = &mut self.client else { return };
        let (due, has_left) = (client.next_tick(), client.status() == Status::Done);
        for order in client.take_orders() {
            self.carry_out(order, world);
        }
        if has_left {
            world.ledger.see_left(self.number);
            self.quit_room(world);
        }
        if let Some(due) = due.filter(|due| self.ticks_at.is_none_or(|set| *due < set)) {
            self.ticks_at = Some(due);
            world.agenda.at(due, Event::Phone(self.number, PhoneEvent::Tick));
        }
    }

    fn has_seat(&self, world: &World) -> bool {
        let player = player_with(secret_of(self.number));
        world.stored.as_ref().is_some_and(|room| room.seat_of(player).is_some())
    }

    fn quit_room(&mut self, world: &mut World) {
        (self.client, self.is_leaving) = (None, false);
        if self.goal != Goal::Queue {
            self.goal = Goal::Join(world.invite.code.clone());
        }
        self.quit_at = Some(world.now());
        mishaps::plan_return(self, world);
    }

    fn carry_out(&mut self, order: SocketOrder, world: &mut World) {
        if let SocketOrder::Send(text) = order {
            return self.transmit(text, world);
        }
        if let Some(wire) = self.wire.take() {
            world.send_up(wire, Upward::Close);
        }
        if order == SocketOrder::Open {
            self.wire = Some(world.connect(self.number));
        }
    }

    /// Anything said in a room may go twice, and a flick may go again turns later. A ping goes
    /// only once where the client counts on one pong for each, as a real socket lets it.
    fn transmit(&mut self, text: String, world: &mut World) {
        let (wire, is_seated) = (self.wire.unwrap(), self.status() == Some(Status::Seated));
        let is_type = |name| text.strip_prefix(r#"{"type":""#).unwrap().starts_with(name);
        let (is_flick, is_ping) = (is_type("flick"), is_type("ping"));
        if is_type("leave") {
            world.ledger.see_leaving(self.number);
        }
        if is_type("drop_absent") {
            world.ledger.see_drop_asked(world.now());
        }
        if is_flick && world.is_stormy() && world.chance(0.08) {
            world.half_open(wire);
        }
        world.send_up(wire, Upward::Text(text.clone()));
        if is_seated && world.accident(0.05, Sight::MessageRepeated) {
            let old_flick = self.last_flick.clone().filter(|_| is_ping);
            let same = (!is_ping).then(|| text.clone());
            old_flick.or(same).into_iter().for_each(|text| world.send_up(wire, Upward::Text(text)));
        }
        if is_flick {
            self.last_flick = Some(text);
        }
    }
}
