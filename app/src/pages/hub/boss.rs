//! One boss: when it is drawn, its stage, and its tests.

use api::{
    limits::STORM_LEVELS,
    storm::{BossStatus, Stage, StormBoss, StormMode},
    views::Site,
};
use leptos::prelude::*;
use terms::{Keyword, PARTY_SIZE};

use super::{Draft, bosses::reasons, controls, stage, testing};
use crate::{
    components::{
        Panel,
        forms::{Button, toggle},
    },
    game::Positions,
};

/// A boss of the draft.
#[derive(Clone, Copy)]
pub struct Subject {
    pub draft: Draft,
    pub boss: Memo<StormBoss>,
    /// With what it inherits.
    pub stage: Memo<Stage>,
}

impl Subject {
    fn edit(self, change: impl FnOnce(&mut StormBoss)) {
        let mut boss = self.boss.get_untracked();
        change(&mut boss);
        self.draft.put_boss(&boss.id.clone(), Some(boss));
    }

    /// What was tested is no longer what would be played.
    pub fn restage(self, change: impl FnOnce(&mut Stage)) {
        self.edit(|boss| {
            let before = boss.stage.clone();
            change(&mut boss.stage);
            if boss.status == BossStatus::Ready && boss.stage != before {
                boss.status = BossStatus::NeedsTesting;
            }
        });
    }
}

pub fn editor(draft: Draft, id: String) -> AnyView {
    let (lair, id) = (untrack(|| draft.lair(&id)), StoredValue::new(id));
    let boss = Memo::new(move |_| draft.boss(&id.read_value()).unwrap_or_default());
    let inherited = Memo::new(move |_| {
        draft.lair(&id.read_value()).map(|it| it.0.inherited).unwrap_or_default()
    });
    let subject = Subject {
        draft,
        boss,
        stage: Memo::new(move |_| boss.read().stage.over(&inherited.read())),
    };
    let (name, site) = lair.map_or((id.get_value(), None), |(boss, site)| (boss.name, Some(site)));
    let remove = site.is_none().then(|| view! { <Button label="Remove" look="small danger" press=move || draft.put_boss(&id.get_value(), None) /> });
    let staged = |site: Site| {
        let press = move || subject.restage(|stage| *stage = Stage::default());
        let inherit = view! { <Button label="Reset the stage" look="small" press /> };
        let tests = testing::panel(subject, site.clone());
        view! { <Panel title="Stage" actions=Some(inherit.into_any())>{stage::editor(subject, site, Positions::default())}</Panel>{tests} }
    };
    view! {
        <section class="panel" aria-label=name.clone()>
            <div class="panel-head"><h2>{name.clone()}</h2>{remove}</div>
            {settings(subject)}
            <p class="hint reasons" role="status">{move || reasons(draft, &boss.read())}</p>
        </section>
        {site.map(staged)}
    }
    .into_any()
}

fn settings(subject: Subject) -> AnyView {
    let boss = subject.boss;
    let status = |&it: &BossStatus| {
        toggle(
            it.label(),
            move || boss.read().status == it,
            move || subject.edit(|boss| boss.status = it),
        )
    };
    let mode = |&it: &StormMode| {
        let flip = move |boss: &mut StormBoss| {
            boss.modes = StormMode::ALL
                .iter()
                .copied()
                .filter(|mode| boss.modes.contains(mode) != (*mode == it))
                .collect();
        };
        toggle(it.label(), move || boss.read().modes.contains(&it), move || subject.edit(flip))
    };
    let milestone = toggle(
        "Milestone",
        move || boss.read().milestone,
        move || subject.edit(|it| it.milestone = !it.milestone),
    );
    let (least, most) =
        (move || u32::from(boss.read().least_party), move || u32::from(boss.read().most_party));
    view! {
        <div class="choice-row">
            {controls::group("Status", BossStatus::ALL.iter().map(status).collect())}
            {controls::group("Serves", StormMode::ALL.iter().map(mode).chain([milestone]).collect())}
            {controls::number("First level", move || boss.read().first_level, || STORM_LEVELS.into_inner().into(), move |level| subject.edit(|it| it.first_level = level))}
            {controls::number("Smallest party", least, move || [1, most()], move |size| subject.edit(|it| it.least_party = size as u8))}
            {controls::number("Largest party", most, move || [least(), PARTY_SIZE as u32], move |size| subject.edit(|it| it.most_party = size as u8))}
        </div>
    }
    .into_any()
}
