//! The small queue of messages on their way to one socket. Nobody ever waits on it: what has been
//! overtaken is dropped from it, and a client that still lets it fill is dropped too.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use std::time::Duration;

use alkkagi_online::protocol::{Refusal, RoomView, ToClient};
use alkkagi_online::room::Socket;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use futures_util::future::poll_immediate;
use tokio::time::timeout;

use crate::lock::lock;
use crate::metrics::Metrics;

/// A write waits only once the system's own buffer is full, which no game comes near.
const LONGEST_WRITE: Duration = Duration::from_secs(2);

pub enum Item {
    Message(ToClient),
    /// An aim or a reaction, whose text all its readers share.
    Passing(Utf8Bytes),
    /// An error, after which the socket closes.
    Close(Refusal),
}

impl Item {
    fn room(&self) -> Option<&RoomView> {
        match self {
            Self::Message(ToClient::Room(room)) => Some(room),
            _ => None,
        }
    }

    fn is_passing(&self) -> bool {
        matches!(self, Self::Passing(_))
    }
}

#[derive(Default)]
struct Queue {
    items: VecDeque<Item>,
    size: usize,
    has_overflowed: bool,
    reader: Option<Waker>,
}

impl Queue {
    /// A room replaces the one before it unless that shows another turn, which a client would animate.
    fn push(&mut self, item: Item) {
        let moment = |room: &RoomView| (room.code.clone(), room.game, room.turn, room.phase);
        let last_room = self.items.iter_mut().rfind(|queued| queued.room().is_some());
        match last_room.filter(|old| old.room().map(moment) == item.room().map(moment)) {
            Some(old) => *old = item,
            None if self.has_overflowed => {}
            None => self.items.push_back(item),
        }
        if self.items.len() > self.size {
            self.keep_what_is_needed();
            self.has_overflowed |= self.items.len() > self.size;
        }
    }

    /// A client that has fallen behind can do without what is passing, and with only the newest room.
    fn keep_what_is_needed(&mut self) {
        let mut rooms_left = self.items.iter().filter_map(Item::room).count();
        self.items.retain(|item| {
            rooms_left -= usize::from(item.room().is_some());
            if item.room().is_some() { rooms_left == 0 } else { !item.is_passing() }
        });
    }
}

#[derive(Clone)]
pub struct Outbox(Arc<Mutex<Queue>>);

impl Outbox {
    pub fn new(size: usize) -> Self {
        Self(Arc::new(Queue { size, ..Queue::default() }.into()))
    }

    /// Waits for the next item. Cancelling the wait loses nothing.
    pub fn next(&self) -> impl Future<Output = Item> {
        std::future::poll_fn(|context| {
            let mut queue = lock(&self.0);
            queue.items.pop_front().map(Poll::Ready).unwrap_or_else(|| {
                queue.reader.get_or_insert_with(|| context.waker().clone());
                Poll::Pending
            })
        })
    }

    /// Writes an item just taken from the queue, and breaks if the socket is done with.
    pub async fn deliver(
        &self,
        item: Item,
        socket: &mut WebSocket,
        metrics: &Metrics,
    ) -> ControlFlow<()> {
        // Nearly every write is done at once, and needs no timer.
        let mut writing = pin!(write(item, socket, metrics));
        let written = match poll_immediate(&mut writing).await {
            Some(written) => Ok(written),
            None => Box::pin(timeout(LONGEST_WRITE, writing)).await,
        };
        match written {
            Ok(written) if !lock(&self.0).has_overflowed => {
                written.unwrap_or(ControlFlow::Break(()))
            }
            _ => {
                metrics.slow_clients.inc();
                ControlFlow::Break(())
            }
        }
    }

    fn push(&self, item: Item) {
        let mut queue = lock(&self.0);
        queue.push(item);
        if let Some(reader) = queue.reader.take() {
            reader.wake();
        }
    }
}

impl PartialEq for Outbox {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Socket for Outbox {
    fn send(&self, message: ToClient) {
        self.push(Item::Message(message));
    }

    fn send_to_all<'a>(sockets: impl Iterator<Item = &'a Self>, message: &ToClient) {
        let text = Utf8Bytes::from(message.to_json());
        sockets.for_each(|socket| socket.push(Item::Passing(text.clone())));
    }

    fn close(&self, reason: Refusal) {
        self.push(Item::Close(reason));
    }
}

async fn write(
    item: Item,
    socket: &mut WebSocket,
    metrics: &Metrics,
) -> Result<ControlFlow<()>, axum::Error> {
    let (message, closes_for) = match item {
        Item::Passing(text) => {
            return socket.send(Message::Text(text)).await.map(ControlFlow::Continue);
        }
        Item::Message(message) => (message, None),
        Item::Close(reason) => (reason.into(), Some(reason.code())),
    };
    if let ToClient::Error { refusal, .. } = message {
        metrics.refused(refusal.code());
    }
    socket.send(Message::text(message.to_json())).await?;
    let Some(reason) = closes_for else { return Ok(ControlFlow::Continue(())) };
    let code = match reason {
        Refusal::Restarting => close_code::RESTART,
        Refusal::TooLarge => close_code::SIZE,
        _ => close_code::POLICY,
    };
    let frame = CloseFrame { code, reason: reason.name().into() };
    socket.send(Message::Close(Some(frame))).await.map(ControlFlow::Break)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alkkagi_online::protocol::Invite;
    use alkkagi_online::room::Room;
    use alkkagi_rules::game::Setup;
    use alkkagi_test_support::visitor;

    fn room(seq: u64, turn: usize) -> ToClient {
        let invite = Invite { server: "home.test".parse().unwrap(), code: "K7MP".parse().unwrap() };
        let host = visitor(0);
        let view = Room::new(Setup::default(), &host).view(host.id, &invite, 0);
        ToClient::Room(RoomView { seq, turn, ..view.unwrap() }.into())
    }

    fn queued(
        size: usize,
        messages: impl IntoIterator<Item = ToClient>,
    ) -> (Vec<Option<u64>>, bool) {
        let outbox = Outbox::new(size);
        for message in messages {
            outbox.send(message);
        }
        let queue = lock(&outbox.0);
        (queue.items.iter().map(|item| Some(item.room()?.seq)).collect(), queue.has_overflowed)
    }

    #[test]
    fn a_room_replaces_one_of_the_same_turn_and_no_other() {
        let messages = [room(1, 0), room(2, 1), ToClient::Pong, room(3, 1), room(4, 2)];
        assert_eq!(queued(32, messages), (vec![Some(1), Some(3), None, Some(4)], false));
    }

    #[test]
    fn a_full_queue_keeps_its_answers_and_the_newest_room() {
        let messages = [room(1, 0), ToClient::Pong, room(2, 1), room(3, 2)];
        assert_eq!(queued(3, messages), (vec![None, Some(3)], false));
        assert!(queued(3, vec![ToClient::Pong; 4]).1);
    }
}
