//! Giving up a seat, and making sure that the server has heard.
//!
//! `leave` has no answer, so a `ping` follows it: a `pong` with no error before it shows that the
//! seat is free. A new socket must first resume the seat, and says `away` straight after, so the
//! others see the player back only until the server has stored that.
//!
//! `leave` waits for the room to arrive. Sent along with the `join`, both could come late on an
//! abandoned socket, and give up a seat that the player had taken since.

use super::{Client, Failure, SocketOrder, State};
use crate::protocol::{Millis, Refusal, ToClient, ToServer};

impl Client {
    /// Leaves the room or the queue if the socket is up, and closes it. The `leave` may be lost, so
    /// a client with [`Goal::Leave`](super::Goal::Leave) should follow.
    pub fn leave(mut self) -> Vec<SocketOrder> {
        if matches!(self.state, State::Open { .. }) {
            self.transmit(&ToServer::Leave);
        }
        self.orders.push(SocketOrder::Close);
        self.orders
    }

    pub(super) fn read_while_leaving(&mut self, message: &ToClient, now: Millis) {
        match *message {
            ToClient::Room(_) if !self.has_sent_leave => {
                self.has_sent_leave = true;
                self.transmit(&ToServer::Leave);
                self.ping();
            }
            ToClient::Pong if self.has_sent_leave => self.close(State::Done),
            ToClient::Error { refusal, .. } => match refusal.code() {
                Refusal::NoSuchRoom | Refusal::SeatLost => self.close(State::Done),
                // This is what a watcher, who has no seat, is told on trying to resume one.
                Refusal::OutOfPlace if !self.has_sent_leave => self.close(State::Done),
                Refusal::UpdateNeeded => self.close(State::Stopped(Failure::Refused(refusal))),
                _ => self.retry(now),
            },
            _ => {}
        }
    }
}
