//! Abilities that are picked from a list, and the Storm's caches.

use api::{
    commands::{BorrowAbilities, ChooseStormAbilities, Command, OpenCache},
    limits::{BORROWED_ABILITIES, STORM_ABILITIES},
    views::{AbilityChoice, CacheView},
};
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};
use terms::{Class, HumanId, Keyword};

use super::{Page, id_of};
use crate::components::{
    Empty, Meter, Panel, each_fixed,
    forms::{Button, CommandButton, give, toggle},
    overlays, part, when,
};

/// Each with the whole choice that its button would make, unless no more may be taken.
fn offers(all: &[AbilityChoice], most: usize) -> Vec<(AbilityChoice, Option<Vec<String>>)> {
    let offer = |ability: &AbilityChoice| {
        let after = Vec::from_iter(
            all.iter().filter(|it| it.is_chosen != (it.id == ability.id)).map(|it| it.id.clone()),
        );
        (ability.clone(), (after.len() <= most).then_some(after))
    };
    all.iter().map(offer).collect()
}

fn list(
    character: HumanId,
    offers: impl Fn() -> Vec<(AbilityChoice, Option<Vec<String>>)> + Send + Sync + 'static,
    choose: fn(HumanId, Vec<String>) -> Command,
) -> AnyView {
    let row = move |(AbilityChoice { name, text, is_chosen, .. }, after): (
        _,
        Option<Vec<String>>,
    )| {
        let (label, glyph) =
            if is_chosen { ("Put back", lu::LuMinus) } else { ("Take", lu::LuPlus) };
        let button = after.map(|after| {
            view! { <CommandButton label glyph look="small" about=Some(name.clone()) command=move || (choose(character, after.clone()), "") /> }
        });
        view! { <li class:chosen=is_chosen><div class="grown"><b>{name}</b><p class="hint">{text}</p></div>{button}</li> }
    };
    view! { <ul class="rows picks">{each_fixed(offers, row)}</ul> }.into_any()
}

pub fn storm(page: Page) -> AnyView {
    let (character, overlays) = (id_of(page), overlays());
    let cache = move |CacheView { id, level }| {
        let busy = RwSignal::new(false);
        let press = move || {
            if busy.try_update(|busy| std::mem::replace(busy, true)) != Some(false) {
                return;
            }
            spawn_local(async move {
                match give(OpenCache { character, cache: id }.into()).await {
                    Ok(found) => {
                        overlays.tell(&format!("You found {}.", found.text.unwrap_or_default()))
                    }
                    Err(refusal) => overlays.warn(&refusal.message),
                }
                busy.try_set(false);
            });
        };
        view! { <li><span>{format!("A cache of level {level}")}</span><Button label="Open" glyph=lu::LuPackageOpen look="small primary" busy press /></li> }
    };
    let choose = |character, abilities| ChooseStormAbilities { character, abilities }.into();
    view! {
        <Panel title="The Storm">
            <p class="gauge" data-tint="party">
                <Meter label="Towards the next cache" value=part!(page.meter) max=100 />
                <span>{move || format!("{}% of a cache", page.read().meter)}</span>
            </p>
            <ul class="rows">{each_fixed(part!(page.caches), cache)}</ul>
            <h3 class="minor">{format!("Take {STORM_ABILITIES} abilities into it")}</h3>
            {list(character, move || offers(&page.read().storm_abilities, STORM_ABILITIES), choose)}
        </Panel>
    }
    .into_any()
}

pub fn borrowing(page: Page) -> AnyView {
    let lending = page.with_untracked(|page| {
        page.lenders.iter().find(|it| it.abilities.iter().any(|it| it.is_chosen)).map(|it| it.class)
    });
    let shown = RwSignal::new(lending);
    let class = move |class: Class| {
        toggle(class.label(), move || shown.get() == Some(class), move || shown.set(Some(class)))
    };
    let lent = move || {
        let page = page.read();
        page.lenders
            .iter()
            .find(|it| Some(it.class) == shown.get())
            .map(|it| offers(&it.abilities, BORROWED_ABILITIES))
            .unwrap_or_default()
    };
    let choose = |character, abilities| BorrowAbilities { character, abilities }.into();
    let is_early = move || page.read().lenders.is_empty();
    let chooser = move || {
        view! {
            <p class="hint">{format!("Up to {BORROWED_ABILITIES}, at their first rank. Taking one from another class gives back the rest.")}</p>
            <div class="options" role="group" aria-label="Second class">
                {each_fixed(move || page.read().lenders.iter().map(|it| it.class).collect(), class)}
            </div>
            {list(id_of(page), lent, choose)}
        }
    };
    view! {
        <Panel title="Borrowed abilities">
            <Empty when_true=is_early words="At level 30 you may borrow a few abilities from a second class." />
            {when(move || !is_early(), chooser)}
        </Panel>
    }
    .into_any()
}
