//! `part.json`. It is kept as it was written, so that fields which are unknown here pass through.

use std::cmp::Ordering;

use api::Refusal;
use combat::content::CORE;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    FileEntry, MANIFEST_BYTES, MANIFEST_FILE, Tally, excerpt, faulty, texts::text_of, too_large,
};

const ID_CHARACTERS: usize = 48;
const SOURCES: [&str; 3] = ["original", "generated", "imported"];
const MOST_REQUIRED: usize = 32;
/// Each with its most characters.
const TEXTS: [(&str, usize); 6] = [
    ("id", ID_CHARACTERS),
    ("name", 80),
    ("kind", 40),
    ("summary", 300),
    ("license", 100),
    ("attribution", 300),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest(Map<String, Value>);

pub(crate) fn check_id(id: &str) -> Result<(), Refusal> {
    let is_plain = id.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if !is_plain || id.starts_with('-') || !(1..=ID_CHARACTERS).contains(&id.len()) {
        return Err(faulty(format!(
            "`{}` cannot be a part's id. Use up to {ID_CHARACTERS} of a to z, 0 to 9 and hyphens, with no hyphen first",
            excerpt(id)
        )));
    }
    (id != CORE).then_some(()).ok_or_else(|| faulty("The id `core` is that of what is built in"))
}

pub(crate) fn check_version(version: &str) -> Result<(), Refusal> {
    let fits = |it: semver::Version| {
        it.build.is_empty()
            && it.pre.len() <= 40
            && it.major.max(it.minor).max(it.patch) < 1_000_000
    };
    version.parse().is_ok_and(fits).then_some(()).ok_or_else(|| {
        faulty(format!("`{}` is not a version, such as 1.0.0 or 1.2.0-beta", excerpt(version)))
    })
}

pub fn compare_versions(one: &str, other: &str) -> Ordering {
    one.parse::<semver::Version>().ok().cmp(&other.parse().ok())
}

/// The id that a name suggests. It is empty if the name has no plain letter.
pub fn id_from(name: &str) -> String {
    let plain = name.to_ascii_lowercase().replace('\'', "");
    let words = plain.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    Vec::from_iter(words).join("-").chars().take(ID_CHARACTERS).collect()
}

/// Two whole numbers up to 32, such as `4:3`, from 1:2 to 3:1.
pub fn aspect(text: &str) -> Option<[u8; 2]> {
    let (width, height) = text.split_once(':')?;
    let [width, height]: [u8; 2] = [width.parse().ok()?, height.parse().ok()?];
    let fits = (1..=32).contains(&width) && (1..=32).contains(&height);
    (fits && width <= 3 * height && height <= 2 * width).then_some([width, height])
}

fn drop_private(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !key.starts_with('_'));
            fields.values_mut().for_each(drop_private);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_private),
        _ => {}
    }
}

impl Manifest {
    pub fn new(id: &str, name: &str, kind: &str) -> Self {
        let mut manifest = Self::default();
        for (key, text) in [("id", id), ("name", name), ("kind", kind), ("version", "1.0.0")] {
            manifest.set(key, text);
        }
        manifest.set("provenance", json!({"source": "original"}));
        manifest
    }

