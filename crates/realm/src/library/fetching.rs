//! Fetches one version of a part from another realm, within bounds of size and time, and verifies it.

use std::{collections::BTreeMap, time::Duration};

use api::{Code, Refusal};
use parts::{
    Address, Bundle, INDEX_BYTES, MANIFEST_BYTES, MANIFEST_FILE, Manifest, excerpt, too_large,
};
use probe::outbound::{SecretUrl, Unreached};
use serde_json::Value;
use tokio::time::timeout;
use url::Url;

const PATIENCE: Patience =
    Patience { in_all: Duration::from_secs(120), with_silence: Duration::from_secs(10) };
const MOST_REDIRECTS: usize = 3;

pub struct Fetched {
    pub bundle: Bundle,
    /// What the other realm calls itself.
    pub studio: String,
}

struct Patience {
    in_all: Duration,
    with_silence: Duration,
}

struct Site<'a> {
    address: &'a Address,
    patience: Patience,
}

pub async fn fetch(address: &Address) -> Result<Fetched, Refusal> {
    Site { address, patience: PATIENCE }.part_in_time().await
}

impl Site<'_> {
    async fn part_in_time(&self) -> Result<Fetched, Refusal> {
        let seconds = self.patience.in_all.as_secs();
        let late =
            |_| self.undelivered("the part", &format!("It took over the limit of {seconds} s."));
        timeout(self.patience.in_all, self.part()).await.map_err(late)?
    }

    fn undelivered(&self, what: &str, cause: &str) -> Refusal {
        Refusal::new(
            Code::Undelivered,
            format!("Cannot fetch {what} from {}. {cause}", self.address.host()),
        )
    }

    /// `None` as soon as it is over `most` bytes.
    async fn get(&self, url: &str, what: &str, most: u64) -> Result<Option<Vec<u8>>, Refusal> {
        let failed = |cause: &str| self.undelivered(what, cause);
        let Patience { in_all, with_silence } = self.patience;
        let silent = |_| {
            failed(&format!("It was silent for over the limit of {} s.", with_silence.as_secs()))
        };
        let mut url = Url::parse(url).map_err(|_| Refusal::internal())?;
        for _ in 0..=MOST_REDIRECTS {
            let target: SecretUrl = url.as_str().parse().map_err(failed)?;
            // Well past the whole limit, or that might be reported as a cut connection.
            let response =
                timeout(with_silence, target.get_within(2 * in_all)).await.map_err(silent)?;
            let mut response = response.map_err(|cause| failed(&cause.to_string()))?;
            if response.status().is_redirection() {
                let location = response.headers().get("location").and_then(|it| it.to_str().ok());
                let next = location
                    .and_then(|it| url.join(it).ok())
                    .filter(|it| it.origin() == url.origin());
                url = next.ok_or_else(|| {
                    failed("It redirects to another host, which is not followed.")
                })?;
                continue;
            } else if response.status() != 200 {
                let status = Unreached::Status(response.status().as_u16());
                return Err(failed(&format!("{status} Parts are on a realm's visitor address.")));
            } else if response.content_length() > Some(most) {
                return Ok(None);
            }
            let (mut body, cut) =
                (Vec::new(), |_| failed("The connection was cut before its end."));
            while let Some(chunk) =
                timeout(with_silence, response.chunk()).await.map_err(silent)?.map_err(cut)?
            {
                if (body.len() + chunk.len()) as u64 > most {
                    return Ok(None);
                }
                body.extend(chunk);
            }
            return Ok(Some(body));
        }
        Err(failed(&format!("It is over the limit of {MOST_REDIRECTS} redirects.")))
    }

    /// The version to fetch, and the studio's name.
    async fn look_up(&self) -> Result<(String, String), Refusal> {
        let Address { id, version, .. } = self.address;
        let index = self.get(&self.address.index_url(), "the index", INDEX_BYTES).await?;
        let index = index.ok_or_else(|| too_large("Its index", INDEX_BYTES))?;
        let index = serde_json::from_slice::<Value>(
            index.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&index),
        )
        .ok();
        let index = index.filter(|it| it["v"] == 1).ok_or_else(|| {
            self.undelivered("the index", "What came is not an index of parts, in version 1.")
        })?;
        let missing = |what: String| {
            Refusal::new(Code::NotFound, format!("{} shares no {what}.", self.address.host()))
                .at("address")
        };
        let entry = index["parts"].as_array().into_iter().flatten().find(|it| it["id"] == **id);
        let entry = entry.ok_or_else(|| missing(format!("part called {id}")))?;
        let listed = || {
            entry["versions"]
                .as_array()
                .into_iter()
                .flatten()
                .chain([&entry["version"]])
                .filter_map(Value::as_str)
        };
        let wanted = version.as_deref().or(entry["version"].as_str()).unwrap_or_default();
        // As an address, it is checked before it goes into a path.
        let exact =
            format!("{}@{wanted}", self.address).parse::<Address>().ok().and_then(|it| it.version);
        let exact = exact.filter(|it| it == wanted && listed().any(|known| known == it));
        let studio = index["studio"]["name"]
            .as_str()
            .map_or_else(|| self.address.host().to_owned(), excerpt);
        Ok((
            exact.ok_or_else(|| missing(format!("version `{}` of {id}", excerpt(wanted))))?,
            studio,
        ))
    }

    async fn part(&self) -> Result<Fetched, Refusal> {
        let (version, studio) = self.look_up().await?;
        let url = |path: &str| self.address.file_url(&version, path);
        let faulty = |cause: String| Refusal::new(Code::InvalidField, format!("{cause}."));
        let saved = self.get(&url(MANIFEST_FILE), MANIFEST_FILE, MANIFEST_BYTES).await?;
        let manifest =
            Manifest::read(&saved.ok_or_else(|| too_large(MANIFEST_FILE, MANIFEST_BYTES))?)?;
        manifest.check()?;
        if (manifest.id(), manifest.version()) != (&*self.address.id, &*version)
            || manifest.get("share") != true
        {
            return Err(faulty(format!(
                "Its {MANIFEST_FILE} does not say that it is {} {version}, and shared",
                self.address.id
            )));
        }
        manifest.check_credit().map_err(|it| Refusal { field: None, ..it })?;
        let mut files = BTreeMap::new();
        for file in manifest.files() {
            let data = self.get(&url(&file.path), &file.path, file.bytes).await?;
            let long = || {
                faulty(format!(
                    "{} has more than the {} bytes that {MANIFEST_FILE} gives it",
                    file.path, file.bytes
                ))
            };
            let data = data.ok_or_else(long)?;
            file.verify(&data)?;
            files.insert(file.path, data);
        }
        Ok(Fetched {
            bundle: super::off_thread(move || Bundle::received(manifest, files)).await?,
            studio,
        })
    }
}

#[cfg(test)]
mod tests {
    use testbed::{Serving, Studio};

    use super::*;

    #[tokio::test]
    async fn a_studio_that_stalls_or_drips_is_told_its_limit() {
        for (serving, seconds, cause) in [
            (Serving::Stalled, [60, 1], "It was silent for over the limit of 1 s."),
            (Serving::Dripping, [1, 60], "It took over the limit of 1 s."),
        ] {
            let (studio, [in_all, with_silence]) =
                (Studio::start(), seconds.map(Duration::from_secs));
            studio.serve(parts::INDEX_PATH, serving);
            let address = &format!("{}/cellar", studio.host).parse().unwrap();

            let site = Site { address, patience: Patience { in_all, with_silence } };

            let refusal = site.part_in_time().await.err().unwrap();
            assert!(refusal.message.ends_with(cause), "{refusal}");
        }
    }
}
