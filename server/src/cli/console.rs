//! Commands given from the command line, whose authority is that it can open the store.

use std::io::Read;

use api::{
    Role, Secret,
    commands::{Command, CreateAccount, CreateToken, Outcome, ResetPassword},
    limits::LARGE_BODY_BYTES,
};
use clap::{Args, Subcommand};
use realm::Realm;
use serde_json::json;
use terms::Keyword;

use super::{Failure, Output, StoreFlags};

#[derive(Subcommand)]
pub enum AccountCommand {
    /// Add an account
    Add {
        name: String,
        /// admin, gm or player
        #[arg(long, value_parser = role)]
        role: Role,
        #[command(flatten)]
        password: PasswordSource,
    },
    /// Reset an account's password, ending its sign-ins
    Password {
        name: String,
        #[command(flatten)]
        password: PasswordSource,
    },
}

#[derive(Args)]
pub struct PasswordSource {
    /// Read the password from standard input, which keeps it out of the shell's history
    #[arg(long)]
    password_stdin: bool,
}

#[derive(Subcommand)]
pub enum TokenCommand {
    /// Print a new API token for an account, and nothing else
    Create {
        /// The account's name
        name: String,
        /// What the token is for, as Settings will list it
        #[arg(long)]
        label: Option<String>,
    },
}

#[derive(Args)]
pub struct Json {
    /// Such as '{"type": "create_resident", "name": "Ila"}', or - for standard input
    #[arg(value_name = "JSON")]
    body: String,
}

pub async fn account(
    command: AccountCommand,
    store: &StoreFlags,
    output: Output,
) -> Result<(), Failure> {
    let (AccountCommand::Add { password, .. } | AccountCommand::Password { password, .. }) =
        &command;
    let password = password.read()?;
    let realm = store.open().await?;
    let (command, text): (Command, _) = match command {
        AccountCommand::Add { name, role, .. } => {
            let text = format!("Added the {} account {name}.", role.label().to_lowercase());
            (CreateAccount { name, role, password }.into(), text)
        }
        AccountCommand::Password { name, .. } => {
            let account = realm.account_named(&name).await?;
            (ResetPassword { account, password }.into(), format!("Reset the password of {name}."))
        }
    };
    output.print(&json!(give(realm, json!(command).to_string().as_bytes()).await?), &text);
    Ok(())
}

pub async fn token(
    TokenCommand::Create { name, label }: TokenCommand,
    store: &StoreFlags,
    output: Output,
) -> Result<(), Failure> {
    let realm = store.open().await?;
    let command =
        Command::from(CreateToken { account: Some(realm.account_named(&name).await?), label });
    let outcome = give(realm, json!(command).to_string().as_bytes()).await?;
    output.print(&json!(outcome), outcome.token.as_ref().map_or("", Secret::expose));
    Ok(())
}

pub async fn any(Json { body }: Json, store: &StoreFlags, output: Output) -> Result<(), Failure> {
    let body = if body == "-" { standard_input()? } else { body.into_bytes() };
    let outcome = json!(give(store.open().await?, &body).await?);
    output.print(&outcome, &format!("{outcome:#}"));
    Ok(())
}

pub async fn give(realm: Realm, body: &[u8]) -> Result<Outcome, Failure> {
    let answer = realm.give_from_console(body).await;
    realm.close().await;
    Ok(answer?)
}

impl PasswordSource {
    fn read(&self) -> Result<Secret, Failure> {
        if !self.password_stdin {
            return Err(Failure::Usage(
                "Pass --password-stdin, and the password on standard input.".to_owned(),
            ));
        }
        let text = String::from_utf8(standard_input()?).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| {
            Failure::Failed("The password is not UTF-8 text. Save it as UTF-8.".to_owned())
        })?;
        // An editor or `echo` adds these; nobody could type them into the sign-in form.
        let password = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        if password.contains(['\r', '\n']) {
            return Err(Failure::Failed(
                "The password must be one line, but there are several.".to_owned(),
            ));
        }
        Ok(Secret::new(password))
    }
}

fn standard_input() -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(LARGE_BODY_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::Failed(format!("Cannot read standard input: {error}.")))?;
    Ok(bytes)
}

fn role(key: &str) -> Result<Role, &'static str> {
    Role::from_key(key).ok_or("expected admin, gm or player")
}
