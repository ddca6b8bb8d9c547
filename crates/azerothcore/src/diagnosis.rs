//! Tries everything that the connector needs, and says exactly what is missing. It changes nothing.

use linked::ConsoleError;
use terms::{Diagnosis, Keyword, Soundness, Verb};

use crate::{
    Options, PATIENCE, census, console,
    database::{Connection, Trouble},
    layout::{self, Layout},
    mailbox::{self, PROTOCOL, SILENT_AFTER},
};

type Verdict = (Soundness, String);

const INSTALL: &str = "Run `emberwake bridge export DIR`, and follow what it prints.";

pub async fn run(options: &Options) -> Vec<Diagnosis> {
    let mut found = Vec::new();
    let tried = tokio::time::timeout(PATIENCE, database(options, &mut found)).await;
    if let Err(trouble) = tried.unwrap_or(Err(Trouble::Silent)) {
        found = vec![("game database", (Soundness::Failed, trouble.in_words(&options.database)))];
    }
    found.push(("game console", soap(options).await));
    let diagnosis =
        |(name, (status, detail)): (&str, _)| Diagnosis { name: name.to_owned(), status, detail };
    found.into_iter().map(diagnosis).collect()
}

async fn database(
    options: &Options,
    found: &mut Vec<(&'static str, Verdict)>,
) -> Result<(), Trouble> {
    let (url, connection) = (&options.database, &mut Connection::open(&options.database).await?);
    let layout = Layout::survey(connection, options).await?;
    if let Some(cause) = layout.unreadability(options) {
        return Err(Trouble::Lacking(cause));
    }
    let readable = format!("The user {} can read {} at {}.", url.user(), url.name(), url.site());
    found.push(("game database", (Soundness::Ok, readable)));
    found.push(("game bots", bots(connection, &layout, options).await?));
    found.push(("game script", script(connection, &layout, options).await?));
    Ok(())
}

async fn bots(
    connection: &mut Connection,
    layout: &Layout,
    options: &Options,
) -> Result<Verdict, Trouble> {
    if let Some(blindness) = layout.blindness(options) {
        return Ok((Soundness::Failed, blindness));
    }
    let (census, unknown) = census::take(connection, layout, options).await?;
    let (all, online) = (census.bots.len(), census.bots.iter().filter(|bot| bot.is_online).count());
    let by_name = format!("named {} and a number", options.bot_prefix);
    let accounts = match (layout.account_types.is_empty(), layout.accounts.is_empty()) {
        (true, true) => format!("in playerbots_account_type, or {by_name}."),
        (true, false) => {
            format!("in playerbots_account_type. {}", layout::in_words(&layout.accounts, options))
        }
        _ => format!("{by_name}. {}", layout::in_words(&layout.account_types, options)),
    };
    let mut detail =
        format!("Bots: {all}, with {online} online. Theirs are the accounts {accounts}");
    if all == 0 {
        detail += " Let Playerbots create its bots, or correct --azerothcore-bot-prefix.";
    }
    if unknown > 0 {
        detail += &format!(" Left out for a custom race or class: {unknown}.");
    }
    Ok((if all == 0 || unknown > 0 { Soundness::Warning } else { Soundness::Ok }, detail))
}

async fn script(
    connection: &mut Connection,
    layout: &Layout,
    options: &Options,
) -> Result<Verdict, Trouble> {
    let warning = |detail| Ok((Soundness::Warning, detail));
    if layout.has_no_mailbox() {
        let detail = format!(
            "Watching only: the script's tables are not there, or this user has no rights to them. {INSTALL}"
        );
        return Ok((Soundness::Ok, detail));
    } else if !layout.mailbox.is_empty() {
        return warning(format!("Watching only. {}", layout::in_words(&layout.mailbox, options)));
    }
    let Some((at, hello)) = mailbox::hello(connection).await? else {
        return warning("Its tables are there, but it has never run. Put emberwake.lua in mod-ale's script folder, and restart the worldserver.".to_owned());
    };
    let silence = connection.now().await?.saturating_sub(at);
    let lacking =
        Verb::ALL.iter().filter(|verb| !hello.verbs().contains(verb)).map(|verb| verb.key());
    let lacking = match Vec::from_iter(lacking).join(", ") {
        none if none.is_empty() => none,
        verbs => format!(" This server cannot carry out: {verbs}."),
    };
    if hello.protocol != PROTOCOL {
        warning(format!(
            "It speaks protocol {}, and this Emberwake speaks {PROTOCOL}. {INSTALL}",
            hello.protocol
        ))
    } else if silence > SILENT_AFTER {
        warning(format!(
            "It was last heard {} min ago. Check that the worldserver runs, and read its log.",
            silence.saturating_add(30) / 60
        ))
    } else if hello.dropped > 0 {
        warning(format!(
            "It runs, but its queue has overflowed, and lost {} events.{lacking}",
            hello.dropped
        ))
    } else {
        Ok((
            Soundness::Ok,
            format!("It runs under {}, and tells bots by {}.{lacking}", hello.lua, hello.detection),
        ))
    }
}

async fn soap(options: &Options) -> Verdict {
    if options.console.is_none() {
        return (Soundness::Ok, "None is set. --azerothcore-soap-url adds one.".to_owned());
    }
    match console::run(options.console.as_ref(), "server info").await {
        Ok(info) => {
            (Soundness::Ok, format!("It answers: {}", info.lines().next().unwrap_or_default()))
        }
        Err(ConsoleError::Undelivered(cause) | ConsoleError::Fault(cause)) => {
            (Soundness::Warning, cause)
        }
    }
}
