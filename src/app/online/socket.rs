//! One client's socket on the platform.

use alkkagi_online::client::{Client, SocketOrder};
use alkkagi_online::protocol::Origin;

use crate::platform::Platform;

#[derive(Default)]
pub struct Socket {
    /// The platform's number for the socket, while one is open.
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
            match (order, self.number) {
                (SocketOrder::Open, _) => {
                    self.close(platform);
                    self.number = Some(platform.connect(url));
                }
                (SocketOrder::Send(text), Some(number)) => platform.send(number, &text),
                (SocketOrder::Send(_), None) => {}
                (SocketOrder::Close, _) => self.close(platform),
            }
        }
    }

    pub fn close(&mut self, platform: &mut dyn Platform) {
        if let Some(number) = self.number.take() {
            platform.disconnect(number);
        }
    }
}
