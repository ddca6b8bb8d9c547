//! Testing a boss as the draft has it: in person, or by companions.

use std::sync::Arc;

use api::{
    commands::{Command, EndRun, Rehearsal, TestBoss, TryBoss},
    limits::STORM_LEVELS,
    views::{Site, TrialReport},
};
use icondata_lu as lu;
use leptos::{context::Provider, prelude::*, task::spawn_local};
use terms::{Class, Keyword, LEVEL_CAP, PARTY_SIZE, RunId};

use super::{boss::Subject, controls, stage};
use crate::{
    components::{
        Panel, facts,
        forms::{Button, CommandButton, give, toggle},
        minutes, redraw, tallies, when,
    },
    game::{FightScreen, Venue, Workbench},
};

pub fn panel(subject: Subject, site: Site) -> AnyView {
    let (Subject { draft, boss, .. }, site) = (subject, StoredValue::new(site));
    let [level, character_level, size] = boss
        .with_untracked(|it| [it.first_level, LEVEL_CAP.into(), it.most_party.into()])
        .map(RwSignal::new);
    let (class, is_playing) = (RwSignal::new(Class::Rimeweaver), RwSignal::new(false));
    let (refusal, report) = (RwSignal::new(None::<String>), RwSignal::new(None::<TrialReport>));
    let (is_opening, is_trying) = (RwSignal::new(false), RwSignal::new(false));
    let rehearsal = move || {
        let (boss, site) = (boss.get(), format!("{}/", site.read_value().id));
        let spawns = draft
            .config
            .read()
            .spawns
            .iter()
            .filter(|it| it.id.starts_with(&site))
            .cloned()
            .collect();
        let [character_level, size] = [character_level, size].map(|it| Some(it.get() as u8));
        let with = Rehearsal {
            status: Some(boss.status),
            stage: Some(boss.stage),
            spawns: Some(spawns),
            switches: Some(draft.config.read().switches),
            level: Some(level.get()),
            character_level,
            size,
        };
        (boss.id, Some(with))
    };
    let send = move |command: Command, busy: RwSignal<bool>| {
        if busy.get_untracked() {
            return;
        }
        busy.set(true);
        is_playing.set(false);
        spawn_local(async move {
            let answer = give(command).await;
            refusal.try_set(answer.as_ref().err().map(|it| it.message.clone()));
            match answer.map(|outcome| outcome.trial) {
                Ok(Some(trial)) => drop(report.try_set(Some(*trial))),
                Ok(None) => drop(is_playing.try_set(true)),
                Err(_) => {}
            }
            busy.try_set(false);
        });
    };
    let open = move || {
        let (boss, with) = untrack(rehearsal);
        send(TestBoss { boss, class: class.get_untracked(), with }.into(), is_opening);
    };
    let try_it = move || {
        let (boss, with) = untrack(rehearsal);
        send(TryBoss { boss, with }.into(), is_trying);
    };
    let running = Memo::new(move |_| {
        draft
            .page
            .read()
            .test
            .clone()
            .filter(|it| it.card.bosses.iter().any(|it| it.creature == boss.read().id))
    });
    let resume = move || {
        let end = move || {
            (
                Command::from(EndRun {
                    run: running.get_untracked().map_or(RunId(0), |it| it.card.id),
                }),
                "The test is over.",
            )
        };
        view! {
            <Button label="Return to the test" press=move || is_playing.set(true) />
            <CommandButton label="End the test" glyph=lu::LuX command=end />
        }
    };
    let workbench = Workbench(Arc::new(move |positions| {
        view! {
            {stage::editor(subject, site.get_value(), positions)}
            <div class="toolbar"><Button label="Start again on this stage" glyph=lu::LuRotateCcw press=open /></div>
        }
        .into_any()
    }));
    let fight = move || {
        let workbench = workbench.clone();
        running.get_untracked().map(|test| view! { <Provider value=workbench><FightScreen venue=Venue::Room(test) is_playing /></Provider> })
    };
    let number = |label, value: RwSignal<u32>, most: u32| {
        controls::number(label, move || value.get(), move || [1, most], move |it| value.set(it))
    };
    let choice =
        move |&it: &Class| toggle(it.label(), move || class.get() == it, move || class.set(it));
    view! {
        <Panel title="Test">
            <p class="hint">"It is played as your draft has it, and gives no rewards or progress."</p>
            <div class="choice-row">
                {number("Storm level", level, *STORM_LEVELS.end())}
                {number("Character level", character_level, LEVEL_CAP.into())}
                {number("Party size", size, PARTY_SIZE as u32)}
            </div>
            {controls::group("Your class", Class::ALL.iter().map(choice).collect())}
            <div class="toolbar">
                <Button label="Test in person" glyph=lu::LuSwords busy=is_opening press=open />
                <Button label="Have companions play it 200 times" glyph=lu::LuFlaskConical busy=is_trying press=try_it />
                {when(move || running.read().is_some(), resume)}
            </div>
            {redraw(move || refusal.get(), |words| words.map(|words| view! { <p class="refusal boxed" role="alert">{words}</p> }))}
            <div class="trial" role="status">{redraw(move || report.get(), |report| report.map(results))}</div>
        </Panel>
        {when(move || is_playing.get() && running.read().is_some(), fight)}
    }
    .into_any()
}

fn results(
    TrialReport { runs, wins, timeouts, seconds, deaths, conditions }: TrialReport,
) -> AnyView {
    let figures = vec![
        ("Win rate", Some(format!("{}% ({wins} of {runs})", wins * 100 / runs.max(1)))),
        ("Median time to win", seconds.map(minutes)),
        ("Ran out of time", (timeouts > 0).then(|| timeouts.to_string())),
    ];
    let heading = if deaths.is_empty() { "Nobody died" } else { "Causes of death" };
    view! {
        {facts("facts", figures)}
        <p class="hint">{conditions}</p>
        <h3 class="minor">{heading}</h3>
        {tallies(move || deaths.clone())}
    }
    .into_any()
}
