//! Whom the last plan chose, and why it passed over the others.

use api::views::{Noted, PassedOverView, PlanView};
use leptos::prelude::*;

use crate::components::{
    Ago, Badge, Empty, Folded, Panel, each, each_fixed, facts, noted, part, people, redraw,
};

pub fn last_plan(plan: Memo<PlanView>) -> AnyView {
    let standing = |is_carried_out| {
        let (tint, label) =
            if is_carried_out { ("confirmed", "Carried out") } else { ("preview", "Moves nobody") };
        view! { <Badge tint label /> }
    };
    let counts = move || {
        let PlanView { foreground, background, benched, .. } = &*plan.read();
        let counts = [
            ("Foreground", foreground.len() as u32),
            ("Background", *background),
            ("Benched", *benched),
        ];
        Vec::from(counts.map(|(label, count)| (label, Some(count.to_string()))))
    };
    // By their words, so that a list that has been opened stays open from one plan to the next.
    let reason = |it: &PassedOverView| {
        it.why.bytes().fold(0, |key: u64, byte| key.wrapping_mul(31).wrapping_add(byte.into()))
    };
    view! {
        <Panel title="Last plan">
            <p class="meta">
                {redraw(part!(plan.carried_out), standing)}<b>{part!(plan.trigger)}</b>
                {redraw(part!(plan.at), |at| view! { <Ago at /> })}
            </p>
            {redraw(counts, |counts| facts("facts", counts))}
            {chosen("In the foreground", "foreground", Signal::derive(part!(plan.foreground)))}
            {chosen("On the move", "moves", Signal::derive(part!(plan.moves)))}
            <h3 class="minor">"Passed over"</h3>
            <Empty when_true=move || plan.read().passed_over.is_empty() words="Nobody." />
            <ul class="rows">{each(part!(plan.passed_over), reason, passed_over)}</ul>
        </Panel>
    }
    .into_any()
}

fn chosen(title: &'static str, id: &'static str, residents: Signal<Vec<Noted>>) -> AnyView {
    view! {
        <h3 class="minor">{title}</h3>
        <Empty when_true=move || residents.read().is_empty() words="Nobody." />
        <Folded id length=move || residents.read().len()>
            <ul class="rows">{each_fixed(move || residents.get(), noted)}</ul>
        </Folded>
    }
    .into_any()
}

fn passed_over(group: Memo<PassedOverView>) -> AnyView {
    let more = move || {
        let more = group.with(|it| it.count as usize - it.examples.len());
        if more > 0 { format!("And {more} more.") } else { String::new() }
    };
    view! {
        <li>
            <details>
                <summary>{part!(group.why)}" "<span class="tally">{move || format!("({})", group.read().count)}</span></summary>
                {redraw(part!(group.examples), people)}
                <p class="hint">{more}</p>
            </details>
        </li>
    }
    .into_any()
}
