//! The creature that the viewer is playing: how it stands, what it can do, and its sheet.

use api::views::TableHand;
use leptos::prelude::*;
use serde_json::json;

use super::{Hands, controls, editor};
use crate::components::{entries, forms::Button, optional, overlays, part, redraw, when};

const GROUPS: [&str; 6] =
    ["Turn", "Attacks and powers", "Spells", "Legendary actions", "Actions", "Rolls"];

pub fn panel(hands: Hands) -> AnyView {
    optional(move || hands.page.read().view.hand.clone(), move |hand| draw(hands, hand))
}

fn draw(hands: Hands, hand: Memo<Box<TableHand>>) -> AnyView {
    let (all, press, overlays) = (
        Memo::new(move |_| hand.read().controls.clone()).into(),
        Callback::new(move |it| hands.press(it)),
        overlays(),
    );
    let edited = StoredValue::new(0);
    let wrap = Callback::new(
        move |sheet| json!({"type": "act_at_table", "table": hands.table, "creature": edited.get_value(), "order": {"type": "rewrite", "sheet": sheet}}),
    );
    let done = Callback::new(|_| ());
    let edit = move || {
        let TableHand { id, source, .. } = *hand.get_untracked();
        edited.set_value(id);
        if let Some((form, sheet)) = hands.page.read_untracked().form.clone().zip(source) {
            editor::open(overlays, form, sheet, wrap, done);
        }
    };
    let overrule = move || {
        view! { <details><summary>"Overrule"</summary>{controls::group("Overrule", all, press)}<Button label="Edit its sheet" look="small" press=edit /></details> }
    };
    view! {
        <section class="panel hand" aria-label="Your creature">
            <div class="panel-head"><h2><bdi>{part!(hand.sheet.name)}</bdi></h2><span class="hint">{part!(hand.sheet.about)}</span></div>
            {redraw(part!(hand.standing), |it| entries::notes("facts", it))}
            {GROUPS.map(|name| controls::group(name, all, press))}
            {when(move || hand.read().source.is_some(), overrule)}
            <details><summary>"Sheet"</summary>{redraw(part!(hand.sheet), editor::sheet)}</details>
        </section>
    }
    .into_any()
}
