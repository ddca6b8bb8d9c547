//! The command line. Exit codes: 0 done, 1 failed, 2 wrong usage.

mod config;
mod console;
mod output;
mod serve;
mod simulate;

use std::{io::IsTerminal, path::PathBuf, process::ExitCode};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, parser::ValueSource};
use output::{Failure, Output};
use realm::{Clock, Location, Realm};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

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
    /// How much to log on stderr: off, error, warn, info, debug or trace
    #[arg(long, global = true, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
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
}

#[derive(Args)]
struct StoreFlags {
    /// The folder that holds the realm
    #[arg(long, global = true, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Keep the realm in PostgreSQL, whatever --data says: postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, global = true, value_name = "URL")]
    database_url: Option<String>,
}

impl StoreFlags {
    fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    async fn open(&self) -> Result<Realm, Failure> {
        let location = match self.url() {
            Some(url) => {
                Location::from_url(url).map_err(|error| Failure::Usage(error.to_string()))?
            }
            None => Location::in_folder(&self.data)?,
        };
        Ok(Realm::open(location, Clock::default()).await?)
    }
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
    let (cli, has_data_flag) = match parse() {
        Ok(parsed) => parsed,
        Err(message) => {
            return Output { json: config::asks_for_json() }.fail(&Failure::Usage(message));
        }
    };
    let log = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal());
    // Libraries' own chatter could hold a statement's text or an address.
    let filter = Targets::new()
        .with_target("emberwake", cli.log)
        .with_default(cli.log.min(LevelFilter::ERROR));
    tracing_subscriber::registry().with(log.with_target(false)).with(filter).init();

    if has_data_flag && cli.store.url().is_some() {
        tracing::warn!(
            "the realm is in the database that the database URL names, not under --data"
        );
    }
    let output = Output { json: cli.json };
    carry_out(cli, output).map_or_else(|failure| output.fail(&failure), |()| ExitCode::SUCCESS)
}

fn carry_out(Cli { command, store, .. }: Cli, output: Output) -> Result<(), Failure> {
    let runtime = || {
        tokio::runtime::Runtime::new()
            .map_err(|error| Failure::Failed(format!("Cannot start: {error}.")))
    };
    match command {
        Command::Serve(flags) => runtime()?.block_on(serve::run(*flags, &store, output)),
        Command::Account(command) => runtime()?.block_on(console::account(command, &store, output)),
        Command::Token(command) => runtime()?.block_on(console::token(command, &store, output)),
        Command::Give(json) => runtime()?.block_on(console::any(json, &store, output)),
        Command::Simulate(flags) => simulate::run(&flags, output),
    }
}
