//! What each message from a member does to a room.

use alkkagi_rules::game::{Formation, Seat, Standing, Turn};
use alkkagi_rules::physics::Flick;

use super::{Occupant, PlayerId, Room, Stage, Who, Wish};
use crate::protocol::{MATCH_BREAK, Millis, PATIENCE, Refusal, TURN_TIME, ToServer};

impl Room {
    pub(super) fn handle_message(
        &mut self,
        id: PlayerId,
        message: &ToServer,
        now: Millis,
    ) -> Result<(), Refusal> {
        if !self.includes(id) {
            return Err(Refusal::SeatLost);
        }
        let (is_party, is_host) = (self.is_party(), self.host() == Some(id));
        let own_seat = self.seat_of(id).filter(|_| !is_party).ok_or(Refusal::OutOfPlace);
        match *message {
            ToServer::Profile { name: Some(ref name) } => self.rename(id, name),
            ToServer::Away => _ = self.player(id)?.away_since.get_or_insert(now),
            ToServer::Back => self.player(id)?.away_since = None,
            ToServer::Leave => match own_seat {
                Ok(seat) => self.unseat(seat),
                Err(_) => self.take_out(id),
            },
            ToServer::Place { .. } | ToServer::Flick { .. } if is_party => {
                self.play_at_board(id, message, now)?
            }
            ToServer::Place { game, ref stones, ready } => {
                self.place(own_seat?, game, stones.clone(), ready)?
            }
            ToServer::Flick { game, turn, flick } => {
                let covered = self.covered_by(id).filter(|it| *it == self.series.game.to_move());
                self.flick(covered.unwrap_or(own_seat?), (game, turn), flick, now)?
            }
            ToServer::DropAbsent => self.drop_absent(own_seat?, now)?,
            ToServer::AddComputer { .. } | ToServer::RemoveComputer { .. }
                if is_party || !is_host && self.roster.host() != Some(own_seat?) =>
            {
                return Err(if is_party { Refusal::OutOfPlace } else { Refusal::NotHost });
            }
            ToServer::AddComputer { level } => self.give_seat(Who::Computer(level))?,
            ToServer::RemoveComputer { seat } => self.remove_computer(seat)?,
            _ if self.kind.is_strict() => return Err(Refusal::OutOfPlace),
            ToServer::Rematch if self.stage != Stage::Over => return Err(Refusal::OutOfPlace),
            ToServer::Rematch => {
                let player = self.player(id)?;
                if player.wish != Wish::FirstGame {
                    player.wish = Wish::Rematch;
                }
            }
            ToServer::LineUp { wanted } => self.set_wish_for_seat(id, wanted)?,
            ToServer::CallComputer { level } => self.call_computer(id, level)?,
            ToServer::ViewBoard { bout } => self.view_board(id, bout)?,
            ToServer::Sit { seat, person: None } => self.sit(id, seat, is_host)?,
            _ if !is_host => return Err(Refusal::NotHost),
            ToServer::Lock { locked } => self.people.locked = locked,
            ToServer::Remove { person } => self.remove(self.member_numbered(person)?)?,
            _ if self.is_under_way() => return Err(Refusal::AlreadyPlaying),
            ToServer::Sit { seat, person: Some(person) } => {
                self.sit(self.member_numbered(person)?, seat, is_host)?
            }
            ToServer::ChangeSetup(setup) => self.change_setup(setup)?,
            ToServer::Start if is_party => self.start_knock_out()?,
            ToServer::Start => self.people.held = false,
            ToServer::FreeSeat { seat } => self.free_seat(seat)?,
            _ => return Err(Refusal::OutOfPlace),
        }
        Ok(())
    }

    fn player(&mut self, id: PlayerId) -> Result<&mut Occupant, Refusal> {
        self.roster.find_mut(id).ok_or(Refusal::OutOfPlace)
    }

    pub(super) fn take_out(&mut self, id: PlayerId) {
        self.roster.occupants.retain(|occupant| occupant.player_id() != Some(id));
        self.roster.watchers.retain(|watcher| *watcher != id);
    }

    pub(super) fn give_seat(&mut self, who: Who) -> Result<(), Refusal> {
        self.vacancy().map(|seat| self.seat(who, seat))
    }

