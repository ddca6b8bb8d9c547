//! The Storm's leaderboards: one for each mode and size of party.

use api::{
    Topic,
    views::{Climber, Score, StormPage},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{Badge, Date, Empty, Icon, PageHead, Panel, each_fixed, entries, minutes, runs},
    live::session,
    route::PLAY,
};

pub fn leaderboard(page: Memo<StormPage>) -> AnyView {
    let boards = move || {
        let page = page.read();
        page.scores
            .chunk_by(|one, other| (one.mode, one.party.len()) == (other.mode, other.party.len()))
            .map(<[Score]>::to_vec)
            .collect()
    };
    let climb = session().role().map(|_| {
        view! { <a class="button" href=session().href(&PLAY)>"Climb it under Play"</a> }.into_any()
    });
    view! {
        <PageHead title="The Storm" lede="One boss after another, each harder than the last. These have climbed highest." actions=climb />
        <div class="columns">
            <div class="column wide">
                <Empty when_true=move || page.read().scores.is_empty() words="Nobody has cleared a level yet." />
                {each_fixed(boards, board)}
            </div>
            <div class="column">
                <Panel title="What the Storm brings">
                    <p class="hint">"Affixes arrive as the level climbs. Amounts are for enemies of 100 power."</p>
                    {entries::notes("glossary", page.get_untracked().affixes)}
                </Panel>
            </div>
        </div>
    }
    .into_any()
}

fn board(scores: Vec<Score>) -> AnyView {
    let title = scores.first().map(|it| match it.party.len() {
        1 => format!("{}, alone", it.mode.label()),
        size => format!("{}, party of {size}", it.mode.label()),
    });
    view! {
        <section class="panel" aria-label=title.clone()>
            <div class="panel-head"><h2>{title.clone()}</h2></div>
            <ol class="rows scores">{scores.into_iter().map(entry).collect_view()}</ol>
        </section>
    }
    .into_any()
}

fn entry(Score { id, level, seconds, at, party, is_public, .. }: Score) -> AnyView {
    let climber = |Climber { name, class, is_ai, resident }| {
        view! { <li title=class.label()>{runs::member_name(name, resident, is_ai)}</li> }
    };
    view! {
        <li>
            <b class="height">{format!("Level {level}")}</b>
            <div class="grown">
                <ul class="company">{party.into_iter().map(climber).collect_view()}</ul>
                <p class="meta">
                    <span>{format!("in {}", minutes(seconds))}</span>
                    <Date at />
                    {(!is_public).then(|| view! { <Badge tint="stale" label="Not public" /> })}
                </p>
            </div>
            <a class="button small" href=session().href(&Topic::run(id, true))><Icon glyph=lu::LuEye />"Replay"</a>
        </li>
    }
    .into_any()
}
