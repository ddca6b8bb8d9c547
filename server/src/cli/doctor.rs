//! `emberwake doctor`: would `serve` work with these flags, and is it safe? It changes nothing.

use std::{io, net::SocketAddr, path::Path};

use api::{ServiceState, duration_in_words, size_in_words};
use azerothcore::AzerothCore;
use clap::Args;
use linked::Connector;
use probe::{Machine, Probes, outbound::SecretUrl};
use realm::{Clock, DISK_ALL_BUT_FULL, DISK_LOW, Inspection, Location, StartError, StoreError};
use serde_json::json;
use sim::Content;
use terms::{Diagnosis, Soundness as Status, WorldKind};

use super::{
    Failure, Output, StoreFlags,
    addresses::{Addresses, local_url},
    config, game, probes,
};
use crate::web;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    addresses: Addresses,
    #[command(flatten)]
    probes: probes::Flags,
    #[command(flatten)]
    game: game::Flags,
}

type Verdict = (Status, String);

pub async fn run(flags: Flags, store: &StoreFlags, output: Output) -> Result<(), Failure> {
    let (location, probes, addresses) = (store.location()?, flags.probes.read()?, &flags.addresses);
    let inspection = location.inspect(Clock::default().now()).await;
    let is_live = inspection.as_ref().is_ok_and(|found| found.is_live);
    let game = flags.game.connector()?;
    let world = match inspection.as_ref().is_ok_and(|found| found.holds_realm) {
        true => realm::stored_world(location.clone()).await.ok().flatten(),
        false => None,
    };
    let of_game = match &game {
        Some(game) => game.diagnose().await,
        None => Vec::new(),
    };
    let mut checks = vec![
        ("configuration", configuration(addresses)),
        ("store", the_store(&location, inspection).await),
        ("dashboard port", port(addresses.listen, "--listen", is_live).await),
        ("visitor port", port(addresses.visitor_listen, "--visitor-listen", is_live).await),
        ("exposure", exposure(addresses)),
        ("disk", disk(&store.folder()?)),
        ("backups", backups(&location)),
        ("model", model(probes.model.as_ref()).await),
        ("services", services(probes).await),
        ("connector", connector(world, game.as_ref())),
    ];
    checks.extend(
        of_game
            .iter()
            .map(|Diagnosis { name, status, detail }| (&**name, (*status, detail.clone()))),
    );
    if let Some(address) = addresses.play_listen {
        checks.insert(4, ("play port", port(address, "--play-listen", is_live).await));
    }
    let is_well = checks.iter().all(|(_, (status, _))| *status != Status::Failed);
    let as_json = checks.iter().map(
        |(name, (status, detail))| json!({ "name": name, "status": status, "detail": detail }),
    );
    let as_text = checks.iter().map(|(name, (status, detail))| {
        let status = match status {
            Status::Ok => "ok",
            Status::Warning => "warning",
            Status::Failed => "FAILED",
        };
        format!("{status:<9}{name:<16}{detail}")
    });
    output.print(
        &json!({ "ok": is_well, "checks": Vec::from_iter(as_json) }),
        &Vec::from_iter(as_text).join("\n"),
    );
    if is_well { Ok(()) } else { Err(Failure::Printed) }
}

fn configuration(addresses: &Addresses) -> Verdict {
    if addresses.listen == addresses.visitor_listen && addresses.listen.port() != 0 {
        return (
            Status::Failed,
            "--listen and --visitor-listen are the same. Give each its own port.".into(),
        );
    } else if addresses.play_listen.is_some_and(|play| {
        play.port() != 0 && [addresses.listen, addresses.visitor_listen].contains(&play)
    }) {
        return (
            Status::Failed,
            "--play-listen is the same as another listener. Give it its own port.".into(),
        );
    } else if (addresses.public_url.is_some() || addresses.play_url.is_some())
        && addresses.trusted_proxy.is_empty()
    {
        let detail = "Behind a proxy, every sign-in shares one rate limit. Name the proxy with --trusted-proxy.";
        return (Status::Warning, detail.into());
    }
    let source = config::file_in_use()
        .map_or("There is no settings file".into(), |file| format!("{} is valid", file.display()));
    (Status::Ok, format!("{source}, and the flags and variables are valid."))
}

async fn the_store(location: &Location, inspection: Result<Inspection, StoreError>) -> Verdict {
    let damaged = |error: &dyn std::error::Error| {
        let cause = error.to_string();
        (
            Status::Failed,
            format!("{}. Go back to a backup with emberwake restore.", cause.trim_end_matches('.')),
        )
    };
    let found = match inspection {
        Ok(found) => found,
        Err(error) if error.is_damage() => return damaged(&error),
        Err(error) => return (Status::Failed, error.to_string()),
    };
    if let Some(Err(cause)) = location.file().and_then(Path::parent).map(try_writing) {
        return (
            Status::Failed,
            format!(
                "Cannot write beside {location}: {cause}. Run as its owner, or choose another --data."
            ),
        );
    }
    if found.holds_realm {
        match realm::try_loading(location.clone()).await {
            Ok(()) => {}
            Err(StartError::Store(error)) if !error.is_damage() => {
                return (Status::Failed, error.to_string());
            }
            Err(error) => return damaged(&error),
        }
    }
    let state = match found {
        Inspection { holds_realm: false, .. } => "holds no realm yet; serve will found one",
        Inspection { needs_upgrade: true, .. } => {
            "will be backed up and upgraded when it is next opened"
        }
        Inspection { is_live: true, .. } => "is sound, and a server is running it",
        _ => "is sound, and no server is running it",
    };
    (Status::Ok, format!("The store, {location}, {state}."))
}

