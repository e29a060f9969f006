//! What a client does with each message from the server.

use super::pending::MOST_KEPT;
use super::{Client, Failure, Goal, LONGEST_DELAY, Line, News, PING_EVERY, SILENCE, Status};
use crate::protocol::{
    Envelope, Features, Millis, Notice, Phase, Refusal, RoomView, ToClient, ToServer,
};

impl Client {
    pub(super) fn read(&mut self, text: &str, now: Millis) -> Option<News> {
        let Some(Envelope { message, id, people, cause }) = Envelope::parse(text) else {
            self.read_notice(&Notice::parse(text)?, now);
            return None;
        };
        if self.leaving.is_some() {
            self.read_while_leaving(&message, now);
            return None;
        }
        if let Line::InRoom { give_up, .. } = &mut self.line {
            *give_up = now + SILENCE;
        }
        match message {
            ToClient::Pong => {
                self.pending.hear_pong();
                None
            }
            ToClient::Error { code: Refusal::AimIgnored, .. } => None,
            ToClient::Error { code, .. } => {
                self.people.cause = cause;
                self.read_error(code, id.and_then(|id| id.as_number()), now)
            }
            ToClient::Aim { turn, flick, .. } => Some(News::Aim(turn, flick)),
            ToClient::Reaction { seat, reaction } => Some(News::Reaction(seat, reaction)),
            // An older server ignores what it does not know, and has made some other game.
            ToClient::Room(room)
                if matches!(self.goal, Goal::Create(asked)
                    if !Features::needed_for(room.setup).cover(Features::needed_for(asked))) =>
            {
                self.transmit(ToServer::Leave);
                self.stop(Failure::Refused(Refusal::UpdateNeeded));
                None
            }
            ToClient::Room(room)
                if self.moves_to_new_room
                    && matches!(self.goal, Goal::Create(_))
                    && !self.is_queueing() =>
            {
                self.unanswered_joins.pop();
                (self.goal, self.people.purpose) = (Goal::Resume(room.code), None);
                self.try_again(now);
                None
            }
            ToClient::Room(room) => {
                (self.people.view, self.people.purpose) = (people.map(|people| *people), None);
                self.read_room(&room, now);
                Some(News::Room(room))
            }
        }
    }

    fn read_room(&mut self, room: &RoomView, now: Millis) {
        let open_turn = (room.phase == Phase::Playing).then_some((room.game, room.turn));
        self.flick.take_if(|flick| Some((flick.game, flick.turn)) != open_turn);
        self.is_asking_for_seat &= room.seat.is_none();
        let goal = if room.seat.is_some() { Goal::Resume } else { Goal::Watch };
        self.goal = goal(room.code.clone());
        self.settle_in(now);
    }

    /// The first answer on a socket starts the heartbeat.
    pub(super) fn settle_in(&mut self, now: Millis) {
        if matches!(self.line, Line::InRoom { .. }) {
            return;
        }
        self.line = Line::InRoom { give_up: now + SILENCE, ping: now + PING_EVERY };
        self.failures = 0;
        self.unanswered_joins.pop();
        if let Some(flick) = self.flick {
            self.send(flick.message());
        }
        if self.hidden {
            self.tell_room(ToServer::Away);
        }
    }

    fn read_error(&mut self, refusal: Refusal, id: Option<u64>, now: Millis) -> Option<News> {
        use Refusal::{
            NoSuchRoom, Replaced, Restarting, SeatLost, Silent, TooManyWatchers, UpdateNeeded,
        };
        let is_in_room = self.status() == Status::Seated;
        // A join that could not be stored in time may be stored yet.
        if !is_in_room && refusal != Refusal::StorageFailed {
            self.unanswered_joins.pop();
        }
        match refusal {
            // Our own join, arriving late on an abandoned socket, may be what replaced us.
            Replaced if self.unanswered_joins.pop().is_some_and(|at| now < at + LONGEST_DELAY) => {
                self.lose_line(now)
            }
            Replaced | SeatLost | NoSuchRoom | UpdateNeeded | TooManyWatchers => {
                self.stop(Failure::Refused(refusal))
            }
            Restarting | Silent => self.lose_line(now),
            _ if self.people.hear_error(refusal, id) => {}
            _ if is_in_room => return self.report_refusal(refusal, id),
            // An older server has no such message.
            Refusal::Malformed if self.people.purpose.is_some() => {
                self.stop(Failure::Refused(UpdateNeeded))
            }
            _ if self.is_lasting() && self.people.cause.is_none() => self.lose_line(now),
            _ => self.stop(Failure::Refused(refusal)),
        }
        None
    }

    /// An error with no id is blamed on the flick first: otherwise a refused flick would stay on
    /// the board until its turn ran out.
    fn report_refusal(&mut self, refusal: Refusal, id: Option<u64>) -> Option<News> {
        let flick = self.flick.take_if(|flick| id.is_none() || id == flick.id);
        let message =
            flick.map(|flick| flick.message()).or_else(|| self.pending.take_refused(id))?;
        // For a caller that never takes them.
        if self.refused.len() == MOST_KEPT {
            self.refused.remove(0);
        }
        self.refused.push((message, refusal));
        flick.map(|_| News::FlickRefused(refusal))
    }
}
