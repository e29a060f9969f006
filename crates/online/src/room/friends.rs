//! A friends' room: who sits where, and the line in which the winner stays on.

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Seat, Setup};

use super::table::{Occupant, Table};
use super::{Activity, Member, Members, Place, Room};
use crate::protocol::{Millis, PersonNumber, Refusal};

impl Room {
    /// Returns whether anything happened from which more may follow.
    pub(super) fn advance_friends(&mut self, now: Millis) -> bool {
        if self.fill_seats_from_line(now) {
            return true;
        }
        let outgoing = self.outgoing();
        let Activity::Friends(table) = &mut self.activity else { return false };
        let seat_map = self.members.seat_map();
        // A lobby that is not full waits as it is.
        table.is_held &= table.first_free(&seat_map).is_none();

        if table.advance(&seat_map, now, || self.members.dice(self.seq)) {
            count_game(table, &mut self.members);
            return true;
        }
        if !table.is_next_game_wanted(&seat_map, &outgoing) {
            return false;
        }
        table.go_to_lobby();
        // The next pass seats those at the front of the line.
        self.give_up_seats(outgoing);
        true
    }

    /// Once a game is over, the seats that go to the line.
    pub(super) fn outgoing(&self) -> Vec<Seat> {
        let Activity::Friends(table) = &self.activity else { return Vec::new() };
        let mut seats = table.seats_to_give_up(&self.members.seat_map());
        if !seats.is_empty() {
            // Of two losers, the one who has sat longer goes first.
            seats.sort_by_key(|seat| self.members.in_seat(*seat).map(|loser| loser.order));
            seats.truncate(self.members.line().len());
        }
        seats
    }

    /// Whatever takes a room on from a result must call this, or the line would be passed over.
    fn give_up_seats(&mut self, outgoing: Vec<Seat>) {
        for seat in outgoing {
            self.send_to_line(seat);
        }
    }

    pub(super) fn add_computer(&mut self, level: Level) -> Result<(), Refusal> {
        self.activity.friends_mut()?;
        let seat = self.vacancy()?;
        self.activity.friends_mut()?.note_new_occupant(seat, Some(level));
        Ok(())
    }

    pub(super) fn call_computer(
        &mut self,
        person: PersonNumber,
        level: Level,
    ) -> Result<(), Refusal> {
        let (table, seat_map) = (self.activity.friends_mut()?, self.members.seat_map());
        let seat = seat_map.seat_of(person).and_then(|own| table.covered_by(&seat_map, own));
        table.note_new_occupant(seat.ok_or(Refusal::OutOfPlace)?, Some(level));
        Ok(())
    }

    /// Every other player who has been away too long, or has stopped flicking, leaves.
    pub(super) fn drop_absent(&mut self, asker: PersonNumber, now: Millis) -> Result<(), Refusal> {
        let seat_map = self.members.seat_map();
        let table = self.activity.tables().next().ok_or(Refusal::OutOfPlace)?;
        let is_seated = seat_map.seat_of(asker).is_some();
        let mut absent = table.absentees(&seat_map, now);
        if !(table.is_under_way() && is_seated) {
            let is_waiting = is_seated || self.members.line().contains(&asker);
            if !(is_waiting && self.is_between_friendly_games()) {
                return Err(Refusal::OutOfPlace);
            }
            absent.retain(|person| self.is_needed_for_next_game(*person));
        }
        absent.retain(|person| *person != asker);
        if absent.is_empty() {
            return Err(Refusal::NobodyAbsent);
        }
        for person in absent {
            self.members[person].leave();
        }
        Ok(())
    }

    /// The time before the first game does not count, since the host is then off sending the link.
    fn is_between_friendly_games(&self) -> bool {
        matches!(&self.activity, Activity::Friends(table) if !table.is_under_way())
            && self.listed().any(|member| member.games > 0)
    }

    /// Whether the next game waits for that player, and could be played without them. A nearby
    /// room's could not without its host.
    fn is_needed_for_next_game(&self, person: PersonNumber) -> bool {
        let serves_room = self.nearby.is_some() && self.host == Some(person);
        let stays = |seat| !self.outgoing().contains(&seat);
        !serves_room && self.members[person].seat().is_some_and(stays)
    }

