//! The draft's changes and the button that publishes them, and the revisions so far.

use api::{
    commands::{PublishStorm, RestoreStorm},
    views::StormRevision,
};
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};

use super::Draft;
use crate::components::{
    Date, Folded, Panel, count, each_fixed,
    forms::{Button, confirm, give},
    overlays, redraw, when,
};

pub fn bar(draft: Draft) -> AnyView {
    let (overlays, busy, refusal) =
        (overlays(), RwSignal::new(false), RwSignal::new(None::<String>));
    let publish = move || {
        if busy.get_untracked() {
            return;
        }
        let command = untrack(|| PublishStorm {
            expected_revision: draft.base(),
            config: draft.config.get(),
        });
        busy.set(true);
        spawn_local(async move {
            let answer = give(command.into()).await;
            if answer.is_ok() {
                draft.discard();
                overlays.tell("Published.");
            }
            refusal.try_set(answer.err().map(|it| it.message + " Your draft is kept."));
            busy.try_set(false);
        });
    };
    let discard = move || (draft.discard(), refusal.set(None)).0;
    let rebase = move || (draft.rebase(), refusal.set(None)).0;
    let changes = move || draft.changes.read().len() as u32;
    let serving = move || draft.page.read().published.serving;
    let standing = move || match changes() {
        0 => format!("Revision {} is published.", draft.latest()),
        changes => format!(
            "{} to revision {}.",
            count(changes, "unpublished change", "unpublished changes"),
            draft.base()
        ),
    };
    let buttons = move || {
        view! {
            <Button label="Discard" about="the draft".to_owned() press=discard />
            <Button label="Publish" glyph=lu::LuUpload look="primary" busy press=publish />
        }
    };
    let stale = move || {
        view! {
            <p>
                {move || format!("Revision {} has been published since. Against it, your draft makes the changes below. ", draft.latest())}
                <Button label="Base my draft on it" look="small" press=rebase />
            </p>
        }
    };
    let alert = |words: Option<String>| {
        words.map(|words| view! { <p class="refusal boxed" role="alert">{words}</p> })
    };
    let damage = move || {
        serving().map(|it| {
            format!(
                "Revision {} is damaged, so revision {it} serves. Publish to replace it.",
                draft.latest()
            )
        })
    };
    view! {
        <section class="panel draft" aria-label="Draft">
            <div class="toolbar"><b class="grown" role="status">{standing}</b>{when(move || changes() > 0 || serving().is_some(), buttons)}</div>
            {redraw(damage, alert)}
            {redraw(move || refusal.get(), alert)}
            {when(move || draft.base() != draft.latest(), stale)}
            {when(move || { changes() > 0 }, move || view! { <ul class="diff" tabindex="0" aria-label="Changes">{each_fixed(move || draft.changes.get(), line)}</ul> })}
        </section>
    }
    .into_any()
}

fn line(words: String) -> AnyView {
    view! { <li>{words}</li> }.into_any()
}

pub fn history(draft: Draft) -> AnyView {
    let overlays = overlays();
    let way_back = move |revision: u64| {
        let press = move || {
            let command = RestoreStorm { expected_revision: untrack(|| draft.latest()), revision };
            let consequence = "Its configuration is published as a new revision. Nothing is lost, and you can come back again.";
            confirm(
                overlays,
                format!("Go back to revision {revision}?"),
                consequence,
                ("Go back", "Published."),
                command.into(),
            );
        };
        when(
            move || draft.latest() != revision,
            move || view! { <Button label="Go back" look="small" about=format!("revision {revision}") press /> },
        )
    };
    let row = move |StormRevision { id, at, author, changes }| {
        view! {
            <li>
                <div class="grown">
                    <p><b>{format!("Revision {id}")}</b>" by "<bdi>{author}</bdi></p>
                    <p class="meta"><Date at /></p>
                    <details><summary>{count(changes.len() as u32, "change", "changes")}</summary><ul class="diff">{changes.into_iter().map(line).collect_view()}</ul></details>
                </div>
                {way_back(id)}
            </li>
        }
    };
    view! {
        <Panel title="History">
            <Folded id="revisions" length=move || draft.page.read().history.len() + 1>
                <ol class="rows">
                    {each_fixed(move || draft.page.read().history.clone(), row)}
                    <li><p><b>"Revision 0"</b>", as shipped"</p>{way_back(0)}</li>
                </ol>
            </Folded>
        </Panel>
    }
    .into_any()
}
