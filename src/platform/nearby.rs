//! The server of a nearby room, as a native platform runs it.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use alkkagi_server::nearby::{Host, Status};

use super::{Event, HostOrder, HostStatus};
use crate::strings::words_for_pages;

pub struct Nearby {
    host: Host,
    reports: Receiver<Status>,
}

impl Nearby {
    /// Nothing runs until the first order.
    pub fn new(folder: &Path, wake: fn()) -> Self {
        let (sender, reports) = mpsc::channel();
        let host = Host::new(folder, words_for_pages, move |status| {
            _ = sender.send(status);
            wake();
        });
        Self { host, reports }
    }

    pub fn obey(&mut self, order: HostOrder) {
        match order {
            HostOrder::Listen => self.host.listen(),
            HostOrder::Pause => self.host.pause(),
            HostOrder::Close => self.host.close(),
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.reports.try_iter().map(|status| {
            Event::Host(match status {
                Status::Listening(address) => HostStatus::Listening(address),
                Status::NoNetwork => HostStatus::NoNetwork,
                Status::Failed => HostStatus::Failed,
            })
        })
    }
}
