//! Guilds, with their banners, goals and progress.

use api::{commands::SetGuildGoal, views::PublicGuild};
use leptos::prelude::*;
use terms::{GuildGoal, Keyword, MILESTONE_EVERY};

use crate::{
    components::{
        Crests, Empty, Meter, ResidentLink, count, each,
        forms::{Button, Form, SelectField, Submit, choices},
        overlays, part, redraw, residents_where,
    },
    live::session,
};

#[component]
pub fn Guilds(guilds: Memo<Vec<PublicGuild>>, #[prop(into)] total: Signal<u32>) -> impl IntoView {
    let title = move || match guilds.read().len() as u32 {
        listed if listed < total.get() => format!("The {listed} largest of {} guilds", total.get()),
        _ => "Guilds".to_owned(),
    };
    view! {
        <h2 class="section-title">{title}</h2>
        <Empty
            when_true=move || guilds.read().is_empty()
            words="There are no guilds yet. Well-liked residents will found them."
        />
        <ul class="cards guilds">
            {each(
                move || guilds.get(),
                |guild| guild.id.0.into(),
                |guild| view! { <GuildCard guild /> },
            )}
        </ul>
    }
    .into_any()
}

#[component]
fn GuildCard(guild: Memo<PublicGuild>) -> impl IntoView {
    let (session, overlays) = (session(), overlays());
    let PublicGuild { id, name, faction, .. } = guild.get_untracked();
    let change = session.is_admin().then(|| {
        let press = move || {
            let guild = guild.get_untracked();
            overlays.open(format!("Goal of {}", guild.name), move || goal_form(&guild));
        };
        view! { <Button label="Change goal" look="small" about=name.clone() press /> }
    });
    let leader = redraw(part!(guild.leader), |leader| {
        leader.map(
            |leader| view! { <span>"Led by "<ResidentLink id=leader.id name=leader.name /></span> },
        )
    });
    let toward_next = move || guild.read().progress % MILESTONE_EVERY;
    let milestones = move || {
        let next = guild.read().progress / MILESTONE_EVERY + 1;
        format!("{} of {MILESTONE_EVERY} toward milestone {next}", toward_next())
    };
    let members = session.href_if_shown(&residents_where(|query| query.guild = Some(id)));
    view! {
        <li class="card guild" data-tint=faction.key()>
            <img
                class="banner"
                src=session.art(&format!("banners/{id}/{}", faction.key()))
                alt=""
                width="48"
                height="72"
            />
            <div>
                <h3>{name}</h3>
                <p class="meta">
                    <span class="kicker">{faction.label()}</span>
                    {leader}
                </p>
            </div>
            <div class="guild-goal">
                <p>{move || guild.read().goal.label()}</p>
                <Meter label="Toward the next milestone" value=toward_next max=MILESTONE_EVERY />
                <p class="hint">{milestones}</p>
            </div>
            <div class="card-foot">
                {redraw(part!(guild.members), |cast| view! { <Crests cast most=4 /> })}
                <a href=members>{move || count(guild.read().member_count, "member", "members")}</a>
                {change}
            </div>
        </li>
    }
    .into_any()
}

fn goal_form(&PublicGuild { id, goal, .. }: &PublicGuild) -> AnyView {
    let submit = Submit::command("The guild has its goal.", move |entries| {
        Ok(SetGuildGoal { guild: id, goal: entries.keyword("goal").unwrap_or(goal) })
    });
    view! {
        <Form submit button="Set goal">
            <SelectField
                name="goal"
                label="Goal"
                options=choices(GuildGoal::ALL)
                value=goal.key()
                public=true
                hint="A different goal resets the guild’s progress to nothing."
            />
        </Form>
    }
    .into_any()
}
