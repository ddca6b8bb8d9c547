//! Every page, and which of them the session calls for.

mod account;
mod agents;
mod audit;
mod character;
mod codex;
mod community;
mod direction;
mod entrance;
mod events;
mod game;
mod hub;
mod memorials;
mod minds;
mod operations;
mod overview;
mod parts;
mod play;
mod players;
mod practice;
mod profile;
mod recipes;
mod refused;
mod residents;
mod runs;
mod settings;
mod table;
mod world;

use api::{
    DeskTopic, Topic,
    views::{Page, Restricted},
};
use leptos::prelude::*;

use crate::{components::optional, live::session, route::Route};

/// A closure that picks one kind of page out of what is shown: `shown!(session.page, Page::World)`.
macro_rules! shown {
    ($session:ident . $part:ident, $kind:path) => {
        move || match &$session.shown.read().$part {
            Some($kind(part)) => Some(part.clone()),
            _ => None,
        }
    };
}
use shown;

/// Built anew for each path. A change of filter only changes the data that it follows.
#[component]
pub fn CurrentPage() -> impl IntoView {
    let session = session();
    let (route, refusal) =
        session.shown.with_untracked(|shown| (shown.route.clone(), shown.refusal.clone()));
    let topic = match (refusal, route) {
        (Some(refusal), _) | (None, Route::Nowhere(refusal)) => {
            return view! { <refused::Refused refusal /> }.into_any();
        }
        (None, Route::SignIn { next }) => return view! { <entrance::SignIn next /> }.into_any(),
        (None, Route::Setup { link }) => return view! { <entrance::Setup link /> }.into_any(),
        (None, Route::Register { invitation, next }) => {
            return view! { <entrance::Register invitation next /> }.into_any();
        }
        (None, Route::Reset { link }) => return view! { <entrance::Reset link /> }.into_any(),
        (None, Route::Topic(topic)) => topic,
    };
    match topic {
        Topic::Overview { .. } => optional(shown!(session.page, Page::Overview), |page| {
            view! { <overview::Overview page /> }
        }),
        Topic::Residents { .. } => optional(shown!(session.page, Page::Residents), |page| {
            view! { <residents::Residents page /> }
        }),
        Topic::Profile { .. } => optional(shown!(session.page, Page::Profile), |page| {
            view! { <profile::Profile page /> }
        }),
        Topic::World { .. } => {
            optional(shown!(session.page, Page::World), |page| view! { <world::World page /> })
        }
        Topic::Community { .. } => optional(shown!(session.page, Page::Community), |page| {
            view! { <community::Community page /> }
        }),
        Topic::Recipes => optional(shown!(session.page, Page::Recipes), |recipes| {
            view! { <recipes::Recipes recipes /> }
        }),
        Topic::Events { .. } => {
            optional(shown!(session.page, Page::Events), |page| view! { <events::Events page /> })
        }
        Topic::Operations(_) => optional(shown!(session.page, Page::Operations), |page| {
            view! { <operations::Operations page /> }
        }),
        Topic::Codex(_) => {
            optional(shown!(session.page, Page::Codex), |page| view! { <codex::Codex page /> })
        }
        Topic::Practice(_) => optional(shown!(session.page, Page::Practice), |page| {
            view! { <practice::Practice page /> }
        }),
        Topic::Runs => {
            optional(shown!(session.page, Page::Runs), |page| view! { <runs::Runs page /> })
        }
        Topic::Run { .. } => {
            optional(shown!(session.page, Page::Run), |page| view! { <runs::Run page /> })
        }
        Topic::Play { .. } => optional(
            shown!(session.restricted, Restricted::Play),
            |page| view! { <play::Play page /> },
        ),
        Topic::Players => optional(shown!(session.restricted, Restricted::Players), |page| {
            view! { <players::Players page /> }
        }),
        Topic::Memorials { .. } => optional(shown!(session.page, Page::Memorials), |page| {
            view! { <memorials::Memorials page /> }
        }),
        Topic::Gallery { .. } => optional(shown!(session.page, Page::Gallery), parts::gallery),
        Topic::Credits => optional(shown!(session.page, Page::Credits), parts::credits),
        Topic::Desk(desk) => desk_page(desk),
        Topic::Storm => optional(shown!(session.page, Page::Storm), runs::leaderboard),
        Topic::Character(_) => {
            optional(shown!(session.restricted, Restricted::Character), character::page)
        }
        Topic::Tables => optional(shown!(session.restricted, Restricted::Tables), table::tables),
        Topic::Table { .. } => {
            optional(shown!(session.restricted, Restricted::Table), table::table)
        }
        Topic::Bestiary { .. } => {
            optional(shown!(session.restricted, Restricted::Bestiary), table::bestiary)
        }
        Topic::Hub => optional(shown!(session.restricted, Restricted::Hub), hub::page),
        Topic::Settings => optional(shown!(session.restricted, Restricted::Settings), |settings| {
            view! { <settings::RealmSettings settings /> }
        }),
        Topic::Audit { .. } => optional(shown!(session.restricted, Restricted::Audit), |log| {
            view! { <audit::Audit log /> }
        }),
        Topic::Account => optional(shown!(session.restricted, Restricted::Account), |tokens| {
            view! { <account::Account tokens /> }
        }),
    }
}

fn desk_page(topic: DeskTopic) -> AnyView {
    let session = session();
    match topic {
        DeskTopic::Models => {
            optional(shown!(session.restricted, Restricted::Models), minds::models)
        }
        DeskTopic::Usage(_) => {
            optional(shown!(session.restricted, Restricted::Usage), minds::usage)
        }
        DeskTopic::Prompts { .. } => {
            optional(shown!(session.restricted, Restricted::Prompts), minds::prompts)
        }
        DeskTopic::Director => {
            optional(shown!(session.restricted, Restricted::Director), direction::director)
        }
        DeskTopic::Population => {
            optional(shown!(session.restricted, Restricted::Population), direction::population)
        }
        DeskTopic::Agents { .. } => {
            optional(shown!(session.restricted, Restricted::Agents), agents::page)
        }
        DeskTopic::Library { .. } => {
            optional(shown!(session.restricted, Restricted::Library), parts::library)
        }
        DeskTopic::Game => optional(shown!(session.restricted, Restricted::Game), game::page),
        DeskTopic::Homes => {
            optional(shown!(session.restricted, Restricted::Homes), direction::homes)
        }
    }
}
