//! The context of every component: what is shown, who is looking, and where things are.

use api::{Role, Section, Topic};
use leptos::prelude::*;
use terms::RealmTime;

use super::Shown;
use crate::{
    boot::{Boot, Edition},
    route::{OVERVIEW, Route},
};

/// How the page stands with the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Following,
    Reconnecting,
    /// Nothing has come for so long that the page must say so.
    Silent,
}

struct Site {
    base: String,
    build: String,
    visitor_url: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub edition: Edition,
    pub shown: RwSignal<Shown>,
    pub topic: Memo<Topic>,
    pub link: RwSignal<Link>,
    /// Another page, or another filter of this one, has been asked for.
    pub loading: RwSignal<bool>,
    pub hydrated: RwSignal<bool>,
    /// The realm's time, carried forward between deltas.
    pub now: RwSignal<RealmTime>,
    site: StoredValue<Site>,
}

pub fn session() -> Session {
    expect_context()
}

impl Session {
    /// Makes the session, and provides it as context.
    pub fn open(boot: &Boot, href: &str) -> Self {
        let shown = Shown::opening(Route::parse(href, boot.edition), &boot.opening);
        let now = shown.realm.as_ref().map(|realm| realm.now).unwrap_or_default();
        let shown = RwSignal::new(shown);
        let session = Self {
            edition: boot.edition,
            shown,
            topic: Memo::new(move |_| shown.read().route.topic().cloned().unwrap_or(OVERVIEW)),
            link: RwSignal::new(Link::Following),
            loading: RwSignal::new(false),
            hydrated: RwSignal::new(false),
            now: RwSignal::new(now),
            site: StoredValue::new(Site {
                base: boot.base.clone(),
                build: boot.build.clone(),
                visitor_url: boot.visitor_url.clone(),
            }),
        };
        provide_context(session);
        session
    }

    /// Not reactive: the frame builds the page anew when the role changes.
    pub fn is_admin(self) -> bool {
        let shown = self.shown.read_untracked();
        shown.viewer.as_ref().is_some_and(|viewer| viewer.role == Role::Admin)
    }

    /// Not reactive: the frame builds the page anew when the sections change.
    pub fn shows(self, section: Section) -> bool {
        let shown = self.shown.read_untracked();
        shown.realm.as_ref().is_some_and(|realm| realm.sections.contains(&section))
    }

    pub fn url(self, path: &str) -> String {
        format!("{}{path}", self.site.read_value().base)
    }

    pub fn href(self, topic: &Topic) -> String {
        self.url(&topic.href())
    }

    /// `None` for a hidden page, which leaves an `<a>` as plain text.
    pub fn href_if_shown(self, topic: &Topic) -> Option<String> {
        topic.section().is_none_or(|section| self.shows(section)).then(|| self.href(topic))
    }

    pub fn art(self, path: &str) -> String {
        let site = self.site.read_value();
        format!("{}/art/{}/{path}.svg", site.base, site.build)
    }

    /// Where the files of `public/` are.
    pub fn assets(self) -> String {
        let site = self.site.read_value();
        format!("{}/assets/{}", site.base, site.build)
    }

    pub fn visitor_url(self) -> Option<String> {
        self.site.read_value().visitor_url.clone()
    }

    /// Loads a page afresh, as is needed whenever who is signed in has changed.
    pub fn reload_at(self, path: &str) {
        _ = location().assign(&self.url(path));
    }
}
