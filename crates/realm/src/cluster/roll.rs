//! The nodes as one of them last saw them.

use std::net::SocketAddr;

use api::views::NodeView;

use super::{Keeping, Report};
use crate::store::{NodeId, NodeRow, blob};

pub struct Peer {
    pub name: String,
    pub is_self: bool,
    pub is_silent: bool,
    pub rooms: u32,
    pub report: Report,
    is_on_loopback: bool,
}

impl Peer {
    pub(super) fn of(row: NodeRow, is_silent: bool, own: NodeId) -> Self {
        let address = row.address.and_then(|address| address.parse::<SocketAddr>().ok());
        Self {
            name: row.name,
            is_self: row.id == own,
            is_silent,
            rooms: row.rooms,
            // A node of another version is a node still.
            report: blob::from_json(&row.data).unwrap_or_default(),
            is_on_loopback: address.is_some_and(|address| address.ip().is_loopback()),
        }
    }
}

/// The oldest first.
#[derive(Default)]
pub struct Roll(pub Vec<Peer>);

impl Roll {
    pub fn living(&self) -> impl Iterator<Item = &Peer> {
        self.0.iter().filter(|peer| !peer.is_silent)
    }

    pub fn others(&self) -> impl Iterator<Item = &Peer> {
        self.living().filter(|peer| !peer.is_self)
    }

    pub fn keeping(&self) -> Option<&Keeping> {
        self.others().find_map(|peer| peer.report.keeping.as_ref())
    }

    /// Those whose rooms some other node has no way to reach.
    pub fn unreachable(&self) -> impl Iterator<Item = &Peer> {
        let has_strangers =
            |peer: &Peer| self.living().any(|it| it.report.machine != peer.report.machine);
        self.living().filter(move |peer| peer.is_on_loopback && has_strangers(peer))
    }

    pub fn views(&self) -> Vec<NodeView> {
        let view = |Peer { name, is_silent, rooms, report, .. }: &Peer| NodeView {
            name: name.clone(),
            version: report.version.clone(),
            silent: *is_silent,
            holds_world: !is_silent && report.keeping.is_some(),
            rooms: *rooms,
            sockets: report.sockets,
            visitors: report.visitors,
        };
        self.0.iter().map(view).collect()
    }
}
