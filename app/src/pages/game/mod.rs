//! The game server: what its script can do and may, what it was told, and its console.

mod connection;
mod console;
mod verbs;

use api::views::{GamePage, OrderView};
pub use connection::connection;
use leptos::prelude::*;

use crate::components::{
    Empty, PageHead, Panel, badge, each_fixed, part, request, steady_feed, tallies, when,
};

pub fn page(page: Memo<Box<GamePage>>) -> AnyView {
    let has_console = page.read_untracked().has_console;
    let guilds = move || {
        view! {
            <Panel title="Players' guilds" for_admins=true>
                <p class="hint">"A player leads each of these, or once did, so visitors see their bots as guildless."</p>
                {tallies(part!(page.private_guilds))}
            </Panel>
        }
    };
    view! {
        <PageHead title="Game" lede="The AzerothCore server on which this realm lives, and what may be done to its bots." />
        <div class="columns">
            <div class="column">{verbs::verbs(page)}{orders(page)}</div>
            <div class="column">
                {connection(Memo::new(move |_| page.read().connection.clone()))}
                {console::console(has_console)}
                {when(move || !page.read().private_guilds.is_empty(), guilds)}
            </div>
        </div>
    }
    .into_any()
}

fn orders(page: Memo<Box<GamePage>>) -> AnyView {
    let row =
        |OrderView { at, sentence, state, reason, .. }| request(at, sentence, reason, badge(state));
    view! {
        <Panel title="Commands">
            <p class="hint">"The latest few of each kind. One that you have not allowed is only shown here."</p>
            <Empty when_true=move || page.read().orders.is_empty() words="None yet. They come as bots meet, once the script runs." />
            <ol class="rows proposals">{each_fixed(steady_feed(".proposals", part!(page.orders)), row)}</ol>
        </Panel>
    }
    .into_any()
}
