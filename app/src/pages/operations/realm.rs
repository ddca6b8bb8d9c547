//! The realm's own gauges, and the residents who may be stuck.

use api::{
    Gauge,
    views::{Presence, StalledResident, Status},
};
use leptos::prelude::*;
use terms::RealmTime;

use super::units::{ago, reading};
use crate::{
    components::{Empty, Folded, Panel, Person, ZoneLink, badge, each_fixed, part, when},
    live::session,
};

type Words = fn(&Status) -> String;

#[component]
pub fn Gauges(status: Memo<Status>) -> impl IntoView {
    let gauges: [(&str, Words); 9] = [
        ("Tick time", |of| reading(Gauge::TickTime, of.realm.tick_microseconds)),
        ("Lag", |of| reading(Gauge::Lag, of.realm.lag_milliseconds)),
        ("Last observation", |of| ago(of.realm.observed_at, of.checked_at)),
        ("Pending receipts", |of| of.realm.pending_receipts.to_string()),
        ("Rooms", |of| of.realm.rooms.to_string()),
        ("Sockets", |of| of.realm.sockets.to_string()),
        ("Visitors", |of| of.realm.visitors.to_string()),
        ("Model calls", |of| match (of.realm.model_calls, of.realm.model_failures) {
            (0, _) => "0".to_owned(),
            (calls, failures) => format!("{calls}, of which {failures} failed"),
        }),
        ("Last backup", |of| {
            of.realm.last_backup_at.map_or("none yet".to_owned(), |at| ago(at, of.checked_at))
        }),
    ];
    let tile = move |(label, read): (&'static str, Words)| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd>{move || read(&status.read())}</dd>
            </div>
        }
    };
    view! {
        <section aria-label="The realm's gauges">
            <dl class="vitals">{gauges.into_iter().map(tile).collect_view()}</dl>
        </section>
    }
    .into_any()
}

#[component]
pub fn Stalled(status: Memo<Status>) -> impl IntoView {
    let listed = move || status.read().stalled.len();
    let unlisted = move || status.read().stalled_count as usize - listed();
    view! {
        <Panel title="Possibly stalled" class="later">
            <p class="hint">
                "Residents who mean to quest or explore, and have stood on one spot for over ten minutes. It is only a hint: nothing moves them."
            </p>
            <Empty when_true=move || listed() == 0 words="Nobody seems to be stuck." />
            <Folded id="stalled" length=listed>
                <ul class="rows">{each_fixed(part!(status.stalled), row)}</ul>
            </Folded>
            {when(
                move || { unlisted() > 0 },
                move || view! { <p class="hint">{move || format!("And {} more.", unlisted())}</p> },
            )}
        </Panel>
    }
    .into_any()
}

fn row(StalledResident { resident, presence, zone, since, .. }: StalledResident) -> AnyView {
    let now = session().now;
    view! {
        <li class="stacked">
            <p class="now">
                <Person who=resident />
                {(presence != Presence::Awake).then(|| badge(presence))}
            </p>
            <p class="meta">
                <ZoneLink zone />
                <span>{move || format!("for {} min", now.get().since(since) / RealmTime::MINUTE)}</span>
            </p>
        </li>
    }
    .into_any()
}
