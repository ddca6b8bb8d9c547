//! Where a listener is, as a browser sees it.

use std::str::FromStr;

use http::{HeaderMap, header::HOST};
use url::Url;

/// A scheme, host and port, such as `https://realm.example`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(pub(super) String);

/// A listener's public address. By default that is whichever host a request names, with no path.
#[derive(Clone, Debug, Default)]
pub struct Address {
    origin: Option<Origin>,
    /// Empty, or a path with no slash at its end.
    pub(super) base: String,
    /// Where its pages send people to play, if not here.
    pub(super) play_url: Option<String>,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.query().or(url.fragment()).or(url.password()).is_none()
                && url.username().is_empty()
                && !url.path().contains("//")
                && url.path().chars().all(|c| c.is_ascii_alphanumeric() || "/-_.~".contains(c))
        };
        let url = Url::parse(text).ok().filter(is_plain);
        let url = url
            .ok_or("expected an address like https://realm.example or https://example.org/realm")?;
        let origin = Some(Origin(url.origin().ascii_serialization()));
        Ok(Self { origin, base: url.path().trim_end_matches('/').to_owned(), play_url: None })
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let address = text.parse::<Address>().ok().filter(|address| address.base.is_empty());
        address
            .and_then(|address| address.origin)
            .ok_or("expected an origin like https://example.org, with no path".into())
    }
}

impl Address {
    /// The address in full, if the owner gave one.
    pub fn url(&self) -> Option<String> {
        self.origin.as_ref().map(|origin| format!("{}{}", origin.0, self.base))
    }

    pub(super) fn nested(&self, path: &str) -> Self {
        let play_url = Some(self.play_url.clone().unwrap_or_else(|| self.base.clone()));
        Self { origin: self.origin.clone(), base: format!("{}{path}", self.base), play_url }
    }

    #[must_use]
    pub fn playing_at(self, play_url: Option<String>) -> Self {
        Self { play_url, ..self }
    }

    /// A false claim of https could only cost its own sender their cookie.
    pub(super) fn is_secure(&self, headers: &HeaderMap) -> bool {
        self.origin_for(headers).starts_with("https:")
    }

    /// For absolute links in a response. The headers are believed only for the one who sent them.
    pub(super) fn origin_for(&self, headers: &HeaderMap) -> String {
        if let Some(origin) = &self.origin {
            return origin.0.clone();
        }
        let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        [if is_secure { "https://" } else { "http://" }, host(headers).unwrap_or("localhost")]
            .concat()
    }

    /// Whether a request's `Origin` is this listener itself.
    pub(super) fn is_own(&self, origin: &str, headers: &HeaderMap) -> bool {
        let named_host = origin.split_once("://").map(|(_, host)| host);
        self.origin.as_ref().is_some_and(|own| own.0 == origin)
            || (named_host.is_some() && named_host == host(headers))
    }
}

fn host(headers: &HeaderMap) -> Option<&str> {
    let is_plain = |host: &&str| {
        host.len() < 256 && host.bytes().all(|b| b.is_ascii_alphanumeric() || b".-:[]".contains(&b))
    };
    headers.get(HOST)?.to_str().ok().filter(is_plain)
}
