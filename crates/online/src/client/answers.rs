//! What a client does with each message from the server.

use super::{Client, Failure, Goal, LONGEST_DELAY, News, PING_EVERY, SILENCE, State, Status};
use crate::protocol::{Millis, Phase, Refusal, RoomView, ToClient, ToServer};

impl Client {
    pub(super) fn read(&mut self, message: ToClient, now: Millis) -> Option<News> {
        if self.is_leaving() {
            self.read_while_leaving(&message, now);
            return None;
        }
        if let State::Open { give_up, .. } = &mut self.state {
            *give_up = now + SILENCE;
        }
        match message {
            ToClient::Room(room) => return self.read_room(room, now),
            ToClient::Aim { turn, flick, .. } => return Some(News::Aim(turn, flick)),
            ToClient::Reaction { seat, reaction } => return Some(News::Reaction(seat, reaction)),
            ToClient::Error { refusal, id, .. } => {
                return self.read_error(refusal, id.and_then(|id| id.as_number()), now);
            }
            ToClient::Waiting { count } if self.goal == Goal::Queue => {
                self.waiting = Some(count);
                self.start_heartbeat(now);
            }
            ToClient::Waiting { .. } => {}
            ToClient::AtDoor => {
                self.is_at_door = true;
                self.start_heartbeat(now);
            }
            ToClient::Profile { rating, wait_ms, .. } => {
                self.rating = Some(rating);
                self.held_until = now.saturating_add(wait_ms);
                if matches!(self.goal, Goal::Forget | Goal::LookUpRating) {
                    self.close(State::Done);
                }
            }
            ToClient::Pong => self.pending.handle_pong(),
        }
        None
    }

    fn read_room(&mut self, room: Box<RoomView>, now: Millis) -> Option<News> {
        // A host moves to a socket whose address names the room, for a proxy's sake. The room is news
        // only after that, so nobody has its code in time to see the host away.
        if matches!(self.goal, Goal::Create(_) | Goal::CreateParty(_)) {
            self.unanswered_joins.pop();
            self.goal = Goal::Resume(room.code);
            self.try_again(now);
            return None;
        }
        let open_turn = (room.phase == Phase::Playing).then_some((room.game, room.turn));
        if !matches!(self.flick, Some(ToServer::Flick { game, turn, .. }) if open_turn == Some((game, turn)))
        {
            self.flick = None;
            self.pending.forget_flicks();
        }
        self.is_asking_for_seat &= room.seat.is_none();
        let goal = if room.seat.is_some() { Goal::Resume } else { Goal::Watch };
        self.goal = goal(room.code.clone());
        if std::mem::take(&mut self.is_at_door) && self.is_hidden {
            self.tell_room(&ToServer::Away);
        }
        self.start_heartbeat(now);
        Some(News::Room(room))
    }

    /// Marks the socket as open at the server's first answer, and sends any flick or `away` that
    /// was waiting for a socket.
    fn start_heartbeat(&mut self, now: Millis) {
        if matches!(self.state, State::Open { .. }) {
            return;
        }
        self.state = State::Open { give_up: now + SILENCE, ping: now + PING_EVERY };
        self.failures = 0;
        self.unanswered_joins.pop();
        if let Some(flick) = self.flick.clone() {
            self.send(flick);
        }
        if self.is_hidden {
            self.tell_room(&ToServer::Away);
        }
    }

    fn read_error(&mut self, refusal: Refusal, id: Option<u64>, now: Millis) -> Option<News> {
        use Refusal::*;
        if refusal == AimIgnored {
            return None;
        }
        let is_in_room = self.status() == Status::Seated;
        // A join that could not be stored in time may be stored yet.
        if !is_in_room && refusal != StorageFailed {
            self.unanswered_joins.pop();
        }
        let stopped = State::Stopped(Failure::Refused(refusal));
        match (refusal, id.and_then(|id| self.pending.take_refused(id))) {
            // Our own join, arriving late on an abandoned socket, may be what replaced us.
            (Replaced, _)
                if self.unanswered_joins.pop().is_some_and(|at| now < at + LONGEST_DELAY) =>
            {
                self.retry(now)
            }
            (Replaced | SeatLost | Removed | GameLost | NoSuchRoom | UpdateNeeded, _) => {
                self.close(stopped)
            }
            (Restarting | Silent, _) => self.retry(now),
            (_, Some(message)) => {
                self.flick.take_if(|flick| *flick == message);
                return Some(News::Refused(message, refusal));
            }
            _ if is_in_room => {}
            (Locked | QueueFull | TooManyWatchers, _) => self.close(stopped),
            _ if self.keeps_trying() => self.retry(now),
            _ => self.close(stopped),
        }
        None
    }
}
