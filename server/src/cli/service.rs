//! `emberwake service`: a systemd unit. No secret goes in it, since anyone can read one.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde_json::json;

use super::{Failure, Output, StoreFlags, config};

const STATE: &str = "/var/lib/emberwake";
const HARDENING: &str = "\
UMask=0077
NoNewPrivileges=yes
CapabilityBoundingSet=
ProtectSystem=strict
PrivateDevices=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
LockPersonality=yes
MemoryDenyWriteExecute=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM";

#[derive(Args)]
pub struct Flags {
    /// What the unit runs
    #[arg(default_value = "serve")]
    what: Runs,
    /// The account to run as [default: the owner of an existing data folder, else emberwake]
    #[arg(long, value_name = "NAME", value_parser = account)]
    user: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Runs {
    #[value(alias = "server")]
    Serve,
    Monitor,
}

pub fn run(
    flags: Flags,
    store: &StoreFlags,
    log_file: Option<&Path>,
    output: Output,
) -> Result<(), Failure> {
    let failed = |error| Failure::Failed(format!("Cannot work out a full path: {error}."));
    let whole = |path: &Path| std::path::absolute(path).map_err(failed);
    let program = std::env::current_exe().map_err(failed)?;
    let mut given: Vec<(&str, PathBuf)> = Vec::new();
    let mut writable = Vec::new();
    let mut lines = Vec::new();
    let (name, word, description, note) = if flags.what == Runs::Serve {
        // A realm that is already in ./data must not be left behind for a new one.
        let is_chosen =
            store.data != Path::new("data") || store.location()?.file().is_some_and(Path::exists);
        let data = if is_chosen { whole(&store.data)? } else { STATE.into() };
        let user = flags.user.or_else(|| owner(&data)).unwrap_or_else(|| "emberwake".to_owned());
        lines.push(format!("User={user}\nStateDirectory=emberwake\nStateDirectoryMode=0700\nWorkingDirectory={STATE}"));
        lines.push("LimitNOFILE=16384\nRestartSec=5".to_owned());
        given.push(("--data", data));
        given.extend(
            store
                .backup_dir
                .as_deref()
                .map(whole)
                .transpose()?
                .map(|folder| ("--backup-dir", folder)),
        );
        writable.extend(given.iter().map(|(_, folder)| folder.clone()));
        if store.url().is_some_and(|url| url.starts_with("sqlite:")) {
            return Err(Failure::Usage(
                "A unit cannot be made for a sqlite: URL. Name the realm's folder with --data."
                    .to_owned(),
            ));
        } else if store.url().is_some() {
            tracing::warn!(
                "the unit does not hold the database URL; put it in /etc/emberwake/emberwake.env"
            );
        }
        ("emberwake", "serve", "Emberwake realm", "Flags go in this file as EMBERWAKE_* variables")
    } else {
        lines.push(flags.user.map_or("DynamicUser=yes".to_owned(), |user| format!("User={user}")));
        lines.push("RestartSec=60".to_owned());
        (
            "emberwake-monitor",
            "monitor",
            "Emberwake monitor",
            "EMBERWAKE_URL and EMBERWAKE_TOKEN go in this file",
        )
    };
    if let Some(file) = log_file.map(whole).transpose()? {
        writable.extend(file.parent().map(Path::to_owned));
        given.push(("--log-file", file));
    }
    // The file that happens to be here is the server's, and private.
    let settings =
        if flags.what == Runs::Serve { config::file_in_use() } else { config::named_file() };
    given.extend(settings.as_deref().map(whole).transpose()?.map(|file| ("--config", file)));

    let mut command = format!("{} {word}", quoted(&program)?);
    for (flag, path) in &given {
        command += &format!(" {flag} {}", quoted(path)?.replace('$', "$$"));
    }
    for folder in writable.iter().filter(|folder| !folder.starts_with(STATE)) {
        if !folder.is_dir() {
            tracing::warn!(
                "the unit will not start until {} exists and its account owns it",
                folder.display()
            );
        }
        lines.push(format!("ReadWritePaths={}", quoted(folder)?));
    }
    let uses = |folders: [&str; 2]| {
        let mut paths = given.iter().map(|(_, path)| path).chain([&program]);
        paths.any(|path| folders.iter().any(|folder| path.starts_with(folder)))
    };
    // A monitor may be asked about any disk or log.
    let sees_homes = flags.what == Runs::Monitor || uses(["/home", "/root"]);
    lines.push(format!("ProtectHome={}", if sees_homes { "read-only" } else { "yes" }));
    lines.extend((!uses(["/tmp", "/var/tmp"])).then(|| "PrivateTmp=yes".to_owned()));

    let unit = format!(
        "# Save as /etc/systemd/system/{name}.service, then: systemctl enable --now {name}\n\
         [Unit]\nDescription={description}\nWants=network-online.target\nAfter=network-online.target\n\
         StartLimitIntervalSec=0\n\n\
         [Service]\nType=exec\nExecStart={command}\n# {note}. Let only root read it.\n\
         EnvironmentFile=-/etc/emberwake/{name}.env\nRestart=on-failure\n{}\n{HARDENING}\n\n\
         [Install]\nWantedBy=multi-user.target",
        lines.join("\n")
    );
    output.print(&json!({ "name": format!("{name}.service"), "unit": format!("{unit}\n") }), &unit);
    Ok(())
}

fn quoted(path: &Path) -> Result<String, Failure> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    let text =
        text.ok_or_else(|| Failure::Usage(format!("A unit cannot name the path {path:?}.")))?;
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.".contains(c)) {
        return Ok(text.to_owned());
    }
    Ok(format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('%', "%%")))
}

/// By number, and never root.
#[cfg(unix)]
fn owner(folder: &Path) -> Option<String> {
    let id = std::os::unix::fs::MetadataExt::uid(&folder.metadata().ok()?);
    (id != 0).then(|| id.to_string())
}

#[cfg(not(unix))]
fn owner(_: &Path) -> Option<String> {
    None
}

fn account(name: &str) -> Result<String, &'static str> {
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    is_plain.then(|| name.to_owned()).ok_or("expected an account's name or number")
}
