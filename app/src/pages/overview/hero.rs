//! The realm's name and description, and its people in numbers.

use api::{
    PracticeQuery, Registration, Topic,
    views::{CommunitySummary, FactionCount, OverviewPage, RealmProfile},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{Icon, Meter, count, each, optional, part, redraw, residents_where, when},
    live::session,
};

#[component]
pub fn Hero(page: Memo<OverviewPage>) -> impl IntoView {
    let shown = session().shown;
    let profile = move || shown.read().realm.as_ref().map(|realm| realm.profile.clone());
    view! {
        <div class="hero">
            <div class="hero-words">{redraw(profile, |profile| profile.map(introduction))}</div>
            <ul class="figures">
                {each(part!(page.factions), |count| count.faction as u64, faction_figure)}
                {optional(part!(page.community), community_figure)}
            </ul>
        </div>
    }
    .into_any()
}

fn introduction(RealmProfile { name, description, community_link }: RealmProfile) -> AnyView {
    let link = community_link.map(|link| {
        view! {
            <a class="more" href=link rel="external nofollow noreferrer">
                "Join the community"
                <Icon glyph=lu::LuExternalLink />
            </a>
        }
    });
    let taster = session().href_if_shown(&Topic::Practice(PracticeQuery::taster())).map(|href| {
        view! {
            <a class="button primary small" href=href>
                <Icon glyph=lu::LuSwords />
                "Try it: heal a boss fight"
            </a>
        }
    });
    let session = session();
    let is_open = move || {
        session.shown.read().realm.as_ref().is_some_and(|it| it.registration == Registration::Open)
    };
    let join = session.play_url("/register").filter(|_| session.role().is_none()).map(|href| {
        when(is_open, move || {
            view! {
                <a class="button small" href=href.clone() rel="external">
                    <Icon glyph=lu::LuUserPlus />
                    "Join"
                </a>
            }
        })
    });
    view! {
        <h1>{name}</h1>
        <p class="lede">{description}</p>
        <p class="hero-links">{taster} {join} {link}</p>
    }
    .into_any()
}

fn faction_figure(tally: Memo<FactionCount>) -> AnyView {
    let faction = tally.read_untracked().faction;
    let href = session().href_if_shown(&residents_where(|query| query.faction = Some(faction)));
    let (state, label) = match session().world().is_built_in() {
        true => ("awake", "Share awake"),
        false => ("online", "Share online"),
    };
    let awake_share = move || tally.with(|tally| tally.awake * 100 / tally.residents.max(1));
    view! {
        <li data-tint=faction.key()>
            <a class="figure-name" href=href>
                {faction.label()}
            </a>
            <b>{move || tally.read().residents.to_string()}</b>
            <span>{move || format!("{} {state}", tally.read().awake)}</span>
            <Meter label value=awake_share max=100 />
        </li>
    }
    .into_any()
}

fn community_figure(summary: Memo<CommunitySummary>) -> AnyView {
    view! {
        <li data-tint="party">
            <span class="figure-name">"Parties"</span>
            <b>{move || summary.read().party_count.to_string()}</b>
            <span>{move || count(summary.read().guild_count, "guild", "guilds")}</span>
        </li>
    }
    .into_any()
}
