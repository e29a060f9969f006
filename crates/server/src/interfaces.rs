//! Which of this device's addresses others can reach.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr};

use if_addrs::Interface;
use ipnet::Ipv4Net;

/// How the names of local networks' interfaces begin, the likeliest first. A VPN or mobile data has
/// a private address too, so only the name tells them apart. A hotspot comes first, since it is
/// turned on when the Wi-Fi will not do.
const LOCAL_NAMES: &[&str] = &[
    // Android's hotspots.
    "ap",
    "softap",
    "swlan",
    // Wi-Fi on Android, Linux and Windows.
    "wl",
    "wi-fi",
    "wifi",
    // Wires, and Wi-Fi on Apple's systems.
    "eth",
    "en",
    "lan",
    "이더넷",
    "rndis",
    "ncm",
    "usb",
    // An iPhone's hotspot. On a Mac it may be for virtual machines, so it comes late.
    "bridge",
    "br0",
];

/// How the names of VPNs' interfaces begin. Apple's systems always have some, but with no IPv4 address.
const VPN_NAMES: &[&str] = &["tun", "utun", "tap", "wg", "tailscale", "nordlynx"];

/// Not private by the letter, but large Wi-Fi networks use it as if it were.
const SHARED_ADDRESSES: Ipv4Net = Ipv4Net::new_assert(Ipv4Addr::new(100, 64, 0, 0), 10);

/// What a nearby room needs to know of this device's networks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Network {
    /// The address on a Wi-Fi, a hotspot or a wire that is not open to the internet.
    pub address: Option<Ipv4Addr>,
    /// Under a VPN, a phone may drop whatever reaches the app by another interface.
    pub has_vpn: bool,
}

impl Network {
    pub fn find() -> Self {
        let all = working_interfaces();
        let has_vpn = all.iter().any(|it| is_vpn(&it.name, it.ip()));
        Self { address: choose_local(&shared_with_others(all)), has_vpn }
    }
}

/// As [`Network::address`], or else any address but this device's own.
pub fn best_address() -> Option<Ipv4Addr> {
    let all = shared_with_others(working_interfaces());
    choose_local(&all).or(all.first().map(|(_, address)| *address))
}

fn working_interfaces() -> Vec<Interface> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    all.filter(|it| it.is_oper_up() && !it.is_loopback()).collect()
}

fn is_vpn(name: &str, address: IpAddr) -> bool {
    address.is_ipv4() && VPN_NAMES.iter().any(|start| name.to_lowercase().starts_with(start))
}

/// The name and IPv4 address of each interface that is not a link to one other machine.
fn shared_with_others(interfaces: Vec<Interface>) -> Vec<(String, Ipv4Addr)> {
    let with_address =
        interfaces.into_iter().filter(|it| !it.is_p2p()).filter_map(|it| match it.ip() {
            IpAddr::V4(address) => Some((it.name.to_lowercase(), address)),
            IpAddr::V6(_) => None,
        });
    with_address.collect()
}

/// Of two of a kind the later wins, because some phones' hotspot is `wlan1` beside `wlan0`.
fn choose_local(interfaces: &[(String, Ipv4Addr)]) -> Option<Ipv4Addr> {
    let ranked = interfaces.iter().filter_map(|(name, address)| {
        let rank = LOCAL_NAMES.iter().position(|start| name.starts_with(start))?;
        let is_private = address.is_private() || SHARED_ADDRESSES.contains(address);
        is_private.then_some((rank, Reverse(name), *address))
    });
    ranked.min().map(|(.., address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The interface at place `n` has the address 10.0.0.n.
    fn chosen<'a>(names: &[&'a str]) -> Option<&'a str> {
        let numbered = names.iter().zip(0..).map(|(it, n)| (it.to_string(), [10, 0, 0, n].into()));
        choose_local(&numbered.collect::<Vec<_>>()).map(|it| names[usize::from(it.octets()[3])])
    }

    #[test]
    fn a_hotspot_comes_before_wi_fi_and_a_vpn_or_mobile_data_is_never_chosen() {
        let others = [
            "tun0",
            "utun3",
            "wg0",
            "ipsec1",
            "rmnet_data0",
            "v4-rmnet0",
            "ccmni0",
            "pdp_ip0",
            "seth_lte0",
            "wwan0",
            "docker0",
            "br-1f2e",
            "veth9",
            "vethernet (wsl)",
            "tailscale0",
        ];
        assert_eq!(chosen(&others), None);
        for (names, best) in [
            (["eth0", "wlan0"], "wlan0"),
            (["wlan0", "swlan0"], "swlan0"),
            (["wlan0", "wlan1"], "wlan1"),
            (["bridge100", "en0"], "en0"),
            (["bridge100", "awdl0"], "bridge100"),
        ] {
            assert_eq!(chosen(&[others.as_slice(), &names].concat()), Some(best));
        }
    }

    #[test]
    fn a_vpn_is_a_tunnel_with_an_ipv4_address() {
        let [v4, v6] = ["10.8.0.2", "fe80::1"].map(|it| it.parse().unwrap());
        assert!(["tun0", "utun3", "wg0-mullvad", "NordLynx"].iter().all(|it| is_vpn(it, v4)));
        assert!(!["wlan0", "rmnet_data0", "pdp_ip0"].iter().any(|it| is_vpn(it, v4)));
        assert!(!is_vpn("utun0", v6));
    }

    #[test]
    fn an_address_that_the_internet_can_reach_is_not_local() {
        assert_eq!(choose_local(&[("eth0".into(), [203, 0, 113, 5].into())]), None);
    }
}
