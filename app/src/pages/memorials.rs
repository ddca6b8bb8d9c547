//! Those who have died for good; and for admins, the rules of death.

use api::{
    Topic,
    commands::{Command, SetHardcore},
    views::{HardcorePreview, HardcoreView, Memorial, MemorialsPage, Noted, Restricted, WardView},
};
use leptos::prelude::*;
use terms::{Keyword, Ward};

use super::shown;
use crate::{
    components::{
        Crest, Empty, Folded, NumberedPager, PageHead, Panel, Person, ResidentLink, count,
        each_fixed,
        forms::{Form, RangeField, Submit, Switch},
        noted, optional, part, people, when,
    },
    live::session,
};

#[component]
pub fn Memorials(page: Memo<MemorialsPage>) -> impl IntoView {
    let session = session();
    let pager = move || {
        let topic = Callback::new(|page| Topic::Memorials { page });
        view! { <NumberedPager place=move || page.with(|it| (it.page, it.pages)) topic /> }
    };
    view! {
        <PageHead title="Memorials" lede="Those who did not get up again, and those who remember them." />
        <div class="columns">
            <div class="column wide">
                <Empty when_true=move || page.read().total == 0 words="No stone has been raised. Long may it stay so." />
                <ul class="cards stones">{each_fixed(part!(page.memorials), stone)}</ul>
                {when(move || { page.read().pages > 1 }, pager)}
            </div>
            {optional(shown!(session.restricted, Restricted::Hardcore), hardcore)}
        </div>
    }
    .into_any()
}

fn stone(
    Memorial { id, resident, ancestry, game, level, at, zone, cause, mourners, successor }: Memorial,
) -> AnyView {
    let [people_of, class] = terms::calling(ancestry, resident.class, game);
    let calling = format!("Level {level} {people_of} {class} of the {}", resident.faction.label());
    let name = resident.name.clone();
    view! {
        <li class="card stone">
            <Crest of=resident />
            <h2><ResidentLink id name /></h2>
            <p class="calling">{calling}</p>
            <p class="sentence">{format!("{cause} in {}.", zone.name)}</p>
            <p class="hint">{at.to_string()}</p>
            {(!mourners.is_empty()).then(|| view! { <h3 class="minor">"Remembered by"</h3>{people(mourners)} })}
            {successor.map(|who| view! { <p class="card-foot">"In their place came"<Person who /></p> })}
        </li>
    }
    .into_any()
}

pub fn ward_in_words(ward: Ward, health_floor: Option<u8>) -> String {
    health_floor.map_or(ward.label().to_owned(), |floor| format!("{} of {floor}%", ward.label()))
}

fn hardcore(rules: Memo<HardcoreView>) -> AnyView {
    let permanent: fn(bool) -> Command =
        |on| SetHardcore { permanent_death: Some(on), ..Default::default() }.into();
    let verified: fn(bool) -> Command =
        |on| SetHardcore { verified_death: Some(on), ..Default::default() }.into();
    let memorials: fn(bool) -> Command =
        |on| SetHardcore { memorials: Some(on), ..Default::default() }.into();
    let submit = Submit::command("Saved.", |entries| {
        Ok(SetHardcore { lethality: entries.chosen("lethality"), ..Default::default() })
    });
    let warded = |WardView { resident, ward, health_floor }| {
        noted(Noted { resident, note: ward_in_words(ward, health_floor) })
    };
    let (wards, lethality) = (move || rules.read().wards.len(), rules.read_untracked().lethality);
    let is_built_in = session().world().is_built_in();
    let (of_death, of_proof) = match is_built_in {
        true => (
            "A fall in the open world can be the end. A newcomer takes the place.",
            "Someone who falls with no companion to see it wakes again.",
        ),
        false => (
            "A bot's next death in the game is its last. It is kept logged out, and its character is not deleted.",
            "Only a death with a known killer counts: not a fall, or drowning.",
        ),
    };
    let odds = is_built_in.then(|| {
        view! {
            <Form id="hardcore" submit button="Save">
                <RangeField name="lethality" label="Deaths in a hundred falls" min=1 max=100 value=lethality />
            </Form>
        }
    });
    view! {
        <div class="column">
            <Panel title="Hardcore" for_admins=true>
                <Switch label="Permanent death" hint=of_death consequence="Residents will begin to die. Turning it off again brings none of them back." on=part!(rules.permanent_death) set=Some(permanent) />
                <Switch label="Only verified deaths" hint=of_proof on=part!(rules.verified_death) set=Some(verified) />
                <Switch label="Raise memorials" hint="Each death from now on gets a stone on this page, without a player's name." on=part!(rules.memorials) set=Some(memorials) />
                {odds}
            </Panel>
            {optional(part!(rules.game), preview)}
            <Panel title="Warded" for_admins=true>
                <Empty when_true=move || wards() == 0 words="Everyone is mortal. Ward a resident from their own page." />
                <Folded id="wards" length=wards><ul class="rows">{each_fixed(part!(rules.wards), warded)}</ul></Folded>
            </Panel>
        </div>
    }
    .into_any()
}

fn preview(preview: Memo<HardcorePreview>) -> AnyView {
    let reach = move || {
        let HardcorePreview { hears_deaths, keeps_out, mortal, .. } = preview.get();
        let caveat = match (hears_deaths, keeps_out) {
            (false, _) => " Only the game's script tells of deaths, and it is not running.",
            (true, false) => " The dead are not being kept logged out: see Game.",
            (true, true) => "",
        };
        format!("{} no ward, and could die.{caveat}", count(mortal, "bot has", "bots have"))
    };
    view! {
        <Panel title="Whom it affects" for_admins=true>
            <p>{reach}</p>
            <h3 class="minor">"The latest deaths that were not for good"</h3>
            <Empty when_true=move || preview.read().falls.is_empty() words="None since the server started." />
            <ul class="rows">{each_fixed(part!(preview.falls), noted)}</ul>
        </Panel>
    }
    .into_any()
}
