//! The checks on evenings, quick matches and parties. It keeps every room that was ever stored.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_online::client::Status;
use alkkagi_online::protocol::{Invite, Millis, PeopleView, Phase, Presence, RoomView};
use alkkagi_online::room::{PlayerId, Room, SEAT_HELD};
use alkkagi_rules::physics::Side;
use alkkagi_test_support::profiles::Row;
use alkkagi_test_support::server::{LINGER, player_with};

use crate::ledger::{Breach, Ledger, timeless};
use crate::phone::Phone;
use crate::tally::Sight;
use crate::world::{Plan, World, secret_of};

#[derive(Default)]
pub struct GuestBook {
    /// By `seq`.
    rooms: BTreeMap<u64, Room>,
    removed: BTreeSet<PlayerId>,
    settlements: usize,
}

fn invite() -> Invite {
    Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() }
}

/// As someone in it sees it.
fn any_view(room: &Room) -> Option<(RoomView, PeopleView)> {
    room.members()
        .find_map(|id| room.view(id, &invite(), 0))
        .map(|view| (view.clone(), view.people))
}

impl GuestBook {
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    pub fn open(&mut self, room: &Room) {
        self.rooms.insert(room.seq(), room.clone());
    }

    pub fn see_write(&mut self, old: &Room, new: Option<&Room>, ledger: &mut Ledger, now: Millis) {
        ledger.written_at = now;
        let Some(new) = new else { return };
        self.open(new);
        let mut expect = |is_right: bool, breach, what: &str| {
            if !is_right {
                ledger.breach(breach, format!("{what} at seq {}", new.seq()));
            }
        };
        let members: BTreeSet<_> = new.members().collect();
        expect(members.len() == new.members().count(), Breach::Misplaced, "someone is in twice");
        expect(members.is_disjoint(&self.removed), Breach::Misplaced, "someone removed is back");
        self.settlements += usize::from(new.settlement(old).is_some());
        expect(self.settlements <= 1, Breach::Miscounted, "a second settlement");
        let seats = new.players().filter_map(|id| {
            let view = new.view(id, &invite(), 0)?;
            Some((view.game, view.seat?.index()))
        });
        let seats: Vec<_> = seats.collect();
        let are_apart = BTreeSet::from_iter(&seats).len() == seats.len();
        expect(are_apart, Breach::Misplaced, "a seat is shared");

        let (Some((before, was)), Some((after, is))) = (any_view(old), any_view(new)) else {
            return;
        };
        let has_ended = match (&was.party, &is.party) {
            (Some(was), Some(is)) => {
                let mut places = was.bracket.iter().zip(&is.bracket);
                let stands = places.all(|(was, is)| was.is_none() || was == is);
                expect(stands || !was.is_running(), Breach::Miscounted, "a winner was replaced");
                was.is_running() && !is.is_running()
            }
            _ => before.phase != Phase::Over && after.phase == Phase::Over,
        };
        let gains = is.persons.iter().map(|person| {
            let old = was.person(person.number).map_or(person.games, |old| old.games);
            i64::from(person.games) - i64::from(old)
        });
        // A game whose last player leaves is never seen to be over.
        let may_end = is.party.is_some() || has_ended || before.game != after.game;
        let (least, most) = (gains.clone().min(), gains.max().unwrap_or_default());
        expect(least >= Some(0) && most <= may_end.into(), Breach::Miscounted, "the tally jumped");

        let is_rated = is.stakes.filter(|_| has_ended).map(|stakes| stakes.after.is_some());
        let sights = [
            (Sight::SetupChanged, before.setup.kit() != after.setup.kit()),
            (Sight::WinnerStayedOn, !was.outgoing.is_empty() && after.phase == Phase::Countdown),
            (Sight::TurnsTakenOver, is.covered.is_some()),
            (Sight::MatchRated, is_rated == Some(true)),
            (Sight::MatchNotRated, is_rated == Some(false)),
            (Sight::BoutWon, is.party.is_some() && most > 0),
            (Sight::PartyWon, is.party.is_some() && has_ended),
        ];
        sights
            .into_iter()
            .filter(|(_, is_seen)| *is_seen)
            .for_each(|(it, _)| ledger.tally.count(it));
    }

