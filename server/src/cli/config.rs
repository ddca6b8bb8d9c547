//! Gives every flag an `EMBERWAKE_*` variable and a key in `emberwake.toml`.
//!
//! It works on clap's own description of the flags, so a new flag gets both without asking.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs, io,
    path::PathBuf,
};

use clap::{Arg, ArgAction, Command, builder::BoolishValueParser};

const DEFAULT_FILE: &str = "emberwake.toml";

/// Each key's values, as they would be typed after its flag.
type Settings = BTreeMap<String, Vec<String>>;

pub fn apply(command: Command) -> Result<Command, String> {
    let named = named_file();
    let path = named.clone().unwrap_or_else(|| DEFAULT_FILE.into());
    let in_file = |problem: String| format!("{}: {problem}", path.display());
    let settings = match fs::read(&path) {
        Ok(bytes) => parse(&bytes).map_err(in_file)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound && named.is_none() => Settings::new(),
        Err(error) => return Err(in_file(error.to_string())),
    };
    check(&command, &settings).map_err(in_file)?;
    Ok(with_sources(command, &settings))
}

pub fn file_in_use() -> Option<PathBuf> {
    named_file().or_else(|| Some(PathBuf::from(DEFAULT_FILE)).filter(|file| file.exists()))
}

/// For when the flags cannot be parsed.
pub fn asks_for_json() -> bool {
    let is_on =
        |value: String| !["", "0", "false", "no", "off"].contains(&value.to_lowercase().as_str());
    env::args_os().any(|argument| argument == "--json")
        || env::var("EMBERWAKE_JSON").is_ok_and(is_on)
}

/// The first paragraph of clap's report, without its advice on usage.
pub fn cause_of(error: &clap::Error) -> String {
    let report = error.to_string();
    report.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ").to_owned()
}

/// `--config` has to be found before the other flags can be parsed.
pub fn named_file() -> Option<PathBuf> {
    let mut arguments = env::args_os();
    while let Some(argument) = arguments.next() {
        match argument.to_str().and_then(|text| text.strip_prefix("--config")) {
            Some("") => return arguments.next().map(PathBuf::from),
            Some(rest) if rest.starts_with('=') => return Some(rest[1..].into()),
            _ => {}
        }
    }
    env::var_os("EMBERWAKE_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn parse(bytes: &[u8]) -> Result<Settings, String> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or("it is not UTF-8 text; save it as UTF-8")?.trim_start_matches('\u{feff}');
    // The parser's own report quotes the line, which may hold a password.
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count();
        let is_pasted =
            text.lines().nth(line).is_some_and(|line| line.contains(['\u{a0}', '“', '”']));
        let hint = if is_pasted {
            "; the line has a no-break space or a curly quote, so type it again"
        } else {
            ""
        };
        format!("line {}: {}{hint}", line + 1, error.message())
    })?;
    let mut settings = Settings::new();
    for (typed, value) in table {
        let values = match value {
            toml::Value::Array(items) => items.into_iter().map(scalar).collect(),
            single => scalar(single).map(|value| vec![value]),
        };
        let values = values.ok_or(format!(
            "`{typed}` must be text, a number or true or false; the file has no sections"
        ))?;
        if settings.insert(key_of(&typed), values).is_some() {
            return Err(format!("`{typed}` is set twice"));
        }
    }
    Ok(settings)
}

fn scalar(value: toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text),
        toml::Value::Table(_) | toml::Value::Array(_) => None,
        other => Some(other.to_string()),
    }
}

fn key_of(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn flags(command: &Command) -> Vec<&Arg> {
    let own =
        command.get_arguments().filter(|flag| flag.get_long().is_some_and(|long| long != "config"));
    own.chain(command.get_subcommands().flat_map(flags)).collect()
}

/// Tries each value on its flag now, so that a bad one is blamed on the file.
fn check(command: &Command, settings: &Settings) -> Result<(), String> {
    let flags = flags(command);
    let key = |flag: &Arg| key_of(flag.get_long().unwrap_or_default());
    for (name, values) in settings {
        let Some(flag) = flags.iter().find(|flag| key(flag) == *name) else {
            let known: BTreeSet<_> = flags.iter().map(|flag| key(flag)).collect();
            return Err(format!(
                "`{name}` is not a setting; they are {}",
                Vec::from_iter(known).join(", ")
            ));
        };
        if values.len() != 1 && !matches!(flag.get_action(), ArgAction::Append) {
            return Err(format!("`{name}` takes one value, not a list"));
        }
        let probe = Arg::new(name.clone())
            .value_parser(with_sources_for((*flag).clone(), settings).get_value_parser().clone());
        for value in values {
            let tried = Command::new("")
                .no_binary_name(true)
                .arg(probe.clone())
                .try_get_matches_from(["--", value]);
            tried.map_err(|error| cause_of(&error))?;
        }
    }
    Ok(())
}

fn with_sources(command: Command, settings: &Settings) -> Command {
    command
        .mut_args(|flag| with_sources_for(flag, settings))
        .mut_subcommands(|inner| with_sources(inner, settings))
}

fn with_sources_for(mut flag: Arg, settings: &Settings) -> Arg {
    let Some(key) = flag.get_long().map(key_of) else { return flag };
    // Help shows neither source's value, since the database URL has a password in it.
    flag = flag.env(format!("EMBERWAKE_{}", key.to_uppercase())).hide_env_values(true);
    if matches!(flag.get_action(), ArgAction::SetTrue) {
        flag = flag.value_parser(BoolishValueParser::new());
    }
    match settings.get(&key) {
        Some(values) if flag.get_action().takes_values() => {
            flag.default_values(values.clone()).required(false).hide_default_value(true)
        }
        Some(values) => flag.default_values(values.clone()).required(false),
        None => flag,
    }
}
