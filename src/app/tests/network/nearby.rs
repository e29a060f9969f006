//! The pretend server, as a phone's own: it listens only when told to, and only at that phone's address.

use alkkagi_online::protocol::{Origin, Refusal};

use super::World;
use crate::platform::{Event, HostOrder, HostStatus};

pub(super) struct Hotspot {
    phone: usize,
    /// `None` with no Wi-Fi.
    address: Option<Origin>,
    is_listening: bool,
}

impl Hotspot {
    pub fn answers(&self, url: &str) -> bool {
        self.is_listening
            && self.address.as_ref().is_some_and(|it| url.starts_with(&it.socket_url()))
    }
}

impl World {
    /// Puts that phone on a Wi-Fi, or takes it off.
    pub fn set_wifi(&mut self, phone: usize, address: Option<&str>) {
        let (address, is_listening) = (address.map(|it| it.parse().unwrap()), self.is_listening());
        self.hotspot = Some(Hotspot { phone, address, is_listening });
        if is_listening {
            self[phone].platform.host_orders.push(HostOrder::Listen);
        }
    }

    pub fn is_listening(&self) -> bool {
        self.hotspot.as_ref().is_some_and(|it| it.is_listening)
    }

    pub(super) fn nearby_address(&self) -> Option<Origin> {
        self.hotspot.as_ref()?.address.clone()
    }

    /// A phone that has not been given a Wi-Fi has none.
    pub(super) fn obey_host(&mut self, phone: usize) {
        for order in std::mem::take(&mut self.devices[phone].phone.platform.host_orders) {
            let mut address = None;
            if let Some(hotspot) = self.hotspot.as_mut().filter(|it| it.phone == phone) {
                hotspot.is_listening = order == HostOrder::Listen;
                address = hotspot.address.clone();
                let is_closing = order == HostOrder::Close;
                self.stop_server(if is_closing {
                    Refusal::NoSuchRoom
                } else {
                    Refusal::Restarting
                });
                self.room = self.room.take().filter(|_| !is_closing).map(|room| match &address {
                    Some(address) if order == HostOrder::Listen => {
                        room.hosted_at(address).with_fresh_clock(self.now)
                    }
                    _ => room,
                });
            }
            if order == HostOrder::Listen {
                let status = address.map_or(HostStatus::NoNetwork, HostStatus::Listening);
                self[phone].platform.events.push(Event::Host(status));
            }
        }
    }
}
