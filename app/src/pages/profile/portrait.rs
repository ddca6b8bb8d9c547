//! The head of a profile, and the resident's routine.

use api::{
    FeedQuery, Topic,
    views::{GuildName, Mention, PublicResident},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Keyword, RealmTime, WakingHours};

use crate::{
    components::{Crest, Empty, Icon, Panel, ZoneLink, badge, each_fixed, hour, part, redraw},
    live::session,
};

#[component]
pub fn Portrait(resident: Memo<PublicResident>, children: Children) -> impl IntoView {
    let session = session();
    let of = Mention::from(&*resident.read_untracked());
    let Mention { class, faction, .. } = of;
    let guild = move |guild: Option<GuildName>| {
        let GuildName { id, name } = guild?;
        let topic = Topic::Community { guild: Some(id), feed: FeedQuery::default(), before: None };
        let href = session.href_if_shown(&topic).map(|href| href + "#trust");
        Some(view! {
            <a class="with-icon" href=href>
                <Icon glyph=lu::LuFlag />
                {name}
            </a>
        })
    };
    let calling = move || {
        resident.with(|resident| format!("Level {} {} ", resident.level, resident.calling()[0]))
    };
    let role = match session.world().is_built_in() {
        true => format!(" · {}", class.role().label()),
        false => format!(" · Plays browser dungeons as a copy: a {}", class.label()),
    };
    let goal = |goal: String| {
        (!goal.is_empty()).then(|| {
            view! {
                <p class="goal">
                    <span>"Goal"</span>
                    <q>{goal}</q>
                </p>
            }
        })
    };
    view! {
        <div class="portrait" data-tint=faction.key()>
            <Crest of />
            <div class="portrait-words">
                <h1>{part!(resident.name)}</h1>
                <p class="calling">
                    {calling} <span data-tint=class.key()>{resident.read_untracked().calling()[1]}</span>
                    {role}
                </p>
                <p class="meta">
                    {badge(faction)} {redraw(part!(resident.tier), badge)}
                    {redraw(part!(resident.guild), guild)}
                </p>
            </div>
            <div class="portrait-now">
                <p class="now">
                    {redraw(part!(resident.presence), badge)}<span>{part!(resident.doing)}</span>
                </p>
                {redraw(part!(resident.goal), goal)}
            </div>
            {children()}
        </div>
    }
    .into_any()
}

#[component]
pub fn Routine(resident: Memo<PublicResident>) -> impl IntoView {
    let now = session().now;
    view! {
        <Panel title="Routine">
            <div class="day" style=move || format!("--hour:{}", now.get().hour())>
                {redraw(part!(resident.waking_hours), day)}
            </div>
            <h3 class="minor">"Home zone"</h3>
            <ul class="tags">
                <li>{redraw(part!(resident.home_zone), |zone| view! { <ZoneLink zone /> })}</li>
            </ul>
            <h3 class="minor">"Preferred zones"</h3>
            <Empty
                when_true=move || resident.read().preferred_zones.is_empty()
                words="None in particular."
            />
            <ul class="tags">
                {each_fixed(
                    part!(resident.preferred_zones),
                    |zone| {
                        view! {
                            <li>
                                <ZoneLink zone />
                            </li>
                        }
                    },
                )}
            </ul>
        </Panel>
    }
    .into_any()
}

fn day(hours: WakingHours) -> AnyView {
    let words = if hours.from == hours.until {
        "Never sleeps.".to_owned()
    } else {
        format!("Wakes at {} and sleeps at {}.", hour(hours.from), hour(hours.until))
    };
    let cell = |number: u8| {
        let is_awake = hours.contains(RealmTime(u64::from(number) * RealmTime::HOUR));
        let mark = number.is_multiple_of(6).then(|| hour(number));
        view! { <span class=is_awake.then_some("awake") data-mark=mark></span> }
    };
    view! {
        <p>{words}</p>
        <div class="hours" aria-hidden="true">
            {(0..24).map(cell).collect_view()}
        </div>
    }
    .into_any()
}
