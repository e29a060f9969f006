//! Requests that are sent from outside any room, each on a short connection of its own: to give up a
//! place, to be forgotten, or to read a rating.
//!
//! The first two kinds are kept in the saved [`Servers`] until their server has confirmed them, so
//! they outlast a restart.

use alkkagi_online::client::{Client, Goal, SocketEvent, Status};
use alkkagi_online::protocol::{Millis, Origin, RatingView};

use super::socket::Socket;
use crate::app::saves::{PendingRequest, Servers};
use crate::platform::Platform;

/// After this long, a server has freed an absent player's seat, or let the others go on.
const LEAVING_TRIED_FOR: Millis = 600_000;
/// The pause after forgetting has failed. Doubled each time, since the server may be gone for good.
const FIRST_PAUSE: Millis = 5_000;
const LONGEST_PAUSE: Millis = 600_000;

#[derive(Default)]
pub struct PendingRequests(Vec<Delivery>);

/// What has come of a request.
pub enum Outcome {
    Left(Origin),
    Forgotten,
    /// The first try has failed, and there will be more.
    NotForgottenYet(Origin),
    Rating(Origin, RatingView),
}

/// One request, on its way to its server.
struct Delivery {
    request: PendingRequest,
    client: Client,
    socket: Socket,
    /// When to give up leaving, or to try forgetting again.
    deadline: Option<Millis>,
    failures: u32,
}

impl PendingRequests {
    /// A request that fails is dropped, unless it is one of the [`Servers::pending_requests`].
    pub fn start(&mut self, request: PendingRequest, now: Millis) {
        if self.0.iter().all(|it| it.request != request) {
            let client = Client::new(request.secret, request.goal.clone(), now);
            let deadline =
                matches!(request.goal, Goal::Leave(_)).then_some(now + LEAVING_TRIED_FOR);
            self.0.push(Delivery {
                request,
                client,
                socket: Socket::default(),
                deadline,
                failures: 0,
            });
        }
    }

    /// Starts that server's leaves afresh, since the player is about to wait for them.
    pub fn retry_leaves(&mut self, server: &Origin, now: Millis) {
        for delivery in self
            .0
            .iter_mut()
            .filter(|it| it.request.server == *server && matches!(it.request.goal, Goal::Leave(_)))
        {
            delivery.client.try_again(now);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &PendingRequest> {
        self.0.iter().map(|it| &it.request)
    }

    /// A server that was asked to forget this player, and has not answered.
    pub fn unreachable_server(&self) -> Option<&Origin> {
        self.0.iter().find(|it| it.failures > 0).map(|it| &it.request.server)
    }

    pub fn next_timer(&self) -> Option<Millis> {
        self.0.iter().flat_map(|it| [it.client.next_tick(), it.deadline]).flatten().min()
    }

    pub fn run_timers(&mut self, now: Millis) {
        for delivery in &mut self.0 {
            delivery.client.tick(now);
        }
    }

    pub fn on_socket_event(&mut self, socket: u32, event: SocketEvent, now: Millis) {
        if let Some(delivery) = self.0.iter_mut().find(|it| it.socket.is(socket)) {
            delivery.client.handle_event(event, now);
        }
    }

    /// Removes the confirmed requests from `servers`, and sends the rest, except those that are `put_off`.
    pub fn run(
        &mut self,
        servers: &mut Servers,
        put_off: impl Fn(&PendingRequest) -> bool,
        now: Millis,
        platform: &mut dyn Platform,
    ) -> Vec<Outcome> {
        let outcomes = self.0.iter_mut().filter_map(|it| it.outcome(servers, now)).collect();
        let saved: Vec<_> =
            servers.pending_requests().filter(|request| !put_off(request)).collect();
        for mut ended in
            self.0.extract_if(.., |it| !it.is_looking_up() && !saved.contains(&it.request))
        {
            ended.socket.close(platform);
        }
        for request in saved {
            self.start(request, now);
        }
        for Delivery { request, client, socket, .. } in &mut self.0 {
            socket.flush(client, &request.server, platform);
        }
        outcomes
    }
}

impl Delivery {
    fn is_looking_up(&self) -> bool {
        let has_ended = matches!(self.client.status(), Status::Done | Status::Stopped(_));
        self.request.goal == Goal::LookUpRating && !has_ended
    }

    fn outcome(&mut self, servers: &mut Servers, now: Millis) -> Option<Outcome> {
        let (server, status) = (self.request.server.clone(), self.client.status());
        let is_due = self.deadline.take_if(|deadline| now >= *deadline).is_some();
        match (&self.request.goal, status) {
            (Goal::LookUpRating, _) => Some(Outcome::Rating(server, self.client.rating()?)),
            (goal, Status::Done) => {
                servers.mark_done(&self.request);
                Some(if *goal == Goal::Forget { Outcome::Forgotten } else { Outcome::Left(server) })
            }
            // A friend's device is no server once its room has closed, and then keeps nothing.
            (Goal::Forget, Status::Stopped(_)) if servers.nearby.contains(&server) => {
                servers.mark_done(&self.request);
                None
            }
            (Goal::Forget, Status::Stopped(_)) if is_due => {
                self.client.try_again(now);
                None
            }
            (Goal::Forget, Status::Stopped(_)) if self.deadline.is_none() => {
                self.deadline =
                    Some(now + (FIRST_PAUSE << self.failures.min(8)).min(LONGEST_PAUSE));
                self.failures += 1;
                (self.failures == 1).then_some(Outcome::NotForgottenYet(server))
            }
            (Goal::Leave(_), _) if is_due || matches!(status, Status::Stopped(_)) => {
                servers.mark_done(&self.request);
                None
            }
            _ => None,
        }
    }
}
