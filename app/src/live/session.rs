//! The context of every component: what is shown, who is looking, and where things are.

use api::{Role, Secret, Section, Topic};
use leptos::prelude::*;
use terms::{RealmTime, WorldKind};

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
    dashboard_url: Option<String>,
    play_url: Option<String>,
    gallery_host: Option<String>,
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
    /// Where [`Self::go`] last asked to go, and whether that replaces this page in the history.
    pub destination: RwSignal<Option<(String, bool)>>,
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
            destination: RwSignal::new(None),
            site: StoredValue::new(Site {
                base: boot.base.clone(),
                build: boot.build.clone(),
                visitor_url: boot.visitor_url.clone(),
                dashboard_url: boot.dashboard_url.clone(),
                play_url: boot.play_url.clone(),
                gallery_host: boot.gallery_host.clone(),
            }),
        };
        provide_context(session);
        session
    }

    /// Not reactive: the frame builds the page anew when the role changes.
    pub fn role(self) -> Option<Role> {
        self.shown.read_untracked().viewer.as_ref().map(|viewer| viewer.role)
    }

    pub fn is_admin(self) -> bool {
        self.role() == Some(Role::Admin)
    }

    /// Not reactive: the frame builds the page anew when the sections change.
    pub fn shows(self, section: Section) -> bool {
        let shown = self.shown.read_untracked();
        shown.realm.as_ref().is_some_and(|realm| realm.sections.contains(&section))
    }

    /// It never changes.
    pub fn world(self) -> WorldKind {
        self.shown.read_untracked().realm.as_ref().map(|realm| realm.world()).unwrap_or_default()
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

    pub fn build(self) -> String {
        self.site.read_value().build.clone()
    }

    pub fn visitor_url(self) -> Option<String> {
        self.site.read_value().visitor_url.clone()
    }

    /// Only in the preview of the visitor edition.
    pub fn dashboard_url(self) -> Option<String> {
        self.site.read_value().dashboard_url.as_ref().map(|base| format!("{base}/"))
    }

    pub fn gallery_host(self) -> Option<String> {
        self.site.read_value().gallery_host.clone()
    }

    /// `None` where the visitor listener's address is not known.
    pub fn gallery_url(self, rest: &str) -> Option<String> {
        let site = self.site.read_value();
        let base = site.gallery_host.as_ref().map(|_| &site.base).or(site.visitor_url.as_ref());
        base.map(|base| format!("{}/parts/{rest}", base.trim_end_matches('/')))
    }

    /// A page of the listener that players use. `None` for a visitor who has no way to one.
    pub fn play_url(self, path: &str) -> Option<String> {
        let site = self.site.read_value();
        let own = (self.edition != Edition::Visitor).then_some(&site.base);
        site.play_url.as_ref().or(own).map(|base| format!("{base}{path}"))
    }

    /// As [`Self::play_url`], in full, with a secret at its end. Browser only.
    pub fn link_to_share(self, path: &str, secret: Option<Secret>) -> String {
        let url = self.play_url(path).unwrap_or_default();
        let origin = if url.starts_with('/') {
            location().origin().unwrap_or_default()
        } else {
            String::new()
        };
        format!("{origin}{url}{}", secret.as_ref().map_or("", Secret::expose))
    }

    /// Goes to another page as a link would. Browser only.
    pub fn go(self, topic: &Topic, replace: bool) {
        self.destination.set(Some((self.href(topic), replace)));
    }

    /// Loads a page afresh, as is needed whenever who is signed in has changed.
    pub fn reload_at(self, path: &str) {
        _ = location().assign(&self.url(path));
    }
}
