//! One version of a recipe, as meters and tags.

use api::views::Personality;
use leptos::prelude::*;
use terms::{Activity, Keyword};

use super::Meter;

#[component]
pub fn PersonalityView(personality: Personality) -> impl IntoView {
    let Personality { description, tags, traits, activities, .. } = personality;
    let meters = [
        ("Sociability", "friendship", traits.sociability),
        ("Aggression", "fight", traits.aggression),
        ("Curiosity", "travel", traits.curiosity),
        ("Economy", "trade", traits.economy),
    ]
    .map(|(label, tint, value)| {
        view! {
            <li data-tint=tint>
                <span>{label}</span>
                <Meter label value=u32::from(value) max=100 />
                <b>{value.to_string()}</b>
            </li>
        }
    });
    let activity = |activity: &Activity| {
        let is_allowed = activities.contains(activity);
        view! {
            <li class=if is_allowed {
                "allowed"
            } else {
                "barred"
            }>
                {(!is_allowed).then(|| view! { <span class="unseen">"Never: "</span> })}
                {activity.label()}
            </li>
        }
    };
    view! {
        <div class="personality">
            <p class="prose">{description}</p>
            <ul class="tags" aria-label="Tags">
                {tags.into_iter().map(|tag| view! { <li>{tag}</li> }).collect_view()}
            </ul>
            <ul class="traits">{Vec::from(meters)}</ul>
            <ul class="activities" aria-label="Activities">
                {Activity::ALL.iter().map(activity).collect_view()}
            </ul>
        </div>
    }
    .into_any()
}
