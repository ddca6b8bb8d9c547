//! How much of the budget is spent, and on what.

use api::{
    DeskTopic, HistorySpan, Topic,
    views::{PurposeUsage, UsagePage},
};
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{
        Empty, Meter, PageHead, Panel, Tab, badge, count, date, each, each_fixed, part, redraw,
    },
    live::session,
    pages::operations::{chart::LineChart, units::grouped},
};

pub fn usage(page: Memo<UsagePage>) -> AnyView {
    let session = session();
    let tab = move |&span: &HistorySpan| {
        let href = session.href(&Topic::Desk(DeskTopic::Usage(span)));
        view! { <Tab href current=move || page.read().span == span>{span.label()}</Tab> }
    };
    let tabs = view! { <nav class="tabs" aria-label="Spans">{HistorySpan::ALL.iter().map(tab).collect_view()}</nav> };
    let calls = move || page.with(|it| (it.calls_last_hour.into(), it.budget.calls_per_hour));
    let tokens = move || page.with(|it| (it.tokens_last_day, it.budget.tokens_per_day));
    let waiting = move || count(page.read().waiting, "request is waiting", "requests are waiting");
    let change = view! { <a class="more" href=session.href(&Topic::Desk(DeskTopic::Models))>"Change the budget"</a> };
    let frame = Memo::new(move |_| (page.read().span, page.read().from));
    view! {
        <PageHead title="Usage" lede="Every call is paid for in full before it is made. Once the budget is spent, the rules decide." />
        <div class="columns">
            <div class="column wide">
                <Panel title="History" actions=Some(tabs.into_any())>
                    <div class="charts">
                        {each(part!(page.charts), |chart| chart.id.into(), move |chart| view! { <LineChart chart frame /> })}
                    </div>
                    <p class="legend">{move || format!("From {}.", date(page.read().from))}</p>
                </Panel>
            </div>
            <div class="column">
                <Panel title="Budget" actions=Some(change.into_any())>
                    {redraw(calls, |spent| allowance("Calls in the last hour", spent))}
                    {redraw(tokens, |spent| allowance("Tokens in the last day", spent))}
                    <p class="hint">{waiting}"."</p>
                </Panel>
                <Panel title="By purpose">
                    <Empty when_true=move || page.read().purposes.is_empty() words="No model was called in this time." />
                    <ul class="rows">{each_fixed(part!(page.purposes), purpose)}</ul>
                </Panel>
            </div>
        </div>
    }
    .into_any()
}

fn allowance(label: &'static str, (spent, allowed): (u64, u32)) -> AnyView {
    let percent = (spent * 100).div_ceil(allowed.max(1).into()).min(100) as u32;
    view! {
        <div class="allowance">
            <p><span>{label}</span><b>{format!("{} of {}", grouped(spent), grouped(allowed.into()))}</b></p>
            <Meter label value=percent max=100 />
        </div>
    }
    .into_any()
}

fn purpose(PurposeUsage { purpose, calls, failures, tokens }: PurposeUsage) -> AnyView {
    let calls = count(calls as u32, "call", "calls");
    view! { <li>{badge(purpose)}<span class="hint">{format!("{calls}, {failures} failed, {} tokens", grouped(tokens))}</span></li> }
        .into_any()
}
