//! What players and watchers do to a room.

use super::{Occupant, PlayerId, Room, Stage, Who, Wish};
use crate::bot::Level;
use crate::game::{Formation, Seat, Standing, Turn};
use crate::physics::Flick;
use crate::protocol::{MATCH_BREAK, MAX_WATCHERS, Millis, PATIENCE, Refusal, TURN_TIME, ToServer};

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Takes a seat, or returns to one's own. With `resume`, only the latter.
    Join {
        resume: bool,
    },
    /// Enters with no seat. Someone who has a seat returns to it instead.
    Watch,
    Place {
        game: u32,
        formation: Formation,
        ready: bool,
    },
    Flick {
        game: u32,
        turn: usize,
        flick: Flick,
    },
    AddComputer(Level),
    /// The computer in that seat, or else the last one added.
    RemoveComputer(Option<Seat>),
    Away,
    Back,
    DropAbsent,
    Rematch,
    Leave,
}

impl Command {
    pub fn is_arrival(&self) -> bool {
        matches!(self, Self::Join { .. } | Self::Watch)
    }
}

impl TryFrom<ToServer> for Command {
    /// The message itself, if the session has to deal with it first.
    type Error = ToServer;

    fn try_from(message: ToServer) -> Result<Self, ToServer> {
        Ok(match message {
            ToServer::Place { game, stones, ready } => {
                Self::Place { game, formation: stones, ready }
            }
            ToServer::Flick { game, turn, flick } => Self::Flick { game, turn, flick },
            ToServer::AddComputer { level } => Self::AddComputer(level),
            ToServer::RemoveComputer { seat } => Self::RemoveComputer(seat),
            ToServer::DropAbsent => Self::DropAbsent,
            ToServer::Rematch => Self::Rematch,
            ToServer::Leave => Self::Leave,
            other => return Err(other),
        })
    }
}

impl Room {
    pub(super) fn obey(
        &mut self,
        id: PlayerId,
        command: Command,
        now: Millis,
    ) -> Result<(), Refusal> {
        let (is_party, is_host) = (self.is_party(), self.host() == Some(id));
        let Some(player) = self.roster.find_mut(id) else {
            return self.obey_unseated(id, &command, is_host);
        };
        let seat = player.seat;
        match command {
            Command::Join { .. } | Command::Watch | Command::Back => player.away_since = None,
            Command::Away => _ = player.away_since.get_or_insert(now),
            Command::Leave if is_party => {
                self.roster.occupants.retain(|guest| guest.player_id() != Some(id))
            }
            Command::Place { .. } | Command::Flick { .. } if is_party => {
                self.obey_at_board(id, command, now)?
            }
            _ if is_party => return Err(Refusal::OutOfPlace),
            Command::Rematch if self.stage != Stage::Over || self.kind.is_strict() => {
                return Err(Refusal::OutOfPlace);
            }
            Command::Rematch if player.wish == Wish::FirstGame => {}
            Command::Rematch => player.wish = Wish::Rematch,
            Command::Place { game, formation, ready } => {
                self.place(seat, game, formation, ready)?
            }
            Command::Flick { game, turn, flick } => {
                let covered = self.covered_by(id).filter(|it| *it == self.series.game.to_move());
                self.flick(covered.unwrap_or(seat), (game, turn), flick, now)?
            }
            Command::AddComputer(_) | Command::RemoveComputer(_)
                if self.roster.host() != Some(seat) =>
            {
                return Err(Refusal::NotHost);
            }
            Command::AddComputer(level) => self.give_seat(Who::Computer(level))?,
            Command::RemoveComputer(seat) => self.remove_computer(seat)?,
            Command::DropAbsent => self.drop_absent(seat, now)?,
            Command::Leave => self.unseat(seat),
        }
        Ok(())
    }

    /// Someone with no seat can only come and go, unless they are the host.
    fn obey_unseated(
        &mut self,
        id: PlayerId,
        command: &Command,
        is_host: bool,
    ) -> Result<(), Refusal> {
        let is_watching = self.roster.watchers.contains(&id);
        match command {
            // They may not have heard that their seat went to the line.
            Command::Join { resume: true } if self.people.line.contains(&id) => {
                return self.obey_unseated(id, &Command::Watch, is_host);
            }
            // A latecomer watches, and plays in the next knock-out.
            Command::Join { resume: false } if self.is_party() && self.vacancy().is_err() => {
                self.line_up(id);
                return self.obey_unseated(id, &Command::Watch, is_host);
            }
            Command::AddComputer(level) if is_host && !self.is_party() => {
                return self.give_seat(Who::Computer(*level));
            }
            Command::RemoveComputer(seat) if is_host => return self.remove_computer(*seat),
            Command::Watch if is_watching => return Ok(()),
            Command::Watch if self.roster.watchers.len() >= MAX_WATCHERS => {
                return Err(Refusal::TooManyWatchers);
            }
            Command::Watch => {
                self.roster.watchers.push(id);
                return Ok(());
            }
            Command::Join { resume: false } => self.give_seat(Who::Player(id))?,
            Command::Leave if is_watching => {}
            _ if is_watching => return Err(Refusal::OutOfPlace),
            _ => return Err(Refusal::SeatLost),
        }
        self.roster.watchers.retain(|watcher| *watcher != id);
        Ok(())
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
