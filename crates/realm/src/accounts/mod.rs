//! Accounts, and how people prove that they hold one.
//!
//! Changes go straight to the store, with no need of the world's lease. Nothing is cached, so a
//! revocation made by any process counts from the next request.

pub mod commands;
mod passwords;
mod registering;
pub mod secrets;
mod sign_in;
mod throttle;

use api::{Code, Refusal, Role, limits::ACCOUNT_NAME_CHARACTERS};
pub use passwords::Passwords;
use terms::{WallTime, name_key};
pub use throttle::Throttle;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::store::{Account, Writer};

const MOST_ACCOUNTS: u64 = 1_000;

fn checked_name(typed: &str) -> Result<String, Refusal> {
    let name: String = typed.trim().nfc().collect();
    let is_allowed = |c: char| c.is_alphanumeric() || is_combining_mark(c) || " _-.'’@".contains(c);
    let lengths =
        [name.chars().count(), name_key(&name).chars().count().min(*ACCOUNT_NAME_CHARACTERS.end())];
    if name.chars().all(is_allowed)
        && lengths.iter().all(|length| ACCOUNT_NAME_CHARACTERS.contains(length))
    {
        return Ok(name);
    }
    let (least, most) = ACCOUNT_NAME_CHARACTERS.into_inner();
    let message = format!(
        "An account's name is {least} to {most} letters, digits, spaces or any of _ - . ' @"
    );
    Err(Refusal::invalid("name", message))
}

async fn create(
    writer: &mut Writer,
    name: &str,
    role: Role,
    password_hash: &str,
    now: WallTime,
) -> Result<Account, Refusal> {
    let name = checked_name(name)?;
    if let Some(holder) = writer.account_named(&name).await? {
        let message =
            format!("There is already an account named {}. Choose another name.", holder.name);
        return Err(Refusal::new(Code::NameTaken, message).at("name"));
    }
    if writer.count_accounts().await? >= MOST_ACCOUNTS {
        let message = format!("A realm has at most {MOST_ACCOUNTS} accounts. Delete one first.");
        return Err(Refusal::new(Code::LimitReached, message));
    }
    if role == Role::Admin {
        writer.clear_setup_links().await?;
    }
    Ok(writer.insert_account(&name, role, password_hash, now).await?)
}
