//! Which page a URL means. [`Topic`] is the table of routes; this adds the pages with no snapshot.

use api::{Parameters, Refusal, Secret, Topic};

use crate::boot::Edition;

pub const OVERVIEW: Topic = Topic::Overview { map: None };
pub const PLAY: Topic = Topic::Play { invitation: None };

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Topic(Topic),
    /// `next` is a topic, so signing in can never lead to another site.
    SignIn {
        next: Topic,
    },
    Setup {
        link: String,
    },
    /// The invitation is staff's, or that of the group which `next` leads to.
    Register {
        invitation: Option<Secret>,
        next: Topic,
    },
    Reset {
        link: Secret,
    },
    Nowhere(Refusal),
}

impl Route {
    /// Reads a path and query, without the base path.
    pub fn parse(href: &str, edition: Edition) -> Self {
        let (path, query) = href.split_once('?').unwrap_or((href, ""));
        let given = Parameters::parse(query);
        let next = given.get("next").and_then(|next| Topic::from_href(next).ok());
        match (edition, path.strip_suffix('/').unwrap_or(path)) {
            (Edition::Dashboard, "/sign-in") => Self::SignIn { next: next.unwrap_or(OVERVIEW) },
            (Edition::Play, "/sign-in") => Self::SignIn { next: next.unwrap_or(PLAY) },
            (Edition::Dashboard | Edition::Play, "/register") => {
                let invitation = match &next {
                    Some(Topic::Play { invitation: Some(of_group) }) => Some(of_group.clone()),
                    _ => given.get("invitation").map(Secret::new),
                };
                Self::Register { invitation, next: next.unwrap_or(PLAY) }
            }
            (Edition::Dashboard | Edition::Play, "/reset") => {
                Self::Reset { link: Secret::new(given.get("link").unwrap_or_default()) }
            }
            (Edition::Dashboard, "/setup") => {
                Self::Setup { link: given.get("link").unwrap_or_default().to_owned() }
            }
            _ => Topic::parse(path, query).map_or_else(Self::Nowhere, Self::Topic),
        }
    }

    pub fn topic(&self) -> Option<&Topic> {
        match self {
            Self::Topic(topic) => Some(topic),
            _ => None,
        }
    }
}

/// A topic's path: the same for every filter of one page.
pub fn path_of(topic: &Topic) -> String {
    let mut href = topic.href();
    href.truncate(href.find('?').unwrap_or(href.len()));
    href
}

pub fn encode(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_signing_in(next: &str) -> String {
        match Route::parse(&format!("/sign-in?next={}", encode(next)), Edition::Dashboard) {
            Route::SignIn { next } => next.href(),
            other => panic!("not the sign-in page: {other:?}"),
        }
    }

    #[test]
    fn signing_in_leads_only_to_a_page_of_this_realm() {
        assert_eq!(after_signing_in("/residents?q=ila"), "/residents?q=ila");
        for elsewhere in ["https://example.org/", "//example.org", "/\\example.org", "javascript:1"]
        {
            assert_eq!(after_signing_in(elsewhere), "/");
        }
    }

    #[test]
    fn visitors_have_no_entrance() {
        for href in ["/sign-in", "/setup?link=abc", "/register", "/reset?link=abc"] {
            assert!(matches!(Route::parse(href, Edition::Visitor), Route::Nowhere(_)));
        }
    }
}
