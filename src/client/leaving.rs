//! Giving up a seat, and making sure that the server has heard.
//!
//! `leave` has no answer, so a `ping` follows it: a `pong` with no error before it shows that the
//! seat is free. A new socket must first resume the seat, and says `away` straight after, so the
//! others see the player back only until the server has stored that.
//!
//! `leave` waits for the room to arrive. Sent along with the `join`, both could come late on an
//! abandoned socket, and give up a seat that the player had taken since.

use super::{Client, Failure, Goal, Line, Order, SILENCE};
use crate::protocol::{Millis, Refusal, RoomCode, Secret, ToClient, ToServer};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Leaving {
    /// This socket has yet to enter the room.
    Entering,
    /// With the id of the `leave`.
    Sent(u64),
    Done,
}

impl Client {
    /// A client that only gives up the seat which `secret` holds in that room. It retries through
    /// any outage, even while hidden, until [`Client::has_left`]. It has no news, and seats in
    /// other rooms are not touched. Drop it before entering the same room again.
    pub fn leaving(secret: Secret, code: RoomCode, now: Millis) -> Self {
        Self { leaving: Some(Leaving::Entering), ..Self::new(secret, Goal::Resume(code), now) }
    }

    /// Turns this client into one like [`Client::leaving`], which first tries the socket that it has.
    pub fn start_leaving(&mut self, now: Millis) {
        if self.leaving.is_some() {
            return;
        }
        if self.waiting().is_some() {
            // The server may have found a stranger just now, who should not be kept waiting.
            self.transmit(ToServer::Leave);
        }
        match (self.goal.clone(), self.line) {
            // There is no known seat to give up, or it is now another socket's.
            (Goal::Create(_), _) | (_, Line::Stopped(_)) => self.finish_leaving(),
            (Goal::Join(code) | Goal::Resume(code) | Goal::Watch(code), line) => {
                (self.goal, self.leaving) = (Goal::Resume(code), Some(Leaving::Entering));
                if let Line::InRoom { .. } = line {
                    self.line = Line::Joining { give_up: now + SILENCE };
                    self.send_leave();
                } else {
                    self.try_again(now);
                }
            }
        }
    }

    /// Whether a leaving client is done: the seat is given up, or it or its room had already gone.
    /// The status is then [`Stopped`](super::Status::Stopped). A leaving client stops without
    /// having left only if the server needs another version of the protocol.
    pub fn has_left(&self) -> bool {
        self.leaving == Some(Leaving::Done)
    }

    /// Sends `leave` if the client is in its room, and returns the last orders. Unlike
    /// [`Client::start_leaving`], it does not check that the message arrives.
    pub fn leave(mut self) -> Vec<Order> {
        self.send(ToServer::Leave);
        self.order(Order::Close);
        self.take_orders()
    }

    fn send_leave(&mut self) {
        let id = self.transmit(ToServer::Leave);
        self.leaving = Some(Leaving::Sent(id));
        self.ping();
    }

    pub(super) fn read_while_leaving(&mut self, message: &ToClient, now: Millis) {
        match (message, self.leaving) {
            (ToClient::Room(_), Some(Leaving::Entering)) => self.send_leave(),
            (ToClient::Pong, Some(Leaving::Sent(id))) => {
                let answered = self.pending.hear_pong();
                if answered.is_some_and(|ping| ping > id) {
                    self.finish_leaving();
                }
            }
            (&ToClient::Error { code, .. }, leaving) => match code {
                Refusal::AimIgnored => {}
                Refusal::NoSuchRoom | Refusal::SeatLost => self.finish_leaving(),
                // This is what a watcher, who has no seat, is told on trying to resume one.
                Refusal::OutOfPlace if leaving == Some(Leaving::Entering) => self.finish_leaving(),
                Refusal::UpdateNeeded => self.stop(Failure::Refused(code)),
                _ => self.lose_line(now),
            },
            _ => {}
        }
    }

    fn finish_leaving(&mut self) {
        self.leaving = Some(Leaving::Done);
        self.stop(Failure::Refused(Refusal::SeatLost));
    }
}
