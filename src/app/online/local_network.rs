//! Whether a server is on the local network, which some systems ask the player about.

use alkkagi_online::protocol::Origin;
use url::{Host, Url};

/// Judged by the address alone. The device itself does not count, since it needs no permission.
pub fn is_on_local_network(server: &Origin) -> bool {
    match Url::parse(&server.socket_url()).as_ref().ok().and_then(Url::host) {
        Some(Host::Ipv4(address)) => address.is_private() || address.is_link_local(),
        Some(Host::Ipv6(address)) => address.is_unique_local() || address.is_unicast_link_local(),
        Some(Host::Domain(name)) => {
            let last_label = name.trim_end_matches('.').rsplit_once('.').map(|(_, last)| last);
            last_label.map_or(name != "localhost", |last| ["local", "lan"].contains(&last))
        }
        None => false,
    }
}
