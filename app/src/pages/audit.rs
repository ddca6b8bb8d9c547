//! Who changed what, and who was refused.

use api::{
    AuditQuery, Topic,
    commands::CommandName,
    views::{AuditEntry, List, Verdict},
};
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{Date, Empty, OlderPager, PageHead, Tab, badge, each_fixed, part},
    live::session,
};

#[component]
pub fn Audit(log: Memo<List<AuditEntry>>) -> impl IntoView {
    let session = session();
    let place = move || match session.topic.get() {
        Topic::Audit { query, before } => (query.verdict, before),
        _ => (None, None),
    };
    let href = move |verdict, before| {
        session.href(&Topic::Audit { query: AuditQuery { verdict }, before })
    };
    let tab = move |verdict: Option<Verdict>| {
        view! {
            <Tab href=href(verdict, None) current=move || place().0 == verdict>
                {verdict.map_or("All", Keyword::label)}
            </Tab>
        }
    };
    let verdicts = std::iter::once(None).chain(Verdict::ALL.iter().copied().map(Some));
    let tabs = view! {
        <nav class="tabs" aria-label="Outcomes">
            {verdicts.map(tab).collect_view()}
        </nav>
    };
    let next = move || log.read().next.as_ref().and_then(|cursor| cursor.parse().ok());
    let at = move |before| Topic::Audit { query: AuditQuery { verdict: place().0 }, before };
    let (newest, older) =
        (move || place().1.map(|_| at(None)), move || next().map(|id| at(Some(id))));
    view! {
        <div class="reading">
            <PageHead
                title="Audit"
                lede="Every change that was made, and every one that was turned away."
                actions=Some(tabs.into_any())
            />
            <div class="panel">
                <Empty
                    when_true=move || log.read().items.is_empty()
                    words="Nothing is on record under this heading."
                />
                <ol class="rows" aria-label="Audit log">
                    {each_fixed(part!(log.items), row)}
                </ol>
                <OlderPager newest older />
            </div>
        </div>
    }
    .into_any()
}

fn row(AuditEntry { at, actor, via, command, verdict, summary, .. }: AuditEntry) -> AnyView {
    let command = command.as_deref().and_then(CommandName::from_key);
    view! {
        <li>
            <div>
                <p>{summary}</p>
                <p class="meta">
                    <b>{actor}</b>
                    {command.map(|command| view! { <span>{command.label()}</span> })}
                    <span>{via.label()}</span>
                    <Date at />
                </p>
            </div>
            {badge(verdict)}
        </li>
    }
    .into_any()
}
