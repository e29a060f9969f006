//! Being in a nearby room that this device serves. The app is that server's client like any other.
//! What the server should be doing follows from the connection and the seat, and is never kept.

use alkkagi_online::client::Goal;
use alkkagi_online::hosting::{HostOrder, HostStatus};
use alkkagi_online::protocol::{Origin, Secret};

use super::connection::Host;
use super::{Connection, Online, RoomEvent};
use crate::app::profile::Profile;
use crate::platform::{CAN_HOST, Platform};

impl Online {
    /// Makes a new room on this device. There is only ever one, so the new room replaces any other.
    pub fn host(&mut self, goal: Goal, profile: &mut Profile, platform: &mut dyn Platform) {
        let unknown: Origin = "localhost".parse().expect("it is an address");
        let secret = Secret(platform.entropy());
        self.connect(unknown, secret, Host::ThisDevice(None), goal, profile, platform);
    }

    /// Whether this device is serving a room, or trying to.
    pub fn is_hosting(&self) -> bool {
        matches!(self.host_order, HostOrder::Listen(_))
    }

    pub fn on_host_status(&mut self, status: HostStatus) {
        if status == HostStatus::CannotSave {
            return self.events.push(RoomEvent::NotSaved);
        }
        let is_hosting = self.is_hosting();
        if let Some(connection) =
            self.connection.as_mut().filter(|it| is_hosting && it.is_hosted_here())
        {
            match status {
                HostStatus::Vpn(is_up) => connection.has_vpn = is_up,
                _ => connection.set_host_status(Some(status)),
            }
        }
    }

    /// Makes the next [`Online::update_host`] order the server to listen afresh, and so to report again.
    pub(super) fn restart_host(&mut self) {
        if self.is_hosting() {
            self.host_order = HostOrder::Pause;
        }
    }

    /// Tells the server whether to listen, pause or close.
    ///
    /// A hidden app may be suspended at any moment, so a game stops with it and costs nobody a turn.
    /// A lobby stays open for as long as the system allows, since its host may be sending the link.
    pub(super) fn update_host(&mut self, profile: &Profile, platform: &mut dyn Platform) {
        let own = self.connection.as_ref().filter(|it| it.is_hosted_here() && !it.has_stopped());
        let kept_secret = || profile.servers.seat.as_ref()?.own_secret;
        let order = match own.map(|it| it.client.secret()).or_else(kept_secret) {
            None => HostOrder::Close,
            _ if self.connection.is_none() => HostOrder::Pause,
            _ if self.is_hidden && !own.is_some_and(Connection::is_between_games) => {
                HostOrder::Pause
            }
            Some(secret) => HostOrder::Listen(secret),
        };
        if order == self.host_order {
            return;
        }
        self.host_order = order;
        platform.host(order);
        if let Some(connection) = self.connection.as_mut().filter(|it| it.is_hosted_here()) {
            connection.has_vpn = false;
            connection.set_host_status(None);
        }
    }
}

impl Connection {
    pub fn is_hosted_here(&self) -> bool {
        CAN_HOST && self.host != Host::Remote
    }

    /// Why this device cannot serve its room just now.
    pub fn host_trouble(&self) -> Option<&HostStatus> {
        match &self.host {
            Host::ThisDevice(Some(HostStatus::Listening(_))) | Host::Remote => None,
            Host::ThisDevice(trouble) => trouble.as_ref(),
        }
    }

    /// Whether this device's server has yet to listen. Until then the client does not try to connect,
    /// and so cannot give up.
    pub(super) fn is_waiting_for_own_server(&self) -> bool {
        !matches!(self.host, Host::Remote | Host::ThisDevice(Some(HostStatus::Listening(_))))
    }

    /// Tells the system the link of the room that we host, once it is known and whenever it changes.
    pub(super) fn announce(&self, event: &RoomEvent, platform: &mut dyn Platform) {
        if matches!(event, RoomEvent::Entered | RoomEvent::Moved)
            && let Some(seat) = self.held_seat().filter(|_| self.is_hosted_here())
        {
            platform.announce_room(&seat.link.to_string());
        }
    }

    fn set_host_status(&mut self, status: Option<HostStatus>) {
        if let Some(HostStatus::Listening(address)) = &status {
            self.move_to(address);
        }
        self.host = Host::ThisDevice(status);
        // A socket to an address that has gone would not be seen to close.
        if !self.has_stopped() {
            self.reconnect();
        }
    }
}
