//! Where a shared part is: `HOST/ID[@VERSION]`, or the link to its page.

use std::{fmt, str::FromStr};

use api::Refusal;
use url::{Host, Url};

use crate::{
    encoded_path,
    manifest::{check_id, check_version},
};

pub const INDEX_PATH: &str = "/.well-known/homie-parts.json";
const LONGEST: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// With its scheme and any base path, and no slash at its end.
    site: String,
    is_loopback: bool,
    pub id: String,
    pub version: Option<String>,
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

impl FromStr for Address {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let refuse = |message: &str| Refusal::invalid("address", message);
        let malformed = || {
            refuse(
                "Name a part as HOST/ID, such as realm.example/salt-cellar, with @VERSION if you want one.",
            )
        };
        // People paste the gallery's whole line.
        let text = typed.trim().trim_start_matches("emberwake part add").trim_start();
        if text.len() > LONGEST || text.contains(char::is_whitespace) {
            return Err(malformed());
        }
        let has_scheme = text.contains("://");
        let mut url =
            Url::parse(&if has_scheme { text.to_owned() } else { format!("https://{text}") })
                .ok()
                .filter(|url| url.username().is_empty() && url.password().or(url.query()).is_none())
                .ok_or_else(malformed)?;
        let is_loopback = is_loopback(&url);
        if is_loopback && !has_scheme {
            url = Url::parse(&format!("http://{text}")).map_err(|_| malformed())?;
        } else if url.scheme() != "https" && !(is_loopback && url.scheme() == "http") {
            return Err(refuse("Parts are fetched over https, except from this machine."));
        }
        let (base, last) =
            url.path().trim_end_matches('/').rsplit_once('/').ok_or_else(malformed)?;
        let (id, version) = last.split_once('@').map_or((last, None), |(id, it)| (id, Some(it)));
        let id = id.to_ascii_lowercase();
        check_id(&id).and(version.map_or(Ok(()), check_version)).map_err(|it| it.at("address"))?;
        let base = base.strip_suffix("/parts").unwrap_or(base);
        let site = format!("{}{base}", url.origin().ascii_serialization());
        Ok(Self { site, is_loopback, id, version: version.map(str::to_owned) })
    }
}

impl Address {
    /// As people write it: without the scheme that it would be given anyway.
    pub fn host(&self) -> &str {
        let usual = if self.is_loopback { "http://" } else { "https://" };
        self.site.strip_prefix(usual).unwrap_or(&self.site)
    }

    pub fn index_url(&self) -> String {
        format!("{}{INDEX_PATH}", self.site)
    }

    pub fn file_url(&self, version: &str, path: &str) -> String {
        format!("{}/parts/{}/{version}/{}", self.site, self.id, encoded_path(path))
    }
}

/// Without its version.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.host(), self.id)
    }
}
