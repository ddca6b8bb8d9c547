//! The flags that say where a realm listens, and what stands in front of it.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
};

use clap::Args;

use super::Failure;
use crate::web::{self, Address, Listening, Proxy};

#[derive(Args)]
pub struct Addresses {
    /// Where the dashboard listens; keep this private
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8787", value_parser = socket_address)]
    pub listen: SocketAddr,
    /// Where the read-only visitor edition listens; publish this one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8790", value_parser = socket_address)]
    pub visitor_listen: SocketAddr,
    /// Where players register, sign in and play, with the visitor edition and nothing of staff's
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    pub play_listen: Option<SocketAddr>,
    /// The dashboard's address as browsers see it, when behind a proxy; it may have a path
    #[arg(long, value_name = "URL")]
    pub public_url: Option<Address>,
    /// The visitor edition's address as browsers see it; it may have a path
    #[arg(long, value_name = "URL")]
    pub visitor_url: Option<Address>,
    /// The play listener's address as browsers see it; it may have a path
    #[arg(long, value_name = "URL")]
    pub play_url: Option<Address>,
    /// A proxy's address or range, whose X-Forwarded-For is believed; may be repeated
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    pub trusted_proxy: Vec<Proxy>,
}

impl Addresses {
    /// How others could reach the dashboard's port, if they could.
    pub fn exposure(&self) -> Option<String> {
        (!self.listen.ip().to_canonical().is_loopback()).then(|| {
            format!(
                "The dashboard listens on {}, so it is exposed to other machines, without TLS.",
                self.listen
            )
        })
    }
}

pub fn bind(address: SocketAddr, flag: &str) -> Result<Listening, Failure> {
    web::bind(address).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrInUse => {
                "the port is already in use, perhaps by another Emberwake".to_owned()
            }
            _ => error.to_string(),
        };
        Failure::Failed(format!(
            "Cannot listen on {address}: {cause}. Choose another address with {flag}."
        ))
    })
}

pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

pub fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let found =
        text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected a host and port, such as 127.0.0.1:8787")
}
