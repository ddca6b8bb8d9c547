//! Every boss once, with its status and the reasons that it cannot run.

use api::storm::{BossStatus, StormBoss, StormMode};
use leptos::prelude::*;
use terms::Keyword;

use super::Draft;
use crate::components::{Empty, Panel, badge, each, forms::toggle, redraw};

const SHOWN: usize = 200;
/// The id of what holds the chosen boss.
pub const EDITOR: &str = "boss";

#[derive(Clone, PartialEq)]
struct Row {
    place: u64,
    id: String,
    name: String,
    about: String,
    status: BossStatus,
    reasons: String,
}

/// In the draft.
pub fn reasons(draft: Draft, boss: &StormBoss) -> String {
    let page = draft.page.read();
    let is_as_published =
        || page.published.config.bosses.iter().any(|it| it.id == boss.id && it.stage == boss.stage);
    let fault = match page.bosses.iter().find(|it| it.id == boss.id) {
        Some(known) => known.fault.as_deref().filter(|_| is_as_published()),
        None => Some("It is not in this realm's content."),
    };
    Vec::from_iter(fault.into_iter().chain(boss.hindrances(draft.config.read().switches))).join(" ")
}

fn row(draft: Draft, place: u64, boss: &StormBoss) -> Row {
    let page = draft.page.read();
    let known = page.bosses.iter().find(|it| it.id == boss.id);
    let site = page
        .sites
        .iter()
        .find(|site| known.is_some_and(|it| it.site == site.id))
        .map(|site| site.name.clone());
    let modes = boss
        .modes
        .iter()
        .map(|mode| mode.label())
        .chain(boss.milestone.then_some("Milestone"))
        .map(str::to_owned);
    let reach = [
        format!("From level {}", boss.first_level),
        format!("Party of {}–{}", boss.least_party, boss.most_party),
    ];
    Row {
        place,
        id: boss.id.clone(),
        name: known.map_or(&boss.id, |it| &it.name).clone(),
        about: Vec::from_iter(site.into_iter().chain(modes).chain(reach)).join(" · "),
        status: boss.status,
        reasons: reasons(draft, boss),
    }
}

pub fn list(draft: Draft, chosen: RwSignal<Option<String>>) -> AnyView {
    let (search, status, mode) = (
        RwSignal::new(String::new()),
        RwSignal::new(None::<BossStatus>),
        RwSignal::new(None::<StormMode>),
    );
    let only_hindered = RwSignal::new(false);
    let rows = Memo::new(move |_| {
        let (config, search) = (draft.config.read(), search.read().trim().to_ascii_lowercase());
        let fits = |(_, boss): &(u64, &StormBoss)| {
            status.get().is_none_or(|it| it == boss.status)
                && mode.get().is_none_or(|it| boss.modes.contains(&it))
        };
        let rows =
            (0..).zip(&config.bosses).filter(fits).map(|(place, boss)| row(draft, place, boss));
        let is_found = |row: &Row| {
            [&row.name, &row.about].iter().any(|it| it.to_ascii_lowercase().contains(&search))
        };
        Vec::from_iter(
            rows.filter(|row| is_found(row) && !(only_hindered.get() && row.reasons.is_empty()))
                .take(SHOWN),
        )
    });
    let mut filters = Vec::from_iter(filter(status).chain(filter(mode)));
    filters.push(toggle(
        "Cannot run",
        move || only_hindered.get(),
        move || only_hindered.update(|it| *it = !*it),
    ));
    let draw = move |row: Memo<Row>| {
        view! {
            <li>
                <div class="grown">
                    <button type="button" class="pick" aria-current=move || (chosen.read().as_ref() == Some(&row.read().id)).to_string() on:click=move |_| (chosen.set(Some(row.get_untracked().id)), request_animation_frame(reveal_editor)).0>
                        {move || row.get().name}
                    </button>
                    <p class="hint">{move || row.get().about}</p>
                    <p class="hint reasons">{move || Some(row.get().reasons).filter(|it| !it.is_empty())}</p>
                </div>
                {redraw(move || row.read().status, badge)}
            </li>
        }
    };
    view! {
        <Panel title="Bosses">
            <input type="search" aria-label="Find a boss" placeholder="Find a boss" on:input=move |event| search.set(event_target_value(&event)) />
            <div class="options" role="group" aria-label="Show only">{filters}</div>
            <Empty when_true=move || rows.read().is_empty() words="No boss matches." />
            <ul class="rows bosses">{each(move || rows.get(), |row| row.place, draw)}</ul>
            <p class="hint">{move || (rows.read().len() == SHOWN).then(|| format!("These are the first {SHOWN}. Search for others."))}</p>
        </Panel>
    }
    .into_any()
}

/// On a phone, or far down the list, it is out of sight.
fn reveal_editor() {
    let height = window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default();
    // In one column, what holds it has no box of its own.
    let editor = document().get_element_by_id(EDITOR).and_then(|it| it.first_element_child());
    editor
        .filter(|it| !(0.0..height).contains(&it.get_bounding_client_rect().top()))
        .iter()
        .for_each(web_sys::Element::scroll_into_view);
}

/// Pressing the chosen one again shows all.
fn filter<K: Keyword + Send + Sync>(only: RwSignal<Option<K>>) -> impl Iterator<Item = AnyView> {
    let button = move |&it: &K| {
        toggle(
            it.label(),
            move || only.get() == Some(it),
            move || only.update(|only| *only = Some(it).filter(|_| *only != Some(it))),
        )
    };
    K::ALL.iter().map(button)
}
