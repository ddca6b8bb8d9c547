//! A check's state, and for an admin its cause and what to do.

use api::{
    Health,
    views::{Check, Status},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use super::Private;
use crate::components::{Glyph, Icon, Panel, badge, each_fixed};

pub fn glyph(health: Health) -> Glyph {
    match health {
        Health::Fine => lu::LuCircleCheck,
        Health::Degraded => lu::LuTriangleAlert,
        Health::Down => lu::LuOctagonX,
    }
}

#[component]
pub fn RealmChecks(status: Memo<Status>, private: Private) -> impl IntoView {
    view! {
        <Panel title="Realm checks">{list(status, private, |check| check.host.is_none())}</Panel>
    }
    .into_any()
}

pub fn list(
    status: Memo<Status>,
    private: Private,
    is_wanted: impl Fn(&Check) -> bool + Send + Sync + 'static,
) -> AnyView {
    let checks =
        move || status.read().checks.iter().filter(|check| is_wanted(check)).cloned().collect();
    view! { <ul class="rows findings">{each_fixed(checks, move |check| row(check, private))}</ul> }
        .into_any()
}

fn row(Check { id, kind, health, .. }: Check, private: Private) -> AnyView {
    let finding =
        move || private.read().as_ref()?.findings.iter().find(|finding| finding.id == id).cloned();
    let cause = move || Vec::from_iter(finding().map(|finding| finding.cause));
    let advice = move || Vec::from_iter(finding().and_then(|finding| finding.advice));
    view! {
        <li data-tint=health.key()>
            <Icon glyph=glyph(health) />
            <div>
                <b>{kind.label()}</b>
                {each_fixed(cause, |cause| view! { <p class="hint">{cause}</p> })}
                {each_fixed(advice, |advice| view! { <p class="advice">{advice}</p> })}
            </div>
            {badge(health)}
        </li>
    }
    .into_any()
}
