//! A class's two trees.

use api::{
    commands::{Command, LearnTalent, ResetTalents},
    views::{TalentTree, TalentView},
};
use icondata_lu as lu;
use leptos::prelude::*;

use super::{Page, id_of};
use crate::components::{Panel, count, each, forms::CommandButton, part, redraw, when};

pub fn talents(page: Page) -> AnyView {
    let character = id_of(page);
    let reset = move || {
        let command =
            move || (Command::from(ResetTalents { character }), "Your points are free again.");
        view! { <CommandButton label="Reset" glyph=lu::LuUndo2 look="small" about=Some("talents".to_owned()) command /> }
    };
    let actions = view! {
        <span class="points" role="status">{move || count(page.read().points.into(), "point", "points") + " to spend"}</span>
        {when(move || page.read().trees.iter().any(|tree| tree.spent > 0), reset)}
    };
    let tree = move |tree: Memo<(u64, TalentTree)>| {
        let all = move || (0..).zip(tree.get().1.talents).collect();
        view! {
            <div class="tree">
                <h3>{move || tree.get().1.name}" "<span class="hint">{move || count(tree.read().1.spent.into(), "point", "points")}</span></h3>
                <ul>{each(all, |it: &(u64, _)| it.0, move |it| talent(page, Memo::new(move |_| it.get().1)))}</ul>
            </div>
        }
    };
    view! {
        <Panel title="Talents" actions=Some(actions.into_any())>
            <div class="trees">{each(move || (0..).zip(page.read().trees.clone()).collect(), |it| it.0, tree)}</div>
        </Panel>
    }
    .into_any()
}

fn talent(page: Page, talent: Memo<TalentView>) -> AnyView {
    let TalentView { name, tier, ranks, .. } = talent.get_untracked();
    let is_open =
        move || talent.with(|it| it.lock.is_none() && it.rank < ranks) && page.read().points > 0;
    let learn = move || {
        let command = move || {
            let TalentView { id, rank, .. } = talent.get_untracked();
            (
                Command::from(LearnTalent {
                    character: id_of(page),
                    talent: id,
                    rank: Some(rank + 1),
                }),
                "",
            )
        };
        view! { <CommandButton label="Learn" glyph=lu::LuPlus look="small primary" about=Some(talent.get_untracked().name) command /> }
    };
    view! {
        <li class="talent" class:learned=move || { talent.read().rank > 0 } class:locked=move || talent.read().lock.is_some() style=format!("grid-row:{tier}")>
            <p><b>{name}</b><span>{move || format!("{} of {ranks}", talent.read().rank)}</span></p>
            <p class="hint">{part!(talent.text)}</p>
            {redraw(part!(talent.lock), |lock| lock.map(|words| view! { <p class="hint lock">{words}</p> }))}
            {when(is_open, learn)}
        </li>
    }
    .into_any()
}
