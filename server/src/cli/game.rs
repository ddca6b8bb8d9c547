//! The flags that say where an AzerothCore server is, and `emberwake bridge`.

use std::{fs, path::PathBuf, str::FromStr, time::Duration};

use azerothcore::{AzerothCore, Options, SCHEMA, SCRIPT};
use clap::{Args, Subcommand, builder::NonEmptyStringValueParser};
use serde_json::json;

use super::{Failure, Output};

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "AzerothCore")]
pub struct Flags {
    /// Live on an AzerothCore server: mysql://USER:PASSWORD@HOST:3306/acore_characters
    #[arg(long, value_name = "URL")]
    azerothcore_url: Option<String>,
    /// Its auth database [default: acore_auth, or named like the characters database]
    #[arg(long, value_name = "NAME")]
    azerothcore_auth_database: Option<String>,
    /// Its Playerbots database [default: acore_playerbots, or named like the characters database]
    #[arg(long, value_name = "NAME")]
    azerothcore_playerbots_database: Option<String>,
    /// Accounts with this name and a number are bots'
    #[arg(long, value_name = "NAME", default_value = "rndbot", value_parser = NonEmptyStringValueParser::new())]
    azerothcore_bot_prefix: String,
    /// Its PlayerSaveInterval, in seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 900, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    azerothcore_save_interval: u64,
    /// Seconds between readings of its characters, guilds and groups, up to 60
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=60))]
    azerothcore_poll: u64,
    /// Its console, for game masters' commands: http://ACCOUNT:PASSWORD@HOST:7878
    #[arg(long, value_name = "URL")]
    azerothcore_soap_url: Option<String>,
}

/// Not left to clap, whose message would quote the address, password and all.
fn address<T: FromStr<Err = &'static str>>(
    flag: &str,
    text: Option<&str>,
) -> Result<Option<T>, Failure> {
    let parsed = text.filter(|text| !text.trim().is_empty()).map(str::parse).transpose();
    parsed.map_err(|cause| Failure::Usage(format!("{flag}: {cause}")))
}

impl Flags {
    /// `None` for the built-in world.
    pub fn connector(&self) -> Result<Option<AzerothCore>, Failure> {
        let console = address("--azerothcore-soap-url", self.azerothcore_soap_url.as_deref())?;
        let Some(database) = address("--azerothcore-url", self.azerothcore_url.as_deref())? else {
            let needless =
                Failure::Usage("--azerothcore-soap-url needs --azerothcore-url.".to_owned());
            return if console.is_some() { Err(needless) } else { Ok(None) };
        };
        let usual = Options::new(database);
        let named = |name: &Option<String>| name.clone().filter(|name| !name.is_empty());
        Ok(Some(AzerothCore::new(Options {
            database: usual.database,
            auth_database: named(&self.azerothcore_auth_database).unwrap_or(usual.auth_database),
            playerbots_database: named(&self.azerothcore_playerbots_database)
                .unwrap_or(usual.playerbots_database),
            bot_prefix: self.azerothcore_bot_prefix.clone(),
            save_interval: Duration::from_secs(self.azerothcore_save_interval),
            poll_every: Duration::from_secs(self.azerothcore_poll),
            console,
        })))
    }
}

#[derive(Subcommand)]
pub enum BridgeCommand {
    /// Write the Lua script that lets the realm steer bots, and the SQL for its tables
    Export {
        /// The folder to write them in; it is made if need be
        dir: PathBuf,
    },
}

pub fn bridge(
    BridgeCommand::Export { dir }: &BridgeCommand,
    output: Output,
) -> Result<(), Failure> {
    let [script, sql] = ["emberwake.lua", "emberwake.sql"].map(|name| dir.join(name));
    let failed = |error| Failure::Failed(format!("Cannot write in {}: {error}.", dir.display()));
    fs::create_dir_all(dir).map_err(failed)?;
    // The script has settings at its top, which its owner may have changed.
    let is_changed = fs::read(&script).is_ok_and(|before| before != SCRIPT.as_bytes());
    let kept = is_changed.then(|| dir.join("emberwake.lua.old"));
    kept.iter().try_for_each(|kept| fs::rename(&script, kept)).map_err(failed)?;
    fs::write(&script, SCRIPT).and_then(|()| fs::write(&sql, SCHEMA)).map_err(failed)?;
    let [script, sql] = [script, sql].map(|file| file.display().to_string());
    let kept = kept.map(|file| file.display().to_string());
    let mut text = format!(
        "Wrote the script and its SQL. Then:\n\n  \
         1. Create its tables:  mysql acore_characters < {sql}\n  \
         2. Let Emberwake's database user SELECT, INSERT, UPDATE and DELETE in the emberwake_ tables.\n  \
         3. Copy {script} into mod-ale's script folder, and restart the worldserver.\n  \
         4. Open Game in the dashboard. Nothing is done to a bot until you allow it there."
    );
    text.extend(
        kept.iter().map(|kept| format!("\n\nThe script that was there is kept as {kept}.")),
    );
    output.print(&json!({ "script": script, "sql": sql, "kept": kept }), &text);
    Ok(())
}
