//! The servers that share the realm, where there is more than one.

use api::views::{DescribedRow, NodeView};
use leptos::prelude::*;

use super::Private;
use crate::components::{count, described::rows, when};

pub fn panel(private: Private) -> AnyView {
    let nodes = Signal::derive(move || {
        private.read().iter().flat_map(|admin| &admin.nodes).map(row).collect::<Vec<_>>()
    });
    when(move || nodes.read().len() > 1, move || rows::panel("Nodes", "", nodes))
}

fn row(node: &NodeView) -> DescribedRow {
    let state = match node {
        NodeView { silent: true, .. } => ["stale", "Silent"],
        NodeView { holds_world: true, .. } => ["fine", "Holds the world"],
        _ => ["quiet", "Serving"],
    };
    DescribedRow {
        title: node.name.clone(),
        state: Some(state.map(str::to_owned)),
        facts: vec![
            count(node.rooms, "room", "rooms"),
            count(node.sockets, "socket", "sockets"),
            count(node.visitors, "visitor", "visitors"),
            format!("Version {}", node.version),
        ],
        ..DescribedRow::default()
    }
}
