//! The flags that say what to look at on a machine, for `serve`, `monitor` and `doctor`.

use api::limits::{NOTE_CHARACTERS, SERVICES_PER_HOST};
use clap::Args;
use probe::{Probes, ServiceName, outbound::SecretUrl};

use super::Failure;

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// An address of a model server, to check that it answers
    #[arg(long, value_name = "URL")]
    model_url: Option<String>,
    /// A systemd unit or a process to watch, or NAME=HOST:PORT; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    service: Vec<ServiceName>,
    /// Shown to admins beside this machine
    #[arg(long, value_name = "TEXT", value_parser = note)]
    note: Option<String>,
}

impl Flags {
    pub fn read(&self) -> Result<Probes, Failure> {
        if self.service.len() > SERVICES_PER_HOST {
            return Err(Failure::Usage(format!(
                "A host has at most {SERVICES_PER_HOST} services."
            )));
        }
        let model = self.model_url.as_deref().filter(|url| !url.is_empty());
        Ok(Probes {
            model: model.map(|url| secret_url("--model-url", url)).transpose()?,
            services: self.service.clone(),
            note: self.note.clone().unwrap_or_default(),
            ..Probes::default()
        })
    }
}

/// Not left to clap, whose message would quote the address, key and all.
pub fn secret_url(flag: &str, text: &str) -> Result<SecretUrl, Failure> {
    text.parse().map_err(|cause| Failure::Usage(format!("{flag}: {cause}")))
}

fn note(text: &str) -> Result<String, String> {
    let note = text.trim().replace("\r\n", "\n").replace('\t', " ");
    if note.chars().count() > NOTE_CHARACTERS
        || note.contains(|c: char| c.is_control() && c != '\n')
    {
        return Err(format!("expected plain text of up to {NOTE_CHARACTERS} characters"));
    }
    Ok(note)
}

/// As it was pasted from that page.
pub fn token<'a>(typed: &'a str, page: &str) -> Result<&'a str, Failure> {
    let token = typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_sound = !token.is_empty() && token.chars().all(|c| c.is_ascii_graphic());
    let fault =
        || Failure::Usage(format!("--token is not a token. Copy it again from the {page} page."));
    is_sound.then_some(token).ok_or_else(fault)
}
