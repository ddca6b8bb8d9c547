//! The realm's health. Every edition has the gauges and states; an admin also has the words.

mod alerts;
pub(super) mod chart;
mod checks;
mod history;
mod hosts;
mod keeping;
mod nodes;
mod realm;
pub(super) mod units;

use api::{
    Health,
    views::{AdminOperations, OperationsPage, Restricted, Status},
};
use leptos::prelude::*;
use terms::Keyword;

use super::shown;
use crate::{
    components::{Icon, PageHead, clock_time, count, optional, redraw},
    live::session,
};

/// `None` for anyone but an admin.
type Private = Memo<Option<AdminOperations>>;

#[component]
pub fn Operations(page: Memo<Box<OperationsPage>>) -> impl IntoView {
    let session = session();
    let status = Memo::new(move |_| page.read().status.clone());
    let history = Memo::new(move |_| page.read().history.clone());
    let read_private = shown!(session.restricted, Restricted::Operations);
    let private: Private = Memo::new(move |_| read_private());
    let controls = |admin: Memo<AdminOperations>| {
        view! {
            <div class="columns">
                <div class="column">
                    <alerts::Webhooks admin />
                    <alerts::AlertLog admin />
                </div>
                <div class="column">
                    <keeping::Backups admin />
                    <keeping::Retention admin />
                </div>
            </div>
        }
        .into_any()
    };
    view! {
        <PageHead
            title="Operations"
            lede="How the realm and its machines are doing."
            actions=Some(verdict(status))
        />
        <realm::Gauges status />
        <div class="columns">
            <div class="column">
                <checks::RealmChecks status private />
                <realm::Stalled status />
            </div>
            <div class="column">
                {nodes::panel(private)}
                <hosts::Hosts status private />
            </div>
        </div>
        <history::Charts history status private />
        {optional(move || private.get(), controls)}
    }
    .into_any()
}

fn verdict(status: Memo<Status>) -> AnyView {
    let summary = move || {
        let status = status.read();
        (status.health, status.checks.iter().filter(|check| check.health != Health::Fine).count())
    };
    let words = |(health, failing): (Health, usize)| {
        let words = match failing {
            0 => "All is well".to_owned(),
            _ => format!("{} attention", count(failing as u32, "check needs", "checks need")),
        };
        view! {
            <b data-tint=health.key()>
                <Icon glyph=checks::glyph(health) />
                {words}
            </b>
        }
    };
    view! {
        <p class="verdict">
            <span role="status">{redraw(summary, words)}</span>
            <span class="hint">{move || format!("Checked at {} UTC", clock_time(status.read().checked_at))}</span>
        </p>
    }
    .into_any()
}
