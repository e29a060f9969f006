//! What the host and the others may change about a room.

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Seat, Series, Setup, Turn};

use super::{Occupant, PlayerId, Room, Stage, Who, Wish};
use crate::protocol::{Features, PersonNumber, Refusal};

impl Room {
    /// The seat of a partner who has left, whose turns this player has taken over.
    pub(super) fn covered_by(&self, id: PlayerId) -> Option<Seat> {
        let (seat, game) = (self.seat_of(id)?.partner(), &self.series.game);
        let is_in_game =
            self.setup().seating().has(seat) && !game.record().turns.contains(&Turn::Left(seat));
        (self.is_under_way() && is_in_game && self.roster.in_seat(seat).is_none()).then_some(seat)
    }

    pub(super) fn member_numbered(&self, number: PersonNumber) -> Result<PlayerId, Refusal> {
        let id = self.people.numbered(number).map(|person| person.id);
        id.filter(|id| self.includes(*id)).ok_or(Refusal::OutOfPlace)
    }

    pub(super) fn set_wish_for_seat(&mut self, id: PlayerId, wanted: bool) -> Result<(), Refusal> {
        match (self.seat_of(id), wanted) {
            (None, true) => self.line_up(id),
            (None, false) => self.people.line.retain(|waiting| *waiting != id),
            (Some(_), true) => {}
            (Some(_), false) if self.is_under_way() => return Err(Refusal::AlreadyPlaying),
            (Some(_), false) => self.bench(id),
        }
        Ok(())
    }

    pub(super) fn call_computer(&mut self, id: PlayerId, level: Level) -> Result<(), Refusal> {
        let (who, seat) = (Who::Computer(level), self.covered_by(id).ok_or(Refusal::OutOfPlace)?);
        self.roster.occupants.push(Occupant { who, seat, away_since: None, wish: Wish::Undecided });
        Ok(())
    }

    /// In a party it may be at any time, since one idle guest could hold up all the others.
    pub(super) fn remove(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.host() == Some(id) {
            return Err(Refusal::OutOfPlace);
        }
        if self.seat_of(id).is_some() && self.is_under_way() && !self.is_party() {
            return Err(Refusal::AlreadyPlaying);
        }
        self.take_out(id);
        self.people.person(id).removed = true;
        Ok(())
    }

    pub(super) fn free_seat(&mut self, seat: Seat) -> Result<(), Refusal> {
        let absent = self.roster.in_seat(seat).filter(|it| it.away_since.is_some());
        absent.filter(|_| !self.is_party()).ok_or(Refusal::NobodyAbsent)?;
        self.unseat(seat);
        Ok(())
    }

    /// A watcher takes a seat that is not free only by the host's leave.
    pub(super) fn sit(&mut self, id: PlayerId, seat: Seat, by_host: bool) -> Result<(), Refusal> {
        match self.seat_of(id) {
            _ if self.is_party() || !self.setup().seating().has(seat) => {
                return Err(Refusal::OutOfPlace);
            }
            _ if self.is_under_way() => return Err(Refusal::AlreadyPlaying),
            Some(own) if own == seat => return Ok(()),
            Some(own) => {
                for occupant in &mut self.roster.occupants {
                    if [own, seat].contains(&occupant.seat) {
                        occupant.seat = if occupant.seat == own { seat } else { own };
                    }
                }
            }
            None if self.roster.in_seat(seat).is_some() && !by_host => {
                return Err(Refusal::RoomFull);
            }
            None => {
                self.send_to_line(seat);
                self.seat(Who::Player(id), seat);
            }
        }
        self.series.play_again();
        self.regroup();
        Ok(())
    }

    pub(super) fn change_setup(&mut self, setup: Setup) -> Result<(), Refusal> {
        let setup = if self.is_party() { Self::party_setup(setup) } else { setup };
        let can_play = |id| {
            self.people.find(id).is_some_and(|it| it.features.contains(Features::needed_for(setup)))
        };
        if !self.members().all(can_play) {
            return Err(Refusal::OlderApp);
        }
        self.series = Series::numbered(setup, self.series.number().saturating_add(1));
        if !self.is_party() {
            self.fit_seating();
            self.regroup();
        }
        Ok(())
    }

    /// Where there are now too few seats, computers go, and then those who came last.
    fn fit_seating(&mut self) {
        let seating = self.setup().seating();
        while self.roster.occupants.len() > seating.players() {
            let last = self.roster.occupants.iter().max_by_key(|it| it.computer().is_some());
            if let Some(seat) = last.map(|it| it.seat) {
                self.send_to_line(seat);
            }
        }
        for at in 0..self.roster.occupants.len() {
            let (seat, free) = (self.roster.occupants[at].seat, self.roster.first_free(seating));
            self.roster.occupants[at].seat = free.filter(|_| !seating.has(seat)).unwrap_or(seat);
        }
    }

    /// Back to the lobby, where everyone can see what has changed before the host starts.
    fn regroup(&mut self) {
        self.series.clear_score();
        self.roster.occupants.iter_mut().for_each(|occupant| occupant.wish = Wish::Undecided);
        (self.stage, self.people.cast, self.people.held) = (Stage::Lobby, Vec::new(), true);
    }
}