    pub fn see_removed(&mut self, phone: usize, ledger: &mut Ledger) {
        if self.removed.insert(player_with(secret_of(phone))) {
            ledger.tally.count(Sight::PersonRemoved);
        }
    }

    /// A screen shows only what the store has had.
    pub fn see_screen(&self, phone: usize, view: &RoomView, ledger: &mut Ledger) {
        if !self.rooms.get(&view.seq).is_some_and(|room| shows(phone, view, room)) {
            ledger.breach(Breach::FlickLost, format!("phone {phone} saw seq {}", view.seq));
        }
    }
}

fn shows(phone: usize, view: &RoomView, room: &Room) -> bool {
    let person = player_with(secret_of(phone));
    // In a party, a change at another board is not sent.
    let bare = |view| RoomView { seq: 0, ..timeless(view) };
    room.view(person, &invite(), 0).map(bare) == Some(bare(view.clone()))
}

/// Returns whether there is more to come.
pub fn inspect(phones: &[Phone], world: &mut World) -> bool {
    let (now, World { plan, guest_book, ledger, stored, profiles, .. }) = (world.now(), world);
    let is_ready = |phone: &&Phone| phone.client.as_ref().is_some_and(|it| it.waiting().is_some());
    let is_seated = |phone: &Phone| phone.status() == Some(Status::Seated);
    let view = stored.as_ref().and_then(any_view);
    let is_over = match (*plan, &view) {
        _ if guest_book.is_empty() => {
            if now > ledger.healed_at() && phones.iter().filter(is_ready).count() > 1 {
                ledger.breach(Breach::GameStuck, "two wait, and are not paired".into());
            }
            return now <= ledger.healed_at();
        }
        (_, None) => stored.is_none() || now > ledger.written_at + 2 * SEAT_HELD,
        (Plan::Party, Some((_, people))) => {
            let guests = people.persons.iter().filter(|it| it.seat.is_some());
            let party = people.party.as_ref().unwrap();
            !party.is_running() && (party.champion().is_some() || guests.count() < 2)
        }
        (_, Some((room, _))) => room.phase == Phase::Over,
    };
    // Nobody wins a rated match that both have left, so it ends only with its room.
    let is_deserted = *plan == Plan::QuickMatch && !phones.iter().any(is_seated);
    let longest_wait = if is_deserted { LINGER } else { 2 * SEAT_HELD };
    if now > ledger.healed_at().max(ledger.written_at) + longest_wait + 60_000 {
        ledger.breach(Breach::GameStuck, format!("nothing since {}", ledger.written_at));
        return false;
    }
    if !is_over || !ledger.is_at_rest(now) {
        return true;
    }
    let Some(room) = stored else { return false };
    for phone in phones.iter().filter(|phone| is_seated(phone)) {
        if !shows(phone.number, phone.screen.as_ref().unwrap(), room) {
            ledger.breach(Breach::ScreensDisagree, format!("phone {}", phone.number));
        }
    }
    let Some((_, people)) = view else { return false };
    let here = people.persons.iter().filter(|person| person.state == Presence::Here).count();
    if here != phones.iter().filter(|phone| is_seated(phone)).count() {
        ledger.breach(Breach::ScreensDisagree, format!("the room has {here} here"));
    }
    if let Some(stakes) = people.stakes {
        let (told, first) = (stakes.after.unwrap_or(stakes.before), &guest_book.rooms[&1]);
        for (side, player) in Side::BOTH.into_iter().zip(first.players()) {
            let Row { profile, room, .. } = &profiles.0[&player];
            if told[side] != profile.rating.into() || room.is_some() {
                ledger.breach(Breach::Miscounted, format!("{side} has {:?}", profile.rating));
            }
        }
    }
    false
}
