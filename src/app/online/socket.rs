//! One client's use of the platform's socket.

use alkkagi_online::client::{Client, SocketOrder};
use alkkagi_online::protocol::Origin;

use crate::platform::Platform;

#[derive(Default)]
pub struct Socket {
    /// The platform's number for it. Events from any other socket are stale.
    number: Option<u32>,
}

impl Socket {
    pub fn is(&self, number: u32) -> bool {
        self.number == Some(number)
    }

    pub fn flush(&mut self, client: &mut Client, server: &Origin, platform: &mut dyn Platform) {
        let orders = client.take_orders();
        if !orders.is_empty() {
            self.carry_out(orders, &client.socket_url(server), platform);
        }
    }

    pub fn carry_out(&mut self, orders: Vec<SocketOrder>, url: &str, platform: &mut dyn Platform) {
        for order in orders {
            match order {
                SocketOrder::Open => self.number = Some(platform.connect(url)),
                SocketOrder::Send(text) => platform.send(&text),
                SocketOrder::Close => {
                    self.number = None;
                    platform.disconnect();
                }
            }
        }
    }
}