    /// From the file as it was saved. Nothing in it is checked yet.
    pub fn read(saved: &[u8]) -> Result<Self, Refusal> {
        if saved.len() as u64 > MANIFEST_BYTES {
            return Err(too_large(MANIFEST_FILE, MANIFEST_BYTES));
        }
        serde_json::from_str(&text_of(MANIFEST_FILE, saved)?).map_err(|error| {
            faulty(format!("{MANIFEST_FILE} is not a JSON object: {}", excerpt(&error.to_string())))
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        json!(self).to_string().into_bytes()
    }

    /// `place` has dots between the levels.
    pub fn get(&self, place: &str) -> &Value {
        let mut steps = place.split('.');
        let first = steps.next().and_then(|key| self.0.get(key)).unwrap_or(&Value::Null);
        steps.fold(first, |value, key| &value[key])
    }

    /// Empty if there is none.
    pub fn text(&self, place: &str) -> &str {
        self.get(place).as_str().unwrap_or_default()
    }

    /// `place` has at most two levels.
    pub fn set(&mut self, place: &str, value: impl Into<Value>) {
        let Some((outer, inner)) = place.split_once('.') else {
            return drop(self.0.insert(place.to_owned(), value.into()));
        };
        let mut fields = self.get(outer).as_object().cloned().unwrap_or_default();
        fields.insert(inner.to_owned(), value.into());
        self.set(outer, fields);
    }

    #[must_use]
    pub fn without(mut self, key: &str) -> Self {
        self.0.remove(key);
        self
    }

    pub fn id(&self) -> &str {
        self.text("id")
    }

    pub fn name(&self) -> &str {
        self.text("name")
    }

    pub fn version(&self) -> &str {
        self.text("version")
    }

    pub fn files(&self) -> Vec<FileEntry> {
        Vec::deserialize(self.get("files")).unwrap_or_default()
    }

    /// Each as `HOST/ID`, or as an id alone if it is from the same realm.
    pub fn required(&self) -> Vec<String> {
        Vec::deserialize(self.get("requires.parts")).unwrap_or_default()
    }

    pub fn required_ids(&self) -> Vec<String> {
        let id = |it: String| it.rsplit('/').next()?.split('@').next().map(str::to_owned);
        self.required().into_iter().filter_map(id).collect()
    }

    pub fn next_version(&self) -> String {
        let next = |it: semver::Version| format!("{}.{}.{}", it.major, it.minor, it.patch + 1);
        self.version().parse().map(next).unwrap_or_default()
    }

    /// It holds what is not the owner's to share.
    pub fn is_private(&self) -> bool {
        self.get("_private") == true
    }

    /// `from` is left to the index, which can change when its origin is no longer shared.
    #[must_use]
    pub fn published(&self) -> Self {
        let mut all = json!(self);
        drop_private(&mut all);
        let mut manifest = Self::deserialize(all).unwrap_or_default().without("from");
        manifest.set("share", true);
        manifest
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let refuse = |cause: String| Err(faulty(format!("In {MANIFEST_FILE}, {cause}")));
        for (key, most) in TEXTS {
            let text = self.text(key);
            if !self.get(key).is_string() && !self.get(key).is_null() {
                return refuse(format!("`{key}` must be text"));
            } else if text.chars().count() > most || text.contains(char::is_control) {
                return refuse(format!("`{key}` must be one line of at most {most} characters"));
            }
        }
        let is_blank = |key: &&str| self.text(key).trim().is_empty();
        if let Some(key) = ["id", "name", "kind", "version"].into_iter().find(is_blank) {
            return refuse(format!("`{key}` is required, as text"));
        }
        check_id(self.id()).and(check_version(self.version()))?;
        let (files, mut tally) = (self.files(), Tally::default());
        if files.is_empty() {
            return refuse(
                "`files` must list a file or more, each with `path`, `sha256` and `bytes`".into(),
            );
        }
        files.iter().try_for_each(|file| tally.add(&file.path, file.bytes))?;
        let is_given = |place: &&str| !self.get(place).is_null();
        for place in ["preview.page", "preview.image"].into_iter().filter(is_given) {
            if files.iter().all(|file| file.path != self.text(place)) {
                return refuse(format!("`{place}` must be one of the part's files"));
            }
        }
        for place in ["preview.aspect", "preview.phoneAspect"].into_iter().filter(is_given) {
            if aspect(self.text(place)).is_none() {
                return refuse(format!(
                    "`{place}` must be like 4:3: two whole numbers up to 32, from 1:2 to 3:1"
                ));
            }
        }
        let required = Option::<Vec<String>>::deserialize(self.get("requires.parts"));
        if !required.is_ok_and(|all| all.is_none_or(|all| all.len() <= MOST_REQUIRED)) {
            return refuse(format!(
                "`requires.parts` must list at most {MOST_REQUIRED} parts, each as HOST/ID"
            ));
        } else if self.bytes().len() as u64 > MANIFEST_BYTES {
            return Err(too_large(MANIFEST_FILE, MANIFEST_BYTES));
        }
        Ok(())
    }

    /// What sharing asks for, besides [`Self::check`].
    pub fn check_credit(&self) -> Result<(), Refusal> {
        let refuse = |field, cause: &str| Err(Refusal::invalid(field, format!("{cause}.")));
        if self.is_private() {
            return refuse("part", "It holds a game's own data, and so is never shared");
        } else if self.text("summary").trim().is_empty() {
            return refuse("summary", "A shared part needs a `summary`");
        } else if spdx::Expression::parse(self.text("license")).is_err() {
            return refuse(
                "license",
                "A shared part needs an SPDX `license`, such as CC-BY-4.0 or MIT",
            );
        } else if self.text("attribution").trim().is_empty() {
            return refuse("attribution", "A shared part needs an `attribution`: whom to credit");
        } else if !SOURCES.contains(&self.text("provenance.source")) {
            return refuse(
                "source",
                "A shared part needs a `provenance.source`: original, generated or imported",
            );
        }
        Ok(())
    }
}
