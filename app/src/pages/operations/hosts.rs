//! The machines that report. Visitors know them by number.

use api::{
    Gauge, Health, HostId, Secret,
    commands::{AddHost, RemoveHost},
    size_in_words,
    views::{HostDetail, PublicHost, Readings, Status},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use super::{
    Private, checks,
    units::{ago, reading},
};
use crate::{
    components::{
        Badge, Meter, Panel, each, each_fixed,
        forms::{Button, Form, ShownOnce, Submit, TextField, confirm, give},
        optional, overlays, part, redraw, when,
    },
    live::session,
};

fn detail(id: HostId, private: Private) -> Option<HostDetail> {
    private.read().as_ref()?.hosts.iter().find(|host| host.id == id).cloned()
}

pub fn name(id: HostId, private: Private) -> String {
    match detail(id, private) {
        Some(host) => host.name,
        None if id == HostId::OWN => "The server".to_owned(),
        None => format!("Host {id}"),
    }
}

#[component]
pub fn Hosts(status: Memo<Status>, private: Private) -> impl IntoView {
    let overlays = overlays();
    let add = session().is_admin().then(|| {
        let press = move || overlays.open("Add a host", creation_form);
        view! { <Button label="Add host" glyph=lu::LuPlus look="small" press /> }.into_any()
    });
    view! {
        <Panel title="Hosts" actions=add>
            <ul class="hosts">
                {each(part!(status.hosts), |host| host.id.0.into(), move |host| card(host, status, private))}
            </ul>
        </Panel>
    }
    .into_any()
}

fn card(host: Memo<PublicHost>, status: Memo<Status>, private: Private) -> AnyView {
    let (id, overlays, is_admin) = (host.read_untracked().id, overlays(), session().is_admin());
    let remove = (is_admin && id != HostId::OWN).then(|| {
        let about = untrack(|| name(id, private));
        let question = format!("Remove {about}?");
        let press = move || {
            let consequence = "Its token stops working at once, and its charts go.";
            confirm(
                overlays,
                question.clone(),
                consequence,
                ("Remove", "It has been removed."),
                RemoveHost { host: id }.into(),
            );
        };
        view! { <Button label="Remove" look="small danger" about press /> }
    });
    let reported = move || match host.read().reported_at {
        Some(at) => format!("Reported {}", ago(at, status.read().checked_at)),
        None => "No report yet".to_owned(),
    };
    let note = move || {
        Vec::from_iter(detail(id, private).map(|host| host.note).filter(|note| !note.is_empty()))
    };
    view! {
        <li class="host" data-stale=move || host.read().stale.then_some("")>
            <div class="now">
                <h3><bdi>{move || name(id, private)}</bdi></h3>
                {(is_admin && id == HostId::OWN).then(|| view! { <Badge tint="quiet" label="This server" /> })}
                {when(part!(host.stale), || view! { <Badge tint="stale" label="Stale" /> })}
                <span class="hint">{reported}</span>
                {remove}
            </div>
            {optional(part!(host.readings), gauges)}
            <ul class="tags">{each_fixed(move || facts(&host.read(), detail(id, private)), fact)}</ul>
            {each_fixed(note, |note| view! { <p class="prose note">{note}</p> })}
            {checks::list(status, private, move |check| check.host == Some(id) && check.health != Health::Fine)}
        </li>
    }
    .into_any()
}

/// Its words, and the share that is in use, in thousandths.
type Level = fn(&Readings) -> Option<(String, u32)>;

fn gauges(readings: Memo<Readings>) -> AnyView {
    fn left(free: u64, total: u64, word: &str) -> Option<(String, u32)> {
        let used = (total.saturating_sub(free) * 1_000).checked_div(total)?;
        Some((format!("{} of {} {word}", size_in_words(free), size_in_words(total)), used as u32))
    }
    let levels: [(&str, Level); 3] = [
        ("Processor", |of| {
            Some((reading(Gauge::Processor, of.cpu_permille.into()), of.cpu_permille.into()))
        }),
        ("Memory", |of| left(of.memory_available_bytes, of.memory_total_bytes, "available")),
        ("Disk", |of| left(of.disk_free_bytes?, of.disk_total_bytes?, "free")),
    ];
    let gauge = move |(label, level): (&'static str, Level)| {
        let draw = move |level: Option<(String, u32)>| {
            level.map(|(words, used)| {
                view! {
                    <span>{label}</span>
                    <Meter label value=used max=1_000 />
                    <span>{words}</span>
                }
            })
        };
        redraw(move || level(&readings.read()), draw)
    };
    view! { <div class="levels">{levels.into_iter().map(gauge).collect_view()}</div> }.into_any()
}

/// Each one's words, and its tint.
fn facts(host: &PublicHost, detail: Option<HostDetail>) -> Vec<(String, Option<&'static str>)> {
    let Some(readings) = &host.readings else { return Vec::new() };
    let sizes = [("Database", readings.database_bytes), ("Logs", readings.log_bytes)];
    let sizes = sizes
        .into_iter()
        .filter_map(|(what, bytes)| Some((format!("{what} {}", size_in_words(bytes?)), None)));
    let model = readings.model_reachable.map(|is_reachable| {
        let (words, health) = if is_reachable {
            ("Model reachable", Health::Fine)
        } else {
            ("Model unreachable", Health::Down)
        };
        (words.to_owned(), Some(health.key()))
    });
    let services = host.services.iter().enumerate().map(|(index, state)| {
        let named = detail.as_ref().and_then(|detail| detail.services.get(index));
        let name = named.map_or(format!("Service {}", index + 1), |service| service.name.clone());
        (format!("{name}: {}", state.key()), Some(state.key()))
    });
    sizes.chain(model).chain(services).collect()
}

fn fact((words, tint): (String, Option<&'static str>)) -> AnyView {
    view! { <li data-tint=tint>{words}</li> }.into_any()
}

fn creation_form() -> AnyView {
    let session = session();
    let submit = Submit::new(move |entries, overlays| async move {
        let token = give(AddHost { name: entries.text("name") }.into()).await?.token;
        let url = location().origin().unwrap_or_default() + &session.url("");
        let value = format!(
            "emberwake monitor --url {url} --token {}",
            token.as_ref().map_or("", Secret::expose)
        );
        let words = "Run this on that machine, with an address by which it can reach this dashboard. Copy it now: the token will not be shown again. It can send reports and do nothing else.";
        overlays.open(
            "Start the monitor",
            move || view! { <ShownOnce words label="Command" value=value.clone() /> },
        );
        Ok(())
    });
    view! {
        <Form submit button="Add host">
            <TextField name="name" label="Name" hint="Such as “The model's PC”. Visitors never see it." />
        </Form>
    }
    .into_any()
}
