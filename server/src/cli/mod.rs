//! The command line. Exit codes: 0 done, 1 failed, 2 wrong usage.

mod addresses;
mod agent;
mod asset;
mod backups;
mod cluster;
mod config;
mod console;
mod doctor;
mod dungeon;
mod game;
mod huge_pages;
mod loadtest;
mod logging;
mod monitor;
mod output;
mod part;
mod probes;
mod rotating;
mod serve;
mod service;
mod signals;
mod simulate;
mod spells;
mod table;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, parser::ValueSource};
use output::{Failure, Output};
use realm::{Clock, Location, Realm};
use terms::Keyword;

/// A living role-playing realm in one binary.
///
/// Every flag is also an EMBERWAKE_* variable and a key in emberwake.toml. A flag beats a
/// variable, which beats the file.
#[derive(Parser)]
#[command(name = "emberwake", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value on stdout
    #[arg(long, global = true)]
    json: bool,
    /// The settings file [default: emberwake.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    logging: logging::Flags,
    #[command(flatten)]
    store: StoreFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Run the realm, founding it if need be
    Serve(Box<serve::Flags>),
    /// Add an account or reset its password
    #[command(subcommand)]
    Account(console::AccountCommand),
    /// Create an API token
    #[command(subcommand)]
    Token(console::TokenCommand),
    /// Give the realm any command of the JSON API, whether or not it is being served
    #[command(name = "command")]
    Give(console::Json),
    /// Run a realm in memory as fast as it will go, and count what happened
    Simulate(simulate::Flags),
    /// List the dungeons, or have companions play one
    #[command(subcommand)]
    Dungeon(dungeon::DungeonCommand),
    /// Help with preparing a game master's table
    #[command(subcommand)]
    Table(table::TableCommand),
    /// Read another program's characters, monsters or spells
    #[command(subcommand)]
    Import(table::ImportCommand),
    /// Pack and share pieces of the realm, or add another realm's
    #[command(subcommand)]
    Part(part::PartCommand),
    /// Find out what models cost to draw
    #[command(subcommand)]
    Asset(asset::AssetCommand),
    /// Export what an AzerothCore server needs for its bots to be steered
    #[command(subcommand)]
    Bridge(game::BridgeCommand),
    /// Fill a served realm's rooms with scripted players, and measure what they get
    Loadtest(loadtest::Flags),
    /// Copy the realm into one file, whether or not it is being served
    Backup(backups::BackupFlags),
    /// Check a backup, then make it the realm; no server may be running it
    Restore(backups::RestoreFlags),
    /// Check the settings, store, ports, disk, backups, model and connector
    Doctor(Box<doctor::Flags>),
    /// Report this machine's health to a realm
    Monitor(Box<monitor::Flags>),
    /// Print a systemd unit
    Service(service::Flags),
    /// Play a resident of a served realm, with an agent's token
    Agent(Box<agent::Flags>),
}

#[derive(Args)]
struct StoreFlags {
    /// The folder that holds the realm
    #[arg(long, global = true, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Keep the realm in PostgreSQL, and only logs and backups under --data: postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, global = true, value_name = "URL")]
    database_url: Option<String>,
    /// Where scheduled backups go, and those before an upgrade or a restore [default: backups in the data folder]
    #[arg(long, global = true, value_name = "DIR")]
    backup_dir: Option<PathBuf>,
}

impl StoreFlags {
    fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    fn named_location(&self) -> Result<Location, Failure> {
        match self.url() {
            Some(url) => Location::from_url(url).map_err(|error| Failure::Usage(error.to_string())),
            None => Ok(Location::in_folder(&self.data)?),
        }
    }

    /// The folder of SQLite's file, or with PostgreSQL the data folder. Logs and backups go in it.
    fn folder(&self) -> Result<PathBuf, Failure> {
        Ok(self.named_location()?.file().and_then(Path::parent).unwrap_or(&self.data).to_owned())
    }

