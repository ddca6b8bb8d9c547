//! The flags by which several servers share a PostgreSQL.

use std::net::SocketAddr;

use clap::Args;
use realm::NodeName;

use super::{
    Failure,
    addresses::{bind, socket_address},
};
use crate::web::Listening;

const NAME_CHARACTERS: usize = 80;

#[derive(Args)]
#[group(id = "cluster")]
pub struct Flags {
    /// With PostgreSQL: where other nodes reach this one's rooms; keep this private
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", value_parser = socket_address)]
    node_listen: SocketAddr,
    /// That address as the other nodes see it, if it differs
    #[arg(long, value_name = "HOST:PORT", value_parser = host_and_port)]
    node_address: Option<String>,
    /// What this node is called under Operations [default: its host name and the dashboard's port]
    #[arg(long, value_name = "NAME", value_parser = name)]
    node_name: Option<String>,
    /// A role of PostgreSQL's to grant the public tables to, for replicas
    #[arg(long, value_name = "ROLE")]
    pub visitor_role: Option<String>,
    /// Serves only the visitor edition, from the public tables of a realm that other nodes run
    #[arg(long)]
    pub visitor_only: bool,
}

impl Flags {
    pub fn listen(&self, dashboard: SocketAddr) -> Result<(Listening, NodeName), Failure> {
        if self.node_listen.ip().is_unspecified() && self.node_address.is_none() {
            return Err(Failure::Usage(format!(
                "Other nodes cannot call {}. Listen on one address, or give --node-address too.",
                self.node_listen
            )));
        }
        let listening = bind(self.node_listen, "--node-listen")?;
        let usual = || format!("{}:{}", probe::host_name().unwrap_or_default(), dashboard.port());
        let known_as = NodeName {
            name: self.node_name.clone().unwrap_or_else(usual),
            address: self.node_address.clone().or(Some(listening.address.to_string())),
        };
        Ok((listening, known_as))
    }
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    let address = text.trim().parse::<http::uri::Authority>().ok();
    let address = address.filter(|it| it.port_u16().is_some() && !it.as_str().contains('@'));
    address.map(|it| it.to_string()).ok_or("expected a host and port, such as 10.0.0.5:8791")
}

fn name(text: &str) -> Result<String, &'static str> {
    let name = text.trim();
    let fits =
        (1..=NAME_CHARACTERS).contains(&name.chars().count()) && !name.contains(char::is_control);
    fits.then(|| name.to_owned()).ok_or("expected a name of 1 to 80 characters on one line")
}
