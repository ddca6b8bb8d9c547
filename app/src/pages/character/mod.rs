//! One character: how far it has come, its talents, its belongings and its chosen abilities.

mod choices;
mod gear;
mod talents;

use api::views::CharacterPage;
use leptos::prelude::*;
use terms::{HumanId, Keyword};

use crate::{
    components::{Empty, Meter, Panel, each_fixed, entries, part, redraw, runs},
    live::session,
    route::PLAY,
};

type Page = Memo<Box<CharacterPage>>;

fn id_of(page: Page) -> HumanId {
    page.read_untracked().character.id
}

pub fn page(page: Page) -> AnyView {
    let likeness =
        move || page.with(|it| (it.character.class, it.character.cloak, it.character.look));
    let calling = move || {
        page.with(|it| {
            format!(
                "Level {} {} {}",
                it.character.level,
                it.character.ancestry.label(),
                it.character.class.label()
            )
        })
    };
    let experience = |experience: Option<[u32; 2]>| {
        experience.map(|[value, max]| {
            view! { <p class="gauge" data-tint="quest"><Meter label="Experience" value max /><span>{format!("{value} of {max} experience")}</span></p> }
        })
    };
    view! {
        <div class="page-head character-head">
            {redraw(likeness, runs::figure)}
            <div class="grown">
                <h1><bdi>{part!(page.character.name)}</bdi></h1>
                <p class="lede">{calling}</p>
                {redraw(part!(page.experience), experience)}
                <p class="hint">{part!(page.upcoming)}" What you change here counts from your next run, or your next level of the Storm."</p>
            </div>
            <a class="button primary" href=session().href(&PLAY)>"Play"</a>
        </div>
        <div class="columns">
            <div class="column wide">
                {gear::gear(page)}
                {talents::talents(page)}
                {choices::borrowing(page)}
            </div>
            <div class="column">
                <Panel title="Stats">{redraw(part!(page.stats), |stats| entries::notes("facts", stats))}</Panel>
                {choices::storm(page)}
                <Panel title="Latest rewards">
                    <Empty when_true=move || page.read().rewards.is_empty() words="Each boss gives experience and an item." />
                    <ul class="rows">{each_fixed(part!(page.rewards), |words| view! { <li>{words}</li> })}</ul>
                </Panel>
                <Panel title="Abilities">{redraw(part!(page.abilities), entries::abilities)}</Panel>
            </div>
        </div>
    }
    .into_any()
}
