//! All that is on screen, as one value, so that a route and its data always change together.

use api::{
    Code, Refusal, Topic,
    views::{CodexPage, Conversation, Page, RealmHeader, Restricted, Snapshot, Viewer},
};
use serde_json::Value;
use terms::Keyword;

use crate::{boot::Opening, reading, route::Route};

#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub route: Route,
    pub realm: Option<RealmHeader>,
    pub viewer: Option<Viewer>,
    pub page: Option<Page>,
    pub restricted: Option<Restricted>,
    pub conversation: Option<Conversation>,
    /// Why there is no page.
    pub refusal: Option<Refusal>,
}

impl Shown {
    pub fn opening(route: Route, opening: &Opening) -> Self {
        match opening {
            Opening::Live(live) => Self::read(route.clone(), &live.snapshot)
                .unwrap_or_else(|refusal| Self::bare(route, None, None, Some(refusal))),
            Opening::Entrance { realm } => Self::bare(route, Some(realm.clone()), None, None),
            Opening::Refused { refusal, realm, viewer } => {
                Self::bare(route, realm.clone(), viewer.clone(), Some(refusal.clone()))
            }
        }
    }

    pub fn read(route: Route, snapshot: &Value) -> Result<Self, Refusal> {
        let Snapshot { realm, viewer, page, restricted, conversation } = reading::read(snapshot)
            .ok_or_else(|| {
                let message = "The realm has been updated since this page opened. Reload the page.";
                Refusal::new(Code::InvalidRequest, message)
            })?;
        Ok(Self {
            route,
            realm: Some(realm),
            viewer,
            page,
            restricted,
            conversation,
            refusal: None,
        })
    }

    pub fn bare(
        route: Route,
        realm: Option<RealmHeader>,
        viewer: Option<Viewer>,
        refusal: Option<Refusal>,
    ) -> Self {
        let refusal = match &route {
            Route::Nowhere(cause) => refusal.or_else(|| Some(cause.clone())),
            _ => refusal,
        };
        Self { route, realm, viewer, page: None, restricted: None, conversation: None, refusal }
    }

    pub fn realm_name(&self) -> &str {
        self.realm.as_ref().map_or("Emberwake", |realm| &realm.profile.name)
    }

    pub fn title(&self) -> String {
        let page = match (&self.refusal, &self.page, &self.route) {
            (Some(refusal), ..) => refusal.code.label(),
            (_, Some(Page::Profile(profile)), _) => &profile.resident.name,
            (_, Some(Page::Codex(codex)), _) => match &**codex {
                CodexPage::Contents(_) => "Codex",
                CodexPage::Class(page) => page.card.class.label(),
                CodexPage::Dungeon(page) => &page.card.name,
            },
            (_, Some(Page::Run(run)), _) => &run.card.dungeon,
            (_, Some(Page::Gallery(page)), _) => {
                page.chosen.as_ref().map_or("Parts", |it| &it.name)
            }
            (.., Route::Topic(Topic::Credits)) => "Credits",
            (.., Route::Register { .. }) => "Register",
            (.., Route::Reset { .. }) => "New password",
            (.., Route::Topic(Topic::Play { .. })) => "Play",
            (.., Route::Topic(Topic::Players)) => "Players",
            (.., Route::Topic(Topic::Character(_))) => "Your character",
            (.., Route::Topic(Topic::Storm)) => "The Storm",
            (.., Route::Topic(Topic::Tables | Topic::Table { .. })) => "Tables",
            (.., Route::Topic(Topic::Bestiary { .. })) => "Sheets and bestiary",
            (.., Route::Topic(Topic::Hub)) => "Storm hub",
            (.., Route::Topic(Topic::Desk(desk))) => desk.title(),
            (.., Route::SignIn { .. }) => "Sign in",
            (.., Route::Setup { .. }) => "Set up",
            (.., Route::Topic(Topic::Settings)) => "Settings",
            (.., Route::Topic(Topic::Audit { .. })) => "Audit",
            (.., Route::Topic(Topic::Account)) => "Your account",
            (.., route) => match route.topic().and_then(Topic::section) {
                Some(section) => section.label(),
                None => return self.realm_name().to_owned(),
            },
        };
        format!("{page} · {}", self.realm_name())
    }
}