    fn location(&self) -> Result<Location, Failure> {
        let backups = self.backup_dir.clone().unwrap_or(self.folder()?.join("backups"));
        Ok(self.named_location()?.with_backups(&backups))
    }

    async fn open(&self) -> Result<Realm, Failure> {
        Ok(Realm::open(self.location()?, Clock::default()).await?)
    }
}

fn keyword<K: Keyword>(text: &str) -> Result<K, String> {
    let keys = || Vec::from_iter(K::ALL.iter().map(|it| it.key())).join(", ");
    K::from_key(&text.replace('-', "_")).ok_or_else(|| format!("expected one of {}", keys()))
}

/// The flags, and whether `--data` was typed among them.
fn parse() -> Result<(Cli, bool), String> {
    let parsed = config::apply(Cli::command())?.try_get_matches().and_then(|matches| {
        let has_data_flag = matches.value_source("data") == Some(ValueSource::CommandLine);
        Ok((Cli::from_arg_matches(&matches)?, has_data_flag))
    });
    parsed.map_err(|error| {
        if !error.use_stderr() || !config::asks_for_json() {
            error.exit();
        }
        config::cause_of(&error)
    })
}

pub fn run() -> ExitCode {
    huge_pages::allow(false);
    let (cli, has_data_flag) = match parse() {
        Ok(parsed) => parsed,
        Err(message) => {
            return Output { json: config::asks_for_json() }.fail(&Failure::Usage(message));
        }
    };
    let output = Output { json: cli.json };
    carry_out(cli, has_data_flag, output)
        .map_or_else(|failure| output.fail(&failure), |()| ExitCode::SUCCESS)
}

fn carry_out(
    Cli { command, store, logging, .. }: Cli,
    has_data_flag: bool,
    output: Output,
) -> Result<(), Failure> {
    let folder = matches!(command, Command::Serve(_)).then(|| store.folder()).transpose()?;
    let file = match command {
        Command::Service(_) => None,
        _ => logging.file(folder.map(|folder| folder.join("logs/emberwake.log"))),
    };
    let log_file = logging.start(file)?;
    if has_data_flag && store.url().is_some() {
        tracing::warn!(
            "the realm is in the database that the database URL names; only logs and backups go under --data"
        );
    }
    let runtime = || {
        tokio::runtime::Runtime::new()
            .map_err(|error| Failure::Failed(format!("Cannot start: {error}.")))
    };
    match command {
        Command::Serve(flags) => runtime()?.block_on(serve::run(*flags, &store, log_file, output)),
        Command::Account(command) => runtime()?.block_on(console::account(command, &store, output)),
        Command::Table(command) => table::budget(command, output),
        Command::Import(command) => runtime()?.block_on(table::import(command, &store, output)),
        Command::Part(command) => runtime()?.block_on(part::run(command, &store, output)),
        Command::Asset(command) => asset::run(command, output),
        Command::Token(command) => runtime()?.block_on(console::token(command, &store, output)),
        Command::Give(json) => runtime()?.block_on(console::any(json, &store, output)),
        Command::Simulate(flags) => simulate::run(&flags, output),
        Command::Dungeon(command) => dungeon::run(&command, output),
        Command::Bridge(command) => game::bridge(&command, output),
        Command::Loadtest(flags) => runtime()?.block_on(loadtest::run(flags, output)),
        Command::Backup(flags) => runtime()?.block_on(backups::back_up(flags, &store, output)),
        Command::Restore(flags) => runtime()?.block_on(backups::restore(flags, &store, output)),
        Command::Doctor(flags) => runtime()?.block_on(doctor::run(*flags, &store, output)),
        Command::Monitor(flags) => runtime()?.block_on(monitor::run(*flags, output)),
        Command::Agent(flags) => runtime()?.block_on(agent::run(*flags, output)),
        Command::Service(flags) => service::run(flags, &store, logging.named_file(), output),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_flags_of_a_command_clash() {
        Cli::command().debug_assert();
    }
}
