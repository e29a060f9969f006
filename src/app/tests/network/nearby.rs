//! The pretend server, as a phone's own: it listens only when told to, and only at that phone's address.

use alkkagi_online::hosting::{HostOrder, HostStatus};
use alkkagi_online::protocol::{Origin, Refusal, Secret};
use alkkagi_test_support::server::player_with;

use super::World;
use crate::platform::Event;

pub(super) struct Hotspot {
    phone: usize,
    /// `None` with no Wi-Fi.
    address: Option<Origin>,
    /// The host's secret, while it listens.
    listening_for: Option<Secret>,
}

impl Hotspot {
    pub fn answers(&self, url: &str) -> bool {
        self.listening_for.is_some()
            && self.address.as_ref().is_some_and(|it| url.starts_with(&it.socket_url()))
    }
}

impl World {
    /// Puts that phone on a Wi-Fi, or takes it off.
    pub fn set_wifi(&mut self, phone: usize, address: Option<&str>) {
        let address = address.map(|it| it.parse().unwrap());
        let listening_for = self.hotspot.as_ref().and_then(|it| it.listening_for);
        self.hotspot = Some(Hotspot { phone, address, listening_for });
        self[phone].platform.host_orders.extend(listening_for.map(HostOrder::Listen));
    }

    pub fn is_listening(&self) -> bool {
        self.hotspot.as_ref().is_some_and(|it| it.listening_for.is_some())
    }

    pub(super) fn nearby_address(&self) -> Option<Origin> {
        self.hotspot.as_ref()?.address.clone()
    }

    /// A phone that has not been given a Wi-Fi has none.
    pub(super) fn carry_out_host_orders(&mut self, phone: usize) {
        for order in std::mem::take(&mut self.devices[phone].phone.platform.host_orders) {
            let mut address = None;
            let secret = if let HostOrder::Listen(secret) = order { Some(secret) } else { None };
            if let Some(hotspot) = self.hotspot.as_mut().filter(|it| it.phone == phone) {
                hotspot.listening_for = secret;
                address = hotspot.address.clone();
                let is_closing = order == HostOrder::Close;
                let reason = if is_closing { Refusal::NoSuchRoom } else { Refusal::Restarting };
                self.server.close_rooms();
                self.serve(|server, world| server.close_sockets(reason, world));
                self.room.take_if(|_| is_closing);
                if let Some((address, secret)) = address.as_ref().zip(secret) {
                    let kept = self.room.take().filter(|it| it.is_hosted_by(player_with(secret)));
                    self.room = kept.map(|it| it.hosted_at(address).with_fresh_clock(self.now));
                }
            }
            if secret.is_some() {
                let status = address.map_or(HostStatus::NoNetwork, HostStatus::Listening);
                self[phone].platform.events.push(Event::Host(status));
            }
        }
    }
}
