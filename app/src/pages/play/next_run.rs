//! What the group will play, and the button that begins it.

use api::{
    RoomPolicy, Topic,
    commands::{Command, LaunchRun, PlanRun, ResetRun},
    views::{BossName, DungeonChoice, PlayPage},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Difficulty, Keyword, PARTY_SIZE, RunId};

use super::{Page, leads};
use crate::{
    components::{
        Icon, Panel,
        forms::{Button, CommandButton, Options, confirm},
        overlays, redraw, runs, when,
    },
    live::session,
};

const STARTS_SHOWN: usize = 8;

/// Its words, whether it is what is planned, and the change that plans it.
type Choice = (String, bool, PlanRun);

#[component]
pub fn NextRun(page: Page) -> impl IntoView {
    let leads = leads(page);
    let row = move |label, choices: fn(&PlayPage) -> Vec<Choice>| {
        let option = move |(words, is_chosen, change): Choice| {
            (words, is_chosen, leads.get().then(|| change.into()))
        };
        let options = Signal::derive(move || {
            choices(&page.read()).into_iter().map(option).collect::<Vec<_>>()
        });
        view! { <Options label options /> }
    };
    let scene = move || {
        let page = page.read();
        let (plan, members) = (&page.group.plan, &page.group.members);
        let mut party: Vec<_> = members
            .iter()
            .map(|member| member.class.map(|class| (class, member.cloak, member.look)))
            .collect();
        if plan.fill && plan.policy != RoomPolicy::HumansOnly {
            party.resize(party.len().max(plan.size.into()), None);
        }
        let boss = planned(&page)
            .filter(|_| plan.storm.is_none())
            .and_then(|it| it.bosses.get(usize::from(plan.boss.unwrap_or(1)) - 1).cloned());
        let herald = || BossName { creature: "core:storm-herald".to_owned(), name: String::new() };
        (party, boss.or_else(|| plan.storm.map(|_| herald())))
    };
    let is_storm = move || page.read().group.plan.storm.is_some();
    let state = move || {
        page.with(|page| {
            (page.group.run, leads.get(), page.group.members.first().map(|it| it.name.clone()))
        })
    };
    view! {
        <Panel title="Next run" class="next-run">
            {redraw(scene, |(party, boss)| runs::lineup(party.into_iter(), boss.as_ref()))}
            {redraw(state, launcher)}
            {runs::copies_note()}
            {row("Dungeon", dungeons)}
            {when(is_storm, move || (row("Start at level", starts), storm_notes(page)))}
            {when(move || !is_storm(), move || row("Fight", fights))}
            <div class="choice-row">
                {when(move || !is_storm(), move || row("Difficulty", difficulties))}
                {row("Party size", sizes)}
                {row("Open places", fillings)}
            </div>
            {row("Room", policies)}
            <p class="hint">{move || about(page.read().group.plan.policy)}</p>
        </Panel>
    }
    .into_any()
}

fn launcher((run, leads, leader): (Option<RunId>, bool, Option<String>)) -> AnyView {
    let overlays = overlays();
    let press = move || {
        let consequence = "The run ends for everyone. The bosses that you have beaten still count.";
        confirm(
            overlays,
            "Reset the run?".to_owned(),
            consequence,
            ("Reset", "The run is over."),
            ResetRun {}.into(),
        );
    };
    let controls = match run {
        Some(run) => view! {
            <a class="button primary large" href=session().href(&Topic::run(run, true))>
                <Icon glyph=lu::LuSwords />
                "Return to the fight"
            </a>
            {leads.then(|| view! { <Button label="Reset the run" look="danger" press /> })}
        }
        .into_any(),
        None if leads => view! {
            <CommandButton label="Play" glyph=lu::LuPlay look="primary large" command=|| (Command::from(LaunchRun {}), "") />
        }
        .into_any(),
        None => view! { <p class="hint"><bdi>{leader}</bdi>" leads. You will be brought in when they launch."</p> }.into_any(),
    };
    view! { <div class="toolbar launcher">{controls}</div> }.into_any()
}

fn planned(page: &PlayPage) -> Option<&DungeonChoice> {
    page.dungeons.iter().find(|dungeon| dungeon.key == page.group.plan.dungeon)
}

