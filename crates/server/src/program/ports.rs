//! Listening, with words for why a port cannot be had.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use super::options::Options;

/// Connections that may wait to be accepted.
const BACKLOG: i32 = 1024;

pub fn listen(options: &Options) -> Result<TcpListener, String> {
    match options.listen {
        Some(address) => bind(address),
        // Some machines have no IPv6.
        None if options.domain.is_some() => bind((Ipv6Addr::UNSPECIFIED, 443).into())
            .or_else(|_| bind((Ipv4Addr::UNSPECIFIED, 443).into())),
        None => bind((Ipv4Addr::LOCALHOST, 8080).into()),
    }
    .map_err(|why| format!("{why}, or choose another address with --listen or ALKKAGI_LISTEN"))
}

pub fn bind(address: SocketAddr) -> Result<TcpListener, String> {
    try_to_bind(address).map_err(|error| {
        let advice = match error.kind() {
            io::ErrorKind::PermissionDenied => {
                "a port below 1024 needs permission, so run `sudo setcap cap_net_bind_service=+ep alkkagi-server`"
            }
            io::ErrorKind::AddrInUse => "stop the program that has it",
            _ => "check that this machine has that address",
        };
        format!("cannot listen on {address}: {error}; {advice}")
    })
}

fn try_to_bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // Systems differ on whether IPv6's "every address" takes in IPv4's.
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows this would let another program take the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}
