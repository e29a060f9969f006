//! A write that is reported as failed, and lands all the same.

use alkkagi_online::protocol::{Invite, Millis, Refusal, ToClient};
use alkkagi_online::room::{
    ComputerTurn, Entry, OpenRoom, PlayerId, Request, Room, RoomServices, ServerClock, ServerId,
    Socket,
};
use alkkagi_rules::game::Setup;
use alkkagi_test_support::finish;
use alkkagi_test_support::visitor;

const GUEST: PlayerId = PlayerId([1; 32]);

#[derive(PartialEq)]
struct Unheard;

impl Socket for Unheard {
    fn send(&self, _: ToClient) {}
    fn close(&self, _: Refusal) {}
}

/// A shared store whose first write hangs.
struct Store {
    now: Millis,
    row: Room,
    hung: Option<Room>,
}

impl RoomServices for Store {
    fn now(&self) -> Millis {
        self.now
    }

    fn is_shared(&self) -> bool {
        true
    }

    async fn lapsed(&mut self, _: Vec<ServerId>) -> Vec<ServerId> {
        Vec::new()
    }

    async fn load(&mut self) -> Result<Option<Room>, Refusal> {
        Ok(Some(self.row.clone()))
    }

    async fn swap(&mut self, from: &Room, to: Option<&Room>) -> Result<bool, Refusal> {
        if self.hung.is_none() {
            self.hung = to.cloned();
            return Err(Refusal::StorageFailed);
        }
        let is_current = from.seq() == self.row.seq();
        if is_current {
            self.row = to.unwrap().clone();
        }
        Ok(is_current)
    }

    fn announce_change(&mut self, _: &[ServerId]) {}

    fn relay(&mut self, _: &[ServerId], _: Option<usize>, _: &ToClient) {}

    fn take_outage(&mut self) -> bool {
        false
    }

    fn think(&mut self, _: ComputerTurn) {}
}

#[test]
fn a_server_keeps_a_room_open_until_a_failed_join_can_no_longer_land() {
    let last_moment = 2 * ServerClock::TOLERANCE;
    for lands_at in [Some(0), Some(last_moment), None] {
        let row = Room::new(Setup::default(), &visitor(0)).made_on(ServerId(1));
        let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
        let mut room = OpenRoom::new(ServerId(2), invite, row.clone(), 600_000);
        let store = &mut Store { now: 0, row, hung: None };
        let join = room.handle(Request::Enter(visitor(1), Unheard, Entry::Join), store);
        assert_eq!(finish(join), Err(Refusal::StorageFailed));

        let mut due = 0;
        for now in (0..=2 * last_moment).step_by(100) {
            store.now = now;
            if lands_at == Some(now) {
                store.row = store.hung.clone().unwrap();
            }
            if now >= due && !room.is_served_elsewhere() {
                due = finish(room.catch_up(store)).unwrap();
            }
        }
        assert!(room.is_served_elsewhere(), "{lands_at:?}");
        assert_eq!(store.row.seat_of(GUEST).is_some(), lands_at.is_some());
        assert_eq!(store.row.is_away(GUEST), lands_at.is_some(), "{lands_at:?}");
    }
}
