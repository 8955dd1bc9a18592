//! Addresses: the one that a player typed, and this machine's own.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

/// The UDP port of an address that names none.
pub const DEFAULT_PORT: u16 = 7420;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("{0:?} is no address: write it like 192.168.1.20:{DEFAULT_PORT}")]
    Malformed(String),
    #[error("no machine called {0} was found")]
    NotFound(String),
}

/// Reads `ADDRESS[:PORT]`. A host name is looked up, which may take a while.
pub fn resolve(text: &str) -> Result<SocketAddr, AddressError> {
    let text = text.trim();
    if let Ok(address) = text.parse() {
        return Ok(address);
    }
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, DEFAULT_PORT).into());
    }
    let wrong = || AddressError::Malformed(text.into());
    let (name, port) = match text.split_once(':') {
        Some((name, port)) => (name, port.parse().map_err(|_| wrong())?),
        None => (text, DEFAULT_PORT),
    };
    // The resolver would take a number that is cut short, such as 192.168.1, for some other address.
    let is_name = name.contains(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || ".-_".contains(it));
    if !is_name {
        return Err(wrong());
    }
    let found = (name, port).to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| AddressError::NotFound(name.into()))
}

/// Where others may reach this machine, home networks first. It asks the kernel, and sends nothing.
pub fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_loopback());
    let mut found: Vec<_> = usable
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) => Some(ip),
            IpAddr::V6(_) => None,
        })
        .collect();
    found.sort_by_key(|ip| (ip.octets()[..2] != [192, 168], !ip.is_private(), ip.is_link_local()));
    found
}
