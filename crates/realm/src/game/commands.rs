//! Tests the connection, and runs the game master's console. Neither needs the world's lease.

use std::time::Duration;

use api::{
    AccountId, Code, Refusal,
    commands::{GameCommand, Outcome, RunGameCommand},
    limits::GAME_COMMAND_CHARACTERS,
};
use linked::ConsoleError;
use sha2::{Digest, Sha256};
use terms::{ProposalState, WallTime};

use super::Game;
use crate::{
    Realm,
    commands::{Done, Ticket},
    text,
};

const CONFIRMED_WITHIN: Duration = Duration::from_secs(5 * 60);
const REHEARSALS_KEPT: usize = 64;
const REHEARSALS: &str = "game_rehearsals";

/// The dry runs that have yet to be confirmed, latest first. Each is stored as a hash that takes its
/// id to check, since a command may hold a password.
type Rehearsals = Vec<(String, WallTime)>;

impl Realm {
    pub(crate) async fn command_game(
        &self,
        ticket: Ticket,
        command: GameCommand,
    ) -> Result<Outcome, Refusal> {
        if let Some(earlier) = self.answer_given_before(&ticket).await? {
            return Ok(earlier);
        }
        let result = match (self.game.as_deref().zip(self.watch.as_deref()), command) {
            (None, _) => Err(Refusal::new(
                Code::WrongState,
                "That takes a server that is running with --azerothcore-url. Use its dashboard or its API.",
            )),
            (Some((game, watch)), GameCommand::TestGameConnection(_)) => {
                match game.test(watch.mirror()).await {
                    Ok(()) => Ok(Done::new("Tested the game connection.")),
                    Err(cause) => Err(Refusal::new(Code::Undelivered, cause)),
                }
            }
            (Some((game, _)), GameCommand::RunGameCommand(run)) => {
                Box::pin(self.run_in_game(game, &ticket, run)).await
            }
        };
        self.conclude_slow(&ticket, result).await
    }

    async fn run_in_game(
        &self,
        game: &Game,
        ticket: &Ticket,
        run: RunGameCommand,
    ) -> Result<Done, Refusal> {
        let typed = text::line("command", &run.command, GAME_COMMAND_CHARACTERS)?;
        let command = typed.strip_prefix('.').unwrap_or(&typed).trim_start().to_owned();
        if command.is_empty() {
            return Err(Refusal::invalid("command", "Type a command, such as: server info"));
        } else if !game.connector.has_console() {
            return Err(Refusal::new(
                Code::WrongState,
                "Start the server with --azerothcore-soap-url first.",
            ));
        }
        let (account, now, audited) =
            (ticket.actor().account(), self.clock.now(), without_secrets(&command));
        let mut writer = self.store.write().await?;
        let mut rehearsals: Rehearsals = writer.named(REHEARSALS).await?;
        rehearsals.retain(|(_, at)| now.since(*at) <= CONFIRMED_WITHIN);
        let Some(confirmation) = run.confirmation else {
            // Random, so that it cannot be guessed; and small enough to be exact in JavaScript.
            let id = getrandom::u64().map_err(|_| Refusal::internal())? >> 12;
            rehearsals.truncate(REHEARSALS_KEPT - 1);
            rehearsals.insert(0, (seal(id, account, &command), now));
            writer.set_named(REHEARSALS, &rehearsals).await?;
            writer.commit().await?;
            let outcome = Outcome { text: Some(command), ..Outcome::created(id) };
            return Ok(Done::new(format!("Made a dry run of “{audited}”. Nothing was sent."))
                .with(outcome));
        };
        let (sealed, message) = (
            seal(confirmation, account, &command),
            "That confirms no dry run of this command from the last five minutes. Make a new one.",
        );
        let found = rehearsals.iter().position(|(it, _)| *it == sealed);
        rehearsals.remove(found.ok_or_else(|| Refusal::new(Code::WrongState, message))?);
        writer.set_named(REHEARSALS, &rehearsals).await?;
        // First, so that no command reaches the game unaudited, whatever happens to this server.
        ticket.remark(&mut writer, &format!("Confirmed “{audited}” for the game."), now).await?;
        writer.commit().await?;
        match game.connector.run_command(&command).await {
            Ok(printed) => {
                let outcome = Outcome {
                    text: Some(printed),
                    state: Some(ProposalState::Confirmed),
                    ..Outcome::default()
                };
                Ok(Done::new(format!("The game ran “{audited}”.")).with(outcome))
            }
            Err(ConsoleError::Fault(words)) => {
                Err(Refusal::invalid("command", format!("The game refused it: {words}")))
            }
            Err(ConsoleError::Undelivered(cause)) => Err(Refusal::new(Code::Undelivered, cause)),
        }
    }
}

fn seal(id: u64, account: Option<AccountId>, command: &str) -> String {
    hex::encode(Sha256::digest(format!("{id}\n{}\n{command}", account.map_or(0, |it| it.0))))
}

/// The game takes any start of a word for the word, and its account commands take passwords.
fn without_secrets(command: &str) -> String {
    let words: Vec<_> = command.split_whitespace().collect();
    let is = |index: usize, whole: &str| {
        let word = words.get(index).map(|it| it.trim_start_matches(['.', '!']).to_lowercase());
        word.is_some_and(|word| whole.starts_with(&word))
    };
    let shown = match () {
        () if is(0, "account") && (is(1, "create") || is(1, "delete")) => 3,
        () if is(0, "account") && is(1, "set") && (is(2, "gmlevel") || is(2, "addon")) => {
            words.len()
        }
        () if is(0, "account") && is(1, "set") => 4,
        () if is(0, "account") => 2,
        () if is(0, "playerbots") && is(1, "account") => 3,
        () => words.len(),
    };
    if words.len() > shown {
        format!("{} …", words[..shown].join(" "))
    } else {
        command.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_password_is_audited_however_the_command_is_shortened() {
        for (typed, audited) in [
            ("account create bob KEY bob@example.org", "account create bob …"),
            ("ACC  s p bob KEY KEY", "ACC s p bob …"),
            ("!a pass KEY KEY KEY", "!a pass …"),
            ("playerbots account setKey KEY", "playerbots account setKey …"),
            ("account set gmlevel bob 3 -1", "account set gmlevel bob 3 -1"),
            ("announce The  gates open at dusk", "announce The  gates open at dusk"),
        ] {
            assert_eq!(without_secrets(typed), audited);
        }
    }
}
