//! What the owner has set for the realm as a whole. It is saved with the world, under its lease.

use api::{
    Refusal, Registration,
    commands::{SetRealmProfile, SetVisitorEdition},
    limits::{COMMUNITY_LINK_CHARACTERS, REALM_DESCRIPTION_CHARACTERS, REALM_NAME_CHARACTERS},
    views::{RealmProfile, VisitorEdition},
};
use serde::{Deserialize, Serialize};
use terms::{Keyword, WorldKind};
use url::Url;

use crate::{
    commands::Done,
    store::{Reader, RecordChange, Shelf, Store, StoreError, blob},
    text,
};

pub const RECORD: &str = "realm_settings";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Fixed at founding.
    pub world: WorldKind,
    pub epoch: u32,
    pub profile: RealmProfile,
    pub edition: VisitorEdition,
    pub registration: Registration,
}

impl Default for Settings {
    fn default() -> Self {
        let description = "A living realm. Its residents travel, quest, make friends and fall out, watched or not.";
        Self {
            world: WorldKind::BuiltIn,
            epoch: 0,
            profile: RealmProfile {
                name: RealmProfile::FIRST_NAME.to_owned(),
                description: description.to_owned(),
                community_link: None,
            },
            edition: VisitorEdition { enabled: true, indexing: false, hidden_sections: Vec::new() },
            registration: Registration::default(),
        }
    }
}

impl Settings {
    /// `None` until the realm is founded.
    pub async fn read(reader: &mut Reader) -> Result<Option<Self>, StoreError> {
        reader
            .record(Shelf::Private, RECORD, 0)
            .await?
            .map(|data| blob::from_json(&data))
            .transpose()
    }

    pub async fn world_of(store: &Store) -> Result<Option<WorldKind>, StoreError> {
        Ok(Self::read(&mut store.read().await?).await?.map(|settings| settings.world))
    }

    pub fn record(&self) -> RecordChange {
        RecordChange { kind: RECORD, id: 0, data: Some(blob::to_json(self)) }
    }

    pub fn set_profile(
        &mut self,
        SetRealmProfile { name, description, community_link }: SetRealmProfile,
    ) -> Result<Done, Refusal> {
        let before = &self.profile;
        let name =
            text::line("name", name.as_ref().unwrap_or(&before.name), REALM_NAME_CHARACTERS)?;
        if name.is_empty() {
            return Err(Refusal::invalid("name", "The realm needs a name."));
        }
        let description = description.as_ref().unwrap_or(&before.description);
        let description =
            text::paragraph("description", description, REALM_DESCRIPTION_CHARACTERS)?;
        let community_link =
            community_link.map_or(Ok(before.community_link.clone()), |link| web_address(&link))?;
        self.profile = RealmProfile { name, description, community_link };
        Ok(Done::new(format!("Described the realm as “{}”.", self.profile.name)))
    }

    pub fn set_registration(&mut self, registration: Registration) -> Done {
        self.registration = registration;
        Done::new(format!("Set registration to “{}”.", registration.label()))
    }

    pub fn set_edition(
        &mut self,
        SetVisitorEdition { enabled, indexing, hidden_sections }: SetVisitorEdition,
    ) -> Done {
        let edition = &mut self.edition;
        edition.enabled = enabled.unwrap_or(edition.enabled);
        edition.indexing = indexing.unwrap_or(edition.indexing);
        if let Some(mut hidden) = hidden_sections {
            hidden.sort_unstable();
            hidden.dedup();
            edition.hidden_sections = hidden;
        }
        let hidden: Vec<_> =
            edition.hidden_sections.iter().map(|section| section.label()).collect();
        Done::new(format!(
            "Set the visitor edition {}, {} search engines, hiding {}.",
            text::on_or_off(edition.enabled),
            if edition.indexing { "open to" } else { "closed to" },
            if hidden.is_empty() { "nothing".to_owned() } else { hidden.join(", ") },
        ))
    }
}

/// It becomes a link on public pages, so `javascript:` and its like must not get through.
fn web_address(typed: &str) -> Result<Option<String>, Refusal> {
    let field = "community_link";
    let link = text::line(field, typed, COMMUNITY_LINK_CHARACTERS)?;
    if link.is_empty() {
        return Ok(None);
    }
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none()
    };
    match Url::parse(&link).ok().filter(is_plain) {
        Some(url) if link.to_lowercase().starts_with(&format!("{}://", url.scheme())) => {
            Ok(Some(link))
        }
        _ => Err(Refusal::invalid(
            field,
            "The link must start with https:// or http://, and hold no user name.",
        )),
    }
}
