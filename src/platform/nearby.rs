//! The server of a nearby room, as a native platform runs it.

#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use alkkagi_online::hosting::{HostOrder, HostStatus};
use alkkagi_server::nearby::{Host, Network};

use super::Event;
use crate::strings::words_for_pages;

pub struct Nearby {
    host: Host,
    reports: Receiver<HostStatus>,
}

impl Nearby {
    /// Nothing runs until the first order.
    pub fn new(folder: &Path, wake: fn()) -> Self {
        let (sender, reports) = mpsc::channel();
        let host = Host::new(folder, Network::find, words_for_pages, move |status| {
            _ = sender.send(status);
            wake();
        });
        Self { host, reports }
    }

    pub fn carry_out(&mut self, order: HostOrder) {
        match order {
            HostOrder::Listen(secret) => self.host.listen(secret),
            HostOrder::Pause => self.host.pause(),
            HostOrder::Close => self.host.close(),
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.reports.try_iter().map(Event::Host)
    }
}
