//! The game master's hub for the Storm. Everything on it edits one draft, which is then published whole.

mod board;
mod boss;
mod bosses;
mod controls;
mod draft;
mod publishing;
mod spawns;
mod stage;
mod testing;

use api::{Topic, storm::StormSwitches, views::HubPage};
use draft::Draft;
use icondata_lu as lu;
use leptos::prelude::*;

use crate::{
    components::{Icon, PageHead, Panel, redraw},
    live::session,
};

/// In the order of the switches.
const ABOUT: [&str; 6] = [
    "No new climb begins while it is off.",
    "For parties below level 30.",
    "For parties with a character of level 30.",
    "They arrive as the level climbs.",
    "Linked enemies empower their boss.",
    "Every fifth boss is crowned. Checkpoints are earned either way.",
];

pub fn page(page: Memo<Box<HubPage>>) -> AnyView {
    let draft = Draft::of(page);
    let tested =
        page.with_untracked(|page| Some(page.test.as_ref()?.card.bosses.first()?.creature.clone()));
    let chosen = RwSignal::new(
        tested.or_else(|| Some(page.read_untracked().published.config.bosses.first()?.id.clone())),
    );
    let switch = move |(index, label): (usize, &'static str)| {
        let is_on = Signal::derive(move || draft.config.read().switches.states()[index]);
        controls::switch(label, ABOUT[index], is_on, move |is_on| draft.switch(index, is_on))
    };
    let board = view! { <a class="button" href=session().href(&Topic::Storm)><Icon glyph=lu::LuTrophy />"Leaderboard"</a> };
    view! {
        <PageHead title="Storm hub" lede="Which bosses the Storm draws, and where. A climb under way keeps what it began with." actions=Some(board.into_any()) />
        <div class="columns">
            <div class="column">
                {bosses::list(draft, chosen)}
                <Panel title="Switches">{StormSwitches::LABELS.into_iter().enumerate().map(switch).collect_view()}</Panel>
                {publishing::history(draft)}
            </div>
            <div class="column wide" id=bosses::EDITOR>
                {redraw(move || chosen.get(), move |id| id.map(|id| boss::editor(draft, id)))}
                {spawns::editor(draft)}
            </div>
        </div>
        {publishing::bar(draft)}
    }
    .into_any()
}