/// In the folder, or in the one that it would be made in.
fn try_writing(folder: &Path) -> io::Result<()> {
    let nearest = folder.ancestors().find(|folder| folder.exists()).unwrap_or(folder);
    tempfile::tempfile_in(nearest).map(drop)
}

async fn port(address: SocketAddr, flag: &str, is_live: bool) -> Verdict {
    match web::bind(address) {
        Ok(_) => (Status::Ok, format!("{address} is free.")),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse && is_live => {
            match health_at(address).await {
                Some(200) => (Status::Ok, format!("A realm is being served on {address}.")),
                Some(503) => (
                    Status::Failed,
                    format!("The realm on {address} has stopped. Its log says why."),
                ),
                _ => (
                    Status::Failed,
                    format!(
                        "What holds {address} does not answer as a realm. Choose another with {flag}."
                    ),
                ),
            }
        }
        Err(error) => (
            Status::Failed,
            format!("Cannot listen on {address}: {error}. Choose another with {flag}."),
        ),
    }
}

async fn health_at(address: SocketAddr) -> Option<u16> {
    let url: SecretUrl = local_url(address).parse().ok()?;
    Some(url.with_path("/healthz").get().await.ok()?.status().as_u16())
}

fn exposure(addresses: &Addresses) -> Verdict {
    let published = addresses.public_url.as_ref().and_then(web::Address::url);
    match (addresses.exposure(), published) {
        (Some(how), _) => {
            (Status::Warning, format!("{how} Set --listen to 127.0.0.1 and reach it over SSH."))
        }
        (None, Some(url)) if url.starts_with("http:") => (
            Status::Warning,
            format!(
                "The dashboard is exposed at {url} without TLS, so passwords travel in the clear."
            ),
        ),
        (None, Some(url)) => (
            Status::Warning,
            format!(
                "The dashboard is exposed at {url}. Anyone who reaches that can try to sign in."
            ),
        ),
        (None, None) => (Status::Ok, "The dashboard listens on this machine only.".into()),
    }
}

fn disk(folder: &Path) -> Verdict {
    let Some((free, _)) = probe::disk_space(folder) else {
        return (
            Status::Warning,
            format!("The free space under {} cannot be read.", folder.display()),
        );
    };
    let detail = format!("{} is free under {}.", size_in_words(free), folder.display());
    match free {
        DISK_LOW.. => (Status::Ok, detail),
        DISK_ALL_BUT_FULL.. => (Status::Warning, format!("{detail} Free some space soon.")),
        _ => (Status::Failed, format!("{detail} Free some space.")),
    }
}

fn backups(location: &Location) -> Verdict {
    let folder = location.backups();
    if let Err(cause) = try_writing(folder) {
        return (
            Status::Failed,
            format!("Cannot write to {}: {cause}. Choose another --backup-dir.", folder.display()),
        );
    }
    let Some(latest) = location.list_backups().into_iter().next() else {
        return (
            Status::Ok,
            format!("There is none in {} yet. A running server takes them.", folder.display()),
        );
    };
    match realm::verify_backup(&folder.join(&latest.file)) {
        Ok(backup) => {
            let age = duration_in_words(Clock::default().now().since(backup.taken_at));
            (
                Status::Ok,
                format!("The latest, {}, is {age} old and matches its checksum.", latest.file),
            )
        }
        Err(error) => (Status::Failed, format!("{}: {error}", latest.file)),
    }
}

async fn model(url: Option<&SecretUrl>) -> Verdict {
    let Some(url) = url else {
        return (Status::Ok, "None is set, and residents need none.".into());
    };
    match probe::reach_model(url).await {
        Ok(()) => (Status::Ok, format!("The server at {} answers.", url.site())),
        Err(cause) => {
            (Status::Failed, format!("The server at {} does not answer. {cause}", url.site()))
        }
    }
}

async fn services(probes: Probes) -> Verdict {
    if probes.services.is_empty() {
        return (Status::Ok, "None is watched.".into());
    }
    let report =
        Machine::new(Probes { model: None, ..probes }).sample(|| Clock::default().now()).await;
    let idle = report.services.into_iter().filter(|service| service.state != ServiceState::Running);
    match Vec::from_iter(idle.map(|service| service.name)).join(", ") {
        names if names.is_empty() => (Status::Ok, "All are running.".into()),
        names => (Status::Warning, format!("Not running: {names}.")),
    }
}

fn connector(stored: Option<WorldKind>, game: Option<&AzerothCore>) -> Verdict {
    let world = game.map_or(WorldKind::BuiltIn, |_| WorldKind::AzerothCore);
    match (stored, Content::of(world)) {
        (Some(WorldKind::BuiltIn), _) if game.is_some() => {
            (Status::Failed, StartError::IsBuiltIn.to_string())
        }
        (Some(WorldKind::AzerothCore), _) if game.is_none() => {
            (Status::Failed, StartError::NeedsGame.to_string())
        }
        (_, Err(error)) => (Status::Failed, error.to_string()),
        (_, Ok(_)) if game.is_some() => (Status::Ok, "The world is an AzerothCore server.".into()),
        (_, Ok(content)) => {
            let zones = content.atlas.zones().count();
            (Status::Ok, format!("The built-in world needs none. Its {zones} zones load."))
        }
    }
}
