//! Moving the entrances and packs of the ordinary dungeons.

use api::{storm::Metres, views::Site};
use leptos::prelude::*;

use super::{
    Draft,
    board::{Marker, board},
};
use crate::components::{
    Panel,
    forms::{Button, toggle},
    redraw,
};

pub fn editor(draft: Draft) -> AnyView {
    let (sites, chosen) =
        (StoredValue::new(draft.page.read_untracked().sites.clone()), RwSignal::new(None::<usize>));
    let choice = move |(index, site): (usize, Site)| {
        let is_chosen = move || chosen.get() == Some(index);
        toggle(&site.name, is_chosen, move || chosen.set((!is_chosen()).then_some(index)))
    };
    view! {
        <Panel title="Dungeon spawns">
            <p class="hint">"Where a party enters an ordinary dungeon, and where its packs stand. Linked enemies stand there too."</p>
            <div class="options" role="group" aria-label="Dungeon">{sites.get_value().into_iter().enumerate().map(choice).collect_view()}</div>
            {redraw(move || chosen.get(), move |index| index.map(|index| map(draft, sites.read_value()[index].clone())))}
        </Panel>
    }
    .into_any()
}

fn map(draft: Draft, site: Site) -> AnyView {
    let marker = |which: &str, name: String, class, letter: &str, usual: Metres| {
        let id = StoredValue::new(format!("{}/{which}", site.id));
        let at = Signal::derive(move || draft.spawn(&id.read_value(), usual));
        let put = Callback::new(move |to| {
            draft.move_spawn(&id.get_value(), Some(to).filter(|&to| to != usual))
        });
        (usual, Marker { name, class, letter: letter.to_owned(), at, put, turn: None })
    };
    let packs = (1..).zip(&site.plan.packs).map(|(number, pack): (u32, _)| {
        let number = number.to_string();
        marker(
            &number,
            format!("Pack {number}"),
            if pack.is_boss { "boss" } else { "pack" },
            &number,
            pack.at,
        )
    });
    let entrance = marker("entrance", "The entrance".to_owned(), "spawn", "E", site.plan.entrance);
    let (usual, markers): (Vec<_>, Vec<_>) = [entrance].into_iter().chain(packs).unzip();
    let ways_back = Vec::from_iter(usual.into_iter().zip(markers.iter().map(|marker| marker.put)));
    let press = move || ways_back.iter().for_each(|(usual, put)| put.run(*usual));
    view! {
        {board(&site.name, site.plan.clone(), markers, ().into_any(), None)}
        <div class="toolbar"><Button label="Put them all back" look="small" press /></div>
    }
    .into_any()
}
