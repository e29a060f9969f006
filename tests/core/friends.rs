//! A room on a virtual clock. Players are numbered in order of arrival.

use alkkagi::game::{Seating, Setup};
use alkkagi::physics::{Flick, RuleSet};
use alkkagi::protocol::{
    Denial, Features, Invite, Millis, Name, PeopleRequest, PeopleView, Presence, Refusal, RoomView,
};
use alkkagi::room::{Command, PlayerId, Room, ServerId, Visitor};

pub const SERVER: ServerId = ServerId(1);
pub const JOIN: Command = Command::Join { resume: false };

pub struct Friends {
    pub room: Room,
    pub now: Millis,
}

impl Friends {
    pub fn new(seating: Seating, present: u8) -> Self {
        Self::with(Setup::nearest(RuleSet::Classic, seating, 3), present)
    }

    pub fn with(setup: Setup, present: u8) -> Self {
        let room = Room::new(setup, PlayerId([0; 32])).made_on(SERVER);
        let mut friends = Self { room, now: 0 };
        (1..present).for_each(|player| friends.does(player, JOIN));
        friends
    }

    pub fn playing(seating: Seating) -> Self {
        let mut friends = Self::new(seating, seating.players() as u8);
        friends.wait(3_000);
        friends
    }

    /// White has won.
    pub fn over(seating: Seating) -> Self {
        let mut friends = Self::playing(seating);
        (0..5).for_each(|_| friends.throw_a_stone_away());
        friends
    }

    pub fn tries(&mut self, player: u8, command: Command) -> Result<(), Refusal> {
        let id = PlayerId([player; 32]);
        self.room = if command.is_arrival() {
            self.room.arrive(id, SERVER, command, self.now)?
        } else {
            self.room.step(id, command, self.now)?
        };
        self.check_stored_form();
        Ok(())
    }

    fn check_stored_form(&self) {
        assert_eq!(
            serde_json::from_str::<Room>(&serde_json::to_string(&self.room).unwrap()).unwrap(),
            self.room
        );
    }

    /// Everyone has today's app, and those for whom there is no seat watch.
    pub fn named(room: Room, present: u8) -> Self {
        let mut friends = Self { room, now: 0 };
        for player in 0..present {
            let way_in = friends.enters(player, JOIN);
            way_in.or_else(|_| friends.enters(player, Command::Watch)).unwrap();
        }
        friends
    }

    /// With today's app, and the nickname "P" and their number.
    pub fn enters(&mut self, player: u8, command: Command) -> Result<(), Denial> {
        let id = PlayerId([player; 32]);
        let name = Name::new(id.alias(), Some(format!("P{player}").parse().unwrap()));
        let visitor = Visitor::new(id, Some(name), Features::ALL);
        self.room = self.room.welcome(&visitor, SERVER, command, self.now)?;
        Ok(())
    }

    pub fn asks(&mut self, player: u8, request: PeopleRequest) -> Result<(), Denial> {
        self.room = self.room.arranged(PlayerId([player; 32]), &request, self.now)?;
        self.check_stored_form();
        Ok(())
    }

    pub fn people(&self, player: u8) -> PeopleView {
        self.room.people_view(PlayerId([player; 32])).unwrap()
    }

    /// Whoever is to move at the board that `viewer` is shown loses a stone, or barely moves one.
    pub fn flicks_at(&mut self, viewer: u8, throws_away: bool) {
        let RoomView { game, turn, to_move, position, .. } = self.view_of(viewer);
        let (stone, _) = position.stones_of(to_move.side()).next().unwrap();
        let power = if throws_away { 1.0 } else { 0.01 };
        let flick = Flick::nearest(stone, to_move.side().other().straight_ahead(), power);
        let is_mover = |player: &u8| {
            let view = self.view_of(*player);
            view.game == game && view.seat == Some(to_move)
        };
        let mover = self.room.players().map(|id| id.0[0]).find(is_mover).unwrap();
        self.does(mover, Command::Flick { game, turn, flick });
    }

    /// Plays their game or match to its end.
    pub fn wins(&mut self, winner: u8) {
        let side = self.view_of(winner).seat.unwrap().side();
        while self.view_of(winner).result.is_none() {
            self.flicks_at(winner, self.view_of(winner).to_move.side() != side);
        }
    }

    #[track_caller]
    pub fn does(&mut self, player: u8, command: Command) {
        self.tries(player, command).unwrap();
    }

    /// Steps from each change that the room foretells to the next, as a server does.
    pub fn wait(&mut self, millis: Millis) {
        self.now += millis;
        while let Some(due) = self.room.next_change().filter(|due| *due <= self.now) {
            assert_eq!(self.room.at(due - 1), self.room);
            self.room = self.room.at(due);
        }
    }

    pub fn view(&self) -> RoomView {
        self.view_of(self.room.players().next().unwrap().0[0])
    }

    pub fn view_of(&self, player: u8) -> RoomView {
        let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
        self.room.view(PlayerId([player; 32]), &invite, self.now).unwrap()
    }

    pub fn seats(&self) -> Vec<Presence> {
        self.view().seats.iter().map(|seat| seat.state).collect()
    }

    pub fn throw_a_stone_away(&mut self) {
        let RoomView { game, turn, to_move, position, .. } = self.view();
        let (stone, _) = position.stones_of(to_move.side()).next().unwrap();
        let flick = Flick::nearest(stone, to_move.side().other().straight_ahead(), 1.0);
        self.does(to_move.index() as u8, Command::Flick { game, turn, flick });
    }
}
