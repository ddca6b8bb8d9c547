//! Rows that several of staff's lists share.

use api::views::Tallied;
use leptos::prelude::*;
use terms::{RealmTime, Sentence};

use super::{Ago, Words, each_fixed};

/// Something that was asked of the world. `state` is its badge.
pub fn request(
    at: RealmTime,
    sentence: Sentence,
    reason: Option<String>,
    state: AnyView,
) -> AnyView {
    view! {
        <li>
            <div>
                <p><Words sentence /></p>
                <p class="meta"><Ago at />{reason.map(|reason| view! { <span>{reason}</span> })}</p>
            </div>
            {state}
        </li>
    }
    .into_any()
}

pub fn tallies(all: impl Fn() -> Vec<Tallied> + Send + Sync + 'static) -> AnyView {
    let row =
        |Tallied { what, count }| view! { <li><span>{what}</span><b>{count.to_string()}</b></li> };
    view! { <ul class="rows tallies">{each_fixed(all, row)}</ul> }.into_any()
}