    /// A player swaps with whoever has the seat. A watcher takes one that is not free only by the
    /// host's wish.
    pub(super) fn sit(
        &mut self,
        person: PersonNumber,
        seat: Seat,
        by_host: bool,
        now: Millis,
    ) -> Result<(), Refusal> {
        let (table, seat_map) = (self.activity.friends_mut()?, self.members.seat_map());
        if !table.setup().seating().has(seat) {
            return Err(Refusal::OutOfPlace);
        }
        if table.is_under_way() {
            return Err(Refusal::AlreadyPlaying);
        }
        let own = seat_map.seat_of(person);
        if own == Some(seat) {
            return Ok(());
        }
        if own.is_none() && table.occupant(&seat_map, seat).is_some() && !by_host {
            return Err(Refusal::RoomFull);
        }
        self.give_up_seats(self.outgoing());
        match own {
            Some(own) => self.swap_seats(own, seat),
            None => {
                self.send_to_line(seat);
                self.give_seat(person, seat, now);
            }
        }
        self.fill_seats_from_line(now);
        self.activity.friends_mut()?.hold_in_lobby();
        Ok(())
    }

    /// Where there are now too few seats, computers go, then the losers, then the others who played
    /// the last game, and then the rest. Of two alike, the one who sat down later goes.
    pub(super) fn change_table(&mut self, setup: Setup, now: Millis) -> Result<(), Refusal> {
        let seating = setup.seating();
        let table = self.activity.friends_mut()?;
        let (losers, cast) = (table.seats_to_give_up(&self.members.seat_map()), table.cast.clone());
        self.give_up_seats(self.outgoing());
        self.fill_seats_from_line(now);
        while self.seats_taken() > seating.players() {
            let computer = self.activity.friends_mut()?.computers().last();
            let first_to_go = self.members.players().max_by_key(|player| {
                let has_played = cast.contains(&Some(Occupant::Person(player.number)));
                let has_lost = has_played && player.seat().is_some_and(|it| losers.contains(&it));
                (has_lost, has_played, player.order)
            });
            let Some(seat) = computer.or(first_to_go.and_then(Member::seat)) else { break };
            self.send_to_line(seat);
        }
        let old_seats = self.setup().seating().seats();
        self.activity.friends_mut()?.change_setup(setup);
        for seat in old_seats.filter(|seat| !seating.has(*seat)) {
            let seat_map = self.members.seat_map();
            if let Some(free) = self.activity.friends_mut()?.first_free(&seat_map) {
                self.swap_seats(seat, free);
            }
        }
        Ok(())
    }

    fn swap_seats(&mut self, one: Seat, other: Seat) {
        for member in self.members.placed_mut() {
            match member.seat() {
                Some(seat) if seat == one => member.place = Some(Place::Seat(other)),
                Some(seat) if seat == other => member.place = Some(Place::Seat(one)),
                _ => {}
            }
        }
        if let Ok(table) = self.activity.friends_mut() {
            table.seats.swap(one.index(), other.index());
        }
    }

    /// A computer just goes.
    fn send_to_line(&mut self, seat: Seat) {
        match (self.members.in_seat(seat), self.activity.friends_mut()) {
            (Some(member), _) => self.members.set_place(member.number, Place::Line),
            (None, Ok(table)) => _ = table.remove_computer(Some(seat)),
            (None, Err(_)) => {}
        }
    }
}

/// A game counts for all who began it, and a win only for those who stayed.
pub(super) fn count_game(table: &Table, members: &mut Members) {
    let winner = table.outcome().and_then(|outcome| outcome.winner);
    for (seat, occupant) in table.cast() {
        let Some(Occupant::Person(number)) = occupant else { continue };
        if let Some(member) = members.0.iter_mut().find(|member| member.number == number) {
            member.count_game(member.seat() == Some(seat) && winner == Some(seat.side()));
        }
    }
}
