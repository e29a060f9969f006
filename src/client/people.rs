//! A client's part in names, a room's arrangements, quick match and parties.

use super::pending::MOST_KEPT;
use super::types::Outgoing;
use super::{Client, Failure, Goal, Line, Status};
use crate::game::Setup;
use crate::protocol::{
    Cause, Denial, Millis, Name, Notice, PeopleRequest, PeopleView, RatingView, Refusal, Secret,
};
use crate::room::Room;

/// What a client asks for in place of the room in its [`Goal::Create`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Queue,
    Party,
    Forget,
}

#[derive(Default)]
pub(super) struct People {
    pub name: Option<Name>,
    /// It ends when a room arrives.
    pub purpose: Option<Purpose>,
    pub view: Option<PeopleView>,
    /// As the server last said. It is `None` until the client has been in the queue.
    pub waiting: Option<usize>,
    pub rating: Option<RatingView>,
    /// Of the last error.
    pub cause: Option<Cause>,
    /// The ids of the latest arrangements.
    asked: Vec<u64>,
    denial: Option<Denial>,
}

impl People {
    /// Returns whether the error was about an arrangement.
    pub fn hear_error(&mut self, refusal: Refusal, id: Option<u64>) -> bool {
        let was_asked = id.is_some_and(|id| self.asked.contains(&id));
        if was_asked {
            self.denial = Some(self.cause.map_or(refusal.into(), Denial::from));
        }
        was_asked
    }
}

impl Client {
    /// A client that waits for a stranger, through any outage. It is out of the queue while hidden.
    pub fn queueing(secret: Secret, now: Millis) -> Self {
        Self::for_purpose(secret, Purpose::Queue, Room::rated_setup(), now)
    }

    pub fn hosting_party(secret: Secret, setup: Setup, now: Millis) -> Self {
        Self::for_purpose(secret, Purpose::Party, Room::party_setup(setup), now)
    }

    /// A client that only has its profile deleted. It stops, with [`Client::is_forgotten`] or without.
    pub fn forgetting(secret: Secret, now: Millis) -> Self {
        Self::for_purpose(secret, Purpose::Forget, Setup::default(), now)
    }

    /// The name that it goes by from now on, in any room that it is in already too.
    pub fn set_name(&mut self, name: Name) {
        let is_new = self.people.name.replace(name.clone()).as_ref() != Some(&name);
        if is_new && matches!(self.line, Line::InRoom { .. }) && self.has_people() {
            self.ask(PeopleRequest::Profile { name: Some(name) });
        }
    }

    /// Of the latest room. It is `None` on a server of the first release.
    pub fn people(&self) -> Option<&PeopleView> {
        self.people.view.as_ref()
    }

    /// How many are in the queue, while this client is.
    pub fn waiting(&self) -> Option<usize> {
        self.people
            .waiting
            .filter(|_| self.is_queueing() && matches!(self.line, Line::InRoom { .. }))
    }

    /// As of when it queued.
    pub fn rating(&self) -> Option<RatingView> {
        self.people.rating
    }

    pub fn is_forgotten(&self) -> bool {
        self.people.purpose == Some(Purpose::Forget) && self.people.rating.is_some()
    }

    /// What more the server said of the refusal that stopped the client.
    pub fn cause(&self) -> Option<Cause> {
        self.people.cause.filter(|_| matches!(self.line, Line::Stopped(Failure::Refused(_))))
    }

    /// Dropped unless the client is in its room.
    pub fn arrange(&mut self, request: PeopleRequest) {
        if self.status() == Status::Seated {
            self.ask(request);
        }
    }

    /// The latest refusal of an arrangement.
    pub fn take_denial(&mut self) -> Option<Denial> {
        self.people.denial.take()
    }

    pub(super) fn is_queueing(&self) -> bool {
        self.people.purpose == Some(Purpose::Queue)
    }

    /// Whether it keeps trying for as long as the server is out of reach.
    pub(super) fn is_lasting(&self) -> bool {
        self.goal.is_lasting() || self.is_queueing() && self.people.waiting.is_some()
    }

    /// What follows `hello`.
    pub(super) fn ask_for(&mut self, purpose: Purpose, setup: Setup) {
        let requests = match purpose {
            Purpose::Queue => vec![PeopleRequest::Profile { name: None }, PeopleRequest::Queue],
            Purpose::Party => vec![PeopleRequest::CreateParty(setup)],
            Purpose::Forget => vec![PeopleRequest::Forget],
        };
        self.orders.extend(requests.into_iter().map(|request| (Outgoing::People(request), None)));
    }

    pub(super) fn read_notice(&mut self, notice: &Notice, now: Millis) {
        match *notice {
            Notice::Waiting { count } if self.is_queueing() => {
                self.people.waiting = Some(count);
                self.settle_in(now);
            }
            Notice::Profile { rating, .. } => self.people.rating = Some(rating),
            _ => {}
        }
        if self.is_forgotten() {
            self.stop(Failure::Refused(Refusal::SeatLost));
        }
    }

    fn for_purpose(secret: Secret, purpose: Purpose, setup: Setup, now: Millis) -> Self {
        let mut client = Self::new(secret, Goal::Create(setup), now);
        client.people.purpose = Some(purpose);
        client
    }

    fn has_people(&self) -> bool {
        self.people.view.is_some() || self.is_queueing()
    }

    fn ask(&mut self, request: PeopleRequest) {
        self.last_id += 1;
        self.orders.push((Outgoing::People(request), Some(self.last_id)));
        if self.people.asked.len() == MOST_KEPT {
            self.people.asked.remove(0);
        }
        self.people.asked.push(self.last_id);
    }
}
