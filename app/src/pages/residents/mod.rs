//! Everyone who lives in the realm: search, filters, sorting and paging, all in the URL.

mod create;
mod fields;

use api::{
    ResidentOrder, ResidentQuery, Topic,
    views::{Mention, Presence, PublicResident, ResidentChoices, ResidentsPage},
};
pub use fields::{RoutineFields, read_routine, recipe_choices, zone_choices};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Class, GameClass, Keyword, Tier};

use crate::{
    components::{
        Crest, Empty, Icon, NumberedPager, PageHead, ResidentLink, badge, count, each,
        forms::{Button, Choice, FilterForm, SelectField, TextField, choices, or_blank},
        overlays, part, redraw, residents_where, steady, when,
    },
    live::session,
};

#[component]
pub fn Residents(page: Memo<ResidentsPage>) -> impl IntoView {
    let (session, overlays) = (session(), overlays());
    let query = Memo::new(move |_| match session.topic.get() {
        Topic::Residents { query, .. } => query,
        _ => ResidentQuery::default(),
    });
    let create = (session.is_admin() && session.world().is_built_in()).then(|| {
        let press = move || {
            let ResidentsPage { zones, recipes, .. } = page.get_untracked();
            let choices = ResidentChoices { zones, recipes };
            overlays.open(
                "New resident",
                move || view! { <create::NewResident from=choices.clone() /> },
            );
        };
        view! { <Button label="New resident" glyph=lu::LuPlus look="primary" press /> }.into_any()
    });
    let clear = move || {
        view! {
            <a class="more" href=session.href(&residents_where(|_| {}))>
                "Clear filters"
                <Icon glyph=lu::LuX />
            </a>
        }
    };
    view! {
        <PageHead
            title="Residents"
            lede="Everyone who lives here, and what they are up to."
            actions=create
        />
        <Filters page query=query.get_untracked() />
        <div class="results">
            <h2 aria-live="polite">{move || count(page.read().total, "resident", "residents")}</h2>
            {when(move || *query.read() != ResidentQuery::default(), clear)}
        </div>
        <Empty
            when_true=move || page.read().residents.is_empty()
            words="Nobody matches. Try fewer filters, or part of a name."
        />
        <ul class="cards residents">
            {each(
                steady(".residents", part!(page.residents)),
                |resident| resident.id.0.into(),
                card,
            )}
        </ul>
        {when(move || page.read().pages > 1, move || view! { <Pager page query /> })}
    }
    .into_any()
}

#[component]
fn Filters(page: Memo<ResidentsPage>, query: ResidentQuery) -> impl IntoView {
    fn key(keyword: Option<impl Keyword>) -> &'static str {
        keyword.map_or("", Keyword::key)
    }
    fn id(id: Option<impl ToString>) -> String {
        id.map(|id| id.to_string()).unwrap_or_default()
    }
    let listed = move |list: fn(&ResidentsPage) -> Vec<Choice>| {
        Signal::derive(move || or_blank("Any", list(&page.read())))
    };
    let world = session().world();
    let (class_field, classes, class) = match world.is_built_in() {
        true => ("class", choices(Class::ALL), key(query.class)),
        false => ("game_class", choices(GameClass::ALL), key(query.game_class)),
    };
    let zones = listed(|page| fields::zone_choices(&page.zones));
    let recipes = listed(|page| recipe_choices(&page.recipes));
    let guilds = listed(|page| {
        page.guilds.iter().map(|guild| (guild.id.to_string(), guild.name.clone())).collect()
    });
    view! {
        <FilterForm label="Residents">
            <TextField
                name="q"
                label="Search by name"
                kind="search"
                value=query.q.unwrap_or_default()
            />
            <SelectField
                name="faction"
                label="Faction"
                options=or_blank("Any", choices(&world.factions()))
                value=key(query.faction)
            />
            <SelectField
                name=class_field
                label="Class"
                options=or_blank("Any", classes)
                value=class
            />
            <SelectField name="zone" label="Zone" options=zones value=id(query.zone) />
            <SelectField name="guild" label="Guild" options=guilds value=id(query.guild) />
            <SelectField name="recipe" label="Recipe" options=recipes value=id(query.recipe) />
            <SelectField
                name="tier"
                label="Tier"
                options=or_blank("Any", choices(Tier::ALL))
                value=key(query.tier)
            />
            <SelectField
                name="presence"
                label="Status"
                options=or_blank("Any", choices(Presence::ALL))
                value=key(query.presence)
            />
            <SelectField
                name="sort"
                label="Sort by"
                options=choices(ResidentOrder::ALL)
                value=query.sort.key()
            />
        </FilterForm>
    }
    .into_any()
}

fn card(resident: Memo<PublicResident>) -> AnyView {
    let of = Mention::from(&*resident.read_untracked());
    let Mention { id, class, faction, .. } = of;
    let guild = move || {
        resident.read().guild.as_ref().map(|guild| format!(" · {}", guild.name)).unwrap_or_default()
    };
    view! {
        <li class="card resident" data-tint=faction.key()>
            <Crest of />
            <div>
                <h3>
                    {redraw(part!(resident.name), move |name| view! { <ResidentLink id name /> })}
                </h3>
                <p class="calling">
                    {move || format!("Level {} ", resident.read().level)}
                    <span data-tint=class.key()>{resident.read_untracked().calling()[1]}</span>
                </p>
                <p class="calling">
                    <span data-tint=faction.key()>{faction.label()}</span>
                    {guild}
                </p>
            </div>
            <p class="doing">{part!(resident.doing)}</p>
            <p class="meta">
                {redraw(part!(resident.presence), badge)} <span>{part!(resident.zone.name)}</span>
            </p>
        </li>
    }
    .into_any()
}

#[component]
fn Pager(page: Memo<ResidentsPage>, query: Memo<ResidentQuery>) -> impl IntoView {
    let topic = Callback::new(move |page| Topic::Residents { query: query.get(), page });
    view! { <NumberedPager place=move || page.with(|it| (it.page, it.pages)) topic /> }
}
