//! Each call: all that was sent, what came back, and what was made of it.

use api::{
    DeskTopic, Gauge, Topic,
    views::{List, PromptMessage, PromptView},
};
use leptos::prelude::*;

use crate::{
    components::{Date, Empty, OlderPager, PageHead, Person, badge, each, part, redraw},
    live::session,
    pages::operations::units::{grouped, reading},
};

pub fn prompts(log: Memo<List<PromptView>>) -> AnyView {
    let topic = session().topic;
    let at = |before| Topic::Desk(DeskTopic::Prompts { before });
    let newest = move || Some(at(None)).filter(|newest| *newest != topic.get());
    let older = move || Some(at(Some(log.read().next.as_ref()?.parse().ok()?)));
    view! {
        <div class="reading">
            <PageHead title="Prompts" lede="The latest thousand calls, word for word. Those about whispers are private, and go when a player erases them." />
            <div class="panel">
                <Empty when_true=move || log.read().items.is_empty() words="No model has been called yet. Set a provider under Models." />
                <ol class="rows" aria-label="Calls">{each(part!(log.items), |call| call.id.0, row)}</ol>
                <OlderPager newest older />
            </div>
        </div>
    }
    .into_any()
}

fn row(call: Memo<PromptView>) -> AnyView {
    let PromptView { at, purpose, resident, model, messages, .. } = call.get_untracked();
    let cost = move || {
        let PromptView { tokens, milliseconds, .. } = *call.read();
        format!("{} tokens · {}", grouped(tokens), reading(Gauge::ModelTime, milliseconds))
    };
    let message = |PromptMessage { role, content }| {
        let label = match role.as_str() {
            "system" => "Briefing",
            "assistant" => "Said earlier",
            _ => "Asked",
        };
        passage(label, content)
    };
    view! {
        <li>
            <div class="model-call">
                <p class="now">{badge(purpose)}{resident.map(|who| view! { <Person who /> })}<span>{part!(call.outcome)}</span></p>
                <p class="meta"><b>{model}</b><span>{cost}</span><Date at /></p>
                <details>
                    <summary>"Prompt and reply"</summary>
                    {messages.into_iter().map(message).collect_view()}
                    {redraw(part!(call.reply), |reply| reply.map(|reply| passage("Reply", reply)))}
                </details>
            </div>
            {redraw(part!(call.state), badge)}
        </li>
    }
    .into_any()
}

fn passage(label: &'static str, text: String) -> AnyView {
    view! { <p class="minor">{label}</p><p class="passage" dir="auto">{text}</p> }.into_any()
}
