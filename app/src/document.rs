//! The whole HTML document, rendered at once from a [`Boot`].
//!
//! It holds no inline script or style element, so one content security policy serves every page.

use api::{Topic, views::Page};
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    boot::Boot,
    live::{Session, Shown},
    shell::Frame,
};

/// Renders the page at `href`, a path and query without the base path. `origin` is like
/// `https://host`.
pub fn render(boot: &Boot, href: &str, origin: &str) -> String {
    let owner = Owner::new_root(None);
    let (head, body) = owner.with(|| {
        let session = Session::open(boot, href);
        let head = session.shown.with_untracked(|shown| describe(boot, shown, origin));
        (head, view! { <Frame /> }.to_html())
    });
    owner.unset();

    let assets = escape(&format!("{}/assets/{}", boot.base, boot.build));
    let base = escape(&boot.base);
    let boot = serde_json::to_string(boot).unwrap_or_default().replace('<', "\\u003c");
    format!(
        "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <meta name=\"color-scheme\" content=\"dark light\">{head}\
         <link rel=\"icon\" type=\"image/svg+xml\" href=\"{assets}/favicon.svg\">\
         <link rel=\"manifest\" href=\"{base}/manifest.webmanifest\">\
         <link rel=\"stylesheet\" href=\"{assets}/app.css\">\
         <link rel=\"modulepreload\" href=\"{assets}/client.js\">\
         <script type=\"module\" src=\"{assets}/start.js\"></script>\
         <script type=\"application/json\" id=\"boot\">{boot}</script>\
         </head><body>{body}</body></html>"
    )
}

/// The title, and what search engines and link previews are told.
fn describe(boot: &Boot, shown: &Shown, origin: &str) -> String {
    let title = shown.title();
    let description = description(shown);
    let mut head = format!("<title>{}</title>", escape(&title));
    let mut meta = |attribute: &str, name: &str, content: &str| {
        head.push_str(&format!("<meta {attribute}=\"{name}\" content=\"{}\">", escape(content)));
    };
    meta("name", "description", &description);
    if !shown.realm.as_ref().is_some_and(|realm| realm.indexing) {
        meta("name", "robots", "noindex");
    }
    let pictured = match (shown.route.topic(), &shown.page) {
        (Some(Topic::Overview { .. }), Some(_)) => Some(String::new()),
        (Some(Topic::Profile { id, .. }), Some(_)) => Some(format!("/residents/{id}")),
        _ => None,
    };
    if let Some(path) = pictured {
        meta("property", "og:type", "website");
        meta("property", "og:site_name", shown.realm_name());
        meta("property", "og:title", &title);
        meta("property", "og:description", &description);
        meta("property", "og:image", &format!("{origin}{}{path}/preview.png", boot.base));
        meta("name", "twitter:card", "summary_large_image");
    }
    head
}

fn description(shown: &Shown) -> String {
    if let Some(Page::Profile(profile)) = &shown.page {
        let resident = &profile.resident;
        return format!(
            "Level {} {} {} of the {}. {}",
            resident.level,
            resident.calling()[0],
            resident.calling()[1],
            resident.faction.label(),
            resident.goal
        );
    }
    let own = shown.realm.as_ref().map(|realm| realm.profile.description.as_str());
    own.filter(|text| !text.is_empty()).unwrap_or("A living role-playing realm.").to_owned()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use api::views::{OverviewPage, RealmHeader, RealmProfile, Snapshot};
    use terms::{RealmTime, WallTime};

    use super::*;
    use crate::boot::{Edition, Live, Opening};

    fn overview(name: &str, indexing: bool) -> String {
        let realm = RealmHeader {
            game: None,
            shares_parts: false,
            profile: RealmProfile {
                name: name.to_owned(),
                description: name.to_owned(),
                community_link: None,
            },
            now: RealmTime(0),
            speed: 1000,
            observed_at: WallTime(0),
            delayed: false,
            sections: Vec::new(),
            indexing,
            registration: Default::default(),
        };
        let page = Page::Overview(OverviewPage {
            factions: Vec::new(),
            map: None,
            community: None,
            stories: None,
            latest: None,
            run: None,
            tales: Vec::new(),
        });
        let snapshot = Snapshot {
            realm,
            viewer: None,
            page: Some(page),
            restricted: None,
            conversation: None,
        };
        let live = Live { cursor: "1".into(), snapshot: serde_json::to_value(snapshot).unwrap() };
        let boot = Boot {
            edition: Edition::Visitor,
            base: "/realm".into(),
            build: "b".into(),
            visitor_url: None,
            dashboard_url: None,
            play_url: None,
            gallery_host: None,
            opening: Opening::Live(live),
        };
        render(&boot, "/", "https://example.org")
    }

    #[test]
    fn an_owners_text_cannot_open_or_close_an_element() {
        let html = overview("\"></title></script><script>", false);

        assert_eq!(html.matches("<script").count(), 2);
        assert_eq!(html.matches("</script").count(), 2);
        assert_eq!(html.matches("</title").count(), 1);
    }

    #[test]
    fn a_page_is_unlisted_unless_the_owner_allows_indexing() {
        assert!(overview("Vale", false).contains("noindex"));
        assert!(!overview("Vale", true).contains("noindex"));
    }

    #[test]
    fn the_preview_picture_has_an_absolute_address_under_the_base_path() {
        assert!(overview("Vale", false).contains("\"https://example.org/realm/preview.png\""));
    }
}