fn dungeons(page: &PlayPage) -> Vec<Choice> {
    let choice = |DungeonChoice { key, name, .. }: &DungeonChoice| {
        (
            name.clone(),
            *key == page.group.plan.dungeon && page.group.plan.storm.is_none(),
            PlanRun { dungeon: Some(key.clone()), ..PlanRun::default() },
        )
    };
    let start = page.group.plan.storm.or(page.storm.starts.last().copied());
    let storm = (
        "The Storm".to_owned(),
        page.group.plan.storm.is_some(),
        PlanRun { storm: start, ..PlanRun::default() },
    );
    page.dungeons.iter().map(choice).chain([storm]).collect()
}

/// The first level, and the highest few checkpoints.
fn starts(page: &PlayPage) -> Vec<Choice> {
    let all = &page.storm.starts;
    let shown = all
        .iter()
        .enumerate()
        .filter(|&(index, _)| index == 0 || index + STARTS_SHOWN >= all.len());
    let choice = |(_, &start): (_, &u32)| {
        (
            start.to_string(),
            page.group.plan.storm == Some(start),
            PlanRun { storm: Some(start), ..PlanRun::default() },
        )
    };
    shown.map(choice).collect()
}

fn storm_notes(page: Page) -> AnyView {
    let about = move || {
        format!(
            "{} mode: one boss after another, until the party's resurrections are spent. ",
            page.read().storm.mode.label()
        )
    };
    let hindrance = |words: Option<String>| {
        words.map(|words| view! { <p class="refusal boxed" role="status">{words}</p> })
    };
    let board = session()
        .href_if_shown(&Topic::Storm)
        .map(|href| view! { <a href=href>"See the leaderboard."</a> });
    view! {
        <p class="hint">{about}{board}</p>
        {redraw(move || page.read().storm.hindrance.clone(), hindrance)}
    }
    .into_any()
}

fn fights(page: &PlayPage) -> Vec<Choice> {
    let bosses =
        planned(page).into_iter().flat_map(|dungeon| &dungeon.bosses).map(|boss| boss.name.clone());
    let choice = |(boss, name)| {
        (
            name,
            boss == page.group.plan.boss.unwrap_or(0),
            PlanRun { boss: Some(boss), ..PlanRun::default() },
        )
    };
    (0..).zip(["The whole dungeon".to_owned()].into_iter().chain(bosses)).map(choice).collect()
}

fn difficulties(page: &PlayPage) -> Vec<Choice> {
    let change = |difficulty| PlanRun { difficulty: Some(difficulty), ..PlanRun::default() };
    keywords(Difficulty::ALL, page.group.plan.difficulty, change)
}

fn policies(page: &PlayPage) -> Vec<Choice> {
    keywords(RoomPolicy::ALL, page.group.plan.policy, |policy| {
        let difficulty = (policy == RoomPolicy::Beginner).then_some(Difficulty::Normal);
        PlanRun { policy: Some(policy), difficulty, ..PlanRun::default() }
    })
}

fn keywords<K: Keyword>(all: &[K], chosen: K, change: fn(K) -> PlanRun) -> Vec<Choice> {
    all.iter().map(|&it| (it.label().to_owned(), it == chosen, change(it))).collect()
}

fn sizes(page: &PlayPage) -> Vec<Choice> {
    let least = page.group.members.len() as u8;
    let choice = |size: u8| {
        (
            size.to_string(),
            size == page.group.plan.size.max(least),
            PlanRun { size: Some(size), ..PlanRun::default() },
        )
    };
    (least..=PARTY_SIZE as u8).map(choice).collect()
}

fn fillings(page: &PlayPage) -> Vec<Choice> {
    let choice = |(words, fill): (&str, bool)| {
        (
            words.to_owned(),
            fill == page.group.plan.fill,
            PlanRun { fill: Some(fill), ..PlanRun::default() },
        )
    };
    [("Residents", true), ("Nobody", false)].map(choice).into()
}

fn about(policy: RoomPolicy) -> &'static str {
    match policy {
        RoomPolicy::Mixed => {
            "Those you invite, and residents. A smaller party meets weaker enemies."
        }
        RoomPolicy::Open => "Any player of the realm may join, and take a companion's place.",
        RoomPolicy::HumansOnly => "No companion plays, even for someone who drops.",
        RoomPolicy::Beginner => "Normal difficulty, with companions at their best.",
    }
}
