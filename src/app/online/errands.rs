//! Short connections beside the room's: to give up a place, to be forgotten, or to read a rating.
//!
//! What servers are owed is kept in the saved [`Servers`], so it outlasts a restart. Each debt has
//! an errand until its server has confirmed it.

use alkkagi_online::client::{Client, Goal, SocketEvent, Status};
use alkkagi_online::protocol::{Millis, Origin, RatingView};

use super::socket::Socket;
use crate::app::saves::{Servers, Task};
use crate::platform::Platform;

/// After this long, a server has freed an absent player's seat, or let the others go on.
const LEAVING_TRIED_FOR: Millis = 600_000;
/// The pause after forgetting has failed. It doubles each time, since the server may be gone for good.
const FIRST_PAUSE: Millis = 5_000;
const LONGEST_PAUSE: Millis = 600_000;

#[derive(Default)]
pub struct Errands(Vec<Errand>);

/// What has come of an errand.
pub enum Report {
    Left(Origin),
    Forgotten,
    /// The first try has failed, and there will be more.
    NotForgottenYet(Origin),
    Rating(Origin, RatingView),
}

struct Errand {
    task: Task,
    client: Client,
    socket: Socket,
    /// When to give up leaving, or to try forgetting again.
    alarm: Option<Millis>,
    failures: u32,
}

impl Errands {
    /// `task` is dropped if it fails, unless it is one of the [`Servers::debts`].
    pub fn start(&mut self, task: Task, now: Millis) {
        if self.0.iter().all(|errand| errand.task != task) {
            let client = Client::new(task.secret, task.goal.clone(), now);
            let alarm = matches!(task.goal, Goal::Leave(_)).then_some(now + LEAVING_TRIED_FOR);
            self.0.push(Errand { task, client, socket: Socket::default(), alarm, failures: 0 });
        }
    }

    /// Starts that server's errands afresh, since the player is about to wait for them.
    pub fn hurry(&mut self, server: &Origin, now: Millis) {
        for errand in self
            .0
            .iter_mut()
            .filter(|it| it.task.server == *server && matches!(it.task.goal, Goal::Leave(_)))
        {
            errand.client.try_again(now);
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.0.iter().map(|errand| &errand.task)
    }

    /// A server that has yet to confirm that it has forgotten us, though it has been tried.
    pub fn out_of_reach(&self) -> Option<&Origin> {
        self.0.iter().find(|errand| errand.failures > 0).map(|errand| &errand.task.server)
    }

    pub fn next_timer(&self) -> Option<Millis> {
        self.0.iter().flat_map(|errand| [errand.client.next_tick(), errand.alarm]).flatten().min()
    }

    pub fn run_timers(&mut self, now: Millis) {
        for errand in &mut self.0 {
            errand.client.tick(now);
        }
    }

    pub fn on_socket_event(&mut self, socket: u32, event: SocketEvent, now: Millis) {
        if let Some(errand) = self.0.iter_mut().find(|errand| errand.socket.is(socket)) {
            errand.client.hear(event, now);
        }
    }

    /// Settles the debts that have been paid, and works on the rest but for those that are `put_off`.
    pub fn run(
        &mut self,
        servers: &mut Servers,
        put_off: impl Fn(&Task) -> bool,
        now: Millis,
        platform: &mut dyn Platform,
    ) -> Vec<Report> {
        let reports = self.0.iter_mut().filter_map(|errand| errand.report(servers, now)).collect();
        let debts: Vec<_> = servers.debts().filter(|debt| !put_off(debt)).collect();
        for mut ended in
            self.0.extract_if(.., |it| !it.is_looking_up() && !debts.contains(&it.task))
        {
            ended.socket.close(platform);
        }
        for debt in debts {
            self.start(debt, now);
        }
        for Errand { task, client, socket, .. } in &mut self.0 {
            socket.flush(client, &task.server, platform);
        }
        reports
    }
}

impl Errand {
    fn is_looking_up(&self) -> bool {
        let has_ended = matches!(self.client.status(), Status::Done | Status::Stopped(_));
        self.task.goal == Goal::LookUpRating && !has_ended
    }

    fn report(&mut self, servers: &mut Servers, now: Millis) -> Option<Report> {
        let (server, status) = (self.task.server.clone(), self.client.status());
        let has_rung = self.alarm.take_if(|alarm| now >= *alarm).is_some();
        match (&self.task.goal, status) {
            (Goal::LookUpRating, _) => Some(Report::Rating(server, self.client.rating()?)),
            (goal, Status::Done) => {
                servers.settle(&self.task);
                Some(if *goal == Goal::Forget { Report::Forgotten } else { Report::Left(server) })
            }
            // A friend's device is no server once its room has closed, and then keeps nothing.
            (Goal::Forget, Status::Stopped(_)) if servers.nearby.contains(&server) => {
                servers.settle(&self.task);
                None
            }
            (Goal::Forget, Status::Stopped(_)) if has_rung => {
                self.client.try_again(now);
                None
            }
            (Goal::Forget, Status::Stopped(_)) if self.alarm.is_none() => {
                self.alarm = Some(now + (FIRST_PAUSE << self.failures.min(8)).min(LONGEST_PAUSE));
                self.failures += 1;
                (self.failures == 1).then_some(Report::NotForgottenYet(server))
            }
            (Goal::Leave(_), _) if has_rung || matches!(status, Status::Stopped(_)) => {
                servers.settle(&self.task);
                None
            }
            _ => None,
        }
    }
}
