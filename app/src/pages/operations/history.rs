//! The charts, and the choice of whose and when. The choice lives in the URL.

use api::{
    HistoryQuery, HistorySpan, HostId, Topic,
    views::{History, Status},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use super::{Private, chart::LineChart, hosts};
use crate::{
    components::{Empty, Icon, Panel, Tab, date, each, each_fixed, part, when},
    live::session,
};

#[component]
pub fn Charts(history: Memo<History>, status: Memo<Status>, private: Private) -> impl IntoView {
    let session = session();
    let query = move || match session.topic.get() {
        Topic::Operations(query) => query,
        _ => HistoryQuery::default(),
    };
    let href = move |query| session.href(&Topic::Operations(query));
    let span_tab = move |&span: &HistorySpan| {
        view! {
            <Tab href=move || href(HistoryQuery { span, back: 0, ..query() }) current=move || query().span == span>
                {span.label()}
            </Tab>
        }
    };
    let host_tab = move |id: HostId| {
        let host = Some(id).filter(|id| *id != HostId::OWN);
        view! {
            <Tab href=move || href(HistoryQuery { host, ..query() }) current=move || history.read().host == id>
                {move || hosts::name(id, private)}
            </Tab>
        }
    };
    let host_tabs = move || {
        let ids = move || status.read().hosts.iter().map(|host| host.id).collect();
        view! { <nav class="tabs" aria-label="Hosts">{each_fixed(ids, host_tab)}</nav> }
    };
    let tabs = view! {
        <div class="choices">
            {when(move || { status.read().hosts.len() > 1 }, host_tabs)}
            <nav class="tabs" aria-label="Spans">{HistorySpan::ALL.iter().map(span_tab).collect_view()}</nav>
        </div>
    };
    let step = move |by: i16, label: &'static str, glyph| {
        let to =
            move || href(HistoryQuery { back: query().back.saturating_add_signed(by), ..query() });
        view! {
            <a class="button small" href=to data-noscroll="">
                <Icon glyph />
                {label}
            </a>
        }
    };
    let period = move || {
        let History { span, from, .. } = *history.read();
        let step = match span {
            HistorySpan::Hour => "minute",
            HistorySpan::Day => "quarter of an hour",
            HistorySpan::Month => "six hours",
        };
        format!("From {}, a point for every {step}.", date(from))
    };
    let frame = Memo::new(move |_| (history.read().span, history.read().from));
    view! {
        <Panel title="History" actions=Some(tabs.into_any())>
            <Empty
                when_true=move || history.read().charts.is_empty()
                words="Nothing was sampled in this time. A running server takes a sample each minute."
            />
            <div class="charts">
                {each(part!(history.charts), |chart| chart.id.into(), move |chart| view! { <LineChart chart frame /> })}
            </div>
            <div class="legend">
                {when(part!(history.has_earlier), move || step(1, "Earlier", lu::LuChevronLeft))}
                {when(move || { query().back > 0 }, move || step(-1, "Later", lu::LuChevronRight))}
                <span>{period}</span>
                <span class="how">"The line is the mean; the fainter one is the worst sample."</span>
            </div>
        </Panel>
    }
    .into_any()
}
