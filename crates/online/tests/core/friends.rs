//! A room on a virtual clock. Players are numbered in order of arrival.

use alkkagi_online::protocol::{
    Features, Invite, Millis, PeopleView, Presence, Refusal, RoomView, ToServer,
};
use alkkagi_online::room::{Entry, PlayerId, Room, ServerId, Visitor};
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit};
use alkkagi_test_support::visitor;

pub const SERVER: ServerId = ServerId(1);

pub fn invite() -> Invite {
    Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() }
}

pub struct Friends {
    pub room: Room,
    pub now: Millis,
}

impl Friends {
    pub fn new(seating: Seating, present: u8) -> Self {
        Self::with(Setup::new(Kit::Classic, seating, 3), present)
    }

    pub fn with(setup: Setup, present: u8) -> Self {
        Self::gathered(Room::new(setup, &visitor(0)), present)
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

    /// Those for whom there is no seat watch.
    pub fn gathered(room: Room, present: u8) -> Self {
        let mut friends = Self { room, now: 0 };
        for player in 0..present {
            if friends.tries_to_enter(player, Entry::Join).is_err() {
                friends.enters(player, Entry::Watch);
            }
        }
        friends
    }

    /// With today's app, and the nickname "P" and their number.
    pub fn tries_to_enter(&mut self, player: u8, entry: Entry) -> Result<(), Refusal> {
        let mut visitor = visitor(player);
        visitor.name.nickname = Some(format!("P{player}").parse().unwrap());
        self.store(self.room.enter(&visitor, SERVER, entry, self.now)?);
        Ok(())
    }

    #[track_caller]
    pub fn enters(&mut self, player: u8, entry: Entry) {
        self.tries_to_enter(player, entry).unwrap();
    }

    /// With a client whose `hello` named no features.
    pub fn joins_plainly(&mut self, player: u8) {
        let visitor = Visitor { features: Features::empty(), ..visitor(player) };
        self.store(self.room.enter(&visitor, SERVER, Entry::Join, self.now).unwrap());
    }

    pub fn tries(&mut self, player: u8, message: ToServer) -> Result<(), Refusal> {
        self.store(self.room.step(PlayerId([player; 32]), &message, self.now)?);
        Ok(())
    }

    /// Their socket closes, and everyone else stays as they were.
    pub fn disconnects(&mut self, player: u8) {
        let presence = |id: PlayerId| {
            let has_socket = id.0[0] != player && self.room.connected_to(id).is_some();
            has_socket.then(|| !self.room.is_away(id))
        };
        self.store(self.room.with_presence(SERVER, presence, self.now));
    }

    /// Checks that the room would come back the same from a database.
    fn store(&mut self, room: Room) {
        assert_eq!(Room::from_row(Room::FORMAT, &room.to_row()).as_ref(), Some(&room));
        self.room = room;
    }

    pub fn people(&self, player: u8) -> PeopleView {
        self.view_of(player).people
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
        self.does(mover, ToServer::Flick { game, turn, flick });
    }

    /// Plays their game or match to its end.
    pub fn wins(&mut self, winner: u8) {
        let side = self.view_of(winner).seat.unwrap().side();
        while self.view_of(winner).result.is_none() {
            self.flicks_at(winner, self.view_of(winner).to_move.side() != side);
        }
    }

    #[track_caller]
    pub fn does(&mut self, player: u8, message: ToServer) {
        self.tries(player, message).unwrap();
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
        self.room.view(PlayerId([player; 32]), &invite(), self.now).unwrap()
    }

    pub fn seats(&self) -> Vec<Presence> {
        self.view().seats.iter().map(|seat| seat.state).collect()
    }

    pub fn throw_a_stone_away(&mut self) {
        let RoomView { game, turn, to_move, position, .. } = self.view();
        let (stone, _) = position.stones_of(to_move.side()).next().unwrap();
        let flick = Flick::nearest(stone, to_move.side().other().straight_ahead(), 1.0);
        self.does(to_move.index() as u8, ToServer::Flick { game, turn, flick });
    }
}