    pub(super) fn seat(&mut self, who: Who, seat: Seat) {
        let wish = if self.stage == Stage::Over { Wish::FirstGame } else { Wish::Undecided };
        let is_them = |id: &PlayerId| who == Who::Player(*id);
        // The first of the occupants is the host.
        let is_host = self.people.benched_host.take_if(|host| is_them(host)).is_some();
        let at = if is_host { 0 } else { self.roster.occupants.len() };
        self.roster.occupants.insert(at, Occupant { who, seat, away_since: None, wish });
        self.roster.watchers.retain(|id| !is_them(id));
        self.people.line.retain(|id| !is_them(id));
        if self.stage == Stage::Lobby {
            self.series.clear_score();
        }
    }

    fn place(
        &mut self,
        seat: Seat,
        game: u32,
        formation: Formation,
        ready: bool,
    ) -> Result<(), Refusal> {
        let Stage::Placing { placement, .. } = &mut self.stage else {
            return Err(Refusal::OutOfPlace);
        };
        if game != self.series.number() {
            return Err(Refusal::WrongTurn);
        }
        if self.roster.placer(seat.side()).is_none_or(|placer| placer.seat != seat) {
            return Err(Refusal::NotYourTurn);
        }
        placement.arrange(seat.side(), formation, ready).or(Err(Refusal::BadFormation))
    }

    pub(super) fn flick(
        &mut self,
        seat: Seat,
        meant_for: (u32, usize),
        flick: Flick,
        now: Millis,
    ) -> Result<(), Refusal> {
        let Stage::Playing { deadline } = &mut self.stage else { return Err(Refusal::OutOfPlace) };
        if meant_for != (self.series.number(), self.series.game.turns_in_part()) {
            return Err(Refusal::WrongTurn);
        }
        let game = &mut self.series.game;
        if seat != game.to_move() {
            return Err(Refusal::NotYourTurn);
        }
        let slide = game.position().trajectory(flick).or(Err(Refusal::NotYourStone))?.seconds();
        let finished = game.standing().map(Standing::finished);
        game.flick(flick).or(Err(Refusal::NotYourStone))?;
        // The length of its slide would give a secret flick away.
        let slide = if game.is_last_turn_secret() { 0 } else { (slide * 1000.0).ceil() as Millis };
        let rest =
            if game.standing().map(Standing::finished) == finished { 0 } else { MATCH_BREAK };
        *deadline = Some(now + slide + rest + TURN_TIME);
        Ok(())
    }

    fn remove_computer(&mut self, seat: Option<Seat>) -> Result<(), Refusal> {
        let is_meant = |occupant: &&Occupant| {
            occupant.computer().is_some() && seat.is_none_or(|seat| seat == occupant.seat)
        };
        let computer =
            self.roster.occupants.iter().rfind(is_meant).filter(|_| !self.is_under_way());
        self.unseat(computer.ok_or(Refusal::OutOfPlace)?.seat);
        Ok(())
    }

    fn drop_absent(&mut self, asker: Seat, now: Millis) -> Result<(), Refusal> {
        if !self.is_under_way() {
            return Err(Refusal::OutOfPlace);
        }
        let mut absent = self.roster.absent_for(PATIENCE, now);
        absent.retain(|seat| *seat != asker);
        if absent.is_empty() {
            return Err(Refusal::NobodyAbsent);
        }
        absent.into_iter().for_each(|seat| self.unseat(seat));
        Ok(())
    }

    /// In a game, the seat's turns go to the partner if their client can play them, and are
    /// otherwise skipped.
    pub(super) fn unseat(&mut self, seat: Seat) {
        self.roster.occupants.retain(|occupant| occupant.seat != seat);
        if !self.is_under_way() {
            return;
        }
        let (partner, to_move) = (self.roster.in_seat(seat.partner()), self.series.game.to_move());
        if !partner
            .and_then(Occupant::player_id)
            .is_some_and(|id| self.people.understands_people(id))
        {
            _ = self.series.game.play(Turn::Left(seat));
        }
        if partner.is_none() {
            _ = self.series.game.play(Turn::Left(seat.partner()));
        }
        if let (true, Stage::Playing { deadline }) = (to_move == seat, &mut self.stage) {
            // `advance` gives whoever is next a full clock.
            *deadline = None;
        }
    }
}
