//! What a character and its companions wear, and the bag, compared with that.

use api::{
    commands::{Command, DiscardItem, EquipItem, UnequipItem},
    limits::ITEMS,
    views::{ItemStat, ItemView, WearerView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{GearSlot, Keyword, Look, ResidentId};

use super::{Page, id_of};
use crate::components::{
    Empty, Panel, badge, each_fixed,
    forms::{Button, CommandButton, confirm},
    overlays, part, redraw, runs,
};

pub fn gear(page: Page) -> AnyView {
    let chosen = RwSignal::new(None::<ResidentId>);
    let wearer = Memo::new(move |_| {
        page.with(|page| {
            page.wearers
                .iter()
                .find(|it| it.resident == chosen.get())
                .or(page.wearers.first())
                .cloned()
        })
    });
    let choice = move |WearerView { resident, name, class, cloak, worn }| {
        let look = Look::of(worn.iter().map(|it| (it.slot, it.rarity)));
        view! {
            <button type="button" class="button wearer" aria-pressed=move || (chosen.get() == resident).to_string() on:click=move |_| chosen.set(resident)>
                {runs::figure((class, cloak, look))}
                <bdi>{name}</bdi>
            </button>
        }
    };
    let worn_in = move |slot| wearer.get()?.worn.into_iter().find(|it| it.slot == slot);
    let slot =
        move |&slot: &GearSlot| redraw(move || worn_in(slot), move |item| worn(page, slot, item));
    let bag = move || {
        page.read().bag.iter().map(|it| (it.clone(), worn_in(it.slot), chosen.get())).collect()
    };
    let held = move || {
        page.with(|page| {
            page.bag.len() + page.wearers.iter().map(|it| it.worn.len()).sum::<usize>()
        })
    };
    view! {
        <Panel title="Equipment">
            <div class="options" role="group" aria-label="Who wears it">{each_fixed(part!(page.wearers), choice)}</div>
            <p class="hint">{move || chosen.get().map(|_| "A companion wears your gifts whenever they run with you.")}</p>
            <ul class="rows items">{GearSlot::ALL.iter().map(slot).collect_view()}</ul>
        </Panel>
        <Panel title="Bag" actions=Some(view! { <span class="hint">{move || format!("{} of {ITEMS} items", held())}</span> }.into_any())>
            <Empty when_true=move || page.read().bag.is_empty() words="It is empty. Every boss drops something." />
            <ul class="rows items">{each_fixed(bag, move |offer| offered(page, offer))}</ul>
        </Panel>
    }
    .into_any()
}

fn signed(amount: i32, ItemStat { name, is_percent, .. }: &ItemStat) -> String {
    format!(
        "{}{}{} {name}",
        if amount < 0 { '−' } else { '+' },
        amount.abs(),
        if *is_percent { "%" } else { "" }
    )
}

fn described(item: &ItemView, more: AnyView) -> AnyView {
    let stats = Vec::from_iter(item.stats.iter().map(|stat| signed(stat.amount, stat))).join(", ");
    view! {
        <div class="grown">
            <p><b style=format!("--rarity:{}", item.rarity.colour())>{item.name.clone()}</b>" "{badge(item.slot)}</p>
            <p class="hint">{format!("{}, level {}: {stats}", item.rarity.label(), item.level)}</p>
            {more}
        </div>
    }
    .into_any()
}

fn worn(page: Page, slot: GearSlot, item: Option<ItemView>) -> AnyView {
    let Some(item) = item else {
        return view! { <li><p class="hint">{format!("No {}", slot.label().to_lowercase())}</p></li> }.into_any();
    };
    let (id, about) = (item.id, Some(item.name.clone()));
    let command = move || (Command::from(UnequipItem { character: id_of(page), item: id }), "");
    view! { <li>{described(&item, ().into_any())}<CommandButton label="Take off" glyph=lu::LuMinus look="small" about command /></li> }.into_any()
}

/// What would be gained and lost by wearing `item` in place of `worn`.
fn comparison(item: &ItemView, worn: &ItemView) -> AnyView {
    let amount = |of: &ItemView, name: &str| {
        of.stats.iter().find(|it| it.name == name).map_or(0, |it| it.amount)
    };
    let stats = item.stats.iter().chain(worn.stats.iter().filter(|it| amount(item, &it.name) == 0));
    let change = |stat: &ItemStat| {
        let change = amount(item, &stat.name) - amount(worn, &stat.name);
        let tint = if change > 0 { "trust" } else { "distrust" };
        (change != 0).then(|| view! { <span data-tint=tint>{signed(change, stat)}</span> })
    };
    let changes = Vec::from_iter(stats.filter_map(change));
    let opening =
        format!("{} {}", if changes.is_empty() { "The same as" } else { "Against" }, worn.name);
    view! { <p class="hint comparison"><span>{opening}</span>{changes}</p> }.into_any()
}

fn offered(
    page: Page,
    (item, worn, companion): (ItemView, Option<ItemView>, Option<ResidentId>),
) -> AnyView {
    let (overlays, character, id, name) = (overlays(), id_of(page), item.id, item.name.clone());
    let command = move || (Command::from(EquipItem { character, item: id, companion }), "");
    let question = format!("Discard {name}?");
    let press = move || {
        confirm(
            overlays,
            question.clone(),
            "It is gone for good.",
            ("Discard", "Discarded."),
            DiscardItem { character, item: id }.into(),
        )
    };
    let label = if companion.is_some() { "Give" } else { "Equip" };
    view! {
        <li>
            {described(&item, worn.map(|worn| comparison(&item, &worn)).into_any())}
            <CommandButton label glyph=lu::LuCheck look="small" about=Some(name.clone()) command />
            <Button label="Discard" look="small quiet" about=name press />
        </li>
    }
    .into_any()
}
